"""What the players note during a battle. Each function is one Undo step, and returns its name."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import Amount, Category, ModelStatus
from necrodesk.model.effects import Effect, EndBattle, Harm, Quit
from necrodesk.model.game import BYSTANDERS, Mark, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import (
    actions,
    benefits,
    bystanders,
    deeds,
    endings,
    harm,
    rounds,
    scenario_effects,
)
from necrodesk.rules.common.battle.action_budget import note_action
from necrodesk.rules.common.battle.activation import (
    finish_activation,
    forget_activation,
    spend_activation,
)
from necrodesk.rules.common.battle.marks import drop_marks, place_mark
from necrodesk.rules.common.battle.state import (
    marks_on,
    status_name,
    why_no_activation,
    why_no_pinning,
)
from necrodesk.rules.common.battle.wounds import set_wounds_lost
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.engine.abilities import with_weapons
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.moments import shared_with, triggers_at
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.sequence import flow_of
from necrodesk.rules.engine.situation import tally
from necrodesk.words import signed

_LAST_WOUND = Harm("injury-dice", credited=True)


def fighting(play: Play, model_id: str, must_be_present: bool = True) -> Model:
    if play.game.stage != "battle":
        raise Refused("The battle is not being fought.")
    model = play.game.models[model_id]
    if must_be_present and not model.on_battlefield:
        raise Refused(f"{model.name} is not on the battlefield.")
    return model


def _unqueue(play: Play, model_id: str, *effects: Effect) -> None:
    """Withdraws the first waiting task that would ask for these effects."""
    queue = list(play.work.queue)
    for queued in queue:
        if (queued.cause.fighter_id, queued.effects) == (model_id, effects):
            queue.remove(queued)
            break
    play.update_work(queue=tuple(queue))


def withdraw_injury_dice(play: Play, model_id: str) -> None:
    """The players have noted the result of the dice that its last Wound was waiting for."""
    _unqueue(play, model_id, _LAST_WOUND)


def _take_back_activation(play: Play, model: Model) -> None:
    """What it set off and has yet to be rolled is withdrawn, and its use is not counted."""
    game = play.game
    forget_activation(play, model.id)
    play.update_model(model.id, ready=True)
    play.update_game(
        activating=tuple(each for each in game.activating if each != model.id),
        acting="" if game.acting == model.id else game.acting,
    )
    for carried in (*with_weapons(play, model), *shared_with(play, model.gang_id)):
        for trigger in triggers_at("activation", [carried]):
            waiting = play.work.queue
            _unqueue(play, model.id, *trigger.effects)
            if play.work.queue != waiting:
                use = carried.use(play, trigger.once_a, trigger.id)
                play.update_game(used=tuple(each for each in play.game.used if each != use))
    play.log_fighter(model.id, "Ready again")


@command("activate")
def activate(play: Play, model_id: str) -> str:
    """Activates a Ready fighter, or makes a spent one Ready again."""
    model = fighting(play, model_id)
    reason = why_no_activation(play, model)
    if reason:
        raise Refused(reason)
    if model.gang_id == BYSTANDERS:
        in_end_phase = rounds.phase_of(play, play.game.step) == rounds.END
        if bystanders.is_local(play, model) and not in_end_phase:
            raise Refused(f"{model.name} is activated in the End phase.")
    elif play.game.step != rounds.ACTIVATIONS.id:
        raise Refused("Fighters activate in the Action phase.")
    elif not model.ready:
        _take_back_activation(play, model)
        return f"{model.name} is Ready"
    finish_activation(play)
    spend_activation(play, model)
    return f"{model.name} activates"


def _take_back_fall(play: Play, model: Model, upright: bool) -> None:
    game = play.game
    queue = tuple(each for each in play.work.queue if each.cause.fighter_id != model.id)
    deeds.strike_last_blow(play, model)
    play.update_game(shaken_by="")
    play.update_work(queue=queue)
    if model.injury_rolls or model.out_dice:
        play.update_model(model.id, out_dice=0, injury_rolls=0, injuries=(), pending=())
    if upright:
        wounds_lost, ready = model.before_fall
        ready = ready and game.step == rounds.ACTIVATIONS.id
        play.update_model(model.id, ready=ready)
        set_wounds_lost(play, model.id, wounds_lost)
        marks = (replace(m, holder_fell=False) if m.holder == model.id else m for m in game.marks)
        play.update_game(marks=tuple(marks))
    play.log_fighter(model.id, "Takedown taken back")


def _bring_back_pets(play: Play, owner: Model) -> None:
    """They left with an owner who turns out not to have gone."""
    for pet in play.game.force(owner.gang_id):
        has_left = pet.fighter.owner_id == owner.id and pet.status in ("fled", "fled_injured")
        if has_left and harm.leaves_with_owner(play, pet):
            status: ModelStatus = "active" if pet.status == "fled" else "seriously_injured"
            play.update_model(pet.id, status=status, ready=play.game.models[owner.id].ready)
            play.log_fighter(pet.id, "Back with its owner")


@command("set-model-status")
def set_status(play: Play, model_id: str, status: ModelStatus) -> str:
    model = fighting(play, model_id, must_be_present=False)
    if status == "pinned" and (reason := why_no_pinning(play, model)):
        play.log_fighter(
            model_id, f"{reason}, so cannot normally be {status_name(play, model, status)}"
        )
    if status in ("seriously_injured", "out_of_action"):
        withdraw_injury_dice(play, model_id)
    # Nobody returns from Out of Action, or goes from Seriously Injured straight to Active.
    if (model.status, status) == ("seriously_injured", "active") or (
        model.status == "out_of_action" != status
    ):
        _take_back_fall(play, model, upright=status != "seriously_injured")
    if status == "fled":
        harm.flee(play, model_id)
    else:
        harm.set_status(play, model_id, status, harm.Blame())
    if model.took_part and not model.on_battlefield and play.game.models[model_id].on_battlefield:
        _bring_back_pets(play, model)
    return f"{model.name} is {status_name(play, model, status)}"


@command("toggle-status")
def toggle_status(play: Play, model_id: str, status: ModelStatus) -> str:
    """Gives a model this status, or makes it Active if it has it already."""
    model = fighting(play, model_id)
    has_it = model.status == status
    if status == "pinned" and model.began_pinned and not model.pinned_afresh:
        has_it = False  # That marker goes with the activation, so this must be a new one.
    return set_status(play, model_id, "active" if has_it else status)


@command("wound")
def wound(play: Play, model_id: str) -> str:
    """One point of Damage. From the last Wound on, each brings an Injury dice."""
    model = fighting(play, model_id)
    if harm.lose_wounds(play, model_id, 1):
        play.queue(Cause("Injury dice", fighter_id=model_id), _LAST_WOUND)
    else:
        harm.note_wounding(play, model_id, harm.Blame())
    return f"{model.name} is wounded"


@command("flesh-wound")
def flesh_wound(play: Play, model_id: str) -> str:
    model = fighting(play, model_id)
    withdraw_injury_dice(play, model_id)
    harm.flesh_wound(play, model_id, harm.Blame())
    return f"{model.name} takes a Flesh Wound"


@command("heal")
def heal(play: Play, model_id: str, flesh: bool) -> str:
    model = fighting(play, model_id, must_be_present=False)
    if flesh:
        benefits.shed_flesh_wound(play, model)
        return f"{model.name} loses a Flesh Wound"
    benefits.regain_wound(play, model)
    return f"{model.name} regains a Wound"


@command("toggle-condition")
def toggle_condition(play: Play, model_id: str, condition_id: str) -> str:
    model = fighting(play, model_id)
    name = play.pack.edition.condition(condition_id).name
    if condition_id in model.conditions:
        harm.end_condition(play, model_id, condition_id)
        return f"{model.name} is no longer {name}"
    if not harm.give_condition(play, model, condition_id):
        raise Refused(f"{model.name} cannot become {name}.")
    play.log_fighter(model_id, name)
    return f"{model.name} is {name}"


@command("toggle-mark")
def toggle_mark(play: Play, model_id: str, kind_id: str) -> str:
    model = fighting(play, model_id, must_be_present=False)
    kind = play.mark_kinds[kind_id]
    held = [mark for mark, each in marks_on(play, model) if each.id == kind_id]
    if held:
        drop_marks(play, held[0].id)
        play.log_fighter(model_id, f"No longer {kind.name}, by hand")
    else:
        place_mark(play, Mark(play.new_id(), kind_id, model_id))
    return f"{model.name}: {kind.name}"


@command("give-xp")
def give_xp(play: Play, model_id: str, amount: int) -> str:
    model = fighting(play, model_id, must_be_present=False)
    play.update_model(model_id, extra_xp=(*model.extra_xp, Amount("By hand", amount)))
    play.log_fighter(model_id, f"{signed(amount)} XP, by hand")
    return f"{model.name}: {signed(amount)} XP"


@command("rank-stand-in")
def rank_stand_in(play: Play, model_id: str, category: Category) -> str:
    """It matters for XP, for group activations, and for who stays when the gang has bottled."""
    model = fighting(play, model_id, must_be_present=False)
    fighter = replace(model.fighter, category=category, type_name=f"Guest {category}")
    play.update_model(model_id, fighter=fighter)
    play.log_fighter(model_id, f"Is a {category.title()}")
    return f"{model.name} is a {category.title()}"


@command("take-action")
def take_action(play: Play, model_id: str, action_id: str) -> str:
    model = fighting(play, model_id)
    for offer in actions.offers(play, model):
        if offer.action.key == action_id:
            return _take(play, model, offer)
    raise Refused(f"That action is not open to {model.name} now.")


@command("act")
def act(play: Play, model_id: str, name: str) -> str:
    """As `take_action`, for the journals that stored an action's name."""
    model = fighting(play, model_id)
    for offer in actions.offers(play, model):
        if offer.action.name == name:
            return _take(play, model, offer)
    raise Refused(f"{name} is not open to {model.name} now.")


def _take(play: Play, model: Model, offer: actions.Offer) -> str:
    """A Ready fighter whose action is a part of an activation is activated by it."""
    action = offer.action
    name, model_id = action.name, model.id
    if action.takes and model.ready and play.game.step == rounds.ACTIVATIONS.id:
        spend_activation(play, model)
    note_action(play, model_id, action)
    offer.user(model).spend(play, action.once_a, action.key)
    cause = Cause(name, action.text, fighter_id=model_id, by=model_id, by_gang=model.gang_id)
    if offer.source.origin:
        cause = replace(cause, blast=offer.source.origin.blast)
    if action.effects:
        play.queue(replace(cause, thing_id=offer.source.thing_id), *action.effects)
    else:
        play.log_fighter(model_id, name)
    return f"{model.name}: {name}"


@command("amend-deed")
def amend_deed(play: Play, deed_id: str, by: str) -> str:
    """Any deed of any round, until the battle's XP is paid out."""
    game = play.game
    deed = next(each for each in game.deeds if each.id == deed_id)
    victim = fighting(play, deed.target, must_be_present=False)
    play.update_game(deeds=tuple(replace(d, by=by) if d is deed else d for d in game.deeds))
    doer = game.models[by].name if by else "nobody"
    play.log_fighter(victim.id, f"Round {deed.round}'s takedown was by {doer}")
    return f"Amend who downed {victim.name}"


@command("strike-deed")
def strike_deed(play: Play, deed_id: str) -> str:
    """The record goes, with its XP. The fighter's status stays as it is."""
    deed = next(each for each in play.game.deeds if each.id == deed_id)
    victim = fighting(play, deed.target, must_be_present=False)
    play.update_game(deeds=tuple(each for each in play.game.deeds if each is not deed))
    play.log_fighter(victim.id, f"Round {deed.round}'s takedown struck out")
    return f"Strike a takedown of {victim.name}"


@command("correct-counter")
def correct_counter(play: Play, counter_id: str, by: int) -> str:
    now = scenario_effects.set_counter(play, counter_id, play.game.counters.get(counter_id, 0) + by)
    play.log(f"{now}, by hand")
    return now


@command("correct-tally")
def correct_tally(play: Play, gang_id: str, tally_id: str, by: int) -> str:
    side = play.game.side(gang_id)
    name = next(t.name for t in play.scenario.tallies if t.id == tally_id)
    play.update_side(
        gang_id, corrections=side.corrections | {tally_id: side.corrections.get(tally_id, 0) + by}
    )
    play.log(f"{name}: {tally(play, tally_id, gang_id)}, by hand", side.name, gang_id)
    return f"{side.name}: {signed(by)} {name}"


@command("bottle-by-choice")
def bottle_by_choice(play: Play, gang_id: str) -> str:
    bottle_out = edition_of(play).procedures().bottle_out
    if bottle_out is None:
        raise Refused("Gangs do not bottle out in this edition.")
    bottle_out(play, gang_id)
    return f"{play.game.side(gang_id).name} bottles out"


@command("quit-battle")
def quit_battle(play: Play, gang_id: str, by_hand: bool) -> str:
    name = play.game.side(gang_id).name
    what = "Leaves the game" if by_hand else "Voluntary flight"
    play.queue(Cause(f"{name}: {what}", gang_id=gang_id, facts={"by_hand": by_hand}), Quit())
    return f"{name} {'leaves' if by_hand else 'flees'}"


@command("end-by-hand")
def end_by_hand(play: Play, winner: str | None) -> str:
    """An empty `winner` is a draw. With None, the scenario's own rules of victory decide."""
    if play.game.stage != "battle":
        raise Refused("The battle is not being fought.")
    play.update_work(queue=())
    if winner is None:
        play.update_game(outcome=None)
        play.queue(Cause("Victory"), EndBattle("Ended by the players"))
        return "End the battle"
    endings.declare(play, [winner] if winner else [], "Ended by the players")
    play.update_game(step=flow_of(play).result.id)
    return "End the battle"
