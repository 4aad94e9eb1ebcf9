"""Putting right a finished game of the core campaign."""

from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns
from necrodesk.desk.amendments.amending import Amending
from necrodesk.desk.amendments.voiding import Voiding
from necrodesk.rules.common.campaign import arbitrator, running
from necrodesk.rules.engine import agenda
from tests.desk.test_random_seasons import answer_everything
from tests.support.core_campaign import ESCHERS, GOLIATHS
from tests.support.finished_games import (
    Group,
    fighter,
    ledgers_add_up,
    record,
    result_called,
    steady_hands,
)
from tests.support.leagues import found


@pytest.fixture
def takeover(tmp_path):
    """Nightshade has taken a Territory from Rivets, and holds R2 to ransom."""
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "2026", "core")) as desk:
        desk.random = Random(1)
        gangs = (
            found(desk, "Nightshade", "escher", ESCHERS),
            found(desk, "Rivets", "goliath", GOLIATHS),
        )
        lengths = arbitrator.CalendarFacts({"occupation": 0, "downtime": 0, "takeover": 3}, ())
        desk.do(At(), arbitrator.change_calendar, lengths)
        desk.do(At(), running.next_cycle, "2026-01-01")
        desk.do(At(), answer_everything, Random(1))
        desk.do(At(), arbitrator.grant, gangs[1], "reputation", 2, "")
        before, stake = desk.books, desk.books.gangs[gangs[1]].territories[1].id
        at = record(desk, gangs, gangs[0], [("R2", "N1")], stake, scenario="Turf War")
        Group(choose=lambda due: result_called(due, "Captured", "Held to ransom")).play(desk, at)
        assert fighter(desk, "R2").ransom > 0
        assert [desk.books.gangs[key].reputation for key in gangs] == [3, 2]
        yield desk, at.game, gangs, before


def test_voiding_frees_the_captive_and_gives_back_the_territory(takeover):
    desk, game_id, _, before = takeover
    Voiding(desk, game_id).confirm()
    assert desk.books.gangs == before.gangs
    assert desk.books.campaign.members == before.campaign.members


def test_another_winner_keeps_the_territory_and_its_reputation(takeover):
    desk, game_id, gangs, _ = takeover
    amending = Amending(desk, game_id)
    amending.restate(winner=gangs[1])
    Group().answer_the_new(amending)
    amending.confirm()
    now = [desk.books.gangs[key] for key in gangs]
    assert [(each.reputation, len(each.territories)) for each in now] == [(1, 2), (5, 2)]
    assert fighter(desk, "R2").ransom > 0
    assert ledgers_add_up(desk)


def close_the_cycle(desk, gangs):
    """Both gangs take their Post-cycle Sequence, and the next cycle begins."""
    group = steady_hands()
    desk.do(At(), running.end_cycle)
    for gang_id in gangs:
        at = At(gang=gang_id)
        while desk.books.gangs[gang_id].work.steps:
            if waiting := agenda.due(desk.look(at)):
                due = waiting[0]
                desk.do(at, agenda.answer, due.ticket, group.answer(due.key, due))
            else:
                desk.do(at, agenda.next_step)
    desk.do(At(), running.next_cycle, "2026-04-01")
    desk.do(At(), answer_everything, Random(1))


def test_what_a_later_cycle_paid_stands_when_the_winner_changes(takeover):
    desk, game_id, gangs, _ = takeover
    paid_for_the_game = [desk.books.gangs[key].credits for key in gangs]
    as_played = desk.books
    amend_the_winner(desk, game_id, gangs[1])
    difference = [
        desk.books.gangs[k].credits - c for k, c in zip(gangs, paid_for_the_game, strict=True)
    ]
    desk.undo()
    assert desk.books.gangs == as_played.gangs
    close_the_cycle(desk, gangs)
    closed = [desk.books.gangs[key].credits for key in gangs]
    amend_the_winner(desk, game_id, gangs[1])
    now = [desk.books.gangs[key] for key in gangs]
    assert [each.credits for each in now] == [
        a + b for a, b in zip(closed, difference, strict=True)
    ]
    assert [(each.reputation, len(each.territories)) for each in now] == [(1, 2), (5, 2)]
    assert fighter(desk, "R2").status == "active"  # The ransom was paid.
    assert ledgers_add_up(desk)


def amend_the_winner(desk, game_id, winner):
    amending = Amending(desk, game_id)
    amending.restate(winner=winner)
    Group().answer_the_new(amending)
    amending.confirm()


def test_voiding_brings_back_one_who_died_for_want_of_the_doc(takeover):
    desk, game_id, gangs, _ = takeover
    Voiding(desk, game_id).confirm()
    out = [("R1", "N3"), ("R2", "N3"), ("R3", "N3")]
    at = record(desk, gangs, gangs[0], out, scenario="Turf War")
    in_recovery = dict.fromkeys(("R1", "R2"), ("Grievous Wound",))  # So nobody can escort R3.
    steady_hands(R3=("Critical Injury",), **in_recovery).play(desk, at)
    close_the_cycle(desk, gangs)
    assert (fighter(desk, "R3").status, len(fighter(desk, "N3").advances)) == ("dead", 1)
    Voiding(desk, at.game).confirm()
    assert (fighter(desk, "R3").status, fighter(desk, "R3").critical) == ("active", False)
    assert (fighter(desk, "N3").xp, len(fighter(desk, "N3").advances)) == (13, 1)
    assert any("no longer earned" in line.text for line in desk.history(50))
    assert ledgers_add_up(desk)
