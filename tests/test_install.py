"""An installed copy carries its own data, and runs from any folder."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
OPEN_THE_WINDOW = """
from PySide6.QtWidgets import QApplication
from necrodesk.desk import campaigns
from necrodesk.gui.hub import TABS
from necrodesk.gui.gangs.designer import Form
from necrodesk.gui.window import Window
from necrodesk.sheets import manual
import necrodesk

app = QApplication([])
window = Window(campaigns.open_sample())
for tab in TABS:
    window.workspace.show_tab(tab)
assert manual.text_of("first-evening.md") and (manual.folder() / "pictures/gangs.png").exists()
print(Form(window, window.hub, "edit_gang").windowTitle(), necrodesk.__file__)
"""


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(source):
    call(sys.executable, "-m", "build", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), (*who, "commit", "-m", "Test")):
        call("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_runs(tmp_path, package):
    source, target = tmp_path / "source", tmp_path / "target"
    for name in ("necrodesk", "resources", "ui", "docs"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    call(sys.executable, "-m", "pip", "install", *offline, "--target", target, package(source))
    # -S leaves out the development install, which would make up for any missing file.
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    alone = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    assert list(target.glob("*/necrodesk*"))
    assert "Created" in call(sys.executable, "-S", "-m", "necrodesk", "sample", "s", **alone)
    call(sys.executable, "-S", "-m", "necrodesk", "new", "empty", **alone)
    call(sys.executable, "-S", "-m", "necrodesk", "share", "empty", "-o", "pages", **alone)
    assert "<h1>empty</h1>" in (tmp_path / "pages" / "index.html").read_text("utf-8")
    assert f"Edit gang {target}" in call(sys.executable, "-S", "-c", OPEN_THE_WINDOW, **alone)
