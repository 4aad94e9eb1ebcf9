"""The 2026 edition's campaign, played straight against the rules."""

from necrodesk.model.campaign import Cycle, Member
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.engine.answers import default_answer
from tests.support.battles import Battle
from tests.support.campaigns import League
from tests.support.n26 import Table26

ESCHERS = ["gang-queen", "gang-matriarch", "gang-sister", "gang-sister", "gang-sister"]
GOLIATHS = ["forge-tyrant", "forge-boss", "bruiser", "bruiser"]


class Campaign26(Table26, League):
    """A is Escher and D is Goliath. Each has 100 credits, and its Settlement once it has begun."""

    def __init__(self, cycle=1, a=ESCHERS, d=GOLIATHS, options=(), system="core"):
        Battle.__init__(self, "king-of-the-hive", options, system, "2026")
        self.gang("A", a, credits=100).gang("D", d, credits=100)
        self.play.host = ""
        if cycle:
            planned = enumerate(calendar.plan(self.play)[:cycle], 1)
            self.play.update_campaign(
                cycles=tuple(Cycle(f"2025-0{number}-01", each.id) for number, each in planned),
                members={key: Member(1) for key in "AD"},
            )
            for key in "AD":
                self.hold(key, "settlement", home=True)

    def reputation(self, gang):
        return reputation(self.of(gang))

    def held(self, gang):
        return [each.name for each in self.of(gang).territories]

    def settle_by_default(self):
        while self.due:
            self.answer(default_answer(self.task().ask))
