"""The one way that a characteristic is tested, so that no standing modifier is forgotten."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Check, Who
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.answers import Rolled
from necrodesk.rules.asking import Asking, ask_roll, at_least, at_most
from necrodesk.rules.battle.state import battle_stats, marks_on
from necrodesk.rules.effects import apply, handles, table_bonus, targets
from necrodesk.rules.play import Play


def check(
    play: Play,
    model: Model,
    key: str,
    outcomes: tuple[str, str] = ("Passes", "Fails"),
    bonus: Iterable[Amount] = (),
    detail: str = "",
) -> Asking[Rolled]:
    stat = battle_stats(play, model)[key]
    kind = stat.characteristic
    if stat.value is None or any(key in mark.always_passes for _, mark in marks_on(play, model)):
        return Rolled((), None, at_least(0, *outcomes)[1])
    standing = [Amount(each.name, each.by) for each in play.game.standing if key in each.checks]
    # Where higher is better the roll must not exceed the value, so a bonus lowers the roll.
    roll_under = kind.direction > 0
    modifiers = [replace(m, value=-m.value) if roll_under else m for m in (*standing, *bonus)]
    ask = RollAsk(
        key=f"check-{key}",
        prompt=f"{kind.name} test ({stat.text})",
        detail=detail,
        dice=kind.test,
        modifiers=tuple(modifiers),
        rows=(at_most if roll_under else at_least)(stat.value, *outcomes),
    )
    return (yield from ask_roll(ask))


@handles(Check)
def _check(play: Play, effect: Check, cause: Cause) -> Asking[None]:
    if effect.who.among != "subject":
        for model in (yield from targets(play, effect.who, cause)):
            play.queue(replace(cause, fighter_id=model.id), replace(effect, who=Who()))
        return
    model = play.game.models[cause.fighter_id]
    bonus = yield from table_bonus(effect.ask_bonus)
    passed = (yield from check(play, model, effect.characteristic, bonus=bonus)).passed
    play.tell(model.id, "Passes" if passed else "Fails")
    yield from apply(play, effect.passed if passed else effect.failed, cause)
