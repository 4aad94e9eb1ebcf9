import pytest

from necrodesk.errors import Refused
from necrodesk.rules.common.battle import activation, commands
from necrodesk.rules.common.battle.state import whose_turn
from tests.support.probes import needs, twin
from tests.support.table import Table, led, two_gangs


def tokens(table):
    return table.game.counters.get("tokens", 0)


def ritual_total(table, total):
    """Plays an End phase whose Daemonic Ritual roll comes to `total`."""
    face = min(total - 1, 6)
    table.do(commands.correct_counter, "tokens", total - face - 1 - tokens(table))
    table.end_phase()
    while table.titles != ["Daemonic Ritual"]:
        table.roll(1)  # No Daemon leaps.
    table.roll(face)


def insane(table):
    return {model.name for model in table.game.models.values() if "insane" in model.conditions}


@pytest.mark.case("R4")
def test_a_juve_may_lead_the_ritual_and_is_never_waited_for():
    table = Table().gang("A", 1).gang("D", ["road-captain", "greenhorn"])
    table.prebattle_until("deployment").pick("D2")
    table.start_battle()
    assert table.holder("ritual-leader") == ["D2"]
    with pytest.raises(Refused, match="does not activate"):
        table.do(commands.activate, "D2")
    table.do(commands.activate, "A1")
    table.do(commands.activate, "D1")
    assert whose_turn(table.game) == ""


@pytest.mark.case("R5")
def test_an_active_leader_earns_a_token_and_then_the_table_is_rolled():
    table = two_gangs().start_battle()
    table.end_phase()
    ask = table.task("Daemonic Ritual").ask
    assert (tokens(table), ask.dice, ask.bonus) == (1, "D6", 1)


@pytest.mark.case("R5")
@pytest.mark.parametrize("status", ["pinned", "engaged", "seriously_injured", "out_of_action"])
@pytest.mark.parametrize("held", [0, 2])
def test_without_an_active_leader_no_token_comes_but_those_held_are_rolled(status, held):
    table = two_gangs().start_battle()
    table.do(commands.correct_counter, "tokens", held)
    table.mark("D1", status)
    table.end_phase()
    if status == "seriously_injured":
        table.pick("Nobody")
        table.roll(4)
    assert tokens(table) == held
    assert [due.ask.bonus for due in table.due] == ([2] if held else [])


@pytest.mark.case("R5")
def test_with_no_leader_named_there_is_no_token():
    table = two_gangs().prebattle_until("deployment")
    table.skip_all()
    table.next()
    table.pick("Nobody new")
    table.priority()
    table.end_phase()
    assert (tokens(table), table.due) == (0, [])


def leader_lost_in_round_three(status):
    table = two_gangs().start_battle()
    for _ in range(2):
        table.end_phase()
        table.next_round()
        table.priority()
    table.mark("D1", status)
    assert table.due == []
    table.end_phase()
    assert "New Ritual Leader" not in table.titles
    return table


@pytest.mark.case("R6")
@pytest.mark.parametrize("status", ["seriously_injured", "out_of_action", "fled"])
def test_a_new_leader_may_be_named_as_the_next_round_starts(status):
    table = leader_lost_in_round_three(status)
    table.next_round()
    assert (table.game.round, table.titles) == (4, ["New Ritual Leader"])
    assert "D1" not in table.options()
    table.pick("D2")
    table.priority()
    assert (table.holder("ritual-leader"), tokens(table)) == (["D2"], 2)
    assert not table.model("D2").ready


@pytest.mark.case("R6")
@pytest.mark.parametrize(("choice", "old_is_ready"), [("D2", True), ("Nobody new", False)])
def test_a_leader_who_recovers_may_still_be_replaced_and_is_then_ordinary(choice, old_is_ready):
    table = leader_lost_in_round_three("seriously_injured")
    table.pick("Nobody")
    table.roll(1)
    table.next_round()
    table.pick(choice, on="New Ritual Leader")
    table.priority()
    assert table.model("D1").ready is old_is_ready
    table.end_phase()
    table.next_round()
    assert table.titles == ["Priority"]


@pytest.mark.case("R7")
@pytest.mark.parametrize("total", [3, 4, 7, 10])
def test_the_results_are_cumulative(total):
    table = two_gangs(2, 3).start_battle()
    table.mark("D3", "fled")
    ritual_total(table, total)
    if total == 10:
        assert table.options() == ["A1", "A2", "D1", "D2"]
        table.pick("A2")
    assert insane(table) == ({"A1", "A2", "D2"} if total >= 4 else set())
    modifiers = [(each.checks, each.by) for each in table.game.standing]
    assert modifiers == ([(("Cl", "Wil"), -2)] if total >= 7 else [])
    assert table.holder("daemon") == (["A2"] if total >= 10 else [])
    assert table.game.outcome is None


@pytest.mark.case("R7", "G21")
@pytest.mark.parametrize("total", [3, 4, 6, 7, 9, 10])
def test_from_seven_both_sides_test_at_minus_two_and_lead_no_groups(total):
    table = two_gangs(led(2), ["gunner", *led(1)])
    for leader in ("A1", "D2"):
        table.edit(leader, {"Ld": 7, "Cl": 7, "Wil": 7, "Int": 7})
    ritual_total(table.start_battle(), total)
    if total == 10:
        table.pick("A3")
    table.next_round()
    table.priority()
    for leader in ("A1", "D2"):
        for test in ("Willpower", "Cool", "Leadership", "Intelligence"):
            trial = twin(table)
            trial.do(commands.act, leader, f"{test} test")
            assert needs(trial) == (9 if total >= 7 and test in ("Willpower", "Cool") else 7)
        trial = twin(table)
        trial.do(activation.lead_group, leader)
        assert trial.task().ask.usual_most == (0 if total >= 7 else 2)


@pytest.mark.case("R7")
def test_a_chaos_corrupted_gang_never_goes_insane():
    table = two_gangs(2, 2, traits=("chaos-corrupted",)).start_battle()
    ritual_total(table, 4)
    assert insane(table) == {"D2"}


def test_the_screams_touch_every_cool_check_until_the_next_roll_and_do_not_stack():
    table = two_gangs().start_battle()
    for total, bonus in ((7, -2), (8, -2), (6, 0)):
        ritual_total(table, total)
        table.next_round()
        table.priority()
        table.do(commands.act, "A1", "Cool test")
        assert table.task().ask.bonus == bonus
        table.skip_all()


@pytest.mark.case("R8")
def test_at_thirteen_attackers_test_willpower_at_minus_two_and_the_defender_wins():
    table = two_gangs(3, 2).start_battle()
    table.mark("D2", "fled")
    ritual_total(table, 13)
    table.pick("D1")
    assert table.titles == [f"A{n}: The Warp Vomits Forth" for n in (1, 2, 3)]
    assert table.stat("A1", "Wil") == "7+"
    table.roll(4, 4)
    assert table.task().ask.prompt == "Injury dice"
    table.roll(4)
    table.roll(4, 5, on="A2: The Warp Vomits Forth")
    table.roll(1, 1, on="A3: The Warp Vomits Forth")
    table.roll(6)
    statuses = [model.status for model in table.game.crew("A")]
    assert statuses == ["seriously_injured", "active", "out_of_action"]
    assert (table.due, table.game.step, table.game.outcome.winner) == ([], "result", "D")
    assert table.game.deeds == ()


def in_round_five(attackers, defenders):
    table = two_gangs(attackers, defenders).start_battle()
    for _ in range(4):
        table.end_phase()
        table.next_round()
        table.priority()
    return table


@pytest.mark.case("R9")
def test_the_end_phase_is_still_played_after_the_last_attacker_falls():
    table = in_round_five(1, 2)
    table.mark("A1", "out_of_action")
    table.end_phase()
    table.roll(1, on="A: Bottle check")
    assert (table.titles, table.game.outcome) == (["Daemonic Ritual"], None)
    table.next_round()
    assert (table.game.round, table.game.step, table.game.outcome.winner) == (6, "result", "D")


@pytest.mark.case("R9")
def test_a_seriously_injured_fighter_is_still_on_the_battlefield():
    table = in_round_five(1, 2)
    table.mark("A1", "seriously_injured")
    table.end_phase()
    table.next_round()
    assert (table.game.outcome, table.titles) == (None, ["Priority"])


@pytest.mark.case("R9")
@pytest.mark.parametrize(("gone", "winner"), [(["A1", "D1"], ""), (["D1"], "A")])
def test_an_empty_battlefield_is_a_draw_and_a_lone_attacker_wins(gone, winner):
    table = in_round_five(1, 1)
    for name in gone:
        table.mark(name, "out_of_action")
    table.end_phase()
    table.next_round()
    assert (table.game.step, table.game.outcome.winner) == ("result", winner)


def possessed(host):
    table = two_gangs(led(7), led(7)).start_battle()
    ritual_total(table, 10)
    table.pick(host)
    assert table.due == []  # A new Daemon does not roll to leap.
    table.next_round()
    table.priority()
    return table


def test_a_daemon_strengthens_its_host_and_leaps_once_on_a_five():
    table = possessed("A2")
    assert [table.battle_stat("A2", key) for key in ("M", "S", "A", "Wil")] == [
        '8"',
        "6",
        "4",
        "4+",
    ]
    table.do(commands.act, "A2", "Cool test")
    assert table.history[-1] == "A2: Passes"
    table.end_phase()
    table.roll(5, on="A2: The Daemon stirs")
    table.pick("D3")
    assert (table.holder("daemon"), table.battle_stat("A2", "S")) == (["D3"], "3")
    assert table.titles == ["Daemonic Ritual"]


def test_a_host_who_is_shot_down_loses_the_daemon_to_a_standing_fighter():
    table = possessed("D2")
    table.mark("A3", "pinned")
    table.mark("D2", "seriously_injured", by="A2")
    table.pick("No")
    assert not {"A3", "D2"} & set(table.options())
    table.pick("A2")
    assert table.holder("daemon") == ["A2"]


@pytest.mark.case("R10")
def test_rewards():
    table = possessed("D2")
    table.play.update_gang("A", reputation=5)
    table.mark("D2", "seriously_injured", by="A2")
    table.pick("Yes")
    table.roll(5)
    assert table.holder("daemon") == []
    table.mark("A3", "fled")
    table.do(commands.bottle_by_choice, "A")
    table.end_battle("A")
    table.postgame_until("experience")
    for name in ("A2", "A3", "A4"):
        table.roll(1, on=f"{name}: Experience")
    table.roll(3, on="A2: Experience")
    # Each has 1 for the D6 and 1 for taking part; A2 also 1 for the Serious Injury.
    assert [table.fighter(name).xp for name in ("A2", "A3", "A4")] == [2 + 1 + 1 + 2, 2, 2 + 1]
    table.postgame_until("territory")
    table.roll(6, on="A: Reputation")
    assert [gang.reputation for gang in table.play.gangs.values()] == [5 + 3 - 1, 1]


@pytest.mark.case("R10")
def test_a_skirmish_changes_no_roster():
    table = Table("skirmish").gang("A", 2).gang("D", ["helot-cultist"], "helot-chaos-cults")
    before = dict(table.play.gangs)
    table.start_battle()
    table.mark("A1", "out_of_action", by="D1")
    table.end_battle("D")
    assert (table.game.stage, table.play.gangs) == ("finished", before)
