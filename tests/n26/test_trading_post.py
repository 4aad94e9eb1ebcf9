"""Shopping as a cycle ends: Trade Points, discounts, Downtime's credits and selling."""

import pytest

from necrodesk.model.asks import Answer
from necrodesk.rules.common.roster import gear, hiring, selling, shop
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets.wares import wares
from tests.support.post_cycle import PostCycle

VISIT = "Visit Trading Post"


def trading(table, **actions):
    return table.begin().assign(**actions).to("cycle-trading")


def warnings(table, goods, bearer="A1"):
    ware = next(each for each in wares(table.play, "A", bearer) if each.row.id == goods)
    return [each.text for each in ware.cautions]


def buy(table, goods, bearer="A1"):
    table.do(shop.buy, "A", bearer, goods)


@pytest.mark.case("N28")
def test_a_leader_and_a_champion_bring_three_trade_points():
    table = trading(PostCycle(credits=1000, reputation=0), A1=VISIT, A2=VISIT)
    assert table.own.market.trade_points == 3
    assert warnings(table, "grav-gun") == ["It takes 4 TP, and the gang has 3."]
    for goods in ("boltgun", "long-las"):
        assert warnings(table, goods, gear.STASH) == []
        buy(table, goods, gear.STASH)
    assert table.own.market.trade_points == 0
    before = table.credits()
    assert warnings(table, "meltagun") == []
    buy(table, "meltagun")
    assert (before - table.credits(), table.own.market.trade_points) == (140, 0)


@pytest.mark.case("N28")
def test_with_no_visit_even_goods_of_no_trade_points_are_warned_of():
    table = trading(PostCycle(credits=1000))
    assert table.play.pack.catalogue.goods["axe"].trade_points == 0
    (warning,) = warnings(table, "axe")
    assert "open only to a gang that visits it" in warning
    assert warnings(table, "lasgun") == warnings(table, "lasgun", gear.STASH) == []


@pytest.mark.case("N28")
@pytest.mark.parametrize(("goods", "price"), [("lasgun", 8), ("stub-gun", 5)])
def test_an_item_sells_for_half_rounded_up_and_at_least_five(goods, price):
    table = trading(PostCycle(reputation=0).arm("A3", goods))
    item = table.item("A3", goods).id
    table.do(gear.hand_over, "A", "A3", item, gear.STASH)
    table.do(selling.sell, "A", gear.STASH, item)
    assert table.credits() == price


def test_a_purchase_that_is_taken_back_returns_its_points_and_the_rest_are_lost():
    table = trading(PostCycle(credits=100), A1=VISIT)
    buy(table, "boltgun")
    table.do(selling.take_back, "A", "A1", table.item("A1", "boltgun").id)
    assert table.own.market.trade_points == 2
    assert table.to("").own.market.trade_points is None


def test_a_tech_bazaar_opens_the_trading_post_with_no_visit():
    assert trading(PostCycle(territories=["tech-bazaar"] * 2)).own.market.trade_points == 2


def test_a_settlements_discount_serves_one_ganger_who_counts_at_full_cost():
    table = PostCycle(territories=["settlement"], credits=200, reputation=0).begin().assign()
    table.next()
    table.answer(Answer(picks=("instead",)))
    table.to("cycle-trading").do(hiring.hire, "A", "little-sister", "Kid")
    table.do(hiring.hire, "A", "gang-sister", "One", "Two")
    assert [(each.paid, cost(each)) for each in table.own.fighters[-3:]] == [
        (25, 25),
        (15, 40),
        (40, 40),
    ]
    assert table.credits() == 200 - 25 - 15 - 40


def in_downtime():
    return trading(PostCycle(cycle=4, credits=30, reputation=1), A1=VISIT)


@pytest.mark.case("N29")
@pytest.mark.parametrize(
    ("sisters", "goods", "left"),
    [(6, ["lasgun", "lasgun"], 20), (5, [], 40)],  # 270 credits' worth, and 200
)
def test_downtimes_credits_go_first_and_what_is_left_of_them_is_lost(sisters, goods, left):
    table = in_downtime()
    assert table.credits() == 40 + 250
    table.do(hiring.hire, "A", "gang-sister", *[""] * sisters)
    table.skip_all()
    for each in goods:
        buy(table, each)
    assert table.to("").credits() == left


@pytest.mark.case("N29")
def test_downtimes_credits_buy_nothing_from_the_trading_post():
    table = in_downtime()
    assert warnings(table, "boltgun") == [
        "Downtime's credits cannot buy it, and the gang has only 40 of its own."
    ]
    assert warnings(table, "axe") == []
    buy(table, "axe")
    assert table.own.allowance == 250
