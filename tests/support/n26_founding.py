"""Founding a gang of the 2026 edition by the real commands, with no window."""

from random import Random

from msgspec.structs import replace

from necrodesk.model.asks import Answer
from necrodesk.rules.common.roster import founding, hiring, shop
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.answers import default_answer
from necrodesk.sheets.card import card
from necrodesk.sheets.wares import wares
from tests.support.n26 import Table26


class Founding(Table26):
    """One gang, whose fighters are known by their names. Questions wait until `settle`."""

    def __init__(self, gang_type, budget=1000, system="skirmish"):
        super().__init__(system)
        self.do(founding.found, "Ours", gang_type, budget)
        self.id = self.play.host = next(iter(self.play.gangs))

    @property
    def ours(self):
        return self.play.gangs[self.id]

    def fighter(self, name):
        return next(each for each in self.ours.fighters if each.name == name)

    def hire(self, name, type_id, *goods):
        self.do(hiring.hire, self.id, type_id, name)
        return self.buy(name, *goods)

    def buy(self, name, *goods):
        for key in goods:
            self.do(shop.buy, self.id, self.fighter(name).id if name else "", key)
        return self

    def settle(self):
        """Takes the first option of each choice, and rolls each dice from a fixed seed."""
        dice = Random(1)
        while self.due:
            ask = self.task().ask
            if hasattr(ask, "options"):
                self.answer(default_answer(ask) or Answer(picks=tuple(ask.open_ids[:1])))
            else:
                self.roll(*(dice.randint(1, 6) for _ in range(2 if ask.dice == "D66" else 1)))
        return self

    def change(self, name, **changes):
        self.play.put_fighter(replace(self.fighter(name), **changes))

    def offers(self, name, goods):
        found = wares(self.play, self.id, self.fighter(name).id if name else "")
        return [each for each in found if each.item.source == goods]

    def warning(self, name, goods):
        """What the shop says against these goods, before they are bought."""
        return " ".join(each.text for each in self.offers(name, goods)[0].cautions)

    def cost(self, name):
        return cost(self.fighter(name))

    def card(self, name):
        return card(self.play, self.ours, self.fighter(name))

    def on_card(self, name, section):
        return [each.name for each in self.card(name).sections[section]]

    def weapons(self, name):
        return [row.cells[0] for row in self.card(name).weapons if not row.is_profile]

    @property
    def faults(self):
        return self.breaches(self.id)
