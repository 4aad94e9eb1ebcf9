"""Files of every format must open, whole, for ever.

If these fail after a change to a stored struct, write a migration.
"""

import json
import shutil
from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, Desk, house_rules
from necrodesk.desk.imports import Import
from necrodesk.store import migrations
from tests.frozen.make import HERE, facts, gang_facts, own_rules, play_until

pytestmark = pytest.mark.parametrize("version", range(1, migrations.latest_format() + 1))


@pytest.fixture
def desk(tmp_path, version):
    shutil.copyfile(HERE / f"format-{version}.necrodesk", path := tmp_path / "old.necrodesk")
    try:
        opened = Desk.open(path, Random(1))
    except Exception as error:
        error.add_note(__doc__)
        raise
    with closing(opened):
        yield opened


def known(version):
    return json.loads((HERE / f"format-{version}.facts.json").read_text("utf-8"))


def test_it_opens_whole_with_its_undo_steps(desk, version):
    desk.check()
    assert facts(desk) == known(version)
    books, steps = desk.books, 0
    while desk.undo_label:
        desk.undo()
        steps += 1
    assert desk.books != books
    for _ in range(steps):
        desk.redo()
    assert desk.books == books


def test_its_unfinished_game_can_be_played_to_the_end(desk):
    play_until(desk, At(*desk.books.games), lambda game: game.stage == "finished")
    assert (desk.books.games, len(desk.results())) == ({}, 4)


def test_its_gang_file_still_imports_and_is_known_again(desk, version):
    coming = Import([HERE / f"format-{version}.gang.json"])
    assert gang_facts(coming.preview()[1][0].gang) == known(version)["gangs"][0]
    (again,) = coming.preview(desk)[1]
    assert (again.mode, again.gang) == ("update", again.existing)


def test_its_pack_still_gives_the_campaigns_house_rules(desk, version):
    rules = house_rules.preview(HERE / f"format-{version}.pack.toml").campaign.house_rules
    assert own_rules(rules) == known(version)["house rules"]
    assert rules.scenarios == desk.books.campaign.house_rules.scenarios
