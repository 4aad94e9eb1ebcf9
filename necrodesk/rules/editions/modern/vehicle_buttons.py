"""The buttons under a vehicle's card in the tracker."""

from necrodesk.rules.common.battle import buttons, commands
from necrodesk.rules.common.battle.buttons import call
from necrodesk.rules.common.model_kinds import TrackerButton

BUTTONS = (
    buttons.ACTIVATE,
    buttons.ATTACK,
    TrackerButton("Wrecked", "O", call(commands.set_status, "out_of_action")),
    buttons.CONDITIONS,
    buttons.more(buttons.corrections, buttons.tests_and_actions),
)
