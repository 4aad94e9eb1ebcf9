"""Saying what a sheet's columns and rows are, in the import's preview."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from tests.gui.test_pasting import paste
from tests.support import inspector
from tests.support.player import LEFT_BUTTON
from tests.support.sheet_layouts import as_copied, sheets_of


def paste_cells(player, layout):
    player.open_sample().click_tab("Gangs")
    paste(player, as_copied(sheets_of(layout)["Sheet"]))


def click_cell(player, text):
    view = player.find("The sheet", QTableView)
    model = view.model()
    cells = (model.index(r, c) for r in range(model.rowCount()) for c in range(model.columnCount()))
    index = next(each for each in cells if each.data() == text)
    QTest.mouseClick(view.viewport(), LEFT_BUTTON, pos=view.visualRect(index).center())
    player.settle()


def test_the_preview_shows_the_sheet_and_a_column_or_a_row_can_be_changed(player):
    layout = "Night Shift\nName|Type|Worth\nYsra|Gang Queen|190\nPell|Gang Sister|55\n\nBone flute"
    paste_cells(player, layout)
    player.click_tab("The sheet", "Kinds of finding")
    assert inspector.faults(player) == []
    assert "This cell was not read" in player.text
    player.select("What this row is", "The gang's name")
    click_cell(player, "190")
    assert "Read as: Notes" in player.text
    player.select("What this column is", "Kills")
    player.select("What this column is", "Cost")
    click_cell(player, "Pell")
    player.select("What this column is", "XP")
    assert "have no “Name”" in player.text
    assert not player.can_click("Import")
    player.select("What this column is", "As Necrodesk finds it")
    player.select("What this row is", "A dead fighter")
    click_cell(player, "Bone flute")
    player.select("What this row is", "In the Stash")
    assert len(player.window.desk.books.gangs) == 4
    player.click("Import")
    gang = player.gang("Night Shift")
    assert [(f.name, f.status, f.notes) for f in gang.fighters] == [
        ("Ysra", "active", ""),
        ("Pell", "dead", ""),
    ]
    assert [item.name for item in gang.stash] == ["Bone flute"]
    assert "190" in player.text.split("\n")


def test_a_sheet_that_is_refused_can_be_explained_and_then_previewed(player):
    paste_cells(player, "Name|Type|Cost|Cost\nYsra|Gang Queen|125|190")
    assert "two columns are headed “Cost”" in player.text
    assert inspector.faults(player) == []
    click_cell(player, "125")
    player.select("What this column is", "Not read")
    player.click("Preview")
    assert "190" in player.row("Fighters", "Ysra")
    assert "not read: “125”" in "".join(player.rows("Findings"))
