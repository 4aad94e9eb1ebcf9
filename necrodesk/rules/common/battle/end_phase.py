"""Bottle checks, fleeing, Recovery and Rally."""

from collections.abc import Callable, Iterator
from functools import partial

from necrodesk.dice import parse
from necrodesk.model.asks import Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import deeds, harm
from necrodesk.rules.common.battle.checks import check, steadied_check
from necrodesk.rules.common.battle.presence import began_round_wiped_out, is_wiped_out
from necrodesk.rules.common.battle.state import (
    BROKEN,
    casualties,
    counted_crew,
    friends,
    marks_on,
    present,
)
from necrodesk.rules.engine.asking import (
    NOBODY,
    Asking,
    ask_roll,
    at_most,
    choose,
    fighter_options,
    pick_any,
    roll_on,
)
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds, is_active, is_down
from necrodesk.rules.engine.tasks import Task, effects_task, fighter_heading, gang_task, is_done
from necrodesk.words import counted

_BEST_FIRST = ("flesh_wound", "seriously_injured", "out_of_action")


def _models(play: Play) -> Iterator[Model]:
    for gang_id in (*play.game.by_priority(), BYSTANDERS):
        yield from present(play.game, gang_id)


def fighter_task(kind: str, model: Model, what: str, rule: Callable[..., Asking[None]]) -> Task:
    heading = fighter_heading(model.fighter, model.gang_id, what)
    return Task(kind, model.id, heading, partial(rule, model=model))


def bottle_out(play: Play, gang_id: str) -> None:
    play.update_side(gang_id, bottled=True)
    play.say("Bottles out", play.game.side(gang_id).name, gang_id)


def _bottle_check(play: Play, gang_id: str) -> Asking[None]:
    size, lost = len(counted_crew(play.game, gang_id)), casualties(play, gang_id)
    steadying = play.pack.edition.bottle_skills
    fit = (model for model in present(play.game, gang_id) if not is_down(play, model))
    skills = {s.source: s.name for m in fit for s in m.fighter.skills if s.source in steadying}
    home = play.game.side(gang_id).terms.home_turf
    detail = f"The gang bottles if the total is above its crew of {size}."
    if home:
        detail += " On Home Turf, the lower of two dice counts."
    if is_wiped_out(play.game, gang_id):
        detail += " Nobody is left to flee, so this last check bears only on its rewards."
    ask = RollAsk(
        key="bottle",
        prompt="Bottle check",
        detail=detail,
        dice="2D6L" if home else "D6",
        modifiers=(
            Amount(counted(lost, "casualty", "casualties"), lost),
            *(Amount(name, steadying[skill]) for skill, name in skills.items()),
        ),
        rows=at_most(size, "Holds", "Bottles out"),
    )
    if parse(ask.dice).totals()[-1] + ask.bonus <= size:
        play.say(f"Cannot fail, with {lost} of {size} down")
    elif (yield from ask_roll(ask)).passed:
        play.say("Holds")
    else:
        bottle_out(play, gang_id)


def bottle_tasks(play: Play) -> Iterator[Task]:
    for side in map(play.game.side, play.game.by_priority()):
        if began_round_wiped_out(play.game, side.gang_id):
            continue
        steadfast = side.role is not None and side.role == play.scenario.steadfast
        if casualties(play, side.gang_id) and not side.bottled and not steadfast:
            yield gang_task("bottle", side, "Bottle check", _bottle_check)


def _stay_or_flee(play: Play, model: Model) -> Asking[None]:
    if model.id in play.game.held_firm:
        play.say("Stays, by a leader's example")
        return
    if not (yield from check(play, model, "Cl", ("Stays", "Flees"))).passed:
        harm.flee(play, model.id)
        return
    play.say("Stays")
    reach = play.pack.edition.example_range.get(model.fighter.category)
    if reach:
        untested = [
            each.fighter
            for each in friends(play.game, model)
            if not is_done(play, "flee", each.id) and each.id not in play.game.held_firm
        ]
        prompt, detail = f'Who is within {reach}" of {model.name}?', "They pass without rolling."
        near = yield from pick_any("near", prompt, fighter_options(untested), detail=detail)
        play.update_game(held_firm=(*play.game.held_firm, *near))


def flee_tasks(play: Play) -> Iterator[Task]:
    reach = play.pack.edition.example_range
    for gang_id in play.game.by_priority():
        if play.game.side(gang_id).bottled:
            # Leaders test first, and the rest wait, since a pass may spare those nearby.
            crew = present(play.game, gang_id)
            for model in sorted(crew, key=lambda each: -reach.get(each.fighter.category, 0)):
                yield fighter_task("flee", model, "Stay or flee", _stay_or_flee)
                if model.fighter.category in reach and not is_done(play, "flee", model.id):
                    break


def _assistant(play: Play, model: Model) -> Asking[str]:
    able = [
        each.fighter
        for each in friends(play.game, model)
        if is_active(play, each)
        and each.id not in play.game.assisting
        and all(kind.activates for _, kind in marks_on(play, each))
    ]
    options = [Option(NOBODY, "Nobody"), *fighter_options(able)]
    detail = 'An Active friend within 1" adds a second dice, and the better one is kept.'
    helper = yield from choose("assist", "Does anyone assist?", options, NOBODY, detail)
    return "" if helper == NOBODY else helper


def _recovery_test(play: Play, model: Model) -> Asking[None]:
    helper = yield from _assistant(play, model)
    faces = []
    for _ in range(2 if helper else 1):
        faces.append((yield from roll_on(play.pack.edition.special_dice["injury"])).id)
    face = min(faces, key=_BEST_FIRST.index)
    if helper:
        play.update_game(assisting=(*play.game.assisting, helper))
    if face == "out_of_action":
        harm.set_status(play, model.id, "out_of_action")
        return
    if face == "flesh_wound":
        harm.set_status(play, model.id, "pinned")
        for condition in map(play.pack.edition.condition, model.conditions):
            if condition.counts_as_down:
                harm.end_condition(play, model.id, condition.id)
        if helper:
            deeds.add_deed(play, "assisted", helper, model.id)
    else:
        play.say("Stays down")
    if not helper and (face == "flesh_wound" or model.status == "seriously_injured"):
        harm.flesh_wound(play, model.id)


def recovery_tasks(play: Play) -> Iterator[Task]:
    """A mark that changes the Injury dice brings its own way to recover."""
    for model in _models(play):
        if is_down(play, model) and not any(kind.injury_faces for _, kind in marks_on(play, model)):
            yield fighter_task("recovery", model, "Recovery test", _recovery_test)


def _rally_test(play: Play, model: Model) -> Asking[None]:
    at_home = any(s.terms.home_turf for s in play.game.sides if s.gang_id == model.gang_id)
    bonus = [Amount("Home Turf", 1)] * at_home
    rallied = yield from steadied_check(play, model, "Cl", ("Rallies", "Still Broken"), bonus)
    if rallied:
        harm.end_condition(play, model.id, BROKEN)
        deeds.add_deed(play, "rallied", model.id)
    else:
        play.say("Still Broken")


def rally_tasks(play: Play) -> Iterator[Task]:
    for model in _models(play):
        if BROKEN in model.conditions:
            yield fighter_task("rally", model, "Rally test", _rally_test)


def mark_tasks(play: Play) -> Iterator[Task]:
    for model in play.game.models.values():
        for mark, kind in marks_on(play, model):
            for trigger in kind.triggers:
                cause = Cause(trigger.name, fighter_id=model.id, thing_id=mark.id)
                on_table = model.on_battlefield or model.status == "held"
                if trigger.moment == "end_phase" and on_table and holds(play, trigger.when, cause):
                    heading = fighter_heading(model.fighter, model.gang_id, trigger.name)
                    yield effects_task(trigger.id, mark.id, heading, trigger.effects, cause)
