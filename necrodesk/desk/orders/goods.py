"""Which goods, on sale or carried, a list of names means."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from necrodesk.errors import Refused
from necrodesk.exchange.matching import split_suffix
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.orders.grammar import Wanted
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster import gear, shop
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import ListRow
from necrodesk.sheets.wares import Ware, wares

T = TypeVar("T")

_MOST_PIECES_IN_A_NAME = 5


def entries(text: str, known: Callable[[], Known[T]]) -> Iterator[tuple[Wanted, bool]]:
    """Each entry of a list, and whether it came after "with".

    A name can itself hold a comma or an "and". `known` is asked afresh for each entry, since
    buying a weapon puts its ammunition on sale.
    """
    parts, start = grammar.pieces(text), 0
    while start < len(parts):
        end = start + 1
        entry = None
        if end < len(parts):
            names = known()
            for last in range(min(len(parts), start + 2 * _MOST_PIECES_IN_A_NAME - 1), end, -2):
                joined = grammar.wanted("".join(parts[start:last]))
                if names.as_spelt(joined.name) or names.as_spelt(joined.name.replace("and", "&")):
                    entry, end = joined, last
                    break
        is_with = start > 0 and parts[start - 1].strip().lower() in ("with", "w/")
        if entry or parts[start].strip():
            yield entry or grammar.wanted(parts[start]), is_with
        start = end + 1


def _aliases_by_source(play: Play) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, source in play.pack.aliases.goods.items():
        found.setdefault(source, []).append(name)
    return found


def _short_name(item: Item, weapon: Item) -> str:
    """Ammunition's name starts with its weapon's."""
    name = item.name.removeprefix(f"{weapon.name}: ")
    return name[:1].upper() + name[1:]


def full_name(play: Play, ware: Ware) -> str:
    """With whatever tells it from other wares of its name."""
    name, sale = ware.item.name, ware.sale
    if sale is None:
        return f"{name} (rare offer)"
    if sale.fits:
        return f"{_short_name(ware.item, sale.fits)} for {sale.fits.name}"
    if sale.is_one_swap_of_several:
        return f"{name} instead of {play.pack.catalogue.goods[sale.replaces[0]].item.name}"
    return name


def wares_known(play: Play, stock: list[Ware]) -> Known[Ware]:
    others = _aliases_by_source(play)
    named = []
    for ware in stock:
        names = [ware.item.name, full_name(play, ware)]
        if ware.sale and ware.sale.fits:
            short = _short_name(ware.item, ware.sale.fits)
            names += [short, f"{short} on {ware.sale.fits.name}"]
        if ware.sale and not ware.sale.counterfeit_by:
            names += others.get(ware.item.source, [])
        named += [(name, ware) for name in dict.fromkeys(names)]
    return Known(play.pack.aliases, named)


def names_on_sale(play: Play, bearer: str) -> Known[Ware]:
    """Quick to make, since these wares have neither a price nor a warning."""
    stock = []
    for offer in shop.open_offers(play, play.host):
        stock.append(Ware(ListRow(offer.id, offer.item.name), offer.item, 0))
    for sale in shop.for_sale(play, play.host, bearer):
        stock.append(Ware(ListRow(sale.key, sale.goods.item.name), sale.goods.item, 0, sale=sale))
    return wares_known(play, stock)


def shortlist(play: Play, bearer: str, on_sale: Known[Ware], name: str) -> Known[Ware]:
    """The wares that a name could mean, with their prices and warnings."""
    keys = {each.row.id for each in (*on_sale.loosely(name), *on_sale.containing(name))}
    return wares_known(play, wares(play, play.host, bearer, keys)) if keys else on_sale


def _narrowed(found: list[T], test: Callable[[T], object]) -> list[T]:
    return [each for each in found if test(each)] or found


def ware_meant(
    play: Play, known: Known[Ware], entry: Wanted, held: tuple[Item, ...], weapon_id: str
) -> Ware:
    """`weapon_id` is that of a weapon that this was ordered with."""
    found = known.exactly(entry.name)
    word = entry.name.casefold()
    if found and all(word in ware.item.name.casefold().split()[1:] for ware in found):
        # An import settles for the usual kind of "knife". A purchase must say which.
        found = _narrowed(known.containing(word), lambda w: not w.row.barred) or found
    if not found:
        found = _narrowed(known.loosely(entry.name), lambda w: not w.row.barred)
        bare = entry.name.casefold()
        found = _narrowed(found, lambda w: split_suffix(w.item.name)[0].casefold() == bare)
    if not found:
        raise Refused(f"Nothing called “{entry.name}” is for sale.{known.hint(entry.name)}")
    found = _narrowed(found, lambda w: w.sale and w.sale.fits and w.sale.fits.id == weapon_id)
    if len({ware.item.name for ware in found}) == 1:
        found = _narrowed(found, lambda w: w.price == entry.price)
        found = _narrowed(found, lambda w: not w.row.barred)
        found = _narrowed(found, lambda w: w.sale is None or w.sale.price is not None)
        found = _narrowed(found, lambda w: full_name(play, w).casefold() == entry.name.casefold())
        found = _narrowed(found, lambda w: w.sale)
    found = _narrowed(found, lambda w: full_name(play, w).casefold() == entry.name.casefold())
    if len({(full_name(play, ware), ware.price) for ware in found}) > 1:
        is_by_price = len({full_name(play, ware) for ware in found}) == 1
        names = (full_name(play, w) + (f" at {w.price}" if is_by_price else "") for w in found)
        raise ambiguous(entry.name, names)
    # Of two like weapons, it goes on one that lacks it.
    taken = {(item.source, item.fitted_to) for item in held}
    found = _narrowed(
        found, lambda w: w.sale and w.sale.fits and (w.item.source, w.sale.fits.id) not in taken
    )
    return _narrowed(found, lambda w: not w.cautions)[0]


def _carried_name(item: Item, held: tuple[Item, ...]) -> str:
    weapon = next((each for each in held if each.id == item.fitted_to), None)
    return f"{_short_name(item, weapon)} from {weapon.name}" if weapon else item.name


def items_known(play: Play, held: tuple[Item, ...]) -> Known[Item]:
    others = _aliases_by_source(play)
    named = []
    for item in held:
        names = [item.name, _carried_name(item, held), *others.get(item.source, [])]
        if fittings := [each.name for each in held if each.fitted_to == item.id]:
            names.append(f"{item.name} with {', '.join(fittings)}")
        named += [(name, item) for name in dict.fromkeys(names)]
    return Known(play.pack.aliases, named)


def item_meant(play: Play, gang_id: str, bearer: str, entry: Wanted) -> Item:
    held = gear.carried(play, gang_id, bearer)
    found = items_known(play, held).loosely(entry.name)
    if not found:
        whose = gear.bearer_name(play, bearer)
        has = ", ".join(dict.fromkeys(item.name for item in held)) or "nothing"
        raise Refused(f"There is no “{entry.name}” with {whose}, who has {has}.")

    def described(item: Item) -> str:
        fittings = ", ".join(each.name for each in held if each.fitted_to == item.id)
        return f"{item.name} with {fittings}" if fittings else _carried_name(item, held)

    if len({item.name for item in found}) == 1:
        found = _narrowed(found, lambda item: not item.lent_by)
        found = _narrowed(found, lambda item: item.value == entry.price)
        found = _narrowed(found, lambda item: described(item).casefold() == entry.name.casefold())
    if len({described(item) for item in found}) > 1:
        raise ambiguous(entry.name, map(described, found))
    if len({item.value for item in found}) > 1:
        raise ambiguous(entry.name, (f"{described(item)} worth {item.value}" for item in found))
    return found[0]
