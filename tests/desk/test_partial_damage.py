"""Damage in the parts of a file that a campaign can do without."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from necrodesk.desk import Desk, backups, campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.store import guarded_file
from tests.desk.test_safety import first, set_credits
from tests.support.campaign_files import change_fighter
from tests.support.mishaps import change_a_byte

pytestmark = pytest.mark.case("S8")
FORMAT_1 = Path(__file__).parents[1] / "frozen" / "format-1.necrodesk"


@pytest.fixture(params=["small", "large"])
def path(request, tmp_path, monkeypatch):
    """Steps 1 to 5 set the first gang's credits to those numbers."""
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        for credits in range(1, 6):
            set_credits(desk, credits)
    if request.param == "large":
        monkeypatch.setattr(guarded_file, "CHECKED_AT_ONCE", 0)
    return desk.path


def assert_sound(*paths):
    for path in paths:
        with closing(Desk.peek(path)) as desk:
            desk.check()


def all_the_way(desk, undoing):
    credits = []
    while desk.undo_label if undoing else desk.redo_label:
        (desk.undo if undoing else desk.redo)()
        credits.append(first(desk).credits)
    return credits


@pytest.mark.parametrize("column", ["before", "after"])
def test_it_opens_with_the_undo_steps_since_the_damaged_one_and_says_so(path, column):
    change_a_byte(path, "step_documents", column, "step = 3")
    found = path.read_bytes()
    with pytest.raises(Refused, match="damaged"):
        assert_sound(path)
    assert path.read_bytes() == found
    with closing(Desk.open(path)) as desk:
        assert "without 3 of its 5 Undo steps" in desk.back_up_on_opening()
        assert "without 3 of its 5 Undo steps" in desk.history(1)[0].text
        assert (first(desk).credits, all_the_way(desk, undoing=True)) == (5, [4, 3])
        assert desk.back_up_on_opening() == ""
    assert_sound(path, *(each.path for each in backups.of(path)))


def test_redo_stops_short_of_a_damaged_step(path):
    with closing(Desk.open(path)) as desk:
        all_the_way(desk, undoing=True)
    change_a_byte(path, "step_documents", "after", "step = 3")
    with closing(Desk.open(path)) as desk:
        assert "without 3 of its 5" in desk.redo().warning
        assert all_the_way(desk, undoing=False) == [2]


def test_damage_that_comes_while_it_is_open_never_reaches_a_copy(path, tmp_path):
    with closing(Desk.open(path)) as desk:
        desk.back_up_on_opening()
        change_a_byte(path, "step_documents", "before", "step = 5")
        desk.back_up_to(tmp_path / "copy.necrodesk")
        with pytest.raises(Refused, match=r"nothing to undo.*without 5 of its 5"):
            desk.undo()
        set_credits(desk, 6)
    assert_sound(path, tmp_path / "copy.necrodesk")


def test_a_damaged_portrait_is_named_and_can_be_given_again(path):
    with closing(Desk.open(path)) as desk:
        fighter, picture = first(desk).fighters[0], desk.keep_picture(b"a portrait")
        change_fighter(desk, fighter.id, portrait=picture)
    change_a_byte(path, "pictures", "data", "true")
    with closing(Desk.open(path)) as desk:
        assert f"without 1 portrait ({fighter.name})" in desk.back_up_on_opening()
        assert desk.picture(picture) == b""
        assert desk.picture(desk.keep_picture(b"a portrait")) == b"a portrait"
    assert_sound(path, backups.of(path)[0].path)


def test_a_gang_file_whose_record_is_damaged_is_never_merged_from_an_older_one(path, tmp_path):
    with closing(Desk.open(path)) as desk:
        for credits in (10, 20):
            set_credits(desk, credits)
            exports.write_gang(desk, first(desk).id, tmp_path / "gang.json")
    change_a_byte(path, "handovers", "gang", "id = 2")
    with closing(Desk.open(path)) as desk:
        (arrival,) = Import([tmp_path / "gang.json"]).preview(desk)[1]
        assert "update" not in arrival.modes
        assert "its record of 2 gang files" in desk.back_up_on_opening()
    assert_sound(path, backups.of(path)[0].path)


def test_a_format_1_file_with_a_damaged_step_is_still_brought_up_to_date(tmp_path):
    path = shutil.copyfile(FORMAT_1, tmp_path / "old.necrodesk")
    change_a_byte(path, "step_documents", "after", "step = (SELECT min(id) FROM steps)")
    with closing(Desk.open(path)) as desk:
        assert "without 1 of its" in desk.back_up_on_opening()
        assert all_the_way(desk, undoing=True)
    assert_sound(path, *(each.path for each in backups.of(path)))
