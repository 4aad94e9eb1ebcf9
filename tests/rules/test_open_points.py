"""Points that the rules leave open, each played by its default and by its other setting."""

from random import Random

import pytest

from necrodesk.dice.expression import parse
from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import OrderChallenges
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.recording import FLED, OUT
from necrodesk.rules.common.campaign import boons, calendar, challenges, running, territory_faults
from necrodesk.rules.common.campaign.settings import change_settings
from necrodesk.rules.common.vehicles import damage
from necrodesk.rules.engine import agenda
from necrodesk.sheets import odds
from tests.support.campaigns import League
from tests.support.driving import DRIVE, PENETRATING, SWERVE, Road
from tests.support.duels import MODERN
from tests.support.rackets import Underworld
from tests.support.vehicles import add_vehicle, damage_vehicle
from tests.support.wastes import calm, next_payday, wastes
from tests.wastes.test_vehicle_scenarios import Race


def league(system, setting, option, cycle=1):
    table = League(system, cycle)
    table.do(change_settings, {setting: option})
    return table


@pytest.mark.parametrize(("option", "homes"), [("none", []), ("settlement", ["Settlement"])])
@pytest.mark.parametrize(("system", "in_play"), [("ash-wastes", 36), ("law-and-misrule", 26)])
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
    table = add_vehicle(wastes(roadside_repair=option), "D", "DV")
    table.scenario = "breakdown"
    table.prebattle_until("deployment")
    table.do(calm)
    roll = "roadside-repairs-on-nine" if option == "nine" else "roadside-repairs"
    for face in (1, 1, 1, last_face):  # Totals of 2, 3 and 4, so the last roll is at +5.
        Race.until(table, roll).roll(face)
    assert table.game.counters.get("repaired", 0) == repaired


@pytest.mark.parametrize(("option", "links"), [("once", 1), ("each", 2)])
def test_two_copies_of_a_linked_racket(option, links):
    table = Underworld("narco-distribution", "ghast-prospecting", "ghast-prospecting")
    table.settings(copies_link=option)
    assert boons.links_held(table.play, table.of(), table.racket("narco-distribution")) == links


def on_the_road(setting, option):
    """DV is a Ridgerunner, with M 7, 3 Hull Points and Handling 7+."""
    table = Road("other", ())
    for gang in "AD":
        table.gang(gang, ["gunner"] * 2)
        for number in (1, 2):
            table.edit(f"{gang}{number}", MODERN, items=())
    add_vehicle(table, "D", "DV").start_battle()
    # The battle began in another system, so that no ground or weather bears on it.
    table.play.ruleset = wastes().play.ruleset
    table.do(change_settings, {setting: option})
    return table


@pytest.mark.parametrize(("option", "need"), [("at-once", "Needs 8+"), ("later", "Needs 7+")])
def test_a_hits_own_penalty(option, need):
    table = on_the_road("own-penalty", option).damaged(DRIVE, PENETRATING)
    assert odds.need(table.task().ask) == need
    table.rolls((6, 6)).act("DV", "Loss of Control")
    assert (odds.need(table.task().ask), table.hull()) == ("Needs 8+", 2)


@pytest.mark.parametrize(("option", "is_tested"), [("tested", True), ("untested", False)])
def test_a_hit_that_takes_the_last_hull_point(option, is_tested):
    table = on_the_road("last-hull-point", option).worn_to("DV", 1).damaged(DRIVE, PENETRATING)
    assert any("Loss of Control" in each.ask.prompt for each in table.due) == is_tested
    if is_tested:
        table.roll(6, 6)
    assert table.model("DV").status == "out_of_action"


@pytest.mark.parametrize(("option", "wounds"), [("wakes", 1), ("both", 0)])
def test_a_driver_who_is_wounded_and_blacked_out(option, wounds):
    table = on_the_road("blacked-out-driver", option)
    table.play.update_model("DV", flesh_wounds=1, conditions=("blacked-out",))
    table.end_phase()
    table.roll(1)
    if table.due:
        table.roll(6)
    assert table.model("DV").flesh_wounds == wounds


@pytest.mark.parametrize(("option", "inches"), [("up", 4), ("down", 3)])
def test_half_of_a_vehicles_movement(option, inches):
    table = on_the_road("half-movement", option).act("DV", "Loss of Control")
    table.rolls((1, 1), SWERVE, 2)
    assert any(f'then moves {inches}"' in line for line in table.history if line)


@pytest.mark.parametrize(
    ("option", "faces", "hull"), [("either", (6, 1), 3), ("both", (6, 1), 2), ("both", (6, 6), 3)]
)
def test_the_six_that_running_repairs_needs(option, faces, hull):
    table = on_the_road("running-repairs", option).worn_to("DV", 2)
    table.fit("DV", "skill:running-repairs").suffer("DV", "stalled").act("DV", "Jump Start")
    assert table.rolls(faces).hull() == hull


@pytest.mark.parametrize(("option", "movement"), [("adds-up", '5"'), ("ignored", '6"')])
def test_repeated_lasting_damage(option, movement):
    table = damage_vehicle(add_vehicle(wastes(repeated_damage=option)), "loss-of-power")
    table.played(ends={"AV": OUT}).default("AV: Lasting Damage")
    table.roll(4, on="AV: Lasting Damage")
    assert table.stat("AV", "M") == movement


@pytest.mark.parametrize(("option", "is_claimed"), [("scrap", True), ("no-scrap", False)])
def test_an_abandoned_vehicle(option, is_claimed):
    routed = dict.fromkeys(["AV", *(f"A{n}" for n in range(1, 7))], FLED)
    table = add_vehicle(wastes(abandoned_vehicles=option)).played(ends=routed)
    assert ("D: Scrap" in table.titles) == is_claimed


@pytest.mark.parametrize(("option", "price"), [("first", 70), ("last", 65)])
def test_rounding_the_repairs_of_a_jury_rigged_vehicle(option, price):
    """A quarter of a Medium Vehicle's 130 credits is 32.5."""
    table = add_vehicle(wastes(repair_rounding=option), vehicle="medium-vehicle")
    damage_vehicle(table, "loss-of-power").play.host = "A"
    table.do(damage.seek_repairs, "A", table.fighter("AV").driven.id)
    table.roll(4)
    table.pick("Yes")
    assert 100 - table.credits() == price
