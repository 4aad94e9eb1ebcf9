"""The buttons under a model's card in the tracker."""

from necrodesk.model.game import Model
from necrodesk.rules.common.battle import buttons, commands, harm, nerve
from necrodesk.rules.common.battle.buttons import call
from necrodesk.rules.common.battle.state import own_word
from necrodesk.rules.common.model_kinds import Menu, MenuLine, TrackerButton
from necrodesk.rules.editions.n26 import damage
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


@command("injured")
def injured(play: Play, model_id: str) -> str:
    """The mildest result of an Injury dice. It does not lift a Serious Injury."""
    model = commands.fighting(play, model_id)
    commands.withdraw_injury_dice(play, model_id)
    damage.apply_injury(play, model_id, damage.INJURED, None)
    return f"{model.name} is {own_word(play, model, 'Injured')}"


@command("recovers")
def recovers(play: Play, model_id: str) -> str:
    """As by a Recovery test that the players rolled, so the takedown stands."""
    model = commands.fighting(play, model_id)
    harm.set_status(play, model_id, "active")
    return f"{model.name} recovers"


def _by_hand(play: Play, model: Model) -> list[MenuLine]:
    recovery = call(recovers) if model.status == "seriously_injured" else None
    return [
        MenuLine("Recovers, with no Wounds", recovery),
        MenuLine("Nerve checks for friends nearby", call(nerve.call_nerve_tests)),
    ]


def _buttons(hurt: str, down: str) -> tuple[TrackerButton, ...]:
    return (
        buttons.ACTIVATE,
        buttons.ATTACK,
        TrackerButton("Act…", "D", Menu((buttons.counted_actions,)), "Actions"),
        TrackerButton("Suppressed", "P", call(commands.toggle_status, "pinned")),
        TrackerButton("Engaged", "G", call(commands.toggle_status, "engaged")),
        TrackerButton("Wound", "W", call(commands.wound)),
        TrackerButton(hurt, "F", call(injured)),
        TrackerButton("Serious", "S", call(commands.set_status, "seriously_injured"), down),
        TrackerButton("Out", "O", call(commands.set_status, "out_of_action"), "Out of Action"),
        buttons.CONDITIONS,
        buttons.more(buttons.corrections, _by_hand, buttons.actions),
    )


FIGHTER_BUTTONS = _buttons("Injured", "Seriously Injured")
VEHICLE_BUTTONS = _buttons("Damaged", "Seriously Damaged")
