"""Correcting an entry of the rules from where a player sees it: a card, the shop or hiring.

Each correction is a house rule. The editors are imported on use, to keep the Gangs tab quick.
"""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.menus import Entries
from necrodesk.model.roster import Fighter


def _then_offer_it(parent: QWidget, hub: Hub, editor: QDialog) -> None:
    from necrodesk.gui.reference.review import review_rosters
    from necrodesk.rules.common.house.revisions import revisions

    def offer() -> None:
        if revisions(hub.desk.look()):
            review_rosters(parent, hub)

    editor.accepted.connect(offer)


def correct_fighter_type(parent: QWidget, hub: Hub, type_id: str) -> None:
    from necrodesk.gui.reference.roster_editors import edit_fighter_type

    kind = hub.desk.look().pack.catalogue.fighter_types[type_id]
    _then_offer_it(parent, hub, edit_fighter_type(parent, hub, kind))


def _correct_goods(parent: QWidget, hub: Hub, goods_id: str) -> None:
    from necrodesk.gui.reference.roster_editors import edit_goods

    goods = hub.desk.look().pack.catalogue.goods[goods_id]
    _then_offer_it(parent, hub, edit_goods(parent, hub, goods))


def _correct_list(parent: QWidget, hub: Hub, type_id: str, goods_id: str) -> None:
    from necrodesk.gui.reference.list_editor import ListDialog

    dialog = ListDialog(parent, hub, hub.desk.look().pack.catalogue.fighter_types[type_id])
    dialog.start_at(goods_id)
    _then_offer_it(parent, hub, dialog)


def _of_goods(parent: QWidget, hub: Hub, goods_id: str) -> Entries:
    """A made-up item has no entry, and a pet's is a fighter type."""
    catalogue = hub.desk.look().pack.catalogue
    if goods_id not in catalogue.goods:
        return []
    item = catalogue.goods[goods_id].item
    correct = correct_fighter_type if item.kind == "pet" else _correct_goods
    return [(f"{item.name}…", partial(correct, parent, hub, goods_id))]


def on_the_card(parent: QWidget, hub: Hub, fighter: Fighter) -> Entries:
    """The fighter's type, and all that it carries."""
    entries: Entries = []
    if fighter.type_id in hub.desk.look().pack.catalogue.fighter_types:
        correct = partial(correct_fighter_type, parent, hub, fighter.type_id)
        entries.append((f"{fighter.type_name}…", correct))
    for source in dict.fromkeys(item.source for item in fighter.items):
        entries += _of_goods(parent, hub, source)
    return entries or [("Nothing on this card is from the book", None)]


def in_the_shop(parent: QWidget, hub: Hub, goods_id: str, buyer: Fighter | None) -> Entries:
    entries = _of_goods(parent, hub, goods_id)
    if entries and buyer and buyer.type_id in hub.desk.look().pack.catalogue.lists:
        correct = partial(_correct_list, parent, hub, buyer.type_id, goods_id)
        entries.append((f"Its price on the {buyer.type_name}'s list…", correct))
    return entries or [("First pick something from the book", None)]
