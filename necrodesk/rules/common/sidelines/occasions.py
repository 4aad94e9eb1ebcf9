"""The points of either sequence at which an ability acts by its `then`, each as a task."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.game import Side
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import catalogue_words
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply, resolve
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import confirm
from necrodesk.rules.engine.tasks import Task, fighter_heading, is_done

BEFORE_BATTLE = "before-battle"  # as Hired Guns are taken on
BEFORE_CREW = "before-crew"
AFTER_BATTLE = "after-battle"  # as the gang goes to trade
POST_BATTLE_ACTION = "post-battle-action"


def what_it_does(play: Play, bearing: Bearing) -> str:
    source = bearing.source
    return bearing.modifier.note or source.ability.text or catalogue_words(play, source.key)[1]


def carry_out(play: Play, bearing: Bearing, subject_id: str = "") -> Asking[None]:
    """Settles its provisos, and does what follows within the task in hand."""
    source, text = bearing.source, what_it_does(play, bearing)
    if bearing.modifier.has_provisos:
        asked = replace(bearing, modifier=replace(bearing.modifier, then=(), note=text))
        settled = yield from confirm(play, Modifiers(pending=(asked,)), asked)
        if not settled.each:
            play.log(f"{bearing.name}: nothing comes of it")
            return
    source.spend(play, bearing.modifier.once_a)
    cause = Cause(
        bearing.name,
        text,
        gang_id=source.gang_id,
        fighter_id=subject_id or source.fighter_id,
        thing_id=source.thing_id,
    )
    yield from apply(play, bearing.modifier.then, cause)
    if table := play.pack.edition.tables.get(bearing.modifier.table):
        yield from resolve(play, table, cause)


def task_for(play: Play, side: Side, bearing: Bearing) -> Task:
    owner_id = bearing.source.fighter_id
    heading = Heading(side.name, bearing.name, side.gang_id)
    if owner_id:
        heading = fighter_heading(play.fighter(owner_id), side.gang_id, bearing.name)
    kind = f"{bearing.source.key}-{bearing.place}"
    rule = partial(carry_out, bearing=bearing)
    return Task(kind, owner_id or side.gang_id, heading, rule, final=True)


def tasks(play: Play, side: Side, occasion: str) -> Iterator[Task]:
    """A one-off game changes no roster, and a guest's is not known."""
    if play.is_campaign and side in play.kept_sides:
        modifiers = off_the_table.of_everybody(play, side.gang_id, occasion)
        for bearing in off_the_table.possible(modifiers):
            task = task_for(play, side, bearing)
            # One who is hired after the battle had no part in it.
            is_new = side.on_roster and task.subject not in (*side.on_roster, side.gang_id)
            if not is_new or is_done(play, task.kind, task.subject):
                yield task


def loss_tasks(play: Play, side: Side) -> Iterator[Task]:
    """What follows from each fighter's having died or left since the battle."""
    for lost in play.gangs[side.gang_id].fallen:
        if lost.id not in side.on_roster:
            continue
        facts = [f"{lost.status}:{lost.type_id}", "advanced" if lost.advances else ""]
        modifiers = off_the_table.joined(
            off_the_table.of_card(play, side.gang_id, lost, "being-lost", lost.status),
            off_the_table.of_everybody(play, side.gang_id, "losing-another", *facts),
        )
        for bearing in off_the_table.possible(modifiers):
            heading = fighter_heading(lost, side.gang_id, bearing.name)
            rule = partial(carry_out, bearing=bearing, subject_id=lost.id)
            yield Task(f"{bearing.source.key}-{bearing.place}", lost.id, heading, rule, final=True)


def in_place_of_actions(play: Play, side: Side) -> Iterator[Task]:
    """Where a sequence has no post-battle actions, each one that an ability gives is offered."""
    modifiers = off_the_table.of_everybody(play, side.gang_id, POST_BATTLE_ACTION)
    for each in off_the_table.possible(modifiers):
        yield task_for(play, side, replace(each, modifier=replace(each.modifier, optional=True)))
