"""The one set of prompts that serves every ask in the app."""

from PySide6.QtWidgets import QSpinBox

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.assignment import AssignmentTable
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    add,
    row,
)
from necrodesk.gui.widgets.fields import DRAFTED, text_field
from necrodesk.gui.widgets.pick_prompts import PickManyPrompt, PickOnePrompt
from necrodesk.gui.widgets.prompt_frame import Prompt
from necrodesk.gui.widgets.roll_prompt import RollPrompt
from necrodesk.model.asks import (
    Answer,
    AssignAsk,
    NumberAsk,
    RollAsk,
    TextAsk,
)
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.answers import fits
from necrodesk.words import dotted

__all__ = ["PickOnePrompt", "Prompt", "RollPrompt", "prompt_for"]


class NumberPrompt(Prompt):
    def __init__(self, hub: Hub, at: At, due: Due, titled: bool, ask: NumberAsk) -> None:
        super().__init__(hub, at, due, titled)
        box = QSpinBox()
        box.setAccessibleName(ask.prompt)
        box.setProperty(DRAFTED, True)
        box.setRange(ask.low, ask.high)
        box.setValue(
            self.draft.number if self.draft and self.draft.number is not None else ask.default
        )
        box.setFixedWidth(theme.px(76))
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        box.selectAll()
        box.valueChanged.connect(lambda value: self.keep(Answer(number=value)))
        box.returnPressed.connect(self.confirm)
        self.setFocusProxy(box)
        less = Button("−", box.stepDown)
        more = Button("+", box.stepUp)
        add(
            self.body, row(less, box, more, Button("OK", self.confirm, "primary", "Enter"), STRETCH)
        )


class TextPrompt(Prompt):
    def __init__(self, hub: Hub, at: At, due: Due, titled: bool, ask: TextAsk) -> None:
        super().__init__(hub, at, due, titled)
        self._field = text_field(ask.prompt, self.draft.text if self.draft else ask.default or "")
        self._field.setProperty(DRAFTED, True)
        self._field.selectAll()
        self._field.textEdited.connect(lambda text: self.keep(Answer(text=text)))
        self._field.returnPressed.connect(self.confirm)
        self.setFocusProxy(self._field)
        add(self.body, row((self._field, 1), Button("OK", self.confirm, "primary", "Enter")))

    def confirm(self) -> None:
        self.answer(Answer(text=self._field.text()))


class AssignPrompt(Prompt):
    def __init__(self, hub: Hub, at: At, due: Due, titled: bool, ask: AssignAsk) -> None:
        super().__init__(hub, at, due, titled)
        self._ask = ask
        usual = tuple(each.default for each in ask.rows)
        kept = self.draft.picks if self.draft and fits(ask, self.draft) else usual
        self._table = AssignmentTable(ask, kept)
        self._tally = Label("", "muted", wrap=True)
        self._table.changed.connect(self._changed)
        self._table.enter_pressed.connect(self.confirm)
        button = Button("Confirm", self.confirm, "primary", "Enter")
        self.setFocusProxy(button)
        summary = row((self._tally, 1), button)
        if any(limit.name for limit in ask.limits):  # A long table would push the counts from view.
            add(self.body, summary, self._table)
        else:
            add(self.body, self._table, summary)
        self._show_tally()

    def _changed(self) -> None:
        self.keep(Answer(picks=self._table.picks))
        self._show_tally()

    def _show_tally(self) -> None:
        name = self._ask.sum_name
        total = f"{name}: {self._table.total:,} credits" if name else ""
        self._tally.setText(dotted(*self._table.counts, total))

    def confirm(self) -> None:
        self.answer(Answer(picks=self._table.picks))


def prompt_for(hub: Hub, at: At, due: Due, titled: bool = True) -> Prompt:
    """`titled` also says whom the task is about."""
    ask = due.ask
    if isinstance(ask, RollAsk):
        return RollPrompt(hub, at, due, titled, ask)
    if isinstance(ask, NumberAsk):
        return NumberPrompt(hub, at, due, titled, ask)
    if isinstance(ask, TextAsk):
        return TextPrompt(hub, at, due, titled, ask)
    if isinstance(ask, AssignAsk):
        return AssignPrompt(hub, at, due, titled, ask)
    kind = PickOnePrompt if ask.least == ask.most == 1 else PickManyPrompt
    return kind(hub, at, due, titled, ask)
