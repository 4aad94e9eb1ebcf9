"""The 2026 core campaign through the real window."""

from random import Random

from necrodesk.desk import At, Desk, campaigns, home
from necrodesk.rules.common.campaign import running
from tests.stories.test_campaigns import roll_until, settle_up
from tests.support.core_campaign import ESCHERS, GOLIATHS
from tests.support.leagues import found


def to_the_first_round(player):
    """Of King of the Hive, with everybody in the crews."""
    for _ in range(60):
        if player.tab == "Battle":
            break
        if "Objective" in player.asked:
            player.dice(1)
        elif "Crew" in player.asked and "oll" in player.asked:
            player.dice(2)
        else:
            player.press("Return")
    player.dice(6, 1)


def test_from_the_pool_to_a_ransom_and_on_into_the_next_campaign(player):
    following = campaigns.create(home.named("Next"), "Next", "2026", "core")
    home.note_opened(following.path, "Next")
    following.close()
    desk = campaigns.create(home.named("League"), "League", "2026", "core")
    desk.random = Random(3)
    found(desk, "Nightshade", "escher", ESCHERS)
    found(desk, "Rivets", "goliath", GOLIATHS)
    player.launch(desk=desk).click_tab("Campaign")
    player.click("Begin cycle 1")
    settle_up(player)
    player.click_tab("Territories", "Campaign pages")
    assert sum("Unclaimed" in each for each in player.rows("Territories")) == 6

    player.click("Start a game")
    player.click("Make the challenge")
    to_the_first_round(player)
    player.click_row("Crew of Rivets", "R2")
    player.press("O")
    player.pick("N1")
    player.dice(6, 1)  # Captured
    player.click("Battle…")
    player.menu("End now: Nightshade won")
    player.click("On to")
    player.dice(3, 4)
    roll_until(player, "Finish the game")
    assert "Took 1 enemy Out of Action" in player.text
    player.click("Finish the game")
    assert (len(player.gang("Nightshade").territories), player.fighter("N1").xp) == (3, 65)
    player.click_tab("Campaign")
    player.click_tab("Captives", "Campaign pages")
    assert "Ransom 40" in player.row("Captives", "R2")

    player.window.hub.do(At(), running.end_campaign)
    player.click_tab("Triumphs", "Campaign pages")
    player.click("Mark as Enduring…")
    player.menu("Nightshade endures")
    player.click("Copy to the next campaign…")
    player.select("Gang", "Nightshade")
    player.click("Copy")
    player.quit()
    player.launch(desk=Desk.open(home.named("Next"))).click_tab("Gangs")
    player.click("Settle now")
    player.pick("Warmonger", "N2", "N3")
    player.press("Return")
    gang = player.gang("Nightshade")
    assert [(each.name, each.category) for each in gang.roster] == [
        ("N2", "leader"),
        ("N3", "ganger"),
    ]
    assert (gang.credits, gang.reputation) == (1000 - 100 - 40, 3)
