"""The exact chances of an attack, from the very rolls that the attack makes.

Every question gets its usual answer: the attacker keeps the worst Injury dice, a failure is rolled
again where it may be, an enemy fights with its likeliest weapon, and a marker that scatters misses.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects import Fight, Hit, Moment, Shoot, Turn
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import follow_ups
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, find_arm
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.odds import is_known
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import Facts, Strike
from necrodesk.rules.common.attacks.trigger_odds import WITH_CONDITIONS, fateful
from necrodesk.rules.common.attacks.wounding import tries_to_wound
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.editions.n26 import fear
from necrodesk.rules.editions.n26.attacks import (
    ammunition,
    declaring,
    exchange,
    hit_roll,
    hits,
    melee,
    melee_dice,
    saves,
    shooting,
    turns,
    wounding,
)
from necrodesk.rules.editions.n26.attacks.faces import Face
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
from necrodesk.rules.engine.moments import fire_at_once, triggers_at
from necrodesk.rules.engine.play import Play

_MOST_DICE = 5  # Firepower dice, or Injury dice of one wound
_OF_THE_HARM = "harm", "damage", "damage-taken", "lethality", "injury", "injury-dice"
_T = TypeVar("_T", Facts, Face)
_Wounds = tuple[Facts, ...]  # some that were not saved, sorted


class Fate(Struct, frozen=True):
    """How a model stands, part of the way through an attack."""

    status: ModelStatus
    wounds_lost: int
    conditions: tuple[str, ...]
    was_hit: bool = False
    was_wounded: bool = False
    was_injured: bool = False  # this attack brought it an Injury dice
    was_pushed: bool = False


def _joined(first: tuple[_T, ...], second: tuple[_T, ...]) -> tuple[_T, ...]:
    return tuple(sorted(first + second))


class Victim:
    """Follows one model through the hits of an attack."""

    def __init__(self, play: Play, model: Model) -> None:
        self._play = play
        self._id = model.id
        self._lots: dict[tuple[Hit, Fate], _Lot] = {}
        self._wounds: dict[tuple[Hit, Facts, Fate], Chances[Fate]] = {}
        self.at_first = Fate(model.status, model.wounds_lost, model.conditions)

    def placed(self, fate: Fate) -> Play:
        """A copy of the game in which the model stands so."""
        trial = self._play.fork()
        trial.update_model(
            self._id, status=fate.status, wounds_lost=fate.wounds_lost, conditions=fate.conditions
        )
        return trial

    def struck(self, hit: Hit, fate: Fate) -> Chances[Fate]:
        if not hit.count or fate.status == "out_of_action":
            return certain(fate)
        one = replace(hit, count=1, faces=())
        key = one, fate
        if key not in self._lots:
            self._lots[key] = _Lot(self, one, self._id, fate)
        return self._lots[key].landing(hit.faces)

    def _one_wound(self, hit: Hit, facts: Facts, before: Fate) -> Chances[Fate]:
        start = self.placed(before)
        strike = Strike(start, hit, self._id)
        if hits.lethality_of(strike, facts) > _MOST_DICE:
            raise TooManyRolls

        def deal(trial: Play) -> Asking[Fate]:
            is_harmed = yield from hits.deal_wound(trial, strike, facts)
            now = strike.target(trial)
            is_injured = is_harmed and not wounds_left(trial, now)
            return Fate(now.status, now.wounds_lost, now.conditions, True, True, is_injured)

        return chances_of(start, deal, as_it_is)

    def wounded(self, hit: Hit, facts: Facts, fate: Fate) -> Chances[Fate]:
        """After one more unsaved wound."""
        if fate.status == "out_of_action":
            return certain(fate)
        before = Fate(fate.status, fate.wounds_lost, fate.conditions)
        key = hit, facts, before
        if key not in self._wounds:
            self._wounds[key] = self._one_wound(hit, facts, before)

        def with_what_went_before(now: Fate) -> Fate:
            was_injured = now.was_injured or fate.was_injured
            return replace(now, was_injured=was_injured, was_pushed=fate.was_pushed)

        return self._wounds[key].map(with_what_went_before)

    def odds(self, fates: Chances[Fate]) -> Odds | None:
        """None for a made-up weapon that rolls dice beyond all reason."""
        try:
            outcomes = fates.outcomes(self._play.game.used)
        except TooManyRolls:
            return None

        def share(holds: Callable[[Fate], bool]) -> Fraction:
            return sum((part for (fate, _), part in outcomes.items() if holds(fate)), Fraction(0))

        return Odds(
            share(lambda fate: fate.was_hit),
            share(lambda fate: fate.was_wounded),
            share(lambda fate: fate.status == "out_of_action"),
            share(lambda fate: fate.status == "seriously_injured"),
            share(lambda fate: fate.was_injured and fate.status in ("active", "engaged", "pinned")),
        )


class _Lot:
    """One weapon's hits on a model that stands in one way. All are saved before any does harm."""

    def __init__(self, victim: Victim, hit: Hit, target_id: str, fate: Fate) -> None:
        self._victim = victim
        self._play = victim.placed(fate)
        self._strike = Strike(self._play, hit, target_id)
        self._fate = fate
        self._lands = chances_of(self._play, partial(wounding.lands, strike=self._strike), bool)
        self._like_hits = cache(self._hits_alike)
        self._after_all = cache(self._all_wounds)
        self.landing = cache(self._landing)
        self._listeners = fateful(
            follow_ups.listeners(self._strike), self._strike.target(self._play), WITH_CONDITIONS
        )
        self._set_off = cache(self._triggers)

    def _triggers(self, moment: Moment, fate: Fate) -> Chances[Fate]:
        """Plays out what the hits set off, such as a condition that the next weapon profits by."""
        if not triggers_at(moment, self._listeners) or fate.status == "out_of_action":
            return certain(fate)

        def play_out(trial: Play) -> Asking[Fate]:
            event = Cause("", fighter_id=self._strike.target_id)
            yield from fire_at_once(trial, moment, event, self._listeners)
            now = self._strike.target(trial)
            return replace(
                fate, status=now.status, wounds_lost=now.wounds_lost, conditions=now.conditions
            )

        return chances_of(self._victim.placed(fate), play_out, as_it_is)

    def _unsaved(self, wounds: _Wounds) -> Chances[Fate]:
        fates = self._after_all(wounds)
        if wounds and self._listeners:
            return fates.then(partial(self._set_off, "unsaved_wound"))
        return fates

    def _as_it_matters(self, facts: Facts) -> Facts:
        """Wounds that differ in nothing that bears on their harm are worked out once."""
        modifiers = partial(self._strike.modifiers, *_OF_THE_HARM)
        return facts if modifiers(facts=facts) != modifiers() else ()

    def _hits_alike(self, facts: Facts) -> Callable[[int], Chances[_Wounds]]:
        strike = self._strike

        def to_wound(trial: Play) -> Asking[tuple[Blow, ...]]:
            if not (yield from tries_to_wound(trial, strike)):
                return ()
            return tuple((yield from wounding.wounding_blows(trial, strike, facts, 1)))

        @cache
        def to_save(blow: Blow) -> Chances[_Wounds]:
            def rolls(trial: Play) -> Asking[_Wounds]:
                left = yield from wounding.not_avoided(trial, strike, [blow])
                through = yield from saves.unsaved(trial, strike, left)
                return tuple(self._as_it_matters(each.facts) for each in through)

            return chances_of(self._play, rolls, as_it_is)

        def unsaved(blows: tuple[Blow, ...]) -> Chances[_Wounds]:
            through: Chances[_Wounds] = certain(())
            for blow in blows:
                through = through.plus(to_save(blow), _joined)
            return through

        one_hit = chances_of(self._play, to_wound, as_it_is).then(unsaved)
        return repeated(one_hit, (), _joined)

    def _all_wounds(self, wounds: _Wounds) -> Chances[Fate]:
        if not wounds:
            return certain(replace(self._fate, was_hit=True))
        *earlier, last = hits.in_the_attackers_order(self._strike, wounds)
        return self._after_all(tuple(sorted(earlier))).then(
            partial(self._victim.wounded, self._strike.hit, last)
        )

    def _landing(self, faces: tuple[int, ...]) -> Chances[Fate]:
        strike = self._strike
        rolled = Strike(self._play, replace(strike.hit, faces=faces), strike.target_id)
        through: Chances[_Wounds] = certain(())
        for facts, count in Counter(wounding.facts_of_each(rolled)).items():
            through = through.plus(self._like_hits(facts)(count), _joined)
        fates = through.then(self._unsaved)
        if self._listeners:
            fates = fates.then(partial(self._set_off, "hit"))
        if strike.hit.kind == "melee" and as_usual(hits.is_pushed(self._play, rolled)):
            fates = fates.map(lambda fate: replace(fate, was_pushed=True))
        return self._lands.then(lambda lands: fates if lands else certain(self._fate))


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
    if ammunition.dice_due(attack, shot.firepower) > _MOST_DICE:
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
    join = tuple.__add__ if is_ordered else _joined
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
