"""A cycle of an Ash Wastes campaign through the real window, with typed dice."""

from random import Random

from necrodesk.desk import campaigns, home
from tests.stories.test_campaigns import roll_until, settle_up
from tests.stories.test_house_rules import KEEP, look_up
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.leagues import found


def test_from_the_first_sections_to_the_next_cycles_trade(player):
    desk = campaigns.create(home.named("Roads"), "Roads", "modern", "ash-wastes")
    desk.random = Random(3)
    found(desk, "Outriders", "orlock", ORLOCKS)
    found(desk, "Nightshade", "escher", ESCHERS)
    player.launch(desk=desk).click_tab("Campaign")
    player.click("Begin cycle 1")
    player.dice(1, 1)  # Crater's Shadow
    player.dice(1, 2)  # Grave Run
    player.dice(3, 4)
    player.dice(2)
    player.dice(3, 4)  # Ore Road
    player.dice(3, 5)  # Ore Pass
    settle_up(player)
    player.click_tab("Map", "Campaign pages")
    assert player.gang("Outriders").credits == 645 + 70 + 20
    assert "Ore Road route: Rare goods are 2 less rare" in player.text
    assert "Shadows Ridge" not in player.text

    player.click("Start a game")
    player.click("Make the challenge")
    player.pick("Storm Road")
    for _ in range(20):
        if "Near Wastes scenarios" in player.asked:
            break
        player.press("Return")
    player.dice(4)  # Settlement Showdown
    player.dice(6, 6)  # Sunken Ruins
    player.dice(1, 1)  # Thermal Thunder
    for _ in range(40):
        if player.tab == "Battle":
            break
        player.press("Return")
    player.dice(6, 1)
    player.click_row("Crew of Outriders", "O2")
    assert "Sunken Ruins" in player.text
    player.click("Battle…")
    player.menu("End now: Outriders won")
    player.click("On to")
    roll_until(player, "Finish the game")
    player.click("Finish the game")

    player.click_tab("Campaign")
    player.click("Begin cycle 2")
    settle_up(player)
    assert "Shadows Ridge: Pays 3D6×10" in player.text
    assert "Storm Road · Outriders" in player.find("Map of the roads").accessibleDescription()
    assert any("Shadows Ridge pays" in each for each in map(str, desk.history(200)))

    look_up(player, "Shadows Ridge", "Shadows Ridge")
    player.click("Change…")
    player.fill("Income Boon for the Law Abiding, amount", "6D6x10")
    player.click(KEEP)
    player.click_tab("Campaign")
    assert "Shadows Ridge: Pays 6D6×10" in player.text
