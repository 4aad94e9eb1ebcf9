"""The exact chances of a classic attack, from the very rolls that it makes.

Every choice is taken to go its usual way, as a parry does on a dice of 4 or more. A winner
who could butt, kick or throw strikes in the deadliest way.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from msgspec import Struct

from necrodesk.model.effects import Fight, Hit, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import hit_of
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.odds import (
    Fate,
    Hits,
    Victim,
    is_known,
)
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.battle.engagement import engage
from necrodesk.rules.common.battle.state import BROKEN, battle_stats
from necrodesk.rules.editions.classic import blows, melee, shooting, wielding
from necrodesk.rules.editions.classic.beatings import ONE_HIT, Beating, landing
from necrodesk.rules.editions.classic.combat_dice import worths
from necrodesk.rules.editions.classic.combatants import Combatant, Exchange, size_up
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import (
    MOST_REPEATS,
    Chances,
    TooManyRolls,
    as_it_is,
    certain,
    chances_of,
    weighted,
)
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down


def _volley(
    play: Play, model: Model, arm: WieldedProfile, shot: Shoot, victim: Victim, skill: int
) -> Callable[[Fate], Chances[Fate]]:
    """Returns a function that takes the target through all the shots of one gun."""
    hit = hit_of(play, model, arm, "shot" if arm.kind == "shot" else "area", shot.ticks)
    struck = victim.struck_by(partial(landing, hit, shot.target))
    if arm.kind == "template":
        return lambda fate: struck(fate, ONE_HIT)
    attack = aim(play, model, arm, shot)
    shots = chances_of(play, lambda trial: shooting.roll_shots(trial, attack, shot), int)
    one_shot = chances_of(
        play,
        lambda trial: shooting.roll_to_hit(trial, attack, shot, skill),
        lambda rolled: Hits(1) if rolled.hit else Hits(),
    )

    @cache
    def after(start: Fate, times: int) -> Chances[Fate]:
        if times > MOST_REPEATS:
            raise TooManyRolls
        if not times:
            return certain(start)
        return after(start, times - 1).then(lambda fate: struck(fate, one_shot))

    return lambda fate: shots.then(partial(after, fate))


def shot_odds(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Odds | None:
    """None where a figure is not known. A blast that scatters is taken to touch nobody."""
    target = play.game.models.get(shot.target)
    skill = battle_stats(play, model)["BS"].value
    guns = shooting.guns_fired(play, model, arm, shot)
    if target is None or skill is None or not is_known(play, target, "T"):
        return None
    if any(hit_of(play, model, gun, "shot").asks_profile for gun in guns):
        return None
    victim = Victim(play, target)
    fates = certain(victim.unharmed)
    for gun in guns:
        fates = fates.then(_volley(play, model, gun, shot, victim, skill))
    return victim.odds(fates)


def _worths(fighter: Combatant, foe: Combatant) -> dict[int, Fraction]:
    return worths(fighter.dice_count, bool(fighter.rerolls_by), foe.parries, fighter.fumble_cost)


def hit_chances(exchange: Exchange) -> dict[int, Fraction]:
    """The chance of each number of hits. Below zero, the defender lands them."""
    attacker, defender = exchange.attacker, exchange.defender
    found: dict[int, Fraction] = {}
    for ours, share in _worths(attacker, defender).items():
        for theirs, part in _worths(defender, attacker).items():
            count = exchange.hits_for(ours + attacker.bonus - theirs - defender.bonus)
            found[count] = found.get(count, 0) + share * part
    return found


class _Opening(Struct, frozen=True):
    """How things stand when the Attack dice are picked up."""

    exchange: Exchange | None  # with none, there is no fight
    attackers_blows: tuple[Hit, ...] = ()
    defenders_blows: tuple[Hit, ...] = ()
    parting_blow: Hit | None = None  # on a defender who is broken, and so must run afterwards
    is_finished_off: bool = False  # the defender was down already


def _blows(play: Play, fighter: Combatant) -> Asking[tuple[Hit, ...]]:
    model = play.game.models[fighter.id]
    arms = wielding.arms_with_ids(play, model, fighter.arms)
    return blows.blows_of(play, model, arms, fighter.ticks)


def _open(model_id: str, order: Fight, play: Play) -> Asking[_Opening]:
    if not (yield from melee.close_in(play, model_id, order)):
        is_out = play.game.models[order.target].status == "out_of_action"
        return _Opening(None, is_finished_off=is_out)
    exchange = yield from size_up(play, model_id, order)
    ours = yield from _blows(play, exchange.attacker)
    theirs = yield from _blows(play, exchange.defender)
    parting = None
    if BROKEN in play.game.models[order.target].conditions:
        parting = yield from blows.parting_blow(play, play.game.models[model_id])
    return _Opening(exchange, ours, theirs, parting)


def _after_losing(
    play: Play, winner: Combatant, struck: tuple[Hit, ...], loser: Beating, count: int
) -> Chances[Fate]:
    if count <= 0:
        return loser.after(())
    model = play.game.models[winner.id]
    arms = wielding.arms_with_ids(play, model, winner.arms)
    ways = blows.ways_to_strike(play, model, arms, winner.ticks, struck, count)
    fates = blows.fates_by_way(play, model, struck, ways, count, loser)
    return fates[blows.deadliest(fates, loser)]


def _defenders_fate(
    play: Play, opening: _Opening, attacker: Beating, defender: Beating, count: int
) -> Chances[Fate]:
    exchange = opening.exchange
    assert exchange is not None
    fates = _after_losing(play, exchange.attacker, opening.attackers_blows, defender, count)
    parting = opening.parting_blow
    if parting is None:
        return fates
    struck_running = fates.then(lambda f: certain(f) if f.is_down else defender.struck(parting, f))
    attackers = _after_losing(play, exchange.defender, opening.defenders_blows, attacker, -count)
    return attackers.then(lambda fate: fates if fate.is_down else struck_running)


def fight_odds(play: Play, model: Model, order: Fight) -> Odds | None:
    """What becomes of the target. None where a figure is not known."""
    target = play.game.models.get(order.target)
    if target is None or model.is_stand_in or target.is_stand_in:
        return None
    # Being in the combat decides whether a fighter who goes down is out.
    engaged = play.fork()
    if not (is_down(play, model) or is_down(play, target)):
        engage(engaged, model.id, target.id)
    attacker, defender = Beating(engaged, model.id), Beating(engaged, target.id)

    def fate_from(opening: _Opening) -> Chances[Fate]:
        if opening.is_finished_off:
            return certain(Fate(0, 0, True, True, True, True))
        if opening.exchange is None:
            return defender.after(())
        counts = weighted(hit_chances(opening.exchange))
        return counts.then(partial(_defenders_fate, engaged, opening, attacker, defender))

    openings = chances_of(play, partial(_open, model.id, order), as_it_is)
    for opening, _ in openings.outcomes(play.game.used):
        if any(hit.asks_profile for hit in (*opening.attackers_blows, *opening.defenders_blows)):
            return None
    return defender.victim.odds(openings.then(fate_from))
