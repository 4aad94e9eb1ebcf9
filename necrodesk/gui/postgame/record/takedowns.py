"""The takedowns that have been noted, and the injuries that were rolled for them at the table."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from necrodesk.gui.postgame.record.part import RecordPart
from necrodesk.gui.widgets.basics import STRETCH, Button, Label, Name, Scroll, add, row
from necrodesk.gui.widgets.fields import DropDown, grid, scroll_past
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.common.aftermath import recorded_crews
from necrodesk.rules.common.aftermath.played import without_takedown
from necrodesk.sheets import record_page


class _TakedownList(RowList):
    def minimumSizeHint(self) -> QSize:
        """The same however many there are, so that the crews stay where they were."""
        return QSize(80, 2 * self.row_height)

    def sizeHint(self) -> QSize:
        return QSize(200, 4 * self.row_height)


class TakedownsForm(RecordPart):
    def __init__(self) -> None:
        super().__init__(margin=6)
        self._list = _TakedownList("Takedowns", "compact")
        self._strike = Button("Strike out", self._strike_out, "quiet")
        self._title = Label("", "caption")
        add(self.body, row(4, self._title, STRETCH, self._strike), (self._list, 1))

    def tab_stops(self) -> list[QWidget]:
        return [self._list, self._strike]

    def refresh(self) -> None:
        self._title.setText(self.titles["takedowns"].upper())
        rows = record_page.takedown_rows(self.preview)
        has_grown = len(rows) > len(self._list.rows)
        self._list.set_rows(rows)
        self._strike.setEnabled(bool(rows))
        if has_grown:
            self._list.select("")
            self._list.scrollToBottom()

    def _strike_out(self) -> None:
        """The one that is selected, or else the latest."""
        place = int(self._list.current_id or len(self.played.takedowns) - 1)
        self.edited.emit(without_takedown(self.played, place))


class InjuriesForm(RecordPart):
    def __init__(self) -> None:
        super().__init__(margin=6)
        # By a fighter's id, and which of the fighter's rolls it is.
        self._lines: dict[tuple[str, int], tuple[Name, DropDown[int]]] = {}
        self._grid = grid(gap=3)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3)
        self._title = Name("", "caption")
        self._nobody = Label("Nobody went Out of Action.", "small", wrap=True)
        add(self.body, self._title, (Scroll(self._nobody, self._grid, STRETCH, gap=0), 1))

    def tab_stops(self) -> list[QWidget]:
        return [box for _, box in self._lines.values()]

    def _wanted(self) -> list[tuple[str, int]]:
        play = self.preview.play
        wanted = []
        for model in recorded_crews.with_injuries_to_roll(play):
            rolls = self.played.injuries.get(model.id, ())
            count = len(rolls) + recorded_crews.may_roll_more(play, rolls)
            wanted += [(model.id, place) for place in range(count)]
        return wanted

    def _new_line(self, fighter_id: str, place: int) -> tuple[Name, DropDown[int]]:
        name = self.preview.play.game.models[fighter_id].name
        labels = {0: "No more" if place else "Not rolled yet"}
        labels |= record_page.injury_rolls(self.preview.play, fighter_id)
        box = DropDown(f"Injury roll {place + 1} of {name}", labels)
        scroll_past(box)
        box.currentIndexChanged.connect(partial(self._note_rolls, fighter_id))
        return Name("" if place else name), box

    def refresh(self) -> None:
        self.setVisible("injuries" in self.titles)
        self._title.setText(self.titles.get("injuries", "").upper())
        wanted = self._wanted()
        self._nobody.setVisible(not wanted)
        if wanted != list(self._lines):
            for key, widgets in self._lines.items():
                for each in widgets:
                    self._grid.removeWidget(each)
                    if key not in wanted:
                        each.hide()
                        each.deleteLater()
            self._lines = {key: self._lines.get(key) or self._new_line(*key) for key in wanted}
            for line, (name, box) in enumerate(self._lines.values()):
                self._grid.addWidget(name, line, 0)
                self._grid.addWidget(box, line, 1)
        for (fighter_id, place), (_, box) in self._lines.items():
            rolls = self.played.injuries.get(fighter_id, ())
            box.choose(rolls[place] if place < len(rolls) else 0)

    def _note_rolls(self, fighter_id: str, _index: int) -> None:
        boxes = [box for (key, _), (_, box) in self._lines.items() if key == fighter_id]
        rolls = tuple(box.key for box in boxes if box.key)
        self.edited.emit(replace(self.played, injuries=self.played.injuries | {fighter_id: rolls}))
