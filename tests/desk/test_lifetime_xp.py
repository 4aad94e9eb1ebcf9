"""The XP that a fighter has ever earned, beside the XP in hand."""

import csv
import json
from contextlib import closing

import pytest

from necrodesk.desk import At, campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.rules.common.roster import advances, corrections
from tests.support.gang_files import read
from tests.support.table import Table


def veteran(**changes):
    table = Table("dominion").gang("A", ["road-captain"], **changes)
    table.edit("A1", xp=20)
    return table


def both(fighter):
    return fighter.xp, fighter.lifetime_xp


def test_spending_and_taking_back_leave_it_as_it_is():
    table = veteran()
    table.do(advances.take_advance, "A1", "T")  # 8 XP
    table.do(advances.take_advance, "A1", "T")  # and 2 more for a repeat
    assert both(table.fighter("A1")) == (2, 20)
    table.do(advances.remove_advance, "A1", table.fighter("A1").advances[0].id)
    assert both(table.fighter("A1")) == (12, 20)


def test_an_advance_copied_from_paper_counts_what_it_had_cost():
    table = veteran(stage="copying")
    table.do(advances.take_advance, "A1", "T")
    table.do(advances.take_advance, "A1", "T")
    assert both(table.fighter("A1")) == (20, 38)
    table.do(advances.remove_advance, "A1", table.fighter("A1").advances[0].id)
    assert both(table.fighter("A1")) == (20, 28)


def test_a_correction_moves_both_and_xp_spent_elsewhere_only_the_total():
    table = veteran()
    table.do(advances.take_advance, "A1", "T")
    old = table.fighter("A1")
    facts = corrections.FighterFacts("A1", 1, 10, "active", old.base_cost, old.profile, "", 6)
    table.do(corrections.correct_fighter, "A1", facts)
    assert both(table.fighter("A1")) == (10, 24)


def test_a_gang_of_release_1_has_it_from_its_xp_and_advances(tmp_path):
    fighter = {
        **{"id": "f", "number": 1, "name": "Vex", "type_id": "gunner", "type_name": "Gunner"},
        **{"category": "ganger", "base_cost": 45, "profile": {}, "type_profile": {}, "xp": 3},
        "advances": [{"id": "a", "characteristic": "BS", "xp": 6, "credits": 20}],
    }
    gang = {"id": "g", "name": "Old", "type_id": "orlock", "type_name": "Orlock"}
    gang |= {"edition": "modern", "fighters": [fighter]}
    path = tmp_path / "old.json"
    path.write_text(json.dumps({"format": "necrodesk-gang", "version": 1, "gang": gang}))
    assert both(read(path).gang.fighters[0]) == (3, 9)


@pytest.fixture
def club(tmp_path):
    def found(play):
        play.gangs["A"] = veteran().play.gangs["A"]
        return advances.take_advance(play, "A1", "T")

    with closing(campaigns.create(tmp_path / "club.db", "Club", "modern", "dominion")) as desk:
        desk.do(At(), found)
        yield desk


@pytest.mark.parametrize("name", ["gang.json", "gang.csv"])
def test_it_travels_in_a_file(club, tmp_path, name):
    exports.write_gang(club, "A", tmp_path / name)
    assert both(read(tmp_path / name).gang.fighters[0]) == (12, 20)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"XP": "15"}, (15, 23)),
        ({"XP": "9"}, (9, 17)),  # Nothing was bought, so it is a correction.
        ({"XP": "6", "WS": "2+"}, (6, 20)),
        ({"XP": "3", "Skills": "Dodge"}, (3, 20)),
        ({"XP": "8", "WS": "2+", "XP spent": "14"}, (8, 22)),
    ],
)
def test_an_edited_spreadsheet_keeps_it_right(club, tmp_path, edits, expected):
    path = tmp_path / "gang.csv"
    exports.write_gang(club, "A", path)
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([row.keys(), (row | edits).values()])
    Import([path]).into(club)
    assert both(club.books.gangs["A"].fighters[0]) == expected
