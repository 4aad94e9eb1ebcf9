"""The counts that a Hunting Party keeps: kills, glitches and its Terror Level."""

from necrodesk.model.roster import Fighter, Gang, Injury, Item
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.augmentations import glitches_of
from necrodesk.rules.engine.play import Play

HUNTING_PARTY = "hunting-party"  # a trait of its gang type
TERROR_GAINED = "terror-gained"  # a tally of its place in the campaign
# The sources of what is fitted to a system to raise it by a level, and to lower it.
AUGMENTATION, _DOWNGRADE = "rig-augmentation", "downgraded"
_GLITCH = "glitch-"  # how the id of an injury begins if it adds to the Glitch Count


def wears_a_rig(gang: Gang, fighter: Fighter) -> bool:
    return HUNTING_PARTY in gang.traits and fighter.category in ("leader", "champion")


def kill_count(fighter: Fighter) -> int:
    return max(0, fighter.kills - fighter.kills_spent)


def glitches(fighter: Fighter) -> list[Injury]:
    return [each for each in fighter.injuries if each.source.startswith(_GLITCH)]


def systems(fighter: Fighter) -> list[Item]:
    return [item for item in fighter.items if item.kind in ("weapon", "wargear")]


def levels_gained(fighter: Fighter, system: Item) -> int:
    fitted = [item.source for item in fighter.items if item.fitted_to == system.id]
    return fitted.count(AUGMENTATION) - fitted.count(_DOWNGRADE)


def terror_level(play: Play, gang_id: str) -> int:
    return 1 + calendar.member(play, gang_id).tallies.get(TERROR_GAINED, 0)


def counts(play: Play, gang: Gang, fighter: Fighter) -> dict[str, int]:
    """For the fighter's card, by name."""
    rigs = play.pack.roster.rigs
    if rigs and rigs.wearers in fighter.subtypes:
        own = {"Kill Count": kill_count(fighter), "Glitch Count": len(glitches_of(play, fighter))}
        return own | {f"{item.name}: tier": item.tier for item in fighter.items if item.tier}
    if not wears_a_rig(gang, fighter):
        return {}
    found = {
        "Kill Count": kill_count(fighter),
        "Glitch Count": len(glitches(fighter)),
        "Terror Level": terror_level(play, gang.id),
    }
    for each in systems(fighter):
        if levels := levels_gained(fighter, each):
            found[f"{each.name}: levels gained"] = levels
    return found
