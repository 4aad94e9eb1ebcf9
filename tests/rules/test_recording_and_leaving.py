import pytest

from necrodesk.errors import Refused
from necrodesk.model.campaign import Books
from necrodesk.model.roster import Injury
from necrodesk.rules.common.aftermath.owed import owed
from necrodesk.rules.common.aftermath.recording import (
    DOWN,
    FLED,
    ON_FIRE,
    OUT,
    Played,
    Takedown,
    record,
)
from necrodesk.rules.common.roster.shop import buy_offer
from necrodesk.rules.common.roster.territories import add_territory, copy_territory
from necrodesk.rules.engine import leaving, sequence
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.markdown import markdown
from tests.support.aftermath import classic, held, house, income, played
from tests.support.table import Table, led, two_gangs


@pytest.mark.case("C24")
def test_with_three_gangs_each_is_measured_against_its_strongest_opponent():
    table = played(classic().gang("E", house(1)), gangs=("A", "D", "E"), winner="A")
    table.set_ratings(A=1000, D=1080, E=1210)
    table.next()
    for name in ("A1", "D1", "E1"):
        table.roll(1, on=f"{name}: Experience")
    assert [table.fighter(name).xp - 1 for name in ("A1", "D1", "E1")] == [5, 2, 0]
    table.postgame_until("income")
    table.jobs("A")
    table.jobs("D")
    assert (income(table), income(table, "D")) == (25, 0)


def test_a_recorded_game_fills_the_post_game_as_the_tracker_would():
    ends = {"A2": OUT, "A3": DOWN, "A4": ON_FIRE, "D2": FLED}
    table = played(
        two_gangs(led(3), led(3)),
        ends=ends,
        winner="D",
        takedowns=(Takedown("A2", "D1"),),
        bottled=("A",),
        extra_xp={"D1": 3},
        credits={"D": 25},
    )
    tags = [(each.heading.name, each.heading.tag) for each in table.due]
    assert tags == [("A2", "Out of Action"), ("A3", "Down"), ("A4", "On fire")]
    table.postgame_until("experience")
    table.roll(1, on="D1: Experience")
    took_out = table.play.pack.edition.deed_xp.out_of_action
    assert (table.fighter("D1").xp, table.fighter("D1").kills) == (
        1 + 1 + took_out + 3,
        1,
    )  # 1 is for taking part.
    table.postgame_until("income")
    assert (table.credits("D"), table.game.side("A").bottled) == (25, True)


def test_a_classic_takedown_is_also_a_wounding_hit_worth_five():
    blows = [("A2", "seriously_injured"), ("A2", "out_of_action"), ("A3", "wounded")]
    takedowns = tuple(Takedown(victim, "D1", kind) for victim, kind in blows)
    played(table := classic(house(2)), "experience", takedowns=takedowns)
    table.roll(1, on="D1: Experience")
    assert table.fighter("D1").xp == 1 + 2 * 5


def test_a_classic_game_with_only_a_name_has_a_report():
    table = played(classic(), "finished", ends={"A2": OUT}, takedowns=(Takedown("A2", "D1"),))
    report = markdown(battle_report(table.play))
    assert "Turf War" in report
    assert "| A2 | Out of Action | D1 |" in report


def test_a_recorded_skirmish_is_only_a_result():
    table = Table("skirmish").gang("A", led(1)).gang("D", led(1))
    played(table, "finished", ends={"A2": OUT}, winner="D")
    assert (table.game.result_for("D"), table.fighter("A2").status) == ("won", "active")


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"scenario": " "}, "needs a name"),
        ({"gangs": ("A",)}, "2 to 6 gangs"),
        ({"ends": {"A1": OUT}}, "Nobody of D"),
        ({"takedowns": (Takedown("A2", "D1"),)}, "A2 did not take part"),
        ({"winner": "E"}, "did not play"),
    ],
)
def test_a_record_that_makes_no_sense_is_refused(facts, why):
    sound = {
        "date": "2026-01-01",
        "gangs": ("A", "D"),
        "scenario": "X",
        "ends": {"A1": OUT, "D1": OUT},
    }
    with pytest.raises(Refused, match=why):
        classic().do(record, Played(**sound | facts))


def debts(table, gang):
    play = table.play.fork()
    play.unfinished_games = Books(play.campaign, games={table.game.id: table.game}).games
    return list(owed(play, [gang]))


def gone_home():
    table = played(classic(territories=["slag"], credits=200), ends={"A2": OUT, "D2": OUT})
    table.do(leaving.leave_now, "A")
    table.roll(4, 4, on="A2: Injury")
    table.roll(6, 1, on="D2: Injury")  # Shared, since it may leave A with a captive.
    table.pick("Hold")
    table.next()
    assert {each.heading.gang_id for each in table.due} == {"A"}
    table.postgame_until("income")
    table.default("A: Jobs")
    table.next()
    table.roll(1, on="A: Rare trade")
    table.roll(4, 5, on="Offer 1")
    table.roll(1, 1, 1, 1, on="Offer 1")
    table.skip_all()
    table.next()
    table.next()
    return table


def test_leaving_now_takes_one_gang_through_and_the_others_resume_where_they_were():
    table = gone_home()
    assert (table.game.step, table.game.leaving, table.credits()) == ("injuries", "", 210)
    table.next()
    assert {each.heading.gang_id for each in table.due} == {"D"}
    assert debts(table, "A") == [
        "A has its shopping open, with 1 rare offer. A new game closes it."
    ]
    assert debts(table, "D") == [
        "D owes the post-game of A v D (2026-01-01): Experience (D1, D2 and D3), Territory, "
        "Income, Trading and Update roster."
    ]


def test_a_leavers_offers_outlast_the_game_until_its_next_one():
    table = gone_home()
    table.postgame_until("finished")
    table.play.game_in_hand = None
    (offer,) = table.play.gangs["A"].shopping
    table.do(buy_offer, "A", "A1", offer.id)
    assert table.credits() == 210 - 44
    with pytest.raises(Refused, match="bought already"):
        table.do(buy_offer, "A", "A1", offer.id)
    assert played(table).play.gangs["A"].shopping is None


def test_a_gang_may_stay_after_all():
    table = played(classic(house(2)))
    table.do(leaving.leave_now, "D")
    table.next()
    table.roll(3, on="D1: Experience")
    table.do(leaving.stay)
    assert (sequence.current_step(table.play).id, table.fighter("D1").xp) == ("injuries", 3)
    table.next()
    assert "D1: Experience" not in table.titles
    assert "A1: Experience" in table.titles


def test_the_game_ends_when_the_last_gang_has_gone():
    table = gone_home()
    table.do(leaving.leave_now, "D")
    table.postgame_until("update-roster")
    table.next()
    assert (table.game.stage, table.play.gangs["D"].shopping) == ("finished", ())


def test_a_sick_fighter_who_took_part_has_recovered():
    table = classic()
    table.edit("A2", injuries=(Injury("spores", "Spore Sickness", sick=True),))
    assert played(table).fighter("A2").injuries == ()


@pytest.mark.parametrize(("own_losses", "taken"), [(("A2",), True), (("A2", "A3"), False)])
def test_a_recorded_rout_in_a_gang_fight_costs_a_territory(own_losses, taken):
    """It takes three Out of Action for each of the winner's own."""
    table = Table(edition="classic").gang("A", house(3), "orlock").gang("D", house(3), "orlock")
    add_territory(table.play, "D", copy_territory(table.play, "old-ruins"))
    blows = [Takedown(name, "A1") for name in ("D2", "D3", "D4")]
    blows += [Takedown(name, "D1") for name in own_losses]
    ends = {each.victim: OUT for each in blows}
    facts = {"scenario": "Gang Fight", "winner": "A", "takedowns": tuple(blows)}
    played(table, "income", ends=ends, **facts)
    assert (held(table, "A"), held(table, "D"))[not taken] == ["Old Ruins"]
