"""A gang's lists: what it holds, and what it can buy."""

from collections.abc import Iterable

from necrodesk.model.campaign import HistoryLine
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Gang, Item
from necrodesk.rules.play import Play
from necrodesk.rules.roster import gear, hiring
from necrodesk.rules.roster.breaches import unsuitable
from necrodesk.rules.roster.territories import territory_option
from necrodesk.sheets.card import Chip
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted, signed


def item_rows(items: Iterable[Item]) -> list[ListRow]:
    return [ListRow(i.id, i.name, i.category, value=str(i.value), help=i.text) for i in items]


def territory_rows(gang: Gang) -> list[ListRow]:
    return [
        ListRow(
            each.id,
            each.name,
            territory_option(each).note,
            chips=(Chip("Boon", "cool"),) if each.boon else (),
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


def wares(play: Play, gang_id: str, bearer: str) -> list[tuple[ListRow, Item]]:
    """Rare offers first, then the bearer's own list, then Common goods."""
    game = play.game_in_hand
    offers = [o for o in game.side(gang_id).offers if not o.bought] if game else []
    found = [(o.id, o.item, o.price, Chip("Rare offer", "warp")) for o in offers]
    found += [
        (
            w.goods.item.source,
            w.goods.item,
            w.price,
            Chip("Own list", "good") if w.own_list else Chip("Common"),
        )
        for w in gear.for_sale(play, gang_id, bearer)
    ]
    rows = []
    for key, item, price, where in found:
        reason = unsuitable(play, play.fighter(bearer), item) if bearer else ""
        chips = (Chip("Not allowed", "warn"), where) if reason else (where,)
        dear = price > play.gangs[gang_id].credits
        row = ListRow(key, item.name, item.category, None, chips, str(price), dim=dear, help=reason)
        rows.append((row, item))
    return rows


def recruit_row(gang: Gang, kind: FighterType) -> ListRow:
    price = hiring.price_of(kind, gang)
    chips = () if kind.status == "confirmed" else (Chip(kind.status),)
    return ListRow(
        kind.id, kind.name, kind.category, None, chips, str(price), dim=price > gang.credits
    )
