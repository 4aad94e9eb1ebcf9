"""What each condition does, and the tests of nerve and will. See `duels.py` for the fighters."""

import pytest

from necrodesk.model.roster import Skill
from necrodesk.rules.common.battle import activation, commands, nerve
from necrodesk.rules.common.battle.state import casualties
from tests.support.battles import Battle
from tests.support.duels import MODERN, duel
from tests.support.probes import D6, dice, each_roll, needs, rolls, say


def changed(table, name="A1"):
    """The characteristics that differ from the plain profile."""
    now = {key: int(table.battle_stat(name, key).strip('+"')) for key in MODERN}
    return {key: value for key, value in now.items() if value != MODERN[key]}


def next_action_phase(table):
    table.end_phase()
    table.next_round()
    table.priority()


CHANGES = {
    "broken": {},
    "blaze": {},
    "insane": {},
    "webbed": {},
    "blind": {},
    "concussion": {"I": 6},
    "disarmed": {},
    "hidden": {},
    "revealed": {},
    "intoxicated": {},
    "gunked": {"M": 4, "I": 5},
    "starving": {"S": 2},
    "weakened": {"S": 2},
}
# A duel cannot try these, since they come only with a vehicle.
OF_VEHICLES = {"stalled", "blacked-out", "low-power", "hanging-on", "aboard", "embarked"}


@pytest.mark.parametrize("condition", CHANGES)
def test_what_a_condition_changes_and_how_long_it_lasts(condition):
    table = duel().suffer("A1", condition)
    assert changed(table) == CHANGES[condition]
    assert table.model("A1").ready == (condition not in ("broken", "blind"))
    assert casualties(table.play, "A") == (1 if condition == "webbed" else 0)
    next_action_phase(table)
    wears_off = condition in ("concussion", "disarmed", "revealed")
    assert table.model("A1").conditions == (() if wears_off else (condition,))


def test_no_condition_is_left_out_above():
    assert {each.id for each in duel().play.pack.edition.conditions} == {*CHANGES, *OF_VEHICLES}


def test_concussion_stops_at_six():
    assert duel().change("A1", {"I": 5}).suffer("A1", "concussion").battle_stat("A1", "I") == "6+"


@pytest.mark.case("G21")
@pytest.mark.parametrize(("condition", "need"), [("hidden", 3), ("broken", 5), ("blind", 6)])
def test_the_broken_fight_at_minus_two_and_the_blind_need_a_six(condition, need):
    assert needs(duel().change("A1", {"WS": 3}).suffer("A1", condition).fight()) == need


def test_one_who_is_blinded_after_activating_misses_the_next_round():
    table = duel()
    table.do(commands.activate, "A1")
    next_action_phase(table.suffer("A1", "blind"))
    assert not table.model("A1").ready


@pytest.mark.parametrize(("face", "friends", "burns"), [(5, 0, True), (6, 0, False), (5, 1, False)])
def test_the_flames_hit_and_then_go_out_on_a_six(face, friends, burns):
    table = duel().change("A1", {"W": 3}).carry("A1", "mesh-armour").suffer("A1", "blaze")
    table.do(commands.activate, "A1")
    assert table.prompt == "To wound (S 3 on T 3)"
    table.roll(4)
    assert needs(table) == 6
    table.roll(5)
    say(table, friends)
    table.roll(face)
    assert (table.model("A1").wounds_lost, "blaze" in table.model("A1").conditions) == (1, burns)


@pytest.mark.parametrize(
    ("face", "left"), each_roll({"1-2": ("insane", "broken"), "3-4": ("insane",), "5-6": ()})
)
def test_the_insane_table(face, left):
    table = duel().change("A1", {"Wil": 9}).suffer("A1", "insane")
    table.do(commands.activate, "A1")
    table.roll(face)
    if face >= 5:
        assert needs(table) == 9
        table.roll(4, 5)
    assert (table.model("A1").conditions, table.due) == (left, [])


# Nerve, Rally, Recovery and fleeing


@pytest.mark.case("G21")
@pytest.mark.parametrize(("casualty", "shaken"), [("A1", ["A2"]), ("A3", ["A1", "A2", "A4"])])
def test_a_hot_headed_casualty_shakes_only_other_hot_heads(casualty, shaken):
    table = Battle("other").gang("A", ["wrecker", "wrecker", "gunner", "gunner"]).gang("D", 2)
    table.start_battle().mark(casualty, "out_of_action")
    table.do(nerve.call_nerve_tests, casualty)
    assert table.options() == shaken


def test_a_pet_shakes_only_pets_and_is_no_casualty():
    table = duel().change("A1", category="pet").change("A2", category="pet")
    table.mark("A1", "out_of_action")
    table.do(nerve.call_nerve_tests, "A1")
    assert (table.options(), casualties(table.play, "A")) == (["A2"], 0)


@pytest.mark.parametrize(("total", "is_asked"), [(7, False), (6, True), (5, True), (4, False)])
def test_each_steady_friend_may_add_one_to_a_nerve_test(total, is_asked):
    table = duel().suffer("A4", "broken")  # That leaves two.
    table.do(commands.act, "A1", "Nerve test")
    say(table, total)
    assert bool(table.due) == is_asked
    if is_asked:
        table.pick("Yes")
    assert ("broken" in table.model("A1").conditions) == (total == 4)


@pytest.mark.case("G21")
@pytest.mark.parametrize(("name", "need"), [("A1", 7), ("D1", 6)])
def test_home_turf_adds_one_to_a_rally_test_and_nothing_to_nerve(name, need):
    table = duel(scenario="the-trap")
    table.do(commands.act, name, "Nerve test")
    assert needs(table) == 7
    table.roll(1, 1)
    table.end_phase()
    assert needs(table, f"{name}: Rally test") == need


@pytest.mark.parametrize(
    ("faces", "status", "flesh_wounds"),
    [
        ((1,), "pinned", 1),
        ((3,), "seriously_injured", 1),
        ((6,), "out_of_action", 0),
        ((6, 1), "pinned", 0),
        ((3, 6), "seriously_injured", 0),
        ((6, 6), "out_of_action", 0),
    ],
)
def test_a_recovery_test_alone_or_with_the_better_of_two_dice(faces, status, flesh_wounds):
    table = duel()
    table.mark("A1", "seriously_injured")
    table.end_phase()
    table.roll(1)  # The Bottle check.
    table.pick("A2" if len(faces) == 2 else "Nobody")
    rolls(table, *faces)
    assert (table.model("A1").status, table.model("A1").flesh_wounds) == (status, flesh_wounds)


def test_one_who_flees_seriously_injured_is_still_hurt():
    table = duel()
    table.mark("A1", "seriously_injured")
    table.mark("A1", "fled")
    table.mark("A2", "fled")
    assert table.statuses("A")[:2] == ["fled_injured", "fled"]


@pytest.mark.parametrize(("category", "inches"), [("leader", 12), ("champion", 6)])
def test_how_far_an_example_reaches(category, inches):
    table = duel().change("A3", category=category)
    table.do(commands.bottle_by_choice, "A")
    table.end_phase()
    table.roll(6, 6, on="A3: Stay or flee")
    assert table.prompt == f'Who is within {inches}" of A3?'


@pytest.mark.parametrize(
    ("kind", "skill", "size"),
    [
        ("road-captain", "", 2),
        ("road-sergeant", "", 1),
        ("road-sergeant", "commanding-presence", 2),
    ],
)
def test_the_size_of_a_group_activation(kind, skill, size):
    table = Battle("other").gang("A", [kind, *["gunner"] * 3]).gang("D", 2)
    if skill:
        table.teach("A1", skill)
    table.start_battle().do(activation.lead_group, "A1")
    assert table.task().ask.usual_most == size


# Psykers


def psyker(action, **changes):
    table = duel().change("A1", {"W": 3}, skills=(Skill("Scouring", power=True),), **changes)
    table.carry("A1", "mesh-armour").do(commands.act, "A1", action)
    return table


@pytest.mark.parametrize(
    ("way", "need"),
    [
        ("Uses a power", 7),
        ("Concentrated first", 6),
        ("Maintain Control", 4),
        ("Keeps it for free", 7),
    ],
)
def test_the_willpower_test_for_a_power(way, need):
    table = psyker("Use a Wyrd Power")
    table.pick(way)
    assert needs(table) == need


@pytest.mark.parametrize("face", D6)
def test_only_a_double_one_or_six_brings_perils(face):
    table = psyker("Use a Wyrd Power")
    table.pick("Uses a power")
    table.roll(face, face)
    assert table.titles == (["A1: Perils of the Warp"] if face in (1, 6) else [])


def test_a_sanctioned_psyker_may_roll_again():
    table = psyker("Use a Wyrd Power", rules=("Sanctioned Psyker",))
    table.pick("Uses a power")
    table.roll(1, 2)
    assert table.prompt == "Roll again?"


def test_disrupting_must_beat_the_casters_total():
    table = psyker("Disrupt a power")
    say(table, 8)
    assert needs(table) == 9


def perils(total):
    table = psyker("Perils of the Warp")
    assert dice(table) == "2D6"
    say(table, total)
    return table


@pytest.mark.parametrize("total", [2, 3])
def test_a_tear_in_reality_takes_the_psyker_and_wounds_the_weak_willed(total):
    table = perils(total).change("D2", {"W": 2, "Wil": 9})
    table.pick("D2")
    table.roll(4, 4)
    assert (table.model("A1").status, table.victim.wounds_lost) == ("out_of_action", 1)


@pytest.mark.parametrize(
    ("total", "hit"), each_roll({"4-5": ("Yes", 6, 2), "9-10": ("Done", 4, 1)})
)
def test_the_perils_that_strike_the_psyker_through_armour(total, hit):
    answer, strength, damage = hit
    table = perils(total)
    table.pick(answer)
    assert table.prompt == f"To wound (S {strength} on T 3)"
    table.roll(6)
    assert (table.model("A1").wounds_lost, table.model("A1").status) == (damage, "pinned")


@pytest.mark.parametrize("total", [6, 7, 8])
def test_whispers_from_the_warp(total):
    assert perils(total).model("A1").conditions == ("insane",)


@pytest.mark.parametrize("total", [11, 12])
def test_possession_by_perils_lasts_until_the_next_rounds_end(total):
    table = perils(total)
    assert changed(table) == {"M": 8, "WS": 2, "S": 6, "T": 6, "A": 4, "W": 3}
    next_action_phase(table)
    assert table.model("A1").status == "active"
    table.end_phase()
    assert table.model("A1").status == "out_of_action"


def test_what_a_daemon_adds_to_its_host():
    table = duel(scenario="ritual")
    table.do(commands.toggle_mark, "A1", "daemon")
    assert changed(table) == {"M": 8, "S": 6, "A": 4, "Wil": 4}


@pytest.mark.parametrize(("trait", "status"), [("Knockback", "active"), ("Seismic", "pinned")])
def test_only_seismic_pins_a_daemons_host(trait, status):
    table = duel(scenario="ritual").wield(trait)
    table.do(commands.toggle_mark, "D2", "daemon")
    table.hit().roll(1)
    assert table.victim.status == status
