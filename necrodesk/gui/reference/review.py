"""Offering the house rules to the rosters."""

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.rules.common.house import revisions
from necrodesk.sheets.rows import ListRow


def review_rosters(parent: QWidget, hub: Hub) -> None:
    play = hub.desk.look()
    dialog = ActionDialog(parent, hub, "Revise the rosters", "No credits change hands.")
    rows = [
        ListRow(
            each.new.id,
            each.name,
            f"{each.change} · {play.gangs[each.gang_id].name}",
            colour=play.gangs[each.gang_id].colour,
        )
        for each in revisions.revisions(play)
    ]
    ticks = TickList("Changes", rows, {each.id for each in rows}, fit=0)
    add(dialog.body, (ticks, 1))
    dialog.fit(820, 520)
    dialog.submit_with("Revise those ticked", lambda: hub.do(At(), revisions.revise, ticks.ticked))
