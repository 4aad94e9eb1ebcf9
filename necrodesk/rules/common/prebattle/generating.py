"""Scenarios that are generated from tables, a roll for each part."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.effects import Row, Table
from necrodesk.model.game import Game
from necrodesk.model.prebattle import ScenarioPart, ScenarioRoll
from necrodesk.model.scenario import Scenario
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.prebattle import side_jobs
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, roll_on
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task


def is_generated(play: Play) -> bool:
    return bool(play.pack.prebattle.rolls)


def part_rolls(play: Play) -> list[ScenarioRoll]:
    """Those that are laid over the scenario."""
    return [each for each in play.pack.prebattle.rolls if each.gives in ("deployment", "crews")]


def _rolls(play: Play) -> list[ScenarioRoll]:
    """A group's own system may have its own table for any of them."""
    own = system_of(play).tables
    return [
        replace(each, table=own.get(each.table.id, each.table))
        for each in play.pack.prebattle.rolls
    ]


def _scenario_of(play: Play, row: Row) -> Scenario:
    """A row of the group's own stands for their scenario of that name, or else for a blank one."""
    known = play.pack.scenarios
    if row.id in known:
        return replace(known[row.id], name=row.name)
    own = (each for each in known.values() if each.name.casefold() == row.name.casefold())
    blank = next(each for each in known.values() if each.blank)
    return next(own, replace(blank, name=row.name, victory=row.text or blank.victory))


def with_parts(play: Play, scenario: Scenario, rolled: dict[str, Row]) -> Scenario:
    """`rolled` has a row by the id of each table that has been rolled on."""
    for roll in part_rolls(play):
        row = rolled.get(roll.table.id)
        if row is None:
            continue
        part = roll.parts.get(row.id, ScenarioPart())
        scenario = replace(
            scenario,
            zones=part.zones or scenario.zones,
            crews=part.crews or scenario.crews,
            reinforcements=part.reinforcements or scenario.reinforcements,
        )
        if roll.gives == "deployment":
            zones = f"{row.name}. {row.text}".strip()
            scenario = replace(scenario, deployment=(zones, *scenario.deployment))
    return scenario


def _put_together(play: Play) -> None:
    """Afresh after each roll, so that any of them can be made again."""
    rolled = play.game.rolled
    for roll in _rolls(play):
        if roll.gives == "scenario" and roll.table.id in rolled:
            scenario = with_parts(play, _scenario_of(play, rolled[roll.table.id]), rolled)
            play.update_game(scenario=scenario, marks=(), counters={}, deeds=())


def _roll_for_part(play: Play, roll: ScenarioRoll) -> Asking[None]:
    sides = play.game.sides
    roller = sides[0 if roll.rolled_by == "challenger" else 1].name
    how = f"{roller} rolls." if play.is_campaign else "Roll, or pick a result that both agree on."
    row = yield from roll_on(replace(roll.table, text=how))
    play.update_game(rolled=play.game.rolled | {roll.table.id: row})
    _put_together(play)
    play.log(row.name)
    yield from apply(play, row.effects, Cause(row.name, row.text, table_id=roll.table.id))


def tasks(play: Play) -> Iterator[Task]:
    for roll in _rolls(play):
        if roll.gives == "side-job":
            yield from side_jobs.first_tasks(play)
        else:
            rule = partial(_roll_for_part, roll=roll)
            yield Task("generate", roll.table.id, Heading(roll.table.name), rule, required=True)


def still_to_roll(play: Play, has_scenario: bool) -> list[Table]:
    """The tables that players who leave the laptop now would need."""
    game = play.game_in_hand
    found = []
    for roll in _rolls(play):
        if roll.gives == "scenario":
            is_known = has_scenario
        elif roll.gives == "side-job":
            is_known = game is not None and all(side.side_jobs for side in game.sides)
        else:
            is_known = game is not None and roll.table.id in game.rolled
        if not is_known:
            found.append(roll.table)
    return found


def rolled_in_words(play: Play, game: Game) -> dict[str, str]:
    """The names of the results that a scenario's own name leaves out, by what was rolled for."""
    said = {}
    for roll in part_rolls(play):
        if roll.table.id in game.rolled:
            said[roll.table.name] = game.rolled[roll.table.id].name
    return said
