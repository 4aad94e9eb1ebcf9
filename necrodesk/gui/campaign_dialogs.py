"""Renaming and duplicating a campaign, and copying a gang to another."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Desk, copies, home
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Label, Part, add
from necrodesk.gui.widgets.dialogs import ActionDialog, Dialog
from necrodesk.gui.widgets.fields import DropDown, Labelled, text_field
from necrodesk.rules.engine.naming import rename_campaign


def _ask(dialog: Dialog, parts: list[Part], words: str, action: Callable[[], object]) -> None:
    dialog.add_title()
    add(dialog.body, *parts)
    dialog.submit_with(words, lambda: dialog.attempt(action))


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
