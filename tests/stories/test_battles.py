"""Battles beyond the plain Ritual, through the real window."""

import pytest
from PySide6.QtWidgets import QCheckBox

from necrodesk.desk import At
from necrodesk.rules.common.roster import corrections
from tests.support import attacking, leagues

GANGS = ("Cinder Jacks", "The Ashen Vigil", "Haulway Saints", "Hemlock Court")
JACKS, VIGIL, SAINTS, COURT = (f"Crew of {name}" for name in GANGS)
FIVE = (
    "Exploding Weapons",
    "Unreliable Weapons",
    "Hail of Bullets",
    "Wild Grenades and Shells",
    "Hive Dwellers",
)


def game(player):
    return next(iter(player.window.desk.books.games.values()))


def on_table(player, crew):
    return [row.split(" · ")[0] for row in player.rows(crew)]


def to_the_scenario(player):
    player.press("Return")
    while "Which scenario" not in player.asked:
        player.press("Return")


def war_of_four(player):
    player.open_sample().click("Start a game")
    for name in GANGS[2:]:
        player.click_row("Also playing", name)
    to_the_scenario(player)
    player.pick("War in the Shadows")


@pytest.mark.case("G15")
def test_four_gangs_fight_a_war_in_the_shadows(player):
    war_of_four(player)
    player.click("Adjust…")
    assert all(figure in player.text.split("\n") for figure in ("1,215", "1,293", "1,189", "1,243"))
    player.fill("The Ashen Vigil draws", 1)
    player.find("The Ashen Vigil picks").clear()
    player.fill("Deployment note for The Ashen Vigil", "Starts in the open")
    player.click("Use these")
    player.press("Return", "Return")
    assert "No Leaders" in player.row("Who fights?", "Harrow")
    assert "Random (1)" in player.text
    player.press("R")
    assert "The Ashen Vigil: Starts in the open" in player.text
    player.press("Return")
    player.dice(6, 5, 4, 3)
    for _ in GANGS:
        assert "no enemy can see" in player.asked
        player.press("Return")
    assert "9 to come: 1 next round" in player.text
    with player.at_most(3):
        player.press("E", "R")
    assert "Round 2 of 10" in player.text
    player.press("R", "E", "R") if player.asked else player.press("E", "R")
    assert [len(player.rows(crew)) for crew in (JACKS, VIGIL, SAINTS, COURT)] == [2] * 4

    player.press("B")
    player.menu("Hemlock Court", "Leave the game")
    assert "has left" in player.text
    for crew in (VIGIL, SAINTS):
        for victim in on_table(player, crew):
            with player.at_most(3):
                player.click_row(crew, victim)
                player.press("O")
                player.pick(on_table(player, JACKS)[0])
    assert "On the table: 2 · Enemies downed: 4" in player.text
    assert player.text.count("None can arrive: no friend to join") == 2
    for _ in range(6):
        if not game(player).outcome:
            player.press("R" if player.can_click("Roll the rest") else "E")
    assert "Cinder Jacks won" in player.text
    assert "Enemies downed: Cinder Jacks 4, The Ashen Vigil 0" in player.text
    player.press("Return")
    assert player.tab == "Post-game"


@pytest.mark.case("M22")
def test_undo_takes_back_reinforcements_and_redo_brings_the_same_ones(player):
    war_of_four(player)
    player.press("R", "Return", "R", "E", "R")
    assert "Round 2" in player.text
    player.press("E")
    before = player.rows(JACKS)
    player.press("R")
    arrived = on_table(player, JACKS)
    player.press("Ctrl+Z")
    assert (player.rows(JACKS), game(player).round) == (before, 2)
    player.press("Ctrl+Y")
    assert on_table(player, JACKS) == arrived
    assert len(arrived) == 2


@pytest.mark.case("G16")
def test_a_ritual_with_all_five_optional_rules(player):
    player.open_sample().click("Start a game")
    player.click("Optional rules")
    player.pick(*FIVE)
    player.press("Return")
    with player.at_most(15):
        player.click("Quick start")
        player.pick(player.rows("Who is the Ritual Leader?")[-1].split(" · ")[0])
        player.click("Hive Dwellers…")
        player.fill("How many", 2)
        player.click_row("Equipment", "Autopistol")
        player.click("Deploy")
        player.click("Start the battle")
    player.dice(6, 1)
    assert on_table(player, "Crew of No gang") == ["Hive Dweller 1", "Hive Dweller 2"]
    target = on_table(player, VIGIL)[4]

    attacking.set_up(player, "Harrow", "Boltgun", target)
    attacking.more(player, "Ammo test only")  # The Workshop passes the gang's first, unrolled.
    attacking.set_up(player, "Harrow", "Boltgun", target)
    player.press("Q")
    assert "takes out" in attacking.odds(player)
    player.click("Dice by dice")
    player.dice(2, 6)  # Two bullet holes, so two hit rolls. The first calls for a test at once.
    assert "Ammo test for Boltgun" in player.asked
    player.dice(1, 1, 1)  # The gun explodes, and the second shot misses.
    assert "Boltgun explodes" in player.text
    assert "Boltgun" not in [item.name for item in player.fighter("Harrow").items]
    player.restart()
    assert "Harrow: Hit by own Boltgun" in player.asked
    player.dice(1)  # Harrow is unhurt.
    assert "Nerves of Steel" in player.asked
    player.dice(1, 1)
    player.dice(6, 6, 1)  # The shot wounds, and brings two Injury dice.
    assert "Out of Action" in player.row(VIGIL, target)
    player.press("N")
    player.pick(on_table(player, VIGIL)[0], on_table(player, VIGIL)[1])
    player.press("Return")
    player.click("Tick who failed")
    player.click("The rest passed")

    attacking.set_up(player, "Tuyere", "Grenade launcher: frag grenades", "")
    player.press("D")
    assert "Scatter dice" in player.asked
    player.dice(5, 1, 4, 3, 3)  # A Hit and a 1; a faulty shell, 6" away.
    assert "Unreliable Weapons" in player.asked
    player.dice(2)
    assert "Live round: Tuyere's Grenade launcher" in player.text
    player.press("E")
    player.dice(4)
    player.pick("Hive Dweller 2")
    player.press("Return", "Esc")
    assert "Live round" not in player.text.split("IN EFFECT")[1]
    assert "activates the Hive Dwellers" in player.asked
    player.pick("Done")
    player.pick("Active")
    assert "D6 +1" in player.asked


def test_a_forgotten_laptop_catches_up_and_an_old_takedown_is_amended(player):
    player.open_sample().start_ritual()
    victim = on_table(player, VIGIL)[3]
    player.press("B")
    player.menu("Catch up")
    player.fill("Round", 3)
    player.fill("Ritual token", 2)
    player.select("Priority", "The Ashen Vigil")
    player.select(f"Status of {victim}", "Out of Action")
    player.select(f"Who downed {victim}", "Gault")
    player.click("Catch up")
    assert ("Round 3" in player.text, game(player).counters) == (True, {"tokens": 2})
    assert "The Ashen Vigil to activate" in player.text
    player.press("B")
    player.menu("Takedowns")
    player.click_row("Who did it", "Harrow")
    player.click("Close")
    player.click_row(JACKS, "Harrow")
    assert "+2 XP so far" in player.text


def test_the_players_own_reminder_and_counter(player):
    player.open_sample().start_ritual()
    player.press("B")
    player.menu("Add a reminder")
    player.type("<b>Move</b> the crane")
    player.press("Return", "B")
    player.menu("Add a counter")
    player.type("Crates")
    player.press("Return")
    player.click("Add a Crates by hand")
    assert "Crates: 1, by hand" in player.text
    player.press("E")
    assert "<b>Move</b> the crane" in player.asked
    player.press("B")
    player.menu("Abandon the game")
    assert player.window.desk.books.games == {}


def test_a_scenario_is_found_by_searching_and_keeps_its_own_score_against_a_guest(player):
    player.open_sample().click("Start a game")
    player.click("New guest…")
    player.type("Far Folk")
    player.press("Return")
    to_the_scenario(player)
    player.select("Show", "Rulebook 2018")
    assert len(player.rows("Which scenario?")) == 8
    player.select("Show", "All")
    player.fill("Search", "junk")
    player.press("Return", "R", "Return", "R")
    player.click("Loot an object")
    player.dice(5)
    assert "Loot: 1" in player.text
    player.click_row("Crew of Far Folk", "FF 1")
    player.press("M")
    player.menu("Is a Leader")
    player.press("B")
    player.menu("End now: by the scenario")
    assert "Cinder Jacks won" in player.text
    player.click_tab("Gangs")
    assert not any("Far Folk" in row for row in player.rows("Gangs"))


def test_a_rescue_is_offered_only_to_a_captives_gang_and_may_be_refused(player):
    player.open_sample().click("Start a game")
    assert player.visible(QCheckBox) == []
    player.window.workspace.hub.do(
        At(), corrections.set_status, player.fighter("Shim").id, "captured"
    )
    player.settle()
    player.click("A Rescue Mission", QCheckBox)
    player.click("Refused")
    assert player.fighter("Shim").status == "active"


def test_classic_gangs_play_turns_on_the_same_tracker(player):
    player.launch().click("New campaign")
    player.type("League")
    player.click_row("Edition", "Classic, from 1995")
    player.click("Create")
    for name, house in (("Nightshade", "escher"), ("Ironsides", "goliath")):
        leagues.found(player.window.desk, name, house, leagues.ten_of(house)[:4])
    player.restart()
    player.click_tab("Campaign")
    player.click("Start a game")
    player.press("Q", "Return")
    player.dice(6, 1)
    assert "Turn 1" in player.text
    player.click_row("Crew of Ironsides", "I4")
    player.click("Down")
    player.pick("N1")
    player.press("E", "E")
    assert "Leadership test (8)" in player.asked
    player.dice(5, 4)
    assert "Nightshade won" in player.text
    player.press("Return")
    assert player.tab == "Post-game"


def test_a_stray_arrow_leaves_the_keyboard_on_the_way_forward(player):
    player.open_sample().click("Start a game")
    player.press("Q", "Down", "Return", "Down", "Up", "Up", "Return")
    assert player.tab == "Battle"


def test_the_rail_lists_each_gangs_result_in_the_order_of_their_panels(player):
    player.open_sample().click("Start a game")
    player.press("Return", "R")
    # Only the challenger holds a Boon, so the opponent's task finishes first, unasked.
    assert "Workshop\nNone" in player.text


def test_a_typed_target_moves_on_to_the_next_enemy_crew_and_not_to_a_friend(player):
    player.open_sample().click("Start a game")
    player.click_row("Also playing", "Haulway Saints")
    to_the_scenario(player)
    player.press("/")
    player.type("Other")
    player.press("Return", "Return", "R", "Return")
    player.dice(4, 6, 2)
    player.click_row(VIGIL, "Moth")
    player.press("A", "4")
    assert "Moth shoots Gault" in player.text
    player.press("Right")
    assert "Moth shoots Jubal" in player.text
