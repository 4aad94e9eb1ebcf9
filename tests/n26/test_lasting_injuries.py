"""Lasting Injuries and Damage, Captives, Recovery, XP and cleaning house in the core campaign."""

import pytest

from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.aftermath.played import DOWN, FLED, OUT, Takedown
from necrodesk.rules.common.battle import commands, harm
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.prebattle import challenge, crews
from necrodesk.rules.engine import agenda
from necrodesk.sheets.campaign import whats_due
from tests.support.core_campaign import ESCHERS, GOLIATHS, Campaign26

VEHICLE = "tauros-venator"


def taken_out(*faces, table=None, victim="A3", by="D3", **ends):
    table = table or Campaign26().arm("A3", "lasgun")
    takedowns = (Takedown(by=by, victim=victim),) if by else ()
    table.played(ends={victim: OUT, **ends}, takedowns=takedowns)
    table.roll(*faces)
    return table


def xp_gained(table, name):
    before = table.game.models[name].fighter.xp
    table.postgame_until("clear-the-roster")
    return table.fighter(name).xp - before


@pytest.mark.parametrize(
    ("faces", "key", "change", "status"),
    [
        ((1, 6), "Ld", 1, "active"),
        ((2, 6), "T", 0, "active"),
        ((3, 1), "T", 0, "recovery"),
        ((4, 6), "T", 0, "recovery"),
        ((5, 1), "BS", 1, "recovery"),
        ((5, 2), "WS", 1, "recovery"),
        ((5, 3), "M", -1, "recovery"),
        ((5, 4), "S", -1, "recovery"),
        ((5, 5), "T", -1, "recovery"),
        ((5, 6), "Ld", -1, "recovery"),
    ],
)
def test_each_injury_changes_the_card(faces, key, change, status):
    table = taken_out(*faces)
    fighter = table.fighter("A3")
    assert int(table.stat("A3", key).strip('+"')) == fighter.profile[key] + change
    assert fighter.status == status


def test_repeats_stack_and_a_limit_skips_only_its_own_part():
    table = Campaign26()
    table.edit("A3", profile={"T": 3})
    for toughness in "211":
        table.edit("A3", status="active")
        taken_out(5, 5, table=table).finish()
        assert (table.stat("A3", "T"), table.fighter("A3").status) == (toughness, "recovery")


def test_a_lesson_learnt_pays_xp_and_needs_no_recovery():
    table = taken_out(1, 1)
    table.roll(6)
    assert (xp_gained(table, "A3"), table.fighter("A3").status) == (4, "active")


@pytest.mark.parametrize(
    ("face", "by", "label", "foe"),
    [
        (2, "D3", "Eternal Enmity (House Goliath)", "goliath"),
        (3, "D3", "Bitter Enmity (D)", "D"),
        (4, "D3", "Personal Enmity (D3)", "D3"),
        (4, "", "Personal Enmity (D)", "D"),
    ],
)
def test_an_enmity_names_its_foe(face, by, label, foe):
    (injury,) = taken_out(1, face, by=by).fighter("A3").injuries
    assert (injury.label, injury.foe) == (label, foe)


def test_recovery_outlasts_another_battle_in_the_cycle():
    table = taken_out(3, 1)
    table.finish()
    table.start_battle()
    assert "A3" not in table.game.models
    table.end_battle("A")
    table.finish()
    assert table.fighter("A3").status == "recovery"


def test_a_critical_fighter_lives_until_the_cycle_ends_and_fights_no_more():
    table = taken_out(6, 4)
    table.finish()
    fighter = table.fighter("A3")
    assert fighter.on_roster
    assert "Critical: A3 of A" in whats_due(table.play)
    assert crews.why_unavailable(table.challenge().play, "A", fighter) == "Critical"


@pytest.mark.parametrize(("others", "stash"), [({}, ["Lasgun"]), (["A1", "A2", "A4", "A5"], [])])
def test_the_dead_leave_their_gear_only_if_somebody_held_the_field(others, stash):
    table = taken_out(6, 6, **dict.fromkeys(others, FLED))
    assert (table.fighter("A3").status, table.stash()) == ("dead", stash)


def test_a_hanger_on_takes_its_gear_to_the_grave():
    table = taken_out(6, 6, table=Campaign26(a=[*ESCHERS, "dome-runner"]), victim="A6")
    assert (table.fighter("A6").status, table.stash()) == ("dead", [])


@pytest.mark.parametrize(("face", "status"), [(2, "dead"), (3, "active")])
def test_succumbing_pays_the_enemy_nothing_and_is_not_reported(face, status):
    table = Campaign26()
    blow = Takedown(by="D3", victim="A3", kind="seriously_injured")
    table.played(ends={"A3": DOWN}, takedowns=(blow,))
    table.roll(face)
    if table.due:
        table.roll(6, 6)
    assert (table.fighter("A3").status, xp_gained(table, "D3")) == (status, 2)
    assert "enemies-out" not in calendar.member(table.play, "D").tallies


def test_going_out_by_nobodys_hand_pays_nobody_but_is_reported():
    table = taken_out(6, 6, by="")
    assert xp_gained(table, "D3") == 1
    table.postgame_until("report-results")
    assert any("Took 1 enemy Out of Action" in line for line in table.history)
    assert calendar.member(table.play, "D").tallies["enemies-out"] == 1


@pytest.mark.parametrize(
    ("kind", "xp"), [("bruiser", 2), ("forge-boss", 3), ("armbot", 3), (VEHICLE, 3)]
)
def test_a_notable_victim_pays_one_more(kind, xp):
    table = taken_out(2, 1, table=Campaign26(d=[*GOLIATHS, kind]), victim="D5", by="A3")
    assert xp_gained(table, "A3") == 1 + xp


@pytest.mark.case("N22")
def test_a_champion_slain_and_an_objective_held_twice_pay_six_xp():
    table = Campaign26().start_battle()
    table.mark("D2", "seriously_injured", by="A3")
    table.mark("D2", "out_of_action", by="A3")
    table.roll(6, 6)
    while table.game.round < 3:
        if not table.due:
            table.next()
        elif table.task().ask.key == "holders":
            table.pick("A3")
        elif table.game.step == "priority":
            table.priority()
        else:
            table.do(agenda.skip, table.task().ticket)
    table.end_battle("A")
    assert xp_gained(table, "A3") == 6
    assert table.fighter("D2").status == "dead"


@pytest.mark.parametrize(("face", "status"), [(1, "dead"), (5, "recovery"), (6, "recovery")])
def test_the_escape_roll_may_kill_or_free(face, status):
    table = taken_out(6, 1)
    table.roll(face)
    assert table.fighter("A3").status == status
    assert xp_gained(table, "D3") == 3


def held_for_forty():
    table = taken_out(6, 2)
    table.roll(3)
    table.roll(4)
    table.finish()
    return table


@pytest.mark.case("N26")
def test_a_captive_has_a_price_which_is_not_paid_at_once():
    table = held_for_forty()
    captive = table.fighter("A3")
    assert (captive.status, captive.captor, captive.ransom) == ("captured", "D", 40)
    assert (table.credits("A"), table.credits("D")) == (100, 100)
    assert "Ransoms owed: 40 for A3 of A" in whats_due(table.play)
    assert not challenge.can_rescue(table.play, "A", "D")


@pytest.mark.parametrize(
    ("choice", "status", "credits", "stash"),
    [("Pay 40", "recovery", (60, 140), []), ("Do not pay", "dead", (100, 100), ["Lasgun"])],
)
def test_a_ransom_can_be_settled_on_the_campaign_tab(choice, status, credits, stash):
    table = held_for_forty()
    table.do(captives.deal_with, "A3")
    table.pick(choice)
    assert (table.fighter("A3").status, table.fighter("A3").ransom) == (status, 0)
    assert ((table.credits("A"), table.credits("D")), table.stash()) == (credits, stash)


def test_a_leader_may_retire_and_is_succeeded():
    table = Campaign26().arm("A1", "lasgun").played("clear-the-roster")
    table.pick("A1", on="A: Retirements")
    assert (table.fighter("A1").status, table.stash()) == ("retired", ["Lasgun"])
    assert table.fighter("A2").category == "leader"


def with_a_vehicle(**changes):
    return Campaign26(a=[*ESCHERS, VEHICLE], **changes)


def test_a_vehicle_rolls_lasting_damage_and_a_repair_may_drop_it():
    table = taken_out(5, 4, table=with_a_vehicle(), victim="A6")
    assert [each.name for each in table.fighter("A6").injuries] == ["Buckled Frame"]
    table.finish()
    table.edit("A6", status="active")
    taken_out(1, 5, table=table, victim="A6").pick("Buckled Frame")
    assert table.fighter("A6").injuries == ()


def test_a_spyrer_rolls_rig_glitches():
    table = taken_out(6, 2, table=Campaign26(a=["spyre-hunt-master"]), victim="A1")
    assert [each.name for each in table.fighter("A1").injuries] == ["Stuttering Servos"]


@pytest.mark.parametrize(
    ("faces", "inches", "hit"),
    [((5, 5), 3, (3, 0, 1)), ((6, 3), 6, (4, -1, 1)), ((6, 6), 6, (6, -2, 2))],
)
def test_a_wreck_explodes_as_it_is_rolled(faces, inches, hit):
    table = with_a_vehicle().start_battle()
    table.do(lambda play: harm.set_status(play, "A6", "out_of_action"))
    table.roll(*faces)
    assert table.prompt == f'Who is within {inches}"?'
    table.pick("D3")
    (blast,) = next(q.effects for q in table.game.work.queue if q.cause.fighter_id == "D3")
    assert (blast.strength, blast.ap, blast.lethality) == hit


@pytest.mark.parametrize("options", [(), ("lasting-injuries",)])
def test_a_one_off_game_rolls_injuries_only_by_agreement_and_keeps_none(options):
    table = Campaign26(cycle=0, options=options, system="skirmish").start_battle()
    table.mark("A3", "out_of_action", by="D3")
    assert [each.ask.key for each in table.due].count("lasting-injuries") == len(options)
    if options:
        table.roll(6, 6)
    table.skip_all()
    table.end_battle("D")
    assert table.fighter("A3").status == "active"


def test_striking_back_and_then_finishing_the_enemy_off_are_two_activations():
    table = Campaign26().start_battle()
    table.do(commands.activate, "D3")
    table.mark("D3", "seriously_injured", by="A3")
    table.do(commands.activate, "A3")
    table.mark("D3", "out_of_action", by="A3")
    table.skip_all()
    table.end_battle("A")
    assert xp_gained(table, "A3") == 1 + 1 + 2


def test_a_vehicles_roll_in_the_battle_is_headed_lasting_damage():
    table = with_a_vehicle().start_battle()
    table.do(commands.set_status, "A6", "out_of_action")
    assert "A6: Lasting Damage" in table.titles
