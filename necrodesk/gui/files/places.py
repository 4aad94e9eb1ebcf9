"""File dialogs that start where the player last kept such a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from necrodesk.desk import home
from necrodesk.gui.widgets import dialogs


def _folder() -> Path:
    last = Path(home.settings().get("files") or Path.home())
    return last if last.is_dir() else Path.home()


def ask_for_files(
    parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]
) -> None:
    def chosen(files: list[Path]) -> None:
        home.keep_settings(files=str(files[0].parent))
        then(files)

    dialogs.ask_for_files(parent, title, _folder(), kinds, chosen)


def ask_where_to_save(
    parent: QWidget, title: str, name: str, suffix: str, then: Callable[[Path], object]
) -> None:
    def chosen(path: Path) -> None:
        home.keep_settings(files=str(path.parent))
        then(path)

    dialogs.ask_where_to_save(parent, title, _folder() / (home.file_stem(name) + suffix), chosen)
