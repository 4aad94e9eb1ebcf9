"""What every Territory of Dominion and Uprising gives, and the rolls that their campaigns make."""

import pytest
from msgspec.structs import replace

from necrodesk.model.roster import Advance
from necrodesk.rules.common.aftermath.recording import OUT, Takedown
from necrodesk.rules.common.campaign import calendar, running, triumphs
from necrodesk.rules.common.campaign.boons import boons_of
from necrodesk.rules.common.roster import shop
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.common.system_data import dealt_territories
from necrodesk.rules.engine import agenda
from necrodesk.rules.systems.uprising import ascendancy
from tests.support.campaigns import League
from tests.support.probes import dice, each_roll, needs, say

HOUSES = ("cawdor", "delaque", "escher", "goliath", "orlock", "van-saar")


def amounts(table, source, ruined=False, **gang):
    """Of each kind of Boon that gang A would have from this Territory."""
    territory = replace(copy_territory(table.play, source), ruined=ruined)
    boons = boons_of(table.play, replace(table.of(), **gang), territory)
    return {each.kind: each.amount for each in boons}


# Income and Reputation for anybody; then the House that does better, and its own.
DOMINION = {
    "settlement": ("D6x10", "1"),
    "old-ruins": ("D3x10", ""),
    "rogue-doc-shop": ("", ""),
    "promethium-cache": ("", ""),
    "wastes": ("", ""),
    "sludge-sea": ("", ""),
    "workshop": ("", ""),
    "collapsed-dome": ("2D6x10", ""),
    "refuse-drift": ("2D6x5", "", "cawdor", "2D6x5", "1"),
    "corpse-farm": ("D6x10", "", "cawdor", "2D6x10", "1"),
    "bone-shrine": ("2D6x5", "", "cawdor", "4D6x5", "2"),
    "drinking-hole": ("", "1", "delaque", "", "2"),
    "gambling-den": ("", "1", "delaque", "", "2"),
    "needle-ways": ("", ""),
    "synth-still": ("", "", "escher", "", "1"),
    "stinger-mould-sprawl": ("", "", "escher", "", "1"),
    "narco-den": ("D6x5", "", "escher", "2D6x5", "1"),
    "slag-furnace": ("D6x5", "", "goliath", "D6x5", "2"),
    "fighting-pit": ("", "", "goliath", "", "2"),
    "smelting-works": ("D6x5", "", "goliath", "2D6x5", ""),
    "mine-workings": ("D6x10", "", "orlock", "D6x10", "2"),
    "tunnels": ("", "", "orlock", "", "1"),
    "toll-crossing": ("D6x5", ""),
    "generatorium": ("", "", "van-saar", "", "1"),
    "archaeotech-device": ("", "", "van-saar", "", "2"),
    "tech-bazaar": ("D6x10", "", "van-saar", "D6x10", "1"),
}


@pytest.mark.parametrize("source", DOMINION)
def test_what_a_dominion_territory_gives_each_house(source):
    table, usual, enhanced = League(), DOMINION[source][:2], DOMINION[source][2:]
    for house in HOUSES:
        found = amounts(table, source, type_id=house)
        expected = enhanced[1:] if house in enhanced else usual
        assert (found.get("income", ""), found.get("reputation", "")) == expected, house


@pytest.mark.parametrize(
    ("house", "source", "other"),
    [
        ("escher", "narco-den", "synth-still"),
        ("goliath", "smelting-works", "slag-furnace"),
        ("van-saar", "tech-bazaar", "archaeotech-device"),
    ],
)
def test_a_pair_of_territories_that_pays_its_house_more(house, source, other):
    table = League()
    table.hold("A", other)
    assert amounts(table, source, type_id=house)["income"] == "2D6x10"


@pytest.mark.parametrize(
    ("source", "staff"), [("rogue-doc-shop", "Rogue Doc"), ("workshop", "Ammo-jack")]
)
def test_a_territory_that_lends_staff_to_the_lawful_and_pays_outlaws(source, staff):
    table = League()
    table.hold("A", source)
    assert table.of().roster[-1].type_name == staff
    assert amounts(table, source, outlaw=True) == {"income": "D6x10"}


@pytest.mark.parametrize(
    ("card", "paid"),
    [
        ("2 of Hearts", 20),
        ("10 of Hearts", 100),
        ("Jack of Hearts", 110),
        ("Queen of Diamonds", 60),
        ("King of Hearts", 130),
        ("Ace of Hearts", 140),
        ("Ace of Clubs", 0),
    ],
)
def test_the_value_of_each_card_at_the_gambling_den(card, paid):
    table = League()
    table.hold("A", "gambling-den")
    table.played("collect-income").pick("Hearts")
    table.pick(card)
    assert table.credits() == 100 + paid


# Income; then once it is Ruined, Meat and Scavenging rolls.
UPRISING = {
    "hab-level": ("D6x10", "D6", "D3"),
    "reclamation-zones": ("D6x10", "D3", "2D3"),
    "underhive-shrine": ("D3x10", "D3", None),
    "manufactorum-level": ("D6x10", "D3", "D3"),
    "guilder-stronghold": ("D6x10", None, "1"),
    "slave-pits": ("D6x10", "D3", None),
    "settlement": ("D6x10", "D6", None),
    "ash-gate": ("2D6x10", "D6", "2D3"),
    "fungal-sprawl": ("D6x10", "D6", None),
    "thermal-vent": ("2D6x10", "D3", "1"),
    "wastelands": ("D3x10", "1", None),
    "wall-outpost": ("D6x10", None, "1"),
    "precinct-fortress": ("D6x10", "D6", None),
    "chaos-fane": ("D3x10", "2D6", None),
}


@pytest.mark.parametrize("source", UPRISING)
def test_what_an_uprising_territory_gives_whole_and_ruined(source):
    table = League("uprising")
    whole, ruined = amounts(table, source), amounts(table, source, ruined=True)
    assert (whole["income"], ruined.get("meat"), ruined.get("scavenging")) == UPRISING[source]
    assert "income" not in ruined


def test_no_territory_is_left_out_above():
    assert set(dealt_territories(League().play)) == set(DOMINION)
    assert set(dealt_territories(League("uprising").play)) == set(UPRISING)


@pytest.mark.parametrize(
    ("source", "goods", "paid"),
    [("wall-outpost", "arc-rifle", 100 - 25), ("wall-outpost", "boltgun", 55)],
)
def test_a_wall_outpost_cheapens_items_of_a_hundred_or_more(source, goods, paid):
    table = League("uprising")
    table.hold("A", source)
    table.do(shop.buy, "A", "", goods)
    assert table.credits() == 100 - paid


@pytest.mark.parametrize(("total", "picker"), each_roll({"2-3": "A", "10-12": "D"}))
def test_who_picks_a_dominion_scenario(total, picker):
    table = League()
    table.hold("A", "wastes")
    table.prebattle_until("scenario").pick("Roll on the campaign's table")
    say(table, total)
    assert table.prompt == f"{picker} picks"


@pytest.mark.parametrize(("dearer", "bonus"), [(1, 1), (3, 3), (4, 3)])
def test_a_favour_is_helped_by_up_to_three_higher_rated_gangs(dearer, bonus):
    table = League(a=["gunner"], options=["favours"])
    for name in "BCE"[: dearer - 1]:
        table.gang(name, 3)
    table.challenge("A", "D").prebattle_until("hired-guns").pick("Yes")
    assert table.task().ask.bonus == bonus


@pytest.mark.parametrize(("count", "is_offered"), [(2, False), (3, True)])
def test_a_juve_with_three_advancements_may_be_promoted_in_downtime(count, is_offered):
    table = League(cycle=3)
    table.edit("A6", advances=tuple(Advance(f"a{n}", "Int") for n in range(count)))
    table.do(running.next_cycle, "2025-04-01")
    assert any(each.ask.prompt == "Promote A6?" for each in table.due) == is_offered


def test_nobody_has_a_triumph_for_the_most_of_nothing():
    table = League()
    holders = {
        each.name: [g.name for g in gangs] for each, gangs, _ in triumphs.triumphs(table.play)
    }
    assert (holders["Slaughterer"], holders["Powerbroker"]) == ([], ["A", "D"])


@pytest.mark.parametrize(
    ("wins", "holder"),
    [
        ({}, "order"),
        ({"chaos": 1, "order": 1}, "order"),
        ({"order": 1, "chaos": 1}, "order"),
        ({"order": 1, "chaos": 2}, "chaos"),
    ],
)
def test_a_tied_week_leaves_the_ascendancy_where_it_was(wins, holder):
    table = League("uprising")
    tallies = {f"won-for-{side}": count for side, count in wins.items()}
    calendar.update_cycle(table.play, tallies=tallies)
    table.do(running.next_cycle, "2025-02-01")
    assert ascendancy.ascendant(table.play, 2) == holder


@pytest.mark.parametrize(("fallen", "holder"), [((), "D"), (("D3",), "A")])
def test_a_winner_who_lost_nobody_must_take_somebody_out_to_seize_a_territory(fallen, holder):
    table = League("uprising", A="order", D="chaos")
    table.hold("D", "wastelands")
    table.played("rewards", winner="A", ends=dict.fromkeys(fallen, OUT))
    assert len(table.of(holder).territories) == 1


def wounded_in_damnation(total, attacker="order", is_starving=False):
    table = League("uprising", 5, A="unaligned", D=attacker)
    table.played(ends={"A3": OUT}, takedowns=(Takedown("A3", "D1"),))
    while "A3: Injury" not in table.titles:
        table.do(agenda.skip, table.task().ticket)
    table.edit("A3", lasting_conditions=("starving",) if is_starving else ())
    table.play.update_model("A3", conditions=("starving",) if is_starving else ())
    say(table, total, "A3: Injury")
    return table


@pytest.mark.parametrize(
    ("attacker", "is_starving", "need"),
    [("order", False, 5), ("chaos", False, 4), ("order", True, 4), ("chaos", True, 3)],
)
def test_what_helps_a_wound_to_fester_while_chaos_is_ascendant(attacker, is_starving, need):
    table = wounded_in_damnation(44, attacker, is_starving)
    assert (dice(table, "A3: Injury"), needs(table, "A3: Injury")) == ("D6", need)


@pytest.mark.parametrize(
    ("total", "mutation"),
    [
        (43, "Hungering Pride"),
        (44, "Bestial Senses"),
        (45, "Disturbing Appendage"),
        (46, "Warped Limbs"),
        (51, "Crooked Body"),
        (52, "Twisted Flesh"),
        (53, "Dark Madness"),
    ],
)
def test_the_mutation_that_each_injury_becomes(total, mutation):
    table = wounded_in_damnation(total)
    table.roll(6, on="A3: Injury")
    assert [each.name for each in table.fighter("A3").injuries] == [mutation]
