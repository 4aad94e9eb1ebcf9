"""Munda Manager's print page, in its Roster view."""

import re

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.exchange import editions, values
from necrodesk.exchange.entries import FighterEntry, GangEntry, GearEntry
from necrodesk.exchange.limits import Tally, check_fighters
from necrodesk.exchange.other_tools import cards, known_names
from necrodesk.exchange.other_tools.cards import Doubts
from necrodesk.exchange.other_tools.pages import Line, Page

ADVICE = (
    "On the gang's print page, choose Roster, tick Fighters in Recovery, and save it as "
    "“Web page, complete”, or select all and copy."
)
_TOTAL = re.compile(r"(Credits|Rating|Wealth|Reputation|Trade Points) ?: ?(-?[\d,]+)")
_COST = re.compile(r"Rating ?: ?(-?[\d,]+)$")
_LABELLED = re.compile(r"([A-Z][A-Za-z ]{2,20}?) ?: ?(.*)")
_LAST_BRACKETS = re.compile(r"(.+?) ?\(([^()]*)\)")
WEAPON_HEADINGS = ("Weapon", "Crew Weapon", "Vehicle Weapon", "S")
_BOXES = re.compile(r"[-–—]|No weapons.*|[A-Za-z/ ]{1,20}")  # to be ticked on paper


def _is_headings(line: Line) -> bool:
    return line.cells[:2] == ["ID", "Name"] and "Wargear, Lasting Injuries" in line.text


def is_page(page: Page) -> bool:
    return any(map(_is_headings, page.lines))


def _weapon(line: Line) -> tuple[list[GearEntry], int]:
    """Such as "Boltgun (MC) (Mono-sight) (x2)", as the weapon and its extras, and how many."""
    name, count = values.quantity(line.cells[0])
    name, is_master_crafted, after = name.partition("(MC)")
    extras = ["Master-crafted"] if is_master_crafted else []
    extras += values.split_list(after.strip(" ").removeprefix("(").removesuffix(")"))
    weapon = GearEntry(name.strip(), profile=cards.weapon_cells(line))
    return [weapon, *(GearEntry(each, is_part=True) for each in extras)], count


def weapons_in(rows: list[Line], owner: str, tally: Tally) -> list[GearEntry]:
    groups: list[tuple[list[GearEntry], int]] = []
    for line in rows:
        name = line.cells[0]
        above = groups[-1][0] if groups else []
        if above and name.startswith("-"):
            above.append(GearEntry(name.lstrip("- "), is_part=True))
            continue
        gear, count = _weapon(line)
        tally.add([], gear[0].name, count, owner)
        if above and name.split()[0] == above[0].name.partition(" ")[0]:
            gear[0] = replace(gear[0], is_part=None)  # It may be a further profile.
        groups.append((gear, count))
    return [each for gear, count in groups for each in gear * count]


def _fighter(name: str, cost: str, lines: list[Line], doubts: Doubts, tally: Tally) -> FighterEntry:
    """`lines` are those after the cost."""
    statline = next(iter(cards.statlines(lines)), None)
    if statline is None or not statline.start:
        raise Refused(f"it is a Munda Manager page, but {name[:40]} has no profile. {ADVICE}")
    kind, *subtypes = (each.strip() for each in lines[0].text.split("•"))
    lists: dict[str, list[str]] = {"Skills": [], "Wargear": [], "Rules": [], "Lasting Injuries": []}
    rows = []
    for line in lines[statline.end :]:
        others = line.cells
        if line.cells[0] in WEAPON_HEADINGS:
            continue
        if cards.is_weapon_row(line):
            # Bare text runs the next cell of the roster on from the last weapon.
            others = [cell for cell in line.cells[1:] if _LABELLED.fullmatch(cell)]
            rows.append(Line([cell for cell in line.cells if cell not in others]))
        for cell in others:
            found = _LABELLED.fullmatch(cell)
            if found and found[1] in lists:
                lists[found[1]] += cards.names_in(found[2], name, tally)
            elif not _BOXES.fullmatch(cell) and not cell.isdigit():
                doubts.append((name, cards.not_read(cell)))
    written = FighterEntry(
        name=name,
        type=kind or "Fighter",
        profile=cards.profile_of(name, statline.cells, doubts),
        cost=values.whole(name, "Rating", cost, signed=True),
        gear=weapons_in(rows, name, tally),
    )
    return completed(written, subtypes, lists)


def completed(
    fighter: FighterEntry, subtypes: list[str], lists: dict[str, list[str]]
) -> FighterEntry:
    """With what both views list in the same way."""
    has_saves = {"WS", "Sv"} <= fighter.profile.keys()
    return replace(
        fighter,
        category="" if has_saves else "".join(subtypes[:1]),
        subtypes=values.split_list(",".join(subtypes)) if has_saves else None,
        equipment=[],
        gear=[*fighter.gear, *map(GearEntry, lists["Wargear"])],
        skills=lists["Skills"],
        injuries=lists["Lasting Injuries"],
        rules=lists["Rules"],
    )


def once_each(fighters: list[FighterEntry], doubts: Doubts) -> list[FighterEntry]:
    """A fighter may come once for each loadout, whose name follows theirs in brackets."""
    kept: list[FighterEntry] = []
    with_loadouts = set()
    for each in fighters:
        found = _LAST_BRACKETS.fullmatch(each.name)
        if not found:
            kept.append(each)
        elif (found[1], each.type) in with_loadouts:
            doubts.append((found[1], f"the further loadout {cards.not_read(found[2])}"))
        else:
            with_loadouts.add((found[1], each.type))
            text = f"“{found[2]}” is taken for a loadout, and gear outside it is not on the page"
            doubts.append((found[1], text))
            kept.append(replace(each, name=found[1], equipment=None))
    return kept


def _fighters(lines: list[Line], doubts: Doubts) -> list[FighterEntry]:
    costs = [at for at, line in enumerate(lines) if at and _COST.fullmatch(line.text)]
    check_fighters(len(costs))
    tally = Tally()
    fighters = []
    for at, following in zip(costs, [*costs[1:], len(lines) + 1], strict=False):
        cost = lines[at].text.partition(":")[2].strip()
        below = lines[at + 1 : following - 1]
        fighters.append(_fighter(lines[at - 1].cells[-1], cost, below, doubts, tally))
    return once_each(fighters, doubts)


def _name_and_type(above: list[Line], doubts: Doubts) -> tuple[str, str]:
    """The two lines before the totals. The type may have an origin and variants after it."""
    texts = [line.text for line in above]
    first_total = next((at for at, text in enumerate(texts) if "Credits" in text), len(texts))
    name, written = ["", "", *texts[:first_total]][-2:]
    kind = re.split(r" ?[—(]", written)[0]
    if kind != written and not known_names.is_gang_type(written):
        doubts.append(("Gang type", cards.not_read(written.removeprefix(kind).strip(" —"))))
        return name, kind
    return name, written


def read(page: Page, file_name: str) -> GangEntry:
    top = next(at for at, line in enumerate(page.lines) if _is_headings(line))
    above = page.lines[:top]
    doubts: Doubts = []
    fighters = _fighters(page.lines[top + 1 :], doubts)
    if not fighters:
        raise Refused(f"it is a Munda Manager page with no fighters on it. {ADVICE}")
    name, kind = _name_and_type(above, doubts)
    doubts.append(("The page", "gives no XP, no Stash, and nobody's Recovery or death"))
    return gang_of(name or file_name, kind, fighters, above, doubts)


def gang_of(
    name: str, kind: str, fighters: list[FighterEntry], above: list[Line], doubts: Doubts
) -> GangEntry:
    """`above` are the lines that hold the gang's totals."""
    totals = {
        label: values.whole("the gang", label, figure, signed=True)
        for label, figure in _TOTAL.findall(" ".join(line.text for line in above))
    }
    if totals.get("Trade Points"):
        doubts.append(("The gang", cards.not_read(f"Trade Points: {totals['Trade Points']}")))
    for line in above:
        if line.text.startswith("Alliance:"):
            doubts.append(("The gang", cards.not_read(line.text)))
    lists_everyone = sum(each.cost or 0 for each in fighters) >= totals.get("Rating", 0)
    if not lists_everyone:
        text = "seems to leave fighters out. Choose Roster, and tick Fighters in Recovery"
        doubts.append(("The page", text))
    has_saves = any(each.subtypes is not None for each in fighters)
    edition = editions.with_profiles("with a save" if has_saves else "with rolls")
    if has_saves:
        doubts.append(("Edition", f"taken for {edition}, by its Sv"))
    return GangEntry(
        origin="Munda Manager page",
        name=name,
        type=kind,
        edition=edition,
        fighters=fighters,
        credits=totals.get("Credits"),
        reputation=totals.get("Reputation"),
        stated_value=totals.get("Rating"),
        stated_wealth=totals.get("Wealth"),
        profiles="final",
        is_kept_elsewhere=True,
        lists_everyone=lists_everyone,
        inferred=doubts,
    )
