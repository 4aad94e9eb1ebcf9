"""A fighter's characteristics as they stand, with the working."""

from collections.abc import Iterable
from dataclasses import dataclass

from necrodesk.model.base import Amount
from necrodesk.model.packs import Characteristic
from necrodesk.model.roster import Fighter, Injury, Item
from necrodesk.rules.play import Play
from necrodesk.words import signed

Changes = Iterable[tuple[str, dict[str, int]]]


@dataclass(frozen=True)
class Stat:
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


def repairs(fighter: Fighter) -> list[tuple[Injury, Item]]:
    """Each bionic repairs one injury, those that cost something first."""
    open_injuries, found = sorted(fighter.injuries, key=lambda each: not each.changes), []
    for item in fighter.items:
        if injury := next((each for each in open_injuries if each.name in item.repairs), None):
            open_injuries.remove(injury)
            found.append((injury, item))
    return found


def _won_back(item: Item, injury: Injury) -> dict[str, int]:
    """Never more than was lost. A bionic that names no characteristic gives back all of it."""
    lost = {key: -steps for key, steps in injury.changes.items() if steps < 0}
    return (
        {key: min(n, item.changes.get(key, 0)) for key, n in lost.items()} if item.changes else lost
    )


def stats(play: Play, fighter: Fighter, passing: Changes = ()) -> dict[str, Stat]:
    """`passing` adds changes that last only for a battle."""
    changes = [("advance", {advance.characteristic: 1}) for advance in fighter.advances]
    changes += [(item.name, item.changes) for item in fighter.items if not item.repairs]
    changes += [(injury.name, injury.changes) for injury in fighter.injuries]
    changes += [(item.name, _won_back(item, injury)) for injury, item in repairs(fighter)]
    if fighter.missed_meals:
        hunger = play.pack.six_step.income.starvation
        changes.append(("Starving", {k: by * fighter.missed_meals for k, by in hunger.items()}))
    changes += passing
    return {
        each.id: Stat(
            each,
            fighter.profile.get(each.id),
            tuple(Amount(why, steps[each.id]) for why, steps in changes if steps.get(each.id)),
        )
        for each in play.pack.edition.characteristics
    }


def _fed(play: Play, fighter: Fighter) -> dict[str, Stat]:
    """Hunger passes, so it opens no room for an advance and shields from no injury."""
    hunger = play.pack.six_step.income.starvation if fighter.missed_meals else {}
    return stats(play, fighter, [("", {k: -by * fighter.missed_meals for k, by in hunger.items()})])


def why_not_improve(play: Play, fighter: Fighter, key: str) -> str:
    stat = _fed(play, fighter)[key]
    kind = stat.characteristic
    if stat.value is None:
        return "Has none"
    if (fighter.maximums.get(key, kind.best) - stat.value) * kind.direction <= 0:
        return "At the maximum"
    # An upgrade, such as gene-smithing, moves the base profile with it.
    built_in = sum(item.changes.get(key, 0) for item in fighter.items if not item.repairs)
    gained = (stat.value - fighter.type_profile.get(key, stat.value)) * kind.direction - built_in
    if kind.most_above_type is not None and gained >= kind.most_above_type:
        return f"Already {gained} above its type"
    return ""


def within_limits(play: Play, fighter: Fighter, changes: dict[str, int]) -> dict[str, int]:
    """The part of a lasting change that the limits let through."""
    now, allowed = _fed(play, fighter), {}
    for key, steps in changes.items():
        kind, value = now[key].characteristic, now[key].value
        if value is not None:
            room_up = max(0, (kind.best - value) * kind.direction)
            room_down = max(0, (value - kind.worst) * kind.direction)
            allowed[key] = max(-room_down, min(steps, room_up))
    return {key: steps for key, steps in allowed.items() if steps}


def describe_change(play: Play, before: Fighter, after: Fighter) -> str:
    old, new = stats(play, before), stats(play, after)
    changed = (key for key in old if old[key].text != new[key].text)
    return ", ".join(f"{key} {old[key].text} → {new[key].text}" for key in changed)
