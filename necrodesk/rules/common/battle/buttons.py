"""Tracker buttons and menus that suit any edition. Each kind of model lists those that it has."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from necrodesk.model.base import Category
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import activation, commands, nerve
from necrodesk.rules.common.battle.action_budget import Budget
from necrodesk.rules.common.battle.actions import plain_tests, scenario_actions, usual_actions
from necrodesk.rules.common.battle.state import done_to, marks_on, own_word
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.model_kinds import (
    AttackForm,
    Call,
    Menu,
    MenuLine,
    TrackerButton,
)
from necrodesk.rules.engine.play import Play

P = ParamSpec("P")
_GUEST_RANKS: tuple[Category, ...] = ("leader", "champion", "ganger")


def call(
    rule: Callable[Concatenate[Play, str, P], str], *arguments: P.args, **keywords: P.kwargs
) -> Call:
    """Makes a `Call` in such a way that mypy checks the arguments against the rule."""
    assert not keywords
    return Call(rule, arguments)


def _conditions(play: Play, model: Model) -> list[MenuLine]:
    lines = []
    for condition in play.pack.edition.conditions:
        if not condition.by_hand:
            continue
        is_doubtful = model.fighter.is_vehicle and condition.id not in model.conditions
        if is_doubtful and done_to(play, model).modifiers(f"condition:{condition.id}").ignored_by:
            continue
        words = f"End {condition.name}" if condition.id in model.conditions else condition.name
        lines.append(MenuLine(words, call(commands.toggle_condition, condition.id)))
    return lines


def _ammunition(play: Play, model: Model) -> list[MenuLine]:
    lines = []
    for arm in arms_of(play, model):
        if not arm.can_run_out:
            continue
        if arm.magazine in model.empty_weapons:
            test = "Reload"
            by_hand = "Loaded"
        else:
            test = "Ammo test"
            by_hand = "Out of Ammo"
        if arm.ammo is not None or arm.magazine in model.empty_weapons:
            lines.append(MenuLine(f"{test}: {arm.name}", call(ammo.call_ammo_test, arm.id)))
        lines.append(MenuLine(f"{by_hand}: {arm.name}", call(ammo.toggle_ammo, arm.id)))
    return lines


def _marks(play: Play, model: Model) -> list[MenuLine]:
    held = {kind.id for _, kind in marks_on(play, model)}
    lines = []
    for kind in play.mark_kinds.values():
        if kind.id in held or kind in play.scenario.marks:
            words = f"No longer {kind.name}" if kind.id in held else f"Make {kind.name}"
            lines.append(MenuLine(words, call(commands.toggle_mark, kind.id)))
    return lines


def corrections(play: Play, model: Model) -> list[MenuLine]:
    """What can be put right by hand: status, damage, XP, a guest's rank, and marks."""
    regain = call(commands.heal, False) if model.wounds_lost else None
    lines = [
        MenuLine(own_word(play, model, "Standing and Active"), call(commands.set_status, "active")),
        MenuLine(own_word(play, model, "Fled"), call(commands.set_status, "fled")),
        MenuLine(own_word(play, model, "Regain a Wound"), regain),
    ]
    if play.pack.edition.flesh_wound:
        lose = call(commands.heal, True) if model.flesh_wounds else None
        lines.append(MenuLine("Lose a Flesh Wound", lose))
    if model.is_stand_in:
        kinds = [kind.categories[0] for kind in edition_of(play).kinds if kind.categories]
        for rank in (*_GUEST_RANKS, *kinds):
            if rank != model.fighter.category:
                lines.append(MenuLine(f"Is a {rank.title()}", call(commands.rank_stand_in, rank)))
    else:
        lines += [MenuLine(f"{by:+} XP", call(commands.give_xp, by)) for by in (1, -1)]
    return lines + _marks(play, model)


def actions(play: Play, model: Model) -> list[MenuLine]:
    """The scenario's and the edition's actions that are open to the model, and plain tests."""
    if not model.on_battlefield:
        return []
    open_now = [*scenario_actions(play, model), *usual_actions(play, model)]
    if play.pack.edition.battle.budget:  # The others are among the `counted_actions`.
        open_now = [each for each in open_now if not each.takes]
    lines = [MenuLine(each.name, call(commands.take_action, each.key)) for each in open_now]
    tests = [
        MenuLine(each.name, call(commands.take_action, each.key))
        for each in plain_tests(play, model)
    ]
    # The tests are wanted most, and with large text the end of the menu is out of sight.
    return [MenuLine("Test a characteristic", tests), *lines]


def counted_actions(play: Play, model: Model) -> list[MenuLine]:
    """Those that an activation is spent on. One that is not open says why, and can be taken."""
    budget = Budget(play, model)
    lines = []
    closed = []
    for action in (*scenario_actions(play, model), *usual_actions(play, model)):
        if not action.takes:
            continue
        does = call(commands.take_action, action.key)
        if reason := budget.why_not(action):
            closed.append(MenuLine(reason, does))
        else:
            lines.append(MenuLine(f"{action.name} ({budget.kind(action)})", does))
    if closed:
        lines.append(MenuLine("Not open now", closed))
    if model.status == "seriously_injured":
        lines.append(MenuLine("Activate, and test for Recovery", call(commands.activate)))
    return lines


def tests_and_actions(play: Play, model: Model) -> list[MenuLine]:
    """As `actions`, for an edition that also has Nerve tests, group activations and blasts."""
    lines = [MenuLine("Nerve tests for friends nearby", call(nerve.call_nerve_tests))]
    if model.on_battlefield:
        lead = call(activation.lead_group) if model.ready else None
        lines.append(MenuLine("Lead a group", lead))
        lines.append(MenuLine("Scatter a blast", call(starting.scatter_alone)))
    return lines + actions(play, model)


def more(*groups: Callable[[Play, Model], list[MenuLine]]) -> TrackerButton:
    """The button for all that is too seldom wanted to have one of its own."""
    return TrackerButton("More…", "M", Menu(groups), off_the_table_too=True)


ACTIVATE = TrackerButton("Activate", "Space", call(commands.activate), "Activated")
ATTACK = TrackerButton("Attack…", "A", AttackForm())
CONDITIONS = TrackerButton(
    "Condition…", "C", Menu((_conditions, _ammunition)), "Conditions and ammo"
)
