"""A fighter's characteristics as they stand, with the working."""

from collections.abc import Iterable
from dataclasses import dataclass

from necrodesk.model.base import Amount
from necrodesk.model.packs import Characteristic
from necrodesk.model.roster import Fighter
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


def stats(play: Play, fighter: Fighter, passing: Changes = ()) -> dict[str, Stat]:
    """`passing` adds changes that last only for a battle."""
    changes = [("advance", {advance.characteristic: 1}) for advance in fighter.advances]
    changes += [(injury.name, injury.changes) for injury in fighter.injuries]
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


def can_improve(play: Play, fighter: Fighter, key: str) -> bool:
    stat = _fed(play, fighter)[key]
    kind = stat.characteristic
    if stat.value is None or (kind.best - stat.value) * kind.direction <= 0:
        return False
    gained = (stat.value - fighter.type_profile.get(key, stat.value)) * kind.direction
    return kind.most_above_type is None or gained < kind.most_above_type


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
