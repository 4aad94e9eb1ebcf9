"""A fighter's card."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import Amount, Tone
from necrodesk.model.roster import Fighter, Gang, Item, WeaponProfile
from necrodesk.rules.common.roster.armour import armour_save
from necrodesk.rules.common.roster.course import repairs
from necrodesk.rules.common.roster.profile import Stat, stats
from necrodesk.rules.common.roster.totals import cost, cost_parts
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, unbracketed

WEAPON_COLUMNS = ("Weapon", "Range", "Acc", "S", "AP", "D", "Am", "Traits")
DASH = "–"

# Each edition's headings, in its own order, with the place of each in a WeaponRow's cells.
EDITION_COLUMNS: dict[str, dict[str, int]] = {
    "modern": {heading: place for place, heading in enumerate(WEAPON_COLUMNS)},
    "classic": {
        "Weapon": 0,
        "Range": 1,
        "To hit": 2,
        "Str": 3,
        "Dam": 5,
        "Mod": 4,
        "Ammo": 6,
        "Special": 7,
    },
}


class Chip(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Entry(Struct, frozen=True):
    name: str
    text: str = ""


class WeaponRow(Struct, frozen=True):
    cells: tuple[str, ...]  # as WEAPON_COLUMNS; a weapon with several profiles has a name-only row
    is_profile: bool = False
    help: str = ""
    edition: str = "modern"


class Card(Struct, frozen=True):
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
    save: Entry
    portrait: str
    edition: str = "modern"
    gang_id: str = ""
    fighter_id: str = ""  # a blank card has none
    equipment_set: str = ""

    def _value(self, key: str) -> int:
        return next((s.value or 0 for s in self.stats if s.characteristic.id == key), 0)

    @property
    def wound_boxes(self) -> int:
        return self._value("W")

    @property
    def flesh_boxes(self) -> int:
        """As many as it takes to go out: Toughness, or in the classic game both WS and BS."""
        if self.edition == "classic":
            return max(self._value("WS"), self._value("BS"))
        return self._value("T")


def _dashed(text: str) -> str:
    return DASH if text == "-" else text


def _pair(short: str, long: str, unit: str = "") -> str:
    if short == "-" and long in ("-", "E"):
        return _dashed(long)
    return " / ".join(part + unit if part.isdigit() else _dashed(part) for part in (short, long))


def _profile_row(play: Play, name: str, profile: WeaponProfile, is_profile: bool) -> WeaponRow:
    known = play.pack.catalogue.traits
    effects = ((trait, known.get(unbracketed(trait))) for trait in profile.traits)
    template = profile.range_long == "T"
    cells = (
        name,
        _pair(profile.range_short, profile.range_long, '"'),
        f"{DASH} / {DASH}" if template else _pair(profile.accuracy_short, profile.accuracy_long),
        *map(_dashed, (profile.strength, profile.ap, profile.damage, profile.ammo)),
        ", ".join(profile.traits) or DASH,
    )
    help_text = "\n".join(f"{t}: {e[0]}" for t, e in effects if e)
    return WeaponRow(cells, is_profile, help_text, play.campaign.edition)


def _load(play: Play, weapon: Item, items: tuple[Item, ...]) -> tuple[WeaponProfile, ...]:
    fittings = [item for item in items if item.fitted_to and item.fitted_to == weapon.id]
    extra = [replace(p, name=p.name or item.name) for item in fittings for p in item.profiles]
    # A launcher's own profile leaves every figure to its ammunition, so that replaces it.
    own = (p for p in weapon.profiles if not (extra and p.is_unloaded))
    traits = tuple(item.name for item in fittings if item.name in play.pack.catalogue.traits)
    return tuple(replace(each, traits=each.traits + traits) for each in (*own, *extra))


def weapon_rows(play: Play, items: tuple[Item, ...]) -> list[WeaponRow]:
    """Each weapon with its ammunition under it. Two alike share their rows."""
    held = {item.id for item in items} - {""}
    weapons = (item for item in items if item.profiles and item.fitted_to not in held)
    loaded = {item.fitted_to for item in items if item.profiles} & held
    loads = [(each.name, _load(play, each, items), each.id in loaded) for each in weapons]
    rows: list[WeaponRow] = []
    for load in dict.fromkeys(loads):
        name, profiles, has_ammunition = load
        name += f" ×{loads.count(load)}" if loads.count(load) > 1 else ""
        if len(profiles) == 1 and not has_ammunition:
            rows.append(_profile_row(play, name, profiles[0], False))
        else:
            blanks = [""] * (len(WEAPON_COLUMNS) - 1)
            rows.append(WeaponRow((name, *blanks), edition=play.campaign.edition))
            rows += (_profile_row(play, p.name or "standard", p, True) for p in profiles)
    return rows


def status_chip(play: Play, fighter: Fighter) -> Chip | None:
    if fighter.status == "captured":
        captor = play.gangs.get(fighter.captor)
        return Chip(f"Captive of {captor.name}" if captor else "Captive", "bad")
    if fighter.critical:
        return Chip("Critical Injury", "bad")
    if fighter.status == "recovery":
        return Chip("Recovery", "warn")
    if not fighter.on_roster:
        return Chip(fighter.status.title())
    if fighter.missed_meals or fighter.starving:
        return Chip("Starving", "bad")
    return Chip("Convalescence", "warn") if fighter.convalescing else None


def _stash_chip(gang: Gang, fighter: Fighter) -> Chip | None:
    """It explains why a pet's value is missing from the Rating."""
    if fighter.category == "pet" and any(item.pet_id == fighter.id for item in gang.stash):
        return Chip("In the Stash")
    return None


def _wargear(item: Item, items: tuple[Item, ...]) -> Entry:
    on = "".join(
        f" ({each.name})" for each in items if item.fitted_to and each.id == item.fitted_to
    )
    return Entry(f"{item.name}: {item.save}" if item.save else item.name + on, item.text)


def _injuries(play: Play, fighter: Fighter) -> list[Entry]:
    repaired = {injury.id for injury, _ in repairs(play, fighter)}
    return [Entry(i.label + " (repaired)" * (i.id in repaired), i.text) for i in fighter.injuries]


def _counted_entries(entries: list[Entry]) -> list[Entry]:
    return [
        Entry(f"{each.name} ×{entries.count(each)}", each.text) if entries.count(each) > 1 else each
        for each in dict.fromkeys(entries)
    ]


def card(
    play: Play,
    gang: Gang,
    fighter: Fighter,
    now: dict[str, Stat] | None = None,
    equipment_set: str = "",
) -> Card:
    """`now` is the profile as it stands in a battle. The set in use is shown by default."""
    owners = (each.name for each in gang.fighters if each.id == fighter.owner_id)
    owner = next(owners, "") if fighter.owner_id else ""
    category = f"{owner}'s pet" if owner else fighter.category.title().replace("-On", "-on")
    equipment_set = equipment_set or next(iter(fighter.sets), "")
    items = fighter.carried_in(equipment_set)
    guns = (item for item in items if item.kind == "weapon")
    return Card(
        name=fighter.name,
        number=fighter.number,
        kind=dotted(
            fighter.type_name,
            "" if category in fighter.type_name else category,
            f"Set {equipment_set}" if equipment_set else "",
        ),
        gang=gang.name,
        colour=gang.colour,
        cost=cost(fighter),
        cost_parts=cost_parts(fighter),
        xp=fighter.xp,
        status=status_chip(play, fighter) or _stash_chip(gang, fighter),
        stats=list((now or stats(play, fighter, equipment_set=equipment_set)).values()),
        weapons=weapon_rows(play, items),
        ammo_boxes=sum(any(profile.ammo != "-" for profile in gun.profiles) for gun in guns),
        sections={
            "Wargear": _counted_entries([_wargear(i, items) for i in items if not i.profiles]),
            "Skills": [Entry(each.name, each.text) for each in fighter.skills if not each.power],
            "Wyrd Powers": [Entry(each.name, each.text) for each in fighter.skills if each.power],
            "Rules": [Entry(rule.label) for rule in play.pack.catalogue.all_rules(fighter)],
            "Injuries": _counted_entries(_injuries(play, fighter)),
        },
        notes=fighter.notes,
        save=Entry(*armour_save(items)),
        portrait=fighter.portrait,
        edition=gang.edition,
        gang_id=gang.id,
        fighter_id=fighter.id,
        equipment_set=equipment_set,
    )


def fighter_cards(play: Play, gang: Gang, fighter: Fighter) -> list[Card]:
    """One for each equipment set."""
    return [card(play, gang, fighter, equipment_set=name) for name in sorted(fighter.sets) or [""]]


def blank_card(play: Play) -> Card:
    """To fill in by hand."""
    return Card(
        name="",
        number=0,
        kind="",
        gang="",
        colour=0,
        cost=0,
        cost_parts=[],
        xp=0,
        status=None,
        stats=[Stat(each, None, ()) for each in play.pack.edition.characteristics],
        weapons=[],
        ammo_boxes=0,
        sections={"Wargear": [], "Skills": [], "Injuries": []},
        notes="",
        save=Entry(""),
        portrait="",
        edition=play.campaign.edition,
    )
