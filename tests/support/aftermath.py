"""Post-games that start from a recorded game."""

from necrodesk.rules.common.aftermath.recording import REMAINED, Played, candidates, record
from tests.support.table import Table


def house(gangers, name="orlock"):
    return [f"{name}-leader"] + [f"{name}-ganger"] * gangers


def classic(fighters=None, kind="orlock", **changes):
    """Gang A as given, and gang D: a leader and two gangers."""
    table = Table(edition="classic").gang("A", fighters or house(3), kind, **changes)
    return table.gang("D", house(2, "escher"), "escher")


def played(table, until="injuries", gangs=("A", "D"), ends=None, **facts):
    """Everybody fit took part, and remained unless `ends` says otherwise."""
    table.play.game_in_hand = None
    fit = (f for g in gangs for f in candidates(table.play.gangs[g]) if f.status == "active")
    ends = {each.id: REMAINED for each in fit} | (ends or {})
    table.do(record, Played("2026-01-01", gangs, facts.pop("scenario", "Turf War"), ends, **facts))
    table.postgame_until(until)
    return table


def held(table, gang="A"):
    return [territory.name for territory in table.play.gangs[gang].territories]


def income(table, gang="A"):
    return sum(line.value for line in table.game.side(gang).income)
