"""A table that gives each of its rows one option, as a gang's jobs are given."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import ENTER_KEYS
from necrodesk.gui.widgets.fields import DRAFTED, DropDown, grid, scroll_past
from necrodesk.gui.widgets.painting import RowLabel
from necrodesk.gui.widgets.tips import tip
from necrodesk.model.asks import AssignAsk, Option
from necrodesk.sheets.rows import ListRow

_NAME_WIDTH = 260


def _words(option: Option) -> str:
    return option.label + ("" if option.expected is None else f" · {round(option.expected, 1):g}¢")


class AssignmentTable(QWidget):
    changed = Signal()
    enter_pressed = Signal()

    def __init__(self, ask: AssignAsk, picks: tuple[str, ...]) -> None:
        super().__init__()
        self._ask = ask
        self._before = picks
        self._boxes: list[DropDown[str]] = []
        cells: list[list[QWidget]] = []
        width = theme.px(_NAME_WIDTH)
        for place, (line, pick) in enumerate(zip(ask.rows, picks, strict=True)):
            who = line.who
            box = DropDown(f"Job of {who.label}", {o.id: _words(o) for o in line.options}, pick)
            box.currentIndexChanged.connect(partial(self._picked, place))
            box.setProperty(DRAFTED, True)
            box.installEventFilter(self)
            self._boxes.append(box)
            cells.append([RowLabel(ListRow("", who.label, who.note, who.number), width), box])
        # Two columns would cut the jobs' names short on a small screen.
        layout = grid(*cells, gap=4)
        layout.setColumnStretch(1, 1)
        self.setLayout(layout)
        scroll_past(*self._boxes)
        self._explain()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and event.text().isalpha():
                event.accept()  # A letter finds a job here, and must not roll the dice.
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() in ENTER_KEYS:
                self.enter_pressed.emit()
                return True
        return False

    @property
    def picks(self) -> tuple[str, ...]:
        return tuple(box.key for box in self._boxes)

    @property
    def total(self) -> int:
        return round(sum(option.expected or 0 for option in self._chosen()))

    @property
    def counts(self) -> list[str]:
        """How much of each named limit is taken."""
        found = []
        for limit in self._ask.limits:
            taken = sum(pick in limit.among for pick in self.picks)
            if limit.name:
                too_many = ", too many" if taken > limit.most else ""
                found.append(f"{limit.name} {taken} of {limit.most}{too_many}")
        return found

    def _chosen(self) -> list[Option]:
        pairs = zip(self._ask.rows, self._boxes, strict=True)
        return [line.options[box.currentIndex()] for line, box in pairs]

    def _explain(self) -> None:
        for box, option in zip(self._boxes, self._chosen(), strict=True):
            box.setToolTip(tip(option.note))

    def _picked(self, place: int, _: int) -> None:
        """Taking what only one may have is a swap with whoever had it."""
        wanted = self._boxes[place].key
        given_up = self._before[place]
        if any((limit.among, limit.most) == ((wanted,), 1) for limit in self._ask.limits):
            for other, (line, box) in enumerate(zip(self._ask.rows, self._boxes, strict=True)):
                if other != place and box.key == wanted:
                    ids = [option.id for option in line.options]
                    box.blockSignals(True)
                    box.setCurrentIndex(ids.index(given_up) if given_up in ids else len(ids) - 1)
                    box.blockSignals(False)
        for line, box in zip(self._ask.rows, self._boxes, strict=True):
            if wanted in line.idle_if:
                box.setCurrentIndex(len(line.options) - 1)
        self._before = self.picks
        self._explain()
        self.changed.emit()
