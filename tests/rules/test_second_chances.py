"""A result says "unless it is rolled again" exactly when it is offered for that."""

import pytest

from necrodesk.rules.common.aftermath.recording import OUT
from tests.support.aftermath import classic, played
from tests.support.campaigns import League

pytestmark = pytest.mark.case("G20")

BOTH_OUT = {"A2": OUT, "A3": OUT}


def hedged(table):
    return [line for line in table.history if "unless it is rolled again" in line]


def test_a_medic_is_not_promised_for_a_full_recovery():
    table = classic()
    table.teach("A1", "medic")
    played(table, ends=BOTH_OUT).roll(4, 4)
    table.roll(2, 2)
    assert hedged(table) == ["A3: Chest Wound, unless it is rolled again"]
    assert table.options("A: Re-rolls") == ["Nobody", "A3"]


def test_a_mould_patch_is_promised_only_for_a_death():
    table = classic()
    table.give("A1", "stinger-mould-patch", 10)
    played(table, ends=BOTH_OUT).roll(2, 2)
    table.roll(1, 1)
    assert hedged(table) == ["A3: Dead, unless it is rolled again"]
    assert (table.stat("A2", "T"), table.options("A: Re-rolls")) == ("2", ["Nobody", "A3"])


def test_a_stinger_mould_sprawl_is_not_promised_for_out_cold_or_a_death():
    table = League()
    table.hold("A", "stinger-mould-sprawl")
    table.played(ends=BOTH_OUT | {"A4": OUT})
    for faces in ((2, 2), (6, 6), (4, 4)):
        table.roll(*faces)
    assert hedged(table) == ["A4: Eye Injury, unless it is rolled again"]
    assert table.options() == ["Nobody", "A4: Eye Injury"]
