"""Small leagues, and their pages."""

from random import Random

from bs4 import BeautifulSoup

from necrodesk.desk import At, campaigns
from necrodesk.rules.common.campaign import notices
from necrodesk.rules.common.roster import shop
from necrodesk.sheets.pages import rendering
from necrodesk.sheets.pages.gang import gang_page
from tests.support.leagues import found
from tests.support.random_play import begin_a_cycle

_ESCHERS = ["gang-queen", "gang-matriarch", "gang-sister"]
_CREWS = {
    "classic": (["escher-leader", "escher-heavy", "escher-ganger"], ["goliath-leader"]),
    "modern": (_ESCHERS, ["forge-tyrant"]),
    "2026": (_ESCHERS, ["forge-tyrant"]),
}


def change(desk, edit):
    """`edit` takes a Play."""

    def rule(play):
        edit(play)
        return "Edit"

    desk.do(At(), rule)


def league(folder, edition="modern", system="dominion"):
    """Night Shift is Ysra, Odda and Pell, with 300 credits. Odda has a lasgun and 12 XP."""
    path = folder / f"{edition}-{system}.necrodesk"
    desk = campaigns.create(path, "Dust Falls", edition, system)
    desk.random = Random(1)
    ours = found(desk, "Night Shift", "escher", _CREWS[edition][0])
    theirs = found(desk, "Anvils", "goliath", _CREWS[edition][1])
    if desk.look().is_campaign:
        begin_a_cycle(desk, "2026-03-01")
    ids = [each.id for each in desk.books.gangs[ours].fighters[:3]]
    desk.do(At(gang=ours), shop.buy, ours, ids[1], "lasgun")

    def settle(play):
        for fighter_id, name in zip(ids, ("Ysra", "Odda", "Pell"), strict=True):
            play.update_fighter(fighter_id, name=name)
        play.update_fighter(ids[1], xp=12)
        play.update_gang(ours, credits=300)

    change(desk, settle)
    desk.do(At(), notices.set_notices, "Thursday at seven.", {ours: "Sam", theirs: "Priya"})
    return desk


def gang_called(desk, name="Night Shift"):
    return next(each for each in desk.books.gangs.values() if each.name == name)


def fighter_called(desk, name):
    return next(f for g in desk.books.gangs.values() for f in g.fighters if f.name == name)


def page_of(desk, name="Night Shift"):
    return gang_page(desk.look(), desk.results(), gang_called(desk, name))


def html_of(desk, name="Night Shift"):
    return rendering.gang_html(page_of(desk, name), "2026-03-08", desk.picture)


def text_of(html):
    return " ".join(BeautifulSoup(html, "html.parser").body.get_text(" ").split())
