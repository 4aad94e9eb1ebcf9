"""Which modifiers bear on one roll, figure or step, and what they come to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from necrodesk.model.abilities import Modifier
from necrodesk.model.asks import PASS
from necrodesk.model.base import Amount
from necrodesk.model.work import Cause
from necrodesk.rules.engine.abilities import Carried, collect, of_members, of_weapons
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds


class Bearing(Struct, frozen=True):
    """A modifier that bears on the matter in hand, and the ability that it is a part of."""

    modifier: Modifier
    source: Carried

    @property
    def name(self) -> str:
        return self.source.name

    def _use(self, play: Play) -> str:
        source = self.source
        owner = source.thing_id or source.fighter_id or source.gang_id
        if self.modifier.once_a == "round":
            return f"{source.key}/{owner}/{play.game.round}"
        return f"{source.key}/{owner}"

    def is_spent(self, play: Play) -> bool:
        if not self.modifier.once_a or play.game_in_hand is None:
            return False
        return self._use(play) in play.game.used

    def spend(self, play: Play) -> None:
        """Notes the use of one that serves only once."""
        if self.modifier.once_a and play.game_in_hand and not self.is_spent(play):
            play.update_game(used=(*play.game.used, self._use(play)))


class Modifiers(Struct, frozen=True):
    """All that bears on one roll, figure or step."""

    each: tuple[Bearing, ...] = ()

    def __iter__(self) -> Iterator[Bearing]:
        return iter(self.each)

    def unspent(self, play: Play) -> "Modifiers":
        return Modifiers(tuple(each for each in self if not each.is_spent(play)))

    def without_amounts(self) -> "Modifiers":
        """For a roll that nothing can add to."""
        return Modifiers(tuple(each for each in self if not each.modifier.add))

    @property
    def amounts(self) -> list[Amount]:
        return [Amount(each.name, each.modifier.add) for each in self if each.modifier.add]

    @property
    def ignored_by(self) -> str:
        """The name of an ability that stops it from happening, or nothing."""
        return next((each.name or each.source.key for each in self if each.modifier.ignore), "")

    @property
    def result(self) -> str:
        """The id of the result that it has without a roll, or nothing."""
        return next((each.modifier.result for each in self if each.modifier.result), "")

    @property
    def table(self) -> str:
        return next((each.modifier.table for each in self if each.modifier.table), "")

    @property
    def set_to(self) -> int | None:
        return next((each.modifier.set for each in self if each.modifier.set is not None), None)

    @property
    def set_from(self) -> str:
        return next((each.modifier.set_from for each in self if each.modifier.set_from), "")

    def need(self, usual: int) -> int:
        """What a test needs."""
        return usual if self.set_to is None else self.set_to

    def happens(self, usually: bool = True) -> bool:
        """For a step with no dice. A result of "pass" makes it happen, whatever would stop it."""
        return self.result == PASS or (usually and not self.ignored_by)

    def cancels(self, circumstance: str) -> bool:
        return any(circumstance in each.modifier.cancels for each in self)

    def number(self, usual: int) -> int:
        """A figure, as these leave it."""
        value = self.need(usual)
        value += sum(each.modifier.add for each in self)
        for each in self:
            value *= each.modifier.times
        for each in self:
            if each.modifier.at_least is not None:
                value = max(value, each.modifier.at_least)
            if each.modifier.at_most is not None:
                value = min(value, each.modifier.at_most)
        return value

    def counted_as(self, result: str) -> str:
        for each in self:
            result = each.modifier.counts_as.get(result, result)
        return result


class Occasion:
    """Somebody doing something: a gang, or a fighter, perhaps with a weapon and at a target.

    It collects the abilities once, so a procedure can ask it about each of its rolls in turn:
    `Occasion(play, gang_id).modifiers("bottle")`.
    """

    def __init__(
        self,
        play: Play,
        gang_id: str = "",
        fighter_id: str = "",
        *,
        weapon: Sequence[Carried] = (),
        target_id: str = "",
        facts: Iterable[str] = (),
    ) -> None:
        if fighter_id and not gang_id:
            gang_id = play.gang_of(fighter_id).id
        self._play = play
        self._cause = Cause("", gang_id=gang_id, fighter_id=fighter_id)
        self._target = Cause("", fighter_id=target_id)
        self._weapons = list(weapon)
        self._by_roll: dict[str, list[Bearing]] = defaultdict(list)

        self.abilities = [*weapon, *collect(play, gang_id, fighter_id)]
        self.facts = {*facts, *(each.key for each in self.abilities)}
        self._take(self.abilities, "owner")
        # A fighter's abilities are lent only while that fighter is fit to lend them.
        self._take((each for each in self.abilities if not each.fighter_id), "gang")
        self._take(of_members(play, gang_id), "gang")
        if target_id:
            self._aim_at(target_id)

    def _aim_at(self, target_id: str) -> None:
        play = self._play
        theirs = collect(play, play.gang_of(target_id).id, target_id)
        self.facts.update(f"target:{each.key}" for each in theirs)
        self._take(theirs, "against")
        if play.game_in_hand and target_id in play.game.models:
            held = of_weapons(play, play.game.models[target_id])
            self._weapons += held
            self._take(held, "against")

    def _take(self, carried: Iterable[Carried], bears_on: str) -> None:
        for source in carried:
            for modifier in source.ability.modifiers:
                if modifier.bears_on == bears_on:
                    self._by_roll[modifier.to].append(Bearing(modifier, source))

    def _holds(self, bearing: Bearing, facts: set[str]) -> bool:
        modifier = bearing.modifier
        thing_id = bearing.source.thing_id
        if not facts.issuperset(modifier.given) or not facts.isdisjoint(modifier.unless):
            return False
        if modifier.beside:
            on_weapon = {each.key for each in self._weapons if each.thing_id == thing_id}
            if not on_weapon.issuperset(modifier.beside):
                return False
        subject = self._target if modifier.bears_on == "against" else self._cause
        return holds(self._play, modifier.when, subject)

    def modifiers(self, *names: str, facts: Iterable[str] = ()) -> Modifiers:
        """Of one roll, which may go by several names: a Rally test is a Cool test too."""
        listed = [each for name in names for each in self._by_roll.get(name, ())]
        if not listed:
            return Modifiers()
        known = self.facts.union(facts)
        holding = [each for each in listed if self._holds(each, known)]
        cancelled = {key for each in holding for key in each.modifier.cancels}
        copies: Counter[tuple[str, int]] = Counter()
        found = []
        for each in holding:
            if each.source.key in cancelled or each.is_spent(self._play):
                continue
            copies[each.source.key, id(each.modifier)] += 1
            if copies[each.source.key, id(each.modifier)] <= each.modifier.stacks:
                found.append(each)
        return Modifiers(tuple(found))

    def turns_on(self, fact: str) -> bool:
        """Whether any modifier asks about this fact, so that it is worth finding out."""
        return any(
            fact in each.modifier.given or fact in each.modifier.unless
            for listed in self._by_roll.values()
            for each in listed
        )
