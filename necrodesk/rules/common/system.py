"""A way of running a campaign: its TOML file, joined to the coded parts that the file names."""

from collections.abc import Callable, Iterable, Mapping
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from necrodesk.errors import Refused
from necrodesk.model.system import SystemRules
from necrodesk.packs.systems import read_system
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step

Part = TypeVar("Part")


class Parts(Struct, frozen=True):
    """Coded parts that a system's file may pick."""

    steps: tuple[Step, ...] = ()  # each is named by its id
    features: Mapping[str, object] = {}
    handlers: tuple[ModuleType, ...] = ()  # the modules that hold their effects' handlers


class SystemProcedures(Struct, frozen=True):
    prebattle: tuple[Step, ...]
    postgame: tuple[Step, ...]
    cycle_start: tuple[Step, ...]
    cycle_end: tuple[Step, ...]
    handlers: tuple[ModuleType, ...]


class System(SystemRules, frozen=True):
    # Each imports its parts only when it is called, so that launching the app need not.
    sources: tuple[Callable[[], Parts], ...] = ()

    def parts_named(self, names: Iterable[str], kind: type[Part]) -> tuple[Part, ...]:
        return tuple(self._part(name, kind) for name in names)

    def _part(self, name: str, kind: type[Part]) -> Part:
        for source in self.sources:
            parts = source()
            steps = {step.id: step for step in parts.steps}
            for found in (steps.get(name), parts.features.get(name)):
                if isinstance(found, kind):
                    return found
        raise Refused(f"The system “{self.id}” names “{name}”, and there is no such part.")

    def procedures(self) -> SystemProcedures:
        return SystemProcedures(
            prebattle=self.parts_named(self.steps.before_battle, Step),
            postgame=self.parts_named(self.steps.after_battle, Step),
            cycle_start=self.parts_named(self.steps.cycle_start, Step),
            cycle_end=self.parts_named(self.steps.cycle_end, Step),
            handlers=tuple(module for source in self.sources for module in source().handlers),
        )


def system_from(file: Traversable, *sources: Callable[[], Parts]) -> System:
    """A name in the file is looked for in each of the sources in turn."""
    return System(**asdict(read_system(file)), sources=sources)


def system_of(play: Play) -> System:
    return play.ruleset.part(System)
