"""Putting right a finished game of the core campaign."""

from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns
from necrodesk.desk.amendments.amending import Amending
from necrodesk.desk.amendments.voiding import Voiding
from necrodesk.rules.common.campaign import arbitrator, running
from tests.desk.test_random_seasons import answer_everything
from tests.support.core_campaign import ESCHERS, GOLIATHS
from tests.support.finished_games import Group, fighter, ledgers_add_up, record, result_called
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
