"""A modifier to something that no procedure asks about would do nothing, unnoticed."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import necrodesk.rules
from necrodesk.errors import Refused
from necrodesk.model.abilities import Modifier
from necrodesk.model.effects import Hit, Trigger
from necrodesk.packs.checking import check_entry
from necrodesk.packs.modifiers import check_ability_part
from necrodesk.packs.tables import values_in
from necrodesk.rules.rulesets import shipped

RULES = Path(necrodesk.rules.__file__).parent
MANUAL = Path(__file__).parents[2] / "docs" / "abilities.md"
both_editions = pytest.mark.parametrize("edition", ["modern", "classic"])


@both_editions
def test_what_can_be_modified_is_named_by_the_code_and_in_the_manual(edition):
    folders = "engine", "common", "systems", f"editions/{edition}"
    code = "".join(f.read_text("utf-8") for each in folders for f in (RULES / each).rglob("*.py"))
    pack = shipped(edition)
    parts = values_in((pack.edition, pack.abilities, pack.scenarios))
    purposes = {getattr(part, "purpose", "") for part in parts}
    table = re.findall(r"^\| (`.*?) \|", MANUAL.read_text("utf-8"), re.MULTILINE)
    for name in shipped(edition).edition.modifiable:
        assert f'"{name}"' in code or name in purposes, name
        assert f"`{name}`" in " ".join(table), name


@pytest.mark.parametrize("edition", ["modern", "classic", "2026"])
def test_the_shipped_modifiers_name_what_is_real(edition):
    pack = shipped(edition)
    parts = list(values_in((pack.edition, pack.scenarios)))
    assert any(each.modifiers for each in pack.abilities.values())
    for part in parts:
        check_ability_part(pack, part)
    for key, ability in pack.abilities.items():
        for part in values_in(ability):
            check_ability_part(pack, part, key)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"modifiers": (Modifier("to-hit", add=1),)}, "“to”: nothing is called “to-hit”"),
        ({"modifiers": (Modifier("injury", table="mine"),)}, "“table”: nothing is called “mine”"),
        ({"modifiers": (Modifier("injury", result="pass"),)}, "“result”: nothing is called"),
        ({"modifiers": (Modifier("wound-need", set_from="X"),)}, "“set_from”: nothing is called"),
        ({"modifiers": (Modifier("hit", extra_dice=50),)}, "from 0 to 4"),
        ({"modifiers": (Modifier("damage", add=5000),)}, "the limit is 100"),
        ({"triggers": (Trigger("t", "T", "wound", (Hit("it", traits=("Blaze",)),)),)}, "“blaze”"),
    ],
)
def test_a_scenario_with_a_faulty_modifier_is_refused(changes, message):
    pack = shipped("modern")
    with pytest.raises(Refused, match=message):
        check_entry(pack, "other", replace(pack.scenarios["other"], **changes))
