import pytest

from necrodesk.rules.common.roster.ranks import title
from necrodesk.rules.systems.six_step.jobs import fit_gangers
from tests.support.table import Table, led, two_gangs

# Ritual pays 1 XP for taking part, and 1 for being on the battlefield at the end.
RITUAL = 2


def at_experience(table, winner="A", **ratings):
    table.start_battle()
    table.set_ratings(**(ratings or {"A": 1000, "D": 1000}))
    table.end_battle(winner)
    table.postgame_until("experience")
    return table


def advancing(profile=None, kind="gunner"):
    table = two_gangs(["road-captain", kind], led(1))
    table.edit("A2", profile, xp=30)
    at_experience(table).roll(1, on="A2: Experience")
    return table


@pytest.mark.case("C4")
def test_survivors_who_took_part_earn_a_d6_and_nobody_else_does():
    table = two_gangs(led(4), led(6), credits=30).prebattle_until("hired-guns")
    table.pick("Hive Scum", on="A: Hired Guns")
    table.default()
    table.pick()
    table.prebattle_until("crews").pick("A1", "A2", "A3", "A4")
    table.start_battle()
    table.set_ratings(A=1000, D=1000)
    for name in ("A2", "A3", "A4"):
        table.mark(name, "out_of_action")
    table.mark("D2", "out_of_action", by="A1")
    assert table.fighter("A1").xp == 0
    table.end_battle("A")
    for faces in ((1, 1), (2, 2), (6, 1)):  # A2 dies, A3 is hurt and A4 is captured.
        table.roll(*faces)
    table.postgame_until("experience")
    assert [due.heading.name for due in table.due if due.heading.gang_id == "A"] == [
        "A1",
        "A3",
        "A4",
    ]
    for name in ("A1", "A3", "A4"):
        table.roll(1, on=f"{name}: Experience")
    assert [f.xp for f in table.play.gangs["A"].fighters] == [1 + RITUAL + 2, 0, 1 + 1, 1 + 1, 0]


@pytest.mark.case("C5")
@pytest.mark.parametrize(
    ("ours", "theirs", "winner", "bonus"),
    [
        (1200, 1360, "A", 4),
        (1200, 1360, "D", 3),
        (1200, 1360, "", 3),
        (1360, 1200, "A", 0),
        (1200, 1200, "A", 0),
        (1200, 1201, "A", 1),
        (100, 1600, "D", 9),
    ],
)
def test_the_underdog_bonus(ours, theirs, winner, bonus):
    table = two_gangs(led(1), led(1))
    table.edit("A1", xp=61, base_cost=ours - 61 - 45)
    table.edit("D1", base_cost=theirs - 45)
    table.start_battle().end_battle(winner)
    table.edit("D1", base_cost=5000)  # Only the ratings from before the game count.
    table.postgame_until("experience")
    table.roll(1, on="A1: Experience")
    assert table.fighter("A1").xp == 61 + 1 + RITUAL + bonus


@pytest.mark.case("C6")
@pytest.mark.parametrize(("gang", "advances"), [("orlock", 3), ("ash-waste-nomads", 2)])
def test_a_juve_going_from_four_to_seventeen(gang, advances):
    table = Table().gang("A", ["road-captain", "greenhorn"], gang).gang("D", led(1))
    table.edit("A2", xp=4)
    table.prebattle_until("scenario").start_battle()
    table.set_ratings(A=1000, D=1200)
    table.end_battle("A")
    table.postgame_until("experience")
    table.roll(6, on="A2: Experience")
    assert table.fighter("A2").xp == 17
    for _ in range(advances):
        table.roll(3, 3, on="A2: Advance")
        table.roll(1, on="A2: Advance")
    assert "A2: Advance" not in table.titles
    assert len(table.fighter("A2").advances) == advances


@pytest.mark.case("C7")
def test_a_juve_becomes_a_ganger_at_21_and_a_ganger_stays_one_at_61():
    table = two_gangs(["road-captain", "greenhorn", "gunner"], led(1))
    table.edit("A2", xp=18)
    table.edit("A3", xp=58)
    at_experience(table)
    for name in ("A2", "A3"):
        table.roll(1, on=f"{name}: Experience")
    juve, veteran = table.fighter("A2"), table.fighter("A3")
    assert (juve.xp, juve.type_name, juve.base_cost, table.stat("A2", "BS")) == (
        21,
        "Gunner",
        35,
        "5+",
    )
    assert title(table.play, table.play.gangs["A"], veteran) == "Gang Champion"
    assert any("now 61: Gang Champion" in line for line in table.history)
    assert fit_gangers(table.play, "A") == [juve, veteran]


@pytest.mark.case("C8")
def test_a_characteristic_at_its_maximum_gives_way_to_its_pair():
    table = advancing({"S": 5})  # Two above a Gunner's 3.
    table.roll(2, 3, on="A2: Advance")
    table.roll(2, on="A2: Advance")
    assert (table.stat("A2", "S"), table.stat("A2", "A")) == ("5", "2")


@pytest.mark.case("C8")
def test_with_both_at_their_maximum_the_player_picks_another_that_is_not():
    table = advancing({"S": 5, "A": 2, "BS": 2})
    table.roll(2, 3, on="A2: Advance")
    assert not {"Strength", "Attacks", "Ballistic Skill"} & set(table.options("A2: Advance"))
    table.pick("Cool", on="A2: Advance")
    assert table.stat("A2", "Cl") == "6+"


def test_a_ganger_rolls_skills_on_the_specialists_sets():
    table = advancing()
    table.roll(1, 2, on="A2: Advance")
    assert table.options("A2: Advance") == ["Brawn", "Ferocity", "Combat", "Shooting"]
    table.pick("Shooting", on="A2: Advance")
    table.roll(4, on="A2: Advance")
    assert [skill.name for skill in table.fighter("A2").skills] == ["Marksman"]


def test_a_skill_already_known_lets_the_player_pick_another_from_its_set():
    table = advancing()
    table.teach("A2", "catfall")
    table.roll(6, 6, on="A2: Advance")
    table.pick("Agility", on="A2: Advance")
    table.roll(1, on="A2: Advance")
    assert table.options("A2: Advance") == [
        "Clamber",
        "Dodge",
        "Mighty Leap",
        "Spring Up",
        "Sprint",
    ]


def test_surviving_against_the_odds_counts_towards_advances():
    table = two_gangs(led(1), led(1))
    table.edit("A2", xp=23)
    table.start_battle()
    table.set_ratings(A=1000, D=1000)
    table.mark("A2", "out_of_action")
    table.end_battle("D")
    table.roll(6, 6)
    table.roll(6)
    table.next()
    table.roll(1, on="A2: Experience")
    assert table.fighter("A2").xp == 23 + 6 + 1 + 1
    assert "A2: Advance" in table.titles
