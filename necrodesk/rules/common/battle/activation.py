"""Becoming Ready, and activating alone or in a group."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import (
    BonusActions,
    EndActivation,
    GroupActivation,
    JoinActivation,
    SetReady,
    StopActivations,
)
from necrodesk.model.game import BYSTANDERS, GivenAbility, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.delegates import led_by
from necrodesk.rules.common.battle.given import end_given, end_maintained
from necrodesk.rules.common.battle.ready_markers import give_markers, spend_marker
from necrodesk.rules.common.battle.state import done_by, why_no_activation
from necrodesk.rules.engine.abilities import with_weapons
from necrodesk.rules.engine.asking import Asking, fighter_options, pick
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.moments import fire, triggers_at
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle, whether
from necrodesk.rules.engine.situation import holds
from necrodesk.words import dotted

_GROUP = "group-activation"
_GUESTS_GROUP = {"leader": 2, "champion": 1}


def ready_gangs(play: Play) -> None:
    for model in play.game.models.values():
        able = model.on_battlefield and model.gang_id != BYSTANDERS
        markers = 0
        if able and not why_no_activation(play, model):
            markers = done_by(play, model).modifiers("ready-markers").number(1)
        give_markers(play, model.id, markers - 1 if model.skips_readying else markers)
        play.update_model(model.id, skips_readying=False)


def between_activations(model: Model) -> Model:
    """Without what is noted only for the activation in hand."""
    return replace(model, invoked=(), began_pinned=False, pinned_afresh=False, actions_taken=())


def forget_activation(play: Play, model_id: str) -> None:
    models = play.game.models
    play.update_game(models=models | {model_id: between_activations(models[model_id])})


def _is_about_to_stand(model: Model) -> bool:
    return model.status == "pinned" and model.began_pinned and not model.pinned_afresh


def _finish(play: Play, model_ids: tuple[str, ...]) -> None:
    """What lasts for an activation ends with its holder's, or else with the last of a group's."""
    if not model_ids:
        return
    others = tuple(each for each in play.game.activating if each not in model_ids)
    play.update_game(activating=others)
    for model_id in model_ids:
        if _is_about_to_stand(play.game.models[model_id]):
            play.update_model(model_id, status="active")
            play.log_fighter(model_id, f"No longer {play.pack.edition.statuses['pinned'].name}")
        if play.game.models[model_id].on_battlefield:
            fire(play, "activation_end", Cause("", fighter_id=model_id))
        if "maintained" not in play.game.models[model_id].invoked:
            end_maintained(play, model_id)
        forget_activation(play, model_id)

    def is_over(given: GivenAbility) -> bool:
        return given.until == "activation" and (not others or given.cause.fighter_id in model_ids)

    end_given(play, is_over)


def finish_activation(play: Play) -> None:
    """The tracker learns that an activation is over when the next begins, or the phase ends."""
    _finish(play, play.game.activating)


def end_activations(play: Play) -> None:
    finish_activation(play)
    end_given(play, lambda given: given.until in ("activation", "action_phase"))
    for model in play.game.models.values():
        if model.ready:
            play.update_model(model.id, ready=False)


def spend_activation(play: Play, *group: Model) -> None:
    """Whatever a condition does to an activation comes before anything else."""
    if group[0].id in play.game.activating:
        return  # These are bonus actions, which leave the Ready marker where it is.
    finish_activation(play)
    play.update_game(acting=group[0].id, shaken_by="")
    join_activation(play, *group)


def _companions(play: Play, model: Model) -> list[Model]:
    """An owner and its pets, where they activate together. Only those who are Ready."""
    owner_id = model.fighter.owner_id or model.id
    pets = []
    for each in play.game.models.values():
        is_pet = each.fighter.owner_id == owner_id
        if is_pet and done_by(play, each).modifiers("activating-with-owner").happens(usually=False):
            pets.append(each)
    if not pets or owner_id not in play.game.models:
        return []
    return [each for each in (play.game.models[owner_id], *pets) if each.ready]


def join_activation(play: Play, *group: Model) -> None:
    """They activate as a part of the activation in hand."""
    joining = [each.id for model in group for each in (model, *_companions(play, model))]
    ids = tuple(each for each in dict.fromkeys(joining) if each not in play.game.activating)
    play.update_game(activating=(*play.game.activating, *ids))

    def is_over(given: GivenAbility) -> bool:
        # What a whole gang holds goes by the fighter who gave it.
        fighter_id = given.cause.fighter_id or given.cause.by
        return given.until == "next_activation" and fighter_id in ids

    end_given(play, is_over)
    for model_id in ids:
        spend_marker(play, model_id)
        forget_activation(play, model_id)
        if play.pack.edition.battle.budget and play.game.models[model_id].status == "pinned":
            play.update_model(model_id, began_pinned=True)
        play.log_fighter(model_id, "Activates")
        fire(play, "activation", Cause("", fighter_id=model_id))


def has_an_ending(play: Play) -> bool:
    """Whether anything waits for the end of the activation in hand."""
    game = play.game
    if not game.activating:
        return False
    if any(given.until == "activation" for given in game.given):
        return True
    for model in map(game.models.__getitem__, game.activating):
        if _is_about_to_stand(model):
            return True
        for trigger in triggers_at("activation_end", with_weapons(play, model)):
            if model.on_battlefield and holds(play, trigger.when, Cause("", fighter_id=model.id)):
                return True
    return False


@command("end-activation")
def end_activation(play: Play) -> str:
    if not play.game.activating:
        raise Refused("Nobody is activating.")
    name = play.game.models[play.game.activating[0]].name
    play.log_fighter(play.game.activating[0], "The activation is over")
    finish_activation(play)
    return f"End {name}'s activation"


def group_size(play: Play, model: Model) -> int:
    """How many friends may activate with this fighter."""
    if model.is_stand_in:
        return _GUESTS_GROUP.get(model.fighter.category, 0)
    figures = [rule.figure for rule in model.fighter.rules if rule.source == _GROUP]
    sizes = [int(figure) for figure in figures if figure.isdecimal()]
    leading = done_by(play, model)
    if not leading.modifiers("lead-group").happens(usually=False):
        return 0
    return leading.modifiers("group").number(max(sizes, default=0))


def why_no_group(play: Play, leader: Model) -> str:
    """The name of what keeps this fighter from leading a group, or nothing."""
    return done_by(play, leader).modifiers("group").ignored_by


def can_lead_group(play: Play, model: Model) -> bool:
    if play.pack.edition.battle.budget:
        return False  # It is one of the actions that are counted.
    return group_size(play, model) > 0 and not why_no_group(play, model)


@command("lead-group")
def lead_group(play: Play, model_id: str) -> str:
    model = play.game.models[model_id]
    if not model.ready:
        raise Refused(why_no_activation(play, model) or f"{model.name} is not Ready.")
    play.queue(Cause("Group activation", fighter_id=model_id), GroupActivation())
    return f"{model.name} leads a group"


def as_a_follower(play: Play, model: Model) -> Option:
    (option,) = fighter_options([model.fighter])
    joining = done_by(play, model).modifiers("join-group")
    if joining.ignored_by:
        return replace(option, barred=f"{joining.ignored_by}: joins no group")
    return replace(option, note=dotted(option.note, *(each.modifier.note for each in joining)))


@handles(GroupActivation)
def _group_activation(play: Play, effect: GroupActivation, cause: Cause) -> Asking[None]:
    leader = play.game.models[cause.fighter_id]
    if not leader.ready:
        return
    leading = done_by(play, leader).modifiers("group")
    barred = (yield from settle(play, leading, lambda these: these.happens())).ignored_by
    ready = [each for each in led_by(play, leader) if each.ready]
    options = [as_a_follower(play, each) for each in ready]
    size = 0 if barred else group_size(play, leader)
    ask = ChoiceAsk(
        key="group",
        prompt="Who activates too?",
        detail=f"{barred} allows no group activations." if barred else f'Up to {size}, within 3".',
        options=tuple(options),
        least=0,
        most=len(ready),
        usual_most=size,
        none_label="Nobody",
    )
    group = list((yield from pick(ask)))
    for follower in ready:
        joining = done_by(play, follower).modifiers("join-group")
        if follower.id in group and joining.pending and not (yield from whether(play, joining)):
            play.log_fighter(follower.id, f"{joining.pending[0].name}: joins no group")
            group.remove(follower.id)
    finish_activation(play)
    spend_activation(play, leader, *(each for each in ready if each.id in group))


@handles(SetReady)
def _set_ready(play: Play, effect: SetReady, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        ready = effect.ready and model.on_battlefield and not why_no_activation(play, model)
        if ready != model.ready:
            if ready:
                give_markers(play, model.id, 1)
            else:
                spend_marker(play, model.id)
            play.log_fighter(model.id, "Ready" if ready else "No longer Ready")


@handles(EndActivation)
def _end_activation(play: Play, effect: EndActivation, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        play.log_fighter(model.id, "The activation is over")
        if model.id in play.game.activating:
            _finish(play, (model.id,))
        else:
            # The players have not noted that it began.
            spend_marker(play, model.id)


@handles(JoinActivation)
def _join_activation(play: Play, effect: JoinActivation, cause: Cause) -> None:
    model = play.game.models[cause.fighter_id]
    if model.ready:
        join_activation(play, model)


@handles(BonusActions)
def _bonus_actions(play: Play, effect: BonusActions, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        if model.on_battlefield and model.id not in play.game.activating:
            play.update_game(activating=(*play.game.activating, model.id))
        play.log_fighter(model.id, f"{cause.name}: acts at once, and keeps any Ready marker")


@handles(StopActivations)
def _stop_activations(play: Play, effect: StopActivations, cause: Cause) -> None:
    if any(model.ready for model in play.game.models.values()):
        end_activations(play)
        play.log("The Action phase stops")
