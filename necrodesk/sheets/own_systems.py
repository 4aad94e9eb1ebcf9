"""A group's own system in words: what it holds, and how it differs from another."""

from collections.abc import Iterator

from necrodesk.model.effects import Table
from necrodesk.model.scenario import Reward
from necrodesk.model.system import EventTable, EventTime, Phase, SystemRules
from necrodesk.model.territories import Territory
from necrodesk.packs import EditionPack
from necrodesk.rules.common.system import picks
from necrodesk.rules.own_systems.checking import MEASURES
from necrodesk.rules.own_systems.copying import (
    copy_of,
    edition_of,
    scenario_table_ids,
    table_of,
    territories_of,
    words_of,
)
from necrodesk.rules.rulesets import find_system
from necrodesk.words import counted, dotted, listed

EVENT_TIMES: dict[EventTime, str] = {
    "cycle": "As each cycle begins",
    "deployment": "As a battle is set up",
    "round_start": "As each round starts",
    "end_phase": "In each End phase",
    "round_end": "As each round ends",
}
PAID_TO = {
    "any": "each gang",
    "winner": "the winner",
    "loser": "the loser",
    "drew": "each gang in a draw",
    "attacker": "the attacker",
    "defender": "the defender",
    "bottled": "a gang that bottled",
}
PHASE_KINDS = {
    "": "Battles, with nothing staked",
    "unclaimed": "Battles for unclaimed Territories",
    "held": "Battles for each other's Territories",
    "rests": "Downtime",
}


def kind_of(phase: Phase) -> str:
    return "rests" if phase.rests else phase.stakes


def event_timing(system: SystemRules, event: EventTable) -> str:
    phases = [each.name for each in system.calendar.phases if each.id in event.phases]
    whose = "for each gang" if event.each_gang else "once for everybody"
    return dotted(EVENT_TIMES[event.when], whose, f"in {listed(phases)}" if phases else "")


def _rows(table: Table) -> str:
    return f"{table.dice}: " + "; ".join(f"{row.span} {row.name}" for row in table.rows)


def _rewards(rewards: tuple[Reward, ...]) -> str:
    said = []
    for each in rewards:
        verb = "from" if each.lost else "to"
        per = f" per {each.per}" if each.per else ""
        said.append(f"{each.amount}{per} {verb} {PAID_TO.get(each.gangs, each.gangs)}")
    return ", ".join(said)


def _territory(territory: Territory) -> str:
    if not territory.boons:
        return dotted(f"income {territory.income}", territory.text)
    return "; ".join(f"{b.kind} {b.amount}" if b.amount else b.text for b in territory.boons)


def _entries(pack: EditionPack, system: SystemRules) -> Iterator[tuple[str, str, object, str]]:
    """Each is an id, a title, the value to compare and its words."""
    words, calendar, holdings = words_of(system), system.calendar, system.holdings
    credits = pack.roster.budget if system.starting_credits is None else system.starting_credits
    yield "name", "Name", words.name, words.name
    yield "about", "Description", words.about, words.about
    yield "credits", "Starting credits", credits, f"{credits:,}"
    yield "cycle", "Word for a cycle", calendar.cycle, calendar.cycle
    yield "market", "Market", system.market, f"{system.market.downtime_credits} credits in Downtime"
    order = [each.id for each in calendar.phases]
    yield "order", "Phases", order, ", ".join(each.name for each in calendar.phases) or "none"
    for phase in calendar.phases:
        pay = [("credits", phase.credits), ("Reputation", phase.reputation)]
        said = dotted(
            counted(phase.cycles, calendar.cycle),
            holdings.worded(PHASE_KINDS[kind_of(phase)]),
            *(f"{name}: {_rewards(rewards)}" for name, rewards in pay if rewards),
        )
        yield f"phase/{phase.id}", f"Phase {phase.name}", phase, said
    for resource in system.resources:
        said = _rewards(resource.rewards) or "no battle pays it"
        yield f"resource/{resource.id}", f"Resource {resource.name}", resource, said
    for name in ("credits", "reputation"):
        if rewards := getattr(system.rewards, name):
            yield f"rewards/{name}", f"{name.title()} for every battle", rewards, _rewards(rewards)
    territories = territories_of(pack, system)
    said = dotted(
        f"{holdings.founded_with + holdings.rolled_on_joining} rolled by each gang",
        f"{holdings.pool_per_gang} in the pool for each",
        *(f"{territories[key].name} not dealt" for key in holdings.not_dealt),
    )
    yield "holdings", holdings.many, holdings, said
    for key, territory in territories.items():
        yield (
            f"territory/{key}",
            f"{holdings.one} {territory.name}",
            territory,
            _territory(territory),
        )
    for key in (*scenario_table_ids(pack, system), holdings.table):
        if table := table_of(pack, system, key):
            yield f"table/{key}", f"Table {table.name}", (table.dice, table.rows), _rows(table)
    for each in calendar.triumphs:
        measure = MEASURES.get(each.measure, each.measure)
        said = f"{measure}, {'lowest' if each.lowest else 'highest'}"
        yield f"triumph/{each.id}", f"Triumph {each.name}", each, said
    for event in system.events:
        said = dotted(event_timing(system, event), _rows(event.table))
        yield f"event/{event.table.id}", f"Event table {event.name}", event, said
    for setting in system.settings:
        yield f"setting/{setting.id}", setting.name, setting, setting.in_words(setting.default)
    for field, names in picks(system).items():
        yield field, field.replace("_", " ").capitalize(), names, ", ".join(names) or "none"


def differences(pack: EditionPack, old: SystemRules, new: SystemRules) -> list[str]:
    was = {key: rest for key, *rest in _entries(pack, old)}
    lines = []
    for key, title, value, words in _entries(pack, new):
        if key not in was:
            lines.append(f"{title} is new: {words}")
            continue
        _, old_value, old_words = was.pop(key)
        if value != old_value:
            lines.append(
                f"{title}: {old_words} → {words}" if words != old_words else f"{title} is changed"
            )
    return lines + [f"{title} is removed" for title, _, _ in was.values()]


def outline(pack: EditionPack, system: SystemRules) -> list[str]:
    """Its name, and all that it changes in the system that was copied."""
    words, edition = words_of(system), edition_of(system)
    base = copy_of(find_system(system.based_on), edition)
    heading = (
        f"{words.name}: a campaign system for the {edition} edition, from {words_of(base).name}"
    )
    lines = differences(pack, base, system)
    return [heading, *(f"  {line}" for line in lines if not line.startswith("Name: "))]
