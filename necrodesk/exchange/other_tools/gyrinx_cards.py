"""What a Gyrinx card has under its profile: labelled lists, and a table of weapons."""

import re

from msgspec.structs import replace

from necrodesk.exchange import values
from necrodesk.exchange.entries import GearEntry
from necrodesk.exchange.layouts.vocabulary import column_for
from necrodesk.exchange.limits import Tally
from necrodesk.exchange.other_tools import cards
from necrodesk.exchange.other_tools.cards import Doubts
from necrodesk.exchange.other_tools.pages import Line

_PRICE = re.compile(r"(?:\( ?| )(\+)? ?(-?\d{1,6}) ?¢ ?\)?$")
_LABELS = ("Rules", "XP", "Skills", "Powers", "Gear", "Injuries", "Advancements", "Effect")
_ONLY_EXPLAINING = ("Effect", "Dismissed Choices")
_INJURIES = re.compile(r"injur|damage|glitch", re.IGNORECASE)


def is_placeholder(text: str) -> bool:
    return values.is_nothing(text) or text.startswith(("No ", "(", "Empty"))


def priced(text: str, is_part: bool | None = False) -> GearEntry:
    """Such as "Boltgun (55¢)". What was bought for a weapon has a plus: "(+5¢)"."""
    found = _PRICE.search(text)
    if not found or not found.start():
        return GearEntry(text, is_part=is_part)
    return GearEntry(text[: found.start()].strip(), int(found[2]), bool(found[1]))


def _is_weapons_heading(line: Line) -> bool:
    return line.cells[0].casefold().startswith("weapon") and "ap" in map(str.casefold, line.cells)


class CardBody:
    def __init__(self, name: str, has_saves: bool, doubts: Doubts, tally: Tally) -> None:
        self._name = name
        self._has_saves = has_saves
        self._doubts = doubts
        self._tally = tally
        self.xp = ""
        self.weapons: list[GearEntry] = []
        self.wargear: list[GearEntry] = []
        self.skills: list[str] = []
        self.injuries: list[str] = []
        self.rules: list[str] = []

    def _not_read(self, text: str) -> None:
        self._doubts.append((self._name, cards.not_read(text)))

    def _add_gear(self, names: list[str]) -> None:
        for name in names:
            if self._has_saves and column_for(name) == "Injuries":  # Its cards list them as gear.
                self.injuries.append(name)
            else:
                self.wargear.append(priced(name))

    def _add_list(self, label: str, text: str) -> None:
        if is_placeholder(text) or label in _ONLY_EXPLAINING:
            return
        names = cards.names_in(text, self._name, self._tally)
        names = [each for each in names if not each.startswith("Choose")]  # That is a link.
        if label == "XP":
            self.xp = text
        elif label == "Rules":
            self.rules += names
        elif label == "Skills" or "Powers" in label:
            self.skills += names
        elif _INJURIES.search(label):
            self.injuries += names
        elif label == "Advancements":
            said = f"the page counts its advances ({text[:20]}) but does not list them"
            self._doubts.append((self._name, f"{said}. They are in the profile and the cost"))
        elif values.number_in(text) is not None:
            self._not_read(f"{label}: {text}")
        else:
            self._add_gear(names)  # A row may be named for a category of gear.

    def _add_weapon_row(self, line: Line, above: Line, below: Line | None) -> bool:
        """False if the line is no part of the table."""
        first = line.cells[0]
        if first.startswith("+") and self.weapons:
            names = cards.names_in(first[1:], self._name, self._tally)
            self.weapons += [replace(priced(each), is_part=True) for each in names]
            return True
        if first.startswith("-") and self.weapons:
            first = first.lstrip("- ")
            line = replace(line, is_under=True)
        has_values = cards.is_weapon_row(line)
        is_priced = bool(_PRICE.search(first))
        is_marked = line.opens_group or line.is_under
        if not (has_values or is_priced or is_marked):
            if line.cells[1:]:
                return False
            follows_values = cards.is_weapon_row(above) and not _is_weapons_heading(above)
            heads_profiles = below is not None and cards.is_weapon_row(below)
            is_a_name = heads_profiles and column_for(first) == "Weapons"
            if follows_values and self.weapons and not is_a_name:
                self.weapons[-1].profile.setdefault("Traits", first)
                return True
            if not heads_profiles:
                return False
        if is_placeholder(first):
            return True
        is_part: bool | None = False if is_priced and not self._has_saves else None
        if is_marked:
            is_part = line.is_under
        name, *accessories = re.split(r" ?\+ ", first) if self._has_saves else [first]
        profile = cards.weapon_cells(line) if has_values else {}
        entry = priced(name, is_part)
        self.weapons.append(replace(entry, is_part=entry.is_part or is_part, profile=profile))
        self.weapons += [GearEntry(each, is_part=True) for each in accessories]
        return True

    def read(self, lines: list[Line]) -> None:
        label = ""  # that waits for its list on the next line
        seen = set()
        is_in_weapons = False
        for place, line in enumerate(lines):
            first = line.cells[0].rstrip(":")
            first = first.upper() if first.casefold() == "xp" else first.title()
            below = lines[place + 1] if lines[place + 1 : place + 2] else None
            if _is_weapons_heading(line):
                is_in_weapons, label = True, ""
                continue
            is_a_label = first in _LABELS and first not in seen
            if is_in_weapons and not is_a_label:
                is_in_weapons = self._add_weapon_row(line, lines[place - 1], below)
                if is_in_weapons:
                    continue
            # In bare text, the player's lore may follow the card, and have such rows of its own.
            is_a_row = len(line.cells) == 2 and first not in seen and not self.weapons
            if is_a_label or is_a_row:
                seen.add(first)
                label = "" if line.cells[1:] else first
                self._add_list(first, " ".join(line.cells[1:]))
            elif label:
                self._add_list(label, line.text)
                label = ""
            elif not is_placeholder(line.text):
                self._not_read(line.text)
