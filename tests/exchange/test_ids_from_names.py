"""Files that hold only names still get the ids that the rules go by."""

import json

import pytest

from necrodesk.desk import house_rules
from necrodesk.sheets.reference import house_rule_lines
from necrodesk.store import migrations
from tests.support.gang_files import read

pytestmark = pytest.mark.case("E1")

SYSTEMS = ("dominion", "uprising", "six-step")
FIGHTER = {
    **{"id": "f", "number": 1, "name": "Vex", "type_id": "gunner", "type_name": "Gunner"},
    **{"category": "ganger", "base_cost": 45, "profile": {"BS": 4}, "type_profile": {}},
    "rules": ["Group Activation (2)", "Grub's Up"],
    "skills": [{"name": "Hit & Run"}],
    "advances": [{"id": "a", "skill": "Hit & Run", "xp": 6}],
    "injuries": [{"id": "i", "name": "Eye Injury"}],
    "items": [
        {"id": "1", "name": "Bolt pistol", "kind": "weapon"},
        {"id": "2", "name": "Bolt pistol", "kind": "weapon", "source": ""},
    ],
}


@pytest.mark.parametrize("version", [1, 2])
def test_a_gang_file_with_only_names(tmp_path, version):
    gang = {"id": "g", "name": "Old", "type_id": "orlock", "type_name": "Orlock"}
    gang |= {"edition": "modern", "fighters": [FIGHTER]}
    path = tmp_path / "gang.json"
    path.write_text(json.dumps({"format": "necrodesk-gang", "version": version, "gang": gang}))
    (fighter,) = read(path).gang.fighters
    assert [(each.source, each.figure, each.label) for each in fighter.rules] == [
        ("group-activation", "2", "Group Activation (2)"),
        ("grubs-up", "", "Grub's Up"),
    ]
    assert fighter.skills[0].source == fighter.advances[0].skill_id == "hit-and-run"
    assert fighter.injuries[0].source == "eye-injury"
    assert [each.source for each in fighter.items] == ["bolt-pistol", ""]


def test_what_release_1_stored_by_name_is_given_its_id():
    fighter = json.loads(json.dumps(FIGHTER))
    fighter["injuries"][0]["source"] = "lasting-injuries/Eye Injury"
    fighter["items"][0] |= {"repairs": ["Eye Injury"], "grants": ["Extra Arm"]}
    key = "0/wrap-up/Old Battle Wound/f"
    record = {"key": key, "answers": [{"key": "mutation", "picks": ["Warped Limbs"]}]}
    gang = {"id": "g", "edition": "modern", "fighters": [fighter]}
    gang["work"] = {"records": {key: record}}
    gang = migrations.upgraded("gang", gang, 1)
    (fighter,), (record,) = gang["fighters"], gang["work"]["records"].values()
    assert fighter["injuries"][0]["source"] == "eye-injury"
    assert fighter["items"][0]["repairs"] == ["eye-injury"]
    assert fighter["items"][0]["grants"] == ["extra-arm"]
    assert record["key"] == "0/wrap-up/old-battle-wound/f"
    assert record["answers"][0]["picks"] == ["warped-limbs"]


def test_a_version_1_pack_that_names_injuries_and_traits(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text(
        'format = "necrodesk-pack"\nversion = 1\nedition = "modern"\n'
        '[[goods]]\nfits = ["Unwieldy", "close combat"]\n'
        'item = { source = "ours", name = "Ours", kind = "wargear", repairs = ["Hobbled"] }\n'
    )
    goods = house_rules.read(path).rules.goods["ours"]
    assert (goods.item.repairs, goods.fits) == (("hobbled",), ("unwieldy", "close combat"))


@pytest.mark.case("E6")
def test_a_pack_changes_one_systems_territory_and_check_lists_it(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(
        'format = "necrodesk-pack"\nversion = 2\nedition = "modern"\n'
        '[territories."dominion/settlement"]\nname = "Ours"\nincome = "0"\n'
    )
    play = house_rules.preview(path)
    assert list(house_rule_lines(play))[1:] == ["  In territories, dominion/settlement: Ours"]
    homes = [play.pack.system_data(each).territories["settlement"] for each in SYSTEMS]
    assert [each.name for each in homes] == ["Ours", "Settlement", "Settlement"]
