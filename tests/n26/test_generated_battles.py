"""Every Deployment, Objective and Crew together, each battle played to its own end."""

from itertools import product
from random import Random

import pytest

from necrodesk.model.asks import Answer
from necrodesk.rules.common import games
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.prebattle import side_jobs
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.answers import default_answer
from tests.support.battles import any_answer
from tests.support.core_campaign import Campaign26
from tests.support.random_play import SEED

FACES = range(1, 7)
ESCHER = ["gang-queen", "gang-sister", "little-sister"]
GOLIATH = ["forge-tyrant", "bruiser"]
MOST_MOVES = 300


def cut_somebody_down(play, random):
    present = [each.id for each in play.game.models.values() if each.on_battlefield]
    if present:
        status = random.choice(["out_of_action", "out_of_action", "seriously_injured"])
        commands.set_status(play, random.choice(present), status)


def play_a_battle(play, random, faces):
    """Nobody ends it by hand. `faces` has the dice for the tables, by their ids."""

    def decide(due):
        if due.ask.key in faces:
            return Answer(faces=(faces[due.ask.key],))
        if due.ask.key == "hire":
            return default_answer(due.ask)
        return any_answer(random, due.ask)

    games.challenge(play, ("A", "D"), "2025-01-02", False)
    fought_in = 0
    for _ in range(MOST_MOVES):
        agenda.settle(play)
        game = play.game
        if game.stage == "finished":
            return
        if agenda.due(play):
            agenda.roll_the_rest(play, decide, across_steps=False)
        elif game.step == "action" and game.round > fought_in:
            fought_in = game.round
            for _ in range(3):
                cut_somebody_down(play, random)
        else:
            agenda.next_step(play)
    raise AssertionError(f"stuck at {game.step} of round {game.round}")


def check_the_pay(play, gang_id):
    """In Occupation: 2D3×10 for a win, or else D3×10, and D3×10 for a Side Job."""
    gang = play.gangs[gang_id]
    has_won = play.game.outcome.winner == gang_id
    dice = 1 + has_won + side_jobs.finished(play, gang_id)
    assert 10 * dice <= gang.credits - 100 <= 30 * dice
    assert gang.credits - 100 == sum(line.credits for line in play.lines if line.gang_id == gang_id)
    assert gang.reputation == 1 + has_won


@pytest.mark.parametrize("objective", FACES)
def test_every_generated_battle_ends_and_balances_its_books(objective):
    tables = {"core": Campaign26(1, ESCHER, GOLIATH)}
    tables["skirmish"] = Campaign26(0, ESCHER, GOLIATH, system="skirmish")
    winners = set()
    for deployment, crew in product(FACES, repeat=2):
        before = tables["core" if deployment == crew else "skirmish"].play
        play = before.fork()
        faces = {"deployment": deployment, "objective": objective, "crew": crew}
        play_a_battle(play, Random(f"{SEED} {faces}"), faces)
        assert {key: play.game.rolled[key].low for key in faces} == faces
        winners.add(play.game.outcome.winner)
        for gang_id in "AD":
            if play.is_campaign:
                check_the_pay(play, gang_id)
            else:
                assert play.gangs[gang_id].fighters == before.gangs[gang_id].fighters
                assert play.gangs[gang_id].credits == 100
    assert winners >= {"A", "D"}
