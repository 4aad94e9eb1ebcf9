"""The gangs in a workbook, a CSV file or some pasted cells."""

import re

from necrodesk.errors import Refused
from necrodesk.exchange import headings, values
from necrodesk.exchange.entries import FighterEntry, GangEntry, only_stated
from necrodesk.exchange.grids import Grid
from necrodesk.exchange.headings import FLAG_COLUMNS, PROFILE_COLUMNS, RESOURCE_COLUMNS
from necrodesk.exchange.layouts import regions
from necrodesk.exchange.layouts.marking import Corrections, MarkedSheet, quoted
from necrodesk.exchange.layouts.records import Record, Roster
from necrodesk.exchange.layouts.rows import read_sheet
from necrodesk.exchange.limits import MOST_GANGS, Tally
from necrodesk.exchange.text import NO_GANG

ORIGIN = "spreadsheet"
_EDITION_WORDS = {
    "2026": r"2026|n26|^26",
    "classic": r"classic|nce|orb|1995|2003|^95|^old",
    "modern": r"modern|20(1[7-9]|2[0-5])|n(1[7-9]|2[0-5])|^new",
}
_NOT_IN_CLASSIC = ("Cl", "Wil", "Int")
_ABOUT_THE_GANG = re.compile(r"gang|info|summary|overview|details|weapon|gear|equip|skill|injur")

Doubts = list[tuple[str, str]]  # about whom, and what


def _status(row: Record, doubts: Doubts) -> str | None:
    """A tick outranks the Status column. What is neither a yes nor a no is never a tick."""
    ticked = []
    unclear = []
    for column in FLAG_COLUMNS:
        text = row.text(column)
        says = headings.flag_says(column, text) if text else ""
        if says is None:
            unclear.append(f"{quoted(text)} under {column}")
        elif says:
            ticked.append(says)
    stated = [] if values.is_nothing(row.text("Status")) else [row.text("Status")]
    first, *others = [*ticked, *stated, *unclear] or [""]
    for other in others:
        if other.casefold() != first.casefold():
            doubts.append((row.text("Name"), f"the status is taken from {first}, and not {other}"))
    return first if row.cells.keys() & {"Status", *FLAG_COLUMNS} else None


def _fighter(row: Record, tally: Tally, doubts: Doubts) -> FighterEntry:
    weapons = row.names("Weapons", tally)
    wargear = row.names("Wargear", tally)
    return FighterEntry(
        name=row.text("Name"),
        type=row.text("Type") or "Fighter",
        profile={
            key: values.characteristic(row.owner, key, row.text(key))
            for key in PROFILE_COLUMNS
            if row.text(key)
        },
        label=row.text("No."),
        category=row.text("Category"),
        subtypes=row.names("Subtypes", tally),
        status=_status(row, doubts),
        cost=row.number("Cost", signed=True),
        gear_cost=row.gear_cost,
        xp=row.number("XP", signed=True),
        spent_xp=row.number("XP spent"),
        kills=row.number("Kills"),
        weapons=weapons or [],
        weapon_profiles=row.weapon_profiles,
        equipment=None if weapons is None and wargear is None else wargear or [],
        skills=row.names("Skills", tally),
        injuries=row.names("Injuries", tally),
        owner=row.text("Owner"),
        notes=row.cells.get("Notes"),
    )


def _edition(gang: Record, rows: list[Record]) -> str | None:
    stated = gang.text("Edition")
    if stated:
        for edition, words in _EDITION_WORDS.items():
            if re.search(words, stated.casefold()):
                return edition
        raise values.wrong("the gang", "Edition", stated, "modern, classic or 2026")
    cells = [(key, row.text(key)) for row in rows for key in PROFILE_COLUMNS]
    plain = {key for key, text in cells if text.isdigit()}
    with_plus = {key for key, text in cells if text.endswith("+")}
    # Classic sheets have a plain Ld too, and some have a column for the armour's save.
    is_later = bool(with_plus - {"Sv"} or plain.intersection(_NOT_IN_CLASSIC))
    has_saves = any(key == "Sv" and text for key, text in cells)
    has_lethality = any("L" in each for row in rows for each in row.weapon_profiles.values())
    if "Ld" not in with_plus and (has_lethality or (has_saves and "Ld" in plain and is_later)):
        return "2026"
    if is_later:
        return "modern"
    profile = {key for key, text in cells if values.number_in(text) is not None} - {"Sv"}
    if has_saves and "Ld" in plain and len(profile) < 9:
        return "2026"
    return "classic" if len(profile) == 9 else None


def _entry(gang: Record, rows: list[Record], roster: Roster, name: str, tally: Tally) -> GangEntry:
    doubts: Doubts = []
    edition = _edition(gang, rows)
    if edition == "2026" and not gang.text("Edition"):
        doubts.append(("Edition", "taken for 2026, by its Sv and plain Ld or by its Lethality"))
    if edition != "2026":
        for row in rows:
            if save := row.cells.pop("Sv", ""):
                row.add("Notes", f"Sv: {save}")
                doubts.append(
                    ("Sv", "comes from armour in this edition, so it went into the notes")
                )
    has_lost_its_facts = gang.cells.get("Revision") == "" and gang.cells.get("Gang") == ""
    if has_lost_its_facts:  # They stood only on a first row, which was deleted.
        gang.cells = {column: text for column, text in gang.cells.items() if text}
    total = roster.total if len(roster.gangs) == 1 else None
    rating = gang.number("Gang rating")
    if roster.total not in (None, rating) and (total is None or (rating and edition != "classic")):
        doubts.append(("Total", f"the sheet's {roster.total} was not compared with our sums"))
    return GangEntry(
        origin=ORIGIN,
        name=gang.text("Gang") or name,
        type=gang.text("Gang type"),
        edition=edition,
        fighters=[_fighter(row, tally, doubts) for row in rows],
        mark=gang.text("Revision"),
        has_lost_its_mark=has_lost_its_facts,
        alignment=gang.text("Alignment") or None,
        credits=gang.number("Gang credits", signed=True),
        reputation=gang.number("Reputation", signed=True),
        lent_reputation=gang.number("Rep from Territories"),
        resources=only_stated(
            {key: gang.number(name, signed=True) for key, name in RESOURCE_COLUMNS.items()}
        ),
        stated_value=total if rating is None or edition == "classic" else rating,
        stated_rating=rating if edition == "classic" else None,
        stated_wealth=gang.number("Wealth", signed=True),
        stash=gang.names("Stash", tally),
        stash_prices=roster.stash_prices,
        territories=gang.names("Territories", tally),
        incomes=roster.incomes,
        notes=gang.cells.get("Gang notes"),
        inferred=list(dict.fromkeys(doubts)),
    )


def _why_no_roster(sheet: MarkedSheet, roster: Roster) -> str:
    """A price list has a name and a cost too, so a roster must have types or profiles."""
    columns = set(sheet.columns.values())
    top = next((number for number, kind in sheet.row_kinds.items() if kind == "headings"), None)
    its_headings = f"its headings, in {sheet.grid.row_name(top)}," if top else "its columns"
    if top and columns and "Name" not in columns:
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
                entries.append(_entry(gang.facts, gang.fighters, roster, name, tally))
        for place, sheet in enumerate(self.sheets):
            title = sheet.grid.title
            if place in unread:
                remarks.append(f"The sheet “{title}” holds no roster, and was passed over.")
            else:
                remarks += [
                    f"{title}: {line}" if self.sheets[1:] else line for line in sheet.report()
                ]
        return entries
