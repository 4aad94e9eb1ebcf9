"""The pages for a system's tables: of scenarios, of Territories and of events."""

from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.gui.own_systems.draft import (
    Draft,
    Page,
    choice,
    dice_in,
    entry_list,
    entry_picker,
    hint,
    needed,
    typed,
    unused_id,
)
from necrodesk.gui.own_systems.rewards_page import what_can_be_paid
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.reference.table_editors import bounds_of
from necrodesk.gui.widgets.basics import STRETCH, Button, Part, row
from necrodesk.gui.widgets.fields import Labelled, text_field
from necrodesk.model.effects import GainTerritory, PlayScenario, Row, Table
from necrodesk.model.system import EventTable, EventTime, SystemRules
from necrodesk.packs.tables import check_table
from necrodesk.rules.own_systems import simple_effects
from necrodesk.rules.own_systems.copying import (
    generating_tables,
    scenario_table_ids,
    table_of,
    territories_of,
)
from necrodesk.sheets.own_systems import EVENT_TIMES

_ROLLS = "Write rolls as 4, 2-5 or 11+. Each roll of the dice needs exactly one row."
_PICKS = (
    Row("The gang with the lower rating picks", effects=(PlayScenario(chooser="lower_rating"),)),
    Row("The gang with the higher rating picks", effects=(PlayScenario(chooser="higher_rating"),)),
    Row("The players agree on one", effects=(PlayScenario(),)),
)


def _with_rows(table: Table, dice: str, rows: tuple[Row, ...]) -> Table:
    if (dice, rows) == (table.dice, table.rows):
        return table
    in_order = tuple(sorted(rows, key=lambda each: each.low or 0))
    changed = replace(table, dice=dice, rows=in_order, status="house rule")
    check_table(changed)
    return changed


def _table_of_results(draft: Draft, key: str, results: list[Row], note: str) -> Page:
    """Each row is one of these results, or one that the table has already."""
    system, table = draft.system, table_of(draft.pack, draft.system, key)
    assert table is not None
    offered = {each.name: each for each in (*results, *table.rows)}
    names = {name: name for name in offered}

    def line(given: Row | None, label: str) -> Line[Row]:
        rolls = text_field(f"Rolls of {label}", given.span if given else "")
        result = choice(f"Result of {label}", names, given.name if given else results[0].name)

        def value() -> Row:
            low, high = bounds_of(needed(rolls))
            chosen = given if given and given.name == result.key else offered[result.key]
            return replace(chosen, low=low, high=high)

        return Line((rolls, result), value)

    dice = text_field("Dice", table.dice)
    lines = Lines("row", {"Rolls": 1, "Result": 5}, line, table.rows)

    def read() -> SystemRules:
        changed = _with_rows(table, dice_in(dice), lines.values())
        if changed == table:
            return system
        return replace(system, tables=system.tables | {key: changed})

    return Page([row(Labelled(dice), (hint(f"{note} {_ROLLS}"), 1)), lines], read)


def _with_a_scenario_table(system: SystemRules) -> SystemRules:
    rows = (replace(_PICKS[0], low=1, high=6),)
    table = Table("own-scenarios", "Scenarios", "D6", rows, "house rule")
    return replace(system, scenario_table=table.id, tables=system.tables | {table.id: table})


def scenarios(draft: Draft) -> Page:
    pack, names = draft.pack, {}
    for key in scenario_table_ids(pack, draft.system):
        if table := table_of(pack, draft.system, key):
            names[key] = table.name
    if not names:
        make = Button("Make a scenario table", lambda: draft.redraw(_with_a_scenario_table))
        note = hint("This system is played with the edition's own way of finding a scenario.")
        return Page([note, row(make, STRETCH)], lambda: draft.system)
    key, picker = entry_list(draft, "Table", names)
    known = sorted(pack.scenarios.values(), key=lambda each: each.name)
    if key in generating_tables(pack):
        results = [Row(each.name, id=each.id) for each in known]
    else:
        results = [*_PICKS, *(Row(s.name, effects=(PlayScenario((s.id,)),)) for s in known)]
    page = _table_of_results(draft, key, results, "It is offered before each battle.")
    return Page([row(*picker, STRETCH), *page.parts], page.read)


def territory_table(draft: Draft) -> Page:
    known = territories_of(draft.pack, draft.system)
    results = [Row(each.name, effects=(GainTerritory(key),)) for key, each in known.items()]
    results.sort(key=lambda each: each.name)
    note = "A new Territory is rolled on it."
    return _table_of_results(draft, draft.system.holdings.table, results, note)


def _event_line(draft: Draft, given: Row | None, label: str) -> Line[Row]:
    event = given or Row("")
    kinds = simple_effects.kinds(what_can_be_paid(draft))
    was, figure = simple_effects.recognised(event.effects)
    if was == simple_effects.OTHER:
        kinds[was] = "As its pack says"
    rolls = text_field(f"Rolls of {label}", given.span if given else "")
    name = text_field(f"Result of {label}", event.name, "Such as Hive quake")
    text = text_field(f"Words of {label}", event.text, "What the players are told")
    does = choice(f"What {label} does", kinds, was)
    amount = text_field(f"Amount of {label}", figure)

    def fit_the_amount() -> None:
        amount.setEnabled(does.key not in (simple_effects.WORDS, simple_effects.OTHER))

    def value() -> Row:
        low, high = bounds_of(needed(rolls))
        effects = event.effects
        if does.key != simple_effects.OTHER:
            dice = dice_in(amount) if amount.isEnabled() else ""
            effects = simple_effects.effects_of(does.key, dice, needed(name))
        return replace(
            event, name=needed(name), low=low, high=high, text=typed(text), effects=effects
        )

    does.currentIndexChanged.connect(fit_the_amount)
    fit_the_amount()
    return Line((rolls, name, text, does, amount), value)


def _event_fields(draft: Draft, event: EventTable) -> tuple[list[Part], Callable[[], EventTable]]:
    table = event.table
    name, dice = text_field("Table's name", table.name), text_field("Dice", table.dice)
    when = choice("Rolled", {str(key): words for key, words in EVENT_TIMES.items()}, event.when)
    whose = {"": "Everybody, with one roll", "each": "Each gang, by itself"}
    whom = choice("For", whose, "each" if event.each_gang else "")
    phases = {"": "Every phase"} | {each.id: each.name for each in draft.system.calendar.phases}
    was = " and ".join(event.phases)  # A pack may name several.
    phase = choice("In", phases, was)
    headings = {"Rolls": 1, "Result": 3, "Words": 5, "What it does": 5, "Amount": 1}
    lines = Lines("row", headings, partial(_event_line, draft), table.rows)

    def read() -> EventTable:
        if not typed(name):
            raise Refused("The table needs a name.")
        in_phases = event.phases
        if phase.key != was:
            in_phases = (phase.key,) if phase.key else ()
        changed = _with_rows(replace(table, name=typed(name)), dice_in(dice), lines.values())
        return EventTable(changed, msgspec.convert(when.key, EventTime), bool(whom.key), in_phases)

    return [Labelled(name, when, whom, dice, phase, across=3), lines, hint(_ROLLS)], read


def _add_an_event_table(draft: Draft, system: SystemRules) -> SystemRules:
    key = draft.in_view["Event table"] = unused_id("events", [e.table.id for e in system.events])
    rows = (Row("All is quiet", 1, 3), Row("Something happens", 4, 6))
    table = Table(key, key.replace("-", " ").capitalize(), "D6", rows, "house rule")
    return replace(system, events=(*system.events, EventTable(table)))


def _without_events(key: str, system: SystemRules) -> SystemRules:
    return replace(system, events=tuple(each for each in system.events if each.table.id != key))


def events(draft: Draft) -> Page:
    system = draft.system
    known = {each.table.id: each for each in system.events}
    key, picker = entry_picker(
        draft,
        "Event table",
        {key: each.name for key, each in known.items()},
        ("Add an event table", partial(_add_an_event_table, draft)),
        lambda key: "Remove it",
        _without_events,
    )
    if not known:
        note = (
            "An event table is rolled as each cycle begins, or at a step of every battle's round."
        )
        return Page([hint(note), row(*picker)], lambda: system)
    parts, read = _event_fields(draft, known[key])
    return Page(
        [row(*picker), *parts],
        lambda: replace(system, events=tuple((known | {key: read()}).values())),
    )
