"""Keys on other layouts, and their names and the menus' font on other systems."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt, QTranslator
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QToolTip,
    QWidget,
)

from necrodesk.gui import keys, theme
from necrodesk.gui.hub import TABS
from necrodesk.gui.widgets.basics import Button, add, shortcut
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.dice_entry import DiceEntry

Held = Qt.KeyboardModifier
# The scan code on a PC and the key code on a Mac, by what an American keyboard has there.
PLACES = {"2": (3, 19), "5": (6, 23), "6": (7, 22), "Q": (16, 12), "R": (19, 15), "M": (50, 46)}


def strike(player, place, character, held=Held.NoModifier):
    """As the system sends it: to the window, with the key's place and the layout's character."""
    scan_code, mac_code = PLACES[place]
    if sys.platform == "linux":
        scan_code += 8
    key = ord(character.upper())
    event = QKeyEvent(QEvent.Type.KeyPress, key, held, scan_code, mac_code, 0, character)
    QApplication.sendEvent(player.front.windowHandle(), event)
    player.settle()


@pytest.mark.case("X8")
@pytest.mark.parametrize("on_macos", [False, True])
def test_the_french_top_row_picks_tabs(player, monkeypatch, on_macos):
    monkeypatch.setattr(keys, "_ON_MACOS", on_macos or sys.platform == "darwin")
    player.open_sample()
    strike(player, "2", "é", Held.ControlModifier)
    assert player.tab == "Gangs"
    strike(player, "6", "-", Held.ControlModifier)
    assert (player.tab, theme.text_size()) == (TABS[5], 100)


@pytest.fixture
def form(player):
    """A dialog with a dice entry, a text field and a letter key, which all note what they get."""
    player.launch()
    dialog = Dialog(player.window, "Keys")
    dialog.got, dialog.dice, dialog.field = [], DiceEntry(2, ()), QLineEdit()
    dialog.dice.completed.connect(dialog.got.append)
    for letter in "RQAM":
        shortcut(dialog, letter, lambda letter=letter: dialog.got.append(letter))
    add(dialog.body, dialog.dice, dialog.field)
    dialog.finish_with()
    player.settle()
    dialog.dice.setFocus()
    return dialog


@pytest.mark.case("X8")
def test_the_french_top_row_types_dice(player, form):
    strike(player, "2", "é")
    strike(player, "5", "(")
    assert form.got == [(2, 5)]


@pytest.mark.case("X8")
def test_russian_letters_go_by_their_place_and_french_ones_by_their_name(player, form):
    strike(player, "R", "к")
    strike(player, "Q", "a")
    strike(player, "M", ",")
    assert form.got == ["R", "A"]


@pytest.mark.case("X8")
def test_a_text_field_gets_what_the_layout_types(player, form):
    form.field.setFocus()
    strike(player, "R", "к")
    strike(player, "2", "é")
    strike(player, "5", "[", Held.ControlModifier | Held.AltModifier)  # AltGr, on Windows
    assert (form.field.text()[:2], form.got) == ("кé", [])


class MacWords(QTranslator):
    """Qt's native names for keys are translated, so a test can have a Mac's on any system."""

    def translate(self, context, text, *_):
        return {"Ctrl": "⌘", "Alt": "⌥"}.get(text) if context == "QShortcut" else None


@pytest.mark.case("X9")
def test_no_hint_spells_out_a_key_that_a_mac_lacks(player, qapp, request):
    words = MacWords()
    qapp.installTranslator(words)
    request.addfinalizer(lambda: qapp.removeTranslator(words))
    player.open_sample()
    for tab in TABS:
        player.click_tab(tab)
    player.command("Written orders")
    player.window.findChild(QDialog).hide()
    player.command("Keys")
    bar = next(b for b in player.window.findChildren(QTabBar) if b.accessibleName() == "Tabs")
    hints = [bar.tabToolTip(0)]
    hints += [each.toolTip() for each in player.window.findChildren(QWidget)]
    hints += [each.text() for each in player.window.findChildren(QLabel)]
    hints += [each.key for each in player.window.findChildren(Button)]
    hints += [each.placeholderText() for each in player.window.findChildren(QLineEdit)]
    assert [each for each in hints if "Ctrl" in each or "Alt+" in each] == []
    assert any(each.startswith("⌘") and each.endswith("1 to 6") for each in hints)


@pytest.mark.case("X9")
def test_on_a_mac_the_history_leaves_the_key_that_hides_the_app(player, monkeypatch):
    monkeypatch.setattr(keys, "_ON_MACOS", True)
    player.open_sample().press("Ctrl+H")
    assert player.front is player.window
    player.press("Ctrl+Shift+H")
    assert player.front.windowTitle() == "History"


@pytest.mark.case("X2")
def test_menus_and_tips_have_the_themes_font_from_launch(player, qapp, monkeypatch):
    set_style_sheet = qapp.setStyleSheet

    def as_on_windows(sheet):
        set_style_sheet(sheet)
        for kind in ("QMenu", "QMenuBar", "QTipLabel"):
            qapp.setFont(QFont("Tahoma", 8), kind)

    set_style_sheet("")
    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    menus = player.launch().window.menus
    for font in (menus.findChild(QMenu).font(), QToolTip.font()):
        assert (font.family(), font.pixelSize()) == ("Source Sans Pro", 15)
