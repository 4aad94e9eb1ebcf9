from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.effects import CoupDeGrace, Fight, Shoot
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.attacks.wounding import wound_need
from necrodesk.rules.common.battle import bystanders, commands
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.battle.state import casualties
from necrodesk.rules.editions.modern import melee_dice, melee_odds, odds
from necrodesk.rules.engine import agenda
from tests.support.battles import Battle

EXPLODING, UNRELIABLE, HAIL, WILD = (
    "exploding-weapons",
    "unreliable-weapons",
    "hail-of-bullets",
    "wild-grenades",
)


def armed(*goods, options=(), armour=(), system="six-step"):
    """A1 has the goods, and D2 the armour. All have WS and BS 4+, S and T 3, and W 1."""
    table = Battle("other", options, system).gangs()
    for fighter, items in (("A1", goods), ("D2", armour)):
        for each in items:
            table.give(fighter, each, 20)
    if "master-crafted" in goods:
        weapon, upgrade = table.fighter("A1").items
        table.edit("A1", items=(weapon, replace(upgrade, fitted_to=weapon.id)))
    return table.start_battle()


def shoot(table, name, *ticks, target="D2", firepower=1):
    table.do(starting.attack, "A1", Shoot(table.arm("A1", name).id, target, ticks, 0, firepower))
    return table


def rolls(table, *faces):
    for face in faces:
        table.roll(face)


def ammo_test(table, name, modifier=0):
    table.do(ammo.call_ammo_test, "A1", table.arm("A1", name).id, modifier)


def empty(table):
    return len(table.model("A1").empty_weapons)


def xp(table, name):
    return sum(award.value for award in deed_awards(table.play, name))


@pytest.mark.parametrize(
    ("strength", "toughness", "need"), [(6, 3, 2), (5, 3, 3), (3, 3, 4), (3, 5, 5), (3, 6, 6)]
)
def test_the_wound_roll(strength, toughness, need):
    assert wound_need(strength, toughness) == need


@pytest.mark.case("B6")
def test_the_odds_of_a_lasgun():
    table = armed("lasgun")
    arm = table.arm("A1", "Lasgun")
    found = odds.shot_odds(table.play, table.model("A1"), arm, Shoot(arm.id, "D2", ("short",)))
    assert found == Odds(*map(Fraction, ("2/3", "1/3", "1/18", "1/6", "1/9")))


@pytest.mark.parametrize(
    ("goods", "armour", "in_melee"),
    [("boltgun", ["mesh-armour"], False), ("power-sword", ["flak-armour"], True)],
)
def test_the_odds_agree_with_the_procedure(goods, armour, in_melee):
    table, random, runs, hit, out = armed(goods, armour=armour), Random(5), 700, 0, 0
    model, arm = table.model("A1"), table.arm("A1", "")
    order = Fight((arm.id,), "D2", 2) if in_melee else Shoot(arm.id, "D2", ("short",))
    for _ in range(runs):
        trial = table.play.fork()
        starting.attacks_alone(trial, "A1", order)
        agenda.roll_the_rest(trial, lambda due: chance.decide(random, due.ask, None), False)
        hit += not any("a miss" in line.text for line in trial.lines)
        out += trial.game.models["D2"].status == "out_of_action"
    play = table.play
    exact = (
        melee_odds.fight_odds(play, model, order)
        if in_melee
        else odds.shot_odds(play, model, arm, order)
    )
    assert (hit / runs, out / runs) == pytest.approx((exact.hit, exact.take_out), abs=0.045)


def test_a_shot_runs_from_the_hit_roll_to_the_takedown_with_credit():
    table = shoot(armed("boltgun", armour=["mesh-armour"]), "Boltgun", "short", "full")
    assert (table.prompt, table.task().ask.bonus) == ("To hit (BS 4+)", +1 - 2)
    rolls(table, 5, 4)  # Two bullet holes.
    assert table.prompt == "To wound (S 4 on T 3)"
    table.roll(3, 2)
    assert (table.prompt, table.task().ask.bonus) == ("Armour save (5+)", -1)
    table.roll(5)
    table.roll(1, 4)  # Damage 2 on one Wound is two Injury dice.
    victim = table.model("D2")
    assert (victim.status, victim.flesh_wounds, xp(table, "A1")) == ("seriously_injured", 1, 1)
    assert table.due == []


def test_a_hit_pins_even_if_it_does_not_wound():
    table = shoot(armed("lasgun"), "Lasgun")
    rolls(table, 4, 2, 1)
    assert table.model("D2").status == "pinned"


def test_an_improbable_shot_needs_a_six_and_then_a_plain_test():
    table = shoot(armed("lasgun"), "Lasgun", "full", "prone")
    assert table.prompt == "Improbable Shot"
    table.roll(6)
    assert (table.prompt, table.task().ask.bonus) == ("To hit (BS 4+)", 0)


def test_a_miss_may_stray_into_the_nearest_fighter_first():
    table = shoot(armed("lasgun"), "Lasgun", "strays")
    rolls(table, 1, 2)
    for name in ("A2", "D3", "Nobody else"):
        table.pick(name)
    rolls(table, 4, 3)
    assert table.titles == ["D3: Hit by Lasgun"]


def test_an_attack_can_be_left_at_any_step():
    table = shoot(armed("lasgun"), "Lasgun")
    rolls(table, 6, 1)
    table.do(starting.leave_attack)
    assert (table.due, table.model("D2").status) == ([], "active")


def test_a_template_hits_all_it_touches_and_cover_helps_the_save():
    table = shoot(armed("flamer", armour=["flak-armour"]), "Flamer")
    table.roll(2)
    table.pick("D2", "D3")
    table.roll(6, on="D2: Hit by Flamer")
    table.pick("Full cover")
    assert (table.prompt, table.task().ask.bonus) == ("Armour save (5+)", -1 + 2)
    rolls(table, 4, 4)  # Saved, and then set alight.
    assert table.model("D2").conditions == ("blaze",)
    assert table.titles == ["D3: Hit by Flamer"]


def test_toxin_needs_no_wound_roll_and_ignores_wounds():
    table = armed("stiletto-knife")
    table.do(starting.attacks_alone, "A1", Fight((table.arm("A1", "Stiletto").id,), "D2", 1))
    rolls(table, 4, 3, 1)
    assert (table.model("D2").wounds_lost, table.model("D2").flesh_wounds) == (0, 1)


def test_melta_at_short_range_needs_no_injury_dice():
    table = shoot(armed("meltagun"), "Meltagun", "short")
    rolls(table, 4, 2, 2)
    assert (table.model("D2").status, xp(table, "A1")) == ("out_of_action", 2)


def test_a_charge_with_a_knife_and_a_sidearm_gives_the_sidearm_one_of_three_dice():
    table = armed("fighting-knife", "laspistol")
    model, arms = table.model("A1"), [table.arm("A1", name) for name in ("Fighting", "Laspistol")]
    dice = melee_dice.attack_dice(table.play, model, arms, ("charged",))
    shares = melee_dice.share_out(
        table.play, model, Fight(tuple(arm.id for arm in arms), "D2", dice)
    )
    assert [(arm.name, count) for arm, count in shares] == [("Fighting knife", 2), ("Laspistol", 1)]


def test_a_parry_makes_one_hit_be_rolled_again():
    table = armed(armour=["sword"])
    table.do(starting.attacks_alone, "A1", Fight(("unarmed",), "D2", 1))
    table.roll(6)
    table.pick("Yes")
    table.roll(3)
    assert table.due == []


def test_a_coup_de_grace_earns_the_takedown():
    table = armed()
    table.mark("D2", "seriously_injured")
    table.do(starting.attack, "A1", CoupDeGrace("D2"))
    assert (table.model("D2").status, xp(table, "A1")) == ("out_of_action", 2)


def test_a_hit_from_nowhere_asks_for_its_profile_and_its_author():
    table = armed()
    table.do(commands.act, "D2", "Take a hit")
    for figure in (6, 0, 1):
        table.answer(Answer(number=figure))
    table.pick("No")
    rolls(table, 2, 6)
    table.pick("A3")
    assert xp(table, "A3") == 2


@pytest.mark.case("B8")
def test_a_failed_ammo_test_empties_one_weapon_and_traits_decide_the_reload():
    table = armed("lasgun", "plasma-pistol", "autogun")
    for count, name in enumerate(("Lasgun", "Plasma pistol", "Autogun"), 1):
        ammo_test(table, name)
        table.roll(1)
        assert empty(table) == count
    ammo_test(table, "Lasgun")
    assert (table.due, empty(table)) == ([], 2)
    with pytest.raises(Refused, match="cannot be reloaded"):
        ammo_test(table, "Plasma pistol")
    ammo_test(table, "Autogun")
    table.roll(4)
    assert empty(table) == 1


def test_two_failed_tests_jam_a_rapid_fire_weapon():
    table = shoot(armed("heavy-stubber"), "Heavy stubber", firepower=2)
    rolls(table, 1, 1, 1, 2, 2)
    with pytest.raises(Refused, match="cannot be reloaded"):
        ammo_test(table, "Heavy stubber")


def test_each_half_of_a_combi_weapon_tests_twice_and_runs_out_alone():
    table = armed("combi-weapon-autogun-flamer")
    gun, flamer = (f"{table.item('A1', 'combi-weapon-autogun-flamer').id}/{n}" for n in (0, 1))
    table.do(ammo.call_ammo_test, "A1", flamer)
    table.roll(6, 4)
    table.do(ammo.call_ammo_test, "A1", gun)
    assert (empty(table), table.titles) == (1, ["A1: Ammo test"])


@pytest.mark.case("O1")
@pytest.mark.parametrize("system", ["six-step", "skirmish"])
def test_two_natural_ones_destroy_the_weapon_and_hit_its_bearer(system):
    table = armed("boltgun", options=[EXPLODING], system=system)
    rating = table.totals().rating
    ammo_test(table, "Boltgun")
    rolls(table, 1, 1)
    assert table.model("A1").fighter.items == ()
    assert table.totals().rating == rating - (20 if system == "six-step" else 0)
    assert (table.titles, table.prompt) == (["A1: Hit by own Boltgun"], "To wound (S 4 on T 3)")


@pytest.mark.case("O1")
@pytest.mark.parametrize(("modifier", "faces"), [(0, (1, 2)), (-1, (2,))])
def test_otherwise_the_weapon_is_only_out_of_ammo(modifier, faces):
    table = armed("autogun", options=[EXPLODING])
    ammo_test(table, "Autogun", modifier)
    rolls(table, *faces)
    assert (table.due, empty(table), len(table.fighter("A1").items)) == ([], 1, 1)


@pytest.mark.case("O2")
@pytest.mark.parametrize(
    ("weapon", "faces", "tests"),
    [
        ("Lasgun", (5,), False),
        ("Lasgun", (6,), True),
        ("Autogun", (5, 1), False),
        ("Autogun", (6, 2), True),
    ],
)
def test_unreliable_weapons_test_on_a_natural_six(weapon, faces, tests):
    table = shoot(armed(weapon.lower(), options=[UNRELIABLE]), weapon)
    rolls(table, *faces)
    assert table.prompt.startswith("Ammo test" if tests else "To wound")


@pytest.mark.case("O3")
def test_an_exempt_master_crafted_weapon_rolls_firepower_and_has_no_re_roll():
    table = shoot(armed("lasgun", "master-crafted", options=[UNRELIABLE]), "Lasgun")
    table.roll(1)
    assert table.prompt.startswith("Master-crafted")
    table = armed("lasgun", "master-crafted", options=[UNRELIABLE, "master-crafted-exempt"])
    shoot(table, "Lasgun").roll(1)
    assert table.prompt == "Firepower dice"
    table.roll(1)
    assert table.titles == ["A1: Ammo test"]


@pytest.mark.case("O4")
def test_a_single_shot_rolls_no_firepower_dice_and_never_tests():
    table = shoot(armed("heavy-stubber", options=[HAIL]), "Heavy stubber", firepower=0)
    table.roll(6)
    assert (table.titles, table.task().ask.dice) == (["D2: Hit by Heavy stubber"], "D6")


@pytest.mark.case("O4")
def test_a_burst_rolls_to_hit_for_each_hole_with_its_own_target_and_modifiers():
    table = armed("heavy-stubber", options=[HAIL, UNRELIABLE])
    shoot(table, "Heavy stubber", "short", "spread")
    rolls(table, 4, 6)  # Two and three holes.
    rolls(table, 6, 5)  # The first shot, and the test that its 6 calls for.
    for faces in ((6, 5), (1,), (4,)):
        table.pick("D2")
        rolls(table, *faces)
    table.pick("D3")
    table.pick("Short range", "Partial cover")
    assert table.task().ask.bonus == -1
    table.roll(5)
    assert table.titles == ["D2: Hit by Heavy stubber", "D3: Hit by Heavy stubber"]
    assert [each.effects[0].count for each in table.game.work.queue] == [3, 1]


@pytest.mark.case("O4")
def test_without_unreliable_weapons_a_burst_tests_on_its_ammo_symbols():
    table = shoot(armed("heavy-stubber", options=[HAIL]), "Heavy stubber")
    rolls(table, 1, 2, 1, 1)
    assert table.titles == ["A1: Ammo test"]


def wild(weapon="frag-grenades", *more):
    table = armed(weapon, options=[WILD, *more])
    return shoot(table, "")


def mishap(face, weapon="frag-grenades"):
    table = wild(weapon)
    if weapon != "frag-grenades":
        table.roll(2)  # The Firepower dice.
    rolls(table, 5, 1, face)
    return table


@pytest.mark.case("O5")
@pytest.mark.parametrize(
    ("scatter", "inches", "said"), [(5, 3, "stays"), (1, 3, 'moves 7"'), (1, 1, 'moves 5"')]
)
def test_a_wild_grenade_scatters_by_the_d6_and_ballistic_skill(scatter, inches, said):
    table = wild()
    assert table.prompt == "Scatter dice"
    rolls(table, scatter, inches)
    assert any(f"The marker {said}" in line for line in table.history)
    assert table.prompt.startswith("Whom does")


@pytest.mark.case("O5", "O6")
def test_the_simple_mishaps():
    assert mishap(1).task().ask.default == ("A1",)
    assert mishap(2).task().ask.dice == mishap(3).task().ask.dice == "2D6"
    assert mishap(2, "grenade-launcher").task().ask.dice == "2D6"
    assert mishap(3, "grenade-launcher").task().ask.dice == "D6xD6"
    assert mishap(6).titles == ["A1: Ammo test"]


@pytest.mark.case("O7")
def test_a_live_round_is_rolled_for_before_bottle_checks_until_it_goes_off():
    table = mishap(4)
    table.roll(3, 4)
    table.skip_all()
    table.mark("A2", "out_of_action")
    table.end_phase()
    assert table.prompt == "Does it go off?"
    table.roll(3)
    assert table.titles == ["A: Bottle check"]
    table.next_round()
    table.priority()
    table.end_phase()
    table.roll(4)
    table.pick("D4")
    assert (table.game.lasting, table.titles) == ((), ["D4: Hit by Frag grenades"])


@pytest.mark.case("O8")
def test_debris_falls_on_a_gang_that_rolls_one_and_a_second_mishap_adds_nothing():
    table = mishap(5)
    table.roll(6)
    shoot(table, "")
    rolls(table, 5, 1, 5, 6)
    table.mark("D1", "fled")
    table.end_phase()
    table.roll(2, on="A: Falling debris")
    table.roll(1, on="D: Falling debris")
    assert table.options() == ["D2", "D3", "D4"]
    table.pick("D3")
    assert table.prompt == "To wound (S 3 on T 3)"
    table.roll(1)
    assert table.game.step == "round-end"


@pytest.mark.case("O9")
def test_hive_dwellers_fight_in_the_end_phase_and_count_for_nobody():
    table = armed(options=["hive-dwellers"])
    first = [goods.item.name for goods in bystanders.equipment(table.play)[:3]]
    assert sorted(first) == ["Autopistol", "Fighting knife", "Maul (club)"]
    table.do(bystanders.add_bystanders, 2, ("autopistol",))
    one, two = table.game.force("bystanders")
    assert [*one.fighter.profile.values()] == [5, 5, 5, 3, 3, 1, 4, 1, 7, 8, 9, 9]
    with pytest.raises(Refused, match="End phase"):
        table.do(commands.activate, one.id)
    table.mark(two.id, "out_of_action", by="A1")
    assert (xp(table, "A1"), casualties(table.play, "A"), casualties(table.play, "D")) == (0, 0, 0)
    table.end_phase()
    assert table.titles == ["Hive Dwellers"]
    table.do(starting.attack, one.id, Shoot(table.arm(one.id, "Autopistol").id, "A2"))
    assert table.prompt == "To hit (BS 5+)"
