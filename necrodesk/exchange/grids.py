"""The cells of a CSV or XLSX file, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import islice

from msgspec import Struct

from necrodesk import progress
from necrodesk.errors import Refused
from necrodesk.exchange.limits import LARGEST_FILE, MOST_FIGHTERS, MOST_ROWS, check_crowding
from necrodesk.exchange.text import NO_GANG, paragraphs
from necrodesk.exchange.trees import parse_xml

_MOST_COLUMNS = 200
_LAST_ROW = 1_048_576  # of a worksheet
_GUARDED = re.compile(r"'(?='*[=+\-@])")


class Grid(Struct, frozen=True):
    title: str  # of a worksheet; a CSV file has none
    rows: list[tuple[int, list[str]]]  # each with its number; empty rows are left out


def _grid(title: str, rows: Iterable[Sequence[str]]) -> Grid:
    found = []
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        if any(row[_MOST_COLUMNS:]):
            raise Refused(f"row {number} has more than {_MOST_COLUMNS} columns.")
        if any(cells := [paragraphs(cell) for cell in row[:_MOST_COLUMNS]]):
            found.append((number, cells))
        if len(found) > MOST_ROWS:
            raise Refused(f"it has over {MOST_ROWS:,} rows; {MOST_FIGHTERS} fighters is the most.")
    return Grid(title, found)


def read_csv(text: str, score: Callable[[list[str]], int]) -> Grid:
    """The separator is whichever gives the row that `score` likes best as headings."""
    text = text.replace("\x00", "").replace("\r\n", "\n").replace("\r", "\n")
    check_crowding(text, "\n")
    top = text[:100_000].split("\n")[:200]

    def fit(separator: str) -> int:
        return max(score(line.split(separator)[:_MOST_COLUMNS]) for line in top)

    separator = max(",;\t|", key=fit)

    def read(strict: bool) -> Grid:
        rows = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
        )
        # The apostrophe is what keeps a name such as =1+1 from being run as a formula.
        return _grid("", ([c[1:] if _GUARDED.match(c) else c for c in row] for row in rows))

    if not fit(separator):
        raise Refused(NO_GANG)
    try:
        try:
            return read(strict=True)
        except csv.Error:
            grid = read(strict=False)  # Such as "Mad" Dog, typed by hand.
    except csv.Error as error:
        raise Refused(f"it could not be read as CSV ({error}).") from error
    for number, cells in grid.rows:
        if any("\n" in cell and cell.count(separator) > 1 for cell in cells):
            raise Refused(f"a quotation mark in row {number} is never closed.")
    return grid


def _has_formulas(data: bytes) -> bool:
    """Also refuses what is too large, too deep or no workbook, before openpyxl sees it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
            raise Refused("it is larger than 20 MB when unpacked.")
        names = archive.namelist()
        if any(name.endswith(".ros") for name in names):
            raise Refused("it is a BattleScribe roster, which Necrodesk cannot read.")
        if "content.xml" in names:
            raise Refused("it is an OpenDocument file. Save it as XLSX or CSV.")
        if not any(name.startswith("xl/") for name in names):
            raise Refused("it is a ZIP file, but no XLSX workbook. Unpack it, or save it as XLSX.")
        formulas = False
        for name in names:
            if name.endswith((".xml", ".rels")):
                with archive.open(name) as part:
                    root = parse_xml(part.read(LARGEST_FILE))
                formulas = formulas or root.find(".//{*}c/{*}f") is not None
        return formulas


def _sheets(data: bytes, results: bool) -> dict[str, Grid]:
    from openpyxl import load_workbook  # Kept out of start-up.

    found = {}
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs state a wrong size.
                rows = progress.each(
                    "Reading", islice(sheet.iter_rows(values_only=True), _LAST_ROW)
                )
                found[sheet.title] = _grid(sheet.title, ([_text(v) for v in row] for row in rows))
    return found


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _never_worked_out(results: Grid, written: Grid) -> bool:
    """As when a script wrote the file, and no spreadsheet program has opened it."""
    shown = dict(results.rows)
    return not any(
        cell.startswith("=") and shown.get(number, [])[place : place + 1] not in ([], [""], [cell])
        for number, cells in written.rows
        for place, cell in enumerate(cells)
    )


def read_xlsx(data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and other things not read.
            formulas = _has_formulas(data)
            sheets = _sheets(data, results=True)
            # A formula with no result must not pass for an empty cell.
            for title, written in (_sheets(data, results=False) if formulas else {}).items():
                if _never_worked_out(sheets[title], written):
                    sheets[title] = written
    except Refused:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere inside openpyxl or zipfile.
        raise Refused(f"it is a damaged workbook ({str(error)[:80]}).") from error
    return list(sheets.values())
