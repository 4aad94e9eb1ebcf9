"""What a campaign brings to a battle: its features' tasks, Territories and afflictions."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.game import Side, Terms
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.boons import gang_boons
from necrodesk.rules.common.campaign.gang_abilities import (
    boon_reminder,
    gang_modifiers,
    is_left_to_players,
)
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, draw, fighter_options, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, whether
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import dotted


def opening_tasks(play: Play) -> Iterator[Task]:
    for feature in features_of(play):
        yield from feature.opening_tasks(play)


def hiring_tasks(play: Play) -> Iterator[Task]:
    for feature in features_of(play):
        yield from feature.hiring_tasks(play)
    for side in play.kept_sides:
        yield from occasions.tasks(play, side, occasions.BEFORE_BATTLE)


def crew_tasks(play: Play, side: Side) -> Iterator[Task]:
    for feature in features_of(play):
        yield from feature.crew_tasks(play, side)


def territory_tasks(play: Play, side: Side) -> Iterator[Task]:
    gang = play.gangs[side.gang_id]
    for place, boon in gang_boons(play, gang.id):
        if boon.before_battle and any(each.status == "recovery" for each in gang.roster):
            effects = boon.before_battle
            if is_left_to_players(play, place, boon):
                effects = (boon_reminder(play, place, boon),)
            rule = partial(apply, effects=effects, cause=Cause(place.name, boon.text, gang.id))
            yield Task("boon", place.id, Heading(gang.name, place.name, gang.id), rule, final=True)


def _afflict(play: Play, gang_id: str, affliction: Bearing) -> Asking[None]:
    """Random fighters of the crew start with a condition."""
    condition, dice = affliction.modifier.result, affliction.modifier.dice
    crew = [each.fighter for each in play.game.crew(gang_id) if each.status != "held"]
    count = min(len(crew), (yield from roll("count", "How many fighters?", dice)))
    for key in (yield from draw("who", affliction.name, fighter_options(crew), count)):
        conditions = dict.fromkeys((*play.game.models[key].conditions, condition))
        play.update_model(key, conditions=tuple(conditions))
        play.log_fighter(key, play.pack.edition.condition(condition).name)


def affliction_tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        for each in gang_modifiers(play, side.gang_id, "affliction"):
            rule = partial(_afflict, affliction=each)
            yield replace(gang_task("afflict", side, each.name, rule), final=True)


def with_crew_size(play: Play, gang_id: str, role: str | None, terms: Terms) -> Asking[Terms]:
    """With any more chosen fighters that the gang is allowed, where the crew has a size."""
    if not (terms.crew.sizes or terms.crew.picked or terms.crew.drawn):
        return terms
    fit = [each for each in play.gangs[gang_id].roster if each.status == "active"]
    modifiers = off_the_table.joined(
        gang_modifiers(play, gang_id, "crew-size", role or ""),
        off_the_table.of_cards(play, gang_id, fit, "crew-size", role or ""),
    )
    return with_more(terms, (yield from figure(play, modifiers, 0)))


def with_home_turf(play: Play, gang_id: str, terms: Terms) -> Asking[Terms]:
    """An ability may give it to a gang that the scenario does not."""
    if terms.home_turf:
        return terms
    has_it = yield from whether(play, gang_modifiers(play, gang_id, "home-turf"), usually=False)
    return replace(terms, home_turf=has_it)


def with_more(terms: Terms, more: int) -> Terms:
    crew = terms.crew
    if not more:
        return terms
    if crew.sizes and not crew.picked:
        rows = tuple(replace(each, id=_plus(each.id, more)) for each in crew.sizes.rows)
        crew = replace(crew, sizes=replace(crew.sizes, rows=rows))
    elif crew.picked or crew.drawn:
        crew = replace(crew, picked=_plus(crew.picked or "0", more))
    return replace(terms, crew=crew)


def _plus(size: str, more: int) -> str:
    return str(replace(parse(size), plus=parse(size).plus + more))


def in_effect(play: Play) -> list[tuple[str, str]]:
    """What the campaign brings to this battle, to keep in view."""
    found = [(each.name, each.text) for each in play.game.abilities]
    if event := calendar.cycle(play).event:
        found.append(event)
    for side in play.game.sides:
        notes = calendar.member(play, side.gang_id).notes
        if notes:
            found.append((f"{side.name}, this {system_of(play).calendar.cycle}", dotted(*notes)))
    return found
