"""A gang's Post-cycle Sequence, through the real window and with typed dice."""

from necrodesk.desk import Desk, campaigns, home
from necrodesk.gui.widgets.lines import Pickable
from necrodesk.rules.common.campaign import calendar
from tests.support.post_cycle import ESCHER, PostCycle


def at_the_cycles_end(player, table):
    player.launch(desk=campaigns.write(home.named("Test"), table.play))
    player.click("End ")
    player.click("Take it: A")


def wounded_escher():
    table = PostCycle([*ESCHER, *["gang-sister"] * 5], ["settlement", "generatorium"], credits=100)
    table.edit("A3", critical=True)
    table.edit("A4", xp=19)
    table.edit("A6", status="captured", captor="D", ransom=40)
    table.play.update_gang("D", credits=0)
    return table.injure("A7", "eye-injury")


def past_the_doc(player):
    at_the_cycles_end(player, wounded_escher())
    player.press("Return", "Return", "Return", "Return")  # The actions, and the Boons.
    player.pick("Pay 80")
    player.dice(1, 5)
    player.press("Y")


def test_nobody_is_told_to_challenge_in_a_cycle_that_has_ended(player):
    table = PostCycle(ESCHER)
    calendar.update_cycle(table.play, order=("A", "D"))
    player.launch(desk=campaigns.write(home.named("Test"), table.play))
    assert "To challenge" in player.text
    player.click("End ")
    assert "To challenge" not in player.text


def test_a_gang_takes_its_sequence_over_two_days(player):
    past_the_doc(player)
    # 100, five at work, two Territories and Reputation 2, less the Doc and the ransom.
    assert player.gang("A").credits == 100 + 75 + 30 + 20 - 80 - 40
    path = player.window.desk.path
    player.quit()
    player.launch(desk=Desk.open(path))
    assert "Paid the Doc 80" in player.text
    player.click("‹ Back")
    assert "+50 credits" in player.text
    player.click("Later")
    assert "Still to finish: the post-cycle sequence of cycle 1." in player.text
    player.click_tab("Campaign")
    assert player.can_click("Begin cycle 2 without 2 gangs")
    player.click("Carry on: A")
    player.click("Next: Doc")
    player.click("Next: Advancements")
    player.dice(4, 5)
    player.pick("Cool")
    player.press("Return", "Return", "Return")
    assert player.can_click("Hire fighter")
    assert [each.status for each in player.gang("A").roster] == ["active"] * 10
    player.click_tab("Campaign")
    assert player.can_click("Begin cycle 2 without 1 gang")


def test_roll_the_rest_stops_for_the_shopping(player):
    at_the_cycles_end(player, PostCycle(territories=["settlement"]))
    player.click("Roll the rest")
    assert "The Trading Post is open, with 2 TP left." in player.text
    assert player.gang("A").credits == 4 * 15 + 15 + 10


def test_an_earlier_answer_is_put_right_and_the_later_ones_stand(player):
    past_the_doc(player)
    player.press("Return")
    player.dice(4, 5)
    player.pick("Cool")
    player.press("Return")
    for _ in range(4):
        player.click("‹ Back")
    player.click("A: Everybody's action", Pickable)
    player.select("Job of A1", "Fit Bionics: A7")  # A7 is taken off work by that.
    player.click("Confirm")
    assert player.problem == ""
    assert "Remove which" in player.asked
    player.press("Return")
    gang = player.gang("A")
    assert (gang.work.steps[0], gang.credits) == ("cycle-trading", 105 - 15 - 50)
    assert (player.fighter("A7").injuries, len(player.fighter("A4").advances)) == ((), 1)
    assert (player.gang("D").credits, gang.market.trade_points) == (40, None)


def test_a_roll_is_put_right_after_the_sequence_is_finished(player):
    past_the_doc(player)
    player.press("Return")
    player.click("Skip")
    player.press("Return", "Return", "Return", "Ctrl+R")
    player.click_row("Finished rolls and choices", "A3: The Doc")
    player.dice(6)
    assert (player.fighter("A3").injuries, player.fighter("A3").status) == ((), "active")
    assert (player.gang("A").work.is_busy, player.problem) == (False, "")
