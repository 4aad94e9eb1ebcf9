"""What a spreadsheet's columns may be called. The first name of each is the one that we write."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from necrodesk.exchange import values

CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int")
PROFILE_COLUMNS = (*CHARACTERISTICS[:8], "Sv", *CHARACTERISTICS[8:])
PROFILES = (PROFILE_COLUMNS, CHARACTERISTICS, CHARACTERISTICS[:9])  # as each edition's cards run
_FIGHTER = (
    "No.|#|number|num|nr|model number|label",
    "Name|fighter name|ganger name|model name|fighter|ganger|model|character",
    "Type|fighter type|ganger type|class",
    "Category|role|rank|position",
    "Subtypes|subtype",
    "Status|state",
    "Cost|fighter cost|credits|creds|value|points|pts|price|base cost|hire cost|basic cost"
    "|total cost|total|total value|total credits|total points|final cost|current value",
    "M|move|movement|mv",
    "WS|weapon skill",
    "BS|ballistic skill",
    "S|strength|str",
    "T|toughness",
    "W|wounds",
    "I|initiative|init|ini",
    "A|attacks|att",
    "Sv|save|armour save",
    "Ld|leadership",
    "Cl|cool",
    "Wil|will|willpower|wp",
    "Int|intelligence",
    "XP|exp|experience|experience points",
    "XP spent|spent xp",
    "Kills",
    "Weapons|weapon|ranged weapon|ranged weapons|melee weapon|melee weapons|close combat weapons"
    "|ranged|melee|primary weapon|secondary weapon|sidearm|weapon name",
    "Wargear|equipment|gear|armour|armor|items|item|kit|upgrades|grenades|loadout"
    "|weapons and equipment|weapons and wargear|weapons equipment|weapons wargear"
    "|ammunition|accessories",
    "Skills|skill|abilities|wyrd powers|powers",
    "Injuries|injury|lasting injuries|serious injuries",
    "Owner|pet of",
    "Notes|note|comments|comment",
)
RESOURCE_COLUMNS = {"meat": "Meat"}  # by the resource's id
_GANG = (
    "Gang|gang name",
    "Gang type|house|faction",
    "Edition",
    "Alignment",
    "Gang credits|cash|stash credits|unspent credits|credits in stash|credits left"
    "|credits remaining|remaining credits|treasury|bank",
    "Reputation|rep",
    "Rep from Territories",
    *RESOURCE_COLUMNS.values(),
    "Stash|gang stash",
    "Territories|territory|turf",
    "Gang notes",
    "Revision",
    "Gang rating|rating|gang value",
    "Wealth|gang wealth",
)
_FLAGS = ("Dead|killed|deceased|kia", "Retired", "Captured", "Recovery|in recovery|rec", "Alive")
# These are read, and never written.
_ONLY_READ = (
    "Gear cost|weapon cost|weapons cost|wargear cost|equipment cost|armour cost|item cost"
    "|advances cost|advancement cost|upgrade cost|skill cost",
    "Quantity|qty|count|amount",
)
_WEAPON = (
    "Weapons|weapon|weapon name|ranged weapons|melee weapons|ranged|melee|name",
    "Gear cost|cost|credits|price|value",
    "SR|rng s|range s|short range|range short|s rng|short|range|rng",
    "LR|rng l|range l|long range|range long|l rng|long",
    "Acc S|accuracy s|s acc|accuracy short|acc|accuracy",
    "Acc L|accuracy l|l acc|accuracy long",
    "Str|strength",
    "AP|save mod|save modifier",
    "D|damage|dam|dmg",
    "L|lethality|leth",
    "Am|ammo|ammo roll",
    "Traits|special|trait",
)
_SECTIONS = (
    "Dead|deceased|fallen|graveyard|cemetery|kia|rip|killed|memorial|boot hill|dead pile",
    "Retired|former|sold|ex",
    "Captured",
    "Recovery|in recovery|recovering",
    "Active|alive|living|roster|current|fighters|gang roster",
    "Stash|inventory|armoury|armory|spare gear|spare equipment|stash items|stashed equipment",
    "Territories|territory|territories held|turf",
    "Weapons",
    "Wargear|equipment|gear",
    "Skills",
    "Injuries|lasting injuries",
)
_FILLERS = re.compile(r"^(the|our|gang) | (fighters|gangers|members|models)\W*$", re.IGNORECASE)
_KINDS_OF_GEAR = re.compile(
    r"pistol|basic|special|close combat|grenade|armou?r|ammo", re.IGNORECASE
)
_OF_A_LIST = ("income", "boon", "boons", "effect", "rarity", "description")

FIGHTER_COLUMNS = tuple(names.partition("|")[0] for names in _FIGHTER)
GANG_COLUMNS = tuple(names.partition("|")[0] for names in _GANG)
FLAG_COLUMNS = tuple(names.partition("|")[0] for names in _FLAGS)
LIST_COLUMNS = ("Weapons", "Wargear", "Skills", "Injuries", "Subtypes", "Stash", "Territories")
ALL_COLUMNS = (*FIGHTER_COLUMNS, "Gear cost", "Quantity", *FLAG_COLUMNS, *GANG_COLUMNS)
COUNTED_COLUMNS = (
    *("Cost", "XP", "XP spent", "Kills", *PROFILE_COLUMNS),
    *("Gang credits", "Reputation", "Gang rating", "Wealth", *RESOURCE_COLUMNS.values()),
)


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    """Without any unit in brackets, or the number in "Weapon 2"."""
    plain = unicodedata.normalize("NFKC", text[:60]).casefold().replace("&", "and")
    return re.sub(r"\(.*?\)|\[.*?\]|[\W\d_]", "", plain) or plain.strip(' "')


def _by_key(groups: tuple[str, ...]) -> dict[str, tuple[str, int]]:
    return {
        _key(name): (names.partition("|")[0], place)
        for names in groups
        for place, name in enumerate(names.split("|"))
    }


_KNOWN = _by_key((*_FIGHTER, *_GANG, *_FLAGS, *_ONLY_READ))
_KNOWN_OF_WEAPONS = _by_key(_WEAPON)
_KNOWN_SECTIONS = _by_key(_SECTIONS)


def is_total(text: str) -> bool:
    return bool(re.search("total|final|current", text[:60], re.IGNORECASE))


def heading(text: str) -> tuple[str, int]:
    """Our name for the column, if any, and its rank among columns of that meaning."""
    column, rank = _KNOWN.get(_key(text), ("", 0))
    if column == "Cost" and is_total(text):
        rank -= 100  # It has the gear in it.
    return column, rank


def gang_label(text: str) -> str:
    """Outside the table, "Credits" is what the gang has, and not what a fighter costs."""
    if _key(text) in ("credits", "creds"):
        return "Gang credits"
    return name if (name := heading(text)[0]) in GANG_COLUMNS else ""


def label(text: str) -> str:
    """What a cell outside any table says that the next one is."""
    column = gang_label(text) or heading(text)[0]
    return column if column in GANG_COLUMNS or column in FIGHTER_COLUMNS else ""


def section(text: str) -> str:
    """The status or the list that a title over some rows stands for."""
    if ":" in text.rstrip(":"):
        return ""
    for words in (text, _FILLERS.sub("", text[:60])):
        if _key(words) in _KNOWN_SECTIONS:
            return _KNOWN_SECTIONS[_key(words)][0]
    return ""


def is_list_heading(text: str) -> bool:
    """Of a column in a list of items or Territories."""
    usual = ("Name", "Type", "Cost", "Quantity", "Wargear", "Weapons", "Notes", "Territories")
    has_digits = any(map(str.isdigit, text))
    return not has_digits and (heading(text)[0] in usual or _key(text) in _OF_A_LIST)


def is_kind_of_gear(text: str) -> bool:
    return bool(_KINDS_OF_GEAR.match(text))


def weapon_heading(text: str) -> str:
    return _KNOWN_OF_WEAPONS.get(_key(text), ("", 0))[0]


def weapon_columns(titles: Mapping[int, str]) -> dict[int, str]:
    """What each column is, if these are the headings of weapons' profiles."""
    columns = {place: weapon_heading(title) for place, title in titles.items()}
    if "AP" not in columns.values() or "Weapons" not in columns.values():
        return {}
    if any(heading(title)[0] in ("Type", "WS") for title in titles.values()):
        return {}
    # Cards head the two ranges, and then the two accuracies, with a bare S and L.
    save = next(place for place, column in columns.items() if column == "AP")
    bare = [at for at, title in titles.items() if at < save and _key(title) in ("s", "l")]
    if bare and "Str" not in columns.values() and _key(titles[bare[-1]]) == "s":
        columns[bare.pop()] = "Str"
    columns.update(zip(bare, ("SR", "LR", "Acc S", "Acc L"), strict=False))
    found: dict[int, str] = {}
    for place, column in columns.items():
        if column and column not in found.values():
            found[place] = column
    return found


def flag_says(column: str, text: str) -> str | None:
    """The status that a cell under Dead, Alive or the like gives. None if it is unclear."""
    word = heading(text)[0] if text.isalpha() or " " in text else ""
    if word in FLAG_COLUMNS and word != "Alive":
        return word
    if word == "Alive" or text.casefold() in ("active", "ok", "fit", "ready"):
        return ""
    is_ticked = values.ticked(text)
    if is_ticked is None:
        return None
    if column == "Alive":
        return "" if is_ticked or values.is_nothing(text) else "Dead"
    return column if is_ticked else ""


def score(cells: list[str]) -> int:
    """How much a row looks like a roster's headings."""
    known = {heading(cell)[0] for cell in cells if cell} & set(FIGHTER_COLUMNS)
    return len(known) if len(known) > 1 else 0
