"""One job for each fighter: to work a territory, search, forage or trade."""

from typing import get_args

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import AssignAsk, Assignee, Limit, Option
from necrodesk.model.game import Job, JobKind
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.roster import card_abilities
from necrodesk.rules.common.roster.meals import meal_price
from necrodesk.rules.common.roster.ranks import customs_of, members, rank
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, fighter_options
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.data import figures
from necrodesk.rules.systems.six_step.expected_income import (
    expected_forage,
    expected_income,
    rerolls_income,
)

IDLE = "idle"
_KINDS: dict[str, JobKind] = {kind: kind for kind in get_args(JobKind)}


def fit_members(play: Play, gang_id: str) -> list[Fighter]:
    out = {m.id for m in play.game.crew(gang_id) if m.charted or m.status == "out_of_action"}
    return [
        fighter
        for fighter in members(play, play.gangs[gang_id])
        if fighter.status == "active"
        and fighter.id not in out
        and not any(injury.sick for injury in fighter.injuries)
    ]


def fit_gangers(play: Play, gang_id: str) -> list[Fighter]:
    return [each for each in fit_members(play, gang_id) if rank(play, each) == "ganger"]


def _options(play: Play, gang: Gang, fighter: Fighter, fit: bool) -> list[Option]:
    """A leader who was hurt still trades."""
    standing, options = rank(play, fighter), []
    if fit and standing == "ganger":
        options += [
            Option(
                each.id,
                f"Work {each.name}",
                describe(play, each, gang),
                expected=expected_income(play, gang.id, each),
            )
            for each in gang.territories
        ]
        options.append(Option("search", "Search for rare goods", "One more rare offer"))
        machines = card_abilities.possibly_to_hand(play, gang.id, "repair-job")
        if machines and any(rank(play, each) == "heavy" for each in gang.roster):
            name, note = machines[0].source.ability.name, machines[0].modifier.note
            options.append(Option("repair", f"Run the {name}", note))
    if fit and gang.outlaw:
        note = figures().income.forage
        options.append(Option("forage", "Forage", note, expected=expected_forage(play, fighter)))
    if standing == "leader" and fighter.status != "captured":
        note = f"{figures().rare_offers} rare offers"
        return [*options, Option("trade", "Visit the Trading Post", note)]
    return [*options, Option(IDLE, "Nothing")] if options else []


def _best_jobs(play: Play, gang: Gang, fit: list[Fighter]) -> dict[str, str]:
    """For the most income. A leader trades unless the gang would go hungry."""
    rules = figures().income
    worth = {each.id: expected_income(play, gang.id, each) for each in gang.territories}
    # One that can kill its worker is never worked unless the player says so.
    sound = (each for each in gang.territories if not (each.mishap and each.mishap.destroys))
    free = fit_gangers(play, gang.id)
    best = sorted(sound, key=lambda each: -worth[each.id])[: min(len(free), rules.most_worked)]
    foraged = {each.id: expected_forage(play, each) if gang.outlaw else 0 for each in fit}
    jobs: dict[str, str] = {}
    for place in sorted(best, key=lambda each: not parse(each.income).count):
        # Dice go first, to whoever may roll them again.
        worker = min(free, key=lambda each: (not rerolls_income(play, each), foraged[each.id]))
        if worth[place.id] > foraged[worker.id]:
            jobs[worker.id] = place.id
            free.remove(worker)
    if not gang.outlaw:
        return jobs | {each.id: "search" for each in free}
    leaders = {each.id for each in fit if rank(play, each) == "leader"}
    jobs |= {each.id: "forage" for each in fit if each.id not in {*jobs, *leaders}}
    hoped = sum(worth.get(job, foraged[key]) for key, job in jobs.items())
    hoped += gang.credits + sum(each.value for each in play.game.side(gang.id).income)
    hungry = hoped < meal_price(play) * len(members(play, gang))
    return jobs | dict.fromkeys(leaders if hungry else (), "forage")


def _ask(play: Play, gang: Gang) -> AssignAsk:
    fit, rows = fit_members(play, gang.id), []
    best, most = _best_jobs(play, gang, fit), figures().income.most_worked
    for fighter in members(play, gang):
        if options := _options(play, gang, fighter, fighter in fit):
            (who,) = fighter_options([fighter])
            rows.append(Assignee(who, tuple(options), best.get(fighter.id, options[-1].id)))
    held = gang.territories
    limits = [Limit((each.id,), 1, f"Only one ganger can work {each.name}.") for each in held]
    limits.append(Limit(tuple(t.id for t in held), most, f"At most {most} territories are worked."))
    limits.append(Limit(("repair",), 1, "One ganger is enough to run it."))
    detail = f"Filled in for the best expected income. {customs_of(play, gang).note}".strip()
    return AssignAsk(
        key="jobs",
        prompt="Who does what?",
        detail=detail,
        rows=tuple(rows),
        limits=tuple(limits),
        sum_name="Expected income",
    )


def _run_the_machine(play: Play, gang_id: str) -> Asking[None]:
    machine = card_abilities.possibly_to_hand(play, gang_id, "repair-job")[0]
    # What it then does is for the next game, and so is not set off here.
    for_now = replace(machine, modifier=replace(machine.modifier, then=()))
    if (yield from off_the_table.counts(play, for_now)):
        notes = (*play.gangs[gang_id].next_game, machine.modifier.note)
        play.update_gang(gang_id, next_game=notes)
    else:
        play.log(f"{machine.name}: nothing comes of it")


def assign_jobs(play: Play, gang_id: str) -> Asking[None]:
    ask = _ask(play, play.gangs[gang_id])
    picks = tuple(row.default for row in ask.rows)
    if any(len(row.options) > 1 for row in ask.rows):
        picks = (yield ask).picks
    jobs = [
        Job(_KINDS[pick], row.who.id) if pick in _KINDS else Job("work", row.who.id, pick)
        for row, pick in zip(ask.rows, picks, strict=True)
        if pick != IDLE
    ]
    play.update_side(gang_id, jobs=tuple(jobs))
    if any(job.kind == "repair" for job in jobs):
        yield from _run_the_machine(play, gang_id)
    kinds = [job.kind for job in jobs]
    play.log(", ".join(f"{kinds.count(k)} to {k}" for k in dict.fromkeys(kinds)) or "Nobody works")


def territory_of(play: Play, gang_id: str, job: Job) -> Territory | None:
    return next((t for t in play.gangs[gang_id].territories if t.id == job.territory_id), None)
