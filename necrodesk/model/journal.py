"""What the players have done, in order, so that it can be played again."""

from typing import Any, Literal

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
    behind: tuple[str, ...] = ()  # the ids of the game's queued tasks that were still open
    label: str = ""  # as Undo names it


class TurnedTo(BaseMove, frozen=True, tag="gang"):
    """The action's further moves are made at another gang, as in the orders of several."""

    gang_id: str


Move = Answered | Skipped | MovedOn | CarriedOn | Commanded | TurnedTo


class Edit(Value, frozen=True):
    """The moves that an earlier action should have had. With none, it is dropped."""

    step: int
    moves: tuple[Move, ...]


class Amendment(Value, frozen=True):
    """A change to the past of a game, or of the tasks of a gang or the campaign."""

    owner_id: str
    edits: tuple[Edit, ...] = ()
    added: tuple[Move, ...] = ()  # made after all the others, such as answers to new questions


class Action(Value, frozen=True):
    """The moves of one Undo step. One that cannot be played again, such as an import, has none."""

    moves: tuple[Move, ...]
    game_id: str = ""  # where it began: in a game, at a gang, or else in the campaign
    gang_id: str = ""
    step: int = 0  # the number of its Undo step, once it is saved
    era: int = 0  # in a replay: the step of the last amendment before it


# A spell is a game, or a time in which a gang or the campaign has tasks to do. It `began` and
# `ended`. An `outside` step changed its documents, but is not one of its own actions.
Point = Literal["began", "postgame", "ended", "outside"]


class Landmark(Value, frozen=True):
    """A step at which the books are kept for ever, so that a replay can start or carry on there."""

    owner_id: str
    point: Point
    step: int = 0
