"""The scenario's own questions. Each is a line of buttons, and takes a typed number too."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from necrodesk.gui import theme
from necrodesk.gui.postgame.record.part import RecordPart
from necrodesk.gui.postgame.record.typed_number import TypedNumber
from necrodesk.gui.widgets.basics import Button, Label, Panel, add, clear, column
from necrodesk.gui.widgets.fields import grid, scroll_past, spin
from necrodesk.rules.common.aftermath.scenario_answers import Asked, with_count
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted

_MOST_BUTTONS = 12  # a larger count is typed
_ACROSS = 7
_NOBODY = "nobody"


class _Choice(Struct, frozen=True):
    key: str  # the id of a fighter or a gang, or a count
    words: str
    spoken: str
    number: int | None  # that picks it from the keyboard
    times: int  # that it is chosen


def _who_choices(play: Play, asked: Asked) -> list[_Choice]:
    choices = [_Choice(_NOBODY, "None", "Nobody", 0, int(not asked.total))]
    for key in asked.limits:
        times = asked.counts.get(key, 0)
        if model := play.game.models.get(key):
            number = model.fighter.number
            choices.append(_Choice(key, str(number), model.name, number, times))
        else:
            choices.append(_Choice(key, "Gang", "No one fighter", None, times))
    return choices


def _count_choices(asked: Asked) -> list[_Choice]:
    words = ["No", "Yes"] if asked.question.most == 1 else list(map(str, range(asked.most + 1)))
    return [
        _Choice(str(count), words[count], words[count], count, int(count == asked.total))
        for count in range(asked.most + 1)
    ]


class _QuestionLine(Panel):
    answered = Signal(str, int)  # who, and how often; with nobody, the line is cleared

    def __init__(self, play: Play, asked: Asked) -> None:
        super().__init__(kind="", margin=3, gap=2, dense=True)
        self.asked = asked
        self._choices: list[_Choice] = []
        self._buttons: dict[str, Button] = {}
        self._title = dotted(asked.question.words, self._gang_name(play))
        self._said = Label("", "small", "accent", wrap=True)
        self._grid = grid(gap=2)
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self._count = spin(self._title, 0, asked.most, 0)
        self._count.valueChanged.connect(partial(self.answered.emit, asked.gang_id))
        scroll_past(self._count)
        self._is_typed = not asked.question.by_fighter and asked.question.most > _MOST_BUTTONS
        # Or the fighters' numbers would be taken for a count.
        heading = f"{self._title}: who?" if asked.question.by_fighter else self._title
        add(self.body, Label(heading, wrap=True), self._grid, self._count, self._said)
        self._count.setVisible(self._is_typed)
        if self._is_typed:
            self.setFocusProxy(self._count)
        else:
            self.setAccessibleName(self._title)
            self.setProperty("pickable", True)
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            TypedNumber(self, self._numbers, self._take_number)

    def _gang_name(self, play: Play) -> str:
        return play.game.side(self.asked.gang_id).name if self.asked.gang_id else ""

    def _numbers(self) -> dict[int, str]:
        return {each.number: each.key for each in self._choices if each.number is not None}

    def _lay_out(self) -> None:
        clear(self._grid)
        self._buttons = {}
        for place, choice in enumerate(self._choices):
            button = Button("", partial(self._choose, choice.key), "bar")
            button.setCheckable(True)
            button.setAutoDefault(False)
            button.repeats = True
            button.setStyleSheet("padding-left: 2px; padding-right: 2px")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The line takes its number instead.
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
            self._buttons[choice.key] = button
            self._grid.addWidget(button, *divmod(place, _ACROSS - 2 * theme.is_large()))

    def show_answer(self, play: Play, asked: Asked) -> None:
        self.asked = asked
        by_fighter = asked.question.by_fighter
        if self._is_typed:
            with QSignalBlocker(self._count):
                self._count.setMaximum(asked.most)
                if self._count.value() != asked.total:
                    self._count.setValue(asked.total)
        else:
            self._choices = _who_choices(play, asked) if by_fighter else _count_choices(asked)
        if [each.key for each in self._choices] != list(self._buttons):
            self._lay_out()
        said = []
        for choice in self._choices:
            button = self._buttons[choice.key]
            button.setText(f"{choice.words} ✓" if choice.times else choice.words)
            button.setAccessibleName(f"{self._title}: {choice.spoken}")
            button.setChecked(choice.times > 0)
            if choice.times and choice.key in asked.counts and by_fighter:
                said.append(choice.spoken + (f" ×{choice.times}" if choice.times > 1 else ""))
        self._said.setText(", ".join(said))
        self._said.setVisible(bool(said))
        self.setAccessibleDescription(", ".join(said) or str(asked.total))
        self.setVisible(asked.most > 0)  # What cannot have happened is not asked.

    def _choose(self, key: str) -> None:
        asked = self.asked
        if not asked.question.by_fighter:
            self.answered.emit(asked.gang_id, int(key))
        elif key == _NOBODY:
            self.answered.emit(_NOBODY, 0)
        else:
            # Each press adds one, until there can be no more, and then it starts again.
            count = asked.counts.get(key, 0)
            is_full = count >= asked.limits[key] or (count and asked.total >= asked.most)
            self.answered.emit(key, 0 if is_full else count + 1)

    def _take_number(self, number: int) -> None:
        self._choose(self._numbers()[number])
        asked = self.asked
        if not asked.question.by_fighter or not number or asked.total >= asked.most:
            self.focusNextChild()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_G and self.asked.gang_id in self._buttons:
            self._choose(self.asked.gang_id)
        else:
            super().keyPressEvent(event)


class QuestionsForm(RecordPart):
    def __init__(self) -> None:
        super().__init__(margin=6)
        self._lines: dict[tuple[object, str], _QuestionLine] = {}  # by question and gang
        self._column = column(gap=0)
        add(self.body, self._column)

    def tab_stops(self) -> list[QWidget]:
        return [each.focusProxy() or each for each in self._lines.values() if each.asked.most]

    def refresh(self) -> None:
        play = self.preview.play
        asked = {
            ((play.scenario.id, a.question.key, a.question.words), a.gang_id): a
            for a in self.preview.asked
        }
        if list(asked) != list(self._lines):
            clear(self._column)
            self._lines = {key: _QuestionLine(play, each) for key, each in asked.items()}
            for line in self._lines.values():
                line.answered.connect(partial(self._note, line))
                self._column.addWidget(line)
        for key, each in asked.items():
            self._lines[key].show_answer(play, each)
        self.setVisible(any(each.most for each in asked.values()))

    def _note(self, line: _QuestionLine, who: str, count: int) -> None:
        answers = self.played.answers
        for key in line.asked.limits if who == _NOBODY else [who]:
            answers = with_count(answers, line.asked, key, count)
        self.edited.emit(replace(self.played, answers=answers))
