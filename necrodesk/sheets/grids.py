"""The parts of tables that several printouts share. They are all read off fighters' cards."""

from collections.abc import Iterable

from necrodesk.rules.common.edition import characteristics_of
from necrodesk.rules.common.model_kinds import ModelKind, WeaponTable
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Card, WeaponRow
from necrodesk.sheets.document import Cell, Column, Grid, Row
from necrodesk.words import DASH

NUMBER = Column("No.", "figure")


def profile_columns(play: Play, kind: ModelKind) -> list[Column]:
    columns = [
        Column(each.id, "figure", least=6, shaded=each.test == "2D6")
        for each in characteristics_of(play, kind)
    ]
    if kind.save_heading:
        columns.append(Column(kind.save_heading, "figure", least=6))
    return columns


def profile_cells(card: Card) -> list[Cell]:
    figures = [(stat.text, stat.trend) for stat in card.stats]
    if card.model_kind.save_heading:
        figures.append((card.save.name, 0))
    return [Cell(DASH if text == "-" else text, trend=trend) for text, trend in figures]


def name_cell(card: Card) -> Cell:
    return Cell(card.name, card.kind, card.status.text if card.status else "", strong=True)


def _weapon_row(weapon: WeaponRow) -> Row:
    name, *figures = weapon.cells
    first = Cell(name, strong=not weapon.is_profile, indented=weapon.is_profile)
    return [first, *figures] if any(figures) else [first]


def weapon_grid(table: WeaponTable, weapons: Iterable[WeaponRow], blank_rows: int = 0) -> Grid:
    columns = [Column(table.headings[0])]
    for each in table.columns:
        columns.append(Column(each.heading, "figure", least=each.pencil_room if blank_rows else 0))
    columns.append(Column(table.traits_heading, "list"))
    rows = [_weapon_row(weapon) for weapon in weapons]
    return Grid(columns, rows, blank_rows, boxed=bool(blank_rows))
