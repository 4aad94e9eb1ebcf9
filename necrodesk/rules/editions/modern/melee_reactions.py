"""Reaction attacks, and the Retreat that may bring them."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import BreakOff, Distance, Fight, Reaction, Retreat
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.engagement import engage, foes_of
from necrodesk.rules.common.battle.state import done_by, others_present
from necrodesk.rules.editions.modern.melee_dice import (
    REACTION,
    TURNED,
    attack_dice,
    best_loadouts,
    wielding,
)
from necrodesk.rules.editions.modern.melee_ticks import STYLE, bears, crowd_ticks
from necrodesk.rules.editions.modern.riders import PASSING
from necrodesk.rules.engine.asking import Asking, choose, number, pick_any
from necrodesk.rules.engine.effects import apply, model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down

_MOST_DICE = 20


def is_standing(play: Play, model: Model) -> bool:
    return model.standing and not is_down(play, model)


def can_react(play: Play, model: Model) -> bool:
    reaction = done_by(play, model).modifiers(REACTION)
    return model.on_battlefield and reaction.happens(is_standing(play, model))


def _at_the_foe(play: Play, model: Model, foe: Model) -> Modifiers:
    return Occasion(play, model.gang_id, model.id, target_id=foe.id).modifiers(REACTION)


def may_react_to(play: Play, model: Model, foe: Model) -> bool:
    return can_react(play, model) and _at_the_foe(play, model, foe).happens()


def _dice_for_each_miss(play: Play, model: Model) -> int:
    return done_by(play, model).modifiers("counter-attacks").number(0)


def reaction_orders(
    play: Play, model: Model, foe: Model, turns: bool = False, missed: int = 0
) -> dict[str, Fight]:
    """The ways to make Reaction attacks, by their names and with the likeliest first."""
    ticks = (REACTION, *crowd_ticks(play, model, foe))
    if turns:
        ticks += (TURNED,)
    loadouts = best_loadouts(play, model)
    if not done_by(play, model).modifiers("reaction-weapons").happens():
        loadouts = [(arms_of(play, model)[-1],)]
    more = missed * _dice_for_each_miss(play, model)
    orders = {}
    for arms in loadouts:
        name = " and ".join(arm.name for arm in arms)
        ways = {name: ticks}
        fighting = wielding(play, model, arms, ticks)
        for tick in play.pack.edition.ticks:
            if tick.group == STYLE and bears(play, fighting, tick):
                ways[f"{name}: {tick.name}"] = (*ticks, tick.id)
        for words, ticked in ways.items():
            dice = attack_dice(play, model, arms, ticked, more)
            orders[words] = Fight(tuple(arm.id for arm in arms), foe.id, dice, ticked)
    return orders


def blow_in_passing(play: Play, model: Model, rider: Model) -> Fight:
    """The one attack that answers a Ride By."""
    arm = best_loadouts(play, model)[0][0]
    return Fight((arm.id,), rider.id, 1, (REACTION, PASSING))


def _attacks_that_missed(play: Play, model: Model, foe: Model) -> Asking[int]:
    """They are asked for only if they matter, and the tracker did not see the dice."""
    if foe.missed is not None or not _dice_for_each_miss(play, model):
        return foe.missed or 0
    prompt = f"How many of {foe.name}'s attacks did not hit?"
    return (yield from number("missed", prompt, 0, _MOST_DICE, 0))


@handles(Reaction)
def _reaction(play: Play, effect: Reaction, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    foe = play.game.models[effect.target]
    if play.game.outcome or not is_standing(play, foe):
        return
    if not may_react_to(play, model, foe):
        if reason := _at_the_foe(play, model, foe).ignored_by:
            play.log_fighter(model.id, f"{reason}: no Reaction attacks")
        return
    missed = (yield from _attacks_that_missed(play, model, foe)) if effect.answers_attacks else 0
    orders = reaction_orders(play, model, foe, effect.turns, missed)
    options = [Option(name, name, f"{order.dice} dice") for name, order in orders.items()]
    name = yield from choose("reaction", "With what?", options, options[0].id)
    order = orders[name]
    if model.is_stand_in:
        prompt = f"How many attack dice has {model.name}?"
        order = replace(order, dice=(yield from number("dice", prompt, 1, _MOST_DICE, order.dice)))
    play.log_fighter(model.id, f"Strikes back at {foe.name}")
    for each in done_by(play, model).modifiers("counter-attacks"):
        if missed:
            play.log_fighter(model.id, f"{each.name}: {missed * each.modifier.add} more dice")
    play.queue(replace(cause, facts={SHOT_BY_SHOT: True}), order)


def queue_reaction(play: Play, model_id: str, reaction: Reaction) -> None:
    play.queue(Cause("Reaction attacks", fighter_id=model_id), reaction)


def _foes_of(play: Play, model: Model) -> Asking[list[Model]]:
    """The players are asked if the tracker has not been told, and cannot tell."""
    if not foes_of(play, model):
        others = others_present(play.game, model)
        enemies = [each for each in others if each.gang_id != model.gang_id and each.standing]
        named = tuple(each.id for each in enemies if each.status == "engaged")
        if len(named) != 1:
            prompt = f"Who is {model.name} Engaged with?"
            named = yield from pick_any("foes", prompt, model_options(play, enemies), named)
        for foe_id in named:
            engage(play, model.id, foe_id)
    return foes_of(play, play.game.models[model.id])


def retreat(
    play: Play, model: Model, effect: Retreat, owed: Reaction | None, by: str
) -> Asking[None]:
    """`owed` is the Reaction that the enemy `by` has coming anyway, unless the Retreat works."""
    foes = yield from _foes_of(play, model)
    outcomes = "Gets away", "Stays Engaged"
    prompt = f"{effect.purpose.replace('-', ' ').capitalize()}: "
    rolled = yield from check(play, model, "I", outcomes, purpose=effect.purpose, prompt=prompt)
    play.log_fighter(model.id, outcomes[0] if rolled.passed else outcomes[1])
    if effect.safe_if_it_fails and not rolled.passed:
        return
    for foe in foes:
        reaction = owed if owed and foe.id == by else Reaction(model.id)
        if reaction is owed and not rolled.passed:
            queue_reaction(play, foe.id, reaction)
        elif can_react(play, foe):
            chance = "Reaction attacks", "Too slow"
            if (yield from check(play, foe, "I", chance, prompt=f"{foe.name}'s ")).passed:
                queue_reaction(play, foe.id, reaction)
    if rolled.passed:
        play.queue(Cause("Retreat", fighter_id=model.id), BreakOff(effect.distance))


@handles(Retreat)
def _retreat(play: Play, effect: Retreat, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if model.status != "engaged":
        return
    if reason := done_by(play, model).modifiers("retreat").ignored_by:
        play.log_fighter(model.id, f"{reason}: cannot Retreat")
        return
    yield from retreat(play, model, effect, None, "")


@handles(BreakOff)
def _break_off(play: Play, effect: BreakOff, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if is_standing(play, model):
        harm.set_status(play, model.id, "active")
        yield from apply(play, [Distance("Moves away, up to", effect.distance)], cause)
