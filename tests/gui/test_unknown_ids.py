"""A campaign that was saved under ids that this version does not have."""

import sqlite3
import zlib
from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, Desk, Lost, campaigns
from necrodesk.errors import Refused
from necrodesk.rules.common.battle import commands
from necrodesk.rules.engine import agenda
from tests.support.campaign_files import move_on, play_a_game
from tests.support.leagues import found

pytestmark = pytest.mark.case("E5")


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "modern", "six-step")) as new:
        new.random = Random(1)
        for name in ("Anvils", "Bolts"):
            found(new, name, "orlock", ["road-captain", "gunner", "gunner"])
        yield new


def at_step(desk, stage, step):
    at = play_a_game(desk, stage)
    while desk.game(at.game).step != step:
        move_on(desk, at)
    return at


def reopened_with(desk, *renamings):
    """As a version with other ids would have saved it."""
    desk.close()
    with closing(sqlite3.connect(desk.path)) as db, db:
        rows = db.execute("SELECT id, body FROM documents").fetchall()
        for old, _ in renamings:
            assert any(old in body for _, body in rows), old
        for key, body in rows:
            for old, new in renamings:
                body = body.replace(old, new)
            values = [body, zlib.crc32(body.encode()), key]
            db.execute("UPDATE documents SET body = ?, checksum = ? WHERE id = ?", values)
    return Desk.open(desk.path, Random(1))


def credits(desk):
    return [gang.credits for gang in desk.books.gangs.values()]


@pytest.mark.parametrize(
    ("stage", "step", "tab", "title"),
    [
        ("prebattle", "crews", "Pre-battle", "Choose crews"),
        ("battle", "action", "Battle", "Activations"),
        ("postgame", "income", "Post-game", "Income"),
    ],
)
def test_a_game_at_an_unknown_step_asks_where_to_go_on(desk, player, stage, step, tab, title):
    at = at_step(desk, stage, step)
    player.launch(desk=reopened_with(desk, (f'"step":"{step}"', '"step":"tea-break"')))
    player.click_tab(tab)
    assert "saved at “tea-break”, a step that this Necrodesk does not have" in player.text
    player.pick(title)
    player.press("Return")
    assert player.window.desk.game(at.game).step == step


@pytest.mark.parametrize(
    "renamings",
    [
        [("/profit/", "/earnings/")],
        [("/income/", "/wages/"), ('"step":"income"', '"step":"wages"')],
    ],
)
def test_a_task_that_was_saved_under_another_key_is_not_paid_twice(desk, renamings):
    before = credits(desk)
    at = at_step(desk, "postgame", "income")
    while agenda.due(desk.look(at)):
        move_on(desk, at)
    paid = credits(desk)
    assert paid != before
    with closing(reopened_with(desk, *renamings)) as again:
        said = []
        while waiting := agenda.due(again.look(at)):
            said.append(waiting[0].ask.detail)
            move_on(again, at)
        assert "under a name that this Necrodesk does not have" in said[-1]
        again.do(at, agenda.next_step)
        assert credits(again) == paid


def test_an_unknown_step_of_a_cycle_can_be_left_out(desk):
    def at_a_strange_step(play):
        play.update_work(occasion="cycle-1-end", steps=("tea-break",))
        return "Tea"

    desk.do(At(), at_a_strange_step)
    (waiting,) = agenda.due(desk.look())
    assert "“tea-break”" in waiting.ask.detail
    move_on(desk, At())
    assert not desk.books.campaign.work.is_busy


def test_an_unknown_condition_and_mark_are_shown_by_their_ids_and_do_nothing(desk, player):
    at = at_step(desk, "battle", "action")
    model_id = next(iter(desk.game(at.game).models))
    desk.do(at, commands.toggle_condition, model_id, "blaze")
    desk.do(at, commands.toggle_mark, model_id, "warp-possession")
    again = reopened_with(
        desk, ('["blaze"]', '["soggy"]'), ('"kind":"warp-possession"', '"kind":"lucky"')
    )
    player.launch(desk=again).click_tab("Battle")
    shown = str(player.rows(f"Crew of {again.game(at.game).sides[0].name}"))
    assert "soggy (unknown)" in shown
    assert "lucky (unknown)" in shown
    while again.game(at.game).round == 1:
        move_on(again, at)
    again.do(at, commands.toggle_condition, model_id, "soggy")
    assert again.game(at.game).models[model_id].conditions == ()


@pytest.mark.parametrize(
    ("old", "new"),
    [('"status":"active"', '"status":"asleep"'), ('"do":"', '"do":"asleep-')],
)
def test_an_unknown_status_or_effect_is_named_and_the_file_left_alone(desk, old, new):
    at_step(desk, "battle", "action")
    with pytest.raises(Lost, match=r"does not know: .*'asleep.*or restore a backup"):
        reopened_with(desk, (old, new))


def test_a_game_of_an_unknown_system_is_refused_by_name(desk):
    at_step(desk, "battle", "action")
    with pytest.raises(Refused, match="nine-step"):
        reopened_with(desk, ('"system":"six-step","round"', '"system":"nine-step","round"'))
