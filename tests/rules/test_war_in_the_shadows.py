import pytest
from msgspec.structs import replace

from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.prebattle import balancing
from necrodesk.sheets.tracker import countdown
from tests.support.battles import Battle

WAR = "war-in-the-shadows"


def war(names="ABC", size=4):
    return Battle(WAR).gangs(names, size)


def on_table(table, gang):
    return [model.name for model in table.game.force(gang) if model.on_battlefield]


def bring_on(table, **counts):
    for gang, count in counts.items():
        for model in table.game.force(gang)[:count]:
            table.play.update_model(model.id, status="active")


def in_round(table, number):
    table.start_battle().play.update_game(round=number)
    return table


@pytest.mark.case("W1")
def test_each_gang_picks_one_scout_and_the_rest_are_reinforcements():
    table = war("BCD").gang("A", ["road-captain", "road-sergeant", "gunner", "gunner"])
    table.edit("A3", profile={"W": 2})
    ask = table.prebattle_until("crews").task("A: Crew").ask
    assert [o.warning for o in ask.options] == ["No Leaders", "No Champions", "2 Wounds", ""]
    assert (ask.usual_most, ask.default) == (1, ("A4",))
    table.prebattle_until("deployment")
    assert table.statuses("A") == ["waiting", "waiting", "waiting", "poised"]


@pytest.mark.case("W2")
def test_scouts_are_placed_in_priority_order_and_acting_spends_ready():
    table = war().prebattle_until("priority")
    assert not any(model.on_battlefield for model in table.game.models.values())
    for face in (2, 6, 4):
        table.roll(face)
    assert table.titles == ["B: Forward Scouts"]
    assert "no enemy can see" in table.task().ask.detail
    table.pick("Takes one Simple or Basic action now")
    table.pick("Stays Ready", on="C: Forward Scouts")
    table.pick("Stays Ready", on="A: Forward Scouts")
    assert [table.model(name).ready for name in ("B1", "C1", "A1")] == [False, True, True]


@pytest.mark.case("W3")
def test_one_random_fighter_arrives_in_each_end_phase_from_the_second():
    table = Battle(WAR).gang("A", 3).gang("B", 1).start_battle()
    assert countdown(table.play, table.game.side("A")) == "2 to come: 1 next round"
    table.end_phase()
    assert table.game.step == "round-end"
    table.next()
    table.priority()
    assert countdown(table.play, table.game.side("A")) == "2 to come: 1 this End phase"
    table.end_phase()
    assert (table.titles, table.options()) == (["A: Reinforcements"], ["A2", "A3"])
    table.pick("A3")
    assert table.task().ask.detail == 'Within 2" of a friend, where no enemy can see.'
    table.pick("Yes")
    assert on_table(table, "A") == ["A1", "A3"]
    assert countdown(table.play, table.game.side("A")) == "1 to come: 1 next round"


@pytest.mark.case("W4")
def test_nobody_arrives_without_a_friend_or_a_place():
    table = in_round(war(), 2)
    table.mark("A1", "out_of_action")
    table.end_phase()
    table.roll(1, on="A: Bottle check")
    assert table.titles == ["B: Reinforcements", "C: Reinforcements"]
    table.pick("B2")
    table.pick("No")
    assert table.statuses("A")[1:] == table.statuses("B")[1:] == ["waiting"] * 3


@pytest.mark.case("W5")
def test_every_gang_with_the_cheapest_scout_draws_one_more_tactic():
    table = war(size=1)
    for name, cost in (("A1", 60), ("B1", 60), ("C1", 95)):
        table.edit(name, base_cost=cost)
    table.prebattle_until("deployment")
    assert [len(side.tactics) for side in table.game.sides] == [3, 3, 2]


@pytest.mark.case("W6")
def test_it_ends_after_round_ten_once_that_rounds_reinforcements_have_come():
    table = in_round(Battle(WAR).gang("A", 1).gang("B", 2), 10)
    table.end_phase()
    assert table.game.outcome is None
    table.pick("Yes")
    assert (table.game.step, table.game.outcome.winner) == ("result", "B")


@pytest.mark.case("W6")
@pytest.mark.parametrize(
    ("fate", "winner"), [("active", "A"), ("seriously_injured", "A"), ("out_of_action", "")]
)
def test_it_ends_in_any_round_with_one_gang_alone_or_none(fate, winner):
    table = war().start_battle()
    for name, status in (("A1", fate), ("B1", "out_of_action"), ("C1", "fled")):
        table.mark(name, status)
    table.finish_round()
    assert (table.game.round, table.game.outcome.winner) == (1, winner)


@pytest.mark.case("W7")
@pytest.mark.parametrize(("by_b", "winner", "drawn"), [(5, "B", ()), (3, "", ("A", "B"))])
def test_a_tie_goes_to_the_gang_that_downed_most_enemies(by_b, winner, drawn):
    table = in_round(Battle(WAR).gang("A", 9).gang("B", 8).gang("C", 5 + by_b), 10)
    bring_on(table, A=9, B=8, C=5 + by_b)
    victims = iter(range(3, 6 + by_b))
    for doer, count in (("A1", 3), ("B1", by_b)):
        for _ in range(count):
            victim = f"C{next(victims)}"
            if doer == "A1":  # Downed twice, and counted once.
                table.mark(victim, "seriously_injured", by=doer)
            table.mark(victim, "out_of_action", by=doer)
    for victim in ("A5", "A6", "A7", "A8", "A9", "B5", "B6", "B7", "B8"):
        table.mark(victim, "out_of_action", by="C1")
    table.finish_round()
    assert [len(on_table(table, gang)) for gang in "ABC"] == [4, 4, 2]
    assert (table.game.outcome.winner, table.game.outcome.drawn) == (winner, drawn)
    assert table.game.result_for("C") == "lost"


@pytest.mark.case("W8")
def test_only_those_who_came_on_earn_xp_and_the_whole_gang_counts_for_bottling():
    table = Battle(WAR).gang("A", 9, reputation=5).gang("B", 2, reputation=5).start_battle()
    bring_on(table, A=5)
    table.mark("A5", "out_of_action")
    table.do(commands.bottle_by_choice, "B")
    table.end_phase()
    assert "A: Cannot fail, with 1 of 9 down" in table.history
    table.end_battle("A")
    table.postgame_until("experience")
    assert [t for t in table.titles if t[0] == "A"] == [f"A{n}: Experience" for n in range(1, 6)]
    table.roll(2, on="A1: Experience")
    assert table.fighter("A1").xp == 2 + 1
    table.postgame_until("territory")
    table.roll(3, on="A: Reputation")
    assert [gang.reputation for gang in table.play.gangs.values()] == [5 + 2, 5 - 1]


@pytest.mark.case("W9")
def test_the_arbitrator_makes_the_strongest_gang_draw_its_scout():
    table = war().prebattle_until("deployment")
    terms = table.game.side("A").terms
    harder = replace(terms, crew=replace(terms.crew, picked="", drawn="1"), note="In the open")
    table.do(balancing.adjust, balancing.Adjustments({"A": harder}, 10, ()))
    assert (table.titles, table.prompt) == (["A: Crew"], "Draw 1 of 4")
    table.pick("A3")
    assert table.statuses("A") == ["waiting", "waiting", "poised", "waiting"]


def test_one_gang_leaves_and_the_others_fight_on():
    table = war().start_battle()
    table.do(commands.quit_battle, "A", True)
    assert (table.model("A1").status, table.game.side("A").bottled) == ("fled", False)
    table.finish_round()
    table.next()
    assert (table.game.outcome, table.prompt) == (None, "B")
