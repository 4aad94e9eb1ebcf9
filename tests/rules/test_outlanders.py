import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.rules.common.roster import advances, founding
from necrodesk.rules.systems.six_step import outlaws
from tests.support.aftermath import classic, held, house, income, played
from tests.support.table import Table, led

FIVE = ["slag", "holestead", "old-ruins", "settlement", "vents"]
CRUSADE = ["redemptor-priest", "redemptionist-brother"]


def crusade(**changes):
    return classic(CRUSADE, "redemptionists", territories=["wastes"], credits=50, **changes)


@pytest.mark.case("C12")
def test_an_outlawed_gang_keeps_one_territory_and_it_pays_half():
    table = played(classic(territories=FIVE, credits=50), "territory")
    (report,) = outlaws.extras(table.play, "A")
    table.do(report.action)
    table.answer(Answer(number=-1))
    table.roll(1, 2)
    table.pick("Holestead")
    assert (table.play.gangs["A"].outlaw, held(table), table.credits()) == (True, ["Holestead"], 50)
    table.postgame_until("income")
    table.jobs(A2="Holestead")
    table.roll(4)
    assert income(table) == 20


def test_a_gang_is_reported_once_and_only_by_the_lawful():
    table = played(classic(), "territory")
    table.do(outlaws.report, "A")
    table.default()
    table.roll(3, 4)
    assert (table.play.gangs["A"].outlaw, list(outlaws.extras(table.play, "A"))) == (False, [])
    assert list(outlaws.extras(played(classic(outlaw=True)).play, "D")) == []


@pytest.mark.case("C12")
@pytest.mark.parametrize(
    ("kind", "worker", "camp", "earned"),
    [
        ("ratskins", "ratskin", "scrap-yard", 15),
        ("scavvies", "scavvy", "slag", 7),
        ("redemptionists", "redemptionist-brother", "slag-pile", 15),
    ],
)
def test_outlanders_work_as_gangers_and_their_own_camps_pay_in_full(kind, worker, camp, earned):
    table = played(classic([worker, worker], kind, territories=[camp], credits=9), "income")
    table.jobs(A2="Work")
    assert income(table) == earned


def test_a_guild_price_makes_a_house_gang_lawful_but_outlanders_have_none():
    table = classic(territories=FIVE, credits=100)
    table.do(outlaws.outlaw, "A")
    table.pick("Slag")
    table.do(outlaws.pay_guild_price, "A")
    table.answer(Answer(number=70))
    assert (table.play.gangs["A"].outlaw, table.credits(), held(table)) == (False, 30, ["Slag"])
    with pytest.raises(Refused, match="no guild price"):
        crusade().do(outlaws.pay_guild_price, "A")


@pytest.mark.case("C13")
def test_outlaws_may_move_camp_once_and_then_earn_from_the_new_one():
    table = played(classic(outlaw=True, territories=["wastes"], credits=50), "territory")
    table.pick("Yes", on="A: Camp")
    table.roll(6, 1)
    assert (held(table), table.due) == (["Scrap Yard"], [])
    table.next()
    table.jobs(A2="Scrap Yard")
    assert income(table) == 15


@pytest.mark.case("C13")
def test_redemptionists_must_move_and_on_their_own_table():
    table = played(crusade(), "territory")
    table.roll(3, 1, on="A: Camp")
    assert held(table) == ["Slag Pile"]


def test_a_modern_cawdor_gang_may_be_marked_redemptionist():
    table = Table().gang("A", led(1), "cawdor", territories=["slag"]).gang("D", led(1))
    table.play.gangs["A"] = founding.aligned(
        table.play, table.play.gangs["A"], "redemptionist", False
    )
    played(table, "territory").roll(6, 1, on="A: Camp")
    assert held(table) == ["Seminary"]


def won(table, stake):
    table.gang("E", house(1), territories=[stake])
    stake_id = table.play.gangs["E"].territories[0].id
    return played(table, "territory", ("A", "E"), winner="A", stake=stake_id)


@pytest.mark.case("C14")
@pytest.mark.parametrize(
    ("stake", "loot"), [("settlement", 60), ("holestead", 120), ("gambling-den", 240)]
)
def test_looting_pays_twice_the_most_and_redemptionists_have_no_other_choice(stake, loot):
    table = won(classic(outlaw=True, territories=["wastes"]), stake)
    assert table.options() == ["Loot it", "Move there"]
    table.pick("Loot it")
    assert (income(table), held(table), held(table, "E")) == (loot, ["Wastes"], [])
    assert income(won(crusade(), stake)) == loot


@pytest.mark.case("C14")
@pytest.mark.parametrize("outlaw", [True, False])
def test_a_ratskin_scout_finds_a_territory(outlaw):
    table = classic([*house(1), "ratskin-scout"], outlaw=outlaw, territories=["slag"])
    played(table, "territory").roll(6, on="A3: Explores")
    table.roll(4, 5)
    if outlaw:
        table.pick("Move there")
    assert held(table) == ["Slag"] * (not outlaw) + ["Holestead"]


def test_an_abandoned_outpost_is_one_camp_and_is_lost_whole():
    table = played(classic(outlaw=True, credits=50), "territory")
    for faces in ((6, 4), (3,), (4, 3), (6, 1)):
        table.roll(*faces)
    stake = table.play.gangs["A"].territories[0].id
    played(table, "territory", winner="D", stake=stake)
    assert (held(table), held(table, "D")) == ([], ["Sump Spillage", "Scrap Yard"])


def at_jobs(camp, fighters=None, credits=0):
    return played(classic(fighters, outlaw=True, territories=[camp], credits=credits), "income")


@pytest.mark.parametrize(("faces", "earned"), [((5,), 10), ((6, 4), 40)])
def test_a_power_cable_tap_may_pay_more(faces, earned):
    table = at_jobs("power-cable-tap", credits=50)
    table.jobs(A2="Work")
    for face in faces:
        table.roll(face)
    assert income(table) == earned


def test_a_small_holestead_feeds_a_gang_with_a_heavy():
    table = at_jobs("small-holestead", ["orlock-leader", "orlock-heavy"])
    table.jobs()
    assert (table.stat("A1", "T"), table.credits()) == ("3", 0)


def test_the_starving_may_risk_a_fungus_grotto():
    table = at_jobs("fungus-grotto")
    table.jobs()
    table.pick("A1", "A2", on="A: Profit")
    table.roll(1)
    table.roll(2)
    assert [table.fighter("A1").status, table.stat("A2", "T"), table.stat("A3", "T")] == [
        "dead",
        "3",
        "2",
    ]
    table.postgame_until("update-roster")
    assert table.titles == ["A: New leader"]


def test_a_weapons_cache_yields_common_gear_up_to_its_worth():
    table = played(classic(CRUSADE, "redemptionists", credits=50), "territory")
    table.roll(5, 4)
    table.next()
    table.jobs()
    table.roll(1, 2, on="Weapons Cache")
    assert "Boltgun" not in table.options()  # It costs 35.
    table.pick("Lasgun")
    table.pick("Nothing more")
    assert [(i.name, i.paid) for i in table.play.gangs["A"].stash] == [("Lasgun", 0)]


@pytest.mark.parametrize(("stash", "leader"), [(50, "trade"), (0, "forage")])
def test_outlaws_forage_by_default_and_the_leader_too_if_food_is_short(stash, leader):
    table = at_jobs("wastes", credits=stash)
    table.default("A: Jobs")
    assert [job.kind for job in table.game.side("A").jobs] == [leader, *["forage"] * 3]


@pytest.mark.case("C22")
def test_each_spyrer_type_has_its_own_table_which_the_players_fill_in():
    table = classic(["spyrer-orrus", "spyrer-orrus", "spyrer-yeld"], "spyrers")
    for name in ("A1", "A2", "A3"):
        table.edit(name, {"S": 4}, xp=30)
    played(table, "experience")
    for name in ("A1", "A2", "A3"):
        table.roll(1, on=f"{name}: Experience")
    assert table.task("A1: Advance").ask.rows == ()
    table.roll(3, 4, on="A1: Advance")
    table.pick("+1 Strength", on="A1: Advance")
    table.pick("Yes", on="A1: Advance")
    table.roll(5, 2, on="A2: Advance")
    assert (table.stat("A1", "S"), table.stat("A2", "S")) == ("5", "5")
    table.roll(3, 4, on="A3: Advance")
    table.pick("Something else", on="A3: Advance")
    table.answer(Answer(text="Sharper wings"), "A3: Advance")
    table.pick("No", on="A3: Advance")
    assert [skill.name for skill in table.fighter("A3").skills] == ["Sharper wings"]
    assert table.play.campaign.slots == {"advance/spyrer-orrus": {7: "+1 Strength"}}
    assert all(each.category != "leader" for each in table.play.gangs["A"].roster)


@pytest.mark.case("C22")
def test_a_spyrer_never_rolls_on_the_common_table_between_games_either():
    table = classic(["spyrer-yeld"], "spyrers")
    table.do(advances.take_advance, "A1", "roll")
    assert table.task().ask.prompt == "Yeld advance"
