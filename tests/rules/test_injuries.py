import pytest

from necrodesk.model.campaign import Books
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import shipped
from tests.support.table import led, two_gangs


def out_of_action(name="A2", by="Nobody", table=None):
    table = (table or two_gangs(led(7), led(7))).start_battle()
    table.mark(name, "out_of_action", by)
    table.end_battle("D")
    return table


def next_game(table):
    table.postgame_until("finished")
    table.play.game_in_hand = None
    return table


def injuries(table, name="A2"):
    return [injury.label for injury in table.fighter(name).injuries]


@pytest.mark.case("C1")
def test_who_rolls():
    table = two_gangs(led(7), led(7)).start_battle()
    table.mark("A2", "out_of_action")
    for name in ("A3", "A5", "A7"):
        table.mark(name, "seriously_injured")
    for name in ("A4", "A5"):
        table.do(commands.toggle_condition, name, "blaze")
    table.do(commands.flesh_wound, "A6")
    table.mark("A7", "fled")
    table.mark("A8", "fled")
    table.end_battle("D")
    dice = {due.heading.name: due.ask.dice for due in table.due}
    assert dice == {"A2": "D66", "A3": "D6", "A4": "D6", "A5": "D6", "A7": "D6"}
    table.roll(3, on="A3: Injury")
    table.roll(4, on="A4: Injury")
    table.roll(1, on="A5: Injury")  # Down and on fire, but one D6.
    dice = {due.heading.name: due.ask.dice for due in table.due}
    assert dice == {"A2": "D66", "A4": "D66", "A7": "D6"}


@pytest.mark.case("C2")
def test_a_chest_wound_lowers_toughness():
    table = out_of_action()
    table.roll(2, 2)
    assert (table.stat("A2", "T"), injuries(table)) == ("2", ["Chest Wound"])


@pytest.mark.case("C2")
def test_the_dead_take_their_gear_with_them():
    table = two_gangs(led(7), led(7))
    table.give("A2", "boltgun", 55)
    before = totals(table.play, table.play.gangs["A"])
    out_of_action(table=table).roll(1, 4)
    gang = table.play.gangs["A"]
    assert (table.fighter("A2").status, gang.stash) == ("dead", ())
    assert totals(table.play, gang).wealth == before.wealth - 45 - 55


@pytest.mark.case("C2")
@pytest.mark.parametrize(("edition", "before", "after"), [("modern", 4, "5+"), ("classic", 3, "2")])
def test_a_lost_eye_is_one_step_worse_in_either_edition(edition, before, after):
    table = out_of_action()
    table.edit("A2", {"BS": before})
    play = table.play
    books = Books(play.campaign, play.gangs)
    table.play = Play(play.ruleset, shipped(edition), books, play.new_id, play.game)
    table.roll(2, 6)
    table.pick("left")
    assert table.stat("A2", "BS") == after


@pytest.mark.case("C3")
def test_multiple_injuries_rolls_death_and_recovery_again():
    table = out_of_action()
    for faces in ((2, 1), (2,), (1, 3), (4, 4), (2, 3)):
        table.roll(*faces)
    table.pick("right")
    table.roll(3, 2)
    assert table.due == []
    assert (table.stat("A2", "M"), table.stat("A2", "I")) == ('4"', "5+")
    assert table.fighter("A2").status == "active"


def test_an_injury_stops_at_the_worst_value():
    table = out_of_action()
    table.edit("A2", {"I": 6})
    table.roll(3, 2)
    assert (table.stat("A2", "I"), injuries(table)) == ("6+", ["Shell Shock"])


@pytest.mark.parametrize(("faces", "leadership"), [((3, 1), ["6+", "7+"]), ((6, 5), ["5+", "5+"])])
def test_deafness_tells_the_second_time_and_scars_only_the_first(faces, leadership):
    table, seen = two_gangs(led(7), led(7)), []
    for _ in range(2):
        out_of_action(table=table).roll(*faces)
        seen.append(next_game(table).stat("A2", "Ld"))
    assert seen == leadership


def test_the_same_eye_twice_is_no_worse_and_both_eyes_end_a_career():
    table, seen = two_gangs(led(7), led(7)), []
    for side in ("left", "left", "right"):
        out_of_action(table=table).roll(2, 6)
        table.pick(side)
        seen.append((next_game(table).stat("A2", "BS"), table.fighter("A2").status))
    assert seen == [("5+", "active"), ("5+", "active"), ("6+", "retired")]


@pytest.mark.parametrize(("face", "fights"), [(1, False), (2, True)])
def test_an_old_battle_wound_is_rolled_before_each_later_game(face, fights):
    table = out_of_action()
    table.roll(3, 5)
    next_game(table).prebattle_until("crews")
    table.roll(face, on="A2: Old Battle Wound")
    assert ("A2" in table.options("A: Crew")) is fights


def test_a_captive_is_held_by_the_enemy_and_misses_the_next_game():
    table = out_of_action()
    table.roll(6, 2)
    assert (table.fighter("A2").status, table.fighter("A2").captor) == ("captured", "D")
    assert "A2" not in next_game(table).prebattle_until("crews").options("A: Crew")


def test_enmity_knows_the_attacker_and_never_hates_its_own_house():
    table = out_of_action(by="D3")
    for faces in ((5, 6), (6,), (1,)):
        table.roll(*faces)
    assert injuries(table) == ["Bitter Enmity (D3)"]


def test_a_pet_that_dies_leaves_its_owners_card():
    table = two_gangs(led(7), led(7))
    table.give("A1", "cyber-mastiff", 100)
    out_of_action(table.play.gangs["A"].fighters[-1].id, table=table).roll(1, 1)
    assert table.fighter("A1").items == ()


@pytest.mark.case("C23")
def test_the_best_leadership_succeeds_and_a_tie_goes_to_the_most_xp():
    table = two_gangs(led(7), led(7))
    table.edit("A2", xp=90)
    table.edit("A3", {"Ld": 5}, xp=22)
    table.edit("A4", {"Ld": 5}, xp=23)
    out_of_action("A1", table=table).roll(1, 1)
    assert [f.name for f in table.play.gangs["A"].roster if f.category == "leader"] == ["A4"]


def test_recovery_ends_after_one_missed_battle():
    table = two_gangs(led(7), led(7))
    table.edit("A3", status="recovery")
    out_of_action(table=table).postgame_until("trading")
    assert table.fighter("A3").status == "recovery"
    assert next_game(table).fighter("A3").status == "active"
