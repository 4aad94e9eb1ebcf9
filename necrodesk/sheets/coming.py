"""What is due in the coming End phase, in words: a line for each test, with what it will need."""

from msgspec import Struct

from necrodesk.dice import parse
from necrodesk.model.asks import FAIL, PASS, Ask, DrawAsk, RollAsk
from necrodesk.model.effects import EndBattle, Row
from necrodesk.rules.common.battle import foresight, rounds
from necrodesk.rules.common.battle.foresight import Foreseen
from necrodesk.rules.engine import sequence
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Entry
from necrodesk.words import listed

_CANNOT_FAIL = "Cannot fail"


class _Need(Struct, frozen=True):
    words: str
    follows_a_name: bool = False  # as "rallies on 7+" does, and "D6 + 2" does not


def _lowered(words: str) -> str:
    return words[:1].lower() + words[1:]


def _giving(roll: RollAsk, row: Row) -> list[int]:
    """The natural totals that give this row. The dice of a handful are read one by one."""
    naturals = parse("D6" if roll.each else roll.dice).totals()
    return [each for each in naturals if row.holds(each + roll.bonus)]


def _on(roll: RollAsk, row: Row) -> str:
    """Such as "on 5+". It speaks of the dice as they lie, with every modifier counted in."""
    giving = _giving(roll, row)
    if row.high is None or row is roll.rows[-1]:
        return f"on {giving[0]}+"
    if len(giving) == 1:
        return f"on {giving[0]}"
    if row is roll.rows[0]:
        return f"on {giving[-1]} or less"
    return f"on {giving[0]}-{giving[-1]}"


def _row_to_watch(roll: RollAsk, is_a_fighters: bool) -> Row | None:
    """Of a test, that is a fighter's pass and a gang's failure."""
    if len(roll.rows) > 2 and roll.rows[0].id == PASS:
        return roll.rows[0]  # It has two ways to fail.
    if len(roll.rows) != 2:
        return None
    wanted = PASS if is_a_fighters or roll.each else FAIL
    named = [row for row in roll.rows if row.id == wanted]
    eventful = [row for row in roll.rows if row.effects]
    return (named or eventful or roll.rows)[-1]


def _dice_and_bonus(roll: RollAsk) -> str:
    if roll.prompt.endswith(" dice"):  # A special dice goes by its name.
        return roll.prompt
    words = str(parse(roll.dice))
    if roll.bonus:
        words += f" {'+' if roll.bonus > 0 else '−'} {abs(roll.bonus)}"
    if roll.prompt.endswith("?"):
        words = f"{roll.prompt} {words}"
    for row in roll.rows:
        if any(isinstance(each, EndBattle) for each in row.effects) and _giving(roll, row):
            return f"{words}, which ends the battle {_on(roll, row)}"
    return words


def _need_of_a_roll(roll: RollAsk, is_a_fighters: bool) -> _Need:
    row = _row_to_watch(roll, is_a_fighters)
    if row is None:
        return _Need(_dice_and_bonus(roll))
    possible = [each for each in roll.rows if _giving(roll, each)]
    if len(possible) == 1:
        certain = {PASS: "cannot fail", FAIL: "cannot pass"}.get(possible[0].id)
        return _Need(certain, True) if certain else _Need(possible[0].name)
    if not possible:
        return _Need(_dice_and_bonus(roll))
    dice = str(parse(roll.dice))
    if roll.each:
        return _Need(f"{dice}, each {_lowered(row.name)} {_on(roll, row)}")
    with_dice = "" if dice == "D6" else f" ({dice})"
    if row.id in (PASS, FAIL):
        return _Need(f"{_lowered(row.name)} {_on(roll, row)}{with_dice}", True)
    return _Need(f"“{row.name}” {_on(roll, row)}{with_dice}")


def _asking(question: Ask) -> str:
    if isinstance(question, DrawAsk):
        return f"{question.prompt} {question.most} at random"
    return question.prompt


def _need(task: Foreseen) -> _Need:
    if task.ends_the_battle:
        return _Need("as things stand, the battle ends")
    if task.roll:
        need = _need_of_a_roll(task.roll, is_a_fighters=task.heading.number is not None)
        if task.question:
            return _Need(f"{_asking(task.question)} Then {need.words}")
        return need
    if task.question:
        return _Need(_asking(task.question))
    if task.results and task.results[0].startswith(_CANNOT_FAIL):
        return _Need(_lowered(_CANNOT_FAIL), True)
    return _Need("; ".join(task.results))


def _for_whom(names: list[str], need: _Need) -> str:
    if not names or not need.words:
        return need.words or listed(names)
    if len(names) == 1 and need.follows_a_name:
        return f"{names[0]} {need.words}"
    return f"{listed(names)}: {need.words}"


def lines_for(play: Play, tasks: list[Foreseen]) -> list[Entry]:
    """Tasks of one name share an entry, and in it those who need the same share a line."""
    next_round = f"Next {play.pack.edition.word('Round').lower()}"
    gathered: dict[str, dict[_Need, list[str]]] = {}
    for task in tasks:
        heading = task.heading
        need = _need(task)
        if not need.words:
            continue  # It does nothing, or nothing but set off the tasks that follow it.
        title = heading.what or heading.name
        if task.is_next_round:
            title = f"{next_round}: {title}"
        names = gathered.setdefault(title, {}).setdefault(need, [])
        if heading.what and heading.name not in names:
            names.append(heading.name)
    entries = []
    for title, needs in gathered.items():
        lines = [_for_whom(names, need) for need, names in needs.items()]
        if lines == [title]:
            lines = []  # A player's own reminder is only its words.
        entries.append(Entry(title, "\n".join(lines)))
    return entries


def caption(play: Play) -> str:
    if sequence.current_step(play).phase == rounds.END:
        return "Still to come"
    return f"Due in the {play.pack.edition.word(rounds.END)}"


def if_none(play: Play) -> str:
    """Once the End phase is under way, an empty list needs no word."""
    phase = sequence.current_step(play).phase
    return "" if phase in (rounds.END, "") else "Nothing so far."


class Outlook:
    """Keeps the last rehearsal, which most actions leave as it was."""

    def __init__(self) -> None:
        self._rehearsed: object = None
        self._tasks: list[Foreseen] = []

    def entries(self, play: Play, open_now: frozenset[str] = frozenset()) -> list[Entry]:
        """`open_now` are the keys of the tasks that are being asked already."""
        start = foresight.starting_point(play)
        if start is None:
            return []
        gangs = [play.gangs.get(side.gang_id) for side in start.sides]
        rehearsed = start, gangs, play.campaign
        if rehearsed != self._rehearsed:
            self._rehearsed = rehearsed
            self._tasks = foresight.foresee(play, start)
        return lines_for(play, [each for each in self._tasks if each.key not in open_now])
