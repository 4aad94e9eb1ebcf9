"""What a way of running a campaign gives the shared rules."""

from collections.abc import Callable
from types import ModuleType

from msgspec import Struct

from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step


class SystemProcedures(Struct, frozen=True):
    prebattle: tuple[Step, ...]
    postgame: tuple[Step, ...] = ()
    handlers: tuple[ModuleType, ...] = ()  # the modules that hold its own effects' handlers


class System(Struct, frozen=True):
    """Launching the app reads only this, so whatever is slow to import is behind `procedures`."""

    id: str
    procedures: Callable[[], SystemProcedures]


def system_of(play: Play) -> System:
    return play.ruleset.part(System)
