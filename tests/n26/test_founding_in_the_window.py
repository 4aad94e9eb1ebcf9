"""Founding a gang of the 2026 edition through the real window."""

from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.common.roster.totals import cost


def new_gang(player, gang_type):
    player.launch().click("New campaign")
    player.type("League")
    player.click_row("Edition", "New in 2026")
    player.click("Create")
    player.seed(1)
    player.click("New gang")
    player.type("Ours")
    player.select("Gang type", gang_type)
    assert "Alignment" not in player.text
    player.click("Create")


def hire_and_equip(player, kind, name, *goods):
    player.press("Ctrl+N")
    player.click_row("Fighter types", kind)
    player.type(name)
    player.press("Return")
    for each in goods:
        player.type(each)
        player.press("Return")


def test_a_gang_is_hired_equipped_and_asked_for_its_skills_and_tactics(player):
    new_gang(player, "House Escher")
    hire_and_equip(player, "Gang Queen", "Vex", "power sword", "mesh armour")
    player.click("Done")
    hire_and_equip(player, "Gang Sister", "Kit", "heavy stubber")
    player.click("Done")
    player.click("Finish")
    for _ in range(10):
        if player.asked:
            player.press("Return")
    gang = player.gang("Ours")
    assert [cost(each) for each in gang.roster] == [135 + 40 + 40, 40 + 70]
    assert breaches(player.window.desk.look(), gang) == []
    assert [len(each.skills) for each in gang.roster] == [2, 1]
    assert (len(gang.deck), "specialisation" in player.fighter("Kit").choices) == (2, True)


def test_the_shop_counts_a_venators_own_trade_points(player):
    new_gang(player, "Venators")
    hire_and_equip(player, "Ratling Hunter", "Pip", "boltgun")
    assert "1 of 3" in player.text
    player.type("power sword")
    assert "Over a limit" in player.row("For sale", "Power sword")
    assert "2 TP" in player.row("For sale", "Power sword")
    player.press("Return")
    assert "gear takes 4 Trade Points; the limit is 3" in player.text
    assert [item.name for item in player.fighter("Pip").items] == ["Boltgun"]


def test_a_retired_leader_is_succeeded_from_the_gangs_menu(player):
    new_gang(player, "House Orlock")
    for kind, name in (("Road Captain", "Cap"), ("Greenhorn", "Kid")):
        hire_and_equip(player, kind, name)
        player.click("Done")
    player.click("Finish")
    player.click_row("Fighters", "Cap")
    player.click("Edit…")
    player.select("Status", "Retired")
    player.click("Save")
    assert "has lost its Leader" in player.text
    player.click("This gang…")
    player.menu("Name a new Leader")
    player.press("Return")
    assert player.fighter("Kid").subtypes == ("leader",)
    assert "lost its Leader" not in player.text


def test_an_entry_is_corrected_on_the_rules_tab(player):
    new_gang(player, "House Escher")
    player.click_tab("Rules")
    player.fill("Search", "Gang Queen")
    player.click("Change…")
    player.fill("Cost", 140)
    player.fill("Starting XP", 49)
    player.click("Keep the house rule")
    queen = player.window.desk.look().pack.catalogue.fighter_types["gang-queen"]
    assert (queen.cost, queen.starting_xp, queen.subtypes) == (140, "49", ("leader",))
