"""A fighter's card."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import Amount
from necrodesk.model.powers import HELD
from necrodesk.model.roster import Fighter, Gang, HeldRule, Item, Skill, WeaponProfile
from necrodesk.packs.lists import OPTION
from necrodesk.packs.vehicles import FIRING_ARC, UPGRADES
from necrodesk.rules.common.edition import characteristics_of, edition_of, kind_of
from necrodesk.rules.common.model_kinds import ModelKind, WeaponTable
from necrodesk.rules.common.roster import brought, choices, hunting_parties, perks, unseen_gear
from necrodesk.rules.common.roster.armour import armour_save, own_protection
from necrodesk.rules.common.roster.course import repairs
from necrodesk.rules.common.roster.fittings import accessories_on, fitted_line, is_misfitted
from necrodesk.rules.common.roster.profile import Stat, stats
from necrodesk.rules.common.roster.totals import cost, cost_parts
from necrodesk.rules.common.vehicles.switch import why_off_the_road
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import vehicles
from necrodesk.sheets.rows import Chip
from necrodesk.words import DASH, dotted

_NOT_SEEN = "Its rules are not known here. Play it from your book, or type them on the Rules tab."
_ON_A_VEHICLE = (*UPGRADES, FIRING_ARC)  # categories that its card lists as upgrades


class Entry(Struct, frozen=True):
    name: str
    text: str = ""


class WeaponRow(Struct, frozen=True):
    table: WeaponTable
    cells: tuple[str, ...]  # under its headings; a weapon with several profiles has a name-only row
    is_profile: bool = False
    traits: tuple[Entry, ...] = ()

    @property
    def help(self) -> str:
        return "\n".join(f"{each.name}: {each.text}" for each in self.traits if each.text)

    @property
    def plain_cells(self) -> tuple[str, ...]:
        """With the figures in the order of a profile's fields, for where there are no headings."""
        name, *figures, traits = self.cells
        fields = list(self.table.boxes)
        places = [min(map(fields.index, column.boxes)) for column in self.table.columns]
        in_order = sorted(zip(places, figures, strict=True))
        return (name, *(figure for _, figure in in_order), traits)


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
    wound_boxes: int
    flesh_boxes: int
    ammo_boxes: int
    sections: dict[str, list[Entry]]
    notes: str
    save: Entry
    portrait: str
    model_kind: ModelKind
    gang_id: str = ""
    fighter_id: str = ""  # a blank card has none
    equipment_set: str = ""
    kills: int = 0


def _profile_row(
    play: Play, table: WeaponTable, name: str, profile: WeaponProfile, is_profile: bool
) -> WeaponRow:
    traits = []
    for trait, trait_id in zip(profile.traits, profile.trait_ids, strict=False):
        known = play.pack.catalogue.traits.get(trait_id)
        traits.append(Entry(trait, known.text if known else ""))
    figures = [column.text(profile) for column in table.columns]
    cells = (name, *figures, ", ".join(profile.traits) or DASH)
    return WeaponRow(table, cells, is_profile, tuple(traits))


def _load(play: Play, weapon: Item, items: tuple[Item, ...]) -> tuple[WeaponProfile, ...]:
    fittings = [item for item in items if item.fitted_to and item.fitted_to == weapon.id]
    extra = [replace(p, name=p.name or item.name) for item in fittings for p in item.profiles]
    # A launcher's own profile leaves every figure to its ammunition, so that replaces it.
    own = (p for p in weapon.profiles if not (extra and p.is_unloaded))
    accessories = accessories_on(weapon, items)
    return tuple(fitted_line(play, each, accessories) for each in (*own, *extra))


def weapon_rows(
    play: Play, items: tuple[Item, ...], kind: ModelKind | None = None
) -> list[WeaponRow]:
    """Each weapon with its ammunition under it. Two alike share their rows."""
    table = (kind or edition_of(play).usual_kind).weapons
    held = {item.id for item in items} - {""}
    weapons = (item for item in items if item.profiles and item.fitted_to not in held)
    loaded = {item.fitted_to for item in items if item.profiles} & held
    loads = [(each.name, _load(play, each, items), each.id in loaded) for each in weapons]
    rows: list[WeaponRow] = []
    for load in dict.fromkeys(loads):
        name, profiles, has_ammunition = load
        if loads.count(load) > 1:
            name += f" ×{loads.count(load)}"
        if len(profiles) == 1 and not has_ammunition:
            rows.append(_profile_row(play, table, name, profiles[0], False))
        else:
            blanks = ["" for _ in table.headings[1:]]
            rows.append(WeaponRow(table, (name, *blanks)))
            rows += (_profile_row(play, table, p.name or "standard", p, True) for p in profiles)
    return rows


def status_chip(play: Play, fighter: Fighter) -> Chip | None:
    if fighter.status == "captured":
        captor = play.gangs.get(fighter.captor)
        return Chip(f"Captive of {captor.name}" if captor else "Captive", "bad")
    if fighter.critical:
        return Chip("Critical Damage" if fighter.is_machine else "Critical Injury", "bad")
    if fighter.status == "recovery":
        return Chip("Recovery", "warn")
    if not fighter.on_roster:
        return Chip(fighter.status.title())
    if off_the_road := why_off_the_road(play, fighter):
        return Chip(off_the_road, "bad")
    if fighter.missed_meals:
        return Chip("Starving", "bad")
    if fighter.lasting_conditions:
        return Chip(play.pack.edition.condition(fighter.lasting_conditions[0]).name, "bad")
    return Chip("Convalescence", "warn") if fighter.convalescing else None


def _stash_chip(gang: Gang, fighter: Fighter) -> Chip | None:
    """It explains why a pet's value is missing from the Rating."""
    if fighter.category == "pet" and any(item.pet_id == fighter.id for item in gang.stash):
        return Chip("In the Stash")
    return None


def _wargear(play: Play, item: Item, items: tuple[Item, ...]) -> Entry:
    if unseen_gear.is_blank(play, item):
        how = "Type its profile under More… on the Gangs tab, or change it on the Rules tab."
        return Entry(f"{item.name} (not seen)", how)
    on = ""
    hosts = (each for each in items if not each.vehicle)
    for weapon in (each for each in hosts if item.fitted_to and each.id == item.fitted_to):
        is_wrong = is_misfitted(play, item, weapon)
        on = f" (does not fit the {weapon.name})" if is_wrong else f" ({weapon.name})"
    text = item.text
    if item.category == OPTION:
        text = "Its line is among the weapons"
    if not (text or item.save) and item.kind != "pet" and item.source in play.pack.catalogue.goods:
        text = _NOT_SEEN
    if item.damaged:
        return Entry(f"{item.name} (damaged)", f"It does nothing until it is repaired. {item.text}")
    return Entry(f"{item.name}: {item.save}" if item.save else item.name + on, text)


def _rule(play: Play, rule: HeldRule) -> Entry:
    known = play.pack.catalogue.special_rule(rule.source)
    return Entry(rule.label, known.text if known and known.text else _NOT_SEEN)


def _injuries(play: Play, fighter: Fighter) -> list[Entry]:
    repaired = {injury.id for injury, _ in repairs(play, fighter)}
    return [
        Entry(f"{each.label} (repaired)" if each.id in repaired else each.label, each.text)
        for each in fighter.injuries
    ]


def subtype_entries(play: Play, fighter: Fighter, equipment_set: str = "") -> list[Entry]:
    """But for the one that is its category, which is under its name. A pet's Leash follows."""
    if not fighter.subtypes:
        return []
    catalogue = play.pack.catalogue
    subtypes = catalogue.known_subtypes(fighter.subtypes_in(equipment_set))
    entries = [Entry(each.name, each.text) for each in subtypes if not each.category]
    kind = catalogue.fighter_types.get(fighter.type_id)
    if kind and kind.leash:
        entries.append(Entry(f'Leash {kind.leash}"', "It must stay this near to its owner"))
    return entries


def _rules(play: Play, gang: Gang, fighter: Fighter, items: tuple[Item, ...]) -> list[Entry]:
    entries = [_rule(play, rule) for rule in play.pack.catalogue.all_rules(fighter)]
    had = set(fighter.rule_ids)
    for bringer, brings in brought.bringers(play, fighter, items):
        for key in brings.rules:
            if key not in had:
                rule = play.pack.catalogue.special_rules[key]
                entries.append(Entry(f"{rule.name} ({bringer.name})", rule.text))
    for each in choices.made(play, gang, fighter):
        if each.choice.on_card:
            entries.append(Entry(each.label, each.option.text))
    for name, count in hunting_parties.counts(play, gang, fighter).items():
        entries.append(Entry(f"{name} {count}"))
    return entries


def _skills(play: Play, fighter: Fighter, items: tuple[Item, ...]) -> list[Entry]:
    entries = []
    for skill in fighter.skills:
        if skill.power:
            continue
        is_usual = skill.source in play.pack.catalogue.skills
        kind = None if is_usual else perks.list_of(play, skill.source)
        if kind:
            text = skill.text or kind.rows[skill.source].text
            entries.append(Entry(f"{skill.name} ({kind.name})", text))
        else:
            entries.append(Entry(skill.name, skill.text))
    had = {skill.source for skill in fighter.skills}
    for bringer, brings in brought.bringers(play, fighter, items):
        for key in brings.skills:
            if key not in had:
                skill = play.pack.catalogue.skills[key]
                entries.append(Entry(f"{skill.name} ({bringer.name})", skill.text))
    return entries


def _vehicle_sections(play: Play, crew: Fighter) -> dict[str, list[Entry]]:
    if crew.driven is None:
        return {}
    upgrades = [
        Entry(item.name, item.text) for item in crew.items if item.category in _ON_A_VEHICLE
    ]
    return {
        "Hardpoints": [Entry(*each) for each in vehicles.hardpoint_lines(crew)],
        "Upgrades": _counted_entries(upgrades),
        "Lasting Damage": _counted_entries([Entry(d.name, d.text) for d in crew.lasting_damage]),
    }


def _is_wargear(item: Item, fighter: Fighter) -> bool:
    """It is, unless it has a place of its own on the card. All that is paid for must be shown."""
    if item.profiles or item == fighter.driven:
        return False
    return fighter.driven is None or item.category not in _ON_A_VEHICLE


def _counted_entries(entries: list[Entry]) -> list[Entry]:
    return [
        Entry(f"{each.name} ×{entries.count(each)}", each.text) if entries.count(each) > 1 else each
        for each in dict.fromkeys(entries)
    ]


def own_stats(play: Play, fighter: Fighter) -> dict[str, Stat]:
    """Only the characteristics that this kind of model has."""
    profile = stats(play, fighter)
    return {key: profile[key] for key in kind_of(play, fighter).characteristics}


def _can_run_out(profile: WeaponProfile) -> bool:
    """An edition with no Ammo column says so by traits."""
    return profile.ammo != "-" or not {"ammo", "rapid-fire"}.isdisjoint(profile.trait_ids)


def _highest(profile: dict[str, Stat], keys: Iterable[str]) -> int:
    return max((profile[key].value or 0 for key in keys if key in profile), default=0)


def _power_entry(play: Play, skill: Skill) -> Entry:
    """One that was once held only by name has the catalogue's words."""
    power = play.pack.catalogue.powers.get(skill.source.removeprefix(HELD))
    return Entry(skill.name, skill.text or (power.held.text if power else ""))


def card(
    play: Play,
    gang: Gang,
    fighter: Fighter,
    now: dict[str, Stat] | None = None,
    equipment_set: str = "",
) -> Card:
    """`now` is the profile as it stands in a battle. The set in use is shown by default."""
    owners = (each.name for each in gang.fighters if each.id == fighter.owner_id)
    owner = next(owners, "") if fighter.category == "pet" else ""
    category = f"{owner}'s pet" if owner else fighter.category.title().replace("-On", "-on")
    category = fighter.driven.name if fighter.driven else category
    equipment_set = equipment_set or next(iter(fighter.sets), "")
    items = fighter.carried_in(equipment_set)
    items += tuple(brought.brought_weapons(play, fighter, items))
    powers = [each for each in fighter.skills if each.power]
    powers += brought.brought_powers(play, fighter)
    items += tuple(brought.weapons_of_powers(play, powers))
    guns = (item for item in items if item.kind == "weapon")
    kind = kind_of(play, fighter)
    profile = now or stats(play, fighter, equipment_set=equipment_set)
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
        stats=[profile[key] for key in kind.characteristics],
        weapons=weapon_rows(play, items, kind),
        wound_boxes=_highest(profile, [kind.damage.characteristic]),
        # As many as it takes to bring all that a Flesh Wound lowers to zero.
        flesh_boxes=_highest(profile, play.pack.edition.flesh_wound),
        ammo_boxes=sum(any(map(_can_run_out, gun.profiles)) for gun in guns),
        sections={
            **_vehicle_sections(play, fighter),
            "Wargear": _counted_entries(
                [_wargear(play, i, items) for i in items if _is_wargear(i, fighter)]
            ),
            "Skills": _skills(play, fighter, items),
            "Wyrd Powers": [_power_entry(play, each) for each in powers],
            "Rules": subtype_entries(play, fighter, equipment_set)
            + _rules(play, gang, fighter, items),
            "Injuries": _counted_entries(_injuries(play, fighter)),
        },
        notes=fighter.notes,
        save=Entry(*armour_save(items, own_protection(play, gang.id, fighter, items))),
        portrait=fighter.portrait,
        model_kind=kind,
        gang_id=gang.id,
        fighter_id=fighter.id,
        equipment_set=equipment_set,
        kills=fighter.kills,
    )


def fighter_cards(play: Play, gang: Gang, fighter: Fighter) -> list[Card]:
    """One for each equipment set."""
    return [card(play, gang, fighter, equipment_set=name) for name in sorted(fighter.sets) or [""]]


def blank_card(play: Play, kind: ModelKind | None = None) -> Card:
    """To fill in by hand, with boxes enough for most fighters."""
    kind = kind or edition_of(play).usual_kind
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
        stats=[Stat(each, None, ()) for each in characteristics_of(play, kind)],
        weapons=[],
        wound_boxes=3,
        flesh_boxes=5 if play.pack.edition.flesh_wound else 0,
        ammo_boxes=3 if "ammo" in kind.weapons.boxes else 0,
        sections={"Wargear": [], "Skills": [], "Injuries": []},
        notes="",
        save=Entry(""),
        portrait="",
        model_kind=kind,
    )
