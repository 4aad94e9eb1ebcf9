"""The pages in a real browser, as wide as a small phone, opened from files."""

import shutil
from contextlib import closing

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from necrodesk.desk import At, sharing
from necrodesk.model.effects import Bargain
from necrodesk.rules.common.campaign import notices, running
from necrodesk.rules.common.roster import market
from necrodesk.sheets.pages import rendering
from necrodesk.sheets.pages.league import league_page
from tests.support.finished_games import record
from tests.support.shared_pages import change, fighter_called, gang_called, league
from tests.support.written_orders import carry_out, steps

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

WIDTH = 360
MARKUP = "</textarea></title><script>hit=1</script>"
QUOTES = "\"'><img src=x onerror=hit=1>{{7*7}}"
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(each => each.open = true)"
WIDEST = "document.documentElement.scrollWidth"


class Phone:
    """It has one tab with scripts and the light look, and one with neither."""

    def __init__(self, browser):
        self.opened, self.requested, self.errors = [], [], []
        self._tabs = {True: self._tab(browser, True), False: self._tab(browser, False)}

    def _tab(self, browser, scripts):
        page = browser.new_page(
            viewport={"width": WIDTH, "height": 740},
            java_script_enabled=scripts,
            color_scheme="light" if scripts else "dark",
            offline=True,
        )
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error))
        return page

    def open(self, path, scripts=True):
        self.opened.append(path.as_uri())
        self._tabs[scripts].goto(path.as_uri())
        return self._tabs[scripts]


def tick(page, section, words):
    """Opens whatever holds the offer, as a player would."""
    row = page.locator(f'{section} [data-words="{words}"]:not([hidden])').first
    for summary in row.locator("xpath=ancestor::details").all():
        if summary.get_attribute("open") is None:
            summary.locator("> summary").click()
    row.locator("input").click()


def copied(page):
    """What pasting gives, with no modern clipboard to have copied it."""
    page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    page.click("#copy")
    assert page.inner_text("#copy") == "Copied"
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))"
    )
    page.focus("#chat")
    page.keyboard.press("ControlOrMeta+V")
    return page.input_value("#chat")


def ticks_become_orders(phone, folder):
    with closing(league(folder)) as desk:
        page = phone.open(sharing.share(desk, folder / "modern")[1])
        assert not page.is_visible("#till")
        page.select_option("#buyer", label="For Pell")
        tick(page, "#buy", "mesh armour")
        page.select_option("#buyer", label="For the Stash")
        assert page.locator("#buy :checked:not(option)").count() == 0
        page.fill("#search", "STUB gun")
        assert not page.is_visible('#buy [data-words="lasgun"]:has-text("Common")')
        page.click('#buy [data-words="stub gun"]:not([hidden]) button')
        tick(page, "#buy", "stub gun")  # This tap only closes the gun's profile.
        tick(page, "#buy", "stub gun")
        page.get_by_label("One more: Stash buys stub gun").click()
        tick(page, "#advances", "Odda advances BS")
        tick(page, "#hire", "Hire Gang Sister")
        sister = '.recruit:has([data-words="Hire Gang Sister"])'
        page.fill(f"{sister} [type=text]", "Nix")
        tick(page, sister, "lasgun")
        tick(page, sister, "flak armour")
        # Mesh armour 15, two stub guns 10, a Gang Sister 50, her lasgun 5 and flak armour 10.
        assert page.inner_text("#till a").split("\n") == ["90 credits · 6 XP", "Leaves 210 credits"]

        page.click(f"{sister} .another")
        tick(page, "#advances", "Odda advances T")
        assert page.inner_text("#till a").split("\n") == [
            "140 credits · 14 XP",
            "Odda is 2 XP short",
        ]
        page.get_by_label("Take off: Hire Gang Sister", exact=True).click()
        tick(page, "#advances", "Odda advances T")
        tick(page, "#sell", "Odda sells lasgun")
        assert page.inner_text("#left") == "Leaves 210 credits, before dice"
        assert page.evaluate(WIDEST) == WIDTH
        orders = copied(page)
        assert orders.splitlines() == [
            "Gang: Night Shift",
            "As of: no games yet",
            "Odda sells lasgun",
            "Pell buys mesh armour",
            "Stash buys stub gun",
            "Stash buys stub gun",
            "Odda advances BS",
            "Hire Gang Sister called Nix with lasgun, flak armour",
        ]

        carry_out(desk, orders)
        gang = gang_called(desk)
        assert gang.credits == 210
        assert [item.name for item in gang.stash] == ["Stub gun", "Stub gun"]
        assert [item.name for item in fighter_called(desk, "Pell").items] == ["Mesh armour"]
        assert [each.name for each in fighter_called(desk, "Nix").items] == [
            "Lasgun",
            "Flak armour",
        ]
        assert [each.characteristic for each in fighter_called(desk, "Odda").advances] == ["BS"]
        assert len(gang.work.queue) == 1  # The lasgun's price is still to be rolled.


def trade_points_are_counted(phone, folder):
    with closing(league(folder, "2026", "core")) as desk:
        change(desk, lambda play: market.open_trading_post(play, gang_called(desk).id, 3))
        path = sharing.share(desk, folder / "2026")[1]
    page = phone.open(path)
    tick(page, "#buy", "power fist")
    assert page.inner_text("#till a").split("\n") == [
        "105 credits · 3 TP",
        "Leaves 195 credits and 0 TP",
    ]
    page.get_by_label("One more: Ysra buys power fist").click()
    assert page.inner_text("#left") == "3 TP short"
    page.evaluate(OPEN_EVERYTHING)
    assert page.evaluate(WIDEST) == WIDTH


def actions_ammunition_and_a_single_discount(phone, folder):
    folder.mkdir()
    with closing(league(folder, "2026", "core")) as desk:
        desk.do(At(), running.end_cycle)
        gang = gang_called(desk)
        deal = Bargain(recruits=("ganger",), less=30, once=True)
        terms = replace(gang.market, bargains=(deal,))
        change(desk, lambda play: play.update_gang(gang.id, market=terms))
        page = phone.open(sharing.share(desk, folder)[1])
        tick(page, "#actions", "Pell takes the Nothing action")
        tick(page, "#actions", "Pell takes the Work Territory action")
        tick(page, "#hire", "Hire Gang Sister")
        page.click('.recruit:has([data-words="Hire Gang Sister"]) .another')
        page.select_option("#buyer", label="For Pell")
        rounds = page.locator("#buy [data-needs]:not([hidden])").first
        tick(page, "#buy", rounds.get_attribute("data-words"))
        assert page.locator("#buy input:checked").count() == 2
        assert page.evaluate(WIDEST) == WIDTH
        left, orders = page.inner_text("#left"), copied(page)
        assert "Nothing" not in orders
        priced = steps(desk, orders)
    first, second = (each.credits for each in priced if each.meaning.startswith("Hire"))
    assert second - first == 30
    assert left == f"Leaves {300 - sum(each.credits for each in priced)} credits"


def all_can_be_read_with_scripts_off(phone, folder):
    path = next((folder / "modern").glob("night-shift-*"))
    page = phone.open(path, scripts=False)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 23, 26)"
    assert page.locator("aside:visible, input:visible, select:visible").count() == 0
    page.locator(".card").get_by_role("button", name="Plentiful").click()
    assert "Reload" in page.inner_text("aside:popover-open")
    page.mouse.click(5, 5)
    page.locator(".shelf summary", has_text="Basic").click()
    assert page.inner_text('#buy [data-words="lasgun"]').split() == [
        "Lasgun",
        "Own",
        "list",
        "For",
        "1–3",
        "5",
    ]
    page.click('#buy [data-words="lasgun"] button')
    assert '18" / 24"' in page.inner_text("aside:popover-open")
    assert "Scripts are off" in page.inner_text("#orders")
    page.evaluate(OPEN_EVERYTHING)
    assert page.evaluate(WIDEST) == WIDTH


def names_stay_text(phone, folder):
    with closing(league(folder, "classic", "six-step")) as desk:
        ours, theirs = desk.books.gangs

        def rename(play):
            play.update_campaign(name=MARKUP)
            play.update_gang(ours, name=MARKUP, notes=QUOTES)
            play.update_gang(theirs, name="W" * 60)
            odda = fighter_called(desk, "Odda")
            play.update_fighter(odda.id, name=QUOTES, notes=MARKUP)
            play.update_fighter(fighter_called(desk, "Pell").id, name="W" * 60)

        change(desk, rename)
        desk.do(At(), notices.set_notices, f"{QUOTES}\n{'W' * 200}", {ours: MARKUP})
        record(desk, (ours, theirs), ours, [("A1", QUOTES)], scenario="Gang Fight")
        index, gang, _ = sharing.share(desk, folder / "classic")
    for path in (index, gang):
        page = phone.open(path)
        assert (
            page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(233, 231, 226)"
        )
        page.evaluate(OPEN_EVERYTHING)
        assert page.inner_text("h1") == page.title() == MARKUP
        assert QUOTES in page.inner_text(".message")
        assert page.evaluate(WIDEST) == WIDTH
        assert page.evaluate("[window.hit, document.images.length]") == [None, 0]
    page.select_option("#buyer", index=1)
    tick(page, "#buy", "autogun")
    assert f"{QUOTES} buys autogun" in page.inner_text("#chosen")
    assert copied(page).splitlines()[::2] == [f"Gang: {MARKUP}", f"{QUOTES} buys autogun"]
    assert page.evaluate("[window.hit, document.images.length]") == [None, 0]


def the_road_map_fits(phone, folder):
    with closing(league(folder, system="ash-wastes")) as desk:
        page = league_page(desk.look(), [], lambda key: desk.look())
    path = folder / "roads.html"
    path.write_text(rendering.league_html(page, "2026-03-08"), encoding="utf-8")
    tab = phone.open(path)
    drawn = tab.locator(".roads svg:visible")
    assert drawn.bounding_box()["width"] < tab.evaluate(WIDEST) == WIDTH
    name = drawn.get_by_text("Cogway", exact=True)
    assert name.bounding_box()["height"] >= 10


def test_the_pages_on_a_phone(tmp_path):
    """It is one test, so that the browser is started once however the tests are shared out."""
    with sync_playwright() as playwright:
        phone = Phone(playwright.chromium.launch(executable_path=CHROMIUM))
        ticks_become_orders(phone, tmp_path)
        trade_points_are_counted(phone, tmp_path)
        actions_ammunition_and_a_single_discount(phone, tmp_path / "cycle")
        all_can_be_read_with_scripts_off(phone, tmp_path)
        names_stay_text(phone, tmp_path)
        the_road_map_fits(phone, tmp_path)
    assert phone.requested == phone.opened
    assert phone.errors == []
