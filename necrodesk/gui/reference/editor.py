"""What the editors of house rules share."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.errors import Refused
from necrodesk.exchange.limits import check_lengths
from necrodesk.gui.edits import applied
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Part, Scroll, add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.model.house_rules import Entry, HouseRules, Section
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.entries import entries_of
from necrodesk.rules.engine.play import Play


def own_id(hub: Hub) -> str:
    return f"house-{hub.desk.look().new_id()}"


def editor_dialog(
    parent: QWidget, hub: Hub, title: str, parts: list[Part], size: tuple[int, int]
) -> ActionDialog:
    dialog = ActionDialog(parent, hub, title, "A house rule. Rosters change only when you say so.")
    add(dialog.body, (Scroll(*parts, STRETCH, gap=12), 1))
    dialog.fit(*size)
    return dialog


def keep_with(
    dialog: ActionDialog, hub: Hub, rule: Callable[[Play], str], article: str = ""
) -> None:
    """`article` is the id of the entry to show afterwards, if that may be a new one."""

    def checked(play: Play) -> str:
        label = rule(play)
        try:
            # Or its pack could be exported, but never read back.
            check_lengths(replace(play.campaign.house_rules, touched=()))
        except Refused as refusal:
            raise Refused(f"This cannot be kept: {refusal}") from refusal
        return label

    def keep() -> object:
        if article:
            hub.desk.remember("article", article)
        return hub.do(At(), checked)

    dialog.submit_with("Keep the house rule", keep)


def open_editor(
    parent: QWidget,
    hub: Hub,
    title: str,
    parts: list[Part],
    place: tuple[Section, str],
    entry: Callable[[], Entry],
    more: Callable[[], HouseRules] = HouseRules,
    size: tuple[int, int] = (1080, 600),
) -> ActionDialog:
    dialog = editor_dialog(parent, hub, title, parts, size)
    section, key = place
    try:
        shown: Entry | None = entry()
    except Refused:  # A pack file can hold what the fields would not take.
        shown = entries_of(hub.desk.look().pack, section).get(key)

    def set_entry(play: Play) -> str:
        # Read inside the action, so that a field that is refused is reported like any other.
        wanted = entry()
        present = entries_of(play.pack, section).get(key)
        if shown and present:
            wanted = applied(shown, wanted, present)
        return changes.set_entry(play, section, key, wanted, more())

    keep_with(dialog, hub, set_entry, f"{section}/{key}")
    return dialog
