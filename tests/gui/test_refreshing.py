"""A refresh never drops what was being entered, whatever caused it."""

from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QScrollArea, QSpinBox, QTabBar

from necrodesk.desk import At, Desk
from necrodesk.gui import theme
from necrodesk.gui.hub import TABS
from necrodesk.gui.widgets.prompt import Prompt
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.roster import Guest
from necrodesk.rules.common.prebattle import guests

pytestmark = pytest.mark.case("G14")
FAR_BOYS = Guest(1100, 9, 1100)


@pytest.fixture
def player(player):
    yield player.open_sample()
    player.quit()
    theme.apply(light=False)


def another_action(player):
    player.window.hub.do(At(), guests.invite, "Strangers", "cawdor", FAR_BOYS)


def undo(player):
    player.click("Undo")


def another_windows_write(player):
    with closing(Desk.open(player.window.desk.path)) as other:
        other.do(At(), guests.invite, "Drifters", "cawdor", FAR_BOYS)
    player.window.hub.do(At(), guests.invite, "Refused", "cawdor", FAR_BOYS)
    assert player.gang("Drifters")


def larger_text(player):
    player.command("Larger text")


def after_each_refresh(player):
    """A new theme builds the window anew in the same way as a new size of text."""
    for cause in (another_action, undo, another_windows_write, larger_text):
        cause(player)
        player.settle()
        yield cause.__name__


def chosen(player, name):
    rows = player.find(name, RowList)
    return next(each.title for each in rows.rows if each.id == rows.current_id)


def ticked(player, name):
    return [each.title for each in player.find(name, RowList).rows if each.ticked]


def page(player, bar):
    tabs = player.find(bar, QTabBar)
    return tabs.tabText(tabs.currentIndex())


def with_the_keyboard():
    return QApplication.focusWidget().accessibleName()


def test_four_gangs_still_play_after_an_optional_rule_is_changed(player):
    player.click("Start a game")
    player.click_row("Also playing", "Haulway Saints")
    player.click_row("Also playing", "Hemlock Court")
    player.click("Optional rules")
    player.press("Down", "Space", "Return")
    assert player.can_click("Optional rules (1)")
    assert ticked(player, "Also playing") == ["Haulway Saints", "Hemlock Court"]
    player.click("Make the challenge")
    (game,) = player.window.desk.books.games.values()
    assert len(game.sides) == 4


def test_the_challenge_form(player):
    player.click("Start a game")
    player.click_row("Challenger", "Hemlock Court")
    player.click_row("Opponent", "Cinder Jacks")
    player.click_row("Also playing", "Haulway Saints")
    for cause in after_each_refresh(player):
        assert chosen(player, "Challenger") == "Hemlock Court", cause
        assert chosen(player, "Opponent") == "Cinder Jacks", cause
        assert ticked(player, "Also playing") == ["Haulway Saints"], cause
        assert with_the_keyboard() == "Also playing", cause
    player.click("New guest")
    player.type("Far Boys")
    player.press("Return")
    assert chosen(player, "Opponent") == "Far Boys"
    assert chosen(player, "Challenger") == "Hemlock Court"
    assert ticked(player, "Also playing") == ["Haulway Saints"]


def test_a_guests_figure_half_typed_and_one_left_alone(player):
    player.window.hub.do(At(), guests.invite, "Far Boys", "cawdor", FAR_BOYS)
    player.click_tab("Guests", "Campaign pages")
    player.fill("Rating of Far Boys", 12)
    for cause in after_each_refresh(player):
        assert page(player, "Campaign pages") == "Guests", cause
        assert with_the_keyboard() == "Rating of Far Boys", cause
    player.type("34")
    player.press("Return")
    assert player.gang("Far Boys").guest.rating == 1234
    player.click("Undo")
    assert player.find("Rating of Far Boys", QSpinBox).value() == 1100


def test_a_long_list_keeps_its_row_and_its_scrolling(player):
    player.click_tab("Territories", "Campaign pages")
    player.find("Territories", RowList).setFocus()
    player.press("End")
    row = player.find("Territories", RowList).current_id
    player.find("Territories", RowList).verticalScrollBar().setValue(20)
    for cause in after_each_refresh(player):
        territories = player.find("Territories", RowList)
        assert territories.current_id == row, cause
        assert 20 <= territories.verticalScrollBar().value() <= 25, cause
        assert with_the_keyboard() == "Territories", cause


def test_a_prompt_keeps_its_typed_total_and_the_next_one_starts_empty(player):
    player.start_ritual()
    player.click_row("Crew of The Ashen Vigil", "Moth")
    player.press("M")
    player.menu("Test a characteristic", "Cool")
    player.fill("Total of the dice", 1)
    for cause in after_each_refresh(player):
        assert chosen(player, "Crew of The Ashen Vigil") == "Moth", cause
        assert player.find("Total of the dice", QLineEdit).text() == "1", cause
    player.type("1")
    player.press("Return", "M")
    player.menu("Test a characteristic", "Cool")
    assert player.find("Total of the dice", QLineEdit).text() == ""


def test_a_wizard_keeps_the_row_that_the_arrows_reached_and_the_step_looked_back_at(player):
    player.click("Start a game")
    player.press("Return", "R", "Down", "Down")
    name = with_the_keyboard()
    row = chosen(player, name)
    for cause in after_each_refresh(player):
        assert (with_the_keyboard(), chosen(player, name)) == (name, row), cause
    player.click("‹ Back")
    another_action(player)
    player.command("Light theme")
    assert not player.visible(Prompt)
    player.press("Return")
    assert player.visible(Prompt)


def test_tabs_that_are_out_of_sight_keep_theirs_through_a_change_of_theme(player):
    player.window.resize(player.window.width(), 500)  # So that a fighter's card scrolls.
    player.select("Sort by", "Wealth")
    player.click_tab("Ledgers", "Campaign pages")
    player.select("Ledger of", "Hemlock Court")
    player.click_tab("Gangs")
    player.click_tab("Territories", "Parts of the gang")
    card = next(each for each in player.visible(QScrollArea) if each.verticalScrollBar().maximum())
    card.verticalScrollBar().setValue(10)
    player.click_tab("Rules")
    player.type("las")
    player.press("Down", "Down")
    article = chosen(player, "Rules")
    player.click_tab(TABS[3])
    player.command("Light theme")
    assert player.tab == TABS[3]
    player.click_tab("Rules")
    assert player.find("Search the rules", QLineEdit).text() == "las"
    assert chosen(player, "Rules") == article
    player.click_tab("Gangs")
    assert page(player, "Parts of the gang") == "Territories"
    assert 10 in [each.verticalScrollBar().value() for each in player.visible(QScrollArea)]
    player.click_tab("Campaign")
    assert player.find("Ledger of", QComboBox).currentText() == "Hemlock Court"
    player.click_tab("Standings", "Campaign pages")
    assert player.find("Sort by", QComboBox).currentText() == "Wealth"


def test_the_keyboard_stays_on_a_button_that_was_tabbed_to(player):
    player.press("Shift+Tab")
    name = with_the_keyboard()
    assert name != "Start a game"
    for cause in after_each_refresh(player):
        assert with_the_keyboard() == name, cause
