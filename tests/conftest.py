import gc
import os

import pytest

from necrodesk.errors import Refused
from necrodesk.gui.launch import import_pyside
from necrodesk.rules.engine import replay
from necrodesk.store import connections

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There, the offscreen platform has to be told where the fonts are.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
pytest.register_assert_rewrite("tests.support")

# Python's usual 700 has it walk all the modules, tests and rule data again every few tests.
gc.set_threshold(50_000)


def pytest_sessionstart():
    import_pyside()  # As the app does, or PySide would read the source of every later module.


def pytest_collection_finish():
    """What has been loaded by now lasts the whole run, so the collector can pass it by."""
    gc.collect()
    gc.freeze()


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


@pytest.fixture(autouse=True)
def quick_saves(request, monkeypatch):
    """Saves do not wait for the disk, except in the tests that are marked `durable`."""
    if request.node.get_closest_marker("durable"):
        return
    make_durable = connections.make_durable

    def without_waiting(db):
        make_durable(db)
        db.execute("PRAGMA synchronous = OFF")

    monkeypatch.setattr(connections, "make_durable", without_waiting)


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
