"""A group's own rules: whole entries that replace the pack's by id, or add to them."""

from typing import Literal

from necrodesk.model.base import Value
from necrodesk.model.effects import Table
from necrodesk.model.packs import FighterType, GangType, Goods, Listing
from necrodesk.model.scenario import Scenario

Section = Literal["gang_types", "fighter_types", "goods", "lists", "tables", "scenarios"]
Entry = GangType | FighterType | Goods | dict[str, Listing] | Table | Scenario


class HouseRules(Value, frozen=True):
    gang_types: dict[str, GangType] = {}
    fighter_types: dict[str, FighterType] = {}
    goods: dict[str, Goods] = {}
    lists: dict[str, dict[str, Listing]] = {}  # by fighter type
    tables: dict[str, Table] = {}
    scenarios: dict[str, Scenario] = {}
    # Every id that was ever changed, so that a reset is offered to rosters too.
    touched: tuple[str, ...] = ()

    def section(self, name: Section) -> dict[str, Entry]:
        found: dict[str, Entry] = getattr(self, name)
        return found
