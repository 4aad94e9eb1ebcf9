"""Whole Dominion and Uprising campaigns of six gangs, with any answers that players might give."""

from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns, chance
from necrodesk.model.roster import Guest
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, REMAINED, Played, Takedown
from necrodesk.rules.common.campaign import calendar, challenges, running
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.prebattle.challenge import refuse
from necrodesk.rules.common.roster import hiring, selling, shop
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine import agenda, leaving, sequence
from tests.support.leagues import found, whim

HOUSES = ["orlock", "escher", "goliath", "van-saar", "delaque", "corpse-grinder-cults"]


def answer_everything(play, random):
    def decide(due):
        usual = due.ask.key == "size"  # of the pool, which the test counts on
        return (not usual and whim(random, due.ask)) or chance.decide(random, due.ask, None)

    agenda.settle(play)
    if agenda.due(play):
        agenda.roll_the_rest(play, decide, across_steps=False)
    return "Answers"


def go_shopping(play, random, gang_id):
    gang = play.gangs[gang_id]
    for item in [each for each in gang.stash if not each.lent_by][:1]:
        selling.sell(play, gang_id, "", item.id)
    for _ in range(5 - sum(each.status == "active" for each in gang.roster)):
        hiring.hire(play, gang_id, hiring.own_types(play, gang, "ganger")[0].id, "")
    buyer = random.choice(play.gangs[gang_id].roster).id
    if wares := [w for w in shop.for_sale(play, gang_id, buyer)[:20] if w.price and not w.fits]:
        shop.buy(play, gang_id, buyer, random.choice(wares).key)
    answer_everything(play, random)


def play_a_game(play, random, gangs, date, scenario="Ritual"):
    crews = (recording.candidates(play.gangs[key]) for key in gangs)
    fit = [each.id for crew in crews for each in crew if each.status == "active"]
    ends = {key: random.choice((REMAINED, REMAINED, DOWN, OUT)) for key in fit}
    blows = tuple(Takedown(key, random.choice(fit)) for key in fit if ends[key] == OUT)
    stake = random.choice([*challenges.stakes(play, [gangs[1]])] or [""])
    winner = random.choice(("", *gangs, *gangs))
    recording.record(play, Played(date, gangs, scenario, ends, winner, stake, blows))
    for _ in range(30):
        if play.game.stage == "finished":
            return "A game"
        if leaving.may_leave(play) and random.random() < 0.1:
            leaving.leave_now(play, random.choice(leaving.may_leave(play)).gang_id)
        answer_everything(play, random)
        for side in play.kept_sides if sequence.current_step(play).sums_up else ():
            go_shopping(play, random, side.gang_id)
        sequence.move_on(play)
    pytest.fail(f"stuck at {play.game.step}")


def check_the_books(desk):
    play = desk.look()
    for gang in (each for each in play.gangs.values() if not each.guest):
        assert gang.credits == sum(line.credits for line in desk.history(9999, gang.id))
        assert min(gang.resource("meat"), gang.resource("scavenging"), gang.reputation - 1) >= 0
        assert sum(each.home for each in gang.territories) == 1
        assert sum(each.category == "leader" for each in gang.roster) <= 1
        lenders = {"", *(each.id for each in gang.territories)}
        things = (*gang.stash, *gang.roster, *(i for each in gang.roster for i in each.items))
        assert {each.lent_by for each in things} <= lenders
        for fighter in gang.roster:
            assert fighter.xp >= 0
            assert not fighter.critical
            for stat in stats(play, fighter).values():
                low, high = sorted((stat.characteristic.best, stat.characteristic.worst))
                assert not stat.trend or low <= stat.value <= high


def territories(desk):
    held = (each for gang in desk.books.gangs.values() for each in gang.territories)
    return sorted(each.id for each in (*held, *desk.books.campaign.unclaimed))


@pytest.mark.parametrize(("system", "seed"), [("dominion", 1), ("uprising", 2)])
def test_a_whole_campaign_keeps_its_books(tmp_path, system, seed):
    random = Random(seed)
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", "modern", system)) as desk:
        desk.random = random
        kinds = desk.look().pack.catalogue.fighter_types.values()
        for house in HOUSES:
            ranks = ("leader", "champion", "ganger", "ganger", "ganger", "juve")
            own = [kind for kind in kinds if kind.gang == house]
            types = [next(kind.id for kind in own if kind.category == rank) for rank in ranks]
            found(desk, house.title(), house, types)
        desk.do(At(), guests.invite, "Visitors", "cawdor", Guest(1000, 5, 500))
        dealt, games = [], 0
        for week in range(1, 8):
            date = f"2026-0{week}-01"
            desk.do(At(), running.next_cycle, date)
            desk.do(At(), answer_everything, random)
            dealt = dealt or territories(desk)
            order = calendar.cycle(desk.look()).order
            assert len(order) == (0 if week == 4 else 7)
            for pair in zip(order[::2], order[1::2], strict=False):
                desk.do(At(), play_a_game, random, pair, date)
                games += 1
                check_the_books(desk)
            if order:
                desk.do(At(), refuse, order[-1], order[0], False)
                desk.do(At(), answer_everything, random)
            assert territories(desk) == dealt
        # A home each, and three more for each in Dominion's pool, or two more in an Uprising.
        assert len(dealt) == (28 if system == "dominion" else 21)
        desk.do(At(), running.end_campaign)
        check_the_books(desk)
        play = desk.look()
        assert (
            sum(each.tallies.get("battles", 0) for each in play.campaign.members.values())
            == 2 * games
            == 36
        )
        winners = {triumph.name: gangs for triumph, gangs, _ in triumphs(play)}
        if system == "dominion":
            most = max(len(gang.territories) for gang in play.gangs.values())
            assert {len(gang.territories) for gang in winners["Dominator"]} == {most}
        else:
            assert all(each.ruined for gang in play.gangs.values() for each in gang.territories)
            assert winners["Survivor"]
