import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import FAIL, PASS, Answer
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.battle.state import whose_turn, wounds_left
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.roll_off import roll_off
from tests.support.table import Table, led, two_gangs


def three_down(table):
    for name in ("A6", "A7", "A8"):
        table.mark(name, "out_of_action")
    table.end_phase()
    return table


def xp(table, name):
    return sum(award.value for award in deed_awards(table.play, name))


@pytest.mark.case("B1")
@pytest.mark.parametrize(("face", "bottled"), [(5, False), (6, True)])
def test_a_crew_of_eight_with_three_casualties_bottles_only_on_a_six(face, bottled):
    table = three_down(two_gangs().start_battle())
    assert table.titles == ["A: Bottle check"]
    table.roll(face)
    assert table.game.side("A").bottled is bottled


@pytest.mark.case("B1")
def test_a_bottled_gang_tests_cool_in_this_end_phase_and_each_later_one():
    table = three_down(two_gangs().start_battle())
    table.roll(6)
    assert table.titles == [f"A{n}: Stay or flee" for n in range(1, 6)]
    table.roll(3, 3)
    table.roll(3, 4)
    assert [table.model(name).status for name in ("A1", "A2")] == ["fled", "active"]
    table.next_round()
    table.priority()
    table.end_phase()
    assert table.titles == [f"A{n}: Stay or flee" for n in range(2, 6)]


@pytest.mark.case("B1")
def test_with_no_casualties_there_is_no_bottle_check_however_small_the_crew():
    table = two_gangs(1, 1).start_battle()
    table.mark("A1", "pinned")
    table.end_phase()
    assert table.titles == ["Daemonic Ritual"]
    assert not any(record.step == "bottle" for record in table.game.work.records.values())


def test_the_seriously_injured_are_casualties_and_the_fled_and_pets_are_not():
    table = two_gangs(3, 8)
    table.give("A1", "cyber-mastiff", 100)
    table.start_battle()
    table.mark("A1", "seriously_injured")
    table.mark("A2", "fled")
    table.mark(table.item("A1", "cyber-mastiff").pet_id, "out_of_action")
    table.end_phase()
    ask = table.task("A: Bottle check").ask
    assert (ask.bonus, ask.rows[0].high) == (1, 3)


def test_iron_will_takes_one_off_while_its_owner_stands():
    table = two_gangs(7, 8)
    table.teach("A1", "iron-will")
    table.start_battle()
    for name in ("A5", "A6", "A7"):
        table.mark(name, "out_of_action")
    table.end_phase()
    table.roll(5)
    assert not table.game.side("A").bottled


def test_a_leader_tests_first_and_a_pass_spares_those_nearby():
    table = three_down(two_gangs(led(7)).start_battle())
    table.roll(6)
    assert table.titles == ["A1: Stay or flee"]
    table.roll(2, 3)
    assert '12"' in table.task().ask.prompt
    table.pick("A2", "A3")
    assert table.titles == ["A4: Stay or flee", "A5: Stay or flee"]


def test_a_group_of_tests_can_be_answered_by_who_failed():
    table = three_down(two_gangs().start_battle())
    table.roll(6)
    outcomes = {
        due.ticket: Answer(row=due.ask.row_with_id(FAIL if due.heading.name == "A4" else PASS))
        for due in table.due
    }
    table.do(agenda.answer_group, outcomes)
    assert [m.name for m in table.game.crew("A") if m.status == "fled"] == ["A4"]
    assert table.titles == ["Daemonic Ritual"]


@pytest.mark.case("B2")
def test_tied_priority_is_rolled_again_in_round_one_and_changes_hands_later():
    table = two_gangs().prebattle_until("priority")
    for face in (4, 4, 2, 5):
        table.roll(face)
    assert table.game.order == ("D", "A")
    table.end_phase()
    table.next_round()
    table.roll(3)
    table.roll(3)
    assert (table.game.step, table.game.order) == ("action", ("A", "D"))


@pytest.mark.case("B2")
def test_among_three_players_only_the_tied_roll_off():
    rolling = roll_off(two_gangs().gang("C", 1).play, ["A", "C", "D"])
    asked = [next(rolling).prompt]
    asked += [rolling.send(Answer(faces=(face,))).prompt for face in (2, 5, 2, 1)]
    assert asked == ["A", "C", "D", "A", "D"]
    with pytest.raises(StopIteration) as done:
        rolling.send(Answer(faces=(6,)))
    assert done.value.value == ["C", "D", "A"]


def test_sides_alternate_until_one_has_nobody_left():
    table = two_gangs(3, 2).start_battle()
    turns = []
    for name in ("A1", "D2", "A2", "A3"):
        turns.append(whose_turn(table.game))
        table.do(commands.activate, name)
    assert [*turns, whose_turn(table.game)] == ["A", "D", "A", "A", ""]


@pytest.mark.case("B3")
def test_flesh_wounds_lower_toughness_for_the_battle_only():
    table, seen = two_gangs().start_battle(), []
    for _ in range(3):
        table.do(commands.flesh_wound, "A1")
        seen.append((table.battle_stat("A1", "T"), table.model("A1").status))
    assert seen == [("2", "active"), ("1", "active"), ("0", "out_of_action")]
    assert table.stat("A1", "T") == "3"


@pytest.mark.case("B4")
@pytest.mark.parametrize(("wounds", "dice"), [(1, 2), (2, 1), (3, 0)])
def test_two_damage_brings_an_injury_dice_for_the_last_wound_and_each_beyond(wounds, dice):
    table = two_gangs()
    table.edit("A1", {"W": wounds})
    table.start_battle()
    table.do(commands.wound, "A1")
    table.do(commands.wound, "A1")
    assert table.titles == ["A1: Injury dice"] * dice
    assert wounds_left(table.play, table.model("A1")) == max(0, wounds - 2)


def test_noting_the_result_by_hand_withdraws_the_injury_dice():
    table = two_gangs().start_battle()
    table.do(commands.wound, "A1")
    table.mark("A1", "seriously_injured", by="D2")
    assert table.due == []


@pytest.mark.parametrize(
    ("face", "status", "flesh"),
    [(1, "pinned", 1), (4, "seriously_injured", 1), (6, "out_of_action", 0)],
)
def test_a_recovery_test_alone(face, status, flesh):
    table = two_gangs().start_battle()
    table.mark("A1", "seriously_injured")
    table.end_phase()
    table.pick("Nobody")
    table.roll(face)
    assert (table.model("A1").status, table.model("A1").flesh_wounds) == (status, flesh)
    assert table.titles == ["Daemonic Ritual"]


@pytest.mark.case("B5")
def test_an_assisted_recovery_keeps_the_better_dice_and_pays_the_helper_who_helps_only_once():
    table = two_gangs().start_battle()
    table.mark("A1", "seriously_injured")
    table.mark("A2", "seriously_injured")
    table.mark("A4", "pinned")
    table.end_phase()
    table.pick("A3")
    table.roll(6)
    table.roll(2)
    assert (table.model("A1").status, table.model("A1").flesh_wounds) == ("pinned", 0)
    assert xp(table, "A3") == 1
    assert table.options("A2: Recovery test") == ["Nobody", "A5", "A6", "A7", "A8"]


def test_the_webbed_count_as_down_but_take_no_flesh_wound_for_staying_so():
    table = two_gangs().start_battle()
    table.do(commands.toggle_condition, "A1", "webbed")
    table.end_phase()
    table.pick("Nobody", on="A1: Recovery test")
    table.roll(4)
    assert (table.model("A1").conditions, table.model("A1").flesh_wounds) == (("webbed",), 0)


@pytest.mark.case("B7")
@pytest.mark.parametrize(("victim", "earned"), [("gunner", 2), ("road-sergeant", 3)])
def test_a_serious_injury_and_a_coup_de_grace_earn_one_award(victim, earned):
    table = Table().gang("A", 2).gang("D", ["gunner", victim]).start_battle()
    table.mark("D2", "seriously_injured", by="A1")
    table.mark("D2", "out_of_action", by="A1")
    assert xp(table, "A1") == earned


def test_a_takedown_can_be_amended_or_taken_back():
    table = two_gangs().start_battle()
    table.mark("D2", "out_of_action", by="A1")
    table.do(commands.amend_deed, table.game.deeds[0].id, "A2")
    assert (xp(table, "A1"), xp(table, "A2")) == (0, 2)
    table.mark("D2", "active")
    assert xp(table, "A2") == 0


def test_rally_asks_about_nearby_friends_only_when_they_could_change_the_result():
    table = two_gangs(5, 8).start_battle()
    for name in ("A1", "A2", "A3"):
        table.do(commands.toggle_condition, name, "broken")
    table.end_phase()
    table.roll(3, 4)  # Cool 7+ passes.
    table.roll(2, 2)  # Three short, with only three steady friends in all.
    assert "3 friends" in table.task().ask.prompt
    table.pick("No")
    table.roll(1, 2)  # Four short.
    assert [table.model(name).conditions for name in ("A1", "A2", "A3")] == [(), *[("broken",)] * 2]
    assert (xp(table, "A1"), table.titles) == (1, ["Daemonic Ritual"])


@pytest.mark.case("B9")
def test_insanity_and_fire_are_rolled_on_activation():
    table = two_gangs().start_battle()
    for name, condition in (("A1", "insane"), ("A2", "blaze"), ("A3", "insane")):
        table.do(commands.toggle_condition, name, condition)
    table.do(commands.activate, "A1")
    table.roll(2, on="A1: Insane")
    assert table.model("A1").conditions == ("insane", "broken")
    table.do(commands.activate, "A2")
    assert table.task("A2: Blaze").ask.prompt == "To wound (S 3 on T 3)"
    table.roll(3)
    table.answer(Answer(number=2), "A2: Blaze")
    table.roll(4)
    table.do(commands.activate, "A3")
    table.roll(5)
    table.roll(3, 4)
    assert table.model("A2").conditions == table.model("A3").conditions == ()
    table.do(commands.activate, "A1")
    table.do(commands.activate, "A1")
    table.roll(1)
    assert table.model("A1").status == "fled"


def test_nothing_can_be_done_to_a_fighter_who_is_off_the_table():
    table = two_gangs().start_battle()
    table.mark("A1", "fled")
    with pytest.raises(Refused, match="not on the battlefield"):
        table.do(commands.wound, "A1")


@pytest.mark.parametrize("mistake", ["seriously_injured", "out_of_action"])
def test_standing_the_wrong_fighter_up_again_leaves_no_trace(mistake):
    table = two_gangs(led(3), led(3)).start_battle()
    table.do(commands.wound, "A1")
    for name in ("A1", "D1"):
        table.mark(name, mistake, by="A2" if name == "D1" else "D2")
        table.mark(name, "active")
    assert (wounds_left(table.play, table.model("A1")), table.model("A1").ready) == (2, True)
    assert table.game.deeds == ()
    table.end_phase()
    table.next_round()
    assert table.titles == ["Priority"]


def test_making_a_fighter_ready_again_withdraws_the_roll_for_activating():
    table = two_gangs().start_battle()
    table.do(commands.toggle_condition, "A1", "insane")
    for _ in range(3):
        table.do(commands.activate, "A1")
    assert table.titles == ["A1: Insane"]


def test_marks_can_be_corrected_by_hand_and_there_is_only_one_ritual_leader():
    table = two_gangs().start_battle()
    for name, mark in (
        ("D2", "ritual-leader"),
        ("A1", "daemon"),
        ("A2", "daemon"),
        ("A1", "daemon"),
    ):
        table.do(commands.toggle_mark, name, mark)
    assert (table.holder("ritual-leader"), table.holder("daemon")) == (["D2"], ["A2"])
