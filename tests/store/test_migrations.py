"""The way from one format to the next, tried with a made-up next format."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlite_utils import Database

from necrodesk.desk import Desk, backups, campaigns, exports
from necrodesk.errors import Refused
from necrodesk.store import migrations
from tests.support.campaign_files import change_gang
from tests.support.gang_files import read


def shout(kind, document, campaign):
    if kind == "gang":
        document["name"] = document["name"].upper()


def grow_wings(kind, document, campaign):
    if kind == "gang":
        document["wings"] = 2


@pytest.fixture
def old(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "old.necrodesk")) as desk:
        gang_id = next(iter(desk.books.gangs))
        change_gang(desk, gang_id, name="Renamed")
        exports.write_gang(desk, gang_id, tmp_path / "gang.json")
    return desk.path


def add_format(monkeypatch, upgrade):
    monkeypatch.setitem(sys.modules, "necrodesk.store.made_up", SimpleNamespace(upgrade=upgrade))
    monkeypatch.setattr(
        migrations, "MIGRATIONS", [*migrations.MIGRATIONS, migrations.Migration(("made_up",))]
    )


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def first_name(desk):
    return next(iter(desk.books.gangs.values())).name


def test_opening_backs_up_then_migrates_documents_undo_steps_and_gang_files(old, monkeypatch):
    was = format_of(old)
    add_format(monkeypatch, shout)
    with closing(Desk.open(old)) as desk:
        assert first_name(desk) == desk.handed_over(1).name == "RENAMED"
        desk.undo()
        assert first_name(desk) == "CINDER JACKS"
        (backup,) = backups.of(old)
        assert (backup.occasion, format_of(backup.path), format_of(old)) == (
            "migration",
            was,
            was + 1,
        )
        desk.restore(backup.path)
        assert (first_name(desk), format_of(old)) == ("RENAMED", was + 1)
    assert read(old.with_name("gang.json")).gang.name == "RENAMED"


def test_a_command_that_only_reads_leaves_an_old_file_as_it_is(old, monkeypatch):
    before = old.read_bytes()
    add_format(monkeypatch, shout)
    with closing(Desk.peek(old)) as desk:
        assert first_name(desk) == "RENAMED"
    assert old.read_bytes() == before


def test_a_faulty_migration_changes_nothing(old, monkeypatch):
    before = old.read_bytes()
    add_format(monkeypatch, grow_wings)
    with pytest.raises(Refused, match="could not be brought up to date"):
        Desk.open(old)
    assert old.read_bytes() == before


def test_a_step_sees_the_campaign_except_in_a_gang_file(old, monkeypatch):
    def name_after_the_system(kind, document, campaign):
        if kind == "gang":
            document["name"] = campaign["system"] if campaign else "Alone"

    add_format(monkeypatch, name_after_the_system)
    with closing(Desk.open(old)) as desk:
        assert first_name(desk) == "six-step"
    assert read(old.with_name("gang.json")).gang.name == "Alone"


def layout_of(path):
    with closing(Database(path)) as db:
        tables = {
            table.name: (
                [(c.name, c.type, bool(c.notnull or c.is_pk), c.is_pk) for c in table.columns],
                sorted((index.columns, index.unique) for index in table.indexes),
                table.foreign_keys,
                table.strict,
            )
            for table in db.tables
        }
        return tables, db.view_names(), [trigger.name for trigger in db.triggers]


def test_a_migrated_file_has_the_tables_of_a_new_one(old, tmp_path):
    first = shutil.copy(Path(__file__).parent.parent / "frozen" / "format-1.necrodesk", tmp_path)
    Desk.open(Path(first)).close()
    assert layout_of(first) == layout_of(old)
