"""What an amendment changes in the game itself, in words."""

from collections.abc import Iterator

from necrodesk.desk.replaying import Given
from necrodesk.model.base import ModelStatus
from necrodesk.model.game import Deed, Game
from necrodesk.model.journal import Skipped
from necrodesk.rules.common.battle.restating import takedowns_of
from necrodesk.rules.engine.answers import describe
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

AskId = tuple[str, str, int]


def ask_id(given: Given) -> AskId:
    """The same in every replay that asks it."""
    return given.move.task, given.ask.key, given.repeat


def answer_words(given: Given) -> str:
    if isinstance(given.move, Skipped):
        return f"{given.ask.prompt} → skipped"
    return describe(given.ask, given.move.answer)


def round_of(given: Given) -> str:
    """A task's key begins with its round, if it is one of the battle."""
    first = given.move.task.partition("/")[0]
    return f"round {first}" if first.isdigit() else ""


def end_words(play: Play, status: ModelStatus | None) -> str:
    if status is None:
        return "Did not play"
    if status == "active":
        return "Remained"
    known = play.pack.edition.statuses.get(status)
    return known.name if known else status.replace("_", " ").capitalize()


def takedown_words(play: Play, deed: Deed, names: dict[str, str]) -> str:
    what = "Wounded"
    if deed.kind == "out_of_action" or deed.kind == "seriously_injured":
        what = end_words(play, deed.kind)
    return f"{names[deed.target]} {what}, by {names.get(deed.by, 'nobody')}"


def _facts(game: Game) -> dict[str, str]:
    winner = game.outcome.winner if game.outcome else ""
    return {
        "Winner": game.side(winner).name if winner else "a draw",
        "Date": game.date,
        "Scenario": game.scenario.name if game.scenario else "none",
        "Also rolled": listed(row.name for row in game.rolled.values()) or "nothing noted",
        "Side Jobs": listed(job.name for s in game.sides for job in s.side_jobs) or "none noted",
        "Stake": game.stake.name if game.stake else "none",
        "Bottled out": listed(side.name for side in game.sides if side.bottled) or "nobody",
    }


def changed_facts(play: Play, old: Game, new: Game) -> Iterator[str]:
    facts = _facts(new)
    for name, before in _facts(old).items():
        if before != facts[name]:
            yield f"{name}: {before} → {facts[name]}"
    names = {key: model.name for key, model in (old.models | new.models).items()}
    for key, name in names.items():
        was, now = (game.models[key].status if key in game.models else None for game in (old, new))
        if was != now:
            yield f"{name}: {end_words(play, was)} → {end_words(play, now)}"
        if key in old.models and key in new.models:
            rolls = [game.models[key].rolled_at_table for game in (old, new)]
            if rolls[0] != rolls[1]:
                said = [", ".join(map(str, each)) or "none" for each in rolls]
                yield f"{name}, injury rolled at the table: {said[0]} → {said[1]}"
    had, has = ([takedown_words(play, d, names) for d in takedowns_of(g)] for g in (old, new))
    for words in list(had):
        if words in has:
            had.remove(words)
            has.remove(words)
    yield from (f"Takedown struck out: {words}" for words in had)
    yield from (f"Takedown added: {words}" for words in has)


def changed_answers(old: list[Given], new: list[Given]) -> Iterator[str]:
    before, after = ({ask_id(each): each for each in given} for given in (old, new))
    for key, given in after.items():
        earlier = before.get(key)
        if earlier is None:
            yield f"{given.heading.name}, newly asked: {answer_words(given)}"
        elif earlier.move != given.move:
            was = answer_words(earlier).removeprefix(given.ask.prompt).lstrip(", →")
            yield f"{given.heading.name}: {answer_words(given)}, in place of {was}"
    for key, given in before.items():
        if key not in after:
            yield f"{given.heading.name}, no longer asked: {answer_words(given)}"
