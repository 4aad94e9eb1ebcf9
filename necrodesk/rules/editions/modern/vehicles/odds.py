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
    Effects,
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


def _less(fate: Hull, points: int) -> Hull:
    if points >= fate.wounds:
        return replace(_WRECK, was_wounded=fate.was_wounded)
    return replace(fate, wounds=fate.wounds - points)


class VehicleVictim(Victim):
    """Follows a vehicle through the hits of one attack."""

    def __init__(self, play: Play, model: Model) -> None:
        super().__init__(play, model)
        weapons = len(damage.mounted_weapons(model))
        self.unharmed = Hull(self.unharmed.wounds, 0, False, weapons=weapons)
        # Flesh Wounds past these leave its Handling at the worst, so they need not be told apart.
        handling = battle_stats(play, model)["Hnd"]
        self._most_felt = max(1, handling.characteristic.worst - (handling.value or 0))
        self._rolls_over = cache(self._rolling_over)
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

    def _rolling_over(
        self, is_tested: bool, flesh_wounds: int, conditions: Sides, bonus: int
    ) -> Chances[bool]:
        if not is_tested:
            return self._rolls
        kept = self._control_test(flesh_wounds, conditions, bonus)
        return kept.then(lambda passed: certain(False) if passed else self._rolls)

    def _lose_control(self, effect: LoseControl, fate: Hull) -> Chances[Fate]:
        points = fate.wounds if self._cost_of_rolling is None else self._cost_of_rolling
        rolled, unchanged = _less(fate, points), fate
        bonus = fate.handling + (effect.modifier.value if effect.modifier else 0)
        rolls = self._rolls_over(effect.tested, fate.flesh_wounds, fate.conditions, bonus)
        return rolls.map(lambda does: rolled if does else unchanged)

    def _bears_on_handling(self, condition_id: str) -> bool:
        modifiers = self._play.pack.edition.condition(condition_id).modifiers
        return any(each.to in ("Hnd", control.LOSS_OF_CONTROL) for each in modifiers)

    def _that_matter(self, effects: Iterable[Effect]) -> Effects:
        """Any other kind of effect cannot wreck it."""
        cause = Cause("", fighter_id=self._model.id)
        found = []
        for each in effects:
            matters = (
                isinstance(each, LoseControl | HullDamage)
                or (isinstance(each, Harm) and each.takes == "flesh-wound")
                or (isinstance(each, GiveCondition) and self._bears_on_handling(each.condition))
            )
            if matters and holds(self._play, each.when, cause):
                found.append(each)
        return tuple(found)

    def _changed_by(self, effect: Effect, fate: Hull) -> Hull:
        """For an effect that needs no dice."""
        if isinstance(effect, HullDamage):
            points = effect.points
            if effect.weapon and fate.weapons:
                fate = replace(fate, weapons=fate.weapons - 1)
            elif effect.weapon:
                points += 1
            return _less(replace(fate, handling=fate.handling + effect.handling), points)
        if isinstance(effect, GiveCondition):
            return replace(fate, conditions=fate.conditions | {effect.condition})
        return replace(fate, flesh_wounds=min(fate.flesh_wounds + 1, self._most_felt))

    def _after_effects(self, effects: Effects, fate: Fate) -> Chances[Fate]:
        assert isinstance(fate, Hull)
        for place, effect in enumerate(effects, 1):
            if fate.is_out:
                break
            if isinstance(effect, LoseControl):
                fates, rest = self._lose_control(effect, fate), effects[place:]
                return fates.then(partial(self._after_effects, rest)) if rest else fates
            fate = self._changed_by(effect, fate)
        return certain(fate)

    def _set_off(self, strike: hits.VehicleStrike, moment: Moment) -> Step:
        cause = Cause("", fighter_id=self._model.id)
        effects: list[Effect] = []
        for trigger in triggers_at(moment, follow_ups.listeners(strike)):
            if holds(self._play, trigger.when, cause):
                effects += trigger.effects
        return cache(partial(self._after_effects, self._that_matter(effects)))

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
        def effects_of(result: damage.Result | None) -> Effects:
            return self._that_matter(result.effects(self._play) if result else ())

        def suffered(fate: Fate, result: damage.Result | None) -> Chances[Fate]:
            return self._after_effects(effects_of(result), fate)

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
