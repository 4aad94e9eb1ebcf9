"""What else was rolled for a generated scenario. It goes in the report, and may be left blank."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.gui.postgame.record.part import RecordPart
from necrodesk.gui.widgets.basics import Label, Name, add, clear
from necrodesk.gui.widgets.fields import DropDown, grid, scroll_past
from necrodesk.sheets.record_page import RolledLine, rolled_lines


class RolledForm(RecordPart):
    def __init__(self) -> None:
        super().__init__(margin=6)
        self._boxes: dict[tuple[str, str, int], DropDown[str]] = {}
        self._grid = grid(gap=4)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        add(self.body, Label("Also rolled, for the report", "caption"), self._grid)

    def tab_stops(self) -> list[QWidget]:
        return list(self._boxes.values())

    def _lay_out(self, lines: list[RolledLine]) -> None:
        clear(self._grid)
        self._boxes = {}
        for place, line in enumerate(lines):
            box = self._boxes[line.key] = DropDown(line.title, line.results)
            scroll_past(box)
            box.currentIndexChanged.connect(partial(self._note, line))
            self._grid.addWidget(Name(line.title, "small"), place, 0)
            self._grid.addWidget(box, place, 1)

    def refresh(self) -> None:
        lines = rolled_lines(self.preview)
        if [each.key for each in lines] != list(self._boxes):
            self._lay_out(lines)
        for line in lines:
            self._boxes[line.key].choose(line.noted)
        self.setVisible(bool(lines))

    def _note(self, line: RolledLine, _index: int) -> None:
        played = self.played
        if line.gang_id:
            own = (box.key for key, box in self._boxes.items() if key[1] == line.gang_id)
            played = replace(played, side_jobs=played.side_jobs | {line.gang_id: tuple(own)})
        else:
            played = replace(played, rolled=played.rolled | {line.table: self._boxes[line.key].key})
        self.edited.emit(played)
