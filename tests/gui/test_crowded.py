"""Long names and a gang of 25 at the largest text, through the real window."""

from itertools import combinations

import pytest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QLabel,
    QPushButton,
    QScrollArea,
    QSpinBox,
)

from necrodesk.desk import At, campaigns, home
from necrodesk.gui import theme
from necrodesk.model.roster import Guest
from necrodesk.rules.common.campaign import running
from necrodesk.rules.common.prebattle import guests
from necrodesk.sheets.gang_reference import gang_reference
from necrodesk.sheets.markdown import markdown
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.leagues import found

RIVETS, NIGHTSHADE = "Rivets of Whitewater Deep Hold", "Nightshade of Whitewater Deeps"


@pytest.fixture(autouse=True)
def largest_text(qapp):
    home.keep_settings(text="150")
    yield
    theme.apply(light=False)


@pytest.fixture
def desk():
    desk = campaigns.create(home.named("League"), "League", "modern", "dominion")
    found(desk, RIVETS, "orlock", [*ORLOCKS, *["gunner"] * 19])
    found(desk, NIGHTSHADE, "escher", ESCHERS)
    for number in range(4):
        name = f"Far Boys of Whitewater Deep, {number}"
        desk.do(At(), guests.invite, name, "cawdor", Guest(1100, 9, 1100))
    yield desk
    desk.close()


def is_whole(widget):
    return widget.visibleRegion().boundingRect().size() == widget.size()


def scrolls(player, kind=QScrollArea):
    return any(each.verticalScrollBar().maximum() for each in player.visible(kind))


def test_every_choice_of_the_print_dialog_is_in_view(player, desk):
    player.launch(desk=desk).click_tab("Gangs")
    player.press("Ctrl+P")
    player.select("Fighters", "This battle's crew")
    boxes = {box.accessibleName(): is_whole(box) for box in player.visible(QComboBox)}
    assert boxes == dict.fromkeys(("Gang", "Fighters", "Game", "Paper", "Ink", "Card size"), True)


def test_the_selected_fighter_survives_a_change_of_text_size(player, desk):
    player.launch(desk=desk).click_tab("Gangs")
    player.click_row("Fighters", "R20")
    player.command("Smaller text")
    assert theme.text_size() == 125
    assert "R20" in player.text.splitlines()
    assert is_whole(player.find("Fighters", QAbstractItemView))


def test_a_gangs_warnings_take_the_room_that_they_need(player, desk):
    found(desk, "Loners", "orlock", ["road-captain"])
    player.launch(desk=desk).click_tab("Gangs")
    player.click_row("Gangs", "Loners")
    for _ in theme.TEXT_SIZES:
        warning = next(each for each in player.visible(QLabel) if "at least half" in each.text())
        assert is_whole(warning)
        assert warning.height() - warning.heightForWidth(warning.width() - 10) < 10
        player.command("Smaller text")
        player.settle()


def test_the_boxes_of_a_profile_do_not_overlap(player, desk):
    player.launch(desk=desk).click_tab("Gangs")
    player.click("Edit…")
    boxes = [
        box for box in player.visible(QSpinBox) if box.parentWidget().objectName() == "profile"
    ]
    assert len(boxes) == 12
    assert not any(a.geometry().intersects(b.geometry()) for a, b in combinations(boxes, 2))
    assert all(map(is_whole, boxes))


@pytest.mark.parametrize("size", theme.TEXT_SIZES)
def test_the_calendar_and_six_gangs_standings_are_whole(player, desk, size):
    home.keep_settings(text=str(size))
    desk.do(At(), running.next_cycle, "2026-03-01")
    desk.roll_the_rest(At(), across_steps=False)
    player.launch(desk=desk).settle()
    calendar = player.find("Calendar")
    below = next(each for each in player.visible(QLabel) if "To challenge" in each.text())
    assert calendar.height() >= calendar.sizeHint().height()
    assert is_whole(below)
    assert not player.find("Standings", QAbstractItemView).verticalScrollBar().maximum()


def test_a_game_shows_the_start_of_both_gangs_names(player, desk):
    desk.challenge(*list(desk.books.gangs)[:2])
    player.launch(desk=desk).settle()
    first, second = player.find("Games", QAbstractItemView).rows[0].title.split(" v ")
    assert (first[:6], second[:6], first[-1], second[-1]) == ("Rivets", "Nights", "…", "…")


def test_a_guests_buttons_say_what_they_count(player, desk):
    player.launch(desk=desk).click_tab("Guests", "Campaign pages")
    assert player.find("Territories of Far Boys").text() == "0 Territories…"
    assert player.find("Captives of Far Boys").text() == "0 Captives…"


def test_a_captive_is_not_offered_to_their_own_gang(player, desk):
    player.launch(desk=desk).click_tab("Captives", "Campaign pages")
    player.click("Note a Captive")
    player.click("Note it")
    assert player.fighter("R1").status == "captured"


def test_the_keys_and_the_editions_need_no_scrolling(player):
    player.launch().press("Shift+F1")
    assert not scrolls(player)
    player.click("Close")
    player.click("New campaign")
    assert player.find("Edition").verticalScrollBar().maximum() == 0


def test_every_system_is_in_view_at_the_usual_size_of_text(player):
    home.keep_settings(text="100")
    player.launch().click("New campaign")
    assert len(player.rows("Played as")) == 7
    assert not scrolls(player, QAbstractItemView)


def test_every_way_in_of_the_welcome_page_is_in_view(player):
    player.launch()
    assert all(is_whole(button) for button in player.visible(QPushButton))


def test_the_welcome_page_tells_long_campaign_names_apart(player):
    for season in "123":
        name = f"The Long War for Whitewater Deep and Hollowmarch, season {season}"
        home.note_opened(home.named(name), name)
        campaigns.create(home.named(name), name, "modern", "skirmish").close()
    home.keep_settings(campaign="")
    recent = [b for b in player.launch().visible(QPushButton) if b.text().startswith("The Long")]
    assert sorted(button.text()[-1] for button in recent) == ["1", "2", "3"]
    assert player.window.width() == theme.SMALLEST_SCREEN.width()
    assert all(map(is_whole, recent))


def test_the_reference_sheet_gives_numbers_where_names_would_fill_the_page(desk):
    play = desk.look()
    gang = next(iter(play.gangs.values()))
    assert "R1, R2" in markdown(gang_reference(play, gang, gang.roster))
    for fighter in gang.roster:
        play.update_fighter(fighter.id, name=f"{fighter.name} of Whitewater Deep")
    gang = play.gangs[gang.id]
    text = markdown(gang_reference(play, gang, gang.roster))
    assert "Nos. 3, 4, 5, " in text
    assert "R1 of Whitewater Deep" in text


def test_a_fortune_does_not_widen_the_window(player, desk):
    player.launch(desk=desk).click_tab("Gangs")
    player.click("This gang")
    player.menu("Edit this gang")
    player.fill("Credits", 9_999_999)
    player.click("Save")
    player.settle()
    figure = next(each for each in player.visible(QLabel) if each.text() == "9,999,999")
    assert figure.width() >= figure.sizeHint().width()
    assert player.window.width() == theme.SMALLEST_SCREEN.width()
