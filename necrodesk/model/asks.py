"""What a rule may ask of the players, and their answers."""

from necrodesk.model.base import Amount, SourceTrust, Value
from necrodesk.model.effects import Row


class BaseAsk(Value, frozen=True, kw_only=True):
    key: str
    prompt: str
    detail: str = ""
    secret: bool = False  # its answer is kept out of the History


class RollAsk(BaseAsk, frozen=True, kw_only=True):
    """A test is a roll with two rows, so one prompt serves tests, tables and amounts."""

    dice: str
    modifiers: tuple[Amount, ...] = ()
    rows: tuple[Row, ...] = ()
    cumulative: bool = False
    status: SourceTrust | None = None
    needs_faces: bool = False  # doubles matter, so a total will not do
    each: bool = False  # every die is read by itself, and a `number` says how many passed
    notable: tuple[int, ...] = ()  # natural totals that may count otherwise than their row
    sides: tuple[Row, ...] = ()  # for symbol dice that are added up, and so have no rows
    # Parts of the prompt, for whatever shows the roll in fewer words.
    source: str = ""  # the ability, the armour or the weapon whose own roll it is
    figures: str = ""  # what it goes by, such as "BS 4+"

    @property
    def symbols(self) -> tuple[Row, ...]:
        """What each dice shows in place of pips. Empty for plain dice."""
        rows = self.sides or self.rows
        return rows if all(row.symbol for row in rows) else ()

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    def row_with_id(self, row_id: str) -> int | None:
        return next((n for n, row in enumerate(self.rows) if row.id == row_id), None)


class Option(Value, frozen=True):
    id: str
    label: str
    note: str = ""
    number: int | None = None  # a fighter's model number
    credits: int | None = None
    barred: str = ""  # why it cannot be picked
    warning: str = ""  # why it should not be
    expected: float | None = None  # credits that it should bring, on average
    groups: tuple[str, ...] = ()  # to filter a long list by


class PickAsk(BaseAsk, frozen=True, kw_only=True):
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1

    @property
    def open_ids(self) -> list[str]:
        return [option.id for option in self.options if not option.barred]


class ChoiceAsk(PickAsk, frozen=True, kw_only=True):
    default: tuple[str, ...] | None = None  # None makes it a real choice
    usual_most: int | None = None  # more is allowed, with a warning
    none_label: str = "None"
    # A typed model number is the whole answer. Otherwise it only selects, since a player who
    # expected a roll may have typed a dice.
    number_answers: bool = False


class DrawAsk(PickAsk, frozen=True, kw_only=True):
    """A random pick, which the players may also make with real cards."""


class NumberAsk(BaseAsk, frozen=True, kw_only=True):
    low: int
    high: int
    default: int


class TextAsk(BaseAsk, frozen=True, kw_only=True):
    default: str | None = None  # None makes it a real question, which needs some words


class Assignee(Value, frozen=True):
    who: Option
    options: tuple[Option, ...]
    default: str
    idle_if: tuple[str, ...] = ()  # if another row has one of these, it takes its last option


class Limit(Value, frozen=True):
    among: tuple[str, ...]  # ids of options
    most: int
    text: str
    name: str = ""  # with one, the table keeps count of it in view


class AssignAsk(BaseAsk, frozen=True, kw_only=True):
    """A table that gives each of its rows one option. The answer's picks are in row order."""

    rows: tuple[Assignee, ...]
    limits: tuple[Limit, ...] = ()
    sum_name: str = ""  # what the options' expected credits add up to


Ask = RollAsk | ChoiceAsk | DrawAsk | NumberAsk | TextAsk | AssignAsk

PASS, FAIL = "pass", "fail"
SIX, ONE = "six", "one"  # a pass and a failure, where the natural roll matters


class Reading(Value, frozen=True):
    """What a roll came to when it was made. No later change of a table or modifier alters it."""

    dice: str
    total: int | None = None
    row: Row | None = None
    each: tuple[Row, ...] = ()


class Answer(Value, frozen=True, omit_defaults=True):
    """A roll is answered by its faces, by a `number` (its total) or by a `row` (its outcome)."""

    faces: tuple[int, ...] = ()
    number: int | None = None
    row: int | None = None
    picks: tuple[str, ...] = ()
    text: str = ""
    by_app: bool = False
    key: str = ""
    reading: Reading | None = None  # kept while its task is unfinished
    thrown_out_by: str = ""  # the name of a tactic. It stands in for a roll that is made again
