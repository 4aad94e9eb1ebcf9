"""Which sheets of a workbook hold gangs. A CSV file or a paste is a workbook of one sheet."""

import re

from necrodesk.errors import Refused
from necrodesk.exchange import headings
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.grids import Grid
from necrodesk.exchange.headings import FLAG_COLUMNS, PROFILE_COLUMNS
from necrodesk.exchange.layouts import regions
from necrodesk.exchange.layouts.marking import Corrections, MarkedSheet, quoted
from necrodesk.exchange.layouts.records import Roster
from necrodesk.exchange.layouts.rows import read_sheet
from necrodesk.exchange.limits import MOST_GANGS, Tally
from necrodesk.exchange.spreadsheet import gang_entry
from necrodesk.exchange.text import NO_GANG

_ABOUT_THE_GANG = re.compile(r"gang|info|summary|overview|details|weapon|gear|equip|skill|injur")


def _why_no_roster(sheet: MarkedSheet, roster: Roster) -> str:
    """A price list has a name and a cost too, so a roster must have types or profiles."""
    columns = set(sheet.columns.values())
    top = next((number for number, kind in sheet.row_kinds.items() if kind == "headings"), None)
    its_headings = f"its headings, in {sheet.grid.row_name(top)}," if top else "its columns"
    if top and columns and "Name" not in {*columns, *sheet.uses.values()}:
        return f"{its_headings} have no “Name”."
    for fighter in roster.fighters:
        if fighter.cells.get("Type") or len(fighter.cells.keys() & set(PROFILE_COLUMNS)) >= 5:
            return ""
    if "Type" in columns:
        if roster.gangs:
            return ""
        return "it has headings, but no fighters under them."
    return f"{its_headings} have no “Type”." if columns or roster.fighters else NO_GANG


def _is_one_gang(rosters: list[Roster]) -> bool:
    """As when each fighter has a worksheet."""
    for roster in rosters:
        records = (roster.shared, *(gang.facts for gang in roster.gangs.values()))
        if len(roster.fighters) != 1 or any(each.cells.get("Gang") for each in records):
            return False
    return len(rosters) > 1


class Workbook:
    """Sheets that can be read again, once the player has said what a row or a column is."""

    def __init__(self, grids: list[Grid], name: str) -> None:
        self._name = name  # for a gang that states none
        self.sheets = [MarkedSheet(regions.upright(grid), Corrections()) for grid in grids]

    def _read(self, place: int, roster: Roster, section: str = "") -> MarkedSheet:
        old = self.sheets[place]
        sheet = self.sheets[place] = MarkedSheet(old.grid, old.corrections)
        try:
            read_sheet(sheet, roster, section)
        except Refused as refusal:
            raise Refused(f"{self._where(sheet)}{refusal}") from refusal
        return sheet

    def _where(self, sheet: MarkedSheet) -> str:
        return f"on the sheet “{sheet.grid.title}”, " if self.sheets[1:] else ""

    def _section_of(self, place: int) -> str:
        section = headings.section(self.sheets[place].grid.title) if self.sheets[1:] else ""
        return section if section in ("Stash", "Territories", *FLAG_COLUMNS) else ""

    def _rosters(self) -> dict[int, Roster]:
        """By the places of the sheets that have fighters on them."""
        rosters = {}
        causes = []
        for place in range(len(self.sheets)):
            if self._section_of(place):
                continue
            roster = Roster()
            try:
                cause = _why_no_roster(self._read(place, roster), roster)
            except Refused as refusal:
                if not self.sheets[1:] or {"Name", "Type"} <= {
                    *self.sheets[place].columns.values()
                }:
                    raise
                causes.append(str(refusal))
                continue
            if cause:
                causes.append(
                    cause if cause == NO_GANG else self._where(self.sheets[place]) + cause
                )
            else:
                rosters[place] = roster
        if not rosters:
            raise Refused(min(causes, key=lambda cause: cause == NO_GANG, default=NO_GANG))
        return rosters

    def _add_other_sheets(self, rosters: dict[int, Roster]) -> list[int]:
        """A lone gang's Stash, its dead or its facts may have sheets. Gives those left unread."""
        first, *others = rosters.values()
        is_one_gang = _is_one_gang([first, *others])
        unread = []
        for place, sheet in enumerate(self.sheets):
            if rosters.get(place) is first or (place in rosters and not is_one_gang):
                continue
            section = self._section_of(place)
            belongs = bool(section or _ABOUT_THE_GANG.search(sheet.grid.title.casefold()))
            belongs = belongs or sheet.corrections != Corrections()
            is_alone = (is_one_gang or not others) and len(first.gangs) == 1
            if place in rosters or (
                belongs and is_alone and self._only_adds(place, first, section)
            ):
                self._read(place, first, section)
                rosters.pop(place, None)
            else:
                self.sheets[place] = MarkedSheet(sheet.grid, sheet.corrections)
                unread.append(place)
        return unread

    def _only_adds(self, place: int, roster: Roster, section: str) -> bool:
        """A sheet of weapons may be the fighters' own, or a price list."""
        if section:
            return True
        trial = Roster()
        try:
            self._read(place, trial)
        except Refused:
            return False
        known = {each.cells["Name"].casefold() for each in roster.fighters}
        return all(each.cells["Name"].casefold() in known for each in trial.fighters)

    def entries(self, remarks: list[str]) -> list[GangEntry]:
        """A gang for each worksheet with a roster on it, and for each name in a Gang column."""
        rosters = self._rosters()
        unread = self._add_other_sheets(rosters)
        if sum(len(each.gangs) for each in rosters.values()) > MOST_GANGS:
            count = sum(len(each.gangs) for each in rosters.values())
            raise Refused(f"it names {count} gangs; {MOST_GANGS} is the most in one file.")
        tally = Tally()
        entries = []
        for place, roster in rosters.items():
            sheet = self.sheets[place]
            name = sheet.grid.title if len(rosters) > 1 else self._name
            for gang in roster.gangs.values():
                for column, text in roster.shared.cells.items():
                    if not gang.facts.add(column, text):
                        stands = quoted(gang.facts.cells[column])
                        sheet.remark(f"“{column}” is {stands} in the table, not {quoted(text)}.")
                entries.append(gang_entry(gang.facts, gang.fighters, roster, name, tally))
        for place, sheet in enumerate(self.sheets):
            title = sheet.grid.title
            if place in unread:
                remarks.append(f"The sheet “{title}” holds no roster, and was passed over.")
            else:
                remarks += [
                    f"{title}: {line}" if self.sheets[1:] else line for line in sheet.report()
                ]
        return entries
