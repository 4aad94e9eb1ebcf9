import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from random import Random

import pytest

from necrodesk.desk import At, Desk, Lost, Unwritable, backups, campaigns, home
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.store import backups as shelf
from necrodesk.store import connections, guarded_file
from necrodesk.store.schema import PAGE_SIZE as PAGE
from tests.support import gang_files, mishaps
from tests.support.campaign_files import play_a_game


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        desk.random = Random(1)
        yield desk


def first(desk):
    return next(iter(desk.books.gangs.values()))


def set_credits(desk, credits, notes=""):
    def rule(play):
        play.pay_in(first(desk).id, credits - first(desk).credits, f"Now {credits}")
        play.update_gang(first(desk).id, notes=notes)
        return "Pay"

    return desk.do(At(), rule)


def credits_in(path):
    with closing(Desk.peek(path)) as desk:
        return first(desk).credits


def occasions(desk):
    return [backup.occasion for backup in backups.of(desk.path)]


def test_opening_makes_a_backup_only_if_something_has_changed(desk):
    for _ in range(2):
        desk.remember("tab", "Gangs")
        assert desk.back_up_on_opening() == ""
    assert occasions(desk) == ["opening"]
    set_credits(desk, 7)
    desk.back_up_on_opening()
    assert credits_in(backups.of(desk.path)[0].path) == 7


def test_a_backup_is_made_as_a_game_goes_into_its_post_game(desk):
    play_a_game(desk)
    (backup,) = backups.of(desk.path)
    held = backups.contents(backup.path)
    assert (backup.occasion, [game.stage for game in held.unfinished]) == ("post-game", ["battle"])


def test_a_backup_is_made_before_an_import(desk, tmp_path):
    Import([gang_files.write(tmp_path)]).into(desk)
    (backup,) = backups.of(desk.path)
    assert (backup.occasion, len(backups.contents(backup.path).gangs)) == ("import", 4)
    assert len(desk.books.gangs) == 5


def test_a_backup_that_fails_is_a_warning_but_stops_a_restore(desk, tmp_path, data_folder):
    desk.back_up_to(tmp_path / "copy.necrodesk")
    data_folder.write_text("a file, where the folder should be")
    change, _ = Import([gang_files.write(tmp_path)]).into(desk)
    assert change.warning.startswith("No backup was made")
    with pytest.raises(Refused, match="must be backed up before a restore"):
        desk.restore(tmp_path / "copy.necrodesk")
    assert len(desk.books.gangs) == 5


def test_backups_thin_to_days_then_weeks_then_months(tmp_path):
    start = datetime(2025, 1, 1, 18)
    for day in range(365):
        for hour in range(3):
            at = start + timedelta(days=day, hours=hour)
            shelf.next_path(tmp_path, "migration" if day == hour == 0 else "opening", at).touch()
        shelf.thin(tmp_path, at)
    (tmp_path / "mine.necrodesk").touch()
    shelf.thin(tmp_path, at)
    kept = [f"{backup.at:%m-%d %H}" for backup in shelf.backups_in(tmp_path)]
    latest = [f"12-{day} {hour}" for day in (31, 30, 29) for hour in (20, 19, 18)]
    days = [f"12-{day} 20" for day in range(28, 17, -1)]
    sundays = [f"{day} 20" for day in ("12-14", "12-07", "11-30", "11-23", "11-16")]
    ends = (
        "10-31",
        "09-30",
        "08-31",
        "07-31",
        "06-30",
        "05-31",
        "04-30",
        "03-31",
        "02-28",
        "01-31",
    )
    assert kept == [*latest, *days, *sundays, *(f"{day} 20" for day in ends), "01-01 18"]
    assert (tmp_path / "mine.necrodesk").exists()


def test_restoring_the_oldest_backup_survives_the_thinning_that_it_causes(desk):
    for credits in range(shelf.LATEST_KEPT):
        set_credits(desk, credits)
        desk.back_up_on_opening()
    desk.restore(backups.of(desk.path)[-1].path)
    assert first(desk).credits == 0


def test_a_second_window_cannot_overwrite_a_restore(desk, tmp_path):
    set_credits(desk, 1)
    desk.back_up_to(tmp_path / "one.necrodesk")
    with closing(Desk.open(desk.path)) as other:
        set_credits(desk, 2)
        desk.restore(tmp_path / "one.necrodesk")
        with pytest.raises(Refused, match="changed elsewhere"):
            set_credits(other, 3)
    set_credits(desk, 4)
    desk.undo()
    assert credits_in(desk.path) == 1


def test_a_copy_never_replaces_the_campaign_itself(desk):
    with pytest.raises(Refused, match="the campaign itself"):
        desk.back_up_to(desk.path)
    set_credits(desk, 9)
    assert credits_in(desk.path) == 9


DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "header lost": lambda data: bytes(100) + data[100:],
    "a page lost": lambda data: data[: 2 * PAGE] + bytes(PAGE) + data[3 * PAGE :],
    "one digit": lambda data: data.replace(b'"credits":777', b'"credits":778'),
}


@pytest.mark.parametrize("harm", DAMAGE)
def test_a_damaged_file_is_left_alone_and_the_newest_good_backup_stands_in(desk, harm):
    for credits in (111, 222, 777):
        set_credits(desk, credits)
        desk.back_up_on_opening()
    desk.close()
    mishaps.scribble(backups.of(desk.path)[0].path)
    desk.path.write_bytes(ruined := DAMAGE[harm](desk.path.read_bytes()))
    with pytest.raises(Lost, match=r"sample\.necrodesk is damaged"):
        Desk.open(desk.path)
    recovered = backups.recover(desk.path, backups.newest_good(desk.path).path)
    assert (recovered.name, credits_in(recovered)) == ("sample (restored).necrodesk", 222)
    assert desk.path.read_bytes() == ruined


def test_a_large_file_is_checked_before_anything_is_written_to_it(desk, monkeypatch):
    monkeypatch.setattr(guarded_file, "CHECKED_AT_ONCE", 0)
    with closing(sqlite3.connect(desk.path)) as other:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'pictures'"
        start = (other.execute(query).fetchone()[0] - 1) * PAGE
    data = desk.path.read_bytes()
    desk.path.write_bytes(ruined := data[:start] + bytes(4096) + data[start + 4096 :])
    with closing(Desk.open(desk.path)) as again:
        again.remember("tab", "Gangs")
        with pytest.raises(Lost):
            set_credits(again, 5)
        assert "damaged" in again.back_up_on_opening()
    assert (desk.path.read_bytes(), backups.of(desk.path)) == (ruined, [])


def test_any_changed_byte_gives_the_same_gangs_or_a_message(desk, tmp_path):
    set_credits(desk, 5)
    data, random, refused = desk.path.read_bytes(), Random(8), 0
    for _ in range(150):
        place = random.randrange(random.choice((100, 4096, len(data), len(data))))
        changed = bytes([data[place] ^ 1 << random.randrange(8)])
        (tmp_path / "hurt.necrodesk").write_bytes(data[:place] + changed + data[place + 1 :])
        try:
            with closing(Desk.open(tmp_path / "hurt.necrodesk")) as hurt:
                hurt.check()
                assert hurt.books == desk.books
        except Refused:
            refused += 1
    assert refused > 30


def assert_unsaved(desk, cause, **details):
    books = desk.books
    with pytest.raises(Unwritable, match=cause):
        set_credits(desk, 5, **details)
    assert desk.books == books
    assert desk.trouble


def assert_recovers(desk):
    assert credits_in(desk.path) == first(desk).credits != 5
    set_credits(desk, 5)
    assert (credits_in(desk.path), desk.trouble) == (5, None)


def test_a_full_disk_is_named(desk):
    # SQLite reports this limit with the same code as a disk with no room.
    desk._file._db.execute("PRAGMA max_page_count = 1")
    assert_unsaved(desk, "the disk is full", notes=os.urandom(50_000).hex())
    desk._file._db.execute("PRAGMA max_page_count = 100000")
    assert_recovers(desk)


def test_a_write_that_the_system_cuts_short_loses_nothing(desk, tmp_path):
    with mishaps.no_room_beyond(desk.path.stat().st_size + 5000):
        assert_unsaved(desk, "may be full", notes=os.urandom(50_000).hex())
    with mishaps.no_room_beyond(9000), pytest.raises(Refused, match=r"copy.*may be full"):
        desk.back_up_to(tmp_path / "copy.necrodesk")
    assert [path.name for path in tmp_path.iterdir()] == ["sample.necrodesk"]
    assert_recovers(desk)


def test_a_campaign_in_a_read_only_folder_can_be_looked_at_but_not_changed():
    with mishaps.open_folder() as folder:
        with closing(campaigns.create_sample(folder / "sample.necrodesk")) as desk:
            set_credits(desk, 1)
        with mishaps.read_only(folder):
            desk = Desk.open(desk.path)
            assert_unsaved(desk, "read-only")
        with closing(desk):
            assert_recovers(desk)


@pytest.mark.parametrize("how", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_file_is_named_and_never_waited_on_for_ever(desk, tmp_path, monkeypatch, how):
    monkeypatch.setattr(connections, "LOCK_WAIT", 0.02)
    desk.back_up_to(tmp_path / "copy.necrodesk")
    with closing(Desk.open(desk.path)) as hasty:
        with mishaps.locked(desk.path, how):
            assert_unsaved(hasty, "another program has it locked")
            with pytest.raises(Refused, match="another program has it locked"):
                hasty.restore(tmp_path / "copy.necrodesk")
        assert_recovers(hasty)


def test_a_file_removed_while_open_can_still_be_copied_whole(desk, tmp_path):
    set_credits(desk, 33)
    mishaps.remove_while_open(desk.path)
    assert_unsaved(desk, "moved, removed or replaced")
    desk.back_up_to(desk.path)
    assert credits_in(desk.path) == 33


def test_namesakes_in_different_folders_keep_their_backups_apart(tmp_path):
    paths = (tmp_path / "a" / "x.necrodesk", tmp_path / "b" / "x.necrodesk", home.named("x"))
    assert len(set(map(home.backup_folder, paths))) == 3
