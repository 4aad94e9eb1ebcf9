"""Wounds, Recovery tests, the Coup de Grace, falls and Vehicles."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.effects import FinishOff, RecoveryTest
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.editions.n26 import damage, tracker
from necrodesk.rules.engine.answers import default_answer
from necrodesk.rules.engine.effects import apply
from necrodesk.sheets.tracker import model_row
from tests.support.rounds26 import Round

RIG = ["tauros-venator", "orlock-gunner", "orlock-gunner"]


def shares(table, rule, dice, picks=()):
    """A1's status for every throw of that many dice. Other answers are `picks`, or the usual."""
    found = Counter()
    for throw in product(range(1, 7), repeat=dice):
        trial = table.play.fork()
        faces, choices = list(throw), list(picks)
        running = rule(trial)
        answer = None
        while True:
            try:
                ask = running.send(answer)
            except StopIteration:
                break
            if isinstance(ask, RollAsk):
                answer = Answer(faces=tuple(faces.pop() for _ in range(parse(ask.dice).thrown)))
            else:
                answer = Answer(picks=(choices.pop(0),)) if choices else default_answer(ask)
        found[trial.game.models["A1"].status] += Fraction(1, 6**dice)
    return [str(found[each]) for each in ("active", "seriously_injured", "out_of_action")]


def chips(table, name):
    return [each.text for each in model_row(table.play, table.model(name)).chips]


@pytest.mark.parametrize(
    ("lethality", "expected"),
    [(1, ["1/3", "1/2", "1/6"]), (2, ["1/9", "7/12", "11/36"]), (3, ["1/27", "13/24", "91/216"])],
)
def test_the_attacker_keeps_one_of_as_many_dice_as_the_lethality(lethality, expected):
    table = Round().begin()
    assert shares(table, lambda p: damage.deal_damage(p, "A1", 1, lethality), lethality) == expected


def test_a_model_with_no_wounds_is_injured_and_its_skills_stop_until_it_regains_one():
    table = Round(["gang-queen", "gang-sister"]).begin()
    table.do(commands.wound, "A1")
    table.do(commands.wound, "A1")
    assert (table.due, chips(table, "A1")) == ([], [])
    table.do(commands.wound, "A1")
    table.injury_dice("I")
    assert (table.status("A1"), chips(table, "A1")) == ("active", ["Injured"])
    table.act("A1", "Group Activation")
    table.pick()
    assert "Dash" not in table.open_actions("A1")  # Inspiring would have made that Free.
    table.do(commands.heal, "A1", False)
    assert chips(table, "A1") == []


def test_neither_injured_nor_a_second_serious_injury_changes_a_model_that_is_down():
    table = Round().begin()
    table.mark("A1", "seriously_injured", by="D1")
    for dice in "IS":
        table.do(commands.wound, "A1")
        table.injury_dice(dice)
    table.do(tracker.injured, "A1")
    assert (table.status("A1"), len(table.game.deeds)) == ("seriously_injured", 1)


def test_a_takedown_that_is_taken_back_leaves_nobody_injured():
    table = Round().begin()
    table.mark("A1", "seriously_injured")
    table.mark("A1", "active")
    assert table.model("A1").conditions == ()


@pytest.mark.parametrize(("enemy_near", "status"), [("No", "active"), ("Yes", "out_of_action")])
def test_regaining_a_wound_ends_a_serious_injury(enemy_near, status):
    table = Round().begin()
    table.mark("A1", "seriously_injured")
    table.do(commands.heal, "A1", False)
    table.pick(enemy_near)
    assert table.status("A1") == status


def down(own=3, **more):
    table = Round(own, **more).begin()
    table.mark("A1", "seriously_injured")
    return table


@pytest.mark.case("N15")
def test_tending_wounds_with_a_friend_rolls_three_dice_and_keeps_the_best():
    def recover(play):
        return apply(play, [RecoveryTest(in_own_activation=True)], Cause("", fighter_id="A1"))

    assert shares(down(), recover, 3, picks=["tend-wounds", "A2"]) == ["19/27", "7/24", "1/216"]


@pytest.mark.case("N15")
def test_a_recovered_fighter_is_injured_and_the_helper_gains_1_xp():
    table = down()
    table.activate("A1")
    table.pick("Tend Wounds")
    table.pick("A2")
    table.injury_dice("OSI")
    assert (table.status("A1"), chips(table, "A1")) == ("active", ["Injured"])
    assert wounds_left(table.play, table.model("A1")) == 0
    assert [each.value for each in deed_awards(table.play, "A2")] == [1]
    assert table.game.activating == ()


@pytest.mark.case("N15")
def test_an_enemy_within_an_inch_takes_it_out_with_no_roll_and_no_credit():
    table = down()
    table.activate("A1")
    table.pick("Tend Wounds")
    table.pick("An enemy who is not down")
    assert table.status("A1") == "out_of_action"
    assert not any(each.kind == "out_of_action" for each in table.game.deeds)


def test_the_engaged_the_down_beasts_and_vehicles_do_not_assist():
    table = down([*["orlock-gunner"] * 5, "phyrr-cat", "tauros-venator"])
    table.mark("A2", "engaged")
    table.mark("A3", "seriously_injured")
    table.mark("A4", "pinned")
    table.activate("A1")
    table.pick("Crawl")
    assert table.options() == ["Nobody", "An enemy who is not down", "A4", "A5"]
    table.default()
    assert table.task().ask.dice == "D6"


def test_treat_ally_brings_a_test_now_which_the_friend_assists():
    table = down()
    table.act("A2", "Treat Ally")
    table.default()
    table.injury_dice("SI")
    assert (table.status("A1"), table.model("A1").ready) == ("active", True)
    assert "Dash" not in table.open_actions("A2")


def test_a_desperate_escape_goes_out_of_action():
    table = down()
    table.activate("A1")
    table.pick("Desperate Escape")
    assert table.status("A1") == "out_of_action"


@pytest.mark.case("N21")
def test_a_coup_de_grace_at_equal_strength_works_7_times_in_12():
    from_d1 = Cause("", fighter_id="A1", by="D1")
    assert shares(down(), lambda play: apply(play, [FinishOff()], from_d1), 2)[2] == "7/12"


def test_a_coup_de_grace_is_a_takedown_in_close_combat():
    table = down()
    table.act("D1", "Coup de Grace")
    table.roll(4)
    assert table.task().ask.detail == "Survives on 5+."
    table.roll(4)
    deed = table.game.deeds[-1]
    assert (deed.kind, deed.by, deed.melee) == ("out_of_action", "D1", True)


def test_a_vehicle_is_damaged_repairs_itself_unaided_and_is_sabotaged():
    table = down(RIG)
    assert chips(table, "A1") == ["Seriously Damaged"]
    assert {"Sabotage", "Coup de Grace"} & set(table.open_actions("D1")) == {"Sabotage"}
    table.activate("A1")
    assert table.options() == ["Conduct Repairs", "Freewheel", "Desperate Escape"]
    table.default()
    assert table.options() == ["Nobody", "An enemy who is not down"]
    table.default()
    table.injury_dice("SO")
    table.act("A2", "Repair")
    table.default()
    table.injury_dice("S")
    table.act("D1", "Sabotage")
    assert table.need == "Needs 6 or less"
    table.total(6)
    assert table.status("A1") == "out_of_action"


def test_a_vehicle_has_its_own_actions():
    table = Round(RIG).begin()
    table.do(tracker.injured, "A1")
    assert chips(table, "A1") == ["Damaged"]
    only_its = set(table.open_actions("A1")) - set(table.open_actions("A2"))
    assert only_its == {"Fire All"}
    assert "Group Activation" not in table.open_actions("A1")
    assert "Get into a Transport" not in table.open_actions("A2")


def test_passengers_land_suppressed_from_a_wreck_or_go_out_for_lack_of_room():
    table = Round(RIG).with_subtypes("A1", "wheeled", "transport").begin()
    table.act("A2", "Get into a Transport")
    table.act("A3", "Get into a Transport")
    assert (chips(table, "A2"), table.open_actions("A2")) == (
        ["Aboard"],
        ["Get out of the Transport"],
    )
    table.mark("A1", "out_of_action")
    table.pick("A3", on="A1: Passengers")
    assert (chips(table, "A2"), table.status("A3")) == (["Suppressed"], "out_of_action")


@pytest.mark.parametrize(
    ("action", "agility", "height", "status", "wounds"),
    [
        ("Fall", None, 'Under 3"', "pinned", 3),
        ("Fall", None, '3" to 6"', "pinned", 2),
        ("Fall", None, 'Over 6"', "out_of_action", 0),
        ("Jump down", 4, 'Under 3"', "active", 3),
        ("Jump down", 4, 'Over 6"', "pinned", 2),
        ("Jump down", 3, '3" to 6"', "pinned", 2),
    ],
)
def test_falls_go_by_their_height(action, agility, height, status, wounds):
    table = Round(["gang-queen"]).begin()
    table.activate("A1")
    table.act("A1", action)
    if agility:
        table.roll(agility)
    table.pick(height)
    assert (table.status("A1"), wounds_left(table.play, table.model("A1"))) == (status, wounds)
    assert bool(table.game.activating) == (status == "active")


@pytest.mark.parametrize(("face", "wounds"), [(1, 2), (2, 3)])
def test_dangerous_ground_wounds_on_a_1(face, wounds):
    table = Round(["gang-queen"]).begin()
    table.act("A1", "Dangerous ground")
    table.roll(face)
    assert wounds_left(table.play, table.model("A1")) == wounds
