import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QScrollArea

from necrodesk.gui import theme
from necrodesk.gui.hub import TABS
from necrodesk.rules.common.battle import harm
from tests.support import gang_files


def test_the_welcome_page_makes_a_new_campaign_whose_tabs_say_what_to_do(player):
    player.launch().click("New campaign")
    player.press("Return")
    assert "needs a name" in player.text
    player.type("Friday/League")
    player.press("Return")
    assert "Friday/League · saved" in player.text
    for tab, button in zip(TABS[:5], ["New gang"] * 3 + ["Start a game"] * 2, strict=True):
        player.click_tab(tab)
        assert player.can_click(button)


def test_the_welcome_page_imports_a_gang_into_a_campaign_of_its_own(player, tmp_path):
    player.launch().click("Import a gang")
    player.choose_file(gang_files.write(tmp_path))
    player.select("New campaign, played as", "Dominion")
    player.click("Import")
    assert (player.tab, len(player.rows("Fighters"))) == ("Gangs", 7)


def test_an_imported_gang_is_offered_classic_xp_and_territories(player, tmp_path):
    player.open_sample().press("Ctrl+I")
    player.choose_file(gang_files.write(tmp_path))
    player.click("Import")
    player.click("Settle now")
    player.pick("Yes")
    player.dice(4)
    player.restart()
    assert "Lobber" in player.asked
    player.click("Roll the rest")
    assert "Roll 3 more territories?" in player.asked
    player.pick("Yes")
    player.dice(1, 2, 6, 2, 4, 5)
    gang = player.gang("Pale Kin & Co")
    assert [each.name for each in gang.territories[2:]] == ["Old Ruins", "Workshop", "Holestead"]
    assert [each.xp for each in gang.fighters[:2]] == [64, 0]
    assert 21 <= player.fighter("Lobber").xp <= 26
    assert not player.can_click("Settle now")


def test_a_file_that_is_no_gang_gets_a_message_and_changes_nothing(player, tmp_path):
    (tmp_path / "list.json").write_text('["milk"]')
    player.open_sample().press("Ctrl+I")
    player.choose_file(tmp_path / "list.json")
    assert "list.json was not read: it is not a gang file" in player.problem
    assert not player.can_click("Undo")


def test_an_unexpected_error_is_rolled_back_logged_and_shown(player, monkeypatch, data_folder):
    player.open_sample().start_ritual()
    with monkeypatch.context() as patched:
        patched.setattr(harm, "full_wounds", lambda *anything: 1 / 0)
        player.press("W")
    assert "rolled back" in player.problem
    assert "ZeroDivisionError" in (data_folder / "errors.log").read_text("utf-8")
    assert "2 of 2 Wounds" in player.row("Crew of Cinder Jacks", "Harrow")
    player.press("W")
    assert "1 of 2 Wounds" in player.row("Crew of Cinder Jacks", "Harrow")
    assert player.problem == ""


def test_typed_names_stay_plain_text_and_long_ones_never_widen_the_window(player):
    name = "<h1>R&D</h1>" + "W" * 48
    player.open_sample().click_tab("Gangs")
    player.click_tab("Notes", "Parts of the gang")
    for button in ("Edit…", "Write notes…"):
        player.click(button)
        player.type(name)
        player.press("Return")
    assert player.find("Undo").text().startswith("Undo: Edit <h1>R&&D")
    assert "<h1>" not in player.find("Undo").toolTip()
    player.click_tab("Campaign")
    player.start_ritual()
    for tab in TABS:
        player.click_tab(tab)
        assert player.window.minimumSizeHint().width() <= theme.SMALLEST_SCREEN.width(), tab
        for label in player.visible(QLabel):
            assert name not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
        for scroll in player.visible(QScrollArea):
            assert scroll.widget().width() <= scroll.viewport().width(), tab


def test_the_theme_is_remembered(player):
    player.open_sample().command("Light theme")
    player.restart()
    assert theme.is_light()
    assert player.window.palette().window().color() == theme.colour("page")


def test_the_dice_tray_rolls_into_the_history(player):
    player.open_sample().click("Dice tray")
    player.type("D7")
    player.press("Return")
    assert "is not a roll" in player.text
    player.click("Scatter dice")
    player.click("Close")
    assert "Scatter dice, D6 of" in player.history()


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("rare trade", "Unverified"),
        ("blaze trait", "4+"),
        ("profit", "Income 50 or more: 35, 30, 25, 15"),
    ],
)
def test_the_rules_tab_finds_entries_and_shows_their_status(player, words, shown):
    player.open_sample().click_tab("Rules")
    player.type(words)
    player.click_row("Rules", words.title().removesuffix(" Trait"))
    assert shown in player.text


def test_a_double_click_answers_only_the_question_that_was_clicked(player):
    player.open_sample().click("Start a game")
    player.press("Return", "Return")
    player.double_click(player.find("Next: Hired Guns"))
    player.press("Return", "Return", "Return", "Return", "Return")
    assert "Set up the terrain" in player.text
    player.click("Roll the rest")
    player.press("Down", "Return", "Return")
    player.double_click(player.find("Roll", QAbstractButton))
    assert "The Ashen Vigil · D6" in player.asked


def test_a_roster_edit_during_a_battle_is_offered_to_the_tracker(player):
    player.open_sample().start_ritual()
    player.click_tab("Gangs")
    player.click("Edit…")
    player.type("Harrow II")
    player.press("Return")
    player.click_tab("Battle")
    assert player.row("Crew of Cinder Jacks", "Harrow")
    player.click("Use the new cards")
    assert player.row("Crew of Cinder Jacks", "Harrow II")
    assert not player.can_click("Use the new cards")


def test_a_refusal_goes_with_the_dialog_that_was_given_up(player):
    player.open_sample().command("New gang")
    player.click("Create")
    assert "needs a name" in player.text
    player.click("Cancel")
    assert not player.problem
