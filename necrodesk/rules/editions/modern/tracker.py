"""The buttons under a fighter's card in the tracker."""

from necrodesk.rules.common.battle import buttons, commands
from necrodesk.rules.common.battle.buttons import command
from necrodesk.rules.common.model_kinds import TrackerButton

BUTTONS = (
    buttons.ACTIVATE,
    buttons.ATTACK,
    TrackerButton("Pinned", "P", command(commands.toggle_status, "pinned")),
    TrackerButton("Engaged", "G", command(commands.toggle_status, "engaged")),
    TrackerButton("Wound", "W", command(commands.wound)),
    TrackerButton("Flesh", "F", command(commands.flesh_wound), "Flesh Wound"),
    TrackerButton("Seriously Injured", "S", command(commands.set_status, "seriously_injured")),
    TrackerButton("Out of Action", "O", command(commands.set_status, "out_of_action")),
    buttons.CONDITIONS,
    buttons.more(buttons.corrections, buttons.tests_and_actions),
)
