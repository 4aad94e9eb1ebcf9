"""Allies and Hangers-on, through the window."""

from necrodesk.desk import At, campaigns
from necrodesk.rules.common.sidelines import retainers
from necrodesk.rules.engine import agenda
from tests.support.campaign_files import move_on
from tests.support.finished_games import record
from tests.support.leagues import found


def test_useful_lies_makes_the_waiting_dice_a_six(player, tmp_path):
    desk = campaigns.create(tmp_path / "lies.necrodesk", "Lies", "modern", "dominion")
    ours = found(desk, "Ash", "orlock", ["road-captain", "gunner", "whisper-merchant"])
    theirs = found(desk, "Dust", "escher", ["gang-queen", "gang-sister"])
    at = At(record(desk, [ours, theirs], ours).game)
    while not any(
        retainers.riggings(desk.look(at), each) for each in agenda.due(desk.look(at))[:1]
    ):
        move_on(desk, at)
    player.launch(desk=desk).window.hub.show_game(at.game)
    player.settle()
    player.click("Useful Lies: a 6 (6 left)")
    told = [line.text for line in desk.history()]
    assert "A3: Useful Lies: one D6 is a 6. 5 left" in told
    assert "Ash: Stash +60 (Victory +60)" in told  # The winner of a Stand-off has D6x10.
