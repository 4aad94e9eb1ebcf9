"""What the tracker would have done as the battle ended, done for a recorded game instead."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from necrodesk.model.abilities import GiveAbility
from necrodesk.model.asks import Answer, Option, RollAsk
from necrodesk.model.effects import Effects, SeizeTerritory, Trigger, UseUp
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.recorded_crews import injury_chart
from necrodesk.rules.common.aftermath.scenario_questions import Question, questions
from necrodesk.rules.common.aftermath.scenario_ways import ways_in
from necrodesk.rules.common.campaign import events
from necrodesk.rules.common.prebattle import purchases
from necrodesk.rules.engine.abilities import Carried, with_weapons
from necrodesk.rules.engine.asking import Asking, pick_any
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.moments import moment_tasks
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import tally
from necrodesk.rules.engine.tasks import Task, all_done, gang_task, is_done

_USED_UP = "used-up"


def seizes(trigger: Trigger) -> bool:
    return any(isinstance(each, SeizeTerritory) for each in trigger.effects)


def _uses_itself_up(effects: Effects) -> bool:
    inside = (way.effect for way in ways_in(effects))
    return any(isinstance(e, UseUp) and e.for_good and not e.goods for e in inside)


def _after_use(carried: Carried) -> Effects:
    """What is left to do about an item that can be used up for good, or else nothing."""
    ability = carried.ability
    uses = [each.effects for each in ability.actions]
    # What helps an escape from capture is used after the battle, at a roll that is still to come.
    uses += [each.then for each in ability.modifiers if each.to != "slip-captors"]
    uses += [each.effects for each in ability.triggers if each.moment != "battle_end"]
    for effects in filter(_uses_itself_up, uses):
        lingering = [
            each
            for each in effects
            if isinstance(each, GiveAbility)
            and any(trigger.moment == "battle_end" for trigger in each.ability.triggers)
        ]
        return (*lingering, UseUp(for_good=True))
    return ()


def _consumables(play: Play, gang_id: str) -> list[tuple[Model, Item, Effects]]:
    """Chems and elixirs have a question of their own."""
    chems = play.pack.chems
    found = []
    for model in play.game.crew(gang_id):
        items = {each.id: each for each in model.fighter.carried_in()}
        for carried in with_weapons(play, model):
            item = items.get(carried.thing_id)
            if item is None or item.source in chems.chems or item.source in chems.elixirs:
                continue
            if effects := _after_use(carried):
                found.append((model, items.pop(item.id), effects))
    return found


def _ask_what_was_used_up(play: Play, gang_id: str) -> Asking[None]:
    things = _consumables(play, gang_id)
    options = [Option(item.id, item.name, model.name) for model, item, _ in things]
    used = yield from pick_any("used", "Which gear was used up?", options, ())
    for model, item, effects in things:
        if item.id in used:
            cause = Cause(item.name, gang_id=gang_id, fighter_id=model.id, thing_id=item.id)
            yield from apply(play, effects, cause)
    if not used:
        play.log("None")


def loot_due(play: Play, gang_id: str) -> list[tuple[Question, int]]:
    """Deeds that find credits by a roll, and how often. A total that was typed includes them."""
    if "credits" in play.game.side(gang_id).totals_given:
        return []
    finding = [each for each in questions(play, play.scenario) if each.loot]
    counted = [(each, tally(play, each.name, gang_id)) for each in finding]
    return [(each, times) for each, times in counted if times]


def _roll_for_loot(play: Play, gang_id: str) -> Asking[None]:
    for question, times in loot_due(play, gang_id):
        for _ in range(times):
            yield from apply(play, question.loot, Cause(question.words, gang_id=gang_id))


def _gangs_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        if is_done(play, _USED_UP, side.gang_id) or _consumables(play, side.gang_id):
            yield gang_task(_USED_UP, side, "Gear", _ask_what_was_used_up)
        yield from purchases.placing_tasks(play, side)
        if loot_due(play, side.gang_id):
            yield gang_task("loot", side, "Loot", _roll_for_loot)


def tasks(play: Play) -> list[Task]:
    """They come before all else in the post-game, since they can free or kill a fighter."""
    if not play.game.fully_recorded:
        return []
    found = [*events.tasks_of_a_record(play), *_gangs_tasks(play)]
    if all_done(play, found):
        # A Territory is seized in the step that settles the stake.
        seizures = {each.id for each in play.scenario.triggers if seizes(each)}
        found += [each for each in moment_tasks(play, "battle_end") if each.subject not in seizures]
    everyone = tuple(side.gang_id for side in play.game.sides)
    return [replace(each, concerns=everyone) for each in found]


def with_the_tables_rolls(
    play: Play, model: Model, rule: Callable[[Play, Model], Asking[None]]
) -> Asking[None]:
    """Answers a fighter's rolls on the injury chart from the record, for as long as that lasts."""
    rolling, totals = rule(play, model), list(model.rolled_at_table)
    chart = injury_chart(play) if totals else None
    charts = [chart.id, *play.pack.edition.injury_tables.values()] if chart else []
    try:
        ask = next(rolling)
        while True:
            if totals and isinstance(ask, RollAsk) and ask.key in charts:
                play.log(f"Rolled {totals[0]} at the table")
                ask = rolling.send(Answer(number=totals.pop(0)))
            else:
                ask = rolling.send((yield ask))
    except StopIteration:
        return
