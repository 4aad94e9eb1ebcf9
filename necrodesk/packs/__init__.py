"""Reads and checks the rule data. Nothing is read before it is needed."""

from collections.abc import Callable
from functools import cache, cached_property
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, TypeVar

from necrodesk.model.abilities import Ability
from necrodesk.model.allies import Allies
from necrodesk.model.chems import Chems
from necrodesk.model.choices import LastingChoice
from necrodesk.model.effects import Table
from necrodesk.model.glossary import Glossary
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import Aliases, EditionData, SystemData
from necrodesk.model.perks import PerkList
from necrodesk.model.prebattle import PreBattle
from necrodesk.model.roster_rules import RosterRules
from necrodesk.model.scenario import Scenario
from necrodesk.packs.overlay import laid_over
from necrodesk.packs.reading import read_scenario, read_toml, resource, toml_files
from necrodesk.packs.systems import data_files, data_folders
from necrodesk.packs.tables import tables_in

if TYPE_CHECKING:
    from necrodesk.packs.catalogue import Catalogue

T = TypeVar("T")

_NONE = HouseRules()
_read_once: Callable[..., Any] = cache(read_toml)
_scenario_once: Callable[..., Scenario] = cache(read_scenario)
_shipped: dict[Traversable, "EditionPack"] = {}
_latest: dict[Traversable, "EditionPack"] = {}  # the last that was wanted with house rules


class EditionPack:
    """The data in one edition's folder, with a group's house rules laid over it."""

    def __init__(self, folder: Traversable, house: HouseRules = _NONE) -> None:
        self._folder = folder
        self.house = house
        self._system_data: dict[str, SystemData] = {}
        self._abilities: dict[str, dict[str, Ability]] = {}  # by kind, and then by key

    @property
    def as_shipped(self) -> "EditionPack":
        """The same pack, with no house rules."""
        return pack_in(self._folder)

    def with_house_rules(self, house: HouseRules) -> "EditionPack":
        """The same pack, with these house rules in place of its own."""
        return pack_in(self._folder, house)

    def ruled(self, data: T, scope: str = "") -> T:
        """This rule data, with the house rules laid over it."""
        return data if self.house == _NONE else laid_over(data, self.house, scope)

    def _read(self, shape: type[T], *sources: Traversable) -> T:
        found: T = _read_once(shape, *sources)
        return self.ruled(found)

    @property
    def scenario_parts(self) -> Traversable:
        return self._folder / "scenarios" / "parts"

    @cached_property
    def edition(self) -> EditionData:
        return self._read(EditionData, *toml_files(self._folder / "edition"))

    def abilities_of(self, kind: str) -> dict[str, Ability]:
        """Those whose keys begin with this, such as "skill". Each kind has a folder."""
        if kind not in self._abilities:
            files = toml_files(self._folder / "abilities" / kind)
            shipped = self._read(dict[str, Ability], *files) if files else {}
            house = {k: a for k, a in self.house.abilities.items() if k.startswith(f"{kind}:")}
            self._abilities[kind] = house | shipped
        return self._abilities[kind]

    def ability(self, key: str) -> Ability | None:
        return self.abilities_of(key.partition(":")[0]).get(key)

    @property
    def ability_kinds(self) -> list[str]:
        folder = self._folder / "abilities"
        kinds = {each.name for each in folder.iterdir()} if folder.is_dir() else set()
        kinds |= {key.partition(":")[0] for key in self.house.abilities}
        # A key with a system's folder before its kind is that system's.
        return sorted(kind for kind in kinds if "/" not in kind)

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        """Of every kind, by key. Play uses `ability`, which reads only the kind that it needs."""
        found: dict[str, Ability] = {}
        for kind in self.ability_kinds:
            found |= self.abilities_of(kind)
        return found

    @cached_property
    def roster(self) -> RosterRules:
        return self._read(RosterRules, self._folder / "roster.toml")

    @cached_property
    def choices(self) -> dict[str, LastingChoice]:
        """What gangs and fighters choose for good, by id."""
        return self._read(dict[str, LastingChoice], *toml_files(self._folder / "choices"))

    @cached_property
    def chems(self) -> Chems:
        source = self._folder / "chems.toml"
        return self._read(Chems, source) if source.is_file() else Chems()

    @cached_property
    def prebattle(self) -> PreBattle:
        source = self._folder / "pre-battle.toml"
        return self._read(PreBattle, source) if source.is_file() else PreBattle()

    @cached_property
    def perks(self) -> dict[str, PerkList]:
        source = self._folder / "perks.toml"
        return self._read(dict[str, PerkList], source) if source.is_file() else {}

    @cached_property
    def allies(self) -> Allies:
        from necrodesk.packs.allies import allies_in  # Kept out of start-up.

        return self.ruled(allies_in(self._folder))

    @cached_property
    def catalogue(self) -> "Catalogue":
        # Kept out of start-up.
        from necrodesk.packs.catalogue import Catalogue, rules_for_catalogue

        house = rules_for_catalogue(self.house)
        if house == _NONE and self.house != _NONE:
            return self.as_shipped.catalogue
        characteristics = [each.id for each in self.edition.characteristics]
        book = None if house == _NONE else self.as_shipped.catalogue
        return Catalogue(self._folder / "catalogue", characteristics, house, book)

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        files = toml_files(self._folder / "scenarios")
        found = {each.id: each for each in (_scenario_once(f, self.scenario_parts) for f in files)}
        return self.ruled(found | self.house.scenarios)

    @property
    def parts(self) -> tuple[object, ...]:
        """All of its data, read in full."""
        names = [
            name for name, part in vars(EditionPack).items() if isinstance(part, cached_property)
        ]
        own = [getattr(self, name) for name in names if name != "tables"]
        return (*own, *map(self.system_data, data_folders(self.edition.id)))

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Every table that is rolled on, by its id."""
        found = tables_in(self.parts)
        # Of two with one id, that which the rules roll on wins over one within an effect.
        return {each.id: each for each in found} | {
            each.id: each for each in found if each.rolled_for
        }

    @cached_property
    def glossary(self) -> Glossary:
        return self._read(Glossary, self._folder / "glossary.toml")

    @cached_property
    def aliases(self) -> Aliases:
        sources = (resource("packs") / "spellings.toml", self._folder / "aliases.toml")
        return read_toml(Aliases, *(each for each in sources if each.is_file()))

    def system_data(self, folder: str) -> SystemData:
        if folder not in self._system_data:
            self._system_data[folder] = self.ruled(
                _read_once(SystemData, *data_files(folder)), folder
            )
        return self._system_data[folder]


def pack_in(folder: Traversable, house: HouseRules = _NONE) -> EditionPack:
    """All the rule data that a campaign plays by."""
    if house == _NONE:
        if folder not in _shipped:
            _shipped[folder] = EditionPack(folder)
        return _shipped[folder]
    known = _latest.get(folder)
    if known is None or (known.house is not house and known.house != house):
        known = _latest[folder] = EditionPack(folder, house)
    return known


@cache
def suggested_names() -> list[str]:
    return read_toml(dict[str, list[str]], resource("names.toml"))["names"]
