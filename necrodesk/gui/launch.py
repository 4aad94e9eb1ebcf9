"""Starting Qt, or saying plainly why it cannot start. Importing this module does not import Qt."""

import builtins
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from necrodesk.errors import Refused
from necrodesk.starting import building_to_last

if TYPE_CHECKING:
    from necrodesk.desk import Desk
    from necrodesk.sheets.order import Printout, Setup

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 "
    "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
NO_DISPLAY = (
    "Necrodesk's window needs a display, and none could be reached. Start it from a desktop, "
    "or connect with ssh -X. The other commands need no display: see necrodesk --help."
)


def _missing_library(error: Exception) -> Refused:
    text = f"Necrodesk needs a system library that Qt could not load ({error})."
    if sys.platform == "linux":
        text += f"\nOn Debian or Ubuntu: sudo apt install {DEBIAN_PACKAGES}"
    return Refused(text)


def import_pyside() -> None:
    """Takes out the hook that PySide puts on `import`.

    That hook reads the source of every module that is imported after it, in search of
    `from __feature__ import`, which this app never uses.
    """
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


@contextmanager
def _importing_qt() -> Iterator[None]:
    try:
        import_pyside()
        yield
    except ImportError as error:
        raise _missing_library(error) from error


def _check_display() -> None:
    """Qt would abort the whole process over either of these."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb"):
        return
    if os.environ.get("WAYLAND_DISPLAY") and not platform:
        return
    if not os.environ.get("DISPLAY"):
        raise Refused(NO_DISPLAY)
    spec = find_spec("PySide6")
    plugin = (
        Path(spec.origin if spec and spec.origin else "").parent / "Qt/plugins/platforms/libqxcb.so"
    )
    if plugin.exists():
        import ctypes  # Kept out of start-up on other systems.

        try:
            ctypes.CDLL(str(plugin))
        except OSError as error:
            raise _missing_library(error) from error


def open_window(desk: "Desk | None", files: Sequence[Path] = ()) -> None:
    _check_display()
    with building_to_last(), _importing_qt():
        from necrodesk.gui import app
    app.run(desk, files, NO_DISPLAY)


def show_error(words: str) -> None:
    """In a box, for a program that has no console."""
    with _importing_qt():
        from necrodesk.gui import app
    app.show_error(words)


def write_pdf(printout: "Printout", setup: "Setup", path: Path) -> str:
    """Needs no display. With no paper named, uses the locale's. Says how much was written."""
    with _importing_qt():
        from necrodesk.gui import app
        from necrodesk.gui.printing import output, pages
    app.start_without_display()
    setup = setup._replace(paper=setup.paper or pages.usual_paper())
    laid_out = pages.paginate(printout, setup)
    output.write_pdf(laid_out, setup, printout.title, path)
    return output.extent(laid_out)
