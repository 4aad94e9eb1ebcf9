"""Exploding Weapons and Wild Grenades, followed to the end. See `duels.py` for the fighters."""

import pytest

from necrodesk.model.asks import Answer
from necrodesk.model.effects import Shoot
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.roster.totals import cost
from tests.support.battles import Battle
from tests.support.duels import duel
from tests.support.probes import D6, dice, needs, rolls, say

EXPLODING, WILD = "exploding-weapons", "wild-grenades"
GRENADE, SHELL = ("Grenade", 'Blast (3")'), ('Blast (3")',)


def fire_and_explode(table, profile):
    """A miss with the Ammo symbol, a 1 on the Ammo test, and then another."""
    arm = next(each for each in arms_of(table.play, table.model("A1")) if profile in each.name)
    table.do(starting.attack, "A1", Shoot(arm.id, "D2"))
    rolls(table, 1, 1, 1, 1)


@pytest.mark.case("O1")
@pytest.mark.parametrize(("profile", "strength", "damage"), [("solid", 4, 2), ("scatter", 2, 1)])
def test_an_explosion_hits_with_the_profile_that_was_fired(profile, strength, damage):
    table = duel(EXPLODING).change("A1", {"W": 4}).carry("A1", "shotgun")
    fire_and_explode(table, profile)
    if profile == "scatter":
        table.roll(1)  # Scattershot makes this many wound rolls.
    assert table.prompt == f"To wound (S {strength} on T 3)"
    table.roll(6)
    assert table.model("A1").wounds_lost == damage


@pytest.mark.case("O1")
@pytest.mark.parametrize(("system", "lost"), [("six-step", 55), ("dominion", 55), ("skirmish", 0)])
def test_an_exploded_weapon_is_gone_for_good_except_after_a_skirmish(system, lost):
    table = Battle("ritual", [EXPLODING], system).gangs()
    table.give("A1", "boltgun", 55)
    before = cost(table.fighter("A1")), table.totals().rating
    fire_and_explode(table.start_battle(), "Boltgun")
    assert table.model("A1").fighter.items == ()
    table.roll(1)  # No wound.
    table.end_battle()
    table.postgame_until("finished")
    assert (cost(table.fighter("A1")) + lost, table.totals().rating + lost) == before
    assert [item.name for item in table.fighter("A1").items] == ([] if lost else ["Boltgun"])
    assert table.play.gangs["A"].stash == ()


@pytest.mark.case("O1")
@pytest.mark.parametrize("face", D6)
def test_after_a_natural_one_only_another_one_explodes(face):
    table = duel(EXPLODING).wield().shoot()
    rolls(table, 1, 1, 1, face)
    if face == 1:
        assert (table.fighter("A1").items, table.titles) == ((), ["A1: Hit by own Weapon"])
    else:
        assert (len(table.fighter("A1").items), table.due) == (1, [])
        assert table.model("A1").empty_weapons


def mishap(face, traits=SHELL, table=None):
    """A Hit and a 1 with a Strength 5 blast, and then this face on the mishap table."""
    table = table or duel(WILD).wield(*traits, strength="5")
    table.shoot()
    if "Grenade" not in traits:
        table.roll(2)  # The Firepower dice.
    rolls(table, 5, 1, face)
    return table


@pytest.mark.case("O6")
@pytest.mark.parametrize("traits", [GRENADE, SHELL])
def test_a_one_bursts_on_the_fighter(traits):
    table = mishap(1, traits)
    table.default()
    assert table.task("A1: Hit by Weapon").ask.prompt == "To wound (S 5 on T 3)"


@pytest.mark.case("O6")
@pytest.mark.parametrize(
    ("face", "traits", "thrown", "inches"),
    [(2, GRENADE, "2D6", 8), (2, SHELL, "2D6", 8), (3, GRENADE, "2D6", 8), (3, SHELL, "D6xD6", 15)],
)
def test_a_two_or_three_goes_off_some_way_from_the_fighter(face, traits, thrown, inches):
    table = mishap(face, traits)
    assert dice(table) == thrown
    table.answer(Answer(faces=(3, 5), by_app=True))
    assert len(table.options()) == 12  # The app's dice draw a direction too.
    table.pick("4 o'clock")
    table.pick("D3")
    assert any(f"{inches}\" towards 4 o'clock" in line for line in table.history)
    assert table.task("D3: Hit by Weapon").ask.prompt == "To wound (S 5 on T 3)"


@pytest.mark.case("O6")
def test_a_six_is_a_dud():
    table = mishap(6)
    assert (table.due, table.game.lasting) == ([], ())
    assert table.statuses("A") + table.statuses("D") == ["active"] * 8


@pytest.mark.case("O8")
def test_debris_is_rolled_for_by_each_gang_as_every_later_end_phase_opens():
    table = mishap(5, table=mishap(5))
    table.mark("A4", "out_of_action")
    for face in (2, 3, 4, 5, 6):
        table.end_phase()
        for gang in "AD":
            assert table.titles[0] == f"{gang}: Falling debris"
            table.roll(face)
        assert table.titles == ["A: Bottle check"]
        table.next_round()
        table.priority()


@pytest.mark.case("O8")
def test_debris_is_one_hit_of_strength_three_with_no_ap_and_one_damage():
    table = mishap(5).change("D3", {"W": 3}).carry("D3", "mesh-armour")
    table.end_phase()
    table.roll(2, on="A: Falling debris")
    table.roll(1, on="D: Falling debris")
    assert table.options() == ["D1", "D2", "D3", "D4"]
    table.pick("D3")
    assert (table.prompt, dice(table)) == ("To wound (S 3 on T 3)", "D6")
    table.roll(4)
    assert needs(table) == 5
    say(table, 4)
    assert (table.model("D3").wounds_lost, table.due) == (1, [])
