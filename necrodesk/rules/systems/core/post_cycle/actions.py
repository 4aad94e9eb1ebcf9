"""Step 1: one table gives every model its action, and those that cost nothing are carried out."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from necrodesk.model.asks import AssignAsk, Assignee, Limit, Option
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster.keeping import end_tunings
from necrodesk.rules.common.roster.market import open_trading_post
from necrodesk.rules.common.roster.ranks import next_threshold
from necrodesk.rules.engine.asking import NOBODY, Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, all_done, fighter_heading
from necrodesk.rules.systems.core.post_cycle import jobs
from necrodesk.rules.systems.core.post_cycle.data import figures
from necrodesk.rules.systems.core.post_cycle.jobs import Job
from necrodesk.rules.systems.core.post_cycle.occasions import (
    ability_tasks,
    gang_in_hand,
    gang_task,
    model_modifiers,
)
from necrodesk.words import counted, dotted, listed

OpenJobs = dict[str, list[Job]]  # by the id of the model


def _option(play: Play, job: Job) -> Option:
    terms = ""
    if job.trade_points:
        terms = f"{job.trade_points} TP"
    elif job.action.price:
        each = " each" if job.action.treats in ("injuries", "damage") else ""
        terms = f"costs {job.price(play)}{each}"
    elif job.action.gives_xp and (threshold := next_threshold(play, job.doer)):
        terms = f"has {job.doer.xp} XP, advances at {threshold}"
    note = f"{job.action.text} ({job.action.status})"
    return Option(job.id, dotted(job.name, terms), note, expected=job.credits(play) or None)


def _room_for(play: Play, job: Job) -> int | None:
    return 1 if job.patient else jobs.most_who_may(play, job.action)


def _usual_jobs(play: Play, open_jobs: OpenJobs) -> dict[str, str]:
    usual: dict[str, str] = {}
    taken: Counter[str] = Counter()
    for action in figures(play).cycle_actions:
        candidates = [job for own in open_jobs.values() for job in own if job.action is action]
        candidates.sort(key=lambda job: -job.credits(play))
        for kind in action.usual_for:
            for job in candidates:
                if job.doer.id in usual or not jobs.is_a(job.doer, kind):
                    continue
                room = _room_for(play, job)
                if room is None or taken[job.id] < room:
                    usual[job.doer.id] = job.id
                    taken[job.id] += 1
    return usual


def _limits(play: Play, open_jobs: OpenJobs) -> tuple[Limit, ...]:
    limits = []
    for job in {job.id: job for own in open_jobs.values() for job in own}.values():
        room = _room_for(play, job)
        if room is not None:
            text = f"At most {counted(room, 'model')} may take {job.name}."
            name = f"Escorts of {job.patient.name}:" if job.patient else job.name
            is_shown = job.action.treats != "injuries"
            limits.append(Limit((job.id,), room, text, name if is_shown else ""))
    return tuple(limits)


def _who_has_none(play: Play) -> str:
    idle = []
    for fighter in gang_in_hand(play).roster:
        if why := jobs.why_no_action(fighter):
            idle.append(f"{fighter.name} ({why})")
    return f"Not fit to act: {listed(idle)}." if idle else ""


def _assign(play: Play) -> Asking[None]:
    end_tunings(play, play.host)
    open_jobs = {each.id: list(jobs.open_to(play, each)) for each in gang_in_hand(play).roster}
    open_jobs = {key: own for key, own in open_jobs.items() if own}
    if not open_jobs:
        play.log("Nobody can act")
        return
    usual, rows = _usual_jobs(play, open_jobs), []
    treatments = [job for own in open_jobs.values() for job in own if job.patient]
    for fighter_id, own in open_jobs.items():
        fighter = play.fighter(fighter_id)
        as_patient = {job.id for job in treatments if job.patient and job.patient.id == fighter_id}
        rows.append(
            Assignee(
                Option(fighter.id, fighter.name, fighter.type_name, fighter.number),
                (*(_option(play, job) for job in own), Option(NOBODY, "Nothing")),
                usual.get(fighter_id, NOBODY),
                idle_if=tuple(sorted(as_patient)),
            )
        )
    answer = yield AssignAsk(
        key="actions",
        prompt="What does each model do?",
        detail=_who_has_none(play),
        rows=tuple(rows),
        limits=_limits(play, open_jobs),
        sum_name="Earned",
    )
    play.update_work(jobs=dict(zip(open_jobs, answer.picks, strict=True)))
    acting = sum(pick != NOBODY for pick in answer.picks)
    play.log(f"Given to {counted(acting, 'model')}")


def _carry_out(play: Play, job: Job) -> Asking[None]:
    action, doer = job.action, job.doer
    if action.treats:
        play.log_fighter(doer.id, f"{job.name}, once income is in")
        return
    if price := job.price(play):
        play.pay_in(play.host, -price, f"{action.name} costs {price}", doer.name)
    if credits := job.credits(play):
        bonuses = model_modifiers(play, doer, "action-credits", f"action:{action.id}").amounts
        working = "".join(f" + {each.value} {each.reason}" for each in bonuses)
        working = f"{action.credits}{working}" if working else ""
        play.pay_in(play.host, credits, f"{action.name} earns {credits}", doer.name, working)
    if job.trade_points:
        open_trading_post(play, play.host, job.trade_points)
        play.log_fighter(doer.id, f"{action.name}, with {job.trade_points} TP")
    if not (action.effects or price or credits or job.trade_points):
        play.log_fighter(doer.id, action.name)
    yield from apply(play, action.effects, Cause(action.name, action.text, play.host, doer.id))


def tasks(play: Play) -> Iterator[Task]:
    first = list(ability_tasks(play, "before-cycle-actions"))
    yield from first
    if not all_done(play, first):
        return
    yield gang_task(play, "table", "Everybody's action", _assign, required=True)
    for job in jobs.given(play):
        heading = fighter_heading(job.doer, play.host, job.action.name)
        yield Task("action", job.doer.id, heading, partial(_carry_out, job=job))
