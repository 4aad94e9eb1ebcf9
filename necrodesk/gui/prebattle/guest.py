"""Naming an opponent whose gang is kept elsewhere."""

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.edits import Edits, still_here
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, Labelled, spin, text_field
from necrodesk.model.roster import Gang, Guest
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.engine.play import Play

_USUAL, _MOST = Guest(1000, 8, 1000), 99999


class _Facts(Struct, frozen=True):
    name: str
    type_id: str
    guest: Guest


def ask_for_guest(parent: QWidget, hub: Hub, gang: Gang | None = None) -> ActionDialog:
    dialog = ActionDialog(parent, hub, "A guest", "Their roster stays in their own hands.")
    kinds = {key: kind.name for key, kind in hub.desk.look().pack.catalogue.gang_types.items()}
    known = gang.guest if gang and gang.guest else _USUAL
    name = text_field("Name", gang.name if gang else "")
    kind = DropDown("Gang type", kinds, gang.type_id if gang else None)
    rating = spin("Rating", 0, _MOST, known.rating)
    size = spin("Fighters", 1, guests.MOST_STAND_INS, known.crew_size)
    value = spin("Their value in credits", 0, _MOST, known.crew_value)
    add(dialog.body, Labelled(name, kind, rating, size, value))

    def typed() -> _Facts:
        return _Facts(name.text(), kind.key, Guest(rating.value(), size.value(), value.value()))

    def save(play: Play) -> str:
        facts = typed()
        if gang:
            now = still_here(play, gang)
            facts = edits.onto(_Facts(now.name, now.type_id, now.guest or known))
        return guests.invite(play, facts.name, facts.type_id, facts.guest, gang.id if gang else "")

    def invite() -> object:
        return hub.do(At(), save)

    edits = Edits(typed)
    dialog.submit_with("Save" if gang else "Add the guest", invite)
    name.setFocus()
    return dialog
