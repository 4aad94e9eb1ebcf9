"""Several campaigns on one laptop, and the window that holds them."""

from PySide6.QtWidgets import QLabel

from necrodesk.desk import Desk, home
from necrodesk.gui import theme
from necrodesk.gui.window import Window

JACKS = "Cinder Jacks"


def start(player, name, played_as, edition="Modern, 2017 to 2023"):
    player.command("New campaign")
    player.type(name)
    player.click_row("Edition", edition)
    player.click_row("Played as", played_as)
    player.click("Create")


def gangs(player):
    return [gang.name for gang in player.window.desk.books.gangs.values()]


def test_each_system_is_explained_and_can_be_started(player):
    player.launch().command("New campaign")
    ways = []
    for edition in [row.split(" · ")[0] for row in player.rows("Edition")]:
        player.click_row("Edition", edition)
        ways += [(edition, *row.split(" · ")) for row in player.rows("Played as")]
    player.click("Cancel")
    started = []
    for edition, name, explanation in ways:
        assert len(explanation.split()) >= 5
        start(player, f"{name} {len(started)}", name, edition)
        campaign = player.window.desk.books.campaign
        started.append((campaign.edition, campaign.system))
    assert set(started) == {
        *(("modern", system) for system in ("six-step", "dominion", "uprising", "skirmish")),
        *(("modern", system) for system in ("law-and-misrule", "outlander", "ash-wastes")),
        *(("classic", system) for system in ("six-step", "skirmish")),
        *(("2026", system) for system in ("core", "skirmish")),
    }


def test_the_house_mix_is_never_picked_for_the_player(player):
    player.launch().command("New campaign")
    player.type("Ours")
    player.press("Return")
    assert player.window.desk.books.campaign.system == "dominion"


def test_a_duplicate_goes_its_own_way_and_recent_leads_back(player):
    player.open_sample().command("Rename")
    player.type("Rust & Ruin")
    player.press("Return")
    assert player.window.windowTitle().startswith("Rust & Ruin")
    player.command("Duplicate")
    player.type("Sump City")
    player.press("Return")
    assert "called Sump City already" in player.text
    player.fill("Name", "Season two")
    player.press("Return")
    player.start_ritual()
    assert JACKS in gangs(player)
    player.restart()
    assert player.window.windowTitle().startswith("Season two")
    player.command("Recent", "Rust && Ruin")
    assert player.window.desk.books.games == {}
    player.press("Ctrl+Z")
    assert player.window.windowTitle().startswith("Sump City")


def test_a_gang_is_copied_to_a_campaign_of_its_edition_only(player):
    start(player.launch(), "Old hands", "Classic six-step", "Classic, from 1995")
    start(player, "One-offs", "Skirmish")
    player.command("Open the sample")
    here = player.gang(JACKS)
    player.command("Copy a gang")
    player.select("To", "Old hands")
    player.click("Copy")
    assert "is for classic gangs" in player.text
    player.select("To", "One-offs")
    player.click("Copy")
    assert player.gang(JACKS) == here
    player.command("Recent", "One-offs")
    assert player.gang(JACKS).fighters == here.fighters


def test_a_campaign_kept_elsewhere_is_recent_until_it_is_gone(player, tmp_path):
    player.open_sample().window.desk.back_up_to(away := tmp_path / "stick.necrodesk")
    player.press("Ctrl+O")
    player.choose_file(away)
    player.command("Open the sample")
    assert away in home.recent()
    Desk.open(away).close()
    away.unlink()
    assert away not in home.recent()


def test_the_size_of_the_text_and_full_screen_are_remembered(player):
    def height():
        return player.visible(QLabel)[-1].fontMetrics().height()

    player.open_sample()
    usual = height()
    player.press("Ctrl+=", "Ctrl+=", "Ctrl+=", "F11")
    assert player.window.isFullScreen()
    player.quit()
    # Asked before it is shown, since it cannot fill the small screen that tests have.
    again = Window()
    assert again.isFullScreen()
    again.close()
    player.launch()
    assert theme.text_size() == 150
    assert abs(height() - 1.5 * usual) <= 2
    player.press("Ctrl+-", "Ctrl+-")
    assert height() == usual


def test_shift_f1_lists_the_keys_and_about_says_where_the_campaign_is(player):
    player.open_sample().press("Shift+F1")
    assert "Search the rules\nCtrl+K" in player.text
    assert "Out of Action\nO" in player.text
    player.press("Esc")
    player.command("About")
    assert str(player.window.desk.path) in player.text
