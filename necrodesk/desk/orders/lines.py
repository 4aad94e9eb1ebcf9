"""One line of a gang's orders: whom it names, and which kind of order it is."""

import re

from necrodesk.desk.orders import advancing, shopping, structures
from necrodesk.desk.orders.outcomes import Step
from necrodesk.desk.orders.people import People
from necrodesk.errors import Refused
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.orders.chat import Said
from necrodesk.exchange.orders.grammar import Order
from necrodesk.rules.common.roster import gear
from necrodesk.rules.engine.play import Play

_FORMS = "NAME buys, sells, gives or advances something, or Hire TYPE called NAME"


def _subjects(people: People, who: str) -> list[str]:
    return [who] if people.knows(who) else grammar.pieces(who)[::2]


def reading_of(people: People, said: Said) -> Order | None:
    """One whose subject is certain comes first. Otherwise a sender's name is left out."""
    by_wording = [grammar.readings(grammar.plain(each)) for each in said.wordings]
    as_written = [order for each in said.wordings for order in grammar.readings(each.rstrip("."))]
    mended = grammar.readings(grammar.with_the_verb_mended(grammar.plain(said.wordings[-1])))
    for order in (*as_written, *(each for found in by_wording for each in found), *mended):
        if order.who and all(map(people.knows, _subjects(people, order.who))):
            return order
    return next((found[0] for found in (*reversed(by_wording), mended) if found), None)


def _second_order(people: People, order: Order) -> tuple[str, str]:
    """Parts "lasgun; Odda advances BS" into the first order's goods, and the next order."""
    for before, after in grammar.sentences(order.what):
        for each in grammar.readings(after)[:1]:
            if each.kind in ("hire", "build") or (each.who and people.knows(each.who)):
                return before, after
    return order.what, ""


def _owner_and_goods(play: Play, people: People, text: str) -> tuple[str, str]:
    """For "Odda's boltgun", "boltgun from Odda" or just "boltgun"."""
    for owner, what in re.findall(r"^(.+?)['’]s? (.+)", text):
        if people.knows(owner):
            return people.bearer(owner), what
    what, bearer = shopping.split_off(people, text, "from|in")
    return (shopping.holder_of(play, what) if bearer is None else bearer), what


def _goods_and_receiver(people: People, text: str) -> tuple[str, str]:
    """For "boltgun to Pell" or "Pell the boltgun"."""
    what, receiver = shopping.split_off(people, text, "to|into|in")
    if receiver is not None:
        return what, receiver
    for what, name in reversed(list(grammar.splits(text, "to|into"))):
        return what, people.bearer(name)
    words = text.split()
    for count in range(len(words) - 1, 0, -1):
        if people.knows(name := " ".join(words[:count])):
            return " ".join(words[count:]), people.bearer(name)
    raise Refused("Say who gets it, as in “gives lasgun to the Stash”.")


def _buy(play: Play, people: People, bearer: str | None, text: str) -> list[Step]:
    what, receiver = shopping.split_off(people, text, "for|to|into")
    if receiver is None and bearer is None:
        for name, goods in grammar.splits(text, r"an?|some|another"):
            if people.knows(name):  # as in "Buy Odda a chainsword"
                return shopping.buy(play, people.bearer(name), goods)
        raise Refused("Say who it is for, as in “Buy lasgun for the Stash”.")
    return shopping.buy(play, (bearer or gear.STASH) if receiver is None else receiver, what)


def _carry_out(play: Play, people: People, order: Order, bearer: str | None) -> list[Step]:
    """`bearer` is None where the line starts with its verb."""
    kind, text = order.kind, order.what
    if kind == "hire":
        return shopping.hire(play, text)
    if kind == "build":
        return structures.build(play, text)
    if kind == "scrap":
        return structures.scrap(play, text)
    if kind in ("buy", "take") and bearer is not None:
        what, giver = shopping.split_off(people, text, "from|out of")
        if giver is not None:
            return shopping.give(play, giver, what, bearer)
    if kind == "take" and bearer:
        if not advancing.is_an_advance(play, bearer, text):
            return shopping.give(play, gear.STASH, text, bearer)
        kind = "advance"
    if kind == "buy":
        if bearer and re.match(r"\+ ?1 ", text):
            return advancing.advance(play, bearer, text)
        return _buy(play, people, bearer, text)
    if kind in ("advance", "take"):
        if not bearer:
            raise Refused("Start with the fighter's name, as in “Odda advances BS”.")
        return advancing.advance(play, bearer, text)
    receiver = gear.STASH
    if kind == "give":
        text, receiver = _goods_and_receiver(people, text)
    if bearer is None:
        bearer, text = _owner_and_goods(play, people, text)
    if kind == "sell":
        what, holder = shopping.split_off(people, text, "from")
        return shopping.sell(play, bearer if holder is None else holder, what)
    return shopping.give(play, bearer, text, receiver)


def carry_out(play: Play, said: Said) -> list[Step]:
    """For the gang that is the `play`'s host."""
    people = People(play, play.host)
    first = reading_of(people, said)
    if first is None and grammar.CYCLE_ACTION.fullmatch(said.wordings[-1]):
        raise Refused("The gang has no table of actions waiting.")
    if first is None:
        raise Refused(f"It is no order that can be taken now. Write {_FORMS}.")
    own, rest = _second_order(people, first)
    what, *more = [own] if first.kind == "hire" else grammar.clauses(own)
    orders = [Order(first.kind, first.who, what), *(grammar.readings(each)[0] for each in more)]
    steps = []
    for who in _subjects(people, first.who):
        bearer = people.bearer(who) if who else None
        for order in orders:
            steps += _carry_out(play, people, order, bearer)
        if bearer and not people.knows(who) and steps:
            steps[-1].notes.append(f"“{who}” is read as {play.fighter(bearer).name}.")
    if not steps:
        raise Refused(f"It names nothing. Write {_FORMS}.")
    if rest:
        steps += carry_out(play, Said(said.number, rest))
    return steps
