"""Changing any entry that has no editor of its own: its name, its text and its figures."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from necrodesk.gui.edits import applied
from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.editor import editor_dialog, keep_with, open_editor
from necrodesk.gui.widgets.basics import Label, Part
from necrodesk.gui.widgets.fields import Labelled, grid, scroll_past, spin, text_field, tick_box
from necrodesk.model.abilities import Ability
from necrodesk.model.base import MOST_CREDITS, Value
from necrodesk.model.effects import Row
from necrodesk.model.house_rules import HouseRules, Section
from necrodesk.model.packs import Ladder
from necrodesk.model.roster import Territory
from necrodesk.rules.common.house import rows
from necrodesk.rules.common.house.entries import ability_keys, entries_of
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


def _words_of(entry: Value) -> list[Figure]:
    fields = [name for name in ("name", "text") if name in entry.__struct_fields__]
    return [Figure((name,), name.title(), getattr(entry, name)) for name in fields]


def _fields_of(entry: Value, original: object = None) -> _Fields:
    shown = [*_words_of(entry), *figures(entry, original)]
    if isinstance(entry, Territory) and entry.boons:
        # Its own text and income only sum up its Boons.
        shown = [each for each in shown if each.path not in (("text",), ("income",))]
    return _Fields(entry, shown)


def _height(lines: int) -> int:
    return min(_MOST_HEIGHT, _HEIGHT + _LINE * lines)


class _AbilityFields:
    """What the app does by itself for an entry. A group may turn that off."""

    def __init__(self, play: Play, key: str, words: str) -> None:
        self._key = key
        self._present = entries_of(play.pack, "abilities")[key]
        is_on = self._present != Ability()
        original = entries_of(play.pack.as_shipped, "abilities").get(key, self._present)
        shown = self._present if is_on else original
        assert isinstance(shown, Ability)
        self._fields, self._acts = _Fields(shown, figures(shown, original)), tick_box(words, is_on)
        self.parts: list[Part] = [self._acts, Labelled(*self._fields.boxes.values())]
        self.lines = 1 + len(self._fields.boxes)

    def changed(self) -> dict[str, Ability]:
        wanted = self._fields.value() if self._acts.isChecked() else Ability()
        return {} if wanted == self._present else {self._key: wanted}


def _applies(ability_key: str) -> str:
    """The words of the tick box that turns an ability off."""
    if "boon:" in ability_key:
        kind, *terms = ability_key.split("/")[2:]
        whose = f" ({', '.join(terms).replace('-', ' ').title()})" if terms else ""
        return f"Necrodesk applies its {kind} Boon{whose}"
    if "/" in ability_key:
        return "Necrodesk applies it between battles"
    return "Necrodesk applies it in a battle"


def _ladder_form(ladder: Ladder) -> tuple[_Fields, list[Part]]:
    cells = [
        Figure(("rows", y, x), f"{heading}, row {y + 1}", row[x])
        for y, row in enumerate(ladder.rows)
        for x, heading in enumerate(ladder.headings)
    ]
    fields = _Fields(ladder, [*_words_of(ladder), *cells])
    name, *boxes = fields.boxes.values()
    across = len(ladder.headings)
    lines = [boxes[at : at + across] for at in range(0, len(boxes), across)]
    headings = [Label(each, "small") for each in ladder.headings]
    return fields, [Labelled(name), grid(headings, *lines, gap=4)]


def edit_entry(
    parent: QWidget, hub: Hub, title: str, section: Section, key: str, entry: Value
) -> None:
    play, abilities = hub.desk.look(), []
    if isinstance(entry, Ladder):
        fields, parts = _ladder_form(entry)
    else:
        fields = _fields_of(entry, entries_of(play.pack.as_shipped, section).get(key))
        parts = [Labelled(*fields.boxes.values())]
    lines = len(fields.boxes)
    for ability_key in ability_keys(play, section, key):
        abilities.append(_AbilityFields(play, ability_key, _applies(ability_key)))
        parts += abilities[-1].parts
        lines += abilities[-1].lines
    if len(fields.boxes) > len(_words_of(entry)) or abilities:
        parts.append(Label("What Necrodesk applies does not change with the text.", "small"))

    def changed_abilities() -> HouseRules:
        return HouseRules(abilities={k: a for each in abilities for k, a in each.changed().items()})

    place, size = (section, key), (1000, _height(lines))
    open_editor(parent, hub, title, parts, place, fields.value, changed_abilities, size)
    next(iter(fields.boxes.values())).setFocus()


def _keep_row(play: Play, table_id: str, shown: Row, fields: _Fields) -> str:
    present = rows.find_row(play.pack, table_id, shown.id) or shown
    return rows.set_row(play, table_id, applied(shown, fields.value(), present))


def edit_row(parent: QWidget, hub: Hub, table_id: str, row: Row) -> None:
    """For an injury that is no more than a row of its table."""
    fields = _fields_of(row)
    size = 900, _height(len(fields.boxes))
    dialog = editor_dialog(parent, hub, row.name, [Labelled(*fields.boxes.values())], size)
    keep_with(dialog, hub, partial(_keep_row, table_id=table_id, shown=row, fields=fields))
    next(iter(fields.boxes.values())).setFocus()
