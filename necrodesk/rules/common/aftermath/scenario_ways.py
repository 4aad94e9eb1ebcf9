"""Reading a scenario's actions and triggers, to learn how its scores and counters come about."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from necrodesk.model.effects import Each, Effect, Effects, Pick, Row, Score, Table, Trigger, When
from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.scenario import Scenario

_OPPOSITE = {"attacker": "defender", "defender": "attacker", "": ""}


class Way(Struct, frozen=True):
    """One effect of a scenario, with all that leads up to it."""

    effect: Effect
    name: str  # of its action or trigger
    role: str = ""  # of the gang for which it happens, if only one role's can be
    guards: tuple[When, ...] = ()
    beside: Effects = ()  # the effects in the same list
    around: Effects = ()  # those, and the ones that happen once for each time that they do
    before: Effects = ()  # all those in any list that it lies within
    moment: str = ""
    mark: str = ""  # whose trigger it is


def _role_after(role: str, gangs: str | None) -> str:
    if gangs in ("attacker", "defender"):
        return gangs
    return _OPPOSITE[role] if gangs == "rival" else role


def _branches(effect: Effect) -> Iterator[Effects]:
    for value in astuple(effect):
        if isinstance(value, Table):
            yield from (row.effects for row in value.rows)
        elif isinstance(value, tuple) and value and isinstance(value[0], Row):
            yield from (row.effects for row in value)
        elif isinstance(value, tuple) and value and isinstance(value[0], BaseEffect):
            yield value


def _within(effects: Effects, outer: Way) -> Iterator[Way]:
    for effect in effects:
        role = _role_after(_role_after(outer.role, effect.when.side), effect.who.gangs)
        if isinstance(effect, Each | Pick):
            role = _role_after(role, effect.gangs)
        elif isinstance(effect, Score) and effect.by in ("rival", "downer"):
            role = _OPPOSITE[role]
        way = replace(
            outer,
            effect=effect,
            role=role,
            guards=(*outer.guards, effect.when),
            beside=effects,
            around=(*outer.around, *effects),
            before=(*outer.before, *effects),
        )
        yield way
        is_for_a_gang = isinstance(effect, Each) and effect.gangs and not effect.times
        if isinstance(effect, Each | Pick) and not is_for_a_gang:  # It repeats what is inside.
            way = replace(way, around=())
        for branch in _branches(effect):
            yield from _within(branch, way)


def ways_in(effects: Effects, name: str = "") -> Iterator[Way]:
    """Every effect among these, however deep."""
    for first in effects[:1]:
        yield from _within(effects, Way(first, name))


def _of_trigger(trigger: Trigger, mark: str = "") -> Iterator[Way]:
    for first in trigger.effects[:1]:
        role = _role_after("", trigger.when.side)
        start = Way(first, trigger.name, role, (trigger.when,), moment=trigger.moment, mark=mark)
        yield from _within(trigger.effects, start)


def ways_of(scenario: Scenario) -> list[Way]:
    found: list[Way] = []
    for action in (*scenario.actions, *(a for mark in scenario.marks for a in mark.actions)):
        role = _role_after(_role_after("", action.gangs), action.when.side)
        for first in action.effects[:1]:
            found += _within(action.effects, Way(first, action.name, role, (action.when,)))
    for trigger in scenario.triggers:
        found += _of_trigger(trigger)
    for mark in scenario.marks:
        for trigger in mark.triggers:
            found += _of_trigger(trigger, mark.id)
    return found
