"""What the shop and the hiring list show."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import Bargain
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Gang, Item
from necrodesk.rules.play import Play
from necrodesk.rules.roster import hiring, market, shop
from necrodesk.rules.roster.loadout import unsuitable
from necrodesk.rules.roster.shop import open_offers
from necrodesk.rules.systems import plays_seven_step
from necrodesk.sheets.card import DASH, Chip
from necrodesk.sheets.gang import availability
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted


class Ware(Struct, frozen=True):
    row: ListRow
    item: Item
    price: int
    about: str = ""
    is_offer: bool = False


def _ware(play: Play, gang: Gang, bearer: str, sale: shop.ForSale, deals: list[Bargain]) -> Ware:
    goods, item, listed = sale.goods, sale.goods.item, sale.price
    if listed:
        sale = replace(sale, price=market.price_to_pay(deals, item, listed, sale.own_list))
    reason = unsuitable(play, gang, play.fighter(bearer), item) if bearer and not sale.fits else ""
    where = (
        Chip("Own list", "good")
        if sale.own_list and item.kind != "upgrade"
        else Chip(availability(goods))
    )
    price = (
        DASH if sale.price is None else "+".join(filter(None, (str(sale.price), goods.variable)))
    )
    note = f"for {sale.fits.name}" if sale.fits and item.kind != "ammo" else item.category
    dear = (sale.price or 0) > gang.credits and gang.stage != "copying"
    chips = (Chip("Not allowed", "warn"), where) if reason else (where,)
    closed = market.closure(play, gang, trading_post=not sale.own_list)
    sought = gang.shopping is not None and plays_seven_step(play) and not sale.own_list
    beyond = "Beyond the availability roll" * (
        sought and not market.is_found(play, gang, deals, goods)
    )
    flags = (Chip("Closed" if closed else "Not found", "warn"),) * bool(closed or beyond)
    about = dotted(
        closed or beyond,
        f"Listed at {listed}" * (listed != sale.price),
        reason.capitalize(),
        "It has no listed price: type one" * (sale.price is None),
        "For a new recruit only"
        * (gang.stage == "playing" and item.category in play.pack.roster.at_recruitment),
        availability(goods) * sale.own_list,
        "" if goods.status == "confirmed" else goods.status,
    )
    return Ware(
        ListRow(sale.key, item.name, note, None, (*flags, *chips), price, dim=dear),
        item,
        sale.price or 0,
        about,
    )


def wares(play: Play, gang_id: str, bearer: str) -> list[Ware]:
    """Rare offers first, then the bearer's own list, then the Trading Post."""
    gang = play.gangs[gang_id]
    rare = (Chip("Rare offer", "warp"),)
    offers = [
        Ware(
            ListRow(o.id, o.item.name, o.item.category, None, rare, str(o.price)),
            o.item,
            o.price,
            is_offer=True,
        )
        for o in open_offers(play, gang_id)
    ]
    deals = market.bargains(play, gang)
    return offers + [
        _ware(play, gang, bearer, each, deals) for each in shop.for_sale(play, gang_id, bearer)
    ]


def recruit_row(gang: Gang, kind: FighterType) -> ListRow:
    price = hiring.price_of(kind, gang)
    chips = () if kind.status == "confirmed" else (Chip(kind.status),)
    return ListRow(
        kind.id,
        kind.name,
        "" if kind.category == kind.name.casefold() else kind.category,
        None,
        chips,
        str(price),
        dim=price > gang.credits and gang.stage != "copying",
    )
