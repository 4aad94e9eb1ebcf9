"""What an edition gives the shared rules."""

from collections.abc import Callable
from importlib.resources.abc import Traversable
from types import ModuleType

from msgspec import Struct

from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step


class EditionProcedures(Struct, frozen=True):
    round: tuple[Step, ...]
    result: Step
    handlers: tuple[ModuleType, ...] = ()  # the modules that hold its own effects' handlers


class Edition(Struct, frozen=True):
    """Launching the app reads only this, so whatever is slow to import is behind `procedures`."""

    id: str
    name: str
    folder: Traversable  # of its pack
    procedures: Callable[[], EditionProcedures]


def edition_of(play: Play) -> Edition:
    return play.ruleset.part(Edition)
