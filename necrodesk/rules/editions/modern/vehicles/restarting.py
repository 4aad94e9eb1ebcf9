"""Restart tests, and a wounded driver's roll in the End phase."""

from collections.abc import Iterator

from necrodesk.model.abilities import Ability, GiveAbility, Modifier
from necrodesk.model.base import Amount
from necrodesk.model.effects import BurnOut, Restart
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import benefits, harm
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.end_phase import fighter_task
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.editions.modern.vehicles import hull
from necrodesk.rules.engine.asking import Asking, roll
from necrodesk.rules.engine.effects import apply, resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, is_done
from necrodesk.words import counted

_RESTART, _DRIVER = "restart", "driver"  # kinds of task. The first is the test's purpose too.


def _restart_test(play: Play, model: Model) -> Asking[None]:
    bonus = []
    if (yield from hull.hull_left(play, model.id)) > 1:
        bonus.append(Amount("more than 1 Hull Point", 1))
    repairs = done_by(play, model).modifiers("restart-repair")
    may_mend = bool(model.wounds_lost) and repairs.happens(usually=False)
    outcomes = "Restarts", "Still Stalled"
    rolled = yield from check(
        play, model, "Hnd", outcomes, bonus, needs_faces=may_mend, purpose=_RESTART
    )
    if not rolled.passed:
        play.log_fighter(model.id, outcomes[1])
        return
    harm.end_condition(play, model.id, hull.STALLED)
    sixes_needed = 2 if settings.is_chosen(play, "running-repairs", "both") else 1
    if may_mend and rolled.faces.count(6) >= sixes_needed:
        play.log_fighter(model.id, f"{repairs.each[0].name}: a natural 6")
        benefits.regain_wound(play, play.game.models[model.id])


@handles(Restart)
def _restart(play: Play, effect: Restart, cause: Cause) -> Asking[None]:
    model = hull.subject_vehicle(play, cause)
    if model and hull.STALLED in model.conditions:
        yield from _restart_test(play, model)


@handles(BurnOut)
def _burn_out(play: Play, effect: BurnOut, cause: Cause) -> Asking[None]:
    markers = yield from roll("markers", 'Burn Out: Smoke markers within 1"', "D3")
    ability = Ability(
        name="Burn Out",
        text=f"{counted(markers, 'Smoke marker')}: -{markers} to Restart tests.",
        modifiers=(Modifier(_RESTART, add=-markers),),
    )
    yield from apply(play, [GiveAbility(ability, until="round")], cause)


def _drivers_roll(play: Play, model: Model) -> Asking[None]:
    """A driver who is both wounded and blacked out usually only tries to wake."""
    tables, cause = play.pack.edition.tables, Cause("", fighter_id=model.id)
    if hull.BLACKED_OUT not in model.conditions:
        yield from resolve(play, tables["wounded-driver"], cause)
        return
    yield from resolve(play, tables["blacked-out-driver"], cause)
    if model.flesh_wounds and settings.is_chosen(play, "blacked-out-driver", "both"):
        yield from resolve(play, tables["wounded-driver"], cause)


def end_phase_tasks(play: Play, model: Model) -> Iterator[Task]:
    """The Restart test comes first, so a driver who then blacks out stays Stalled."""
    if hull.STALLED in model.conditions and not is_done(play, _DRIVER, model.id):
        yield fighter_task(_RESTART, model, "Restart test", _restart_test)
        if not is_done(play, _RESTART, model.id):
            return
    if hull.BLACKED_OUT in model.conditions:
        yield fighter_task(_DRIVER, model, "Blacked-out driver", _drivers_roll)
    elif model.flesh_wounds:
        yield fighter_task(_DRIVER, model, "Wounded driver", _drivers_roll)
