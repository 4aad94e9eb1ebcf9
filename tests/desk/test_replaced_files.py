"""Something other than Necrodesk changes a campaign's file while it is open."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from necrodesk import progress
from necrodesk.desk import Desk, Unwritable, backups, campaigns, exports
from necrodesk.store import Stale, guarded_file
from tests.desk.test_safety import credits_in, first, set_credits
from tests.support.campaign_files import play_a_game

pytestmark = [pytest.mark.case("S2"), pytest.mark.case("S3")]
TABLES = ("documents", "steps", "step_documents", "history", "results", "handovers", "pictures")


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        yield desk


def tables_of(path):
    with closing(sqlite3.connect(path)) as db:
        return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES}


def copy_of(desk, name="other.necrodesk"):
    return shutil.copyfile(desk.path, desk.path.with_name(name))


def assert_rescued(desk, everything):
    """Nothing is written or loaded, and a copy has `everything`."""
    books, found = desk.books, desk.path.read_bytes()
    desk.remember("tab", "Rules")
    for attempt in (lambda: set_credits(desk, 5), desk.undo, lambda: desk.throw("D6")):
        with pytest.raises(Unwritable, match=r"[Nn]othing can be saved"):
            attempt()
    assert isinstance(desk.trouble, Unwritable)
    assert (desk.books, len(desk.history(10**6))) == (books, len(everything["history"]))
    desk.back_up_to(copy := desk.path.with_name("copy.necrodesk"))
    assert (tables_of(copy), desk.path.read_bytes()) == (everything, found)
    with closing(Desk.open(copy)) as going_on:
        going_on.check()
        assert going_on.books == books


def test_a_copy_of_an_overwritten_campaign_has_the_whole_evening(desk, tmp_path):
    older = copy_of(desk)
    play_a_game(desk)
    picture = desk.keep_picture(b"a portrait")
    exports.write_gang(desk, first(desk).id, tmp_path / "gang.json")
    set_credits(desk, 1)
    set_credits(desk, 2)
    desk.undo()
    everything = tables_of(desk.path)
    assert all(everything.values())
    shutil.copyfile(older, desk.path)
    assert (desk.picture(picture), len(desk.results())) == (b"a portrait", 2)
    assert_rescued(desk, everything)


@pytest.mark.parametrize("writes", [1, 2, 5])
@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_a_copy_that_has_gone_its_own_way_is_noticed(desk, writes, put):
    with closing(Desk.open(copy_of(desk))) as other:
        for credits in range(writes):
            set_credits(other, 700 + credits)
    set_credits(desk, 800)
    set_credits(desk, 801)
    everything, before = tables_of(desk.path), desk.path.stat()
    try:
        put(other.path, desk.path)
    except PermissionError:
        pytest.skip("this system does not let an open file be replaced")
    # As on a memory stick, whose clock is too coarse to tell the two apart.
    os.utime(desk.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert_rescued(desk, everything)


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-4096]),
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_text("Not a campaign at all. " * 500),
        lambda path: path.write_bytes(path.read_bytes().replace(b'"credits":77', b'"credits":78')),
    ],
    ids=["emptied", "a page short", "a byte short", "text", "one digit"],
)
def test_a_file_that_is_cut_short_or_spoilt_is_noticed(desk, harm):
    set_credits(desk, 77)
    everything = tables_of(desk.path)
    harm(desk.path)
    os.utime(desk.path, (1, 1))
    assert_rescued(desk, everything)


def test_a_large_campaign_has_its_standby_once_the_window_is_up(desk, monkeypatch):
    monkeypatch.setattr(guarded_file, "CHECKED_AT_ONCE", 0)
    older = copy_of(desk)
    set_credits(desk, 1)
    with closing(Desk.open(desk.path)) as large:
        large.back_up_on_opening()
        everything = tables_of(desk.path)
        shutil.copyfile(older, desk.path)
        assert_rescued(large, everything)


def test_another_writer_is_no_trouble_and_its_work_is_in_the_copy_too(desk, tmp_path):
    older = copy_of(desk)
    with closing(Desk.open(desk.path)) as other:
        set_credits(other, 1)
        assert desk.trouble is None
        with pytest.raises(Stale):
            set_credits(desk, 2)
        other.throw("D6")
        other.keep_picture(b"a portrait")
        other.remember("tab", "Gangs")
        exports.write_gang(other, first(other).id, tmp_path / "gang.json")
        set_credits(desk, 2)
        assert (other.trouble, desk.trouble) == (None, None)
    everything = tables_of(desk.path)
    shutil.copyfile(older, desk.path)
    assert_rescued(desk, everything)


def test_a_restore_is_no_trouble_to_either_window(desk):
    backup = copy_of(desk)
    with closing(Desk.open(desk.path)) as other:
        set_credits(other, 1)
        before_the_restore = copy_of(desk, "before.necrodesk")
        desk.restore(backup)
        assert (other.trouble, desk.trouble) == (None, None)
    set_credits(desk, 2)
    everything = tables_of(desk.path)
    shutil.copyfile(before_the_restore, desk.path)
    with pytest.raises(Unwritable):
        desk.restore(backup)
    assert_rescued(desk, everything)


def test_saving_goes_on_once_the_right_file_is_put_back(desk):
    older = copy_of(desk)
    set_credits(desk, 1)
    newest = copy_of(desk, "newest.necrodesk")
    shutil.copyfile(older, desk.path)
    assert desk.trouble
    shutil.copyfile(newest, desk.path)
    set_credits(desk, 2)
    assert (desk.trouble, credits_in(desk.path)) == (None, 2)


def test_closing_without_a_copy_leaves_a_backup_that_is_then_offered(desk):
    older = copy_of(desk)
    set_credits(desk, 1)
    shutil.copyfile(older, desk.path)
    desk.close()
    (rescued,) = backups.of(desk.path)
    assert credits_in(rescued.path) == 1
    with closing(Desk.open(desk.path)) as again:
        assert str(rescued.path) in again.back_up_on_opening()


def test_a_timer_that_runs_under_a_progress_bar_causes_no_false_alarm(desk, monkeypatch, tmp_path):
    seen = []

    def timer(doing, share):
        desk.remember("tab", f"Tab {len(seen)}")
        seen.append((desk.trouble, len(desk.history(1))))

    monkeypatch.setattr(progress, "watchers", [timer])
    desk.back_up_to(tmp_path / "copy.necrodesk")
    desk.restore(tmp_path / "copy.necrodesk")
    set_credits(desk, 1)
    progress.watchers.clear()
    assert (set(seen), desk.trouble, credits_in(desk.path)) == ({(None, 1)}, None, 1)
