"""The scenario table, the six scenarios, and what they pay."""

import pytest

from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.scenario_questions import questions
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign.triumphs import measure
from necrodesk.sheets.zones import owned_zones
from tests.support.campaigns import League
from tests.support.outlands import Outlands


def act(table, fighter, action):
    table.do(commands.act, fighter, action)


def to_the_postgame(table, step):
    while table.game.stage != "postgame":
        table.skip_all()
        table.next()
    table.postgame_until(step)


def result(table):
    """Lets the round end, and gives the winner."""
    table.end_phase()
    for _ in range(20):
        if table.game.outcome:
            return table.game.outcome.winner
        table.finish_round()
        table.default() if table.due else table.next()
    return None


@pytest.mark.case("U4")
@pytest.mark.parametrize(
    ("week", "salvage", "rolled"), [(2, 24, "Mining Expedition"), (5, 12, "Market Mayhem")]
)
def test_development_doubles_materials_and_has_its_own_table(week, salvage, rolled):
    table = Outlands(week)
    answers = {"deed:mined": {"A1": 1, "A2": 1}}
    table.played("rewards", scenario="Mining Expedition", winner="A", answers=answers, cycle=week)
    table.roll(3, 3, 4, 4, on="A: Loot and rewards")
    table.postgame_until("collect-materials")
    table.roll(3, 4)
    table.roll(2, 3)
    assert (table.materials(), table.credits()) == ((0, 0, salvage), 100 + 140)
    assert measure(table.play, table.of(), "won-scavenging") == 1
    assert Outlands(week).roll_for_scenario(3, 3).game.scenario.name == rolled


def raided(*faces, losses="nothing"):
    table = Outlands(6, scenario="outland-settlement-raid").set("raid-losses", losses)
    table.stock(3, 50, 50, gang="D").start_battle()
    table.end_phase()
    table.pick("A1", "A2", "A3", "A4")
    for face in faces:
        table.roll(face)
    table.do(commands.end_by_hand, None)
    return table


def take_the_loot(table):
    table.postgame_until("collect-materials")
    for material, face in (("Power", 6), ("Power", 1), ("Salvage", 2), ("Sustenance", 3)):
        table.pick(material)
        table.roll(face)


@pytest.mark.case("U6")
def test_a_raid_is_won_by_a_hundred_credits_and_rolled_again_against_a_vault():
    table = raided(6, 4, 4, 4)  # D3s of 3, 2, 2 and 2
    assert table.game.outcome.winner == "D"
    to_the_postgame(table, "rewards")
    take_the_loot(table)
    assert (table.credits(), table.materials()) == (100 + 90, (7, 3, 2))
    assert table.materials("D") == (3, 50, 50)
    assert measure(table.play, table.of("D"), "won-raid-as-defender") == 1
    assert measure(table.play, table.of("A"), "won-raid-as-attacker") == 0
    assert raided(6, 6, 4, 4).game.outcome.winner == "A"
    table = Outlands(6).has("walls-and-gates", "vault", gang="D").roll_for_scenario(2, 2)
    table.roll(4, 4)
    assert table.game.scenario.name == "Stealth Attack"


def test_a_raid_may_be_set_to_cost_the_defender_its_materials():
    table = raided(1, 1, 1, 1, losses="materials")
    to_the_postgame(table, "rewards")
    take_the_loot(table)
    assert table.materials("D") == (0, 47, 48)


def test_the_challenger_may_be_set_to_pick_in_place_of_a_barred_raid():
    table = Outlands(6).has("walls-and-gates", "vault", gang="D").set("barred-raid", "picked")
    table.roll_for_scenario(2, 2)
    assert table.prompt == "A picks another"
    assert "Outland Settlement Raid" not in table.options()


def test_the_gang_with_more_or_fewer_structures_picks_but_no_raid_in_development():
    table = Outlands(1).has("gaol", gang="D").roll_for_scenario(1, 1)
    assert table.prompt == "D picks"
    assert {"Market Mayhem", "Stealth Attack"}.isdisjoint(table.options())
    table.pick("Ambush")
    assert table.prompt == "D says who attacks"
    assert Outlands(1).has("gaol", gang="D").roll_for_scenario(6, 6).prompt == "A picks"


@pytest.mark.parametrize(("setting", "role"), [("challenger", "attacker"), ("picker", "defender")])
def test_who_attacks_in_a_raid_that_the_challenged_gang_picks(setting, role):
    table = Outlands(5).has("gaol", gang="D").set("raid-attacker", setting).roll_for_scenario(1, 1)
    table.pick("Market Mayhem")
    assert table.prebattle_until("crews").game.side("A").role == role


@pytest.mark.parametrize(
    ("scenario", "role"), [("outland-settlement-raid", "attacker"), ("market-mayhem", "defender")]
)
def test_elsewhere_the_ratings_say_who_attacks(scenario, role):
    table = League(d=["gang-queen"])
    table.scenario = scenario
    assert table.prebattle_until("crews").game.side("A").role == role


def test_gunk_is_siphoned_dropped_and_carried_off():
    table = Outlands(5, scenario="gunk-tank").start_battle()
    act(table, "A1", "Siphon")
    act(table, "A2", "Siphon")
    table.mark("A2", "seriously_injured")
    table.skip_all()
    assert table.holder("gunk-carrier") == ["A1"]
    act(table, "A1", "Escape with the gunk")
    table.do(commands.end_by_hand, None)
    assert table.game.outcome.winner == "A"
    to_the_postgame(table, "collect-materials")
    assert table.options() == ["Power", "Sustenance"]


def test_a_seam_gives_three_dice_once_and_the_last_site_ends_the_battle():
    table = Outlands(scenario="mining-expedition").start_battle()
    act(table, "A1", "Prospect")
    table.roll(3, 4)
    act(table, "A1", "Prospect at the seam")
    table.roll(3, 3, 4)
    assert (table.holder("seam"), table.game.counters["sites"]) == ([], 3)
    for fighter in ("A2", "A3", "D1"):
        act(table, fighter, "Prospect")
        table.roll(5, 5)
    assert result(table) == "A"


def test_three_caskets_end_the_big_score_and_each_holds_a_random_material():
    table = Outlands(5, scenario="the-big-score").start_battle()
    act(table, "A1", "Casket secured")
    act(table, "D1", "Casket stolen")
    for _ in range(3):
        act(table, "D1", "Casket secured")
    assert result(table) == "D"
    to_the_postgame(table, "collect-materials")
    for face in (1, 4, 3, 5, 5, 6):
        table.roll(face)
    assert (table.materials("D"), table.materials("A")) == ((4, 6, 5), (0, 0, 0))


def test_three_caskets_between_the_gangs_do_not_end_the_big_score():
    table = Outlands(5, scenario="the-big-score").start_battle()
    for fighter in ("A1", "A2", "D1", "D2"):
        act(table, fighter, "Casket secured")
    table.end_phase()
    table.prebattle_until("action")
    assert (table.game.round, table.game.outcome) == (2, None)


def test_a_blaze_hit_always_lights_a_carrier_of_gunk():
    table = Outlands(5, scenario="gunk-tank").start_battle()
    act(table, "A1", "Siphon")
    hit = Hit(name="a flamer", strength=1, traits=("blaze",))
    table.do(lambda play: play.queue(Cause("Flamer", fighter_id="A1"), hit) or "Hit")
    while table.due:
        table.roll(1)
    assert "blaze" in table.model("A1").conditions


def test_the_market_falls_once_no_defender_is_standing():
    table = Outlands(5, scenario="market-mayhem", d=["gang-queen"]).start_battle()
    table.mark("D1", "seriously_injured")
    table.skip_all()
    table.end_phase()
    table.next_round()
    assert (table.game.round, table.game.outcome.winner) == (2, "A")
    to_the_postgame(table, "collect-materials")
    for face in (1, 2, 3):
        table.roll(face)
    assert table.materials() == (1, 2, 3)


def test_a_ransacker_comes_back_in_the_next_round_and_wins_by_getting_home():
    table = Outlands(5, scenario="stealth-attack").start_battle()
    act(table, "A1", "Leave to ransack")
    assert (table.holder("ransacker"), table.model("A1").ready) == (["A1"], False)
    table.end_phase()
    table.prebattle_until("action")
    assert (table.game.round, table.model("A1").ready) == (2, True)
    act(table, "A1", "Ransack: the casket is home")
    assert table.game.outcome.winner == "A"


@pytest.mark.parametrize(
    ("scenario", "asked"),
    [
        ("gunk-tank", {"carried-off", "bonus"}),
        ("mining-expedition", {"mined"}),
        ("the-big-score", {"secured"}),
        ("outland-settlement-raid", {"ransacked", "looted"}),
        ("market-mayhem", {"stall"}),
        ("stealth-attack", {"assassinated", "sabotaged", "ransacked"}),
    ],
)
def test_a_record_asks_for_all_that_is_paid_for(scenario, asked):
    play = Outlands(5).play
    assert {each.name for each in questions(play, play.pack.scenarios[scenario])} == asked


def test_a_recorded_stall_can_give_an_item():
    table = Outlands(5).played(scenario="Market Mayhem", answers={"deed:stall": {"A": 1}})
    table.roll(4)
    table.pick("Grapnel launcher")
    assert table.stash() == ["Grapnel launcher"]


def test_a_lone_zone_is_the_attackers():
    play = Outlands(5).play
    zones = owned_zones(play, play.pack.scenarios["stealth-attack"])
    assert [each.name for each in zones] == ["Attacker"]
