"""One gang's part of the page: who took part, how they ended, and what the gang won."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QSpinBox

from necrodesk.gui import theme
from necrodesk.gui.widgets.basics import STRETCH, Label, Name, Panel, add, holding, row
from necrodesk.gui.widgets.fields import DropDown, grid, scroll_past, spin, tick_box
from necrodesk.model.game import DeedKind
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import Played
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import numbered

_MOST_XP, _MOST_CREDITS, _MOST_REPUTATION = 999, 9999, 20


class _TickName(Name):
    """The words of a tick box, which could not shorten its own."""

    def __init__(self, text: str, box: QCheckBox) -> None:
        super().__init__(text)
        self._box = box

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._box.click()


def _number(name: str, least: int, most: int, at_lowest: str = "") -> QSpinBox:
    box = spin(name, least, most, 0, at_lowest)
    box.setFixedWidth(theme.px(62))
    scroll_past(box)
    return box


class FighterLine:
    def __init__(self, fighter: Fighter, ends: dict[str, str]) -> None:
        self.fighter = fighter
        name, plays = fighter.name, recording.usually_plays(fighter)
        self.took_part = tick_box("", plays, f"{name} took part")
        words = _TickName(numbered(fighter), self.took_part)
        self.who = holding(row(self.took_part, (words, 1), gap=0))
        self.end = DropDown(f"{name} at the end", ends)
        self.end.setMinimumWidth(theme.px(150))
        scroll_past(self.end)
        self.xp = _number(f"Extra XP for {name}", 0, _MOST_XP, "–")
        for each in (self.end, self.xp):
            each.setEnabled(plays)
            self.took_part.toggled.connect(each.setEnabled)

    def fell(self, kind: DeedKind) -> None:
        self.end.choose(recording.end_after(kind, self.end.key))

    def fill_in(self, played: Played) -> None:
        self.took_part.setChecked(self.fighter.id in played.ends)
        self.end.choose(played.ends.get(self.fighter.id, recording.REMAINED))
        self.xp.setValue(played.extra_xp.get(self.fighter.id, 0))


class CrewForm(Panel):
    changed = Signal()

    def __init__(self, play: Play, gang: Gang) -> None:
        super().__init__(colour=gang.colour, margin=10, dense=True)
        self.gang = gang
        ends = recording.end_names(play)
        self.lines = [FighterLine(each, ends) for each in recording.candidates(gang)]
        self.bottled = tick_box("Bottled", name=f"{gang.name} bottled")
        self.credits = _number(f"Credits won by {gang.name}", -_MOST_CREDITS, _MOST_CREDITS)
        self.reputation = _number(
            f"Reputation won by {gang.name}", -_MOST_REPUTATION, _MOST_REPUTATION
        )
        titles = [Label(each, "column") for each in ("Took part", "At the end", "Extra XP")]
        table = grid(titles, *([each.who, each.end, each.xp] for each in self.lines), gap=3)
        table.setColumnStretch(0, 1)
        result = row(self.bottled, STRETCH)
        if not gang.guest:
            add(result, Label("Credits won", "small"), self.credits)
            if play.pack.edition.has_reputation:
                add(result, Label("Reputation", "small"), self.reputation)
        add(self.body, Name(gang.name, "heading"), result, table, STRETCH)
        signals = [self.bottled.toggled, self.credits.valueChanged, self.reputation.valueChanged]
        for line in self.lines:
            signals += line.took_part.toggled, line.end.currentIndexChanged, line.xp.valueChanged
        for signal in signals:
            signal.connect(self.changed)

    def fill_in(self, played: Played) -> None:
        self.bottled.setChecked(self.gang.id in played.bottled)
        self.credits.setValue(played.credits.get(self.gang.id, 0))
        self.reputation.setValue(played.reputation.get(self.gang.id, 0))
        for line in self.lines:
            line.fill_in(played)
