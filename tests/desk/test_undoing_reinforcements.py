from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns
from necrodesk.model.asks import Answer
from tests.support import leagues
from tests.support.battles import Battle


class SavedBattle(Battle):
    """The same driver, with every action going through a desk and its file."""

    def __init__(self, desk, scenario, *gangs):
        self.desk, self.scenario = desk, scenario
        self.at = At(desk.challenge(*gangs).game)

    @property
    def play(self):
        return self.desk.look(self.at)

    def do(self, rule, *args):
        self.desk.do(self.at, rule, *args)


@pytest.mark.case("M22")
def test_undo_goes_back_past_a_new_round_and_a_draw_and_redo_brings_the_same_two(tmp_path):
    with closing(
        campaigns.create(tmp_path / "a.necrodesk", "League", "modern", "skirmish")
    ) as desk:
        desk.random = Random(1)
        # A D3 of 3 and three more start, so four of the ten wait. The other gang has nobody over.
        ours = leagues.found(desk, "Ours", "orlock", ["gunner"] * 10)
        theirs = leagues.found(desk, "Theirs", "orlock", ["gunner"] * 2)
        table = SavedBattle(desk, "border-dispute", ours, theirs).start_battle()
        table.end_phase()
        table.next_round()
        while table.game.step != "action":
            table.skip_all()
        table.end_phase()

        def state():
            waiting = {each.name for each in table.game.force(ours) if each.status == "waiting"}
            return table.game.round, waiting

        before = state()
        assert (before[0], len(before[1])) == (2, 4)
        table.answer(Answer(number=2))
        desk.roll_the_rest(table.at, across_steps=False)
        table.next()
        after = state()
        assert (after[0], len(after[1])) == (3, 2)
        for _ in range(3):
            desk.undo()
        assert state() == before
        desk.random = Random(2)
        for _ in range(3):
            desk.redo()
        assert state() == after
