"""Changing any entry that has no editor of its own: its name, its text and its figures."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from necrodesk.gui.edits import applied
from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.editor import editor_dialog, keep_with, open_editor
from necrodesk.gui.widgets.basics import Label, Part
from necrodesk.gui.widgets.fields import Labelled, scroll_past, spin, text_field, tick_box
from necrodesk.model.abilities import Ability
from necrodesk.model.base import MOST_CREDITS, Value
from necrodesk.model.effects import Row
from necrodesk.model.house_rules import HouseRules, Section
from necrodesk.rules.common.house import changes, rows
from necrodesk.rules.common.house.figures import Figure, Path, figures, with_figure
from necrodesk.rules.engine.play import Play

_HEIGHT, _LINE, _MOST_HEIGHT = 190, 38, 600


class _Fields:
    """A field for each of these figures."""

    def __init__(self, entry: Value, shown: list[Figure]) -> None:
        self._entry = entry
        self.boxes: dict[Path, QLineEdit | QSpinBox] = {}
        for figure in shown:
            if isinstance(figure.value, int):
                box = spin(figure.label, -MOST_CREDITS, MOST_CREDITS, figure.value)
                scroll_past(box)
                self.boxes[figure.path] = box
            else:
                self.boxes[figure.path] = text_field(figure.label, figure.value)

    def value(self) -> Any:
        entry = self._entry
        for path, box in self.boxes.items():
            typed = box.value() if isinstance(box, QSpinBox) else " ".join(box.text().split())
            entry = with_figure(entry, path, typed)
        return entry


def _fields_of(entry: Value) -> _Fields:
    words = [
        Figure((field,), field.title(), getattr(entry, field), is_sentence=True)
        for field in ("name", "text")
        if hasattr(entry, field)
    ]
    return _Fields(entry, [*words, *figures(entry)])


def _height(lines: int) -> int:
    return min(_MOST_HEIGHT, _HEIGHT + _LINE * lines)


def _ability_form(play: Play, key: str) -> tuple[list[Part], Callable[[], HouseRules], int]:
    """What the app does by itself for an entry, with the number of lines that this takes."""
    ability = changes.entries_of(play.pack, "abilities").get(key)
    if not isinstance(ability, Ability):
        return [], HouseRules, 0
    is_on = ability != Ability()
    shown = ability if is_on else changes.entries_of(play.pack.as_shipped, "abilities")[key]
    assert isinstance(shown, Ability)
    fields, acts = _Fields(shown, figures(shown)), tick_box("Necrodesk applies it", is_on)

    def changed() -> HouseRules:
        wanted = fields.value() if acts.isChecked() else Ability()
        return HouseRules() if wanted == ability else HouseRules(abilities={key: wanted})

    note = Label("It goes by the figures, whatever the text says.", "small")
    return [acts, note, Labelled(*fields.boxes.values())], changed, 2 + len(fields.boxes)


def edit_entry(
    parent: QWidget, hub: Hub, title: str, section: Section, key: str, entry: Value
) -> None:
    fields = _fields_of(entry)
    more, ability, lines = _ability_form(hub.desk.look(), changes.ability_key(section, key))
    parts = [Labelled(*fields.boxes.values()), *more]
    dialog = open_editor(parent, hub, title, parts, (section, key), fields.value, ability)
    dialog.fit(900, _height(len(fields.boxes) + lines))
    next(iter(fields.boxes.values())).setFocus()


def _keep_row(play: Play, table_id: str, shown: Row, fields: _Fields) -> str:
    present = rows.find_row(play.pack, table_id, shown.id) or shown
    return rows.set_row(play, table_id, applied(shown, fields.value(), present))


def edit_row(parent: QWidget, hub: Hub, table_id: str, row: Row) -> None:
    """For an injury that is no more than a row of its table."""
    fields = _fields_of(row)
    dialog = editor_dialog(parent, hub, row.name, [Labelled(*fields.boxes.values())])
    dialog.fit(900, _height(len(fields.boxes)))
    keep_with(dialog, hub, partial(_keep_row, table_id=table_id, shown=row, fields=fields))
    next(iter(fields.boxes.values())).setFocus()
