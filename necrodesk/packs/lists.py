"""Equipment lists. An edition writes one for each fighter type, or one that many types share."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.packs import FighterType, Goods, Listing
from necrodesk.model.roster import Item
from necrodesk.packs.cells import Cells, changes_in, number_in, parts_of, status_of

Lists = dict[str, dict[str, Listing]]

OPTION = "option"  # the category of a gun that is bought for a mount or a sentry gun
_FOR_EVERY_GANG = "any"
_RANK_AND_FILE = ("leader", "champion", "ganger", "prospect")


def _key(row: Cells) -> str:
    return f"{row['item']}.{row['option']}" if row["option"] else row["item"]


def _listing(row: Cells) -> Listing:
    cells = defaultdict(str, row)  # Each file has only the columns that it needs.
    return Listing(
        int(row["cost"]),
        number_in(cells["limit"]),
        tuple(one for part in parts_of(cells["replaces"]) for one in part.split("|")),
        replaces_one="|" in cells["replaces"],
        only=parts_of(cells["only"]),
        sections=parts_of(cells["section"]),
        changes=changes_in(cells["changes"])[0],
    )


def lists_by(column: str, rows: Iterable[Cells]) -> Lists:
    """Those whose owners this column names. Something may be in two sections of one list."""
    found: Lists = defaultdict(dict)
    for row in rows:
        if column in row:
            listing, own = _listing(row), found[row[column]]
            if earlier := own.get(_key(row)):
                listing = replace(listing, sections=earlier.sections + listing.sections)
            own[_key(row)] = listing
    return dict(found)


def options_in(rows: list[Cells]) -> Lists:
    """The swaps and extras of whatever has fixed equipment, by its id."""
    return lists_by("owner", rows)


def option_goods(row: Cells, gun: Item) -> Goods:
    """A gun for a mount or the like. It is fitted to that, and so goes wherever that goes."""
    item = Item(gun.name, "wargear", source=f"{row['owner']}.{row['item']}", category=OPTION)
    return Goods(item, status_of(row), int(row["cost"]), "E", row["owner"], one_of=row["owner"])


def may_wield(kind: FighterType, goods: Goods, sections: Iterable[str] = ()) -> bool:
    """Whether the type's limits on weapons let it. `sections` are those of its list, if any."""
    if goods.item.kind != "weapon" or goods.wielded == "grenade":
        return True
    places = tuple(sections) or (goods.item.category,)
    if kind.weapons_only and set(kind.weapons_only).isdisjoint((*places, goods.wielded)):
        return False
    return not set(places) <= set(kind.weapons_not)


def _may_ever_buy(kind: FighterType, listing: Listing) -> bool:
    """Such as `subtype:leader` can come true of any fighter, and is judged in the shop."""
    return not listing.only or any(each == kind.id or ":" in each for each in listing.only)


def drawn_from(shared: Lists, kind: FighterType, goods: dict[str, Goods]) -> dict[str, Listing]:
    """The lines of the shared lists that a type may buy."""
    list_ids = list(kind.equipment_lists)
    if kind.category in _RANK_AND_FILE:
        list_ids.append(_FOR_EVERY_GANG)
    found = {}
    for list_id in list_ids:
        for key, listing in shared.get(list_id, {}).items():
            bought = goods.get(key.partition(".")[0])  # A house rule can make a pet a fighter.
            if (
                bought
                and _may_ever_buy(kind, listing)
                and may_wield(kind, bought, listing.sections)
            ):
                found[key] = listing
    return found
