"""The whole exchange, and the worked cases of close combat."""

from fractions import Fraction
from random import Random

import pytest

from necrodesk.desk import chance
from necrodesk.model.effects import Hit
from necrodesk.model.game import STAND_IN
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.editions.modern.melee_reactions import reaction_orders
from necrodesk.rules.editions.modern.melee_ticks import likely_ticks, ticks_on_offer
from necrodesk.rules.engine import agenda
from tests.support.brawls import (
    act,
    attack,
    brawl,
    downs_the_target,
    engaged,
    give,
    hire,
    odds,
    order,
    rolled,
    to_the_reaction,
)
from tests.support.duels import duel
from tests.support.probes import dice, needs, say


def statuses(table, *names):
    return [table.model(name).status for name in names or ("A1", "D2")]


def waiting_hits(table):
    effects = (effect for queued in table.game.work.queue for effect in queued.effects)
    return [effect for effect in effects if isinstance(effect, Hit)]


@pytest.mark.case("H9")
def test_a_charge_activates_engages_and_brings_reaction_attacks_with_the_defenders_weapons():
    table = attack(brawl((), ["gear:fighting-knife", "gear:stub-gun"]), "charged")
    assert (table.model("A1").ready, statuses(table)) == (False, ["engaged", "engaged"])
    assert (table.titles, dice(table)) == (["A1: Fights D2"], "2D6")
    rolled(table, (1, 2))
    assert table.titles == ["D2: Reaction attacks"]
    assert table.prompt == "To hit with Fighting knife (WS 4+)"
    assert rolled(table, 1).prompt == "To hit with Stub gun (WS 4+)"
    rolled(table, 1, 2)
    assert (table.due, statuses(table)) == ([], ["engaged", "engaged"])
    assert table.model("D2").ready


@pytest.mark.case("H9")
@pytest.mark.parametrize(
    ("choice", "status", "xp"),
    [("Coup de Grace", "out_of_action", 2), ('Consolidate 2"', "seriously_injured", 1)],
)
def test_a_downed_target_does_not_react_and_may_be_finished(choice, status, xp):
    table = rolled(attack(brawl(), "charged"), (4, 1), 4, 3)
    assert table.options() == ["Coup de Grace", 'Consolidate 2"']
    table.pick(choice)
    assert (table.due, statuses(table)) == ([], ["active", status])
    assert sum(award.value for award in deed_awards(table.play, "A1")) == xp


def test_nothing_is_asked_after_a_takeout_or_while_another_enemy_stands():
    table = rolled(attack(brawl(), "charged"), (4, 1), 4, 6)
    assert (table.due, statuses(table)) == ([], ["active", "out_of_action"])
    table = downs_the_target(engaged(brawl(), ("A1", "D3")))
    assert (table.due, statuses(table, "A1", "D3")) == ([], ["engaged", "engaged"])


def test_a_defender_who_downs_the_attacker_is_free_and_gives_no_coup_de_grace():
    table = rolled(to_the_reaction(brawl()), 4, 4, 3)
    assert (table.due, statuses(table)) == ([], ["seriously_injured", "active"])


def test_the_exchange_goes_on_from_an_outcome_that_was_given_in_place_of_the_dice():
    table = attack(brawl((), ["skill:counter-attack"]), "charged")
    table.do(agenda.skip, table.task().ticket)
    assert table.prompt == "How many of A1's attacks did not hit?"
    say(table, 2)
    assert dice(table) == "3D6"


def test_what_is_due_at_an_activation_comes_before_the_charge():
    table = attack(brawl().suffer("A1", "insane"), "charged")
    assert (table.titles, statuses(table)) == (["A1: Insane"], ["active", "active"])


def test_a_pinned_or_surprised_target_turns_to_face():
    table = brawl()
    table.mark("D2", "pinned")
    assert needs(rolled(attack(table, "charged"), (1, 1))) == 5
    assert statuses(table) == ["engaged", "engaged"]
    assert needs(to_the_reaction(brawl(), "behind")) == 5


def test_a_broken_fighter_reacts_at_a_penalty_and_a_burning_one_not_at_all():
    assert needs(to_the_reaction(brawl().suffer("D2", "broken"))) == 6
    assert not to_the_reaction(brawl().suffer("D2", "blaze")).due


def test_a_defender_is_asked_for_weapons_only_if_there_is_a_choice():
    table = to_the_reaction(brawl((), ["gear:power-fist", "gear:axe", "gear:stub-gun"]))
    assert table.options() == ["Axe and Stub gun", "Power fist"]


@pytest.mark.parametrize(("total", "is_stopped"), [(6, True), (7, False)])
def test_fearsome_stops_a_charge_before_anyone_is_engaged(total, is_stopped):
    table = attack(brawl((), ["skill:fearsome"]), "charged")
    assert table.titles == ["A1: Fearsome"]
    say(table, total)
    assert (not table.due, table.model("A1").ready) == (is_stopped, False)
    assert statuses(table) == ["active" if is_stopped else "engaged"] * 2


def test_a_counter_charge_strikes_first_and_then_interferes():
    table = attack(give(brawl(), "D3", "skill:threat-response"), "charged")
    table.pick("Yes")
    assert (table.titles, dice(table)) == (["D3: Charges A1"], "2D6")
    rolled(table, (1, 1))
    assert (table.titles, table.model("D3").ready) == (["A1: Fights D2"], False)
    assert [each.reason for each in table.task().ask.modifiers] == ["D3 interferes"]


def test_assists_and_interference_follow_from_who_is_engaged_with_whom():
    table = engaged(brawl(), ("A1", "D2"), ("A2", "D2"), ("A3", "D2"))
    assert likely_ticks(table.play, table.model("A1"), table.victim) == ("assist",)
    assert needs(attack(table, "assist")) == 2
    assert needs(rolled(table, 1)) == 6  # Both interfere with the Reaction.
    table = engaged(brawl(), ("A1", "D2"), ("A2", "D2"), ("A2", "D3"))
    assert likely_ticks(table.play, table.model("A1"), table.victim) == ()
    give(table, "A2", "skill:combat-master")
    assert likely_ticks(table.play, table.model("A1"), table.victim) == ("assist",)


def test_a_fighter_is_free_once_the_only_foe_is_marked_down():
    table = engaged(brawl(), ("A1", "D2"), ("A2", "D2"), ("A2", "D3"))
    table.mark("D2", "seriously_injured")
    assert statuses(table, "A1", "A2", "D3") == ["active", "engaged", "engaged"]


@pytest.mark.parametrize(
    ("throws", "status"),
    [((4, 3, 2), "active"), ((4, 4, 1, 2), "active"), ((3, 4, 1), "engaged"), ((3, 3), "engaged")],
)
def test_a_retreat_takes_a_test_and_pass_or_fail_the_enemy_may_react(throws, status):
    table = rolled(act(engaged(brawl()), "Retreat"), *throws)
    assert (table.due, statuses(table), table.model("A1").ready) == ([], [status] * 2, False)


def test_a_retreat_asks_who_the_foes_are_if_the_tracker_cannot_tell():
    table = brawl()
    table.mark("A1", "engaged")
    assert act(table, "Retreat").prompt == "Who is A1 Engaged with?"


def test_a_broken_fighter_who_cannot_break_off_brings_no_reaction():
    table = engaged(brawl().suffer("A1", "broken"))
    table.play.update_model("A1", ready=True)
    table.do(commands.activate, "A1")
    assert (rolled(table, 3).due, statuses(table)) == ([], ["engaged", "engaged"])


def test_after_a_failed_hit_and_run_the_enemy_reacts_once():
    table = rolled(attack(brawl(["skill:hit-and-run"]), "charged"), (1, 1))
    table.pick("Yes")
    assert rolled(table, 3).titles == ["D2: Reaction attacks"]
    assert not rolled(table, 1).due


def test_lightning_reflexes_can_leave_the_charger_with_nobody_to_fight():
    table = attack(brawl((), ["skill:lightning-reflexes"]), "charged")
    table.pick("Yes")
    rolled(table, 4, 3, 2)
    assert (table.due, statuses(table)) == ([], ["active", "active"])


def test_a_versatile_weapon_has_its_accuracy_by_range_and_engages_nobody_from_afar():
    assert needs(attack(brawl(["gear:whip"]))) == 5
    table = attack(brawl(["gear:whip"]), "reach")
    assert needs(table) == 4
    assert (rolled(table, 1).due, statuses(table)) == ([], ["active", "active"])


def test_a_tick_is_offered_only_to_a_fighter_and_a_weapon_that_can_use_it():
    def offered(table, weapon):
        ticks = ticks_on_offer(table.play, table.model("A1"), [table.arm("A1", weapon)])
        return [tick.id for tick in ticks if tick.only_if_it_bears]

    table = brawl(["gear:axe", "skill:king-hit", "rule:fanatical-fervour"])
    assert (offered(table, "Axe"), offered(table, "Unarmed")) == (
        ["fervour"],
        ["fervour", "king-hit"],
    )
    rolled(attack(table, "charged", "fervour"), (1, 1, 1))
    assert offered(table, "Axe") == []


def test_an_ability_that_adds_attack_dice_is_named_with_the_roll():
    table = attack(brawl(["skill:berserker"]), "charged")
    assert table.task().ask.detail == "Attack dice: Berserker +1."


def test_a_guest_is_asked_for_the_figures_of_its_reaction():
    table = attack(brawl().change("D2", type_id=STAND_IN), "charged")
    assert rolled(table, (1, 1)).prompt == "How many attack dice has D2?"
    say(table, 2)
    assert rolled(table, (4, 1)).prompt == "Strength"


def test_a_fighter_who_cannot_be_pushed_is_not_hurled():
    table = act(engaged(brawl(["skill:hurl"], ["skill:nobody-pushes-kin-around"])), "Hurl")
    table.pick("D2")
    assert (rolled(table, 1).due, statuses(table)) == ([], ["engaged", "engaged"])


def test_a_charger_who_dares_not_strike_a_masked_enemy_is_engaged_all_the_same():
    table = attack(brawl((), ["gear:butchers-mask"]), "charged")
    say(table, 6)
    assert (table.due, statuses(table)) == ([], ["engaged", "engaged"])


def test_a_melee_weapon_with_ammunition_rolls_its_firepower_dice():
    table = rolled(brawl(["gear:xenarch-death-arc"]).fight(), 3)
    table.pick("2 Firepower dice")
    rolled(table, 1, 6)
    assert (table.titles[0], waiting_hits(table)[0].count) == ("A1: Ammo test", 4)
    assert rolled(brawl(["gear:las-cutter"]).fight(), 1, 1).titles == ["A1: Ammo test"]


def test_reckless_attacks_fall_at_random_on_all_who_are_in_reach():
    table = brawl(["gear:goredrinker-axe"]).fight(dice=2)
    table.pick("A2")
    table.pick("A2")
    table.pick("D2")
    rolled(table, 4, 4)
    assert [title[:2] for title in table.titles] == ["A2", "D2"]


@pytest.mark.case("A6")
def test_a_bull_charge_with_a_crushing_blow():
    ours = "gear:brute-cleaver", "gear:stub-gun", "skill:bull-charge", "skill:crushing-blow"
    table = hire(brawl(ours), "A1", "forge-boss").change("D2", {"W": 4})
    assert order(table, "charged", weapons=("Brute", "Stub")).dice == 4
    attack(table, "charged", weapons=("Brute", "Stub"))
    assert table.prompt == "To hit with Brute cleaver, Crushing Blow (WS 3+)"
    rolled(table, 2, (2, 2), 3, 2)
    hits = waiting_hits(table)
    assert [(hit.count, "knockback" in hit.traits) for hit in hits] == [
        (1, True),
        (2, True),
        (1, False),
    ]
    assert [due.ask.prompt for due in table.due] == [f"To wound (S {s} on T 3)" for s in (6, 5, 3)]
    assert [next(row.low for row in due.ask.rows if row.id == "pass") for due in table.due] == [
        2,
        3,
        4,
    ]
    for throw, wounds_lost in ((2, 2), ((3, 2), 3)):
        rolled(table, throw)  # The hit rolls of 2 were below the target's Strength.
        assert table.victim.wounds_lost == wounds_lost


@pytest.mark.case("A37")
def test_one_attack_on_iron_jaw_and_step_aside():
    def bruiser_against(weapon, *skills):
        table = brawl([weapon], ["gear:furnace-plates", *skills])
        return hire(hire(table, "A1", "bruiser"), "D2", "forge-boss")

    both = "skill:iron-jaw", "skill:step-aside"
    assert odds(bruiser_against("gear:spud-jacker", *both)).wound == Fraction(1, 18)
    assert odds(bruiser_against("gear:spud-jacker")).wound == Fraction(2, 9)
    assert needs(rolled(bruiser_against("gear:spud-jacker", *both).fight(), 4, 3)) == 5
    assert needs(rolled(bruiser_against("gear:brute-cleaver", *both).fight(), 4, 3)) == 4


@pytest.mark.case("A38")
def test_a_berserker_charges_with_a_brute_cleaver():
    def forge_boss(*skills):
        return hire(
            brawl(["gear:brute-cleaver", *skills], ["gear:mesh-armour"]), "A1", "forge-boss"
        )

    assert odds(forge_boss().change("A1", {"A": 1})).wound == Fraction(25, 54)
    assert [
        order(table, "charged").dice for table in (forge_boss("skill:berserker"), forge_boss())
    ] == [4, 3]
    assert odds(forge_boss("skill:berserker"), "charged").wound == Fraction(7795775, 8503056)
    assert odds(forge_boss(), "charged").wound == Fraction(133075, 157464)


def test_the_odds_count_rolled_attacks_a_named_dice_a_parry_and_a_sidestep():
    ours = "gear:axe", "skill:frenzy", "skill:crushing-blow"
    table = brawl(ours, ["gear:sword", "skill:step-aside"])
    random, runs, out = Random(3), 250, 0
    for _ in range(runs):
        trial = table.play.fork()
        starting.attacks_alone(trial, "A1", order(table, "charged"))
        agenda.roll_the_rest(trial, lambda due: chance.decide(random, due.ask, None), False)
        out += trial.game.models["D2"].status in ("out_of_action", "seriously_injured")
    exact = odds(table, "charged")
    assert out / runs == pytest.approx(exact.take_out + exact.seriously_injured, abs=0.08)


def test_reaction_attacks_take_a_plasma_pistols_safe_profile_first():
    table = duel().carry("D2", "plasma-pistol")
    low, most = reaction_orders(table.play, table.victim, table.model("A1"))
    assert ("low" in low.lower(), "max" in most.lower()) == (True, True)
