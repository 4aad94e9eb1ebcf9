"""Any table, written as CSV or XLSX. Text stays text, even if it looks like a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from necrodesk.errors import Refused
from necrodesk.exchange.text import visible
from necrodesk.files import whole_file

Cell = str | int | None
TABLE_SUFFIXES = (".xlsx", ".csv")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
_LONGEST_CELL = 32_767  # Excel's own limit


def _for_csv(cell: Cell) -> Cell:
    if isinstance(cell, str) and cell != "-" and _LIKE_A_FORMULA.match(cell := cell.lstrip()):
        return f"'{cell}"
    return cell


def _csv(rows: list[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_for_csv, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


def _xlsx(rows: list[list[Cell]], title: str) -> bytes:
    from openpyxl import Workbook  # Kept out of start-up.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = re.sub(r"[\\/*?:\[\]]", "-", title)[:31].strip("'") or "Table"
    sheet.freeze_panes = "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            if len(str(value)) > _LONGEST_CELL:
                raise Refused(f"Row {number} has more text than a cell can hold. Try CSV.")
            cell = sheet.cell(number, place, value)
            if isinstance(value, str):
                cell.data_type = "s"
                if _LIKE_A_FORMULA.match(value):
                    cell.quotePrefix = True  # So that it stays text when the cell is edited.
            if number == 1:
                cell.font = Font(bold=True)
            widths[place] = max(widths.get(place, 3), len(str(value)))
    for place, width in widths.items():
        sheet.column_dimensions[get_column_letter(place)].width = min(width, 45) + 2
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def write_table(
    path: Path, headings: Sequence[str], rows: Iterable[Sequence[Cell]], title: str = "Table"
) -> None:
    """CSV or XLSX, by the path's extension. `title` names the worksheet."""
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise Refused(f"{path.name} should end in .xlsx or .csv.")
    cells = [[visible(c) if isinstance(c, str) else c for c in row] for row in (headings, *rows)]
    with whole_file(path) as draft:
        draft.write_bytes(_csv(cells) if path.suffix.lower() == ".csv" else _xlsx(cells, title))
