"""Gangs and leagues from other tools, through the real window."""

from tests.gui.test_pasting import paste
from tests.support.other_tools import SAMPLES, battle, dominion_export, sample
from tests.support.player import drop


def test_a_page_copied_from_a_browser_is_previewed_and_then_updates_its_gang(player):
    player.open_sample().click_tab("Gangs")
    page = sample("gyrinx-page.html")
    paste(player, sample("gyrinx-page-copied.txt"), html=page)
    assert "Gyrinx page" in player.text
    assert len(player.window.desk.books.gangs) == 4
    player.click("Import")
    paste(player, html=page.replace("4 XP", "6 XP"))
    player.click("Update")
    assert (len(player.window.desk.books.gangs), player.fighter("Ysra").xp) == (5, 6)


def test_a_league_starts_a_campaign_from_the_welcome_page(player, tmp_path):
    (tmp_path / "league.json").write_text(dominion_export(battle(1, ["g1"])))
    drop(player.launch(), tmp_path / "league.json")
    player.select("New campaign, played as", "Dominion")
    player.click("Import all 2")
    player.click_tab("Campaign")
    assert [each.result for each in player.window.desk.results()] == ["won", "lost"]
    assert player.gang("Heavy Lifters").guest.rating == 985
    drop(player, SAMPLES / "battlescribe.rosz")
    assert len(player.rows("Fighters")) == 3
