"""Offering the house rules to the fighter types' lists and to the rosters."""

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Button, Label, add, row
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.rules.common.house import revisions
from necrodesk.sheets.rows import ListRow


def review_rosters(parent: QWidget, hub: Hub) -> None:
    play = hub.desk.look()
    found = revisions.revisions(play)
    title = "Revise lists and rosters" if found and found[0].is_on_a_list else "Revise the rosters"
    dialog = ActionDialog(parent, hub, title, "No credits change hands.")
    rows = []
    for each in found:
        gang = play.gangs.get(each.gang_id)
        if gang:
            note = f"{each.change} · {gang.name}"
            rows.append(ListRow(each.id, each.name, note, colour=gang.colour))
        else:
            rows.append(ListRow(each.id, each.name, each.change))
    ticks = TickList("Changes", rows, {each.id for each in rows}, fit=0)
    add(dialog.body, (ticks, 1))
    on_lists = {each.id for each in found if each.is_on_a_list}
    if on_lists:
        untick = Button("Untick the lists", lambda: ticks.tick(set(ticks.ticked) - on_lists))
        untick.setAutoDefault(False)
        hint = Label("A list that is not ticked keeps its own price.", "small")
        add(dialog.body, row((hint, 1), untick))
    dialog.fit(820, 520)
    dialog.submit_with("Revise those ticked", lambda: hub.do(At(), revisions.revise, ticks.ticked))
