"""The dialog for written orders: the text on the left, and what it would do on the right."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from necrodesk.desk.orders.message import Message, Preview
from necrodesk.desk.orders.outcomes import Outcome, Section
from necrodesk.exchange.orders import chat
from necrodesk.gui.hub import GANGS, Hub, explain
from necrodesk.gui.postgame.record.dialog import RecordDialog
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Panel,
    Part,
    Scroll,
    add,
    column,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import tick_box
from necrodesk.packs import EditionPack
from necrodesk.words import counted

_EXAMPLE = """\
Gang: Night Shift
Pell buys mesh armour
Odda sells boltgun
Odda advances BS
Hire Gang Sister called Nix with lasgun

Result: Night Shift beat Iron Lords
Scenario: {scenario}
Odda took out Krag"""
_PAUSE_IN_TYPING = 400  # milliseconds


def _example(pack: EditionPack) -> list[Part]:
    """Its scenario is one that this edition has."""
    scenario = next(each for each in pack.scenarios.values() if not each.blank)
    lines = _EXAMPLE.format(scenario=scenario.name)
    return [Label("Paste or type lines such as these.", "muted"), Label(lines, "cell")]


def _warnings(texts: list[str]) -> list[Part]:
    return [Label(f"Warning: {each}", "cell", "accent", wrap=True) for each in texts]


def _outcome(outcome: Outcome) -> Panel:
    parts: list[Part] = []
    if outcome.problem:
        unread = f"Cannot read line {outcome.said.number}: {outcome.said.text}"
        parts += [
            Label(unread, "cell-name", "bad", True),
            Label(outcome.problem, "cell", wrap=True),
        ]
    for step in outcome.steps:
        parts.append(
            row((Label(step.meaning, "cell-name", wrap=True), 1), Label(step.price, "cell"))
        )
        if step.notes:
            parts.append(Label(" ".join(step.notes), "small", wrap=True))
        parts += _warnings(step.warnings)
    return Panel(*parts, *_warnings(outcome.warnings), kind="stripe", margin=5, gap=1)


def _section(section: Section) -> list[Part]:
    return [
        Label(section.title, "large", wrap=True),
        Label(section.summary, "small", wrap=True) if section.summary else None,
        *_warnings(section.warnings),
        *map(_outcome, section.outcomes),
    ]


class OrdersDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub, text: str = "") -> None:
        chat.lines_of(text)  # What is past a limit is refused before it is laid out.
        super().__init__(parent, hub, "Written orders", "All or none, in one Undo step.")
        self._read: tuple[Message, Preview] | None = None
        self._text = QPlainTextEdit(text)
        self._text.setAccessibleName("The orders")
        self._text.setTabChangesFocus(True)
        self._meanings = column(gap=4)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_IN_TYPING)
        self._pause.timeout.connect(self._refresh)
        self._text.textChanged.connect(self._pause.start)
        self._go = Button("Carry out", self._carry_out, "primary", "Ctrl+Enter")
        self._drop = Button("Leave out unread lines", self._leave_out)
        self._anyway = tick_box("I mean it: carry out the repeated or old orders too")
        self._anyway.toggled.connect(self._enable)
        shortcut(self, "Ctrl+Return", self._carry_out)
        left = Panel(Label("As written. Correct it here.", "caption"), (self._text, 1))
        meanings = Scroll(self._meanings, STRETCH)
        right = Panel(Label("What it means", "caption"), (meanings, 1), self._anyway)
        add(self.body, (row((left, 2), (right, 3), gap=GAP), 1))
        self.fit(1180, 640)
        self.finish_with(self._go, close="Cancel", aside=self._drop)
        self._refresh()
        (self._go if self._go.isEnabled() else self._text).setFocus()

    def _refresh(self) -> None:
        self._pause.stop()
        self._read = None
        self.say("")
        text = self._text.toPlainText()
        try:
            if text.strip():
                message = Message(self.hub.desk, text)
                self._read = message, message.preview()
        except Exception as error:
            self.complain(explain(error))
        preview = self._read[1] if self._read else Preview()
        parts = [part for section in preview.sections for part in _section(section)]
        refill(self._meanings, *(parts or _example(self.hub.desk.look().pack)))
        self._drop.setVisible(bool(preview.unread or preview.repeats))
        self._drop.set_words(f"Leave out {'unread' if preview.unread else 'repeated'} lines")
        self._anyway.setChecked(False)
        self._anyway.setVisible(bool(preview.why_held) and not preview.unread)
        self._enable()
        only_a_result = preview.played and not preview.gang_ids
        self._go.set_words("Fill in the record" if only_a_result else "Carry out")
        if preview.unread:
            numbers = ", ".join(str(each.said.number) for each in preview.unread[:12])
            self.complain(
                f"{counted(len(preview.unread), 'line')} to mend or leave out: {numbers}."
            )
        elif preview.why_held:
            self.complain(f"Held back, since {preview.why_held}.")

    def _enable(self) -> None:
        preview = self._read[1] if self._read else Preview()
        is_held = bool(preview.why_held) and not self._anyway.isChecked()
        self._go.setEnabled(bool(preview.sections) and not preview.unread and not is_held)

    def _leave_out(self) -> None:
        """They are marked and not deleted, so that the player can still be asked about them."""
        self._refresh()
        lines = self._text.toPlainText().splitlines()
        preview = self._read[1] if self._read else Preview()
        for outcome in preview.unread or preview.repeats:
            for number in (outcome.said.number, *outcome.lines_under):
                lines[number - 1] = f"# {lines[number - 1]}"
        self._text.setPlainText("\n".join(lines))
        self._refresh()

    def _carry_out(self) -> None:
        if self._pause.isActive():  # What was just typed must be seen before it is done.
            self._refresh()
            return
        if not self._read or not self._go.isEnabled():
            return
        message, preview = self._read
        window = self.parentWidget()
        if not self.hub.attempt(lambda: message.carry_out(preview, self._anyway.isChecked())):
            return
        self.accept()
        if preview.gang_ids:
            self.hub.desk.remember("gang", preview.gang_ids[0])
            self.hub.tab_wanted.emit(GANGS)
        if preview.played and window:
            RecordDialog(window, self.hub).say("Filled in from the written result. Check it.")
