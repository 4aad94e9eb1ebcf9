"""The conditions that act in a close combat."""

import pytest

from necrodesk.rules.common.attacks import starting
from tests.support.drafts import draft_of
from tests.support.rounds26 import Round


def charge(own="", theirs="", engaged=False):
    """A Gang Sister (WS 4+, I 4) goes for an Orlock Gunner (WS 4+, I 3)."""
    table = Round(["gang-sister"], 1).begin()
    for name, condition in (("A1", own), ("D1", theirs)):
        if condition:
            table.condition(name, condition)
        if engaged:
            table.mark(name, "engaged")
    table.do(starting.attack, "A1", draft_of(table, "D1").order)
    return table


def needs(table):
    return table.need.replace("Each needs", "Needs")


@pytest.mark.parametrize(("total", "to_hit"), [(6, "Needs 4+"), (7, "Needs 6+")])
def test_attacking_a_fearsome_model_takes_a_willpower_check(total, to_hit):
    table = charge(theirs="fearsome")
    assert table.need == "Needs 6 or less"
    table.total(total)
    assert needs(table) == to_hit
    table.skip_all()
    table.activate("D1")
    assert table.battle_stat("A1", "WS") == "4+"


@pytest.mark.parametrize(
    ("own", "theirs"),
    [("fearsome", "fearsome"), ("terrifying", "fearsome"), ("terrifying", "terrifying")],
)
def test_the_fearsome_and_the_terrifying_need_not_check(own, theirs):
    assert needs(charge(own, theirs)) == "Needs 4+"


def test_even_the_fearsome_check_twice_to_charge_and_fight_the_terrifying():
    table = charge("fearsome", "terrifying")
    table.total(6)
    table.total(7)
    assert needs(table) == "Needs 6+"


def test_a_failed_check_to_charge_the_terrifying_ends_the_activation():
    table = charge(theirs="terrifying")
    table.total(7)
    assert (table.due, table.game.activating, table.status("A1")) == ([], (), "active")


@pytest.mark.parametrize(("engaged", "rolls_again"), [(False, True), (True, False)])
def test_hatred_re_rolls_misses_only_in_the_activation_of_the_charge(engaged, rolls_again):
    table = charge("hatred", engaged=engaged)
    table.roll(2)
    assert ("hate this foe" in table.task().ask.prompt) == rolls_again


def test_hatred_serves_the_model_that_is_charged():
    table = charge(theirs="hatred")
    table.roll(2, 2)
    table.roll(2)
    table.pick("Yes")
    assert (table.task().heading.name, needs(table)) == ("D1", "Needs 4+")


def test_a_webbed_model_is_1_worse_to_hit_and_a_blind_one_needs_a_6():
    assert needs(charge("webbed", engaged=True)) == "Needs 5+"
    table = charge(theirs="blind")
    table.roll(2, 2)
    assert needs(table) == "Needs 6+"
