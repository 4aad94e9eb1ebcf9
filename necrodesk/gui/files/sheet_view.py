"""A spreadsheet as it was read, where the player can say what a column or a row is."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QTableView, QWidget

from necrodesk.exchange.layouts.columns import COLUMN_KINDS
from necrodesk.exchange.layouts.marking import ROW_KINDS, MarkedSheet, RowKind
from necrodesk.exchange.reading import OpenSheets, SheetsNotRead
from necrodesk.exchange.text import one_line
from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import STRETCH, Label, Name, Panel, add, column, row
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import DropDown
from necrodesk.gui.widgets.row_list import Index
from necrodesk.gui.widgets.tips import tip

Role = Qt.ItemDataRole
_AS_FOUND = "As Necrodesk finds it"
_WIDEST_COLUMN = 170
_LONGEST_SHOWN = 80
_TITLES = ("A heading", "A title")


class _Cells(QAbstractTableModel):
    """Rows and columns that are empty are left out."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.sheet: MarkedSheet | None = None
        self.numbers: list[int] = []
        self.places: list[int] = []

    def show(self, sheet: MarkedSheet) -> None:
        self.beginResetModel()
        self.sheet = sheet
        self.numbers = list(sheet.grid.rows)
        self.places = sorted({place for cells in sheet.grid.rows.values() for place in cells})
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.numbers)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.places)

    def headerData(self, at: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if self.sheet is None or role != Role.DisplayRole:
            return None
        grid = self.sheet.grid
        if way == Qt.Orientation.Horizontal:
            kind = self.sheet.columns.get(self.places[at], "").partition(",")[0]
            mark = grid.column_mark(self.places[at])
            if self.sheet.corrections.is_remembered(self.places[at]):
                mark += " (remembered)"
            return f"{mark}\n{kind}"
        number = self.numbers[at]
        return f"{grid.row_mark(number)}  {ROW_KINDS[self.sheet.row_kinds.get(number, 'unread')]} "

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if self.sheet is None:
            return None
        number = self.numbers[index.row()]
        place = self.places[index.column()]
        text = self.sheet.grid.rows[number].get(place, "")
        use = self.sheet.uses.get((number, place))
        is_unread = bool(text) and use is None
        if role == Role.DisplayRole:
            return one_line(text[:_LONGEST_SHOWN])
        if role == Role.ToolTipRole:
            return tip(text)
        if role == Role.AccessibleDescriptionRole:
            return self.fate(index)
        if role == Role.FontRole:
            font = theme.font(14, use in _TITLES)
            font = type(font)(font)  # The theme's own is shared.
            font.setStrikeOut(is_unread)
            return font
        if role == Role.BackgroundRole and is_unread:
            return theme.colour("warn_chip")
        return None

    def fate(self, index: Index) -> str:
        assert self.sheet is not None
        number = self.numbers[index.row()]
        place = self.places[index.column()]
        if place not in self.sheet.grid.rows[number]:
            return "This cell is empty."
        use = self.sheet.uses.get((number, place))
        return f"Read as: {use}." if use else "This cell was not read."


class SheetView(QWidget):
    corrected = Signal()  # The sheets must be read again, and then shown again.

    def __init__(self) -> None:
        super().__init__()
        self._sheets: Sequence[MarkedSheet] = ()
        self._cells = _Cells(self)
        self._table = QTableView()
        self._table.setAccessibleName("The sheet")
        self._table.setModel(self._cells)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._table.setTabKeyNavigation(False)
        self._table.setCornerButtonEnabled(False)
        self._table.setWordWrap(False)
        self._table.setStyleSheet(
            f"QTableView {{ gridline-color: {theme.colour('line').name()};"
            f" selection-background-color: {theme.colour('accent').name()};"
            f" selection-color: {theme.colour('on_accent').name()}; }}"
            " QTableCornerButton::section { background: transparent; border: none; }"
        )
        self._table.horizontalHeader().setMaximumSectionSize(theme.px(_WIDEST_COLUMN))
        self._table.horizontalHeader().setResizeContentsPrecision(40)
        self._table.verticalHeader().setDefaultSectionSize(theme.px(24))
        self._which = DropDown[int]("Worksheet", {})
        self._column = DropDown[str]("What this column is", {})
        self._row = DropDown[RowKind | None]("What this row is", {})
        self._column_label = Label("", "muted")
        self._row_label = Label("", "muted")
        self._fate = Name("", "small")
        self._table.selectionModel().currentChanged.connect(self._show_cell)
        self._which.currentIndexChanged.connect(self._show_sheet)
        self._column.currentIndexChanged.connect(self._correct_column)
        self._row.currentIndexChanged.connect(self._correct_row)
        choices = row(self._column_label, (self._column, 1), self._row_label, (self._row, 1))
        self._which.setMinimumWidth(theme.px(160))
        self.setLayout(column((self._table, 1), row((self._fate, 1), self._which), choices, gap=4))

    def show_sheets(self, sheets: Sequence[MarkedSheet]) -> None:
        """The selection stays where it was, if these are the same sheets read anew."""
        self._sheets = sheets
        titles = {place: each.grid.title for place, each in enumerate(sheets)}
        current = self._which.currentIndex()
        if current < 0:
            current = next((place for place, each in enumerate(sheets) if each.uses), 0)
        self._which.blockSignals(True)
        self._which.offer(titles, current)
        self._which.blockSignals(False)
        self._which.setVisible(len(sheets) > 1)
        self._show_sheet()

    def _show_sheet(self) -> None:
        sheet = self._sheets[self._which.key]
        at = self._table.currentIndex()
        is_the_same = self._cells.sheet is not None and self._cells.sheet.grid is sheet.grid
        position = (at.row(), at.column()) if is_the_same and at.isValid() else (0, 0)
        self._cells.show(sheet)
        self._table.resizeColumnsToContents()
        self._table.setCurrentIndex(self._cells.index(*position))

    @property
    def _number(self) -> int:
        return self._cells.numbers[self._table.currentIndex().row()]

    @property
    def _place(self) -> int:
        return self._cells.places[self._table.currentIndex().column()]

    def _show_cell(self) -> None:
        sheet = self._cells.sheet
        if sheet is None or not self._table.currentIndex().isValid():
            return
        self._fate.setText(self._cells.fate(self._table.currentIndex()))
        self._column_label.setText(f"{sheet.grid.column_name(self._place).title()} is")
        self._row_label.setText(f"{sheet.grid.row_name(self._number).title()} is")
        columns = {"": _AS_FOUND} | {kind: kind for kind in COLUMN_KINDS}
        rows: dict[RowKind | None, str] = {None: _AS_FOUND}
        rows.update(ROW_KINDS.items())
        for box in (self._column, self._row):
            box.blockSignals(True)
        chosen = sheet.corrections
        self._column.offer(columns, chosen.columns.get(self._place, sheet.columns.get(self._place)))
        self._row.offer(rows, chosen.rows.get(self._number, sheet.row_kinds.get(self._number)))
        for box in (self._column, self._row):
            box.blockSignals(False)

    def _correct_column(self) -> None:
        chosen = self._sheets[self._which.key].corrections.columns
        if self._column.key:
            chosen[self._place] = self._column.key
        else:
            chosen.pop(self._place, None)
        self.corrected.emit()

    def _correct_row(self) -> None:
        chosen = self._sheets[self._which.key].corrections.rows
        if self._row.key:
            chosen[self._number] = self._row.key
        else:
            chosen.pop(self._number, None)
        self.corrected.emit()


class UnreadSheetDialog(Dialog):
    """For a sheet that gives no gang until the player has said what is on it."""

    def __init__(
        self, parent: QWidget, refusal: SheetsNotRead, preview: Callable[[OpenSheets], object]
    ) -> None:
        super().__init__(parent, "Import")
        self._sheets = refusal.sheets
        self._view = SheetView()
        self._view.corrected.connect(self._read_again)
        self._view.show_sheets(self._sheets.workbook.sheets)
        advice = Label("Select a cell, and say what its column or its row is.", "muted")
        add(self.body, row(advice, STRETCH), (Panel(self._view, margin=8), 1))
        self.complain(str(refusal))
        self.fit(1240, 680)
        self.submit_with("Preview", lambda: self.attempt(lambda: preview(self._sheets)))

    def _read_again(self) -> None:
        if self.attempt(self._sheets.read):
            self.say("It can be read now. Nothing has changed yet.")
        self._view.show_sheets(self._sheets.workbook.sheets)
