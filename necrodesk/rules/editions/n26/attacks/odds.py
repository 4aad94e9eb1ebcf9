"""The exact chances of an attack, from the very rolls that the attack makes.

Every question gets its usual answer: the attacker keeps the worst Injury dice, a failure is rolled
again where it may be, an enemy fights with its likeliest weapon, and a marker that scatters misses.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from necrodesk.model.effects import Fight, Shoot, Turn
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, find_arm
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.odds import is_known
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.editions.n26 import fear
from necrodesk.rules.editions.n26.attacks import (
    ammunition,
    declaring,
    exchange,
    hit_roll,
    melee,
    melee_dice,
    shooting,
    turns,
)
from necrodesk.rules.editions.n26.attacks.faces import Face
from necrodesk.rules.editions.n26.attacks.victims import MOST_DICE, Fate, Victim, joined
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import (
    Chances,
    TooManyRolls,
    as_it_is,
    as_usual,
    certain,
    chances_of,
    repeated,
    weighted,
)
from necrodesk.rules.engine.play import Play


def _is_unknown(play: Play, attack: Attack, target: Model) -> bool:
    """It would rest on a figure from a guest's own card."""
    skill = "WS" if hit_roll.is_melee(attack) else "BS"
    if not is_known(play, attack.model, skill) or hit_roll.hits_from(play, attack, []).asks_profile:
        return True
    return target.is_stand_in and not all(is_known(play, target, key) for key in ("T", "W", "Sv"))


def _bullets(play: Play, attack: Attack, shot: Shoot, target: Model) -> Chances[int]:
    """Those of a hit that fall on this target."""
    if attack.arm.kind == "blast":
        return certain(1)
    if ammunition.dice_due(attack, shot.firepower) > MOST_DICE:
        raise TooManyRolls
    fire = partial(ammunition.roll_firepower, attack=attack, wanted=shot.firepower)
    bullets = chances_of(play, fire, lambda volley: volley.bullets)
    crowd = len(shooting.in_the_combat(play, target))
    if crowd == 1 or attack.arm.kind == "template":
        return bullets
    return bullets.then(repeated(weighted({1: Fraction(1, crowd), 0: 1 - Fraction(1, crowd)}), 0))


def _one_gun(
    play: Play, victim: Victim, attack: Attack, shot: Shoot
) -> Callable[[Fate], Chances[Fate]]:
    rolled = chances_of(play, partial(shooting.roll_for, attack=attack, shot=shot), as_it_is)
    bullets = _bullets(play, attack, shot, play.game.models[shot.target])

    def after(fate: Fate, face: Face) -> Chances[Fate]:
        if not face.passed:
            return certain(fate)
        return bullets.then(
            lambda n: victim.struck(hit_roll.hits_from(play, attack, [face] * n), fate)
        )

    return lambda fate: rolled.then(partial(after, fate))


def shot_odds(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Odds | None:
    target = play.game.models.get(shot.target)
    if target is None or _is_unknown(play, aim(play, model, arm, shot), target):
        return None
    victim = Victim(play, target)

    def after_every_gun(declared: Shoot | None) -> Chances[Fate]:
        fates = certain(victim.at_first)
        if declared is None:
            return fates
        for each in (declared, *as_usual(declaring.further_shots(play.fork(), model, arm, shot))):
            gun = find_arm(play, model, each.arm)
            assert gun is not None
            fates = fates.then(_one_gun(play, victim, aim(play, model, gun, each), each))
        return fates

    declare = partial(declaring.declare, model=model, arm=arm, shot=shot)
    return victim.odds(chances_of(play, declare, as_it_is).then(after_every_gun))


def _one_weapon(
    play: Play, victim: Victim, attack: Attack, fight: Fight, dice: int
) -> Callable[[Fate], Chances[Fate]]:
    def hit_faces(faces: list[Face]) -> tuple[Face, ...]:
        return tuple(each for each in faces if each.passed)

    roll = partial(hit_roll.roll_to_hit, attack=attack, other=fight.modifier)
    # The first hit keeps its place, for a profile that serves only once.
    is_ordered = melee_dice.after_the_first_hit(play, attack.model, attack.arm) is not None
    join = tuple.__add__ if is_ordered else joined
    rolled = repeated(chances_of(play, roll, hit_faces), (), join)(dice)

    def after(fate: Fate, faces: tuple[Face, ...]) -> Chances[Fate]:
        fates = certain(fate)
        for hit in melee.hits_of(play, attack, list(faces)):
            fates = fates.then(partial(victim.struck, hit))
        return fates

    return lambda fate: rolled.then(partial(after, fate))


def _one_turn(play: Play, victim: Victim, turn: Turn, fate: Fate) -> Chances[Fate]:
    model = play.game.models[turn.fighter_id]
    games = {False: play}  # by whether the model is afraid

    def is_afraid(trial: Play) -> Asking[bool]:
        yield from fear.face_fear(trial, model, trial.game.models[turn.fight.target])
        has_failed = trial.game.given != play.game.given
        games.setdefault(has_failed, trial)
        return has_failed

    def after_each_weapon(afraid: bool) -> Chances[Fate]:
        fates = certain(fate)
        for attack, dice in melee_dice.swings_of(games[afraid], model, turn.fight):
            fates = fates.then(_one_weapon(games[afraid], victim, attack, turn.fight, dice))
        return fates

    return chances_of(play, is_afraid, bool).then(after_each_weapon)


def _has_been_stopped(fate: Fate) -> bool:
    return fate.was_pushed or fate.status in ("seriously_injured", "out_of_action")


def _exchange(play: Play, model: Model, fight: Fight) -> Chances[Fate]:
    """The target's fate, given what faster enemies may first do to the attacker."""
    target = play.game.models[fight.target]
    if fight.shares:
        in_order = [Turn(model.id, 0, fight)]
    else:
        play = play.fork()
        fight = turns.make_contact(play, model.id, fight)
        in_order = as_usual(turns.turns_of(play, model.id, fight))
    attacker = Victim(play, play.game.models[model.id])
    before = certain(attacker.at_first)
    untouched = certain(Victim(play, target).at_first)
    for turn in in_order:
        if turn.fighter_id != model.id:
            before = before.then(partial(_one_turn, play, attacker, turn))
            continue

        def strikes(own: Fate | None, turn: Turn = turn) -> Chances[Fate]:
            if own is None:
                return untouched
            now = attacker.placed(own)
            victim = Victim(now, now.game.models[target.id])
            return _one_turn(now, victim, turn, victim.at_first)

        def as_it_matters(own: Fate) -> Fate | None:
            return (
                None
                if _has_been_stopped(own)
                else replace(attacker.at_first, conditions=own.conditions)
            )

        return before.map(as_it_matters).then(strikes)
    return untouched


def fight_odds(play: Play, model: Model, fight: Fight) -> Odds | None:
    target = play.game.models.get(fight.target)
    if target is None or (turns.SPLIT in fight.ticks and not fight.shares):
        return None
    if any(_is_unknown(play, each, target) for each, _ in melee_dice.swings_of(play, model, fight)):
        return None
    victim = Victim(play, target)
    if fight.shares:
        return victim.odds(_exchange(play, model, fight))
    if any(each.is_stand_in for each in (model, target, *foes_of(play, model))):
        return None
    dares = chances_of(play, partial(exchange.dares, model=model, fight=fight), bool)
    unharmed = certain(victim.at_first)
    return victim.odds(dares.then(lambda does: _exchange(play, model, fight) if does else unharmed))
