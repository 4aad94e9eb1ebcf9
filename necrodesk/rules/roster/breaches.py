"""The rules that a roster breaks, in words. They advise, and never block."""

from collections import Counter
from collections.abc import Iterator

from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.play import Play
from necrodesk.words import counted

# Grenades, traps and a beast's own weapons are open to all.
_LISTED_WEAPON_TYPES = ("pistol", "basic", "special", "heavy", "close combat")
_EXTRA_ARM = "Extra Arm"


def unsuitable(play: Play, fighter: Fighter, item: Item) -> str:
    """Why this fighter should not carry this weapon, or nothing."""
    catalogue = play.pack.catalogue
    kind = catalogue.fighter_types.get(fighter.type_id)
    if kind is None or item.kind != "weapon" or item.category not in _LISTED_WEAPON_TYPES:
        return ""
    issued = any(item.source in choices for choices in kind.equipment)
    listed = item.source in catalogue.lists.get(kind.id, {})
    if issued or listed or {"all", item.category} & set(kind.weapon_types):
        return ""
    return f"a {fighter.type_name} may not carry {item.category} weapons"


def fighter_breaches(play: Play, fighter: Fighter) -> Iterator[str]:
    for item in fighter.items:
        if reason := unsuitable(play, fighter, item):
            yield f"{fighter.name} has a {item.name}, but {reason}."
    used = sum(item.slots for item in fighter.items)
    room = play.pack.edition.weapon_slots + (_EXTRA_ARM in fighter.rules)
    if used > room and fighter.category not in ("brute", "hired gun"):
        yield f"{fighter.name}'s weapons fill {used} slots; the usual limit is {room}."


def breaches(play: Play, gang: Gang) -> list[str]:
    kinds = play.pack.catalogue.fighter_types
    found = []
    if gang.credits < 0:
        found.append(f"The gang has overspent by {counted(-gang.credits, 'credit')}.")
    leaders = sum(fighter.category == "leader" for fighter in gang.roster)
    if leaders != 1:
        found.append(f"The gang has {counted(leaders, 'Leader')}; it should have one.")
    known = [kinds[fighter.type_id] for fighter in gang.roster if fighter.type_id in kinds]
    sides = Counter(kind.gang_fighter for kind in known)
    if sides[True] < sides[False]:
        found.append(
            f"Gang Fighters should be at least half of the gang: it has {sides[True]}, "
            f"and {sides[False]} others."
        )
    for type_id, count in Counter(kind.id for kind in known).items():
        kind = kinds[type_id]
        if kind.limit is not None and count > kind.limit and kind.category not in ("pet", "leader"):
            found.append(f"The gang has {count} of {kind.name}; the limit is {kind.limit}.")
    return found + [text for fighter in gang.roster for text in fighter_breaches(play, fighter)]
