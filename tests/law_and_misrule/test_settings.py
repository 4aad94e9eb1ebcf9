"""Each open point, played by its default and by its other setting."""

import pytest

from necrodesk.rules.systems.law_and_misrule import balance
from necrodesk.rules.systems.seven_step.income import boon_tasks
from tests.support.rackets import Underworld


def turned_outlaw(**settings):
    table = Underworld(reputation=12).settings(**settings).recorded("Collect a Debt")
    table.default("D: Intrigues")
    table.roll(1)
    return table


@pytest.mark.parametrize(("setting", "lent"), [("again", ["scabber"]), ("never", [])])
def test_free_hangers_on_after_a_change_of_sides(setting, lent):
    assert turned_outlaw(hangers_on_again=setting).settle_loans().lent() == lent


@pytest.mark.parametrize(("setting", "tag"), [("before", "law-abiding"), ("after", "outlaw")])
def test_the_alignment_that_a_battle_counts_by(setting, tag):
    assert turned_outlaw(battle_sides=setting).game.side("A").tags == (tag,)


@pytest.mark.parametrize(("setting", "misrule_scores"), [("last", True), ("first", False)])
def test_the_alignment_that_the_balance_counts_by(setting, misrule_scores):
    assert bool(balance.scores(turned_outlaw(balance_sides=setting).play)[1]) == misrule_scores


@pytest.mark.parametrize(("setting", "rolls"), [("each", 2), ("once", 1)])
def test_two_copies_of_a_racket(setting, rolls):
    table = Underworld("narco-distribution", "narco-distribution").settings(copies_pay=setting)
    assert len(list(boon_tasks(table.played().play, "A", credits=True))) == rolls


@pytest.mark.parametrize("price", [0, 20])
def test_what_a_free_skill_adds_to_a_fighters_cost(price):
    table = Underworld(outlaw=True).settings(free_skills_add=price)
    table.recorded("Stand Alone").until("trading-post").pick("A2", on="Stand Alone")
    assert sum(each.value for each in table.fighter("A2").cost_changes) == price
