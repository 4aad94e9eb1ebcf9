"""What a hit leaves behind, whether or not it wounds."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.effects import Effects, RollOn, Table
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.asking import Asking, at_least
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import confirm

FOLLOW_UP = "follow-up"


def listeners(strike: Strike) -> list[Carried]:
    """The abilities whose triggers hear of the hit, less those that the target is proof against."""
    modifiers = strike.modifiers(FOLLOW_UP)
    return [each for each in strike.abilities if not modifiers.cancels(each.key)]


def _as_a_roll(name: str, need: int, effects: Effects) -> RollOn:
    fails, works = at_least(need, "It works", "No effect")
    rows = fails, replace(works, effects=effects)
    return RollOn(Table(id=FOLLOW_UP, name=f"{name} ({need}+)", dice="D6", rows=rows))


def follow_up_rolls(
    play: Play, strike: Strike, facts: Iterable[str]
) -> Asking[list[tuple[Cause, RollOn]]]:
    """A D6 for each modifier that sets a need. Reaching it brings its `then` on the target."""
    modifiers = strike.modifiers(FOLLOW_UP, facts=facts)
    rolls = []
    for each in (*modifiers.each, *modifiers.pending):
        effects = each.modifier.then
        bare: Bearing = replace(each, modifier=replace(each.modifier, then=()))
        need = yield from strike.need_of(play, Modifiers((bare,)))
        if not effects or need is None or need.value > 6 or bare.is_spent(play):
            continue
        if not (yield from confirm(play, Modifiers((), (bare,)), bare)).each:
            continue
        cause = Cause(
            each.name,
            fighter_id=strike.target_id,
            by=each.source.fighter_id,
            by_gang=each.source.gang_id,
        )
        rolls.append((cause, _as_a_roll(each.name, need.value, effects)))
    return rolls


def follow_up(play: Play, strike: Strike, facts: list[str]) -> Asking[None]:
    fire(play, "hit", Cause("", fighter_id=strike.target_id), listeners(strike))
    for cause, effect in (yield from follow_up_rolls(play, strike, facts)):
        play.queue(cause, effect)
