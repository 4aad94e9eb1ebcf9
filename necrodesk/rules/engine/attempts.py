"""One throw of a test's dice, and finding out what else could change what it comes to."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.abilities import MOST_EXTRA_DICE
from necrodesk.model.asks import FAIL, ONE, PASS, SIX, RollAsk
from necrodesk.model.effects import Row, row_at
from necrodesk.rules.engine.answers import Rolled
from necrodesk.rules.engine.asking import NO, Asking, ask_roll, choose, plain_options, yes_or_no
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import confirm
from necrodesk.words import listed

# A close combat hit roll may tell the other faces apart too.
_PLAIN = {ONE: FAIL, SIX: PASS, "five": PASS, "four": PASS, "three": PASS, "two": PASS}
# So may a roll that fails, where its face sets something off all the same.
MISSED_FACES = ("missed-two", "missed-three", "missed-four", "missed-five")
_PLAIN |= dict.fromkeys(MISSED_FACES, FAIL)


class Friends(Struct, frozen=True):
    """Each friend nearby adds 1 to a roll. They are asked about only if they could turn it."""

    most: int
    are_there: Callable[[int], Asking[bool]]  # given the number that it takes
    each_adds: int = 1  # below zero, for a roll that must not exceed a value


def is_result(found: str, wanted: str) -> bool:
    """A natural 1 is a failure too, and a natural 6 a pass."""
    return wanted in (found, _PLAIN.get(found))


def named_row(ask: RollAsk, result: str) -> Row:
    """Where a roll has no row for a natural 6 or a natural 1, the plain one serves."""
    rows = {row.id: row for row in reversed(ask.rows)}
    return rows.get(result) or rows.get(_PLAIN.get(result, result)) or Row(result, id=result)


def _row_for(ask: RollAsk, total: int) -> Row | None:
    return row_at(ask.rows, total) if ask.rows else None


def _extra_dice(modifiers: Modifiers) -> int:
    """Below zero, the lowest is kept. Extra dice that pull opposite ways cancel out."""
    total = 0
    for each in modifiers:
        extra = each.modifier.extra_dice
        total += extra if each.modifier.keep == "highest" else -extra
    return max(-MOST_EXTRA_DICE, min(total, MOST_EXTRA_DICE))


def _height(rolled: Rolled) -> tuple[int, int]:
    """Which of two rolls is the higher, even where only the outcomes were given."""
    low = rolled.row.low if rolled.row else None
    return (-1000 if low is None else low), rolled.total or 0


def throw(ask: RollAsk, modifiers: Modifiers) -> Asking[Rolled]:
    """With any extra dice. On 2D6 they are thrown with the pair, of which the best two count."""
    extra = _extra_dice(modifiers)
    if ask.dice == "D6" and extra == -1:
        ask, extra = replace(ask, dice="2D6L"), 0
    elif ask.dice == "2D6" and extra and not ask.needs_faces:
        ask, extra = replace(ask, dice=f"{2 + abs(extra)}D6{'H' if extra > 0 else 'L'}2"), 0
    throws = []
    for _ in range(1 + abs(extra)):
        rolled = yield from ask_roll(ask)
        if rolled.row is None and rolled.total is not None:
            rolled = replace(rolled, row=_row_for(ask, rolled.total))
        throws.append(rolled)
    return max(throws, key=_height) if extra > 0 else min(throws, key=_height)


class Attempt:
    """`ask_with` gives the roll as it would be asked under some modifiers."""

    def __init__(
        self,
        ask_with: Callable[[Modifiers], RollAsk],
        modifiers: Modifiers,
        rolled: Rolled,
        friends: Friends | None,
    ) -> None:
        self._ask_with = ask_with
        self._friends = friends
        self._ask = ask_with(modifiers)
        self._natural = None if rolled.total is None else rolled.total - self._ask.bonus
        self.modifiers = modifiers  # what is found out about these holds for a re-roll too
        self.rolled = rolled
        self.rerolls: tuple[Bearing, ...] = ()  # those that these very dice allow

    def settle(self, play: Play) -> Asking[None]:
        """Asks what could change the result, short of a re-roll or a rescue."""
        if not (yield from self._is_decided_by_its_dice(play)):
            yield from self._settle_bonuses(play)
            yield from self._count_friends()
        for each in self.modifiers.pending:
            modifier = each.modifier
            is_wanted = any(is_result(self.rolled.result, result) for result in modifier.reroll)
            is_open = modifier.natural and (is_wanted or modifier.reroll_any)
            if is_open and (yield from self._shows(each)):
                self.rerolls += (replace(each, modifier=replace(modifier, natural=())),)

    def _read(self, modifiers: Modifiers, friends: int = 0) -> Rolled:
        """The same dice under other modifiers."""
        assert self._natural is not None
        ask = self._ask_with(modifiers)
        total = self._natural + ask.bonus
        if self._friends:
            total += friends * self._friends.each_adds
        return replace(self.rolled, total=total, row=_row_for(ask, total))

    def _possible_totals(self) -> list[int]:
        """What the dice may show, where only the outcome was given."""
        row = self.rolled.row
        totals = parse(self._ask.dice).totals()
        return [each for each in totals if row and row.holds(each + self._ask.bonus)]

    def _learn_the_dice(self) -> Asking[None]:
        """It is a choice with no usual answer, so that the app cannot roll them afresh."""
        totals = self._possible_totals()
        if self._natural is None and totals:
            options = plain_options([str(each) for each in totals])
            prompt = f"{self._ask.prompt}: what did the dice show?"
            self._natural = int((yield from choose("dice-shown", prompt, options)))

    def _shows(self, bearing: Bearing) -> Asking[bool]:
        """Whether the dice show one of the totals that this modifier waits for."""
        totals = bearing.modifier.natural
        if self._natural is not None:
            return self._natural in totals
        possible = [str(each) for each in self._possible_totals() if each in totals]
        if not possible:
            return False
        prompt = f"{bearing.name}: was it a natural {listed(possible, 'or')}?"
        return (yield from yes_or_no("natural", prompt, default=NO))

    def _is_decided_by_its_dice(self, play: Play) -> Asking[bool]:
        """As by a natural 2 that always fails, which no bonus can mend."""
        for each in self.modifiers.pending:
            result = each.modifier.result
            if not (each.modifier.natural and result):
                continue
            changes_nothing = is_result(self.rolled.result, result) and not each.modifier.then
            if self._natural is None and changes_nothing:
                continue
            if (yield from self._shows(each)):
                alone = yield from confirm(play, Modifiers(pending=(each,)), each)
                if alone.result:
                    self.rolled = replace(self.rolled, row=named_row(self._ask, result))
                    return True
        return False

    def _next_to_ask(self, unknown: list[Bearing]) -> Bearing | None:
        """The largest of those that pull against the result, unless nothing can now change it."""
        unknown = sorted(unknown, key=lambda each: -abs(each.modifier.add))
        helps = [each for each in unknown if each.modifier.add > 0]
        hinders = [each for each in unknown if each.modifier.add < 0]
        if self._natural is None:
            return next(iter(hinders if self.rolled.passed else helps), None)
        most_friends = self._friends.most if self._friends else 0
        at_worst = self._read(self.modifiers.including(*hinders))
        at_best = self._read(self.modifiers.including(*helps), most_friends)
        if at_worst.row is None or at_best.row is None:
            return next(iter(unknown), None)  # The total itself is wanted.
        if (at_worst.result, at_worst.row.name) == (at_best.result, at_best.row.name):
            return None
        in_order = helps + hinders if self.rolled.result == at_worst.result else hinders
        return next(iter(in_order), None)

    def _settle_bonuses(self, play: Play) -> Asking[None]:
        tried: list[Bearing] = []
        while True:
            unknown = [each for each in self.modifiers.pending if each not in tried]
            bearing = self._next_to_ask([each for each in unknown if each.modifier.add])
            if bearing is None:
                return
            tried.append(bearing)
            if bearing.modifier.natural and not (yield from self._shows(bearing)):
                continue
            before = self.modifiers.amounts
            self.modifiers = yield from confirm(play, self.modifiers, bearing)
            if self.modifiers.amounts != before:
                yield from self._learn_the_dice()
                if self._natural is not None:
                    self.rolled = self._read(self.modifiers)

    def _count_friends(self) -> Asking[None]:
        """Players who gave only the outcome have counted the friends themselves."""
        friends = self._friends
        if friends and self._natural is not None and not self.rolled.passed:
            for count in range(1, friends.most + 1):
                helped = self._read(self.modifiers, count)
                if helped.passed:
                    if (yield from friends.are_there(count)):
                        self.rolled = helped
                    return
