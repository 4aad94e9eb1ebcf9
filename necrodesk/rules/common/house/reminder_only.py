"""What an ability comes to when a group has switched it to a mere reminder."""

from necrodesk.model.abilities import Ability, Juncture, Modifier
from necrodesk.model.effects import Moment
from necrodesk.rules.common.campaign.gang_abilities import boon_key
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.house.played import as_note
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.engine.abilities import catalogue_words
from necrodesk.rules.engine.play import Play

# A reminder about one of these tests is a note on the roll, whoever lends the ability.
_TESTS = (
    "S", "T", "I", "Ld", "Cl", "Wil", "Int", "nerve", "rally", "flee", "bottle", "ammo",
    "recovery", "unpinning", "retreat", "spotting", "break-free", "footing", "terminal",
    "casket-lock", "force-door", "dazzling", "resisting-by-will", "resisting-whispers",
)  # fmt: skip
# One about these is shown as the attack is set up, since few of them are dice.
_OF_A_SHOT = (
    "BS", "ammo-tests", "firepower", "target-priority", "pinning", "backfire", "blast-aim",
    "blast-hits", "careful-aim", "guns", "keep-ammo", "landing", "line-accuracy-short",
    "line-ammo", "line-ap", "line-trait-figure", "line-traits", "own-gun", "reload", "second-gun",
    "second-shot", "second-target", "shooting-skill", "short-accuracy", "shots", "spare-ammo",
    "twin-guns",
)  # fmt: skip
_OF_A_FIGHT = (
    "WS", "attacks", "attack-dice", "parry", "combat-skill", "combat-score", "fumbles",
    "ap-by-strength", "assist", "being-parried", "cancelled-parries", "combat-initiative",
    "combat-reroll", "combat-strength", "consolidation", "consolidation-after-coup",
    "coup-de-grace", "disarming", "each-fumble", "engaging", "extra-attack", "free-retreat",
    "hit-lands", "jumping-clear", "kick", "merged-hits", "named-dice", "outnumbered", "parries",
    "reach", "second-fight", "second-weapon", "sidearm", "third-weapon", "throw",
    "traded-parries", "weapons-held", "winning-draws",
)  # fmt: skip
_OF_EITHER = (
    "hit", "wound", "strength", "toughness", "ap", "damage", "injury", "save", "armour",
    "avoid-hit", "avoid-wound", "choice-of-target", "dose", "field", "follow-up", "harm",
    "line-strength", "pierce", "push", "special-save", "targeting", "traits", "worse-injury",
    "wound-dealt", "wound-need", "wound-rolls",
)  # fmt: skip
# And one about any of these, where the game comes to it.
_ELSEWHERE: dict[Moment | Juncture, tuple[str, ...]] = {
    "pre_battle": (
        "before-battle", "hire-fee", "scenario-roll", "roll-off-to-attack", "choice-of-role",
        "free-hires", "naming-the-stake", "chem-uses", "sold-to-others", "scenario-choice",
        "scenario-double", "lawful-ally", "alliance-test",
    ),
    "crew": (
        "before-crew", "joining-crews", "beyond-the-crew", "equipment-sets", "crew-size",
        "left-on-the-table", "place-in-the-draw",
    ),
    "deployment": ("tactic-target", "tactic-effect"),
    "targeted": (
        "facing-weapons", "first-reaction", "being-charged", "being-engaged", "being-finished",
        "counter-attacks", "reaction",
    ),
    "end_phase": (
        "assisting", "bottle-dice", "example", "follow-example", "faith", "faith-bonus",
        "faith-dice", "faith-need", "flees-alone", "recovery-dice", "shed-flesh-wound",
    ),
    "takedown": ("injury-guard", "lasting-pick", "lasting-roll"),
    "post_battle": (
        "after-battle", "post-battle-action", "fixing", "loot-value", "territory-dice", "capture",
        "passing-capture", "passing-injury", "rebuilding", "free-escort", "escort-price",
        "captive-price", "captive-bounty", "head-bounty", "staying-on", "each-dead:credits",
        "free-trade", "availability", "haggle", "chem-proof", "fatal-injury", "fresh-injury",
        "full-bounty", "head-money", "healing", "lasting-reroll", "lesser-injury", "slip-captors",
        "being-lost", "losing-another", "lent-action", "nursing", "income-dice", "lawful-sale",
        "worth-as-captive", "rigged-dice", "captive-deals", "changing-hands",
    ),
    "trading": (
        "one-price", "every-price", "sale-loses", "bulky-weapons", "costs-actions",
        "elixir-price", "half-price-implants", "weapon-slots", "sells-for",
    ),
    "recruitment": (
        "being-hired", "hiring", "lawful-hire", "leading", "free-perks", "starting-powers",
        "universal-start",
    ),
    "advancement": (
        "promotion", "advance-limit", "advance-xp", "chosen-skills", "perks", "perks-held",
        "primary-set", "repeat-xp", "secondary-as-primary", "skill-set", "twin-skill",
    ),
}  # fmt: skip


def _moments_of(modifier: Modifier, otherwise: Moment | Juncture) -> list[Moment | Juncture]:
    for moment, names in _ELSEWHERE.items():
        if modifier.to in names:
            return [moment]
    if modifier.bears_on == "against":
        return ["targeted"]
    if modifier.to in _OF_A_FIGHT or (modifier.to in _OF_EITHER and "melee" in modifier.given):
        return ["fight"]
    if modifier.to in _OF_A_SHOT or (modifier.to in _OF_EITHER and "melee" in modifier.unless):
        return ["shoot"]
    return ["shoot", "fight"] if modifier.to in _OF_EITHER else [otherwise]


def words_elsewhere(play: Play, key: str) -> tuple[str, str]:
    """The name and the text of an entry that the catalogue does not hold."""
    for perks in play.pack.perks.values():
        for row in perks.rows.values():
            if key == f"skill:{row.id}":
                return row.name, row.text
    for elixir in play.pack.chems.elixirs.values():
        for each in elixir.ingredients:
            if key == f"gear:elixir-{each.id}":
                return each.name, each.text
    if key.startswith("ally:"):
        for ally_id in play.pack.allies.allies:
            for clause in play.pack.allies.clauses_of(ally_id):
                if key == clause.ability:
                    return clause.name, clause.text
    if key.startswith("choice:"):
        for choice_id, choice in play.pack.choices.items():
            for option in choice.options:
                if key in (f"choice:{choice_id}/{option.id}", *option.grants):
                    return option.name, option.text or choice.text
    if key.startswith("injury:"):
        for chem in play.pack.chems.chems.values():
            if chem.addiction and key == f"injury:{chem.addiction.id}":
                return chem.addiction.name, chem.addiction.injury.text
    if key.startswith(("boon:", "territory:")):
        for source in known_territories(play):
            territory = copy_territory(play, source)
            if key == f"territory:{source}":
                return territory.name, territory.text
            for boon in territory.boons:
                if key == boon_key(territory, boon):
                    return territory.name, boon.text
    return "", ""


def as_reminder(play: Play, key: str, ability: Ability) -> Ability:
    """It changes nothing, and all of its entry's words are shown wherever it would have acted."""
    # One that belongs to a campaign system has that system's folder before its kind.
    folder, _, kind = key.partition(":")[0].rpartition("/")
    own_key = f"{kind}:{key.partition(':')[2]}"
    name, text = catalogue_words(play, own_key)
    shown = ""  # The catalogue's words are looked up as they are shown, and so may be changed.
    if not text:
        name, text = words_elsewhere(play, own_key)
        shown = text = text or ability.text
    words = ": ".join(filter(None, (name or ability.name, text)))

    otherwise: Moment | Juncture = "post_battle" if folder else "activation"
    if kind in ("ally", "choice"):
        otherwise = "pre_battle"  # A whole gang may have it, and need not hear of it at every turn.
    moments: list[Moment | Juncture] = [*ability.reminds]
    moments += [trigger.moment for trigger in ability.triggers]
    notes = []
    for modifier in ability.modifiers:
        if modifier.to not in _TESTS or modifier.bears_on == "against":
            moments += _moments_of(modifier, otherwise)
        elif as_note(modifier, words) not in notes:
            notes.append(as_note(modifier, words))
    if any((ability.actions, ability.changes, ability.becomes, ability.grants, ability.weapons)):
        moments.append("activation" if kind == "boon" else otherwise)
    if ability.bargains:
        moments.append("trading")
    return Ability(
        name=ability.name,
        text=shown,
        needs=ability.needs,
        modifiers=tuple(notes),
        reminds=tuple(dict.fromkeys(moments)),
        left_to_players=kind == "boon",
    )
