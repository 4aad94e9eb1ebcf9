"""Rows that are about the gang: its facts, its Stash and its Territories."""

import re

from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells
from necrodesk.exchange.layouts import vocabulary
from necrodesk.exchange.layouts.marking import MarkedSheet
from necrodesk.exchange.layouts.records import Roster

_DICE = re.compile(r"\d*d\d+\s*([x×*+]\s*\d+)?", re.IGNORECASE)
_LOWEST_PRICE = 5  # A smaller figure beside an item says how many there are.


class GangRows:
    def __init__(self, sheet: MarkedSheet, roster: Roster) -> None:
        self.sheet = sheet
        self.roster = roster
        self.titles: Cells = {}  # of the list that is being read

    def fact(self, number: int, places: list[int], column: str, text: str) -> None:
        """What does not suit its label, or contradicts an earlier cell, is left for the report."""
        if column == "Stash" and values.number_in(text) is not None:
            column = "Gang credits"  # The classic sheet's word for them.
        if self.roster.outside.add(column, text):
            self.sheet.use(number, places, column)

    def facts_under(self, number: int, cells: Cells, titles: Cells) -> None:
        for place, text in cells.items():
            column = headings.gang_label(titles.get(place, ""))
            if column:
                self.fact(number, [place], column, text)

    def _name_place(self, cells: Cells) -> int | None:
        for place, text in cells.items():
            if values.number_in(text) is None and headings.section(text) != "Stash":
                return place
        return None

    def stash(self, number: int, cells: Cells) -> None:
        first = self._name_place(cells)
        if first is None:
            return
        name = cells[first]
        figures: dict[str, int] = {}
        for place, text in cells.items():
            figure = values.number_in(text)
            if figure is None:
                if headings.section(text) == "Stash":
                    self.sheet.use(number, [place], "A title")
                elif place != first and vocabulary.is_belonging(text):
                    self.fact(number, [place], "Stash", text)
                continue
            column = headings.heading(self.titles.get(place, ""))[0]
            if place not in self.titles:
                column = "Quantity" if figure < _LOWEST_PRICE else "Cost"
            is_sound = 0 < figure <= values.LARGEST_NUMBER and len(values.split_list(name)) == 1
            if column in ("Quantity", "Cost") and column not in figures and is_sound:
                figures[column] = figure
                self.sheet.use(number, [place], f"{column} in the Stash")
        if "Cost" in figures:
            self.roster.stash_prices[values.quantity(values.split_list(name)[0])[0]] = figures[
                "Cost"
            ]
        if figures.get("Quantity", 1) > 1:
            name += f" ×{figures['Quantity']}"
            self.sheet.remark(
                "a figure says how many are in the Stash; any cost is for each.", number
            )
        self.fact(number, [first], "Stash", name)

    def territory(self, number: int, cells: Cells) -> None:
        first = self._name_place(cells)
        if first is None:
            return
        self.fact(number, [first], "Territories", cells[first])
        names = values.split_list(cells[first])
        for place, text in cells.items():
            is_income = _DICE.fullmatch(text) or values.number_in(text) is not None
            if place > first and is_income and len(names) == 1:
                if self.roster.incomes.setdefault(names[0], text) == text:
                    self.sheet.use(number, [place], "The Territory's income")
                break
