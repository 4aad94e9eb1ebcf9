"""The one shape of a line in a list."""

from collections.abc import Iterable

from msgspec import Struct

from necrodesk.model.base import Tone
from necrodesk.model.roster import Fighter
from necrodesk.words import dotted


class Chip(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class ListRow(Struct, frozen=True):
    id: str
    title: str
    note: str = ""
    number: int | None = None
    chips: tuple[Chip, ...] = ()
    value: str = ""
    lead: str = ""  # a narrow first column, such as a table's rolls
    wounds: tuple[int, int] | None = None  # left, and in all
    ready: bool | None = None
    ticked: bool | None = None
    colour: int | None = None
    dim: bool = False
    help: str = ""
    barred: bool = False  # an offer that the rules do not allow
    wounds_name: str = "Wounds"  # a vehicle's are Hull Points

    @property
    def spoken(self) -> str:
        """All that the row shows, for a screen reader."""
        wounds = "{} of {} {}".format(*self.wounds, self.wounds_name) if self.wounds else ""
        marks = ("Ready" if self.ready else "", "ticked" if self.ticked else "")
        return dotted(
            self.title,
            self.lead,
            self.note,
            *(c.text for c in self.chips),
            self.value,
            wounds,
            *marks,
        )


def numbered(fighter: Fighter) -> str:
    return f"{fighter.number}  {fighter.name}"


def has_all(text: str, folded_words: Iterable[str]) -> bool:
    folded = text.casefold()
    return all(word in folded for word in folded_words)


def matching(rows: Iterable[ListRow], typed: str) -> list[ListRow]:
    """The rows that have every typed word.

    Barred offers come last. Otherwise an exact name is first, dim rows follow the rest, and
    names that start with the words come before those that only hold them.
    """
    words = typed.casefold().split()
    found = [row for row in rows if not words or has_all(row.spoken, words)]
    phrase = " ".join(words)

    def place(row: ListRow) -> tuple[bool, ...]:
        title = row.title.casefold()
        return row.barred, title != phrase, row.dim and bool(phrase), not title.startswith(phrase)

    return sorted(found, key=place)
