"""The exact chances of what some hits do to one model, from the very rolls that they make."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects import Hit, Moment
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import follow_ups
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import Facts, Strike
from necrodesk.rules.common.attacks.trigger_odds import WITH_CONDITIONS, fateful
from necrodesk.rules.common.attacks.wounding import tries_to_wound
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.editions.n26.attacks import (
    hits,
    saves,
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
)
from necrodesk.rules.engine.moments import fire_at_once, triggers_at
from necrodesk.rules.engine.play import Play

MOST_DICE = 5  # Firepower dice, or Injury dice of one wound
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


def joined(first: tuple[_T, ...], second: tuple[_T, ...]) -> tuple[_T, ...]:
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
        if hits.lethality_of(strike, facts) > MOST_DICE:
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
                through = through.plus(to_save(blow), joined)
            return through

        one_hit = chances_of(self._play, to_wound, as_it_is).then(unsaved)
        return repeated(one_hit, (), joined)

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
            through = through.plus(self._like_hits(facts)(count), joined)
        fates = through.then(self._unsaved)
        if self._listeners:
            fates = fates.then(partial(self._set_off, "hit"))
        if strike.hit.kind == "melee" and as_usual(hits.is_pushed(self._play, rolled)):
            fates = fates.map(lambda fate: replace(fate, was_pushed=True))
        return self._lands.then(lambda lands: fates if lands else certain(self._fate))
