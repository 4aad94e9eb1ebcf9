"""Whole gangs as YakTribe names them: whose each pet is, and which gun has what."""

import json
from pathlib import Path

import pytest

from necrodesk.desk.imports import Import
from necrodesk.exchange.gear_names import Bearer, GearNames
from necrodesk.exchange.matching import with_book_names
from necrodesk.rules.common.roster import shop
from necrodesk.rules.common.roster.armour import armour_save
from necrodesk.rules.common.roster.ranks import thresholds_owed
from necrodesk.rules.common.roster.totals import totals
from tests.support.gang_files import brood, ganger, read, write, write_sheet

GANGS = Path(__file__).with_name("gangs")


def previewed(path):
    play, (arrival,) = Import([path]).preview()
    assert [each.subject for each in arrival.findings if each.kind == "unmatched"] == []
    return play, arrival.gang, {each.name: each for each in arrival.gang.fighters}


def sources(fighter):
    return [item.source for item in fighter.items]


def fittings(fighter):
    names = {item.id: item.name for item in fighter.items}
    return [(item.name, names[item.fitted_to]) for item in fighter.items if item.fitted_to]


@pytest.mark.case("I9")
def test_everyday_types_and_weapons_match():
    escher = previewed(GANGS / "yak-escher.json")[2]
    assert [escher[name].type_name for name in ("Pell", "Kit")] == [
        "Gang Sister",
        "Escher Specialist",
    ]
    cawdor = previewed(GANGS / "yak-cawdor.json")[2]
    assert cawdor["Ember"].type_name == "Cawdor Specialist"
    assert [(i.name, len(i.profiles)) for each in cawdor.values() for i in each.items] == [
        ("Cawdor heavy crossbow", 2),
        ("Cawdor polearm/autogun", 2),
        ("Cawdor polearm/blunderbuss", 3),
    ]


@pytest.mark.case("I10")
def test_enforcers_arrive_with_their_pets_sights_and_launchers():
    play, gang, by_name = previewed(GANGS / "yak-enforcers.json")
    orla, hask, unit = by_name["Orla"], by_name["Hask"], by_name["Unit 4"]
    assert totals(play, gang).value == 1090
    assert by_name["Tin"].owner_id == by_name["Scrap"].owner_id == orla.id
    assert armour_save(by_name["Tin"].items)[0] == armour_save(hask.items)[0] == "4+"
    assert fittings(orla) == [("Telescopic sight", "Sniper rifle"), ("Infra-sight", "Stub gun")]
    launcher = "Subjugation pattern grenade launcher"
    assert fittings(hask) == [(f"{launcher}: krak grenades", launcher)]
    assert "grenade-launcher" not in sources(hask)
    assert by_name["Pim"].type_name == "Rookie Patrolman"
    assert (unit.category, sources(unit).count("sanction-pattern-mancatcher")) == ("brute", 1)
    assert "slhg-pattern-assault-ram.krak-grenades" in sources(unit)


@pytest.mark.case("I11")
def test_a_file_saved_again_under_longer_keys_is_the_same_gang(tmp_path):
    usual = previewed(GANGS / "yak-escher.json")[1]
    text = (GANGS / "yak-resaved.json").read_text("utf-8")
    for old, new in (("gang_name", "gangName"), ('"ws"', '"Weapon Skill"'), ('"m"', '"movement"')):
        text = text.replace(old, new)
    for path in (GANGS / "yak-resaved.json", write(tmp_path, json.loads(text))):
        play, gang, _ = previewed(path)
        assert (len(gang.fighters), totals(play, gang).value, gang.credits) == (3, 230, 20)
        assert [f.profile for f in gang.fighters] == [f.profile for f in usual.fighters]


def carrying(tmp_path, *gear, **fixes):
    return read(write(tmp_path, brood(gangers=[ganger("A", gear=gear)])), **fixes).gang.fighters[0]


def test_accessories_are_spread_over_the_guns_that_take_them(tmp_path):
    gear = ("Lasgun", "Laspistol", "Telescopic sight", "Mono-sight")
    assert fittings(carrying(tmp_path, *gear)) == [
        ("Telescopic sight", "Laspistol"),
        ("Mono-sight", "Lasgun"),
    ]
    named = carrying(tmp_path, "Lasgun", "Laspistol", "Gunshroud (Lasgun)")
    assert fittings(named) == [("Gunshroud", "Lasgun")]
    moved = carrying(tmp_path, "Lasgun", "Laspistol", "Gunshroud", **{"fitted A 2": "0"})
    assert fittings(moved) == [("Gunshroud", "Lasgun")]


def test_a_weapon_that_is_listed_by_its_profiles_is_counted_once(tmp_path):
    by_profile = ("Plasma pistol (low)", "Plasma pistol (maximal)")
    assert sources(carrying(tmp_path, *by_profile)) == ["plasma-pistol"]
    assert sources(carrying(tmp_path, *by_profile * 2)) == ["plasma-pistol"] * 2
    assert sources(carrying(tmp_path, "Solid ammo", "Shotgun", "Scatter ammo")) == ["shotgun"]


def test_a_pet_finds_the_owner_that_a_sheet_names(tmp_path):
    rows = [("Name", "Type", "Owner"), ("Ysra", "Queen", ""), ("Puss", "Phyrr cat", "ysra")]
    by_name = previewed(write_sheet(tmp_path / "a.csv", rows))[2]
    assert by_name["Puss"].owner_id == by_name["Ysra"].id
    assert [item.pet_id for item in by_name["Ysra"].items] == [by_name["Puss"].id]


def veteran(tmp_path, xp):
    rows = [("Name", "Type", "XP", "Edition"), ("Ysra", "Gang Queen", xp, "2026")]
    return Import([write_sheet(tmp_path / "Night Shift.csv", rows)])


def test_a_2026_veteran_owes_rolls_only_for_xp_earned_here(tmp_path):
    def owed(more_xp=0):
        play = desk.look().fork()
        (gang,) = play.gangs.values()
        (ysra,) = gang.fighters
        play.update_fighter(ysra.id, xp=ysra.xp + more_xp)
        return thresholds_owed(play, play.fighter(ysra.id))

    desk, _ = veteran(tmp_path, 90).into_new(tmp_path / "a.necrodesk", "League")
    assert (owed(), owed(7)) == ([], [97])
    veteran(tmp_path, 100).into(desk)
    assert (owed(), owed(9)) == ([], [109])
    desk.close()


def test_a_sanctioners_swap_takes_one_weapon_of_the_two(tmp_path):
    arms = ["Pacifier assault claw", "Heavy shock baton"]
    unit = ganger("Unit", "Sanctioner Pattern Automata", gear=arms)
    document = brood(gang_type="Enforcers", gangers=[unit], campaign_territories=[])
    play, gang, by_name = previewed(write(tmp_path, document))
    play.gangs[gang.id] = gang
    unit_id = by_name["Unit"].id
    wares = shop.for_sale(play, gang.id, unit_id)
    swaps = [each for each in wares if each.goods.item.source == "concussion-cannon"]
    assert [each.replaces for each in swaps] == [("pacifier-assault-claw",), ("heavy-shock-baton",)]
    shop.buy(play, gang.id, unit_id, swaps[0].key, 0)
    weapons = [item.source for item in play.fighter(unit_id).items if item.kind == "weapon"]
    assert weapons == ["heavy-shock-baton", "concussion-cannon"]


def test_typed_goods_are_read_for_the_fighter_who_would_have_them():
    play, gang, by_name = previewed(GANGS / "yak-enforcers.json")
    launcher = "subjugation-pattern-grenade-launcher"
    bearer = Bearer(gang.type_id, by_name["Hask"].type_id, frozenset([launcher]))
    names = GearNames(play, with_book_names(play.pack))
    assert names.read("mesh armor", bearer).keys == ("mesh-armour",)
    assert names.read("stub guns", bearer).keys == ("stub-gun",)
    assert names.read("smoke rounds", bearer).keys == (f"{launcher}.smoke-grenades",)
    assert names.read("a sandwich", bearer) is None
