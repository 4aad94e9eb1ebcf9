"""BattleScribe's rosters, and New Recruit's, which are the same tree as XML or as JSON."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from necrodesk.errors import Refused
from necrodesk.exchange import editions, headings, limits
from necrodesk.exchange.entries import FighterEntry, GangEntry, GearEntry
from necrodesk.exchange.layouts.vocabulary import column_for, is_type
from necrodesk.exchange.other_tools import cards, known_names
from necrodesk.exchange.other_tools.cards import Doubts
from necrodesk.exchange.other_tools.nodes import Node
from necrodesk.model.packs import ProfileShape
from necrodesk.model.roster import Profile

_DICE = re.compile(r"^\[[^\]]*\] ?")  # as in "[52] Eye Injury"
_CHANGE = re.compile(r"([+-]\d) ?\"? ?([A-Za-z ]{1,20})")
_ADVANCE = re.compile(r"\[\d+ ?XP\]", re.IGNORECASE)
_STATUSES = ("Recovery", "In Recovery", "Captured", "Dead")
# Selections that only hold others, and what those others are.
_WRAPPERS = {
    "skill": "Skills",
    "skills": "Skills",
    "wyrd powers": "Skills",
    "lasting injury": "Injuries",
    "lasting injuries": "Injuries",
    "injuries": "Injuries",
    "territory": "Territories",
    "territories": "Territories",
    **dict.fromkeys(("character", "weapons", "wargear", "equipment", "trading post", "stash"), ""),
    **dict.fromkeys(("gang headquarters", "advancements", "advancement", "advances"), ""),
}
_PROFILE_TYPES = {"skill": "Skills", "injury": "Injuries", "territory": "Territories"}
_COUNTERS = ("Experience", "XP", "Credits", "Reputation", "Kills")
_ROLLED_TARGETS = ("WS", "BS", "I", "Ld", "Cl", "Wil", "Int")
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def packed_roster(data: bytes) -> bytes | None:
    """What a .rosz holds. None for a ZIP file that has no roster in it."""
    if b".ros" not in data.lower():
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            rosters = [
                part
                for part in archive.infolist()
                if part.filename.lower().endswith(".ros") and "__MACOSX" not in part.filename
            ]
            if not rosters:
                return None
            if rosters[1:]:
                raise Refused(f"it holds {len(rosters)} BattleScribe rosters. Unpack it first.")
            if sum(part.file_size for part in archive.infolist()) > limits.LARGEST_FILE:
                raise Refused("it is larger than 20 MB when unpacked.")
            with archive.open(rosters[0]) as roster:
                return roster.read(limits.LARGEST_FILE)
    except _ZIP_FAULTS as error:
        raise Refused(
            "it is a packed BattleScribe roster that is damaged or locked. Save it again."
        ) from error


def _profile_type(profile: Node) -> str:
    return (profile.text("typeName") or profile.text("profileTypeName")).casefold()


def _characteristics(profile: Node) -> dict[str, str]:
    found = profile.children("characteristics")
    return {each.text("name"): each.text("$text") or each.text("value") for each in found}


def _own_cost(selection: Node) -> int:
    """Of all of them, if it stands for several, but without what is under it."""
    name = selection.text("name")
    for cost in selection.children("costs"):
        if cost.text("name").casefold() in ("credits", "credit", "creds", "cr", "¢", "pts"):
            return cost.number("value", name) or 0
    return selection.number("points", name) or 0


def _cost(selection: Node) -> int:
    return _own_cost(selection) + sum(map(_cost, selection.children("selections")))


def _statline(selection: Node) -> dict[str, str]:
    """A fighter is told by having one. Catalogues do not all type their fighters as models."""
    for profile in selection.children("profiles"):
        cells = {headings.heading(k)[0]: text for k, text in _characteristics(profile).items()}
        if {"WS", "T"} <= cells.keys():
            return {key: cells[key] for key in cells if key and cells[key]}
    return {}


def _shape_of(statline: dict[str, str]) -> ProfileShape:
    if "Cl" not in statline:
        return "plain"
    # The old catalogues have an Sv too, but last.
    has_a_save = "Sv" in statline and not statline.get("Ld", "").endswith("+")
    return "with a save" if has_a_save else "with rolls"


class _Holdings:
    """All that is under one fighter, or under the gang's headquarters."""

    def __init__(self, owner: str, tally: limits.Tally) -> None:
        self._owner = owner
        self._tally = tally
        self.gear: list[GearEntry] = []
        self.lists: dict[str, list[str]] = {"Skills": [], "Injuries": [], "Territories": []}
        self.counters: dict[str, int] = {}
        self.changes: list[tuple[str, int]] = []  # to characteristics
        self.unread: list[str] = []
        self.status = "Active"
        self.is_specialist = False

    def add_all(self, parent: Node, kind: str = "", share: int = 1, is_part: bool = False) -> None:
        """`share` is how many fighters or weapons these selections are divided among."""
        for selection in parent.children("selections"):
            self.add(selection, kind, share, is_part)

    def add(self, selection: Node, kind: str, share: int, is_part: bool) -> None:
        written = selection.text("name")
        name = _DICE.sub("", written)
        number = selection.number("number", name)
        number = 1 if number is None else number
        count = -(-number // share)
        for profile in selection.children("profiles"):
            kind = _PROFILE_TYPES.get(_profile_type(profile), kind)
        change = _CHANGE.fullmatch(name)
        if name.casefold() in _WRAPPERS:
            self.add_all(selection, _WRAPPERS[name.casefold()], share)
        elif name in _COUNTERS:
            self.counters[name] = self.counters.get(name, 0) + count
        elif count <= 0 or not name:
            return
        elif name in _STATUSES:
            self.status = name
        elif name == "Specialist":
            self.is_specialist = True
        elif change and headings.heading(change[2])[0] in headings.PROFILE_COLUMNS:
            if kind != "Injuries":  # An injury's own effect is applied with the injury.
                self.changes.append((headings.heading(change[2])[0], int(change[1]) * count))
        elif _ADVANCE.match(written):
            if not selection.children("selections"):
                self.unread.append(written)
            self.add_all(selection, "", share)
        elif kind or (column_for(name) == "Skills" and not _own_cost(selection)):
            self._tally.add(self.lists[kind or "Skills"], name, count, self._owner)
            self.add_all(selection, kind, share)
        else:
            self._add_gear(selection, name, count, number, is_part)

    def _add_gear(self, selection: Node, name: str, count: int, number: int, part: bool) -> None:
        self._tally.add([], name, count, self._owner)
        profile = {}
        for each in selection.children("profiles")[:1]:
            if "weapon" in _profile_type(each):
                profile = {headings.weapon_heading(k): v for k, v in _characteristics(each).items()}
        price = _own_cost(selection) // number
        is_a_group = not price and not profile and not column_for(name)
        if is_a_group and selection.children("selections"):
            self.add_all(selection, "", number // count, part)
            return
        for _ in range(count):
            # Ammunition that comes with a weapon is told by having no price.
            self.gear.append(GearEntry(name, (price or None) if part else price, part, profile))
            self.add_all(selection, "", number, is_part=True)


def _changed(profile: Profile, changes: list[tuple[str, int]], written: dict[str, str]) -> Profile:
    """A gain of one lowers a target such as 4+, and raises anything else."""
    profile = dict(profile)
    for key, gain in changes:
        if profile.get(key):
            is_target = key in _ROLLED_TARGETS and written[key].endswith("+")
            profile[key] = min(30, max(1, profile[key] + (-gain if is_target else gain)))
    return profile


class _Reader:
    def __init__(self) -> None:
        self.tally = limits.Tally()
        self.doubts: Doubts = []
        self.fighters: list[FighterEntry] = []
        self.editions: list[str | None] = []
        self.gang = _Holdings("the gang", self.tally)
        self.house = ""  # where it is a choice, and not the catalogue

    def add_fighter(self, selection: Node, share: int) -> None:
        kind = selection.text("name") or "Fighter"
        name = selection.text("customName")
        if not name or share > 1:
            stem = name or kind
            taken = {each.name for each in self.fighters}
            names = (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 2)))
            name = next(each for each in names if each not in taken)
            self.doubts.append((name, "has no name of their own in the roster"))
        held = _Holdings(name, self.tally)
        held.add_all(selection, share=share)
        cards.count_gear(held.gear, name, limits.Tally())
        written = _statline(selection)
        if written:
            self.editions.append(editions.with_profiles(_shape_of(written)))
            if _shape_of(written) != "with a save":
                written.pop("Sv", "")  # It comes from armour.
        counters = held.counters
        xp = counters.pop("Experience", counters.pop("XP", None))
        kills = counters.pop("Kills", None)
        for text in (*held.unread, *held.lists["Territories"], *counters):
            self.doubts.append((name, cards.not_read(text)))
        self.fighters.append(
            FighterEntry(
                name=name,
                type="Specialist" if held.is_specialist and kind == "Ganger" else kind,
                profile=_changed(
                    cards.profile_of(name, written, self.doubts), held.changes, written
                ),
                status=held.status,
                cost=_cost(selection) // share,
                xp=xp,
                kills=kills,
                equipment=[],
                gear=held.gear,
                skills=held.lists["Skills"],
                injuries=held.lists["Injuries"],
                notes=selection.paragraphs("customNotes") or None,
            )
        )

    def add(self, selection: Node) -> None:
        name = selection.text("name")
        chosen = [name, *(each.text("name") for each in selection.children("selections"))]
        if _statline(selection) or selection.text("type") == "model" or is_type(name):
            count = max(1, selection.number("number", name) or 1)
            limits.check_fighters(len(self.fighters) + count)
            for _ in range(count):
                self.add_fighter(selection, count)
        elif any(map(_statline, selection.children("selections"))):  # a unit of them
            for each in selection.children("selections"):
                self.add(each)
        elif any(map(known_names.is_gang_type, chosen)):
            self.house = next(filter(known_names.is_gang_type, chosen))
        else:
            self.gang.add(selection, "", 1, is_part=False)


def _forces(parent: Node) -> Iterator[Node]:
    for force in parent.children("forces"):
        yield force
        yield from _forces(force)


def read(roster: Node, file_name: str) -> GangEntry:
    tool = "New Recruit" if "newrecruit" in roster.text("generatedBy") else "BattleScribe"
    game = roster.text("gameSystemName")
    if game and not re.search(r"munda|underhive|gang war|\bn\d\d\b|nce", game, re.IGNORECASE):
        raise Refused(f"it is a {tool} roster for {game}. Choose a roster for Necromunda.")
    reader = _Reader()
    forces = list(_forces(roster))
    for force in forces:
        for selection in force.children("selections"):
            reader.add(selection)
    if not reader.fighters:
        raise Refused(f"it is a {tool} roster with no fighters. Add them, and save it again.")
    held = reader.gang
    cards.count_gear(held.gear, "the Stash", limits.Tally())
    credits = held.counters.pop("Credits", None)
    reputation = held.counters.pop("Reputation", None)
    for text in (*held.unread, *held.lists["Skills"], *held.lists["Injuries"], *held.counters):
        reader.doubts.append(("The gang", cards.not_read(text)))
    if forces[1:]:
        reader.doubts.append(("The roster", f"its {len(forces)} forces are taken for one gang"))
    stashed = sum(each.price or 0 for each in held.gear)
    total = _own_cost(roster)
    return GangEntry(
        origin=f"{tool} roster",
        name=roster.text("name") or file_name,
        type=reader.house or cards.without_book(forces[0].text("catalogueName")),
        edition=max(reader.editions, key=reader.editions.count, default=None),
        fighters=reader.fighters,
        credits=credits,
        reputation=reputation,
        stated_value=total - stashed if total else None,
        stash=[] if held.gear or credits is not None else None,
        stash_gear=held.gear,
        territories=held.lists["Territories"] or None,
        notes=roster.paragraphs("customNotes") or None,
        profiles="as hired",
        is_kept_elsewhere=True,
        inferred=reader.doubts,
    )
