"""The limits on every count and depth in rule data. The manual states each of them."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model import allies, chems, effects, packs, scenario
from necrodesk.model.abilities import Modifier
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.effects import BaseEffect, Effects, Table, Trigger
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.scenario import Tally
from necrodesk.packs.tables import values_in

MOST_OF_ANY_NUMBER = MOST_CREDITS
MOST_COUNTED = 100  # of things that are made, rolled or done one by one
MOST_INCHES = 999
MOST_NESTED = 25
MOST_SET_OFF = 2_000  # effects, by one trigger, action or row
MOST_TALLY_STEPS = 100

# These are known only in play.
MOST_REPEATS = 100  # by a tally or a counter
MOST_PAYMENTS = 999  # of one reward that is paid `per` a tally
MOST_LINGERING = 100
MOST_BYSTANDERS = 200

# What the reckoning of `effects_set_off` assumes beforehand.
USUAL_FIGHTERS = 20
USUAL_GANGS = 2
USUAL_MARK_HOLDERS = 3
USUAL_REPEATS = 10  # by a tally, by a counter, or by the rounds of a lingering trigger

DICE: dict[type, tuple[str, ...]] = {
    Table: ("dice",),
    Modifier: ("dice",),
    allies.Ally: ("hired",),
    allies.Clause: ("pays", "toll"),
    chems.Addiction: ("cure",),
    effects.AmongRoster: ("count",),
    effects.AwardXp: ("amount",),
    effects.Distance: ("dice",),
    effects.EarnXp: ("amount",),
    effects.FreeGear: ("worth",),
    effects.Gain: ("amount",),
    effects.GainXp: ("amount",),
    effects.Hit: ("damage_dice",),
    effects.Injure: ("loses",),
    effects.Loot: ("credits",),
    effects.RollAgain: ("times",),
    effects.Score: ("amount",),
    effects.Spawn: ("count",),
    packs.Goods: ("variable",),
    packs.FighterType: ("starting_xp",),
    scenario.Counter: ("start",),
    scenario.CrewRule: ("picked", "drawn"),
    scenario.Reinforcements: ("count", "first_count"),
    scenario.Reward: ("amount",),
    scenario.XpReward: ("amount",),
}
# Fields that are held to MOST_COUNTED, whatever has them.
_COUNTS = {
    *("count", "first_count", "times", "picked", "drawn", "chosen", "free_skills", "rolls"),
    *("damage", "damage_dice", "sixes", "firepower", "steps", "hired", "withdrawal"),
    *("lethality", "figures", "hits"),
    *("profile", "changes", "becomes", "maximums"),
}


def _numbers(part: Struct, field: str) -> list[int]:
    """Those in one field. For dice, they are the lowest and the highest total."""
    value = getattr(part, field)
    if isinstance(value, dict):
        return [each for each in value.values() if isinstance(each, int)]
    if isinstance(value, int):
        return [value]
    if value and field in DICE.get(type(part), ()):
        totals = parse(value).totals()
        return [totals[0], totals[-1]]
    if isinstance(part, WeaponProfile) and field != "name":
        # Its figures are text, as is a trait such as "Rapid Fire (2)".
        return [int(each) for each in re.findall(r"[0-9]{1,9}", str(value))]
    return []


def _most(part: Struct, field: str) -> int:
    if isinstance(part, WeaponProfile):
        return MOST_INCHES if field.startswith("range") else MOST_COUNTED
    return MOST_COUNTED if field in _COUNTS or isinstance(part, Modifier) else MOST_OF_ANY_NUMBER


def check_numbers(part: Struct) -> None:
    """Of this value's own fields, and not of the values inside it."""
    for field in part.__struct_fields__:
        for number in _numbers(part, field):
            most = _most(part, field)
            if abs(number) > most:
                where = f" of “{part.label}”" if isinstance(part, BaseEffect) else ""
                raise Refused(
                    f"“{field}”{where}: it reaches {number:,}, and the limit is {most:,}."
                )


def _branches(value: object) -> Iterator[Effects]:
    """The lists of effects that lie directly within a value. An effect carries out one of them."""
    if isinstance(value, Table) and value.cumulative:
        yield tuple(effect for row in value.rows for effect in row.effects)
    elif isinstance(value, Struct):
        for field in value.__struct_fields__:
            yield from _branches(getattr(value, field))
    elif isinstance(value, tuple) and value and isinstance(value[0], BaseEffect):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _branches(each)


def _highest(dice: str) -> int:
    return max(1, parse(dice or "1").totals()[-1])


def _repeats(effect: BaseEffect, fighters: int) -> int:
    """How often it, or what it holds, may happen."""
    match effect:
        case effects.Each() if effect.gangs:
            gangs = 1 if effect.one_at_random else USUAL_GANGS
            return gangs * USUAL_REPEATS if effect.times else gangs
        case effects.HowMany() | effects.Linger():
            return USUAL_REPEATS
        case effects.AmongRoster():
            return USUAL_FIGHTERS if effect.how == "rolled" else _highest(effect.count)
        case effects.Spawn():
            return _highest(effect.count)
        case effects.Pick():
            return 1  # The players name each one.
    if not effect.aimed or effect.who.among == "subject" or effect.who.at_random:
        return 1
    return min(fighters, USUAL_MARK_HOLDERS) if effect.who.with_mark else fighters


def effects_set_off(found: Iterable[BaseEffect], fighters: int = USUAL_FIGHTERS) -> int:
    """How many effects these could come to, with so many fighters on the battlefield."""
    total = 0
    for effect in found:
        inner = max((effects_set_off(each, fighters) for each in _branches(effect)), default=0)
        total += _repeats(effect, fighters) * max(1, inner)
    return total


def check_set_off(count: int, what: str) -> None:
    if count > MOST_SET_OFF:
        raise Refused(
            f"{what} could set off {count:,} effects, and the limit is {MOST_SET_OFF:,}. "
            "Effects that repeat, such as “each”, multiply when one is inside another."
        )


def _depth(found: Effects) -> int:
    inner = (_depth(branch) for effect in found for branch in _branches(effect))
    return 1 + max(inner, default=0)


def check_effects(entry: object) -> None:
    """The depth and the multiplying of each trigger, action and row."""
    for part in values_in(entry):
        if not isinstance(part, Trigger | effects.Action | effects.Row):
            continue
        if _depth(part.effects) > MOST_NESTED:
            raise Refused(f"“{part.name}” has effects more than {MOST_NESTED} deep.")
        check_set_off(effects_set_off(part.effects), f"“{part.name}”")


def is_too_involved(tally: Tally, known: Iterable[Tally]) -> bool:
    """Whether working it out takes too many counts, with those of the tallies that it uses."""
    by_id = {each.id: each for each in reversed(tuple(known))}  # The first of an id is the one.
    steps = 0
    waiting = [(tally, 1)]
    while waiting:
        current, times = waiting.pop()
        for count in current.counts:
            steps += times
            if steps > MOST_TALLY_STEPS:
                return True
            # A tally may share its name with the deed that it counts.
            if count.of in by_id and count.of != current.id and not count.doers:
                gangs = 1 if count.whose == "own" else USUAL_GANGS
                waiting.append((by_id[count.of], times * gangs))
            if count.when.tally in by_id:
                gangs = 1 if count.when.tally_of in ("own", "subject") else USUAL_GANGS
                waiting.append((by_id[count.when.tally], times * gangs))
    return False
