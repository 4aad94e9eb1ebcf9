"""Gangs that are pasted, and gangs that start a campaign, through the real window."""

import json

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication

from tests.support import gang_files
from tests.support.player import drop

CELLS = "Name\tType\tWeapons\tGang\r\nYsra\tGang Queen\tAutopistol, Axe\tNight Shift\r\n"


def paste(player, text="", html="", files=()):
    copied = QMimeData()
    if text:
        copied.setText(text)
    if html:
        copied.setHtml(html)
    if files:
        copied.setUrls([QUrl.fromLocalFile(str(path)) for path in files])
    QApplication.clipboard().setMimeData(copied)
    player.press("Ctrl+V")
    QApplication.clipboard().clear()


def test_cells_text_and_files_can_be_pasted_on_the_gangs_tab(player, tmp_path):
    player.open_sample().click_tab("Gangs")
    paste(player)
    assert "The clipboard holds no text" in player.problem
    paste(player, CELLS, html="<html><table><tr><td>Name</td></tr></table></html>")
    assert len(player.window.desk.books.gangs) == 4
    player.click("Import")
    assert [item.name for item in player.fighter("Ysra").items] == ["Autopistol", "Axe"]
    paste(player, f"```json\n{json.dumps(gang_files.brood())}\n```")
    assert len(player.rows("Fighters")) == 8
    player.click("Cancel")
    paste(player, files=[gang_files.write_sheet(tmp_path / "Sisters.xlsx")])
    player.click("Import")
    assert len(player.gang("Sisters").fighters) == 2


def test_a_gang_on_the_welcome_page_waits_for_the_player_to_pick_a_system(player, tmp_path):
    drop(player.launch(), gang_files.write(tmp_path))
    player.click("Import")
    assert player.window.desk is None
    assert "Choose how the new campaign is played" in player.text
    player.select("New campaign, played as", "Uprising")
    player.click("Import")
    campaign = player.window.desk.books.campaign
    assert (campaign.edition, campaign.system) == ("modern", "uprising")
