"""What the window says and offers when a file is replaced, damaged, gone or huge."""

import shutil

import pytest
from PySide6.QtGui import QColor, QImage, QImageReader

from necrodesk.desk import backups
from necrodesk.errors import Refused
from necrodesk.gui import workspace
from necrodesk.gui.gangs.portraits import read_portrait
from necrodesk.store import guarded_file
from tests.gui.test_files import JACKS, set_credits
from tests.support import mishaps


@pytest.mark.case("S2")
def test_an_overwritten_file_is_noticed_and_the_copy_has_the_evening(
    player, qtbot, monkeypatch, tmp_path
):
    monkeypatch.setattr(workspace, "_WATCH_EVERY", 10)
    path = player.open_sample().window.desk.path
    older = path.read_bytes()
    set_credits(player, 33)
    set_credits(player, 34)
    path.write_bytes(older)
    qtbot.waitUntil(lambda: "NOT BEING SAVED" in player.text)
    set_credits(player, 35)
    assert "replaced by another copy" in player.problem
    assert (player.gang(JACKS).credits, "Now has 34" in player.history()) == (34, True)
    player.click("Go on in a copy")
    player.choose_file(tmp_path / "rescued.necrodesk")
    assert (player.gang(JACKS).credits, "· saved" in player.text) == (34, True)
    player.click("Undo")
    assert (player.gang(JACKS).credits, path.read_bytes()) == (33, older)


@pytest.mark.case("S7")
def test_a_new_sample_offers_the_backups_of_one_that_has_gone(player):
    set_credits(player.open_sample(), 61)
    player.restart()
    path = player.window.desk.path
    player.quit()
    shutil.move(path, path.with_suffix(".gone"))
    player.launch().click("Cancel")
    player.click("Open the sample")
    assert "An earlier campaign file of this name left 2 backups" in player.problem
    player.click("Restore a backup")
    player.click("Restore")
    assert (player.gang(JACKS).credits, player.problem) == (61, "")
    assert len(backups.of(path)) == 3


@pytest.mark.case("S8")
@pytest.mark.parametrize("checked_at_once", [0, guarded_file.CHECKED_AT_ONCE])
def test_the_window_opens_with_less_undo_and_says_so(player, monkeypatch, checked_at_once):
    monkeypatch.setattr(guarded_file, "CHECKED_AT_ONCE", checked_at_once)
    set_credits(player.open_sample(), 61)
    path = player.window.desk.path
    player.quit()
    mishaps.change_a_byte(path, "step_documents", "before", "true")
    player.launch()
    assert "without 1 of its 1 Undo step" in player.problem
    assert (player.gang(JACKS).credits, player.can_click("Undo")) == (61, False)
    assert "· saved" in player.text


@pytest.mark.case("S9")
def test_a_photograph_of_108_megapixels_is_scaled(qapp, tmp_path):
    photograph = QImage(12_000, 9_000, QImage.Format.Format_Grayscale8)
    photograph.fill(QColor("white"))
    photograph.save(str(tmp_path / "photograph.jpg"))
    usual = QImageReader.allocationLimit()
    portrait = QImage.fromData(read_portrait(tmp_path / "photograph.jpg"))
    assert (portrait.size().toTuple(), portrait.pixelColor(9, 9)) == ((256, 256), QColor("white"))
    assert QImageReader.allocationLimit() == usual
    with pytest.raises(Refused, match=r"it is a folder|denied"):
        read_portrait(tmp_path)
