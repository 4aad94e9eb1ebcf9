"""The buttons under a vehicle's card in the tracker."""

from necrodesk.model.game import Model
from necrodesk.rules.common.battle import buttons, commands, nerve
from necrodesk.rules.common.battle.actions import own_actions, plain_tests, scenario_actions
from necrodesk.rules.common.battle.buttons import call
from necrodesk.rules.common.model_kinds import Menu, MenuLine, TrackerButton
from necrodesk.rules.engine.play import Play

_AS_A_FIGHTER = "nerve-test", "take-a-hit"  # those of the edition's actions that suit a vehicle


def _actions(play: Play, model: Model) -> list[MenuLine]:
    """Those that an activation is spent on."""
    lines = []
    for action in (
        *(each.action for each in own_actions(play, model)),
        *scenario_actions(play, model),
    ):
        if action.takes:
            lines.append(
                MenuLine(f"{action.name} ({action.takes})", call(commands.take_action, action.key))
            )
    return lines


def _mishaps(play: Play, model: Model) -> list[MenuLine]:
    """What may befall it, and the tests that the players may call for."""
    lines = [MenuLine("Nerve tests for friends nearby", call(nerve.call_nerve_tests))]
    if not model.on_battlefield:
        return lines
    tests = [
        MenuLine(each.name, call(commands.take_action, each.key))
        for each in plain_tests(play, model)
    ]
    lines.append(MenuLine("Test a characteristic", tests))
    for action in play.pack.edition.actions:
        if action.key in _AS_A_FIGHTER:
            lines.append(MenuLine(action.name, call(commands.take_action, action.key)))
    for action in (
        *(each.action for each in own_actions(play, model)),
        *scenario_actions(play, model),
    ):
        if not action.takes:
            lines.append(MenuLine(action.name, call(commands.take_action, action.key)))
    return lines


BUTTONS = (
    buttons.ACTIVATE,
    buttons.ATTACK,
    TrackerButton("Drive…", "D", Menu((_actions,)), "A vehicle's actions"),
    TrackerButton("Stalled", "P", call(commands.toggle_condition, "stalled")),
    TrackerButton("Collision", "G", call(commands.take_action, "collision")),
    TrackerButton(
        "Control", "S", call(commands.take_action, "loss-of-control"), "Loss of Control test"
    ),
    TrackerButton("Hull", "W", call(commands.wound), "Lose a Hull Point"),
    TrackerButton("Driver", "F", call(commands.flesh_wound), "Driver Wounded"),
    TrackerButton("Wrecked", "O", call(commands.set_status, "out_of_action")),
    buttons.CONDITIONS,
    buttons.more(buttons.corrections, _mishaps),
)
