"""Finding an entry of the rules by its section and its id."""

from collections.abc import Mapping
from functools import lru_cache
from typing import get_args

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.allies import Clause
from necrodesk.model.house_rules import Entry, Section
from necrodesk.model.packs import Goods
from necrodesk.model.territories import Territory
from necrodesk.packs import EditionPack
from necrodesk.packs.overlay import entries_in
from necrodesk.packs.reading import toml_files
from necrodesk.packs.systems import FOLDER, read_system
from necrodesk.rules.common.campaign.gang_abilities import boon_key, pays_by_itself
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play

SECTIONS: tuple[Section, ...] = get_args(Section)
_IN_THE_CATALOGUE = (
    "gang_types", "fighter_types", "goods", "lists", "skills", "special_rules", "traits",
    "tactics", "powers", "articles", "subtypes",
)  # fmt: skip
_ABILITY_KINDS = {
    "skills": "skill",
    "special_rules": "rule",
    "traits": "trait",
    "subtypes": "subtype",
    "goods": "gear",
    "powers": "power",
    "articles": "article",
    "tactics": "tactic",
    "injuries": "injury",
    "addictions": "injury",
}
_OF_AN_INGREDIENT = "gear:elixir-"


@lru_cache(maxsize=2)
def _nested_entries(pack: EditionPack) -> dict[Section, dict[str, Entry]]:
    """Those that lie anywhere in the TOML files, by section and id."""
    scopes: list[tuple[str, object]] = [
        ("", (pack.edition, pack.abilities, pack.roster, pack.glossary)),
        ("", (pack.allies, pack.chems, pack.choices)),
    ]
    for system in map(read_system, toml_files(FOLDER)):
        if pack.edition.id in system.editions:
            scopes.append((system.id, pack.ruled(system.calendar, system.id)))
            folders = *system.data, *system.side_data
            scopes += [(folder, pack.system_data(folder)) for folder in folders]
    found: dict[Section, dict[str, Entry]] = {}
    for scope, data in scopes:
        for section, key, entry in entries_in(data, scope):
            found.setdefault(section, {}).setdefault(key, entry)
    # A Boon that pays by its own fields has an empty ability, for a house rule to switch off.
    for place, territory in found.get("territories", {}).items():
        assert isinstance(territory, Territory)
        folder, _, source = place.partition("/")
        for boon in filter(pays_by_itself, territory.boons):
            key = f"{folder}/{boon_key(replace(territory, source=source), boon)}"
            found["abilities"].setdefault(key, pack.house.abilities.get(key, Ability()))
    return found


def entries_of(pack: EditionPack, section: Section) -> Mapping[str, Entry]:
    """All that the pack has of that kind, by id."""
    found: Mapping[str, Entry]
    if section in _IN_THE_CATALOGUE:
        found = getattr(pack.catalogue, section)
    elif section in ("tables", "scenarios"):
        found = getattr(pack, section)
    else:
        found = _nested_entries(pack).get(section, {})
    return found


def own_ability_key(section: Section, key: str) -> str:
    """That which an entry's ability has, or would have. It is empty for a kind with none."""
    if section == "ingredients":
        return f"{_OF_AN_INGREDIENT}{key}"
    return f"{_ABILITY_KINDS[section]}:{key}" if section in _ABILITY_KINDS else ""


def has_a_carrier(pack: EditionPack, ability_key: str) -> bool:
    kind, _, entry_id = ability_key.partition(":")
    if ability_key.startswith(_OF_AN_INGREDIENT):
        return ability_key.removeprefix(_OF_AN_INGREDIENT) in entries_of(pack, "ingredients")
    if kind == "skill" and any(entry_id in each.rows for each in pack.perks.values()):
        return True
    sections = [each for each in SECTIONS if _ABILITY_KINDS.get(each) == kind]
    return any(entry_id in entries_of(pack, section) for section in sections)


def _keys_of_options(pack: EditionPack, choice_id: str) -> list[str]:
    """A skill or a rule that an option grants is an entry of its own."""
    keys = []
    for option in pack.choices[choice_id].options:
        keys += [f"choice:{choice_id}/{option.id}", *option.grants]
    return [each for each in dict.fromkeys(keys) if each in pack.abilities_of("choice")]


def ability_keys(play: Play, section: Section, key: str) -> list[str]:
    """Of the abilities that play an entry, such as a skill or a Territory's Boons."""
    if section == "territories":
        folder, _, source = key.partition("/")
        boons = entries_of(play.pack, "abilities")
        whole, start = f"{folder}/territory:{source}", f"{folder}/boon:{source}/"
        as_a_stake = f"battlefield:{source}"
        return [each for each in boons if each in (whole, as_a_stake) or each.startswith(start)]
    if section == "structures":
        own = key.replace("/", "/structure:", 1)
        known = entries_of(play.pack, "abilities")
        return [each for each in known if each == own or each.startswith(f"{own}/")]
    if section == "abilities":
        return [key]
    if section == "clauses":
        clause = entries_of(play.pack, section).get(key)
        return [clause.ability] if isinstance(clause, Clause) and clause.ability else []
    if section == "choices":
        return _keys_of_options(play.pack, key) if key in play.pack.choices else []
    wanted, pack = own_ability_key(section, key), play.pack
    found = [wanted] if wanted in pack.abilities else []
    for folder in system_of(play).data:
        data = pack.system_data(folder)
        if wanted in data.abilities and data.edition in ("", pack.edition.id):
            found.append(f"{folder}/{wanted}")
    return found


def territory_key(play: Play, source: str) -> str:
    """The id that a house rule for this campaign's Territory has. Empty, if it has no such one."""
    if source in system_of(play).territories:
        return ""  # It is changed with the group's own system, and not by a house rule.
    for folder in reversed(system_of(play).data):
        if source in play.pack.system_data(folder).territories:
            return f"{folder}/{source}"
    return ""


def name_of(pack: EditionPack, key: str, entry: Entry) -> str:
    if isinstance(entry, dict):
        kind = pack.catalogue.fighter_types.get(key)
        return f"{kind.name if kind else key}'s list"
    if isinstance(entry, Ability) and not entry.name and not hasattr(entry, "id"):
        return key
    return entry.item.name if isinstance(entry, Goods) else getattr(entry, "name", key)
