"""Statuses, wounds and conditions."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import ModelStatus
from necrodesk.model.effects import (
    Credit,
    EndCondition,
    Flee,
    GiveCondition,
    Harm,
    LastingInjury,
    SetStatus,
)
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import injury_dice
from necrodesk.rules.common.battle.deeds import add_deed
from necrodesk.rules.common.battle.engagement import release
from necrodesk.rules.common.battle.given import end_maintained
from necrodesk.rules.common.battle.injury_dice import as_counted as as_counted
from necrodesk.rules.common.battle.nerve import note_casualty
from necrodesk.rules.common.battle.ready_markers import spend_marker
from necrodesk.rules.common.battle.state import (
    battle_stats,
    can_be,
    can_be_pinned,
    done_by,
    done_to,
    flesh_wounds_to_go,
    friends,
    full_wounds,
    own_word,
    status_name,
    wounds_left,
)
from necrodesk.rules.common.battle.wounds import set_wounds_lost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.abilities import with_weapons
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import targets
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.moments import fire, shared_with
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_a_fighter, is_down
from necrodesk.words import counted

AFTERWARDS = "injuries-afterwards"


class Blame(Struct, frozen=True):
    """An attack did the harm. If `by` is empty, the players are asked whose it was."""

    by: str = ""
    facts: dict[str, bool] = field(default_factory=dict)


def _fall(play: Play, model: Model, blame: Blame | None = None) -> None:
    """A fighter's own abilities hear of a takedown once, however much worse it then gets."""
    marks = [replace(m, holder_fell=True) if m.holder == model.id else m for m in play.game.marks]
    play.update_game(marks=tuple(marks))
    event = Cause("", fighter_id=model.id, facts=blame.facts if blame else {})
    fire(play, "takedown", event, with_weapons(play, model))


def _injury_heading(play: Play, model: Model) -> str:
    if not is_a_fighter(play, model):
        return "Crew Injury"  # The vehicle's own Lasting Damage is rolled after the battle.
    return "Lasting Damage" if model.fighter.is_vehicle else "Lasting Injury"


def _rolls_at_once(play: Play, model: Model) -> bool:
    now = (
        system_of(play).casualties.rolled_in_battle
        and AFTERWARDS not in play.game.options
        and not model.injury_rolls
    )
    return now and any(each.id == model.id for each in play.gang_of(model.id).roster)


def _last_words(play: Play, model: Model) -> None:
    """What a fighter and its pets do as it goes Out of Action, whether or not down already."""
    was_ready = model.ready and model.status != "seriously_injured"
    own = done_to(play, model).modifiers("going-out", facts=["was-ready"] if was_ready else [])
    lent = done_by(play, model).modifiers("going-out")
    for each in (*own, *lent):
        each.spend(play)


def _reward_the_attacker(play: Play, model: Model, blame: Blame | None) -> None:
    attacker = play.game.models.get(blame.by) if blame else None
    if attacker and attacker.gang_id != model.gang_id:
        facts = [f"target-rank:{model.fighter.category}"]
        for each in done_by(play, attacker).modifiers("taking-out", facts=facts):
            each.spend(play)


def set_status(play: Play, model_id: str, status: ModelStatus, blame: Blame | None = None) -> None:
    """With no `blame`, as in a Recovery test or a scenario's effect, nobody earns anything."""
    model = play.game.models[model_id]
    if not can_be(play, model, status):
        return
    play.update_model(model_id, status=status)
    if model.wrecked_by and status != "out_of_action":
        play.update_model(model_id, wrecked_by=())
    play.log_fighter(model_id, status_name(play, model, status))
    if status == "pinned" and model.began_pinned:
        play.update_model(model_id, pinned_afresh=True)
    if status != "engaged":
        release(play, model_id)
    if not play.game.models[model_id].on_battlefield:
        play.update_model(model_id, ready=False)
    if status == "out_of_action":
        play.update_model(model_id, out_in_round=play.game.round)
    if status == "out_of_action" and status != model.status:
        _reward_the_attacker(play, model, blame)
    if status not in ("active", "engaged", "pinned"):
        end_maintained(play, model_id)
    if status != model.status and (status == "seriously_injured" or status == "out_of_action"):
        set_wounds_lost(play, model_id, full_wounds(play, model))
        if status in play.pack.edition.battle.shaking:
            note_casualty(play, model_id)
        if blame:
            deed = add_deed(play, status, blame.by, model_id, melee=blame.facts.get("melee"))
            if not blame.by:
                name = status_name(play, model, status)
                play.queue(Cause(name, fighter_id=model_id), Credit(deed.id))
        if model.status not in ("seriously_injured", "out_of_action"):
            play.update_model(model_id, before_fall=(model.wounds_lost, model.ready))
            _fall(play, model, blame)
        if status == "out_of_action":
            _last_words(play, model)
        if status == "out_of_action" and _rolls_at_once(play, model):
            play.queue(Cause(_injury_heading(play, model), fighter_id=model_id), LastingInjury())
        event = Cause("", fighter_id=model_id, facts=blame.facts if blame else {})
        fire(play, "takedown", event, shared_with(play, model.gang_id))
    if model.on_battlefield and not play.game.models[model_id].on_battlefield:
        _take_followers(play, model_id)


def leaves_with_owner(play: Play, pet: Model) -> bool:
    return done_by(play, pet).modifiers("leaving-with-owner").happens(usually=False)


def _take_followers(play: Play, model_id: str) -> None:
    """Its passengers and pets, unless the passengers must land from a wreck."""
    is_wreck = play.game.models[model_id].status == "out_of_action"
    for each in friends(play.game, play.game.models[model_id]):
        if each.aboard == model_id:
            leaves = not is_wreck
        elif each.fighter.owner_id == model_id:
            leaves = leaves_with_owner(play, each)
        else:
            continue
        if leaves and play.game.models[each.id].on_battlefield:
            flee(play, each.id)


def flesh_wound(play: Play, model_id: str, blame: Blame | None = None) -> None:
    is_fatal = flesh_wounds_to_go(play, play.game.models[model_id]) == 1
    play.update_model(model_id, flesh_wounds=play.game.models[model_id].flesh_wounds + 1)
    now = battle_stats(play, play.game.models[model_id])
    left = {k: value for k in play.pack.edition.flesh_wound if (value := now[k].value) is not None}
    play.log_fighter(
        model_id, ", ".join(["Flesh Wound", *(f"{k} {max(v, 0)}" for k, v in left.items())])
    )
    if is_fatal:
        set_status(play, model_id, "out_of_action", blame)
    else:
        note_wounding(play, model_id, blame)


def note_wounding(play: Play, model_id: str, blame: Blame | None) -> None:
    """A hit that hurt without a takedown, where the edition pays for those."""
    if blame and play.pack.edition.deed_xp.wounded:
        deed = add_deed(play, "wounded", blame.by, model_id)
        if not blame.by:
            play.queue(Cause("Wounded", fighter_id=model_id), Credit(deed.id))


def injury_dice_due(wounds: int, damage: int) -> int:
    """One for the last Wound, and one for each point over."""
    return max(0, damage - max(wounds, 1) + 1)


def lose_wounds(play: Play, model_id: str, damage: int) -> int:
    """Returns the Injury dice that are due."""
    model = play.game.models[model_id]
    had = wounds_left(play, model)
    left = max(0, had - damage)
    set_wounds_lost(play, model_id, full_wounds(play, model) - left)
    play.log_fighter(model_id, f"{own_word(play, model, 'Wounded')}, {left} left")
    fire(play, "wound", Cause("", fighter_id=model_id))
    return injury_dice_due(had, damage)


def injuries_from(play: Play, faces: Sequence[str], is_down_already: bool) -> list[str]:
    """What Injury dice do, in order. An empty one is a Serious Injury that changes nothing."""
    if "out_of_action" in faces:
        return ["out_of_action"]
    injuries = []
    for face in sorted(faces, reverse=True):
        if face == "seriously_injured" and not is_down_already:
            injuries.append(face)
            is_down_already = True
        elif "flesh_wound" in (face, play.pack.edition.down_again):
            injuries.append("flesh_wound")
        else:
            injuries.append("")
    return injuries


def injure(play: Play, model_id: str, faces: Sequence[str], blame: Blame | None) -> None:
    """Applies every one of some Injury dice, which are `as_counted` already."""
    if not faces:
        play.log_fighter(model_id, "Shrugs it off")
    is_down_already = play.game.models[model_id].status == "seriously_injured"
    for injury in injuries_from(play, faces, is_down_already):
        if not play.game.models[model_id].on_battlefield:
            return
        if injury == "out_of_action":
            play.update_model(model_id, out_dice=faces.count("out_of_action"))
            set_status(play, model_id, "out_of_action", blame)
        elif injury == "seriously_injured":
            set_status(play, model_id, "seriously_injured", blame)
        elif injury == "flesh_wound":
            flesh_wound(play, model_id, blame)
        else:
            play.log_fighter(model_id, "Still down")
            note_wounding(play, model_id, blame)


def flee(play: Play, model_id: str) -> None:
    injured = play.game.models[model_id].status == "seriously_injured"
    set_status(play, model_id, "fled_injured" if injured else "fled")


def give_condition(play: Play, model: Model, condition_id: str) -> bool:
    """Says whether it took hold."""
    condition = play.pack.edition.condition(condition_id)
    if not model.on_battlefield:
        return False
    if not done_to(play, model).modifiers(f"condition:{condition_id}").happens():
        return False
    if condition_id not in model.conditions:
        play.update_model(model.id, conditions=(*model.conditions, condition_id))
        if condition.spends_ready:
            spend_marker(play, model.id)
        if condition.skips_readying and not model.ready:
            play.update_model(model.id, skips_readying=True)
        if condition.counts_as_down and not is_down(play, model):
            _fall(play, model)
    return True


def end_condition(play: Play, model_id: str, condition_id: str) -> None:
    conditions = play.game.models[model_id].conditions
    if condition_id in conditions:
        play.update_model(model_id, conditions=tuple(c for c in conditions if c != condition_id))
        play.log_fighter(model_id, f"No longer {play.pack.edition.condition(condition_id).name}")


@handles(GiveCondition)
def _give_condition(play: Play, effect: GiveCondition, cause: Cause) -> Asking[None]:
    name = play.pack.edition.condition(effect.condition).name
    found = yield from targets(play, effect.who, cause)
    struck = [model for model in found if give_condition(play, model, effect.condition)]
    if len(struck) == 1:
        play.log_fighter(struck[0].id, name)
    elif struck:
        play.log(f"{counted(len(struck), 'fighter')} {name}")


@handles(EndCondition)
def _end_condition(play: Play, effect: EndCondition, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        end_condition(play, model.id, effect.condition)


def _leave_unharmed(play: Play, model_id: str) -> None:
    game = play.game
    deeds = tuple(
        each for each in game.deeds if (each.target, each.round) != (model_id, game.round)
    )
    play.update_game(deeds=deeds, shaken_by="")
    play.update_model(model_id, status="fled", ready=False)
    play.log_fighter(model_id, "Leaves the table unharmed")


@handles(Flee)
def _flee(play: Play, effect: Flee, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        if effect.unharmed:
            _leave_unharmed(play, model.id)
        elif model.on_battlefield:
            flee(play, model.id)


def _confirm_status(play: Play, model: Model) -> Asking[None]:
    if is_down(play, model) or not can_be(play, model, "engaged"):
        return
    likely: list[ModelStatus] = ["active", "engaged"]
    if can_be_pinned(play, model) or model.status == "pinned":
        likely.append("pinned")
    options = [Option(each, play.pack.edition.statuses[each].name) for each in likely]
    now = yield from choose("status", f"How does {model.name} stand?", options, model.status)
    play.update_model(model.id, status=next(each for each in likely if each == now))


@handles(SetStatus)
def _set_status(play: Play, effect: SetStatus, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        if effect.status is None:
            yield from _confirm_status(play, model)
        elif effect.status == "pinned":
            is_afresh = model.status == "pinned" and model.began_pinned
            if (model.status == "active" or is_afresh) and can_be_pinned(play, model):
                set_status(play, model.id, "pinned")
        elif model.on_battlefield or model.status == "held":
            set_status(play, model.id, effect.status, blame_for(play, effect, cause, model))


def _one_injury_dice(play: Play, model: Model, blame: Blame | None) -> Asking[None]:
    if not can_be(play, model, "seriously_injured"):
        # It rolls no Injury dice, and is out once it has nothing left to lose.
        if not wounds_left(play, model):
            set_status(play, model.id, "out_of_action", blame)
        return
    occasion = done_to(play, model)
    modifiers = occasion.modifiers("injury")
    faces = []
    if (yield from injury_dice.are_rolled(play, modifiers)):
        how_many = occasion.modifiers("injury-dice")
        rolled = yield from injury_dice.throw_dice(play, model, 1, how_many, modifiers)
        faces = yield from injury_dice.settle_counting(play, rolled, modifiers)
    injure(play, model.id, faces, blame)


def blame_for(play: Play, effect: Harm | SetStatus, cause: Cause, model: Model) -> Blame | None:
    if not effect.credited:
        return None
    is_anothers = cause.by in play.game.models and cause.by != model.id
    return Blame(cause.by) if is_anothers else Blame()


@handles(Harm)
def _harm(play: Play, effect: Harm, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        blame = blame_for(play, effect, cause, model)
        if effect.takes == "flesh-wound":
            flesh_wound(play, model.id, blame)
        elif not model.on_battlefield:
            continue
        elif effect.takes == "injury-dice":
            yield from _one_injury_dice(play, model, blame)
        elif lose_wounds(play, model.id, 1):
            last_wound = Harm("injury-dice", effect.credited)
            play.queue(Cause("Injury dice", fighter_id=model.id, by=cause.by), last_wound)
