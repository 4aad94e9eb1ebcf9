import shutil
from pathlib import Path

from PySide6.QtWidgets import QApplication, QProgressBar

from necrodesk import progress
from necrodesk.gui import waiting
from necrodesk.gui.window import Window


def bars():
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    return [bar for each in shown for bar in each.findChildren(QProgressBar)]


def test_a_bar_stands_alone_while_an_old_file_is_brought_up_to_date(qtbot, tmp_path, monkeypatch):
    old = shutil.copy(Path(__file__).parents[1] / "frozen" / "format-1.necrodesk", tmp_path)
    seen = []

    def look(doing, share):
        if doing == "Bringing the campaign up to date":
            seen.extend(bar.value() for bar in bars())

    monkeypatch.setattr(waiting, "_PATIENCE", 0)
    monkeypatch.setattr(waiting, "_BETWEEN_PAINTS", 0)
    monkeypatch.setattr(progress, "watchers", [look])
    window = Window(None, [Path(old)])
    qtbot.addWidget(window)
    assert window.desk is not None
    assert max(seen) > 80
    assert not bars()
    window.close()
