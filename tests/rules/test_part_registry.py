"""The registry names exactly the parts that its groups load."""

from collections import Counter

import pytest

from necrodesk.rules.common.system import picks
from necrodesk.rules.rulesets import SYSTEMS, find_system
from necrodesk.rules.systems.registry import REGISTRY


def test_no_name_is_in_the_registry_twice():
    names = Counter(name for group in REGISTRY for name in set(group.names))
    assert [name for name, count in names.items() if count > 1] == []


def test_each_name_has_its_part_and_each_part_its_name():
    named, loaded = set(), set()
    for group in REGISTRY:
        parts = group.load()
        own = {step.id for step in parts.steps} | set(parts.features)
        assert set(group.needs) <= set(group.names) <= own
        named.update(group.names)
        loaded.update(own)
    assert named == loaded


@pytest.mark.parametrize("system_id", SYSTEMS)
def test_a_shipped_system_picks_each_part_for_a_list_that_it_suits(system_id):
    for field, names in picks(find_system(system_id)).items():
        assert set(names) <= {name for group in REGISTRY for name in getattr(group, field)}
