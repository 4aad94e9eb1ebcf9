"""Written orders that build and scrap."""

from contextlib import closing

import pytest

from necrodesk.exchange.orders.grammar import looks_like_orders
from tests.support import shared_pages
from tests.support.random_play import begin_a_cycle
from tests.support.written_orders import carry_out, meanings, preview

GANG = "Gang: Night Shift\n"


@pytest.fixture
def desk(tmp_path):
    with closing(shared_pages.league(tmp_path, system="outlander")) as desk:
        stock = {"power": 20, "sustenance": 20, "salvage": 70}
        gang = shared_pages.gang_called(desk)
        shared_pages.change(desk, lambda play: play.update_gang(gang.id, resources=stock))
        yield desk


def problem(desk, line):
    return preview(desk, GANG + line).unread[0].problem


def test_a_list_is_built_and_paid_for(desk):
    text = GANG + "Pell buys mesh armour\nbuild walls and gates, a vault and a scrap mine"
    assert meanings(desk, text)[1] == "Build Walls and Gates, for 50 Salvage"
    carry_out(desk, text)
    gang = shared_pages.gang_called(desk)
    assert gang.resources == {"sustenance": 15, "salvage": 10}
    assert [each.name for each in gang.settlement.structures][3:] == ["Vault", "Scrap Mine"]


def test_what_cannot_be_done_is_said(desk):
    assert "Needs Habs" in problem(desk, "Build a Drinking Hole")
    assert "ambiguous" in problem(desk, "We build a farm")
    assert "No Structure is called “castle”" in problem(desk, "Build castle")
    assert "only in Downtime" in problem(desk, "Scrap the Water Still")


def test_downtime_scraps_for_half(desk):
    for _ in range(3):
        begin_a_cycle(desk, "2026-04-01")
    said = meanings(desk, GANG + "Scrap the Water Still and build a watchtower")
    assert said == ["Scrap Water Still, for 8 Power", "Build Watchtower, for 20 Salvage"]


def test_another_campaign_has_no_structures(tmp_path):
    with closing(shared_pages.league(tmp_path)) as desk:
        assert "no Structures" in problem(desk, "Build Habs")


def test_a_scrap_shield_is_no_order():
    assert looks_like_orders(GANG + "Build Habs")
    assert not looks_like_orders("Odda\nScrap shield")
