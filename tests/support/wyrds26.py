"""A 2026 battle in which A1 is a Wyrd, a gang holds a tactic, or D has sentry guns."""

from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.game import BYSTANDERS
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.roster import shop
from tests.support.skirmishes26 import Skirmish

MANIFEST = "Manifest a power"
SENTRY_GUN = "trazior-pattern-sentry-gun"


class Seance(Skirmish):
    """`Seance("terrify")`: A1 is a Cult Witch (Wil 8, BS 4+) who knows these powers."""

    def __init__(self, *powers, goods=(), ready=True, **how):
        super().__init__(*goods, by="cult-witch", ready=False, **how)
        self.knows("A1", *powers)
        if ready:
            self.begin()

    def knows(self, name, *power_ids):
        powers = self.play.pack.catalogue.powers
        self.edit(name, skills=tuple(powers[key].held for key in power_ids))
        return self

    def name_power(self, target="D1", by="A1"):
        """For a Wyrd with one power, as far as any Disruption."""
        self.do(commands.act, by, MANIFEST)
        return go(self, target)

    def manifest(self, *answers, target="D1"):
        return go(self.name_power(target), 7, *answers)


def go(table, *answers):
    """Gives each answer that fits the waiting question, so one list serves two courses of play.

    A number is a total, a tuple is faces, a word is an option's label, and a list has several.
    """
    for answer in answers:
        if not table.due:
            break
        ask = table.task().ask
        if isinstance(ask, RollAsk) and isinstance(answer, tuple):
            table.roll(*answer)
        elif not hasattr(ask, "options"):
            if isinstance(answer, int):
                table.answer(Answer(number=answer))
        elif isinstance(answer, list):
            table.pick(*answer)
        elif answer in table.options():
            table.pick(answer)
    return table


def buy_sentry_guns(table, *guns, gang="D"):
    table.play.update_gang(gang, credits=1000)
    for gun in guns:
        table.do(shop.buy, gang, "", SENTRY_GUN)
        wares = [w for w in shop.for_sale(table.play, gang, "") if w.fits and gun in w.key]
        table.do(shop.buy, gang, "", wares[-1].key)


def sentry_post(*guns):
    """D defends, with a sentry gun in its Stash for each of `guns`. The battle has just begun."""
    table = Skirmish("lasgun", ready=False)
    buy_sentry_guns(table, *guns)
    table.begin()
    table.play.update_side("D", role="defender")
    table.play.update_game(step="sentry-guns")
    return table


def placed(gun="heavy-stubber"):
    """The table in the Action phase, and the id of its one sentry gun."""
    table = sentry_post(gun)
    table.default()
    table.play.update_game(step="action")
    return table, table.game.force(BYSTANDERS)[0].id


def next_round(table):
    """From the Action phase or the end of a round, to the next activations."""
    if table.game.step == "action":
        table.end_phase()
    table.next_round()
    table.priority()
    return table
