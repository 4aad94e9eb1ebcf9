"""Which kinds of effect a pack may use, by its version."""

import subprocess
import sys
import tomllib
from contextlib import closing

import pytest

from necrodesk.desk import At, house_rules
from necrodesk.errors import Refused
from necrodesk.model.effects import BaseEffect, Harm
from necrodesk.packs.tables import values_in
from necrodesk.rules.common.house import changes
from necrodesk.rules.rulesets import EDITIONS, shipped
from tests.frozen.format_1 import driver
from tests.support import pack_texts as texts


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ('{ do = "quit" }', "“quit” is not one of the effects"),
        ('{ do = "flesh-wound" }', "flesh-wound"),
        ('{ do = "drop-mark" }', "drop-mark"),
        ('{ do = "pass-mark", prompt = "Who?" }', "needs a mark"),
        ('{ do = "kill", who.among = "battlefield" }', "takes no “who”"),
    ],
)
def test_only_version_1_may_go_beyond_the_manual(tmp_path, effect, said):
    texts.checked(tmp_path, texts.scenario(texts.action(effect), 1))
    with pytest.raises(Refused, match=f"Trial.*{said}"):
        texts.checked(tmp_path, texts.scenario(texts.action(effect), 2))


def test_a_version_1_kind_is_translated(tmp_path):
    play = texts.checked(tmp_path, texts.scenario(texts.action('{ do = "lose-wound" }'), 1))
    assert play.pack.scenarios["trial"].actions[0].effects == (Harm("wound"),)


def test_a_table_may_keep_the_kinds_that_it_has_in_the_book(tmp_path):
    texts.checked(tmp_path, texts.table("serious-injuries", '{ do = "capture" }'))
    with pytest.raises(Refused, match="“capture” is not one of the effects"):
        texts.checked(tmp_path, texts.table("perils", '{ do = "capture" }'))


def test_an_effect_on_a_table_that_is_only_read_is_refused(tmp_path):
    with pytest.raises(Refused, match="would never happen"):
        texts.checked(tmp_path, texts.table("weekly-events", '{ do = "remind", text = "Hm" }'))


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_shipped_scenarios_use_only_public_kinds(edition):
    found = [each for each in values_in(shipped(edition).scenarios) if isinstance(each, BaseEffect)]
    assert {each.access for each in found} == {"public"}


def exported_and_imported(desk, folder):
    path = folder / "exported.toml"
    house_rules.write(desk, path)
    (folder / "again").mkdir()
    with closing(driver.new_campaign(folder / "again")) as other:
        house_rules.bring_in(other, path)
        assert driver.own_rules(other) == driver.own_rules(desk)
    return tomllib.loads(path.read_text("utf-8"))


def test_the_rules_of_a_version_1_pack_can_be_passed_on(tmp_path):
    with closing(driver.thaw("pack-house-mix", tmp_path)) as desk:
        exported = exported_and_imported(desk, tmp_path)
    assert exported["version"] == 2
    assert "scenarios/proving-ground" in exported["carried_over"]
    assert "tables/misfire" not in exported["carried_over"]


def test_the_books_own_tables_and_scenarios_can_be_passed_on_as_they_are(tmp_path):
    with closing(driver.new_campaign(tmp_path)) as desk:
        book = desk.look().pack
        rules = changes.HouseRules(tables=book.tables, scenarios=book.scenarios)
        desk.do(At(), changes.take_in, rules, {}, "the book")
        assert "carried_over" not in exported_and_imported(desk, tmp_path)


# It runs by itself, since a kind must be defined before any data is read.
A_KIND_OF_ITS_OWN = """
import msgspec
from necrodesk.model.effects import BaseEffect, Each
from necrodesk.model.work import Cause, Queued

class Skid(BaseEffect, frozen=True, tag="skid"):
    inches: int

queued = Queued("1", Cause("Oil"), (Each((Skid(3),)),))
assert msgspec.json.decode(msgspec.json.encode(queued), type=Queued) == queued
try:
    class Late(BaseEffect, frozen=True, tag="late"):
        pass
except TypeError as error:
    print(error)
"""


def test_a_kind_can_be_defined_outside_the_model_and_be_stored():
    command = [sys.executable, "-c", A_KIND_OF_ITS_OWN]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ran.stdout.startswith("Late comes too late")
