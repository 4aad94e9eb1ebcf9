"""Law and Misrule on file: a whole campaign, putting a game right, and what is shared."""

from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns, sharing
from necrodesk.desk.amendments.amending import Amending
from necrodesk.desk.amendments.voiding import Voiding
from necrodesk.model.asks import Answer
from necrodesk.model.roster import Guest
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.prebattle import guests
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.bulletin import bulletin
from necrodesk.sheets.game_sheet import game_sheet
from tests.desk.test_random_seasons import answer_everything, play_a_game, territories
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.finished_games import Group, ledgers_add_up, record
from tests.support.leagues import found
from tests.support.rackets import SYSTEM
from tests.support.random_play import answer_all


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "modern", SYSTEM)) as desk:
        desk.random = Random(1)
        found(desk, "Anvils", "orlock", ORLOCKS)
        found(desk, "Blades", "escher", ESCHERS, outlaw=True)
        yield desk


def check_the_books(desk):
    assert ledgers_add_up(desk)
    for gang in desk.books.gangs.values():
        assert gang.reputation >= 1
        assert sum(bool(each.group) for each in gang.territories) <= 1
        assert not (gang.outlaw and any(e.source == "witch-seeking" for e in gang.territories))
        lenders = {"", "reputation", *(each.id for each in gang.territories)}
        things = (*gang.stash, *gang.roster, *(i for each in gang.roster for i in each.items))
        assert {each.lent_by for each in things} <= lenders


def play_seven_weeks(desk, random):
    desk.do(At(), guests.invite, "Visitors", "cawdor", Guest(1000, 5, 500))
    dealt = []
    for week in range(1, 8):
        date = f"2026-0{week}-01"
        desk.do(At(), running.next_cycle, date)
        desk.do(At(), answer_everything, random)
        if week == 1:
            assert {len(gang.territories) for gang in desk.books.gangs.values()} == {2}
            dealt = territories(desk)
        order = calendar.cycle(desk.look()).order
        for pair in zip(order[::2], order[1::2], strict=False):
            desk.do(At(), play_a_game, random, pair, date)
            check_the_books(desk)
        assert territories(desk) == dealt
    assert len(dealt) == 26
    desk.do(At(), running.end_campaign)


def test_a_whole_campaign_keeps_its_books(desk):
    play_seven_weeks(desk, Random(1))
    assert sum(each.tallies["battles"] for each in desk.books.campaign.members.values()) == 12
    assert "Tips the Balance" in str(bulletin(desk.look(), desk.results()))
    assert "Tips the Balance" in sharing.pages(desk)["index.html"]


def begun(desk):
    desk.do(At(), running.next_cycle, "2026-01-01")
    desk.roll_the_rest(At(), across_steps=False)
    answer_all(desk, At())
    return list(desk.books.gangs)


def test_a_failed_check_can_be_amended_and_its_game_voided(desk):
    gangs = begun(desk)
    before = desk.books
    assert not before.gangs[gangs[0]].outlaw

    def choose(due):
        if due.ask.key == "claims":
            return Answer(picks=("collect-a-debt",) if due.heading.name == "Anvils" else ())
        return Answer(faces=(1,)) if due.ask.prompt == "Alignment check" else None

    group = Group(choose=choose)
    game_id = group.play(desk, record(desk, gangs, gangs[0])).game
    assert desk.books.gangs[gangs[0]].outlaw
    assert "Collect a Debt" in str(battle_report(desk.look(At(game_id))))

    amending = Amending(desk, game_id)
    (check,) = (each for each in amending.answers if each.ask.prompt == "Alignment check")
    amending.answer_otherwise(check, Answer(faces=(4,)))
    group.answer_the_new(amending)
    amending.confirm()
    assert not desk.books.gangs[gangs[0]].outlaw

    Voiding(desk, game_id).confirm()
    assert (desk.books.gangs, ledgers_add_up(desk)) == (before.gangs, True)


def test_nothing_that_is_shared_names_a_card_in_a_hand(desk):
    gangs = begun(desk)
    at = At(desk.challenge(*gangs).game)
    by_the_app = {"Each gang draws 3": Answer(picks=("app",))}
    group = Group(choose=lambda due: by_the_app.get(due.ask.prompt))
    while desk.game(at.game).stage != "battle":
        group.take_a_turn(desk, at)
    play = desk.look(at)
    hands = [[each.intrigue.name for each in side.intrigues] for side in play.game.sides]
    assert len({*hands[0], *hands[1]}) == 6
    pages = sharing.pages(desk)
    own_page = pages.pop(sharing.file_name(play.campaign, play.gangs[gangs[0]]))
    shared = [*pages.values(), game_sheet(play, gangs, None), battle_report(play)]
    shared += [bulletin(desk.look(), desk.results()), desk.history(9999)]
    assert [name for name in hands[0] if name in own_page] == hands[0]
    assert [name for name in hands[0] if name in str(shared)] == []
    assert "Intrigues claimed" in str(game_sheet(play, gangs, None))
