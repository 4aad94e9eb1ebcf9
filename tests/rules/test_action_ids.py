"""An action is known by its id, whatever it is called."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Action
from necrodesk.packs.tables import values_in
from necrodesk.rules.common.battle import commands
from necrodesk.rules.rulesets import EDITIONS, shipped
from tests.support.duels import duel
from tests.support.inventions import change_edition


def test_a_renamed_action_is_still_taken_by_its_id():
    table = duel()
    usual = table.play.pack.edition.actions
    renamed = [replace(a, name="Keep calm") if a.id == "nerve-test" else a for a in usual]
    change_edition(table, actions=tuple(renamed))
    table.do(commands.take_action, "A1", "nerve-test")
    assert table.titles == ["A1: Keep calm"]
    with pytest.raises(Refused, match="not open to A1"):
        table.do(commands.take_action, "A1", "keep-calm")


@pytest.mark.parametrize("edition", EDITIONS)
def test_no_two_shipped_actions_of_different_names_share_an_id(edition):
    names = defaultdict(set)
    for each in values_in(shipped(edition).parts):
        if isinstance(each, Action):
            names[each.key].add(each.name)
    assert [found for found in names.values() if len(found) > 1] == []
