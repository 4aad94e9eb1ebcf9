"""What the editors of house rules share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Label, Part, Scroll, add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import grid
from necrodesk.model.house_rules import Entry, HouseRules, Section
from necrodesk.rules.house import changes


def labelled(*fields: QWidget, across: int = 2) -> Part:
    pairs = [part for field in fields for part in (Label(field.accessibleName()), field)]
    layout = grid(*(pairs[at : at + 2 * across] for at in range(0, len(pairs), 2 * across)))
    for place in range(across):
        layout.setColumnStretch(2 * place + 1, 1)
    return layout


def comma_list(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(part.split()) for part in text.split(","))))


def open_editor(
    parent: QWidget,
    hub: Hub,
    title: str,
    parts: list[Part],
    place: tuple[Section, str],
    entry: Callable[[], Entry],
    more: Callable[[], HouseRules] = HouseRules,
) -> ActionDialog:
    dialog = ActionDialog(parent, hub, title, "A house rule. Rosters change only when you say so.")
    add(dialog.body, (Scroll(*parts, STRETCH, gap=12), 1))
    dialog.fit(1080, 600)

    def keep() -> object:
        section, key = place
        hub.desk.remember("article", f"{'fighter_types' if section == 'lists' else section}/{key}")
        # Built inside the action, so that a field that is refused is reported like any other.
        return hub.do(At(), lambda play: changes.set_entry(play, section, key, entry(), more()))

    dialog.submit_with("Keep the house rule", keep)
    return dialog
