"""The Campaign tab's prompts, from the keyboard."""

from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea

from necrodesk.gui.widgets.row_list import RowList
from tests.stories.test_campaigns import league, settle_up


def to_the_pool(player):
    league(player, "dominion")
    player.click("Begin cycle 1")
    player.press("Return", "Return", "Return")
    return player.find("The rest of the pool", RowList)


def test_r_rolls_the_rest(player):
    to_the_pool(player)
    player.press("R")
    assert not player.asked
    assert len(player.window.desk.books.campaign.unclaimed) == 6


def test_the_first_space_ticks(player):
    pool = to_the_pool(player)
    player.press("Space")
    assert pool.ticked == (pool.rows[0].id,)


def test_a_long_list_shows_its_button_and_follows_the_arrows(player):
    pool = to_the_pool(player)
    assert not player.find("Draw 4", QPushButton).visibleRegion().isEmpty()
    player.press("End")
    assert pool.viewport().visibleRegion().contains(pool.visualRect(pool.currentIndex()).center())


def test_the_gangs_facts_scroll_when_there_is_no_room(player):
    league(player, "uprising")
    player.click("Begin week 1")
    settle_up(player)
    player.click("Start a game")
    player.press("Return")
    assert "Sides" in player.asked
    player.dice(6, 1)
    facts = [each for each in player.visible(QLabel) if each.text() == "Fights for"]
    pages = [each.widget() for each in player.visible(QScrollArea)]
    assert len(facts) == 2
    assert all(any(page.isAncestorOf(each) for page in pages) for each in facts)
