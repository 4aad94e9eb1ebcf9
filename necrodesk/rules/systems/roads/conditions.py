"""The Region and the Season of a battle, and the ground and the weather that they bring."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability
from necrodesk.model.effects import ChangeWeather, Row, Table
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.aftermath.scenario_ways import ways_of
from necrodesk.rules.common.battle.visibility import limits_sight
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.features import Feature
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, roll_on
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.systems.roads.data import FOLDER, figures

# Keys of `Game.rolled`, and slots of abilities. A passing weather has come during the battle.
REGION, GROUND, WEATHER, PASSING = "region", "ground", "weather", "passing-weather"


def table_called(play: Play, table_id: str) -> Table:
    """A battle in the wastes can be fought in any system, so these are not only its own."""
    known = play.pack.system_data(FOLDER).tables | system_of(play).tables
    if table_id not in known:
        raise Refused(f"These rules have no table called “{table_id}”.")
    return known[table_id]


def _leads_on(play: Play, table: Table, row: Row) -> str:
    """The id of the table that a row stands for. One that a house rule added takes the first's."""
    known = play.pack.system_data(FOLDER).tables
    return row.id if row.id in known else play.pack.as_shipped.tables[table.id].rows[0].id


# The Region and the Season


def _region_of_the_stake(play: Play) -> str:
    stake = play.game.stake
    section = figures().sections.get(stake.source) if stake else None
    if section is None or settings.is_chosen(play, "region", "rolled"):
        return ""
    return section.region


def region(play: Play) -> Asking[str]:
    """The id of its table. It is rolled once, when it is first wanted, unless the stake says."""
    if known := _region_of_the_stake(play):
        return known
    table = table_called(play, "regions")
    if REGION not in play.game.rolled:
        row = yield from roll_on(table)
        play.update_game(rolled=play.game.rolled | {REGION: row})
    return _leads_on(play, table, play.game.rolled[REGION])


def _season(play: Play) -> Asking[str]:
    """The phase's tags fix it, or name a table for the phase's first or last cycle."""
    phase, now = calendar.phase(play), calendar.now(play)
    tags = dict(tag.split(":", 1) for tag in phase.tags if ":" in tag)
    cycles = [number for number, each in enumerate(calendar.plan(play), 1) if each.id == phase.id]
    table_id = "seasons"
    if "first" in tags and [now] == cycles[:1]:
        table_id = tags["first"]
    elif "last" in tags and [now] == cycles[-1:]:
        table_id = tags["last"]
    elif "season" in tags:
        return tags["season"]
    table = table_called(play, table_id)
    return _leads_on(play, table, (yield from roll_on(table)))


# What they bring


def _ability_of(play: Play, key: str, row: Row) -> Ability:
    """A row that has none is only kept in view."""
    ability = replace(play.pack.ability(key) or Ability(), name=row.name, text=row.text)
    if not limits_sight(ability):
        return ability
    text = f"{row.text} Every weapon uses its Long range accuracy."
    return replace(ability, text=text, grants=(*ability.grants, "weather:poor-visibility"))


def _clear(play: Play, slot: str) -> None:
    game = play.game
    if slot in game.rolled:
        abilities = tuple(each for each in game.abilities if each.slot != slot)
        rolled = {key: row for key, row in game.rolled.items() if key != slot}
        play.update_game(abilities=abilities, rolled=rolled)


def bring(play: Play, slot: str, row: Row) -> Asking[None]:
    """In place of whatever was in that slot."""
    _clear(play, slot)
    kind = GROUND if slot == GROUND else WEATHER
    ability = replace(_ability_of(play, f"{kind}:{row.id}", row), slot=slot)
    game = play.game
    play.update_game(abilities=(*game.abilities, ability), rolled=game.rolled | {slot: row})
    play.log(row.name)
    yield from apply(play, row.effects, Cause(row.name, row.text))


def _roll_for(play: Play, slot: str) -> Asking[None]:
    table_id = yield from (region(play) if slot == GROUND else _season(play))
    yield from bring(play, slot, (yield from roll_on(table_called(play, table_id))))


@handles(ChangeWeather)
def _change_weather(play: Play, effect: ChangeWeather, cause: Cause) -> Asking[None]:
    table = table_called(play, effect.season)
    row = next((each for each in table.rows if each.id and each.id == effect.weather), None)
    yield from bring(play, PASSING, row or (yield from roll_on(table)))


def _has_its_own_weather(play: Play) -> bool:
    return any(isinstance(way.effect, ChangeWeather) for way in ways_of(play.scenario))


def _is_in_the_wastes(play: Play) -> bool:
    return FOLDER in system_of(play).data or play.scenario.in_the_wastes


def forget(play: Play) -> None:
    for slot in (GROUND, WEATHER):
        _clear(play, slot)


class BattlefieldConditions(Feature):
    def on_new_scenario(self, play: Play) -> None:
        forget(play)

    def scenario_tasks(self, play: Play) -> Iterator[Task]:
        if not _is_in_the_wastes(play):
            return
        rule = partial(_roll_for, slot=GROUND)
        yield Task("conditions", GROUND, Heading("Ground"), rule, required=True)
        if not _has_its_own_weather(play):
            rule = partial(_roll_for, slot=WEATHER)
            yield Task("conditions", WEATHER, Heading("Weather"), rule, required=True)
