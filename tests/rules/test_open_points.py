"""Points that the rules leave open, each played by its default and by its other setting."""

from random import Random

import pytest

from necrodesk.dice.expression import parse
from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import OrderChallenges
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, challenges, running, territory_faults
from necrodesk.rules.common.campaign.settings import change_settings
from necrodesk.rules.engine import agenda
from tests.support.campaigns import League
from tests.support.vehicles import add_vehicle
from tests.support.wastes import calm, next_payday, wastes
from tests.wastes.test_vehicle_scenarios import Race


def league(system, setting, option, cycle=1):
    table = League(system, cycle)
    table.do(change_settings, {setting: option})
    return table


@pytest.mark.parametrize(("option", "homes"), [("none", []), ("settlement", ["Settlement"])])
@pytest.mark.parametrize(("system", "in_play"), [("ash-wastes", 36)])
def test_a_home_comes_on_top_of_what_is_dealt(system, in_play, option, homes):
    table = league(system, "home", option, cycle=0)
    table.play.update_campaign(members={})
    table.do(running.next_cycle, "2026-01-01")
    dice = Random(1)
    while table.due:
        ask = table.task().ask
        if isinstance(ask, RollAsk):
            table.roll(*(dice.randint(1, 6) for _ in range(parse(ask.dice).thrown)))
        else:
            table.pick(table.options()[0])
    assert [each.name for each in table.of().territories if each.home] == homes
    assert len(challenges.takeable(table.play, "A")) == 2
    assert len(table.play.campaign.unclaimed) == in_play - 4
    assert territory_faults.faults(table.play) == []


def test_a_home_in_the_wastes_pays_with_the_roads():
    table = wastes(home="settlement")
    table.hold("A", "settlement", home=True)
    next_payday(table)
    assert table.credits() == 110


@pytest.mark.parametrize(("option", "held"), [("kept", 1), ("unclaimed", 0)])
def test_a_held_section_after_a_draw(option, held):
    table = wastes(5, drawn_stakes=option)
    table.played("rewards", stake=table.hold("D", "cogway"), winner="")
    assert (len(table.of("D").territories), len(table.play.campaign.unclaimed)) == (held, 1 - held)


@pytest.mark.parametrize(("option", "order"), [("by-rating", ("D", "A")), ("random", ("A", "D"))])
@pytest.mark.parametrize("system", ["ash-wastes", "outlander"])
def test_the_order_of_challenges(system, option, order):
    table = add_vehicle(league(system, "challenge-order", option, cycle=2))
    table.play.queue(Cause("Order"), OrderChallenges())
    agenda.settle(table.play)
    while table.due:
        table.pick(table.options()[0])
    assert calendar.cycle(table.play).order == order


@pytest.mark.parametrize(
    ("option", "last_face", "repaired"), [("nine-or-more", 5, 1), ("nine", 5, 0), ("nine", 4, 1)]
)
def test_the_total_that_repairs_breakdowns_vehicle(option, last_face, repaired):
    table = add_vehicle(wastes(breakdown_repair=option), "D", "DV")
    table.scenario = "breakdown"
    table.prebattle_until("deployment")
    table.do(calm)
    for face in (1, 1, 1, last_face):  # Totals of 2, 3 and 4, so the last roll is at +5.
        Race.until(table, "roadside-repairs").roll(face)
    assert table.game.counters.get("repaired", 0) == repaired
