"""Refusing a house rule that could not be played."""

from collections.abc import Collection
from itertools import pairwise

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.alignment import Intrigue
from necrodesk.model.allies import Ally, Clause
from necrodesk.model.base import MOST_CREDITS, Value
from necrodesk.model.chems import Addiction
from necrodesk.model.choices import LastingChoice
from necrodesk.model.cycle_work import CycleAction, CyclePromotion, CycleRates, InsteadOfIncome
from necrodesk.model.effects import Injure
from necrodesk.model.house_rules import FIXED_IN_SHAPE, PLAIN_SECTIONS, Entry, HouseRules, Section
from necrodesk.model.packs import Ladder
from necrodesk.model.settlements import Location, StructureType
from necrodesk.model.system import Phase, Triumph
from necrodesk.model.territories import Territory
from necrodesk.packs import EditionPack
from necrodesk.packs.checking import LONGEST_NAME, check_entry
from necrodesk.rules.common.house.entries import SECTIONS, entries_of, has_a_carrier, name_of
from necrodesk.rules.common.house.figures import figures, has_the_shape_of

_MAY_BE_ADDED_TO = ("skills", "special_rules", "traits", "tactics")  # of the plain sections
MOST_LENT = 20  # items that one Boon lends
MOST_DICE = 20  # that a Territory's roll may be pushed to, or an Intrigue may bring


def _check_ladder(ladder: Ladder, original: Entry) -> None:
    if not isinstance(original, Ladder) or ladder.headings != original.headings:
        raise Refused("“headings”: they must stay as they are.")
    if not ladder.rows or any(len(row) != len(ladder.headings) for row in ladder.rows):
        raise Refused(f"“rows”: each needs {len(ladder.headings)} numbers.")
    if any(not 0 <= number <= MOST_CREDITS for row in ladder.rows for number in row):
        raise Refused(f"“rows”: each number must be from 0 to {MOST_CREDITS:,}.")
    for above, row in pairwise(ladder.rows):
        if row[0] <= above[0]:
            raise Refused(
                f"“{ladder.headings[0]}”: {row[0]} must be more than {above[0]} above it."
            )


def check_territory(pack: EditionPack, territory: Territory, beside: Collection[str]) -> None:
    """`beside` has the ids of its system's Territories."""
    for boon in territory.boons:
        if boon.goods and not (boon.amount.isdecimal() and int(boon.amount) <= MOST_LENT):
            raise Refused(f"“amount”: a Boon lends from 0 to {MOST_LENT} items, with no roll.")
        if boon.staff and boon.staff not in pack.catalogue.fighter_types:
            raise Refused(f"“staff”: no fighter type is called “{boon.staff}”.")
    for mishap in (territory.mishap, *(boon.mishap for boon in territory.boons)):
        if mishap and mishap.becomes and mishap.becomes not in beside:
            raise Refused(f"“becomes”: no Territory is called “{mishap.becomes}”.")
    if territory.grazing and territory.grazing not in pack.tables:
        raise Refused(f"“grazing”: no table is called “{territory.grazing}”.")
    if not territory.income:
        raise Refused("“income”: it needs a number or a roll.")
    if not 0 <= territory.most_dice <= MOST_DICE:
        raise Refused(f"“most_dice”: it must be from 0 to {MOST_DICE}.")


def _check_only_words(entry: Phase | Triumph, original: Entry) -> None:
    """The system's own code reads the rest, and the Arbitrator sets a phase's length."""
    assert isinstance(original, Phase | Triumph)
    if isinstance(entry, Triumph) and isinstance(original, Triumph):
        entry = replace(entry, status=original.status)  # It has become a house rule.
    if replace(entry, name=original.name, text=original.text) != original:
        raise Refused("Only its name and its text can be changed.")


def _check_choice(choice: LastingChoice) -> None:
    if not choice.prompt.strip():
        raise Refused("“prompt”: it needs a question.")
    for option in choice.options:
        if not 0 < len(option.name.strip()) <= LONGEST_NAME:
            raise Refused(f"“name”: each option needs from 1 to {LONGEST_NAME} characters.")
        if any(not 0 <= price <= MOST_CREDITS for price in option.prices.values()):
            raise Refused(f"“prices”: each must be from 0 to {MOST_CREDITS:,}.")


def _check_fixed_shape(entry: Value, original: Entry) -> None:
    assert isinstance(original, Value)
    if not has_the_shape_of(entry, original):
        raise Refused("Only its words and its figures can be changed. The rest must stay as it is.")
    if isinstance(entry, Clause) and not 0 <= entry.up_to <= 6:
        raise Refused("“up_to”: it is a face of a D6, or 0 for a clause that always applies.")
    if isinstance(entry, Ally) and entry.aid_roll < 0:
        raise Refused("“aid_roll”: it cannot be less than 0.")
    if isinstance(entry, Addiction) and not entry.injury.text:
        raise Refused("“text”: an injury that stays on the card needs one.")
    if isinstance(entry, Intrigue):
        if not 0 <= entry.dice <= MOST_DICE:
            raise Refused(f"“dice”: it must be from 0 to {MOST_DICE}.")
        if min((entry.rival_credits, *(each.credits for each in entry.rewards))) < 0:
            raise Refused("“credits”: a reward cannot be less than 0.")
    if isinstance(entry, LastingChoice):
        _check_choice(entry)
    is_cycle_work = isinstance(entry, CycleAction | CyclePromotion | CycleRates | InsteadOfIncome)
    if is_cycle_work or isinstance(entry, Location | StructureType):
        for figure in figures(entry):
            if isinstance(figure.value, int) and not 0 <= figure.value <= MOST_CREDITS:
                raise Refused(f"“{figure.label}”: it must be from 0 to {MOST_CREDITS:,}.")


def _check_plain(pack: EditionPack, section: Section, key: str, entry: Value) -> None:
    may_be_new = section in _MAY_BE_ADDED_TO or (
        section == "abilities" and has_a_carrier(pack, key)
    )
    if not may_be_new and key not in entries_of(pack.as_shipped, section):
        raise Refused(f"“id”: nothing in {section} is called “{key}”.")
    if not 0 < len(name_of(pack, key, entry).strip()) <= LONGEST_NAME:
        raise Refused(f"“name”: it needs from 1 to {LONGEST_NAME} characters.")
    if isinstance(entry, Injure) and not entry.text:
        raise Refused("“text”: an injury that stays on the card needs one.")
    if isinstance(entry, Territory):
        check_territory(pack, entry, pack.system_data(key.partition("/")[0]).territories)
    if isinstance(entry, Phase | Triumph):
        _check_only_words(entry, entries_of(pack.as_shipped, section)[key])
    if section in FIXED_IN_SHAPE:
        _check_fixed_shape(entry, entries_of(pack.as_shipped, section)[key])
    if isinstance(entry, Ladder):
        _check_ladder(entry, entries_of(pack.as_shipped, section)[key])
    for figure in figures(entry):
        if isinstance(figure.value, str) and not figure.is_sentence:
            try:
                parse(figure.value)
            except Refused as refusal:
                raise Refused(f"“{figure.label}”: {refusal}") from refusal


def check(pack: EditionPack, rules: HouseRules) -> None:
    """Refuses the first entry that could not be played. `pack` has them laid over it already."""
    for section in SECTIONS:
        for key, entry in rules.section(section).items():
            try:
                if section in PLAIN_SECTIONS and isinstance(entry, Value):
                    _check_plain(pack, section, key, entry)
                check_entry(pack, key, entry)
            except Refused as refusal:
                name = name_of(pack, key, entry).strip() or key
                raise Refused(
                    str(refusal) if str(refusal).startswith(name) else f"{name}: {refusal}"
                ) from refusal
