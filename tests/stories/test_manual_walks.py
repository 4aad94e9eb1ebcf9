"""The manual's two walks, followed step by step. Whatever they put in bold must have been seen."""

import re

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QAbstractButton, QApplication, QListWidget, QTabBar

from necrodesk.sheets import manual

NIGHT_SHIFT = "Night Shift (Escher)\nOdda - Gang Queen, lasgun\nPell - Gang Sister\n\nCredits: 90"
IRON_LORDS = "Iron Lords (Goliath)\nTor - Forge Tyrant, stub gun\nKrag - Bruiser, axe"


class Reader:
    """Notes the words of every button, tab, row and menu entry that the player passes."""

    def __init__(self, player):
        self._player = player
        self._seen = set()

    def look(self):
        player = self._player
        self._seen.update(each.text() for each in player.visible(QAbstractButton))
        for bar in player.visible(QTabBar):
            self._seen.update(bar.tabText(place) for place in range(bar.count()))
        for rows in player.visible(QListWidget):
            self._seen.update(rows.item(place).text() for place in range(rows.count()))
        menus = [title.menu() for title in player.window.menuBar().actions()]
        for menu in filter(None, [*menus, QApplication.activePopupWidget()]):
            self._seen.update(entry.text() for entry in menu.actions())

    def click(self, name):
        self.look()
        self._player.click(name, QAbstractButton)
        self.look()

    def roll_on_until(self, button):
        player = self._player
        for _ in range(60):
            if player.can_click(button) and not player.asked:
                return
            if player.can_click("Roll the rest") and "Enter:" not in player.asked:
                self.click("Roll the rest")
            else:
                player.press("Return")
        pytest.fail(f"“{button}” never came")

    def never_saw(self, page):
        bold = re.findall(r"\*\*(.+?)\*\*", " ".join(manual.text_of(page).split()))
        return [name for name in bold if not any(each.startswith(name) for each in self._seen)]


def test_a_first_evening(player):
    reader = Reader(player.launch())
    reader.click("Open the sample")
    reader.click("Our own dice")
    player.seed(1)
    player.click_tab("Pre-battle")
    reader.click("Quick start")
    assert "Ritual Leader" in player.asked
    player.press("Return")
    reader.click("Start the battle")

    assert "Priority" in player.asked
    player.dice(6, 1)
    player.click_row("Crew of Cinder Jacks", "Harrow")
    reader.click("Attack…")
    player.click_row("Crew of The Ashen Vigil", "Pyx")
    reader.click("Out of Action")
    reader.click("Nobody")
    reader.click("End phase")
    reader.click("Roll the rest")
    reader.click("Battle…")
    player.menu("End now: Cinder Jacks won")

    reader.click("On to the post-game")
    assert "Pyx: Injury" in player.asked
    player.dice(4, 4)
    reader.roll_on_until("Finish the game")
    reader.click("Finish the game")
    player.click_tab("Campaign")
    assert "Cinder Jacks won" in player.rows("Games")[0]
    assert reader.never_saw("first-evening.md") == []


def paste(player, text):
    QApplication.clipboard().setText(text)
    player.press("Ctrl+V")


def test_an_arbitrators_week(player, tmp_path, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: None)
    result, orders = re.findall(r"```text\n(.*?)```", manual.text_of("arbitrators-week.md"), re.S)
    reader = Reader(player.launch())
    player.command("New campaign…")
    player.fill("Name", "League")
    player.click_row("Played as", "Dominion")
    reader.click("Create")
    player.seed(1)
    for gang in (NIGHT_SHIFT, IRON_LORDS):
        paste(player, gang)
        reader.click("Import")

    player.click_tab("Campaign")
    reader.click("Begin cycle 1")
    reader.roll_on_until("Begin cycle 2")
    paste(player, result)
    reader.click("Fill in the record")
    reader.click("Record it")
    reader.roll_on_until("Finish the game")
    reader.click("Finish the game")

    player.click_tab("Campaign")
    reader.click("Share this week…")
    player.fill("Folder", tmp_path / "pages")
    reader.click("Write the pages")
    reader.click("Open the folder")
    assert len(list((tmp_path / "pages").glob("*.html"))) == 3
    paste(player, orders)
    reader.click("Carry out")
    assert "Mesh armour" in [item.name for item in player.fighter("Odda").items]
    player.click_tab("Campaign")
    reader.click("Begin cycle 2")
    assert reader.never_saw("arbitrators-week.md") == []
