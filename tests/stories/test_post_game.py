"""Post-games through the real window, from "Record a game" to the report."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from necrodesk.gui.widgets.lines import Pickable
from necrodesk.gui.widgets.painting import DiceStrip
from tests.stories.test_campaigns import league, roll_until, settle_up
from tests.support.leagues import found, ten_of
from tests.support.record_form import name_winner, pick_fighter, take_down, untick


def classic_league(player, outlaw=False):
    player.launch().click("New campaign")
    player.type("League")
    player.click_row("Edition", "Classic, from 1995")
    player.click("Create")
    desk = player.window.desk
    desk.random = Random(4)
    found(desk, "Nightshade", "escher", ten_of("escher"), outlaw)
    found(desk, "Rivets", "orlock", ten_of("orlock"))
    player.restart()
    player.click_tab("Campaign")


def record(player, takedowns, winner, gangs=()):
    player.click("Record a game…")
    player.type("Turf War")
    for gang in gangs:
        player.click_row("Who played", gang)
    for by, victim, result in takedowns:
        take_down(player, victim, by, result)
    if winner != "A draw":
        name_winner(player, winner)
    player.click("Record it")
    assert player.tab == "Post-game"


@pytest.mark.parametrize("outlaw", [False, True])
def test_a_classic_gang_from_the_record_to_the_report(player, outlaw):
    classic_league(player, outlaw)
    record(player, [("N1", "R4", "Out"), ("R1", "N4", "Out"), ("N2", "R5", "Down")], "Nightshade")
    with player.at_most(25):
        player.dice(2, 2)
        assert "Chest Wound: T 3 → 2" in player.text
        roll_until(player, "Finish the game")
        player.click("Finish the game")
    history = player.history()
    assert "Wounding hit +5" in history
    assert ("for food" in history) is outlaw
    assert len(player.gang("Nightshade").territories) == (1 if outlaw else 5)
    player.click_tab("Campaign")
    player.click_row("Games", "Nightshade v Rivets")
    player.click("Copy as Markdown")
    assert QApplication.clipboard().text().startswith("# Nightshade v Rivets\n")


def test_a_house_mix_gang_leaves_early_and_shops_later(player):
    player.open_sample()
    rival = list(player.window.desk.books.gangs.values())[1].name
    record(player, [("Nobody", "Gault", "Out")], "Cinder Jacks", ["Cinder Jacks", rival])
    with player.at_most(25):
        player.click("Leaving now…")
        player.menu("Cinder Jacks")
        roll_until(player, "Go home")
        player.click("Go home")
    assert "Gone home" in player.text

    player.click_tab("Pre-battle")
    assert "Cinder Jacks has its shopping open" in player.text
    assert f"{rival} owes the post-game" in player.text
    player.click_tab("Post-game")
    roll_until(player, "Finish the game")
    player.click("Finish the game")

    before = player.gang("Cinder Jacks")
    offer = before.shopping[0]
    player.click_tab("Gangs")
    player.click_row("Gangs", "Cinder Jacks")
    player.click("Equip…")
    assert f"Rare offers: {offer.item.name}" in player.text
    player.click_row("Buying for", "The Stash")
    assert "Rare offer" in player.rows("For sale")[0]
    player.click_row("For sale", offer.item.name)
    player.click("Buy")
    assert player.gang("Cinder Jacks").credits == before.credits - offer.price


def test_taking_a_job_that_another_has_is_a_swap(player):
    player.open_sample()
    rival = list(player.window.desk.books.gangs.values())[1].name
    record(player, [], "A draw", ["Cinder Jacks", rival])
    roll_until(player, "Next: Income")
    player.click("Next: Income")
    assert "Expected income: 125 credits" in player.asked  # 35 + 35 + 30 + 15 + 10
    player.fill("Job of Gault", "Search")
    player.select("Job of Tuyere", "Work Old Ruins")
    player.restart()
    player.click("Confirm")
    (game,) = player.window.desk.books.games.values()
    places = {each.id: each.name for each in player.gang("Cinder Jacks").territories}
    jobs = {job.fighter_id: places.get(job.territory_id, job.kind) for job in game.sides[0].jobs}
    done = [jobs[player.fighter(name).id] for name in ("Gault", "Tuyere", "Sprue")]
    assert done == ["search", "Old Ruins", "Holestead"]


def test_a_guest_a_ransom_and_being_outlawed(player):
    classic_league(player)
    player.click("Record a game…")
    player.type("Turf War")
    player.click_row("Who played", "Rivets")
    player.click("New guest…")
    player.type("Far Boys")
    player.click("Add the guest")
    player.fill("Date", "14 March")
    player.click("Record it")
    assert "year-month-day" in player.text
    player.fill("Date", "2026-03-14")
    pick_fighter(player, "N4")
    player.fill("N4 at the end", "Out")
    untick(player, "N10")
    player.click("Record it")
    player.dice(6, 1)
    player.pick("Hold")
    roll_until(player, "Finish the game")
    player.click("Finish the game")
    assert (player.fighter("N4").status, player.fighter("N10").xp) == ("captured", 0)

    before = player.gang("Nightshade").credits
    player.click_tab("Gangs")
    player.click_row("Gangs", "Nightshade")
    player.click("This gang…")
    player.menu("Captives…")
    player.press("Return")
    player.pick("Ransom")
    player.type("30")
    player.press("Return")
    assert (player.fighter("N4").status, player.gang("Nightshade").credits) == (
        "active",
        before - 30,
    )
    player.click("This gang…")
    player.menu("Outlaw this gang")
    player.press("Down", "Return")
    assert (player.gang("Nightshade").outlaw, len(player.gang("Nightshade").territories)) == (
        True,
        1,
    )


def half_a_page(player):
    player.open_sample().click("Record a game…")
    player.type("Turf War")
    for gang in ("The Ashen Vigil", "Cinder Jacks"):
        player.click_row("Who played", gang)
    take_down(player, "Moth", "Harrow")
    name_winner(player, "Cinder Jacks")
    untick(player, "Shim")
    player.fill("Credits won by Cinder Jacks", 35)


def test_a_half_filled_record_outlives_the_window(player):
    half_a_page(player)
    player.restart()
    player.click("Record a game…")
    assert player.rows("Takedowns") == ["Moth · by Harrow · Out of Action"]
    assert player.find("Credits won by Cinder Jacks").text() == "35"
    player.click("Record it")
    (game,) = player.window.desk.books.games.values()
    assert [side.name for side in game.sides] == ["The Ashen Vigil", "Cinder Jacks"]
    assert (game.scenario.name, game.side(game.outcome.winner).name) == ("Turf War", "Cinder Jacks")
    assert game.models[player.fighter("Moth").id].status == "out_of_action"
    assert player.fighter("Shim").id not in game.models
    player.click_tab("Campaign")
    player.click("Record a game…")
    assert not any("ticked" in row for row in player.rows("Who played"))
    assert not player.can_click("Start afresh")


def test_a_kept_record_can_be_started_afresh(player):
    half_a_page(player)
    player.click("Cancel")
    player.click("Record a game…")
    player.click("Start afresh")
    player.restart()
    player.click("Record a game…")
    assert player.find("Scenario").currentText() == ""
    assert not any("ticked" in row for row in player.rows("Who played"))


def test_a_kept_record_drops_a_gang_that_is_gone(player):
    classic_league(player)
    player.click("Record a game…")
    player.click("New guest…")
    player.type("Far Boys")
    player.click("Add the guest")
    take_down(player, "FB 1")
    name_winner(player, "Far Boys")
    player.click("Cancel")
    player.click("Undo")
    player.click("Record a game…")
    assert player.rows("Takedowns") == []
    assert "A draw" in player.text


def board(player):
    rows = (each for each in player.visible(Pickable) if each.findChild(DiceStrip))
    return [each.accessibleName() for each in rows]


def pick_the_last_row(player):
    """Of those still to answer. A finished one has a tip, and is clicked to put it right."""
    *_, last = (
        each
        for each in player.visible(Pickable)
        if each.property("pickable") and each.findChild(DiceStrip) and not each.toolTip()
    )
    QTest.mouseClick(last, Qt.MouseButton.LeftButton)  # A finished row may have its name.
    player.settle()


def test_rows_stay_put_as_they_are_finished_and_when_looked_back_at(player):
    league(player, "dominion")
    player.click("Begin cycle 1")
    settle_up(player)
    record(player, [("N1", "R4", "Out"), ("N2", "R5", "Out"), ("N2", "R3", "Out")], "Nightshade")
    checked = 0
    while not player.can_click("Finish the game"):
        before = board(player)
        if player.asked:
            pick_the_last_row(player)
            player.press("Down", "Return")
            after = board(player)
            assert [each for each in after if each in before] == [e for e in before if e in after]
        else:
            player.press("Return")
            player.click("‹ Back")
            assert board(player) == before
            player.click("Next")
        checked += len(before) > 2
    assert checked > 3
