"""A button that rolls never takes the keyboard from the question that is waiting."""

from tests.stories.test_campaigns import league


def test_enter_takes_the_outlined_choice_after_a_refused_roll_the_rest(player):
    league(player, "law-and-misrule")
    player.click("Begin week 1")
    player.click("Roll the rest")
    player.click("Start a game")
    player.click("Make the challenge")
    for _ in range(10):
        asked = player.asked
        player.click("Roll the rest")
        if player.problem:
            break
    assert "a choice that only you can make" in player.problem
    assert asked
    assert player.asked == asked
    player.press("Return")
    assert player.asked != asked
