"""Dominion and Uprising campaigns played straight against the rules."""

from msgspec.structs import replace

from necrodesk.model.asks import Answer
from necrodesk.model.campaign import Cycle, Member
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.territories import add_territory, copy_territory
from tests.support.aftermath import played
from tests.support.battles import Battle

ORLOCKS = ["road-captain", "road-sergeant", "gunner", "gunner", "gunner", "greenhorn"]
ESCHERS = ["gang-queen", "gang-matriarch", "gang-sister", "gang-sister", "little-sister"]


class League(Battle):
    """Gang A is Orlock and gang D is Escher. They hold nothing until they are given it."""

    def __init__(self, system="dominion", cycle=1, a=ORLOCKS, d=ESCHERS, options=(), **sides):
        super().__init__(system=system, options=options)
        self.gang("A", a, "orlock", credits=100).gang("D", d, "escher", credits=100)
        self.play.host = ""
        tags = {key: (sides.get(key, "unaligned"),) if system == "uprising" else () for key in "AD"}
        planned = enumerate(calendar.plan(self.play)[:cycle], 1)
        self.play.update_campaign(
            cycles=tuple(Cycle(f"2025-0{number}-01", each.id) for number, each in planned),
            members={key: Member(1, tags=tags[key]) for key in "AD"},
        )

    def hold(self, gang, *sources, home=False):
        for source in sources:
            territory = replace(copy_territory(self.play, source), home=home)
            add_territory(self.play, gang, territory)
        return self.play.gangs[gang].territories[-1].id

    def unclaimed(self, *sources):
        self.play.update_campaign(unclaimed=tuple(copy_territory(self.play, s) for s in sources))
        return self.play.campaign.unclaimed[0].id

    def played(self, until="wrap-up", **facts):
        return played(self, until, **facts)

    def finish(self):
        self.postgame_until("finished")
        self.play.game_in_hand = None

    def of(self, gang="A"):
        return self.play.gangs[gang]

    def stash(self, gang="A"):
        return [item.name for item in self.of(gang).stash]

    def number(self, value, on=None):
        self.answer(Answer(number=value), on)
