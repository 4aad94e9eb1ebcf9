"""The first step after a battle: succumbing, Lasting Injuries, escapes and old wounds."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Row
from necrodesk.model.game import Model, Side
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import after_injuries, battles_end, injury_rolls, lasting
from necrodesk.rules.common.aftermath.casualties import (
    DOWN,
    OUT,
    guest_tasks,
    is_webbed,
    recovery_tasks,
    spared,
)
from necrodesk.rules.common.aftermath.pending import pending_rows, set_pending
from necrodesk.rules.common.campaign import before_battle
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster.course import repairs
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.common.vehicles import aftermath as vehicles
from necrodesk.rules.engine.asking import NOBODY, Asking, at_least, choose, passes
from necrodesk.rules.engine.effects import resolve
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure
from necrodesk.rules.engine.tasks import (
    Step,
    Task,
    all_done,
    fighter_heading,
    gang_task,
    in_turn,
    is_done,
    was_done,
)
from necrodesk.words import listed


def state_at_the_end(play: Play, model: Model) -> str:
    if model.status == "out_of_action":
        return OUT
    down = model.status in ("seriously_injured", "fled_injured")
    if down and not is_webbed(play, model):
        return DOWN
    return "Eaten" if pending_rows(play, model) else ""


def _remedy(play: Play, gang_id: str) -> Bearing | None:
    return next(iter(gang_modifiers(play, gang_id, "lasting-injury")), None)


def _suffer(play: Play, model_id: str) -> Asking[None]:
    yield from lasting.suffer(play, model_id, pending_rows(play, play.game.models[model_id]))


def _may_reroll(remedy: Bearing, row: Row) -> bool:
    """A result that does nothing cannot be bettered."""
    return bool(row.effects) and (remedy.modifier.reroll_any or lasting.fate_of(row) != "dead")


def _roll(play: Play, model: Model) -> Asking[None]:
    play.update_fighter(model.id, lasting_conditions=_lasting_conditions(play, model))
    rows = yield from lasting.roll_for_going_out(play, model)
    if state_at_the_end(play, model) == DOWN:
        care = gang_modifiers(play, model.gang_id, "succumbing")
        worst = yield from figure(play, care, system_of(play).casualties.succumbs_on)
        outcomes = at_least(worst + 1, "Pulls through", "Succumbs")
        if (yield from passes("succumb", "Seriously Injured", outcomes)):
            play.log("Pulls through")
        elif saved_by := (yield from injury_rolls.spared_by(play, model.id)):
            play.log(f"Succumbs, but is only Out Cold ({saved_by})")
        else:
            rows += yield from lasting.roll_injury(play, fighter_id=model.id)
    lasting.keep_rows(play, model.id, rows)
    kept = pending_rows(play, play.game.models[model.id])
    remedy = _remedy(play, model.gang_id)
    if remedy is None:
        yield from _suffer(play, model.id)
    elif any(_may_reroll(remedy, row) for row in kept):
        play.log(f"{listed(row.name for row in kept)}, unless it is rolled again")
    elif kept:
        play.log(listed(row.name for row in kept))


def _treatments(play: Play, gang_id: str, remedy: Bearing) -> Iterator[Option]:
    for model in play.game.crew(gang_id):
        for place, row in enumerate(pending_rows(play, model)):
            if _may_reroll(remedy, row):
                yield Option(f"roll/{place}/{model.id}", f"{model.name}: {row.name}", "roll again")
    if not remedy.modifier.reroll_any:
        return
    for fighter in play.gangs[gang_id].roster:
        for injury in fighter.injuries:
            yield Option(
                f"erase/{injury.id}/{fighter.id}", f"{fighter.name}: {injury.name}", "erase"
            )


def _treat(play: Play, gang_id: str, remedy: Bearing) -> Asking[None]:
    options = [Option(NOBODY, "Nobody"), *_treatments(play, gang_id, remedy)]
    chosen = yield from choose(
        "patient", "Treat which injury?", options, detail=remedy.source.ability.text
    )
    if chosen == NOBODY:
        play.log("Every result stands")
        return
    how, which, patient = chosen.split("/", 2)
    if how == "erase":
        remove_injury(play, patient, which, "erased")
        return
    taken = (row.id for row in lasting.chart(play).rows if lasting.fate_of(row) == "captured")
    never = tuple(taken) if remedy.modifier.reroll_any else ()
    table = lasting.chart_of_its_kind(play, patient)
    rows = yield from lasting.roll_injury(play, never, table=table)
    kept = pending_rows(play, play.game.models[patient])
    kept[int(which) : int(which) + 1] = rows
    set_pending(play, patient, kept)
    play.log_fighter(patient, f"Now {listed(row.name for row in rows)}")


def _injury_tasks(play: Play, side: Side) -> Iterator[Task]:
    own = {each.id: each for each in play.gangs[side.gang_id].fighters}
    hurt = [
        model
        for model in play.game.crew(side.gang_id)
        if model.id in own
        and state_at_the_end(play, model)
        and (own[model.id].on_roster or is_done(play, "injury", model.id))
    ]
    heading = partial(fighter_heading, gang_id=side.gang_id)
    rolls = [
        Task(
            "injury",
            m.id,
            heading(m.fighter, what="Injury", tag=state_at_the_end(play, m)),
            partial(battles_end.with_the_tables_rolls, model=m, rule=_roll),
        )
        for m in hurt
    ]
    yield from rolls
    if (remedy := _remedy(play, side.gang_id)) and all_done(play, rolls):
        yield gang_task("treat", side, remedy.name, partial(_treat, remedy=remedy))
        for model in hurt:
            if is_done(play, "treat", side.gang_id) and pending_rows(play, model):
                rule = partial(_suffer, model_id=model.id)
                yield Task("suffer", model.id, heading(model.fighter, what="Result"), rule)


def _old_wound_tasks(play: Play, side: Side) -> Iterator[Task]:
    rules = system_of(play).casualties
    for model in play.game.crew(side.gang_id):
        mended = [injury for injury, _ in repairs(play, model.fighter)]
        old = {each.source: each.name for each in model.fighter.injuries if each not in mended}
        for key in sorted(old.keys() & rules.old_wounds.keys()):
            name = old[key]
            if play.fighter(model.id).status == "active":
                cause = Cause(name, gang_id=side.gang_id, fighter_id=model.id)
                rule = partial(
                    resolve, table=system_table(play, rules.old_wounds[key]), cause=cause
                )
                yield Task(
                    key, model.id, fighter_heading(model.fighter, side.gang_id, name, name), rule
                )


def _lasting_conditions(play: Play, model: Model) -> tuple[str, ...]:
    lasting_kinds = system_of(play).casualties.lasting_conditions
    return tuple(each for each in lasting_kinds if each in model.conditions)


def _changed_for_good(play: Play, gang_id: str) -> list[Model]:
    """Those who gained or lost, in the battle, a condition that outlasts it."""
    crew = (each for each in play.game.crew(gang_id) if play.fighter(each.id).on_roster)
    return [
        m for m in crew if play.fighter(m.id).lasting_conditions != _lasting_conditions(play, m)
    ]


def _note_conditions(play: Play, gang_id: str) -> None:
    for model in _changed_for_good(play, gang_id):
        before, now = play.fighter(model.id).lasting_conditions, _lasting_conditions(play, model)
        play.update_fighter(model.id, lasting_conditions=now)
        for key in sorted({*before} ^ {*now}):
            name = play.pack.edition.condition(key).name
            play.log_fighter(model.id, name if key in now else f"No longer {name}")


def tasks(play: Play) -> Iterator[Task]:
    everyone = tuple(side.gang_id for side in play.game.sides)
    if play.game.recorded:
        # What the tracker would have asked before the battle.
        opening = list(before_battle.opening_tasks(play))
        for side in play.game.sides:
            for task in before_battle.crew_tasks(play, side):
                if not was_done(play.game, task.kind, task.subject):
                    opening.append(replace(task, concerns=everyone))
        yield from in_turn(play, opening)
        if not all_done(play, opening):
            return
        closing = battles_end.tasks(play)
        yield from closing
        if not all_done(play, closing):
            return
    yield from guest_tasks(play)
    for side in play.kept_sides:
        yield from vehicles.damage_tasks(play, side)
        yield from vehicles.payment_tasks(play, side)
        injuries = list(_injury_tasks(play, side))
        # A rival may be left holding a Captive, so it cannot go home before these are rolled.
        yield from (replace(task, concerns=everyone) for task in injuries)
        if all_done(play, injuries):
            yield from _old_wound_tasks(play, side)
            yield from after_injuries.tasks(play, side)
            if _changed_for_good(play, side.gang_id):
                yield gang_task("hunger", side, "Hunger", _note_conditions)
            if system_of(play).casualties.recovery_lasts == "battle":
                yield from recovery_tasks(side)


STEP = Step(
    "wrap-up",
    "Wrap-up",
    tasks,
    lambda play: "Filled in from the battle. Type your dice, or let the app roll.",
    columns=("At the end", "Dice"),
    aside=partial(spared, state_at_the_end),
    nothing_due="Nobody needs to roll.",
)
