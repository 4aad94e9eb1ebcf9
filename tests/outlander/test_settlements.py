"""Materials, building and scrapping."""

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.roster import Advance
from necrodesk.rules.common.campaign import calendar, running
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.house.checks import check
from necrodesk.rules.common.house.figures import figures, with_figure
from necrodesk.rules.common.roster import founding
from necrodesk.rules.common.roster.changing_campaign import emigrant
from necrodesk.rules.common.settlements import building, structures
from necrodesk.rules.rulesets import find_system
from necrodesk.sheets import settlements
from tests.support.campaigns import ORLOCKS, League
from tests.support.outlands import Outlands


def next_week(table):
    table.do(running.next_cycle, "2025-09-01")
    table.skip_all()


@pytest.mark.case("U1")
def test_structures_pay_as_each_week_begins_and_never_for_a_battle():
    table = Outlands(week=0)
    for gang in "AD":
        table.play.update_gang(gang, settlement=None)
        calendar.update_member(table.play, gang, joined=0)
    table.do(running.next_cycle, "2025-01-01")
    assert table.prompt == "Where does A settle?"
    table.pick("Boneyard")
    table.pick("Ghost Town")
    table.skip_all()
    assert table.materials() == (10, 10, 0)
    table.build("scrap-mine")
    assert table.materials() == (0, 5, 0)
    for _ in range(2):
        table.played().finish()
    assert table.materials() == (0, 5, 0)
    for expected in ((10, 15, 10), (20, 25, 20), (30, 35, 30)):
        next_week(table)
        assert table.materials() == expected
    assert calendar.phase(table.play).name == "Downtime"


@pytest.mark.case("U2")
def test_a_corpse_yard_makes_room_for_a_farm_in_the_same_sequence():
    table = Outlands(location="the-depths").has("scrap-mine").stock(40, 40, 40)
    with pytest.raises(Refused, match="Supply is 3 of 3"):
        table.build("fungi-farm")
    with pytest.raises(Refused, match="Needs Habs"):
        table.build("drinking-hole")
    table.played("trading-post")
    assert "Fungi Farm" not in table.options("A: Settlement")
    table.pick("Corpse Yard", on="A: Settlement")
    table.pick("Fungi Farm", on="A: Settlement")
    table.pick("No more", on="A: Settlement")
    assert table.materials() == (15, 30, 20)
    assert table.built() == ["scrap-mine", "corpse-yard", "fungi-farm"]


@pytest.mark.case("U3")
def test_a_workshop_halves_defences_until_its_ammo_jack_dies():
    table = Outlands(a=[*ORLOCKS, "ammo-jack"]).has("workshop").stock(50, 50, 50)
    table.build("walls-and-gates")
    assert table.materials() == (50, 50, 25)
    table.build("outpost")
    assert table.materials() == (47, 50, 20)
    table.edit("A7", status="dead")
    assert structures.faults(table.play, table.of()) == [
        "Workshop is idle without an Ammo-jack: replace that, or delete it."
    ]
    table.build("watchtower")
    assert table.materials() == (47, 50, 0)
    table.played("report")
    table.pick("Delete it", on="A: Idle Structures")
    assert table.built() == ["walls-and-gates", "outpost", "watchtower"]
    assert table.materials() == (47, 50, 0)


@pytest.mark.case("U5")
def test_downtime_scraps_three_for_half_but_none_that_another_needs():
    table = Outlands(week=4).has("scrap-mine", "fungi-farm", "critters")
    table.scrap("scrap-mine")
    assert table.materials() == (5, 3, 0)
    with pytest.raises(Refused, match="Critters needs it"):
        table.scrap("fungi-farm")
    table.scrap("critters")
    table.scrap("fungi-farm")
    with pytest.raises(Refused, match="At most 3 are scrapped"):
        table.scrap("water-still")


def test_downtime_builds_three_and_no_other_week_scraps_any():
    table = Outlands(week=4).stock(99, 99, 99)
    for source in ("gaol", "outpost", "watchtower"):
        table.build(source)
    with pytest.raises(Refused, match="At most 3 are built"):
        table.build("chasm")
    with pytest.raises(Refused, match="only in Downtime"):
        Outlands(week=5).scrap("water-still")


def test_a_refund_is_half_of_what_was_paid_or_of_a_free_ones_list_price():
    table = Outlands(week=4, a=[*ORLOCKS, "ammo-jack"]).has("workshop").stock(0, 0, 25)
    table.build("walls-and-gates")
    table.scrap("walls-and-gates")
    table.scrap("water-still")
    assert table.materials() == (8, 0, 13)
    table.set("halves", "down").scrap("isotopic-fuel-rod")
    assert table.materials() == (8, 7, 13)


def test_a_gang_is_told_what_it_is_short_of():
    with pytest.raises(Refused, match="Short of 5 Power, 10 Salvage"):
        Outlands().stock(5, 20, 0).build("habs")


def test_habs_bring_their_own_place_unless_the_setting_says_not():
    def full():
        return Outlands(location="edge-of-the-hive").has("gaol", "corpse-yard").stock(50, 50, 50)

    full().build("habs")
    with pytest.raises(Refused, match="Building is 2 of 2"):
        full().set("own-place", "no").build("habs")


def test_a_second_copy_is_warned_of_or_refused():
    table = Outlands().has("gaol", "scrap-mine").stock(50, 50, 50)
    table.build("gaol")
    assert "It has one already" in table.history[-1]
    table.set("second-copies", "refused").build("scrap-mine")
    with pytest.raises(Refused, match="It has one already"):
        table.build("gaol")


def test_every_supply_structure_yields_what_the_table_says():
    table = Outlands().has("critters", "habs", "critter-farm", "fungi-farm", "gunk-tank")
    table.has("scrap-mine", "scrap-market", "scrap-reprocessing-plant").set("flat-income", 25)
    table.do(running.next_cycle, "2025-09-01")
    table.pick("Salvage")
    assert table.materials() == (10 + 5, 10 + 15 + 20 + 5, 10 + 10 + 20)
    assert table.credits() == 125


def test_a_scrap_market_may_be_set_to_yield_a_mix():
    table = Outlands().has("scrap-mine", "scrap-market").set("any-material", "mix")
    table.do(running.next_cycle, "2025-09-01")
    table.number(3)
    table.number(5)
    assert table.materials() == (13, 15, 12)


def test_a_gang_that_joins_late_settles_and_has_that_weeks_materials():
    table = Outlands(week=2).gang("N", 3, stage="founding")
    table.do(founding.finish_founding, "N")
    table.play.host = "N"
    table.pick("The Depths")
    assert table.materials("N") == (10, 10, 0)


@pytest.mark.parametrize(("needed", "is_asked"), [(3, True), (5, False)])
def test_the_advancements_for_promotion_are_a_setting(needed, is_asked):
    table = Outlands(week=3).set("promoted-after", needed)
    table.edit("A6", advances=tuple(Advance(id=str(n)) for n in range(3)))
    table.do(running.next_cycle, "2025-09-01")
    assert any(each.ask.prompt == "Promote A6?" for each in table.due) == is_asked


def test_a_tied_triumph_goes_to_nobody():
    def lords(table):
        return [gang.name for gang in triumphs(table.play)[0][1]]

    assert lords(Outlands()) == []
    assert lords(Outlands().has("gaol")) == ["A"]


def test_a_settlement_and_its_materials_stay_behind():
    gang = emigrant(Outlands().stock(5, 5, 5).play, "A", find_system("dominion"))
    assert (gang.settlement, gang.resources) == (None, {})


def test_a_settlement_from_a_file_does_nothing_in_another_system():
    table = League()
    table.play.update_gang("A", settlement=Outlands().has("vault").of().settlement)
    assert settlements.settlement_rows(table.play, table.of()) == []
    with pytest.raises(Refused, match="has no settlement"):
        building.own_settlement(table.play, "A")


def test_a_house_rule_changes_a_price_but_not_below_nothing():
    table = Outlands().stock(0, 0, 5)
    tower = structures.structure_types(table.play)["watchtower"]
    (price,) = (each for each in figures(tower) if each.label == "Salvage, price")

    def priced(salvage):
        rules = HouseRules(
            structures={"outlander/watchtower": with_figure(tower, price.path, salvage)}
        )
        pack = table.play.pack.with_house_rules(rules)
        check(pack, rules)
        table.play.pack = pack
        table.play.campaign = replace(table.play.campaign, house_rules=rules)

    priced(5)
    table.build("watchtower")
    assert table.materials() == (0, 0, 0)
    with pytest.raises(Refused, match="must be from 0"):
        priced(-1)
