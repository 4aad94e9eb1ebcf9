"""The form for a system, and the Campaign tab's page of settings."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea, QTabBar

from necrodesk.desk import house_rules, own_systems
from necrodesk.gui.own_systems.form import SystemForm
from necrodesk.model.system import SystemSetting
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.own_systems.copying import as_played, copy_of, named, territories_of
from necrodesk.rules.rulesets import EDITIONS, shipped, systems_for
from tests.stories.test_campaigns import league
from tests.support.own_systems import EXAMPLE
from tests.support.pack_texts import saved

COPIES = {
    f"{edition} {system.id}": (
        edition,
        replace(named(copy_of(system, edition), "Ours", ""), id="a"),
    )
    for edition in EDITIONS
    for system in systems_for(edition)
}


def open_form(player, edition, system):
    kept = []
    player.launch()
    SystemForm(player.window, shipped(edition), system, "Keep it", lambda _, s: not kept.append(s))
    player.settle()
    return kept


def look_at_every_page(player):
    bar = player.find("Parts of the system", QTabBar)
    for place in range(bar.count()):
        bar.setCurrentIndex(place)
        player.settle()
        assert bar.currentIndex() == place, player.text
        assert not any(each.horizontalScrollBar().maximum() for each in player.visible(QScrollArea))


@pytest.mark.parametrize("name", COPIES)
def test_looking_through_a_system_changes_nothing_and_every_page_fits(player, name):
    edition, system = COPIES[name]
    kept = open_form(player, edition, system)
    look_at_every_page(player)
    player.click("Keep it")
    assert kept == [system]


def test_the_manuals_example_passes_through_the_form_unchanged(player, tmp_path):
    system = house_rules.read(saved(tmp_path, EXAMPLE)).system
    kept = open_form(player, "modern", system)
    look_at_every_page(player)
    player.click("Keep it")
    assert kept == [system]


def test_a_new_territory_is_given_a_row_of_the_table(player):
    kept = open_form(player, *COPIES["classic six-step"])
    player.click_tab("Territories", "Parts of the system")
    player.click("Add a Territory")
    player.fill("Territory's name", "Eel Farm")
    player.fill("Income", "plenty")
    player.click_tab("Territory table", "Parts of the system")
    assert "Income: give a number or dice" in player.text
    player.fill("Income", "45")
    player.click_tab("Territory table", "Parts of the system")
    player.select("Result of row 1", "Eel Farm")
    player.click("Keep it")
    (gained,) = kept[0].tables["territory"].rows[0].effects
    farm = territories_of(shipped("classic"), kept[0])[gained.territory]
    assert (farm.name, farm.income) == ("Eel Farm", "45")


def test_changes_are_thrown_away_only_by_a_second_cancel(player):
    open_form(player, *COPIES["modern dominion"])
    player.fill("Starting credits", 900)
    player.press("Escape")
    assert "Cancel again" in player.text
    player.press("Escape")
    assert player.front is player.window


def test_the_campaign_tab_shows_each_setting_and_changes_it(player):
    league(player, "dominion")
    desk = player.window.desk
    ties = SystemSetting("ties", "Ties", "shared", options={"shared": "Shared", "rolled": "Rolled"})
    own = replace(named(as_played(desk.look()), "Ours", ""), id="ours")
    own = replace(own, settings=(SystemSetting("toll", "Toll", 10, "single source"), ties))
    player.window.hub.attempt(lambda: own_systems.change_system(desk, own))
    player.click_tab("Settings", "Campaign pages")
    assert "10 unless changed (single source)" in player.text
    player.click("Change the settings…")
    player.fill("Toll", 25)
    player.select("Ties", "Rolled")
    player.click("Change them")
    assert settings.number(desk.look(), "toll") == 25
    assert settings.choice(desk.look(), "ties") == "rolled"


def test_the_books_scenario_table_can_be_changed(player):
    kept = open_form(player, *COPIES["classic six-step"])
    player.click_tab("Scenarios", "Parts of the system")
    player.select("Result of row 1", "The players agree")
    player.click("Keep it")
    assert kept[0].tables[kept[0].scenario_table].rows[0].name == "The players agree on one"


def test_each_regions_scenario_table_can_be_changed(player):
    kept = open_form(player, *COPIES["modern ash-wastes"])
    player.click_tab("Scenarios", "Parts of the system")
    player.select("Table", "Deep Wastes")
    player.select("Result of row 1", "Stand-off")
    player.click("Keep it")
    assert list(kept[0].tables) == ["deep-wastes-scenarios"]
