"""Stops an effect that cannot be carried out, or would not end.

House rules are checked when they are saved. But a count may come from the battle, and release 1.0
saved rules unchecked. A task that is refused here becomes a question, and can be left out.
"""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Effect
from necrodesk.model.effects.needs import BATTLE, FIGHTER, GAME, GANG, MODEL, Needs, in_words
from necrodesk.model.work import Cause
from necrodesk.packs import bounds
from necrodesk.rules.engine.play import Play


def _at_hand(play: Play, cause: Cause) -> Needs:
    found: set[str] = set()
    if cause.gang_id:
        found |= GANG
    if cause.fighter_id:
        found |= FIGHTER
    game = play.game_in_hand
    if game:
        found |= BATTLE if game.scenario or game.models else GAME
        if cause.fighter_id in game.models:
            found |= MODEL
    return frozenset(found)


def fit_cause(play: Play, effect: Effect, cause: Cause) -> Cause:
    """The cause, with its fighter's gang if the effect needs that. Refuses one that will not do."""
    needs = effect.all_needs()
    missing = (needs & MODEL) - effect.idle_without - _at_hand(play, cause)
    if missing:
        raise Refused(f"“{effect.label}” needs {in_words(missing)}, and has none here.")
    bounds.check_numbers(effect)
    if needs >= GANG and not needs >= FIGHTER and cause.fighter_id and not cause.gang_id:
        return replace(cause, gang_id=play.gang_of(cause.fighter_id).id)
    return cause


def check_repeats(play: Play, effects: tuple[Effect, ...], times: int, cause: Cause) -> None:
    """Before some effects are carried out so many times."""
    fighters = sum(model.on_battlefield for model in play.game.models.values())
    each_time = max(1, bounds.effects_set_off(effects, fighters))
    bounds.check_set_off(times * each_time, f"“{cause.name}”")


def check_count(count: int, most: int, what: str) -> None:
    """`what` is in the plural."""
    if count > most:
        raise Refused(f"That would make {count:,} {what}, and the limit is {most:,}.")
