"""Bottle checks, fleeing and Rally."""

from collections.abc import Iterator

from necrodesk.dice import parse
from necrodesk.model.asks import RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.rules.common.battle import deeds, harm
from necrodesk.rules.common.battle.checks import check, steadied_check
from necrodesk.rules.common.battle.delegates import deserted, led_by
from necrodesk.rules.common.battle.end_phase import bottle_out, fighter_task
from necrodesk.rules.common.battle.presence import began_round_wiped_out, is_wiped_out
from necrodesk.rules.common.battle.state import (
    BROKEN,
    casualties,
    counted_crew,
    done_by,
    present,
)
from necrodesk.rules.engine.abilities import of_model
from necrodesk.rules.engine.asking import (
    Asking,
    at_most,
    fighter_options,
    pick_any,
)
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.tasks import Task, gang_task, is_done
from necrodesk.rules.engine.testing import Test, as_asked, take_test
from necrodesk.words import counted


def in_turn(play: Play) -> Iterator[Model]:
    for gang_id in (*play.game.by_priority(), BYSTANDERS):
        yield from present(play.game, gang_id)


def _bottle_check(play: Play, gang_id: str) -> Asking[None]:
    size = len(counted_crew(play.game, gang_id))
    lost = casualties(play, gang_id)
    occasion = Occasion(play, gang_id)
    modifiers = occasion.modifiers("bottle")
    dice = next((each.modifier.dice for each in occasion.modifiers("bottle-dice")), "D6")
    detail = f"The gang bottles if the total is above its crew of {size}."
    if is_wiped_out(play.game, gang_id):
        detail += " Nobody is left to flee, so this last check bears only on its rewards."
    ask = RollAsk(
        key="bottle",
        prompt="Bottle check",
        detail=detail,
        dice=dice,
        modifiers=(Amount(counted(lost, "casualty", "casualties"), lost),),
        rows=at_most(size, "Holds", "Bottles out"),
    )
    test = Test(ask, modifiers)
    may_get_worse = any(each.modifier.add > 0 or each.modifier.result for each in modifiers.pending)
    if max(parse(dice).totals()) + as_asked(play, test).bonus <= size and not (
        may_get_worse or modifiers.result
    ):
        helps = [f"{each.reason} {each.value:+}" for each in modifiers.amounts]
        play.log(", ".join([f"Cannot fail, with {lost} of {size} down", *helps]))
    elif (yield from take_test(play, test)).passed:
        play.log("Holds")
    else:
        bottle_out(play, gang_id)


def bottle_tasks(play: Play) -> Iterator[Task]:
    for side in map(play.game.side, play.game.by_priority()):
        if began_round_wiped_out(play.game, side.gang_id):
            continue
        steadfast = side.role is not None and side.role == play.scenario.steadfast
        if casualties(play, side.gang_id) and not side.bottled and not steadfast:
            yield gang_task("bottle", side, "Bottle check", _bottle_check)


def _reach_of_example(play: Play, model: Model) -> int:
    """How far this fighter's passed test against fleeing carries, in inches."""
    modifiers = done_by(play, model).modifiers("example")
    usual = play.pack.edition.example_range.get(model.fighter.category, 0)
    return modifiers.number(usual) if modifiers.happens() else 0


def _reach_for_the_order(play: Play, model: Model) -> int:
    """The tasks are listed after every answer, so most fighters are not searched in full."""
    for carried in of_model(play, model):
        if any(each.to == "example" for each in carried.ability.modifiers):
            return _reach_of_example(play, model)
    return play.pack.edition.example_range.get(model.fighter.category, 0)


def _may_follow_an_example(play: Play, model: Model) -> bool:
    if is_done(play, "flee", model.id) or model.id in play.game.held_firm:
        return False
    return done_by(play, model).modifiers("follow-example").happens()


def _stay_or_flee(play: Play, model: Model) -> Asking[None]:
    if model.id in play.game.held_firm:
        play.log("Stays, by a leader's example")
        return
    if not (yield from check(play, model, "Cl", ("Stays", "Flees"), purpose="flee")).passed:
        if model.fighter.is_vehicle:
            from necrodesk.rules.editions.modern.vehicles.passengers import abandon

            abandon(play, model)
        else:
            harm.flee(play, model.id)
        return
    play.log("Stays")
    reach = _reach_of_example(play, model)
    if reach and (yield from whether(play, done_by(play, model).modifiers("example"))):
        untested = [m.fighter for m in led_by(play, model) if _may_follow_an_example(play, m)]
        prompt = f'Who is within {reach}" of {model.name}?'
        notes = [each.modifier.note for each in done_by(play, model).modifiers("example")]
        detail = " ".join(filter(None, ("They pass without rolling.", *notes)))
        near = yield from pick_any("near", prompt, fighter_options(untested), detail=detail)
        for friend in map(play.game.models.__getitem__, near):
            if (yield from whether(play, done_by(play, friend).modifiers("follow-example"))):
                play.update_game(held_firm=(*play.game.held_firm, friend.id))


def flee_tasks(play: Play) -> Iterator[Task]:
    for gang_id in play.game.by_priority():
        if play.game.side(gang_id).bottled:
            # Leaders test first, and the rest wait, since a pass may spare those nearby.
            crew = present(play.game, gang_id)
            reach = {model.id: _reach_for_the_order(play, model) for model in crew}
            for model in sorted(crew, key=lambda each: -reach[each.id]):
                yield fighter_task("flee", model, "Stay or flee", _stay_or_flee)
                if reach[model.id] and not is_done(play, "flee", model.id):
                    break
        else:
            for model in deserted(play, gang_id):
                yield fighter_task("flee", model, "Stay or flee", _stay_or_flee)


def _rally_test(play: Play, model: Model) -> Asking[None]:
    outcomes = "Rallies", "Still Broken"
    if (yield from steadied_check(play, model, "Cl", outcomes, purpose="rally")):
        harm.end_condition(play, model.id, BROKEN)
        deeds.add_deed(play, "rallied", model.id)
    else:
        play.log("Still Broken")


def rally_tasks(play: Play) -> Iterator[Task]:
    for model in in_turn(play):
        if BROKEN in model.conditions:
            yield fighter_task("rally", model, "Rally test", _rally_test)
