import os

import pytest

from necrodesk.errors import Refused
from necrodesk.rules.engine import replay

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(scope="session")
def qapp():
    """In place of pytest-qt's own, whose screen is 800 by 800."""
    from PySide6.QtWidgets import QApplication

    from tests.support.screen import start_application

    return QApplication.instance() or start_application()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    monkeypatch.setenv("NECRODESK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def bugs_show(monkeypatch):
    """The app lets a game go on past a task that crashes. A test must see the crash."""
    monkeypatch.setattr(replay, "SURVIVED", (Refused,))


@pytest.fixture
def paper_tray(tmp_path, monkeypatch):
    """No test may reach a real printer. What is sent to one lands in this PDF."""
    from tests.support import printers

    printers.install(monkeypatch, tmp_path / "tray.pdf")
    return tmp_path / "tray.pdf"


@pytest.fixture
def player(qtbot, paper_tray, monkeypatch):
    from necrodesk.gui import waiting
    from tests.support.player import Player

    # A stall on a busy machine must not put a progress bar into a test.
    monkeypatch.setattr(waiting, "_PATIENCE", float("inf"))
    someone = Player(qtbot)
    yield someone
    someone.quit()
