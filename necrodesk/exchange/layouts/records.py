"""A fighter's or a gang's cells, gathered under our headings from wherever they stood."""

import re
from collections import Counter
from dataclasses import dataclass, field

from necrodesk.errors import Refused
from necrodesk.exchange import values
from necrodesk.exchange.headings import GANG_COLUMNS, LIST_COLUMNS
from necrodesk.exchange.layouts.marking import MarkedSheet, quoted
from necrodesk.exchange.limits import MOST_ROWS, Tally, too_much
from necrodesk.exchange.text import one_line

_JOINED_COLUMNS = (*LIST_COLUMNS, "Notes", "Gang notes")


@dataclass
class Record:
    owner: str  # for messages
    cells: dict[str, str] = field(default_factory=dict)  # a column that is there but blank has ""
    gear_cost: int | None = None  # what the sheet gives apart from the fighter's own cost
    weapon_profiles: dict[str, dict[str, str]] = field(default_factory=dict)

    def text(self, column: str) -> str:
        return values.name_in(self.owner, column, one_line(self.cells.get(column, "")))

    def number(self, column: str, signed: bool = False) -> int | None:
        text = self.text(column)
        if values.is_nothing(text):
            return None
        return values.whole(self.owner, column, text, signed)

    def names(self, column: str, tally: Tally) -> list[str] | None:
        if column not in self.cells:
            return None
        names: list[str] = []
        for piece in values.split_list(self.cells[column]):
            tally.add(names, *values.quantity(piece), self.owner)
        return names

    def add(self, column: str, text: str) -> bool:
        """False if the column has another value already, which then stands."""
        old = self.cells.get(column, "")
        if not old or not text or (old == text and column in GANG_COLUMNS):
            self.cells[column] = old or text
        elif column in GANG_COLUMNS and (values.is_nothing(old) or values.is_nothing(text)):
            self.cells[column] = text if values.is_nothing(old) else old
        elif column in _JOINED_COLUMNS:
            self.cells[column] = f"{old}\n{text}"
        else:
            return old.casefold() == text.casefold()
        return True

    def add_gear_cost(self, text: str) -> bool:
        price = values.number_in(text)
        if price is None or abs(price) > values.LARGEST_NUMBER:
            return values.is_nothing(text)
        self.gear_cost = (self.gear_cost or 0) + price
        return True


@dataclass
class GangRecord:
    facts: Record = field(default_factory=lambda: Record("the gang"))
    fighters: list[Record] = field(default_factory=list)
    copies: list[dict[str, str]] = field(default_factory=list)  # of the facts, in an export's rows

    def settle_copies(self, sheet: MarkedSheet) -> None:
        """An export has the gang's facts on every row, so the odd one out is the player's edit."""
        for column in dict.fromkeys(column for copy in self.copies for column in copy):
            counts = Counter(copy.get(column, "") for copy in self.copies)
            edited = min(counts, key=counts.__getitem__)
            if len(counts) > 1:
                others = ", ".join(quoted(each) for each in counts if each != edited)
                sheet.remark(
                    f"The rows differ in “{column}”. {quoted(edited)} is taken for your edit, "
                    f"and not {others}."
                )
            added = self.facts.cells.get(column, "")  # on a new row
            if added and column in _JOINED_COLUMNS and added not in counts:
                self.facts.cells[column] = f"{edited}\n{added}".strip()
            else:
                self.facts.cells[column] = added or edited


class Roster:
    """All that was found on a sheet, or on several sheets that are about one gang."""

    def __init__(self) -> None:
        self.gangs: dict[str, GangRecord] = {}
        self.shared = Record("the gang")  # facts from outside the table
        self.outside = self.shared  # where such facts now go
        self.stash_prices: dict[str, int] = {}
        self.incomes: dict[str, str] = {}
        self.total: int | None = None
        self._key = ""

    @property
    def fighters(self) -> list[Record]:
        return [fighter for gang in self.gangs.values() for fighter in gang.fighters]

    @property
    def gang(self) -> GangRecord:
        """The one that was named last."""
        return self.gangs.setdefault(self._key, GangRecord())

    def is_another_gang(self, name: str) -> bool:
        known = self.outside.cells.get("Gang", "")
        return bool(self.fighters and known and name) and name.casefold() != known.casefold()

    def start_another_gang(self) -> None:
        """Gangs may stand one under another, each with its own facts above it."""
        if self.outside is self.shared:
            for column, text in self.shared.cells.items():
                self.gang.facts.add(column, text)
            self.shared = Record("the gang")
        self._key = f"#{len(self.gangs)}"
        self.outside = self.gang.facts

    def enlist(self, fighter: Record) -> None:
        self.gang.fighters.append(fighter)
        # The rest of a list that is a little too long is counted, for the message.
        if len(self.gang.fighters) > MOST_ROWS:
            raise too_much()

    def take_facts(self, row_name: str, facts: dict[str, str]) -> None:
        """From the gang's own columns of a table. They may be filled on its first row only."""
        name = facts.get("Revision") or facts.get("Gang")
        is_an_export = bool(self.gang.copies) if self._key in self.gangs else False
        if name and (facts.get("Revision") or not is_an_export):
            # However its apostrophe was typed on this row.
            self._key = re.sub(r"[\W_]", "", name.casefold()) or name
            if "" in self.gangs:  # The rows were sorted, and the first is no longer first.
                self.gangs[self._key] = self.gangs.pop("")
        if facts.get("Revision"):
            self.gang.copies.append(facts)
            return
        known = self.gang.facts
        for column, text in facts.items():
            if not known.add(column, text) and (column != "Gang" or is_an_export):
                raise Refused(
                    f"{row_name} gives “{column}” as {quoted(text)}, "
                    f"but it was {quoted(known.cells[column])} before."
                )
