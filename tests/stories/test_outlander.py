"""A week of an Outlander campaign in the window, with real dice."""

from random import Random

from necrodesk.desk import At, campaigns
from necrodesk.desk.amendments.voiding import Voiding
from necrodesk.rules.common.campaign import running
from necrodesk.sheets.pages.league import league_page
from tests.desk.test_random_seasons import answer_everything
from tests.support.leagues import found
from tests.support.paper import assert_tidy, print_out
from tests.support.record_form import name_winner
from tests.support.shared_pages import html_of, text_of


def press_on_until(player, words):
    for _ in range(40):
        if words in player.asked or player.can_click(words):
            return
        if player.can_click("Draw"):
            player.click("Draw")
        else:
            player.press("Return")
    raise AssertionError(f"no “{words}”, only {player.asked}")


def test_a_week_from_settling_to_building(player, tmp_path):
    desk = campaigns.create(tmp_path / "a.necrodesk", "Badzones", "modern", "outlander")
    for name in ("Anvils", "Bolts"):
        found(desk, name, "orlock", ["road-captain", "gunner", "gunner"])
    player.launch(desk=desk)
    player.click_tab("Campaign")
    player.click("Begin week 1")
    player.pick("Boneyard", "The Depths", "Anvils")
    player.click_tab("Settlements", "Campaign pages")
    player.click("Build or scrap…")
    player.click_row("To build", "Habs")
    assert not player.can_click("Build")
    assert "Short of 10 Sustenance, 10 Salvage" in player.text
    player.click_row("To build", "Scrap Mine")
    player.click("Build")
    assert "Supply 3 of 4" in player.text
    player.click("Close")
    before = player.gang("Anvils")
    assert before.resources == {"sustenance": 5}

    player.click("Start a game")
    player.click("Make the challenge")
    press_on_until(player, "Development scenarios")
    player.dice(3, 3)
    (game,) = desk.books.games.values()
    assert game.scenario.name == "Mining Expedition"
    player.click_tab("Campaign")
    player.click("Record a game…")
    player.click("Sites mined · Anvils: A2")
    name_winner(player, "Anvils")
    player.click("Record it")
    press_on_until(player, "Sites mined")
    player.dice(3, 3)
    press_on_until(player, "Site: Salvage")
    player.dice(3, 4)
    assert player.gang("Anvils").resources == {"sustenance": 5, "salvage": 14}
    assert player.gang("Anvils").credits == before.credits + 60
    press_on_until(player, "Build anything?")
    assert player.asked.startswith("Bolts")  # Anvils can afford nothing, and is not asked.
    player.pick("Scrap Mine")
    assert len(player.gang("Bolts").settlement.structures) == 3
    press_on_until(player, "Finish the game")
    player.click("Finish the game")

    play = desk.look()
    for layout in ("roster", "bulletin"):
        printed = print_out(play, tmp_path, layout)
        assert "Scrap Mine" in printed.text
        assert_tidy(printed)
    assert "Boneyard Supply 3 of 4" in text_of(html_of(desk, "Anvils"))
    page = league_page(play, desk.results(), lambda game_id: desk.look(At(game=game_id)))
    assert page.settlements[0].note == "Isotopic Fuel Rod, Water Still, Scrap Mine"
    assert page.standings[0].figures["Structures"] == 3

    Voiding(desk, game.id).confirm()
    assert player.gang("Anvils").resources == before.resources
    assert player.gang("Anvils").settlement == before.settlement


def test_downtime_is_announced_on_the_gangs_tab_and_scraps_for_half(player, tmp_path):
    desk = campaigns.create(tmp_path / "a.necrodesk", "Badzones", "modern", "outlander")
    found(desk, "Anvils", "orlock", ["road-captain"])
    for _ in range(4):
        desk.do(At(), running.next_cycle, "2026-01-01")
        desk.do(At(), answer_everything, Random(1))
    player.launch(desk=desk)
    player.click_tab("Gangs")
    player.click("Settlement…")
    player.click_row("Structures", "Water Still")
    assert "Scrapping it returns 8 Power" in player.text
    player.click("Scrap")
    assert "may still scrap 2 and build 3" in player.text
    assert player.gang("Anvils").resources == {"power": 48, "sustenance": 40}
    player.click("By hand…")
    player.menu("Add a Structure")
    player.click_row("Add a Structure", "Workshop")
    player.click("Confirm")
    player.click_row("Structures", "Workshop")
    player.click("Delete")
    assert len(player.gang("Anvils").settlement.structures) == 1
