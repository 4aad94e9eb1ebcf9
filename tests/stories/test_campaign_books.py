"""A campaign's Territories, results, Captives and summaries, through the real window."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QSpinBox

from necrodesk.desk import At, campaigns, home
from necrodesk.model.territories import Territory
from necrodesk.rules.common.aftermath.recording import OUT, REMAINED, Played, Takedown, record
from necrodesk.rules.common.campaign import arbitrator, running
from necrodesk.rules.common.roster import corrections
from tests.support import inspector
from tests.support.aftermath import house
from tests.support.campaigns import ORLOCKS
from tests.support.leagues import found


def dominion():
    desk = campaigns.create(home.named("League"), "League", "modern", "dominion")
    desk.random = Random(3)
    ours = found(desk, "Whisperers", "delaque", ["master-of-shadow", "ghost"])
    theirs = found(desk, "Rivets", "orlock", ORLOCKS)
    desk.do(At(), corrections.give_territory, "", "needle-ways")
    desk.do(At(), running.next_cycle, "2026-01-01")
    desk.roll_the_rest(At(), across_steps=False)
    return desk, ours, theirs


def everyone(desk):
    return {each.id: REMAINED for gang in desk.books.gangs.values() for each in gang.roster}


@pytest.mark.case("G1", "G17")
def test_a_bare_name_from_an_old_import_is_put_right_and_described(player):
    desk, ours, _ = dominion()
    gang = desk.books.gangs[ours]
    spoilt = replace(gang, territories=(*gang.territories, Territory("Needle Ways", "0", id="n")))
    desk.do(At(), lambda play: play.gangs.update({ours: spoilt}) or "Spoil")
    player.launch(desk=desk).click_tab("Campaign")
    assert "To put right: Whisperers has Needle Ways" in player.text
    player.click("Put right")
    player.click_tab("Territories", "Campaign pages")
    (row,) = [each for each in player.rows("Territories") if each.startswith("Needle Ways")]
    assert "Whisperers · Enhanced for Delaque. Up to six" in row
    assert not player.can_click("Put right")
    player.click("Add an unclaimed one")
    player.type("slag furnace")
    assert "Slag Furnace: Pays D6×5. For Goliath: Reputation +2." in player.text
    assert inspector.faults(player) == []


@pytest.mark.case("G8", "G11")
def test_the_campaign_tab_has_an_open_post_game_and_a_captive_awaiting_rescue(player):
    desk, ours, theirs = dominion()
    desk.do(At(), record, Played("2026-01-02", (ours, theirs), "Turf War", everyone(desk), ours))
    desk.do(At(), arbitrator.note_captive, theirs, ours, desk.books.gangs[theirs].roster[2].id)
    player.launch(desk=desk).click_tab("Campaign")
    assert "Post-game open 1 1 0 0" in player.rows("Standings")[0]
    assert "Result in, post-game open · Whisperers won" in player.rows("Games")[0]
    player.click_tab("Captives", "Campaign pages")
    player.click("Settle")
    assert "Rivets has not had its chance at a rescue." in player.asked
    player.pick("Rescue waived")
    assert "chance at a rescue" not in player.asked
    player.pick("Sell to the Guilders")
    assert player.fighter("R3").status == "retired"


@pytest.mark.case("G12")
def test_the_losers_panel_and_the_summary_name_a_territory_taken_in_a_rout(player):
    desk = campaigns.create(home.named("Old"), "Old", "classic", "six-step")
    desk.random = Random(1)
    ours, theirs = (found(desk, name, "orlock", house(2)) for name in ("Anvils", "Bolts"))
    for territory in desk.books.gangs[theirs].territories:
        desk.do(At(), corrections.take_territory, theirs, territory.id)
    desk.do(At(), corrections.give_territory, theirs, "gambling-den")
    hero = desk.books.gangs[ours].roster[0].id
    blows = tuple(Takedown(each.id, hero) for each in desk.books.gangs[theirs].roster)
    ends = everyone(desk) | {each.victim: OUT for each in blows}
    desk.do(At(), record, Played("2026-01-02", (ours, theirs), "Gang Fight", ends, ours, "", blows))
    player.launch(desk=desk).click_tab("Post-game")
    while not player.can_click("Next: Income"):
        player.click("Skip" if player.asked else "Next")
    # Once in the loser's own panel, and once in the summary beside it.
    assert player.text.count("Lost Gambling Den to Anvils") == 2
    assert "Nothing" not in player.text


@pytest.mark.case("G11", "G17")
def test_the_gangs_tab_shows_the_whole_reputation_and_the_whole_of_a_territory(player):
    desk, _, _ = dominion()
    player.launch(desk=desk).click_tab("Gangs")
    player.click_row("Gangs", "Whisperers")
    player.click_tab("Territories", "Parts of the gang")
    assert "Settlement: Pays D6×10. Reputation +1. Two D6" in player.text
    player.click("This gang")
    player.menu("Edit this gang")
    assert player.find("Reputation", QSpinBox).value() == 2
    player.fill("Reputation", 5)
    player.click("Save")
    assert "Reputation 2 → 5" in player.history()
    assert player.gang("Whisperers").reputation == 4


@pytest.mark.case("G17")
def test_the_pre_battle_describes_the_stake_and_what_each_gang_holds(player):
    desk, ours, theirs = dominion()
    desk.challenge(ours, theirs)
    player.launch(desk=desk).click_tab("Pre-battle")
    assert "Up to six fighters" in player.row("Whisperers names the stake", "Needle Ways")
    assert any("Settlement: Pays D6×10" in each.toolTip() for each in player.visible())
