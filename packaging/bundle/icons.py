"""The icon, in the form that Windows or macOS wants inside a program."""

import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

_FORMS = {"win32": ("ico", 256), "darwin": ("icns", 1024)}


def for_this_system(svg: Path, folder: Path, system: str = sys.platform) -> str | None:
    if system not in _FORMS:
        return None
    suffix, side = _FORMS[system]
    reader, path = QImageReader(str(svg)), str(folder / f"necrodesk.{suffix}")
    reader.setScaledSize(QSize(side, side))
    if not reader.read().save(path):
        sys.exit(f"Qt could not turn {svg} into {path}.")
    return path
