"""Amend a game: its facts and its answers on the left, and what would come of them on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.desk.amendments import wording
from necrodesk.desk.amendments.amending import Amending
from necrodesk.desk.replaying import Given
from necrodesk.gui import theme
from necrodesk.gui.amending.crews import CrewsDialog
from necrodesk.gui.amending.preview import CorrectionDialog
from necrodesk.gui.amending.record import RecordAgainDialog
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import GAP, STRETCH, Button, Label, Panel, Part, add, row
from necrodesk.gui.widgets.dice_buttons import rolling_button
from necrodesk.gui.widgets.fields import DropDown, Labelled, text_field
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.model.asks import Answer
from necrodesk.model.journal import Answered
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.kept import is_of_record
from necrodesk.rules.engine.tasks import Task
from necrodesk.sheets.answers import starting_from
from necrodesk.sheets.rows import Chip, ListRow, matching
from necrodesk.words import dotted


class AmendDialog(CorrectionDialog):
    def __init__(self, parent: QWidget, hub: Hub, game_id: str, record_key: str) -> None:
        self._amending = amending = Amending(hub.desk, game_id)
        super().__init__(parent, hub, amending)
        winners = {side.gang_id: side.name for side in amending.game.sides} | {"": "A draw"}
        self._winner = DropDown("Winner", winners)
        self._stakes = amending.stakes()
        self._stake = DropDown("Stake", {key: each[0] for key, each in self._stakes.items()})
        self._date = text_field("Date")
        self._answers = RowList("Rolls and choices", "two-line")
        self._search = Search("Search the rolls and choices", self._answers)
        self._winner.currentIndexChanged.connect(self._set_winner)
        self._stake.currentIndexChanged.connect(self._set_stake)
        self._date.editingFinished.connect(self._set_date)
        self._search.textChanged.connect(self._show_answers)
        self._search.returnPressed.connect(self._ask_the_selected)
        self._answers.clicked_row.connect(self._ask_the_selected)
        self._answers.enter_pressed.connect(self._ask_the_selected)
        add(self.body, (row(self._left_side(), (self.page, 1), gap=GAP), 1))
        self._show()
        self.fit(1180, 680)
        self.finish(Button("Start again", partial(self._change, amending.start_again)))
        self._winner.setFocus()
        for place, given in enumerate(amending.answers):
            if record_key and is_of_record(given.move, record_key):
                self._answers.select(str(place))
                self._ask_again(given)
                break

    def _left_side(self) -> Panel:
        facts = Labelled(self._winner, self._stake, self._date)
        rest: list[Part] = [STRETCH]
        if self._amending.can_be_replayed:
            words = "Crews and takedowns…"
            if self._amending.record:
                words = "Crews, takedowns and the rest of its record…"
            rest = [
                Button(words, self._edit_the_crews),
                4,
                self._search,
                (self._answers, 1),
            ]
        panel = Panel(facts, *rest, margin=10)
        facts.show_field(self._stake, len(self._stakes) > 1)
        panel.setFixedWidth(theme.roomier(470))
        return panel

    # Showing

    def _show(self) -> None:
        amending = self._amending
        game = amending.amended if amending.amended.outcome else amending.game
        self._winner.choose(game.outcome.winner if game.outcome else "")
        self._stake.choose(game.stake.id if game.stake else "")
        self._date.setText(amending.date)
        self._show_answers()
        if waiting := amending.due:
            title = Label("With that change the game asks something new", "strong", wrap=True)
            rolling = rolling_button(
                self.hub, "Roll the rest", partial(self._change, amending.roll_the_rest)
            )
            take = partial(amending.answer_anew, waiting[0])
            self._ask(waiting[0], take, row((title, 1), rolling))
            self.say("Answer it, and the preview follows.")
        else:
            self.show_preview()

    def _show_answers(self) -> None:
        rows = []
        for place, given in enumerate(self._amending.answers):
            chips = (Chip("Changed", "warn"),) if self._amending.is_changed(given) else ()
            gang = self.hub.desk.books.gangs.get(given.heading.gang_id)
            words = wording.answer_words(given)
            title = dotted(given.heading.title, wording.round_of(given))
            colour = gang.colour if gang else None
            rows.append(ListRow(str(place), title, words, chips=chips, colour=colour, help=words))
        rows.reverse()  # Most mistakes are in the post-game.
        typed, selected = self._search.text(), self._answers.current_id
        self._answers.set_rows(matching(rows, typed) if typed else rows)
        self._answers.select(selected, or_first=bool(typed))

    def _ask(self, waiting: Due, take: Callable[[Answer | None], None], *above: Part) -> None:
        def answered(answer: Answer | None) -> None:
            # Left to Qt, the keyboard would go to the winner, where a stray letter changes it.
            if self._change(partial(take, answer)) and not self._amending.due:
                self.reason.setFocus()

        prompt = prompt_for(self.hub, At(self._amending.game.id), waiting)
        prompt.hand_answers_to(answered)
        self.show_instead(*above, prompt)
        prompt.setFocus()

    def _ask_the_selected(self) -> None:
        if self._answers.current_id:
            self._ask_again(self._amending.answers[int(self._answers.current_id)])

    def _ask_again(self, given: Given) -> None:
        def take(answer: Answer | None) -> None:
            assert answer is not None
            self._amending.answer_otherwise(given, answer)

        task = Task("", "", given.heading, lambda play: None, required=True)
        was = Label(f"It was: {wording.answer_words(given)}", "muted", wrap=True)
        ask = given.ask
        if isinstance(given.move, Answered):
            ask = starting_from(ask, given.move.answer)
        waiting = Due(given.move.task, task, (), ask)
        self._ask(waiting, take, row((was, 1), Button("Leave it as it is", self._show)))
        self.say("Give the right answer, and the preview follows.")

    # Changing

    def _change(self, change: Callable[[], object]) -> bool:
        """If it is refused, the dialog says why and all stays as it was."""
        worked = self.attempt(change)
        if worked:
            self._show()
        return worked

    def _restate(self, change: Callable[[], object]) -> None:
        if not self._change(change):
            why = self.message.text()
            self._show()
            self.complain(why)

    def _set_winner(self) -> None:
        self._restate(lambda: self._amending.restate(winner=self._winner.key))

    def _set_stake(self) -> None:
        self._restate(lambda: self._amending.restate(stake=self._stakes[self._stake.key][1]))

    def _has_a_new_date(self) -> bool:
        return self._date.text() != self._amending.date

    def _set_date(self) -> None:
        # The field also says that it is done as the dialog closes.
        if self.isVisible() and self._has_a_new_date():
            self._change(lambda: self._amending.restate(date=self._date.text()))

    def ready_to_save(self) -> bool:
        """A date that is still being typed has had no preview."""
        if not self._has_a_new_date():
            return True
        self._set_date()
        return False

    def _edit_the_crews(self) -> None:
        if self._amending.record:
            RecordAgainDialog(self, self.hub, self._amending, self._show)
        else:
            CrewsDialog(self, self._amending, self._show)
