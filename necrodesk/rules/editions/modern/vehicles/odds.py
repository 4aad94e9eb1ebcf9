"""The exact chances of hits on a vehicle, from the very rolls that they make.

The attacker applies the worst dice, and a vehicle that loses control runs into nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial
from operator import or_

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    Effect,
    GiveCondition,
    Harm,
    Hit,
    HullDamage,
    LoseControl,
    Moment,
)
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import follow_ups
from necrodesk.rules.common.attacks.odds import Fate, Hits, Victim
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.saves import unsaved
from necrodesk.rules.common.attacks.strikes import Facts
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.modern import wounding
from necrodesk.rules.editions.modern.vehicles import control, damage, hits, hull
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import (
    Chances,
    TooManyRolls,
    as_it_is,
    as_usual,
    certain,
    chances_of,
    repeated,
)
from necrodesk.rules.engine.moments import triggers_at
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds

Step = Callable[[Fate], Chances[Fate]]
Sides = frozenset[str]
Blows = tuple[Blow, ...]

_MOST_WOUNDS = 18  # unsaved, from one weapon


class Hull(Fate, frozen=True):
    """Its `wounds` are Hull Points, and its `flesh_wounds` are the driver's."""

    weapons: int = 0
    handling: int = 0
    conditions: frozenset[str] = frozenset()  # only those that bear on Handling


_WRECK = Hull(0, 0, True, True, True, True)


class Through(Struct, frozen=True):
    """What is left of some hits once they have been saved or not."""

    hit: bool = False
    blows: Blows = ()

    def __add__(self, other: "Through") -> "Through":
        return Through(self.hit or other.hit, tuple(sorted(self.blows + other.blows, key=repr)))


_ONLY_HIT = Through(hit=True)


def _in_turn(fate: Fate, steps: Iterable[Step]) -> Chances[Fate]:
    fates = certain(fate)
    for step in steps:
        fates = fates.then(step)
    return fates


class VehicleVictim(Victim):
    """Follows a vehicle through the hits of one attack."""

    def __init__(self, play: Play, model: Model) -> None:
        super().__init__(play, model)
        weapons = len(damage.mounted_weapons(model))
        self.unharmed = Hull(self.unharmed.wounds, 0, False, weapons=weapons)
        # Flesh Wounds past these leave its Handling at the worst, so they need not be told apart.
        handling = battle_stats(play, model)["Hnd"]
        self._most_felt = max(1, handling.characteristic.worst - (handling.value or 0))
        self._keeps_control = cache(self._control_test)
        self._rolls = chances_of(play, control.roll_control_dice, lambda row: row.id == hull.ROLL)
        self._cost_of_rolling = control.cost_of_rolling(play, model)

    def _control_test(self, flesh_wounds: int, conditions: Sides, bonus: int) -> Chances[bool]:
        model = self._model
        start = self._play.fork()
        start.update_model(
            model.id,
            flesh_wounds=model.flesh_wounds + flesh_wounds,
            conditions=tuple({*model.conditions, *conditions}),
        )
        hurt = start.game.models[model.id]
        test = partial(control.control_test, model=hurt, bonus=[Amount("", bonus)])
        return chances_of(start, test, lambda rolled: rolled.passed)

    def _lose_control(self, effect: LoseControl, fate: Hull) -> Chances[Fate]:
        points = fate.wounds if self._cost_of_rolling is None else self._cost_of_rolling
        rolled: Fate = replace(fate, wounds=max(0, fate.wounds - points))
        unchanged: Fate = fate
        lost = self._rolls.map(lambda rolls: rolled if rolls else unchanged)
        if not effect.tested:
            return lost
        bonus = fate.handling + (effect.modifier.value if effect.modifier else 0)
        kept = self._keeps_control(fate.flesh_wounds, fate.conditions, bonus)
        return kept.then(lambda passed: certain(unchanged) if passed else lost)

    def _bears_on_handling(self, condition_id: str) -> bool:
        modifiers = self._play.pack.edition.condition(condition_id).modifiers
        return any(each.to in ("Hnd", control.LOSS_OF_CONTROL) for each in modifiers)

    def _after_effect(self, effect: Effect, fate: Fate) -> Chances[Fate]:
        """Any other kind of effect cannot wreck it."""
        assert isinstance(fate, Hull)
        if not fate.wounds:
            return certain(fate)
        if isinstance(effect, LoseControl):
            return self._lose_control(effect, fate)
        if isinstance(effect, HullDamage):
            points = effect.points
            if effect.weapon and fate.weapons:
                fate = replace(fate, weapons=fate.weapons - 1)
            elif effect.weapon:
                points += 1
            left = max(0, fate.wounds - points)
            fate = replace(fate, wounds=left, handling=fate.handling + effect.handling)
        elif isinstance(effect, Harm) and effect.takes == "flesh-wound":
            fate = replace(fate, flesh_wounds=min(fate.flesh_wounds + 1, self._most_felt))
        elif isinstance(effect, GiveCondition) and self._bears_on_handling(effect.condition):
            fate = replace(fate, conditions=fate.conditions | {effect.condition})
        return certain(fate)

    def _after_effects(self, effects: Iterable[Effect], fate: Fate) -> Chances[Fate]:
        cause = Cause("", fighter_id=self._model.id)
        due = [each for each in effects if holds(self._play, each.when, cause)]
        fates = _in_turn(fate, (partial(self._after_effect, each) for each in due))
        return fates.map(
            lambda end: end if end.wounds else replace(_WRECK, was_wounded=end.was_wounded)
        )

    def _set_off(self, strike: hits.VehicleStrike, moment: Moment) -> Step:
        cause = Cause("", fighter_id=self._model.id)
        effects: list[Effect] = []
        for trigger in triggers_at(moment, follow_ups.listeners(strike)):
            if holds(self._play, trigger.when, cause):
                effects += trigger.effects
        return cache(partial(self._after_effects, effects))

    def _results(self, strike: hits.VehicleStrike, blow: Blow) -> Chances[damage.Result | None]:
        """Of one unsaved wound. None if it does no damage."""
        play = self._play

        def handfuls(name: str) -> Callable[[int], Chances[Sides]]:
            roll = partial(damage.roll_special, name=name, modifiers=strike.modifiers(name), dice=1)
            return repeated(chances_of(play, roll, as_it_is), frozenset(), or_)

        @cache
        def picked(where: Sides, how_badly: Sides) -> Chances[damage.Result | None]:
            if not how_badly:
                return certain(None)
            return chances_of(
                play, lambda trial: damage.picked_result(trial, strike, where, how_badly), as_it_is
            )

        places = chances_of(play, lambda trial: hits.location_dice(trial, strike), int)
        dice = chances_of(play, lambda trial: hits.damage_dice(trial, strike, blow), int)
        severities = dice.then(handfuls(damage.SEVERITY))
        locations = places.then(handfuls(damage.LOCATION))
        return locations.then(lambda where: severities.then(partial(picked, where)))

    def _one_hit(self, strike: hits.VehicleStrike, facts: Facts) -> Chances[Through]:
        def one_wound_roll(trial: Play) -> Asking[Through]:
            if not (yield from wounding.tries_to_wound(trial, strike)):
                return _ONLY_HIT
            test = yield from wounding.wound_test(trial, strike, facts)
            if test is None:
                return _ONLY_HIT
            blows = yield from wounding.roll_to_wound(trial, strike, test, 1, facts)
            blows = yield from wounding.not_avoided(trial, strike, blows)
            return Through(True, tuple((yield from unsaved(trial, strike, blows))))

        play = self._play
        lands = chances_of(play, lambda trial: hits.lands(trial, strike), bool)
        rolls = chances_of(play, lambda trial: wounding.wound_rolls(strike, 1, facts), int)
        landed = rolls.then(repeated(chances_of(play, one_wound_roll, as_it_is), _ONLY_HIT))
        return lands.then(lambda does: landed if does else certain(Through()))

    def _wounds(self, strike: hits.VehicleStrike) -> Callable[[Fate, Blows], Chances[Fate]]:
        """Returns a function that takes the vehicle through some unsaved wounds, in turn."""
        results = cache(partial(self._results, strike))
        set_off = self._set_off(strike, "unsaved_wound")

        @cache
        def suffered(fate: Fate, result: damage.Result | None) -> Chances[Fate]:
            return self._after_effects(result.row(self._play).effects if result else (), fate)

        @cache
        def after_one(blow: Blow, fate: Fate) -> Chances[Fate]:
            if fate.is_out:
                return certain(fate)
            before = set_off(replace(fate, was_wounded=True))
            return before.then(lambda now: results(blow).then(partial(suffered, now)))

        @cache
        def after_all(fate: Fate, blows: Blows) -> Chances[Fate]:
            if len(blows) > _MOST_WOUNDS:
                raise TooManyRolls
            if not blows:
                return certain(fate)
            return after_all(fate, blows[:-1]).then(partial(after_one, blows[-1]))

        return after_all

    def hit_by(self, hit: Hit) -> Callable[[Fate, Chances[Hits]], Chances[Fate]]:
        """Returns a function that takes the vehicle through some hits that land together."""
        facing = as_usual(hits.facing_struck(self._play, hit, self._model))
        strike = hits.VehicleStrike(self._play, hit, self._model.id, facing)
        wounded = self._wounds(strike)
        set_off = self._set_off(strike, "hit")

        @cache
        def like_hits(facts: Facts) -> Callable[[int], Chances[Through]]:
            return repeated(self._one_hit(strike, facts), Through())

        @cache
        def through(landed: Hits) -> Chances[Through]:
            one_with = landed.one_with or hit.one_with
            each = strike.facts_of_each(landed.plain + landed.sixes, landed.sixes, one_with)
            total = certain(Through())
            for facts, count in Counter(each).items():
                total = total.plus(like_hits(facts)(count))
            return total

        def harmed(fate: Fate, done: Through) -> Chances[Fate]:
            if fate.is_out or not done.hit:
                return certain(fate)
            return wounded(replace(fate, was_hit=True), done.blows).then(set_off)

        return cache(lambda fate, landed: landed.then(through).then(partial(harmed, fate)))
