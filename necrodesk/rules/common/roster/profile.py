"""A fighter's characteristics as they stand, with the working."""

from collections.abc import Iterable
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import Amount
from necrodesk.model.packs import Characteristic
from necrodesk.model.roster import Fighter, Item
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.course import course, upgrades
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import signed

Changes = Iterable[tuple[str, dict[str, int]]]


class Stat(Struct, frozen=True):
    characteristic: Characteristic
    base: int | None
    steps: tuple[Amount, ...]  # above zero is better

    @property
    def trend(self) -> int:
        return 0 if self.base is None else sum(step.value for step in self.steps)

    @property
    def value(self) -> int | None:
        if self.base is None:
            return None
        return self.base + self.trend * self.characteristic.direction

    def _written(self, value: int | None) -> str:
        return "-" if value is None else f"{value}{self.characteristic.suffix}"

    @property
    def text(self) -> str:
        return self._written(self.value)

    @property
    def working(self) -> str:
        steps = "".join(f", {step.reason} {signed(step.value)}" for step in self.steps)
        return f"{self.characteristic.name} {self.text}: base {self._written(self.base)}{steps}"


def _lasting(play: Play, fighter: Fighter) -> dict[str, Stat]:
    """Without gear or hunger, which open no room for an advance and shield from no injury."""
    base = {c.id: Stat(c, fighter.profile.get(c.id), ()) for c in play.pack.edition.characteristics}
    now = _changed(base, course(play, fighter).changes)
    if fighter.is_vehicle:
        now |= _of_the_vehicle(play, fighter)
    return now


def _of_the_vehicle(play: Play, crew: Fighter) -> dict[str, Stat]:
    """With its locomotion and its parts, and then its Lasting Damage."""
    driven = crew.driven
    profile = driven.vehicle.profile if driven and driven.vehicle else crew.profile  # as a guest's
    now = {c.id: Stat(c, profile.get(c.id), ()) for c in play.pack.edition.vehicle_characteristics}
    if not profile:
        return now
    for item in sorted(crew.items, key=lambda item: (not item.vehicle, not item.within_limits)):
        if item.changes:
            reason = item.locomotion[0].title() if item.vehicle and item.locomotion else item.name
            now = _changed(now, [(reason, _worn(item, now))])
    for damage in crew.lasting_damage:
        now = _changed(
            now, [(damage.name, _worn(Item("", "wargear", changes=damage.changes), now))]
        )
    return now


def _changed(now: dict[str, Stat], changes: Changes) -> dict[str, Stat]:
    now = dict(now)
    for why, by in changes:
        for key, steps in by.items():
            if steps and key in now:
                now[key] = replace(now[key], steps=(*now[key].steps, Amount(why, steps)))
    return now


def _worn(item: Item, now: dict[str, Stat]) -> dict[str, int]:
    steps = {}
    for key, stat in now.items():
        if (value := stat.value) is not None:
            kind = stat.characteristic
            wanted = item.becomes.get(key, ceil(value / 2) if key in item.halves else value)
            by = (wanted - value) * kind.direction + item.changes.get(key, 0)
            if item.within_limits:
                by = min(by, max(0, (kind.best - value) * kind.direction))
            steps[key] = max(by, -max(0, (value - kind.worst) * kind.direction))
    return steps


def stats(
    play: Play, fighter: Fighter, passing: Changes = (), equipment_set: str = ""
) -> dict[str, Stat]:
    """`passing` adds changes that last only for a battle."""
    now = _lasting(play, fighter)
    # What gear does to a vehicle's own characteristics has been counted.
    done = {c.id for c in play.pack.edition.vehicle_characteristics if fighter.is_vehicle}
    for item in fighter.carried_in(equipment_set):
        if (
            item.kind != "upgrade"
            and not item.repairs
            and (item.changes or item.becomes or item.halves)
        ):
            steps = {key: by for key, by in _worn(item, now).items() if key not in done}
            now = _changed(now, [(item.name, steps)])
    if fighter.missed_meals:
        hunger = system_of(play).casualties.starvation
        now = _changed(
            now, [("Starving", {k: by * fighter.missed_meals for k, by in hunger.items()})]
        )
    return _changed(now, passing)


def why_not_improve(play: Play, fighter: Fighter, key: str) -> str:
    return _why_not(play, fighter, _lasting(play, fighter)[key])


def bars_to_improving(play: Play, fighter: Fighter) -> dict[str, str]:
    """As `why_not_improve`, for every characteristic at the price of one."""
    return {key: _why_not(play, fighter, stat) for key, stat in _lasting(play, fighter).items()}


def _why_not(play: Play, fighter: Fighter, stat: Stat) -> str:
    kind, key = stat.characteristic, stat.characteristic.id
    if stat.value is None:
        return "Has none"
    if kind in play.pack.edition.vehicle_characteristics:
        return "Only an upgrade improves it"
    if (fighter.maximums.get(key, kind.best) - stat.value) * kind.direction <= 0:
        return "At the maximum"
    # An upgrade, such as gene-smithing, moves the base profile with it.
    built_in = sum(item.changes.get(key, 0) for item in upgrades(fighter))
    gained = (stat.value - fighter.type_profile.get(key, stat.value)) * kind.direction - built_in
    if kind.most_above_type is not None and gained >= kind.most_above_type:
        more = card_modifiers(play, "", fighter, "advance-limit", key)
        if gained >= more.number(kind.most_above_type):
            return f"Already {gained} above its type"
    return ""


def within_limits(play: Play, fighter: Fighter, changes: dict[str, int]) -> dict[str, int]:
    """The part of a lasting change that the limits let through."""
    now, allowed = _lasting(play, fighter), {}
    for key, steps in changes.items():
        if key in now and (value := now[key].value) is not None:
            kind = now[key].characteristic
            room_up = max(0, (fighter.maximums.get(key, kind.best) - value) * kind.direction)
            room_down = max(0, (value - kind.worst) * kind.direction)
            allowed[key] = max(-room_down, min(steps, room_up))
    return {key: steps for key, steps in allowed.items() if steps}


def describe_change(play: Play, before: Fighter, after: Fighter) -> str:
    old, new = stats(play, before), stats(play, after)
    changed = (key for key in old if old[key].text != new[key].text)
    return ", ".join(f"{key} {old[key].text} → {new[key].text}" for key in changed)
