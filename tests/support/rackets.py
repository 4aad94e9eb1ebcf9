"""Law and Misrule played straight against the rules."""

from necrodesk.model.alignment import HeldIntrigue
from necrodesk.model.effects import SettleLoans
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.campaign.intrigues import deck
from necrodesk.rules.engine import agenda
from tests.support.campaigns import League

SYSTEM = "law-and-misrule"


class Underworld(League):
    """Gang A is Orlock, at this Reputation, with these Rackets. Both gangs are Law Abiding."""

    def __init__(self, *rackets, reputation=1, outlaw=False, kind="orlock", cycle=1, **lists):
        super().__init__(SYSTEM, cycle, **lists)
        self.scenario = "other"
        self.play.update_gang("A", reputation=reputation, outlaw=outlaw, type_id=kind)
        self.unclaimed("caravan-route-control")
        if rackets:
            self.hold("A", *rackets)

    def settings(self, **values):
        chosen = {key.replace("_", "-"): value for key, value in values.items()}
        self.play.update_campaign(settings=chosen)
        return self

    def racket(self, source, gang="A"):
        return next(each for each in self.of(gang).territories if each.source == source)

    def incomes(self):
        return [each.income for each in self.of().territories]

    def settle_loans(self):
        """The first of any choice is taken."""
        self.play.queue(Cause("Loans", gang_id="A"), SettleLoans())
        agenda.settle(self.play)
        while self.due:
            self.pick(self.options()[0])
        return self

    def lent(self):
        gang = self.of()
        things = (*gang.stash, *(item for each in gang.roster for item in each.items))
        staff = [each.type_id for each in gang.roster if each.category == "hanger-on"]
        return sorted([item.source for item in things if item.lent_by] + staff)

    def recorded(self, *claims, **facts):
        """As far as the Alignment checks. Gang A claims these."""
        self.played("alignment-check", **facts)
        self.pick(*claims, on="A: Intrigues")
        return self

    def until(self, step):
        """Each gang claims nothing more, and every other task is skipped."""
        while self.game.step != step:
            if not self.due:
                self.next()
            elif self.task().task.required:
                self.default()
            else:
                self.do(agenda.skip, self.task().ticket)
        return self

    def outlaw_captive(self, cost=120, **changes):
        """D3, whose fate gang A is then asked."""
        self.play.update_gang("D", outlaw=True)
        self.edit("D3", status="captured", captor="A", base_cost=cost, items=(), **changes)
        self.do(captives.deal_with, "D3")
        return self

    def bounty(self):
        return next(each.credits for each in self.task().ask.options if each.id == "bounty")

    def with_hand(self, gang, *keys):
        hand = tuple(HeldIntrigue(key, deck(self.play)[key]) for key in keys)
        self.play.update_side(gang, intrigues=hand)
        return self

    def real_cards(self):
        """Through the draw, with neither hand told to the app."""
        self.prebattle_until("draw-intrigues").pick("We draw real cards")
        return self

    def fighting(self):
        return self.real_cards().start_battle()
