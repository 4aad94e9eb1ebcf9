import pytest

from necrodesk.rules.rulesets import shipped
from tests.support.gang_files import brood, ganger, read, write


def fighter(tmp_path, gang_type="Escher", **fields):
    found = read(write(tmp_path, brood(gang_type=gang_type, gangers=[ganger("A", **fields)])))
    return found.gang.fighters[0], found


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["LAS-GUN", "Frag Grenade", "Sword, Power"], ["Lasgun", "Frag grenades", "Power sword"]),
        (["Heavy Stubber*", "Ｂｏｌｔｅｒ", "Axe (10cr)"], ["Heavy stubber", "Boltgun", "Axe"]),
        (["Throwing Knife", "2-Handed Axe"], ["Throwing knives", "Two-handed axe"]),
        (["Stilleto Knife", "Chainswrod", "Maul"], ["Stiletto knife", "Chainsword", "Maul (club)"]),
        (["2x Axe", "Flail (x2)"], ["Axe", "Axe", "Flail", "Flail"]),
        (["Shotgun (solid & scatter ammo)"], ["Shotgun"]),
        (["Shotgun w/ Solid + Acid"], ["Shotgun", "Shotgun: acid rounds"]),
        (["Dum Dum Rounds", "Stub Gun"], ["Stub gun: dumdum rounds", "Stub gun"]),
        (["Lasgun with Infra-sight"], ["Lasgun", "Infra-sight"]),
        (["Master-crafted Lasgun"], ["Lasgun", "Master-crafted"]),
        (["Combi-weapon: Bolter/Flamer"], ["Combi-weapon (bolter/flamer)"]),
        (["Carapace Armor - Light"], ["Light carapace armour"]),
        (["Bionic Eye"], ["Bionic eye (mundane)"]),
    ],
)
def test_gear_is_matched_as_people_vary_it(tmp_path, written, meant):
    items = fighter(tmp_path, gear=written)[0].items
    assert [item.name for item in items] == meant
    assert all(item.source for item in items)


def test_extras_go_on_the_weapon_that_they_were_written_with(tmp_path):
    _, lasgun, sight, sword, craft = fighter(
        tmp_path, gear=["Autogun", "Lasgun + Mono-sight", "Sword (Master-crafted)"]
    )[0].items
    assert (sight.fitted_to, craft.fitted_to) == (lasgun.id, sword.id)


@pytest.mark.parametrize("written", ["Stun gun", "Power saw", "Plasma", "Acid", "???"])
def test_a_different_thing_is_not_taken_for_a_slip(tmp_path, written):
    found, arrival = fighter(tmp_path, gear=[written])
    assert [(item.name, item.source) for item in found.items] == [(written, "")]
    assert written in [each.subject for each in arrival.doubts if each.kind == "unmatched"]


def test_a_guess_is_reported_and_what_it_leaves_over_is_kept(tmp_path):
    found, arrival = fighter(tmp_path, gear=["Lasgnu", "Sword (Old Faithful)"])
    kept = [(item.name, item.source) for item in found.items]
    assert kept == [("Lasgun", "lasgun"), ("Sword (Old Faithful)", "sword")]
    assert {"Lasgnu", "Sword (Old Faithful)"} <= {each.subject for each in arrival.doubts}


@pytest.mark.parametrize(
    ("gang_type", "written", "meant"),
    [
        ("House Escher", "Escher Gang Queen", "Gang Queen"),
        ("Escher (HoB)", "Specialist", "Escher Specialist"),
        ("escher gang", "Juve", "Little Sister"),
        ("Escher", "Matriarch", "Gang Matriarch"),
        ("Escher", "Death Maiden (Champion)", "Death-Maiden"),
        ("Enforcers", "Captain", "Captain"),  # There are two kinds.
    ],
)
def test_fighter_types_are_sought_in_the_gangs_own_list(tmp_path, gang_type, written, meant):
    found, arrival = fighter(tmp_path, gang_type, kind=written)
    assert (found.type_name, bool(arrival.gang.type_id)) == (meant, True)


def test_an_unknown_type_and_status_can_be_settled_by_the_player(tmp_path):
    path = write(tmp_path, brood(gangers=[ganger("A", "Sump King", status="Lost")]))
    fixes = {"fighter type:sump king": "own leader", "status:lost": "captured"}
    (found,) = read(path, **fixes).gang.fighters
    assert (found.type_name, found.category, found.status) == ("Sump King", "leader", "captured")


@pytest.mark.parametrize("edition", ["modern", "classic", "2026"])
def test_every_alias_names_an_entry(edition):
    aliases, catalogue = shipped(edition).aliases, shipped(edition).catalogue
    assert {*aliases.goods.values(), *aliases.upgrades.values()} <= set(catalogue.goods)
    assert set(aliases.fighter_types.values()) <= set(catalogue.fighter_types)
    assert set(aliases.gang_types.values()) <= set(catalogue.gang_types)
    assert set(aliases.skills.values()) <= set(catalogue.skills)
