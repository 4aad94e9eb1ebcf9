"""What an edition gives the shared rules."""

from collections.abc import Callable
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from necrodesk.model.packs import Characteristic, FighterType
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.model_kinds import ModelKind
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step

if TYPE_CHECKING:
    from necrodesk.rules.common.attacks.procedures import Attacks

RosterFact = Literal[
    "equipment", "skills", "injuries", "cost", "xp", "advances", "kills", "recovery"
]


class RosterColumn(Struct, frozen=True):
    heading: str
    shows: RosterFact
    least: int = 0  # millimetres


class RosterSheet(Struct, frozen=True):
    """What the edition's own roster sheet has on it."""

    totals: dict[str, str]  # each heading: the field of Totals that is under it
    columns: tuple[RosterColumn, ...]  # after a fighter's profile


class PaperChecklist(Struct, frozen=True):
    """The edition's own part of a round, for a table that has only the printed game sheet."""

    title: str
    reminders: dict[str, str]  # by the name of the step


class EditionProcedures(Struct, frozen=True):
    round: tuple[Step, ...]
    result: Step
    make_ready: Callable[[Play], None]  # whoever activates in this round
    on_paper: PaperChecklist
    bottle_out: Callable[[Play, str], None] | None = None  # a gang, by choice, if it may
    # A gang's losses in a few words, where its morale does not go by how many are down.
    losses: Callable[[Play, str], str] | None = None
    attack: "Attacks | None" = None
    handlers: tuple[ModuleType, ...] = ()  # the modules that hold its own effects' handlers


class Edition(Struct, frozen=True):
    """Launching the app reads only this, so whatever is slow to import is behind `procedures`."""

    id: str
    name: str
    folder: Traversable  # of its pack
    kinds: tuple[ModelKind, ...]
    roster_sheet: RosterSheet
    procedures: Callable[[], EditionProcedures]
    # For a player who is choosing one: what they would call it, and how to tell it by its books.
    known_as: str = ""
    about: str = ""
    sample: str = ""  # A line on the sample campaign in its folder, if it has one.

    @property
    def usual_kind(self) -> ModelKind:
        """For a blank card, a weapon that nobody holds, and any category that no kind lists."""
        return self.kinds[0]


def edition_of(play: Play) -> Edition:
    return play.ruleset.part(Edition)


def kind_of(play: Play, fighter: Fighter | FighterType) -> ModelKind:
    """The kind of model that a fighter is, which follows from its category."""
    edition = edition_of(play)
    for kind in edition.kinds:
        if fighter.category in kind.categories:
            return kind
    return edition.usual_kind


def characteristics_of(play: Play, kind: ModelKind) -> list[Characteristic]:
    """In the order of its card."""
    return [play.pack.edition.characteristic(key) for key in kind.characteristics]
