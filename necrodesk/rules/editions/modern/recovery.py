"""Recovery tests, for those who are down, and the vehicles' rolls that are made with them."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.game import Model
from necrodesk.rules.common.battle import deeds, harm
from necrodesk.rules.common.battle.end_phase import fighter_task
from necrodesk.rules.common.battle.injury_dice import recovery_dice
from necrodesk.rules.common.battle.state import (
    done_by,
    friends,
    why_passive,
)
from necrodesk.rules.editions.modern.end_phase import in_turn
from necrodesk.rules.engine.asking import (
    NOBODY,
    Asking,
    choose,
    fighter_options,
)
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.situation import is_active, is_down
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.engine.testing import Reroll, offer_reroll, table_test, take_test

_BEST_FIRST = ("flesh_wound", "seriously_injured", "out_of_action")


def _assistant(play: Play, model: Model) -> Asking[str]:
    able = [
        each.fighter
        for each in friends(play.game, model)
        if is_active(play, each)
        and not each.fighter.is_vehicle
        and each.id not in play.game.assisting
        and not why_passive(play, each)
    ]
    options = [Option(NOBODY, "Nobody"), *fighter_options(able)]
    detail = 'An Active friend within 1" adds a second dice, and the better one is kept.'
    helper = yield from choose("assist", "Does anyone assist?", options, NOBODY, detail)
    return "" if helper == NOBODY else helper


def _facts(model: Model) -> list[str]:
    return ["flesh-wounded"] if model.flesh_wounds else []


def _best_face(play: Play, modifiers: Modifiers, dice: int) -> Asking[str]:
    """A re-roll serves for one dice, and is offered only if the best of them could be better."""
    table = play.pack.edition.special_dice["injury"]
    test = replace(table_test(table, modifiers), reroll=None)
    faces = [(yield from take_test(play, test)).result]
    # An extra dice is one more for the whole test, and not one for each that is rolled.
    test = replace(test, modifiers=modifiers.keeping(lambda each: not each.modifier.extra_dice))
    for _ in range(dice - 1):
        faces.append((yield from take_test(play, test)).result)
    faces.sort(key=_BEST_FIRST.index)
    best = next(row for row in table.rows if row.id == faces[0])
    if not modifiers.result and (yield from offer_reroll(play, modifiers, best, Reroll())):
        faces[-1] = (yield from take_test(play, test)).result
    return min(faces, key=_BEST_FIRST.index)


def _recovery_test(play: Play, model: Model) -> Asking[None]:
    own = done_by(play, model, *_facts(model))
    modifiers = own.modifiers("recovery")
    shedding = own.modifiers("shed-flesh-wound")
    if model.flesh_wounds and (yield from whether(play, shedding, usually=False)):
        play.update_model(model.id, flesh_wounds=model.flesh_wounds - 1)
        play.log_fighter(model.id, "Sheds a Flesh Wound")
    helper = ""
    dice = 1
    if modifiers.result:
        play.log(f"{next(each.name for each in modifiers if each.modifier.result)}: no roll")
    else:
        helper = yield from _assistant(play, model)
        dice = yield from recovery_dice(play, model, own, helper)
    face = yield from _best_face(play, modifiers, dice)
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
        play.log("Stays down")
    if not helper and (face == "flesh_wound" or model.status == "seriously_injured"):
        harm.flesh_wound(play, model.id)


def recovery_tasks(play: Play) -> Iterator[Task]:
    for model in in_turn(play):
        if model.fighter.is_vehicle:
            from necrodesk.rules.editions.modern.vehicles.restarting import end_phase_tasks

            yield from end_phase_tasks(play, model)
        elif is_down(play, model) and done_by(play, model).modifiers("recovery").happens():
            yield fighter_task("recovery", model, "Recovery test", _recovery_test)
