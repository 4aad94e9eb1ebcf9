"""Bottle checks, and quitting the battle."""

from collections.abc import Iterator
from math import ceil

from necrodesk.model.asks import FAIL, ONE, PASS, Option
from necrodesk.model.effects import Quit, Row
from necrodesk.model.game import Game, Model
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.battle import endings, harm
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.state import battle_stats, counted_crew, done_by, present
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.asking import Asking, choose, pick_any, yes_or_no
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import listed

_WORST_ROLL = 12


def _steadiest(play: Play, gang_id: str) -> Model:
    """The best Leadership, among those whose subtypes let them count."""

    def order(model: Model) -> tuple[int, int]:
        place = done_by(play, model).modifiers("bottle-order").number(0)
        return place, -(battle_stats(play, model)["Ld"].value or 0)

    return min(present(play.game, gang_id), key=order)


def _bottle_rows(value: int) -> tuple[Row, ...]:
    holds = Row("Holds", high=value, id=PASS)
    two_flee = Row("Two flee", low=max(value + 1, _WORST_ROLL), id=ONE)
    if value + 1 >= _WORST_ROLL:
        return holds, two_flee
    return holds, Row("One flees", value + 1, _WORST_ROLL - 1, FAIL), two_flee


def _worth_keeping(model: Model) -> tuple[bool, int]:
    """The usual one to flee is the cheapest who may, so that Enter does not lose the Leader."""
    return model.status == "engaged", cost(model.fighter)


def _one_flees(play: Play, gang_id: str) -> Asking[None]:
    able = [each for each in present(play.game, gang_id) if each.fighter.category != "pet"]
    is_anyone_free = any(each.status != "engaged" for each in able)
    options = []
    for model in sorted(able, key=lambda each: each.status == "engaged"):
        fighter = model.fighter
        warning = ""
        if model.status == "engaged" and is_anyone_free:
            warning = "Engaged, so flees only if all are"
        options.append(
            Option(model.id, model.name, fighter.type_name, fighter.number, warning=warning)
        )
    if options:
        usual = min(able, key=_worth_keeping)
        harm.flee(play, (yield from choose("flees", "Who flees?", options, usual.id)))


def _bottle_check(play: Play, gang_id: str) -> Asking[None]:
    model = _steadiest(play, gang_id)
    whose = "Best " if model.is_stand_in else f"{model.name}'s "
    rolled = yield from check(
        play, model, "Ld", purpose="bottle", prompt=whose, rows_at=_bottle_rows
    )
    if rolled.passed:
        play.log("Holds")
        return
    for _ in range(2 if rolled.result == ONE else 1):
        yield from _one_flees(play, gang_id)


def _lost_one_this_round(game: Game, gang_id: str) -> bool:
    crew = counted_crew(game, gang_id)
    return any(m.status == "out_of_action" and m.out_in_round == game.round for m in crew)


def _perhaps_lost_this_round(game: Game, gang_id: str) -> list[Model]:
    crew = counted_crew(game, gang_id)
    return [m for m in crew if m.status == "out_of_action" and m.out_by_round == game.round]


def _check_if_due(play: Play, gang_id: str) -> Asking[None]:
    if not _lost_one_this_round(play.game, gang_id):
        names = listed([each.name for each in _perhaps_lost_this_round(play.game, gang_id)], "or")
        if not (yield from yes_or_no("lost", f"Did {names} go Out of Action in this round?")):
            play.log("None is due")
            return
    yield from _bottle_check(play, gang_id)


def bottle_tasks(play: Play) -> Iterator[Task]:
    game = play.game
    for gang_id in game.by_priority():
        may_be_due = _lost_one_this_round(game, gang_id) or _perhaps_lost_this_round(game, gang_id)
        if may_be_due and present(game, gang_id):
            yield gang_task("bottle", game.side(gang_id), "Bottle check", _check_if_due)


def _losses(game: Game, gang_id: str) -> int:
    gone = ("out_of_action", "fled", "fled_injured")
    return sum(each.status in gone for each in counted_crew(game, gang_id))


def _losses_to_quit(game: Game, gang_id: str) -> int:
    """A third of the starting crew."""
    return max(1, ceil(sum(not each.reserve for each in counted_crew(game, gang_id)) / 3))


def may_quit(game: Game, gang_id: str) -> bool:
    return _losses(game, gang_id) >= _losses_to_quit(game, gang_id)


def losses_in_words(play: Play, gang_id: str) -> str:
    lost = f"{_losses(play.game, gang_id)} lost"
    if play.game.side(gang_id).quit:
        return lost
    if may_quit(play.game, gang_id):
        return f"{lost}: may quit"
    return f"{lost}, of {_losses_to_quit(play.game, gang_id)} to quit"


def _leave(play: Play, gang_id: str) -> Asking[None]:
    leaving = present(play.game, gang_id)
    play.log("Quits the battle", play.game.side(gang_id).name, gang_id)
    for model in leaving:
        if play.game.models[model.id].on_battlefield:  # A pet may have left with its owner.
            harm.flee(play, model.id)
    yield from endings.give_up(play, gang_id, leaving)


def _is_decided_by_quitting(game: Game) -> bool:
    return not game.outcome and len(game.by_priority()) < 2


def _declare_the_rest(play: Play) -> None:
    """Whoever has not quit wins, and it is a draw if all have."""
    quitters = listed(side.name for side in play.game.sides if side.quit)
    endings.declare(play, play.game.by_priority(), f"{quitters} quit")


def _able_to_quit(game: Game) -> list[str]:
    return [each for each in game.by_priority() if may_quit(game, each) and present(game, each)]


def _offer_to_quit(play: Play) -> Asking[None]:
    game = play.game
    able = _able_to_quit(game)
    options = [Option(each, game.side(each).name, f"{_losses(game, each)} lost") for each in able]
    detail = "It may, having lost a third of its starting crew. It leaves, and loses."
    quitting = yield from pick_any("quit", "Does a gang quit?", options, (), detail)
    for gang_id in quitting:
        yield from _leave(play, gang_id)
    if not quitting:
        play.log("Nobody quits")


def quitting_tasks(play: Play) -> Iterator[Task]:
    if able := _able_to_quit(play.game):
        foretold = f"{listed(play.game.side(each).name for each in able)} may quit"
        yield Task("quitting", "", Heading("Quitting"), _offer_to_quit, foretold=foretold)


def verdict_tasks(play: Play) -> Iterator[Task]:
    """It comes after the scoring, since Side Jobs are still settled when a gang has quit."""
    if _is_decided_by_quitting(play.game):
        yield Task("quit-verdict", "", Heading("Victory"), _declare_the_rest)


@handles(Quit)
def _quit(play: Play, effect: Quit, cause: Cause) -> Asking[None]:
    """From the battle's menu, and so at once."""
    game = play.game
    if game.outcome or game.side(cause.gang_id).quit:
        return
    if not cause.facts.get("by_hand") and not may_quit(game, cause.gang_id):
        play.log("By the rules it may not quit yet, having lost under a third of its crew")
    yield from _leave(play, cause.gang_id)
    if _is_decided_by_quitting(play.game):
        _declare_the_rest(play)
