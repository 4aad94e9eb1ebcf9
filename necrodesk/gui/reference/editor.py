"""What the editors of house rules share."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Part, Scroll, add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.model.house_rules import Entry, HouseRules, Section
from necrodesk.rules.house import changes


def own_id(hub: Hub) -> str:
    return f"house-{hub.desk.look().new_id()}"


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
