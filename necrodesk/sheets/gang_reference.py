"""The reference sheet: only the rules that these fighters have, each with its short effect."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from necrodesk.model.base import SourceTrust
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.fittings import accessories_on, fitted_line
from necrodesk.rules.common.tactics.timing import timing_in_words
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Entry, status_chip
from necrodesk.sheets.document import Block, Cell, Column, Document, Grid, Paragraph, section
from necrodesk.sheets.gang_tactics import tactic_rows
from necrodesk.words import dotted, signed, unbracketed

_LONGEST_NAMES = 100  # characters, which is about three lines
_COLUMNS = (
    Column("Name", share=0, least=36),
    Column("Effect", least=90),
    Column("Who", "list", share=0, least=44),
)


def _with_doubt(text: str, status: SourceTrust | None) -> str:
    return f"{text} ({status})" if text and status not in (None, "confirmed") else text


def _traits(play: Play, fighter: Fighter) -> Iterator[Entry]:
    traits = play.pack.catalogue.traits
    names: dict[str, str] = {}
    for item in fighter.items:
        for own in item.profiles:
            profile = fitted_line(play, own, accessories_on(item, fighter.items))
            names.update(zip(profile.trait_ids, map(unbracketed, profile.traits), strict=False))
    for trait_id, name in names.items():
        known = traits.get(trait_id)
        yield Entry(name, _with_doubt(known.text, known.status) if known else "")


def _skills(play: Play, fighter: Fighter, powers: bool = False) -> Iterator[Entry]:
    statuses = play.pack.catalogue.skill_statuses
    for skill in fighter.skills:
        if skill.power == powers:
            yield Entry(skill.name, _with_doubt(skill.text, statuses.get(skill.source)))


def _wargear(play: Play, fighter: Fighter) -> Iterator[Entry]:
    catalogue = play.pack.catalogue
    for item in fighter.items:
        if not (item.profiles or item.kind == "pet" or item.source in catalogue.traits):
            goods = catalogue.goods.get(item.source)
            text = dotted(f"Save {item.save}" if item.save else "", item.text)
            yield Entry(item.name, _with_doubt(text, goods.status if goods else None))


def _injuries(play: Play, fighter: Fighter) -> Iterator[Entry]:
    listed = {each.id for each in play.pack.edition.injuries}
    for injury in (*fighter.injuries, *fighter.lasting_damage):
        changes = ", ".join(f"{key} {signed(steps)}" for key, steps in injury.changes.items())
        text = injury.text or changes
        if not text and injury.source in listed:
            text = "No lasting effect"
        yield Entry(injury.name, text)


def _rules(play: Play, fighter: Fighter) -> Iterator[Entry]:
    catalogue = play.pack.catalogue
    for rule in catalogue.all_rules(fighter):
        known = catalogue.special_rule(rule.source)
        yield Entry(rule.name, _with_doubt(known.text, known.status) if known else "")


def _subtypes(play: Play, fighter: Fighter) -> Iterator[Entry]:
    for each in play.pack.catalogue.known_subtypes(fighter.subtypes_in("")):
        if each.text:
            yield Entry(each.name, _with_doubt(each.text, each.status))


def _tactics(play: Play, gang: Gang) -> list[Block]:
    """Those that the edition keeps on the roster."""
    if play.pack.prebattle.tactics is None:
        return []
    rows = []
    for tactic in tactic_rows(play, gang):
        card = play.pack.catalogue.tactics.get(tactic.id)
        text = _with_doubt(tactic.help, card.status if card else None)
        rows.append((Cell(tactic.title, strong=True), text, timing_in_words(card) if card else ""))
    return section("Gang Tactics", Grid((*_COLUMNS[:2], Column("When", share=0, least=44)), rows))


_SECTIONS: dict[str, Callable[[Play, Fighter], Iterable[Entry]]] = {
    "Weapon traits": _traits,
    "Skills": _skills,
    "Wyrd Powers": lambda play, fighter: _skills(play, fighter, powers=True),
    "Wargear": _wargear,
    "Injuries": _injuries,
    "Subtypes": _subtypes,
    "Special rules": _rules,
}


def _who(holders: Sequence[Fighter], everyone: Sequence[Fighter]) -> str:
    """By name or, where that would run down the page, by the number on each card."""
    if len(holders) == len(everyone) > 2:
        return "Everyone"
    names = ", ".join(each.name for each in holders)
    if len(names) <= _LONGEST_NAMES or len({each.number for each in everyone}) < len(everyone):
        return names
    return "Nos. " + ", ".join(map(str, sorted(each.number for each in holders)))


def gang_reference(play: Play, gang: Gang, fighters: Sequence[Fighter]) -> Document:
    statuses = ((each.name, status_chip(play, each)) for each in fighters)
    away = ", ".join(f"{name} ({chip.text})" for name, chip in statuses if chip)
    blocks: list[Block] = [Paragraph(away, "Status")] if away else []
    unknown = False
    for title, entries in _SECTIONS.items():
        holders: dict[Entry, list[Fighter]] = defaultdict(list)
        for fighter in fighters:
            for entry in dict.fromkeys(entries(play, fighter)):
                holders[entry].append(fighter)
        rows = [
            (Cell(entry.name, strong=True), entry.text, _who(some, fighters))
            for entry, some in sorted(holders.items(), key=lambda pair: pair[0].name.casefold())
        ]
        blocks += section(title, Grid(_COLUMNS, rows))
        unknown = unknown or any(not entry.text for entry in holders)
    blocks += _tactics(play, gang)
    if unknown:
        blocks.append(
            Paragraph("Necrodesk lacks the effects left blank. Copy them from your book.")
        )
    blocks = blocks or [
        Paragraph("These fighters have no traits, skills, injuries or special rules.")
    ]
    subtitle = dotted("Reference sheet", gang.type_name, play.campaign.name)
    return Document(gang.name, subtitle, blocks, gang.colour)
