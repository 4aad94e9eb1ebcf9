"""Finding out whether a modifier counts, where that hangs on a question, a choice or a roll."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.rules.engine.asking import NO, YES, Asking, at_least, passes, yes_or_no
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

HOW_OFTEN = {"": "", "combat": "Once a combat.", "round": "Once a round.", "game": "Once a battle."}


class Examiner(Struct, frozen=True):
    """How the layers above test a fighter's characteristic. It is a part of the `Ruleset`."""

    # It is given the fighter's id, the characteristic, and the name of the ability that asks.
    passes: Callable[[Play, str, str, str], Asking[bool]]


def _alike(modifiers: Modifiers, bearing: Bearing) -> list[Bearing]:
    """The copies for which one answer serves, since it does not matter whose they are."""
    modifier = bearing.modifier
    if modifier.tests or modifier.uses or modifier.once_a or modifier.stacks > 1:
        return [bearing]
    return [each for each in modifiers.pending if each.identity == bearing.identity]


def question_of(play: Play, copies: list[Bearing]) -> str:
    first = copies[0]
    owners = dict.fromkeys(each.source.fighter_id for each in copies if each.source.fighter_id)
    owner = listed([play.fighter(each).name for each in owners], "or") if owners else ""
    subject = play.fighter(first.subject_id).name if first.subject_id else ""
    parts = first.modifier.asks.split("{owner}")
    return owner.join(part.replace("{subject}", subject) for part in parts)


def _is_met(play: Play, copies: list[Bearing]) -> Asking[bool]:
    """Whatever the dice then do, a modifier is used up once its player has tried it."""
    bearing = copies[0]
    modifier, key = bearing.modifier, bearing.source.key
    if modifier.asks:
        prompt = f"{bearing.name}: {question_of(play, copies)}"
        if not (yield from yes_or_no(f"asks-{key}", prompt, modifier.note, NO)):
            return False
    if modifier.optional:
        detail = " ".join(filter(None, (modifier.note, HOW_OFTEN[modifier.once_a])))
        # The usual answer takes whatever has no drawback.
        usual = NO if modifier.then else YES
        if not (yield from yes_or_no(f"use-{key}", f"Use {bearing.name}?", detail, usual)):
            return False
    bearing.source.spend(play, modifier.once_a)
    if modifier.tests:
        tested = bearing.source.fighter_id or bearing.subject_id
        examiner = play.ruleset.part(Examiner)
        if not (yield from examiner.passes(play, tested, modifier.tests, bearing.name)):
            return False
    if modifier.rolls:
        rows = at_least(modifier.rolls, "It works", "It does not")
        return (yield from passes(f"roll-{key}", f"{bearing.name} ({modifier.rolls}+)", rows))
    return True


def _as_settled(bearing: Bearing) -> Bearing:
    """With nothing left to find out, to use up or to set off."""
    plain = replace(
        bearing.modifier, natural=(), asks="", optional=False, tests="", rolls=0, once_a="", then=()
    )
    return replace(bearing, modifier=plain)


def confirm(play: Play, modifiers: Modifiers, bearing: Bearing) -> Asking[Modifiers]:
    """Settles one pending modifier. If its provisos are met, it is used, and counts from now on."""
    if bearing not in modifiers.pending:
        return modifiers
    copies = _alike(modifiers, bearing)
    pending = [each for each in modifiers.pending if each not in copies]
    if bearing.is_spent(play) or not (yield from _is_met(play, copies)):
        return Modifiers(modifiers.each, tuple(pending))
    bearing.spend(play)
    counting = (*modifiers.each, _as_settled(bearing))
    if sum(each.identity == bearing.identity for each in counting) >= bearing.modifier.stacks:
        pending = [each for each in pending if each.identity != bearing.identity]
    return Modifiers(counting, tuple(pending))


def settle(
    play: Play, modifiers: Modifiers, outcome: Callable[[Modifiers], object]
) -> Asking[Modifiers]:
    """Settles and uses each modifier that would change the `outcome`, and asks about no other."""
    modifiers = modifiers.unspent(play)
    for bearing in modifiers.each:
        if bearing.modifier.once_a or bearing.modifier.then:
            others = tuple(each for each in modifiers.each if each is not bearing)
            if outcome(Modifiers(others)) != outcome(modifiers):
                bearing.spend(play)
    for bearing in modifiers.pending:
        # Two bonuses may do together what neither does alone.
        alike = [each for each in modifiers.pending if each.modifier.add * bearing.modifier.add > 0]
        now = outcome(modifiers)
        if outcome(modifiers.including(bearing)) != now or (
            len(alike) > 1 and outcome(modifiers.including(*alike)) != now
        ):
            modifiers = yield from confirm(play, modifiers, bearing)
    return Modifiers(modifiers.each)


def figure(play: Play, modifiers: Modifiers, usual: int) -> Asking[int]:
    """As `Modifiers.number`, with the provisos settled."""
    return (yield from settle(play, modifiers, lambda these: these.number(usual))).number(usual)


def whether(play: Play, modifiers: Modifiers, usually: bool = True) -> Asking[bool]:
    """As `Modifiers.happens`, with the provisos settled."""
    settled = yield from settle(play, modifiers, lambda these: these.happens(usually))
    return settled.happens(usually)
