"""What holds effects: the rows of a table, a trigger and an action."""

from typing import Literal

from necrodesk.model.base import SourceTrust, Value
from necrodesk.model.effects.base import Effects
from necrodesk.model.effects.selectors import Gangs, Moment, OnceA, When
from necrodesk.model.symbols import Symbol
from necrodesk.words import id_from

RolledFor = Literal["", "game", "gang", "gang in a game", "fighter", "fighter in a battle"]


class Row(Value, frozen=True):
    name: str
    low: int | None = None
    high: int | None = None
    id: str = ""
    text: str = ""
    status: SourceTrust | None = None  # where it differs from the table's
    effects: Effects = ()
    symbol: Symbol = ""  # what a special dice shows for this row

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    @property
    def span(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def row_at(rows: tuple[Row, ...], total: int) -> Row:
    """A modifier can carry a total off either end of a closed table, which gives the row there."""
    end = rows[0] if total < (rows[0].low or 0) else rows[-1]
    return next((row for row in rows if row.holds(total)), end)


class Table(Value, frozen=True):
    id: str
    name: str
    dice: str
    rows: tuple[Row, ...]
    status: SourceTrust | None = None
    text: str = ""
    cumulative: bool = False
    # Whom the rules roll on it for, which is what its rows' effects have to work with. It is
    # empty for a table within an effect, and for one whose results are only read.
    rolled_for: RolledFor = ""


class Trigger(Value, frozen=True):
    id: str
    name: str
    moment: Moment
    effects: Effects
    when: When = When()
    each_gang: bool = False  # once for each, in Priority order
    once_a: OnceA = ""  # for a moment that happens to somebody, rather than one that comes round


class Action(Value, frozen=True):
    """Something that a fighter may do, or that the players may call for."""

    name: str
    effects: Effects
    text: str = ""
    gangs: Gangs = "any"
    when: When = When()
    takes: str = ""  # its kind, such as "Basic" or "Free", if it is a part of an activation
    once_a: OnceA = ""
    id: str = ""  # with none, it has that of its name
    counts_as: str = ""  # the id of an action that it is one way of taking
    facts: tuple[str, ...] = ()  # more by which modifiers know it, such as "movement"
    suggested: bool = False  # one of the edition's, which has a button whenever it is open

    @property
    def key(self) -> str:
        """What commands know it by."""
        return self.id or id_from(self.name)

    @property
    def counted_as(self) -> str:
        """What an activation counts it as. Modifiers know it by the fact "action:" and this."""
        return self.counts_as or self.key
