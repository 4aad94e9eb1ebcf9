"""A whole core campaign of six gangs and a guest, with any answers that players might give."""

from contextlib import closing
from random import Random

from necrodesk.desk import At, campaigns
from necrodesk.model.roster import Guest
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recorded_crews import usually_plays
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, REMAINED, Played, Takedown
from necrodesk.rules.common.campaign import calendar, challenges, running
from necrodesk.rules.common.campaign.closing import gangs_yet_to_close
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.prebattle.challenge import refuse
from necrodesk.rules.common.roster import hiring
from necrodesk.rules.engine import agenda, sequence
from tests.desk.test_random_seasons import answer_everything, territories
from tests.support.leagues import found

GANGS = ["escher", "goliath", "van-saar", "palanite-enforcers", "cawdor", "spyre-hunters"]
RANKS = ("leader", "champion", "ganger", "ganger", "ganger", "prospect", "vehicle")


def answer(play, random):
    """Nobody retires, or the gangs would soon be empty."""
    while retiring := [each for each in agenda.due(play) if each.ask.key == "retire"]:
        agenda.skip(play, retiring[0].ticket)
    return answer_everything(play, random)


def play_a_game(play, random, gangs, date):
    crews = (recording.candidates(play.gangs[key]) for key in gangs)
    fit = [each.id for crew in crews for each in crew if usually_plays(each)]
    ends = {key: random.choice((REMAINED, REMAINED, DOWN, OUT)) for key in fit}
    blows = tuple(Takedown(key, random.choice(fit)) for key in fit if ends[key] == OUT)
    stake = random.choice([*challenges.stakes(play, [gangs[1]])] or [""])
    winner = random.choice(("", *gangs, *gangs))
    recording.record(play, Played(date, gangs, "Turf War", ends, winner, stake, blows))
    for _ in range(5):
        agenda.settle(play)
        answer(play, random)
        sequence.move_on(play)
    assert play.game.stage == "finished"
    return "A game"


def close_the_cycle(play, random):
    for _ in range(10):
        agenda.settle(play)
        answer(play, random)
        if not play.work.steps:
            break
        gang = play.gangs[play.host]
        if play.work.steps[0] == "cycle-trading" and len(gang.roster) < 5:
            hiring.hire(play, gang.id, hiring.own_types(play, gang, "ganger", "champion")[0].id, "")
            answer(play, random)
        agenda.next_step(play)
    return "The cycle's end"


def check_the_books(desk):
    for gang in (each for each in desk.books.gangs.values() if not each.guest):
        assert gang.credits == sum(line.credits for line in desk.history(9999, gang.id))
        assert gang.reputation >= 1
        assert sum(each.home for each in gang.territories) == 1
        assert sum(each.category == "leader" for each in gang.roster) <= 1
        for fighter in gang.roster:
            assert (fighter.status, fighter.ransom) == ("active", 0)
            assert fighter.is_vehicle or not fighter.critical


def test_a_whole_campaign_keeps_its_books(tmp_path):
    random = Random(1)
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "2026", "core")) as desk:
        desk.random = random
        kinds = desk.look().pack.catalogue.fighter_types.values()
        for key in GANGS:
            own = {kind.category: kind.id for kind in kinds if kind.gang == key}
            found(desk, key.title(), key, [own[rank] for rank in RANKS if rank in own])
        desk.do(At(), guests.invite, "Visitors", "orlock", Guest(1000, 5, 500))
        dealt = []
        for cycle in range(1, 8):
            date = f"2026-0{cycle}-01"
            desk.do(At(), running.next_cycle, date)
            desk.do(At(), answer, random)
            dealt = dealt or territories(desk)
            order = calendar.cycle(desk.look()).order
            assert len(order) == (0 if cycle == 4 else 7)
            for pair in zip(order[::2], order[1::2], strict=False):
                desk.do(At(), play_a_game, random, pair, date)
            if order:
                desk.do(At(), refuse, order[-1], order[1], False)
                desk.do(At(), answer, random)
            desk.do(At(), running.end_cycle)
            for gang in gangs_yet_to_close(desk.look()):
                desk.do(At(gang=gang.id), close_the_cycle, random)
            assert gangs_yet_to_close(desk.look()) == []
            assert territories(desk) == dealt
            check_the_books(desk)
        assert len(dealt) == 7 * (2 + 3)
        desk.do(At(), running.end_campaign)
        members = desk.books.campaign.members.values()
        assert sum(each.tallies.get("battles", 0) for each in members) == 2 * 18
        assert all(winners for _, winners, _ in triumphs(desk.look()))
