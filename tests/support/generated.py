"""Games of the 2026 edition, from their four rolls onward. Gang A challenges gang D."""

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.prebattle import side_jobs
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.answers import default_answer
from necrodesk.rules.engine.situation import tally
from tests.support.n26 import Table26

KING, TURF_WAR, TUNNEL_CLASH, OBJECT_LESSON, FLANK, BURN = range(1, 7)
STITCH, PACKAGE, SETTLE, CRIPPLE, UNREST, PROTECT = range(1, 7)
ESCALATING, HOLD_NOTHING_BACK, PATROL, SURPRISE, STRIKE_FORCE, SCOUTING = range(1, 7)


class Generated(Table26):
    def __init__(self, ours=3, theirs=3, system="core", stake=""):
        super().__init__(system)
        self.gang("A", ours).gang("D", theirs)
        self._stake = stake

    def generate(self, objective=KING, jobs=(UNREST, UNREST), crew=HOLD_NOTHING_BACK, zones=2):
        self.prebattle_until("scenario")
        self.play.update_game(stake=copy_territory(self.play, self._stake) if self._stake else None)
        for face in (zones, objective, *jobs, crew):
            self.roll(face)
        return self

    def until(self, step):
        """Takes each default, the first options of a draw, and the highest row of a roll."""
        while self.game.step != step:
            if not self.due:
                self.next()
                continue
            ask = self.task().ask
            if ask.key == "roster-tactics":
                self.skip_all_of(ask.key)
            elif ask.key == "D":  # The second dice of a roll-off
                self.roll(1)
            elif isinstance(ask, RollAsk):
                self.roll(*self.highest(ask))
            else:
                self.answer(default_answer(ask) or Answer(picks=tuple(ask.open_ids[: ask.least])))
        return self

    @staticmethod
    def highest(ask):
        """But the lowest for a check, which then passes."""
        if ask.dice == "D66":
            return 2, 1  # Out Cold
        return (1 if ask.key.startswith("check") else 6,) * parse(ask.dice).count

    def skip_all_of(self, key):
        while waiting := [each for each in self.due if each.ask.key == key]:
            self.do(agenda.skip, waiting[0].ticket)

    def fight(self, *rolls, **named):
        return self.generate(*rolls, **named).until("action")

    def take_out(self, name, by):
        """The Lasting Injury is left unrolled."""
        self.mark(name, "out_of_action", by)
        self.skip_all_of("lasting-injuries")

    def check_for_victory(self):
        """Goes on until the scenario has a question, or else the round or the battle is over."""
        self.end_phase()
        while self.due and self.game.step not in ("scenario", "result"):
            self.do(agenda.skip, self.task().ticket)

    def next_round(self):
        self.next()
        return self.until("action")

    def vp(self):
        return tuple(tally(self.play, "vp", gang) for gang in "AD")

    def jobs_done(self):
        return tuple(side_jobs.finished(self.play, gang) for gang in "AD")

    def paid(self, winner="A"):
        """The credits that each gang gains, when every dice shows its highest."""
        if not self.game.outcome:
            self.do(commands.end_by_hand, winner)
        self.until("report-results")
        return self.credits("A"), self.credits("D")
