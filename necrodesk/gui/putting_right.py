"""Answering a finished roll or choice again."""

from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, answering_again
from necrodesk.desk.amendments.wording import answer_words
from necrodesk.desk.answering_again import Finished
from necrodesk.desk.replaying import Given
from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.hub import GANGS, STAGE_TABS, Hub, explain
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Part,
    Scroll,
    add,
    column,
    holding,
    refill,
    row,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import text_field
from necrodesk.gui.widgets.lines import Pickable, marked_line
from necrodesk.gui.widgets.prompt import Prompt, RollPrompt, prompt_for
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.journal import Answered
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.tasks import Task
from necrodesk.sheets import answers
from necrodesk.sheets.rows import ListRow, matching
from necrodesk.words import dotted

_LIST_WIDTH = 340


def _question(given: Given) -> Due:
    """As a prompt wants it."""
    ask = given.ask
    if isinstance(given.move, Answered):
        ask = answers.starting_from(ask, given.move.answer)
    task = Task("again", "", given.heading, lambda play: None, required=True)
    return Due("again", task, (), ask)


def _likeliest(given: list[Given], roll: int | None) -> Given:
    """`roll` counts those whose dice are shown. Without it, the first roll or else the first."""
    with_dice = [g for g in given if isinstance(g.move, Answered) and g.move.answer.faces]
    if roll is not None and roll < len(with_dice):
        return with_dice[roll]
    return next((each for each in given if isinstance(each.ask, RollAsk)), given[0])


class PutRightDialog(ActionDialog):
    def __init__(
        self, parent: QWidget, hub: Hub, at: At, tasks: list[Finished], key: str, roll: int | None
    ) -> None:
        about = "What followed from it is taken back, and the other answers stand."
        super().__init__(parent, hub, "Put right", about)
        self._at = at
        self._tasks = {each.key: each for each in tasks}
        self._prompt: Prompt | None = None
        self._list = RowList("Finished rolls and choices", "two-line")
        self._rows = self._list_rows()
        self._list.set_rows(self._rows)
        self._list.select(key, or_first=True)
        self._list.selected.connect(self._show_task)
        self._list.clicked_row.connect(self._go_to_the_prompt)
        self._list.enter_pressed.connect(self._go_to_the_prompt)
        self._list.digit_typed.connect(self._type_die)
        search = Search("Search", self._list)
        search.textChanged.connect(self._narrow)
        search.returnPressed.connect(self._go_to_the_prompt)
        self._why = text_field("Reason", "")
        self._why.setPlaceholderText("Optional, for the History. Type it before the dice")
        self._why.setMaxLength(answering_again.LONGEST_REASON)
        self._why.returnPressed.connect(self._go_to_the_prompt)
        self._page = Scroll(gap=4)
        self._start_again = Button("Start again from here", self._reopen, "quiet")
        self._start_again.setToolTip(
            "Asks this afresh from the rosters as they now are, and drops the later answers"
        )
        left = holding(column(search, (self._list, 1)))
        left.setFixedWidth(theme.roomier(_LIST_WIDTH))
        right = column(row(Label("Reason"), (self._why, 1)), (self._page, 1))
        add(self.body, (row(left, (right, 1), gap=14), 1))
        self.fit(920, 620)
        self.finish_with(close="Cancel", aside=self._start_again)
        self._show_task(self._list.current_id, roll)
        self._list.setFocus()
        if key in self._tasks:
            self._go_to_the_prompt()

    def _list_rows(self) -> list[ListRow]:
        play, rows = self.hub.desk.look(self._at), []
        for task in self._tasks.values():
            heading, record = task.heading, task.record
            gang = play.gangs.get(heading.gang_id)
            whose = gang.name if gang and not self._at.gang and gang.name != heading.name else ""
            when = answers.when(play, record) if record else ""
            if task.reported:
                when = answers.in_round(play, task.reported.move.place.partition("/")[0])
            note = dotted(when, whose, task.result)
            rows.append(ListRow(task.key, heading.title, note))
        return rows

    def _narrow(self, words: str) -> None:
        shown = self._list.current_id
        self._list.replace_rows(matching(self._rows, words) if words else self._rows)
        if self._list.current_id != shown:
            self._show_task(self._list.current_id)

    def _go_to_the_prompt(self) -> None:
        if self._prompt:
            self._prompt.setFocus()

    def _type_die(self, digit: int) -> None:
        if isinstance(self._prompt, RollPrompt):
            self._prompt.setFocus()
            self._prompt.entry.add(digit)

    def _can_reopen(self, task: Finished | None) -> bool:
        """It serves for what cannot be played again, and for a fighter who has joined since."""
        game = self.hub.desk.books.games.get(self._at.game)
        if game is None or task is None or task.record is None:
            return False
        return game.stage == "prebattle" and task.record.revisable

    def _reopen(self) -> None:
        if self.hub.do(self._at, agenda.reopen, self._list.current_id):
            self.accept()

    def _show_task(self, key: str, roll: int | None = None) -> None:
        self._prompt = None
        task = self._tasks.get(key)
        self._start_again.setVisible(self._can_reopen(task))
        if task is None:
            refill(self._page.body, Label("Nothing has those words.", "muted"), STRETCH)
            return
        try:
            given = answering_again.answers_of(self.hub.desk, task)
        except Refused as refusal:
            title = Label(task.heading.title, "heading", wrap=True)
            refill(self._page.body, title, Label(str(refusal), wrap=True), STRETCH)
            return
        self._ask_again(task, given, _likeliest(given, roll))

    def _ask_again(self, task: Finished, given: list[Given], chosen: Given) -> None:
        def choose(other: Given) -> None:
            self._ask_again(task, given, other)
            self._go_to_the_prompt()

        lines: list[Part] = []
        for each in given:
            is_chosen = each is chosen
            words = Label(answer_words(each), "strong" if is_chosen else "", wrap=True)
            line = Pickable(
                answer_words(each),
                marked_line("›" if is_chosen else "✓", words),
                kind="current" if is_chosen else "",
                margin=4,
                live=not is_chosen,
            )
            line.picked.connect(partial(choose, each))
            lines.append(line)
        self._prompt = prompt_for(self.hub, self._at, _question(chosen), titled=False)
        self._prompt.hand_answers_to(partial(self._put_right, task, chosen))
        title = Label(task.heading.title, "heading", wrap=True)
        refill(self._page.body, title, *lines, self._prompt, STRETCH)

    def _put_right(self, task: Finished, given: Given, answer: Answer | None) -> None:
        assert answer is not None  # The question cannot be skipped.
        desk, why = self.hub.desk, self._why.text()
        if self.hub.attempt(lambda: answering_again.answer_again(desk, task, given, answer, why)):
            self.accept()


def put_right(parent: QWidget, hub: Hub, at: At, key: str = "", roll: int | None = None) -> None:
    """Opens on the task with that key, or else on the list with its newest."""
    try:
        tasks = answering_again.finished_tasks(hub.desk, at)
    except Exception as error:
        hub.failed.emit(explain(error))
        return
    if tasks:
        PutRightDialog(parent, hub, at, tasks, key, roll)
    else:
        hub.report("Nothing has been rolled or chosen here that could be put right.")


def put_right_here(parent: QWidget, hub: Hub) -> None:
    """For the game or the gang that the open tab shows, or else for the cycle."""
    tab, at = hub.desk.recall("tab"), At()
    if tab in STAGE_TABS.values() and (game := hub.game_on(tab)):
        at = At(game.id)
    elif tab == GANGS and hub.desk.books.gangs:
        gangs, shown = hub.desk.books.gangs, hub.desk.recall("gang")
        at = At(gang=shown if shown in gangs else next(iter(gangs)))
    put_right(parent, hub, at)
