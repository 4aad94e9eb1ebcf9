"""Checks, the actions of an activation, groups and pets."""

import pytest

from necrodesk.model.base import Amount
from necrodesk.rules.common.battle import activation, commands
from necrodesk.rules.common.battle.action_budget import Budget, usual_action
from necrodesk.rules.common.battle.checks import check
from necrodesk.sheets import checklist, odds, offers
from tests.support.rounds26 import Round

SISTERS = ["gang-sister"] * 3
LED = ["gang-queen", *SISTERS]


@pytest.mark.parametrize(
    ("action", "dice", "need"),
    [
        ("Cool check", "2D6", "Needs 6 or less"),
        ("Strength check", "D6", "Needs 3 or less"),
        ("Initiative check", "D6", "Needs 4 or less"),
        ("Agility test", "D6", "Needs 4+"),
        ("Test not to fall, at a railing", "D6", "Needs 3+"),
    ],
)
def test_each_kind_of_check_says_what_the_dice_must_show(action, dice, need):
    table = Round(SISTERS).begin()
    table.act("A1", action)
    assert (table.task().ask.dice, table.need) == (dice, need)


@pytest.mark.parametrize(("bonus", "need"), [(5, "Needs 2+"), (-5, "Needs 6+")])
def test_an_agility_test_fails_on_a_natural_1_and_passes_on_a_natural_6(bonus, need):
    table = Round().begin()
    ask = next(check(table.play, table.model("A1"), "agility", bonus=[Amount("luck", bonus)]))
    assert odds.need(ask) == need


@pytest.mark.case("N14")
def test_a_suppressed_fighter_has_one_action():
    table = Round(SISTERS).arm("A1", "heavy-stubber", "stub-gun").begin()
    table.mark("A1", "pinned")
    table.activate("A1")
    open_now = set(table.open_actions("A1"))
    assert open_now >= {"Move", "Shoot", "Engage"}
    assert not open_now & {"Braced Shot", "Aimed Shot", "Charge", "Dash"}
    budget = Budget(table.play, table.model("A1"))
    assert budget.why_not(usual_action(table.play, "dash")) == (
        "Dash is a Double action, and A1 is Suppressed, so has 1 action."
    )
    table.act("A1", "Move")
    assert table.open_actions("A1") == []
    assert table.status("A1") == "pinned"
    table.activate("D1")
    assert table.status("A1") == "active"


@pytest.mark.case("N14")
def test_no_action_is_taken_twice():
    table = Round().begin()
    table.act("A1", "Move")
    assert "Move" not in table.open_actions("A1")
    assert "Shoot" in table.open_actions("A1")
    assert "A1: 1 action: Engage, Shoot" in checklist.hint(table.play, table.model("A1"))
    table.act("A1", "Move")
    assert "A1: A1 has taken Move already in this activation." in table.history


def test_a_marker_that_comes_during_the_activation_stays():
    table = Round().begin()
    table.mark("A1", "pinned")
    table.activate("A1")
    table.do(commands.toggle_status, "A1", "pinned")
    table.activate("D1")
    assert table.status("A1") == "pinned"


def test_an_activation_that_is_taken_back_leaves_the_marker_and_the_actions():
    table = Round().begin()
    table.mark("A1", "pinned")
    table.act("A1", "Move")
    table.activate("A1")
    table.activate("D1")
    assert table.status("A1") == "pinned"
    assert "Move" in table.open_actions("A1")


def test_an_engaged_fighter_fights_or_retreats():
    table = Round().begin()
    table.mark("A1", "engaged")
    assert table.open_actions("A1") == ["Fight", "Retreat"]
    table.act("A1", "Retreat")
    assert (table.status("A1"), table.due) == ("active", [])


def test_activations_that_nobody_noted_still_clear_markers_and_bring_recovery():
    table = Round().begin()
    table.mark("A1", "pinned")
    table.mark("A2", "pinned")
    table.mark("D1", "seriously_injured")
    table.end_phase()
    table.pick("A1", "D1")
    assert table.titles == ["D1: Recovery test"]
    table.default()
    table.default()
    table.injury_dice("SI")
    assert [table.status(each) for each in ("A1", "A2", "D1")] == ["active", "pinned", "active"]
    assert table.game.step == "round-end"


def test_a_quiet_end_phase_asks_nothing():
    table = Round().begin()
    table.end_phase()
    assert (table.game.step, table.due) == ("round-end", [])


def test_a_tie_for_priority_goes_to_the_gang_that_lacked_it():
    table = Round().begin()
    table.end_phase()
    table.next()
    table.roll(3)
    table.roll(3)
    assert table.game.order == ("D", "A")


def test_each_fighter_after_the_first_takes_1_from_the_value_of_a_group_check():
    table = Round(LED).begin()
    table.act("A1", "Group Activation")
    table.pick("A2", "A3", "A4")
    assert table.need == "Needs 6 or less"
    assert odds.formula(table.task().ask) == "2D6"
    assert "3 named -2" in table.task().ask.detail.replace("−", "-")
    table.total(6)
    assert table.game.activating == ("A1", "A2", "A3", "A4")
    assert not any(each.ready for each in table.game.crew("A"))
    assert "Dash" in table.open_actions("A1")  # It was Free for her.
    table.act("A2", "Move")
    assert table.game.activating == ("A1", "A2", "A3", "A4")


def test_those_named_in_a_failed_group_stay_ready_and_cannot_lead_one_in_that_round():
    table = Round(SISTERS).begin()
    table.act("A1", "Group Activation")
    table.pick("A2")
    table.total(7)
    assert table.model("A2").ready
    assert "Dash" not in table.open_actions("A1")
    assert "Group Activation" not in table.open_actions("A2")
    table.end_phase()
    table.new_round()
    assert "Group Activation" in table.open_actions("A2")


def test_the_tracker_offers_what_is_likely_to_be_wanted():
    table = Round(LED).begin()

    def offered(name):
        return [each.words for each in offers.suggestions(table.play, table.model(name))]

    assert (offered("A1"), offered("A2")) == (["Group Activation"], [])
    table.mark("D1", "seriously_injured")
    assert (offered("A2"), offered("D2")) == (["Coup de Grace"], ["Treat Ally"])


def with_a_cat():
    return Round(["gang-queen", "phyrr-cat", "gang-sister"]).owned_by("A2", "A1").begin()


@pytest.mark.parametrize("first", ["A1", "A2"])
def test_a_pet_and_its_owner_activate_together(first):
    table = with_a_cat()
    table.activate(first)
    assert set(table.game.activating) == {"A1", "A2"}
    assert [each.ready for each in table.game.crew("A")] == [False, False, True]


@pytest.mark.parametrize("status", ["out_of_action", "fled"])
def test_a_pet_leaves_the_table_with_its_owner(status):
    table = with_a_cat()
    table.mark("A1", status)
    assert table.status("A2") == "fled"
    table.mark("A1", "active")  # It was a slip.
    assert table.status("A2") == "active"


def test_webbed_cannot_move_until_a_strength_check_after_an_activation():
    table = Round().begin()
    table.condition("A1", "webbed")
    assert not {"Move", "Dash", "Charge", "Engage"} & set(table.open_actions("A1"))
    table.activate("A1")
    table.do(activation.end_activation)
    assert table.need == "Needs 3 or less"
    table.roll(3)
    assert table.model("A1").conditions == ()


def test_insanity_rolls_for_the_activation_and_then_checks_willpower():
    table = Round().begin()
    table.condition("A1", "insanity")
    table.activate("A1")
    table.roll(2)
    assert "Moves as high as it can" in table.history[-1]
    table.activate("D1")
    table.total(7)
    assert table.model("A1").conditions == ("insanity",)


def test_blind_costs_one_activation_whether_or_not_the_model_is_ready():
    table = Round().begin()
    table.activate("A2")
    table.condition("A1", "blind")
    table.condition("A2", "blind")
    assert not table.model("A1").ready
    table.end_phase()
    table.new_round()
    assert (table.model("A1").ready, table.model("A2").ready) == (True, False)
    table.activate("A1")
    assert table.model("A1").conditions == ()


@pytest.mark.parametrize(
    ("condition", "profile"),
    [
        ("intoxicated", {"WS": "5+", "BS": "5+", "Cl": "7"}),
        ("rad-poisoned", {"T": "2"}),
        ("frenzy", {"A": "2"}),
    ],
)
def test_conditions_change_the_profile(condition, profile):
    table = Round().begin()
    table.condition("A1", condition)
    assert {key: table.battle_stat("A1", key) for key in profile} == profile


def test_rad_poisoning_leaves_a_toughness_of_1():
    table = Round()
    table.edit("A1", profile={"T": 1})
    table.begin().condition("A1", "rad-poisoned")
    assert table.battle_stat("A1", "T") == "1"


def test_markers_stay_on_5_or_more_graviton_first_and_smoke_last():
    table = Round().begin()
    table.act("A1", "Place a smoke marker")
    table.act("A1", "Place a graviton marker")
    table.end_phase()
    assert table.titles == ["Graviton marker"]
    table.roll(5)
    assert table.titles == ["Smoke marker"]
    table.roll(4)
    assert [each.trigger.id for each in table.game.lasting] == ["graviton"]
