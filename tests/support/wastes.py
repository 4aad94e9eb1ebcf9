"""An Ash Wastes campaign, and battles in the wastes."""

from functools import cache

from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.effects import Shoot
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign import running, settings
from necrodesk.rules.engine import agenda
from necrodesk.rules.systems.roads import conditions
from tests.support.campaigns import League
from tests.support.probes import needs, twin, unasked
from tests.support.vehicles import add_vehicle

# From Ironcrag to the Observatory, and on to Cinderak City.
OILSLICK = ("craters-shadow", "grave-run", "storm-road", "fiveways", "clearway", "the-flats")


def wastes(cycle=1, **changed):
    """Settings go by their ids, with _ for -."""
    table = League("ash-wastes", cycle)
    values = {key.replace("_", "-"): value for key, value in changed.items()}
    table.do(settings.change_settings, values)
    return table


def next_payday(table):
    """Begins a cycle, and rolls only ones. Returns the dice of each of gang A's tasks."""
    table.do(running.next_cycle, "2026-01-01")
    asked = {}
    while table.due:
        task = table.task()
        if task.heading.gang_id == "A" and isinstance(task.ask, RollAsk):
            asked[task.heading.what or task.heading.title] = task.ask.dice.replace("×", "x")
            table.roll(*[1] * int(task.ask.dice.partition("D")[0] or 1))
        elif task.heading.gang_id == "A" and task.ask.key != "route":
            table.default()
        elif task.ask.key == "route":
            table.answer(Answer(picks=(task.ask.open_ids[0],)))
        else:
            table.do(agenda.skip, task.ticket)
    return asked


@cache
def _battle(scenario, vehicles):
    table = wastes()
    table.scenario = scenario
    armed(table)
    for gang in vehicles:
        add_vehicle(table, gang, f"{gang}V")
    table.prebattle_until("deployment")
    table.do(calm)
    return table


def calm(play):
    conditions.forget(play)
    return "Calm"


def deployed(scenario="other", vehicles=""):
    """The crews are chosen, and neither ground nor weather does anything."""
    return twin(_battle(scenario, vehicles))


def under(key, vehicles=""):
    """The first Action phase, with one result in force, such as "weather:ash-clouds"."""
    table = deployed(vehicles=vehicles).start_battle()
    slot, _, row_id = key.partition(":")
    tables = table.play.pack.system_data("ash-wastes").tables.values()
    row = next(row for each in tables for row in each.rows if row.id == row_id)
    unasked(conditions.bring(table.play, slot, row))
    return table


def act(table, name, action):
    table.do(commands.act, name, action)
    return table


def shoots(table, gun="Boltgun"):
    """A1 shoots D2 at Short range. Returns the roll that hits, and the AP on D2's save."""
    table = twin(table)
    table.do(starting.attack, "A1", Shoot(table.arm("A1", gun).id, "D2", ("short",)))
    hits_on = needs(table)
    while table.task().ask.key != "save":
        table.roll(2 if table.task().ask.key == "firepower-dice" else 5)
    return hits_on, table.task().ask.bonus


def armed(table):
    """A1 has a boltgun and BS 3+, and D2 has light carapace."""
    table.give("A1", "boltgun", 55)
    table.give("D2", "light-carapace-armour", 80)
    return table
