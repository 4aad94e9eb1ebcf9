"""The six objectives and the Side Jobs, tracked or recorded."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from necrodesk.rules.common.aftermath import record_preview, recording
from necrodesk.rules.common.aftermath.played import Played
from necrodesk.rules.common.aftermath.record_of_a_game import record_of
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.markdown import markdown
from tests.support import generated as g
from tests.support.generated import Generated


def hold(table, *names):
    table.check_for_victory()
    table.pick(*names)


def xp_gained(table, name):
    before, after = table.model(name).xp_paid
    return after - before


@pytest.mark.case("N20")
def test_a_fallen_enemy_does_not_deny_the_objective_and_a_pet_does():
    table = Generated(["gang-sister"] * 2, ["forge-tyrant", "bruiser"]).arm("D1", "sumpkroc")
    table.fight(g.KING)
    croc = next(each.name for each in table.game.force("D") if each.fighter.owner_id)
    table.mark("D2", "seriously_injured")
    hold(table, "A1", "D2")
    assert table.vp() == (1, 0)
    hold(table.next_round(), "A1", "D2", croc)
    assert table.vp() == (1, 0)
    hold(table.next_round(), croc)
    assert table.vp() == (1, 0)
    table.paid()
    assert xp_gained(table, "A1") == xp_gained(table, "A2") + 1


def test_three_vp_win_and_the_holder_earns_xp_only_once():
    table = Generated().fight(g.KING)
    for _ in range(2):
        hold(table, "D1")
        table.next_round()
    hold(table, "D1")
    assert (table.vp(), table.game.outcome.winner) == ((0, 3), "D")
    table.paid()
    assert (xp_gained(table, "D1"), xp_gained(table, "D2")) == (2, 1)


@pytest.mark.parametrize(
    ("objective", "holders", "vp"),
    [
        (g.TUNNEL_CLASH, ["A1", "D1", "D2"], (0, 1)),
        (g.TUNNEL_CLASH, ["A1", "A2", "A3"], (1, 0)),
        (g.FLANK, ["A1", "D1"], (0, 0)),
        (g.FLANK, ["A1", "A2"], (1, 0)),
        (g.BURN, ["A1", "D1"], (1, 1)),
    ],
)
def test_one_question_scores_a_round(objective, holders, vp):
    table = Generated().fight(objective)
    hold(table, *holders)
    assert (table.vp(), table.game.outcome, table.due) == (vp, None, [])


def test_two_gangs_that_reach_the_target_together_draw_whatever_their_vp():
    table = Generated().fight(g.BURN)
    hold(table, "A1", "A2", "A3", "D1", "D2")
    assert (table.vp(), table.game.outcome.winner) == ((3, 2), "")


def test_turf_war_is_decided_from_round_three():
    table = Generated().fight(g.TURF_WAR)
    for _ in range(2):
        table.check_for_victory()
        assert table.due == []
        table.next_round()
    hold(table, "D")
    assert table.game.outcome.winner == "D"


@pytest.mark.parametrize(("gone", "winner"), [(["A1"], "D"), (["A1", "D1"], "")])
def test_a_gang_alone_wins_and_an_empty_table_is_a_draw(gone, winner):
    table = Generated(1, 1).fight(g.TURF_WAR)
    for name in gone:
        table.mark(name, "fled")
    table.check_for_victory()
    assert table.game.outcome.winner == winner


@pytest.mark.case("N21")
def test_object_lesson_pays_more_for_a_champion_and_for_a_coup_de_grace():
    table = Generated(["gang-sister"] * 2, ["gang-sister", "gang-matriarch", "gang-queen"])
    table.fight(g.OBJECT_LESSON)
    table.take_out("D1", by="A1")
    table.pick("No")
    table.mark("D2", "seriously_injured")
    table.do(commands.act, "A2", "Coup de Grace")
    before, worked = table.play, []
    for ours, theirs in product(range(1, 7), repeat=2):
        table.play = before.fork()
        table.roll(ours)
        if table.model("D2").on_battlefield:
            table.roll(theirs)
        worked.append(not table.model("D2").on_battlefield)
    assert Fraction(sum(worked), 36) == Fraction(7, 12)
    table.skip_all_of("lasting-injuries")
    assert table.vp() == (4, 0)


def test_a_side_job_pays_win_or_lose():
    table = Generated().fight()
    table.do(commands.act, "D1", "Graffiti")
    assert table.paid(winner="A") == (60, 30 + 30)


def test_settle_a_score_never_draws_the_leader():
    table = Generated(theirs=["gang-queen", "gang-sister", "gang-sister"])
    table.generate(jobs=(g.SETTLE, g.UNREST)).until("deployment")
    assert table.options() == ["D2", "D3"]


def test_crippling_strike_needs_half_of_those_on_the_table():
    table = Generated(theirs=3).fight(g.OBJECT_LESSON, (g.CRIPPLE, g.UNREST))
    table.mark("D1", "seriously_injured")
    table.check_for_victory()
    assert table.jobs_done() == (0, 0)


def test_protect_the_future_takes_a_prospect_first_and_is_rolled_again_with_nobody_to_protect():
    table = Generated(["gang-sister", "little-sister"], ["gang-queen"])
    table.generate(jobs=(g.PROTECT, g.PROTECT)).until("deployment")
    table.roll(g.PROTECT)
    table.roll(g.STITCH)
    assert table.holder("protected") == ["A2"]
    assert [each.name for each in table.game.side("D").side_jobs] == ["Stitch 'em Up"]
    table.until("action").mark("A2", "fled")
    table.paid()
    assert table.jobs_done() == (0, 0)


def a_record(table, scenario="King of the Hive", stake="", **changes):
    if stake:
        table.play.update_campaign(
            unclaimed=(replace(copy_territory(table.play, stake), id=stake),)
        )
    blank = Played("2026-01-01", (), scenario, {})
    played = record_preview.with_gangs(table.play, blank, ("A", "D"))
    return replace(played, winner="A", stake=stake, **changes)


def asked(table, played):
    preview = record_preview.preview(table.play, played, played.date)
    return [(each.question.words, each.most) for each in preview.asked if each.gang_id == "A"]


def test_a_record_asks_only_what_is_paid_for():
    table = Generated()
    assert asked(table, a_record(table)) == [("Side Job done", 1), ("Held an objective", 3)]
    assert asked(table, a_record(table, "Turf War")) == [("Side Job done", 1)]
    assert asked(table, a_record(table, "Turf War", "bounty-den")) == [("Side Jobs done", 2)]
    assert ("Held an objective", 3) in asked(table, a_record(table, "Turf War", "bone-shrine"))


def test_a_recorded_game_pays_its_side_jobs_its_objective_and_its_stake():
    table = Generated()
    played = a_record(
        table,
        stake="fence-hangout",
        answers={"deed:side-job": {"D": 1}, "deed:objective": {"A2": 1}},
        rolled={"deployment": "ambush"},
        side_jobs={"D": ("the-package",)},
    )
    table.do(recording.record, played)
    assert table.paid() == (60, 30 + 30 + 30)
    assert (xp_gained(table, "A1"), xp_gained(table, "A2")) == (1, 2)
    report = markdown(battle_report(table.play))
    assert "The Package: done" in report
    assert "Ambush" in report
    assert record_of(table.play).side_jobs == played.side_jobs


def test_a_record_takes_up_what_the_pre_battle_rolled():
    table = Generated().generate(g.FLANK, (g.PROTECT, g.SETTLE), g.PATROL).until("deployment")
    played = record_preview.with_the_challenge(table.play, a_record(table, ""))
    assert played.scenario == "Flank 'em"
    assert played.rolled == {"deployment": "face-off", "crew": "patrol"}
    table.do(recording.record, played)
    assert table.paid() == (60, 30)
