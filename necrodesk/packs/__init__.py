"""Reads and checks the rule data. Nothing is read before it is needed."""

from functools import cache, cached_property

from necrodesk.model.packs import Aliases, Edition, HouseMix, SixStep
from necrodesk.model.roster import EditionId
from necrodesk.model.roster_rules import RosterRules
from necrodesk.model.scenario import Scenario
from necrodesk.packs.catalogue import Catalogue
from necrodesk.packs.reading import read_scenario, read_toml, resource, toml_files


class EditionPack:
    def __init__(self, edition: EditionId) -> None:
        self._folder = resource("packs") / edition

    @cached_property
    def edition(self) -> Edition:
        return read_toml(Edition, *toml_files(self._folder / "edition"))

    @cached_property
    def roster(self) -> RosterRules:
        return read_toml(RosterRules, self._folder / "roster.toml")

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self._folder / "catalogue")

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        folder = self._folder / "scenarios"
        found = (read_scenario(file, folder / "parts") for file in toml_files(folder))
        return {each.id: each for each in found}

    @cached_property
    def aliases(self) -> Aliases:
        source = self._folder / "aliases.toml"
        return read_toml(Aliases, source) if source.is_file() else Aliases()

    @cached_property
    def six_step(self) -> SixStep:
        return read_toml(SixStep, *toml_files(resource("packs") / "classic" / "six-step"))

    @cached_property
    def house_mix(self) -> HouseMix:
        return read_toml(HouseMix, resource("packs") / "house-mix.toml")


@cache
def shipped(edition: EditionId) -> EditionPack:
    """All the rule data that a campaign of this edition plays by."""
    return EditionPack(edition)


@cache
def suggested_names() -> list[str]:
    return read_toml(dict[str, list[str]], resource("names.toml"))["names"]
