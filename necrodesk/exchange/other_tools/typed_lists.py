"""A gang as people type it on a forum, in a blog or in chat. There is no common form."""

import re

from msgspec import Struct, field

from necrodesk.exchange import editions, headings, limits, values
from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.layouts.vocabulary import column_for, is_belonging, is_type
from necrodesk.exchange.matching import split_suffix
from necrodesk.exchange.other_tools import cards, known_names, list_lines
from necrodesk.exchange.other_tools.cards import Doubts
from necrodesk.exchange.other_tools.list_lines import Parts
from necrodesk.exchange.text import visible

_LABELLED = re.compile(r"([A-Za-z][A-Za-z &]{0,24}?)(?: ?\([^()]*\))? ?(?::| [-–=] |(?= \d)) ?(.*)")
_STAT = re.compile(rf"\b({'|'.join(headings.PROFILE_COLUMNS)}):? ?(\d{{1,2}}[+\"”]?|-)", re.I)
_RANKS = {"gang member": "Ganger", "member": "Ganger", "boss": "Leader", "champ": "Champion"}
_GANG_FIGURES = ("Gang credits", "Reputation", "Gang rating", "Wealth")
_LEFT_OVER = re.compile(r"(\d{1,6}) ?(?:credits?|creds?|cr?|¢)? (?:left|remaining|spare).{0,20}")
_SPENT = re.compile(r"(\d{1,6}) ?/ ?\d{1,6}(?: ?(?:credits|creds|cr?|¢|pts))?")
_LONGEST_TITLE = 8  # words


class _Fighter(Struct):
    parts: Parts
    profile: dict[str, str] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)  # Wargear, Skills and Injuries
    notes: list[str] = field(default_factory=list)


def _is_a_table(lines: list[str]) -> bool:
    """Cells under headings, or beside them, are left to the reader of spreadsheets."""
    top = [line for line in lines[:200] if line.strip()]
    if 2 * sum("\t" in line.strip() for line in top) > len(top):
        return True
    for separator in "\t,;|":
        rows = [[cell.strip(' "*') for cell in line[:2000].split(separator)] for line in top]
        labels = [next(filter(None, row), "") for row in rows if len(row) > 1]
        for cells in (*rows, labels):
            bare = [cell for cell in cells if not re.search(r"\d|: ?\S", cell)]
            # "Ganger" may head a column of names, but in a list it is a type.
            named = {headings.heading(cell)[0] for cell in bare if not is_type(cell)}
            if headings.score(bare) and named & {"Name", "Type"}:
                return True
    return False


class _Reader:
    def __init__(self) -> None:
        self.fighters: list[_Fighter] = []
        self.facts: dict[str, str] = {}
        self.gang_lists: dict[str, list[str]] = {}
        self.doubts: Doubts = []
        self.tally = limits.Tally()
        self.current: _Fighter | None = None
        self.section = ""  # a status or a list, from the heading above
        self.usual_type = ""  # from a heading such as "Gangers"
        self.stat_columns: list[str] = []

    def begin(self, parts: Parts) -> _Fighter:
        limits.check_fighters(sum(each.parts.count for each in self.fighters) + parts.count)
        if self.section in headings.FLAG_COLUMNS:
            parts.status = parts.status or self.section
        else:
            self.section = ""
        self.current = _Fighter(parts)
        self.fighters.append(self.current)
        self.add_things(self.current, parts.things)
        return self.current

    def add_things(self, fighter: _Fighter, things: list[str], column: str = "") -> None:
        owner = fighter.parts.name or fighter.parts.type
        for thing in things:
            name, count = values.quantity(thing)
            nickname, real_name = split_suffix(name)
            if not column_for(nickname) and is_belonging(real_name):
                self.doubts.append((owner, f"“{nickname}” is taken for a name for {real_name}"))
                name = real_name
            kind = column if column in ("Skills", "Injuries") else column_for(name)
            kind = kind if kind in ("Skills", "Injuries") else "Wargear"
            if not values.is_nothing(name):
                self.tally.add(fighter.lists.setdefault(kind, []), name, count, owner)

    def add_to_the_gang(self, column: str, text: str) -> None:
        held = self.gang_lists.setdefault(column, [])
        for piece in values.split_list(text):
            if column == "Stash" and list_lines.cost_in(piece) is not None:
                self.facts["Gang credits"] = piece
            else:
                self.tally.add(held, *values.quantity(piece), "the gang")

    def read_of_a_fighter(self, column: str, text: str) -> bool:
        fighter = self.current
        is_typed = fighter is not None and fighter.parts.type
        if column == "Name":
            if fighter and not fighter.parts.name and not fighter.lists:
                fighter.parts.name = text
            else:
                self.begin(list_lines.fighter_in(text, "") or Parts(name=text))
        elif column in ("Type", "Category"):
            text = _RANKS.get(text.casefold(), text)
            if fighter and column == "Category" and is_typed and not fighter.lists:
                return True  # The type says as much.
            (fighter if fighter and not is_typed else self.begin(Parts())).parts.type = text
        elif fighter is None:
            return False
        elif column in ("Weapons", "Wargear", "Skills", "Injuries"):
            self.add_things(fighter, list_lines.things_in(list_lines.pieces(text)), column)
        elif column == "Cost" and list_lines.cost_in(text) is not None:
            fighter.parts.cost, fighter.parts.is_cost_last = list_lines.cost_in(text), True
        elif column == "XP" and values.number_in(text) is not None:
            fighter.parts.xp = values.whole(fighter.parts.name, "XP", text)
        elif column == "Status":
            fighter.parts.status = text
        elif column == "Notes":
            fighter.notes.append(text)
        else:
            return False
        return True

    def read_labelled(self, text: str, follows_a_gap: bool) -> bool:
        found = _LABELLED.fullmatch(text)
        if not found or not found[2] or is_type(found[1]):
            return False
        column, value = headings.label(found[1]), found[2].strip()
        figure = list_lines.cost_in(value.partition("/")[0])
        is_the_fighters = self.current is not None and not follows_a_gap
        if is_the_fighters and self.current and self.current.parts.cost is None:
            if found[1].casefold() in ("credits", "rating", "total", "total cost"):
                column = "Cost"
        elif column == "Cost" and (headings.is_total(found[1]) or not self.current):
            column = "Gang rating"
        if column in _GANG_FIGURES and figure is not None:
            self.facts[column] = str(figure)
        elif column in ("Stash", "Territories"):
            self.add_to_the_gang(column, value)
        elif column == "Gang":
            self.read_title(value)
        elif column in ("Gang type", "Alignment", "Edition"):
            self.facts[column] = value
        else:
            return self.read_of_a_fighter(column, value)
        return True

    def read_profile(self, text: str) -> bool:
        cells = text.replace("|", " ").split()
        columns = [headings.heading(cell)[0] for cell in cells]
        if len(cells) >= 9 and set(columns) <= set(headings.PROFILE_COLUMNS):
            self.stat_columns = columns
            return True
        if self.current is None:
            return False
        pairs = _STAT.findall(text)
        if len(pairs) >= 4:
            self.current.profile |= {headings.heading(key)[0]: value for key, value in pairs}
            return True
        if len(cells) >= 9 and all(re.fullmatch(r"\d\d?[+\"”]?|-", cell) for cell in cells):
            for keys in (self.stat_columns, *headings.PROFILES):
                if len(keys) == len(cells):
                    self.current.profile = dict(zip(keys, cells, strict=True))
                    return True
        return False

    def read_heading(self, text: str) -> bool:
        words = split_suffix(text)[0].rstrip(": ")
        section = headings.section(words)
        is_plural = re.fullmatch(r"\D+[^s]s", words.casefold())
        if is_plural and list_lines.is_only_a_type(words):
            self.usual_type, self.section, self.current = words[:-1], "", None
        elif section and not is_type(words):
            self.section = section
            if section not in ("Weapons", "Wargear", "Skills", "Injuries"):
                self.current = None
        else:
            return False
        return True

    def read_title(self, text: str) -> None:
        """Such as "Night Shift (Escher)" or "Escher - Night Shift - 1000 credits"."""
        names: list[str] = []
        for piece in list_lines.pieces(re.sub(r"[()]", " | ", text)):
            if known_names.is_gang_type(piece):
                self.facts.setdefault("Gang type", piece)
            elif editions.called(piece) and ("Gang" in self.facts or names):
                self.facts.setdefault("Edition", piece)
                self.doubts.append(("Edition", f"taken from “{piece}” in the title"))
            elif list_lines.cost_in(piece) is not None:
                self.doubts.append(("The title", cards.not_read(piece)))
            else:
                names.append(piece)
        is_named_first = bool(names) and not known_names.is_gang_type(text.partition(" · ")[0])
        if is_named_first and "Gang" in self.facts and "Gang type" in self.facts:
            # What came before a title that names the type was only talk.
            self.doubts.append(("The list", cards.not_read(self.facts.pop("Gang"))))
        for name in names:
            if self.facts.setdefault("Gang", name) != name:
                self.doubts.append(("The title", cards.not_read(name)))

    def read_fighter(self, text: str, is_under: bool) -> bool:
        parts = list_lines.fighter_in(text, self.usual_type)
        if parts is None:
            return False
        if self.current and not parts.name and known_names.is_pet(parts.type):
            return False  # It is on its owner's list.
        if self.current and is_under and parts.type == self.usual_type and not parts.things:
            return False  # It is gear that we do not know, with its price.
        above = self.current.parts if self.current else None
        if self.current and above and not self.current.lists:
            if not above.type and not parts.name:  # The name was on a line of its own.
                parts.name = above.name
                self.fighters.pop()
            elif not above.name and above.cost is None and (parts.name or parts.cost):
                self.fighters.pop()  # That was a heading, such as "Leader".
        self.begin(parts)
        return True

    def read_other(self, text: str, is_under: bool, following: str) -> None:
        things = list_lines.things_in(list_lines.pieces(text))
        known = sum(bool(column_for(each)) for each in things)
        is_short = len(text.split()) <= _LONGEST_TITLE and text[-1] not in ".!?"
        below = list_lines.fighter_in(following, "") if is_short and not known else None
        is_a_name = below is not None and not below.name and not is_under
        names_the_type = any(map(known_names.is_gang_type, re.split(r"[-–—(),:|·]", text)))
        if left_over := _LEFT_OVER.fullmatch(text.casefold()):
            self.facts["Gang credits"] = left_over[1]
        elif spent := _SPENT.fullmatch(text.casefold()):
            self.facts["Gang rating"] = spent[1]
        elif self.section in ("Stash", "Territories") and (is_short or known):
            self.add_to_the_gang(self.section, text)
        elif not self.fighters and (names_the_type or (is_short and "Gang" not in self.facts)):
            self.read_title(text)
        elif self.current and list_lines.cost_in(text) is not None:
            self.read_of_a_fighter("Cost", text)
        elif self.current and (2 * known >= max(1, len(things)) or (is_under and is_short)):
            self.add_things(self.current, _with_their_prices(things), self.section)
        elif is_a_name and len(text.split()) <= 4:
            self.begin(Parts(name=text.rstrip(":")))
        elif self.current:
            self.current.notes.append(text)
            owner = self.current.parts.name or self.current.parts.type
            self.doubts.append((owner, f"“{text[:60]}” went into the notes"))
        else:
            self.doubts.append(("The list", cards.not_read(text)))

    def read(self, written: list[str]) -> None:
        lines = []
        for text, is_under in map(list_lines.undressed, written):
            # Several facts may share a line, as in "Credits 30 · Reputation 1".
            facts = [each.strip() for each in re.split("[·•|]", text[: list_lines.LONGEST])]
            labels = (_LABELLED.fullmatch(each) for each in facts)
            if facts[1:] and all(each and headings.gang_label(each[1]) for each in labels):
                lines += [(each, is_under) for each in facts]
            else:
                lines.append((text, is_under))
        follows_a_gap = False
        for (text, is_under), (following, _) in zip(lines, [*lines[1:], ("", False)], strict=True):
            if len(text) > list_lines.LONGEST:
                self.doubts.append(("The list", cards.not_read(text)))
            elif text and not (
                self.read_profile(text)
                or self.read_heading(text)
                or self.read_labelled(text, follows_a_gap)
                or self.read_fighter(text, is_under)
            ):
                self.read_other(text, is_under, following[: list_lines.LONGEST])
            follows_a_gap = not text

    def entries(self, fighter: _Fighter, taken: set[str]) -> list[FighterEntry]:
        parts = fighter.parts
        gear = fighter.lists.get("Wargear", [])
        cost = parts.cost
        if cost is not None and parts.count > 1 and not parts.is_cost_of_each:
            cost //= parts.count
            text = f"{parts.cost} is taken for the cost of all {parts.count} together"
            self.doubts.append((parts.type, text))
        for figure in parts.earlier_figures:
            text = f"{parts.cost} is taken for the cost, and not {figure}"
            self.doubts.append((parts.name or parts.type, text))
        has_base_cost = cost is not None and not parts.is_cost_last
        entries = []
        for _ in range(parts.count):
            name = parts.name
            if not name or parts.count > 1:
                stem = name or parts.type
                names = (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 2)))
                name = next(each for each in names if each not in taken)
            taken.add(name)
            entries.append(
                FighterEntry(
                    name=name,
                    type=parts.type or self.usual_type or "Fighter",
                    profile=cards.profile_of(name, fighter.profile, self.doubts),
                    status=parts.status,
                    cost=cost,
                    gear_cost=sum(map(list_lines.price_of, gear)) if has_base_cost else None,
                    xp=parts.xp,
                    equipment=gear or None,
                    skills=fighter.lists.get("Skills"),
                    injuries=fighter.lists.get("Injuries"),
                    notes="\n".join(fighter.notes) or None,
                )
            )
        return entries

    def edition(self) -> str | None:
        for fighter in self.fighters:
            if {"Sv", "Cl"} <= fighter.profile.keys() and fighter.profile.get("Ld", "").isdigit():
                return editions.with_profiles("with a save")
            if len(fighter.profile) == 9 and "Cl" not in fighter.profile:
                return editions.with_profiles("plain")
        stated = self.facts.get("Edition", "").casefold()
        if edition := editions.named_in(stated):
            return edition
        if stated:
            self.doubts.append(("Edition", cards.not_read(stated)))
        return None

    def figure(self, column: str) -> int | None:
        text = self.facts.get(column)
        return values.whole("the gang", column, text) if text else None


def _with_their_prices(things: list[str]) -> list[str]:
    """Mends "Boltgun - 55", which was cut at its dash."""
    found: list[str] = []
    for thing in things:
        if found and list_lines.cost_in(thing) is not None:
            found[-1] += f" ({list_lines.cost_in(thing)})"
        else:
            found.append(thing)
    return found


def read(text: str, file_name: str) -> GangEntry | None:
    """None if the text is no such list."""
    lines = visible(text).split("\n")
    if len(lines) > limits.MOST_ROWS or _is_a_table(lines):
        return None
    reader = _Reader()
    reader.read(lines)
    if not any(is_type(each.parts.type) or each.lists for each in reader.fighters):
        return None
    taken = {each.parts.name for each in reader.fighters}
    fighters = [entry for each in reader.fighters for entry in reader.entries(each, taken)]
    return GangEntry(
        origin="typed list",
        name=reader.facts.get("Gang") or file_name,
        type=reader.facts.get("Gang type", ""),
        edition=reader.edition(),
        fighters=fighters,
        alignment=reader.facts.get("Alignment"),
        credits=reader.figure("Gang credits"),
        reputation=reader.figure("Reputation"),
        stated_value=reader.figure("Gang rating"),
        stated_wealth=reader.figure("Wealth"),
        stash=reader.gang_lists.get("Stash"),
        territories=reader.gang_lists.get("Territories"),
        profiles="final",
        is_kept_elsewhere=True,
        inferred=reader.doubts,
    )
