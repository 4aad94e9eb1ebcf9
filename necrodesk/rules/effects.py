"""Carries out effects. Each kind has one handler, which lives with the rules that it touches."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    BaseEffect,
    Effect,
    Question,
    Remind,
    Row,
    Table,
    Who,
)
from necrodesk.model.game import Model, StandingEffect
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, draw, fighter_options, number, roll_on, yes_or_no
from necrodesk.rules.play import Play
from necrodesk.rules.situation import (
    candidates,
    holds,
    mark_report,
)

E = TypeVar("E", bound=BaseEffect)
Handler = Callable[[Play, E, Cause], Asking[None] | None]

HANDLERS: dict[type[BaseEffect], Handler[Any]] = {}


class CannotStand(Exception):
    """Raised, before anything is changed, by an effect whose table must be rolled again."""


def handles(kind: type[E]) -> Callable[[Handler[E]], Handler[E]]:
    def register(handler: Handler[E]) -> Handler[E]:
        HANDLERS[kind] = handler
        return handler

    return register


def _handler(kind: type[BaseEffect]) -> Handler[Any]:
    if kind not in HANDLERS:
        # It reaches every rule, so is slow to load.
        import necrodesk.rules.handlers  # noqa: F401
    return HANDLERS[kind]


def apply(play: Play, effects: Iterable[Effect], cause: Cause) -> Asking[None]:
    for effect in effects:
        if holds(play, effect.when, cause):
            yield from _handler(type(effect))(play, effect, cause) or ()
        elif effect.when.active_mark:
            play.say(f"None: {mark_report(play, effect.when.active_mark)}")


def apply_row(play: Play, table: Table, row: Row, cause: Cause) -> Asking[None]:
    said = len(play.lines)
    if table.cumulative:
        play.say(row.name)
    for each in table.rows[: table.rows.index(row) + 1] if table.cumulative else (row,):
        because = replace(cause, name=each.name, text=each.text, table_id=table.id)
        yield from apply(play, each.effects, because)
    if len(play.lines) == said:
        play.say(row.name)


def resolve(
    play: Play, table: Table, cause: Cause, modifiers: Iterable[Amount] = ()
) -> Asking[None]:
    """Rolls on a table and carries out the result."""
    modifiers = tuple(modifiers)
    while True:
        row = yield from roll_on(table, modifiers)
        if play.game_in_hand and play.game.standing:
            lapsed = ("next_roll", table.id)
            kept = (each for each in play.game.standing if (each.until, each.table_id) != lapsed)
            play.update_game(standing=tuple(kept))
        try:
            return (yield from apply_row(play, table, row, cause))
        except CannotStand:
            continue


def model_options(play: Play, models: Iterable[Model]) -> tuple[Option, ...]:
    """Where they are of several gangs, each says whose it is."""
    models = list(models)
    if len({model.gang_id for model in models}) < 2:
        return fighter_options(model.fighter for model in models)
    return tuple(Option(m.id, m.name, play.gang_of(m.id).name, m.fighter.number) for m in models)


def targets(play: Play, who: Who, cause: Cause) -> Asking[list[Model]]:
    found = candidates(play.game, who, cause)
    if who.at_random:
        prompt = f"{cause.name}: a random fighter"
        drawn = yield from draw("who", prompt, model_options(play, found))
        return [model for model in found if model.id in drawn]
    return found


def table_bonus(prompt: str) -> Asking[list[Amount]]:
    """A modifier that only the players can see."""
    bonus = (yield from number("bonus", "Modifier", -12, 12, 0, prompt)) if prompt else 0
    return [Amount("from the table", bonus)] if bonus else []


# Effects that serve anywhere


@handles(Remind)
def _remind(play: Play, effect: Remind, cause: Cause) -> None:
    play.say(f"{cause.name}: {effect.text}")
    if play.game_in_hand and play.game.stage in ("prebattle", "battle"):
        name = play.fighter(cause.fighter_id).name if cause.fighter_id else cause.name
        reminder = StandingEffect(name, effect.text, table_id=f"{cause.table_id}/{cause.thing_id}")
        others = (each for each in play.game.standing if each.table_id != reminder.table_id)
        play.update_game(standing=(*others, reminder))


@handles(Question)
def _question(play: Play, effect: Question, cause: Cause) -> Asking[None]:
    said_yes = cause.facts.get(effect.fact)
    if said_yes is None:
        said_yes = yield from yes_or_no("question", effect.prompt, effect.detail)
    if not said_yes and not effect.no:
        play.say("No")
    yield from apply(play, effect.yes if said_yes else effect.no, cause)
