"""Who holds an objective. Only the players can see who is near it, so that much is asked."""

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk
from necrodesk.model.effects import HoldObjectives
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import Asking, choose, pick
from necrodesk.rules.engine.effects import apply, model_options
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds, is_down
from necrodesk.words import listed

_ONE = "A holder is enough, or Nobody if it is contested."
_SEVERAL = "Tick one Fighter for each, with no enemy near it but the Seriously Injured."


def _can_hold(play: Play, effect: HoldObjectives, model: Model) -> bool:
    is_fit = model.fighter.category not in effect.only_deny and not is_down(play, model)
    return is_fit and play.game.has(model.gang_id)


def _gains(play: Play, effect: HoldObjectives, model: Model) -> bool:
    """Whether it would bring this fighter anything to be the holder."""
    cause = Cause("", fighter_id=model.id)
    return play.is_campaign and any(holds(play, each.when, cause) for each in effect.holder)


def _ticked(
    play: Play, effect: HoldObjectives, models: list[Model], detail: str
) -> Asking[list[Model]]:
    ask = ChoiceAsk(
        key="holders",
        prompt=effect.prompt,
        detail=detail,
        options=model_options(play, models),
        least=0,
        most=len(models),
        none_label="Nobody",
    )
    ticked = yield from pick(ask)
    return [each for each in models if each.id in ticked]


def _holder_of_one(play: Play, effect: HoldObjectives, here: list[Model]) -> Asking[list[Model]]:
    near = yield from _ticked(play, effect, here, _ONE)
    counted = [each for each in near if not is_down(play, each)]
    if len({each.gang_id for each in counted}) > 1:
        play.log(f"Contested by {listed(each.name for each in counted)}")
        return []
    able = [each for each in counted if _can_hold(play, effect, each)]
    gaining = [each for each in able if _gains(play, effect, each)]
    if not gaining:
        return able[:1]
    options = model_options(play, gaining)
    chosen = yield from choose("holder", "Which of them holds it?", options, gaining[0].id)
    return [play.game.models[chosen]]


def settle(play: Play, effect: HoldObjectives, cause: Cause) -> Asking[None]:
    here = [each for each in play.game.models.values() if each.on_battlefield and not each.aboard]
    able = [each for each in here if _can_hold(play, effect, each)]
    said = len(play.lines)
    holders: list[Model] = []
    if effect.holding or effect.count > 1:
        is_worth_asking = bool(able)
    else:
        is_worth_asking = any(_gains(play, effect, each) for each in able)
    if is_worth_asking and effect.count == 1:
        holders = yield from _holder_of_one(play, effect, here)
    elif is_worth_asking:
        holders = yield from _ticked(play, effect, able, _SEVERAL)
    for gang_id in play.game.by_priority():
        own = [each for each in holders if each.gang_id == gang_id][: effect.count]
        if own:
            play.log(f"Held by {listed(each.name for each in own)}")
        for model in own:
            yield from apply(play, effect.holder, replace(cause, gang_id="", fighter_id=model.id))
        if len(own) >= effect.needed:
            because = replace(cause, gang_id=gang_id, fighter_id=own[0].id)
            yield from apply(play, effect.holding, because)
    if len(play.lines) == said:
        play.log("Nobody holds it" if effect.count == 1 else "Nobody holds any")
