"""All that a gang may buy, hire, sell and learn just now, each with its price and its order."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster import advances, gear, hiring, market, ranks, selling, shop
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import particulars
from necrodesk.sheets.gang import STASH_ROW, bearer_rows
from necrodesk.sheets.pages import ammunition, discounts, order_lines
from necrodesk.sheets.particulars import Particulars
from necrodesk.sheets.rows import Chip
from necrodesk.sheets.wares import Ware, recruit_particulars, recruit_rows, starting_wares, wares
from necrodesk.words import counted, dice_words, dotted, listed, signed

_RARE_OFFERS = "Rare offers"


class Offer(Struct, frozen=True):
    """One thing to tick. Each figure is what it takes, so a sale's credits are below zero."""

    name: str
    words: str  # its line in the orders, or for goods the end of that line
    price: str
    note: str = ""
    credits: int = 0
    xp: int = 0
    trade_points: int = 0
    is_rolled: bool = False  # dice will change its credits
    chips: tuple[Chip, ...] = ()
    prices: discounts.Prices = ()  # if its credits have a discount that serves once
    needs: str = ""  # the words of the weapon that must be ticked with it


class Shopper(Struct, frozen=True):
    """A fighter, or the Stash."""

    name: str  # as the orders have it
    number: int | None
    sales: list[Offer]


class Stock(Struct):
    """Goods at one price. They are listed once, however many may buy them, to keep a page small."""

    offer: Offer
    about: Particulars
    place: tuple[bool, str]  # on its shelf
    buyers: list[int] = field(default_factory=list)  # places among the shoppers
    warned: dict[str, list[int]] = field(default_factory=dict)  # by the warning's label
    for_whom: str = ""


class Recruit(Struct, frozen=True):
    offer: Offer
    about: Particulars
    kit: list[Offer]
    is_own: bool  # on the gang's own list, where others work for anyone


class Learner(Struct, frozen=True):
    fighter: Fighter
    note: str
    offers: list[Offer]  # that the fighter can afford


def _goods(play: Play, gang: Gang, bearer: str, ware: Ware) -> Offer:
    is_free = gear.brings_own_gear(play, bearer)
    dice = ware.sale.goods.variable if ware.sale and not is_free else ""
    credits = 0 if is_free else ware.price
    note = "" if ware.row.note == ware.item.category else ware.row.note
    if ware.sale and (own := shop.own_points_for(play, gang.id, bearer, ware.sale)):
        note = dotted(note, f"{own} of the recruit's own TP")
    return Offer(
        ware.item.name,
        order_lines.goods(play, ware),
        f"{credits} + {dice_words(dice)}" if dice else str(credits),
        note,
        credits,
        trade_points=ware.points,
        is_rolled=bool(dice),
        chips=tuple(chip for chip in ware.row.chips if chip.tone != "warn"),
        prices=() if is_free else discounts.of_goods(play, gang, ware),
    )


def _with_ammunition(
    play: Play, gang: Gang, bearer: str, on_offer: list[Ware]
) -> Iterator[tuple[Ware, Offer, Ware]]:
    """Each ware and its offer, and the ware that it is listed with: its weapon, or itself."""
    extras = ammunition.for_new_weapons(play, gang.id, bearer, on_offer)
    for ware in on_offer:
        yield ware, _goods(play, gang, bearer, ware), ware
        for extra, weapon in extras:
            if weapon is ware:
                offer = _goods(play, gang, bearer, extra)
                yield extra, replace(offer, note="", needs=order_lines.goods(play, ware)), ware


def _on_offer(found: Iterable[Ware]) -> list[Ware]:
    """What is merely too dear stays, since a sale may pay for it."""
    priced = (each for each in found if each.sale is None or each.sale.price is not None)
    return [each for each in priced if not each.row.barred]


def _sales(play: Play, gang: Gang, bearer: str, seller: str) -> list[Offer]:
    items = {item.id: item for item in gear.carried(play, gang.id, bearer)}
    offers = []
    for item in items.values():
        if item.lent_by or selling.cannot_be_sold(play, gang, item):
            continue
        weapon = items.get(item.fitted_to)
        fittings = [each for each in items.values() if each.fitted_to == item.id]
        prices = [selling.sale_price(play, gang, each) for each in (item, *fittings)]
        credits, is_rolled = sum(each or 0 for each in prices), None in prices
        note = f"on {weapon.name}" if weapon else f"worth {item.value}"
        if fittings:
            note = dotted(note, f"sold with {listed(each.name for each in fittings)}")
        line = order_lines.sale(seller, item, weapon, items.values())
        shown = "rolled" if is_rolled else signed(credits)
        offers.append(Offer(item.name, line, shown, note, -credits, is_rolled=is_rolled))
    return offers


def _bearers(play: Play, gang: Gang) -> list[Fighter | None]:
    """Those who can shop, and then None for the Stash."""
    shopping = {row.id for row in bearer_rows(play, gang)} - {STASH_ROW}
    return [*(each for each in gang.at_home if each.id in shopping), None]


def shoppers(play: Play, gang: Gang) -> list[Shopper]:
    found = []
    for fighter in _bearers(play, gang):
        name = order_lines.who(gang, fighter)
        sales = _sales(play, gang, fighter.id if fighter else "", name)
        found.append(Shopper(name, fighter.number if fighter else None, sales))
    return found


def _for_whom(buyers: list[Fighter | None], everybody: int) -> str:
    """Such as "For 1–3, 7, Stash", by the numbers on the cards."""
    if len(buyers) == everybody:
        return "For anyone"
    runs: list[list[int]] = []
    for number in sorted(each.number for each in buyers if each):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    names = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    if None in buyers:
        names.append(order_lines.STASH)
    return f"For {', '.join(names)}"


def shelves(play: Play, gang: Gang) -> dict[str, list[Stock]]:
    """Rare offers, then weapons and the rest by category. Own lists come first on each shelf."""
    bearers = _bearers(play, gang)
    found: dict[str, dict[Offer, Stock]] = {}
    weapons = set()
    for place, fighter in enumerate(bearers):
        bearer = fighter.id if fighter else ""
        on_offer = _on_offer(wares(play, gang.id, bearer))
        for ware, offer, host in _with_ammunition(play, gang, bearer, on_offer):
            title = _RARE_OFFERS if host.is_offer else host.item.category or host.item.kind
            title = title[0].upper() + title[1:]
            shelf = found.setdefault(title, {})
            if ware.item.kind == "weapon":
                weapons.add(title)
            if offer not in shelf:
                about = particulars.of_goods(play, gang, ware.item)
                shelf[offer] = Stock(offer, about, _place(host))
            stock = shelf[offer]
            if place not in stock.buyers:
                stock.buyers.append(place)
                for label in dict.fromkeys(each.label for each in ware.cautions):
                    stock.warned.setdefault(label, []).append(place)
    for shelf in found.values():
        for stock in shelf.values():
            stock.for_whom = _for_whom([bearers[place] for place in stock.buyers], len(bearers))
    titles = sorted(found, key=lambda title: (title != _RARE_OFFERS, title not in weapons, title))
    return {title: sorted(found[title].values(), key=_by_place) for title in titles}


def _place(ware: Ware) -> tuple[bool, str]:
    is_listed = any(chip.tone == "good" for chip in ware.row.chips)
    return not is_listed, ware.item.name.casefold()


def _by_place(stock: Stock) -> tuple[tuple[bool, str], str]:
    return stock.place, stock.offer.needs


def _kit(play: Play, gang: Gang, kind: FighterType) -> list[Offer]:
    """The shop is tried by a recruit who joins only a copy of the gang."""
    trial = play.fork()
    hiring.hire(trial, gang.id, kind.id, kind.name)
    hired = trial.gangs[gang.id]
    recruit = hired.fighters[len(gang.fighters)]
    offers = []
    on_offer = _on_offer(starting_wares(trial, gang.id, recruit.id))
    for ware, offer, host in _with_ammunition(trial, hired, recruit.id, on_offer):
        if ware is host or (ware.sale and ware.sale.own_list):
            offers.append(replace(offer, chips=()))
    return list(dict.fromkeys(offers))


def recruits(play: Play, gang: Gang) -> list[Recruit]:
    found, prices = [], discounts.of_recruits(play, gang)
    for row in recruit_rows(play, gang):
        if row.barred:
            continue
        kind = play.pack.catalogue.fighter_types[row.id]
        fee = market.fee(play, gang, hiring.new_fighter(play, gang, kind, kind.name))
        offer = Offer(kind.name, f"Hire {kind.name}", str(fee), row.note, fee)
        about = recruit_particulars(play, gang, kind, 1)
        offer = replace(offer, prices=prices.get(kind.id, ()))
        found.append(Recruit(offer, about, _kit(play, gang, kind), bool(kind.gang)))
    return found


def _next_rank(play: Play, gang: Gang, fighter: Fighter) -> str:
    """Where XP is kept, and each rank earns a roll."""
    threshold = ranks.next_threshold(play, fighter)
    coming = "No rank is higher"
    if threshold is not None:
        coming = f"Next advance at {threshold}"
    owed = ranks.thresholds_owed(play, fighter) if play.pack.roster.fixed_starting_xp else []
    to_roll = f"{counted(len(owed), 'advance')} to roll" if owed else ""
    return dotted(to_roll, ranks.title(play, gang, fighter), coming)


def _spending(play: Play, gang: Gang, fighter: Fighter) -> Learner:
    name, priced = order_lines.who(gang, fighter), advances.offers(play, fighter)
    if fighter.category in system_of(play).advancement.must_roll:
        priced = [each for each in priced if each.id == "roll"]
    offers = []
    for each in priced:
        if each.xp and not each.barred:
            note = dotted(each.note, f"value +{each.credits}" if each.credits else "")
            line = order_lines.advance(name, each)
            offers.append(Offer(each.name, line, f"{each.xp} XP", note, xp=each.xp))
    dearer = [each.xp for each in priced if each.xp > fighter.xp]
    note = f"{counted(len(offers), 'advance')} to choose from"
    if not offers:
        note = f"{min(dearer) - fighter.xp} more for an advance" if dearer else "Nothing to buy"
    return Learner(fighter, note, offers)


def learners(play: Play, gang: Gang) -> list[Learner]:
    """What each fighter's XP can buy, or how far off the next roll is."""
    advancement, found = system_of(play).advancement, []
    if not play.is_campaign:
        return []
    for fighter in gang.at_home:
        if not ranks.gains_xp(play, fighter):
            continue
        if advancement.spends_xp:
            found.append(_spending(play, gang, fighter))
        elif ranks.rank(play, fighter) or not advancement.ranks:
            found.append(Learner(fighter, _next_rank(play, gang, fighter), []))
    return found
