"""The questions that a scenario needs answered, and their limits, worked out from its data.

A reward says which facts matter. The actions and triggers that score a deed say who can do it and
how often, and a counter that moves only with a deed is worked out, never asked for.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.effects import (
    AddToCounter,
    Effects,
    FreeGear,
    Loot,
    LuckyFind,
    RollOn,
    Score,
    SetStatus,
    When,
)
from necrodesk.model.scenario import Counter, Scenario
from necrodesk.rules.common.aftermath.scenario_facts import (
    COUNTER,
    DEED,
    MARK,
    Reading,
    readings,
)
from necrodesk.rules.common.aftermath.scenario_ways import Way, ways_of
from necrodesk.rules.common.prebattle import side_jobs
from necrodesk.rules.engine.play import Play

NO_LIMIT = 99


class Question(Struct, frozen=True):
    kind: str  # a deed, a counter or a mark
    name: str  # its id
    words: str
    role: str = ""  # only a gang in this role is asked
    by_fighter: bool = False
    by_gang: bool = False  # the gang can do it with no fighter to thank
    most_each: int = NO_LIMIT  # for one fighter
    most: int = NO_LIMIT  # for one gang, or for a counter
    pool: str = ""  # a counter, one of which each doing uses up
    requires: When = When()
    needs_takedown: bool = False  # a fighter does it by taking somebody down
    frees_captives: bool = False
    loot: Effects = ()  # the credits that are rolled for each doing

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


def capacity(counter: Counter) -> int:
    """The most that a counter can start at, or that a flag can reach."""
    if counter.flag:
        return 1
    return parse(counter.start).totals()[-1] if counter.start else NO_LIMIT


def _changes(effects: Effects) -> list[AddToCounter]:
    return [each for each in effects if isinstance(each, AddToCounter)]


def _used_up(scenario: Scenario, effects: Effects) -> set[str]:
    """The counters that these take one step toward their end."""
    found = set()
    for change in _changes(effects):
        counter = scenario.counter(change.counter)
        if (counter.flag and change.by == 1) or (counter.start and change.by == -1):
            found.add(counter.id)
    return found


def _in_all(sets: Iterable[set[str]]) -> str:
    sets = list(sets)
    return min(set.intersection(*sets), default="") if sets else ""


def _guarded_most(ways: list[Way], deed: str, of_fighter: bool) -> int:
    """A deed that can be done only while its count is at most N is done N + 1 times at most."""
    limits = []
    for way in ways:
        caps = [
            guard.at_most + 1
            for guard in way.guards
            if guard.tally == deed
            and guard.at_most is not None
            and (guard.tally_of == "subject") == of_fighter
        ]
        limits.append(min(caps, default=NO_LIMIT))
    return max(limits, default=NO_LIMIT)


def _moves_a_captive(scenario: Scenario, way: Way, to: str = "") -> bool:
    for effect in way.beside:
        is_move = isinstance(effect, SetStatus) and to in ("", effect.status)
        if is_move and scenario.captive_mark in {effect.who.with_mark, way.mark} - {""}:
            return True
    return False


def loot_in(effects: Effects) -> Effects:
    """These effects, less all but the credits and the gear that they give."""
    kept: Effects = ()
    for effect in effects:
        if isinstance(effect, Loot | FreeGear | LuckyFind):
            kept += (effect,)
        elif isinstance(effect, RollOn):
            rows = tuple(replace(row, effects=loot_in(row.effects)) for row in effect.table.rows)
            if any(row.effects for row in rows):
                kept += (RollOn(replace(effect.table, rows=rows)),)
    return kept


def _scorings(ways: list[Way], deed: str) -> list[Way]:
    return [
        way
        for way in ways
        if isinstance(way.effect, Score)
        and way.effect.deed == deed
        and not way.effect.amount.startswith("-")
    ]


def _words(scenario: Scenario, deed: str, uses: list[Reading], ways: list[Way]) -> list[str]:
    """The ways to put the question, the best first."""
    found = [each.wording for each in sorted(uses, key=lambda use: not use.counted)]
    for tally in scenario.tallies:
        if [count.of for count in tally.counts] == [deed]:
            found.append(tally.name)
    found += [way.name for way in ways]
    found.append(deed.replace("-", " ").capitalize())
    return [each for each in found if each]


def _requirement(scenario: Scenario, ways: list[Way], pool: str) -> When:
    """What a counter must stand at, for the deed to have been done at all."""
    emptied = _in_all({way.effect.when.no_counter} - {""} for way in ways)
    if emptied and not scenario.counter(emptied).flag:
        return When(no_counter=emptied)
    touched = _in_all(_used_up(scenario, way.before) for way in ways)
    if touched and not pool and not scenario.counter(touched).flag:
        return When(tally=touched, at_most=capacity(scenario.counter(touched)) - 1)
    return When()


def _about_a_deed(
    scenario: Scenario, deed: str, uses: list[Reading], every_way: list[Way], taken: set[str]
) -> Question:
    ways = _scorings(every_way, deed)
    scores = [way.effect for way in ways if isinstance(way.effect, Score)]
    frees_captives = any(_moves_a_captive(scenario, way) for way in ways)
    roles = {"attacker"} if frees_captives else {way.role for way in ways}
    pool = _in_all(_used_up(scenario, way.around) for way in ways)
    requires = _requirement(scenario, ways, pool)
    by_fighter = any(use.by_fighter for use in uses)
    most_each = _guarded_most(ways, deed, of_fighter=True)
    most = _guarded_most(ways, deed, of_fighter=False)
    if pool:
        most = min(most, capacity(scenario.counter(pool)))
    if requires.no_counter or not any(use.counted or use.by_fighter for use in uses):
        most = 1
    if not any(use.counted for use in uses):
        most_each = 1
    wordings = _words(scenario, deed, uses, ways)
    return Question(
        DEED,
        deed,
        next((each for each in wordings if each not in taken), wordings[0]),
        role=roles.pop() if len(roles) == 1 else "",
        by_fighter=by_fighter,
        by_gang=not by_fighter or any(each.by in ("gang", "rival") for each in scores),
        most_each=min(most_each, most),
        most=most,
        pool=pool,
        requires=requires,
        needs_takedown=bool(scores) and all(each.by == "downer" for each in scores),
        frees_captives=frees_captives,
        loot=next(filter(None, (loot_in(way.beside) for way in ways)), ()),
    )


def _changings(ways: list[Way], counter_id: str) -> list[Way]:
    return [
        w for w in ways if isinstance(w.effect, AddToCounter) and w.effect.counter == counter_id
    ]


def escape_flags(scenario: Scenario) -> list[str]:
    """Counters that only say that a Captive got away."""
    ways = ways_of(scenario)
    found = []
    for counter in scenario.counters:
        changings = _changings(ways, counter.id)
        if changings and all(_moves_a_captive(scenario, way, "escaped") for way in changings):
            found.append(counter.id)
    return found


def _deeds_behind(counter: Counter, ways: list[Way]) -> list[str]:
    """The deeds from which a counter follows, if it moves only when one of them is scored."""
    if parse(counter.start or "0").count:
        return []
    deeds = []
    for way in _changings(ways, counter.id):
        scored = [each.deed for each in way.beside if isinstance(each, Score)]
        if not scored:
            return []
        deeds += scored
    return deeds


def _about_a_counter(counter: Counter, ways: list[Way]) -> Question:
    words = counter.name
    if not counter.flag and not counter.own:
        words = f"{counter.name}s at the end"
    changes = _changes(tuple(way.effect for way in _changings(ways, counter.id)))
    grows = not counter.flag and any(each.by > 0 for each in changes)
    return Question(COUNTER, counter.id, words, most=NO_LIMIT if grows else capacity(counter))


def _about_side_jobs(play: Play) -> Question:
    """A gang's jobs are no part of the scenario, and all pay alike."""
    sides = play.game.sides if play.game_in_hand else ()
    most = max((side_jobs.allowed(play, side.gang_id) for side in sides), default=1)
    words = "Side Jobs done" if most > 1 else "Side Job done"
    return Question(DEED, side_jobs.DONE, words, by_gang=True, most_each=most, most=most)


def questions(play: Play, scenario: Scenario) -> list[Question]:
    """In an order in which the limits of each follow from the answers before it."""
    ways = ways_of(scenario)
    uses: dict[tuple[str, str], list[Reading]] = {}
    for reading in readings(play, scenario):
        uses.setdefault((reading.kind, reading.name), []).append(reading)
    if play.is_campaign:
        for way in ways:
            if isinstance(way.effect, Score) and loot_in(way.beside):
                uses.setdefault((DEED, way.effect.deed), []).append(Reading())
    counters = []
    for counter in scenario.counters:
        if (COUNTER, counter.id) not in uses or counter.id in escape_flags(scenario):
            continue
        deeds = _deeds_behind(counter, ways)
        pools = {_about_a_deed(scenario, deed, [], ways, set()).pool for deed in deeds}
        if pools == {counter.id}:
            for deed in deeds:
                uses.setdefault((DEED, deed), []).append(Reading())
        else:
            counters.append(_about_a_counter(counter, ways))
    found: list[Question] = []
    if play.is_campaign and side_jobs.table_of(play):
        uses.pop((DEED, side_jobs.DONE), None)
        found.append(_about_side_jobs(play))
    for (kind, name), its_uses in uses.items():
        if kind == DEED:
            found.append(_about_a_deed(scenario, name, its_uses, ways, {q.words for q in found}))
    for mark in scenario.marks:
        if (MARK, mark.id) in uses and mark.id != scenario.captive_mark:
            words = next(filter(None, (use.wording for use in uses[MARK, mark.id])), mark.name)
            most = 1 if mark.only_one else NO_LIMIT
            found.append(Question(MARK, mark.id, words, by_fighter=True, most_each=1, most=most))
    free = [each for each in found if each.requires == When()]
    return [*free, *counters, *(each for each in found if each not in free)]
