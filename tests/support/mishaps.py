"""Real trouble for files: the system or SQLite refuses, and nothing is mocked."""

import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

NOBODY = 65534


@contextmanager
def open_folder():
    """One that any user can reach, unlike pytest's own."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root steps down for a while."""
    if not hasattr(os, "seteuid"):
        pytest.skip("folders have no write permission here")
    user = os.geteuid()
    for file in folder.iterdir():
        file.chmod(0o666)
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


def _opens_for_writing(path):
    try:
        path.open("r+b").close()
    except PermissionError:
        return False
    return True


@contextmanager
def read_only_file(path):
    """In a folder that takes writes. It must be an `open_folder`."""
    user = os.geteuid() if hasattr(os, "seteuid") else None
    path.parent.chmod(0o777)
    path.chmod(0o444)
    if user == 0:
        os.seteuid(NOBODY)
    try:
        if user is None and _opens_for_writing(path):
            pytest.skip("a read-only file does not bind this user, as under Wine run by root")
        yield
    finally:
        if user == 0:
            os.seteuid(user)
        path.chmod(0o666)


@contextmanager
def no_room_beyond(size):
    """The system then fails any write past that size, in any file."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked(path, how="IMMEDIATE"):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(f"BEGIN {how}")
        yield


def remove_while_open(path):
    try:
        path.unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be removed")


def scribble(path):
    """Ruins the second half of the file, as a failing disk might."""
    data = path.read_bytes()
    half = len(data) // 2
    path.write_bytes(data[:half] + b"\xa5" * (len(data) - half))
    return path.read_bytes()


def change_a_byte(path, table, column, which):
    """In the middle of one blob, where SQLite's own checks cannot see it."""
    with closing(sqlite3.connect(path)) as db:
        (blob,) = db.execute(f"SELECT {column} FROM {table} WHERE {which}").fetchone()
        (row,) = db.execute(f"SELECT rowid FROM {table} WHERE {which}").fetchone()
        middle = len(blob) // 2
        changed = blob[:middle] + bytes([blob[middle] ^ 0x55]) + blob[middle + 1 :]
        with db:
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [changed, row])
