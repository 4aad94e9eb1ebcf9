"""The gangs' own rules, through the real window."""

from tests.n26.test_founding_in_the_window import hire_and_equip
from tests.n26.test_post_cycle_in_the_window import at_the_cycles_end
from tests.support.post_cycle import PostCycle


def test_a_house_is_founded_corrupted_and_takes_up_its_journal(player):
    player.launch().click("New campaign")
    player.type("League")
    player.click_row("Edition", "New in 2026")
    player.click("Create")
    player.click("New gang")
    player.type("Ours")
    player.select("Gang type", "House Escher")
    player.select("Corruption", "Chaos Corrupted")
    player.click("Create")
    player.pick("Plague Lord")
    player.click("This gang…")
    player.menu("Choose its Journal")
    player.pick("In use")
    hire_and_equip(player, "Cult Witch", "Hex")
    player.click("Done")
    for words in ("Chaos Corrupted", "Chaos Rituals", "God: Plague Lord", "Journal: In use"):
        assert words in player.text
    assert "Nimble" not in player.text


def test_a_ritual_is_led(player):
    at_the_cycles_end(player, PostCycle(["cult-demagogue", "helot-cultist"]))
    player.select("Job of A1", "Lead Ritual")
    player.select("Job of A2", "Ritual Focus")
    player.click("Confirm")
    player.pick("Dark Prince")
    player.press("Return")
    player.dice(4, 5)
    player.dice(1)
    assert player.gang("A").choices == {"favour": "dark-prince"}


def test_a_suit_evolves(player):
    table = PostCycle(["yeld"])
    table.edit("A1", kills=5)
    at_the_cycles_end(player, table)
    player.click("Confirm")
    player.pick("Yeld wings, tier 1: Parry")
    player.click("Later")
    assert "Yeld wings: tier 1" in player.text
    assert "Parry" in player.fighter("A1").items[1].profiles[0].traits
