"""A psyker's dice: the Willpower test for a power, Disrupting, and the Perils of the Warp."""

from msgspec import Struct

from necrodesk.model.asks import FAIL, PASS, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import DisruptPower, Perils, Row, UsePower
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.powers.casting import could_disrupt
from necrodesk.rules.common.powers.perils import queue_perils, roll_perils
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import NO, NOBODY, Asking, at_least, choose, number, yes_or_no
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Reroll, Test, offer_reroll, take_test

CONCENTRATING = 1
MAINTAINING = 3

_WAYS = {
    "Uses a power": 0,
    "Concentrated first": CONCENTRATING,
    "Maintain Control": MAINTAINING,
    "Keeps it for free": 0,
}
_DOUBLES = "Double 1 fails and double 6 works. Both bring Perils."
_REACH = '18"'  # of Disrupting


class Attempt(Struct, frozen=True):
    works: bool
    perils: bool = False
    total: int | None = None  # unknown for a guest, whose player gives only the outcome


def _judged(rolled: Rolled) -> Attempt:
    if set(rolled.faces) in ({1}, {6}):
        return Attempt(6 in rolled.faces, True, rolled.total)
    return Attempt(rolled.passed, False, rolled.total)


def _test_will(play: Play, model: Model, bonus: list[Amount]) -> Asking[Attempt]:
    rolled = yield from check(play, model, "Wil", ("Works", "Fails"), bonus, _DOUBLES, True, "cast")
    return _judged(rolled)


def attempt(play: Play, model: Model, bonus: list[Amount]) -> Asking[Attempt]:
    """The test by which a power is cast or maintained."""
    first = yield from _test_will(play, model, bonus)
    # Doubles overrule the test, so it is the power as a whole that may be tried again.
    modifiers = done_by(play, model).modifiers("power")
    result = Row("Works", id=PASS) if first.works else Row("Fails", id=FAIL)
    if (yield from offer_reroll(play, modifiers, result, Reroll(prompt="Roll again?"))):
        return (yield from _test_will(play, model, bonus))
    return first


def _casters_total() -> Asking[int]:
    detail = f"The caster is within {_REACH}."
    return (yield from number("total", "The caster's total", 2, 15, 7, detail))


def _roll_to_disrupt(play: Play, model: Model, total: int) -> Asking[bool]:
    rows = at_least(total + 1, "Disrupts it", "Fails")
    ask = RollAsk(
        key="disrupt", prompt="Disrupt", detail=_DOUBLES, dice="2D6", rows=rows, needs_faces=True
    )
    modifiers = done_by(play, model).modifiers("disrupt")
    result = _judged((yield from take_test(play, Test(ask, modifiers))))
    play.log_fighter(model.id, "Disrupts the power" if result.works else "Fails to disrupt it")
    if result.perils:
        queue_perils(play, model.id)
    return result.works


def _disrupter(play: Play, caster: Model, able: list[Model]) -> Asking[str]:
    if len(able) == 1:
        prompt = f"Is {able[0].name} within {_REACH} of {caster.name}?"
        detail = f"If so, {able[0].name} tries to Disrupt. Say no to let the power go."
        return able[0].id if (yield from yes_or_no("disrupter", prompt, detail, NO)) else NOBODY
    options = [Option(NOBODY, "Nobody"), *model_options(play, able)]
    prompt = f"Who Disrupts, from within {_REACH} of {caster.name}?"
    return (yield from choose("disrupter", prompt, options, NOBODY))


def is_disrupted(play: Play, caster: Model, cast: Attempt, target_id: str) -> Asking[bool]:
    """Nothing is asked unless an enemy could try."""
    able = could_disrupt(play, caster, target_id)
    chosen = (yield from _disrupter(play, caster, able)) if able else NOBODY
    if chosen == NOBODY:
        return False
    total = (yield from _casters_total()) if cast.total is None else cast.total
    return (yield from _roll_to_disrupt(play, play.game.models[chosen], total))


@handles(UsePower)
def _use_power(play: Play, effect: UsePower, cause: Cause) -> Asking[None]:
    """The bare test, for a guest's psyker or for a power that the players work out."""
    model = play.game.models[cause.fighter_id]
    options = [Option(way, way, f"+{bonus}" if bonus else "") for way, bonus in _WAYS.items()]
    way = yield from choose("way", "Which test?", options, options[0].id)
    result = yield from attempt(play, model, [Amount(way, _WAYS[way])] if _WAYS[way] else [])
    certain = ", and cannot be disrupted" if result.perils else ""
    play.log_fighter(model.id, f"The power works{certain}" if result.works else "The power fails")
    if result.perils:
        queue_perils(play, model.id)


@handles(DisruptPower)
def _disrupt(play: Play, effect: DisruptPower, cause: Cause) -> Asking[None]:
    total = yield from _casters_total()
    yield from _roll_to_disrupt(play, play.game.models[cause.fighter_id], total)


@handles(Perils)
def _perils(play: Play, effect: Perils, cause: Cause) -> Asking[None]:
    return roll_perils(play, cause)
