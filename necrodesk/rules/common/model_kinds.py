"""A kind of model, such as a fighter: what is on its card, and what the tracker notes about it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from necrodesk.model.base import Category, ModelStatus
from necrodesk.model.game import Model
from necrodesk.model.roster import WeaponProfile
from necrodesk.rules.engine.play import Play
from necrodesk.words import DASH


class WeaponColumn(Struct, frozen=True):
    """One figure of a weapon's profile, or a pair of them for Short and Long range."""

    heading: str
    boxes: dict[str, str]  # each field of WeaponProfile that it shows: its heading in a form
    unit: str = ""
    pencil_room: int = 5  # millimetres, on a blank card
    unused_by_templates: bool = False
    letter_alone: bool = False  # a range of E or T is written under Short, with no dash after it

    def text(self, profile: WeaponProfile) -> str:
        """What a card says of this profile in this column."""
        figures: list[str] = [getattr(profile, field) for field in self.boxes]
        if self.unused_by_templates and profile.range_long == "T":
            figures = ["-" for _ in figures]
        elif figures in (["-", "-"], ["-", "E"]):
            figures = figures[1:]
        elif figures in (["E", "-"], ["T", "-"]) and self.letter_alone:
            figures = figures[:1]
        return " / ".join(map(self._written, figures))

    def _written(self, figure: str) -> str:
        if figure == "-":
            return DASH
        return figure + self.unit if figure.isdigit() else figure


class WeaponTable(Struct, frozen=True):
    """How weapons are set out: a name, then these columns, the range first, and then the traits."""

    columns: tuple[WeaponColumn, ...]
    traits_heading: str = "Traits"
    is_wide: bool = False  # its headings leave a card on screen no room for the traits beside them

    @property
    def headings(self) -> list[str]:
        return ["Weapon", *(column.heading for column in self.columns), self.traits_heading]

    @property
    def boxes(self) -> dict[str, str]:
        """The fields of a profile that a form asks for, each with its heading."""
        headings: dict[str, str] = {}
        for column in self.columns:
            headings |= column.boxes
        return {key: headings[key] for key in WeaponProfile.__struct_fields__ if key in headings}


class Damage(Struct, frozen=True):
    """What a model loses as it is hurt."""

    name: str
    characteristic: str  # how much of it the model has


class Call(Struct, frozen=True):
    """A rule to run on the selected model: `rule(play, model_id, *arguments)`."""

    rule: Callable[..., str]
    arguments: tuple[object, ...] = ()


class MenuLine(Struct, frozen=True):
    words: str
    does: "Call | Sequence[MenuLine] | None"  # a submenu, or None if it is not open just now


class Menu(Struct, frozen=True):
    groups: tuple[Callable[[Play, Model], list[MenuLine]], ...]  # with a line drawn between them


class AttackForm(Struct, frozen=True):
    """The form in which an attack is set up."""


class TrackerButton(Struct, frozen=True):
    words: str
    key: str
    does: Call | Menu | AttackForm
    in_full: str = ""  # for the sheet of keys, if its words are too short to explain it
    off_the_table_too: bool = False  # it also serves a model that has left the battlefield


class ModelKind(Struct, frozen=True):
    """Its characteristics and statuses are ids, of entries in the edition's data."""

    name: str
    characteristics: tuple[str, ...]
    statuses: tuple[ModelStatus, ...]  # those that the players may set by hand in any battle
    damage: Damage
    weapons: WeaponTable
    buttons: Callable[[], tuple[TrackerButton, ...]]  # not called at launch: they reach most rules
    save_heading: str = ""  # over the save that its armour gives, if its profile ends with that
    categories: tuple[Category, ...] = ()  # that are of this kind, unless it is the edition's first
