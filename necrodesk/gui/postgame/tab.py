"""The post-game wizard, and a finished game's report."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from necrodesk.desk import At
from necrodesk.gui.gangs.recruit import RecruitDialog
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import POSTGAME, Hub
from necrodesk.gui.postgame.board import task_row
from necrodesk.gui.printing.dialog import open_printing
from necrodesk.gui.widgets.basics import (
    GAP,
    RIGHT,
    STRETCH,
    Action,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    nothing_here,
    row,
)
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.gui.widgets.wayfinding import no_game_here
from necrodesk.gui.widgets.wizard import Wizard
from necrodesk.model.game import Side
from necrodesk.model.roster import Gang
from necrodesk.model.work import Record
from necrodesk.rules.agenda import Due
from necrodesk.rules.play import Play
from necrodesk.rules.postgame.story import story
from necrodesk.rules.tasks import Step
from necrodesk.sheets import report, tracker
from necrodesk.words import counted

TRADING, UPDATE = "trading", "update-roster"


def _button_for(gang: Gang, words: str, action: Action) -> Button:
    button = Button(words, action)
    button.setAccessibleName(f"{words} {gang.name}")
    return button


def _figures(play: Play, side: Side) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(6)
    for place, heading in enumerate(("Before", "After", "Change"), 1):
        grid.addWidget(Label(heading, "column"), 0, place, RIGHT)
    for line, (name, before, after, change) in enumerate(report.before_and_after(play, side), 1):
        kind = "heading" if name == "Rating" else ""
        tone = "good" if change.startswith("+") else "bad"
        grid.addWidget(Label(name, kind), line, 0)
        for place, cell in enumerate(
            (Label(before, "muted"), Label(after, kind), Label(change, tone=tone)), 1
        ):
            grid.addWidget(cell, line, place, RIGHT)
    return grid


class PostgameTab(Wizard):
    stage = "postgame"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._scroll: Scroll | None = None
        self._scrolled = ("", 0)
        self._current_row: QWidget | None = None

    def game_id(self) -> str:
        game = self.hub.game_on(POSTGAME)
        return game.id if game else ""

    def without_game(self) -> Part:
        if game := self.hub.game_on(POSTGAME):
            verdict = tracker.verdict(game)
            system = self.hub.desk.books.campaign.system_name
            kept = f"{system} games are kept as a result only: no roster changes."
            return nothing_here(verdict.name, f"{game.title}. {verdict.text}\n{kept}")
        self.focus = no_game_here(self.hub, "No battle has just ended")
        return self.focus

    def refresh(self) -> None:
        if self._scroll:
            self._scrolled = (self._scrolled[0], self._scroll.verticalScrollBar().value())
        self._scroll = self._current_row = None
        super().refresh()
        QTimer.singleShot(0, self, self._restore_scroll)

    def _restore_scroll(self) -> None:
        if self._scroll:
            self._scroll.verticalScrollBar().setValue(self._scrolled[1])
            if self._current_row:
                self._scroll.ensureWidgetVisible(self._current_row, 0, 60)

    def _current(self, entries: list[Due | Record]) -> Due | None:
        waiting = [each for each in entries if isinstance(each, Due)]
        return next((w for w in waiting if w.key == self.hub.desk.recall("task")), None) or next(
            iter(sorted(waiting, key=lambda each: not each.is_queued)), None
        )

    def _choose(self, key: str) -> None:
        self.hub.desk.remember("task", key)
        self.refresh()

    def _rows(self, entries: list[Due | Record], gang_id: str, gang: str) -> list[Part]:
        current, rows = self._current(entries), []
        for place, entry in enumerate(e for e in entries if e.heading.gang_id == gang_id):
            kind = "current" if entry is current else "" if place % 2 else "stripe"
            rows.append(task_row(entry, gang, kind, self._choose))
            self._current_row = rows[-1] if entry is current else self._current_row
        return [*rows]

    def _gang_panel(self, play: Play, step: Step, side: Side, entries: list[Due | Record]) -> Panel:
        gang = play.gangs[side.gang_id]
        extras: list[Part] = []
        if step.id == TRADING == play.game.step:
            extras = [
                Label(counted(gang.credits, "credit"), "strong"),
                _button_for(
                    gang, "Recruit…", partial(RecruitDialog, self, self.hub, self.at, gang.id)
                ),
                _button_for(gang, "Shop…", partial(ShopDialog, self, self.hub, self.at, gang.id)),
            ]
        rows = self._rows(entries, side.gang_id, side.name) or [Label(step.nothing_due, "muted")]
        header = row((Name(side.name, "heading"), 1), *extras)
        return Panel(header, column(*rows, gap=1), colour=gang.colour)

    def _roster_panel(self, play: Play, side: Side, entries: list[Due | Record]) -> Panel:
        gang = play.gangs[side.gang_id]
        notes = (
            e.result for e in entries if isinstance(e, Record) and e.heading.gang_id == gang.id
        )
        printing = _button_for(
            gang, "Print cards…", partial(open_printing, self, self.hub, At(gang=gang.id))
        )
        return Panel(
            row((Name(side.name, "heading"), 1), printing),
            _figures(play, side),
            6,
            *(Label(note, "muted", wrap=True) for note in notes if note),
            STRETCH,
            colour=gang.colour,
        )

    def body(self, play: Play, step: Step, entries: list[Due | Record]) -> Part:
        sides = play.game.sides
        if step.id == UPDATE:
            return row(*((self._roster_panel(play, side, entries), 1) for side in sides), gap=GAP)
        shared = self._rows(entries, "", "")
        panels = [self._gang_panel(play, step, side, entries) for side in sides]
        self._scroll = Scroll(Panel(*shared) if shared else None, *panels, STRETCH, gap=GAP)
        if self._scrolled[0] != step.id:
            self._scrolled = (step.id, 0)
        return self._scroll

    def side_panel(self, play: Play, entries: list[Due | Record]) -> Part:
        verdict, prompt = tracker.verdict(play.game), None
        if current := self._current(entries):
            self.focus = prompt = prompt_for(self.hub, self.at, current)
        told: list[Part] = [
            Label("This game" + ("" if play.game.stage == "finished" else " so far"), "caption"),
            Label(verdict.name, "heading", wrap=True),
            Label(verdict.text, "small", wrap=True),
        ]
        for side in play.game.sides:
            if lines := story(play, side):
                told += [8, Name(side.name, "strong"), Label("\n".join(lines), "small", wrap=True)]
        report = partial(open_printing, self, self.hub, self.at, layout="report")
        printing = Button("Print report…", report) if play.game.stage == "finished" else None
        panel = Panel(prompt, (Scroll(*told, STRETCH, gap=2), 1), printing, margin=10, gap=GAP)
        panel.setFixedWidth(310)
        return panel

    def print_cards(self) -> None:
        if self.at.game:
            open_printing(self, self.hub, self.at)
        else:
            super().print_cards()
