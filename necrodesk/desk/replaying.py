"""Playing the journal again from an earlier state, perhaps with an answer changed."""

import inspect
import pkgutil
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from types import GenericAlias
from typing import get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from necrodesk import rules
from necrodesk.desk.changes import changes_in, with_changes
from necrodesk.desk.desk import new_id
from necrodesk.errors import Refused
from necrodesk.model.campaign import Books, Line
from necrodesk.model.game import Game
from necrodesk.model.journal import Action, Answered, CarriedOn, Commanded, Move, MovedOn, Skipped
from necrodesk.rules.engine import agenda, sequence, waiting_work
from necrodesk.rules.engine.answers import fits
from necrodesk.rules.engine.journal import Command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.queues import QUEUED
from necrodesk.rules.engine.replay import lasting_key
from necrodesk.rules.rulesets import play_of


class LeftOut(Struct, frozen=True):
    """`why` may be shown to anybody. The moves may not, since an answer can be a secret."""

    action: Action
    why: str


class Replayed(Struct, frozen=True):
    books: Books
    finished: dict[str, Game]  # the games that ended on the way
    lines: list[Line]
    left_out: list[LeftOut]
    # Answers that nothing has asked for, and then all that waits behind a new question. Once the
    # players have answered that, these can be replayed in their turn.
    spare: list[Action]
    waiting: list[Action]


@cache
def every_command() -> dict[str, Command[...]]:
    """Each function of the rules that is labelled with `command`, by its stored name."""
    found: dict[str, Command[...]] = {}
    for module in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        for each in vars(import_module(module.name)).values():
            name = getattr(each, "command_name", "")
            if name and found.setdefault(name, each) is not each:
                raise ValueError(f"Two commands are called {name}.")
    return found


def replay(
    books: Books, actions: Sequence[Action], commands: Mapping[str, Command[...]] | None = None
) -> Replayed:
    """Changes no file. With the actions as they were saved, it gives the very same documents."""
    replayer = _Replayer(books, commands or every_command())
    waiting: list[Action] = []
    for number, action in enumerate(actions):
        if rest := replayer.carry_out(action):
            waiting = [rest, *actions[number + 1 :]]
            break
    return Replayed(
        replayer.books,
        replayer.finished,
        replayer.lines,
        replayer.left_out,
        replayer.spare,
        waiting,
    )


def _only(play: Play, action: Action, *moves: Move) -> Action:
    """These moves of the action, as made where `play` now stands."""
    game_id = play.game_in_hand.id if play.game_in_hand else ""
    return replace(action, moves=moves, game_id=game_id, gang_id=play.host)


def _give(play: Play, move: Answered | Skipped) -> bool:
    """Says whether the task was waiting for this."""
    for waiting in agenda.due(play):
        if lasting_key(play, waiting.task) != move.task:
            continue
        if isinstance(move, Skipped):
            agenda.skip(play, waiting.ticket)
            agenda.settle(play)
            return True
        is_its_ask = (waiting.ask.key, waiting.repeat) == (move.answer.key, move.repeat)
        if is_its_ask and fits(waiting.ask, move.answer):
            agenda.answer(play, waiting.ticket, move.answer)
            return True
    return False


def _typed(rule: Command[...], move: Commanded) -> inspect.BoundArguments:
    """The stored arguments are plain data. This makes each the type that the rule takes."""
    types = get_type_hints(rule)
    _, *parameters = inspect.signature(rule).parameters.values()
    bound = inspect.Signature(parameters).bind(*move.args, **move.named)
    for name, value in bound.arguments.items():
        kind = types[name]
        if bound.signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL:
            kind = GenericAlias(tuple, (kind, ...))
        bound.arguments[name] = msgspec.json.decode(msgspec.json.encode(value), type=kind)
    return bound


def _call(play: Play, rule: Command[...], move: Commanded) -> None:
    try:
        arguments = _typed(rule, move)
    except (TypeError, msgspec.DecodeError) as error:
        raise Refused(f"This Necrodesk cannot read the command “{move.name}”.") from error
    try:
        trial = play.fork()
        with trial.caused_by(move.seed):
            rule(trial, *arguments.args, **arguments.kwargs)
    except (LookupError, StopIteration, ValueError) as error:
        raise Refused("It names something that is no longer there.") from error
    play.adopt(trial)
    play.host = trial.host
    play.lines += trial.lines
    agenda.settle(play)


class _Replayer:
    def __init__(self, books: Books, commands: Mapping[str, Command[...]]) -> None:
        self.books = books
        self.finished: dict[str, Game] = {}
        self.lines: list[Line] = []
        self.left_out: list[LeftOut] = []
        self.spare: list[Action] = []
        self._commands = commands

    def carry_out(self, action: Action) -> Action | None:
        """Returns what is left of it, if the players must first answer something new."""
        game = self.books.games.get(action.game_id) or self.finished.get(action.game_id)
        if why := self._why_not(action, game):
            self.left_out.append(LeftOut(action, why))
            return None
        play = play_of(self.books, new_id, game, action.gang_id)
        moves = list(action.moves)

        def make_moves(play: Play) -> str:
            while moves and not self._must_wait(play, moves[0]):
                self._make(play, action, moves.pop(0))
                self._give_spare_answers(play)
            return ""

        waiting_work.carry_out(play, make_moves)
        changes = changes_in(play, self.books, game)
        self.books = with_changes(self.books, changes)
        for document in changes.values():
            if isinstance(document, Game) and document.stage == "finished":
                self.finished[document.id] = document
        self.lines += play.lines
        return _only(play, action, *moves) if moves else None

    def _why_not(self, action: Action, game: Game | None) -> str:
        if not action.moves:
            return "It was saved in a way that cannot be played again."
        if action.game_id and game is None:
            return "Its game is no longer there."
        if action.gang_id and action.gang_id not in self.books.gangs:
            return "Its gang is no longer there."
        return ""

    def _must_wait(self, play: Play, move: Move) -> bool:
        """Whether the game has yet to come to the point at which the move was made."""
        if not isinstance(move, MovedOn | Commanded) or not play.game_in_hand:
            return False
        if move.place == play.place:
            return isinstance(move, MovedOn) and bool(agenda.due(play))
        return sequence.order_of(play, play.place) < sequence.order_of(play, move.place)

    def _make(self, play: Play, action: Action, move: Move) -> None:
        alone = _only(play, action, move)
        try:
            if isinstance(move, CarriedOn):
                agenda.settle(play)
            elif isinstance(move, Answered | Skipped):
                if not _give(play, move):
                    self.spare.append(alone)
            elif move.place != play.place:
                raise Refused("The game no longer comes to the step in which it was done.")
            elif isinstance(move, MovedOn):
                sequence.move_on(play)
                agenda.settle(play)
            elif move.name in self._commands:
                _call(play, self._commands[move.name], move)
            else:
                raise Refused(f"This Necrodesk has no command called “{move.name}”.")
        except Refused as refusal:
            self.left_out.append(LeftOut(alone, str(refusal)))

    def _give_spare_answers(self, play: Play) -> None:
        """A task may now be asked later than it was, and a queued one even in another place."""
        while self.spare:
            due = {lasting_key(play, waiting.task) for waiting in agenda.due(play)}
            for action in self.spare:
                (move,) = action.moves
                assert isinstance(move, Answered | Skipped)
                is_here = move.task.startswith(QUEUED) or action == _only(play, action, move)
                if is_here and move.task in due and _give(play, move):
                    self.spare.remove(action)
                    break
            else:
                return
