"""A fighter's card."""

from dataclasses import dataclass

from necrodesk.model.base import Amount, Tone
from necrodesk.model.roster import Fighter, Gang, Item, WeaponProfile
from necrodesk.rules.play import Play
from necrodesk.rules.roster.profile import Stat, stats
from necrodesk.rules.roster.totals import cost, cost_parts
from necrodesk.words import dotted

WEAPON_COLUMNS = ("Weapon", "Range", "Acc", "S", "AP", "D", "Am", "Traits")
DASH = "–"


@dataclass(frozen=True)
class Chip:
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Entry:
    name: str
    text: str = ""


@dataclass(frozen=True)
class WeaponRow:
    cells: tuple[str, ...]  # as WEAPON_COLUMNS; a weapon with several profiles has a name-only row
    is_profile: bool = False
    help: str = ""


@dataclass(frozen=True)
class Card:
    name: str
    number: int
    kind: str
    gang: str
    colour: int
    cost: int
    cost_parts: list[Amount]
    xp: int
    status: Chip | None
    stats: list[Stat]
    weapons: list[WeaponRow]
    ammo_boxes: int
    sections: dict[str, list[Entry]]
    notes: str


def _dashed(text: str) -> str:
    return DASH if text == "-" else text


def _pair(short: str, long: str, unit: str = "") -> str:
    if short == "-" and long in ("-", "E"):
        return _dashed(long)
    return " / ".join(part + unit if part.isdigit() else _dashed(part) for part in (short, long))


def _profile_row(play: Play, name: str, profile: WeaponProfile, is_profile: bool) -> WeaponRow:
    known = play.pack.catalogue.traits
    effects = ((trait, known.get(trait.split(" (")[0])) for trait in profile.traits)
    template = profile.range_long == "T"
    cells = (
        name,
        _pair(profile.range_short, profile.range_long, '"'),
        f"{DASH} / {DASH}" if template else _pair(profile.accuracy_short, profile.accuracy_long),
        *map(_dashed, (profile.strength, profile.ap, profile.damage, profile.ammo)),
        ", ".join(profile.traits) or DASH,
    )
    return WeaponRow(cells, is_profile, "\n".join(f"{t}: {e[0]}" for t, e in effects if e))


def weapon_rows(play: Play, items: tuple[Item, ...]) -> list[WeaponRow]:
    """Each weapon with its ammunition under it. Two alike share their rows."""
    held = {item.id for item in items}
    loads = [
        (
            item.name,
            item.profiles
            + tuple(p for a in items if a.fitted_to == item.id != "" for p in a.profiles),
        )
        for item in items
        if item.profiles and not (item.fitted_to and item.fitted_to in held)
    ]
    rows: list[WeaponRow] = []
    for load in dict.fromkeys(loads):
        name, profiles = load
        name += f" ×{loads.count(load)}" if loads.count(load) > 1 else ""
        if len(profiles) == 1:
            rows.append(_profile_row(play, name, profiles[0], False))
        else:
            rows.append(WeaponRow((name, *[""] * (len(WEAPON_COLUMNS) - 1))))
            rows += (_profile_row(play, p.name or "standard", p, True) for p in profiles)
    return rows


def status_chip(play: Play, fighter: Fighter) -> Chip | None:
    if fighter.status == "captured":
        captor = play.gangs.get(fighter.captor)
        return Chip(f"Captive of {captor.name}" if captor else "Captive", "bad")
    if fighter.status == "recovery":
        return Chip("Recovery", "warn")
    if not fighter.on_roster:
        return Chip(fighter.status.title())
    return Chip("Starving", "bad") if fighter.missed_meals else None


def _wargear(item: Item) -> Entry:
    return Entry(f"{item.name}: {item.save}" if item.save else item.name, item.text)


def _counted_entries(entries: list[Entry]) -> list[Entry]:
    return [
        Entry(f"{each.name} ×{entries.count(each)}", each.text) if entries.count(each) > 1 else each
        for each in dict.fromkeys(entries)
    ]


def card(play: Play, gang: Gang, fighter: Fighter, now: dict[str, Stat] | None = None) -> Card:
    """`now` is the profile as it stands in a battle."""
    owner = next((each.name for each in gang.fighters if each.id == fighter.owner_id), "")
    category = f"{owner}'s pet" if owner else fighter.category.title().replace("-On", "-on")
    wargear = [_wargear(item) for item in fighter.items if not item.profiles]
    return Card(
        name=fighter.name,
        number=fighter.number,
        kind=dotted(fighter.type_name, "" if category in fighter.type_name else category),
        gang=gang.name,
        colour=gang.colour,
        cost=cost(fighter),
        cost_parts=cost_parts(fighter),
        xp=fighter.xp,
        status=status_chip(play, fighter),
        stats=list((now or stats(play, fighter)).values()),
        weapons=weapon_rows(play, fighter.items),
        ammo_boxes=sum(
            i.kind == "weapon" and any(p.ammo != "-" for p in i.profiles) for i in fighter.items
        ),
        sections={
            "Wargear": _counted_entries(wargear),
            "Skills": [Entry(skill.name, skill.text) for skill in fighter.skills],
            "Rules": [Entry(rule) for rule in fighter.rules],
            "Injuries": _counted_entries([Entry(i.label, i.text) for i in fighter.injuries]),
        },
        notes=fighter.notes,
    )


def gang_cards(play: Play, gang: Gang) -> list[Card]:
    return [card(play, gang, fighter) for fighter in gang.roster]
