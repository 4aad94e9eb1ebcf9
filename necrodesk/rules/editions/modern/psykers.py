"""Wyrd Powers, and the Perils of the Warp."""

from msgspec.structs import replace

from necrodesk.model.asks import Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import DisruptPower, Perils, UsePower
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.state import marks_on
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import (
    YES,
    Asking,
    ask_roll,
    at_least,
    choose,
    number,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply_row
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_SANCTIONED = "Sanctioned Psyker"
_WAYS = {"Uses a power": 0, "Concentrated first": 1, "Maintain Control": 3, "Keeps it for free": 0}
_DOUBLES = "Double 1 fails and double 6 works. Both bring Perils."


def _verdict(rolled: Rolled) -> tuple[bool, bool]:
    """Whether it worked, and whether it brings Perils."""
    if set(rolled.faces) in ({1}, {6}):
        return 6 in rolled.faces, True
    return rolled.passed, False


def _test_will(play: Play, model: Model, way: str) -> Asking[tuple[bool, bool]]:
    bonus = [Amount(way, _WAYS[way])] * bool(_WAYS[way])
    return _verdict(
        (yield from check(play, model, "Wil", ("Works", "Fails"), bonus, _DOUBLES, True))
    )


@handles(UsePower)
def _use_power(play: Play, effect: UsePower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    options = [Option(way, way, f"+{bonus}" * bool(bonus)) for way, bonus in _WAYS.items()]
    way = yield from choose("way", "Which test?", options, options[0].id)
    works, perils = yield from _test_will(play, model, way)
    may_retry = "sanctioned-psyker" in model.fighter.rule_ids and _SANCTIONED not in model.used
    detail = "A Sanctioned Psyker may, once in a battle."
    if not works and may_retry and (yield from yes_or_no("again", "Roll again?", detail, YES)):
        play.update_model(model.id, used=(*model.used, _SANCTIONED))
        works, perils = yield from _test_will(play, model, way)
    certain = ", and cannot be disrupted" * perils
    play.tell(model.id, f"The power works{certain}" if works else "The power fails")
    if perils:
        play.queue(replace(cause, name="Perils of the Warp"), Perils())


@handles(DisruptPower)
def _disrupt(play: Play, effect: DisruptPower, cause: Cause) -> Asking[None]:
    total = yield from number("total", "The caster's total", 2, 15, 7, 'The caster is within 18".')
    rows = at_least(total + 1, "Disrupts it", "Fails")
    ask = RollAsk(
        key="disrupt", prompt="Disrupt", detail=_DOUBLES, dice="2D6", rows=rows, needs_faces=True
    )
    works, perils = _verdict((yield from ask_roll(ask)))
    play.tell(cause.fighter_id, "Disrupts the power" if works else "Fails to disrupt it")
    if perils:
        play.queue(replace(cause, name="Perils of the Warp"), Perils())


@handles(Perils)
def _perils(play: Play, effect: Perils, cause: Cause) -> Asking[None]:
    table = play.pack.edition.tables["perils"]
    row = yield from roll_on(table)
    for _, kind in marks_on(play, play.game.models[cause.fighter_id]):
        row = next(r for r in table.rows if r.id == kind.perils_count_as.get(row.id, row.id))
    play.tell(cause.fighter_id, row.name)
    yield from apply_row(play, table, row, cause)
