"""Vehicles of the 2023 edition on the tracker, with real dice."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from necrodesk.cli import necrodesk
from necrodesk.desk import At, campaigns
from tests.support.attacking import click_fighter, numbers
from tests.support.rounds26 import deploy_everybody
from tests.support.table import Table
from tests.support.vehicles import add_vehicle


@pytest.fixture
def battle(player, tmp_path):
    """Nine fighters and a vehicle a side, in round 1's Action phase."""
    table = Table("dominion").gang("A", 9).gang("D", 9)
    table.give("A2", "plasma-gun", 0)
    table.give("A3", "axe", 0)
    table.give("D2", "wasters-dirtbike", 0)
    add_vehicle(
        table,
        "A",
        "AV",
        "rockgrinder",
        parts=("ram", "glys-injector", "wheel-scythes"),
        weapons=("heavy-stubber",),
    )
    add_vehicle(table, "D", "DV", parts=("ablative-armour",))
    player.launch(desk=campaigns.write(tmp_path / "wastes.necrodesk", table.play))
    player.window.workspace.hub.do(At(), deploy_everybody, ("A", "D"))
    player.click_tab("Battle")
    return player


def row(player, name):
    return player.row(f"Crew of {name[0]}", name)


def test_a_shot_at_a_vehicles_side_and_its_end_phase(battle):
    click_fighter(battle, "A2")
    battle.press("A")
    click_fighter(battle, "DV")
    battle.press("I")
    assert "S 5 against T 4, Side" in numbers(battle)["To wound"]
    battle.press("W")
    battle.dice(5)
    battle.dice(1, 4)
    battle.press("Return")
    battle.dice(1, 2)
    battle.dice(4)
    battle.dice(2)
    battle.press("Return")
    assert "Low power" in row(battle, "DV")
    with battle.at_most(2):
        click_fighter(battle, "DV")
        battle.press("P")
    battle.press("F")
    assert "Restart test" in battle.text
    battle.press("A")
    assert battle.problem == "DV has no weapon that its crew can fire."


def test_a_ram_and_a_vehicles_own_shot(battle):
    click_fighter(battle, "AV")
    battle.press("A")
    click_fighter(battle, "D2")
    assert "Initiative, or is knocked down" in numbers(battle)["Mounted"]
    assert "Remember Unwieldy" not in battle.text
    battle.press("X")
    click_fighter(battle, "AV")
    battle.press("D")
    battle.menu("Ram")
    battle.dice(3)
    battle.pick("DV")
    battle.press("Return")
    battle.pick("Rear")
    assert "To wound (S 5 on T 4)" in battle.text


def test_the_odds_command_takes_a_facing(tmp_path):
    table = Table("dominion").gang("A", 1).gang("D", 1)
    table.give("A1", "autogun", 0)
    add_vehicle(table, "D", "DV", "rockgrinder")
    path = tmp_path / "wastes.necrodesk"
    campaigns.write(path, table.play).close()

    def odds(target, *options):
        return CliRunner().invoke(necrodesk, ["odds", str(path), "A1", "Autogun", target, *options])

    # A hit on 4+, then a 6 to wound and a failed 4+ save for each of 1, 2 or 3 hits.
    none = Fraction(11, 12)
    unsaved = (1 - (3 * none + 2 * none**2 + none**3) / 6) / 2
    assert json.loads(odds("DV", "--facing", "rear", "--json").output)["unsaved"] == str(unsaved)
    assert "Wrecked" in odds("DV").output
    assert "--facing is for a vehicle" in odds("D1", "--facing", "side").exception.args[0]
