"""The shape of a pack's `pre-battle.toml`: where its edition sets a battle up in its own way."""

from typing import Literal

from necrodesk.model.base import Category, Value
from necrodesk.model.effects import Table
from necrodesk.model.scenario import CrewRule, Reinforcements, Whose, XpReward, Zone


class ScenarioPart(Value, frozen=True):
    """What one row of a table settles. Whatever it gives replaces the scenario's own."""

    zones: tuple[Zone, ...] = ()
    crews: dict[Whose, CrewRule] = {}
    reinforcements: dict[Whose, Reinforcements] = {}


class ScenarioRoll(Value, frozen=True):
    """One of the tables from which a scenario is generated."""

    table: Table
    # What a row's id names: a scenario, one of `parts`, or the ability "side-job:ID".
    gives: Literal["scenario", "deployment", "crews", "side-job"]
    rolled_by: Literal["challenger", "challenged", "each"] = "challenger"
    parts: dict[str, ScenarioPart] = {}


class RosterTactics(Value, frozen=True):
    """A gang owns only the tactics that it has rolled."""

    table: Table  # its rows' ids are the tactics'
    on_joining: dict[Category, int] = {}  # the rolls that a recruit brings


class PreBattle(Value, frozen=True):
    rolls: tuple[ScenarioRoll, ...] = ()  # with none, a scenario is picked by name
    tactics: RosterTactics | None = None  # with none, a gang has a deck of its choice
    stake_xp: dict[str, tuple[XpReward, ...]] = {}  # what a battle over that Territory adds
    hires_with_crews: bool = False  # the higher rating first; otherwise before the scenario
    hangers_on_fight: bool = False  # they may be picked, and may be kept out of any draw
