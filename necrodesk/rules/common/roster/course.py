"""What a fighter's advances, injuries and bionics come to.

Nothing that one of them did is stored. They are gone through afresh in the order in which they
came, each within the limits that it met. So taking one back leaves the fighter as if it had never
happened: a second injury becomes the first, and one that a limit had stopped begins to tell.
"""

from msgspec import Struct

from necrodesk.model.roster import Advance, Fighter, Injury, Item
from necrodesk.rules.common.roster.ranks import customs_of
from necrodesk.rules.engine.play import Play

Steps = dict[str, int]  # by characteristic; above zero is better


class Course(Struct, frozen=True):
    changes: list[tuple[str, Steps]]  # each with its reason
    injuries: dict[str, Steps]  # what each injury did, by its id
    repairs: list[tuple[Injury, Item]]
    idle_advances: set[str]  # the characteristics in which the limit stopped one


def upgrades(fighter: Fighter) -> list[Item]:
    """Those that move the base profile, as gene-smithing does."""
    return [item for item in fighter.items if item.kind == "upgrade" and not item.repairs]


def _in_order(fighter: Fighter) -> list[Advance | Injury | Item]:
    bionics = [item for item in fighter.items if item.repairs]
    events: list[Advance | Injury | Item] = [*fighter.advances, *fighter.injuries, *bionics]
    return sorted(events, key=lambda each: each.place)


def next_place(fighter: Fighter) -> int:
    """The `place` for an advance, an injury or a bionic that comes now."""
    return max((each.place for each in _in_order(fighter)), default=0) + 1


def _won_back(bionic: Item, done: Steps) -> Steps:
    """Never more than was lost. A bionic that names no characteristic gives back all of it."""
    lost = {key: -steps for key, steps in done.items() if steps < 0}
    if not bionic.changes:
        return lost
    return {key: min(steps, bionic.changes.get(key, 0)) for key, steps in lost.items()}


class _Replay:
    def __init__(self, play: Play, fighter: Fighter) -> None:
        self.play, self.fighter = play, fighter
        self.course = Course([], {}, [], set())
        self.kinds = {each.id: each for each in play.pack.edition.characteristics}
        self.values = {key: value for key, value in fighter.profile.items() if key in self.kinds}
        self.suffered: list[Injury] = []
        self.unrepaired: list[Injury] = []
        self.spare_bionics: list[Item] = []
        self.limited = False
        for item in upgrades(fighter):
            self.change(item.name, item.changes)
        self.start = dict(self.values)

    def _has_known_maximums(self) -> bool:
        """A gang with its own Advance table has maximums that are as unknown as the table."""
        for gang in self.play.gangs.values():
            if any(each.id == self.fighter.id for each in gang.fighters):
                return not customs_of(self.play, gang).own_advances
        return True

    def _allowed(self, key: str, value: int, steps: int) -> int:
        kind = self.kinds[key]
        if steps < 0:
            return max(steps, -max(0, (value - kind.worst) * kind.direction))
        # One who began above the maximum may be mended back to there.
        ceilings = (self.fighter.maximums.get(key, kind.best), self.start[key])
        room = max(0, *((each - value) * kind.direction for each in ceilings))
        return room if steps > room and self._has_known_maximums() else steps

    def change(self, reason: str, wanted: Steps) -> Steps:
        """Returns the part that the limits let through."""
        done = {}
        for key, steps in wanted.items():
            if key in self.values and self.limited:
                steps = self._allowed(key, self.values[key], steps)
            if key in self.values and steps:
                self.values[key] += steps * self.kinds[key].direction
                done[key] = steps
        if done:
            self.course.changes.append((reason, done))
        return done

    def start_limiting(self) -> None:
        """Changes with no `place` came in an unknown order, so only their sum can be limited."""
        for key, start in self.start.items():
            steps = (self.values[key] - start) * self.kinds[key].direction
            if steps:
                too_far = steps - self._allowed(key, start, steps)
                self.change("the limit", {key: -too_far})
                if too_far > 0 and any(a.characteristic == key for a in self.fighter.advances):
                    self.course.idle_advances.add(key)
        self.limited = True

    def advance(self, key: str) -> None:
        if key in self.values and not self.change("advance", {key: 1}):
            self.course.idle_advances.add(key)

    def injure(self, injury: Injury) -> None:
        sides = [each.side for each in self.suffered if each.source == injury.source]
        tells = injury.later_times if sides else injury.first_time
        if injury.once_a_side and injury.side in sides:
            tells = False
        self.course.injuries[injury.id] = self.change(injury.name, injury.changes if tells else {})
        self.suffered.append(injury)
        self.unrepaired.append(injury)

    def repair(self, harmless_too: bool = False) -> None:
        """Each bionic repairs one injury, and waits for one that cost something."""
        for bionic in list(self.spare_bionics):
            for injury in self.unrepaired:
                done = self.course.injuries[injury.id]
                if injury.source in bionic.repairs and (done or harmless_too):
                    self.spare_bionics.remove(bionic)
                    self.unrepaired.remove(injury)
                    self.course.repairs.append((injury, bionic))
                    self.change(bionic.name, _won_back(bionic, done))
                    break

    def run(self) -> Course:
        for event in _in_order(self.fighter):
            if event.place and not self.limited:
                self.start_limiting()
            if isinstance(event, Advance):
                self.advance(event.characteristic)
            elif isinstance(event, Injury):
                self.injure(event)
            else:
                self.spare_bionics.append(event)
            self.repair()
        if not self.limited:
            self.start_limiting()
        self.repair(harmless_too=True)
        return self.course


def course(play: Play, fighter: Fighter) -> Course:
    if not (fighter.advances or fighter.injuries):
        return Course([(item.name, item.changes) for item in upgrades(fighter)], {}, [], set())
    return _Replay(play, fighter).run()


def repairs(play: Play, fighter: Fighter) -> list[tuple[Injury, Item]]:
    """Each injury that is repaired, with its bionic."""
    return course(play, fighter).repairs
