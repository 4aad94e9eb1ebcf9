"""The roster sheet: a gang's books on paper, with room to keep them up in pencil."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from necrodesk.model.roster import Fighter, Gang, Item, WeaponProfile
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.resources import (
    resources_of,
)
from necrodesk.rules.common.edition import RosterFact, edition_of, kind_of
from necrodesk.rules.common.model_kinds import ModelKind
from necrodesk.rules.common.roster import choices
from necrodesk.rules.common.roster.fittings import accessories_on, fitted_line, is_misfitted
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import settlements
from necrodesk.sheets.card import Card, WeaponRow, card, weapon_rows
from necrodesk.sheets.document import (
    Beside,
    Block,
    Cell,
    Column,
    Document,
    Figures,
    Grid,
    Heading,
    Paragraph,
    Row,
    WriteIn,
    section,
)
from necrodesk.sheets.grids import NUMBER, name_cell, profile_cells, profile_columns, weapon_grid
from necrodesk.sheets.vehicles import hardpoint_words
from necrodesk.words import dotted, listed, tallied

_SPARE_ROWS = 2
# The columns that hold lists, and how they share the spare width.
_SHARES: dict[RosterFact, int] = {"equipment": 3, "skills": 2, "injuries": 2}


def _names(shown: Card, *sections: str) -> str:
    return ", ".join(entry.name for title in sections for entry in shown.sections.get(title, ()))


def _figures(play: Play, gang: Gang) -> Figures:
    sums = totals(play, gang)
    values = {
        heading: getattr(sums, field)
        for heading, field in edition_of(play).roster_sheet.totals.items()
    }
    for resource in resources_of(play, gang):
        if resource.on_roster:
            values[resource.short_name] = gang.resource(resource.id)
    return Figures({name: f"{value:,}" for name, value in values.items()})


def _item_name(play: Play, item: Item, fighter: Fighter) -> str:
    for weapon in (each for each in fighter.items if not each.vehicle):
        if item.fitted_to and item.fitted_to == weapon.id and is_misfitted(play, item, weapon):
            return f"{item.name} (does not fit the {weapon.name})"
    if hardpoint := fighter.hardpoint_of(item):
        return f"{item.name} ({hardpoint_words(hardpoint)})"
    if item.vehicle:
        return f"{item.name} ({listed(each.title() for each in fighter.locomotion)})"
    return item.name


def _row(play: Play, gang: Gang, fighter: Fighter) -> Row:
    shown = card(play, gang, fighter)
    facts: dict[RosterFact, str | Cell] = {
        # Of every equipment set, as the cost is.
        "equipment": ", ".join(tallied(_item_name(play, item, fighter) for item in fighter.items)),
        "skills": _names(shown, "Skills", "Wyrd Powers"),
        "injuries": _names(shown, "Injuries", "Lasting Damage"),
        "cost": f"{shown.cost:,}",
        "xp": str(shown.xp),
        "advances": str(len(fighter.advances) or ""),
        "kills": str(fighter.kills or ""),
        "recovery": Cell("Yes", strong=True) if fighter.status == "recovery" else Cell(boxes=1),
    }
    own = [facts[column.shows] for column in edition_of(play).roster_sheet.columns]
    return [str(shown.number), name_cell(shown), *profile_cells(shown), *own]


def _models_grid(play: Play, gang: Gang, kind: ModelKind, fighters: Sequence[Fighter]) -> Grid:
    columns = [NUMBER, Column(kind.name, share=2, least=32), *profile_columns(play, kind)]
    for each in edition_of(play).roster_sheet.columns:
        if each.shows in _SHARES:
            columns.append(Column(each.heading, "list", _SHARES[each.shows], each.least))
        else:
            columns.append(Column(each.heading, "figure", least=each.least))
    rows = [_row(play, gang, fighter) for fighter in fighters]
    return Grid(columns, rows, _SPARE_ROWS, boxed=True)


def _changing_its_line(play: Play, weapon: Item, items: tuple[Item, ...]) -> list[Item]:
    return [
        item
        for item in accessories_on(weapon, items)
        if any(fitted_line(play, line, [item]) != line for line in weapon.profiles)
    ]


def _weapons(play: Play, fighters: Sequence[Fighter]) -> list[WeaponRow]:
    """Each weapon once, with all the ammunition that anybody has for it.

    One whose line an accessory changes is listed apart, under both their names.
    """
    weapons: dict[tuple[str, tuple[WeaponProfile, ...]], dict[str, Item]] = {}
    for fighter in fighters:
        armed = [item for item in fighter.items if item.profiles]
        held = {item.id for item in armed} - {""}
        for weapon in (item for item in armed if item.fitted_to not in held):
            changing = _changing_its_line(play, weapon, fighter.items)
            name = weapon.name
            if changing:
                name += f" with {listed(sorted(item.name for item in changing))}"
            parts = weapons.setdefault((name, weapon.profiles), {"": replace(weapon, name=name)})
            ammo = [item for item in armed if item.fitted_to and item.fitted_to == weapon.id]
            parts |= {item.name: replace(item, fitted_to=parts[""].id) for item in ammo + changing}
    ordered = sorted(weapons.items(), key=lambda pair: pair[0][0].casefold())
    return [row for _, parts in ordered for row in weapon_rows(play, tuple(parts.values()))]


def _holdings(play: Play, gang: Gang) -> Beside:
    territories = Grid(
        [Column(system_of(play).holdings.one, least=30), Column("Income and Boons", share=3)],
        [(Cell(each.name, strong=True), describe(play, each, gang)) for each in gang.territories],
        _SPARE_ROWS,
    )
    held = Counter((item.name, item.value) for item in gang.stash)
    stash = Grid(
        [Column("Item"), Column("Number", "figure"), Column("Value each", "figure")],
        [(name, str(count), f"{value:,}") for (name, value), count in held.items()],
        _SPARE_ROWS,
    )
    if calendar.has_settlements(play):
        built = settlements.structure_grid(play, gang, _SPARE_ROWS)
        return Beside(section("Settlement", built), section("Stash", stash))
    return Beside(section(system_of(play).holdings.many, territories), section("Stash", stash))


def _notes(gang: Gang, fighters: Sequence[Fighter], lines: int) -> Iterator[Block]:
    yield Heading("Notes")
    gone = ", ".join(f"{each.name} ({each.status})" for each in gang.fallen)
    for lead, text in (("", gang.notes), *((f.name, f.notes) for f in fighters), ("Gone", gone)):
        if text.strip():
            yield Paragraph(dotted(*map(str.strip, text.splitlines())), lead)
    yield WriteIn("", lines=lines)


def roster_sheet(play: Play, gang: Gang, fighters: Sequence[Fighter]) -> Document:
    """The totals are the whole gang's, even if only some of its fighters are listed."""
    edition = edition_of(play)
    blocks: list[Block] = [_figures(play, gang)]
    for kind in edition.kinds:
        of_this_kind = [each for each in fighters if kind_of(play, each) is kind]
        if of_this_kind or kind is edition.usual_kind:
            blocks.append(_models_grid(play, gang, kind, of_this_kind))
    blocks.append(_holdings(play, gang))
    weapons = weapon_grid(edition.usual_kind.weapons, _weapons(play, fighters))
    # The ruled lines run about as far down as the weapons beside them.
    notes = _notes(gang, fighters, min(16, max(3, 1 + len(weapons.rows) * 2 // 3)))
    blocks.append(Beside(section("Weapons", weapons), [*notes]))
    listed = sum(fighter in gang.roster for fighter in fighters)
    part = f"{listed} of {len(gang.roster)} fighters" if listed < len(gang.roster) else ""
    outlaw = "Outlaw" if gang.outlaw else ""
    chosen = [each.label for each in choices.made(play, gang)]
    subtitle = dotted("Roster", gang.type_name, outlaw, *chosen, play.campaign.name, part)
    return Document(gang.name, subtitle, blocks, gang.colour, True)
