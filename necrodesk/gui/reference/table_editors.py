"""Changing a table's rows, and filling a table that no source gives."""

import re

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.editor import open_editor
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.basics import STRETCH, Label, Scroll, add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, Labelled, grid, scroll_past, text_field
from necrodesk.model.effects import Row, Table
from necrodesk.model.packs import UnknownTable
from necrodesk.packs.checking import takes_own_rows
from necrodesk.rules.common.house import changes
from necrodesk.rules.engine.play import Play

_SPAN = re.compile(r"(\d{1,4})\s*(?:[-–]\s*(\d{1,4})|(\+)|(or less))?", re.ASCII)


def bounds_of(span: str) -> tuple[int | None, int | None]:
    found = _SPAN.fullmatch(span.strip().replace("–", "-"))
    if not found:
        raise Refused(f"“{span}” is not a roll. Try 4, 2-5, 13+ or 3 or less.")
    first = int(found[1])
    return None if found[4] else first, None if found[3] else int(found[2] or first)


def edit_table(parent: QWidget, hub: Hub, table: Table) -> None:
    original = hub.desk.look().pack.as_shipped.tables.get(table.id, table)
    patterns = list(original.rows)
    for own in table.rows:
        if own.effects and all((own.id, own.effects) != (p.id, p.effects) for p in patterns):
            patterns.append(own)
    if takes_own_rows(original):
        patterns.append(Row("Nothing: it is only shown"))

    def line(row: Row | None, name: str) -> Line[Row]:
        alike = (
            n
            for n, each in enumerate(patterns)
            if row and (each.id, each.effects) == (row.id, row.effects)
        )
        same = list(alike)
        first = next(
            (n for n in same if row and patterns[n].name == row.name),
            same[-1] if same else len(patterns) - 1,
        )
        span = text_field(f"Rolls of {name}", row.span if row else "")
        title = text_field(f"Result of {name}", row.name if row else "")
        text = text_field(f"Text of {name}", row.text if row else "")
        acts = DropDown(
            f"What {name} does", {n: each.name for n, each in enumerate(patterns)}, first
        )
        scroll_past(acts)

        def value() -> Row:
            low, high = bounds_of(span.text())
            return replace(
                patterns[acts.key],
                name=title.text().strip(),
                low=low,
                high=high,
                text=text.text().strip(),
            )

        return Line((span, title, text, acts), value)

    dice = text_field("Dice", table.dice)
    rows = Lines("row", {"Rolls": 1, "Result": 3, "Text": 5, "Acts as": 3}, line, table.rows)

    def entry() -> Table:
        in_order = sorted(rows.values(), key=lambda row: row.low or 0)
        return replace(table, dice=dice.text().strip(), rows=tuple(in_order))

    open_editor(
        parent, hub, table.name, [Labelled(dice, across=4), rows], ("tables", table.id), entry
    )


def edit_slot(parent: QWidget, hub: Hub, slot: UnknownTable) -> None:
    dialog = ActionDialog(
        parent, hub, slot.name, "Copy in as many rows as you like, from your book."
    )
    given = hub.desk.books.campaign.slots.get(slot.id, {})
    fields = {n: text_field(f"Row {n}", given.get(n, "")) for n in parse(slot.dice).totals()}
    add(dialog.body, (Scroll(grid(*([Label(str(n)), f] for n, f in fields.items())), STRETCH), 1))
    dialog.fit(720, 560)
    edits = Edits(lambda: {n: field.text() for n, field in fields.items()})

    def fill(play: Play) -> str:
        return changes.fill_slot(play, slot, edits.onto(play.campaign.slots.get(slot.id, {})))

    dialog.submit_with("Keep these rows", lambda: hub.do(At(), fill))
