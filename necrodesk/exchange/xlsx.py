"""The visible sheets of an XLSX file, as grids of text."""

import io
import posixpath
import warnings
import zipfile
from bisect import bisect_right
from contextlib import closing
from typing import Any
from xml.etree.ElementTree import Element

from msgspec import Struct, field

from necrodesk import progress
from necrodesk.errors import Refused
from necrodesk.exchange.grids import MOST_COLUMNS, Grid, too_long, too_wide
from necrodesk.exchange.limits import LARGEST_FILE, MOST_ROWS, too_much
from necrodesk.exchange.trees import parse_xml

_LAST_ROW = 1_048_576  # of a worksheet
_MOST_MERGED_CELLS = 200_000


class _Survey(Struct):
    """What openpyxl's quick reader does not tell of a worksheet.

    Without it, every row of a sheet that is formatted to its far edge has 16,384 cells.
    """

    filled: dict[int, list[int]] = field(default_factory=dict)  # places, by row
    formulas: dict[tuple[int, int], str] = field(default_factory=dict)  # that have no result
    merges: list[str] = field(default_factory=list)


def _survey(sheet: Element) -> _Survey:
    from openpyxl.utils import coordinate_to_tuple  # Kept out of start-up.

    found = _Survey(merges=[each.get("ref", "") for each in sheet.iterfind("{*}mergeCells/*")])
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        place = -1
        for cell in row:
            place = coordinate_to_tuple(cell.attrib["r"])[1] - 1 if cell.get("r") else place + 1
            if not len(cell):
                continue
            formula = cell.find("{*}f")
            if formula is not None and not cell.findtext("{*}v") and cell.get("t") != "str":
                # As when a script wrote the file. It must not pass for an empty cell.
                found.formulas[number, place] = f"={formula.text or ''}"
            elif not cell.findtext("{*}v") and not cell.findtext(".//{*}t"):
                continue
            found.filled.setdefault(number, []).append(place)
    return found


def _parts(data: bytes) -> dict[str, Element]:
    """Refuses what is too large, too deep or no workbook, before openpyxl sees it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
            raise Refused("it is larger than 20 MB when unpacked.")
        names = archive.namelist()
        if "content.xml" in names:
            raise Refused("it is an OpenDocument file. Save it as XLSX or CSV.")
        if not any(name.startswith("xl/") for name in names):
            raise Refused("it is a ZIP file, but no XLSX workbook. Unpack it, or save it as XLSX.")
        parts = {}
        for name in names:
            if name.endswith((".xml", ".rels")):
                with archive.open(name) as part:
                    parts[name] = parse_xml(part.read(LARGEST_FILE))
        return parts


def _sheets_by_title(parts: dict[str, Element]) -> dict[str, Element]:
    targets = {
        each.get("Id"): each.get("Target", "") for each in parts["xl/_rels/workbook.xml.rels"]
    }
    found = {}
    for sheet in parts["xl/workbook.xml"].iterfind("{*}sheets/{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        path = posixpath.normpath(posixpath.join("/xl", targets[link]))
        found[sheet.attrib["name"]] = parts[path.lstrip("/")]
    return found


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _spread_merges(grid: Grid, merges: list[str]) -> None:
    from openpyxl.utils import range_boundaries

    numbers = list(grid.rows)
    count = 0
    for merge in merges:
        left, top, _, bottom = range_boundaries(merge)
        if left and top and bottom and (text := grid.rows.get(top, {}).get(left - 1)):
            below = numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]
            count += len(below)
            if count > _MOST_MERGED_CELLS:
                raise too_much()
            for number in below:
                grid.merged.setdefault(number, {})[left - 1] = text


def _grid(sheet: Any, survey: _Survey) -> Grid:
    grid = Grid(sheet.title)
    if len(survey.filled) > MOST_ROWS:
        raise too_long()
    for number, places in survey.filled.items():
        if max(places) >= MOST_COLUMNS:
            raise too_wide(number)
        if not 0 < number <= _LAST_ROW:
            raise Refused(f"it is a damaged workbook (it has a row {number}).")
    if not survey.filled:
        return grid
    width = 1 + max(map(max, survey.filled.values()))
    rows = sheet.iter_rows(min_row=1, max_row=max(survey.filled), min_col=1, max_col=width)
    for number, row in enumerate(rows, 1):
        if number not in survey.filled:
            continue
        progress.tick("Reading")
        written = [""] * width
        for place in survey.filled[number]:
            cell = row[place]
            written[place] = survey.formulas.get((number, place)) or _text(cell.value)
            if cell.value is not None and cell.has_style:
                if cell.alignment.indent:
                    grid.indented.add((number, place))
                if cell.font.strike:
                    grid.struck.add((number, place))
        grid.add_row(number, written)
    _spread_merges(grid, survey.merges)
    return grid


def _grids(data: bytes, remarks: list[str]) -> list[Grid]:
    parts = _parts(data)
    from openpyxl import load_workbook

    sources = _sheets_by_title(parts)
    grids = []
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            survey = _survey(sources[sheet.title])
            if sheet.sheet_state == "visible":
                grids.append(_grid(sheet, survey))
            elif survey.filled:
                remarks.append(f"The sheet “{sheet.title}” is hidden, and was passed over.")
    return [grid for grid in grids if grid.rows]


def read_xlsx(data: bytes, remarks: list[str]) -> list[Grid]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and other things not read.
            return _grids(data, remarks)
    except Refused:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere inside openpyxl or zipfile.
        raise Refused(f"it is a damaged workbook ({str(error)[:80]}).") from error
