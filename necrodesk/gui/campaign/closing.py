"""The gangs that have yet to close a cycle, each with the way to its wizard."""

from functools import partial

from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Button, Label, Name, Panel, Part, row
from necrodesk.gui.widgets.fitting import Snug
from necrodesk.model.roster import Gang
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import closing


def closing_panel(hub: Hub, play: Play, gangs: list[Gang]) -> Panel:
    lines: list[Part] = []
    for gang in gangs:
        words = "Carry on" if gang.work.passed else "Take it"
        button = Button(words, partial(hub.show_closing_steps, gang.id), "bar")
        button.setAccessibleName(f"{words}: {gang.name}")
        owed = Name(closing.cycles_owed(play, gang), "small")
        lines.append(row((Name(gang.name), 2), (owed, 1), button))
    title = Label(f"Yet to take the {closing.sequence_name(play).lower()}", "strong", wrap=True)
    return Panel(title, Snug(*lines, most=130))
