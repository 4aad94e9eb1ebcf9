"""What each column of a table holds, by its heading or else by what is in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from necrodesk.errors import Refused
from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.headings import GANG_COLUMNS, LIST_COLUMNS, PROFILE_COLUMNS, PROFILES
from necrodesk.exchange.layouts import vocabulary
from necrodesk.exchange.layouts.marking import MarkedSheet, quoted
from necrodesk.words import listed

OTHER = "Notes, under its heading"
TICKED = "A tick for having it"
OF_THE_WEAPON = "Profile, of the weapon"
UNREAD = "Not read"
COLUMN_KINDS = (*headings.ALL_COLUMNS, TICKED, OF_THE_WEAPON, OTHER, UNREAD)
_REPEATABLE = (*LIST_COLUMNS, "Notes", "Gear cost", OTHER, TICKED, OF_THE_WEAPON, UNREAD)
_CHEAPEST_FIGHTER = 20


@dataclass
class Table:
    titles: Cells
    columns: dict[int, str]
    number: int = 0  # of its row of headings

    def place_of(self, column: str) -> int | None:
        return next((place for place, each in self.columns.items() if each == column), None)

    def cell(self, cells: Cells, column: str) -> str:
        place = self.place_of(column)
        return "" if place is None else cells.get(place, "")

    def figures_in(self, cells: Cells) -> int:
        texts = (text for at, text in cells.items() if self.columns.get(at) in PROFILE_COLUMNS)
        return sum(values.number_in(text) is not None for text in texts)


def weapon_places(titles: Cells) -> dict[int, str]:
    """Where a weapon's profile runs on from its name, in a table of fighters."""
    for start, title in titles.items():
        if headings.heading(title)[0] == "Weapons":
            run = {start: title}
            while headings.weapon_heading(after := titles.get(start + len(run), "")) or (
                after.casefold() == "s"
            ):
                run[start + len(run)] = after
            columns = headings.weapon_columns(run)
            figures = {at: c for at, c in columns.items() if c not in ("Weapons", "Gear cost")}
            if figures:
                return figures
    return {}


def _under(place: int, rows: Sequence[Cells]) -> list[str]:
    return [row[place] for row in rows if not values.is_nothing(row.get(place, ""))]


def _by_content(texts: list[str]) -> str:
    """The column that at least half of these names belong in."""
    votes = Counter(filter(None, map(vocabulary.column_for, texts[:50])))
    if 2 * votes.total() < len(texts[:50]) or not votes:
        return ""
    return votes.most_common(1)[0][0]


class _Namer:
    def __init__(self, sheet: MarkedSheet, titles: Cells, rows: Sequence[Cells]) -> None:
        self.sheet = sheet
        self.titles = titles
        self.rows = rows
        self.columns: dict[int, str] = {}
        self.meanings = {place: headings.heading(text) for place, text in titles.items()}
        self.of_weapons = weapon_places(titles)

    def holder(self, column: str) -> int | None:
        return next((place for place, each in self.columns.items() if each == column), None)

    def called(self, place: int) -> str:
        if place in self.titles:
            return quoted(self.titles[place])
        return self.sheet.grid.column_name(place)

    def guess(self, place: int, column: str) -> None:
        self.columns[place] = column
        self.sheet.remark(f"By what it holds, {self.called(place)} was taken for {column}.")

    def varies(self, place: int) -> bool:
        return len(set(_under(place, self.rows))) > 1

    def in_context(self, place: int, column: str) -> str:
        """Some headings mean another thing beside a weapon."""
        named = [name for name, _ in self.meanings.values()]
        before = self.meanings.get(place - 1, ("", 0))[0]
        is_plain = not headings.is_total(self.titles[place])
        if column == "Cost" and before in ("Weapons", "Wargear") and is_plain:
            others = [
                at for at, (name, _) in self.meanings.items() if name == "Cost" and at != place
            ]
            if any(self.meanings[at] == self.meanings[place] for at in others):
                return "Gear cost"
        if place in self.of_weapons:
            return OF_THE_WEAPON
        if column == "Gang rating" and "Cost" not in named and self.varies(place):
            is_on_every_row = len(_under(place, self.rows)) == len(self.rows)
            if "Gang" not in named or is_on_every_row:
                self.sheet.remark(f"{self.called(place)} was taken for each fighter's cost.")
                return "Cost"
        return column

    def second_of(self, place: int, column: str, first: int) -> str:
        """What a column is if another has the same meaning, and a better claim."""
        title = self.titles[place]
        if column in PROFILE_COLUMNS:
            return OTHER  # A second S or W belongs to a weapon's profile.
        is_chosen = first in self.sheet.corrections.columns
        if not is_chosen and self.meanings[first] == self.meanings[place]:
            raise Refused(f"two columns are headed “{title[:40]}”. Rename one of them.")
        instead = OTHER
        named = {name for name, _ in self.meanings.values()} | set(self.columns.values())
        if column == "Cost" and headings.gang_label(title) and "Gang credits" not in named:
            if "Gang" in named or not self.varies(place):
                instead = "Gang credits"
        elif column == "Name" and "Type" not in named and not is_chosen:
            instead = "Type"
        fate = "goes into the notes" if instead == OTHER else f"is read as {instead}"
        self.sheet.remark(
            f"Both {self.called(first)} and {quoted(title)} could be the {column}. "
            f"{self.called(first)} is used, and {quoted(title)} {fate}."
        )
        return instead

    def rank_costs(self) -> None:
        """Of Cost and Value, say, one that is higher on every row has the gear in it."""
        costs = [at for at, (name, _) in self.meanings.items() if name == "Cost"]
        if len(costs) != 2 or self.meanings[costs[0]] == self.meanings[costs[1]]:
            return
        usual, other = sorted(costs, key=self.meanings.__getitem__)
        figures = [
            (values.number_in(row[usual]) or 0, values.number_in(row.get(other, "")) or 0)
            for row in self.rows
            if usual in row
        ]
        is_a_total = headings.is_total(self.titles[usual])
        if (
            figures[1:]
            and self.varies(other)
            and not is_a_total
            and all(a <= b for a, b in figures)
        ):
            self.meanings[other] = ("Cost", -1)

    def by_headings(self) -> None:
        self.rank_costs()
        for place, (column, _) in sorted(self.meanings.items(), key=lambda each: each[1][1]):
            if place in self.columns:
                continue
            column = self.in_context(place, column) or OTHER
            first = self.holder(column)
            if first is not None and column not in _REPEATABLE:
                column = self.second_of(place, column, first)
            self.columns[place] = column
        category = self.holder("Category")
        is_chosen = category in self.sheet.corrections.columns
        if self.holder("Type") is None and category is not None and not is_chosen:
            self.columns[category] = "Type"

    def by_contents(self, places: list[int]) -> None:
        """For columns with no heading, or one that means nothing to us."""
        for place in places:
            if self.columns.get(place, OTHER) != OTHER or place in self.sheet.corrections.columns:
                continue
            texts = _under(place, self.rows)
            title = self.titles.get(place, "")
            content = _by_content(texts)
            beside = self.columns.get(place - 1, "")
            if content == "Type" and self.holder("Type") is None:
                self.guess(place, "Type")
            elif content not in ("", "Type"):
                self.guess(place, beside if beside in LIST_COLUMNS and not title else content)
            elif vocabulary.is_belonging(title) and None not in map(values.ticked, texts):
                self.columns[place] = TICKED

    def a_name(self, places: list[int]) -> None:
        for place in places:
            texts = _under(place, self.rows)
            is_free = place not in self.columns and self.holder("Name") is None
            if is_free and texts and all(values.number_in(text) is None for text in texts):
                self.guess(place, "Name")


def headed_table(sheet: MarkedSheet, number: int, titles: Cells, rows: Sequence[Cells]) -> Table:
    """A table with a row for each fighter. `rows` are those under its headings."""
    namer = _Namer(sheet, titles, rows)
    namer.columns |= sheet.corrections.columns
    namer.by_headings()
    places = sorted({place for row in rows for place in row})
    namer.by_contents(places)
    namer.a_name(places)
    others = [
        quoted(titles[place])
        for place, column in sorted(namer.columns.items())
        if column == OTHER and place in titles
    ]
    if others:
        sheet.remark(f"Columns that went into the fighters' notes: {listed(others)}.")
    return Table(titles, dict(sorted(namer.columns.items())), number)


def card_table(number: int, titles: Cells) -> Table:
    """Headings within one fighter's card, such as those of the profile."""
    columns: dict[int, str] = {}
    for place, title in titles.items():
        column = headings.heading(title)[0]
        is_free = column in _REPEATABLE or column not in columns.values()
        columns[place] = column if column and is_free and column not in GANG_COLUMNS else OTHER
    return Table(titles, columns, number)


def _profile_places(figures: list[int], rows: Sequence[Cells]) -> dict[int, str]:
    small = [
        place
        for place in figures
        if all((values.number_in(text) or 0) <= 12 for text in _under(place, rows))
    ]
    runs: list[list[int]] = []
    for place in small:
        if runs and runs[-1][-1] == place - 1:
            runs[-1].append(place)
        else:
            runs.append([place])
    longest = max(runs, key=len, default=[])
    for profile in PROFILES:
        if len(profile) == len(longest):
            return dict(zip(longest, profile, strict=True))
    return {}


def _names_a_type(text: str) -> bool:
    return vocabulary.is_type(text) or vocabulary.name_and_type(text) is not None


def guessed_table(sheet: MarkedSheet, all_rows: Sequence[Cells]) -> Table:
    """For fighters under no headings, as when only their own cells were copied."""
    rows = [row for row in all_rows if any(map(_names_a_type, row.values()))]
    places = sorted({place for row in rows for place in row})
    namer = _Namer(sheet, {}, rows)
    namer.columns |= sheet.corrections.columns
    namer.by_contents(places)
    namer.a_name(places)
    free = [place for place in places if place not in namer.columns]
    figures = [at for at in free if None not in map(values.number_in, _under(at, rows))]
    profile = _profile_places(figures, rows)
    if profile:
        namer.columns |= profile
        first = sheet.grid.column_name(min(profile))
        sheet.remark(f"The figures from {first} on were taken for {', '.join(profile.values())}.")
    for place in figures:
        most = max((values.number_in(text) or 0 for text in _under(place, rows)), default=0)
        if most >= _CHEAPEST_FIGHTER and namer.holder("Cost") is None:
            namer.guess(place, "Cost")
    return Table({}, dict(sorted(namer.columns.items())))
