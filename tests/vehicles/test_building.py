"""Building, refitting and handing on a vehicle."""

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.rules.common.roster import (
    advances,
    copying,
    corrections,
    founding,
    gear,
    hiring,
    selling,
    shop,
)
from necrodesk.rules.common.roster.loadout import fighter_breaches
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.vehicles import damage
from necrodesk.rules.common.vehicles.building import Arming, Design, build
from necrodesk.sheets.card import card
from necrodesk.sheets.wares import wares
from tests.support.battles import Battle
from tests.support.vehicles import add_vehicle, damage_vehicle, wastes

MEDIUM = Design(
    "scum-racer",
    "medium-vehicle",
    "Rustbucket",
    "wheeled",
    ("extra-armour", "nitro-burner", "headlights"),
    (Arming("heavy-stubber", "crew", ("front", "left")),),
)


class Founding(Battle):
    def __init__(self, design=None, kind="orlock", options=("vehicles",)):
        super().__init__(system="dominion", options=options)
        self.do(founding.found, "Dust", kind, 1000)
        self.id = self.play.host = next(iter(self.play.gangs))
        if design:
            self.do(build, self.id, design)

    @property
    def crew(self):
        return self.play.gangs[self.id].fighters[-1]

    def profile(self):
        return [self.stat(self.crew.id, key) for key in ("M", "Front", "Side", "Rear", "HP", "Hnd")]

    def warnings(self):
        return list(fighter_breaches(self.play, self.play.gangs[self.id], self.crew))

    def cautions(self, key):
        ware = next(w for w in wares(self.play, self.id, self.crew.id) if w.row.id == key)
        return [each.text for each in ware.cautions]


@pytest.mark.case("V1")
def test_a_custom_vehicle_costs_what_is_on_it_and_the_rest_of_the_400_is_lost():
    table = Founding(MEDIUM)
    assert cost(table.crew) == table.totals(table.id).rating == 350
    assert table.profile() == ['7"', "6", "6", "6", "3", "7+"]
    assert table.warnings() == table.cautions("ram") == table.cautions("tyre-claws") == []
    table.do(founding.finish_founding, table.id)
    assert table.credits(table.id) == 1000
    assert "50 credits for vehicles unspent, and lost" in " ".join(table.history)


@pytest.mark.case("V1")
def test_tracks_cost_an_inch_and_take_no_tyre_claws():
    table = Founding(replace(MEDIUM, locomotion="tracked"))
    assert table.profile()[0] == '6"'
    assert table.cautions("tyre-claws") == ["Not allowed: it is for a Wheeled vehicle only."]


@pytest.mark.case("V1")
def test_a_third_body_upgrade_does_not_fit():
    table = Founding(replace(MEDIUM, parts=(*MEDIUM.parts, "ram")))
    assert table.warnings() == []
    assert table.cautions("crash-cage") == [
        "With it, Rustbucket's Medium Vehicle has 3 Body upgrades; the limit is 2."
    ]


def test_the_main_budget_tops_up_the_400_but_not_the_other_way_round():
    table = Founding(Design("guild-of-coin-haulier", "chronos-pattern-ironcrawler"))
    assert table.warnings() == []
    table.do(founding.finish_founding, table.id)
    assert table.credits(table.id) == 1400 - 430
    table = Founding()
    table.do(hiring.hire, table.id, "gunner", *["Gun"] * 23)  # at 45 each
    assert "35 credits meant for vehicles and mounts went on other things." in table.breaches(
        table.id
    )


def test_a_mount_comes_out_of_the_400():
    table = Founding()
    table.do(hiring.hire, table.id, "gunner", "Rider")
    table.do(shop.buy, table.id, table.crew.id, "wasters-dirtbike")
    table.do(founding.finish_founding, table.id)
    assert table.credits(table.id) == 1000 - 45


def test_a_campaign_without_vehicles_shows_nothing_of_them():
    table = Founding(options=())
    assert table.credits(table.id) == 1000
    assert all(
        k.category != "vehicle" for k in hiring.recruitable(table.play, table.play.gangs[table.id])
    )
    assert "ram" not in [each.key for each in shop.for_sale(table.play, table.id, gear.STASH)]


@pytest.mark.parametrize(
    ("design", "kind", "warning"),
    [
        (Design("scum-racer", "outrider-quad"), "orlock", "it takes an Iron Rider as its crew"),
        (Design("scum-racer", "wolfquad"), "ash-waste-nomads", "have no vehicles"),
        (Design("helion", "wolfquad", parts=("ram",)), "escher", "not on the Wolfquad's list"),
        (Design("helion", "walker", parts=("transport-bed",)), "escher", "does not suit a Walker"),
        (Design("helion", "walker", parts=("ram", "ram")), "escher", "2 of Ram; the limit is 1"),
        (Design("helion", "walker", parts=("fire-point",)), "escher", "needs a Transport cage"),
        (Design("helion", "walker", parts=("autogun", "autogun")), "escher", "needs a hardpoint"),
        (Design("helion", "walker", parts=("stub-gun",) * 3), "escher", "a crew's limit is 2"),
        (Design("helion", "walker", parts=("wasters-dirtbike",)), "escher", "rides no mount"),
    ],
)
def test_a_breach_is_warned_of_and_built_all_the_same(design, kind, warning):
    assert warning in " ".join(Founding(design, kind).warnings())


def test_what_comes_fitted_is_free_and_fills_no_slot():
    table = Founding(Design("iron-rider", "ridgerunner", parts=("crash-cage", "speed-fins")))
    assert (cost(table.crew), table.warnings()) == (35 + 95 + 15 + 10, [])


def test_a_gangs_own_list_adds_to_the_vehicles_at_the_lower_price():
    table = Founding(Design("helion", "walker", hardpoints=(Arming("lasgun"),)), "escher")
    assert cost(table.crew) == 30 + 70 + 5


def test_an_upgrade_adds_a_hardpoint_whose_operator_is_chosen():
    arming = (Arming("autogun"), Arming("lasgun", "passenger", ("rear",)))
    table = Founding(Design("scum-racer", "walker", parts=("weapon-hardpoint",), hardpoints=arming))
    shown = card(table.play, table.play.gangs[table.id], table.crew).sections["Hardpoints"]
    assert [each.name for each in shown] == [
        "Autogun (Crew Operated, front)",
        "Lasgun (Passenger Operated, rear)",
    ]


def test_an_arc_given_up_at_founding_is_refunded_and_a_hardpoint_needs_one():
    table = Founding(MEDIUM)
    gun = next(item.id for item in table.crew.items if item.on_hardpoint)
    refit = Design(table.crew.id, table.crew.driven.id, hardpoints=(Arming(gun),))
    table.do(build, table.id, refit)
    assert table.credits(table.id) == 1400 - 335
    with pytest.raises(Refused, match="at least one arc"):
        table.do(build, table.id, replace(refit, hardpoints=(Arming(gun, arcs=()),)))


def test_a_copy_is_bought_whole_and_undamaged():
    table = Founding(MEDIUM)
    damage_vehicle(table, "loss-of-power", name=table.crew.id)
    table.do(copying.copy_fighter, table.crew.id, "Twin")
    assert (table.credits(table.id), table.profile()[0], table.warnings()) == (700, '7"', [])


def armed():
    return add_vehicle(wastes(), parts=["nitro-burner", "headlights"], weapons=["mining-laser"])


def test_an_old_vehicle_goes_to_the_stash_with_its_parts_and_its_damage():
    table = damage_vehicle(armed(), "damaged-frame")
    old, wealth = table.fighter("AV").driven.id, table.totals().wealth
    table.do(build, "A", Design("AV", "wolfquad"))
    assert (cost(table.fighter("AV")), table.totals().wealth) == (20 + 70, wealth)
    laser = table.item("", "mining-laser").id
    table.do(build, "A", Design("iron-rider", old, "Heir", hardpoints=(Arming(laser),)))
    heir = table.of().fighters[-1]
    assert (table.stat(heir.id, "M"), table.stat(heir.id, "HP"), table.stash()) == ('8"', "2", [])


def test_two_crews_swap_vehicles():
    table = add_vehicle(armed(), name="AW", vehicle="wolfquad")
    table.do(build, "A", Design("AW", table.fighter("AV").driven.id))
    assert (cost(table.fighter("AV")), cost(table.fighter("AW"))) == (90, 20 + 95 + 15 + 15 + 125)


def test_a_retired_crew_leaves_its_vehicle_and_has_it_back_if_that_is_undone():
    table = armed()
    before = table.fighter("AV").items
    table.do(corrections.set_status, "AV", "retired")
    assert {"Ridgerunner", "Nitro burner", "Mining laser"} <= set(table.stash())
    table.do(corrections.set_status, "AV", "active")
    assert (table.fighter("AV").items, table.stash()) == (before, [])


def test_a_weapon_swaps_with_the_stash_but_an_upgrade_stays():
    table = armed()
    laser, burner = table.item("AV", "mining-laser"), table.item("AV", "nitro-burner")
    table.do(gear.hand_over, "A", "AV", laser.id, gear.STASH)
    assert table.item("", "mining-laser").on_hardpoint == 0
    table.do(gear.hand_over, "A", gear.STASH, laser.id, "AV")
    assert table.item("AV", "mining-laser").on_hardpoint == 1
    with pytest.raises(Refused, match="built into its vehicle"):
        table.do(selling.sell, "A", "AV", burner.id)


@pytest.mark.parametrize(("die", "stash"), [(1, []), (2, ["Nitro burner"])])
def test_an_upgrade_that_is_taken_off_is_destroyed_on_a_1(die, stash):
    table = armed()
    table.play.host = "A"
    table.do(damage.take_off_upgrade, "AV", table.item("AV", "nitro-burner").id)
    table.roll(die)
    assert (table.stat("AV", "M"), table.stash()) == ('7"', stash)


def test_a_crew_advances_only_itself_and_learns_only_a_crews_skills():
    table = armed()
    table.play.host = "A"
    table.edit("AV", xp=30)
    offered = {each.id for each in advances.offers(table.play, table.fighter("AV"))}
    assert {key for key in offered if "skill" not in key} == {"BS", "Ld", "Cl", "Wil", "Int"}
    table.do(advances.take_advance, "AV", "A random skill from any set")
    assert set(table.options()) == {"Driving", "Leadership", "Savant", "Shooting"}
    table.pick("Savant")
    table.roll(4)  # Medicae, which is rolled again
    assert table.fighter("AV").skills == ()


def test_a_fighter_cannot_learn_to_drive():
    table = armed()
    table.play.host = "A"
    table.edit("A1", xp=15)
    table.do(advances.take_advance, "A1", "A random skill from any set")
    assert "Driving" not in table.options()


def test_a_rider_has_no_hands_for_an_unwieldy_weapon():
    table = wastes()
    table.give("A1", "wasters-dirtbike", 50)
    table.give("A1", "heavy-stubber", 130)
    assert "cannot be on the same card as the Waster's dirtbike" in " ".join(table.breaches())


def test_a_grav_cutter_leaves_both_hands_free():
    table = wastes()
    for goods in ("ash-waste-grav-cutter", "heavy-stubber", "stub-gun"):
        table.give("A1", goods, 10)
    warnings = " ".join(table.breaches())
    assert "same card" not in warnings
    assert "slots" not in warnings


def test_a_cutter_needs_just_one_of_its_guns():
    table = wastes()
    table.give("D1", "escher-cutter", 85)
    assert "D1's Escher Cutter needs one gun" in " ".join(table.breaches("D"))
    table.give("D1", "twin-linked-heavy-stubber", 200)
    assert table.breaches("D") == []
