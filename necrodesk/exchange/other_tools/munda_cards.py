"""Munda Manager's print page, in its Cards view."""

import re
from itertools import pairwise

from msgspec.structs import replace

from necrodesk.exchange import values
from necrodesk.exchange.entries import FighterEntry, GangEntry, GearEntry
from necrodesk.exchange.limits import Tally, check_fighters
from necrodesk.exchange.other_tools import cards, munda_roster
from necrodesk.exchange.other_tools.cards import Doubts
from necrodesk.exchange.other_tools.pages import Line, Page

_COST = re.compile(r"(\d{1,6}|\*) ?Credits")
_TYPE = re.compile(r"([^(,]+?)(?: ?\(([^()]*)\))?(?:, .*)?")
_OWNER = re.compile(r"Owned by ([^—]+)")
_LOADOUT = re.compile(r"Loadout: ?([^—]+)")
_IN_THE_STASH = re.compile(r"(.{1,200}?) ?\((-?\d{1,6}) credits\)")
_LISTS = {
    "Wargear": "Wargear",
    "Skills": "Skills",
    "Special Rules": "Rules",
    "Rules": "Rules",
    "Last. Injuries": "Lasting Injuries",
    "Injuries": "Lasting Injuries",
}
# Boxes to tick on paper, the next card's number, and parts of labels.
_FURNITURE = re.compile(r"(?:W|FW|HP|XP| )+|\d{1,3}|Special|Starting skill missing\.")
_LONGEST_HEADER = 6  # lines between a card's cost and its profile


def _joined(lines: list[Line]) -> list[Line]:
    """A copied page has a card's cost and the word Credits on two lines."""
    joined: list[Line] = []
    for line in lines:
        if joined and line.text == "Credits" and _COST.fullmatch(f"{joined[-1].text} Credits"):
            joined[-1] = Line([f"{joined[-1].text} Credits"])
        elif line.text != "Level Up":
            joined.append(line)
    return joined


def _starts(lines: list[Line]) -> list[int]:
    """Of each card: a name, a type, a cost, and soon a profile that has XP in it."""
    profiles = {each.start for each in cards.statlines(lines) if "XP" in each.cells}
    starts: list[int] = []
    for at, line in enumerate(lines):
        if at < 2 or not _COST.fullmatch(line.text):
            continue
        if not profiles.isdisjoint(range(at + 1, at + _LONGEST_HEADER)):
            starts.append(at - 2)
    return starts


def is_page(page: Page) -> bool:
    return bool(_starts(_joined(page.lines)))


def _fighter(card: list[Line], doubts: Doubts, tally: Tally) -> FighterEntry | None:
    statline = next(iter(cards.statlines(card)), None)
    if statline is None or statline.start < 3:
        return None
    name, written_type, cost = (line.text for line in card[:3])
    remarks = " ".join(line.text for line in card[3 : statline.start])
    lists: dict[str, list[str]] = {key: [] for key in _LISTS.values()}
    rows = []
    for above, line in pairwise(card[statline.end - 1 :]):
        if above.text in _LISTS and line.text not in _LISTS and not _FURNITURE.fullmatch(line.text):
            lists[_LISTS[above.text]] += cards.names_in(line.text, name, tally)
        elif line.cells[0] in munda_roster.WEAPON_HEADINGS or line.text in _LISTS:
            continue
        elif cards.is_weapon_row(line):
            rows.append(line)
        elif not _FURNITURE.fullmatch(line.text):
            doubts.append((f"After {name}", cards.not_read(line.text)))
    kind, owner = _TYPE.fullmatch(written_type), _OWNER.search(remarks)
    loadout = _LOADOUT.search(remarks)
    fighter = FighterEntry(
        name=f"{name} ({loadout[1].strip()})" if loadout else name,  # as the Roster view has it
        type=kind[1] if kind else written_type,
        profile=cards.profile_of(name, statline.cells, doubts),
        status="Captured" if "Captured by" in remarks else None,
        cost=values.number_in(cost.removesuffix("Credits")) or 0,
        xp=values.number_in(statline.cells.get("XP", "").partition("/")[0]),
        owner=owner[1].strip() if owner else "",
        gear=munda_roster.weapons_in(rows, name, tally),
    )
    return munda_roster.completed(fighter, values.split_list(kind[2] or "") if kind else [], lists)


def _after(label: str, lines: list[Line]) -> list[str]:
    """What stands between this label and the next."""
    found: list[str] = []
    for line in lines:
        if not found and line.text.startswith(label):
            found.append(line.text.removeprefix(label).strip())
        elif found and (":" in line.text or line.text == "Additional Details"):
            break
        elif found:
            found.append(line.text)
    return list(filter(None, found))


def _without_the_gangs_cards(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The fighters' cards, and the gang's own, which may come before them or after."""
    first, *_ = starts = _starts(lines)
    for at in range(starts[-1] + 4, len(lines)):
        if lines[at].text.startswith(("Owner:", "Type:")):
            return lines[first : at - 1], lines[at - 1 :]
    return lines[first:], lines[:first]


def read(page: Page, file_name: str) -> GangEntry:
    lines, own = _without_the_gangs_cards(_joined(page.lines))
    starts = _starts(lines)
    check_fighters(len(starts))
    doubts: Doubts = [("The page", "has no profile for the dead or those in Recovery")]
    tally = Tally()
    read = [_fighter(lines[a:b], doubts, tally) for a, b in pairwise([*starts, len(lines)])]
    fighters = munda_roster.once_each([each for each in read if each], doubts)
    names = (a.text for a, b in pairwise(own) if b.text.startswith(("Owner:", "Type:")))
    kind = "".join(_after("Type:", own)[:1])
    gang = munda_roster.gang_of(next(names, file_name), kind, fighters, own, doubts)
    stash = [
        GearEntry(name.strip(), int(price))
        for name, price in _IN_THE_STASH.findall(" ".join(_after("Stash:", own)))
    ]
    cards.count_gear(stash, "the Stash", tally)
    # Nothing but their frames parts the names of Territories.
    territories = re.split(r"\n|(?<=[a-z])(?=[A-Z])", "\n".join(_after("Territories:", own)))
    return replace(
        gang,
        stash=[] if stash else None,
        stash_gear=stash,
        territories=list(filter(None, territories)) or None,
    )
