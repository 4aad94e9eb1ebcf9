"""A way of running a campaign: its data, joined to the coded parts that the data names."""

from collections.abc import Callable, Iterable, Mapping
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from necrodesk.errors import Refused
from necrodesk.model.system import SystemRules
from necrodesk.packs.systems import read_system
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step

Part = TypeVar("Part")


class Parts(Struct, frozen=True):
    """Coded parts that a system may pick."""

    steps: tuple[Step, ...] = ()  # each is named by its id
    features: Mapping[str, object] = {}
    handlers: tuple[ModuleType, ...] = ()  # the modules that hold their effects' handlers


class Needs(Struct, frozen=True):
    """What a system must have if it picks a part. One that lacks any of it is refused."""

    editions: tuple[str, ...] = ()  # any one of these; with none, it suits them all
    data: tuple[str, ...] = ()  # folders of tables and Territories
    resources: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    optional_settings: tuple[str, ...] = ()  # it reads these too, but can do without them
    owned_holdings: bool | None = None  # what `holdings.owned` must be, if it matters
    parts: tuple[str, ...] = ()  # others that it works with. A step must come after those steps


class PartGroup(Struct, frozen=True, kw_only=True):
    """The registry's entry for parts that are imported together.

    It has their names, under the lists of a system that may hold them, so that a part can be found
    and a system checked with nothing imported.
    """

    load: Callable[[], Parts]
    before_battle: tuple[str, ...] = ()
    after_battle: tuple[str, ...] = ()
    cycle_start: tuple[str, ...] = ()
    cycle_end: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    menus: tuple[str, ...] = ()
    calendar_features: tuple[str, ...] = ()
    needs: Mapping[str, Needs] = {}  # by a part's name

    @property
    def names(self) -> tuple[str, ...]:
        steps = *self.before_battle, *self.after_battle, *self.cycle_start, *self.cycle_end
        return *steps, *self.features, *self.menus, *self.calendar_features


def picks(system: SystemRules) -> dict[str, tuple[str, ...]]:
    """The names of its parts, by the field of a `PartGroup` that offers them."""
    return asdict(system.steps) | {
        "features": system.features,
        "menus": system.menus,
        "calendar_features": system.calendar.features,
    }


class SystemProcedures(Struct, frozen=True):
    prebattle: tuple[Step, ...]
    postgame: tuple[Step, ...]
    cycle_start: tuple[Step, ...]
    cycle_end: tuple[Step, ...]
    handlers: tuple[ModuleType, ...]


class System(SystemRules, frozen=True):
    registry: tuple[PartGroup, ...] = ()

    def parts_named(self, names: Iterable[str], kind: type[Part]) -> tuple[Part, ...]:
        return tuple(self._part(name, kind) for name in names)

    def _part(self, name: str, kind: type[Part]) -> Part:
        for group in self.registry:
            if name in group.names:
                parts = group.load()
                steps = {step.id: step for step in parts.steps}
                for found in (steps.get(name), parts.features.get(name)):
                    if isinstance(found, kind):
                        return found
        raise Refused(f"The system “{self.id}” names “{name}”, and there is no such part.")

    def _handlers(self) -> tuple[ModuleType, ...]:
        """Of each group that it picks anything from."""
        picked = {name for names in picks(self).values() for name in names}
        modules: list[ModuleType] = []
        for group in self.registry:
            if picked.intersection(group.names):
                modules += group.load().handlers
        return tuple(modules)

    def _steps_in_its_words(self, names: Iterable[str]) -> tuple[Step, ...]:
        steps = self.parts_named(names, Step)
        return tuple(replace(step, title=self.holdings.worded(step.title)) for step in steps)

    def procedures(self) -> SystemProcedures:
        return SystemProcedures(
            prebattle=self._steps_in_its_words(self.steps.before_battle),
            postgame=self._steps_in_its_words(self.steps.after_battle),
            cycle_start=self.parts_named(self.steps.cycle_start, Step),
            cycle_end=self.parts_named(self.steps.cycle_end, Step),
            handlers=self._handlers(),
        )


def system_with(rules: SystemRules, registry: tuple[PartGroup, ...]) -> System:
    return System(**asdict(rules), registry=registry)


def system_from(file: Traversable, registry: tuple[PartGroup, ...]) -> System:
    return system_with(read_system(file), registry)


def system_of(play: Play) -> System:
    return play.ruleset.part(System)
