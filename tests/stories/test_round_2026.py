"""A round of the 2026 edition on the tracker, with real dice, and the inputs that it takes."""

import pytest
from PySide6.QtWidgets import QPushButton

from necrodesk.desk import At, campaigns, home
from necrodesk.gui.battle.fighter_bar import FighterBar
from necrodesk.sheets.attack_view import KEYS
from tests.support.attacking import click_fighter
from tests.support.n26 import Table26
from tests.support.rounds26 import deploy_everybody

ESCHER = ["gang-queen", "gang-matriarch", *["gang-sister"] * 7, "little-sister"]


@pytest.fixture
def battle(player, tmp_path):
    """Ten a side, in round 1's Action phase."""
    table = (
        Table26().gang("A", ESCHER).gang("D", ["tauros-venator", *["orlock-gunner"] * 9], "orlock")
    )
    for number in range(2, 7):
        table.arm(f"A{number}", "lasgun").arm(f"D{number}", "autogun")
    player.launch(desk=campaigns.write(tmp_path / "2026.necrodesk", table.play))
    hub = player.window.workspace.hub
    hub.do(At(), deploy_everybody, ("A", "D"))
    player.click_tab("Battle")
    return player


def row(player, name):
    return player.row(f"Crew of {name[0]}", name)


def test_statuses_and_a_takedown_with_credit_are_as_quick_as_in_2023(battle):
    with battle.at_most(2):
        click_fighter(battle, "A3")
        battle.press("P")
    assert "Suppressed" in row(battle, "A3")
    with battle.at_most(2):
        click_fighter(battle, "D1")
        battle.press("F")
    assert "Damaged" in row(battle, "D1")
    with battle.at_most(3):
        click_fighter(battle, "D2")
        battle.press("S")
        battle.type("3")
    assert "Seriously Injured" in row(battle, "D2")
    click_fighter(battle, "A3")
    battle.press("Space")
    assert "A3: 1 action: Move, Engage, Shoot" in battle.text
    battle.press("D")
    battle.menu("Coup de Grace")
    battle.dice(3)
    battle.dice(3)
    assert "Out of Action" in row(battle, "D2")


def test_recovery_nerve_and_the_end_phase_with_real_dice(battle):
    click_fighter(battle, "A3")
    battle.press("S", "Return")
    with battle.at_most(6):
        click_fighter(battle, "A3")
        battle.press("Space")
        battle.press("Return")
        battle.press("Return")
        battle.press("O", "O")
    assert "Out of Action" in row(battle, "A3")
    battle.press("N")
    battle.pick("A4")
    battle.press("Return")
    assert "Needs 6 or less" in battle.text
    battle.dice(6, 5)
    assert "Suppressed" in row(battle, "A4")
    assert "A holds on 8 or less" in battle.text
    with battle.at_most(6):
        battle.press("E")
        battle.press("Return")
        battle.dice(4, 5)
        battle.pick("A10")
        battle.press("E")
    assert "Fled" in row(battle, "A10")
    assert "Suppressed" not in row(battle, "A4")


def attack(player, attacker, target, *outcomes, cover=False):
    click_fighter(player, attacker)
    player.press("A")
    click_fighter(player, target)
    if cover:
        player.press("C")
    for outcome in outcomes:
        player.press(KEYS[outcome])
    if "Nerve checks" in player.asked:
        player.press("Return")


def test_a_round_of_twenty_activations_takes_at_most_105_inputs(battle):
    with battle.at_most(105):
        for number in (2, 3, 4):
            attack(battle, f"A{number}", f"D{number}", "miss", cover=True)
            attack(battle, f"D{number}", f"A{number}", "miss", cover=True)
        attack(battle, "A5", "D5", "pinned")
        attack(battle, "D5", "A5", "miss")
        attack(battle, "A6", "D9", "seriously_injured")
        attack(battle, "D6", "A6", "out_of_action")
        attack(battle, "A7", "D7", "miss", "miss")
        attack(battle, "D8", "A8", "miss", "miss")
        for name in ("A1", "D1", "A8", "D7", "A9", "D10", "A10", "D9"):
            click_fighter(battle, name)
            battle.press("Space")
        battle.press("Return", "Return", "F", "S", "E")
        battle.dice(1, 1)
        battle.press("E")
    game = battle.window.workspace.hub.game_on("Battle")
    assert (game.round, len(game.deeds)) == (2, 2)
    assert [game.models[name].status for name in ("D5", "D9", "A8")] == [
        "active",
        "active",
        "engaged",
    ]


def test_a_gun_is_emptied_by_hand_and_reloaded_as_an_action(battle):
    click_fighter(battle, "D2")
    battle.press("C")
    battle.menu("Out of Ammo: Autogun")
    assert "Autogun empty" in row(battle, "D2")
    battle.press("U")
    assert "empty" not in row(battle, "D2")
    assert "D2: 1 action: Move" in battle.text


@pytest.fixture
def largest_text():
    home.keep_settings(text="150")


@pytest.mark.usefixtures("largest_text")
@pytest.mark.parametrize("name", ["A1", "D1"])
def test_every_button_under_the_card_is_whole_with_the_largest_text(battle, name):
    click_fighter(battle, name)
    (bar,) = battle.visible(FighterBar)
    for button in battle.visible(QPushButton):
        if bar.isAncestorOf(button):
            assert button.visibleRegion().boundingRect() == button.rect()
            assert button.width() >= button.minimumSizeHint().width()
