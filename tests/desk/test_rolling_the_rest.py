"""Rolling the rest takes a short cut past the tasks that are waiting, which must change nothing."""

from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import campaigns, chance
from necrodesk.rules.engine import agenda
from tests.support.campaign_files import move_on, play_a_game


@pytest.fixture
def at_experience(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        desk.random = Random(1)
        at = play_a_game(desk, until="postgame")
        while desk.game(at.game).step != "experience":
            move_on(desk, at)
        return desk.look(at)


def dice(seed):
    random = Random(seed)
    return lambda waiting: chance.decide(random, waiting.ask, None)


def test_it_ends_as_rolling_one_at_a_time_does_and_runs_each_task_only_a_few_times(
    at_experience, monkeypatch
):
    runs, replay = [], agenda.replay
    monkeypatch.setattr(agenda, "replay", lambda *args: runs.append(1) or replay(*args))
    for seed in range(3):
        together, singly, decide = at_experience.fork(), at_experience.fork(), dice(seed)
        while rollable := list(filter(agenda.can_be_rolled, agenda.due(singly))):
            agenda.answer(singly, rollable[0].ticket, decide(rollable[0]))
        runs.clear()
        agenda.roll_the_rest(together, dice(seed), across_steps=False)
        assert (together.game, together.gangs) == (singly.game, singly.gangs)
        assert (together.moves, together.lines) == (singly.moves, singly.lines)
        assert len(together.moves) > 10
        assert len(runs) < 5 * len(together.moves)
