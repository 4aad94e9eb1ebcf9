"""Importing, exporting and backups, through the real window."""

import csv
from contextlib import closing

import pytest
from openpyxl import load_workbook
from PySide6.QtWidgets import QApplication

from necrodesk.desk import At, Desk, backups, exports
from necrodesk.desk.imports import Import
from necrodesk.gui import workspace
from necrodesk.rules.common.roster import hiring
from necrodesk.store import connections
from tests.support import gang_files, mishaps
from tests.support.campaign_files import change_gang, play_a_game
from tests.support.player import drop

JACKS = "Cinder Jacks"


def set_credits(player, credits):
    def rule(play):
        gang = player.gang(JACKS)
        play.pay_in(gang.id, credits - gang.credits, f"Now has {credits}")
        return "Pay"

    player.window.workspace.hub.do(At(), rule)
    player.settle()


def test_the_preview_changes_nothing_and_a_match_can_be_fixed(player, tmp_path):
    odd = gang_files.ganger("Odd", gear=["Zappy stick", "Bone flute"])
    path = gang_files.write(tmp_path, gang_files.brood(gangers=[odd]))
    player.open_sample().press("Ctrl+I")
    player.choose_file(path)
    assert "No match" in player.row("Findings", "Zappy stick")
    assert "the file says 630, but it adds up to 60" in player.row("Findings", "Rating")
    player.click("Cancel")
    assert not player.can_click("Undo")
    drop(player, path)
    player.click_row("Findings", "Zappy stick")
    player.click("Change")
    player.type("shock stave")
    player.press("Return")
    player.click_tab("Matched", "Kinds of finding")
    assert "Shock stave, by your choice" in player.row("Findings", "Zappy stick")
    player.fill("Gang's name", "Odd Ones")
    player.click("Import")
    (fighter,) = player.gang("Odd Ones").fighters
    assert [item.name for item in fighter.items] == ["Shock stave", "Bone flute"]
    assert "Bone flute: this item is not in the catalogue" in player.history()


def test_a_classic_file_dropped_on_the_welcome_page_asks_who_is_left(player, tmp_path):
    (tmp_path / "old.xml").write_text(gang_files.classic_xml(), "utf-8")
    drop(player.launch(), tmp_path / "old.xml")
    player.click_row("Findings", "Former fighters")
    player.click("Change")
    player.type("all are")
    player.press("Return")
    player.select("New campaign, played as", "Classic")
    player.click("Import")
    assert (player.window.desk.books.campaign.edition, len(player.rows("Fighters"))) == (
        "classic",
        5,
    )
    assert not player.can_click("Settle now")


def test_several_dropped_files_come_in_as_one_step(player, tmp_path):
    files = gang_files.write(tmp_path), gang_files.write_sheet(tmp_path / "Sisters.xlsx")
    drop(player.open_sample(), *files)
    player.click_row("Gangs to import", "Sisters")
    assert len(player.rows("Fighters")) == 2
    player.click("Import all 2")
    assert len(player.window.desk.books.gangs) == 6
    player.click("Undo: Import 2 gangs")
    assert len(player.window.desk.books.gangs) == 4


def test_shopping_at_home_is_merged_with_a_game_played_here(player, tmp_path):
    desk = player.open_sample().window.desk
    jacks = player.gang(JACKS)
    player.click_tab("Gangs")
    player.click("This gang")
    player.menu("Export this gang")
    player.press("Return")
    player.choose_file(tmp_path / "out.json")
    assert f"Wrote {tmp_path / 'out.json'}" in player.text
    with closing(Import([tmp_path / "out.json"]).into_new(tmp_path / "home.db", "Home")[0]) as home:
        home.do(At(gang=jacks.id), hiring.hire, jacks.id, "bully", "Newt")
        price = jacks.credits - home.books.gangs[jacks.id].credits
        exports.write_gang(home, jacks.id, tmp_path / "back.json")
    play_a_game(desk)
    change_gang(desk, jacks.id, credits=jacks.credits + 90)
    played = player.gang(JACKS)
    drop(player, tmp_path / "back.json")
    assert "1 game here since the file left" in player.row("Findings", JACKS)
    assert "with both changes" in player.row("Findings", f"{JACKS}, credits")
    player.click_tab("Changes", "Kinds of finding")
    assert "joins as Bully" in player.row("Findings", "Newt")
    player.press("Ctrl+Return")
    merged = player.gang(JACKS)
    assert (merged.fighters[:-1], merged.credits) == (played.fighters, played.credits - price)
    player.click("Undo: Update")
    drop(player, tmp_path / "back.json")
    player.fill("What to do", "Replace")
    assert "The results will be overwritten" in "".join(player.rows("Findings"))
    player.press("End")
    player.click("Import")
    assert (player.gang(JACKS), player.gang(f"{JACKS} (2)").fighters[-1].name) == (played, "Newt")


def test_standings_games_and_markdown_are_exported_from_the_menu(player, tmp_path):
    play_a_game(player.open_sample().window.desk)
    player.command("Export standings or games")
    player.press("Return")
    player.choose_file(tmp_path / "table")
    rows = list(load_workbook(tmp_path / "table.xlsx")["Standings"].values)
    assert (len(rows), rows[1][1], rows[1][rows[0].index("Won")]) == (5, JACKS, 1)
    player.command("Export standings or games")
    player.click_row("What to export", "Games")
    player.click_row("Format", "CSV")
    player.click("Save")
    player.choose_file(tmp_path / "games.csv")
    won, lost = csv.DictReader((tmp_path / "games.csv").read_text("utf-8-sig").splitlines())
    assert (won["Gang"], won["Result"], lost["Against"]) == (JACKS, "won", JACKS)
    player.press("Ctrl+Shift+E")
    player.click_row("What to export", JACKS)
    player.click("Copy as Markdown")
    assert QApplication.clipboard().text().startswith(f"# {JACKS}")


def test_the_template_can_be_saved_and_imported(player, tmp_path):
    player.open_sample().command("Roster template")
    player.press("Return")
    player.choose_file(tmp_path / "mine.xlsx")
    drop(player, tmp_path / "mine.xlsx")
    assert not any("No match" in row for row in player.rows("Findings"))
    player.click("Import")
    assert len(player.gang("My gang").fighters) == 2


@pytest.mark.case("M24")
def test_a_restored_backup_stays_restored_and_the_state_before_it_is_kept(player):
    set_credits(player.open_sample(), 120)
    player.restart()
    set_credits(player, 45)
    player.command("Restore a backup")
    assert "120 credits" in player.text
    assert "45 credits" in player.text
    player.click("Restore")
    for _ in range(2):
        player.restart()
        player.click_tab("Gangs")
        assert player.gang(JACKS).credits == 120
        assert "120" in player.text.split("\n")
    (before,) = (b for b in backups.of(player.window.desk.path) if b.occasion == "restore")
    assert backups.contents(before.path).gangs[0].credits == 45


def test_a_backup_made_by_hand_can_be_restored_from_its_file(player, tmp_path):
    set_credits(player.open_sample(), 7)
    player.command("Back up to")
    player.choose_file(tmp_path / "stick.necrodesk")
    set_credits(player, 8)
    player.command("Restore a backup")
    player.click("From a file")
    player.choose_file(gang_files.write(tmp_path))
    assert ("cannot be used" in player.text, player.can_click("Restore")) == (True, False)
    player.click("From a file")
    player.choose_file(tmp_path / "stick.necrodesk")
    player.click("Restore")
    assert player.gang(JACKS).credits == 7


def test_a_damaged_campaign_is_left_alone_and_its_newest_good_backup_offered(player):
    set_credits(player.open_sample(), 61)
    player.restart()
    path = player.window.desk.path
    player.quit()
    ruined = mishaps.scribble(path)
    player.launch()
    assert f"{path.name} is damaged" in player.text
    player.click("Cancel")
    assert player.can_click("New campaign")
    player.click("Restore a backup")
    player.click("Restore")
    assert (player.gang(JACKS).credits, path.read_bytes()) == (61, ruined)
    assert "(restored)" in player.window.desk.path.name


def test_a_locked_file_is_never_shown_as_saved(player, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT", 0.02)
    before = player.open_sample().gang(JACKS).credits
    with mishaps.locked(player.window.desk.path):
        set_credits(player, 999)
    assert "another program has it locked" in player.problem
    assert ("· NOT BEING SAVED" in player.text, player.gang(JACKS).credits) == (True, before)
    set_credits(player, 999)
    assert ("· saved" in player.text, player.problem) == (True, "")


def test_a_removed_file_is_noticed_and_play_goes_on_in_a_copy(player, qtbot, monkeypatch, tmp_path):
    monkeypatch.setattr(workspace, "_WATCH_EVERY", 10)
    set_credits(player.open_sample(), 33)
    mishaps.remove_while_open(player.window.desk.path)
    qtbot.waitUntil(lambda: "NOT BEING SAVED" in player.text)
    player.click("Go on in a copy")
    player.choose_file(tmp_path / "rescued.necrodesk")
    assert (player.gang(JACKS).credits, "· saved" in player.text) == (33, True)
    set_credits(player, 34)
    with closing(Desk.peek(tmp_path / "rescued.necrodesk")) as desk:
        assert desk.books == player.window.desk.books


def test_an_import_behind_another_writer_is_refused_and_can_be_tried_again(player, tmp_path):
    drop(player.open_sample(), gang_files.write(tmp_path))
    with closing(Desk.open(player.window.desk.path)) as other:
        change_gang(other, player.gang(JACKS).id, credits=5)
    player.click("Import")
    assert "changed elsewhere" in player.text
    player.click("Import")
    assert (player.gang(JACKS).credits, len(player.window.desk.books.gangs)) == (5, 5)
