"""A page's list, or what it says in place of one."""

from PySide6.QtWidgets import QWidget

from necrodesk.gui.widgets.basics import STRETCH, Label, Panel
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.sheets.rows import ListRow


def list_or_note(
    name: str, rows: list[ListRow], otherwise: str, style: str = ""
) -> tuple[QWidget, int]:
    if not rows:
        return Panel(Label(otherwise, "muted", wrap=True), STRETCH, kind="", margin=4), 1
    found = RowList(name, style)
    found.replace_rows(rows)
    return found, 1
