"""Becoming Ready, and activating alone or in a group."""

from necrodesk.errors import Refused
from necrodesk.model.asks import ChoiceAsk
from necrodesk.model.effects import GroupActivation, StopActivations
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import friends, has_skill, why_no_activation
from necrodesk.rules.engine.asking import Asking, fighter_options, pick
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import set_off

_GROUP = "group-activation"
_GUESTS_GROUP = {"leader": 2, "champion": 1}


def ready_gangs(play: Play) -> None:
    for model in play.game.models.values():
        able = model.on_battlefield and model.gang_id != BYSTANDERS and not model.skips_readying
        ready = able and not why_no_activation(play, model)
        play.update_model(model.id, ready=ready, skips_readying=False)


def end_activations(play: Play) -> None:
    for model in play.game.models.values():
        if model.ready:
            play.update_model(model.id, ready=False)


def spend_activation(play: Play, model: Model) -> None:
    """Whatever a condition does to an activation comes before anything else."""
    play.update_model(model.id, ready=False)
    play.update_game(acting=model.id, shaken_by="")
    play.tell(model.id, "Activates")
    for condition in map(play.pack.edition.condition, model.conditions):
        if condition.on_activation:
            play.queue(Cause(condition.name, fighter_id=model.id), *condition.on_activation)
    set_off(play, "activation", Cause("", fighter_id=model.id))


def group_size(model: Model) -> int:
    """How many friends may activate with this fighter."""
    if model.is_stand_in:
        return _GUESTS_GROUP.get(model.fighter.category, 0)
    figures = [rule.figure for rule in model.fighter.rules if rule.source == _GROUP]
    sizes = [int(figure) for figure in figures if figure.isdecimal()]
    return max(sizes) + has_skill(model, "commanding-presence") if sizes else 0


def why_no_groups(play: Play) -> str:
    return next((each.name for each in play.game.standing if each.no_groups), "")


def lead_group(play: Play, model_id: str) -> str:
    model = play.game.models[model_id]
    if not model.ready:
        raise Refused(why_no_activation(play, model) or f"{model.name} is not Ready.")
    play.queue(Cause("Group activation", fighter_id=model_id), GroupActivation())
    return f"{model.name} leads a group"


@handles(GroupActivation)
def _group_activation(play: Play, effect: GroupActivation, cause: Cause) -> Asking[None]:
    leader, barred = play.game.models[cause.fighter_id], why_no_groups(play)
    if not leader.ready:
        return
    ready = [each for each in friends(play.game, leader) if each.ready]
    size = 0 if barred else group_size(leader)
    ask = ChoiceAsk(
        key="group",
        prompt="Who activates too?",
        detail=f"{barred} allows no group activations." if barred else f'Up to {size}, within 3".',
        options=fighter_options(each.fighter for each in ready),
        least=0,
        most=len(ready),
        usual_most=size,
        none_label="Nobody",
    )
    group = yield from pick(ask)
    for model in (leader, *(each for each in ready if each.id in group)):
        spend_activation(play, model)
    play.update_game(acting=leader.id)


@handles(StopActivations)
def _stop_activations(play: Play, effect: StopActivations, cause: Cause) -> None:
    if any(model.ready for model in play.game.models.values()):
        end_activations(play)
        play.say("The Action phase stops")
