"""Standings, a card and a report go to the group chat."""

from PySide6.QtWidgets import QApplication

from necrodesk.sheets.chat_text import messages
from necrodesk.sheets.document import Bullets, Document, Paragraph
from tests.support.finished_games import record, steady_hands
from tests.support.shared_pages import league


def copied(player):
    clipboard = QApplication.clipboard()
    clipboard.clear()
    player.click("Copy picture")
    picture = clipboard.image()
    assert picture.width() == 1200
    assert len({picture.pixel(x, x // 6) for x in range(1200)}) > 1
    player.click("Copy text")
    player.click("Close")
    assert "|" not in clipboard.text()
    return clipboard.text()


def test_each_is_copied_from_where_it_is_shown(player, tmp_path):
    desk = league(tmp_path)
    ours, theirs = desk.books.gangs
    at = steady_hands().play(desk, record(desk, (ours, theirs), ours, []))
    player.launch(desk=desk)
    player.click_tab("Campaign")
    player.click("For the chat…")
    assert "1. Night Shift (Sam)" in copied(player)

    player.click_tab("Gangs")
    player.click("More…")
    player.menu("Copy the card")
    assert copied(player).startswith("Ysra\nGang Queen")

    player.window.hub.show_game(at.game)
    player.settle()
    player.click("For the chat…")
    assert "Night Shift v Anvils" in copied(player)


def test_long_text_is_cut_between_lines_and_nothing_is_lost():
    items = [f"Fighter {n} 💀 went Out of Action" for n in range(150)]
    parts = messages(Document("Report", "", [Bullets(items), Paragraph("word " * 900)]))
    assert all(len(part.encode("utf-16-le")) <= 2 * 2000 for part in parts)
    assert parts[1].startswith(f"(2/{len(parts)})\n• Fighter")
    lines = "\n".join(parts).splitlines()
    assert [line[2:] for line in lines if line.startswith("•")] == items
    assert " ".join(lines).count("word") == 900
