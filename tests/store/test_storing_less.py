"""What is left out of games and backups, and that nothing is lost by it."""

import json
import sqlite3
import zlib
from contextlib import closing
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from necrodesk.desk import backups, campaigns
from necrodesk.desk.past import replay_game
from necrodesk.model.game import Game
from necrodesk.model.roster import Item
from necrodesk.rules.engine import sequence
from necrodesk.store import documents, journal, lean, soundness
from necrodesk.store.trouble import damaged
from tests.frozen.shapes import shapes
from tests.support.campaign_files import change_gang, play_a_game


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        desk.random = Random(1)
        yield desk


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def back_up(desk, times):
    for _ in range(times):
        gang = next(iter(desk.books.gangs.values()))
        change_gang(desk, gang.id, notes=gang.notes + ".")
        assert desk.back_up_on_opening() == ""


def undo_steps_in_backups(desk):
    return [ask(each.path, "SELECT count(*) FROM steps")[0][0] for each in backups.of(desk.path)]


def test_a_game_is_stored_without_defaults_and_a_gang_with_every_key(desk):
    game = desk.game(play_a_game(desk, until="battle").game)
    query = "SELECT after FROM step_documents WHERE kind = 'game' ORDER BY step DESC LIMIT 1"
    body = zlib.decompress(ask(desk.path, query)[0][0])
    assert b'"wounds_lost"' not in body
    assert b'"fitted_to":""' not in body
    assert len(body) < len(msgspec.json.encode(game)) / 2
    assert msgspec.json.decode(body, type=Game) == game
    gang = json.loads(ask(desk.path, "SELECT body FROM documents WHERE kind = 'gang'")[0][0])
    fighter = gang["fighters"][0]
    assert {"meat", "notes", "stash", "territories"} <= gang.keys()
    assert {"status", "xp", "injuries", "advances", "cost_changes", "portrait"} <= fighter.keys()
    assert {"paid", "profiles", "fitted_to"} <= fighter["items"][0].keys()


def test_a_game_that_would_not_read_back_the_same_is_stored_in_full(desk):
    game = desk.game(play_a_game(desk, until="battle").game)
    key, model = next(iter(game.models.items()))
    model = replace(model, fighter=replace(model.fighter, profile={"M": 4}))
    game = replace(game, models=game.models | {key: model})
    documents.encode(game)
    model.fighter.profile["M"] = 9  # No rule should, but its JSON has been kept.
    assert documents.decode("game", documents.encode(game)) == game


def test_a_changed_default_changes_the_frozen_shapes(monkeypatch):
    """It would change every stored game that left it out, so test_shapes.py has to notice."""
    before, real = shapes(), lean.defaults_of
    assert (real(Item)["slots"], real(Item)["changes"]) == (0, {})
    changed = real(Item) | {"slots": 1}
    monkeypatch.setattr(lean, "defaults_of", lambda s: changed if s is Item else real(s))
    assert [key for key, each in shapes().items() if each != before[key]] == ["defaults of Item"]


def test_a_finished_game_keeps_its_post_games_tasks_and_sheds_earlier_ones(desk):
    at = play_a_game(desk)
    finished = desk.game(at.game)
    desk.undo()
    before = desk.game(at.game).work.records
    shown = {step.id for step in sequence.steps_of(desk.look(at), "postgame")}
    of_the_post_game = {key: each for key, each in before.items() if each.step in shown}
    assert finished.work.records == of_the_post_game
    assert 0 < len(of_the_post_game) < len(before)


def test_the_journals_packing_is_part_of_the_format():
    assert zlib.crc32(journal._USUAL_WORDS) == 2818192702
    assert journal.unpack(bytes.fromhex("8B8E0500")) == b"[]"  # as the migration writes it
    assert journal.unpack(b"\xff\xff") == b""


def test_only_the_newest_backups_keep_undo_steps_and_an_older_one_restores_whole(desk):
    game_id = play_a_game(desk).game
    back_up(desk, 1)
    books, game, history = desk.books, desk.game(game_id), desk.history()
    older = backups.of(desk.path)[0].path
    size = older.stat().st_size
    assert not backups.contents(older).lacks_undo
    back_up(desk, 2)
    assert [steps > 0 for steps in undo_steps_in_backups(desk)] == [True, True, False, False]
    assert older.stat().st_size < size / 2
    assert backups.NO_UNDO in desk.restore(older).message
    assert (desk.books, desk.game(game_id), desk.history()[1:]) == (books, game, history)
    assert desk.undo_label == ""
    assert replay_game(desk, game_id).finished[game_id] == game  # as an amendment does
    desk.check()
    assert backups.NO_UNDO not in desk.restore(backups.of(desk.path)[0].path).message
    assert desk.undo_label == "Change"


def test_a_backup_stays_as_it_was_if_its_smaller_copy_is_not_sound(desk, monkeypatch):
    back_up(desk, 2)
    oldest = backups.of(desk.path)[-1].path
    before, check = oldest.read_bytes(), soundness.check

    def fail_the_copy(db, path, every_record=False):
        if path == oldest:
            raise damaged(path, "the disk wrote nonsense")
        return check(db, path, every_record)

    monkeypatch.setattr(soundness, "check", fail_the_copy)
    back_up(desk, 1)
    assert oldest.read_bytes() == before
    assert len(list(oldest.parent.iterdir())) == 3
