"""The parts of tables that several printouts share. They are all read off fighters' cards."""

from collections.abc import Iterable

from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import DASH, EDITION_COLUMNS, Card, WeaponRow
from necrodesk.sheets.document import Cell, Column, Grid, Row

NUMBER = Column("No.", "figure")


def profile_columns(play: Play) -> list[Column]:
    return [
        *(
            Column(each.id, "figure", least=6, shaded=each.test == "2D6")
            for each in play.pack.edition.characteristics
        ),
        Column("Sv", "figure", least=6),
    ]


def profile_cells(card: Card) -> list[Cell]:
    cells = [*((stat.text, stat.trend) for stat in card.stats), (card.save.name, 0)]
    return [Cell(DASH if text == "-" else text, trend=trend) for text, trend in cells]


def name_cell(card: Card) -> Cell:
    return Cell(card.name, card.kind, card.status.text if card.status else "", strong=True)


def _weapon_row(weapon: WeaponRow, places: list[int]) -> Row:
    name = Cell(weapon.cells[0], strong=not weapon.is_profile, indented=weapon.is_profile)
    return [name, *(weapon.cells[place] for place in places[1:])] if weapon.cells[1] else [name]


def weapon_grid(edition: str, weapons: Iterable[WeaponRow], blank_rows: int = 0) -> Grid:
    first, *figures, last = EDITION_COLUMNS[edition]
    places = list(EDITION_COLUMNS[edition].values())
    # A pencil needs more room than type does, and most of all for two ranges.
    pencil = (9, 8, 5, 5, 5, 5) if blank_rows else (0,) * len(figures)
    columns = [
        Column(first),
        *(Column(title, "figure", least=mm) for title, mm in zip(figures, pencil, strict=True)),
        Column(last, "list"),
    ]
    rows = [_weapon_row(weapon, places) for weapon in weapons]
    return Grid(columns, rows, blank_rows, boxed=bool(blank_rows))
