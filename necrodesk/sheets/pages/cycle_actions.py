"""The actions that each model can be ordered to take, while the gang's table of them waits."""

from msgspec import Struct

from necrodesk.model.asks import AssignAsk
from necrodesk.model.roster import Gang
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.pages import order_lines
from necrodesk.sheets.pages.offers import Offer
from necrodesk.words import signed


class Doer(Struct, frozen=True):
    name: str
    usual: str  # the action taken with no order
    offers: list[Offer]


def doers(play: Play, gang: Gang) -> list[Doer]:
    as_host = play.fork()
    as_host.host = gang.id
    tables = (each.ask for each in agenda.due(as_host) if isinstance(each.ask, AssignAsk))
    table = next(tables, None)
    if table is None:
        return []
    fighters = {each.id: each for each in gang.roster}
    found = []
    for row in table.rows:
        if row.who.id not in fighters:  # The table is of something else, such as Territories.
            continue
        who, usual, offers = order_lines.who(gang, fighters[row.who.id]), "", []
        for option in row.options:
            name, _, terms = option.label.partition(" · ")
            gain = int(option.expected or 0)
            line = f"{who} takes the {name} action"
            offers.append(Offer(name, line, signed(gain) if gain else "", terms, -gain))
            if option.id == row.default:
                usual = name
        found.append(Doer(who, usual, offers))
    return found
