"""A gang's lists: what it holds, and what it can buy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from necrodesk.model.campaign import HistoryLine
from necrodesk.model.effects import Bargain, Injure
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang, Item, Territory
from necrodesk.rules.campaign.calendar import plays_seven_step
from necrodesk.rules.play import Play
from necrodesk.rules.postgame.trading import open_offers
from necrodesk.rules.roster import advances, hiring, market, shop
from necrodesk.rules.roster.loadout import unsuitable
from necrodesk.rules.roster.territories import territory_option
from necrodesk.rules.roster.totals import cost
from necrodesk.sheets.card import DASH, Chip
from necrodesk.sheets.reference import availability
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted, signed


def item_rows(items: Sequence[Item], sets: Sequence[str] = ()) -> list[ListRow]:
    names = {item.id: item.name for item in items}
    return [
        ListRow(
            item.id,
            item.name,
            f"on {names[item.fitted_to]}"
            if item.fitted_to in names and item.kind != "ammo"
            else item.category,
            chips=tuple(
                Chip(name, "cool") for name in sorted(sets) if name not in item.left_out_of
            ),
            value=str(item.value),
            help=item.text,
        )
        for item in items
    ]


def territory_chips(territory: Territory) -> tuple[Chip, ...]:
    return (
        *[Chip("Home")] * territory.home,
        *[Chip("Ruined", "bad")] * territory.ruined,
        *[Chip("Boon", "cool")] * territory.boon,
    )


def territory_rows(gang: Gang) -> list[ListRow]:
    return [
        ListRow(
            each.id,
            each.name,
            territory_option(each).note,
            chips=territory_chips(each),
            help=dotted(each.text, each.status or ""),
        )
        for each in gang.territories
    ]


def ledger_rows(lines: Iterable[HistoryLine]) -> list[ListRow]:
    return [
        ListRow(str(place), each.text, each.at[:10], value=signed(each.credits), help=each.text)
        for place, each in enumerate(lines)
    ]


def bearer_rows(gang: Gang) -> list[ListRow]:
    fighters = (each for each in gang.roster if each.category != "pet")
    rows = [ListRow(each.id, each.name, each.type_name, each.number) for each in fighters]
    return [*rows, ListRow(STASH_ROW, "The Stash")]


STASH_ROW = "stash"


@dataclass(frozen=True)
class Ware:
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


def captive_rows(play: Play, gang_id: str) -> list[ListRow]:
    """The gang's own fighters who are held, and those whom it holds."""
    return [
        ListRow(
            each.id,
            each.name,
            f"of {gang.name}" + (f", held by {captor.name}" if captor else ""),
            chips=(Chip("In the mine"),) * each.labouring,
            value=f"{cost(each):,}",
        )
        for gang in play.gangs.values()
        for each in gang.roster
        if each.status == "captured" and gang_id in (gang.id, each.captor)
        for captor in [play.gangs.get(each.captor)]
    ]


def advance_rows(play: Play, fighter: Fighter) -> list[ListRow]:
    return [
        ListRow(
            each.id,
            each.name,
            each.note,
            chips=(Chip(each.barred, "warn"),) if each.barred else (),
            value=f"{each.xp} XP, +{each.credits}¢" if each.xp else "",
            dim=bool(each.barred),
        )
        for each in advances.offers(play, fighter)
    ]


def injury_rows(play: Play, known: list[Injure]) -> list[ListRow]:
    """The house mix has both editions' injuries, and some share a name."""
    mixed = play.campaign.system == "six-step" and play.campaign.edition == "modern"
    return [
        ListRow(
            str(place),
            each.name,
            each.text,
            chips=(Chip("Recovery", "warn"),) * each.recovery
            + (Chip("2023 table"),) * (mixed and each in play.pack.edition.injuries),
        )
        for place, each in enumerate(known)
    ]


def skill_rows(play: Play, fighter: Fighter) -> list[ListRow]:
    """The fighter's own sets first."""
    known = {skill.source for skill in fighter.skills}
    rows: list[ListRow] = []
    access = dict.fromkeys(fighter.secondary_sets, "Secondary") | dict.fromkeys(
        fighter.primary_sets, "Primary"
    )
    for each in sorted(
        play.pack.catalogue.skill_sets.values(), key=lambda s: access.get(s.id, "Z")
    ):
        chips = (Chip(each.name, "good" if each.id in access else "plain"),)
        rows += (
            ListRow(s.source, s.name, s.text, chips=chips, help=s.text)
            for s in each.skills
            if s.source not in known
        )
    return rows


def recruit_row(gang: Gang, kind: FighterType) -> ListRow:
    price = hiring.price_of(kind, gang)
    chips = () if kind.status == "confirmed" else (Chip(kind.status),)
    return ListRow(
        kind.id,
        kind.name,
        kind.category,
        None,
        chips,
        str(price),
        dim=price > gang.credits and gang.stage != "copying",
    )
