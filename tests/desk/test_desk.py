import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, Desk, campaigns
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.state import battle_stats, wounds_left
from necrodesk.rules.common.roster import gear, shop
from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine import agenda


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        desk.random = Random(1)
        yield desk


def test_the_sample_is_three_houses_and_a_cult_all_legal_and_armed(desk):
    play = desk.look()
    assert sorted(gang.traits for gang in play.gangs.values()) == [("chaos",), *[("house",)] * 3]
    for gang in play.gangs.values():
        assert breaches(play, gang) == []
        assert totals(play, gang).wealth == 1000
        assert 9 <= len(gang.fighters) <= 11
        assert len(gang.territories) == (1 if gang.outlaw else 5)
        for fighter in gang.fighters:
            assert {"weapon", "wargear"} <= {item.kind for item in fighter.items}
            assert len(fighter.skills) == (fighter.category in ("leader", "champion"))


def test_other_programs_can_read_the_fighters_view(desk):
    with closing(sqlite3.connect(desk.path)) as other:
        row = other.execute("SELECT gang, type, xp FROM fighters WHERE name = 'Harrow'").fetchone()
    assert row == ("Cinder Jacks", "Forge Tyrant", 64)


def test_a_rule_that_fails_half_way_changes_nothing(desk):
    def faulty(play):
        play.pay_in(next(iter(play.gangs)), 500, "Windfall")
        raise ZeroDivisionError

    before, lines = desk.books, desk.history()
    with pytest.raises(ZeroDivisionError):
        desk.do(At(), faulty)
    with closing(Desk.open(desk.path)) as again:
        assert (desk.books, again.books, again.history()) == (before, before, lines)


def test_a_second_writer_is_refused_and_then_sees_the_first_ones_work(desk):
    gang = next(iter(desk.books.gangs))
    with closing(Desk.open(desk.path)) as other:
        other.do(At(), shop.buy, gang, gear.STASH, "axe")
    with pytest.raises(Refused, match="changed elsewhere"):
        desk.do(At(), shop.buy, gang, gear.STASH, "lasgun")
    assert [item.name for item in desk.books.gangs[gang].stash] == ["Axe"]


def test_roll_the_rest_is_one_undo_step_and_stops_at_a_real_choice(desk):
    at = At(desk.challenge(*list(desk.books.gangs)[:2]).game)
    desk.roll_the_rest(at)
    assert [due.heading.title for due in agenda.due(desk.look(at))] == ["Ritual Leader"]
    with pytest.raises(Refused, match="only you can make"):
        desk.roll_the_rest(at)
    crews = desk.game(at.game).models
    desk.undo()
    assert desk.game(at.game).step == "challenge"
    desk.redo()
    assert desk.game(at.game).models == crews


def test_the_app_draws_any_ten_of_eleven_and_keeps_cards_already_drawn(desk):
    at = At(desk.challenge(*list(desk.books.gangs)[:2]).game)
    while desk.game(at.game).step != "crews":
        if agenda.due(desk.look(at)):
            desk.roll_the_rest(at, across_steps=False)
        desk.do(at, agenda.next_step)
    draw = agenda.due(desk.look(at))[1]
    first, *others = draw.ask.open_ids
    desk.keep_draft(at, draw.ticket, Answer(picks=(first,)))
    draws = [set(desk.decide(at, draw).picks) for _ in range(200)]
    assert all(len(drawn) == 10 for drawn in draws)
    assert {each for drawn in draws for each in {first, *others} - drawn} == set(others)


KILLED_IN_ROUND_THREE = """
import os, sys
from pathlib import Path
from necrodesk.desk import At, Desk
from necrodesk.model.asks import Answer
from necrodesk.rules.engine import agenda
from necrodesk.rules.common.battle import commands

desk = Desk.open(Path(sys.argv[1]))
*_, orlocks, eschers = desk.books.gangs
at = At(desk.challenge(eschers, orlocks).game)
desk.roll_the_rest(at)
(leader,) = agenda.due(desk.look(at))
desk.do(at, agenda.answer, leader.ticket, Answer(picks=tuple(leader.ask.open_ids[:1])))
while (desk.game(at.game).round, desk.game(at.game).step) != (3, "action"):
    desk.roll_the_rest(at)
ids = {model.name: model.id for model in desk.game(at.game).models.values()}
desk.do(at, commands.wound, ids["Nightjar"])
desk.do(at, commands.flesh_wound, ids["Rue"])
desk.do(at, commands.set_status, ids["Rue"], "pinned")
print("saved", flush=True)
sys.stdin.read()
"""


@pytest.mark.case("M23")
def test_a_killed_program_resumes_in_the_same_round(desk):
    command = [sys.executable, "-c", KILLED_IN_ROUND_THREE, desk.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as app:
        assert app.stdout.readline() == "saved\n"
        app.kill()
    with closing(Desk.open(desk.path)) as again:
        play = again.look(At(*again.books.games))
        models = {model.name: model for model in play.game.models.values()}
        matriarch, sister = models["Nightjar"], models["Rue"]
        assert (play.game.round, play.game.step) == (3, "action")
        assert (wounds_left(play, matriarch), battle_stats(play, matriarch)["W"].text) == (1, "2")
        assert (sister.status, battle_stats(play, sister)["T"].text) == ("pinned", "2")
        again.undo()
        assert again.game(play.game.id).models[sister.id].status == "active"


def test_a_finished_game_is_in_the_results_until_its_finish_is_undone(desk):
    winner, loser = list(desk.books.gangs)[:2]
    at = At(desk.challenge(winner, loser).game)
    while at.game in desk.books.games:
        if desk.game(at.game).step == "priority":
            desk.do(at, commands.end_by_hand, winner)
        for due in agenda.due(desk.look(at))[:1]:
            rule = agenda.answer if due.task.required else agenda.skip
            desk.do(at, rule, due.ticket, *[desk.decide(at, due)] * due.task.required)
        if not agenda.due(desk.look(at)):
            desk.do(at, agenda.next_step)
    assert [(each.gang_id, each.result) for each in desk.results()] == [
        (winner, "won"),
        (loser, "lost"),
    ]
    assert desk.game(at.game).stage == "finished"
    desk.undo()
    assert (desk.results(), desk.books.games[at.game].step) == ([], "update-roster")
