import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.battle import commands
from necrodesk.rules.systems.six_step.profit import profit
from tests.support.table import Table, led, two_gangs


def at_income(table, winner="D", **ratings):
    table.start_battle()
    table.set_ratings(**(ratings or {"A": 1000, "D": 1000}))
    table.end_battle(winner)
    table.postgame_until("income")
    return table


def credits(table):
    return table.play.gangs["A"].credits


def income(table):
    return sum(line.value for line in table.game.side("A").income)


def held(table, gang="A"):
    return [territory.name for territory in table.play.gangs[gang].territories]


@pytest.mark.case("C10")
def test_only_gangers_who_did_not_go_out_of_action_work():
    fighters = ["road-captain", *["road-sergeant"] * 2, *["greenhorn"] * 3, *["gunner"] * 4]
    table = two_gangs(fighters, led(1), territories=["slag"] * 5).start_battle()
    table.mark("A7", "out_of_action")
    table.mark("A8", "seriously_injured")
    table.do(commands.flesh_wound, "A9")
    table.end_battle("D")
    for faces in ((4, 4), (5,), (4, 4)):
        table.roll(*faces)
    table.postgame_until("income")
    assert [name for name, jobs in table.jobs_open().items() if "Work Slag" in jobs] == [
        "A9",
        "A10",
    ]
    table.default("A: Jobs")
    jobs = [(job.kind, job.fighter_id) for job in table.game.side("A").jobs]
    assert jobs == [("trade", "A1"), ("work", "A9"), ("work", "A10")]


@pytest.mark.case("C11")
@pytest.mark.parametrize(
    ("theirs", "winner", "earned", "kept"),
    [(1000, "A", 70, 15), (1160, "A", 90, 30), (1160, "D", 70, 15)],
)
def test_income_goes_through_the_profit_table(theirs, winner, earned, kept):
    table = two_gangs(led(9), led(1), territories=["settlement", "holestead"])
    at_income(table, winner, A=1000, D=theirs)
    table.jobs(A2="Settlement", A3="Holestead")
    table.roll(4, on="A3: Income")
    assert (income(table), credits(table)) == (earned, kept)


@pytest.mark.parametrize(
    ("earned", "fighters", "kept"),
    [(0, 3, 15), (29, 4, 10), (30, 9, 15), (65, 9, 25), (559, 18, 90), (9000, 30, 70)],
)
def test_the_profit_table(earned, fighters, kept):
    assert profit(Table().play, earned, fighters) == kept


@pytest.mark.case("C9")
def test_at_most_ten_are_worked_and_an_idle_settlement_still_rolls_for_its_juve():
    table = at_income(two_gangs(led(11), led(1), territories=["slag"] * 11 + ["settlement"]))
    with pytest.raises(Refused, match="At most 10"):
        table.jobs(**{f"A{n}": "Slag" for n in range(2, 13)})
    table.jobs(**{f"A{n}": "Slag" for n in range(2, 12)})
    table.roll(6, on="Settlement")
    assert table.play.gangs["A"].fighters[-1].type_name == "Greenhorn"
    assert credits(table) == 45  # 150 for 12 fighters: the juve is not yet a thirteenth.


@pytest.mark.parametrize(
    ("territory", "faces", "earned", "scarred"),
    [
        ("gambling-den", (4, 4), -80, False),
        ("gambling-den", (4, 5), 90, False),
        ("chem-pit", (2, 4), 0, True),
        ("chem-pit", (3, 4), 7, False),
        ("spore-cave", (1, 1), 20, True),
        ("spore-cave", (2, 2), 40, False),
    ],
)
def test_doubles(territory, faces, earned, scarred):
    table = at_income(two_gangs(led(1), led(1), territories=[territory], credits=100))
    table.jobs(A2="Work")
    with pytest.raises(Refused, match="type each die"):
        table.answer(Answer(number=70))
    table.roll(*faces)
    assert (income(table), bool(table.fighter("A2").injuries)) == (earned, scarred)
    assert (credits(table) == 20) is (earned < 0)


@pytest.mark.parametrize(
    ("faces", "left"), [((3, 3), "Archeotech Hoard"), ((3, 3, 1), "Old Ruins")]
)
def test_a_hoard_is_ruined_only_by_greed(faces, left):
    table = at_income(two_gangs(led(1), led(1), territories=["archeotech-hoard"]))
    table.default()
    table.answer(Answer(number=len(faces)))
    table.roll(*faces)
    assert (income(table), held(table)) == (10 * sum(faces), [left])


def staked(winner, **changes):
    table = (
        Table().gang("A", led(1), **changes).gang("D", led(1), territories=["holestead", "slag"])
    )
    table.challenge().pick("Holestead")
    table.start_battle().end_battle(winner)
    table.postgame_until("territory")
    return table


@pytest.mark.parametrize(("winner", "taken"), [("A", True), ("D", False), ("", False)])
def test_the_stake_moves_only_if_the_challenger_wins(winner, taken):
    table = staked(winner)
    assert (held(table), held(table, "D")) == (
        (["Holestead"], ["Slag"]) if taken else ([], ["Holestead", "Slag"])
    )


@pytest.mark.parametrize(
    ("choice", "camp", "loot"), [("Loot it", "Wastes", 120), ("Move there", "Holestead", 0)]
)
def test_outlaws_loot_a_stake_or_move_there(choice, camp, loot):
    table = staked("A", outlaw=True, territories=["wastes"])
    table.pick(choice)
    assert (held(table), income(table), held(table, "D")) == ([camp], loot, ["Slag"])


def test_outlaws_with_no_camp_roll_one():
    table = staked("D", outlaw=True)
    table.roll(4, 3, on="A: Camp")
    assert held(table) == ["Sump Spillage"]


def outlaws(fighters, camp, stash=0):
    return at_income(
        two_gangs(led(fighters - 1), led(1), outlaw=True, territories=[camp], credits=stash)
    )


@pytest.mark.case("C16")
def test_outlaws_halve_underhive_income_and_buy_food_instead_of_using_the_profit_table():
    table = outlaws(8, "holestead")
    table.jobs(A2="Holestead", A3="Forage", A4="Forage")
    for face in (6, 6, 5):
        table.roll(face)
    assert (income(table), credits(table)) == (41, 17)


@pytest.mark.case("C16")
def test_the_stash_buys_food_too_and_the_player_picks_who_eats():
    table = outlaws(8, "small-holestead", stash=5)
    table.jobs(A2="Small Holestead")
    assert table.task("A: Profit").ask.most == 5
    table.pick("A1", "A2", "A3", "A4", "A5")
    assert (credits(table), table.stat("A5", "T"), table.stat("A6", "T")) == (0, "3", "2")


@pytest.mark.case("C17")
@pytest.mark.parametrize("fed_at_last", [True, False])
def test_starvation_adds_up_until_a_meal_or_death(fed_at_last):
    table, seen = two_gangs(["road-captain"], led(1), outlaw=True), []
    table.give("A1", "boltgun", 55)
    for night in range(3):
        table.play.update_gang("A", credits=3 if fed_at_last and night == 2 else 0)
        at_income(table).jobs()
        seen.append(table.stat("A1", "S") + table.stat("A1", "T"))
        table.postgame_until("finished")
        table.play.game_in_hand = None
    assert seen == ["22", "11", "33" if fed_at_last else "00"]
    assert table.fighter("A1").status == ("active" if fed_at_last else "dead")
    assert [item.name for item in table.play.gangs["A"].stash] == (
        [] if fed_at_last else ["Boltgun"]
    )


@pytest.mark.case("C15")
def test_any_fit_outlaw_may_forage_and_a_leader_who_does_misses_the_trading_post():
    table = two_gangs(
        ["road-captain", "greenhorn", "gunner", "gunner"], led(1), outlaw=True, credits=50
    )
    table.start_battle().mark("A4", "out_of_action")
    table.end_battle("D")
    table.roll(4, 4)
    table.postgame_until("income")
    assert [name for name, jobs in table.jobs_open().items() if "Forage" in jobs] == [
        "A1",
        "A2",
        "A3",
    ]
    table.jobs(A1="Forage", A3="Search")
    table.roll(4)
    assert income(table) == 4
    table.postgame_until("trading")
    assert table.game.side("A").offers_due == 1
