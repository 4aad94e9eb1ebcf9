"""Other ways to strike in classic hand-to-hand, and the rules of it that are only recalled."""

from fractions import Fraction

import pytest

from tests.support.classic_duels import facing, fight, fight_odds, go


def sure_to_win(ours, toughness):
    """A1 wins by 3 at the least."""
    return facing(ours).change("A1", {"WS": 10}).change("D2", {"WS": 1, "T": toughness})


@pytest.mark.parametrize("ours", ["skill:head-butt", "bionic-leg"])
def test_the_odds_count_a_blow_that_can_wound_where_plain_hits_cannot(ours):
    assert fight_odds(sure_to_win("", 7)).wound == 0
    assert fight_odds(sure_to_win(ours, 7)).wound > 0


def test_a_kick_at_strength_five_wounds_toughness_seven_on_a_six():
    assert fight_odds(sure_to_win("bionic-leg", 7)).wound == Fraction(1, 6)


def test_the_odds_count_a_throw_whose_victim_goes_down_clear_of_the_combat():
    """With S 1 only a throw of 3" or more can wound T 5, on a 6. A 6 then takes him out."""
    table = sure_to_win("skill:hurl-opponent", 5).change("A1", {"S": 1})
    odds = fight_odds(table)
    assert (odds.wound, odds.take_out) == (Fraction(1, 9), Fraction(1, 54))


@pytest.mark.parametrize(("toughness", "usual"), [(7, "skill:head-butt"), (1, "usual")])
def test_the_deadliest_way_to_strike_is_the_usual_answer(toughness, usual):
    table = fight(sure_to_win("skill:head-butt", toughness))
    table.roll(3)
    table.roll(3)
    assert table.task().ask.default == (usual,)


@pytest.mark.parametrize(
    ("ours", "theirs", "caveat"),
    [
        ("", "rule:fear", "Fear: unverified."),
        ("rule:frenzy", "", "Frenzy: unverified."),
        ("sword", "sword", "Parries cancelling: unverified."),
    ],
)
def test_a_prompt_says_that_its_rule_is_unverified(ours, theirs, caveat):
    assert caveat in fight(facing(ours, theirs), "charged").task().ask.detail


def test_hatred_and_ganging_up_are_unverified_and_a_plain_fight_is_not():
    assert "Hatred: unv" in fight(facing("rule:hatred"), "hated").task().ask.detail
    table = fight(facing())
    assert "unverified" not in table.task().ask.detail
    fight(go(table, 3, 3), by="A2")
    assert "Multiple combats: unverified." in table.task().ask.detail
