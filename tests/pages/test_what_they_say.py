"""What the players' pages hold, read without a browser."""

from contextlib import closing

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from msgspec.structs import replace

from necrodesk.cli import necrodesk
from necrodesk.desk import At, campaigns, sharing
from necrodesk.errors import Refused
from necrodesk.model.effects import Bargain
from necrodesk.model.roster import Guest, Market, RareOffer, Tactic
from necrodesk.rules.common.campaign import notices
from necrodesk.rules.common.roster import hiring, market
from necrodesk.rules.rulesets import EDITIONS, systems_for
from necrodesk.sheets.pages import offers, order_lines
from tests.support import shared_pages
from tests.support.finished_games import record
from tests.support.shared_pages import change, fighter_called, gang_called, html_of, text_of

PAIRINGS = [(edition, system.id) for edition in EDITIONS for system in systems_for(edition)]


@pytest.fixture
def league(tmp_path):
    desks = []

    def league(edition="modern", system="dominion"):
        desks.append(shared_pages.league(tmp_path, edition, system))
        return desks[-1]

    yield league
    for desk in desks:
        desk.close()


def stock_of(desk):
    shelves = offers.shelves(desk.look(), gang_called(desk))
    return [stock for shelf in shelves.values() for stock in shelf]


def prices(desk, words):
    return {s.for_whom: s.offer for s in stock_of(desk) if s.offer.words == words}


@pytest.mark.parametrize(("edition", "system"), PAIRINGS)
def test_every_way_of_playing_has_pages(league, edition, system):
    desk = league(edition, system)
    change(
        desk, lambda play: play.update_gang(gang_called(desk, "Anvils").id, guest=Guest(9, 1, 9))
    )
    index, ours = sharing.pages(desk).values()
    for words in ("Thursday at seven.", "<b>Sam</b>", "<b>Priya</b>", "Nobody has died."):
        assert words in index
    for words in ("Thursday at seven.", "<h3>Odda</h3>", "Odda sells lasgun", 'data-words="Hire '):
        assert words in ours
    for territory in gang_called(desk).territories:
        assert territory.name.replace("'", "&#39;") in index


def test_the_command_writes_the_pages_and_changes_nothing(league, tmp_path):
    desk, folder = league("classic", "six-step"), tmp_path / "pages"
    desk.close()
    before = desk.path.read_bytes()
    done = CliRunner().invoke(necrodesk, ["share", str(desk.path), "-o", str(folder)])
    names = sorted(each.name.split("-")[0] for each in folder.iterdir())
    assert names == ["anvils", "index.html", "night"]
    assert sorted(done.output.splitlines()) == sorted(f"Wrote {each}" for each in folder.iterdir())
    assert desk.path.read_bytes() == before


def test_a_campaign_with_no_gangs_has_a_league_page(tmp_path):
    with closing(campaigns.create(tmp_path / "a.necrodesk", "Empty", "modern", "dominion")) as desk:
        (index,) = sharing.share(desk, tmp_path / "new" / "pages")
    assert "No gang has joined yet." in index.read_text("utf-8")


def test_a_game_is_on_the_league_page_and_dates_the_orders(league):
    desk = league("classic", "six-step")
    ours, theirs = gang_called(desk), gang_called(desk, "Anvils")
    assert order_lines.heading(desk.look(), desk.results(), ours)[1] == "As of: no games yet"
    record(desk, (ours.id, theirs.id), ours.id, scenario="Gang Fight", date="2026-03-02")
    change(desk, lambda play: play.update_fighter(fighter_called(desk, "Pell").id, status="dead"))
    desk.challenge(theirs.id, ours.id)
    index, page, _ = (BeautifulSoup(each, "html.parser") for each in sharing.pages(desk).values())
    assert page.textarea.text == "Gang: Night Shift\nAs of: game 1, 2026-03-02, against Anvils"
    assert [each.b.text for each in index.select(".record")] == ["1–0–0", "0–0–1"]
    assert "Night Shift won" in index.select_one(".report h4").text
    assert len(index.select("svg polyline")) == 4
    assert "Pell" in index.find("h3", string="The fallen").parent.text
    assert "Anvils v Night Shift" in index.find("h3", string="Challenges").parent.text
    assert "Anvils v Night Shift" in page.find("h3", string="What is due").parent.text


def test_a_secret_is_only_on_its_own_gangs_page(league):
    desk = league("2026", "core")
    gangs = list(desk.books.gangs.values())
    at = At(game=desk.challenge(*(each.id for each in gangs)).game)

    def deal(play):
        for gang in gangs:
            play.update_side(gang.id, tactics=(Tactic("x", f"Hand of {gang.name}", "Trick"),))
            deck = (Tactic("y", f"Deck of {gang.name}", "Ruse"),)
            play.update_gang(gang.id, notes=f"Plan of {gang.name}", deck=deck)
        return "Deal"

    desk.do(at, deal)
    pages = sharing.pages(desk)
    for gang in gangs:
        own = sharing.file_name(desk.books.campaign, gang)
        for secret in ("Hand of", "Deck of", "Plan of"):
            assert [name for name in pages if f"{secret} {gang.name}" in pages[name]] == [own]
        for clue in (own[-17:-5], desk.books.campaign.id):
            assert not any(clue in html for html in pages.values())


def test_the_shop_has_each_buyers_own_price_and_the_gangs_discount(league):
    desk = league()
    lasguns = prices(desk, "lasgun")
    assert {whom: offer.credits for whom, offer in lasguns.items()} == {
        "For 1–3": 5,
        "For Stash": 15,
    }
    # Odda has the gun. The others are offered the pack with a new one.
    assert list(prices(desk, "hotshot las pack for lasgun")) == ["For 1, 3", "For 2"]
    deal = Market(bargains=(Bargain(less=10, categories=("basic",)),))
    change(desk, lambda play: play.update_gang(gang_called(desk).id, market=deal))
    assert prices(desk, "lasgun")["For Stash"].credits == 5


def test_goods_that_take_trade_points_wait_for_a_visit(league):
    desk = league("2026", "core")
    assert not any(each.offer.trade_points for each in stock_of(desk))
    change(desk, lambda play: market.open_trading_post(play, gang_called(desk).id, 2))
    assert {each.offer.trade_points for each in stock_of(desk)} == {0, 1, 2}


def test_a_rare_offer_comes_first_at_its_own_price(league):
    desk = league("classic", "six-step")
    item = hiring.copy_item(desk.look(), "mesh-armour", 25)
    found = (RareOffer("offer", item, 31),)
    change(desk, lambda play: play.update_gang(gang_called(desk).id, shopping=found))
    first = stock_of(desk)[0].offer
    assert (first.words, first.credits) == ("mesh armour (rare offer) at 31", 31)


def test_xp_buys_only_what_it_can_afford_and_a_ganger_must_roll(league):
    desk = league()
    change(desk, lambda play: play.update_fighter(fighter_called(desk, "Pell").id, xp=6))
    change(desk, lambda play: play.update_fighter(fighter_called(desk, "Odda").id, xp=6))
    ysra, odda, pell = offers.learners(desk.look(), gang_called(desk))
    assert (ysra.offers, ysra.note) == ([], "3 more for an advance")
    costs = {each.words: each.xp for each in odda.offers}
    assert costs["Odda advances BS"] == 6
    assert "Odda advances T" not in costs
    assert [each.words for each in pell.offers] == ["Pell advances roll on the Ganger table"]


def test_a_recruit_with_no_list_takes_common_weapons_and_nobody_is_hired_by_looking(league):
    desk = league("classic", "six-step")
    play = desk.look()
    kits = {r.offer.name: r.kit for r in offers.recruits(play, gang_called(desk))}
    assert "Leader" not in kits
    assert {each.words: each.credits for each in kits["Ganger"]}["lasgun"] == 25
    assert "lasgun" not in [each.words for each in kits["Juve"]]
    assert play.gangs == desk.books.gangs


def test_namesakes_are_told_apart_and_a_captive_does_not_shop(league):
    desk = league("classic", "six-step")
    ysra, odda, _ = gang_called(desk).fighters
    change(desk, lambda play: play.put_fighter(replace(odda, name="pell")))
    change(desk, lambda play: play.update_fighter(ysra.id, status="captured"))
    names = [each.name for each in offers.shoppers(desk.look(), gang_called(desk))]
    assert names == ["pell #2", "Pell #3", "Stash"]


def test_a_large_gangs_page_is_under_500_kb(league):
    desk = league()
    gang_id = gang_called(desk).id

    def grow(play):
        hiring.hire(play, gang_id, "gang-matriarch", *(f"Sister {n}" for n in range(17)))
        goods = play.pack.catalogue.goods
        guns = [key for key, each in goods.items() if each.item.kind == "weapon"]
        for place, fighter in enumerate(play.gangs[gang_id].fighters):
            items = tuple(hiring.copy_item(play, key, 20) for key in guns[place::40][:3])
            play.update_fighter(fighter.id, items=items, xp=20)

    change(desk, grow)
    assert len(html_of(desk).encode()) < 500_000


def test_a_portrait_is_inside_the_page(league):
    desk = league("classic", "six-step")
    portrait = desk.keep_picture(b"\x89PNG")
    change(
        desk, lambda play: play.update_fighter(fighter_called(desk, "Odda").id, portrait=portrait)
    )
    assert 'src="data:image/png;base64,iVBORw=="' in html_of(desk)


def test_sharing_again_replaces_a_renamed_gangs_page_and_nothing_else(league, tmp_path):
    desk, folder = league("classic", "six-step"), tmp_path / "pages"
    _, ours, theirs = sharing.share(desk, folder)
    (folder / "mine.html").write_text("Mine")
    change(desk, lambda play: play.update_gang(gang_called(desk).id, name="../Day: <Shift>"))
    sharing.share(desk, folder)
    renamed = ours.name.replace("night", "day")
    assert {each.name for each in folder.iterdir()} == {
        "index.html",
        "mine.html",
        renamed,
        theirs.name,
    }
    assert "../Day: <Shift>" in text_of((folder / renamed).read_text("utf-8"))


def test_somebody_elses_index_and_a_file_for_a_folder_are_refused(league, tmp_path):
    desk, index = league("classic", "six-step"), tmp_path / "index.html"
    index.write_text("The club's site")
    with pytest.raises(Refused, match="was not written by Necrodesk"):
        sharing.share(desk, tmp_path)
    with pytest.raises(Refused, match="is a file, not a folder"):
        sharing.share(desk, index)
    with pytest.raises(Refused, match="a part of its path is a file"):
        sharing.share(desk, index / "pages")
    assert list(tmp_path.glob("*.html")) == [index]
    assert index.read_text("utf-8") == "The club's site"


def test_a_message_that_is_too_long_is_refused(league):
    desk = league("classic", "six-step")
    with pytest.raises(Refused, match="at most 4,000 characters"):
        desk.do(At(), notices.set_notices, "x" * 4001, {})
