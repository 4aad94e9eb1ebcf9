"""Changing any entry that has no editor of its own: its name, its text and its figures."""

from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.gui.edits import applied
from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.ability_form import AbilityForm
from necrodesk.gui.reference.editor import editor_dialog, keep_with, open_editor, own_id
from necrodesk.gui.reference.figure_fields import FigureFields
from necrodesk.gui.reference.timing_fields import TacticFields
from necrodesk.gui.widgets.basics import Label, Part
from necrodesk.gui.widgets.fields import Labelled, grid
from necrodesk.model.base import Value
from necrodesk.model.effects import Row
from necrodesk.model.house_rules import FIXED_IN_SHAPE, HouseRules, Section
from necrodesk.model.packs import Ladder, SpecialRule, TacticCard
from necrodesk.model.roster import Skill
from necrodesk.model.territories import Territory
from necrodesk.rules.common.house import changes, rows
from necrodesk.rules.common.house.entries import entries_of
from necrodesk.rules.common.house.figures import Figure, figures, words_of
from necrodesk.rules.engine.play import Play

_HEIGHT, _LINE, _MOST_HEIGHT = 190, 38, 600


def _fields_of(entry: Value, original: object = None) -> FigureFields:
    shown = [*words_of(entry), *figures(entry, original)]
    if isinstance(entry, Territory) and entry.boons:
        # Its own text and income only sum up its Boons.
        shown = [each for each in shown if each.path not in (("text",), ("income",))]
    return FigureFields(entry, shown)


def _height(lines: int) -> int:
    return min(_MOST_HEIGHT, _HEIGHT + _LINE * lines)


def _ladder_form(ladder: Ladder) -> tuple[FigureFields, list[Part]]:
    cells = [
        Figure(("rows", y, x), f"{heading}, row {y + 1}", row[x])
        for y, row in enumerate(ladder.rows)
        for x, heading in enumerate(ladder.headings)
    ]
    fields = FigureFields(ladder, [*words_of(ladder), *cells])
    name, *boxes = fields.boxes.values()
    across = len(ladder.headings)
    lines = [boxes[at : at + across] for at in range(0, len(boxes), across)]
    headings = [Label(each, "small") for each in ladder.headings]
    return fields, [Labelled(name), grid(headings, *lines, gap=4)]


def edit_entry(
    parent: QWidget, hub: Hub, title: str, section: Section, key: str, entry: Value
) -> None:
    play = hub.desk.look()
    if isinstance(entry, Ladder):
        fields, parts = _ladder_form(entry)
    elif isinstance(entry, TacticCard):
        fields = TacticFields(entry, words_of(entry))
        parts = [Labelled(*fields.boxes.values()), *fields.parts]
    else:
        fields = _fields_of(entry, entries_of(play.pack.as_shipped, section).get(key))
        parts = [Labelled(*fields.boxes.values())]
    lines = len(fields.boxes)
    abilities = AbilityForm(play, section, key)
    parts += abilities.parts
    if len(fields.boxes) > len(words_of(entry)) or abilities.parts:
        parts.append(Label("What Necrodesk applies does not change with the text.", "small"))
    place, size = (section, key), (1080, _height(lines + abilities.lines))

    def abilities_changed() -> HouseRules:
        if section not in FIXED_IN_SHAPE:
            return abilities.changed()
        # Such an entry's reminder holds a copy of its words, which must be the new ones.
        reworded = play.fork()
        changes.play_by(reworded, changes.with_entry(play, section, key, fields.value()))
        return abilities.changed(reworded)

    open_editor(parent, hub, title, parts, place, fields.value, abilities_changed, size)
    next(iter(fields.boxes.values())).setFocus()


def add_skill(parent: QWidget, hub: Hub) -> None:
    key = own_id(hub)
    edit_entry(parent, hub, "A new skill", "skills", key, Skill("", key))


def add_special_rule(parent: QWidget, hub: Hub) -> None:
    key = own_id(hub)
    rule = SpecialRule(key, "", "", "house rule")
    edit_entry(parent, hub, "A new special rule", "special_rules", key, rule)


def _keep_row(play: Play, table_id: str, shown: Row, fields: FigureFields) -> str:
    present = rows.find_row(play.pack, table_id, shown.id) or shown
    return rows.set_row(play, table_id, applied(shown, fields.value(), present))


def edit_row(parent: QWidget, hub: Hub, table_id: str, row: Row) -> None:
    """For an injury that is no more than a row of its table."""
    fields = _fields_of(row)
    size = 900, _height(len(fields.boxes))
    dialog = editor_dialog(parent, hub, row.name, [Labelled(*fields.boxes.values())], size)
    keep_with(dialog, hub, partial(_keep_row, table_id=table_id, shown=row, fields=fields))
    next(iter(fields.boxes.values())).setFocus()


def edit_perk(parent: QWidget, hub: Hub, table_id: str, row: Row) -> None:
    """For a row that is held as a skill, such as a Legendary Name."""
    fields, abilities = _fields_of(row), AbilityForm(hub.desk.look(), "skills", row.id)
    parts = [Labelled(*fields.boxes.values()), *abilities.parts]
    size = 1080, _height(len(fields.boxes) + abilities.lines)

    def keep(play: Play) -> str:
        present = rows.find_row(play.pack, table_id, row.id) or row
        wanted = applied(row, fields.value(), present)
        if wanted != present:
            rows.set_row(play, table_id, wanted)
        return changes.keep_abilities(play, wanted.name, abilities.changed(play))

    keep_with(editor_dialog(parent, hub, row.name, parts, size), hub, keep)
    next(iter(fields.boxes.values())).setFocus()
