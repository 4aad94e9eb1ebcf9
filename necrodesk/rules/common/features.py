"""Where a system's own code can add to the steps that all systems share."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from necrodesk.model.asks import Option
from necrodesk.model.base import SourceTrust
from necrodesk.model.effects import Effect, Injure, Table
from necrodesk.model.game import Side
from necrodesk.model.house_rules import Section
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.scenario import Scenario
from necrodesk.model.work import Cause
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.memory import Memory
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task


class Captivity(Struct, frozen=True):
    captive: Fighter
    owner: Gang
    captor: Gang


class Fate(Struct, frozen=True):
    """Something that a captor may do with a Captive, for good."""

    option: Option
    words: str  # for a game's summary, as in "sold by the Rust Kings"
    rule: Callable[[Play, Captivity], Asking[None] | None]


class Note(Struct, frozen=True):
    """An entry for the Reference tab."""

    name: str
    kind: str
    status: SourceTrust
    paragraphs: tuple[str, ...]
    section: Section | None = None  # where a house rule for it would go,
    key: str = ""  # and under which id
    group: str = ""  # tells it from its namesakes


class Feature:
    """A coded part that a system lists under `features`. It overrides only what it adds to."""

    # Between battles

    def on_joining(self, play: Play, gang_id: str) -> Asking[None]:
        yield from ()

    def on_resting(self, play: Play, gang_id: str) -> Asking[None]:
        """As Downtime begins."""
        yield from ()

    def cycle_dues(self, play: Play) -> Iterable[Effect]:
        """What befalls each gang as a cycle begins."""
        return ()

    # Before a battle

    def opening_tasks(self, play: Play) -> Iterable[Task]:
        """They follow the stake, in turn."""
        return ()

    def hiring_tasks(self, play: Play) -> Iterable[Task]:
        """They come before Hired Guns."""
        return ()

    def scenario_table(self, play: Play) -> Asking[Table | None]:
        """The one for this battle, in place of the system's."""
        yield from ()
        return None

    def on_new_scenario(self, play: Play) -> None:
        """Whatever this part had set up for an earlier choice must go."""

    def why_not_played(self, play: Play, scenario: Scenario) -> str:
        """Why these gangs cannot play it now."""
        return ""

    def rolls_again(self, play: Play) -> bool:
        """When the table gives a scenario that it has barred. Otherwise the challenger picks."""
        return True

    def attacker(self, play: Play) -> Asking[str]:
        """The id of the gang that attacks, or nothing to leave that to the scenario."""
        yield from ()
        return ""

    def scenario_tasks(self, play: Play) -> Iterable[Task]:
        """They follow the scenario and the roles."""
        return ()

    def deployment_tasks(self, play: Play) -> Iterable[Task]:
        return ()

    def crew_tasks(self, play: Play, side: Side) -> Iterable[Task]:
        """They come before the gang chooses its crew."""
        return ()

    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        """Shown, by name, with what is settled about a side."""
        return {}

    # After a battle

    def replaces_injury(self, play: Play, injury: Injure, cause: Cause) -> Asking[bool]:
        """Says whether something else befell the fighter instead."""
        yield from ()
        return False

    def income_tasks(self, play: Play, side: Side) -> Iterable[Task]:
        """They follow the rewards, and come before any post-battle action."""
        return ()

    def closing_tasks(self, play: Play, side: Side) -> Iterable[Task]:
        """They come last, when the gang has done its shopping."""
        return ()

    def trading_tasks(self, play: Play, side: Side) -> Iterable[Task]:
        return ()

    def captive_fates(self, play: Play, held: Captivity) -> Iterable[Fate]:
        return ()

    def ransom_warning(self, play: Play, held: Captivity) -> str:
        return ""

    def remarks(self, play: Play, side: Side) -> Iterable[str]:
        """Lines for a gang's summary of a game."""
        return ()

    def reference_notes(self, play: Play) -> Iterable[Note]:
        return ()


_FEATURES: Memory[tuple[Feature, ...]] = Memory()


def features_of(play: Play) -> tuple[Feature, ...]:
    system = system_of(play)
    return _FEATURES.recall(
        system.id, (system,), lambda: system.parts_named(system.features, Feature)
    )
