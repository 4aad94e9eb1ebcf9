"""A game of the 2026 edition in the window: rolled for, scored, and recorded from paper."""

import pytest
from msgspec.structs import replace

from necrodesk.desk import At, campaigns
from necrodesk.rules.common.prebattle import side_jobs
from tests.support.n26 import Table26
from tests.support.record_form import name_winner, take_down

ESCHER = ["gang-queen", "gang-matriarch", *["gang-sister"] * 6, "little-sister", "little-sister"]


@pytest.fixture
def two_of_ten(player, tmp_path):
    table = Table26("core").gang("Vipers", ESCHER).gang("Dust Kings", 10)
    table.play.gangs["Dust Kings"] = replace(table.play.gangs["Dust Kings"], colour=1)
    return player.launch(desk=campaigns.write(tmp_path / "ours.necrodesk", table.play))


def the_game(player):
    desk = player.window.desk
    return desk.look(At(next(iter(desk.books.games))))


def test_a_scenario_is_rolled_or_picked_and_its_objective_is_scored(two_of_ten):
    player = two_of_ten
    player.click_tab("Pre-battle")
    with player.at_most(15):
        player.press("Return", "Return")
        player.dice(4)
        player.click_row("Results", "King of the Hive")
        player.dice(5, 5, 3)
        player.press("R")
        sketch = player.find("A sketch of the deployment zones").accessibleDescription()
        player.press("Return")
    assert sketch == 'Vipers: 12" or more from the centre\nDust Kings: within 6"'
    player.dice(6, 1)
    player.click("Graffiti")
    with player.at_most(3):
        player.click("End phase")
        player.pick("Vipers2")
        player.press("Return")
    assert "VP: 1 · Side Jobs done: 1" in player.text


def test_a_generated_game_is_recorded_within_the_budget(two_of_ten):
    player = two_of_ten
    player.click_tab("Pre-battle")
    with player.at_most(22 + 2):  # Two of the scenario's questions are answered.
        player.click("Record a game")
        player.type("King")
        player.press("Tab")
        for number in "1234":
            take_down(player, f"Dust Kings{number}", by=f"Vipers{number}")
        name_winner(player, "Vipers")
        player.click("Side Job done · Dust Kings: Yes")
        player.click("Held an objective · Vipers: Vipers5")
        player.select("Side Job of Dust Kings", "The Package")
        player.click("Record it")
    play = the_game(player)
    assert (play.game.stage, play.scenario.name) == ("postgame", "King of the Hive")
    assert side_jobs.in_words(play, play.game.sides[1]) == "The Package: done"


def test_tactics_are_rolled_and_corrected_on_the_gangs_tab(two_of_ten):
    player = two_of_ten
    player.click_tab("Gangs")
    player.click_tab("Tactics", "Parts of the gang")
    player.click("Roll a tactic")
    player.dice(4, 1)
    assert player.row("Entries", "Last Gasp")
    player.click("Correct them")
    player.click_row("Deck", "Crossfire")
    player.click("Keep these")
    assert [each.name for each in player.gang("Vipers").deck] == ["Last Gasp", "Crossfire"]
    assert "Last Gasp" not in player.history()
