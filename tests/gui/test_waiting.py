"""Long work shows a bar, and the window goes on painting."""

import pytest
import shiboken6
from PySide6.QtWidgets import QLabel, QProgressBar

from necrodesk import progress
from necrodesk.gui import waiting
from tests.support import gang_files
from tests.support.player import drop


@pytest.fixture
def notices(player, monkeypatch):
    """What stood over each bar that was on the screen while work went on. No work is quick."""
    seen = set()

    def look(doing, share):
        bars = [each for each in player.window.findChildren(QProgressBar) if each.isVisible()]
        seen.update(bar.parentWidget().findChild(QLabel).text() for bar in bars)

    player.open_sample()
    monkeypatch.setattr(waiting, "_PATIENCE", 0)
    monkeypatch.setattr(waiting, "_BETWEEN_PAINTS", 0)
    progress.watchers.append(look)
    yield seen
    progress.watchers.remove(look)


def test_long_work_shows_a_bar_that_then_goes(player, notices, tmp_path):
    drop(player, gang_files.write(tmp_path))
    player.click("Import")
    player.press("Ctrl+P")
    player.click("Save PDF")
    chooser, lived = player.front, set()
    progress.watchers.append(lambda *_: lived.add(shiboken6.isValid(chooser)))
    player.choose_file(tmp_path / "cards.pdf")
    progress.watchers.pop()
    assert (lived, shiboken6.isValid(chooser)) == ({True}, False)
    player.click("Close")
    player.press("Ctrl+3", "Q")
    doings = "Checking the campaign", "Copying the campaign", "Matching names", "Laying out cards"
    assert notices >= {f"{doing}…" for doing in (*doings, "Printing", "Rolling")}
    assert player.visible(QProgressBar) == []
    assert player.problem == ""
