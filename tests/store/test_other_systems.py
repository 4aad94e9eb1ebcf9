"""Shares, old SQLites and disks that keep writes back."""

import os
import sqlite3
import stat
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from necrodesk.desk import Desk, Lost, campaigns
from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.store import connections
from necrodesk.store.trouble import explained


@pytest.mark.case("X1")
@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\nas\club\a b.necrodesk", "file:////nas/club/a%20b.necrodesk?mode=rw"),
        (r"C:\club\#1.necrodesk", "file:///C:/club/%231.necrodesk?mode=rw"),
    ],
)
def test_the_address_of_a_windows_path_names_no_host(path, address):
    assert connections.address_of(PureWindowsPath(path)) == address


@pytest.mark.case("X1")
def test_only_damage_is_called_damage(tmp_path):
    path = tmp_path / "club.necrodesk"
    with pytest.raises(sqlite3.Error) as unknown:
        sqlite3.connect(f"{path.as_uri()}?vfs=none", uri=True)
    refusal = explained(path, "opened", unknown.value)
    assert not isinstance(refusal, Lost)
    assert "could not be opened: SQLite says “no such vfs: none”" in str(refusal)

    path.write_bytes(b"\xa5" * 4096)
    with pytest.raises(Lost, match="is damaged"):
        Desk.open(path)


@pytest.mark.case("X1")
def test_an_old_sqlite_is_named_as_the_cause(tmp_path, monkeypatch):
    campaigns.create(path := tmp_path / "club.necrodesk", "Club", "modern", "skirmish").close()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(Refused, match=r"needs 3\.37 or newer") as refusal:
        Desk.open(path)
    assert not isinstance(refusal.value, Lost)


@pytest.mark.case("X11")
@pytest.mark.durable
def test_a_commit_waits_for_the_folder_and_the_drives_cache(tmp_path):
    extra = 3
    (path := tmp_path / "empty").touch()
    with closing(connections.connect(path)) as db:
        connections.make_durable(db)
        assert connections.number(db, "PRAGMA synchronous") == extra
        assert connections.number(db, "PRAGMA fullfsync") == 1


@pytest.mark.case("X11")
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot wait for a folder")
def test_a_whole_file_waits_for_its_bytes_and_then_for_its_name(tmp_path, monkeypatch):
    path, waits = tmp_path / "gang.json", []

    def note(descriptor):
        waits.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    with whole_file(path) as draft:
        draft.write_text("{}")
    assert waits == [(False, False), (True, True)]
