"""What a launch on the sample loads before it can be used. Its time is for `bench` to measure."""

import json
import os
import subprocess
import sys
from fnmatch import fnmatch

import pytest

from necrodesk.desk import campaigns

# Runs the real command, and reports as soon as the window has painted and made its backup.
# It ends only if the other tabs are then imported with no input.
LAUNCH = """
import json, linecache, os, sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

def report(window):
    found = {"modules": list(sys.modules), "files": opened, "sources": list(linecache.cache)}
    found["widgets"] = list(vars(sys.modules["PySide6.QtWidgets"]))
    print(json.dumps(found), flush=True)
    QTimer(window, interval=20, timeout=leave_once_the_last_tab_is_loaded).start()

def leave_once_the_last_tab_is_loaded():
    if "necrodesk.gui.reference.tab" in sys.modules:
        print(json.dumps([*opened, *sys.modules]), flush=True)
        os._exit(0)

def watched_loop(*_, loop=QApplication.exec):
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    window.workspace.first_painted.connect(lambda: report(window))
    loop()

QApplication.exec = watched_loop
from necrodesk.__main__ import main
main()
"""
HEAVY_MODULES = (
    "chardet",
    "click",
    "icepool",
    "jinja2",
    "openpyxl",
    "rapidfuzz",
    "sqlite_utils",
    "tomli_w",
    "PySide6.QtPrintSupport",
    "PySide6.QtUiTools",
    "necrodesk.cli",
    "necrodesk.desk.sample",
    "necrodesk.exchange",
    "necrodesk.gui.battle",
    "necrodesk.gui.gangs",
    "necrodesk.gui.printing",
    "necrodesk.packs.catalogue",
    "necrodesk.rules.common.aftermath",
    "necrodesk.rules.common.attacks",
    "necrodesk.rules.common.handlers",
    "necrodesk.rules.common.prebattle",
    "necrodesk.rules.common.roster.gear",
    "necrodesk.rules.common.roster.hiring",
    "necrodesk.rules.common.roster.profile",
    "necrodesk.rules.editions.*.*",
    "necrodesk.rules.engine.agenda",
    "necrodesk.rules.engine.effects",
    "necrodesk.rules.systems.*.*",
    "necrodesk.sheets.card",
    "necrodesk.store.format_2_*",
)


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    sample = home / "sample.necrodesk"
    campaigns.create_sample(sample).close()
    (home / "settings.json").write_text(json.dumps({"campaign": str(sample)}))
    variables = os.environ | {"NECRODESK_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    said = subprocess.check_output([sys.executable, "-c", LAUNCH], env=variables, timeout=60)
    found, later = map(json.loads, said.splitlines()[:2])
    found["later"] = [each.replace("\\", "/") for each in later]
    found["files"] = [each.replace("\\", "/") for each in found["files"]]
    return found


def matching(names, *patterns):
    return [name for name in names if any(fnmatch(name, each) for each in patterns)]


def test_the_window_opens_without_the_heavy_modules(loaded):
    assert "necrodesk.gui.campaign.tab" in loaded["modules"]
    assert matching(loaded["modules"], *HEAVY_MODULES) == []


def test_the_first_paint_does_without_the_many_constants_of_qstyle(loaded):
    """PySide makes each class, with all its enums, when it is first named."""
    assert "QTableWidget" in loaded["widgets"]
    assert "QStyle" not in loaded["widgets"]


def test_the_only_rule_data_that_it_reads_is_the_systems_own_settings(loaded):
    data = [each.partition("/packs/")[2] for each in matching(loaded["files"], "*.toml", "*.csv")]
    assert sorted(data) == ["systems/parts/usual.toml", "systems/six-step.toml"]


def test_the_rule_data_that_a_roster_needs_is_then_read_with_no_input(loaded):
    for wanted in ("*/catalogue/weapons.csv", "*/abilities/skill/*", "*/systems/six-step/*"):
        assert matching(loaded["later"], wanted)


def test_nothing_of_the_2026_edition_is_loaded_but_its_outline(loaded):
    """Neither at first, nor as the other tabs and the rule data are read ahead."""
    for names in (loaded["modules"], loaded["later"]):
        assert "necrodesk.rules.editions.n26" in names
        assert matching(names, "*.editions.n26.*", "*.systems.core.*") == []
        assert matching(names, "*/packs/2026/*", "*/packs/systems/core*") == []


def test_pyside_no_longer_reads_the_source_of_each_module_that_is_imported(loaded):
    assert matching(loaded["sources"], "*window.py", "*desk.py") == []
