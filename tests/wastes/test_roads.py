"""Road Sections, Trade Routes, the calendar and the Triumphs."""

import pytest
from msgspec.structs import replace

from necrodesk.model.campaign import Challenge
from necrodesk.rules.common.aftermath.recording import OUT, Takedown
from necrodesk.rules.common.campaign import challenges, running
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.roster import hiring
from necrodesk.rules.common.roster.market import bargains
from necrodesk.rules.systems.roads import network, routes
from necrodesk.rules.systems.roads.data import figures
from necrodesk.sheets.road_map import road_map
from tests.support.vehicles import add_vehicle
from tests.support.wastes import OILSLICK, next_payday, wastes

SECTIONS = {
    "Crater's Shadow": "2D6x10",
    "Grave Run": "D6x10",
    "Storm Road": "2D6x10",
    "Fiveways": "2D6x10",
    "Clearway": "3D6x10",
    "The Flats": "3D6x10",
}
CROOKED_ROAD = ("edge-road", "shimmer-falls", "low-road", "high-road", "cogway")


def holding(*sections, cycle=1, **settings):
    table = wastes(cycle, **settings)
    table.hold("A", *sections)
    return table


@pytest.mark.case("V9")
def test_a_trader_is_paid_for_each_section_and_each_route():
    table = holding(*OILSLICK)
    assert routes.held_by(table.of()) == ["shadows-ridge", "spire-straight", "oilslick-run"]
    assert next_payday(table) == SECTIONS | {"Shadows Ridge": "3D6x10", "Oilslick Run": "5D6x10"}
    assert table.credits() == 100 + 130 + 80
    table.prebattle_until("tactics")
    assert [each.type_id for each in table.game.side("A").hires] == ["bounty-hunter-1"]
    assert table.credits() == 310


@pytest.mark.case("V9")
def test_a_raider_has_the_raiding_bonuses():
    table = holding(*OILSLICK)
    table.play.update_gang("A", type_id="ash-waste-nomads")
    raided = {"Shadows Ridge": "2D6x10", "Spire Straight": "D6x10", "Oilslick Run": "4D6x10"}
    assert next_payday(table) == SECTIONS | raided
    assert table.credits() == 100 + 130 + 70
    assert table.prebattle_until("tactics").game.side("A").hires == ()


@pytest.mark.case("V9")
def test_a_gap_breaks_a_route_and_a_battle_brings_no_income():
    table = holding(*(each for each in OILSLICK if each != "clearway"))
    assert routes.held_by(table.of()) == ["shadows-ridge"]
    assert table.played("collect-income", winner="A").due == []


def test_another_outlaw_raids_only_by_the_setting():
    for raiders, expected in (("nomads", False), ("outlaws", True)):
        table = wastes(raiders=raiders)
        assert routes.is_raider(table.play, replace(table.of(), outlaw=True)) == expected


def test_the_multiplier_is_a_setting_that_leaves_routes_alone():
    table = holding(*OILSLICK[:3], income_multiplier=5)
    assert sorted(next_payday(table).values()) == ["2D6x5", "2D6x5", "3D6x10", "D6x5"]


@pytest.mark.parametrize(("payday", "paid"), [("start", [2, 3, 5, 6, 7]), ("end", [2, 3, 4, 6, 7])])
def test_downtime_earns_nothing(payday, paid):
    table = holding("ore-road", "ore-pass", payday=payday)
    assert [cycle for cycle in range(2, 8) if next_payday(table)] == paid


def test_by_a_setting_a_section_serves_one_route():
    asked = next_payday(holding(*OILSLICK, shared_sections="one"))
    assert asked == SECTIONS | {"Shadows Ridge": "3D6x10"}


@pytest.mark.parametrize(("gifts", "gained"), [("each-cycle", 2), ("once", 1)])
def test_the_crooked_road_brings_a_ganger_or_reputation(gifts, gained):
    trader, raider = (holding(*CROOKED_ROAD, route_gifts=gifts) for _ in range(2))
    raider.play.update_gang("A", type_id="ash-waste-nomads")
    for table in (trader, raider, trader, raider):
        next_payday(table)
    assert (len(trader.of().roster), trader.of().reputation) == (6 + gained, 1)
    assert (len(raider.of().roster), raider.of().reputation) == (6, 1 + gained)


def test_a_late_gang_has_its_routes_at_once():
    table = holding("ore-road", "ore-pass", cycle=2)
    table.play.update_gang("A", type_id="ash-waste-nomads")
    table.play.update_campaign(members={"D": table.play.campaign.members["D"]})
    table.do(running.bring_in)
    assert sorted(table.titles) == ["Ore Pass", "Ore Road", "Ore Road route"]


def test_a_route_makes_rare_goods_easier_to_find():
    table = holding("ore-road", "ore-pass")
    assert bargains(table.play, table.of()) == []
    next_payday(table)
    assert [each.less_rare for each in bargains(table.play, table.of())] == [2]


def test_a_raider_on_angels_return_has_a_hive_scum():
    table = holding("low-road", "high-road", "cogway")
    table.play.update_gang("A", type_id="ash-waste-nomads")
    next_payday(table)
    hires = table.prebattle_until("tactics").game.side("A").hires
    assert [each.type_id for each in hires] == ["hive-scum"]


def test_crater_run_halves_a_hanger_on_until_downtime():
    table = holding("deeps", "krok-pass", cycle=2)
    for fee in (25, 50):
        next_payday(table)
        before = table.credits()
        table.do(hiring.hire, "A", "ammo-jack", "")
        assert before - table.credits() == fee


def test_a_gang_rolls_two_sections_and_again_for_one_that_is_taken():
    table = wastes(0)
    table.play.update_campaign(members={})
    table.do(running.next_cycle, "2026-01-01")
    assert len(table.play.campaign.unclaimed) == 36
    for faces in ((1, 1), (6, 6), (1, 1), (3, 6), (2, 4)):
        table.roll(*faces, on=next(t for t in table.titles if "Cycle 1" in t))
    held = [[each.name for each in table.of(gang).territories] for gang in "AD"]
    assert held == [["Crater's Shadow", "Cracked Canyon"], ["Outcasts Passage", "Low Road"]]
    assert len(table.play.campaign.unclaimed) == 32


def test_a_smaller_map_joins_up_and_has_four_for_each_gang():
    table = wastes(0, sections_in_play=5)
    table.do(running.next_cycle, "2026-01-01")
    assert len(table.play.campaign.unclaimed) == 8
    reached = {figures().hub}
    for key in network.nearest_first():
        assert reached & set(figures().sections[key].ends)
        reached |= set(figures().sections[key].ends)
    assert len(network.routes_along(network.nearest_first())) == 10


def test_only_a_gang_that_has_challenged_and_been_challenged_declines_freely():
    table = wastes()
    challenges.note_challenge(table.play, Challenge("A", "D"))
    assert not challenges.refuses_freely(table.play, "D")
    challenges.note_challenge(table.play, Challenge("D", "A"))
    assert challenges.refuses_freely(table.play, "D")


def winners(table):
    return {t.name: ([g.id for g in gangs], best) for t, gangs, best in triumphs(table.play)}


@pytest.mark.parametrize(("setting", "length"), [("sections", 6), ("places", 5)])
def test_road_master_counts_one_chain(setting, length):
    loop = ("low-road", "raiders-refuge", "night-passage", "the-twins-pass", "cracked-canyon")
    table = holding(*loop, "high-road", "deeps", longest_road=setting)
    assert winners(table)["Road Master"] == (["A"], length)


@pytest.mark.parametrize(("setting", "kills"), [("all", 2), ("fighters", 1)])
def test_kills_and_wrecks_are_counted_and_a_tie_goes_to_nobody(setting, kills):
    table = holding("deeps", kills=setting)
    table.hold("D", "cogway")
    add_vehicle(table, "D", "DV")
    blows = (Takedown("DV", "A1"), Takedown("D3", "A1"))
    table.played(scenario="The Beast", ends={"DV": OUT, "D3": OUT}, takedowns=blows, winner="A")
    found = winners(table)
    assert (found["Road of Corpses"], found["Let It Burn"]) == ((["A"], kills), (["A"], 1))
    assert found["As Far as the Eye Can See"] == ([], 1)


def test_the_map_gives_each_gang_its_own_letter():
    table = holding(*OILSLICK[:3])
    table.hold("D", "deeps")
    table.unclaimed("cogway")
    table.play.update_gang("D", name="The Ash Dogs")
    drawing = road_map(table.play)
    letters = {road.about.split(" · ")[0]: road.letter for road in drawing.roads}
    assert (letters["Grave Run"], letters["Deeps"], letters["Cogway"]) == ("A", "S", "")
    assert [each.routes for each in drawing.key] == [["Shadows Ridge: Pays 3D6×10."], []]
