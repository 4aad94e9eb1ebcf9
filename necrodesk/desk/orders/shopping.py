"""Orders to buy, sell, hand over and hire. Each goes through the command that the shop gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from necrodesk.desk.orders import goods
from necrodesk.desk.orders.outcomes import Step, all_or_none
from necrodesk.desk.orders.people import People
from necrodesk.errors import Refused
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.orders.grammar import Hire, Wanted
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Item
from necrodesk.rules.common.roster import cautions, gear, hiring, selling, shop
from necrodesk.rules.common.roster.loadout import fighter_breaches
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.naming import fighter_names
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.gang import bearer_rows
from necrodesk.sheets.wares import Ware, buyer_for, hire_cautions
from necrodesk.words import dice_words, listed, with_article


@contextmanager
def priced(play: Play, step: Step) -> Iterator[None]:
    """The price is whatever the block takes from the gang, so it cannot differ from the shop's."""
    before = play.gangs[play.host]
    yield
    agenda.settle(play)
    after = play.gangs[play.host]
    step.credits = before.credits - after.credits
    step.trade_points = (before.market.trade_points or 0) - (after.market.trade_points or 0)


def _title(play: Play, bearer: str) -> str:
    return play.fighter(bearer).name if bearer else "The Stash"


def _about_the_bearer(play: Play, bearer: str) -> list[str]:
    if not bearer:
        return []
    fighter = play.fighter(bearer)
    if all(row.id != bearer for row in bearer_rows(play, play.gangs[play.host])):
        raise Refused(f"{fighter.name} cannot carry gear.")
    return [f"{fighter.name} is a Captive."] if fighter.status == "captured" else []


def _buy_one(play: Play, bearer: str, ware: Ware, entry: Wanted) -> Step:
    step = Step(f"{_title(play, bearer)} buys {goods.full_name(play, ware)}")
    price, typed = ware.price, None
    if ware.sale and ware.sale.price is None:
        if entry.price is None:
            raise Refused(f"{ware.item.name} has no listed price. Add one, as in “for 50 credits”.")
        price = typed = entry.price
        step.warnings.append("It has no listed price, so this one is the player's.")
    elif entry.price not in (None, price, price * entry.count):
        step.warnings.append(f"The order says {entry.price}, but it costs {price}.")
    found = (*ware.cautions, *buyer_for(play, play.host, bearer).of_price(price))
    step.warnings += [*_about_the_bearer(play, bearer), *(each.text for each in found)]
    if ware.sale and ware.sale.goods.variable:
        step.notes.append(f"{dice_words(ware.sale.goods.variable)} is added to the price.")
    for offer in shop.open_offers(play, play.host):
        if ware.sale and offer.item.source == ware.item.source:
            step.warnings.append(f"For the rare offer at {offer.price}, add “(rare offer)”.")
    with priced(play, step):
        if ware.is_offer:
            shop.buy_offer(play, play.host, bearer, ware.row.id)
        else:
            shop.buy(play, play.host, bearer, ware.row.id, typed)
    return step


def buy(play: Play, bearer: str, text: str) -> list[Step]:
    @lru_cache(maxsize=1)  # until the next purchase
    def known() -> Known[Ware]:
        return goods.names_on_sale(play, bearer)

    steps, weapon_id = [], ""
    for entry, is_with in goods.entries(text, known):
        for _ in range(entry.count):
            held = gear.carried(play, play.host, bearer)
            likely = goods.shortlist(play, bearer, known(), entry.name)
            ware = goods.ware_meant(play, likely, entry, held, weapon_id if is_with else "")
            steps.append(_buy_one(play, bearer, ware, entry))
            known.cache_clear()
            if ware.item.kind == "weapon":
                weapon_id = gear.carried(play, play.host, bearer)[-1].id
    return steps


def _items(play: Play, bearer: str, text: str) -> Iterator[tuple[Item, str]]:
    """Each with words for it and for what goes with it. It must be gone before the next."""

    def known() -> Known[Item]:
        return goods.items_known(play, gear.carried(play, play.host, bearer))

    gone: list[Item] = []
    for entry, _ in goods.entries(text, known):
        if Known(play.pack.aliases, ((each.name, each) for each in gone)).exactly(entry.name):
            continue  # It went with its weapon.
        for _count in range(entry.count):
            item = goods.item_meant(play, play.host, bearer, entry)
            gone = [e for e in gear.carried(play, play.host, bearer) if e.fitted_to == item.id]
            fittings = listed(each.name for each in gone)
            yield item, f"{item.name} with {fittings}" if gone else item.name


def sell(play: Play, bearer: str, text: str) -> list[Step]:
    steps = []
    for item, words in _items(play, bearer, text):
        step = Step(f"{_title(play, bearer)} sells {words}")
        with priced(play, step):
            selling.sell(play, play.host, bearer, item.id)
        if gear.find_item(play, play.host, item.id):
            step.notes.append("Its price is still to be rolled, so it pays for nothing here.")
        steps.append(step)
    return steps


def _breaches(play: Play, bearer: str) -> list[str]:
    if not bearer:
        return []
    return list(fighter_breaches(play, play.gangs[play.host], play.fighter(bearer)))


def give(play: Play, bearer: str, text: str, receiver: str) -> list[Step]:
    if bearer == receiver:
        raise Refused(f"That is with {gear.bearer_name(play, bearer)} already.")
    steps = []
    for item, words in _items(play, bearer, text):
        step = Step(f"{_title(play, bearer)} gives {words} to {gear.bearer_name(play, receiver)}")
        before = _breaches(play, receiver)
        step.warnings += _about_the_bearer(play, receiver)
        with priced(play, step):
            gear.hand_over(play, play.host, bearer, item.id, receiver)
        step.warnings += [each for each in _breaches(play, receiver) if each not in before]
        steps.append(step)
    return steps


def holder_of(play: Play, text: str) -> str:
    """For an order that names nobody: the Stash if it has the thing, or else its only bearer."""
    gang, name = play.gangs[play.host], grammar.wanted(grammar.pieces(text)[0]).name
    if goods.items_known(play, gang.stash).loosely(name):
        return gear.STASH
    holders = [each for each in gang.roster if goods.items_known(play, each.items).loosely(name)]
    if not holders:
        raise Refused(f"Nobody in {gang.name} has “{name}”.")
    if len(holders) > 1:
        raise ambiguous(name, (f"{each.name}'s" for each in holders))
    return holders[0].id


def _types_known(play: Play) -> Known[FighterType]:
    kinds = {each.id: each for each in hiring.recruitable(play, play.gangs[play.host])}
    named = [(each.name, each) for each in kinds.values()]
    for name, key in play.pack.aliases.fighter_types.items():
        if key in kinds:
            named.append((name, kinds[key]))
    return Known(play.pack.aliases, named)


def _type_meant(play: Play, written: str) -> FighterType:
    gang, known = play.gangs[play.host], _types_known(play)
    ranks = Known(
        play.pack.aliases, ((k.category, k) for k in hiring.recruitable(play, gang) if k.gang)
    )
    found = known.exactly(written) or ranks.exactly(written) or known.loosely(written)
    kinds = {each.id: each for each in found}
    if len({each.name for each in found}) == 1:  # The gang's own kind of a Brute, say.
        kinds = {key: each for key, each in kinds.items() if each.gang} or kinds
    if len(kinds) > 1:
        raise ambiguous(written, (each.name for each in kinds.values()))
    if not kinds:
        raise Refused(f"{gang.name} can hire nobody of the type “{written}”.{known.hint(written)}")
    return next(iter(kinds.values()))


def _hire_one(play: Play, kind: FighterType, name: str, kit: str) -> list[Step]:
    gang = play.gangs[play.host]
    step = Step("", warnings=[each.text for each in hire_cautions(play, gang, kind)])
    if gang.roster and not step.warnings:
        step.warnings += [f"With this hire: {e}" for e in cautions.imbalance_from(play, gang, kind)]
    if name.casefold() in fighter_names(play):
        step.warnings.append(f"The campaign has somebody called {name} already.")
    if grammar.pieces(name)[1:]:
        step.warnings.append(f"All of “{name}” is taken as the name. Gear goes after “with”.")
    with priced(play, step):
        hiring.hire(play, gang.id, kind.id, name)
    recruit = play.gangs[gang.id].fighters[len(gang.fighters)]
    step.meaning = f"Hire {with_article(kind.name)} called {recruit.name}"
    return [step, *buy(play, recruit.id, kit)]


def _hire(play: Play, order: Hire) -> list[Step]:
    entry = (
        Wanted(order.kind)
        if _types_known(play).as_spelt(order.kind)
        else grammar.wanted(order.kind)
    )
    kind = _type_meant(play, entry.name)
    names = [order.names]
    if entry.count > 1:
        names = grammar.pieces(order.names)[::2] if order.names else [""] * entry.count
    if len(names) != entry.count:
        raise Refused(f"Give {entry.count} names, or none.")
    return [step for name in names for step in _hire_one(play, kind, name, order.kit)]


def hire(play: Play, text: str) -> list[Step]:
    """A type or a name can itself hold "with", so each way of parting the line is tried."""
    known = _types_known(play)
    every = list(grammar.hires(text))
    ways = [each for each in every if each.is_parted]
    if not any(each.names or known.loosely(each.kind) for each in ways):
        ways = [each for each in every if known.exactly(each.kind)] or ways
    if known.as_spelt(text):
        ways.insert(0, Hire(text, "", ""))
    sure = [each for each in ways if known.as_spelt(each.kind)]
    refusals = []
    for way in sure or ways:
        try:
            with all_or_none(play) as trial:
                return _hire(trial, way)
        except Refused as refusal:
            refusals.append(refusal)
    raise refusals[0]


def split_off(people: People, text: str, words: str) -> tuple[str, str | None]:
    """Parts "lasgun for Pell" into the goods and the bearer, if it ends with one."""
    for before, after in grammar.splits(text, words):
        if people.knows(after):
            return before, people.bearer(after)
    return text, None
