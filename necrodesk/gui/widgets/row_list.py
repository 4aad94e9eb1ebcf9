"""Lists and tables of rows, which update in place."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from necrodesk.gui import theme
from necrodesk.gui.widgets import painting
from necrodesk.gui.widgets.basics import CENTRE, ENTER_KEYS, LEFT, tip
from necrodesk.sheets.rows import ListRow

Index = QModelIndex | QPersistentModelIndex
ALL_ROWS = 40
_CLOSEST = 20
_HEIGHTS = {"": 30, "option": 26, "compact": 22, "two-line": 48}


def _height(style: str) -> int:
    """The text grows, and the space round it does not."""
    if style == "option":  # Closer still, so that a whole crew fits in a prompt.
        return max(_HEIGHTS[style], theme.px(_CLOSEST))
    return _HEIGHTS[style] + (theme.px(18) - 18) * (2 if style == "two-line" else 1)


def _tip_for(row: ListRow) -> str:
    """It always has the title, which the row may have had to cut."""
    return tip(
        row.help if row.title in row.help else f"{row.title}\n{row.help or row.note}".strip()
    )


def _backing(option: QStyleOptionViewItem, index: Index, striped: bool) -> str:
    if option.state & QStyle.StateFlag.State_Selected:
        return "selected"
    if option.state & QStyle.StateFlag.State_MouseOver:
        return "raised"
    return "stripe" if striped and index.row() % 2 == 0 else ""


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: "RowList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, self._view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, box = self._view, QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if backing := _backing(option, index, view.striped):
            painting.fill(painter, box, backing)
        # With nothing selected, the first row still shows that the keyboard is here.
        here = view.hasFocus() and not view.current_id and index.row() == 0
        held = backing == "selected" and (view.hasFocus() or (not view.striped and view.in_prompt))
        if here or held:
            painting.outline(painter, box, QPen(theme.colour("accent"), 1))
        painting.draw_row(painter, box, view.rows[index.row()], view.row_style)
        painter.restore()


class RowList(QListWidget):
    selected = Signal(str)  # by the player, with a click or the arrow keys
    clicked_row = Signal(str)
    spaced = Signal(str)
    enter_pressed = Signal()
    digit_typed = Signal(int)

    def __init__(self, name: str, style: str = "", in_prompt: bool = False, fit: int = 0) -> None:
        """`fit` makes the list as tall as its rows, up to that many."""
        super().__init__()
        self.rows: list[ListRow] = []
        self._was_pressed = False
        self.row_style, self.in_prompt, self._fit = style, in_prompt, fit
        self.striped = not style and not in_prompt
        self.snug = bool(fit) or in_prompt  # The rows close up before the list scrolls.
        self.row_height = _height(style)
        self.setAccessibleName(name)
        self.setItemDelegate(_RowPainter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        if fit:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.itemSelectionChanged.connect(self._selection_changed)
        self.itemClicked.connect(lambda item: self.clicked_row.emit(self.rows[self.row(item)].id))

    def _selection_changed(self) -> None:
        if self.current_id:
            self.selected.emit(self.current_id)

    def sizeHint(self) -> QSize:
        return QSize(200, _height(self.row_style) * min(len(self.rows), self._fit or 6))

    def minimumSizeHint(self) -> QSize:
        least = 2 if self.row_style == "two-line" else 3
        return QSize(80, _height(self.row_style) * min(len(self.rows), least))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._close_up()
        super().resizeEvent(event)

    def _close_up(self) -> None:
        height = _height(self.row_style)
        if self.snug and self.rows and self.row_style != "two-line":
            least = theme.px(_CLOSEST - 2 * (self.row_style == "compact"))
            height = min(height, max(least, self.viewport().height() // len(self.rows)))
        if height != self.row_height:
            self.row_height = height
            self.scheduleDelayedItemsLayout()

    def set_rows(self, rows: Sequence[ListRow]) -> None:
        old, self.rows = self.rows, list(rows)
        self.blockSignals(True)
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        while self.count() < len(rows):
            self.addItem(QListWidgetItem())
        for place, each in enumerate(rows):
            if place >= len(old) or old[place] != each:
                self.item(place).setText(each.spoken)
                self.item(place).setToolTip(_tip_for(each))
                if place < len(old):  # A new row is painted anyway.
                    self.update(self.model().index(place, 0))
        self.blockSignals(False)
        if len(old) != len(rows):
            self._close_up()
            self.updateGeometry()

    def replace_rows(self, rows: Sequence[ListRow]) -> None:
        """Keeps the selection, or else moves it to the first row."""
        kept = self.current_id
        self.set_rows(rows)
        self.select(kept, or_first=True)

    @property
    def current_id(self) -> str:
        chosen = self.selectedIndexes()
        return self.rows[chosen[0].row()].id if chosen and chosen[0].row() < len(self.rows) else ""

    def select(self, row_id: str, or_first: bool = False) -> None:
        """Quietly. An id that is not here leaves nothing selected."""
        fallback = 0 if or_first and self.rows else -1
        place = next((n for n, each in enumerate(self.rows) if each.id == row_id), fallback)
        self.blockSignals(True)
        self.setCurrentRow(place)
        if place < 0:
            self.clearSelection()
        else:
            self.item(place).setSelected(True)
        self.blockSignals(False)

    @property
    def cut_note(self) -> str:
        """The selected row's note, if the row is too narrow for it."""
        row = next((each for each in self.rows if each.id == self.current_id), None)
        is_cut = row and painting.cuts_note(row, self.row_style, self.viewport().width())
        return row.note if row and is_cut else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_pressed = True
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # If not, the first click answered another prompt, and this list has just replaced it.
        if self._was_pressed:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrows = (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Space)
        if event.key() in ENTER_KEYS:
            self.enter_pressed.emit()
        elif event.key() in arrows and self.rows and not self.current_id:
            self.setCurrentRow(max(self.currentRow(), 0))
            self.item(self.currentRow()).setSelected(True)
        elif event.key() == Qt.Key.Key_Space and self.current_id:
            self.spaced.emit(self.current_id)
        elif event.text().isdecimal():
            self.digit_typed.emit(int(event.text()))
        else:
            super().keyPressEvent(event)


class TickList(RowList):
    toggled = Signal(str)  # by the player

    def __init__(
        self, name: str, rows: list[ListRow], ticked: set[str], fit: int = ALL_ROWS
    ) -> None:
        super().__init__(name, in_prompt=True, fit=fit)
        self.offer(rows, ticked)
        self.clicked_row.connect(self._toggle)
        self.spaced.connect(self._toggle)

    def offer(self, rows: Iterable[ListRow], ticked: Container[str]) -> None:
        self.set_rows([replace(each, ticked=each.id in ticked) for each in rows])

    def tick(self, ticked: Container[str]) -> None:
        """These, and no others."""
        self.offer(self.rows, ticked)

    def _toggle(self, row_id: str) -> None:
        if any(each.id == row_id and not each.dim for each in self.rows):
            self.tick({row_id} ^ set(self.ticked))
            self.toggled.emit(row_id)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.rows if each.ticked)


class Search(QLineEdit):
    """A text box whose Up and Down keys move through a list."""

    def __init__(self, name: str, rows: RowList) -> None:
        super().__init__()
        self._rows = rows
        self.setAccessibleName(name)
        self.setPlaceholderText(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._rows.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


@dataclass(frozen=True)
class Cell:
    text: str
    trend: int = 0  # better or worse than at first
    help: str = ""


class _CellPainter(QStyledItemDelegate):
    def __init__(self, view: "RowTable") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        head, cells = self._view.lines[index.row()]
        box = QRectF(option.rect)
        painter.save()
        if (backing := _backing(option, index, True)) not in ("", "raised"):
            painter.fillRect(box, theme.colour(backing))
        elif index.row() % 2 == 0:
            painter.fillRect(box, theme.colour("stripe"))
        if index.column() == 0:
            if self._view.hasFocus() and index.row() == max(self._view.currentRow(), 0):
                painting.outline(painter, box, QPen(theme.colour("accent"), 1))
            painting.draw_row(painter, box, head)
        else:
            cell = cells[index.column() - 1]
            font = theme.font(15, bool(cell.trend))
            font.setUnderline(bool(cell.trend))
            ink = "good" if cell.trend > 0 else "bad" if cell.trend < 0 else "text"
            painting.write(painter, box, cell.text, font, "faint" if head.dim else ink, CENTRE)
        painter.restore()


class RowTable(QTableWidget):
    """A list row, then columns of figures."""

    selected = Signal(str)

    def __init__(
        self, name: str, first: str, widths: dict[str, int], spare: Sequence[str] = ()
    ) -> None:
        """The `spare` columns are hidden when they would leave no room for the names."""
        super().__init__(0, len(widths) + 1)
        self._spare = [place for place, each in enumerate(widths, 1) if each in spare]
        self._least_width = theme.px(sum(widths.values()) + 120)
        self.lines: list[tuple[ListRow, list[Cell]]] = []
        self.setAccessibleName(name)
        self.setItemDelegate(_CellPainter(self))
        self.setHorizontalHeaderLabels([f"   {first}", *widths])
        if heading := self.horizontalHeaderItem(0):
            heading.setTextAlignment(LEFT)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(20)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate(widths.values(), 1):
            self.setColumnWidth(place, theme.px(width))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_height(""))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.itemSelectionChanged.connect(self._selection_changed)

    def _selection_changed(self) -> None:
        if chosen := self.selectedIndexes():
            self.selected.emit(self.lines[chosen[0].row()][0].id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place in self._spare:
            self.setColumnHidden(place, self.width() < self._least_width)
        super().resizeEvent(event)

    def set_lines(self, lines: list[tuple[ListRow, list[Cell]]], current: str = "") -> None:
        old, self.lines = self.lines, lines
        self.blockSignals(True)
        self.setRowCount(len(lines))
        self.clearSelection()
        for place, (head, cells) in enumerate(lines):
            if place >= len(old) or old[place] != lines[place]:
                for at, cell in enumerate([Cell(head.spoken, help=head.spoken), *cells]):
                    item = QTableWidgetItem(cell.text)
                    item.setToolTip(tip(cell.help))
                    self.setItem(place, at, item)
            if head.id == current:
                self.setCurrentCell(place, 0)
                self.selectRow(place)
        self.blockSignals(False)
