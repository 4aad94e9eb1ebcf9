"""A group makes a system of its own in the window, and plays by it."""

from random import Random

from PySide6.QtWidgets import QSpinBox

from necrodesk.desk import own_systems
from tests.stories.test_campaigns import arbitrate, league, roll_until, settle_up
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.leagues import found
from tests.support.own_systems import EXAMPLE
from tests.support.pack_texts import saved
from tests.support.player import drop
from tests.support.record_form import name_winner


def turn_to(player, page):
    player.click_tab(page, "Parts of the system")


def make_sump_war(player):
    player.click_row("Played as", "Dominion")
    player.click("Copy and change…")
    player.fill("Name", "Sump War")
    player.fill("Starting credits", 1200)
    turn_to(player, "Phases")
    player.fill("Name of phase 1", "Low Tide")
    player.fill("Length of phase 1", 1)
    player.click("Remove phase 2")
    turn_to(player, "Resources")
    player.click("Add a resource")
    player.type("Relics")
    turn_to(player, "Territories")
    player.select("Territory", "Settlement")
    player.fill("Amount of Boon 1", "35")
    player.click("Add a Boon")
    player.select("Kind of Boon 4", "Relics")
    player.fill("Amount of Boon 4", "1")
    turn_to(player, "Rewards")
    player.click("Add a reward")
    player.type("Victory")
    player.fill("Amount of reward 1", "2")
    player.select("What reward 1 pays", "Relics")
    turn_to(player, "Scenarios")
    player.select("Result of row 1", "Stand-off")
    turn_to(player, "Triumphs")
    player.fill("Name of Triumph 1", "Reliquarian")
    player.select("Measure of Triumph 1", "Relics")
    turn_to(player, "Events")
    player.click("Add an event table")
    player.fill("Table's name", "Tides")
    player.click("Remove row 1")
    player.fill("Result of row 2", "Flotsam")
    player.select("What row 2 does", "The gang gains Credits")
    player.fill("Amount of row 2", "30")
    player.click("Keep it")
    assert "Tides has no row for a roll of 1, 2 or 3" in player.text
    player.fill("Rolls of row 2", "1-6")
    player.click("Keep it")


def test_a_system_is_made_in_the_window_and_a_cycle_of_it_is_played(player):
    player.launch()
    player.command("New campaign")
    make_sump_war(player)
    assert "Our own" in player.row("Played as", "Sump War")
    player.fill("Name", "League")
    player.click("Create")
    player.command("New gang")
    assert 1200 in [box.value() for box in player.visible(QSpinBox)]
    player.press("Escape")
    desk = player.window.desk
    desk.random = Random(3)
    found(desk, "Rivets", "orlock", ORLOCKS)
    found(desk, "Nightshade", "escher", ESCHERS)
    own_systems.remove(desk.books.campaign.own_system)  # The campaign's file has all of it.
    player.restart()
    player.click_tab("Campaign")
    before = player.gang("Rivets").credits

    player.click("Begin cycle 1")
    settle_up(player)
    assert "Cycle 1 of 4 · Low Tide" in player.text
    assert "Tides. Flotsam" in player.text
    assert player.gang("Rivets").credits == before + 30

    player.click("Record a game…")
    player.type("Turf War")
    name_winner(player, "Nightshade")
    player.click("Record it")
    roll_until(player, "Finish the game")
    player.click("Finish the game")
    assert [player.gang(name).resource("relics") for name in ("Rivets", "Nightshade")] == [1, 3]
    assert any("Settlement pays 35" in each.text for each in player.window.desk.history())
    player.click_tab("Campaign")
    player.click_tab("Triumphs", "Campaign pages")
    assert "Nightshade" in player.row("Triumphs", "Reliquarian")
    player.click("Begin cycle 2")
    settle_up(player)
    assert "Cycle 2 of 4 · Takeover" in player.text


def test_a_running_campaign_is_shown_a_change_before_it_is_made(player):
    league(player, "dominion")
    player.click("Begin cycle 1")
    settle_up(player)
    before = player.window.desk.books
    arbitrate(player, "Change the campaign's system")
    turn_to(player, "Phases")
    player.fill("Length of phase 3", 5)
    player.click("Move phase 3 up")
    player.click("See what would change")
    assert "Occupation, Downtime, Takeover → Occupation, Takeover, Downtime" in player.text
    assert "The campaign will last 9 cycles" in player.text
    assert player.window.desk.books == before
    player.click("Change the campaign")
    assert "Cycle 1 of 9" in player.text
    player.press("Ctrl+Z")
    assert player.window.desk.books == before
    assert "Cycle 1 of 7" in player.text


def test_a_dropped_pack_is_offered_and_can_be_turned_down(player, tmp_path):
    league(player, "dominion")
    before = player.window.desk.books
    drop(player, saved(tmp_path, EXAMPLE))
    assert "Play on as Sump War?" in player.text
    player.click("Cancel")
    assert player.window.desk.books == before
    arbitrate(player, "Play on by one of our systems", "Sump War")
    player.click("Change the campaign")
    assert player.can_click("Begin week 1")
