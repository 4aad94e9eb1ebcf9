"""Starting, renaming and duplicating a campaign, and copying a gang to another."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Desk, campaigns, copies, home
from necrodesk.errors import Refused
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, STRETCH, Label, Part, add, column, row
from necrodesk.gui.widgets.dialogs import ActionDialog, Dialog
from necrodesk.gui.widgets.fields import DropDown, Labelled, text_field
from necrodesk.gui.widgets.row_list import ALL_ROWS, RowList
from necrodesk.rules.engine.naming import rename_campaign
from necrodesk.rules.rulesets import EDITIONS, systems_for
from necrodesk.sheets.rows import ListRow

_FRAME_HEIGHT, _ROW_HEIGHT = 190, 52


def _ask(dialog: Dialog, parts: list[Part], words: str, action: Callable[[], object]) -> None:
    dialog.add_title()
    add(dialog.body, *parts)
    dialog.submit_with(words, lambda: dialog.attempt(action))


def new_campaign(parent: QWidget, then: Callable[[Desk], None]) -> None:
    dialog = Dialog(parent, "New campaign")
    name = text_field("Name")
    editions = RowList("Edition", "two-line", fit=ALL_ROWS)
    editions.replace_rows(
        [ListRow(each.id, each.known_as or each.name, each.about) for each in EDITIONS.values()]
    )
    ways = RowList("Played as", "two-line")

    def offer_systems(edition: str) -> None:
        offered = {system.id: system.editions[edition] for system in systems_for(edition)}
        ways.set_rows([ListRow(key, words.name, words.about) for key, words in offered.items()])
        # A way to play that is of our own making is never picked for the player.
        printed = (key for key, words in offered.items() if words.status != "our default")
        ways.select(next(printed, ""))

    def create() -> None:
        if not ways.current_id:
            raise Refused("Choose how the campaign is played.")
        path = home.named(name.text())
        then(campaigns.create(path, name.text(), editions.current_id, ways.current_id))

    editions.select("", or_first=True)
    offer_systems(editions.current_id)
    editions.selected.connect(offer_systems)
    editions.enter_pressed.connect(ways.setFocus)
    ways.enter_pressed.connect(dialog.press_default)
    most = max(len(systems_for(edition)) for edition in EDITIONS)
    dialog.fit(1080, _FRAME_HEIGHT + most * _ROW_HEIGHT)
    first = column(Label("1. Which edition do you play?", "caption"), editions, STRETCH)
    second = column(Label("2. How is it played?", "caption"), (ways, 1))
    _ask(dialog, [Labelled(name), (row((first, 4), (second, 5), gap=GAP), 1)], "Create", create)
    name.setFocus()


def rename(parent: QWidget, hub: Hub) -> None:
    dialog = ActionDialog(parent, hub, "Rename the campaign")
    name = text_field("Name", hub.desk.books.campaign.name)
    add(dialog.body, name, Label(f"Its file stays {hub.desk.path.name}.", "small", wrap=True))
    edits = Edits(name.text)
    dialog.submit_with(
        "Rename", lambda: hub.do(At(), rename_campaign, edits.onto(hub.desk.books.campaign.name))
    )
    name.setFocus()
    name.selectAll()


def duplicate(parent: QWidget, desk: Desk, then: Callable[[Desk], None]) -> None:
    name = text_field("Name", home.unused_name(f"{desk.books.campaign.name[:30]} copy"))
    parts: list[Part] = [name, Label("The copy has every gang and game. It opens next.", "small")]
    dialog = Dialog(parent, "Duplicate the campaign")
    _ask(dialog, parts, "Duplicate", lambda: then(copies.duplicate(desk, name.text())))
    name.setFocus()
    name.selectAll()


def copy_gang(parent: QWidget, hub: Hub) -> None:
    desk = hub.desk
    others = {path: name for path, name in home.recent().items() if path != desk.path.resolve()}
    if not others or not desk.books.gangs:
        hub.failed.emit(f"There is no {'gang to copy' if others else 'other campaign to copy to'}.")
        return
    names = {each.id: each.name for each in desk.books.gangs.values() if not each.guest}
    gang = DropDown("Gang", names, desk.recall("gang"))
    target = DropDown("To", others)
    _ask(
        Dialog(parent, "Copy a gang to another campaign"),
        [Labelled(gang, target)],
        "Copy",
        lambda: hub.report(copies.copy_gang(desk, gang.key, target.key)),
    )
    gang.setFocus()
