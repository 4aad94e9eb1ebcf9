"""A classic charge and a grenade, in the window and with real dice."""

from necrodesk.desk import At
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.hiring import copy_item
from tests.support import attacking, leagues

OURS, THEIRS = "Crew of Nightshade", "Crew of Ironsides"


def hand_over(play, gang_id, number, goods):
    fighter = play.gangs[gang_id].roster[number - 1]
    gear.receive(play, gang_id, fighter.id, copy_item(play, goods, 10))
    return "A gift"


def start_a_gang_fight(player):
    """Besides their knives, N4 has a club, I4 a sword and N3 frag grenades."""
    player.launch().click("New campaign")
    player.type("League")
    player.click_row("Edition", "Classic, from 1995")
    player.click("Create")
    desk = player.window.desk
    ours = leagues.found(desk, "Nightshade", "escher", leagues.ten_of("escher")[:5])
    theirs = leagues.found(desk, "Ironsides", "goliath", leagues.ten_of("goliath")[:5])
    desk.do(At(gang=ours), hand_over, ours, 4, "club")
    desk.do(At(gang=ours), hand_over, ours, 3, "frag-grenades")
    desk.do(At(gang=theirs), hand_over, theirs, 4, "sword")
    player.restart()
    player.click_tab("Campaign")
    player.click("Start a game")
    player.press("Q", "Return")
    player.dice(6, 1)


def test_a_charge_is_parried_and_followed_up_and_a_grenade_scatters(player):
    start_a_gang_fight(player)
    player.click_row(OURS, "N4")
    player.press("A")
    player.click_row(THEIRS, "I4")
    assert attacking.is_on(player, "Charging")
    assert "takes out" in attacking.odds(player)
    player.click("Dice by dice")
    assert "Attack dice of N4" in player.asked
    player.dice(6, 5)
    player.dice(4, 2)
    assert "Does I4 parry N4's 6?" in player.asked
    player.pick("Yes")
    player.dice(2)  # 5 + 3 + 1 for the charge, against 4 + 3.
    assert "To wound (S 4 on T 3)" in player.asked
    player.dice(3)
    player.dice(2)
    assert "Out of Action" in player.row(THEIRS, "I4")
    assert 'May follow up 2"' in player.text

    player.click_row(OURS, "N3")
    player.press("A")
    player.click_row(THEIRS, "I1")
    player.click("Dice by dice")
    player.dice(2)
    assert "Artillery dice" in player.asked
    player.dice(6)
    assert 'bounces 3"' in player.text
    assert "Whom does the Frag grenades touch?" in player.asked
