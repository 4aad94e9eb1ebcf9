"""A battle with vehicles: AV and DV drive for the gangs A and D, beside two fighters each."""

from functools import cache

from msgspec.structs import replace

from necrodesk.model.effects import Hit
from necrodesk.model.roster import Skill
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.common.roster.hiring import copy_item
from tests.support.duels import MODERN, Duel
from tests.support.probes import twin
from tests.support.vehicles import add_vehicle

# The faces of a D6 that show each side of the special dice.
BODY, DRIVE, ENGINE, CREW = 1, 4, 5, 6
GLANCING, PENETRATING, CATASTROPHIC = 1, 4, 6
SWERVE, JACKKNIFE, ROLL = 1, 4, 6


class Road(Duel):
    def fit(self, name, *keys):
        """Each is the key of a part, a skill or a special rule."""
        for key in keys:
            kind, _, entry = key.partition(":")
            fighter = self.fighter(name)
            if kind == "skill":
                self.change(name, skills=(*fighter.skills, Skill(entry.title(), entry, "")))
            elif kind == "rule":
                self.change(name, rules=(self.play.pack.catalogue.special_rules[entry].name,))
            else:
                self.change(name, items=(*fighter.items, copy_item(self.play, entry, 0)))
        return self

    def unfit(self, name, source):
        kept = tuple(item for item in self.fighter(name).items if item.source != source)
        return self.change(name, items=kept)

    def act(self, name, action):
        self.do(commands.act, name, action)
        return self

    def rolls(self, *rolls):
        """Each is a face, or a tuple of them."""
        for faces in rolls:
            self.roll(*faces) if isinstance(faces, tuple) else self.roll(faces)
        return self

    def picks(self, *labels):
        for label in labels:
            self.pick(label)
        return self

    def worn_to(self, name, points):
        self.play.update_model(name, wounds_lost=0)
        self.play.update_model(name, wounds_lost=self.hull(name) - points)
        return self

    def hull(self, name="DV"):
        return wounds_left(self.play, self.model(name))

    def landed(self, target="DV", **changes):
        """A hit of A1's on the front that wounds on a 2+ and allows no save."""
        hit = Hit("a shell", 20, -6, by="A1", kind="shot", ticks=("at-front",))
        self.do(lambda play: play.queue(Cause("Hit", fighter_id=target), replace(hit, **changes)))
        return self

    def damaged(self, location, severity, target="DV"):
        return self.landed(target).rolls(6, location, severity)

    @property
    def asks(self):
        """The key of the next question, or nothing."""
        return self.task().ask.key if self.due else ""


@cache
def _set_up(ours, theirs):
    table = Road("other", ())
    for gang, vehicle in (("A", ours), ("D", theirs)):
        table.gang(gang, ["gunner"] * 2)
        for number in (1, 2):
            table.edit(f"{gang}{number}", MODERN, items=())
        add_vehicle(table, gang, f"{gang}V", vehicle, weapons=("heavy-stubber",))
    return table.start_battle()


def road(ours="ridgerunner", theirs="ridgerunner"):
    """A Ridgerunner has M 7, T 5/4/4, 3 Hull Points, Handling 7+ and a 5+ save."""
    return twin(_set_up(ours, theirs))
