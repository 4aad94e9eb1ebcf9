import pytest

from necrodesk.errors import Refused
from necrodesk.rules.common.roster import gear, hiring, selling, shop
from necrodesk.rules.common.roster.breaches import breaches
from necrodesk.rules.common.roster.shop import buy_offer
from necrodesk.rules.common.roster.totals import cost, totals
from tests.support.table import Table, led, two_gangs


def at_trading(searchers=()):
    table = two_gangs(led(3), led(1)).start_battle()
    table.end_battle()
    table.postgame_until("income")
    table.jobs(**dict.fromkeys(searchers, "Search"))
    table.postgame_until("trading")
    table.play.update_gang("A", credits=200)
    return table


def figures(table):
    return totals(table.play, table.play.gangs["A"])


@pytest.mark.case("C18")
def test_rare_offers_are_a_d3_and_one_for_each_searcher_and_each_is_sold_once():
    table = at_trading(["A2", "A3"])
    assert table.game.side("A").income == ()
    table.roll(4, on="A: Rare trade")
    assert [title for title in table.titles if "Offer" in title] == [
        f"Offer {n}" for n in (1, 2, 3, 4)
    ]
    table.roll(4, 1, on="Offer 1")
    table.roll(4, 1, on="Offer 2")
    first, second = table.game.side("A").offers
    table.do(buy_offer, "A", "A1", first.id)
    with pytest.raises(Refused, match="bought already"):
        table.do(buy_offer, "A", "A1", first.id)
    table.do(buy_offer, "A", "A2", second.id)
    for _ in range(3):
        table.do(shop.buy, "A", gear.STASH, "lasgun")
    assert figures(table).credits == 200 - 2 * 35 - 3 * 15  # A bio-booster's modern price is 35.


def test_a_classic_rarity_adds_only_its_fixed_price_and_sells_for_half_of_that():
    table = at_trading()
    table.roll(1, on="A: Rare trade")
    table.roll(5, 1, on="Offer 1")  # Infra-goggles: 30 + 3D6.
    table.roll(3, 4, 4, on="Offer 1")
    (offer,) = table.game.side("A").offers
    table.do(buy_offer, "A", "A2", offer.id)
    assert (figures(table).credits, cost(table.fighter("A2"))) == (159, 45 + 30)
    table.do(selling.sell, "A", "A2", offer.item.id)
    assert figures(table).credits == 159 + 15


def test_a_fighter_pays_the_list_price_and_after_a_game_rare_goods_come_only_as_offers():
    table = Table().gang("A", ["gang-sister"], "escher", credits=100)
    table.do(shop.buy, "A", "A1", "lasgun")
    table.do(shop.buy, "A", "A1", "lasgun.hotshot-las-pack")
    assert (figures(table).credits, figures(table).value) == (75, 75)
    with pytest.raises(Refused, match="not for sale"):
        at_trading().do(shop.buy, "A", "A1", "power-sword")


def test_ammunition_follows_its_weapon_and_hoarded_gear_adds_nothing_to_the_rating():
    table = Table().gang("A", led(1))
    table.give("A1", "stub-gun", 5)
    table.give("A1", "stub-gun.dumdum-rounds", 5)
    before = figures(table)
    table.do(gear.hand_over, "A", "A1", table.fighter("A1").items[0].id, gear.STASH)
    assert (table.fighter("A1").items, len(table.play.gangs["A"].stash)) == ((), 2)
    assert (figures(table).rating, figures(table).wealth) == (before.rating - 10, before.wealth)


def test_a_recruit_is_paid_for_and_rolls_starting_xp():
    table = at_trading()
    table.do(hiring.hire, "A", "road-sergeant", "Kit")
    table.roll(4, on="Kit: New recruit")
    table.pick("True Grit", on="Kit: New recruit")
    kit = table.play.gangs["A"].fighters[-1]
    assert (figures(table).credits, kit.xp, kit.skills[0].name) == (120, 64, "True Grit")


def test_broken_rules_are_named_but_not_prevented():
    table = Table().gang("A", ["road-sergeant", "road-sergeant", "gunner"], credits=-5)
    for weapon in ("heavy-stubber", "autogun", "axe"):
        table.give("A3", weapon, 0)
    assert breaches(table.play, table.play.gangs["A"]) == [
        "The gang has overspent by 5 credits.",
        "The gang has 0 Leaders; it should have one.",
        "Gang Fighters should be at least half of the gang: it has 1, and 2 others.",
        "A3 has Heavy stubber, but a Gunner may not carry heavy weapons.",
        "A3 has Axe, but it is not on a Gunner's list.",
        "A3's weapons fill 4 slots; the usual limit is 3.",
    ]
