"""A group's own rules: whole entries that replace the pack's by id, or add to them."""

from typing import Literal

from necrodesk.model.abilities import Ability
from necrodesk.model.alignment import Intrigue, ReputationReward
from necrodesk.model.allies import Ally, Clause
from necrodesk.model.base import Value
from necrodesk.model.chems import Addiction, Elixir, Ingredient
from necrodesk.model.choices import LastingChoice
from necrodesk.model.cycle_work import CycleAction, CyclePromotion, CycleRates, InsteadOfIncome
from necrodesk.model.effects import Injure, Table
from necrodesk.model.glossary import Term
from necrodesk.model.packs import (
    Condition,
    FighterType,
    GangType,
    Goods,
    Ladder,
    Listing,
    OptionalRule,
    SpecialRule,
    Subtype,
    TacticCard,
    Trait,
)
from necrodesk.model.powers import Article, Power
from necrodesk.model.roster import Skill
from necrodesk.model.scenario import Scenario
from necrodesk.model.settlements import Location, StructureType
from necrodesk.model.system import Phase, Triumph
from necrodesk.model.territories import Territory

Section = Literal[
    "gang_types", "fighter_types", "goods", "lists", "tables", "scenarios",
    "skills", "special_rules", "traits", "tactics", "injuries", "conditions", "optional_rules",
    "terms", "abilities", "territories", "ladders", "phases", "triumphs", "powers", "articles",
    "allies", "clauses", "elixirs", "ingredients", "addictions", "choices", "subtypes",
    "cycle_actions", "cycle_promotions", "cycle_rates", "instead_of_income",
    "intrigues", "reputation_rewards", "locations", "structures",
]  # fmt: skip
Entry = Value | dict[str, Listing]

# The sections that share one editor and one form in a pack file, each with its kind of entry.
PLAIN_SECTIONS: dict[Section, type[Value]] = {
    "skills": Skill,
    "special_rules": SpecialRule,
    "traits": Trait,
    "tactics": TacticCard,
    "injuries": Injure,
    "conditions": Condition,
    "optional_rules": OptionalRule,
    "terms": Term,
    "abilities": Ability,
    "territories": Territory,
    "ladders": Ladder,
    "phases": Phase,
    "triumphs": Triumph,
    "powers": Power,
    "articles": Article,
    "allies": Ally,
    "clauses": Clause,
    "elixirs": Elixir,
    "ingredients": Ingredient,
    "addictions": Addiction,
    "choices": LastingChoice,
    "subtypes": Subtype,
    "cycle_actions": CycleAction,
    "cycle_promotions": CyclePromotion,
    "cycle_rates": CycleRates,
    "instead_of_income": InsteadOfIncome,
    "intrigues": Intrigue,
    "reputation_rewards": ReputationReward,
    "locations": Location,
    "structures": StructureType,
}
# Of these, a house rule changes the words and the figures. The rules rely on the rest.
FIXED_IN_SHAPE: tuple[Section, ...] = (
    "allies", "clauses", "elixirs", "ingredients", "addictions", "choices", "subtypes",
    "cycle_actions", "cycle_promotions", "cycle_rates", "instead_of_income",
    "intrigues", "reputation_rewards", "locations", "structures",
)  # fmt: skip


class HouseRules(Value, frozen=True):
    gang_types: dict[str, GangType] = {}
    fighter_types: dict[str, FighterType] = {}
    goods: dict[str, Goods] = {}
    lists: dict[str, dict[str, Listing]] = {}  # by fighter type
    tables: dict[str, Table] = {}
    scenarios: dict[str, Scenario] = {}
    skills: dict[str, Skill] = {}
    special_rules: dict[str, SpecialRule] = {}
    traits: dict[str, Trait] = {}
    tactics: dict[str, TacticCard] = {}
    powers: dict[str, Power] = {}
    articles: dict[str, Article] = {}
    injuries: dict[str, Injure] = {}
    conditions: dict[str, Condition] = {}
    optional_rules: dict[str, OptionalRule] = {}
    terms: dict[str, Term] = {}
    abilities: dict[str, Ability] = {}
    allies: dict[str, Ally] = {}
    clauses: dict[str, Clause] = {}
    elixirs: dict[str, Elixir] = {}
    ingredients: dict[str, Ingredient] = {}
    addictions: dict[str, Addiction] = {}
    choices: dict[str, LastingChoice] = {}
    subtypes: dict[str, Subtype] = {}
    # A system's own entries have its folder before their ids, as in "dominion/old-ruins".
    territories: dict[str, Territory] = {}
    intrigues: dict[str, Intrigue] = {}
    reputation_rewards: dict[str, ReputationReward] = {}
    ladders: dict[str, Ladder] = {}
    phases: dict[str, Phase] = {}
    triumphs: dict[str, Triumph] = {}
    cycle_actions: dict[str, CycleAction] = {}
    cycle_promotions: dict[str, CyclePromotion] = {}
    cycle_rates: dict[str, CycleRates] = {}
    instead_of_income: dict[str, InsteadOfIncome] = {}
    locations: dict[str, Location] = {}
    structures: dict[str, StructureType] = {}
    # Every id that was ever changed, so that a reset is offered to rosters too.
    touched: tuple[str, ...] = ()

    def section(self, name: Section) -> dict[str, Entry]:
        found: dict[str, Entry] = getattr(self, name)
        return found
