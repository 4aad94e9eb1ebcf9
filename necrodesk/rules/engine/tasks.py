"""Steps and their tasks: the one mechanism behind both wizards and the End phase."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Literal

from msgspec import Struct

from necrodesk.model.effects import Effect
from necrodesk.model.game import Game, Side
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause, Heading, Record
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play

Rule = Callable[[Play], Asking[None] | None]


class Task(Struct, frozen=True):
    kind: str
    subject: str
    heading: Heading
    rule: Rule
    required: bool = False  # later steps make no sense without it, so it cannot be skipped
    final: bool = False  # it can change a roster, so only Undo takes it back
    concerns: tuple[str, ...] = ()  # other gangs, which cannot go home until it is done
    if_skipped: Callable[[Play], None] = lambda play: None  # what is owed even so
    foretold: str = ""  # what to say of it beforehand, where its first roll would mislead


class Extra(Struct, frozen=True):
    """Something that a gang may do in a step, but need not."""

    words: str
    action: Callable[[Play], str]


class Step(Struct, frozen=True):
    id: str
    title: str
    tasks: Callable[[Play], Iterable[Task]] = lambda play: ()
    about: Callable[[Play], str] = lambda play: ""
    notes: Callable[[Play], Iterable[str]] = lambda play: ()  # instructions to show
    reminds: tuple[str, ...] = ()  # the junctures whose reminders it shows
    nothing_due: str = ""
    phase: str = ""
    waits: bool = True  # for the player to move on, once its tasks are done
    pauses: bool = False  # "Roll the rest" stops here
    in_order: bool = False
    shops: bool = False  # gangs buy, sell and recruit
    sums_up: bool = False  # it shows each gang before and after
    columns: tuple[str, str] = ("", "")  # over the rows' tags and their dice
    aside: Callable[[Play, str], str] = lambda play, gang_id: ""  # beside a gang's name
    extras: Callable[[Play, str], Iterable[Extra]] = lambda play, gang_id: ()
    applies: Callable[[Play], bool] = lambda play: True
    on_leaving: Callable[[Play], None] = lambda play: None
    # For one that closes a cycle. Each gang takes its own steps by itself, as the `Play`'s host.
    hangs_on: Literal["cycle", "gang"] = "cycle"


def task_key(play: Play, kind: str, subject: str) -> str:
    game = play.game_in_hand
    work = play.work
    if game:
        return f"{game.round}/{game.step}/{kind}/{subject}"
    if work.steps:
        return f"{work.occasion}/{work.steps[0]}/{kind}/{subject}"
    return f"{kind}/{subject}"


def is_done(play: Play, kind: str, subject: str) -> bool:
    record = play.work.records.get(task_key(play, kind, subject))
    return record is not None and record.state != "open"


def records_for(game: Game, kind: str, subject: str) -> list[Record]:
    """Of one task in the present round, whichever step it was in."""
    records = (each for each in game.work.records.values() if each.round == game.round)
    return [each for each in records if each.key.endswith(f"/{kind}/{subject}")]


def was_done(game: Game, kind: str, subject: str) -> bool:
    return any(each.state != "open" for each in records_for(game, kind, subject))


def all_done(play: Play, tasks: Iterable[Task]) -> bool:
    return all(is_done(play, task.kind, task.subject) for task in tasks)


def in_turn(play: Play, tasks: Iterable[Task]) -> Iterator[Task]:
    """Tasks that depend on one another: none is due until those before it are done."""
    for task in tasks:
        yield task
        if not is_done(play, task.kind, task.subject):
            return


def fighter_heading(fighter: Fighter, gang_id: str, what: str, tag: str = "") -> Heading:
    return Heading(fighter.name, what, gang_id, fighter.type_name, tag, fighter.number)


def gang_task(
    kind: str,
    side: Side,
    what: str,
    rule: Callable[[Play, str], Asking[None] | None],
    required: bool = False,
) -> Task:
    heading = Heading(side.name, what, side.gang_id)
    return Task(kind, side.gang_id, heading, lambda play: rule(play, side.gang_id), required)


def effects_task(
    kind: str, subject: str, heading: Heading, effects: tuple[Effect, ...], cause: Cause
) -> Task:
    from necrodesk.rules.engine.effects import apply  # Kept out of start-up.

    return Task(kind, subject, heading, partial(apply, effects=effects, cause=cause))
