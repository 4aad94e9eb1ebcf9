"""An edition and a system that the package knows nothing of, played through the real window."""

import pytest
from PySide6.QtWidgets import QPushButton

from necrodesk.gui.battle.fighter_bar import FighterBar
from necrodesk.rules import rulesets
from tests.invented.edition import SCRAP
from tests.invented.system import DROUGHT
from tests.support import attacking, inspector
from tests.support.paper import text_of

RATS, MOTHS = "Crew of Rats", "Crew of Moths"
TABS = ("Campaign", "Gangs", "Pre-battle", "Battle", "Post-game", "Rules")


@pytest.fixture(autouse=True)
def listed_in_rulesets(monkeypatch):
    monkeypatch.setitem(rulesets.EDITIONS, SCRAP.id, SCRAP)
    monkeypatch.setitem(rulesets.SYSTEMS, DROUGHT.id, lambda: DROUGHT)


def found(player, name, boss, machine):
    player.command("New gang")
    player.type(name)
    player.click("Create")
    player.click("Hire fighter")
    player.click_row("Fighter types", "Boss")
    assert "Grit" in player.text
    assert "Hull" not in player.text
    player.type(boss)
    player.press("Return")
    player.type("sling")
    player.press("Return", "Esc")
    player.click("Hire fighter")
    player.click_row("Fighter types", "Clanker")
    player.type(machine)
    player.click("Hire only")
    assert "110 credits left" in player.text  # 300 − 100 − 10 − 80
    player.click("Finish")


def start_a_campaign(player):
    player.launch().click("New campaign")
    player.type("The last well")
    player.click_row("Edition", "Scrap")
    player.click_row("Played as", "Drought")
    player.click("Create")
    found(player, "Moths", "Flit", "Bucket")
    found(player, "Rats", "Nib", "Kettle")
    player.click_tab("Campaign")
    player.click("Begin day 1")


def visit_every_tab(player):
    here = player.tab
    for tab in (*TABS, here):
        player.click_tab(tab)
        assert player.problem == ""
        assert inspector.faults(player) == []


def start_a_battle(player):
    player.click("Start a game")
    player.click("Make the challenge")
    player.click("Next: Scenario")
    player.pick("Scuffle")
    player.click("Next: Choose crews")
    player.press("Return", "Return")
    player.click("Next: Deployment")
    assert "Take a corner each." in player.text
    player.click("Start the battle")
    player.dice(6, 1)


def buttons(player):
    return [
        each.accessibleName() for each in player.visible(FighterBar)[0].findChildren(QPushButton)
    ]


def fight_the_first_bout(player):
    assert "Bout 1 of 2" in player.text
    assert "Rats to activate" in player.text
    player.click_row(MOTHS, "Bucket")
    assert buttons(player) == ["Activate", "Dent"]
    player.press("D")
    assert "Wounded, 3 left" in player.text  # of Hull 4
    player.click_row(MOTHS, "Flit")
    assert buttons(player) == ["Activate", "Attack…", "Daze", "Bruise", "More…"]
    player.press("D")
    assert "Dazed" in player.row(MOTHS, "Flit")
    player.click("Breather")
    assert "Grit test (8)" in player.asked
    player.dice(5, 4)
    assert "Dazed" in player.row(MOTHS, "Flit")
    player.click("Start bout 2")


def throw_at_flit(player, face):
    player.click_row(RATS, "Nib")
    player.press("A")
    assert "Sting 2" in player.text
    attacking.click_fighter(player, "Flit")
    player.click("Dice by dice")
    assert "Aim test (4)" in player.asked
    player.dice(face)


def fight_the_second_bout(player):
    player.dice(1, 6)
    assert "Moths to activate" in player.text
    throw_at_flit(player, 5)
    assert "Dazed" in player.row(MOTHS, "Flit")
    player.restart()
    throw_at_flit(player, 4)  # Sting 2 takes all of her Vim 2.
    assert "Floored" in player.row(MOTHS, "Flit")
    player.click("Breather")
    assert "Rats won" in player.text
    player.click("On to the post-game")


def draw_water(player):
    assert "At the well" in player.text
    player.dice(5)
    player.click("Finish the game")


def end_the_day(player):
    player.click_tab("Campaign")
    player.click("End day 1")
    assert "Moths: Thirst" in player.asked
    player.dice(1)
    player.restart()
    assert "Rats: Thirst" in player.asked
    player.dice(2)
    assert player.can_click("Begin day 2")


def printed(player, layout, folder):
    path = folder / f"{layout}.pdf"
    player.click_row("Layout", layout)
    player.click("Save PDF…")
    player.choose_file(path)
    return text_of(path)


def test_it_is_played_from_founding_to_the_end_of_a_cycle(player):
    start_a_campaign(player)
    visit_every_tab(player)
    start_a_battle(player)
    fight_the_first_bout(player)
    visit_every_tab(player)
    fight_the_second_bout(player)
    draw_water(player)
    end_the_day(player)
    visit_every_tab(player)
    assert player.gang("Moths").resource("water") == 0
    assert player.gang("Rats").resource("water") == 3  # 5 drawn, and 2 drunk
    player.click_tab("Gangs")
    player.click_row("Gangs", "Rats")
    assert "2 fighters · 3 Water" in player.text


def test_its_cards_and_sheets_have_its_own_columns(player, tmp_path):
    start_a_campaign(player)
    player.click_tab("Gangs")
    player.press("Ctrl+P")
    cards = printed(player, "Fighter cards", tmp_path)
    assert "Aim4Grit8Vim2" in cards.replace(" ", "")
    assert "Aim2Hull4" in cards.replace(" ", "")
    assert 'Weapon Throw Sting Quirks Sling 9" 2' in cards
    assert "Plates" in cards
    roster = printed(player, "Roster sheet", tmp_path)
    assert "Urchin Aim Grit Vim Pockets Worth" in roster
    assert "Machine Aim Hull Pockets Worth" in roster
    assert "Water" in roster
    game = printed(player, "Game sheet", tmp_path)
    assert "Each Dazed urchin tests Grit." in game
    for word in ("Sv", "Wounds", "Flesh", "Ammo"):
        assert word not in cards + roster + game


def test_the_rules_tab_and_the_sheet_of_keys_are_its_own(player):
    start_a_campaign(player)
    player.press("Ctrl+K")
    player.type("dazed")
    assert "A Dazed urchin gets up by passing a Grit test." in player.text
    player.press("Shift+F1")
    assert "Bruise\nU" in player.text
    assert "Flesh Wound" not in player.text
