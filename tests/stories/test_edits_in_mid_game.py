"""Editing a roster or a table while a post-game waits, through the real window."""

import pytest
from PySide6.QtWidgets import QComboBox, QPushButton

from necrodesk.desk import At, campaigns, home
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.recording import OUT, REMAINED, Played
from necrodesk.rules.common.roster import corrections
from necrodesk.rules.engine import agenda
from tests.stories.test_house_rules import KEEP, look_up
from tests.support.campaign_files import change_fighter, change_gang
from tests.support.leagues import found

FOUR = ["leader", "ganger", "ganger", "ganger"]


def league(territories=(), outlaw=False):
    desk = campaigns.create(home.named("League"), "League", "classic", "six-step")
    for name, house in (("Rivets", "orlock"), ("Nightshade", "escher")):
        gang = found(desk, name, house, [f"{house}-{rank}" for rank in FOUR], outlaw)
        change_gang(desk, gang, territories=(), credits=0)
        for source in territories if name == "Rivets" else ["slag"]:
            desk.do(At(), corrections.give_territory, gang, source)
    return desk


def recorded(desk, until, out=""):
    """Everything before that step is skipped."""
    gangs = tuple(desk.books.gangs)[:2]
    fighters = [each for gang in gangs for each in desk.books.gangs[gang].fighters]
    ends = {each.id: OUT if each.name == out else REMAINED for each in fighters}
    played = Played("2026-01-01", gangs, "Turf War", ends)
    at = At(desk.do(At(), recording.record, played).game)
    while desk.game(at.game).step != until:
        if waiting := agenda.due(desk.look(at)):
            desk.do(at, agenda.skip, waiting[0].ticket)
        else:
            desk.do(at, agenda.next_step)
    return desk


@pytest.mark.case("S1")
def test_the_income_step_carries_on_and_pays_when_the_workshop_is_removed(player):
    desk = recorded(league(["settlement", "workshop"]), "income")
    at = At(*desk.books.games)
    desk.do(at, agenda.skip, agenda.due(desk.look(at))[-1].ticket)  # Nightshade's jobs
    player.launch(desk=desk).click_tab("Post-game")
    player.press("Return")
    assert "Workshop" in player.asked
    player.click_tab("Gangs")
    player.click_tab("Territories", bar="Parts of the gang")
    player.click("Remove…")
    player.click_row("Remove a Territory", "Workshop")
    player.press("Return")
    # The Settlement's 30 leaves four fighters 20, and it is the same Undo step.
    assert (player.gang("Rivets").credits, desk.undo_label) == (20, "Remove Workshop")
    player.click_tab("Post-game")
    assert "That territory is no longer held" in player.text
    assert "A new face?" in player.asked
    player.dice(1)
    player.click("Next: Trading")
    assert player.gang("Rivets").credits == 20


@pytest.mark.case("S10")
def test_the_table_of_jobs_shows_each_job_whole(player):
    player.open_sample()
    recorded(player.window.desk, "income")
    player.click_tab("Post-game")
    boxes = [box for box in player.visible(QComboBox) if box.accessibleName().startswith("Job of")]
    room = [box.width() - box.fontMetrics().horizontalAdvance(box.currentText()) for box in boxes]
    assert (len(boxes), min(room) > 40) == (6, True)


@pytest.mark.case("S5")
def test_a_leg_wound_in_the_history_is_not_made_a_death_by_a_house_rule(player):
    player.launch(desk=recorded(league(), "injuries", out="R2")).click_tab("Post-game")
    player.dice(2, 3)
    assert "which side?" in player.asked
    look_up(player, "serious injuries", "Serious Injuries")
    player.click("Change…")
    player.select("What row 4 does", "Dead")
    player.fill("Result of row 4", "Dead")
    player.click(KEEP)
    player.click_tab("Post-game")
    assert "Leg Wound: which side?" in player.asked
    player.press("Return")
    player.click("Next: Experience")
    fighter = player.fighter("R2")
    assert (fighter.status, [each.name for each in fighter.injuries]) == ("active", ["Leg Wound"])
    assert "23 (typed: 2, 3) → Leg Wound" in player.history()


@pytest.mark.case("S6")
def test_a_table_that_could_never_be_finished_is_refused_in_its_editor(player):
    look_up(player.launch(desk=league()), "serious injuries", "Serious Injuries")
    player.click("Change…")
    rows = sum(b.accessibleName().startswith("Remove row") for b in player.visible(QPushButton))
    for number in range(3, rows + 1):
        player.select(f"What row {number} does", "Full Recovery")
    player.click(KEEP)
    assert "could never be finished" in player.text
    assert not player.window.desk.books.campaign.house_rules.tables


@pytest.mark.case("G13")
def test_enter_feeds_all_that_it_can_and_the_rest_are_fed_later(player):
    desk = league(["wastes"], outlaw=True)
    rivets = next(iter(desk.books.gangs.values()))
    change_fighter(desk, rivets.fighters[3].id, missed_meals=1)
    change_gang(desk, rivets.id, credits=6)
    player.launch(desk=recorded(desk, "income")).click_tab("Post-game")
    player.click("Skip")  # Nobody works or forages.
    while "Who eats?" not in player.asked:
        player.press("Return")
    player.press("Return")
    assert [each.missed_meals for each in player.gang("Rivets").fighters] == [0, 1, 1, 0]
    change_gang(desk, rivets.id, credits=10)
    player.click_tab("Gangs")
    player.click_row("Fighters", "R2")
    player.click("More…")
    player.menu("Feed, for 3 credits")
    player.click("This gang…")
    player.menu("Feed the starving (1)")
    gang = player.gang("Rivets")
    assert ([each.missed_meals for each in gang.fighters], gang.credits) == ([0, 0, 0, 0], 4)
