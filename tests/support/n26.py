"""Gangs of the 2026 edition, straight from its catalogue."""

from necrodesk.rules.common.roster import gear, hiring
from tests.support.table import Table


class Table26(Table):
    """`Table26().gang("A", ["gang-queen", "gang-sister"]).arm("A1", "lasgun", "mesh-armour")`."""

    def __init__(self, system="skirmish"):
        super().__init__(system, "2026")

    def gang(self, name, fighters, kind="", territories=(), **changes):
        """`fighters` is a number of Orlock Gunners, or a list of type ids. Nothing is paid."""
        if isinstance(fighters, int):
            fighters = ["orlock-gunner"] * fighters
        types = self.play.pack.catalogue.fighter_types
        lists = (types[each].gang for each in fighters if types[each].gang)
        return super().gang(name, fighters, kind or next(lists, "orlock"), territories, **changes)

    def arm(self, fighter, *goods):
        """Gives these at their usual prices, whether or not the fighter could buy them."""
        catalogue = self.play.pack.catalogue
        for key in goods:
            price = catalogue.usual_prices.get(key, catalogue.goods[key].price or 0)
            item = hiring.copy_item(self.play, key, price)
            gear.receive(self.play, self.play.gang_of(fighter).id, fighter, item)
        return self


def two_gangs(attackers=5, defenders=5, system="skirmish"):
    return Table26(system).gang("A", attackers).gang("D", defenders)
