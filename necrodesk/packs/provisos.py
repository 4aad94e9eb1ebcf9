"""Refusing a proviso that could never be settled, since its modifier would never count."""

from necrodesk.errors import Refused
from necrodesk.model.abilities import Modifier

# These are worked out for a card, a price or a list, where nobody can be asked anything.
NEVER_ASKED = frozenset((
    "advance-limit", "advance-xp", "affliction", "beyond-the-crew", "bulky-weapons",
    "captive-bounty", "captive-price", "chosen-skills", "costs-actions", "elixir-price",
    "equipment-sets", "escape-attempt", "free-escort", "free-hires", "free-perks", "free-trade",
    "full-bounty", "half-price-implants", "head-bounty", "joining-crews", "leading", "loot-value",
    "perks", "perks-held", "primary-set", "promotion", "repeat-xp", "scenario-credits",
    "secondary-as-primary", "serious-injury", "skill-set", "spare-parts", "starting-powers",
    "staying-on", "turning-in", "universal-start", "victims-injury", "weapon-slots",
    "left-on-the-table", "sold-to-others", "all-rewards", "all-xp", "alliance-test",
    "captive-deals", "income-dice", "lawful-ally", "lawful-sale", "scenario-double", "sells-for",
    "worth-as-captive", "rigged-dice", "changing-hands", "facing-weapons", "having-friends",
    "twin-skill", "using-power", "place-in-the-draw", "own-abilities",
))  # fmt: skip
# These can ask, but are not tests, so there is no natural roll to go by.
NEVER_TESTED = frozenset((
    "crew-size", "exploring", "foraging", "haggling", "head-money", "naming-the-stake",
    "repair-job", "reward:credits", "sale", "sale-loses", "territory-income", "tinkering",
))  # fmt: skip


def check_provisos(modifier: Modifier) -> None:
    if modifier.natural and modifier.to in NEVER_ASKED | NEVER_TESTED:
        raise Refused(f"“natural”: “{modifier.to}” is not a test, so it has no natural roll.")
    if modifier.to in NEVER_ASKED:
        for field in ("asks", "optional", "tests", "rolls"):
            if getattr(modifier, field):
                raise Refused(
                    f"“{field}”: Necrodesk cannot stop to ask or to roll when it works out "
                    f"“{modifier.to}”. Take the condition out, or make the rule a reminder."
                )
