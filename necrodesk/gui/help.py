"""The sheet of keys, and the About box."""

from importlib.metadata import version
from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from necrodesk.desk import Desk
from necrodesk.gui import theme
from necrodesk.gui.hub import TABS
from necrodesk.gui.keys import native
from necrodesk.gui.welcome import DISCLAIMER
from necrodesk.gui.widgets.basics import GAP, STRETCH, Label, Name, Panel, Scroll, add, column, row
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import grid
from necrodesk.rules.common.edition import Edition, edition_of
from necrodesk.rules.common.model_kinds import Menu
from necrodesk.rules.rulesets import EDITIONS

_ROLLS = {
    "Your own dice": "1 to 6",
    "Made the roll, or not": "Y, N",
    "Roll, or take the outlined line": "Enter",
    "Take back a die": "Backspace",
    "Tick a line": "Space",
    "Search a long list": "/",
    "Roll the rest": "R",
    "Put a roll or a choice right": "Ctrl+R",
    "Quick start a game": "Q",
    "Record a game": "Ctrl+G",
}
_GANGS = {"Hire a fighter": "Ctrl+N", "Equip": "Ctrl+E", "Move a fighter": "Alt+Up, Down"}


def _battle_keys(edition: Edition) -> dict[str, str]:
    """A fighter's. A vehicle's would not fit too, and are shown on its buttons."""
    buttons = {"Pick a fighter": "Arrows, number"}
    menus: dict[str, str] = {}
    for each in edition.usual_kind.buttons():
        keys = menus if isinstance(each.does, Menu) else buttons
        keys[each.in_full or each.words.rstrip("…")] = each.key
    offers = {"Nerve tests": "N", "Group activation": "L"}
    return buttons | offers | menus | {"End phase, next round": "E", "The Battle menu": "B"}


def _panel(title: str, keys: dict[str, str]) -> Panel:
    pairs = ([Name(words), Label(native(key), "strong")] for words, key in keys.items())
    lines = grid(*pairs, gap=0 if theme.is_large() else 4)
    lines.setHorizontalSpacing(4)
    lines.setColumnStretch(0, 1)
    return Panel(Label(title, "caption"), lines, STRETCH)


def show_keys(parent: QWidget, everywhere: dict[str, str], desk: Desk | None) -> None:
    """With no campaign open, the battle's keys are those of the first edition on offer."""
    edition = edition_of(desk.look()) if desk else next(iter(EDITIONS.values()))
    dialog = Dialog(parent, "Keys")
    # One line for all the tabs, so that the sheet fits at the largest text.
    tabs = {"The tabs": f"{everywhere[TABS[0]]} to {len(TABS)}"}
    listed_elsewhere = (*TABS, *_ROLLS, "Manual", dialog.windowTitle())
    everywhere = tabs | {w: key for w, key in everywhere.items() if w not in listed_elsewhere}
    middle = column(_panel("Rolls and choices", _ROLLS), _panel("Gangs", _GANGS), gap=GAP)
    panels = _panel("Everywhere", everywhere), middle, _panel("Battle", _battle_keys(edition))
    dialog.add_title()
    add(dialog.body, (Scroll(row(*((p, 1) for p in panels), gap=GAP)), 1))
    dialog.fit(980, 570)
    dialog.finish_with()


def show_about(parent: QWidget, campaign: Path | None) -> None:
    dialog = Dialog(parent, "About Necrodesk")
    logo = QLabel()
    logo.setPixmap(theme.app_icon().pixmap(56, 56))
    said = (
        DISCLAIMER,
        "It uses Qt through PySide6, under the LGPL, and the Source Sans Pro font.",
        f"This campaign is kept in {campaign}" if campaign else "",
    )
    title = row(logo, (Label(f"Necrodesk {version('necrodesk')}", "title"), 1), gap=14)
    add(dialog.body, title, *(Label(text, wrap=True) for text in said if text))
    dialog.finish_with()
