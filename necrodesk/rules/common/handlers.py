"""The shared modules that hold handlers of effects. To add one, import it here."""

# ruff: noqa: F401

from types import ModuleType

from necrodesk.rules.common.aftermath import captives, lasting
from necrodesk.rules.common.attacks import ammo, blasts, refitting, starting
from necrodesk.rules.common.battle import (
    activation,
    benefits,
    bystanders,
    checks,
    deeds,
    endings,
    falls,
    given,
    harm,
    marks,
    nerve,
    reinforcements,
    reminders,
    scenario_effects,
    staying,
    takings,
)
from necrodesk.rules.common.campaign import (
    boon_payments,
    cycles,
    enduring,
    events,
    forfeits,
    roster_effects,
)
from necrodesk.rules.common.chems import after_effects, dosing, elixirs, refills
from necrodesk.rules.common.prebattle import crews, scenarios, tactics
from necrodesk.rules.common.roster import (
    characters,
    choosing,
    evolving,
    gaining_perks,
    gear,
    gifts,
    healing,
    hiring,
    injuries,
    keeping,
    learning_powers,
    malfunctions,
    refounding,
    selling,
    shop,
    skills,
    territories,
)
from necrodesk.rules.common.sidelines import dealings, free_hires, rebuilding
from necrodesk.rules.common.tactics import card_effects, crew_effects, weapon_effects
from necrodesk.rules.common.vehicles import damage
from necrodesk.rules.engine import effects

MODULES = tuple(each for each in globals().values() if isinstance(each, ModuleType))
