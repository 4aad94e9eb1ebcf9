"""Attacks of the 2026 edition on the tracker, and the inputs that they take."""

import pytest

from necrodesk.desk import At, campaigns, home
from tests.support import attacking
from tests.support.attacking import click_fighter
from tests.support.inspector import overflowing
from tests.support.n26 import Table26
from tests.support.rounds26 import deploy_everybody


def into_battle(player, table, tmp_path):
    player.launch(desk=campaigns.write(tmp_path / "2026.necrodesk", table.play))
    player.window.workspace.hub.do(At(), deploy_everybody, ("A", "D"))
    player.click_tab("Battle")
    return player


@pytest.fixture
def battle(player, tmp_path):
    table = Table26().gang("A", ["gang-queen", "gang-sister", "gang-sister"])
    table.gang("D", ["forge-boss", "bruiser", "bruiser"])
    table.arm("A1", "plasma-pistol", "power-sword", "refractor-field").arm("A2", "boltgun")
    table.arm("A3", "frag-grenades", "chainsword").arm("D1", "renderizer-serrated-axe", "stub-gun")
    return into_battle(player, table, tmp_path)


def row(player, name):
    return player.row(f"Crew of {name[0]}", name)


def test_a_shot_takes_four_inputs_and_a_jam_one_more(battle):
    with battle.at_most(4):
        attacking.set_up(battle, "A2", "", "D2")
        shown = attacking.numbers(battle)
        assert list(shown) == [
            "To hit",
            "Firepower",
            "Ammo",
            "To wound",
            "Save",
            "Damage",
            "Injury dice",
        ]
        assert shown["Injury dice"].startswith("2 dice")
        assert attacking.odds(battle).endswith("takes out 12%")
        assert overflowing(battle) == []
        battle.press("F")
    assert "Injured" in row(battle, "D2")
    assert "Suppressed" in row(battle, "D2")

    battle.press("Ctrl+Z")
    assert "Injured" not in row(battle, "D2")
    attacking.set_up(battle, "A2", "", "D2")
    battle.press("C")
    assert attacking.numbers(battle)["Save"] == "5+ · Armour 6+, AP −1, cover +2"
    battle.press("J", "X")
    assert "Boltgun is jammed" in battle.history()


def test_a_natural_one_turns_a_plasma_pistol_on_its_bearer(battle):
    attacking.set_up(battle, "A1", "", "D1")
    assert overflowing(battle) == []
    battle.press("T", "X")
    assert "To wound (S 5 on T 3)" in battle.asked


def test_a_close_combat_is_reported_in_initiative_order(battle):
    attacking.set_up(battle, "D1", "Fight: Rend", "A1")
    assert overflowing(battle) == []
    assert not battle.can_click("Miss")
    battle.click("Begin: A1 strikes first")
    battle.pick("Power sword")
    assert attacking.numbers(battle)["Attacks · A1 · Power sword"].startswith("1")
    battle.press("W")
    assert attacking.numbers(battle)["Attacks · D1 · Renderizer serrated axe"].startswith("3")
    battle.press("S", "N")  # The refractor field did not roll a 1.
    assert "Seriously Injured" in row(battle, "A1")
    assert 'May Consolidate 3"' in battle.history()


def test_a_grenade_scatters_dice_by_dice(battle):
    attacking.set_up(battle, "A3", "", "D2")
    click_fighter(battle, "D3")
    battle.click("Dice by dice")
    battle.dice(2, 3, 5, 1)  # A miss, out of grenades, and a Hit with a 1.
    assert "Whom does the Frag grenades touch?" in battle.asked
    assert "drops on the firer" in battle.history()


def test_the_most_buttons_fit_at_the_largest_text(player, tmp_path):
    home.keep_settings(text="150")
    table = Table26().gang("A", ["gang-queen"]).gang("D", ["forge-boss"])
    table.arm("A1", "warpstorm-bolter", "plasma-pistol", "two-handed-hammer")
    into_battle(player, table, tmp_path)
    for weapon in ("Warpstorm", "Fight: Plasma", "Fight: Two"):
        attacking.set_up(player, "A1", weapon, "D1")
        assert overflowing(player) == []
        player.press("Escape")


def test_a_jam_is_taken_back_by_hand(battle):
    attacking.set_up(battle, "A2", "", "D2")
    battle.press("J", "X")
    click_fighter(battle, "A2")
    assert "Boltgun" in row(battle, "A2")
    battle.press("C")
    battle.menu("Loaded: Boltgun")
    assert "Boltgun" not in row(battle, "A2")
