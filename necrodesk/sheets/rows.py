"""The one shape of a line in a list."""

from dataclasses import dataclass

from necrodesk.sheets.card import Chip
from necrodesk.words import dotted


@dataclass(frozen=True)
class ListRow:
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

    @property
    def spoken(self) -> str:
        """All that the row shows, for a screen reader."""
        wounds = "{} of {} Wounds".format(*self.wounds) if self.wounds else ""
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
