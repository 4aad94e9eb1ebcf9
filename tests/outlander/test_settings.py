"""The defaults that vary a scenario, and what a campaign of another kind lists."""

import pytest

from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.prebattle import challenge
from necrodesk.rules.common.prebattle.scenario_lists import listed_scenarios
from necrodesk.sheets.zones import owned_zones, zone_in_words
from tests.outlander.test_scenarios import result
from tests.support.campaigns import League
from tests.support.outlands import Outlands


def outcast_scenarios(table):
    return [each for each in listed_scenarios(table.play) if each.book == "Book of the Outcast"]


def test_the_six_are_listed_only_where_they_are_wanted():
    assert outcast_scenarios(League()) == outcast_scenarios(League("ash-wastes")) == []
    assert len(outcast_scenarios(Outlands())) == 6
    assert len(outcast_scenarios(League(options=["outland-scenarios"]))) == 6


def test_the_rate_of_reinforcements_is_a_setting():
    table = Outlands(5, scenario="stealth-attack").set("stealth-reinforcements", "two")
    table.prebattle_until("crews")
    assert table.game.side("D").terms.reinforcements.count == "2"


def test_the_defences_are_a_setting():
    table = Outlands(scenario="the-big-score").set("big-score-defences", "guns")
    scenario = table.prebattle_until("crews").game.scenario
    (hit,) = [each for each in scenario.actions if each.name == "Hit by a defence"]
    assert hit.effects[0].name == "a sentry gun"
    assert "frag" not in str(scenario.notes)


@pytest.mark.parametrize(("option", "winner"), [("attacker", "A"), ("defender", "D")])
def test_who_wins_an_empty_market_is_a_setting(option, winner):
    table = Outlands(5, scenario="market-mayhem").set("empty-market", option).start_battle()
    for model in table.game.force("D"):
        table.play.update_model(model.id, status="out_of_action")
    assert result(table) == winner


@pytest.mark.parametrize(("cost", "left"), [(0, 5), (2, 3)])
def test_the_price_of_declining_is_a_setting(cost, left):
    table = Outlands().set("declining-costs", cost)
    table.play.update_gang("D", reputation=5)
    for _ in range(2):  # The second challenge does not bind it.
        table.do(challenge.refuse, "A", "D", False)
    assert table.of("D").reputation == left


@pytest.mark.parametrize("scenario", ["gunk-tank", "mining-expedition", "the-big-score"])
def test_scavenging_has_the_standard_zones(scenario):
    play = Outlands().play
    zones = owned_zones(play, play.pack.scenarios[scenario])
    assert [zone_in_words(each.zone) for each in zones] == ['12" from the centre line'] * 2


@pytest.mark.parametrize("tracked", [True, False])
def test_a_stalls_rare_find_is_one_of_three_that_are_named(tracked):
    table = Outlands(5, scenario="market-mayhem")
    if tracked:
        table.start_battle().do(commands.act, "A2", "Rob a stall")
    else:
        table.played(scenario="Market Mayhem", answers={"deed:stall": {"A": 1}})
    table.roll(6)
    offered = table.due[0].ask.open_ids
    assert "plasma-gun" in offered  # Rare (9)
    assert not {"lasgun", "meltagun"} & set(offered)  # Common, and Rare (11)
    table.answer(Answer(picks=("plasma-gun", "boltgun", "flamer")))
    assert len(table.due[0].ask.options) == 3
    table.answer(Answer(picks=("boltgun",)))
    assert table.stash() == ["Boltgun"]


def test_one_game_can_list_the_six():
    table = League()
    table.challenge("A", "D")
    table.play.update_game(options=("outland-scenarios",))
    assert len(outcast_scenarios(table)) == 6
