"""Double clicks, programs with no console, and the ways of Windows' shells and files."""

import errno
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog, QMessageBox

from necrodesk import files
from necrodesk.__main__ import main
from necrodesk.cli.arguments import with_wildcards_filled
from necrodesk.desk import campaigns, home
from necrodesk.errors import Refused
from necrodesk.gui import app, launch
from necrodesk.gui.window import Window
from tests.support import gang_files

ROOT = Path(__file__).parents[1]
on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows does this")


def command(monkeypatch, *arguments):
    """Returns the exit status, or the message."""
    monkeypatch.setattr(sys, "argv", ["necrodesk", *map(str, arguments)])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code


def campaign(path):
    campaigns.create(path, path.stem, "modern", "six-step").close()
    return path


@pytest.fixture
def double_click(player, monkeypatch):
    def open_window(desk, given=()):
        player.window = Window(desk, given)
        player.window.show()
        player.settle()

    monkeypatch.setattr(launch, "open_window", open_window)
    return lambda path: command(monkeypatch, path)


@pytest.mark.case("X3")
def test_a_campaign_opens_by_double_click_in_place_of_the_last(player, double_click, tmp_path):
    home.keep_settings(campaign=str(campaign(tmp_path / "Last.necrodesk")))
    assert double_click(campaign(tmp_path / "Sump [2].necrodesk")) == 0
    assert player.window.windowTitle() == "Sump [2] – Necrodesk"


@pytest.mark.case("X3")
def test_a_gang_file_is_previewed_by_double_click(player, double_click, tmp_path):
    double_click(gang_files.write(tmp_path))
    assert player.window.desk is None
    player.select("New campaign, played as", "Dominion")
    player.click("Import")
    assert player.gang("Pale Kin & Co")


@pytest.mark.case("X3")
def test_a_damaged_campaign_says_so_in_the_window(player, double_click, tmp_path):
    (path := tmp_path / "Sump.necrodesk").write_bytes(b"\xa5" * 4096)
    double_click(path)
    assert "Sump.necrodesk is damaged" in player.problem
    assert player.can_click("Restore a backup")


@pytest.mark.case("X3")
def test_a_mistyped_command_is_not_taken_for_a_file(monkeypatch, capsys):
    assert command(monkeypatch, "gnags") == 2
    assert "No such command" in capsys.readouterr().err
    assert command(monkeypatch, "gone.necrodesk") == "There is no file at gone.necrodesk."


@pytest.mark.case("X3")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["open", "gone.necrodesk"], "There is no campaign"), (["gnags"], "No such command")],
)
def test_with_no_console_an_error_shows_in_a_box(qapp, monkeypatch, arguments, words):
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    monkeypatch.setattr(sys, "stderr", None)
    assert command(monkeypatch, *arguments)
    (text,) = shown
    assert words in text


SENT_A_FILE = """
import sys
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

def loop(app):
    app.sendEvent(app, QFileOpenEvent(QUrl.fromLocalFile(input())))
    print(*(each.windowTitle() for each in app.topLevelWidgets() if each.isVisible()))

QApplication.exec = loop
from necrodesk.__main__ import main
main()
"""


@pytest.mark.case("X3")
def test_a_file_that_macos_sends_is_opened(tmp_path):
    path = campaign(tmp_path / "Sump.necrodesk")
    said = subprocess.check_output(
        [sys.executable, "-c", SENT_A_FILE], input=os.fsencode(path), timeout=120
    )
    assert said.decode().strip() == "Sump – Necrodesk"


@pytest.mark.case("X3")
def test_such_a_file_never_swaps_the_campaign_under_a_dialog(player, tmp_path):
    player.open_sample().command("Rename the campaign")
    desk = player.window.desk
    player.window.take_from_desktop(campaign(tmp_path / "Sump.necrodesk"))
    assert isinstance(player.front, QDialog)
    assert (player.window.desk, "Finish what is open" in player.problem) == (desk, True)


@pytest.mark.case("X4")
def test_every_file_of_the_project_has_a_name_that_windows_allows():
    folders = ("docs", "necrodesk", "packaging", "resources", "tests", "ui")
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*")]
    assert [p for p in paths if set(p.name) & set('<>:"\\|?*') or p.stem in ("aux", "con")] == []
    assert len({str(path).lower() for path in paths}) == len(paths)


@pytest.mark.case("X5")
@pytest.mark.parametrize(("system", "wanted"), [("win32", "windows"), ("linux", "offscreen")])
def test_printing_starts_the_platform_that_knows_the_systems_fonts(monkeypatch, system, wanted):
    class NotYetStarted:
        instance = staticmethod(lambda: None)

        def __init__(self, arguments):
            started.append(arguments[-1])

    started = []
    monkeypatch.setattr(app, "QGuiApplication", NotYetStarted)
    monkeypatch.setattr(app.theme, "load_fonts", lambda: None)
    monkeypatch.setattr(sys, "platform", system)
    app.start_without_display()
    assert started == [wanted]


@pytest.mark.case("X6")
def test_piped_output_is_utf_8_whatever_the_code_page():
    said = subprocess.check_output(
        [sys.executable, "-m", "necrodesk", "new", "Żelazne"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "Żelazne" in said.decode("utf-8")


@pytest.mark.case("X6")
def test_on_windows_only_stars_and_question_marks_are_wildcards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CREW", "1")
    for name in ("gang 1.csv", "gang [1].csv"):
        Path(name).touch()
    as_named = ["gang [1].csv", "gang $CREW.csv", "gang %CREW%.csv", "Who?"]
    assert with_wildcards_filled(as_named) == as_named
    assert with_wildcards_filled(["*.csv"]) == ["gang 1.csv", "gang [1].csv"]
    assert with_wildcards_filled(["gang [1].*"]) == ["gang [1].csv"]


@pytest.mark.case("X6")
def test_access_denied_is_put_into_words(tmp_path, monkeypatch):
    def cause(path):
        denied = PermissionError(errno.EACCES, "Access is denied", "draft", None, str(path))
        return files.cause_of(denied)

    monkeypatch.setattr(files, "_ON_WINDOWS", True)
    (tmp_path / "gang.xlsx").touch()
    assert "close it first" in cause(tmp_path / "gang.xlsx")
    assert cause(tmp_path) == "it is a folder"


@on_windows
@pytest.mark.case("X6")
def test_writing_over_a_file_that_is_open_says_to_close_it(tmp_path):
    (path := tmp_path / "gang.csv").write_text("old")
    with path.open(), pytest.raises(Refused, match="close it first"), files.whole_file(path):
        pass
    assert path.read_text() == "old"


@pytest.fixture
def tasks():
    spec = importlib.util.spec_from_file_location("tasks", ROOT / "packaging" / "tasks.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.case("X7")
@pytest.mark.parametrize(
    ("macos", "glibc", "need"),
    [("13.6.1", "", "macOS 14"), ("14.0", "", ""), ("", "2.31", "glibc 2.34"), ("", "2.34", "")],
)
def test_a_system_that_is_too_old_is_told_what_it_needs(tasks, monkeypatch, macos, glibc, need):
    monkeypatch.setattr(tasks.platform, "mac_ver", lambda: (macos, (), ""))
    monkeypatch.setattr(tasks.platform, "libc_ver", lambda: ("glibc", glibc))
    assert tasks.unmet_need().partition(" or newer")[0] == need


@pytest.mark.case("X7")
def test_what_only_windows_and_macos_install_is_pinned_and_the_readme_says_what_they_need():
    pins = (ROOT / "packaging" / "constraints.txt").read_text("utf-8")
    for name in ("colorama", "pefile", "pywin32-ctypes", "macholib"):
        assert f"\n{name}==" in pins
    readme = (ROOT / "README.md").read_text("utf-8")
    for words in ("`py`", "macOS 14", "glibc 2.34"):
        assert words in readme
