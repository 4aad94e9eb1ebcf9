"""The 2026 edition's campaign, played straight against the rules."""

from necrodesk.model.campaign import Cycle, Member
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.totals import reputation
from tests.support.battles import Battle
from tests.support.campaigns import League
from tests.support.n26 import Table26

ESCHERS = ["gang-queen", "gang-matriarch", "gang-sister", "gang-sister", "gang-sister"]
GOLIATHS = ["forge-tyrant", "forge-boss", "bruiser", "bruiser"]
_SCENARIO = {"deployment": 1, "objective": 1, "side-job": 1, "crew": 2}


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

    def start_battle(self):
        """King of the Hive, with everybody in the crews."""
        self.prebattle_until("scenario")
        while self.due and self.task().ask.key in _SCENARIO:
            self.roll(_SCENARIO[self.task().ask.key])
        return self.prebattle_until("action")

    def reputation(self, gang):
        return reputation(self.of(gang))

    def held(self, gang):
        return [each.name for each in self.of(gang).territories]
