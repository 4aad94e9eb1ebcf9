"""A week of Law and Misrule through the real window, with real cards and dice."""

from tests.stories.test_any_house_rule import change
from tests.stories.test_campaigns import league, roll_until


def until_asked(player, words):
    for _ in range(30):
        if words in player.asked:
            return
        player.press("Return")
    raise AssertionError(f"never asked “{words}”: {player.asked}")


def test_a_week_from_the_deal_to_a_change_of_sides(player):
    league(player, "law-and-misrule")
    player.click("Begin week 1")
    player.pick("Law Abiding")
    player.pick("Narco-Distribution", "Out-Hive Smuggling Routes")
    player.pick("Outlaw", "Witch Seeking", "Caravan Route Control", "Rivets")
    assert "Week 1 of 7 · Expansion" in player.text
    assert "Outlaw" in player.row("Standings", "Nightshade")
    player.click_tab("Rackets", "Campaign pages")
    assert "Nightshade" in player.row("Territories", "Wyrd Trade")

    player.click("Start a game")
    player.click("Make the challenge")
    player.pick("Ghast Prospecting")
    until_asked(player, "Law and Misrule scenarios")
    player.dice(4, 4)
    player.pick("Border Dispute")
    until_asked(player, "Each gang draws 3")
    player.pick("We draw real cards")
    for _ in range(40):
        if player.tab == "Battle":
            break
        player.press("R" if player.can_click("Roll the re") else "Return")
    player.dice(6, 1)

    player.click("Intrigues of Rivets")
    player.type("7d")
    player.press("Return")
    assert "Brings an Alignment check" in player.text
    player.click("Claim Collect a Debt")
    player.click("Battle…")
    player.menu("End now: Rivets won")
    roll_until(player, "On to")
    player.click("On to")
    until_asked(player, "Which Intrigues does Rivets claim")
    player.press("Return", "Return")
    assert "Collect a Debt" in player.asked
    player.dice(1)
    assert player.gang("Rivets").outlaw
    roll_until(player, "Next: Income")
    before = player.gang("Rivets").credits
    player.click("Next: Income")
    player.dice(1, 2, 3, 4, 5, 6, 6)  # on 3D6, 2D6 and 2D6
    assert player.gang("Rivets").credits == before + 60 + 90 + 120
    roll_until(player, "Finish the game")
    player.click("Finish the game")
    assert len(player.gang("Rivets").territories) == 3


def test_an_intrigue_and_a_racket_are_changed_and_go_round_in_a_pack(player, tmp_path):
    league(player, "law-and-misrule")
    change(player, "Collect a Debt", Dice=2, Credits=75)
    change(player, "Wyrd Trade", **{"Income Boon with 1 link, amount": "D6x10"})
    player.click("House rules…")
    player.menu("Export")
    player.choose_file(tmp_path / "ours.toml")
    player.press("Ctrl+Z", "Ctrl+Z")
    player.click("House rules…")
    player.menu("Import")
    player.choose_file(tmp_path / "ours.toml")
    data = player.window.desk.look().pack.system_data("law-and-misrule")
    debt, trade = data.intrigues["collect-a-debt"], data.territories["wyrd-trade"]
    assert (debt.dice, debt.rewards[0].credits) == (2, 75)
    assert (trade.boons[0].amount, trade.boons[0].links, len(trade.linked)) == ("D6x10", 1, 2)
