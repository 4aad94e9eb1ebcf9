"""A close combat from the charge to the Coup de Grace.

No attack is rolled here. Each fighter's attacks are a `Fight` of their own in the queue, with the
rest of the exchange waiting behind it. However that task ends, whether it is rolled, skipped or
replaced by its outcome, the next part goes by how the fighters then stand.
"""

from collections.abc import Callable

from msgspec.structs import replace

from necrodesk.model.effects import (
    CloseCombat,
    CombatPart,
    CounterCharge,
    Fight,
    Reaction,
    Retreat,
    ToTheFoe,
)
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.exchanges import announce_charge, exchange_of, set_off
from necrodesk.rules.common.attacks.odds import is_known
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.attacks.targeting import may_attack, note_targeting
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.engagement import are_engaged, engage, foes_of, part, release
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.editions.modern.melee_dice import (
    AT_REACH,
    BEHIND,
    CHARGED,
    TURNED,
    attack_dice,
    best_loadouts,
    held_in,
    wielding,
)
from necrodesk.rules.editions.modern.melee_finish import finish_or_consolidate
from necrodesk.rules.editions.modern.melee_reactions import (
    blow_in_passing,
    can_react,
    is_standing,
    may_react_to,
    queue_reaction,
    reaction_orders,
    retreat,
)
from necrodesk.rules.editions.modern.melee_ticks import crowd_ticks
from necrodesk.rules.editions.modern.riders import RIDE_BY
from necrodesk.rules.engine.abilities import with_weapons
from necrodesk.rules.engine.asking import YES, Asking, yes_or_no
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.moments import triggers_at
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.situation import is_down

# A part is given the exchange, the attacker and the target. It returns what is left, if anything.
Part = Callable[[Play, CloseCombat, Model, Model], Asking[CloseCombat | None]]


def begin(play: Play, order: Fight, cause: Cause) -> None:
    model = play.game.models[cause.fighter_id]
    if model.status == "pinned":
        harm.set_status(play, model.id, "active")
    if is_down(play, model):
        # The players know of some rule that allows it, and nothing follows from it.
        play.queue(cause, order)
        return
    known = crowd_ticks(play, model, play.game.models[order.target])
    play.queue(cause, CloseCombat(order, known_ticks=known))


def _attacks_of(model: Model, target: Model, what: str = "Fights") -> Cause:
    return Cause(f"{what} {target.name}", fighter_id=model.id, facts={SHOT_BY_SHOT: True})


def _charge(play: Play, combat: CloseCombat, model: Model, target: Model) -> Asking[CloseCombat]:
    if CHARGED in combat.fight.ticks:
        yield from announce_charge(play, model.id, target.id)
    return replace(combat, part="contact")


def dares_to_charge(play: Play, fight: Fight, model: Model, target: Model) -> Asking[bool]:
    """For the odds, on a copy: whether the charge gets past all that the target does to stop it."""
    if CHARGED not in fight.ticks:
        return True
    triggers = triggers_at("charged", with_weapons(play, target))
    effects = [effect for trigger in triggers for effect in trigger.effects]
    charger = Cause("", fighter_id=model.id)
    for effect in effects:
        if isinstance(effect, ToTheFoe):
            play.update_work(queue=())
            play.queue(charger, CloseCombat(fight))
            yield from apply(play, effect.effects, charger)
            if exchange_of(play, model.id) is None:
                return False
    return True


def _makes_contact(play: Play, fight: Fight, model: Model, target: Model) -> bool:
    is_enemy = target.gang_id != model.gang_id
    is_up = target.on_battlefield and not is_down(play, target)
    stays_apart = AT_REACH in fight.ticks or RIDE_BY in fight.ticks or target.fighter.is_vehicle
    return is_enemy and is_up and not stays_apart


def _must_turn(fight: Fight, target: Model) -> bool:
    return BEHIND in fight.ticks or target.status == "pinned"


def _contact(play: Play, combat: CloseCombat, model: Model, target: Model) -> Asking[CloseCombat]:
    ticks = combat.fight.ticks
    turns = _must_turn(combat.fight, target)
    if _makes_contact(play, combat.fight, model, target):
        was_engaged = model.status == target.status == "engaged" and CHARGED not in ticks
        engage(play, model.id, target.id)
        if not was_engaged:
            yield from set_off(play, done_by(play, model, *ticks).modifiers("engaging"))
            yield from set_off(play, done_by(play, target, *ticks).modifiers("being-engaged"))
        first = done_by(play, target, *ticks).modifiers("first-reaction")
        if (yield from whether(play, first, usually=False)):
            name = (*first.each, *first.pending)[0].name
            play.log_fighter(target.id, f"{name}: makes Reaction attacks first")
            queue_reaction(play, target.id, Reaction(model.id, turns))
            combat = replace(combat, has_reacted=True)
    return replace(combat, part="attacks", target_turns=turns)


def first_strike(
    play: Play, fight: Fight, model: Model, target: Model
) -> tuple[Play, Fight] | None:
    """For the odds: any Reaction attacks that come first, and a copy with the two Engaged."""
    first = done_by(play, target, *fight.ticks).modifiers("first-reaction")
    if not (first.each or first.pending) or not _makes_contact(play, fight, model, target):
        return None
    trial = play.fork()
    if not as_usual(whether(trial, first, usually=False)):
        return None
    turns = _must_turn(fight, target)
    engage(trial, model.id, target.id)
    model, target = trial.game.models[model.id], trial.game.models[target.id]
    if not (may_react_to(trial, target, model) and is_known(trial, target, "WS")):
        return None
    return trial, next(iter(reaction_orders(trial, target, model, turns).values()))


def dares(play: Play, fight: Fight, model: Model, target: Model) -> Asking[bool]:
    fighting = wielding(play, model, held_in(play, model, fight), fight.ticks, target.id)
    return (yield from may_attack(play, fighting, model, target.id))


def _attacks(
    play: Play, combat: CloseCombat, model: Model, target: Model
) -> Asking[CloseCombat | None]:
    fight = combat.fight
    has_got_away = _makes_contact(play, fight, model, target) and not are_engaged(
        play, model.id, target.id
    )
    if has_got_away or not target.on_battlefield:
        play.log_fighter(model.id, f"{target.name} is out of reach")
        return None
    if not (yield from dares(play, fight, model, target)):
        return None
    newcomers = set(crowd_ticks(play, model, target)) - {*combat.known_ticks, *fight.ticks}
    play.update_model(model.id, missed=None)
    play.queue(_attacks_of(model, target), replace(fight, ticks=(*fight.ticks, *sorted(newcomers))))
    fighting = wielding(play, model, held_in(play, model, fight), fight.ticks, target.id)
    note_targeting(play, fighting, model, target.id)
    return replace(combat, part="reaction")


def _after_any_push(
    play: Play, combat: CloseCombat, pusher: Model, pushed: Model
) -> Asking[CloseCombat]:
    """An enemy who is pushed back is out of base contact, unless the attacker follows."""
    is_up = is_standing(play, pushed) and are_engaged(play, pusher.id, pushed.id)
    if pushed.id in combat.pushed and is_up:
        prompt = f"Does {pusher.name} stay in base contact with {pushed.name}?"
        detail = "An attacker may follow an enemy who is pushed back, but not across a barricade."
        if not (yield from yes_or_no("follows", prompt, detail, YES)):
            part(play, pusher.id, pushed.id)
    return replace(combat, pushed=())


def _reaction(play: Play, combat: CloseCombat, model: Model, target: Model) -> Asking[CloseCombat]:
    combat = yield from _after_any_push(play, combat, model, target)
    if combat.has_reacted:
        return replace(combat, part="aftermath")
    ticks = combat.fight.ticks
    reaction = Reaction(model.id, combat.target_turns, answers_attacks=True)
    if RIDE_BY in ticks:
        if can_react(play, target) and AT_REACH not in ticks:
            reply = blow_in_passing(play, target, model)
            play.queue(_attacks_of(target, model, "Strikes back at"), reply)
    elif are_engaged(play, model.id, target.id) and not is_down(play, target):
        runs = done_by(play, model, *ticks).modifiers("free-retreat")
        if (yield from whether(play, runs, usually=False)):
            yield from retreat(play, model, Retreat(), reaction, target.id)
        else:
            queue_reaction(play, target.id, reaction)
    elif is_down(play, target) and target.gang_id != model.gang_id and AT_REACH not in ticks:
        queue_reaction(play, target.id, reaction)  # Only some ability would allow any.
    return replace(combat, part="aftermath")


def _aftermath(
    play: Play, combat: CloseCombat, model: Model, target: Model
) -> Asking[CloseCombat | None]:
    combat = yield from _after_any_push(play, combat, target, model)
    fight = combat.fight
    if RIDE_BY in fight.ticks or target.fighter.is_vehicle:
        return None
    if is_down(play, target) and target.status == "engaged":
        # A condition has brought the target down, and left its status as it was.
        release(play, target.id)
        play.update_model(target.id, status="active")
        model = play.game.models[model.id]
    if is_down(play, target) or not target.on_battlefield:
        if AT_REACH not in fight.ticks and not foes_of(play, model):
            play.update_model(model.id, status="active")
            yield from finish_or_consolidate(play, model, target)
    elif are_engaged(play, model.id, target.id) and CHARGED not in fight.ticks:
        again = done_by(play, model).modifiers("second-fight")
        if (yield from whether(play, again, usually=False)):
            ticks = tuple(each for each in fight.ticks if each not in (TURNED, BEHIND))
            return CloseCombat(
                replace(fight, ticks=ticks, report=None), "attacks", combat.known_ticks
            )
    return None


_PARTS: dict[CombatPart, Part] = {
    "charge": _charge,
    "contact": _contact,
    "attacks": _attacks,
    "reaction": _reaction,
    "aftermath": _aftermath,
}


@handles(CloseCombat)
def _close_combat(play: Play, effect: CloseCombat, cause: Cause) -> Asking[None]:
    """Plays part after part, until one of them queues something that the next must wait for."""
    queue = play.work.queue
    left: CloseCombat | None = effect
    while left and play.work.queue == queue:
        model = play.game.models[cause.fighter_id]
        if play.game.outcome or not is_standing(play, model):
            if left.part in ("charge", "contact", "attacks"):
                play.log_fighter(model.id, "Makes no attacks")
            return
        left = yield from _PARTS[left.part](play, left, model, play.game.models[left.fight.target])
    if left:
        play.queue(cause, left)


@handles(CounterCharge)
def _counter_charge(play: Play, effect: CounterCharge, cause: Cause) -> None:
    found = exchange_of(play, cause.fighter_id)
    model = play.game.models.get(cause.by)
    if found is None or model is None:
        return
    charger = play.game.models[found[1]]
    if is_standing(play, model) and is_standing(play, charger):
        engage(play, model.id, charger.id)
        arms = best_loadouts(play, model)[0]
        ticks = (CHARGED, *crowd_ticks(play, model, play.game.models[charger.id]))
        dice = attack_dice(play, model, arms, ticks)
        fight = Fight(tuple(arm.id for arm in arms), charger.id, dice, ticks)
        play.queue(_attacks_of(model, charger, "Charges"), fight)
