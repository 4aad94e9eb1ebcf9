"""What the window, the printed sheets and the players' pages say of a settlement."""

from collections import Counter

from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.settlements import building, structures
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.document import Cell, Column, Grid, Row
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import dotted, tallied

NOT_YET = "No settlement yet. Its location is chosen as the gang's first week begins."


def location(play: Play, gang: Gang) -> str:
    settlement = structures.settlement_of(play, gang)
    return structures.locations(play)[settlement.location].name if settlement else ""


def room(play: Play, gang: Gang) -> str:
    """Such as "Supply 2 of 3 · Building 0 of 3"."""
    if not structures.settlement_of(play, gang):
        return ""
    taken, limits = structures.places_taken(play, gang), structures.limits(play, gang)
    return dotted(*(f"{kind.title()} {taken[kind]} of {most}" for kind, most in limits.items()))


def stores(play: Play, gang: Gang) -> list[tuple[str, str, str]]:
    """Each Material's name, how much the gang has, and what its Structures yield of it."""
    yields: Counter[str] = Counter()
    for _, kind in structures.working(play, gang):
        yields.update(kind.yields)
    system = system_of(play)
    return [
        (each.name, f"{gang.resource(each.id):,}", f"+{yields[each.id]} a {system.calendar.cycle}")
        for each in system.resources
    ]


def maintenance(play: Play, gang: Gang) -> str:
    """What is left of Downtime's work, while that lasts."""
    settlement = structures.settlement_of(play, gang)
    if settlement is None or gang.guest or not building.is_maintenance(play):
        return ""
    allowed = settings.number(play, building.MAINTENANCE)
    to_scrap, to_build = max(0, allowed - settlement.scrapped), max(0, allowed - settlement.built)
    return f"In Downtime, it may still scrap {to_scrap} and build {to_build} Structures."


def to_see_to(play: Play, gang: Gang) -> list[str]:
    return list(filter(None, (maintenance(play, gang), *structures.faults(play, gang))))


def structure_rows(play: Play, gang: Gang) -> list[ListRow]:
    rows = []
    for structure, kind in structures.standing(play, gang):
        missing = structures.lacks(play, gang, kind)
        chips = (Chip(f"Idle without {missing}", "bad"),) if missing else ()
        note = structures.benefit(play, kind)
        rows.append(ListRow(structure.id, kind.name, note, chips=chips, value=kind.kind.title()))
    return rows


def settlement_rows(play: Play, gang: Gang) -> list[ListRow]:
    """Its location, and then its Structures."""
    if not structures.settlement_of(play, gang):
        return []
    return [
        ListRow("location", location(play, gang), room(play, gang)),
        *structure_rows(play, gang),
    ]


def materials_row(play: Play, gang: Gang) -> ListRow:
    held = (f"{count} {name}" for name, count, _ in stores(play, gang))
    return ListRow("materials", "Materials", dotted(*held))


def offer_rows(play: Play, gang: Gang) -> list[ListRow]:
    """Every Structure, with its price to this gang. Those that it can build come first."""
    if not structures.settlement_of(play, gang):
        return []
    rows = []
    for source, kind in structures.structure_types(play).items():
        reason = building.why_not_build(play, gang, source)
        warning = reason or building.caution(play, gang, source)
        rows.append(
            ListRow(
                source,
                kind.name,
                building.offer_in_words(play, gang, kind),
                chips=(Chip(warning, "warn"),) if warning else (),
                value=kind.kind.title(),
                dim=bool(reason),
            )
        )
    return sorted(rows, key=lambda row: row.dim)


def names(play: Play, gang: Gang) -> list[str]:
    return tallied(kind.name for _, kind in structures.standing(play, gang))


def overview_rows(play: Play) -> list[ListRow]:
    """One for each gang."""
    rows = []
    for gang in calendar.contenders(play):
        chips = [Chip(location(play, gang) or "No settlement yet")]
        if structures.faults(play, gang):
            chips.append(Chip("Needs putting right", "warn"))
        held = "" if gang.guest else structures.in_words(play, gang.resources)
        note = ", ".join(names(play, gang))
        rows.append(
            ListRow(gang.id, gang.name, note, chips=tuple(chips), value=held, colour=gang.colour)
        )
    return rows


def structure_grid(play: Play, gang: Gang, spare_rows: int) -> Grid:
    rows: list[Row] = []
    for row in settlement_rows(play, gang):
        flag = ", ".join(chip.text for chip in row.chips)
        rows.append([Cell(row.title, flag=flag, strong=True), row.note])
    return Grid([Column("Structure", least=30), Column("Benefit", share=3)], rows, spare_rows)


def overview_grid(play: Play) -> Grid:
    rows: list[Row] = [
        [Cell(gang.name, strong=True), location(play, gang), ", ".join(names(play, gang))]
        for gang in calendar.contenders(play)
    ]
    columns = [Column("Gang", share=0, least=40), Column("Location", share=0, least=34)]
    return Grid([*columns, Column("Structures", "list")], rows)
