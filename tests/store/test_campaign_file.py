import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.campaign import Books, Campaign, Line
from necrodesk.model.roster import Gang
from necrodesk.store import CampaignFile, Stale, campaign_file

pytestmark = pytest.mark.durable

CAMPAIGN = Campaign("c", "Test", "modern", "six-step")
GANG = Gang("g", "Rust'); DROP TABLE documents;--", "orlock", "Orlock", "modern")
NOW = "2026-01-01T20:00:00"


@pytest.fixture
def file(tmp_path):
    with closing(
        CampaignFile.create(tmp_path / "odd #1 %41&.necrodesk", [CAMPAIGN, GANG], [], NOW)
    ) as file:
        yield file


def pay(file, credits):
    line = Line(f"Now {credits}", gang_id="g", credits=1)
    file.commit(f"Pay {credits}", {"g": replace(GANG, credits=credits)}, [line], NOW)


def tamper(file, statement):
    with closing(sqlite3.connect(file.path)) as other, other:
        return other.execute(statement).fetchall()


def test_a_campaign_is_one_file_that_gives_back_what_was_put_in(file):
    pay(file, 5)
    assert file.load() == Books(CAMPAIGN, {GANG.id: replace(GANG, credits=5)})
    assert list(file.path.parent.iterdir()) == [file.path]


def test_undo_and_redo_survive_reopening_and_the_history_keeps_what_was_undone(file):
    pay(file, 1)
    pay(file, 2)
    file.undo_or_redo(undoing=True)
    with closing(CampaignFile.open(file.path)) as again:
        again.load()
        assert (again.step_label(True), again.step_label(False)) == ("Pay 1", "Pay 2")
        pay(again, 3)
        assert again.step_label(False) == ""
        lines = [(line.text, line.undone) for line in again.history(9)]
        assert lines == [("Now 3", False), ("Now 2", True), ("Now 1", False)]
        assert [line.text for line in again.history(9, ledger_of="g")] == ["Now 3", "Now 1"]


def test_old_undo_steps_are_dropped_but_never_their_history(file, monkeypatch):
    assert campaign_file.UNDO_STEPS >= 1000
    monkeypatch.setattr(campaign_file, "UNDO_STEPS", 3)
    for credits in range(1, 6):
        pay(file, credits)
    assert [file.undo_or_redo(undoing=True)[0] for _ in range(3)] == ["Pay 5", "Pay 4", "Pay 3"]
    with pytest.raises(Refused, match="nothing to undo"):
        file.undo_or_redo(undoing=True)
    assert len(file.history(9)) == 5


def test_a_stale_writer_never_overwrites(file):
    with closing(CampaignFile.open(file.path)) as second:
        second.load()
        pay(second, 7)
    with pytest.raises(Stale):
        pay(file, 1)
    assert file.load().gangs[GANG.id].credits == 7
    pay(file, 1)


def test_a_document_that_could_not_be_read_back_is_never_committed(file):
    with pytest.raises(Exception, match="credits"):
        file.commit(
            "Bad", {"c": replace(CAMPAIGN, name="X"), "g": replace(GANG, credits=1.5)}, [], NOW
        )
    assert (file.load(), file.step_label(True)) == (Books(CAMPAIGN, {GANG.id: GANG}), "")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "from a newer Necrodesk"),
        ("PRAGMA application_id = 0", "not a Necrodesk campaign"),
        ("UPDATE documents SET body = json_set(body, '$.wings', 2)", "damaged.*not as it was"),
        ("DROP TABLE meta", "damaged.*meta"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_alone(file, statement, message):
    tamper(file, statement)
    before = file.path.read_bytes()
    with pytest.raises(Refused, match=message), closing(CampaignFile.open(file.path)) as again:
        again.load()
    assert file.path.read_bytes() == before


def test_creating_never_replaces_a_file(file):
    with pytest.raises(Refused, match="exists already"):
        CampaignFile.create(file.path, [CAMPAIGN], [], NOW)
    assert file.load().gangs == {GANG.id: GANG}


def test_a_file_removed_while_open_is_not_reported_as_saved(file):
    try:
        file.path.unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be removed")
    with pytest.raises(Refused, match="moved, removed or replaced"):
        pay(file, 1)
