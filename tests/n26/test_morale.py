"""Nerve checks, Bottle checks and quitting."""

from fractions import Fraction

import pytest

from necrodesk.dice import parse
from necrodesk.dice.odds import chance
from necrodesk.rules.common.battle import commands, nerve
from necrodesk.sheets import coming, offers
from necrodesk.sheets.tracker import crew_sheet
from tests.support.rounds26 import Round

ESCHER = ["gang-queen", "gang-sister", "gang-sister", "little-sister", "phyrr-cat"]


def offered(table):
    return [each.words for each in offers.suggestions(table.play, table.model("D1"))]


def nerve_check_of_a3():
    table = Round(ESCHER).owned_by("A5", "A1").begin()
    table.mark("A2", "out_of_action")
    assert "Nerve checks near A2" in offered(table)
    table.do(nerve.call_nerve_tests, "A2")
    table.pick("A3")
    return table


@pytest.mark.case("N16")
def test_a_nerve_check_may_use_the_cool_of_a_leader_in_sight():
    passed = Fraction(0)
    for total in range(2, 13):
        table = nerve_check_of_a3()
        table.total(total)
        assert bool(table.due) == (total in (7, 8))  # Only then does she matter.
        if table.due:
            assert 'within 12" of A1' in table.task().ask.prompt
            table.pick("Yes")
        assert table.status("A3") == ("active" if total <= 8 else "pinned")
        if table.status("A3") == "active":
            passed += chance(parse("2D6"), total, total)
    assert passed == Fraction(13, 18)


@pytest.mark.case("N16")
@pytest.mark.parametrize(
    ("casualty", "status"),
    [("A4", "out_of_action"), ("A5", "out_of_action"), ("A2", "seriously_injured")],
)
def test_a_prospect_a_pet_and_a_serious_injury_shake_no_ganger(casualty, status):
    table = Round(ESCHER).owned_by("A5", "A1").begin()
    table.mark(casualty, status)
    assert not any(each.startswith("Nerve") for each in offered(table))


def two_left():
    table = Round(["death-maiden", "little-sister", "gang-sister", "gang-sister"]).begin()
    table.mark("A3", "out_of_action")
    table.mark("A4", "out_of_action")
    return table


@pytest.mark.case("N17")
def test_one_bottle_check_on_the_best_leadership_that_is_not_a_loners():
    table = two_left()
    due = coming.Outlook().entries(table.play)
    assert (due[0].name, due[0].text) == ("Bottle check", "A holds on 5 or less (2D6)")
    table.end_phase()
    assert (table.titles, table.need) == (["A: Bottle check"], "Needs 5 or less")
    assert chance(parse(table.task().ask.dice), None, 5) == Fraction(5, 18)
    table.total(5)
    table.new_round()
    table.end_phase()
    assert "A: Bottle check" not in table.titles


@pytest.mark.case("N17")
@pytest.mark.parametrize(("total", "left"), [(6, "active"), (11, "active"), (12, "fled")])
def test_a_failed_bottle_check_costs_one_model_or_two_on_a_12(total, left):
    table = two_left()
    table.end_phase()
    table.total(total)
    table.pick("A2")
    assert (table.status("A1"), table.status("A2")) == (left, "fled")


def test_the_usual_one_to_flee_is_the_cheapest_who_is_not_engaged():
    table = Round(ESCHER[:4]).begin()
    table.mark("A3", "out_of_action")
    table.mark("A4", "engaged")
    table.end_phase()
    table.total(11)
    assert table.task().ask.default == ("A2",)


def test_a_loner_counts_once_only_loners_and_beasts_remain():
    table = Round(["death-maiden", "phyrr-cat", "gang-sister"]).begin()
    table.mark("A3", "out_of_action")
    table.end_phase()
    assert table.need == "Needs 6 or less"
    table.total(7)
    assert table.status("A1") == "fled"  # A Pet is never the one.


def test_losing_a_pet_brings_no_bottle_check():
    table = Round(ESCHER).owned_by("A5", "A1").begin()
    table.mark("A5", "out_of_action")
    table.end_phase()
    assert table.due == []


def test_an_engaged_model_flees_only_with_a_warning_unless_all_are():
    table = two_left()
    table.mark("A1", "engaged")
    table.end_phase()
    table.total(9)
    options = table.task().ask.options
    assert [(each.label, bool(each.warning)) for each in options] == [("A2", False), ("A1", True)]


def two_out_and_one_down():
    table = Round(7).begin()
    table.activate("A3")
    table.mark("A1", "out_of_action")
    table.mark("A2", "out_of_action")
    table.mark("A3", "seriously_injured")
    table.end_phase()
    return table


@pytest.mark.case("N18")
def test_a_gang_may_not_quit_before_a_third_is_out_or_fled():
    table = two_out_and_one_down()
    assert crew_sheet(table.play, "A").tally == "2 lost, of 3 to quit"
    table.total(2)
    assert (table.game.step, table.due) == ("round-end", [])


@pytest.mark.case("N18")
def test_a_gang_that_quits_loses_and_its_seriously_injured_have_fled_so():
    table = two_out_and_one_down()
    table.total(9)
    table.pick("A4")
    assert table.options() == ["A"]
    table.pick("A")
    assert (table.game.outcome.winner, table.game.step) == ("D", "result")
    assert (table.status("A3"), table.status("A5")) == ("fled_injured", "fled")


def test_reinforcements_count_as_losses_but_not_in_the_starting_crew():
    table = Round(4).begin()
    table.in_reserve("A4")
    table.mark("A4", "out_of_action")
    assert crew_sheet(table.play, "A").tally == "1 lost: may quit"


def test_two_gangs_that_quit_together_draw():
    table = Round().begin()
    table.mark("A1", "fled")
    table.mark("D1", "fled")
    table.end_phase()
    table.pick("A", "D")
    assert table.game.result_for("A") == table.game.result_for("D") == "drew"


def test_a_gang_that_flees_from_the_menu_loses_at_once():
    table = Round().begin()
    table.do(commands.quit_battle, "A", False)
    assert table.game.outcome.winner == "D"
    assert any("may not quit yet" in line for line in table.history)
