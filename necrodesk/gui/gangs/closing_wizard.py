"""The wizard in which one gang takes the steps that close a cycle."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.gangs.recruit import RecruitDialog
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import Hub
from necrodesk.gui.postgame.board import Board, in_place
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    figure,
    row,
)
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.gui.widgets.wizard import Route, Wizard
from necrodesk.model.asks import AssignAsk
from necrodesk.model.work import Record
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.closing import cycle_in_hand
from necrodesk.rules.engine import between_games
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.queues import lasting_key_of
from necrodesk.rules.engine.runs import next_in_line
from necrodesk.rules.engine.tasks import Step
from necrodesk.sheets import closing
from necrodesk.sheets.gang import sums


class ClosingWizard(Wizard):
    folds_rail = True
    rolls_each_step = True

    def __init__(self, hub: Hub, gang_id: Callable[[], str], leave: Callable[[], None]) -> None:
        """`leave` goes back to the roster, and the steps wait as they are."""
        super().__init__(hub)
        self._gang_id = gang_id
        self._leave = leave
        self._orders: dict[str, list[str]] = {}  # of the rows, by step

    def where(self) -> At:
        return At(gang=self._gang_id())

    def route(self, play: Play) -> Route | None:
        if not play.work.steps:
            return None
        cycle = calendar.cycle_name(play, cycle_in_hand(play)).lower()
        return Route(
            title=f"{closing.sequence_name(play)} of {cycle}",
            steps=between_games.steps_of(play),
            present=play.work.steps[0],
            gang_ids=[play.host],
            last_words="Finish",
        )

    def arranged(self, step: Step, entries: list[Due | Record]) -> list[Due | Record]:
        entries = in_place(entries, self._orders.get(step.id, []))
        self._orders[step.id] = [each.key for each in entries]
        return entries

    def summary(self, play: Play, step: Step) -> str:
        return closing.credits_from(play, step.id)

    def put_right(self, key: str, roll: int | None = None) -> None:
        super().put_right(lasting_key_of(key), roll)

    def _choose(self, key: str) -> None:
        self.hub.desk.remember("task", key)
        self.refresh()

    def _current(self, entries: list[Due | Record]) -> Due | None:
        for each in entries:
            if isinstance(each, Due) and each.key == self.hub.desk.recall("task"):
                return each
        return next_in_line(entries)

    def _buttons(self, play: Play, step: Step) -> list[Part]:
        if step.id != play.work.steps[0]:
            return []
        buttons: list[Part] = []
        for extra in step.extras(play, play.host):
            buttons.append(Button(extra.words, partial(self.hub.do, self.at, extra.action)))
        if step.shops:
            for words, dialog in (("Recruit…", RecruitDialog), ("Shop…", ShopDialog)):
                buttons.append(Button(words, partial(dialog, self, self.hub, self.at, play.host)))
        return buttons

    def body(self, play: Play, step: Step, entries: list[Due | Record]) -> Part:
        gang, current = play.gangs[play.host], self._current(entries)
        board = Board(entries, self._choose, self.put_right)
        rows: list[QWidget] = []
        current_row = None
        for place, entry in enumerate(entries):
            if entry is current and current and isinstance(current.ask, AssignAsk):
                self.focus = prompt_for(self.hub, self.at, current, titled=False)
                rows.append(self.focus)
            elif entry is current:
                current_row = board.task_row(entry, gang.name, "current")
                rows.append(current_row)
            else:
                rows.append(board.task_row(entry, gang.name, "" if place % 2 else "stripe"))
        if not rows and step.nothing_due:
            rows.append(Label(step.nothing_due, "muted", wrap=True))
        is_present = step.id == play.work.steps[0]
        notes = [Label(each, wrap=True) for each in step.notes(play)] if is_present else []
        total = Label(closing.credits_from(play, step.id), "strong")
        header = row((Name(gang.name, "heading"), 1), total, *self._buttons(play, step))
        page = Scroll(Panel(header, *notes, column(*rows, gap=1), colour=gang.colour), STRETCH)
        if current_row:
            QTimer.singleShot(0, page, partial(page.ensureWidgetVisible, current_row, 0, 60))
        return page

    def side_panel(self, play: Play, entries: list[Due | Record]) -> Part:
        current, prompt = self._current(entries), None
        if current and not isinstance(current.ask, AssignAsk):
            self.focus = prompt = prompt_for(self.hub, self.at, current)
        figures = [figure(*each) for each in sums(play, play.gangs[play.host])]
        told: list[Part] = []
        for first in range(0, len(figures), 3):
            told.append(row(*figures[first : first + 3], STRETCH, gap=18))
        told += [Label(each, "small", "accent", wrap=True) for each in closing.cautions(play)]
        panel = Panel((Scroll(prompt, *told, STRETCH, gap=GAP), 1), margin=10)
        panel.setFixedWidth(theme.roomier(310))
        return panel

    def footer_parts(self, play: Play, step: Step) -> list[Part]:
        later = Button("Later", self._leave)
        later.setToolTip("Back to the roster. Everything here is kept")
        return [later, STRETCH]
