"""F1 opens the manual at the page for the tab in view."""

from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QTextBrowser

from necrodesk.desk import campaigns, home


def reader(player):
    return player.find("Page of the manual", QTextBrowser)


def title(player):
    return reader(player).document().begin().text()


def top_line(player):
    return reader(player).cursorForPosition(QPoint(20, 8)).block().text()


def test_f1_opens_the_part_for_the_tab_and_offers_the_campaigns_own_pages(player):
    player.launch(desk=campaigns.create(home.named("L"), "L", "modern", "uprising"))
    player.press("F1")
    assert title(player) == "Uprising"
    player.press("Esc", "Ctrl+4", "F1")
    assert (title(player), top_line(player)) == ("Battles", "The tracker")
    player.click("The modern edition")
    assert title(player) == "The modern edition"
    player.click("‹ Back")
    assert (title(player), top_line(player)) == ("Battles", "The tracker")


def test_the_welcome_page_has_the_index_with_its_links_and_a_search(player):
    player.launch().press("F1")
    assert title(player) == "The Necrodesk manual"
    reader(player).anchorClicked.emit(QUrl("rosters.md#the-shop"))
    assert (title(player), top_line(player)) == ("Rosters", "The shop")
    player.fill("Search the manual", "dropbox")
    assert player.rows("Pages of the manual") == ["Backups and safety"]
    player.press("Return")
    assert reader(player).textCursor().selectedText() == "Dropbox"
    player.fill("Search the manual", "zzzz")
    player.press("Return")
    assert "No page has all those words." in player.text
