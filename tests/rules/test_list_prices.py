"""A house rule's new price is offered to the lists that carry the item."""

import pytest
from msgspec.structs import replace

from necrodesk.model.packs import Listing
from necrodesk.rules.common.house import changes, revisions
from necrodesk.rules.common.roster import shop
from necrodesk.rules.rulesets import shipped
from tests.support.table import Table

pytestmark = pytest.mark.case("E6")

BOOK = shipped("modern").catalogue
PISTOL = "web-pistol"
CARRIERS = [key for key, listings in BOOK.lists.items() if PISTOL in listings]


def reprice(table, price):
    goods = replace(table.play.pack.catalogue.goods[PISTOL], price=price)
    table.do(changes.set_entry, "goods", PISTOL, goods)


def offered(table):
    return [each.id for each in revisions.revisions(table.play)]


def prices(table):
    return [table.play.pack.catalogue.lists[key][PISTOL].price for key in CARRIERS]


@pytest.fixture
def table():
    kind = BOOK.fighter_types[CARRIERS[0]]
    return Table("dominion").gang("A", [kind.id], kind.gang, credits=500)


def test_every_list_is_offered_it_and_then_sells_at_it_until_a_reset(table):
    before = prices(table)
    reprice(table, 33)
    assert prices(table) == before
    assert offered(table) == [f"list/{key}/{PISTOL}" for key in CARRIERS]
    table.do(revisions.revise, tuple(offered(table)))
    assert (set(prices(table)), offered(table)) == ({33}, [])
    table.do(shop.buy, "A", "A1", PISTOL)
    assert table.credits() == 467
    reprice(table, 44)
    assert set(prices(table)) == {44}
    table.do(changes.reset, "goods", PISTOL)
    assert prices(table) == before


def test_a_list_that_declines_keeps_its_price_and_what_was_bought_from_it_its_value(table):
    before = prices(table)
    table.do(shop.buy, "A", "A1", PISTOL)
    reprice(table, 33)
    assert table.item("A1", PISTOL).id in offered(table)
    table.do(revisions.revise, tuple(offered(table)[1:]))
    assert prices(table)[0] == table.item("A1", PISTOL).value == before[0]
    assert (set(prices(table)[1:]), offered(table)) == ({33}, [])
    reprice(table, 44)
    assert offered(table)[0] == f"list/{CARRIERS[0]}/{PISTOL}"


def test_a_price_typed_into_a_list_is_its_own_and_one_that_it_follows_is_not(table):
    before = prices(table)
    reprice(table, 33)
    table.do(revisions.revise, tuple(offered(table)))
    lists = table.play.pack.catalogue.lists
    table.do(changes.set_entry, "lists", CARRIERS[0], lists[CARRIERS[0]] | {PISTOL: Listing(7)})
    table.do(changes.set_entry, "lists", CARRIERS[1], lists[CARRIERS[1]] | {"axe": Listing(7)})
    assert (prices(table)[:2], offered(table)) == ([7, 33], [])
    table.do(changes.reset, "goods", PISTOL)
    assert prices(table)[:2] == [7, before[1]]


def test_a_pets_cost_is_offered_too(table):
    cat = replace(BOOK.fighter_types["phyrr-cat"], cost=77)
    table.do(changes.set_entry, "fighter_types", cat.id, cat)
    table.do(revisions.revise, tuple(offered(table)))
    assert table.play.pack.catalogue.lists["gang-queen"]["phyrr-cat"].price == 77
