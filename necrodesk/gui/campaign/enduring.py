"""Under the Triumphs of a campaign that is over: which gangs go on to the next."""

from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.campaign_dialogs import copy_gang
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Button, Label, Part, row
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.rules.common.campaign import calendar, enduring
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

_HOW = (
    "An Enduring gang is founded again in the campaign that you copy it to, or import it into. "
    "Its Leader retires, and it takes the benefit of one of its Triumphs."
)


def _entries(hub: Hub) -> Entries:
    entries: Entries = []
    for gang in calendar.contenders(hub.desk.look()):
        endures = gang.enduring is None
        words = f"{gang.name} endures" if endures else f"{gang.name} does not endure"
        if not gang.guest:
            entries.append((words, partial(hub.do, At(), enduring.mark, gang.id, endures)))
    return entries


def enduring_parts(parent: QWidget, hub: Hub, play: Play) -> list[Part]:
    marked = [gang.name for gang in play.gangs.values() if gang.enduring is not None]
    mark: Button = Button("Mark as Enduring…", lambda: pop_up(mark, _entries(hub)))
    parts: list[Part] = [Label(_HOW, "small", wrap=True)]
    copy = None
    if marked:
        parts.append(Label(f"Enduring: {listed(marked)}", "strong", wrap=True))
        copy = Button("Copy to the next campaign…", partial(copy_gang, parent, hub))
    return [*parts, row(mark, copy, STRETCH)]
