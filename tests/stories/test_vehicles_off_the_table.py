"""A player switches vehicles on, builds one, wrecks it and has it repaired."""

from PySide6.QtWidgets import QCheckBox

from necrodesk.desk import campaigns
from necrodesk.rules.common.roster import founding
from tests.support.record_form import name_winner, take_down
from tests.support.vehicles import add_vehicle, damage_vehicle, wastes


def launch(player, tmp_path, table):
    table.play.lines.clear()
    player.launch(desk=campaigns.write(tmp_path / "wastes.necrodesk", table.play))
    player.click_tab("Gangs")
    return player


def test_a_vehicle_is_built_with_a_running_cost(player, tmp_path):
    table = wastes()
    table.play.gangs.clear()
    table.play.update_campaign(members={})
    founding.found(table.play, "Dust Devils", "orlock", 1000)
    launch(player, tmp_path, table)
    assert "400 are only for vehicles and mounts" in player.text
    player.click("Vehicle…")
    player.menu("Build a vehicle")
    player.fill("Name", "Rustbucket")
    player.select("Crew", "Scum Racer")
    player.select("Vehicle", "Medium Vehicle")
    for part in ("Extra armour", "Nitro burner", "Headlights", "Tyre claws"):
        player.click_row("Upgrades and wargear", part)
    player.select("Weapon on hardpoint 1", "Heavy stubber")
    player.find("Left arc of hardpoint 1", QCheckBox).click()
    player.select("Locomotion", "Tracked")
    assert "TO PAY\n360" in player.text
    assert "has Tyre claws, but it is for a Wheeled vehicle only" in player.text
    player.click_row("Upgrades and wargear", "Tyre claws")
    player.click("Build")
    assert player.gang("Dust Devils").credits == 1400 - 350
    assert "Heavy stubber (Crew Operated, front and left)" in player.text
    player.click("Vehicle…")
    player.menu("Refit or change")
    player.select("Weapon on hardpoint 1", "Mining laser")
    player.click("Refit")
    assert [each.name for each in player.gang("Dust Devils").stash] == ["Heavy stubber"]
    player.click("Equip…")
    player.click("Done")
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.gang("Dust Devils").fighters == ()


def test_a_campaign_without_vehicles_has_no_button_until_they_are_switched_on(player):
    player.open_sample().click_tab("Gangs")
    assert not player.can_click("Vehicle…")
    player.click_tab("Pre")
    player.click("Optional rules")
    player.click_row(None, "Vehicles")
    player.press("Return")
    player.click_tab("Gangs")
    assert player.can_click("Vehicle…")


def test_a_write_off_is_repaired_from_the_gangs_tab(player, tmp_path):
    table = damage_vehicle(add_vehicle(wastes(), weapons=["mining-laser"]), "write-off")
    launch(player, tmp_path, table).click_row("Fighters", "AV")
    assert "In Repair" in player.text
    player.click("Vehicle…")
    player.menu("Negotiate repairs")
    player.dice(6)
    assert "Pay 10 to repair the Ridgerunner?" in player.asked
    player.press("Return")
    assert (player.gang("A").credits, player.fighter("AV").lasting_damage) == (90, ())


def test_a_recorded_wreck_rolls_for_lasting_damage(player, tmp_path):
    launch(player, tmp_path, add_vehicle(wastes())).click_tab("Post-game")
    player.click("Record a game")
    take_down(player, "AV", by="D1")
    name_winner(player, "D")
    player.select("Scenario", "Looters")
    player.select("Injury roll 1 of AV", "55  Eye Injury")
    player.click("Record it")
    assert "How was it Wrecked?" in player.asked
    player.press("Return")
    player.dice(6)
    assert [each.name for each in player.fighter("AV").lasting_damage] == ["Damaged Frame"]
    assert [each.name for each in player.fighter("AV").injuries] == ["Eye Injury"]


def test_a_house_rule_changes_a_vehicle_and_its_list(player, tmp_path):
    launch(player, tmp_path, add_vehicle(wastes())).click_tab("Rules")
    player.fill("Search the rules", "Ridgerunner")
    assert "Front 5" in player.text
    player.click("Change…")
    player.fill("HP", 5)
    player.click("Keep the house rule")
    player.click("Its list…")
    player.fill("Price", 99)
    player.click("Keep the house rule")
    catalogue = player.window.desk.look().pack.catalogue
    assert catalogue.goods["ridgerunner"].item.vehicle.profile["HP"] == 5
    assert 99 in [each.price for each in catalogue.vehicle_lists["ridgerunner"].values()]
