"""Moves that an amendment has taken back, and that wait in a worklist for their turn to come again.

Each is an action of one move. An answer is given as soon as it is asked for. A Next or a command
waits until the game comes to where it was made, and holds up those that were made after it.
"""

from collections.abc import Sequence

from necrodesk.model.journal import Action, Answered, Commanded, MovedOn, Skipped
from necrodesk.model.work import Worklist
from necrodesk.rules.engine import agenda, between_games, sequence
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.answers import fits
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.queues import QUEUED


def holds_up(kept: Action) -> bool:
    return isinstance(kept.moves[0], MovedOn | Commanded)


def answers(move: Answered | Skipped, waiting: Due) -> bool:
    """Whether a move that was made for this task serves for what it now asks."""
    if isinstance(move, Skipped):
        return not waiting.task.required
    is_its_ask = (waiting.ask.key, waiting.repeat) == (move.answer.key, move.repeat)
    return is_its_ask and fits(waiting.ask, move.answer)


def is_of_record(move: Answered | Skipped, record_key: str) -> bool:
    """A record's key is its task's lasting key, with the round or the step before it."""
    return record_key == move.task or record_key.endswith(f"/{move.task}")


def is_kept(work: Worklist, waiting: Due) -> bool:
    for action in work.kept:
        (move,) = action.moves
        if not isinstance(move, Answered | Skipped):
            continue
        if is_of_record(move, waiting.key) and answers(move, waiting):
            return True
    return False


def must_wait(play: Play, move: MovedOn | Commanded) -> bool:
    """Whether the game, or the gang, has yet to come to the point at which the move was made."""
    if not play.game_in_hand:
        if move.place and move.place == play.place and isinstance(move, MovedOn):
            return bool(agenda.due(play))
        return between_games.is_yet_to_come(play, move.place)
    if move.place != play.place:
        return sequence.order_of(play, play.place) < sequence.order_of(play, move.place)
    if isinstance(move, MovedOn):
        return bool(agenda.due(play))
    # A tracker note must not overtake, say, an attack that now has more dice to roll.
    new = {each.id for each in play.work.queue} - set(move.behind)
    return bool(new) and any(each.task.subject in new for each in agenda.due(play))


def _may_be_asked(play: Play, move: Answered | Skipped) -> bool:
    if move.task.startswith(f"{QUEUED}/"):
        return True
    if not play.game_in_hand:
        return bool(play.work.steps)
    parts = move.task.split("/")
    place = "/".join(parts[:2]) if parts[0].isdigit() else parts[0]
    return sequence.order_of(play, place) >= sequence.order_of(play, play.place)


def worth_keeping(play: Play, kept: Sequence[Action]) -> tuple[Action, ...]:
    """Once nothing is left to answer, the answers that were never asked for again are let go."""
    if play.game_in_hand and play.game.stage == "finished":
        return ()
    if any(map(holds_up, kept)):
        return tuple(kept)
    if not kept or not agenda.open_keys(play):
        return ()
    worth = []
    for action in kept:
        (move,) = action.moves
        if isinstance(move, Answered | Skipped) and _may_be_asked(play, move):
            worth.append(action)
    return tuple(worth)
