"""What the actions of a brawl are made of: a roll against a characteristic."""

from necrodesk.model.asks import PASS, RollAsk
from necrodesk.model.effects import RollAgainst
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.engine.asking import Asking, at_least, at_most, roll_each
from necrodesk.rules.engine.effects import apply, table_bonus
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


@handles(RollAgainst)
def _roll_against(play: Play, effect: RollAgainst, cause: Cause) -> Asking[None]:
    value = yield from known_value(play, cause.fighter_id, effect.characteristic)
    value += sum(each.value for each in (yield from table_bonus(effect.ask_bonus)))
    rows = at_most(value) if effect.roll_under else at_least(value)
    name = play.fighter(cause.fighter_id).name
    prompt = f"{cause.name}, against {name}'s {effect.characteristic} {value}"
    ask = RollAsk(key="against", prompt=prompt, dice=effect.dice, rows=rows)
    has_passed = PASS in (yield from roll_each(ask, effect.tries))
    play.log_fighter(cause.fighter_id, f"{cause.name} {'works' if has_passed else 'fails'}")
    yield from apply(play, effect.passed if has_passed else effect.failed, cause)
