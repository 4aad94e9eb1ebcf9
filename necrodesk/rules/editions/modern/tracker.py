"""The buttons under a fighter's card in the tracker."""

from necrodesk.rules.common.battle import buttons, commands
from necrodesk.rules.common.battle.buttons import call
from necrodesk.rules.common.model_kinds import TrackerButton

BUTTONS = (
    buttons.ACTIVATE,
    buttons.ATTACK,
    TrackerButton("Pinned", "P", call(commands.toggle_status, "pinned")),
    TrackerButton("Engaged", "G", call(commands.toggle_status, "engaged")),
    TrackerButton("Wound", "W", call(commands.wound)),
    TrackerButton("Flesh", "F", call(commands.flesh_wound), "Flesh Wound"),
    TrackerButton("Seriously Injured", "S", call(commands.set_status, "seriously_injured")),
    TrackerButton("Out of Action", "O", call(commands.set_status, "out_of_action")),
    buttons.CONDITIONS,
    buttons.more(buttons.corrections, buttons.tests_and_actions),
)
