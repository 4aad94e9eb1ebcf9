"""Where a system's own code can add to the steps that all systems share."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from necrodesk.model.asks import Option
from necrodesk.model.base import Status
from necrodesk.model.game import Side
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play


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
    status: Status
    paragraphs: tuple[str, ...]


class Feature:
    """A coded part that a system lists under `features`. It overrides only what it adds to."""

    def captive_fates(self, play: Play, held: Captivity) -> Iterable[Fate]:
        return ()

    def ransom_warning(self, play: Play, held: Captivity) -> str:
        return ""

    def remarks(self, play: Play, side: Side) -> Iterable[str]:
        """Lines for a gang's summary of a game."""
        return ()

    def reference_notes(self, play: Play) -> Iterable[Note]:
        return ()


def features_of(play: Play) -> tuple[Feature, ...]:
    system = system_of(play)
    return system.parts_named(system.features, Feature)
