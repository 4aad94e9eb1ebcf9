"""A Gyrinx gang page or print page, of either edition: the gang, its Stash and its cards."""

import re
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.exchange import editions, values
from necrodesk.exchange.entries import FighterEntry, GangEntry, GearEntry
from necrodesk.exchange.headings import RESOURCE_COLUMNS
from necrodesk.exchange.limits import Tally, check_fighters
from necrodesk.exchange.other_tools import cards, known_names
from necrodesk.exchange.other_tools.cards import Doubts, Statline
from necrodesk.exchange.other_tools.gyrinx_cards import CardBody, is_placeholder, priced
from necrodesk.exchange.other_tools.pages import Line, Page

ADVICE = "Save the gang's own page, or its print page with the usual cards."
_TOTALS = ("Rating", "Credits", "Stash", "Wealth")
_SHORT_TOTALS = ["R", "Cr", "St", "W"]
_TOTALS_BY_LABEL = dict(zip(_SHORT_TOTALS, _TOTALS, strict=True)) | {"Eq": "Stash"}
_COST = re.compile(r"(-?[\d,]{1,9}) ?¢(?: ?\( ?([\d,]{1,9}) ?¢ ?\))?")
_BEFORE_THE_COST = re.compile(r"([A-Za-z ]{0,30}?) ?(?:\d+ TP ?·? ?)?(\d{1,6} ?¢)")
_BASE_COST = re.compile(r"(\d{1,6}) ?¢\W{0,3}$")
_WITH_BRACKETS = re.compile(r"(.+?) ?\( ?([^()]+?)[ *]*\)")
_STATUSES = {
    "active": "Active",
    "recovery": "Recovery",
    "in recovery": "Recovery",
    "convalescence": "Convalescence",
    "in repair": "Recovery",
    "dead": "Dead",
    "captured": "Captured",
    "sold to guilders": "Sold",
}
# The owner's page has links of these words in its cells and headings.
_LINK = re.compile(
    r"(?:^| )(?:·|(?:Add|Edit)(?: or edit)?(?: XP| [Ww]eapons?| [Gg]ear| skills| [Aa]ccessories)?"
    r"|Sell|Delete|Remove|Reassign|Transfer|Modify|Archive|Equip)$"
)
_MOST_LINKS = 12
_LONGEST_HEADER = 20  # lines between a fighter's name and the profile


class _Header(Struct):
    start: int
    name: str
    type: str = ""
    status: str = ""
    owner: str = ""
    cost: Line | None = None


def is_page(page: Page) -> bool:
    for line in page.lines:
        if line.cells[:4] == _SHORT_TOTALS:
            return True
        if [cell.casefold() for cell in line.cells] == ["ld", "cl", "wil", "int", "type", "xp"]:
            return True
    return False


def _without_links(lines: list[Line]) -> list[Line]:
    kept = []
    for line in lines:
        cells = []
        for cell in line.cells:
            for _ in range(0 if line.heading == 3 else _MOST_LINKS):
                cell, links = _LINK.subn("", cell)
                if not links:
                    break
            if cell:
                cells.append(cell)
        if cells:
            kept.append(replace(line, cells=cells))
    return kept


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = _without_links(page.lines)
        self.statlines = cards.statlines(self.lines)
        self.has_saves = any({"Sv", "Type"} <= each.cells.keys() for each in self.statlines)
        self.doubts: Doubts = []
        self.tally = Tally()

    # Fighters

    def name_place(self, after: int, statline: Statline, names: list[str]) -> int:
        """A name is a heading. In bare text, it is found by where the cost is."""
        first = max(after, statline.start - _LONGEST_HEADER)
        above = range(statline.start - 1, first - 1, -1)
        cost = next((at for at in above if _COST.fullmatch(self.lines[at].text)), None)
        heading = next((at for at in above if self.lines[at].heading), None)
        if heading is not None:
            return heading
        if cost is None or cost == first:
            raise Refused(f"it is a Gyrinx page, but a card has no name and cost. {ADVICE}")
        place = cost - (2 if self.has_saves else 1)
        if self.lines[place].text in names and self.lines[cost].text.startswith("0"):
            place -= 1  # That was a pet's owner.
        if self.lines[place].text.casefold() in _STATUSES:
            place -= 1
        return max(place, first)

    def header(self, after: int, statline: Statline, names: list[str]) -> _Header:
        start = self.name_place(after, statline, names)
        header = _Header(start, self.lines[start].text)
        others = []
        for line in self.lines[start + 1 : statline.start]:
            if _COST.fullmatch(line.text):
                header.cost = header.cost or line
            elif not header.cost and (found := _BEFORE_THE_COST.fullmatch(line.text)):
                header.status = _STATUSES.get(found[1].casefold(), found[1]) or header.status
                header.cost = Line([found[2]])
            elif line.text.startswith("Owned by "):
                header.owner = line.text.removeprefix("Owned by ")
            elif line.text.casefold() in _STATUSES:
                header.status = _STATUSES[line.text.casefold()]
            elif line.text in names and header.cost is None and not self.has_saves:
                header.owner = line.text
            elif "Next rank" not in line.text:
                others.append(line.text)
        header.type = next(filter(_WITH_BRACKETS.fullmatch, others), "".join(others[:1]))
        return header

    def with_cost(self, fighter: FighterEntry, header: _Header) -> FighterEntry:
        found = _COST.fullmatch(header.cost.text) if header.cost else None
        if not found or not header.cost:
            return fighter
        cost = values.whole(fighter.name, "cost", found[2] or found[1], signed=True)
        if found[2]:
            text = "is shown with an equipment set, and gear outside it is not on the page"
            self.doubts.append((fighter.name, text))
            return replace(fighter, cost=cost, equipment=None)
        if cost or header.status not in ("Dead", "Captured", "Sold"):
            return replace(fighter, cost=cost)
        # Gyrinx counts them as nothing, and keeps the cost of the type in a tooltip.
        if base := _BASE_COST.search(header.cost.tooltips[-40:]):
            return replace(fighter, cost=int(base[1]) + sum(g.price or 0 for g in fighter.gear))
        return fighter

    def fighter(self, header: _Header, statline: Statline, end: int) -> FighterEntry:
        name = header.name
        body = CardBody(name, self.has_saves, self.doubts, self.tally)
        body.read(self.lines[statline.end : end])
        kind, category, subtypes = header.type, "", None
        if self.has_saves:
            if found := _WITH_BRACKETS.fullmatch(statline.cells.get("Type", "")):
                subtypes = values.split_list(found[2])
        elif found := _WITH_BRACKETS.fullmatch(header.type):
            kind, category = found[1], found[2]
        xp = statline.cells.get("XP", body.xp).partition("/")[0].strip()
        fighter = FighterEntry(
            name=name,
            type=kind or name,  # A card leaves out a type that is the name too.
            profile=cards.profile_of(name, statline.cells, self.doubts),
            category=category,
            subtypes=subtypes,
            # The 2026 print page shows nobody's status.
            status=header.status or (None if self.has_saves else "Active"),
            xp=None if values.is_nothing(xp) else values.whole(name, "XP", xp),
            owner=header.owner,
            equipment=[],
            gear=[*body.weapons, *body.wargear],
            skills=body.skills,
            injuries=body.injuries,
            rules=body.rules,
        )
        cards.count_gear(fighter.gear, name, self.tally)
        return self.with_cost(fighter, header)

    # The gang

    def totals(self, top: list[Line]) -> tuple[int, dict[str, int]]:
        """Where they start, and each by its name."""
        stated: dict[str, str] = {}
        start = len(top)
        for place, (line, below) in enumerate(pairwise([*top, Line([""])])):
            label = _TOTALS_BY_LABEL.get(line.cells[0], line.cells[0].title())
            if line.cells[:4] == _SHORT_TOTALS or tuple(line.cells[:4]) == _TOTALS:
                start, stated = place, dict(zip(_TOTALS, below.cells, strict=False))
                break
            figure = line.cells[1] if line.cells[1:] else below.text
            if label in _TOTALS and not line.heading and _COST.fullmatch(figure):
                start = min(start, place)
                stated.setdefault(label, figure)
        return start, {k: values.whole("the gang", k, text, True) for k, text in stated.items()}

    def name_and_type(self, above: list[Line]) -> tuple[str, str]:
        texts = [line.text for line in above] + [""]
        levels = (1, 3) if self.has_saves else (2,)
        place = next((at for at, line in enumerate(above) if line.heading in levels), None)
        if place is None:
            types = [at for at, text in enumerate(texts) if at and known_names.is_gang_type(text)]
            place = types[-1] - 1 if types else None
        if place is None or texts[place] == "Stash":
            self.doubts.append(("The gang", "the page does not give its name and type"))
            return "", ""
        return texts[place], cards.without_book(texts[place + 1])

    def stash(self, lines: list[Line]) -> list[GearEntry]:
        gear: list[GearEntry] = []
        is_listing = False
        for line in lines:
            cells = line.cells
            if self.has_saves and len(cells) == 2 and not is_listing:  # a kind, and those of it
                gear += map(priced, cards.names_in(cells[1], "the Stash", self.tally))
                continue
            if cells[0].title() in ("Gear", "Weapons", "Item"):
                is_listing = True
                cells = [] if self.has_saves else cells[1:]
            if not is_listing or not cells or is_placeholder(cells[0]):
                continue
            entry = priced(cells[0], line.is_under)
            if cells[1:] and _COST.fullmatch(cells[-1]):
                entry = replace(entry, price=values.whole(entry.name, "Rating", cells[-1], True))
            gear.append(entry)
        cards.count_gear(gear, "the Stash", self.tally)
        return gear

    def with_assets(self, gang: GangEntry, lines: list[Line]) -> GangEntry:
        """Only a gang in a campaign has any."""
        section = ""
        territories: list[str] = []
        counts: dict[str, int] = {}
        for place, line in enumerate(lines):
            if line.heading or line.text in ("Assets", "Resources", "Attributes", "Actions"):
                section = line.text
            elif section == "Assets":
                is_a_kind = line.text.startswith("(")  # which a copy may put on a line of its own
                text = f"{lines[place - 1].text} {line.text}" if is_a_kind else line.text
                found = _WITH_BRACKETS.fullmatch(text)
                if found and found[2].casefold().startswith(("territor", "racket")):
                    self.tally.add(territories, found[1], 1, "the gang")
                elif found:
                    self.doubts.append(("Assets", cards.not_read(text)))
            elif section == "Resources" and line.cells[1:]:
                resource, figure = line.cells[:2]
                counts[resource] = values.whole("the gang", resource, figure, signed=True)
            elif section == "Attributes" and line.cells[0] == "Alignment" and line.cells[1:]:
                gang = replace(gang, alignment=line.cells[1])
            elif section == "Attributes" and line.cells[1:]:
                self.doubts.append(("Attributes", cards.not_read(": ".join(line.cells))))
        reputation = counts.pop("Reputation", None)
        resources = {k: counts.pop(name) for k, name in RESOURCE_COLUMNS.items() if name in counts}
        for name, count in counts.items():
            self.doubts.append(("Resources", cards.not_read(f"{name}: {count}")))
        has_assets = any(line.text == "Assets" for line in lines)
        held = territories if has_assets else None
        return replace(gang, reputation=reputation, resources=resources, territories=held)

    def gang(self, file_name: str) -> GangEntry:
        if not self.statlines:
            raise Refused(f"it is a Gyrinx page with no fighters' cards that can be read. {ADVICE}")
        check_fighters(len(self.statlines))
        headers: list[_Header] = []
        after = 0
        for statline in self.statlines:
            headers.append(self.header(after, statline, [each.name for each in headers]))
            after = statline.end
        ends = [each.start for each in headers[1:]] + [len(self.lines)]
        fighters = list(map(self.fighter, headers, self.statlines, ends))
        top = self.lines[: headers[0].start]
        start, totals = self.totals(top)
        name, kind = self.name_and_type(top[:start])
        stashes = [at for at, line in enumerate(top) if line.text.title() == "Stash"]
        stash_start = stashes[-1] if stashes else len(top)
        stash = self.stash(top[stash_start:])
        # A print page may leave out a Stash that has things in it.
        is_stash_stated = bool(stash) or totals.get("Stash") == 0
        if not is_stash_stated and "Stash" in totals:
            self.doubts.append(("Stash", "the page gives its worth, but not what is in it"))
        if self.page.has_players_text:
            self.doubts.append(("Lore and notes", "are not brought in from Gyrinx"))
        edition = editions.with_profiles("with a save" if self.has_saves else "with rolls")
        if self.has_saves:
            self.doubts.append(("Edition", f"taken for {edition}, by its cards"))
        gang = GangEntry(
            origin="Gyrinx page",
            name=name or file_name,
            type=kind,
            edition=edition,
            fighters=fighters,
            credits=totals.get("Credits"),
            stated_value=totals.get("Rating"),
            stated_wealth=totals.get("Wealth"),
            stash=[] if is_stash_stated else None,
            stash_gear=stash,
            profiles="final",
            is_kept_elsewhere=True,
            inferred=self.doubts,
        )
        return self.with_assets(gang, top[:stash_start])


def read(page: Page, file_name: str) -> GangEntry:
    return _Reader(page).gang(file_name)
