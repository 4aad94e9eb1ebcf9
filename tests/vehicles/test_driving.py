"""Vehicles and riders in a battle of the 2023 edition."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from necrodesk.model.asks import Answer
from necrodesk.model.effects import Fight, Report, Shoot, Suffered
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle import commands, foresight, nerve
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.battle.state import casualties, counted_crew
from necrodesk.rules.editions.modern.vehicles import damage
from necrodesk.rules.engine.chances import chances_of
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.situation import tally
from necrodesk.sheets import attack, attack_view, odds, scenario_brief
from necrodesk.sheets.attack_draft import Draft, Habits
from tests.support.driving import (
    BODY,
    CATASTROPHIC,
    CREW,
    DRIVE,
    ENGINE,
    GLANCING,
    JACKKNIFE,
    PENETRATING,
    ROLL,
    SWERVE,
    road,
)
from tests.support.duels import duel


def need(table):
    return odds.need(table.task().ask).removeprefix("Needs ")


def queued_hits(table):
    hits = ((each.cause.fighter_id, each.effects[0]) for each in table.play.work.queue)
    return [(name, h.strength, h.ap, h.damage) for name, h in hits if h.label == "hit"]


def shot_odds(table, *ticks, target="DV"):
    arm = table.arm("A1", "")
    shot = Shoot(arm.id, target, ticks)
    return attacks(table.play).shot_odds(table.play, table.model("A1"), arm, shot)


def tiles(table, attacker="A1", target="DV", in_melee=False, turns=0):
    draft = Draft(table.play, attacker, Habits())
    draft.set_mode(in_melee)
    draft.pick(target)
    for _ in range(turns):
        draft.next_facing()
    view = attack_view.view_of(draft)
    return view, {each.name: each.value for c in view.columns[:1] for each in c.rolls + c.abilities}


@pytest.mark.case("V3")
def test_the_attacker_applies_one_damage_dice():
    table = road().landed(damage=2).rolls(6, DRIVE)
    one_dice = odds.outcome_rows(table.task().ask)
    assert (table.task().ask.dice, one_dice[-1].title, one_dice[-1].lead) == (
        "2D6",
        "Catastrophic",
        "6",
    )
    table.roll(GLANCING, PENETRATING)
    assert table.options() == [
        "Penetrating Drive hit: Blow Out",
        "Glancing Drive hit: Tank Slapper",
    ]
    table.default()
    assert need(table) == "8+"
    assert table.rolls((4, 4)).hull() == 2


@pytest.mark.case("V3")
def test_the_chances_of_a_roll_and_of_a_catastrophic_hit():
    play = road().play

    def blow_out(trial):
        yield from damage.suffer(
            trial, damage.Result("drive", "penetrating"), Cause("", fighter_id="DV")
        )
        return trial.game.models["DV"].wrecked_by

    def share(chances, wanted):
        return sum(part for (result, _), part in chances.outcomes(()).items() if result == wanted)

    two_dice = chances_of(
        play,
        lambda trial: damage.roll_special(trial, "severity", Modifiers(), 2),
        lambda sides: "catastrophic" in sides,
    )
    assert share(chances_of(play, blow_out, tuple), ("roll",)) == Fraction(7, 72)
    assert share(two_dice, True) == Fraction(11, 36)


@pytest.mark.case("V4")
def test_the_last_hull_point_and_a_roll_wreck_it_in_two_ways():
    table = road().worn_to("DV", 1).damaged(ENGINE, PENETRATING).rolls((1, 1), ROLL, 3)
    table.pick("Nothing")
    wreck = table.model("DV")
    assert (wreck.status, wreck.wrecked_by) == ("out_of_action", ("engine", "roll"))
    assert [each.value for each in deed_awards(table.play, "A1")] == [2]
    assert (casualties(table.play, "D"), len(counted_crew(table.game, "D"))) == (1, 3)
    assert (
        tally(table.play, "enemy-wrecks", "A"),
        tally(table.play, "enemy-fighters-out", "A"),
    ) == (1, 0)


@pytest.mark.case("V5")
@pytest.mark.parametrize(
    ("points", "trouble", "needed"),
    [(2, "", "6+"), (1, "", "7+"), (2, "concussion", "8+"), (2, "burn out", "8+")],
)
def test_restart_tests(points, trouble, needed):
    table = road().worn_to("DV", points).suffer("DV", "stalled")
    if trouble == "concussion":
        table.suffer("DV", "concussion")
    if trouble == "burn out":
        table.fit("DV", "gear:easy-turnover").suffer("DV", "broken")
        table.play.update_model("DV", ready=True)
        table.do(commands.activate, "DV")
        table.roll(6)
    table.end_phase()
    assert (table.titles, need(table)) == (["DV: Restart test"], needed)
    table.roll(6, 6)
    assert "stalled" not in table.model("DV").conditions


@pytest.mark.case("V6")
@pytest.mark.parametrize(("rams", "own_hit"), [(False, (6, -2, 2)), (True, (4, -1, 2))])
def test_driving_into_a_tougher_side(rams, own_hit):
    table = road(theirs="rockgrinder")
    table.act("AV", "Ram").rolls(3) if rams else table.act("AV", "Collision")
    table.picks("DV", "Front", "Side")
    assert any("stops against DV" in line for line in table.history if line)
    assert queued_hits(table) == [("DV", 5, -1, 1), ("AV", *own_hit)]
    assert [odds.need(each.ask) for each in table.due] == [
        "Needs 5+",
        "Needs 5+" if rams else "Needs 3+",
    ]
    assert table.game.activating == ()


@pytest.mark.case("V7")
def test_a_wounded_driver_blacks_out_and_comes_round():
    table = road(theirs="wolfquad").damaged(CREW, PENETRATING)

    def driver():
        return table.battle_stat("DV", "BS"), table.battle_stat("DV", "Hnd")

    def next_end_phase():
        table.next()
        table.priority()
        was_ready = table.model("DV").ready
        table.end_phase()
        table.roll(1, 1, on="DV: Restart test")
        return was_ready

    assert driver() == ("5+", "6+")
    table.end_phase()
    table.rolls(1, SWERVE, 2).picks("Nothing")
    assert (table.model("DV").conditions, table.due) == (("stalled", "blacked-out"), [])
    assert not next_end_phase()
    table.roll(3, on="DV: Blacked-out driver")
    assert table.due == []
    assert not next_end_phase()
    table.roll(5)
    assert (driver(), table.due) == (("6+", "7+"), [])
    assert next_end_phase()
    table.roll(4, on="DV: Wounded driver")
    assert driver() == ("5+", "6+")


@pytest.mark.case("V8")
def test_a_rider_is_knocked_down_by_knockback():
    def shot(*traits):
        table = duel().carry("D2", "wasters-dirtbike").wield(*traits).hit(face=4)
        table.roll(1)  # No wound.
        table.roll(4)
        return table

    assert (shot().victim.status, shot().due) == ("active", [])
    table = shot("Knockback")
    assert table.task().ask.options[1].note == "S 5, AP -1, D 1"
    table.pick('6–9"')
    assert table.task().ask.prompt == "To wound (S 5 on T 3)"
    table.roll(1)
    assert table.victim.status == "pinned"
    table.do(commands.act, "D2", "Stand Up")
    assert need(table) == "4+"
    table.roll(3)
    assert table.victim.status == "pinned"


@pytest.mark.parametrize(
    ("location", "severity", "hull", "conditions", "then"),
    [
        (BODY, GLANCING, 3, ("concussion",), "9+"),
        (BODY, PENETRATING, 2, (), "7+"),
        (BODY, CATASTROPHIC, 2, (), "7+"),
        (DRIVE, GLANCING, 3, (), "7+"),
        (DRIVE, CATASTROPHIC, 1, (), "9+"),
        (ENGINE, GLANCING, 3, ("stalled",), None),
        (ENGINE, PENETRATING, 2, ("low-power",), "7+"),
        (ENGINE, CATASTROPHIC, 1, ("low-power",), "8+"),
        (CREW, GLANCING, 3, ("concussion",), "9+"),
    ],
)
def test_the_damage_tables(location, severity, hull, conditions, then):
    table = road().damaged(location, severity)
    assert (need(table) if table.due else None) == then
    if then:
        table.roll(6, 6)
    assert (table.hull(), table.model("DV").conditions) == (hull, conditions)


def test_a_destroyed_weapon_is_gone_and_the_next_such_hit_costs_two():
    table = road().worn_to("DV", 3).damaged(BODY, CATASTROPHIC).rolls((6, 6))
    assert attack.ways(table.play, table.model("DV")) == []
    table.damaged(BODY, CATASTROPHIC).rolls((6, 6))
    assert table.model("DV").wrecked_by == ("body",)


def test_handling_penalties_add_up():
    table = road(theirs="rockgrinder").damaged(DRIVE, PENETRATING).rolls((6, 6))
    assert need(table.damaged(DRIVE, PENETRATING)) == "10+"


def test_a_skid_moves_half_its_movement_unless_it_is_stalled():
    table = road().act("DV", "Loss of Control").rolls((1, 1), JACKKNIFE, 4)
    assert table.task().ask.prompt.startswith('Jackknife: turns 90° right, then moves 4"')
    table = road().suffer("DV", "stalled").act("DV", "Loss of Control").rolls((1, 1), SWERVE, 1)
    assert (table.due, table.history[-1].endswith("turns 45° left")) == ([], True)


def test_a_wreck_that_is_taken_back_can_drive_on():
    table = road().worn_to("DV", 1).damaged(BODY, PENETRATING).rolls((6, 6))
    table.do(commands.set_status, "DV", "active")
    assert (table.hull(), table.model("DV").wrecked_by, table.game.deeds) == (1, (), ())


def test_the_last_hull_point_by_hand_wrecks_it_with_no_injury_dice():
    table = road().worn_to("DV", 1)
    table.do(commands.wound, "DV")
    assert (table.model("DV").status, table.asks) == ("out_of_action", "credit")


def test_every_number_is_known_for_each_facing():
    table = road().wield(strength="4", ap="-1", damage="2")
    view, front = tiles(table)
    assert front == {
        "To hit": "4+", "Firepower": "1 dice", "To wound": "5+", "Save": "6+",
        "Location": "1 dice", "Damage dice": "2 dice", "Control": "7+",
    }  # fmt: skip
    outcomes = [
        view.controls[key].words for key in attack_view.OUTCOME_KEYS if key in view.controls
    ]
    assert outcomes == ["Miss", "No wound", "Unsaved wound", "Wrecked"]
    view, side = tiles(table, turns=1)
    assert (view.controls["facing"].words, side["To wound"]) == ("Side", "4+")
    assert "facing" not in tiles(table, target="D1")[0].controls


def test_a_reported_wound_goes_straight_to_the_location_dice():
    table = road().wield()
    report = Report((Suffered("DV", "wound"),))
    table.do(starting.attack, "A1", Shoot(table.arm("A1", "").id, "DV", report=report))
    assert table.rolls(ENGINE, GLANCING).model("DV").conditions == ("stalled",)


def test_a_vehicle_shoots_with_its_crews_skill_and_never_fights():
    table = road()
    assert [way.name for way in attack.ways(table.play, table.model("AV"))] == ["Heavy stubber"]
    table.do(commands.flesh_wound, "AV")
    assert tiles(table, "AV", "D1")[1]["To hit"] == "6+"  # BS 5+, and -1 at Long range


def test_the_odds_of_wrecking_a_whole_ridgerunner():
    """Only a Roll can. It follows a failed Loss of Control test, or a Driver Black Out."""
    fails = {7: Fraction(15, 36), 8: Fraction(21, 36), 9: Fraction(26, 36)}
    half, third, sixth = Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)
    body = sixth * fails[7]
    drive = half * fails[7] + third * fails[8] + sixth * fails[9]
    engine = third * fails[7] + sixth * fails[8]
    out_of_control = half * body + sixth * (drive + engine + sixth)
    unsaved = half * half * Fraction(2, 3)
    found = shot_odds(road().wield(strength="4"), "at-rear")
    assert (found.hit, found.wound) == (half, unsaved)
    assert (found.take_out, found.seriously_injured) == (unsaved * out_of_control * sixth, 0)


def test_close_combat_is_at_plus_one_with_two_location_dice_and_no_reply():
    table = road().wield("Melee", strength="10", ap="-3")
    view, numbers = tiles(table, in_melee=True)
    assert (len(view.columns), numbers["To hit"], numbers["Location"]) == (1, "3+", "2 dice")
    table.do(starting.attack, "A1", Fight((table.arm("A1", "").id,), "DV", 1, ("at-side",)))
    table.rolls(3, 2, (BODY, ENGINE), GLANCING).picks("Glancing Engine hit: Stutter")
    assert (table.due, table.model("A1").status, table.model("DV").status) == (
        [],
        "active",
        "active",
    )


def test_a_fighter_who_passes_a_test_strikes_as_it_drives_off():
    table = road().act("DV", "Drive away from attackers").picks("A1").rolls(4)
    assert (table.titles, need(table)) == (["A1: Reaction attacks"], "3+")


@pytest.mark.parametrize(
    ("trait", "ticks", "wound", "dice"),
    [
        ("Melta", ("short",), "5+", 2),
        ("Melta", (), "5+", 1),
        ("Gas", (), "4+", 0),
        ("Graviton Pulse", (), "5+", 1),
        ("Toxin", (), "–", 0),
    ],
)
def test_traits_against_a_vehicle(trait, ticks, wound, dice):
    table = road().wield(trait)
    arm = table.arm("A1", "")
    shot = Shoot(arm.id, "DV", ("at-front", *ticks))
    numbers = attacks(table.play).shot_numbers(table.play, table.model("A1"), arm, shot)
    values = {each.name: each.value for each in numbers.rolls}
    assert (values["To wound"], values["Damage dice"]) == (wound, f"{dice} dice" if dice else "–")
    if trait == "Graviton Pulse":
        assert (values["Location"], values["Save"]) == ("Body", "None")


def test_what_traits_leave_behind_on_a_vehicle():
    assert road().landed(traits=("gas",)).rolls(4).model("DV").flesh_wounds == 1
    assert (
        road().landed(traits=("seismic",)).rolls(1).task().ask.prompt.startswith("Loss of Control")
    )
    assert road().landed(traits=("flash",)).rolls((3, 3)).model("DV").conditions == ("blind",)
    assert road().landed(traits=("web",)).rolls(6).model("DV").conditions == ()
    assert road().landed(traits=("pulverise",)).rolls(6, 5, BODY).task().ask.dice == "2D6"
    assert road().landed(traits=("rending",)).rolls(6, BODY).task().ask.dice == "2D6"


def test_an_unstable_weapon_destroys_itself():
    table = road().wield("Unstable", name="AV")
    arm = next(each for each in arms_of(table.play, table.model("AV")) if each.name == "Weapon")
    table.do(starting.attack, "AV", Shoot(arm.id, "D1", report=Report(ammo="out")))
    table.rolls(1, (6, 6))
    left = [way.name for way in attack.ways(table.play, table.model("AV"))]
    assert (left, table.hull("AV")) == (["Heavy stubber"], 2)


def test_a_burning_vehicle_is_hit_in_the_rear_and_may_lose_control():
    table = road().suffer("DV", "blaze")
    table.do(commands.activate, "DV")
    assert table.task().ask.prompt == "To wound (S 3 on T 4)"
    table.rolls(1, (1, 1), SWERVE, 1, 4)
    assert (table.model("DV").conditions, table.game.activating) == ((), ())


def test_a_fall_is_a_test_and_a_hit_on_the_drive():
    table = road().act("DV", "Drive off a height")
    table.answer(Answer(number=6))
    assert need(table) == "9+"
    table.rolls((6, 6))
    assert table.task().ask.prompt == "To wound (S 5 on T 4)"
    assert table.rolls(6, 1).asks == "damage-dice"


def test_running_over_fighters():
    table = road()
    table.mark("D2", "seriously_injured")
    table.act("AV", "Collision").picks("Fighters").pick("D1", "D2")
    assert need(table) == "3+"
    table.roll(2)
    assert table.task().ask.prompt == "To wound (S 5 on T 3)"
    table.rolls(1)
    assert table.model("D1").status == "pinned"
    assert [row.span for row in table.task().ask.rows] == ["1–5", "6"]


def test_a_push_carries_the_first_movers_speed_down_a_chain():
    table = road(theirs="walker").act("AV", "Collision").picks("DV", "Front", "Rear")
    assert queued_hits(table) == [("DV", 6, -2, 2), ("AV", 5, -1, 1)]
    table.rolls(1, 1).picks("Solid terrain or a wreck", "Front")
    assert queued_hits(table) == [("DV", 6, -2, 2)]


def test_a_side_on_collision_is_a_handling_test():
    table = road(theirs="walker").act("AV", "Collision").picks("DV", "Side", "Side")
    assert need(table) == "6+"


def test_passengers_hold_on_and_are_thrown_from_a_wreck():
    table = road().act("D1", "Get on a vehicle").picks("DV: hull")
    table.act("D2", "Get on a vehicle").picks("DV: transport bed")
    table.do(commands.activate, "DV")
    table.pick("Yes")
    assert table.titles == ["D1: Holding on"]
    table.roll(4)
    table.do(commands.set_status, "DV", "out_of_action")
    table.roll(3, on="D1: Thrown from the wreck")
    assert table.task("D1: Thrown from the wreck").ask.prompt == "To wound (S 4 on T 3)"
    assert [table.model(name).aboard for name in ("D1", "D2")] == ["", ""]


def test_a_passenger_fires_the_passengers_gun():
    table = road()
    gun = replace(table.fighter("AV").items[-1], id="second", name="Pintle gun", on_hardpoint=2)
    table.change("AV", items=(*table.fighter("AV").items, gun))
    table.act("A1", "Get on a vehicle").picks("AV: transport bed")
    first = [attack.ways(table.play, table.model(name))[0].name for name in ("A1", "AV")]
    assert (first, len(attack.ways(table.play, table.model("AV")))) == (
        ["Pintle gun", "Heavy stubber"],
        1,
    )


def test_nerve_goes_six_inches_from_a_wreck_and_vehicles_heed_only_vehicles():
    table = road()
    assert [each.id for each in nerve.shaken_friends(table.play, table.model("D1"))] == ["D2"]
    table.do(nerve.call_nerve_tests, "DV")
    assert table.task().ask.prompt == 'Who is within 6" of DV?'


def test_an_abandoned_vehicle_leaves_its_passengers_behind():
    table = road().act("D1", "Get on a vehicle").picks("DV: transport bed")
    table.play.update_side("D", bottled=True)
    table.end_phase()
    table.roll(1, 1, on="DV: Stay or flee")
    assert (table.model("DV").status, table.model("D1").status) == ("fled", "active")
    assert tally(table.play, "enemy-wrecks", "A") == 1


def test_a_ride_by_is_one_attack_each_way_and_engages_nobody():
    table = duel().carry("A1", "wasters-dirtbike").wield("Melee").change("A1", {"A": 3})
    arms = [table.arm("A1", "")]
    assert attacks(table.play).attack_dice(table.play, table.model("A1"), arms, ("ride-by",)) == 1
    table.change("D2", {"A": 3})
    table.do(starting.attack, "A1", Fight((arms[0].id,), "D2", 1, ("ride-by",)))
    table.roll(1)
    assert (table.titles, table.task().ask.dice) == (["D2: Strikes back at A1"], "D6")
    assert table.model("A1").status == "active"


def test_the_end_phase_is_foreseen_and_printed_only_with_a_vehicle():
    def printed(table):
        return [each.name for each in scenario_brief.end_phase(table.play, None)[1]]

    table = road().suffer("DV", "stalled")
    table.do(commands.flesh_wound, "DV")
    coming = foresight.foresee(table.play, foresight.starting_point(table.play))
    assert [each.heading.title for each in coming] == ["DV: Restart test", "DV: Wounded driver"]
    assert "Restart tests" in printed(table)
    assert "Restart tests" not in printed(duel())


def test_a_guests_vehicle_has_its_figures_asked_for():
    table = road()
    guest = replace(table.model("D1").fighter, type_id="stand-in", profile={})
    table.play.update_model("D1", fighter=guest)
    table.do(commands.rank_stand_in, "D1", "vehicle")
    table.landed("D1", strength=6)
    table.answer(Answer(number=6))
    assert table.task().ask.prompt == "To wound (S 6 on T 6)"
