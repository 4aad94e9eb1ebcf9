"""The Post-cycle Sequence: actions, income, the Doc, ransoms, Advancements and Clean House."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.campaign import Challenge, Cycle
from necrodesk.model.roster import Guest
from necrodesk.rules.common.campaign import closing, running
from necrodesk.rules.common.roster import advances, ranks
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine import agenda
from tests.support.post_cycle import ESCHER, PostCycle

SIX_WORK = {f"A{n}": "Work Territory" for n in range(1, 7)}
HELD = ("settlement", "generatorium", "corpse-farm")


@pytest.mark.case("N24")
def test_five_may_work_and_income_counts_a_territorys_reputation():
    table = PostCycle(["gang-sister"] * 6, HELD, reputation=2).begin()
    with pytest.raises(Refused, match="At most 5 models may take Work Territory"):
        table.assign(**SIX_WORK)
    table.default()
    assert table.credits() == 75
    assert table.fighter("A6").xp == 13 + 2  # The sixth trains.
    table.to("treatment")
    assert table.credits() == 75 + 55 + 30


@pytest.mark.case("N24")
def test_six_orlocks_may_work():
    table = PostCycle(6, HELD, reputation=2).begin().assign(**SIX_WORK).to("treatment")
    assert table.credits() == 175


def test_the_table_starts_with_the_dying_escorted_and_the_leader_trading():
    table = PostCycle()
    table.edit("A3", critical=True)
    table.edit("A4", status="recovery")
    ask = table.begin().task().ask
    assert {row.who.label: row.default for row in ask.rows} == {
        "A1": "trading-post",
        "A2": "medical-escort:A3",
        "A5": "work-territory",
    }
    assert ask.detail == "Not fit to act: A3 (Critical) and A4 (in Recovery)."
    assert [each.split(" ·")[0] for each in table.open_actions()["A5"]] == [
        "Work Territory",
        "Train",
        "Nothing",
    ]


def test_developing_tactics_rolls_one():
    table = PostCycle().begin().assign(A2="Develop Tactics")
    table.roll(1, 1)
    assert len(table.own.deck) == 1


def escorted(credits):
    table = PostCycle(credits=credits, reputation=0)
    table.edit("A3", critical=True)
    table.arm("A3", "lasgun")
    return table.begin().assign(A2="Medical Escort: A3").to("treatment")


@pytest.mark.case("N25")
def test_fifty_more_credits_turn_a_death_into_an_injury():
    table = escorted(100)
    table.pick("Pay 80")
    table.roll(1)
    table.roll(5)
    patient = table.fighter("A3")
    assert [each.name for each in patient.injuries] == ["Enfeebled"]
    assert (table.stat("A3", "T"), patient.status, table.credits()) == ("2", "recovery", 20)
    table.to("")
    assert (table.fighter("A3").status, table.fighter("A3").critical) == ("active", False)

    table = escorted(100)
    table.pick("Pay 30")
    table.roll(1)
    assert (table.fighter("A3").status, table.credits()) == ("dead", 70)


def test_a_four_at_the_docs_leaves_no_injury():
    table = escorted(30)
    table.default()
    table.roll(4)
    assert (table.fighter("A3").status, table.fighter("A3").injuries) == ("recovery", ())


def test_with_no_escort_a_critical_leader_dies_and_another_leads():
    table = PostCycle().arm("A1", "lasgun")
    table.edit("A1", critical=True)
    table.begin().assign().to("advance-models")
    assert table.fighter("A1").status == "dead"
    assert [each.name for each in table.own.stash] == ["Lasgun"]
    assert table.fighter("A2").category == "leader"


def held_to_ransom():
    table = PostCycle(territories=["corpse-farm"], reputation=2).arm("A3", "lasgun")
    table.edit("A3", status="captured", captor="D", ransom=40)
    table.play.update_gang("D", credits=0)
    return table.begin().assign().to("treatment")


@pytest.mark.case("N26")
def test_this_cycles_income_pays_a_ransom_to_the_captor():
    table = held_to_ransom()
    table.pick("Yes")
    assert (table.credits(), table.credits("D")) == (25 + 20 - 40, 40)
    assert (table.fighter("A3").status, table.fighter("A3").ransom) == ("recovery", 0)
    assert table.to("").fighter("A3").status == "active"

    table = held_to_ransom()
    table.pick("No")
    assert (table.fighter("A3").status, table.credits("D")) == ("dead", 0)
    assert [each.name for each in table.own.stash] == ["Lasgun"]


def test_the_captor_of_a_guests_fighter_says_whether_the_guest_pays():
    table = PostCycle(reputation=0)
    table.play.update_gang("D", guest=Guest(1000, 5, 1000))
    table.edit("D1", status="captured", captor="A", ransom=30)
    table.begin().assign().to("treatment").pick("Yes")
    assert (table.credits(), table.play.gangs["D"].fighters) == (30, ())
    assert closing.gangs_yet_to_close(table.play) == [table.own]


def test_bionics_are_paid_for_each_injury_and_the_patient_takes_no_action():
    table = PostCycle(credits=120, reputation=0)
    table.injure("A3", "eye-injury").injure("A3", "eye-injury").injure("A3", "horrid-scars").begin()
    with pytest.raises(Refused, match="A3 is being seen to"):
        table.assign(A2="Fit Bionics: A3", A3="Train")
    table.assign(A2="Fit Bionics: A3").to("advance-models")
    assert [each.name for each in table.fighter("A3").injuries] == ["Horrid Scars"]
    assert table.credits() == 20


def test_a_critical_vehicle_may_only_visit_the_chop_shop():
    table = PostCycle(["gang-queen", "ash-wastes-arachni-rig"], credits=100, reputation=0)
    table.injure("A2", "busted-sights").edit("A2", critical=True)
    assert table.begin().open_actions()["A2"] == ["Visit Chop Shop · costs 50 each", "Nothing"]
    table.to("")
    assert (table.fighter("A2").critical, table.fighter("A2").injuries) == (False, ())
    assert table.credits() == 0


def test_a_critical_vehicle_that_is_not_mended_stays_on_the_roster():
    table = PostCycle(["gang-queen", "ash-wastes-arachni-rig"])
    table.edit("A2", critical=True)
    table.begin().assign().to("")
    assert table.fighter("A2").on_roster
    assert table.fighter("A2").critical


def test_goods_in_place_of_income_go_to_the_stash():
    table = PostCycle(territories=["promethium-cache", "mine-workings"], reputation=0)
    table.begin().assign().next()
    table.answer(Answer(picks=("instead", "income")))
    assert [each.source for each in table.own.stash] == ["hazard-suit"] * 3
    assert table.credits() == 20


def test_no_discount_is_offered_on_a_hanger_on_whom_the_gang_has():
    table = PostCycle([*ESCHER, "slopper"], ["mess-shack"], reputation=0).begin()
    table.assign(A6="Cook").next()
    assert (table.due, table.credits()) == ([], 20 + 15)


def advancing(**xp):
    table = PostCycle()
    for name, amount in xp.items():
        table.edit(name, xp=amount)
    return table


@pytest.mark.case("N27")
def test_a_prospect_rolls_at_10_and_is_promoted_at_13_with_no_roll():
    table = advancing(A5=9)
    for key in ("Ld", "Int"):  # What she took at 4 and 7
        table.do(advances.take_advance, "A5", key)
    before = cost(table.fighter("A5"))
    table.edit("A5", xp=14)
    table.begin().assign().to("advance-models")
    assert table.titles == ["A5: Advancement at 10 XP"]
    table.roll(1, 2)
    table.pick("Cool")
    table.pick("Sniper")
    now = table.fighter("A5")
    assert (now.category, set(now.subtypes)) == ("ganger", {"ganger", "specialist"})
    assert "precision-shot" in [each.source for each in now.skills]
    assert (cost(now) - before, now.xp, table.due) == (5 + 15, 14, [])


@pytest.mark.case("N27")
def test_a_ganger_rolls_at_37_and_then_becomes_a_champion():
    table = advancing(A3=36)
    for key in ("Ld", "Int", "Wil"):  # What she took at 19, 25 and 31
        table.do(advances.take_advance, "A3", key)
    before = cost(table.fighter("A3"))
    table.edit("A3", xp=38)
    table.begin().assign().to("advance-models").roll(4, 5)
    prices = {each.label: each.credits for each in table.task().ask.options}
    assert (prices["Ballistic Skill"], prices["Cool"], "Toughness" in prices) == (15, 5, False)
    table.pick("Ballistic Skill")
    while table.task().ask.key == "specialisation":  # This card was made without one.
        table.pick("Sniper")
    table.roll(1, 1)
    now = table.fighter("A3")
    assert (now.category, now.has_subtype("ganger")) == ("champion", False)
    assert "inspiring" in [each.source for each in now.skills]
    assert (table.stat("A3", "BS"), cost(now) - before, len(table.own.deck)) == ("3+", 15, 1)


def test_starting_xp_earns_nothing_and_a_skipped_roll_stays_owed():
    table = advancing(A1=73).begin().assign().to("advance-models")
    assert table.titles == ["A1: Advancement at 73 XP"]
    table.skip_all()
    assert ranks.thresholds_owed(table.to("").play, table.fighter("A1")) == [73]


def test_a_random_skill_that_is_known_is_rolled_again():
    table = advancing(A3=19)
    table.teach("A3", "catfall")
    before = cost(table.fighter("A3"))
    table.begin().assign().to("advance-models").roll(1, 1)
    table.pick("A random Primary skill")
    table.roll(1)
    table.roll(2)
    assert [each.source for each in table.fighter("A3").skills] == ["catfall", "clamber"]
    assert cost(table.fighter("A3")) - before == 5


def test_any_row_is_open_when_nothing_rolled_can_be_taken():
    table = advancing(A3=19)
    agility = table.play.pack.catalogue.skill_sets["agility"].skills
    table.edit("A3", profile={"Ld": 10, "Int": 10}, skills=agility, primary_sets=("agility",))
    table.begin().assign().to("advance-models").roll(1, 1)
    assert "Toughness" in table.options()
    assert not {"Leadership", "A chosen Primary skill"} & set(table.options())


def test_a_gang_that_is_left_behind_takes_each_cycles_sequence_in_turn():
    table = PostCycle(territories=["settlement", "corpse-farm"], reputation=1).begin().assign()
    table.play.host = ""
    table.do(running.next_cycle, "2026-01-08")
    table.skip_all()
    table.begin()
    assert closing.cycles_to_close(table.own) == [1, 2]
    table.to("cycle-actions")
    assert table.own.work.steps[0] == "cycle-actions"
    assert not table.due
    table.next()
    table.to("cycle-actions").assign().to("")
    assert (table.credits(), table.own.work.is_busy) == (2 * (15 + 25 + 10), False)


def test_a_late_sequence_asks_whose_recovery_ends_if_the_gang_has_fought_since():
    table = PostCycle()
    table.edit("A3", status="recovery")
    table.begin()
    later = Cycle("2026-01-08", "occupation", challenges=(Challenge("D", "A", "game"),))
    table.play.update_campaign(cycles=(*table.play.campaign.cycles, later))
    table.edit("A4", status="recovery")
    table.to("cycle-clean-house").pick("A3")
    assert (table.fighter("A3").status, table.fighter("A4").status) == ("active", "recovery")


def test_a_gang_keeps_its_steps_when_it_starts_a_game():
    table = PostCycle().begin().assign()
    work = table.own.work
    assert table.challenge().own.work == work


def test_next_is_refused_while_the_table_is_unanswered():
    with pytest.raises(Refused, match="still to do"):
        PostCycle().begin().do(agenda.next_step)


def test_even_a_twelve_teaches_no_skill_that_is_closed_to_the_models_type():
    table = advancing(A3=19).begin().assign().to("advance-models")
    table.roll(6, 6)
    table.pick("A chosen skill from any set")
    assert {"Juggernaut", "Tireless Worker"} <= set(table.options())
    assert "Force Blast" not in table.options()  # She is no Wyrd.
