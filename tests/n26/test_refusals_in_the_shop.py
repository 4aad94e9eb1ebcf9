"""What the rules refuse is not bought by pressing Enter, and the shop says why."""

import pytest

from tests.n26.test_founding_in_the_window import hire_and_equip, new_gang
from tests.n26.test_post_cycle_in_the_window import at_the_cycles_end
from tests.support.post_cycle import PostCycle


def is_stopped(player, gang, goods):
    before = player.gang(gang)
    player.type(goods)
    player.press("Return")
    return player.gang(gang) == before and "Press Enter again" in player.text


@pytest.mark.case("N3")
def test_a_sister_is_stopped_at_a_fourth_slot_and_at_what_is_not_hers(player):
    new_gang(player, "House Escher")
    hire_and_equip(player, "Gang Sister", "Kit")
    assert is_stopped(player, "Ours", "venom claw")
    assert is_stopped(player, "Ours", "boltgun")
    for allowed in ("heavy stubber", "laspistol", "frag grenades"):
        assert not is_stopped(player, "Ours", allowed)
    assert is_stopped(player, "Ours", "fighting knife")


@pytest.mark.case("N4")
def test_an_outcast_leader_is_stopped_at_its_trade_points(player):
    new_gang(player, "Outcasts")
    kinds = player.window.desk.look().pack.catalogue.fighter_types.values()
    leader = next(k for k in kinds if (k.gang, k.category) == ("outcasts", "leader"))
    hire_and_equip(player, leader.name, "Boss", "boltgun", "power sword")
    assert is_stopped(player, "Ours", "long las")


def go_shopping(player, table, job):
    at_the_cycles_end(player, table)
    player.select("Job of A1", job)
    player.click("Confirm")
    while not player.can_click("Shop…"):
        player.press("Return")
    player.click("Shop…")


@pytest.mark.case("N28")
def test_without_a_visit_even_an_axe_is_stopped(player):
    go_shopping(player, PostCycle(["gang-queen"], credits=100), "Train")
    assert is_stopped(player, "A", "axe")


@pytest.mark.case("N29")
def test_downtimes_credits_are_stopped_at_the_trading_post(player):
    go_shopping(player, PostCycle(["gang-queen"], cycle=4), "Visit Trading Post")
    assert is_stopped(player, "A", "long las")
    assert "Downtime's credits cannot buy it" in player.text
