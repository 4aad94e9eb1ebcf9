"""The figures by which a battle is won are in view while it is fought, and in its result."""

import pytest

from necrodesk.rules.common.battle.figures import deciding_figures
from necrodesk.rules.rulesets import shipped
from necrodesk.sheets.tracker import scores, verdict
from tests.support.battles import Battle

pytestmark = pytest.mark.case("G15")


def shadows():
    """A has two on the table and has downed two. B has two as well, and has downed one."""
    table = Battle("war-in-the-shadows").gangs("ABC").start_battle()
    for name in ("A2", "B2", "C2", "C3"):
        table.play.update_model(name, status="active")
    table.mark("C1", "seriously_injured", by="A1")
    table.mark("C2", "out_of_action", by="A2")
    table.mark("C3", "out_of_action", by="B1")
    return table


def test_war_in_the_shadows_shows_the_head_count_and_the_enemies_downed():
    table = shadows()
    assert [scores(table.play, gang) for gang in "ABC"] == [
        ["On the table: 2", "Enemies downed: 2"],
        ["On the table: 2", "Enemies downed: 1"],
        ["On the table: 1", "Enemies downed: 0"],
    ]


def test_the_result_keeps_the_figures_as_they_stood_at_the_end():
    table = shadows()
    table.play.update_game(round=10)
    table.finish_round()
    table.play.update_model("C1", status="out_of_action")  # As the post-game may decide.
    result = verdict(table.game, table.play.pack.edition)
    assert result.name == "A won"
    assert result.text.endswith("On the table: A 2, B 2, C 1. Enemies downed: A 2, B 1, C 0.")


@pytest.mark.parametrize(
    ("scenario", "attacker", "defender"),
    [
        ("ambush", ["Enemies out: 1"], ["Escaped: 0"]),
        ("sabotage", ["Crew: 4"], ["Enemies out: 0"]),
        ("looters", ["Claimed: 0"], []),
        ("stand-off", ["Points: 1"], ["Points: 0"]),
        ("end-times", ["Aboard: 0", "On the table: 4"], ["Aboard: 0", "On the table: 3"]),
        ("slaughter", [], []),
    ],
)
def test_each_side_shows_what_its_victory_turns_on(scenario, attacker, defender):
    table = Battle(scenario).gangs().start_battle()
    table.mark("D2", "out_of_action", by="A1")
    assert (scores(table.play, "A"), scores(table.play, "D")) == (attacker, defender)


def test_a_counter_that_decides_the_battle_is_one_of_its_figures():
    table = Battle("smash-and-grab").gangs().start_battle()
    assert [(f.name, f.value) for f in deciding_figures(table.play)] == [("Closed caskets", 5)]


def test_every_scenario_that_is_won_by_the_most_of_something_shows_it_for_each_gang():
    for scenario in shipped("modern").scenarios.values():
        if compared := sum(bool(rule.most) for rule in scenario.winning):
            table = Battle(scenario.id).gangs(size=1).prebattle_until("deployment")
            for gang in "AD":
                assert len(scores(table.play, gang)) >= compared, scenario.id
