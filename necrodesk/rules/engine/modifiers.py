"""Which modifiers bear on one roll, figure or step, and what they come to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Modifier
from necrodesk.model.asks import PASS
from necrodesk.model.base import Amount
from necrodesk.model.effects import When
from necrodesk.model.work import Cause
from necrodesk.rules.engine.abilities import (
    Carried,
    collect,
    friendless,
    lent_in,
    of_model,
    of_weapons,
)
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import candidates, holds, is_down

# The fact that the roller is of the gang that gave this ability, as to a marked enemy.
BY_THE_GIVERS = "by-the-givers"
# The fact that the subject owns the pet that carries this ability.
ITS_KEEPER = "its-keeper"
# The fact that the target is whom the injury that carries this ability is held against.
ITS_FOE = "its-foe"
_GIVER = "{giver}"  # in a question: the fighter who gave the ability


class Bearing(Struct, frozen=True):
    """A modifier that bears on the matter in hand, and the ability that it is a part of."""

    modifier: Modifier
    source: Carried
    subject_id: str = ""  # the roller or, for a modifier that is "against", the target
    place: int = 0  # of the modifier, among its ability's

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def identity(self) -> tuple[str, int]:
        """It is the same for each copy of an ability, whoever carries that."""
        return self.source.key, self.place

    def is_spent(self, play: Play) -> bool:
        return self.source.is_spent(play, self.modifier.once_a)

    def spend(self, play: Play) -> None:
        """Notes its use, and queues what follows from that."""
        self.source.spend(play, self.modifier.once_a)
        if self.modifier.then:
            source = self.source
            cause = Cause(
                self.name,
                gang_id="" if self.subject_id else source.gang_id,
                fighter_id=self.subject_id,
                thing_id=source.thing_id,
                by=source.fighter_id,
                by_gang=source.gang_id,
            )
            play.queue(cause, *self.modifier.then)


class Modifiers(Struct, frozen=True):
    """All that bears on one roll, figure or step."""

    each: tuple[Bearing, ...] = ()
    # These have provisos, and count for nothing until `provisos.py` or a test has settled them.
    pending: tuple[Bearing, ...] = ()

    def __iter__(self) -> Iterator[Bearing]:
        return iter(self.each)

    def keeping(self, wanted: Callable[[Bearing], bool]) -> "Modifiers":
        return Modifiers(tuple(filter(wanted, self.each)), tuple(filter(wanted, self.pending)))

    def including(self, *bearings: Bearing) -> "Modifiers":
        """As if these counted too."""
        return Modifiers((*self.each, *bearings), self.pending)

    def unspent(self, play: Play) -> "Modifiers":
        return self.keeping(lambda each: not each.is_spent(play))

    def without_amounts(self) -> "Modifiers":
        """For a roll that nothing can add to."""
        return self.keeping(lambda each: not each.modifier.add)

    @property
    def amounts(self) -> list[Amount]:
        found: dict[object, Amount] = {}
        for place, each in enumerate(self):
            group = each.modifier.best_of or place
            if abs(each.modifier.add) > abs(found.get(group, Amount("", 0)).value):
                found[group] = Amount(each.name, each.modifier.add)
        return list(found.values())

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
        value += sum(each.value for each in self.amounts)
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
        only: Sequence[Carried] | None = None,
    ) -> None:
        """With `only`, those abilities count whomever they bear on, and nothing else is sought."""
        if fighter_id and not gang_id and only is None:
            gang_id = play.gang_of(fighter_id).id
        self._play = play
        self._cause = Cause("", gang_id=gang_id, fighter_id=fighter_id)
        self._target = Cause("", fighter_id=target_id)
        self._weapons = list(weapon)
        self._by_roll: dict[str, list[Bearing]] = defaultdict(list)

        self.abilities = [*weapon, *(collect(play, gang_id, fighter_id) if only is None else only)]
        self.facts = {*facts, *(each.key for each in self.abilities)}
        if only is not None:
            self._target = self._cause
            for bears_on in ("owner", "against", "gang", "friends", "enemies"):
                self._take(only, bears_on)
            return
        self._take(self.abilities, "owner")
        # A fighter's abilities are lent only while that fighter is fit to lend them.
        self._take((each for each in self.abilities if not each.fighter_id), "gang")
        # The roller's own come first, since nobody need ask whether those are in reach.
        lent = sorted(lent_in(play, gang_id), key=lambda each: each.fighter_id != fighter_id)
        if lent and play.game_in_hand and (alone := friendless(play.game)):
            lent = [
                e
                for e in lent
                if e.fighter_id == fighter_id or alone.isdisjoint((e.fighter_id, fighter_id))
            ]
        self._take(lent, "gang")
        self._take((each for each in lent if each.fighter_id != fighter_id), "friends")
        if play.game_in_hand and play.game.stage == "battle":
            self._take_from_the_fallen(gang_id)
        if target_id:
            self._aim_at(target_id)

    def _take_from_the_fallen(self, gang_id: str) -> None:
        for model in self._play.game.force(gang_id):
            if is_down(self._play, model):
                carried = of_model(self._play, model)
                self._take(carried, "gang", is_owner_down=True)
                if model.id != self._cause.fighter_id:
                    self._take(carried, "friends", is_owner_down=True)

    def among_enemies(self) -> "Occasion":
        """Adds what enemies bring to bear. Only a test of a characteristic pays for the search."""
        for rival_id in self._play.game.rival_ids(self._cause.gang_id):
            self._take(lent_in(self._play, rival_id), "enemies")
        return self

    def _aim_at(self, target_id: str) -> None:
        play = self._play
        theirs = collect(play, play.gang_of(target_id).id, target_id)
        self.facts.update(f"target:{each.key}" for each in theirs)
        self._take(theirs, "against")
        lent = lent_in(play, play.gang_of(target_id).id)
        self._take((each for each in lent if each.fighter_id != target_id), "against-friends")
        if play.game_in_hand and target_id in play.game.models:
            held = of_weapons(play, play.game.models[target_id])
            self._weapons += held
            self._take(held, "against")

    def _subject_of(self, bears_on: str) -> Cause:
        return self._target if bears_on in ("against", "against-friends") else self._cause

    def _take(self, carried: Iterable[Carried], bears_on: str, is_owner_down: bool = False) -> None:
        subject_id = self._subject_of(bears_on).fighter_id
        for source in carried:
            if not source.ability.modifiers or subject_id in source.spared:
                continue
            for place, modifier in enumerate(source.ability.modifiers):
                if modifier.bears_on != bears_on or (is_owner_down and not modifier.while_down):
                    continue
                if bears_on == "gang" and subject_id and source.fighter_id == subject_id:
                    modifier = replace(modifier, asks="")
                if source.origin and _GIVER in modifier.asks:
                    modifier = self._about_the_giver(modifier, source.origin.by, subject_id)
                if modifier.per and self._play.game_in_hand:
                    found = candidates(self._play.game, modifier.per, self._subject_of(bears_on))
                    count = min(len(found), modifier.most_counted)
                    modifier = replace(modifier, add=modifier.add * count)
                self._by_roll[modifier.to].append(Bearing(modifier, source, subject_id, place))

    def _about_the_giver(self, modifier: Modifier, giver_id: str, subject_id: str) -> Modifier:
        """Nobody need ask whether a fighter is within its own aura."""
        if giver_id == subject_id:
            return replace(modifier, asks="")
        giver = self._play.game.models.get(giver_id)
        name = giver.name if giver else "its source"
        return replace(modifier, asks=modifier.asks.replace(_GIVER, name))

    def _is_aimed_at_the_foe_of(self, source: Carried) -> bool:
        target_id = self._target.fighter_id
        if not (target_id and source.fighter_id):
            return False
        gang = self._play.gang_of(target_id)
        injuries = self._play.fighter(source.fighter_id).injuries
        foes = {each.foe for each in injuries if each.id == source.thing_id and each.foe}
        return not foes.isdisjoint((target_id, gang.id, gang.type_id))

    def _holds(self, bearing: Bearing, facts: set[str]) -> bool:
        modifier = bearing.modifier
        source = bearing.source
        if source.origin and source.origin.by_gang == self._cause.gang_id:
            facts = facts | {BY_THE_GIVERS}
        if ITS_KEEPER in modifier.given and source.fighter_id and bearing.subject_id:
            keeper_id = self._play.fighter(source.fighter_id).owner_id
            if keeper_id == bearing.subject_id:
                facts = facts | {ITS_KEEPER}
        if ITS_FOE in modifier.given and self._is_aimed_at_the_foe_of(source):
            facts = facts | {ITS_FOE}
        if not facts.issuperset(modifier.given) or not facts.isdisjoint(modifier.unless):
            return False
        if modifier.beside:
            on_weapon = {each.key for each in self._weapons if each.thing_id == source.thing_id}
            if not on_weapon.issuperset(modifier.beside):
                return False
        if self._play.game_in_hand is None:  # Every condition is about a game.
            return modifier.when == modifier.owner_when == When()
        owner = Cause("", gang_id=source.gang_id, fighter_id=source.fighter_id)
        if not holds(self._play, modifier.owner_when, owner):
            return False
        return holds(self._play, modifier.when, self._subject_of(modifier.bears_on))

    def modifiers(self, *names: str, facts: Iterable[str] = ()) -> Modifiers:
        """Of one roll, which may go by several names: a Rally test is a Cool test too."""
        listed = [each for name in names for each in self._by_roll.get(name, ())]
        if not listed:
            return Modifiers()
        known = self.facts.union(facts)
        holding = [each for each in listed if self._holds(each, known)]
        holding = [each for each in holding if not each.is_spent(self._play)]
        certain = [each for each in holding if not each.modifier.has_provisos]
        cancelled = {key for each in certain for key in each.modifier.cancels}
        copies: Counter[tuple[str, int]] = Counter()
        found, pending = [], []
        for each in holding:
            if each.source.key in cancelled or copies[each.identity] >= each.modifier.stacks:
                continue
            if each.modifier.has_provisos:
                pending.append(each)
            else:
                copies[each.identity] += 1
                found.append(each)
        return Modifiers(tuple(found), tuple(pending))

    def turns_on(self, fact: str) -> bool:
        """Whether any modifier asks about this fact, so that it is worth finding out."""
        return any(
            fact in each.modifier.given or fact in each.modifier.unless
            for listed in self._by_roll.values()
            for each in listed
        )
