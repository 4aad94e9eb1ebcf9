"""The commands, run as a script would run them, with no display."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from pypdf import PdfReader

from necrodesk.cli import necrodesk
from tests.support import gang_files, mishaps

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


@pytest.fixture
def run(tmp_path):
    def run(*arguments, status=0, **variables):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        environment = {k: v for k, v in os.environ.items() if k not in hidden} | variables
        done = subprocess.run(
            [sys.executable, "-m", "necrodesk", *map(str, arguments)],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr if status else done.stdout

    return run


def test_import_creates_the_campaign_and_gangs_lists_it_as_json(run, tmp_path, data_folder):
    run("import", "league", gang_files.write(tmp_path))
    assert (data_folder / "league.necrodesk").exists()
    (gang,) = json.loads(run("gangs", "league", "--json"))
    wanted = {"name": "Pale Kin & Co", "type": "Genestealer Cults", "edition": "modern"}
    wanted |= {"credits": 40, "reputation": 3, "value": 630, "rating": 636, "wealth": 670}
    assert {key: gang[key] for key in wanted} == wanted
    keys = {
        "name",
        "type",
        "status",
        "cost",
        "xp",
        "profile",
        "weapons",
        "wargear",
        "skills",
        "injuries",
    }
    assert keys <= set(gang["fighters"][0])


def test_only_six_step_ratings_count_xp(run, tmp_path):
    run("new", tmp_path / "d.db", "--system", "dominion")
    run("import", "d.db", gang_files.write(tmp_path))
    assert "rating 630" in run("gangs", "d.db")


def test_an_import_is_all_or_none(run, tmp_path, data_folder):
    (tmp_path / "notes.txt").write_text("milk, eggs")
    files = gang_files.write(tmp_path), tmp_path / "notes.txt"
    assert "notes.txt" in run("import", "league", *files, status=1)
    assert not data_folder.exists()
    run("new", "league")
    run("import", "league", *files, status=1)
    assert run("gangs", "league", "--json").strip() == "[]"


def test_an_export_comes_back_as_a_copy_unless_an_update_is_asked_for(run, tmp_path):
    run("sample", "s")
    run("export", "s", "--gang", "cinder jacks", "-o", "jacks.json")
    document = json.loads((tmp_path / "jacks.json").read_bytes())
    document["gang"]["credits"] = 1234
    (tmp_path / "jacks.json").write_text(json.dumps(document))
    before = run("gangs", "s")
    assert "→ 1234" in run("import", "s", "jacks.json", "--existing", "update", "--preview")
    assert run("gangs", "s") == before
    assert "--existing update" in run("import", "s", "jacks.json")
    run("import", "s", "jacks.json", "--existing", "update")
    gangs = json.loads(run("gangs", "s", "--json"))
    rich = [gang["name"] for gang in gangs if gang["credits"] == 1234]
    assert rich == ["Cinder Jacks", "Cinder Jacks (2)"]


def test_a_damaged_campaign_is_refused_with_its_newest_good_backup(run, tmp_path, data_folder):
    run("sample", "s")
    run("import", "s", gang_files.write(tmp_path))
    mishaps.scribble(data_folder / "s.necrodesk")
    said = run("check", data_folder / "s.necrodesk", status=1)
    assert "s.necrodesk is damaged" in said
    assert "_import.necrodesk" in said


def test_a_modern_gang_cannot_join_a_classic_campaign(run, tmp_path):
    run("new", "old", "--edition", "classic")
    assert "classic campaign" in run("import", "old", gang_files.write(tmp_path), status=1)


def test_print_writes_the_cards(run, tmp_path):
    run("sample", "s")
    run("print", "s", "--gang", "cinder jacks", "--layout", "cards", "-o", "cards.pdf")
    assert "Brannock" in PdfReader(tmp_path / "cards.pdf").pages[0].extract_text()
    assert "Hemlock Court" in run("print", "s", "--gang", "Who", "-o", "x.pdf", status=1)
    assert "Could not write" in run(
        "print", "s", "--gang", "Cinder Jacks", "-o", "no/x.pdf", status=1
    )


def test_check_reads_either_kind_of_file(run, tmp_path):
    assert "Lobber (Neophyte Specialist)" in run("check", gang_files.write(tmp_path))
    run("sample", "s.necrodesk")
    assert "4 gangs" in run("check", "s.necrodesk")


def test_files_that_are_no_campaign_or_too_new_are_refused_unchanged(run, tmp_path):
    gang = gang_files.write(tmp_path)
    assert "not a Necrodesk campaign" in run("import", gang, gang, status=1)
    assert "no campaign" in run("open", "missing", status=1)
    run("new", "future.db")
    with closing(sqlite3.connect(tmp_path / "future.db")) as db:
        db.execute("PRAGMA user_version = 2000")
    before = (tmp_path / "future.db").read_bytes()
    assert "newer Necrodesk" in run("import", "future.db", gang, status=1)
    assert "exists already" in run("sample", "future.db", status=1)
    assert (tmp_path / "future.db").read_bytes() == before


def test_wrong_usage_is_status_two(run):
    assert "--edition" in run("new", "x", "--edition", "future", status=2)


@on_linux
def test_with_no_display_the_window_says_what_to_do(run):
    assert "needs a display" in run(status=1)


@on_linux
def test_a_platform_that_qt_cannot_start_gets_advice_and_no_abort(run):
    assert "needs a display" in run(status=1, QT_QPA_PLATFORM="no-such-platform")


@on_linux
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-cursor.so.0"])
def test_a_missing_system_library_is_named_with_what_to_install(run, tmp_path, library):
    (tmp_path / library).write_text("")  # Found first, and unusable.
    said = run(status=1, LD_LIBRARY_PATH=str(tmp_path), DISPLAY="unused")
    assert ".so" in said
    assert "apt install libegl1" in said


def test_every_command_is_in_the_manual():
    docs = Path(__file__).parent.parent / "docs"
    manual = "".join(page.read_text("utf-8") for page in docs.glob("*.md"))
    for name, command in necrodesk.commands.items():
        assert f"`necrodesk {name} " in manual
        for option in command.params:
            assert option.param_type_name == "argument" or option.opts[0] in manual


def test_rules_lists_both_editions_with_a_status_for_everything(run):
    packs = json.loads(run("rules", "--json"))
    kinds = {"gang_types", "fighter_types", "weapons", "wargear", "skills", "scenarios", "tables"}
    assert all(kinds <= set(packs[edition]) for edition in ("modern", "classic"))
    assert len(packs["modern"]["gang_types"]) == 17
    assert len(packs["modern"]["weapons"]) > 264  # The catalogue's, and named fighters' own.
    played = {each["name"]: each["played"] for each in packs["modern"]["skills"]}
    assert (played["True Grit"], played["Clamber"]) == ("applied", "reminded")
    assert [each["id"] for each in packs["classic"]["systems"]] == ["six-step", "skirmish"]
    assert len(packs["modern"]["powers"]) == 82
    assert (len(packs["classic"]["gang_types"]), len(packs["classic"]["skills"])) == (11, 42)
    assert {"name": "Rare Trade", "status": "unverified"} in packs["classic"]["tables"]
    assert all(e["name"] and e["status"] for pack in packs.values() for k in kinds for e in pack[k])
    assert "skills: 114" in run("rules")  # 18 sets of six for fighters, and Driving
