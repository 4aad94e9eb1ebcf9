"""The rolls and choices that a purchase or a recruit leaves waiting."""

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import STRETCH, Button, Panel, row, shortcut
from necrodesk.gui.widgets.dice_buttons import rolling_button
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.agenda import Due


def errands(hub: Hub, at: At) -> list[Due]:
    """The tasks of a game's or a gang's steps are left to their wizard."""
    has_wizard = bool(at.game or at.gang)
    return [each for each in agenda.due(hub.desk.look(at)) if each.is_queued or not has_wizard]


def errand_panel(hub: Hub, at: At, waiting: list[Due], *buttons: Button) -> Panel:
    prompt, rest = prompt_for(hub, at, waiting[0]), None
    # In a wizard's step, that would roll the whole step's dice too.
    if not hub.desk.look(at).place and sum(map(agenda.can_be_rolled, waiting)) > 1:
        rest = rolling_button(
            hub,
            "Roll the rest",
            lambda: hub.attempt(lambda: hub.desk.roll_the_rest(at, False)),
            key="R",
        )
        shortcut(rest, "R", rest.click)
    panel = Panel(prompt, row(rest, *buttons, STRETCH), kind="", margin=0)
    panel.setFocusProxy(prompt)
    return panel
