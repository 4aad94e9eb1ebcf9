"""What the players have done, in order, so that it can be played again."""

from typing import Any

from necrodesk.model.asks import Answer
from necrodesk.model.base import Value


class BaseMove(Value, frozen=True, tag_field="move", omit_defaults=True):
    pass


class Answered(BaseMove, frozen=True, tag="answer"):
    task: str  # its lasting key
    answer: Answer  # which holds the key of its ask
    repeat: int = 0  # how often the task had already been answered under that key


class Skipped(BaseMove, frozen=True, tag="skip"):
    task: str


class MovedOn(BaseMove, frozen=True, tag="next"):
    place: str  # the step that was left


class CarriedOn(BaseMove, frozen=True, tag="carry-on"):
    """Tasks that format 1 left with nothing to ask were finished."""


class Commanded(BaseMove, frozen=True, tag="command"):
    name: str
    seed: str  # from which the ids that it made derive
    place: str = ""  # in the game, if it was given in one
    args: tuple[Any, ...] = ()
    named: dict[str, Any] = {}


Move = Answered | Skipped | MovedOn | CarriedOn | Commanded


class Action(Value, frozen=True):
    """The moves of one Undo step. One that cannot be played again, such as an import, has none."""

    moves: tuple[Move, ...]
    game_id: str = ""  # where it began: in a game, at a gang, or else in the campaign
    gang_id: str = ""
    step: int = 0  # the number of its Undo step, once it is saved
