"""What is paid for as the roster is updated: the Doc, bionics, the Chop Shop and ransoms."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Table
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import ransoms
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.asking import (
    NOBODY,
    YES,
    Asking,
    choose,
    pick,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply_row
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading
from necrodesk.rules.systems.core.post_cycle import jobs
from necrodesk.rules.systems.core.post_cycle.data import rates
from necrodesk.rules.systems.core.post_cycle.jobs import Job
from necrodesk.rules.systems.core.post_cycle.occasions import gang_in_hand
from necrodesk.words import counted

_CRITICAL = "critical"  # among the damage that the Chop Shop can mend


def _die(play: Play, fighter_id: str, how: str) -> None:
    play.log_fighter(fighter_id, f"Dies {how}")
    leave_roster(play, fighter_id, "dead", gang_keeps_gear=True)


def _what_the_gang_has(play: Play) -> str:
    return f"The gang has {counted(gang_in_hand(play).credits, 'credit')}."


def _injuries_left_by_the_doc(play: Play) -> Table:
    """The six results of the Lasting Injuries that share one first dice."""
    chart = system_table(play, "lasting-injuries")
    rows = []
    for face in range(1, 7):
        total = rates(play).escort_injury_tens * 10 + face
        rows += [replace(row, low=face, high=face) for row in chart.rows if row.holds(total)]
    return replace(chart, dice="D6", rows=tuple(rows), text="")


def _pay_the_doc(play: Play, job: Job, patient: Fighter, table: Table) -> Asking[int | None]:
    """Returns what the payment adds to the roll, or None if the Doc is not paid."""
    credits, options = gang_in_hand(play).credits, []
    prices = [job.price(play)]
    while len(prices) < (table.rows[-1].low or 0):  # More could not improve the result.
        prices.append(prices[-1] + rates(play).escort_bonus_price)
    for bonus, price in enumerate(prices):
        note = f"+{bonus} to the roll" if bonus else ""
        warning = "Too dear" if price > credits else ""
        options.append(Option(str(bonus), f"Pay {price}", note, warning=warning))
    options.append(Option(NOBODY, "Do not pay", f"{patient.name} dies"))
    usual = "0" if prices[0] <= credits else None
    chosen = yield from choose("pay", "Pay the Doc?", options, usual, _what_the_gang_has(play))
    if chosen == NOBODY:
        return None
    price = prices[int(chosen)]
    play.pay_in(play.host, -price, f"Paid the Doc {price}", patient.name)
    return int(chosen)


def _see_the_doc(play: Play, patient: Fighter, job: Job | None) -> Asking[None]:
    table = system_table(play, "medical-escort")
    bonus = (yield from _pay_the_doc(play, job, patient, table)) if job else None
    if bonus is None:
        _die(play, patient.id, "untreated")
        return
    row = yield from roll_on(table, [Amount("paid beforehand", bonus)] if bonus else [])
    if row.id == "dies":
        _die(play, patient.id, "at the Doc's")
        return
    play.update_fighter(patient.id, critical=False, status="recovery", recovering_from=())
    play.log_fighter(patient.id, "Lives")
    if row.id == "injured":
        injuries = _injuries_left_by_the_doc(play)
        cause = Cause(table.name, gang_id=play.host, fighter_id=patient.id)
        yield from apply_row(play, injuries, (yield from roll_on(injuries)), cause)


def _mend(play: Play, job: Job) -> Asking[None]:
    """Bionics for a patient, or the Chop Shop for the model itself."""
    patient, price = job.patient or job.doer, job.price(play)
    options, harmful = [], []
    if patient.critical and patient.is_vehicle:
        options.append(Option(_CRITICAL, "Critical Damage", "Out of use", credits=price))
        harmful.append(_CRITICAL)
    for injury in patient.injuries:
        options.append(Option(injury.id, injury.label, injury.text, credits=price))
        if any(steps < 0 for steps in injury.changes.values()):
            harmful.append(injury.id)
    affordable = max(0, gang_in_hand(play).credits) // price if price else len(options)
    chosen = yield from pick(
        ChoiceAsk(
            key="mended",
            prompt=f"Remove which, at {price} each?",
            detail=_what_the_gang_has(play),
            options=tuple(options),
            least=0,
            most=len(options),
            usual_most=affordable,
            default=tuple(harmful[:affordable]),
        )
    )
    if not chosen:
        play.log("Nothing is removed")
        return
    total = price * len(chosen)
    play.pay_in(play.host, -total, f"Paid {total}", patient.name, f"{len(chosen)} × {price}")
    for key in chosen:
        if key == _CRITICAL:
            play.update_fighter(patient.id, critical=False)
            play.log_fighter(patient.id, "Critical Damage mended")
        else:
            remove_injury(play, patient.id, key, f"removed by {job.action.name}")


def _ransom(play: Play, captive: Fighter) -> Asking[None]:
    """A guest takes no sequence here, so the captor's says what it did."""
    yield from ransoms.name_the_price(play, captive.id)  # One who was marked by hand has none yet.
    price, owner = play.fighter(captive.id).ransom, play.gang_of(captive.id)
    if owner.guest:
        is_paid = yield from yes_or_no("paid", f"Does {owner.name} pay the ransom of {price}?")
    else:
        captor = play.gangs.get(captive.captor)
        prompt = f"Pay {captor.name if captor else 'the captor'} a ransom of {price}?"
        detail = f"{_what_the_gang_has(play)} Unpaid, {captive.name} dies."
        usual = YES if price <= owner.credits else None
        is_paid = yield from yes_or_no("pay", prompt, detail, usual)
    if is_paid:
        ransoms.pay_ransom(play, captive.id)
    else:
        ransoms.leave_unpaid(play, captive.id)


def tasks(play: Play) -> Iterator[Task]:
    given = jobs.given(play)
    escorts = {job.patient.id: job for job in given if job.patient and job.patient.critical}
    for fighter in gang_in_hand(play).roster:
        if jobs.is_dying(fighter):
            heading = fighter_heading(fighter, play.host, "The Doc", "Critical")
            rule = partial(_see_the_doc, patient=fighter, job=escorts.get(fighter.id))
            yield Task("doc", fighter.id, heading, rule)
        elif fighter.status == "captured":
            heading = fighter_heading(fighter, play.host, "Ransom", "Captive")
            yield Task("ransom", fighter.id, heading, partial(_ransom, captive=fighter))
    for captive in held_by(play, play.host):
        if play.gang_of(captive.id).guest:
            heading = fighter_heading(captive, play.host, "Ransom", "Captive")
            yield Task("ransom", captive.id, heading, partial(_ransom, captive=captive))
    for job in given:
        if job.action.treats in ("injuries", "damage"):
            heading = fighter_heading(job.patient or job.doer, play.host, job.action.name)
            yield Task("mend", job.doer.id, heading, partial(_mend, job=job))
