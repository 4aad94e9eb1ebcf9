"""Keys that work on any keyboard layout, and are named as this system names them."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

_ON_MACOS = sys.platform == "darwin"
_Held = Qt.KeyboardModifier
_LAST_LATIN = 0x2FF

# What an American keyboard has in each place. A PC numbers each row from its first key.
_PC_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_PC_PLACES = {
    place: name for first, row in _PC_ROWS.items() for place, name in enumerate(row, first)
}
_LINUX_OFFSET = 8  # X11 and Wayland add this to a PC's numbers.
_MAC_PLACES = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))


def native(keys: str) -> str:
    """Such as "Ctrl+R", which macOS shows as ⌘R."""
    if "+" not in keys:
        return keys
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText) or keys


def history_key() -> str:
    """On macOS, ⌘H hides the app."""
    return "Ctrl+Shift+H" if _ON_MACOS else "Ctrl+H"


def _american_name(event: QKeyEvent) -> str:
    if _ON_MACOS:
        return _MAC_PLACES.get(event.nativeVirtualKey(), "")
    offset = 0 if sys.platform == "win32" else _LINUX_OFFSET
    return _PC_PLACES.get(event.nativeScanCode() - offset, "")


def _takes_typing(widget: QWidget) -> bool:
    """A field, or a drop-down list, which jumps to the name that is typed."""
    if widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
        return True
    return isinstance(widget, QComboBox) or isinstance(widget.window().parent(), QComboBox)


def _as_meant(event: QKeyEvent, focused: QWidget) -> QKeyEvent | None:
    """The digit or the letter in this key's place, if the layout has something else there."""
    key, held, name = event.key(), event.modifiers(), _american_name(event)
    if name.isdigit():
        is_character = Qt.Key.Key_Space < key < Qt.Key.Key_Escape
        differs = is_character and key != ord(name) and not held & _Held.ShiftModifier
    else:
        # A Latin layout has every letter somewhere, and players go by what the key says.
        differs = name.isalpha() and _LAST_LATIN < key < Qt.Key.Key_Escape
    commanding = held & (_Held.ControlModifier | _Held.AltModifier)
    # Windows reports AltGr as Ctrl and Alt together.
    is_alt_gr = held & _Held.GroupSwitchModifier or len(commanding) == 2
    if not differs or is_alt_gr or (_takes_typing(focused) and not commanding):
        return None
    text = event.text() if commanding else name.lower()
    return QKeyEvent(QEvent.Type.KeyPress, ord(name), held, text, event.isAutoRepeat())


class AnyLayout(QObject):
    """Makes the French top row type dice, and a Russian keyboard press the letter keys.

    It watches only the window that has the keyboard. A filter on the whole application would
    call Python for every event of every widget.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        popup = QApplication.activePopupWidget()
        focused = (popup.focusWidget() or popup) if popup else QApplication.focusWidget()
        focused = focused or QApplication.activeWindow()
        meant = _as_meant(event, focused) if focused else None
        if focused is None or meant is None:
            return False
        # Accepting the override keeps the layout's own character from firing a shortcut too.
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            QApplication.sendEvent(focused, meant)
        return True
