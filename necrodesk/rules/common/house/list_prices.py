"""Fighter types' lists have prices of their own, and are offered a house rule's new price.

The answers are kept in the repriced entry's `on_lists`, so they go when that is reset.
"""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import Listing
from necrodesk.packs import EditionPack


class PriceOffer(Struct, frozen=True):
    goods_id: str
    type_id: str
    listed: int
    price: int

    @property
    def id(self) -> str:
        return f"list/{self.type_id}/{self.goods_id}"


def _repriced(pack: EditionPack) -> dict[str, int]:
    """The price of all goods whose price is not the book's. A pet's is its fighter type's cost."""
    goods, book = pack.catalogue.goods, pack.as_shipped.catalogue.goods
    found = {}
    for key in (*pack.house.goods, *pack.house.fighter_types):
        price = goods[key].price if key in goods else None
        if price is not None and (key not in book or price != book[key].price):
            found[key] = price
    return found


def price_offers(pack: EditionPack) -> list[PriceOffer]:
    """For the lists that have not yet said whether they follow."""
    if not (pack.house.goods or pack.house.fighter_types):
        return []
    catalogue, repriced, found = pack.catalogue, _repriced(pack), {}
    for type_id, listings in catalogue.lists.items():
        for key, listing in listings.items():
            goods_id = catalogue.goods_priced_by(key, listing)
            if goods_id in repriced and type_id not in catalogue.goods[goods_id].on_lists:
                offer = PriceOffer(goods_id, type_id, listing.price, repriced[goods_id])
                if offer.listed != offer.price:
                    found[offer.id] = offer
    return list(found.values())


def answered(rules: HouseRules, goods_id: str, type_id: str, follows: bool) -> HouseRules:
    """With a note of whether that type's list follows the price of those goods."""
    if goods_id in rules.goods:
        goods = rules.goods[goods_id]
        goods = replace(goods, on_lists=goods.on_lists | {type_id: follows})
        return replace(rules, goods=rules.goods | {goods_id: goods})
    if goods_id in rules.fighter_types:
        pet = rules.fighter_types[goods_id]
        pet = replace(pet, on_lists=pet.on_lists | {type_id: follows})
        return replace(rules, fighter_types=rules.fighter_types | {goods_id: pet})
    return rules


def with_list(pack: EditionPack, type_id: str, listings: dict[str, Listing]) -> HouseRules:
    """The house rules with this list. A price that was typed into it is the list's own."""
    rules, catalogue, kept = pack.house, pack.catalogue, dict(listings)
    shown = catalogue.lists.get(type_id, {})
    own = rules.lists.get(type_id) or pack.as_shipped.catalogue.lists.get(type_id, {})
    for key, listing in listings.items():
        goods_id = catalogue.goods_priced_by(key, listing)
        if listing == shown.get(key):
            kept[key] = own.get(key, listing)  # A price that it only follows is not its own.
        elif goods_id in catalogue.goods:
            follows = listing.price == catalogue.goods[goods_id].price
            rules = answered(rules, goods_id, type_id, follows)
    return replace(rules, lists=rules.lists | {type_id: kept})
