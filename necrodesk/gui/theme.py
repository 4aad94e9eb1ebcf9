"""Colours, the font and icons. The platform's own scheme is never used: it is not reliable."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import as_file, files
from string import Template

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from necrodesk.packs.reading import resource
from necrodesk.sheets.palette import COLOURS, GANG_COLOURS

# For each QApplication. Setting the style later would load `QStyle`, which has some 600 constants.
STYLE_ARGUMENTS = ("-style", "Fusion")
FAMILY = "Source Sans Pro"
TEXT_SIZES = (100, 125, 150)  # per cent
_text_size = TEXT_SIZES[0]
_is_light = False
# Everything fits this: a 1920x1080 laptop at 150%, less its task bar and the title bar.
SMALLEST_SCREEN = QSize(1280, 649)

GANG_COLOUR_NAMES = ("Red", "Violet", "Blue", "Green", "Orange", "Pink", "Teal", "Olive")


def is_light() -> bool:
    return _is_light


def colour(name: str) -> QColor:
    return QColor(COLOURS[name][_is_light])


def gang_colour(index: int) -> QColor:
    return QColor(GANG_COLOURS[index % len(GANG_COLOURS)])


def text_size() -> int:
    return _text_size


def is_large() -> bool:
    return _text_size > TEXT_SIZES[0]


@contextmanager
def text_at(size: int) -> Iterator[None]:
    """For measuring and painting something whose text is smaller than the window's."""
    global _text_size
    usual, _text_size = _text_size, size
    try:
        yield
    finally:
        _text_size = usual


def spacing(length: int) -> int:
    """A gap or a margin. It shrinks as the text grows, since the screen stays the same."""
    return round(length * (100 / _text_size) ** 2)


def px(length: int) -> int:
    """A length that holds text, and so must grow with it."""
    return round(length * _text_size / 100)


def roomier(width: int) -> int:
    """A side panel grows more slowly than its text, since the screen does not grow at all."""
    return width + (px(width) - width) * 2 // 5


def font(pixels: int, bold: bool = False) -> QFont:
    return exact_font(px(pixels), bold)


def exact_font(pixels: int, bold: bool = False) -> QFont:
    """For paper, and whatever else the size of the window's text must not change."""
    found = QFont(FAMILY)
    found.setPixelSize(pixels)
    found.setBold(bold)
    return found


@cache
def load_fonts() -> None:
    for weight in ("Regular", "Semibold", "Bold"):
        with as_file(files("font_source_sans_pro") / f"files/SourceSansPro-{weight}.ttf") as path:
            QFontDatabase.addApplicationFont(str(path))
    if sys.platform == "win32":
        # There, Qt looks for a ★ that stands beside 鉄 only among the fonts for that script.
        QFont.insertSubstitutions(FAMILY, ["Segoe UI Symbol", "DejaVu Sans"])


def _drawn(svg: str, size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return pixmap


def icon(name: str, tint: str = "text") -> QIcon:
    source = (files("necrodesk.ui") / f"{name}.svg").read_text("utf-8")
    return QIcon(_drawn(source.replace("currentColor", colour(tint).name()), 48))


def app_icon() -> QIcon:
    return QIcon(_drawn(resource("icon.svg").read_text("utf-8"), 128))


def apply(light: bool, size: int = TEXT_SIZES[0]) -> None:
    global _is_light, _text_size
    _is_light, _text_size = light, size
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    names = {name: pair[light] for name, pair in COLOURS.items()}
    names["ui"] = str(files("necrodesk.ui") / "theme.qss").replace("\\", "/").rsplit("/", 1)[0]
    names["tick"] = f"{px(14)}px"
    sheet = Template((files("necrodesk.ui") / "theme.qss").read_text("utf-8")).safe_substitute(
        names
    )
    sheet = re.sub(r"(?<=font-size: )\d+", lambda found: str(px(int(found[0]))), sheet)
    lengths: dict[str, Callable[[int], int]] = {
        "spacing": spacing,
        "roomier": roomier,
        "exactly": int,
    }
    sheet = re.sub(
        r"(spacing|roomier|exactly)\((\d+)\)",
        lambda found: f"{lengths[found[1]](int(found[2]))}px",
        sheet,
    )
    if app.styleSheet() == sheet:
        return
    load_fonts()
    palette = QPalette(QColor(names["raised"]), QColor(names["page"]))
    role = QPalette.ColorRole
    for roles, name in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText), "text"),
        ((role.Base, role.AlternateBase), "panel"),
        ((role.Highlight,), "selected"),
        ((role.PlaceholderText,), "muted"),
    ):
        for each in roles:
            palette.setColor(each, QColor(names[name]))
    app.setPalette(palette)
    app.setStyleSheet(sheet)
    # Last, since the first style sheet gives menus and tips the system's own fonts again.
    app.setFont(font(15))
