"""Thirty recorded games to a campaign, with any answers that players might give."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns, chance
from necrodesk.model.roster import Guest
from necrodesk.rules.common.aftermath import captives, recording
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, REMAINED, Played, Takedown
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.roster import hiring, selling, shop
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.ranks import members
from necrodesk.rules.engine import agenda, leaving, sequence
from tests.support.leagues import found, whim

HOUSE = ["leader", "heavy", "ganger", "ganger", "juve"]
GANGS = {
    "classic": [
        ("Anvils", "orlock", [*(f"orlock-{rank}" for rank in HOUSE), "ratskin-scout"], False),
        ("Banshees", "escher", [*(f"escher-{rank}" for rank in HOUSE), "bounty-hunter"], True),
        ("Crusade", "redemptionists", ["redemptor-priest", *["redemptionist-brother"] * 3], True),
    ],
    "modern": [
        ("Anvils", "orlock", ["road-captain", "gunner", "gunner", "greenhorn"], False),
        ("Banshees", "escher", ["gang-queen", "gang-sister", "gang-sister", "little-sister"], True),
        ("Cinders", "goliath", ["forge-tyrant", "bruiser", "bruiser", "bully"], False),
    ],
}


def answer_everything(play, random):
    def decide(due):
        return whim(random, due.ask) or chance.decide(random, due.ask, None)

    if agenda.due(play):
        agenda.roll_the_rest(play, decide, across_steps=False)


def a_game(play, random):
    gangs = tuple(random.sample(list(play.gangs), random.choice((2, 2, 3))))
    crews = (recording.candidates(play.gangs[key]) for key in gangs)
    fit = [each.id for crew in crews for each in crew if each.status == "active"]
    ends = {key: random.choice((REMAINED, REMAINED, REMAINED, DOWN, OUT)) for key in fit}
    blows = tuple(Takedown(key, random.choice(fit)) for key in fit if ends[key] == OUT)
    stake = random.choice(["", *recording.stakes(play, gangs[-1:])])
    winner = random.choice(("", *gangs))
    return Played("2026-01-01", gangs, "Turf War", ends, winner, stake, blows, gangs[:1])


def go_shopping(play, random, gang_id):
    for offer in shop.open_offers(play, gang_id)[:1]:
        shop.buy_offer(play, gang_id, "", offer.id)
    for item in play.gangs[gang_id].stash[:1] * random.randint(0, 1):
        selling.sell(play, gang_id, "", item.id)
    gang = play.gangs[gang_id]
    for _ in range(4 - sum(each.status == "active" for each in members(play, gang))):
        hiring.hire(play, gang_id, hiring.own_types(play, gang, "ganger")[0].id, "")
    agenda.settle(play)


def play_it_out(play, random):
    """As one action, since it is the rules and the ledger that are on trial."""
    recording.record(play, a_game(play, random))
    for _ in range(40):
        agenda.settle(play)
        if play.game.stage == "finished":
            for side in play.game.sides:
                assert max(Counter(job.fighter_id for job in side.jobs).values(), default=1) == 1
                assert sum(job.kind == "work" for job in side.jobs) <= 10
            return "A game"
        if leaving.may_leave(play) and random.random() < 0.1:
            leaving.leave_now(play, random.choice(leaving.may_leave(play)).gang_id)
        step = sequence.current_step(play)
        for side in play.kept_sides if random.random() < 0.2 else ():
            for extra in step.extras(play, side.gang_id):
                extra.action(play)
        agenda.settle(play)
        answer_everything(play, random)
        for side in play.kept_sides if step.sums_up and not play.game.leaving else ():
            go_shopping(play, random, side.gang_id)
            answer_everything(play, random)
        sequence.move_on(play)
    pytest.fail(f"stuck at {play.game.step}")


def settle_a_captive(play, random, fighter_id):
    label = captives.deal_with(play, fighter_id)
    answer_everything(play, random)
    go_shopping(play, random, play.host)
    answer_everything(play, random)
    return label


@pytest.mark.parametrize(("edition", "seed"), [("classic", 1), ("classic", 2), ("modern", 3)])
def test_thirty_games_keep_the_books_and_the_limits(tmp_path, edition, seed):
    random = Random(seed)
    with closing(campaigns.create(tmp_path / "a.necrodesk", "A", edition, "six-step")) as desk:
        desk.random = random
        kept = [found(desk, *gang) for gang in GANGS[edition]]
        desk.do(At(), guests.invite, "Visitors", "cawdor", Guest(1200, 4, 500))
        for _ in range(30):
            desk.do(At(), play_it_out, random)
            for key in kept:
                for captive in [f for f in desk.books.gangs[key].roster if f.captor][:1]:
                    desk.do(At(gang=key), settle_a_captive, random, captive.id)
                gang, play = desk.books.gangs[key], desk.look()
                assert gang.credits == sum(line.credits for line in desk.history(9999, key))
                for fighter in gang.roster:
                    for name, stat in stats(play, fighter).items():
                        kind = stat.characteristic
                        low, high = sorted((fighter.maximums.get(name, kind.best), kind.worst))
                        assert not stat.trend or low <= stat.value <= high, (fighter, name)
        assert len({result.game_id for result in desk.results()}) == 30
