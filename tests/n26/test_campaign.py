"""The core campaign: its set-up, challenges, stakes, rewards and end."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from necrodesk.cli import necrodesk
from necrodesk.desk import Desk
from necrodesk.errors import Refused
from necrodesk.rules.common.battle import deeds
from necrodesk.rules.common.campaign import calendar, challenges, enduring, running
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.prebattle import challenge
from necrodesk.rules.common.roster import joining
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets.campaign import whats_due
from tests.support.core_campaign import ESCHERS, Campaign26


def winners(table):
    return {each.name: [gang.name for gang in gangs] for each, gangs, _ in triumphs(table.play)}


def begin(table, territory=(3, 3)):
    """Every Territory that is rolled is the same one."""
    table.do(running.next_cycle, "2026-09-01")
    while table.due:
        ask = table.task().ask
        if ask.key == "core-territories":
            table.roll(*territory)
        elif ask.key == "next":
            table.pick(ask.options[0].label)
        else:
            table.default()


@pytest.mark.parametrize(
    ("edition", "system"), [("2026", "core"), ("modern", "six-step"), ("classic", "six-step")]
)
def test_the_command_line_gives_each_edition_its_usual_system(tmp_path, edition, system):
    path = tmp_path / "new.necrodesk"
    assert CliRunner().invoke(necrodesk, ["new", str(path), "--edition", edition]).exit_code == 0
    with closing(Desk.open(path)) as desk:
        assert desk.books.campaign.system == system


@pytest.mark.case("N31")
def test_five_players_have_a_pool_of_fifteen_and_the_richer_of_two_is_dominator():
    table = Campaign26(cycle=0).gang("B", 2).gang("C", 2).gang("E", 2)
    table.play.host = ""
    begin(table)
    assert [each.name for each in table.play.campaign.unclaimed] == ["Corpse Farm"] * 15
    assert [table.held(key) for key in "ABCDE"] == [["Settlement", "Corpse Farm"]] * 5
    for key, wealth in (("B", 1900), ("C", 2050)):
        table.hold(key, "tunnels")
        table.play.update_gang(key, credits=wealth - table.totals(key).rating)
    table.play.update_gang("E", credits=5000)
    table.do(running.end_campaign)
    assert winners(table)["Dominator"] == ["C"]
    table.play.update_gang("B", credits=table.credits("B") + 150)
    assert winners(table)["Dominator"] == ["B", "C"]


def test_the_calendar_is_three_cycles_then_downtime_then_three():
    phases = [each.name for each in calendar.plan(Campaign26().play)]
    assert phases == ["Occupation"] * 3 + ["Downtime"] + ["Takeover"] * 3


@pytest.mark.parametrize(
    ("cycle", "pool", "stakes"),
    [(1, ["tunnels"], ["Tunnels"]), (3, [], ["Old Ruins"]), (5, ["tunnels"], ["Old Ruins"])],
)
def test_the_stake_is_unclaimed_only_in_occupation_and_never_a_settlement(cycle, pool, stakes):
    table = Campaign26(cycle)
    table.hold("D", "old-ruins")
    if pool:
        table.unclaimed(*pool)
    assert table.challenge().options() == [*stakes, "No stake"]


def test_declining_is_free_after_making_a_challenge_or_receiving_another():
    table = Campaign26().gang("B", 2)
    table.play.host = ""
    table.unclaimed("tunnels", "old-ruins")
    table.do(challenge.refuse, "A", "D", False)
    table.pick("Old Ruins")
    assert table.held("A") == ["Settlement", "Old Ruins"]
    assert (table.credits("A"), table.reputation("A")) == (100, 1)
    assert "D may decline, and lose nothing." in challenges.advice(table.play, "B", "D")
    for challenger, opponent in (("B", "D"), ("D", "A")):
        table.do(challenge.refuse, challenger, opponent, False)
        assert not table.due
    assert len(table.play.campaign.unclaimed) == 1


@pytest.mark.parametrize(("earned", "left"), [(3, 2), (1, 1)])
def test_a_forfeit_in_takeover_costs_the_territory_and_reputation(earned, left):
    table = Campaign26(5)
    table.hold("D", "tunnels")
    table.play.update_gang("D", reputation=earned)
    table.do(challenge.refuse, "A", "D", False)
    assert table.held("A") == ["Settlement", "Tunnels"]
    assert (table.reputation("A"), table.reputation("D")) == (1, left)


def fight_for_the_den(winner):
    table = Campaign26(5)
    table.hold("D", "gambling-den")
    table.play.update_gang("D", reputation=3)
    table.play.update_gang("A", reputation=2)
    assert table.reputation("D") == 4
    table.start_battle()
    deeds.add_deed(table.play, "scored", target="side-job", gang_id="D")
    table.end_battle(winner)
    table.postgame_until("receive-rewards")
    return table


def dice_paid(table, gang):
    """Every die shows 2."""
    title, thrown = f"{gang}: Loot and rewards", []
    while title in table.titles:
        thrown.append(table.task(title).ask.dice)
        table.roll(*[2] * (2 if thrown[-1].startswith("2") else 1), on=title)
    return thrown


@pytest.mark.case("N23")
def test_winning_a_gambling_den_in_takeover():
    table = fight_for_the_den("A")
    assert (dice_paid(table, "A"), dice_paid(table, "D")) == (["2D6×10"], ["D6×10", "D6×10"])
    assert (table.credits("A"), table.credits("D")) == (140, 140)
    assert (table.held("A"), table.held("D")) == (["Settlement", "Gambling Den"], ["Settlement"])
    assert (table.reputation("A"), table.of("A").reputation) == (5, 4)
    assert table.reputation("D") == 2


@pytest.mark.case("N23")
def test_a_challenger_who_fails_loses_no_reputation():
    table = fight_for_the_den("D")
    assert (table.reputation("A"), table.reputation("D")) == (2, 6)
    assert table.held("D") == ["Settlement", "Gambling Den"]


@pytest.mark.parametrize(
    ("winner", "dice", "reputation", "pool"), [("A", "2D3×10", 2, 0), ("", "D3×10", 1, 1)]
)
def test_occupation_pays_less_and_a_draw_leaves_the_stake_in_the_pool(
    winner, dice, reputation, pool
):
    table = Campaign26()
    table.played("receive-rewards", winner=winner, stake=table.unclaimed("tunnels"))
    assert (dice_paid(table, "A"), dice_paid(table, "D")) == ([dice], ["D3×10"])
    assert (table.reputation("A"), table.reputation("D")) == (reputation, 1)
    assert len(table.play.campaign.unclaimed) == pool


def test_the_campaign_tab_says_what_a_battle_pays():
    said = whats_due(Campaign26(5).play)
    assert "Credits: 2D6×10 (Victory), D6×10 (Defeat, Draw, Side Job)" in said
    assert "Reputation: +2 (Victory), -1 (a lost Territory)" in said


def refounded(triumph):
    """Gang A has won every Triumph, and comes to a campaign that has not begun."""
    old = Campaign26(7, a=[*ESCHERS, "gang-sister"])
    old.hold("A", "generatorium")
    old.play.update_gang("A", credits=900, reputation=6)
    old.edit("A3", xp=20, status="recovery")
    old.arm("A3", "lasgun")
    calendar.update_member(old.play, "A", tallies={"battles": 6, "enemies-out": 9})
    with pytest.raises(Refused, match="once the Triumphs"):
        old.do(enduring.mark, "A")
    old.do(running.end_campaign)
    old.do(enduring.mark, "A")
    table = Campaign26(cycle=0)
    del table.play.gangs["A"]
    table.do(joining.join, [old.of("A")])
    table.play.host = "A"
    table.pick(triumph)
    assert table.task().ask.default == ("A2",)
    table.pick("A2")
    table.pick("A3", "A4", "A5")
    return table


@pytest.mark.parametrize(("triumph", "budget"), [("Creditor", 1100), ("Dominator", 1000)])
def test_an_enduring_gang_buys_its_old_hands_back_under_a_new_leader(triumph, budget):
    table = refounded(triumph)
    gang = table.of("A")
    assert [each.id for each in gang.roster] == ["A2", "A3", "A4", "A5"]
    assert (table.fighter("A1").status, table.fighter("A2").category) == ("retired", "leader")
    assert gang.credits == budget - sum(map(cost, gang.roster))
    assert (gang.stage, gang.reputation, gang.territories, gang.enduring) == (
        ("founding", 1, (), None)
    )
    sister = table.fighter("A3")
    assert (sister.xp, sister.status, [each.source for each in sister.items]) == (
        (20, "active", ["lasgun"])
    )


def test_a_dominator_starts_with_one_more_territory():
    table = refounded("Dominator")
    table.play.host = ""
    begin(table)
    assert (len(table.held("A")), len(table.held("D"))) == (3, 2)


def test_a_slaughterer_shares_nine_xp_and_nobody_has_more_than_three():
    table = refounded("Slaughterer")
    before = [table.fighter(key).xp for key in ("A2", "A3", "A4", "A5")]
    for xp in (3, 1, 3):
        assert table.task().ask.high == 3
        table.number(xp)
    assert table.task().ask.high == 2
    table.number(2)
    gained = [each.xp - was for each, was in zip(table.of("A").roster, before, strict=True)]
    assert gained == [3, 1, 3, 2]


def test_a_powerbroker_has_a_hanger_on_for_nothing():
    table = refounded("Powerbroker")
    table.pick("Ammo-Jack")
    table.pick("Power sword")
    table.pick("Boltgun")
    *old_hands, recruit = table.of("A").roster
    assert [each.source for each in recruit.items] == ["power-sword", "boltgun"]
    assert cost(recruit) == 100 + 15
    assert table.credits("A") == 1000 - sum(map(cost, old_hands))


def test_a_warmonger_chooses_its_role_in_its_first_battle_only():
    table = refounded("Warmonger")
    assert table.reputation("A") == 3
    table.play.update_gang("A", stage="playing")
    table.challenge("D", "A").prebattle_until("scenario")
    while table.task().ask.key != "attacker":
        table.roll(1)
    table.pick("A")
    assert table.game.side("A").role == "attacker"
    calendar.update_member(table.play, "A", tallies={"battles": 1})
    assert not gang_modifiers(table.play, "A", "choice-of-role").each


def test_spyrers_have_a_base_camp_and_fifteen_credits_from_anything_else():
    table = Campaign26(cycle=0, a=["spyre-hunt-master", "jakara"])
    begin(table, territory=(3, 1))
    assert table.held("A") == ["Spyrer Base Camp", "Generatorium"]
    assert (table.reputation("A"), table.reputation("D")) == (1, 2)
    table.hold("A", "corpse-farm")
    assert [each.income for each in table.of("A").territories] == ["15"] * 3
