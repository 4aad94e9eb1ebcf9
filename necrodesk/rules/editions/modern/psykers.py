"""Wyrd Powers, and the Perils of the Warp."""

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import DisruptPower, Perils, Row, UsePower
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import (
    Asking,
    at_least,
    choose,
    number,
)
from necrodesk.rules.engine.effects import apply_row
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Reroll, Test, offer_reroll, table_test, take_test

_WAYS = {"Uses a power": 0, "Concentrated first": 1, "Maintain Control": 3, "Keeps it for free": 0}
_DOUBLES = "Double 1 fails and double 6 works. Both bring Perils."


def _verdict(rolled: Rolled) -> tuple[bool, bool]:
    """Whether it worked, and whether it brings Perils."""
    if set(rolled.faces) in ({1}, {6}):
        return 6 in rolled.faces, True
    return rolled.passed, False


def _test_will(play: Play, model: Model, way: str) -> Asking[tuple[bool, bool]]:
    bonus = [Amount(way, _WAYS[way])] if _WAYS[way] else []
    rolled = yield from check(play, model, "Wil", ("Works", "Fails"), bonus, _DOUBLES, True, "cast")
    return _verdict(rolled)


@handles(UsePower)
def _use_power(play: Play, effect: UsePower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    options = [Option(way, way, f"+{bonus}" if bonus else "") for way, bonus in _WAYS.items()]
    way = yield from choose("way", "Which test?", options, options[0].id)
    works, perils = yield from _test_will(play, model, way)
    # Doubles overrule the test, so it is the power as a whole that may be tried again.
    modifiers = done_by(play, model).modifiers("power")
    result = Row("Works", id=PASS) if works else Row("Fails", id=FAIL)
    if (yield from offer_reroll(play, modifiers, result, Reroll(prompt="Roll again?"))):
        works, perils = yield from _test_will(play, model, way)
    certain = ", and cannot be disrupted" if perils else ""
    play.log_fighter(model.id, f"The power works{certain}" if works else "The power fails")
    if perils:
        play.queue(replace(cause, name="Perils of the Warp"), Perils())


@handles(DisruptPower)
def _disrupt(play: Play, effect: DisruptPower, cause: Cause) -> Asking[None]:
    total = yield from number("total", "The caster's total", 2, 15, 7, 'The caster is within 18".')
    rows = at_least(total + 1, "Disrupts it", "Fails")
    ask = RollAsk(
        key="disrupt", prompt="Disrupt", detail=_DOUBLES, dice="2D6", rows=rows, needs_faces=True
    )
    modifiers = done_by(play, play.game.models[cause.fighter_id]).modifiers("disrupt")
    works, perils = _verdict((yield from take_test(play, Test(ask, modifiers))))
    play.log_fighter(cause.fighter_id, "Disrupts the power" if works else "Fails to disrupt it")
    if perils:
        play.queue(replace(cause, name="Perils of the Warp"), Perils())


@handles(Perils)
def _perils(play: Play, effect: Perils, cause: Cause) -> Asking[None]:
    table = play.pack.edition.tables["perils"]
    modifiers = done_by(play, play.game.models[cause.fighter_id]).modifiers("perils")
    rolled = yield from take_test(play, table_test(table, modifiers))
    assert rolled.row is not None
    counts_as = modifiers.counted_as(rolled.result)
    row = rolled.row
    if counts_as != row.id:
        row = next(each for each in table.rows if each.id == counts_as)
    play.log_fighter(cause.fighter_id, row.name)
    yield from apply_row(play, table, row, cause)
