"""Looking rules up and changing them, through the real window."""

from PySide6.QtWidgets import QLineEdit

from tests.support.player import drop

KEEP = "Keep the house rule"


def look_up(player, words, title=None):
    player.press("Ctrl+K")
    player.type(words)
    if title:
        player.click_row("Rules", title)


def house_rules(player):
    player.press("Ctrl+K", "Backspace")
    player.select("Show", "House rules")
    return [row.split(" · ")[0] for row in player.rows("Rules")]


def add(player, what):
    player.click("House rules…")
    player.menu(f"Add {what}")


def test_a_table_is_found_from_a_battle_and_rolled_on(player):
    player.open_sample().start_ritual()
    look_up(player, "daemonic ritual")
    assert "does not stack" in player.text
    undo = player.window.desk.undo_label
    player.fill("Modifier", 12)
    player.click("Roll ")
    assert "The Warp Vomits Forth" in player.history().splitlines()[0]
    assert player.window.desk.undo_label == undo


def test_a_new_profile_is_offered_to_the_rosters_and_can_be_reset(player):
    def strengths():
        fighters = (f for gang in player.window.desk.books.gangs.values() for f in gang.fighters)
        return {i.profiles[0].strength for f in fighters for i in f.items if i.name == "Lasgun"}

    look_up(player.open_sample(), "lasgun", "Lasgun")
    player.click("Change…")
    player.fill("S of profile 1", 4)
    player.fill("Trading Post price", 25)
    player.click(KEEP)
    assert "25 credits" in player.text
    assert "House rule" in player.row("Rules", "Lasgun")
    assert strengths() == {"3"}
    player.click("Review…")
    player.click("Revise those ticked")
    assert strengths() == {"4"}
    assert not player.can_click("Review…")
    player.restart()
    look_up(player, "lasgun", "Lasgun")
    player.click("Reset")
    assert "15 credits" in player.text
    assert player.can_click("Review…")
    player.click("Undo")
    assert "25 credits" in player.text


def test_a_table_with_a_gap_is_refused_and_what_was_typed_stays(player):
    look_up(player.open_sample(), "serious injuries", "Serious Injuries")
    player.click("Change…")
    player.fill("Rolls of row 1", "11-13")
    player.click(KEEP)
    assert "no row for a roll of 14, 15 or 16" in player.text
    player.click("Add a row")
    player.type("14-16")
    player.press("Tab")
    player.type("A near thing")
    player.click(KEEP)
    assert "A near thing" in player.rows("Serious Injuries")[1]


def test_a_gang_type_a_fighter_type_and_an_item_of_our_own_reach_a_roster(player):
    player.open_sample().press("Ctrl+K")
    add(player, "a gang type")
    player.type("Sump Miners")
    player.click(KEEP)
    add(player, "an item")
    player.type("Rock drill")
    player.select("Kind", "Close combat")
    player.click("Add a profile")
    player.click(KEEP)
    add(player, "a fighter type")
    player.type("Driller")
    player.select("Gang type", "Sump Miners")
    player.fill("Cost", 60)
    player.click(KEEP)
    player.click("Its list…")
    player.type("rock drill")
    player.click_row("The list", "Rock drill")
    player.fill("Price", 35)
    player.click(KEEP)
    assert house_rules(player) == ["Rock drill", "Driller", "Sump Miners"]
    player.click_tab("Gangs")
    player.click("New gang")
    player.type("Deep Seam")
    player.select("Gang type", "Sump Miners")
    player.click("Create")
    player.click("Hire fighter")
    player.press("Return")
    player.type("rock drill")
    player.press("Return")
    assert player.gang("Deep Seam").credits == 1000 - 60 - 35


def test_a_copied_scenario_is_played_on_its_own_terms(player):
    look_up(player.open_sample(), "stand-off", "Stand-off")
    player.click("Copy…")
    player.type("Aaa Duel")
    player.fill("Last round", 1)
    player.fill("Each gang picks", 2)
    player.click("Add a reminder")
    player.type("Drain the sump")
    player.click(KEEP)
    player.click_tab("Campaign")
    player.click("Start a game")
    player.press("Return")
    while "Which scenario" not in player.asked:
        player.press("Return")
    player.pick("Aaa Duel")
    while player.tab != "Battle" or player.asked:
        player.press("Return")
    (game,) = player.window.desk.books.games.values()
    assert sum(model.on_battlefield for model in game.models.values()) == 4
    player.click("End phase")
    assert "Drain the sump" in player.text


def test_an_empty_table_is_filled_from_the_book(player):
    look_up(player.open_sample(), "escher tactics")
    assert "Not known" in player.text
    player.click("Fill in…")
    player.visible(QLineEdit)[0].setFocus()
    player.type("Gas Trap")
    player.click("Keep these rows")
    assert player.can_click("Empty it")
    assert [*player.window.desk.books.campaign.slots.values()] == [{11: "Gas Trap"}]


def test_a_pack_goes_round_the_group_and_a_bad_one_changes_nothing(player, tmp_path):
    pack, bad = tmp_path / "ours.toml", tmp_path / "bad.toml"
    look_up(player.open_sample(), "lasgun", "Lasgun")
    player.click("Change…")
    player.fill("Trading Post price", 25)
    player.click(KEEP)
    player.click("House rules…")
    player.menu("Export")
    player.choose_file(pack)
    player.click("Undo")
    bad.write_text(pack.read_text("utf-8").replace("price = 25", "price = -25"), "utf-8")
    drop(player, bad)
    assert all(word in player.problem for word in ("bad.toml", "Lasgun", "price"))
    assert house_rules(player) == []
    player.click("House rules…")
    player.menu("Import")
    player.choose_file(pack)
    assert house_rules(player) == ["Lasgun"]
