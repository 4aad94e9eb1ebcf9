"""The Arbitrator pastes what the players have written in the chat."""

from PySide6.QtWidgets import QApplication

from tests.support.other_tools import SAMPLES
from tests.support.player import drop
from tests.support.shared_pages import league
from tests.support.written_orders import EXAMPLE


def paste(player, text):
    QApplication.clipboard().setText(text)
    player.command("Paste a gang or orders")


def test_pasted_orders_are_previewed_mended_and_carried_out(player, tmp_path):
    player.launch(desk=league(tmp_path))
    paste(player, f"{EXAMPLE}[20:15] Sam: see you on Thursday")
    assert "Pell buys Mesh armour\n15 credits" in player.text
    assert "Cannot read line 6: Sam: see you on Thursday" in player.text
    assert not player.can_click("Carry out")
    player.click("Leave out unread lines")
    player.click("Carry out")
    assert (player.tab, player.gang("Night Shift").credits) == ("Gangs", 230)
    assert "Still to settle: Selling Lasgun" in player.text


def test_a_pasted_result_fills_record_a_game(player, tmp_path):
    player.launch(desk=league(tmp_path))
    paste(
        player,
        "[20:15] Sam: Result: Anvils lost to Night Shift\nScenario: standoff\nDate: 2026-03-02\n"
        "Odda took out A1\nYsra was downed by A1\nAbsent: Pell\nAnvils bottled",
    )
    player.click("Fill in the record")
    player.click("Record it")
    (game,) = player.window.desk.books.games.values()
    odda, victim, pell = (player.fighter(name).id for name in ("Odda", "A1", "Pell"))
    assert (game.outcome.winner, game.date) == (player.gang("Night Shift").id, "2026-03-02")
    assert not game.scenario.blank
    assert game.side(player.gang("Anvils").id).bottled
    assert (game.deeds[0].by, game.deeds[0].target) == (odda, victim)
    assert game.models[victim].status == "out_of_action"
    assert pell not in game.models


def test_orders_that_come_twice_wait_until_they_are_meant_or_left_out(player, tmp_path):
    player.launch(desk=league(tmp_path))
    paste(player, "Pell buys lasgun")
    player.click("Carry out")
    paste(player, "Pell buys lasgun\nPell buys mesh armour")
    assert not player.can_click("Carry out")
    player.click("Leave out repeated lines")
    player.click("Carry out")
    paste(player, "Pell buys lasgun")
    player.find("I mean it").setFocus()
    player.press("Space")
    player.click("Carry out")
    assert player.gang("Night Shift").credits == 300 - 5 - 15 - 5


def test_a_wrong_guess_at_a_files_encoding_is_put_right_in_the_preview(player, tmp_path):
    player.launch(desk=league(tmp_path))
    file = tmp_path / "Wilki.csv"
    file.write_text("Name;Type\nŁukasz Żółć;Gang Sister\n", "cp1250")
    drop(player, file)
    assert any("That is a guess" in each for each in player.rows("Findings"))
    player.select("Text read as", "Central European (Windows")
    player.click("Import")
    assert player.gang("Wilki").fighters[0].name == "Łukasz Żółć"


def test_a_guests_preview_has_no_empty_roster(player, tmp_path):
    player.launch(desk=league(tmp_path))
    drop(player, SAMPLES / "mundamanager-campaign.json")
    assert "as it would stand" in player.text.casefold()
    player.click_row("Gangs to import", "Heavy Lifters")
    assert "as it would stand" not in player.text.casefold()
