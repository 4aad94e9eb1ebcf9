"""The page for a system's Territories, with their income and Boons."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox

from necrodesk.gui.own_systems.draft import (
    Draft,
    Page,
    choice,
    dice_in,
    entry_picker,
    hint,
    needed,
    number,
    typed,
    unused_id,
)
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.basics import Label, Part, row
from necrodesk.gui.widgets.fields import Labelled, text_field, tick_box
from necrodesk.model.system import SystemRules
from necrodesk.model.territories import Boon, Territory
from necrodesk.rules.own_systems.checking import MOST_TERRITORIES
from necrodesk.rules.own_systems.copying import shipped_territories, territories_of
from necrodesk.words import dotted, with_article

_COUNTS = {
    "founded_with": "Rolled at founding",
    "rolled_on_joining": "Rolled on joining",
    "pool_per_gang": "In the pool for each gang",
}


def _whose(draft: Draft, boon: Boon) -> str:
    house = draft.pack.catalogue.gang_types.get(boon.house)
    said = dotted(
        house.name if house else boon.house,
        {True: "Outlaws", False: "Law-abiding", None: ""}[boon.outlaw],
        f"with {boon.beside.replace('-', ' ').title()}" if boon.beside else "",
        f"with {boon.links} linked" if boon.links else "",
        "if Ruined" if boon.ruined else "",
    )
    return said or "Any holder"


def _boon_lines(draft: Draft, territory: Territory) -> Lines[Boon]:
    kinds = {"income": "Credits", "reputation": "Reputation"}
    kinds |= {each.id: each.name for each in draft.system.resources}
    kinds["special"] = "A rule in words"

    def line(given: Boon | None, label: str) -> Line[Boon]:
        boon = given or Boon("income")
        kind = choice(f"Kind of {label}", kinds, boon.kind)
        amount = text_field(f"Amount of {label}", boon.amount, "D6x10")
        text = text_field(f"Text of {label}", boon.text)

        def fit_the_amount() -> None:
            is_as_given = given is not None and kind.key == given.kind
            amount.setEnabled(bool(boon.amount) if is_as_given else kind.key != "special")
            amount.setPlaceholderText("D6x10" if amount.isEnabled() else "")

        def value() -> Boon:
            start = boon
            if kind.key != boon.kind:
                start = Boon(kind.key, "", "", boon.house, boon.outlaw, boon.beside, boon.ruined)
                start = replace(start, links=boon.links)
            dice = dice_in(amount) if amount.isEnabled() else start.amount
            is_only_words = start == Boon("special")
            return replace(start, amount=dice, text=needed(text) if is_only_words else typed(text))

        kind.currentIndexChanged.connect(fit_the_amount)
        fit_the_amount()
        return Line((kind, amount, text, Label(_whose(draft, boon), "small")), value)

    return Lines("Boon", {"Boon": 2, "Amount": 1, "Text": 5, "For": 0}, line, territory.boons)


def _fields_of(draft: Draft, territory: Territory) -> tuple[list[Part], Callable[[], Territory]]:
    name = text_field(f"{draft.system.holdings.one}'s name", territory.name)
    if draft.system.holdings.owned:
        income = text_field("Income", territory.income, "D6x10")
        text = text_field("Text", territory.text)
        return [Labelled(name, income, text)], lambda: replace(
            territory, name=needed(name), income=dice_in(income), text=typed(text)
        )
    boons = _boon_lines(draft, territory)
    note = hint("A gang has one Boon of each kind: the last in this list that is for it.")
    return [Labelled(name), boons, note], lambda: replace(
        territory, name=needed(name), boons=boons.values()
    )


def _add_one(draft: Draft, system: SystemRules) -> SystemRules:
    key = draft.in_view[system.holdings.one] = unused_id("own", territories_of(draft.pack, system))
    new = Territory(f"A new {system.holdings.one}", "D6x10", status="house rule")
    if not system.holdings.owned:
        new = replace(new, income="0", boons=(Boon("income", amount="D6x10"),))
    return replace(system, territories=system.territories | {key: new})


def _without(draft: Draft, key: str, system: SystemRules) -> SystemRules:
    """One of the book's is as the book has it again."""
    kept = {other: each for other, each in system.territories.items() if other != key}
    system = replace(system, territories=kept)
    known = territories_of(draft.pack, system)
    not_dealt = tuple(each for each in system.holdings.not_dealt if each in known)
    return replace(system, holdings=replace(system.holdings, not_dealt=not_dealt))


def territories(draft: Draft) -> Page:
    system, rules = draft.system, draft.system.holdings
    known, shipped = territories_of(draft.pack, system), shipped_territories(draft.pack, system)
    key, picker = entry_picker(
        draft,
        rules.one,
        {key: each.name for key, each in sorted(known.items(), key=lambda pair: pair[1].name)},
        (f"Add {with_article(rules.one)}", lambda system: _add_one(draft, system)),
        lambda key: "Back to the book" if key in shipped else "Remove it",
        lambda key, system: _without(draft, key, system),
    )
    counts: dict[str, QSpinBox] = {}
    for field, words in _COUNTS.items():
        if getattr(rules, field):
            counts[field] = number(words, 1, MOST_TERRITORIES, getattr(rules, field))
    parts, territory_typed = _fields_of(draft, known[key])
    dealt = tick_box("It can be dealt", key not in rules.not_dealt)
    if rules.pool_per_gang and not rules.pool_is_rolled:
        picker.append(dealt)
    elif rules.table:
        parts.append(hint("A Territory comes into play by its row on the Territory table page."))

    def read() -> SystemRules:
        own, territory = dict(system.territories), territory_typed()
        if territory != known[key]:
            own[key] = replace(territory, status="house rule")
        not_dealt = rules.not_dealt
        if dealt.isChecked():
            not_dealt = tuple(each for each in not_dealt if each != key)
        elif key not in not_dealt:
            not_dealt = (*not_dealt, key)
        numbers = {field: box.value() for field, box in counts.items()}
        holdings = replace(rules, not_dealt=not_dealt, **numbers)
        return replace(system, territories=own, holdings=holdings)

    return Page([Labelled(*counts.values(), across=3), row(*picker), *parts], read)
