"""Every line that a gang's page can write reads back as that offer, at that price."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from necrodesk.desk import At
from necrodesk.desk.orders import goods, lines
from necrodesk.exchange.orders import chat
from necrodesk.model.roster import RareOffer
from necrodesk.rules.common.roster import hiring, shop
from necrodesk.sheets.pages import offers, order_lines
from necrodesk.sheets.wares import wares
from tests.support.shared_pages import fighter_called, gang_called, league


def read_back(play, line):
    (said,) = chat.lines_of(line)
    return lines.carry_out(play.fork(), said)


def check_goods(play, bearer):
    stock = wares(play, play.host, bearer)
    known = goods.wares_known(play, stock)
    for ware in stock:
        if not ware.row.barred and (ware.sale is None or ware.sale.price is not None):
            ((entry, _),) = goods.entries(order_lines.goods(play, ware), lambda: known)
            meant = goods.ware_meant(play, known, entry, (), "")
            assert (entry.count, meant.item.source, meant.price) == (
                1,
                ware.item.source,
                ware.price,
            )
            assert meant.is_offer == ware.is_offer


def check_sales(play):
    for shopper in offers.shoppers(play, play.gangs[play.host]):
        for offer in shopper.sales:
            (step,) = read_back(play, offer.words)
            assert offer.is_rolled or step.credits == offer.credits, offer.words


def check_advances(play):
    for learner in offers.learners(play, play.gangs[play.host]):
        for offer in learner.offers:
            (step,) = read_back(play, offer.words)
            assert (step.meaning.partition("advances: ")[2], step.xp) == (offer.name, offer.xp)


def check_hires(play):
    for row in offers.recruit_rows(play, play.gangs[play.host]):
        if not row.barred:
            (step,) = read_back(play, f"Hire {row.title} called Nix")
            assert step.meaning.endswith(f" {row.title} called Nix")
            assert step.credits == int(row.value), row.title


@pytest.mark.parametrize(
    ("edition", "system"), [("classic", "six-step"), ("modern", "dominion"), ("2026", "core")]
)
def test_each_offer_reads_back(tmp_path, edition, system):
    with closing(league(tmp_path, edition, system)) as desk:
        play = desk.look(At(gang=gang_called(desk).id))
        odda, pell = fighter_called(desk, "Odda").id, fighter_called(desk, "Pell").id
    play.update_fighter(pell, name="Sam: Sells & Buys")
    # Like things that differ in their worth, or in what is fitted to them.
    shop.buy(play, play.host, odda, "lasgun", 90)
    shop.buy(play, play.host, odda, "lasgun")
    shop.buy(play, play.host, pell, "lasgun")
    for bearer in (odda, pell):
        fitting = next(each for each in shop.for_sale(play, play.host, bearer) if each.fits)
        shop.buy(play, play.host, bearer, fitting.key, 20)
    rare = hiring.copy_item(play, "lasgun", 40)
    two = RareOffer("a", rare, 40), RareOffer("b", replace(rare, id="b", paid=45), 45)
    gang = play.gangs[play.host]
    play.update_gang(gang.id, shopping=two, market=replace(gang.market, trade_points=9))
    for bearer in (odda, ""):
        check_goods(play, bearer)
    check_sales(play)
    check_advances(play)
    check_hires(play)
