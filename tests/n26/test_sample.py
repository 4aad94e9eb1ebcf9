"""The 2026 sample, from the command line and from the welcome page."""

from contextlib import closing

from click.testing import CliRunner
from PySide6.QtWidgets import QTabBar

from necrodesk.cli import necrodesk
from necrodesk.desk import Desk, campaigns, home
from necrodesk.rules.common.roster.breaches import breaches
from tests.support.finished_games import ledgers_add_up
from tests.support.table import Table


def test_its_gangs_are_founded_within_the_rules(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "a.necrodesk", edition="2026")) as desk:
        play = desk.look()
        for gang in play.gangs.values():
            assert breaches(play, gang) == []
            assert 0 <= gang.credits < 200
            assert gang.deck
            assert not gang.work.is_busy
        assert ledgers_add_up(desk)


def test_the_command_makes_it_with_its_history_and_overwrites_nothing(tmp_path):
    path = tmp_path / "Ours.necrodesk"
    command = ["sample", str(path), "--edition", "2026"]
    assert CliRunner().invoke(necrodesk, command).exit_code == 0
    written = path.read_bytes()
    assert "already" in str(CliRunner().invoke(necrodesk, command).exception)
    assert path.read_bytes() == written
    with closing(Desk.open(path)) as desk:
        campaign = desk.books.campaign
        assert (campaign.name, campaign.edition, len(campaign.cycles)) == ("Ours", "2026", 3)
        assert len({each.game_id for each in desk.results()}) == 4
        assert ledgers_add_up(desk)
        fighters = [each for gang in desk.books.gangs.values() for each in gang.fighters]
        assert {each.status for each in fighters} == {"active", "dead"}
        assert any(each.advances for each in fighters)


def test_the_welcome_page_opens_it(player):
    player.launch().click("Open the 2026 sample")
    assert "Cycle 3 of 7" in player.text


def test_no_page_of_the_gangs_tab_has_its_name_cut_short(player):
    for edition, system, kind in (
        ("2026", "core", "orlock-gunner"),
        ("modern", "dominion", "gunner"),
    ):
        table = Table(system, edition).gang("A", [kind] * 12, "orlock")
        for number in range(2, 13):
            table.edit(f"A{number}", status="dead")
        player.launch(desk=campaigns.write(home.named(edition), table.play)).click_tab("Gangs")
        pages = player.find("Parts of the gang", QTabBar)
        assert pages.tabText(1) == "Fallen (11)"
        assert pages.width() >= pages.sizeHint().width()
        player.quit()
