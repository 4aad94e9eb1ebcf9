"""A version 1 pack must keep working, whichever of release 1.0's effects it uses.

The pack has an action, a row or an item for each kind of effect. Its facts say how each is set
off, and what 1.0 then asked and changed.
"""

import re
from contextlib import closing

import pytest

from tests.frozen.format_1 import driver

KINDS_IN_1_0 = 104

# Release 1.0 took these in a pack, but each needs an id that a campaign makes up at random.
CANNOT_RUN = {
    "fight": "It names its target by a fighter's id, and fails without one.",
    "coup-de-grace": "It names its target by a fighter's id, and fails without one.",
    "ammo-test": "It names a weapon by the id of the fighter's own copy.",
    "credit": "It names a takedown by its id.",
    "forfeit": "It names the gang that refused by its id.",
    "sell": "It acts on the item that caused it, and a pack's item can cause only pick-change.",
    "roll-price": "It acts on the item that caused it, as sell does.",
    "resettle": "It acts on the item that caused it, as sell does.",
    "roll-reputation": "It acts on the Territory that caused it, and a pack has no Territories.",
    "deal-with-captive": "It acts on the Captive whom the players picked on the Gangs tab.",
}

CAMPAIGNS = ("pack-house-mix", "pack-uprising")


def test_every_kind_of_effect_is_tried_or_cannot_run():
    in_the_pack = set(re.findall(r'do = "([a-z-]+)"', driver.PACK.read_text("utf-8")))
    assert in_the_pack == set(driver.known("every-effect"))
    assert in_the_pack.isdisjoint(CANNOT_RUN)
    assert len(in_the_pack) + len(CANNOT_RUN) == KINDS_IN_1_0


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_each_effect_asks_and_changes_what_it_did(name, tmp_path):
    expected, found = {}, {}
    with closing(driver.thaw(name, tmp_path)) as desk:
        for kind, facts in driver.known("every-effect").items():
            if facts["campaign"] == name:
                expected[kind] = facts["result"]
                found[kind] = driver.try_effect(desk, kind, facts["how"])
    assert found == expected


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_pack_file_gives_the_rules_that_the_campaign_stored(name, tmp_path):
    """So the effects that ran from the stored rules would also run from the file."""
    with closing(driver.thaw(name, tmp_path)) as old, closing(driver.new_campaign(tmp_path)) as new:
        driver.install_pack(new)
        assert driver.own_rules(new) == driver.own_rules(old)
