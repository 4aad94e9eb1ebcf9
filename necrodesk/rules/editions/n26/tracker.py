"""The buttons under a model's card in the tracker."""

from necrodesk.rules.common.battle import buttons, commands
from necrodesk.rules.common.battle.buttons import call
from necrodesk.rules.common.model_kinds import TrackerButton

FIGHTER_BUTTONS = (
    buttons.ACTIVATE,
    TrackerButton("Suppressed", "P", call(commands.toggle_status, "pinned")),
    TrackerButton("Engaged", "G", call(commands.toggle_status, "engaged")),
    TrackerButton("Seriously Injured", "S", call(commands.set_status, "seriously_injured")),
    TrackerButton("Out of Action", "O", call(commands.set_status, "out_of_action")),
    buttons.more(buttons.corrections),
)
VEHICLE_BUTTONS = FIGHTER_BUTTONS
