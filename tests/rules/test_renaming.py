"""An entry that a house rule renames does the same under its new name."""

import json
import lzma
import re

import msgspec
import pytest
from msgspec.structs import asdict, replace

from necrodesk.model.effects import Action, LastingInjury
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.work import Cause
from necrodesk.rules.common.house import changes, revisions, rows
from necrodesk.rules.common.house.entries import SECTIONS, entries_of
from necrodesk.rules.common.roster import advances, injuries, skills
from necrodesk.rules.common.roster.course import repairs
from tests.recorded.script import Stage
from tests.recorded.test_recorded import FILES, HERE
from tests.support.table import Table

pytestmark = pytest.mark.case("E1")

# It goes inside each word, so that no part of a name matches, and it keeps the order of names.
MARK = "\u2063"
_MOST_LINES = 500


def renamed(value):
    """With the mark in every name, at any depth."""
    if isinstance(value, msgspec.Struct):
        fields = {name: renamed(part) for name, part in asdict(value).items()}
        if fields.get("name") and not isinstance(value, WeaponProfile | Action):
            fields["name"] = re.sub(r"(?<=\b\w)(?=\w)", MARK, value.name.replace(MARK, ""))
        return replace(value, **fields)
    if isinstance(value, tuple):
        return tuple(map(renamed, value))
    return value


def plain(history):
    """The History leaves out a status that the roll has just named, unless the two now differ."""
    lines = [each.replace(MARK, "") for each in history]
    results = {each.rpartition("→ ")[2] for each in lines if "→ " in each}
    return [each for each in lines if each.rpartition(": ")[2] not in results]


def rename_everything(play):
    sections = {}
    for section in SECTIONS:
        entries = entries_of(play.pack, section).items()
        sections[section] = {key: renamed(entry) for key, entry in entries if section != "lists"}
    changes.play_by(play, HouseRules(**sections))


@pytest.mark.parametrize("name", [each for each in FILES if each.endswith("campaign")])
def test_whole_games_go_the_same_with_everything_renamed(name):
    recordings = json.loads(lzma.decompress((HERE / f"{name}.json.xz").read_bytes()))
    played = 0
    for title, recording in recordings.items():
        stage = Stage(*recording["set-up"])
        rename_everything(stage.play)
        for number, (line, said) in enumerate(recording["lines"][: _MOST_LINES - played]):
            assert plain(stage.perform(*line)) == plain(said), f"{title}, line {number}: {line}"
        for gang in stage.play.gangs.values():
            assert all(MARK in each.name for each in gang.territories)
            for fighter in gang.fighters:
                held = (*fighter.items, *fighter.skills, *fighter.injuries)
                assert [each.name for each in held if MARK not in each.name] == []
        played += len(recording["lines"])
        if played >= _MOST_LINES:
            break


def rename(table, section, key, name):
    entry = entries_of(table.play.pack, section)[key]
    table.do(changes.set_entry, section, key, replace(entry, name=name))


def rename_row(table, table_id, row_id, name):
    row = rows.find_row(table.play.pack, table_id, row_id)
    table.do(rows.set_row, table_id, replace(row, name=name))


def revise_all(table):
    table.do(revisions.revise, tuple(each.id for each in revisions.revisions(table.play)))


def roll_an_injury(table, *faces):
    cause = Cause("Injury", gang_id="A", fighter_id="A1")
    table.do(lambda play: play.queue(cause, LastingInjury()) or "Roll")
    table.roll(*faces)


@pytest.mark.parametrize("by", ["its row", "its entry", "its entry, then its row"])
def test_a_renamed_eye_injury_is_the_same_injury_under_its_new_name(by):
    table = Table("dominion").gang("A", 1)
    if "entry" in by:
        rename(table, "injuries", "eye-injury", "One eye" if "row" in by else "Lost an eye")
    if "row" in by:
        rename_row(table, "lasting-injuries", "eye-injury", "Lost an eye")
    assert "Lost an eye" in [each.name for each in injuries.known_injuries(table.play)]
    roll_an_injury(table, 4, 4)
    fighter = table.fighter("A1")
    assert [each.name for each in fighter.injuries] == ["Lost an eye"]
    assert (fighter.status, table.stat("A1", "BS")) == ("recovery", "5+")


def test_a_repeat_counts_across_a_change_of_name():
    table = Table("dominion").gang("A", 1)
    before = table.stat("A1", "Ld")
    roll_an_injury(table, 4, 2)
    assert table.stat("A1", "Ld") == before
    rename(table, "injuries", "partially-deafened", "Ringing ears")
    roll_an_injury(table, 4, 2)
    assert int(table.stat("A1", "Ld")[:-1]) == int(before[:-1]) + 1


def test_a_bionic_repairs_a_renamed_injury():
    table = Table(edition="classic").gang("A", ["orlock-ganger"])
    rename_row(table, "serious-injuries", "leg-wound", "Gammy leg")
    (leg,) = (each for each in injuries.known_injuries(table.play) if each.name == "Gammy leg")
    table.do(injuries.record_injury, "A1", leg)
    table.pick("left")
    assert table.stat("A1", "M") == "3"
    table.give("A1", "bionic-leg", 80)
    assert table.stat("A1", "M") == "4"
    assert [injury.name for injury, _ in repairs(table.play, table.fighter("A1"))] == ["Gammy leg"]


def test_a_skill_and_the_advance_that_bought_it_stay_together_through_a_new_name():
    table = Table("dominion").gang("A", ["road-captain"])
    table.edit("A1", xp=9)
    table.do(advances.take_advance, "A1", "A chosen Primary skill")
    table.pick("Iron Will")
    rename(table, "skills", "iron-will", "Steady Hand")
    revise_all(table)
    fighter = table.fighter("A1")
    assert (fighter.skills[0].name, fighter.advances[0].skill) == ("Steady Hand", "Steady Hand")
    table.do(skills.remove_skill, "A1", "iron-will")
    assert (table.fighter("A1").skills, table.fighter("A1").xp) == ((), 9)


def test_a_special_rule_and_a_trait_keep_their_figures_and_a_reset_is_offered():
    def on_the_card():
        fighter = table.fighter("A1")
        return {*(rule.label for rule in fighter.rules), *fighter.items[-1].profiles[0].traits}

    table = Table("dominion").gang("A", ["road-captain"])
    table.give("A1", "autogun", 15)
    rename(table, "special_rules", "group-activation", "Follow Me")
    rename(table, "traits", "rapid-fire", "Burst")
    assert {"Group Activation (2)", "Rapid Fire (1)"} <= on_the_card()
    revise_all(table)
    assert {"Follow Me (2)", "Burst (1)"} <= on_the_card()
    assert table.fighter("A1").items[-1].profiles[0].trait_ids == ("rapid-fire",)
    table.do(changes.reset, "special_rules", "group-activation")
    table.do(changes.reset, "traits", "rapid-fire")
    revise_all(table)
    assert {"Group Activation (2)", "Rapid Fire (1)"} <= on_the_card()
