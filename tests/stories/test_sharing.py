"""Share this week, in the window."""

from pathlib import Path

from PySide6.QtGui import QDesktopServices

from tests.support.shared_pages import league


def test_the_week_is_shared_in_three_inputs(player, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: shown.append(url.toLocalFile()))
    monkeypatch.setattr("necrodesk.gui.files.places._last_folder", lambda setting: tmp_path)
    player.launch(desk=league(tmp_path, "classic", "six-step"))
    last_step = player.window.desk.undo_label
    with player.at_most(3):
        player.click("Share this week…")
        player.click("Write the pages")
        assert "Wrote 3 pages." in player.text
        player.click("Open the folder")
    assert list(map(Path, shown)) == [tmp_path / "Dust Falls pages"]
    assert len(list(Path(shown[0]).glob("*.html"))) == 3
    assert player.window.desk.undo_label == last_step


def test_the_message_the_players_and_the_folder_are_kept(player, tmp_path):
    player.launch(desk=league(tmp_path, "classic", "six-step"))
    player.click("Share this week…")
    player.press("Ctrl+A")
    player.type("No game <b>this</b> week")
    player.fill("Player of Anvils", "Jo")
    player.fill("Folder", " ")
    player.click("Write the pages")
    assert "Choose a folder" in player.text
    player.fill("Folder", str(tmp_path / "site"))
    player.press("Ctrl+Return")
    index = (tmp_path / "site" / "index.html").read_text("utf-8")
    assert "No game &lt;b&gt;this&lt;/b&gt; week" in index
    assert "<b>Jo</b>" in index
    player.click("Close")

    player.command("Share this week")
    assert player.find("Folder").text() == str(tmp_path / "site")
    assert player.find("Player of Anvils").text() == "Jo"
    player.fill("Player of Night Shift", "Kim")
    player.click("Save only")
    campaign = player.window.desk.books.campaign
    assert {each.player for each in campaign.members.values()} == {"Kim", "Jo"}
    player.click("Undo")
    player.click("Undo")
    assert player.window.desk.books.campaign.message == "Thursday at seven."
