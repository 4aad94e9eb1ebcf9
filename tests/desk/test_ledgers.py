"""A gang's ledger adds up to its credits, however the gang has come and gone."""

import shutil
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from necrodesk.desk import At, Desk, campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.rules.common.roster import copying, removing
from tests.desk.test_partial_damage import FORMAT_1
from tests.desk.test_safety import first, set_credits

pytestmark = pytest.mark.case("G10")


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        yield desk


def ledger_sum(desk, gang_id):
    return sum(line.credits for line in desk.history(ledger_of=gang_id))


def bring_in(desk, path, mode="copy"):
    coming = Import([path])
    coming.wishes[0].mode = mode
    return coming.into(desk)[1][0].gang.id


def test_a_gang_that_is_removed_and_imported_has_its_credits_once(desk, tmp_path):
    set_credits(desk, 30)
    gang_id = first(desk).id
    exports.write_gang(desk, gang_id, tmp_path / "gang.json")
    desk.do(At(), removing.remove_gang, gang_id, False)
    assert bring_in(desk, tmp_path / "gang.json") == gang_id
    assert ledger_sum(desk, gang_id) == desk.books.gangs[gang_id].credits == 30
    desk.undo()
    desk.undo()
    assert ledger_sum(desk, gang_id) == 30


@pytest.mark.parametrize("seed", range(2))
def test_no_mixture_of_comings_and_goings_upsets_a_ledger(desk, tmp_path, seed):
    random, files, copies = Random(seed), [], []

    def export(gang_id):
        files.append(tmp_path / f"{len(files)}{random.choice(['.json', '.json', '.csv'])}")
        exports.write_gang(desk, gang_id, files[-1])

    def back_up(gang_id):
        copies.append(tmp_path / f"{len(copies)}.necrodesk")
        desk.back_up_to(copies[-1])

    def remove(gang_id):
        if len(desk.books.gangs) > 1:
            export(gang_id)
            desk.do(At(), removing.remove_gang, gang_id, False)

    def take(gang_id):
        bring_in(desk, random.choice(files[-2:]), random.choice(["copy", "update", "replace"]))

    export(first(desk).id)
    back_up("")
    moves = [
        *(export, back_up, remove, remove, take, take, take),
        lambda gang_id: set_credits(desk, random.randrange(500)),
        lambda gang_id: desk.do(At(), copying.copy_gang, gang_id),
        lambda gang_id: desk.undo(),
        lambda gang_id: desk.redo(),
        lambda gang_id: desk.restore(random.choice(copies)),
    ]
    for _ in range(40):
        with suppress(Refused):
            random.choice(moves)(random.choice(list(desk.books.gangs)))
        for gang in desk.books.gangs.values():
            assert ledger_sum(desk, gang.id) == gang.credits


def test_a_ledger_that_format_1_counted_three_times_is_put_right(tmp_path):
    path = shutil.copyfile(FORMAT_1, tmp_path / "old.necrodesk")
    with closing(Desk.peek(path)) as desk:
        gang = next(each for each in desk.books.gangs.values() if each.credits)
    with closing(sqlite3.connect(path)) as db, db:
        line = f"{gang.name}: Imported with 8 fighters and {gang.credits} credits"
        for undone in (0, 1, 0):
            values = [line, gang.id, gang.credits, undone]
            db.execute("INSERT INTO history VALUES (NULL, -1, '2026', ?, ?, ?, ?)", values)
    with closing(Desk.open(path)) as desk:
        assert ledger_sum(desk, gang.id) == gang.credits
