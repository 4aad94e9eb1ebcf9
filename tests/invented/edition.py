"""An invented edition, with its own characteristics, round, buttons and two kinds of model."""

from functools import partial
from pathlib import Path

from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import find_arm, hit_of
from necrodesk.rules.common.attacks.procedures import Attacks
from necrodesk.rules.common.battle import activation, buttons, commands, harm, rounds
from necrodesk.rules.common.battle.buttons import call
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.edition import (
    Edition,
    EditionProcedures,
    PaperChecklist,
    RosterColumn,
    RosterSheet,
)
from necrodesk.rules.common.model_kinds import (
    Damage,
    ModelKind,
    TrackerButton,
    WeaponColumn,
    WeaponTable,
)
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.tasks import Task, fighter_heading

FOLDER = Path(__file__).parent / "pack"


def _harm(play, model_id, amount, blame):
    """There are no Injury dice: a model that has nothing left is out."""
    if harm.lose_wounds(play, model_id, amount):
        harm.set_status(play, model_id, "out_of_action", blame)


@command("scrap-hurt")
def hurt(play, model_id):
    _harm(play, model_id, 1, harm.Blame())
    return f"{play.game.models[model_id].name} is hurt"


def _take_hit(play, hit, cause):
    _harm(play, cause.fighter_id, hit.damage, harm.Blame(hit.by))
    yield from ()


def _strike(play, model_id, arm_id, target_id):
    """One test of Aim, and no roll to wound or to save."""
    model = play.game.models[model_id]
    if (yield from check(play, model, "Aim", ("Hits", "Misses"))).passed:
        hit = hit_of(play, model, find_arm(play, model, arm_id), "other")
        play.queue(Cause("Struck", fighter_id=target_id), hit)


_ATTACKS = Attacks(
    shoot=lambda play, shot, cause: _strike(play, cause.fighter_id, shot.arm, shot.target),
    fight=lambda play, fight, cause: _strike(play, cause.fighter_id, fight.arms[0], fight.target),
    take_hit=_take_hit,
    attack_dice=lambda play, model, arms, ticks: 1,
    burst_choice=lambda play, model, arm: None,
    shot_odds=lambda play, model, arm, shot: None,
)


def _shake_it_off(play, model):
    if (yield from check(play, model, "Grit", ("Gets up", "Stays put"))).passed:
        harm.set_status(play, model.id, "active")


def _dazed_tasks(play):
    for model in play.game.models.values():
        if model.status == "pinned":
            heading = fighter_heading(model.fighter, model.gang_id, "Shake it off")
            yield Task("dazed", model.id, heading, partial(_shake_it_off, model=model))


_WEAPONS = WeaponTable(
    (
        WeaponColumn("Throw", {"range_long": "Throw"}, unit='"'),
        WeaponColumn("Sting", {"damage": "Sting"}),
    ),
    traits_heading="Quirks",
)
_URCHIN_BUTTONS = (
    buttons.ACTIVATE,
    buttons.ATTACK,
    TrackerButton("Daze", "D", call(commands.toggle_status, "pinned")),
    TrackerButton("Bruise", "U", call(hurt)),
    buttons.more(buttons.actions),
)
_MACHINE_BUTTONS = (buttons.ACTIVATE, TrackerButton("Dent", "D", call(hurt)))

_PROCEDURES = EditionProcedures(
    round=(
        rounds.who_goes_first(rounds.roll_for_priority, then=activation.ready_gangs),
        rounds.ACTIVATIONS,
        rounds.end_step("dazed", "Shaking it off", _dazed_tasks),
        rounds.ENDING,
        rounds.ROUND_END,
    ),
    result=rounds.RESULT,
    attack=_ATTACKS,
    make_ready=activation.ready_gangs,
    on_paper=PaperChecklist("Each breather", {"Shaking it off": "Each Dazed urchin tests Grit."}),
)

SCRAP = Edition(
    id="scrap",
    name="Scrap",
    folder=FOLDER,
    kinds=(
        ModelKind(
            name="Urchin",
            characteristics=("Aim", "Grit", "Vim"),
            statuses=("active", "pinned", "out_of_action", "fled"),
            damage=Damage("Vim", "Vim"),
            weapons=_WEAPONS,
            buttons=lambda: _URCHIN_BUTTONS,
        ),
        ModelKind(
            name="Machine",
            characteristics=("Aim", "Hull"),
            statuses=("active", "out_of_action"),
            damage=Damage("Plates", "Hull"),
            weapons=_WEAPONS,
            buttons=lambda: _MACHINE_BUTTONS,
            categories=("brute",),
        ),
    ),
    roster_sheet=RosterSheet(
        totals={"Urchins": "fighters", "Worth": "value"},
        columns=(RosterColumn("Pockets", "equipment", 30), RosterColumn("Worth", "cost")),
    ),
    procedures=lambda: _PROCEDURES,
)
