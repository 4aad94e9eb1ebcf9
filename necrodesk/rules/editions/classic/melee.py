"""The sequence of a hand-to-hand exchange, from the charge to the hits.

Its figures are in `combatants.py` and its dice in `combat_rolls.py`. So `conclude` can take an
outcome from the players as well as from the dice.
"""

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Fight, UseUp, WindUpCombat
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.engagement import engage
from necrodesk.rules.common.battle.state import BROKEN
from necrodesk.rules.editions.classic import blows, opponents, recalled, wielding
from necrodesk.rules.editions.classic.combat_rolls import roll_exchange
from necrodesk.rules.editions.classic.combatants import CHARGED, Exchange, size_up
from necrodesk.rules.engine.asking import NO, Asking, choose, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.situation import is_down
from necrodesk.words import counted

_UNDER = Amount("must roll under", -1)


def _facing(play: Play, model_id: str, foe_id: str) -> Occasion:
    return Occasion(play, fighter_id=model_id, target_id=foe_id, facts=["melee"])


def _overcomes_fear(play: Play, model_id: str, foe_id: str, failure: str) -> Asking[bool]:
    modifiers = _facing(play, model_id, foe_id).modifiers("fear")
    if not (yield from whether(play, modifiers, False)):
        return True
    model = play.game.models[model_id]
    prompt = f"Fear of {play.game.models[foe_id].name}: {model.name}'s "
    detail = recalled.caveat(recalled.among(play, modifiers))
    outcomes = "Overcomes it", failure
    return (yield from check(play, model, "Ld", outcomes, detail=detail, prompt=prompt)).passed


def _charge(play: Play, model_id: str, foe_id: str) -> Asking[bool]:
    """Whether the charger gets there."""
    if not (yield from _overcomes_fear(play, model_id, foe_id, "Dares not charge")):
        play.log_fighter(model_id, "Dares not charge, and stays put")
        return False
    fire(play, "charge", Cause("", fighter_id=model_id))
    fire(play, "charged", Cause("", fighter_id=foe_id))
    foe = play.game.models[foe_id]
    if BROKEN not in foe.conditions and not is_down(play, foe):
        holds = yield from _overcomes_fear(play, foe_id, model_id, "Breaks")
        if not holds and harm.give_condition(play, foe, BROKEN):
            play.log_fighter(foe_id, "Broken by fear")
    return True


def _jumps_clear(play: Play, model_id: str, foe_id: str) -> Asking[bool]:
    modifiers = _facing(play, model_id, foe_id).modifiers("jumping-clear")
    if not modifiers.happens(usually=False) or opponents.fought_this_turn(play, model_id):
        return False
    model = play.game.models[model_id]
    way = modifiers.each[0]
    prompt = f"{way.name}: does {model.name} try to get clear?"
    if not (yield from yes_or_no("jump", prompt, way.modifier.note, NO)):
        return False
    way.spend(play)
    if not (yield from check(play, model, "I", ("Gets clear", "Must fight"), [_UNDER])).passed:
        return False
    play.log_fighter(model_id, f"{way.name}: gets clear")
    harm.set_status(play, model_id, "active")
    return True


def _disarm(play: Play, model_id: str, foe_id: str) -> Asking[None]:
    foe = play.game.models[foe_id]
    weapons = [item for item in foe.fighter.carried_in() if item.kind == "weapon"]
    modifiers = _facing(play, model_id, foe_id).modifiers("disarming")
    if not (weapons or foe.is_stand_in) or not (yield from whether(play, modifiers, False)):
        return
    if not weapons:
        play.log_fighter(foe_id, "Loses a weapon for good")
        return
    in_hand = wielding.ways_to_defend(play, foe)[0][0].weapon
    usual = in_hand if in_hand in weapons else weapons[0]
    options = [Option(each.id, each.name) for each in weapons]
    prompt = f"Which of {foe.name}'s weapons is destroyed?"
    lost_id = yield from choose("destroyed", prompt, options, usual.id if usual else None)
    lost = next(each for each in weapons if each.id == lost_id)
    play.log_fighter(foe_id, f"Disarmed of the {lost.name.lower()}")
    yield from apply(play, [UseUp(for_good=True)], Cause("", fighter_id=foe_id, thing_id=lost.id))


def close_in(play: Play, model_id: str, order: Fight) -> Asking[bool]:
    """All that comes before the Attack dice. It says whether there is a fight to roll."""
    foe_id = order.target
    if is_down(play, play.game.models[model_id]):
        play.log_fighter(model_id, "Is down, and cannot fight")
        return False
    if CHARGED in order.ticks and not (yield from _charge(play, model_id, foe_id)):
        return False
    foe = play.game.models[foe_id]
    if is_down(play, foe):
        if (yield from opponents.has_a_friend_in_the_combat(play, foe, model_id)):
            play.log_fighter(foe_id, "Is down, and safe while a friend fights on")
        else:
            harm.set_status(play, foe_id, "out_of_action", harm.Blame(model_id, {"melee": True}))
        return False
    engage(play, model_id, foe_id)
    if (yield from _jumps_clear(play, foe_id, model_id)):
        return False
    yield from _disarm(play, model_id, foe_id)
    yield from _disarm(play, foe_id, model_id)
    return True


def _pay_for_fumbles(play: Play, exchange: Exchange, fumbles: dict[str, int]) -> None:
    """Some weapons turn on a user who fumbles."""
    for fighter in (exchange.attacker, exchange.defender):
        if fumbles.get(fighter.id):
            model = play.game.models[fighter.id]
            arms = wielding.arms_with_ids(play, model, fighter.arms)
            for each in wielding.fighting_with(play, model, arms).modifiers("each-fumble"):
                for _ in range(fumbles[fighter.id]):
                    each.spend(play)


def conclude(play: Play, exchange: Exchange, hits: int) -> Asking[None]:
    """Lands the hits, which are the defender's if below zero, and queues what follows them."""
    opponents.note_exchange(play, exchange.attacker.id, exchange.defender.id)
    winner, loser = exchange.attacker, exchange.defender
    if hits < 0:
        winner, loser = loser, winner
    if hits:
        model = play.game.models[winner.id]
        arms = wielding.arms_with_ids(play, model, winner.arms)
        beaten = play.game.models[loser.id]
        landed, thrown = yield from blows.chosen_hits(
            play, model, beaten, arms, winner.ticks, abs(hits)
        )
        play.log_fighter(winner.id, f"Wins, with {counted(len(landed), 'hit')}")
        for hit in landed:
            if thrown:
                harm.set_status(play, loser.id, "active")
            play.queue(Cause(f"Hit by {hit.name}", fighter_id=loser.id), hit)
    else:
        play.log("Neither wins")
    play.queue(Cause("After the combat", fighter_id=winner.id), WindUpCombat(loser.id))


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not (model.on_battlefield and play.game.models[effect.target].on_battlefield):
        return
    if not (yield from close_in(play, model.id, effect)):
        return
    is_format_1 = not cause.facts.get(SHOT_BY_SHOT)
    exchange = yield from size_up(play, model.id, effect, is_format_1)
    lead, fumbles = yield from roll_exchange(play, exchange)
    _pay_for_fumbles(play, exchange, fumbles)
    yield from conclude(play, exchange, exchange.hits_for(lead))
