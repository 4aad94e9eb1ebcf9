"""Buying, selling and handing over equipment. An empty bearer is the Stash."""

from dataclasses import dataclass

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.packs import Goods
from necrodesk.model.roster import Item
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import copy_item, enlist, new_fighter
from necrodesk.words import counted

STASH = ""
COMMON = "C"


@dataclass(frozen=True)
class ForSale:
    goods: Goods
    price: int
    own_list: bool


def carried(play: Play, gang_id: str, bearer: str) -> tuple[Item, ...]:
    return play.fighter(bearer).items if bearer else play.gangs[gang_id].stash


def _set_carried(play: Play, gang_id: str, bearer: str, items: tuple[Item, ...]) -> None:
    if bearer:
        play.update_fighter(bearer, items=items)
    else:
        play.update_gang(gang_id, stash=items)


def _name(play: Play, bearer: str) -> str:
    return play.fighter(bearer).name if bearer else "the Stash"


def for_sale(play: Play, gang_id: str, bearer: str) -> list[ForSale]:
    """The bearer's own list, then the Common goods. Ammunition needs its weapon."""
    catalogue = play.pack.catalogue
    own = catalogue.lists.get(play.fighter(bearer).type_id, {}) if bearer else {}
    found = [ForSale(catalogue.goods[key], price, True) for key, price in own.items()]
    found += [
        ForSale(goods, goods.price, False)
        for key, goods in catalogue.goods.items()
        if goods.availability == COMMON and goods.price is not None and key not in own
    ]
    held = {item.source for item in carried(play, gang_id, bearer)}
    return [each for each in found if not each.goods.weapon or each.goods.weapon in held]


def fitted(play: Play, item: Item, items: tuple[Item, ...]) -> Item:
    goods = play.pack.catalogue.goods.get(item.source)
    if item.kind != "ammo" or goods is None:
        return item
    weapons = [each.id for each in items if each.source == goods.weapon]
    loaded = {each.fitted_to for each in items if each.source == item.source}
    if item.fitted_to in weapons:
        return item
    return replace(item, fitted_to=min(weapons, key=lambda each: each in loaded, default=""))


def receive(play: Play, gang_id: str, bearer: str, item: Item) -> None:
    items = carried(play, gang_id, bearer)
    if item.kind == "pet" and not item.pet_id:
        kind = play.pack.catalogue.fighter_types[item.source]
        # A pet is paid for as its owner's wargear, so its own card costs nothing.
        pet = replace(new_fighter(play, play.gangs[gang_id], kind, kind.name), base_cost=0)
        enlist(play, gang_id, pet)
        item = replace(item, pet_id=pet.id)
    if item.pet_id:
        play.update_fighter(item.pet_id, owner_id=bearer)
    _set_carried(play, gang_id, bearer, (*items, fitted(play, item, items)))


def _give_up(play: Play, gang_id: str, bearer: str, item_id: str) -> list[Item]:
    """The item, then any ammunition fitted to it."""
    items = carried(play, gang_id, bearer)
    leaving = [each for each in items if each.id == item_id]
    if not leaving:
        raise Refused(f"That is no longer with {_name(play, bearer)}.")
    leaving += [each for each in items if each.fitted_to == item_id]
    _set_carried(play, gang_id, bearer, tuple(each for each in items if each not in leaving))
    return leaving


def purchase(play: Play, gang_id: str, bearer: str, item: Item) -> str:
    receive(play, gang_id, bearer, item)
    left = counted(play.gangs[gang_id].credits - item.paid, "credit")
    text = f"Bought {item.name} for {_name(play, bearer)} at {item.paid}; {left} left"
    play.pay_in(gang_id, -item.paid, text)
    return f"Buy {item.name}"


def buy(play: Play, gang_id: str, bearer: str, goods_id: str) -> str:
    for each in for_sale(play, gang_id, bearer):
        if each.goods.item.source == goods_id:
            return purchase(play, gang_id, bearer, copy_item(play, goods_id, each.price))
    raise Refused(f"That is not for sale to {_name(play, bearer)}.")


def sale_price(item: Item) -> int:
    return max(item.value, 0) // 2


def sell(play: Play, gang_id: str, bearer: str, item_id: str) -> str:
    items = _give_up(play, gang_id, bearer, item_id)
    for item in items:
        if item.pet_id:
            play.update_fighter(item.pet_id, status="retired")
        price = sale_price(item)
        play.pay_in(gang_id, price, f"Sold {item.name} for {counted(price, 'credit')}")
    return f"Sell {items[0].name}"


def hand_over(play: Play, gang_id: str, bearer: str, item_id: str, receiver: str) -> str:
    items = _give_up(play, gang_id, bearer, item_id)
    for item in items:
        receive(play, gang_id, receiver, item)
    text = f"{items[0].name} went from {_name(play, bearer)} to {_name(play, receiver)}"
    play.say(text, play.gangs[gang_id].name, gang_id)
    return f"Move {items[0].name}"
