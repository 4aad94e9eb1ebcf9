"""Who attacked, who bottled, who left and who won."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from necrodesk.gui.keys import native
from necrodesk.gui.postgame.record.part import RecordPart
from necrodesk.gui.widgets.basics import CENTRE, Label, Name, add, clear
from necrodesk.gui.widgets.fields import grid, tick_box
from necrodesk.rules.common.aftermath.record_preview import with_winners
from necrodesk.sheets import record_page

_COLUMNS = ("attacker", "bottled", "left", "winner")
_TIPS = {
    "bottled": "It failed a Bottle check (B, in its crew)",
    "left": "It gave up the battlefield, so all who could walk have fled (L, in its crew)",
    "winner": f"{native('Alt+1')} for the first gang, and so on. "
    "Of three or more, several can share a draw",
}


def _toggled(gang_ids: tuple[str, ...], gang_id: str) -> tuple[str, ...]:
    if gang_id in gang_ids:
        return tuple(each for each in gang_ids if each != gang_id)
    return (*gang_ids, gang_id)


class ResultForm(RecordPart):
    def __init__(self) -> None:
        super().__init__()
        self._boxes: dict[tuple[str, str], QCheckBox] = {}  # by gang and column
        self._grid = grid(gap=4)
        self._grid.setHorizontalSpacing(9)
        self._grid.setColumnStretch(0, 1)
        self._in_words = Label("", "small", wrap=True)
        add(self.body, self._grid, self._in_words)

    def tab_stops(self) -> list[QWidget]:
        return list(self._boxes.values())

    def _lay_out(self, columns: list[str]) -> None:
        clear(self._grid)
        self._boxes = {}
        self._grid.addWidget(Name("The result", "caption"), 0, 0)
        for x, key in enumerate(columns, 1):
            self._grid.addWidget(Label(self.titles[key], "column"), 0, x, CENTRE)
        for y, side in enumerate(self.preview.play.game.sides, 1):
            self._grid.addWidget(Name(side.name), y, 0)
            for x, key in enumerate(columns, 1):
                box = tick_box("", name=f"{side.name} {self.titles[key].lower()}")
                box.setToolTip(_TIPS.get(key, ""))
                box.clicked.connect(partial(self.toggle, key, side.gang_id))
                self._boxes[side.gang_id, key] = box
                self._grid.addWidget(box, y, x, CENTRE)

    def _ticked(self) -> dict[str, tuple[str, ...]]:
        played, sides = self.played, self.preview.play.game.sides
        return {
            "attacker": tuple(side.gang_id for side in sides if side.role == "attacker"),
            "bottled": played.bottled,
            "left": played.left,
            "winner": (played.winner,) if played.winner else played.drawn,
        }

    def refresh(self) -> None:
        columns = [key for key in _COLUMNS if key in self.titles]
        if list(self._boxes) != [(gang, key) for gang in self.played.gangs for key in columns]:
            self._lay_out(columns)
        ticked = self._ticked()
        for (gang_id, key), box in self._boxes.items():
            box.setChecked(gang_id in ticked[key])
        self._in_words.setText(record_page.result_in_words(self.preview))

    def toggle(self, column: str, gang_id: str) -> None:
        if column not in self.titles:
            return
        played = self.played
        now = _toggled(self._ticked()[column], gang_id)
        if column == "attacker":
            played = replace(played, attacker=gang_id)
        elif column == "bottled":
            played = replace(played, bottled=now)
        elif column == "left" and "bottled" not in self.titles:
            played = replace(played, left=now)
        elif column == "left":
            # Only a gang that has bottled may leave, though a player who had to go need not have.
            bottled = dict.fromkeys(
                (*played.bottled, gang_id) if gang_id in now else played.bottled
            )
            played = replace(played, left=now, bottled=tuple(bottled))
        elif len(now) == len(played.gangs):
            played = with_winners(played, (gang_id,))
        else:
            played = with_winners(played, now)
        self.edited.emit(played)
