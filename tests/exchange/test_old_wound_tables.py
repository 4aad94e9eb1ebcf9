"""An old wound's rolls before and after a battle are two tables, which release 1.0 gave one id."""

import pytest

from necrodesk.desk import house_rules
from necrodesk.packs.tables import tables_in
from necrodesk.rules.rulesets import shipped
from necrodesk.store import migrations

pytestmark = pytest.mark.case("E6")

BEFORE, AFTER = "old-battle-wound-before", "old-battle-wound"


@pytest.mark.parametrize("edition", ["classic", "modern"])
def test_no_two_shipped_tables_share_an_id(edition):
    pack = shipped(edition)
    assert [each.id for each in tables_in(pack.parts) if each != pack.tables[each.id]] == []


@pytest.mark.parametrize(
    ("edition", "effect", "changed", "untouched"),
    [
        ("classic", '{ do = "sit-out" }', BEFORE, AFTER),
        ("classic", "", BEFORE, AFTER),
        ("modern", '{ do = "sit-out" }', BEFORE, AFTER),
        ("modern", "", AFTER, BEFORE),
    ],
)
def test_a_version_1_pack_changes_only_one(tmp_path, edition, effect, changed, untouched):
    path = tmp_path / "old.toml"
    path.write_text(
        f'format = "necrodesk-pack"\nversion = 1\nedition = "{edition}"\n'
        '[[tables]]\nid = "old-battle-wound"\nname = "Ours"\ndice = "D6"\n'
        f'rows = [{{ low = 1, high = 6, name = "Ouch", effects = [{effect}] }}]\n'
    )
    tables = house_rules.preview(path).pack.tables
    assert tables[changed].name == "Ours"
    assert tables[untouched].name.startswith("Old Battle Wound")


@pytest.mark.parametrize(("system", "key"), [("six-step", BEFORE), ("dominion", AFTER)])
def test_a_campaigns_house_rule_stays_with_the_table_that_it_rolls_on(system, key):
    table = {"id": AFTER, "name": "Ours", "dice": "D6", "rows": []}
    campaign = {"edition": "modern", "system": system, "house_rules": {"tables": {AFTER: table}}}
    tables = migrations.upgraded("campaign", campaign, 1)["house_rules"]["tables"]
    assert {name: each["id"] for name, each in tables.items()} == {key: key}


def test_an_injury_keeps_its_table_and_a_roll_on_it_keeps_its_answer():
    table = {"id": AFTER, "name": "Old Battle Wound", "dice": "D6", "rows": []}
    injury = {"id": "i", "name": "Old Battle Wound"}
    injury["before_battle"] = [{"do": "roll", "table": table}]
    key = "0/crews/old-wound/i"
    gang = {
        **{"id": "g", "edition": "classic"},
        "fighters": [{"profile": {}, "injuries": [injury]}],
        "work": {"records": {key: {"key": key, "answers": [{"key": AFTER, "faces": [1]}]}}},
    }
    gang = migrations.upgraded("gang", gang, 1)
    assert gang["fighters"][0]["injuries"][0]["before_battle"][0]["table"]["id"] == BEFORE
    assert gang["work"]["records"][key]["answers"][0]["key"] == BEFORE
