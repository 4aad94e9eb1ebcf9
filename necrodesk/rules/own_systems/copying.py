"""The start of a group's own system, and what it draws from the shipped data."""

from msgspec.structs import replace

from necrodesk.model.effects import PlayScenario, RoadScenario, Table
from necrodesk.model.system import SystemRules, WithEdition
from necrodesk.model.territories import Territory
from necrodesk.packs import EditionPack
from necrodesk.packs.tables import values_in
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.system import System, system_of
from necrodesk.rules.engine.play import Play


def edition_of(system: SystemRules) -> str:
    """A group's own is for just one."""
    return next(iter(system.editions))


def words_of(system: SystemRules) -> WithEdition:
    return system.editions[edition_of(system)]


def named(system: SystemRules, name: str, about: str) -> SystemRules:
    words = replace(words_of(system), name=name, about=about)
    return replace(system, editions={edition_of(system): words})


def copy_of(shipped: System, edition_id: str) -> SystemRules:
    """It plays just as the original does. It has no id until it is first kept."""
    words = shipped.editions[edition_id]
    own_words = WithEdition(words.name, words.about, "house rule", start_offer=words.start_offer)
    rules = SystemRules(**{name: getattr(shipped, name) for name in SystemRules.__struct_fields__})
    return replace(rules, id="", based_on=shipped.id, editions={edition_id: own_words})


def as_played(play: Play) -> SystemRules:
    """The campaign's system, with its phases as the Arbitrator and the house rules have them."""
    system = play.campaign.own_system or copy_of(system_of(play), play.campaign.edition)
    phases = tuple(each for each in calendar.phases(play) if each.cycles)
    return replace(system, calendar=replace(calendar.rules(play), phases=phases))


def shipped_territories(pack: EditionPack, system: SystemRules) -> dict[str, Territory]:
    found: dict[str, Territory] = {}
    for folder in system.data:
        found |= pack.system_data(folder).territories
    return found


def territories_of(pack: EditionPack, system: SystemRules) -> dict[str, Territory]:
    return shipped_territories(pack, system) | system.territories


def generating_tables(pack: EditionPack) -> dict[str, Table]:
    """Of an edition that puts a scenario together from several rolls, the table that names it."""
    return {each.table.id: each.table for each in pack.prebattle.rolls if each.gives == "scenario"}


def scenario_table_ids(pack: EditionPack, system: SystemRules) -> list[str]:
    """Of all the tables on which it may roll for a scenario."""
    named = [*generating_tables(pack), system.scenario_table]
    for folder in system.data:  # A part may have one for each phase, or for each region.
        for key, table in pack.system_data(folder).tables.items():
            if any(isinstance(each, PlayScenario | RoadScenario) for each in values_in(table)):
                named.append(key)
    return [key for key in dict.fromkeys(named) if table_of(pack, system, key)]


def table_of(pack: EditionPack, system: SystemRules, table_id: str) -> Table | None:
    folders = *system.data, *system.borrows
    places = [system.tables, *(pack.system_data(folder).tables for folder in folders)]
    for tables in (*places, pack.edition.tables, generating_tables(pack)):
        if table_id in tables:
            return tables[table_id]
    return None
