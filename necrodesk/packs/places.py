"""The places in rule data that hold effects, and what each supplies to them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from necrodesk.model import (
    alignment,
    allies,
    chems,
    choices,
    cycle_work,
    packs,
    perks,
    roster_rules,
    scenario,
    territories,
)
from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.effects import (
    Action,
    BaseEffect,
    Injure,
    Moment,
    RolledFor,
    Row,
    Table,
    Trigger,
)
from necrodesk.model.effects.needs import (
    BATTLE,
    CARRIER,
    FIGHTER,
    GAME,
    GANG,
    ITEM,
    MARK,
    MODEL,
    NOTHING,
    TABLE,
    Needs,
)
from necrodesk.packs import EditionPack
from necrodesk.packs.tables import PLAIN_TYPES, kinds_within

# A trigger at any other moment has only the battle.
AT_MOMENT: dict[Moment, Needs] = {
    "activation": MODEL,
    "activation_end": MODEL,
    "charge": MODEL,
    "charged": MODEL,
    "cast": MODEL,
    "miscast": MODEL,
    "lapse": MODEL,
    "wound": MODEL,
    "wound_regained": MODEL,
    "takedown": MODEL,
    "blast_fired": MODEL,
    "blast_landed": MODEL,
    "ammo_test": MODEL,
    "out_of_ammo": MODEL,
    "unsaved_wound": MODEL,
    "injury": MODEL,
    "hit": MODEL,
    "tactic": BATTLE | GANG,
    "flight": BATTLE | GANG,
}
ROLLED_FOR: dict[RolledFor, Needs] = {
    "game": GAME,
    "gang": GANG,
    "gang in a game": GAME | GANG,
    "fighter": FIGHTER,
    "fighter in a battle": MODEL,
}
# By what starts an ability's key. Any other belongs to a fighter.
_OWNERS: dict[str, Needs] = {
    "gang": GANG,
    "terms": GANG,
    "territory": GANG,
    "structure": GANG,
    "injury": MODEL | CARRIER,
}
# What one of these supplies to all that it holds, whatever holds it in turn.
_HOLDERS: dict[type, Needs] = {
    Action: MODEL,
    alignment.Intrigue: BATTLE | GANG,
    allies.Clause: BATTLE | GANG,
    chems.Addiction: GAME | FIGHTER,
    chems.Chem: GAME | FIGHTER,
    chems.Ingredient: MODEL,
    choices.ChoiceOption: FIGHTER,
    cycle_work.CycleAction: FIGHTER,
    cycle_work.CyclePromotion: FIGHTER,
    perks.PerkList: FIGHTER,
    Modifier: MODEL,
    packs.Condition: MODEL,
    packs.Goods: ITEM,
    packs.OptionalRule: BATTLE,
    territories.Territory: GANG,
    roster_rules.FirstAdvances: FIGHTER,
    scenario.MarkKind: MARK,
    scenario.Note: BATTLE,
    scenario.Idle: BATTLE,
    scenario.Victory: BATTLE | GANG,
    scenario.Reward: BATTLE | GANG,
    scenario.Haul: BATTLE | GANG,
    scenario.XpReward: MODEL,
}
# And what the rules supply to the effects in a field of one of these names.
_FIELDS: dict[str, Needs] = {
    "nerve_test": MODEL,
    "injuries": FIGHTER,
    "free_roll": FIGHTER,
    "promotions": FIGHTER,
    "skill_advances": FIGHTER,
    # A Territory's
    "before_battle": GAME | GANG,
    "after_game": GAME | GANG,
    "mishap": GAME | FIGHTER,
}


class Place(Struct, frozen=True):
    """Where a value stands in the rule data."""

    supplies: Needs | None = None  # None, where nothing carries out effects
    name: str = ""  # for messages, such as "the trigger “Gas”"


def _under_key(key: object, value: object, place: Place) -> Place:
    """The place of a value that is listed by key."""
    if type(value) is Ability:
        return Place(_OWNERS.get(str(key).partition(":")[0], MODEL), place.name)
    if isinstance(value, Injure):
        return Place(FIGHTER, place.name)
    return place


def _in_table(table: Table, place: Place, book: Mapping[str, Table]) -> Place:
    supplies = place.supplies
    if supplies is None:
        # A house rule cannot change whom the rules roll on a table for.
        supplies = ROLLED_FOR.get(book.get(table.id, table).rolled_for)
    return Place(None if supplies is None else supplies | TABLE, place.name)


def _in_trigger(trigger: Trigger, field: str, place: Place) -> Place:
    supplies = (place.supplies or NOTHING) | AT_MOMENT.get(trigger.moment, BATTLE)
    if trigger.each_gang and field == "effects":
        supplies |= GANG
    return Place(supplies, f"the trigger “{trigger.name}” at {trigger.moment}")


def _inside(holder: Struct, field: str, place: Place, book: Mapping[str, Table]) -> Place:
    """The place of what is in one field of a value."""
    match holder:
        case BaseEffect() if place.supplies is not None and field not in ("who", "when"):
            return Place(holder.supplies(place.supplies), place.name)
        case territories.Boon() if field == "mishap":
            return place  # Nobody works such a Territory, so there is no fighter.
        case Action() if holder.when.fact == "at_home":
            # Gear that is used between battles, whose `when` serves only to say so.
            return Place(ITEM if field == "effects" else None, f"“{holder.name}”")
        case Action() if place.supplies is not None and place.supplies >= CARRIER:
            return Place(MODEL | CARRIER, f"“{holder.name}”")  # It may end the ability that has it.
        case Table():
            return _in_table(holder, place, book)
        case Row():
            return Place(place.supplies, f"the row “{holder.name}”")
        case Trigger():
            return _in_trigger(holder, field, place)
        case scenario.Tally():
            # One that is shown is counted for each gang. Others may count one fighter's deeds.
            return Place(BATTLE | GANG if holder.name else MODEL, f"the tally “{holder.id}”")
    supplies = _FIELDS.get(field, _HOLDERS.get(type(holder)))
    if supplies is None:
        return place
    name = getattr(holder, "name", "") or getattr(holder, "reason", "")
    return Place(supplies, f"“{name}”" if name else place.name)


def placed(
    value: object, place: Place, book: Mapping[str, Table]
) -> Iterator[tuple[Struct, Place]]:
    """Every struct at any depth, with its place. `book` has the shipped tables."""
    if isinstance(value, Struct):
        yield value, place
        for field in value.__struct_fields__:
            inner = getattr(value, field)
            if inner and type(inner) not in PLAIN_TYPES:
                yield from placed(inner, _inside(value, field, place, book), book)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from placed(each, _under_key(key, each, place), book)
    elif isinstance(value, tuple):
        for each in value:
            yield from placed(each, place, book)


def _holding_tables(pack: EditionPack) -> tuple[object, ...]:
    """Its parts, without the thousands of abilities that have no table."""
    abilities = {key: each for key, each in pack.abilities.items() if Table in kinds_within(each)}
    return tuple(abilities if part is pack.abilities else part for part in pack.parts)


@lru_cache(maxsize=2)
def table_places(pack: EditionPack) -> dict[str, list[Place]]:
    """By each table's id. One table may stand in several places, and must suit them all."""
    found: dict[str, list[Place]] = {}
    for value, place in placed(_holding_tables(pack), Place(), pack.as_shipped.tables):
        if isinstance(value, Table):
            known = found.setdefault(value.id, [])
            if Place(place.supplies) not in known:
                known.append(Place(place.supplies))
    return found


def placed_entry(pack: EditionPack, key: str, entry: object) -> Iterator[tuple[Struct, Place]]:
    """As `placed`, for an entry of the house rules."""
    places = [_under_key(key, entry, Place())]
    if isinstance(entry, Table):
        places = table_places(pack).get(entry.id, [])
    for place in places:
        yield from placed(entry, place, pack.as_shipped.tables)
