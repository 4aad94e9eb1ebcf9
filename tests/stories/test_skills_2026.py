"""Skills and wargear of the 2026 edition on the tracker."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from necrodesk.desk import At, campaigns
from necrodesk.gui.battle.attack_numbers import Tile
from necrodesk.gui.widgets.shelves import Shelf
from tests.support import attacking
from tests.support.gifted26 import Gifted
from tests.support.inspector import overflowing
from tests.support.rounds26 import deploy_everybody


@pytest.fixture
def battle(player, tmp_path):
    table = Gifted(
        "marksman precision-shot overwatch lasgun hotshot-las-pack stimm-slug-stash clamber",
        "nerves-of-steel refraction-cloak mesh-armour counter-attack fearsome",
        "perfect-strike headbutt bull-charge chainsword jump-booster",
        ready=False,
    )
    player.launch(desk=campaigns.write(tmp_path / "2026.necrodesk", table.play))
    player.window.workspace.hub.do(At(), deploy_everybody, ("A", "D"))
    player.click_tab("Battle")
    return player


def test_a_shot_names_the_skills_and_the_gear_of_both(battle):
    attacking.set_up(battle, "A1", "", "D1")
    shown = attacking.numbers(battle)
    assert "Marksman" in shown["To hit"]
    assert "Refraction cloak" in shown["To hit"]
    assert shown["To wound"].startswith("3+")
    assert shown["Precision Shot"].startswith("6+")
    assert shown["Nerves of Steel"].endswith("or is Suppressed")
    assert overflowing(battle) == []


def test_a_crowded_side_panel_cuts_through_no_line(battle):
    attacking.click_fighter(battle, "A1")
    battle.click("Stimm-slug stash")
    attacking.set_up(battle, "A2", "", "D1")
    cut = [each for each in battle.visible(Shelf) if each.height() < each.wanted(each.width())]
    assert cut
    for shelf in cut:
        view = shelf.scroll_area.viewport()
        for label in view.findChildren(QLabel):
            shown = view.height() - label.mapTo(view, QPoint()).y()
            if label.isVisible() and 0 < shown < label.height():
                assert shown % label.fontMetrics().lineSpacing() == 0, label.text()


def test_a_perfect_strike_is_one_tick(battle):
    attacking.set_up(battle, "A2", "", "D1")
    assert attacking.odds(battle)
    attacking.more(battle, "Perfect Strike")
    tiles = [each.accessibleDescription() for each in battle.visible(Tile)]
    assert [each.split()[0].rstrip(".,:") for each in tiles[:2]] == ["1", "2+"]
    assert overflowing(battle) == []


def test_a_fighters_own_action_is_offered_once_it_is_selected(battle):
    attacking.click_fighter(battle, "A1")
    battle.click("Stimm-slug stash")
    assert "Unused: A1" not in battle.text
    attacking.set_up(battle, "D1", "", "A1")
    assert "S 3 against T 5" in [
        each.accessibleDescription()[-15:] for each in battle.visible(Tile)
    ]
