"""Printing through the real window."""

import os
import re
from contextlib import closing

import pypdfium2
import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QPageRanges, QPageSize
from PySide6.QtWidgets import QApplication, QComboBox

from necrodesk.desk import At
from necrodesk.gui.printing import pages, printer
from necrodesk.gui.theme import SMALLEST_SCREEN
from necrodesk.rules.common.battle import commands
from necrodesk.rules.engine import agenda
from necrodesk.sheets.order import Order, Setup
from necrodesk.sheets.printout import compose
from tests.support.paper import TODAY, NoRecords, print_out, text_of
from tests.support.printers import PaperTray
from tests.support.table import Table


@pytest.fixture
def printing(player):
    """The dialog, open on the Cinder Jacks."""
    player.open_sample().click_tab("Gangs")
    player.press("Ctrl+P")
    return player


def pick(player, name, text):
    box = player.find(name, QComboBox)
    box.setFocus()
    player.press("Home")
    for _ in range(next(n for n in range(box.count()) if box.itemText(n).startswith(text))):
        player.press("Down")


def saved(player, path):
    player.click("Save PDF…")
    player.choose_file(path)
    assert f"Saved {path}" in player.text
    return text_of(path)


def fix_fighter(player, name, **changes):
    def rule(play):
        play.update_fighter(player.fighter(name).id, **changes)
        return "Edit"

    player.window.workspace.hub.do(At(), rule)


def test_a_gangs_cards_take_three_inputs_and_the_preview_is_white_in_the_dark(player, tmp_path):
    player.open_sample().click_tab("Gangs")
    with player.at_most(3):
        player.press("Ctrl+P", "Return")
        player.choose_file(tmp_path / "cards.pdf")
    assert all(
        f.name in text_of(tmp_path / "cards.pdf") for f in player.gang("Cinder Jacks").roster
    )
    assert player.front.width() <= SMALLEST_SCREEN.width()
    assert player.front.height() <= SMALLEST_SCREEN.height()
    picture = player.find("Preview").viewport().grab().toImage()
    assert picture.pixelColor(picture.width() // 2, 16) == QColor("white")


def test_only_the_cards_that_changed_are_printed_again_even_after_a_restart(printing, tmp_path):
    pick(printing, "Fighters", "Changed")
    assert "10 cards" in printing.text
    saved(printing, tmp_path / "first.pdf")
    printing.restart()
    printing.click_tab("Gangs")
    printing.press("Ctrl+P")
    pick(printing, "Fighters", "Changed")
    assert "No card has changed" in printing.text
    assert not printing.can_click("Save PDF…")
    printing.click("Close")
    fix_fighter(printing, "Gault", status="recovery")
    fix_fighter(printing, "Marl", kills=3)
    printing.press("Ctrl+P")
    pick(printing, "Fighters", "Changed")
    assert "2 cards on 1 page" in printing.text
    assert "Gault RECOVERY" in saved(printing, tmp_path / "second.pdf")


def test_ticks_choose_fighters_for_any_layout(printing, tmp_path):
    printing.click_row("Fighters to print", "Harrow")
    printing.press("Down", "Space")
    assert "8 cards" in printing.text
    assert printing.find("Fighters", QComboBox).currentText() == "Chosen fighters"
    printing.click_row("Layout", "Roster sheet")
    text = saved(printing, tmp_path / "roster.pdf")
    assert ("Harrow" in text, "Brannock" in text, "Tuyere" in text) == (False, False, True)
    assert "8 of 10 fighters" in text


def test_every_gang_prints_at_once_on_the_paper_that_is_then_remembered(printing, tmp_path):
    pick(printing, "Gang", "Every gang")
    pick(printing, "Paper", "Letter")
    pick(printing, "Card size", "Large")
    assert "40 cards on 10 pages" in printing.text
    assert "Ysolde" in saved(printing, tmp_path / "all.pdf")
    assert PdfReader(tmp_path / "all.pdf").pages[0].mediabox.width == 792
    printing.click("Close")
    printing.press("Ctrl+P")
    assert "10 cards on 3 pages" in printing.text
    assert printing.find("Paper", QComboBox).currentText() == "Letter"


def test_a_game_opens_on_its_crews_and_its_report_can_be_copied(player):
    player.open_sample().start_ritual()
    player.press("Ctrl+P")
    assert "20 cards" in player.text  # Ten of the Vigil's eleven are drawn.
    assert not player.can_click("Copy as Markdown")
    player.click_row("Layout", "Battle report")
    player.click("Copy as Markdown")
    assert QApplication.clipboard().text().startswith("# Cinder Jacks v The Ashen Vigil\n")


def test_a_finished_game_leads_to_its_report(player, tmp_path):
    player.open_sample().start_ritual()
    hub = player.window.workspace.hub
    at = At(game=next(iter(hub.desk.books.games)))
    hub.do(at, commands.end_by_hand, player.gang("Cinder Jacks").id)
    while at.game in hub.desk.books.games:
        due = agenda.due(hub.desk.look(at))
        hub.desk.do(at, *((agenda.skip, due[0].ticket) if due else (agenda.next_step,)))
    hub.show_game(at.game)
    player.settle()
    player.click("Print report…")
    assert "Cinder Jacks won" in saved(player, tmp_path / "report.pdf")


def test_with_nothing_in_view_it_opens_on_the_bulletin(player, tmp_path):
    player.open_sample().click("Print bulletin…")
    assert "Standings" in saved(player, tmp_path / "bulletin.pdf")
    player.click_row("Layout", "Battle report")
    assert "no battle to report" in player.text
    player.click_row("Layout", "Game sheet")
    pick(player, "Scenario", "Ritual")
    assert "The Warp Vomits Forth" in saved(player, tmp_path / "game.pdf")
    player.click_row("Layout", "Fighter cards")
    assert "40 cards" in player.text
    player.click("Close")
    player.click_tab("Rules")
    player.press("Ctrl+P")
    assert player.find("Layout").current_id == "bulletin"
    player.click("Close")
    player.click_tab("Gangs")
    player.click("More")
    player.menu("Print this card")
    assert "1 card on" in player.text


def test_a_failed_write_is_explained_and_leaves_the_old_file(printing, tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "prints").mkdir()
    printing.press("Return")
    # It appears only now, or the file dialog would stop to ask about replacing it.
    printing.front.fileSelected.connect(lambda: (folder / "cards.pdf").write_text("last week's"))
    monkeypatch.setattr(os, "fsync", disk_full)
    printing.choose_file(folder / "cards.pdf")
    assert "the disk is full" in printing.text
    assert [(p.name, p.read_text("utf-8")) for p in folder.iterdir()] == [
        ("cards.pdf", "last week's")
    ]
    pick(printing, "Fighters", "Changed")
    assert "10 cards" in printing.text


def print_with(player, pages="", **settings):
    """Presses Printer…, and answers its dialog."""
    player.click("Printer…")
    device = player.front.printer
    device.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    device.setPageRanges(QPageRanges.fromString(pages))
    vars(device).update(settings)
    player.front.accept()
    player.settle()
    return device


def test_the_printers_dialog_picks_the_paper_and_the_pages(printing, paper_tray):
    pick(printing, "Paper", "A4")
    pick(printing, "Ink", "Ink-saving")
    device = print_with(printing, pages="2")
    assert "Sent 1 page to Paper tray." in printing.text
    assert ("Cinder Jacks" in device.job, device.colour) == (True, PaperTray.ColorMode.GrayScale)
    text = text_of(paper_tray)  # Letter holds eight cards, where A4 holds nine.
    assert ("Tack" in text, "Burr" in text, "Shim" in text) == (False, True, True)
    pick(printing, "Fighters", "Changed")
    assert "8 cards" in printing.text


@pytest.mark.parametrize(("makes_copies", "expected"), [(False, [2, 1, 2, 1]), (True, [2, 1])])
def test_copies_and_page_order_are_made_up_for_a_printer_that_cannot(
    printing, paper_tray, makes_copies, expected
):
    backwards = PaperTray.PageOrder.LastPageFirst
    print_with(printing, copies=2, order=backwards, makes_copies=makes_copies)
    assert re.findall(r"page (\d) of 2", text_of(paper_tray)) == [str(n) for n in expected]


def test_a_cancelled_or_empty_job_prints_nothing(printing, paper_tray):
    printing.click("Printer…")
    printing.front.reject()
    printing.settle()
    print_with(printing, pages="7-9")
    assert "The last page is 2. Nothing was printed." in printing.text
    assert not paper_tray.exists()
    pick(printing, "Fighters", "Changed")
    assert "10 cards" in printing.text


def test_the_printers_own_print_to_file_is_written_as_any_pdf(printing, paper_tray, tmp_path):
    print_with(printing, file_name=str(tmp_path / "file.pdf"))
    assert "Harrow" in text_of(tmp_path / "file.pdf")
    assert not paper_tray.exists()


@pytest.mark.case("X10")
def test_with_no_printer_the_dialog_says_so(printing, monkeypatch):
    monkeypatch.setattr(printer, "_DIALOG_NEEDS_A_PRINTER", True)
    monkeypatch.setattr(PaperTray, "printerName", lambda _: "")
    printing.click("Printer…")
    assert "This computer has no printer" in printing.text


@pytest.mark.case("X10")
def test_windows_print_to_file_asks_for_a_name(printing, paper_tray, tmp_path):
    print_with(printing, pages="2", file_name="FILE:")
    printing.choose_file(tmp_path / "asked.pdf")
    assert len(PdfReader(tmp_path / "asked.pdf").pages) == 1
    assert not paper_tray.exists()


@pytest.mark.case("X10")
def test_cards_are_printed_on_one_side_and_sheets_as_the_printer_likes(printing):
    assert print_with(printing).sides == PaperTray.DuplexMode.DuplexNone
    printing.click_row("Layout", "Roster sheet")
    assert print_with(printing).sides == PaperTray.DuplexMode.DuplexLongSide


def test_a_printer_gets_the_same_page_at_its_own_resolution(qapp, paper_tray, tmp_path):
    play = Table().gang("A", 3).play
    made = compose(play, Order("cards", ("A",)), NoRecords(), TODAY)
    printer.send(PaperTray(), pages.paginate(made, Setup()), Setup())

    def bounds(path):
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            text = pdf[0].get_textpage()
            found = text.search("A3").get_next()
            return (*pdf[0].get_size(), *text.get_charbox(found[0]))

    expected = bounds(print_out(play, tmp_path).path)
    assert bounds(paper_tray) == pytest.approx(expected, abs=0.5)
