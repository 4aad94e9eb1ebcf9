"""Checking that an entry of the house rules can be played: its dice, and all that it names."""

from collections.abc import Collection
from functools import lru_cache

import msgspec

from necrodesk.dice import parse
from necrodesk.dice.expression import MOST_DICE
from necrodesk.errors import Refused
from necrodesk.model import effects, packs, scenario
from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.cycle_work import CycleAction
from necrodesk.model.effects import Table
from necrodesk.model.house_rules import Entry
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.model.scenario import MOST_GANGS, Scenario
from necrodesk.model.territories import Mishap
from necrodesk.packs import EditionPack, bounds
from necrodesk.packs.endless import check_it_ends
from necrodesk.packs.modifiers import check_ability_part
from necrodesk.packs.provisos import check_provisos
from necrodesk.packs.tables import check_table, tables_in, values_in
from necrodesk.packs.vocabulary import check_it_can_run
from necrodesk.words import listed

_TALLIES: dict[type, str] = {
    effects.When: "tally",
    effects.Each: "times",
    effects.Spawn: "per",
    scenario.Count: "of",
    scenario.Victory: "most",
    scenario.Reward: "per",
    scenario.XpReward: "per",
}
_COUNTERS = ("counter", "no_counter", "plus_counter", "after_counter")
_MARKS = (
    "mark",
    "with_mark",
    "without_mark",
    "active_mark",
    "vacant_mark",
    "old_mark",
    "captive_mark",
)
_BY_CHARACTERISTIC = (
    "characteristic",
    "plus_characteristic",
    "checks",
    "profile",
    "changes",
    "becomes",
)
_NAMED = (packs.GangType, packs.FighterType, Item, Table, effects.Row, Scenario)
LONGEST_NAME = 80
ACTION_KINDS = ("Free", "Simple", "Basic", "Double")


def _fault(field: str, text: str) -> Refused:
    return Refused(f"“{field}”: {text}")


def _known(pack: EditionPack, within: Scenario | None) -> dict[str, Collection[str]]:
    edition = pack.edition
    catalogue = pack.catalogue
    scenarios = [within] if within else pack.scenarios.values()
    marks = {mark.id for s in scenarios for mark in s.marks} | {mark.id for mark in edition.marks}
    # Some types have sets that the player picks or ranks, which are in no list of skills.
    types = pack.as_shipped.catalogue.fighter_types.values()
    sets = {
        *catalogue.learnable_sets,
        *(s for t in types for s in (*t.primary_sets, *t.secondary_sets)),
    }
    for choice in pack.as_shipped.choices.values():
        for option in choice.options:
            sets.update(option.primary_sets)
    return {
        **dict.fromkeys(_COUNTERS, frozenset(c.id for s in scenarios for c in s.counters)),
        **dict.fromkeys(_MARKS, marks),
        **dict.fromkeys(
            _BY_CHARACTERISTIC, frozenset(each.id for each in edition.all_characteristics)
        ),
        "characteristic": {
            *(c.id for c in edition.all_characteristics),
            *edition.battle.fixed_tests,
        },
        **dict.fromkeys(
            ("condition", "without_condition"), frozenset(c.id for c in edition.conditions)
        ),
        **dict.fromkeys(("goods", "or_keep", "weapon"), catalogue.goods),
        "needs": {*catalogue.goods, *pack.abilities},
        **dict.fromkeys(("primary_sets", "secondary_sets"), sets),
        **dict.fromkeys(("skills", "skill"), catalogue.skills),
    }


def _names_in(value: object) -> list[str]:
    if isinstance(value, str) and value:
        return [value]
    if isinstance(value, tuple | dict):
        return [each for each in value if isinstance(each, str)]
    return []


def least_price(part: object) -> int:
    """An upgrade that is a drawback takes credits off, and so may a swap on a list."""
    is_upgrade = isinstance(part, packs.Goods) and part.item.kind == "upgrade"
    return -MOST_CREDITS if is_upgrade or isinstance(part, packs.Listing) else 0


def _check_part(part: msgspec.Struct, known: dict[str, Collection[str]]) -> None:
    if isinstance(part, _NAMED) and not 0 < len(part.name.strip()) <= LONGEST_NAME:
        raise _fault("name", f"it needs from 1 to {LONGEST_NAME} characters.")
    for field in bounds.DICE.get(type(part), ()):
        try:
            dice = getattr(part, field)
            if dice:
                parse(dice)
            elif field in ("dice", "amount", "credits", "worth") and not isinstance(part, Modifier):
                raise Refused("it needs a number or a roll.")
        except Refused as refusal:
            raise _fault(field, str(refusal)) from refusal
    if not isinstance(part, WeaponProfile):
        for field in known.keys() & set(part.__struct_fields__):
            if field == "needs" and isinstance(part, Ability | CycleAction):
                continue  # These are abilities or states, and not the goods that an upgrade needs.
            if field == "becomes" and isinstance(part, Mishap):
                continue  # This is a Territory, and not characteristics.
            for name in _names_in(getattr(part, field)):
                if name not in known[field]:
                    raise _fault(field, f"nothing is called “{name}”.")
    for field in {"price", "cost"} & set(part.__struct_fields__):
        least = least_price(part)
        if not least <= (getattr(part, field) or 0) <= MOST_CREDITS:
            raise _fault(field, f"it must be from {least:,} to {MOST_CREDITS:,}.")
    bounds.check_numbers(part)
    if isinstance(part, Table):
        check_table(part)


@lru_cache(maxsize=2)
def _territory_ids(pack: EditionPack) -> set[str]:
    """Those of every system."""
    found: set[str] = set()
    for part in values_in(pack.parts):
        territories = getattr(part, "territories", None)
        if isinstance(territories, dict):
            found.update(territories)
    return found


@lru_cache(maxsize=2)
def _offered(book: EditionPack) -> set[str]:
    return {each.item for each in values_in(book.parts) if isinstance(each, effects.OfferItem)}


def _check_effect(
    pack: EditionPack, effect: effects.BaseEffect, territories: Collection[str]
) -> None:
    """For names that only one kind has. A misspelt one would fail in play."""
    field = ""
    names = list[str]()
    known: Collection[str] = ()
    characteristics = [each.id for each in pack.edition.all_characteristics]
    match effect:
        case effects.GainTerritory(territory=""):
            field = "table"
            names = [effect.table]
            known = pack.tables
        case effects.GainTerritory():
            field = "territory"
            names = [effect.territory]
            known = territories or _territory_ids(pack)
        case effects.OfferItem():
            field = "item"
            names = [effect.item]
            known = _offered(pack.as_shipped)
        case effects.Raise(either=()) | effects.PickGear(among=()):
            raise Refused(f"“{effect.label}” has nothing to choose from.")
        case effects.Raise():
            field = "either"
            names = list(effect.either)
            known = characteristics
        case effects.PickChange():
            field = "among"
            names = list(effect.among)
            known = characteristics
        case effects.LearnSkill(among=(_, *_)):
            field = "among"
            names = list(effect.among)
            known = pack.catalogue.learnable_sets
        case effects.PickGear():
            field = "among"
            names = list(effect.among)
            known = pack.catalogue.goods
        case effects.Check() | effects.RollOn():
            field = "purpose"
            names = [effect.purpose]
            known = pack.edition.modifiable
        case effects.Injure():
            field = "causes"
            names = [effect.causes]
            known = pack.edition.states
        case effects.Hit() if effect.by:
            raise _fault("by", "it needs a fighter's id, which only the app can supply.")
        case effects.EndBattle(winner="bystanders"):
            raise _fault("winner", "only a gang can win.")
        case effects.Sixes() if not 0 < effect.dice <= min(len(effect.results), MOST_DICE):
            raise _fault("dice", f"there are 1 to {MOST_DICE}, with a result for each.")
    for name in names:
        if name and name not in known:
            raise _fault(field, f"nothing is called “{name}”.")


def _check_action(pack: EditionPack, action: effects.Action) -> None:
    budget = pack.edition.battle.budget
    known = tuple(budget.costs) if budget else ACTION_KINDS
    if action.takes and action.takes not in known:
        kinds = listed(known, "or")
        raise _fault("takes", f"“{action.name}” must take {kinds}, and not “{action.takes}”.")


def _check_keys(pack: EditionPack, when: effects.When) -> None:
    """An ability that is given, or is a mark's, has a key that is made up elsewhere."""
    for field, key in (("has", when.has), ("lacks", when.lacks)):
        kind, _, entry_id = key.partition(":")
        catalogue = pack.catalogue
        entries: dict[str, Collection[str]] = {
            "skill": catalogue.skills,
            "rule": catalogue.special_rules,
            "gear": catalogue.goods,
            "trait": catalogue.traits,
        }
        if key and not entry_id:
            raise _fault(field, f"“{key}” is not a key, such as “skill:catfall”.")
        if kind in entries and entry_id not in entries[kind] and key not in pack.abilities:
            raise _fault(field, f"nothing is called “{key}”.")


def _check_tally_names(pack: EditionPack, found: Scenario) -> None:
    """A misspelt one would count as nothing, unnoticed."""
    named = (scenario.Tally, scenario.Counter)
    parts = [*values_in((found, pack.edition, pack.abilities))]
    known = {p.id for p in parts if isinstance(p, named)}
    known |= {p.deed for p in parts if isinstance(p, effects.Score)}
    for part in values_in(found):
        field = _TALLIES.get(type(part))
        if field and (name := getattr(part, field)) and name not in known:
            raise _fault(field, f"no tally, counter or scored deed is called “{name}”.")


def _check_tally_work(pack: EditionPack, found: Scenario) -> None:
    known = (*found.tallies, *pack.edition.tallies)
    for tally in found.tallies:
        if bounds.is_too_involved(tally, known):
            raise _fault(
                "tallies",
                f"“{tally.id}” takes more than {bounds.MOST_TALLY_STEPS} counts to work out, "
                "with those of the tallies that it uses.",
            )


def _check_scenario(found: Scenario) -> None:
    whose = {"attacker", "defender"} if found.roles else {"any"}
    if "any" not in found.crews and not whose <= found.crews.keys():
        raise _fault("crews", f"there must be one for “{min(whose - found.crews.keys())}”.")
    if not 2 <= found.most_gangs <= (2 if found.roles else MOST_GANGS):
        raise _fault("most_gangs", f"it is from 2 to {MOST_GANGS}, and 2 where there are roles.")
    if len({trigger.id for trigger in found.triggers}) < len(found.triggers):
        raise _fault("triggers", "two have the same id.")
    uses = {
        t.id: {c.of for c in t.counts} - {t.id} | {c.when.tally for c in t.counts}
        for t in found.tallies
    }
    while free := {key for key, others in uses.items() if not others & uses.keys()}:
        uses = {key: others for key, others in uses.items() if key not in free}
    if uses:
        raise _fault("tallies", f"“{min(uses)}” is counted from itself.")


def reads_row_ids(table: Table) -> bool:
    """The rules tell such a table's results apart by id, so a row must act as one of them."""
    return any(row.id for row in table.rows) and not any(row.effects for row in table.rows)


def takes_own_rows(table: Table) -> bool:
    """Whether a house rule may give it a row that acts as none of the book's."""
    return not reads_row_ids(table) or table.rolled_for in ("game", "gang in a game")


def _check_replacement(pack: EditionPack, table: Table) -> None:
    original = pack.as_shipped.tables.get(table.id)
    if original is None and table.id not in pack.tables:
        raise _fault("id", f"no table is called “{table.id}”.")
    if original is None or not reads_row_ids(original):
        return
    ids = {row.id for row in original.rows}
    if takes_own_rows(original):
        ids.add("")
    for row in table.rows:
        if row.id not in ids:
            raise _fault("id", f"the row “{row.name}” must act as one of the table's own results.")


def check_entry(
    pack: EditionPack, key: str, entry: Entry, territories: Collection[str] = ()
) -> None:
    """`pack` has the entry laid over it already, with any others that came with it.

    `territories` has the ids of those that it may name, if they are not the shipped systems'.
    """
    catalogue = pack.catalogue
    known = _known(pack, entry if isinstance(entry, Scenario) else None)
    for part in values_in(entry):
        _check_part(part, known)
        if isinstance(entry, Scenario | Table):
            check_ability_part(pack, part)
        if isinstance(part, effects.BaseEffect):
            _check_effect(pack, part, territories)
        elif isinstance(part, Modifier):
            check_provisos(part)
        elif isinstance(part, effects.Action):
            _check_action(pack, part)
        elif isinstance(part, effects.When):
            _check_keys(pack, part)
    for table in tables_in(entry):
        check_it_ends(table)
    bounds.check_effects(pack.ruled(entry))
    check_it_can_run(pack, key, entry)
    if isinstance(entry, Scenario):
        _check_scenario(entry)
        _check_tally_names(pack, entry)
        _check_tally_work(pack, entry)
    elif isinstance(entry, Table):
        _check_replacement(pack, entry)
    elif isinstance(entry, packs.FighterType):
        if entry.gang and entry.gang not in catalogue.gang_types:
            raise _fault("gang", f"no gang type is called “{entry.gang}”.")
        _all_goods(pack, "equipment", [each for choices in entry.equipment for each in choices])
    elif isinstance(entry, packs.Goods):
        if entry.item.kind == "pet" and key not in catalogue.fighter_types:
            raise _fault("kind", "a pet is added as a fighter type.")
        if vehicle := entry.item.vehicle:
            wanted = [each.id for each in pack.edition.vehicle_characteristics]
            if not wanted or sorted(vehicle.profile) != sorted(wanted):
                raise _fault(
                    "profile", f"a vehicle needs {', '.join(wanted) or 'another edition'}."
                )
            _all_goods(pack, "fitted", list(vehicle.fitted))
    elif isinstance(entry, dict):
        if key not in catalogue.fighter_types and key not in catalogue.vehicle_lists:
            raise _fault(key, "no fighter type has that id.")
        kept = pack.as_shipped.catalogue.usual_prices
        _all_goods(pack, key, [each for each in entry if each not in kept])


def _all_goods(pack: EditionPack, field: str, keys: list[str]) -> None:
    """A list names a weapon's add-on as `weapon.option`."""
    goods = pack.catalogue.goods
    for key in keys:
        if key not in goods and not all(part in goods for part in key.split(".")):
            raise _fault(field, f"no item is called “{key}”.")
