"""Carries out effects. Each kind has one handler, which lives with the rules that it touches."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    BaseEffect,
    Effect,
    Gangs,
    Question,
    Remind,
    RollAgain,
    Row,
    Table,
    When,
    Who,
)
from necrodesk.model.game import Game, Model, StandingEffect
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, draw, fighter_options, number, roll, roll_on, yes_or_no
from necrodesk.rules.play import Play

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


def apply(play: Play, effects: Iterable[Effect], cause: Cause) -> Asking[None]:
    for effect in effects:
        if holds(play, effect.when, cause):
            yield from HANDLERS[type(effect)](play, effect, cause) or ()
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


# When and who


def holders(game: Game, kind: str) -> list[Model]:
    return [game.models[mark.holder] for mark in game.marks if mark.kind == kind]


def mark_report(play: Play, kind: str) -> str:
    found = holders(play.game, kind)
    if not found:
        return f"there is no {play.mark_kinds[kind].name}"
    return f"{found[0].name} is {_state_name(play, found[0])}"


def _state_name(play: Play, model: Model) -> str:
    edition = play.pack.edition
    downing = [c.name for c in edition.conditions if c.counts_as_down and c.id in model.conditions]
    return downing[0] if downing else edition.statuses[model.status].name


def is_down(play: Play, model: Model) -> bool:
    """Seriously Injured, or in a condition that counts as it."""
    conditions = map(play.pack.edition.condition, model.conditions)
    return model.on_battlefield and (
        model.status == "seriously_injured" or any(each.counts_as_down for each in conditions)
    )


def is_active(play: Play, model: Model) -> bool:
    return model.status == "active" and not is_down(play, model)


def gangs_present(game: Game) -> list[str]:
    here = {model.gang_id for model in game.models.values() if model.on_battlefield}
    return [side.gang_id for side in game.sides if side.gang_id in here and not side.quit]


def _vacant(play: Play, kind: str) -> bool:
    game = play.game
    return all(
        mark.holder_fell
        or not game.models[mark.holder].on_battlefield
        or is_down(play, game.models[mark.holder])
        for mark in game.marks
        if mark.kind == kind
    )


def _subject_fits(game: Game, when: When, subject: str) -> bool:
    if not (when.condition or when.statuses or when.mark or when.old_mark):
        return True
    model = game.models[subject]
    held = {mark.kind: mark.round for mark in game.marks if mark.holder == subject}
    return (
        (not when.condition or when.condition in model.conditions)
        and (not when.statuses or model.status in when.statuses)
        and (not when.mark or when.mark in held)
        and (not when.old_mark or held.get(when.old_mark, game.round) < game.round)
    )


def holds(play: Play, when: When, cause: Cause) -> bool:
    if when == When():
        return True
    game = play.game
    return (
        when.from_round <= game.round <= (when.to_round or game.round)
        and (not when.counter or game.counters.get(when.counter, 0) > 0)
        and not game.counters.get(when.no_counter)
        and (
            not when.active_mark or any(is_active(play, m) for m in holders(game, when.active_mark))
        )
        and (not when.vacant_mark or _vacant(play, when.vacant_mark))
        and (not when.last_gang or len(gangs_present(game)) <= 1)
        and bool(gangs_meant(game, when.some_gang, cause))
        and (not when.somebody or bool(candidates(game, when.somebody, cause)))
        and not (when.nobody and candidates(game, when.nobody, cause))
        and (not when.fact or cause.facts.get(when.fact, False))
        and not cause.facts.get(when.not_fact)
        and _subject_fits(game, when, cause.fighter_id)
    )


def gangs_meant(game: Game, gangs: Gangs, cause: Cause | None = None) -> list[str]:
    if gangs == "present":
        return gangs_present(game)
    if gangs == "own" and cause:
        return [cause.gang_id or game.models[cause.fighter_id].gang_id]
    return [
        side.gang_id
        for side in game.sides
        if gangs in ("any", side.role)
        or (gangs == "winner" and game.won(side.gang_id))
        or (gangs == "bottled" and side.bottled)
        or (gangs == "quit" and side.quit)
    ]


def candidates(game: Game, who: Who, cause: Cause) -> list[Model]:
    if who.among == "subject":
        return [game.models[cause.fighter_id]]
    gangs = gangs_meant(game, who.gangs, cause)
    wanted = {model.id for model in holders(game, who.with_mark)}
    spared = {model.id for model in holders(game, who.without_mark)}
    return [
        model
        for model in game.models.values()
        if (model.gang_id in gangs or who.gangs == "any")
        and (model.id in wanted or not who.with_mark)
        and model.id not in spared
        and (model.status in who.statuses or not who.statuses)
        and model.status not in who.but_not
        and (model.on_battlefield or (who.among == "crews" and model.status != "waiting"))
    ]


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


@handles(RollAgain)
def _roll_again(play: Play, effect: RollAgain, cause: Cause) -> Asking[None]:
    table = play.pack.six_step.tables[cause.table_id]
    left = yield from roll("times", f"{cause.name}: how many?", effect.times)
    barred = set(effect.never)
    while left:
        row = yield from roll_on(table)
        if row.id not in barred:
            barred |= {row.id} & set(effect.once)
            yield from apply_row(play, table, row, cause)
            left -= 1
