"""The tables, Territories and abilities of the system that is being played."""

from collections.abc import Mapping

from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability
from necrodesk.model.effects import Table
from necrodesk.model.packs import SystemData
from necrodesk.model.territories import Territory
from necrodesk.packs.systems import data_folders
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.memory import Memory
from necrodesk.rules.engine.play import Play

_ABILITIES: Memory[dict[str, Ability]] = Memory()

_OPTIONAL_HOME = "settlement"  # that a setting gives each gang, in a system with none of its own


def own_data(play: Play) -> list[SystemData]:
    system = system_of(play)
    return [play.pack.system_data(folder) for folder in (*system.data, *system.borrows)]


def system_table(play: Play, table_id: str) -> Table:
    """The system's own or, since a house rule may borrow one, any other of that id."""
    if table_id in system_of(play).tables:
        return system_of(play).tables[table_id]
    for data in own_data(play):
        if table_id in data.tables:
            return data.tables[table_id]
    if table_id in play.pack.edition.tables:
        return play.pack.edition.tables[table_id]
    if table_id not in play.pack.tables:
        raise Refused(f"These rules have no table called “{table_id}”.")
    return play.pack.tables[table_id]


def optional_home(play: Play) -> str:
    """The key of the home that a setting gives each gang, or nothing. No pool is to have one."""
    if not settings.is_chosen(play, "home", _OPTIONAL_HOME):
        return ""
    folder = system_of(play).holdings.home_data
    if folder not in data_folders(play.pack.edition.id):
        return ""
    is_there = _OPTIONAL_HOME in play.pack.system_data(folder).territories
    return _OPTIONAL_HOME if is_there else ""


def system_territories(play: Play) -> dict[str, Territory]:
    found: dict[str, Territory] = {}
    if home := optional_home(play):
        found[home] = play.pack.system_data(system_of(play).holdings.home_data).territories[home]
    for folder in system_of(play).data:
        found |= play.pack.system_data(folder).territories
    return found | system_of(play).territories


def scenario_table(play: Play) -> Table | None:
    system = system_of(play)
    table_id = calendar.phase(play).scenario_table or system.scenario_table
    for tables in (system.tables, play.pack.edition.tables):
        if table_id in tables:
            return tables[table_id]
    for data in own_data(play):
        if table_id in data.tables:
            return data.tables[table_id]
    return None


def starting_credits(play: Play) -> int:
    credits = system_of(play).starting_credits
    return play.pack.roster.budget if credits is None else credits


def dealt_territories(play: Play) -> dict[str, Territory]:
    """The system's, if they belong to the campaign and are not each gang's own."""
    return {} if system_of(play).holdings.owned else system_territories(play)


def other_territories(play: Play) -> list[dict[str, Territory]]:
    """Those of each system but this one."""
    folders = data_folders(play.pack.edition.id)
    others = [folder for folder in folders if folder not in system_of(play).data]
    return [play.pack.system_data(folder).territories for folder in others]


def system_abilities(play: Play) -> Mapping[str, Ability]:
    """By key. A modern namesake of a classic skill or item has rules of its own."""
    own, edition = own_data(play), play.pack.edition
    key = f"{edition.id}/{system_of(play).id}/{len(own)}"
    return _ABILITIES.recall(key, tuple(own), lambda: _joined_abilities(own, edition.id))


def _joined_abilities(own: list[SystemData], edition_id: str) -> dict[str, Ability]:
    found: dict[str, Ability] = {}
    for data in own:
        if data.edition in ("", edition_id):
            found |= data.abilities
        else:
            found |= data.borrowed_gear
            # A system's Territories are the same, whichever edition fights over them.
            found |= {k: a for k, a in data.abilities.items() if k.startswith("territory:")}
    return found
