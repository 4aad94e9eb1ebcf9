"""One gang's Post-cycle Sequence, played straight against the rules."""

from msgspec.structs import replace

from necrodesk.model.asks import Answer
from necrodesk.model.campaign import Cycle
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.campaign.boons import restate
from necrodesk.rules.common.roster import injuries
from tests.support.n26 import Table26

ESCHER = ["gang-queen", "gang-matriarch", "gang-sister", "gang-sister", "little-sister"]


class PostCycle(Table26):
    """Gang A takes the sequence. Set it up, call `begin`, and go `to` a step."""

    def __init__(self, fighters=ESCHER, territories=(), cycle=1, **changes):
        super().__init__("core")
        changes = {"credits": 0, "stage": "playing"} | changes
        self.gang("A", fighters, territories=territories, **changes).gang("D", 1, stage="playing")
        restate(self.play, "A")
        phases = calendar.plan(self.play)[:cycle]
        self.play.update_campaign(cycles=tuple(Cycle("2026-01-01", each.id) for each in phases))

    @property
    def own(self):
        return self.play.gangs["A"]

    def injure(self, fighter, injury_id):
        effect = injuries.every_injury(self.play)[injury_id]
        injury = replace(injuries.injury_from(self.play, effect), id=self.play.new_id())
        self.play.put_fighter(injuries.injured(self.fighter(fighter), injury))
        return self

    def begin(self):
        self.play.host = ""
        running.end_cycle(self.play)
        self.play.host = "A"
        self.do(lambda play: "")
        return self

    def open_actions(self):
        rows = self.task().ask.rows
        return {row.who.label: [each.label for each in row.options] for row in rows}

    def assign(self, **given):
        """Each by the start of its option's words. The others take their last: Nothing."""
        picks = []
        for row in self.task().ask.rows:
            words = given.get(row.who.label, row.options[-1].label)
            picks.append(next(each.id for each in row.options if each.label.startswith(words)))
        self.answer(Answer(picks=tuple(picks)))
        return self

    def to(self, step):
        """Takes the defaults on the way. With no step, it finishes."""
        while self.own.work.steps and self.own.work.steps[0] != step:
            if self.due:
                self.default()
            else:
                self.next()
        return self
