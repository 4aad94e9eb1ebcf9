"""Carries out effects. Each kind has one handler, which lives with the rules that it touches."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Effect, Question, Remind, Row, Table, Who
from necrodesk.model.game import Model, StandingEffect
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import (
    Asking,
    draw,
    fighter_options,
    number,
    possible_rows,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.guards import fit_cause
from necrodesk.rules.engine.handlers import Handlers, handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import candidates, fighters_meant, holds, mark_report
from necrodesk.rules.engine.tactic_wards import TOUCHING, unwarded

WITHOUT_END = "These rules set one another off without end. Check the house rules."
MOST_DEPTH = 40  # of effects within effects


class CannotStand(Refused):
    """Raised, before anything is changed, by an effect whose table must be rolled again."""

    def __init__(self) -> None:
        super().__init__("That result cannot stand for this fighter.")


@contextmanager
def one_level_deeper(play: Play) -> Iterator[None]:
    """Stops rule data that leads back to itself."""
    if play.depth >= MOST_DEPTH:
        raise Refused(WITHOUT_END)
    play.depth += 1
    try:
        yield
    finally:
        play.depth -= 1


def apply(play: Play, effects: Iterable[Effect], cause: Cause) -> Asking[None]:
    for effect in effects:
        if holds(play, effect.when, cause):
            handler = play.ruleset.part(Handlers).find(type(effect))
            if handler is None:
                raise Refused(f"“{effect.label}” needs rules that this campaign does not have.")
            with one_level_deeper(play):
                yield from handler.run(play, effect, fit_cause(play, effect, cause)) or ()
        elif effect.when.active_mark:
            play.log(f"None: {mark_report(play, effect.when.active_mark)}")


def _rows_below(table: Table, row: Row) -> Iterable[Row]:
    if row in table.rows:
        return table.rows[: table.rows.index(row)]
    # A house rule has changed the table since the roll.
    lowest = row.low or 0
    return (each for each in table.rows if each.high is not None and each.high < lowest)


def apply_row(play: Play, table: Table, row: Row, cause: Cause) -> Asking[None]:
    said = len(play.lines)
    rows = [row]
    if table.cumulative:
        play.log(row.name)
        rows = [*_rows_below(table, row), row]
    for each in rows:
        because = replace(cause, name=each.name, text=each.text, table_id=table.id, row_id=each.id)
        yield from apply(play, each.effects, because)
    if len(play.lines) == said:
        play.log(row.name)


def resolve(
    play: Play, table: Table, cause: Cause, modifiers: Iterable[Amount] = ()
) -> Asking[None]:
    """Rolls on a table and carries out the result."""
    modifiers = tuple(modifiers)
    untried = possible_rows(table, modifiers)
    while untried:
        row = yield from roll_on(table, modifiers)
        if play.game_in_hand and play.game.standing:
            lapsed = ("next_roll", table.id)
            kept = (each for each in play.game.standing if (each.until, each.table_id) != lapsed)
            play.update_game(standing=tuple(kept))
        try:
            return (yield from apply_row(play, table, row, cause))
        except CannotStand:
            untried = [each for each in untried if each != row]
    play.log(f"No result of {table.name} can stand")


def model_options(play: Play, models: Iterable[Model]) -> tuple[Option, ...]:
    """Where they are of several gangs, each says whose it is."""
    models = list(models)
    if len({model.gang_id for model in models}) < 2:
        return fighter_options(model.fighter for model in models)
    return tuple(Option(m.id, m.name, play.gang_of(m.id).name, m.fighter.number) for m in models)


def targets(play: Play, who: Who, cause: Cause) -> Asking[list[Model]]:
    found = candidates(play.game, who, cause)
    if who.at_random:
        found = fighters_meant(play, who, cause)
        prompt = f"{cause.name}: a random fighter"
        drawn = yield from draw("who", prompt, model_options(play, found))
        found = [model for model in found if model.id in drawn]
    if who.among in ("subject", "doer"):
        return found
    return (yield from unwarded(play, found, cause, TOUCHING))


def table_bonus(prompt: str) -> Asking[list[Amount]]:
    """A modifier that only the players can see."""
    bonus = (yield from number("bonus", "Modifier", -12, 12, 0, prompt)) if prompt else 0
    return [Amount("from the table", bonus)] if bonus else []


# Effects that serve anywhere


@handles(Remind)
def _remind(play: Play, effect: Remind, cause: Cause) -> None:
    play.log(f"{cause.name}: {effect.text}")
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
        play.log("No")
    yield from apply(play, effect.yes if said_yes else effect.no, cause)
