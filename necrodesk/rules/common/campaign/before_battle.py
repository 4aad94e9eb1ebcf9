"""What a campaign brings to a battle: sides, the Ascendancy's table, favours and Territories."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Twist
from necrodesk.model.game import Side, Terms
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.boons import gang_boons
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine.asking import (
    YES,
    Asking,
    choose,
    draw,
    fighter_options,
    roll,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply, resolve
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import dotted

FAVOURS = "favours"


def _take_sides(play: Play) -> Asking[None]:
    known, ids = calendar.system(play).allegiances, [side.gang_id for side in play.game.sides]
    sides = {key: each.name for key, each in known.items() if each.table}
    own = {key: calendar.member(play, key).allegiance for key in ids}
    taken = {key: side for key, side in own.items() if side in sides}
    free = [key for key in ids if key not in taken]
    if len(ids) == 2 and len(taken) == 1:
        free = []
    elif len(ids) == 2 and len(set(taken.values())) < 2:
        winner = (yield from roll_off(play, ids))[0]
        taken, free = ({winner: taken[winner]}, []) if taken else ({}, [winner])
    for key in free:
        options = [Option(side, name) for side, name in sides.items()]
        prompt = f"Which side does {play.gangs[key].name} fight for?"
        taken[key] = yield from choose("side", prompt, options)
    other = next((side for side in sides if side not in taken.values()), "")
    holder = calendar.ascendant(play, calendar.now(play))
    for key in ids:
        side = taken.get(key, other)
        play.update_side(key, fights_for=side, ascendant=side == holder)
    play.say(", ".join(f"{each.name} for {sides[each.fights_for]}" for each in play.game.sides))


def opening_tasks(play: Play) -> Iterator[Task]:
    holder = calendar.system(play).allegiances.get(calendar.ascendant(play, calendar.now(play)))
    if holder and not calendar.phase(play).rests:
        yield Task("sides", "", Heading("Sides"), _take_sides)
        table = play.pack.seven_step.tables[holder.table]
        cause = Cause(table.name, facts={"damned": calendar.phase(play).damned})
        rule = partial(resolve, table=table, cause=cause)
        yield Task("ascendancy", "", Heading("Ascendancy"), rule, final=True)


def _favours_table(play: Play, gang: Gang) -> str:
    outlaw = calendar.is_outlaw(play, gang)
    fitting = (
        f for f in play.pack.seven_step.favours if gang.is_any(f.gangs) and outlaw >= f.outlaw
    )
    return next((each.table for each in fitting), "")


def _ask_a_favour(play: Play, gang_id: str) -> Asking[None]:
    gang, rules = play.gangs[gang_id], play.pack.seven_step
    detail = "A gang that does may not also petition for a House Agent."
    if not (yield from yes_or_no("ask", "Ask for a favour?", detail, YES)):
        play.say("None is asked")
        return
    rating = totals(play, gang).rating
    above = sum(totals(play, each).rating > rating for each in calendar.contenders(play))
    bonus = [Amount("higher-rated gangs", min(above, rules.most_favour))] * bool(above)
    yield from resolve(
        play, rules.tables[_favours_table(play, gang)], Cause("", gang_id=gang_id), bonus
    )


def favour_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides if FAVOURS in play.game.options else ():
        if _favours_table(play, play.gangs[side.gang_id]):
            yield replace(gang_task("favour", side, "Favour", _ask_a_favour), final=True)


def territory_tasks(play: Play, side: Side) -> Iterator[Task]:
    gang = play.gangs[side.gang_id]
    for place, boon in gang_boons(play, gang.id):
        if boon.before_battle and any(each.status == "recovery" for each in gang.roster):
            rule = partial(
                apply, effects=boon.before_battle, cause=Cause(place.name, boon.text, gang.id)
            )
            yield Task("boon", place.id, Heading(gang.name, place.name, gang.id), rule, final=True)


def _afflict(play: Play, gang_id: str, twist: Twist) -> Asking[None]:
    crew = [each.fighter for each in play.game.crew(gang_id) if each.status != "held"]
    count = min(len(crew), (yield from roll("count", "How many fighters?", twist.afflicted)))
    for key in (yield from draw("who", twist.name, fighter_options(crew), count)):
        conditions = dict.fromkeys((*play.game.models[key].conditions, twist.afflicts))
        play.update_model(key, conditions=tuple(conditions))
        play.tell(key, play.pack.edition.condition(twist.afflicts).name)


def affliction_tasks(play: Play) -> Iterator[Task]:
    for twist in (each for each in play.game.twists if each.afflicts):
        for side in play.game.sides:
            rule = partial(_afflict, twist=twist)
            yield replace(gang_task("afflict", side, twist.name, rule), final=True)


def with_allegiance(play: Play, gang_id: str, role: str | None, terms: Terms) -> Terms:
    """One more chosen fighter, where the crew has a size."""
    crew = terms.crew
    if not role or calendar.allegiance(play, gang_id).extra_fighter_as != role:
        return terms
    if crew.sizes and not crew.picked:
        rows = tuple(replace(each, id=_one_more(each.id)) for each in crew.sizes.rows)
        crew = replace(crew, sizes=replace(crew.sizes, rows=rows))
    elif crew.picked or crew.drawn:
        crew = replace(crew, picked=_one_more(crew.picked or "0"))
    return replace(terms, crew=crew)


def _one_more(size: str) -> str:
    return str(replace(parse(size), plus=parse(size).plus + 1))


def in_effect(play: Play) -> list[tuple[str, str]]:
    """What the campaign brings to this battle, to keep in view."""
    found = [(each.name, each.text) for each in play.game.twists]
    found += [event] if (event := calendar.cycle(play).event) else []
    for side in play.game.sides:
        notes = calendar.member(play, side.gang_id).notes
        found += [(f"{side.name}, this week", dotted(*notes))] * bool(notes)
    return found
