"""Bringing a file of 1.0 up to date, which for a large one takes long enough to be cut short."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from necrodesk import progress
from necrodesk.cli import progress_lines
from necrodesk.desk import Desk, backups

MIGRATING, COMPACTING = "Bringing the campaign up to date", "Making the file smaller"

# It stops dead, as if killed. With so small a cache, half the work is in the file by then.
DYING = """
import os, sys
from pathlib import Path
from necrodesk import progress
from necrodesk.desk import Desk
from necrodesk.store import connections, shrinking

def with_a_small_cache(db, make_durable=connections.make_durable):
    make_durable(db)
    db.execute("PRAGMA cache_size = 4")

def die(doing, share):
    if doing == sys.argv[2] and (share is None or share > 0.6):
        os._exit(9)

connections.make_durable, shrinking._STEPS_BETWEEN_TICKS = with_a_small_cache, 100
progress.watchers.append(die)
Desk.open(Path(sys.argv[1]))
"""


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "frozen" / "format-1.necrodesk", tmp_path))


def number(path, pragma):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"PRAGMA {pragma}").fetchone()[0]


def test_it_says_how_far_it_has_come_and_leaves_no_unused_room(old, monkeypatch, capsys):
    monkeypatch.setattr(progress_lines, "_BETWEEN_LINES", 0)
    monkeypatch.setattr(progress, "watchers", [])
    with progress_lines.telling_progress():
        Desk.open(old).close()
    lines = [each for each in capsys.readouterr().err.splitlines() if each.startswith(MIGRATING)]
    shares = [int(each.split()[-1].rstrip("%")) for each in lines]
    assert shares == sorted(shares)
    assert shares[0] < 20 < 80 < shares[-1] <= 100
    assert (number(old, "freelist_count"), number(old, "page_size")) == (0, 8192)


@pytest.mark.durable
@pytest.mark.parametrize(("doing", "format_left"), [(MIGRATING, 1), (COMPACTING, 2)])
def test_a_kill_loses_nothing(old, doing, format_left):
    def held(desk):
        return desk.books, desk.history(), desk.results(), desk.undo_label

    before = old.read_bytes()
    with closing(Desk.peek(old)) as desk:
        expected = held(desk)
    assert subprocess.run([sys.executable, "-c", DYING, old, doing]).returncode == 9
    assert old.read_bytes() != before
    assert number(old, "user_version") == format_left
    with closing(Desk.open(old)) as desk:
        desk.check()
        assert held(desk) == expected
    assert {number(each.path, "user_version") for each in backups.of(old)} == {1}
