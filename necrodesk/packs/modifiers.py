"""Checking what a scenario's modifiers name, since a misspelt one would do nothing, unnoticed."""

from collections.abc import Collection, Iterable

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.abilities import MOST_EXTRA_DICE, Ability, GiveAbility, Modifier
from necrodesk.model.asks import FAIL, ONE, PASS, SIX
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.effects import Hit
from necrodesk.packs import EditionPack
from necrodesk.packs.bounds import MOST_COUNTED
from necrodesk.packs.provisos import NEVER_TESTED
from necrodesk.packs.systems import data_folders
from necrodesk.packs.tables import values_in
from necrodesk.words import id_from


def _all_known(field: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise Refused(f"“{field}”: nothing is called “{name}”.")


def _results(pack: EditionPack, modifier: Modifier) -> set[str]:
    """The ids of the results that its roll can have."""
    edition = pack.edition
    name = "injury" if modifier.to == "recovery" else modifier.to
    table = edition.special_dice.get(name) or edition.tables.get(name)
    return {row.id for row in table.rows} if table else {PASS, FAIL, SIX, ONE}


def _check_numbers(modifier: Modifier) -> None:
    if not 0 <= modifier.extra_dice <= MOST_EXTRA_DICE:
        raise Refused(f"“extra_dice”: it must be from 0 to {MOST_EXTRA_DICE}.")
    numbers = {
        "set": modifier.set,
        "add": modifier.add,
        "at_least": modifier.at_least,
        "dice": parse(modifier.dice or "0").totals()[-1],
    }
    for field, number in numbers.items():
        if number and abs(number) > MOST_COUNTED:
            raise Refused(f"“{field}”: it reaches {number:,}, and the limit is {MOST_COUNTED}.")


def _check_modifier(pack: EditionPack, modifier: Modifier, figures: tuple[str, ...]) -> None:
    edition = pack.edition
    characteristics = [each.id for each in edition.all_characteristics]
    conditions = [f"condition:{each.id}" for each in edition.conditions]
    _all_known("to", [modifier.to], [*edition.modifiable, *characteristics, *conditions])
    _all_known("set_from", [modifier.set_from], [*characteristics, *figures])
    _all_known("uses", [modifier.uses], characteristics)
    _all_known("tests", [modifier.tests], [*characteristics, *edition.battle.fixed_tests])
    _all_known("table", [modifier.table], edition.tables)
    results = _results(pack, modifier)
    _all_known("result", [modifier.result], results)
    _all_known("reroll", modifier.reroll, results)
    _all_known("counts_as", modifier.counts_as.values(), results)
    _check_numbers(modifier)


def _around_battles(pack: EditionPack) -> list[Modifier]:
    """The systems' own, which show what can be changed before and after a battle."""
    data = tuple(
        pack.as_shipped.system_data(folder) for folder in data_folders(pack.as_shipped.edition.id)
    )
    return [each for each in values_in(data) if isinstance(each, Modifier)]


def _is_for_the_campaign(pack: EditionPack, modifier: Modifier) -> bool:
    edition = pack.edition
    if modifier.to in (*edition.modifiable, *(each.id for each in edition.all_characteristics)):
        return False
    return modifier.to in NEVER_TESTED or any(
        modifier.to == each.to for each in _around_battles(pack)
    )


def _check_campaign_modifier(pack: EditionPack, modifier: Modifier) -> None:
    """Its dice may be credits, and so may come to far more than a battle's."""
    if modifier.to == "affliction":
        # Every pack has every system's tables, though its edition may lack their conditions.
        conditions = [each.id for each in pack.edition.conditions]
        as_printed = [each.result for each in _around_battles(pack) if each.to == modifier.to]
        _all_known("result", [modifier.result], [*conditions, *as_printed])
    if parse(modifier.dice or "0").totals()[-1] > MOST_CREDITS:
        raise Refused(f"“dice”: the limit is {MOST_CREDITS:,}.")


def check_ability_part(pack: EditionPack, part: object, ability_key: str = "") -> None:
    """Of one value in a scenario, or in the ability with this key. Values of other kinds pass."""
    if isinstance(part, Modifier) and _is_for_the_campaign(pack, part):
        _check_campaign_modifier(pack, part)
    elif isinstance(part, Modifier):
        # Only a trait has a figure in brackets, which its ability calls X.
        _check_modifier(pack, part, ("X",) if ability_key.startswith("trait:") else ())
    elif isinstance(part, Ability):
        conditions = [f"condition:{each.id}" for each in pack.edition.conditions]
        _all_known("grants", part.grants, [*pack.abilities, *conditions])
    elif isinstance(part, GiveAbility):
        _all_known("rolled", part.rolled, [each.id for each in pack.edition.all_characteristics])
        for dice in part.rolled.values():
            _check_numbers(Modifier("", dice=dice))
    elif isinstance(part, Hit):
        for trait in part.traits:
            if trait != id_from(trait) and trait not in pack.abilities:
                raise Refused(f"“traits”: give the id, “{id_from(trait)}”, and not “{trait}”.")
