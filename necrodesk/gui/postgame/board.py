"""A step's tasks as rows: who, the dice, and what came of them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from necrodesk.dice import parse
from necrodesk.gui.widgets.basics import STRETCH, Label, Panel, column, holding, row
from necrodesk.gui.widgets.painting import DiceStrip, RowLabel
from necrodesk.gui.widgets.wizard import Pickable
from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Tone
from necrodesk.model.work import Record
from necrodesk.rules.agenda import Due
from necrodesk.rules.postgame.injuries import DOWN, ON_FIRE
from necrodesk.sheets.card import Chip
from necrodesk.sheets.rows import ListRow

_WHO, _DICE = 280, 136
_TONES: dict[str, Tone] = {
    DOWN: "bad",
    ON_FIRE: "bad",
    "Advance": "good",
    "Captive": "warn",
    "Critical": "bad",
}


def titles(tags: str, dice: str) -> QWidget:
    """The line over a gang's rows."""
    who, rolls = (
        holding(row(Label("Fighter", "column"), STRETCH, Label(tags, "column"), 10)),
        Label(dice, "column"),
    )
    who.setFixedWidth(_WHO)
    rolls.setFixedWidth(_DICE)
    return holding(row(who, rolls, (Label("Result", "column"), 1), margin=3))


def task_row(entry: Due | Record, gang: str, kind: str, choose: Callable[[str], None]) -> Panel:
    heading = entry.heading
    chips = (Chip(heading.tag, _TONES.get(heading.tag, "plain")),) if heading.tag else ()
    name = heading.what if heading.name == gang else heading.name
    who = RowLabel(ListRow("", name, heading.note, heading.number, chips), _WHO)
    rolls: list[tuple[int | None, ...]] = [each.faces for each in entry.answers if each.faces]
    if isinstance(entry, Due):
        verb = "To answer"
        if isinstance(entry.ask, RollAsk):
            rolls.append((None,) * parse(entry.ask.dice).thrown)
            verb = "To roll"
        result = column(Label(f"{verb}: {entry.ask.prompt}", "small", wrap=True))
    else:
        said = Label(entry.result, "muted" if entry.state == "skipped" else "", wrap=True)
        result = column(
            said, Label(entry.working, "small", wrap=True) if entry.working else None, gap=0
        )
    line = Pickable(
        heading.title,
        row(who, DiceStrip(rolls, _DICE), (result, 1), 4),
        kind=kind,
        margin=3,
        live=isinstance(entry, Due),
    )
    line.picked.connect(lambda: choose(entry.key))
    return line
