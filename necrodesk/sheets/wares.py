"""What the shop and the hiring list show."""

from collections.abc import Container, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import Bargain
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang, Item, RareOffer
from necrodesk.rules.common.roster import cautions, hiring, market, shop, trade_points
from necrodesk.rules.common.roster.cautions import Buyer, Caution
from necrodesk.rules.common.roster.loadout import trade_points_used
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import particulars
from necrodesk.sheets.gang import availability
from necrodesk.sheets.particulars import Particulars
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import DASH, counted, dice_words, dotted, signed, tallied


class Ware(Struct, frozen=True):
    row: ListRow
    item: Item
    price: int
    cautions: tuple[Caution, ...] = ()
    sale: shop.ForSale | None = None  # a rare offer has none
    points: int = 0  # the gang's Trade Points that it takes

    @property
    def is_offer(self) -> bool:
        return self.sale is None


def _flagged(row: ListRow, found: Iterable[Caution]) -> ListRow:
    found = list(found)
    flags = (Chip(label, "warn") for label in dict.fromkeys(each.label for each in found))
    return replace(
        row,
        chips=(*flags, *row.chips),
        dim=bool(found),
        barred=any(each.bars for each in found),
        help="\n".join(each.text for each in found),
    )


def _market_cautions(
    play: Play, gang: Gang, sale: shop.ForSale, deals: list[Bargain]
) -> Iterator[Caution]:
    if closed := market.why_closed(play, gang, trading_post=not sale.own_list):
        yield Caution("Closed", f"{closed}.", bars=True)
        return
    has_rolled = gang.shopping is not None and system_of(play).market.rolls_availability
    is_sought = has_rolled and not sale.own_list
    if is_sought and not market.is_found(play, gang, deals, sale.goods):
        yield Caution("Not found", "It is beyond the availability roll.", bars=True)


def _trading_cautions(gang: Gang, points: int | None, price: int) -> Iterator[Caution]:
    """`points` are those of the gang's that it would take, if it is from the Trading Post."""
    if points is None:
        return
    if why := market.why_no_trade(gang, points):
        label = "No visit" if gang.market.trade_points is None else "Too few TP"
        yield Caution(label, f"{why}.", bars=True)
    elif why := market.why_not_with_allowance(gang, price):
        yield Caution("Too dear", f"{why}.")


def _ware(
    play: Play,
    gang: Gang,
    buyer: Buyer,
    sale: shop.ForSale,
    deals: list[Bargain],
    points: int | None,
) -> Ware:
    goods, item = sale.goods, sale.goods.item
    price = market.price_to_pay(deals, item, sale.price or 0, sale.own_list)
    on_weapon = replace(item, fitted_to=sale.fits.id) if sale.fits else item
    found = (*_market_cautions(play, gang, sale, deals), *buyer.cautions(on_weapon, sale.replaces))
    found += tuple(_trading_cautions(gang, points, price))
    is_listed = sale.own_list and item.kind != "upgrade"
    where = Chip("Own list", "good") if is_listed else Chip(availability(goods))
    shown = DASH if sale.price is None else "+".join(filter(None, (str(price), goods.variable)))
    note = item.category
    if sale.fits and item.kind != "ammo":
        note = f"for {sale.fits.name}"
    elif sale.is_one_swap_of_several:
        note = f"for the {play.pack.catalogue.goods[sale.replaces[0]].item.name}"
    elif goods.needs:
        note = f"for {play.pack.catalogue.goods[goods.needs].item.name}"
    row = ListRow(sale.key, item.name, note, None, (where,), shown)
    return Ware(
        _flagged(row, (*found, *buyer.of_price(price))), item, price, found, sale, points or 0
    )


def _rare_offer(buyer: Buyer, offer: RareOffer) -> Ware:
    found = tuple(buyer.cautions(buyer.fitted(offer.item)))
    chips = (Chip("Rare offer", "warp"),)
    row = ListRow(offer.id, offer.item.name, offer.item.category, None, chips, str(offer.price))
    return Ware(
        _flagged(row, (*found, *buyer.of_price(offer.price))), offer.item, offer.price, found
    )


def buyer_for(play: Play, gang_id: str, bearer: str) -> Buyer:
    return Buyer(play, play.gangs[gang_id], play.fighter(bearer) if bearer else None)


def wares(play: Play, gang_id: str, bearer: str, only: Container[str] | None = None) -> list[Ware]:
    """Rare offers, the bearer's own list, then the Trading Post. What is warned of comes last.

    Finding the warnings takes most of the time, so `only` can give the keys that are wanted.
    """
    gang, buyer = play.gangs[gang_id], buyer_for(play, gang_id, bearer)
    deals = market.bargains(play, gang)
    found = [_rare_offer(buyer, each) for each in shop.open_offers(play, gang_id)]
    listed = market.own_lists(play, gang)
    for sale in shop.for_sale(play, gang_id, bearer):
        if only is not None and sale.key not in only:
            continue
        points = shop.gangs_points_for(play, gang_id, bearer, sale, listed)
        found.append(_ware(play, gang, buyer, sale, deals, points))
    return sorted(found, key=lambda ware: (ware.row.barred, bool(ware.cautions)))


def starting_wares(play: Play, gang_id: str, recruit_id: str) -> list[Ware]:
    """What a recruit can be fitted out with: its own list, and what its own Trade Points buy.

    One who has no list takes Common goods.
    """
    gang, buyer = play.gangs[gang_id], buyer_for(play, gang_id, recruit_id)
    deals, found = market.bargains(play, gang), []
    has_a_list = bool(shop.own_list(play, gang, play.fighter(recruit_id)))
    for sale in shop.for_sale(play, gang_id, recruit_id):
        is_usual = sale.own_list or (not has_a_list and sale.goods.availability == market.COMMON)
        if is_usual or shop.own_points_for(play, gang_id, recruit_id, sale) is not None:
            found.append(_ware(play, gang, buyer, sale, deals, None))
    return found


def shop_terms(play: Play, gang: Gang) -> str:
    """A line for the top of the shop. It names each rare offer, as one may be far down the list."""
    offers = tallied(each.item.name for each in shop.open_offers(play, gang.id))
    on_offer = f"Rare offers: {', '.join(offers)}" if offers else ""
    return ". ".join(filter(None, (market.terms(play, gang), on_offer)))


def own_points_left(play: Play, gang: Gang, fighter: Fighter) -> str:
    """Such as "1 of 4", for a recruit who has Trade Points of their own."""
    points = trade_points.own_points(play, gang, fighter)
    return f"{points - trade_points_used(play, gang, fighter)} of {points}" if points else ""


def _limit(play: Play, gang: Gang, fighter: Fighter | None, item: Item) -> str:
    listing = shop.own_list(play, gang, fighter).get(item.source) if fighter else None
    if listing and listing.limit is not None:
        return f"at most {listing.limit}"
    pet = play.pack.catalogue.fighter_types.get(item.source) if item.kind == "pet" else None
    if pet and pet.limit is not None:
        return f"at most {pet.limit} for each owner"
    rule = play.pack.roster.upgrade_limits.get(item.category)
    if rule and fighter and not rule.founding:
        return f"at most {rule.by_category.get(fighter.category, rule.most)} of its kind"
    return ""


def _price_words(ware: Ware) -> str:
    sale = ware.sale
    if sale and sale.price is None:
        return "No listed price: type one"
    words = counted(ware.price, "credit")
    if sale and sale.goods.variable:
        words += f" + {dice_words(sale.goods.variable)}"
    if sale and sale.price != ware.price:
        words += f" (listed at {sale.price})"
    return words


def ware_particulars(play: Play, gang_id: str, bearer: str, ware: Ware) -> Particulars:
    gang, item, sale = play.gangs[gang_id], ware.item, ware.sale
    goods = play.pack.catalogue.goods
    terms = [_price_words(ware), availability(sale.goods) if sale else "Rare offer", item.category]
    if item.slots and play.pack.roster.weapon_slots:
        terms.append(counted(item.slots, "slot"))
    terms.append(_limit(play, gang, play.fighter(bearer) if bearer else None, item))
    if sale and sale.fits:
        terms.append(f"goes on the {sale.fits.name}")
    if sale and sale.replaces:
        terms.append(f"replaces {', '.join(goods[key].item.name for key in sale.replaces)}")
    if sale:
        terms += (f"{key} {signed(steps)}" for key, steps in sale.changes.items())
    if sale and sale.goods.status != "confirmed":
        terms.append(sale.goods.status)
    found = (*ware.cautions, *buyer_for(play, gang_id, bearer).of_price(ware.price))
    return replace(
        particulars.of_goods(play, gang, item),
        terms=dotted(*terms),
        warnings=tuple(each.text for each in found),
    )


def _fee(play: Play, gang: Gang, kind: FighterType) -> int:
    return market.fee(play, gang, hiring.new_fighter(play, gang, kind, kind.name))


def hire_cautions(play: Play, gang: Gang, kind: FighterType, count: int = 1) -> list[Caution]:
    found = cautions.of_hire(play, gang, kind, count)
    if closed := market.why_closed(play, gang):
        found.insert(0, Caution("Closed", f"{closed}.", bars=True))
    return found + cautions.of_price(gang, count * _fee(play, gang, kind))


def _what_it_is(play: Play, kind: FighterType) -> str:
    subtypes = play.pack.catalogue.known_subtypes(kind.subtypes)
    return ", ".join(
        (kind.category, *(each.name.lower() for each in subtypes if not each.category))
    )


def recruit_rows(play: Play, gang: Gang) -> list[ListRow]:
    """The gang's own list, then those who work for anyone. Any that are barred come last."""
    rows = []
    for kind in hiring.recruitable(play, gang):
        note = "" if kind.category == kind.name.casefold() else _what_it_is(play, kind)
        chips = () if kind.status == "confirmed" else (Chip(kind.status),)
        row = ListRow(kind.id, kind.name, note, None, chips, str(_fee(play, gang, kind)))
        rows.append(_flagged(row, hire_cautions(play, gang, kind)))
    return sorted(rows, key=lambda row: row.barred)


def recruit_particulars(play: Play, gang: Gang, kind: FighterType, count: int) -> Particulars:
    fee = _fee(play, gang, kind)
    terms = [counted(fee, "credit")]
    if count > 1:
        terms[0] += f" each, {fee * count:,} in all"
    if fee != kind.cost:
        terms[0] += f" (listed at {kind.cost})"
    terms.append(_what_it_is(play, kind))
    if kind.limit is not None:
        terms.append(f"at most {kind.limit} in a gang")
    if kind.outlaw_only:
        terms.append("Outlaw gangs only")
    if kind.status != "confirmed":
        terms.append(kind.status)
    warnings = [each.text for each in hire_cautions(play, gang, kind, count)]
    if gang.roster and not warnings:
        upset = cautions.imbalance_from(play, gang, kind, count)
        warnings = [f"With this hire: {text}" for text in upset]
    shown = particulars.of_type(play, gang, kind)
    return replace(shown, terms=dotted(*terms), warnings=tuple(warnings))
