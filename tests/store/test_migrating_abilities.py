"""What marks, hits and re-rolls did in format 1, they still do."""

import msgspec
import pytest
from msgspec.structs import replace

from necrodesk.model.game import Mark
from necrodesk.model.roster import Item
from necrodesk.model.scenario import MarkKind
from necrodesk.rules.common.attacks.arms import why_not_use
from necrodesk.rules.common.battle import commands, state
from necrodesk.store import format_2_abilities
from tests.support.duels import duel


def marked(holder, *options, **old_fields):
    """A duel in which one fighter has a mark from a version 1 pack."""
    mark = {"id": "old", "name": "Old", "text": "", "status": "house rule", **old_fields}
    rules = {"scenarios": {"mine": {"crews": {}, "victory": "", "marks": [mark]}}}
    format_2_abilities.upgrade_house_rules(rules, "modern")
    table = duel(*options).wield(ammo="-")
    scenario = replace(table.game.scenario, marks=(msgspec.convert(mark, MarkKind),))
    table.play.update_game(scenario=scenario, marks=(Mark("m", "old", holder),))
    return table


def test_a_mark_still_bars_guns_and_activations_and_makes_a_psyker():
    table = marked("A1", no_guns=True, activates=False, psyker=True)
    model = table.model("A1")
    assert why_not_use(table.play, model, table.arm("A1", "")) == "Old"
    assert state.why_no_activation(table.play, model) == "A1 is the Old, and does not activate."
    assert state.is_psyker(table.play, model)


@pytest.mark.parametrize(
    ("options", "fields", "status"),
    [
        ((), {"can_be_pinned": False}, "active"),
        ((), {"unpinnable_with": "steadfast-leader"}, "pinned"),
        (("steadfast-leader",), {"unpinnable_with": "steadfast-leader"}, "active"),
    ],
)
def test_a_mark_still_keeps_its_holder_from_being_pinned(options, fields, status):
    table = marked("D2", *options, **fields)
    table.shoot().roll(4)
    table.roll(1)
    assert table.victim.status == status


def test_a_mark_that_always_passes_tests_still_rolls_to_hit():
    table = marked("A1", always_passes=["BS", "Cl"])
    table.do(commands.act, "A1", "Cool test")
    assert (table.due, table.history[-1]) == ([], "A1: Passes")
    assert table.shoot().prompt == "To hit (BS 4+)"


def test_a_mark_still_changes_injury_dice_and_takes_the_place_of_recovery():
    table = marked("D2", injury_faces={"out_of_action": "seriously_injured"})
    table.shoot().roll(4)
    table.roll(4)
    table.roll(6)
    assert table.victim.status == "seriously_injured"
    table.end_phase()
    table.roll(1)  # The Bottle check.
    assert (table.game.step, table.due) == ("round-end", [])


def test_a_waiting_hit_keeps_its_traits_but_gains_no_second_backstab():
    hit = {"do": "hit", "name": "Knife", "traits": ["Backstab", "Graviton Pulse"]}
    format_2_abilities.upgrade("game", {"work": {"queue": [{"effects": [hit]}]}}, None)
    assert hit["traits"] == ["graviton-pulse"]


@pytest.mark.parametrize("was_used", [False, True])
def test_a_weapon_that_was_master_crafted_by_its_name_keeps_its_one_re_roll(was_used):
    table = duel().wield(ammo="-")
    item = msgspec.to_builtins(table.fighter("A1").items[0]) | {"name": "Master-crafted zapper"}
    item = msgspec.json.decode(msgspec.json.encode(item))
    del item["profiles"][0]["trait_ids"]
    game = {"models": {"A1": {"used": [item["id"]] if was_used else [], "found": [item]}}}
    format_2_abilities.upgrade("game", game, None)
    table.change("A1", items=(msgspec.convert(item, Item),))
    table.play.update_game(used=tuple(game["used"]))
    table.shoot().roll(1)
    assert bool(table.due) != was_used
