"""Pages, rosters and exports of other tools, however they were saved."""

import json
import re
from contextlib import closing, suppress
from email.message import EmailMessage
from random import Random

import pytest
from bs4 import BeautifulSoup

from necrodesk.desk import campaigns
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.building import lasting_profile
from necrodesk.exchange.reading import Pasted
from necrodesk.rules.common.roster.totals import totals
from tests.exchange.test_damage import damage, zipped
from tests.support.other_tools import (
    SAMPLES,
    battle,
    dominion_export,
    in_words,
    previewed,
    roster,
    said,
    sample,
)

PAGES = ("gyrinx-page.html", "gyrinx-2026-page.html", "mundamanager-roster.html")
PAGES += ("mundamanager-cards.html",)
TRIES = 6  # damaged copies of each
OTHERS = ("battlescribe.ros", "newrecruit.json", "mundamanager-campaign.json", "forum-list.txt")


def figures(play, gang):
    sums = totals(play, gang)
    return gang.name, sums.value, gang.credits, sums.wealth


def test_a_gyrinx_gang_page():
    play, arrival = previewed(SAMPLES / "gyrinx-page.html")
    gang = arrival.gang
    assert figures(play, gang) == ("Night Shift", 675, 235, 950)
    assert (gang.type_name, totals(play, gang).reputation) == ("Escher", 3)
    gear = ["Boltgun", "Telescopic sight", "Chainsword", "Mesh armour", "Phyrr Cat"]
    assert roster(gang) == {
        "Ysra": (365, [*gear, "Step Aside"]),
        "Puss": (0, ["Sharp talons"]),
        "Odda": (190, ["Shotgun", "Shotgun: acid rounds", "Flak armour", "Respirator"]),
        "Pell": (55, ["Lasgun", "Eye Injury"]),
        "Wren": (65, ["Lasgun", "Stub gun", "Stub gun: dumdum rounds"]),
        "Marl": (50, []),
    }
    ysra, puss, odda, pell, _, marl = gang.fighters
    assert (ysra.xp, odda.xp, pell.status, marl.status) == (4, 2, "recovery", "dead")
    assert (puss.owner_id, ysra.items[1].fitted_to) == (ysra.id, ysra.items[0].id)
    assert [lasting_profile(play, each)["BS"] for each in (odda, pell)] == [2, 5]
    assert [each.value for each in gang.stash] == [15, 15, 5, 5]
    assert [each.name for each in gang.territories] == ["Old Ruins"]


def test_a_gyrinx_print_page_of_the_2026_edition():
    play, arrival = previewed(SAMPLES / "gyrinx-2026-page.html")
    gang = arrival.gang
    assert (gang.edition, *figures(play, gang)) == ("2026", "Late Shift", 475, 495, 1000)
    pell, wren, ysra, puss = gang.fighters
    assert [cost for cost, _ in roster(gang).values()] == [55, 80, 340, 0]
    assert [each.name for each in (*pell.items, *pell.injuries)] == ["Lasgun", "Eye Injury"]
    assert (len(pell.items), lasting_profile(play, pell)["BS"]) == (1, 5)
    shotgun, stub_gun, rounds = wren.items
    assert (shotgun.name, rounds.kind, rounds.fitted_to) == ("Shotgun", "ammo", stub_gun.id)
    assert roster(gang)["Ysra"][1][:3] == ["Boltgun", "Telescopic sight", "Mesh armour"]
    assert (ysra.xp, ysra.skills[0].name, puss.owner_id) == (61, "Dodge", ysra.id)
    assert [each.name for each in gang.stash] == ["Respirator", "Lasgun"]


def test_a_gyrinx_gang_page_of_the_2026_edition():
    play, arrival = previewed(SAMPLES / "gyrinx-2026-gang.html")
    gang = arrival.gang
    assert (gang.edition, *figures(play, gang)) == ("2026", "Late Shift", 300, 670, 1000)
    ysra, wren = gang.fighters
    gear = ["Boltgun", "Telescopic sight", "Mesh armour", "Respirator"]
    assert ([each.name for each in ysra.items], ysra.xp, ysra.type_name) == (gear, 61, "Gang Queen")
    assert roster(gang)["Wren"] == (80, ["Shotgun", "Stub gun", "Eye Injury"])
    assert (ysra.status, wren.status) == ("active", "recovery")
    assert [(each.name, each.value) for each in gang.stash] == [("Respirator", 15), ("Lasgun", 15)]


def test_a_munda_manager_print_page():
    play, arrival = previewed(SAMPLES / "mundamanager-roster.html")
    gang = arrival.gang
    assert (*figures(play, gang), gang.reputation) == ("Night Shift", 275, 35, 310, 3)
    assert roster(gang) == {
        "Ysra": (210, ["Boltgun", "Master-crafted", "Mesh armour", "Step Aside"]),
        "Pell": (65, ["Lasgun", "Flak armour", "Eye Injury", "Eye Injury"]),
    }
    assert lasting_profile(play, gang.fighters[1])["BS"] == 6


def test_munda_managers_rows_of_profiles_are_one_weapon():
    values = "<td>-</td>" * 8
    names = ("Shotgun", "- solid ammo", "- scatter ammo", "- acid rounds", "Stub gun (x2)")
    rows = "".join(f"<tr><td><div>{name}</div></td>{values}</tr>" for name in names)
    page = re.sub("<tr><td>Lasgun.*?</tr>", rows, sample("mundamanager-roster.html"))
    has = roster(previewed(Pasted("", page))[1].gang)["Pell"][1]
    assert has[:5] == ["Shotgun", "Shotgun: acid rounds", "Stub gun", "Stub gun", "Flak armour"]


@pytest.mark.parametrize("name", ["battlescribe.ros", "battlescribe.rosz", "newrecruit.json"])
def test_a_battlescribe_or_new_recruit_roster(name):
    play, arrival = previewed(SAMPLES / name)
    gang = arrival.gang
    assert figures(play, gang) == ("Night Shift", 275, 35, 325)
    assert roster(gang) == {
        "Ysra": (180, ["Shotgun", "Shotgun: acid rounds", "Mesh armour", "Step Aside"]),
        "Pell": (55, ["Lasgun", "Eye Injury"]),
        "Juve": (40, ["Autopistol", "Autopistol"]),
    }
    ysra, pell, _ = gang.fighters
    assert (ysra.xp, pell.status, lasting_profile(play, pell)["BS"]) == (4, "recovery", 5)
    assert "adds up to" not in said(arrival)


def test_a_rosters_advances_are_applied_and_what_is_unclear_is_reported():
    document = json.loads(sample("newrecruit.json"))
    advances = [{"name": "+1 WS"}, {"name": "+1 T"}, {"name": "[5 XP] Improve something"}]
    document["roster"]["forces"][0]["selections"][1]["selections"] += advances
    play, arrival = previewed(Pasted(json.dumps(document)))
    profile = lasting_profile(play, arrival.gang.fighters[0])
    assert (profile["WS"], profile["T"]) == (2, 4)
    assert "Improve something” was not read" in said(arrival)


def single_file(page):
    message = EmailMessage()
    message["From"] = "<Saved by a browser>"
    message.set_content(page, "html", cte="quoted-printable")
    message.add_related(b"GIF89a", "image", "gif")
    return message.as_bytes()


def complete(page):
    """As a browser saves it, once its scripts have run."""
    scripts = '<script>document.write("<h2>Other</h2>")</script><link href="a_files/b.css"></head>'
    page = page.replace("</head>", scripts).replace(" title=", " data-bs-original-title=")
    return f"<!-- saved from url=(0014)about:internet -->\n{page}".encode()


WAYS_TO_SAVE = {
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode("utf-8-sig"),
}
WAYS_TO_SAVE_A_PAGE = {
    "complete": complete,
    "single file": single_file,
    "prettified": lambda page: BeautifulSoup(page, "html.parser").prettify().encode(),
    "minified": lambda page: re.sub(r"</t[dhr]>|</tbody>|(?<=>)\s+(?=<)", "", page).encode(),
}


@pytest.mark.parametrize("name", [*PAGES, *OTHERS])
def test_a_file_gives_the_same_gang_however_it_was_saved(tmp_path, name):
    wanted = in_words(SAMPLES / name)
    for way, save in (WAYS_TO_SAVE | (WAYS_TO_SAVE_A_PAGE if name in PAGES else {})).items():
        (tmp_path / "saved").write_bytes(save(sample(name)))
        assert in_words(tmp_path / "saved") == wanted, way
    assert in_words(Pasted(sample(name))) == wanted


@pytest.mark.parametrize("name", PAGES)
def test_a_page_that_was_selected_and_copied_gives_the_same_gang(name):
    """The .txt files are what Chromium put on the clipboard for each page."""
    words = sample(name.replace(".html", "-copied.txt"))
    body = sample(name).partition("<body>")[2]
    wanted = in_words(SAMPLES / name)
    assert in_words(Pasted(words, f"<meta charset='utf-8'><!--StartFragment-->{body}")) == wanted
    # Only a tooltip has the cost of the dead, which is the catalogue's too.
    assert in_words(Pasted(words)) == wanted


def fighter_named(desk, name):
    (gang,) = desk.books.gangs.values()
    return next(each for each in gang.fighters if each.name == name)


def test_a_gang_that_comes_again_is_updated_and_keeps_what_the_league_added(tmp_path):
    page = sample("gyrinx-page.html")
    desk, (first,) = Import([Pasted(page)]).into_new(tmp_path / "a.db", "A")
    with closing(desk):
        desk.receive(lambda play: play.pay_in(first.gang.id, 60, "Won") or "Win", [], [])
        _, (again,) = Import([Pasted(page)]).preview(desk)
        assert [str(each) for each in again.findings if each.kind == "change"] == []
        Import([Pasted(page.replace("4 XP", "9 XP"))]).into(desk)
        assert fighter_named(desk, "Ysra").xp == 9
        assert desk.books.gangs[first.gang.id].credits == 295
        # From another tool, which leaves out some fighters and says nothing of XP or Recovery.
        partial = sample("mundamanager-roster.html").replace(">275<", ">530<")
        _, (other,) = Import([Pasted(partial)]).into(desk)
        assert other.mode == "update"
        assert len(other.gang.fighters) == 6
        assert fighter_named(desk, "Ysra").xp == 9
        assert fighter_named(desk, "Pell").status == "recovery"
        assert len(fighter_named(desk, "Pell").injuries) == 2


def as_xml(value, tag):
    if isinstance(value, dict):
        value = "".join(as_xml(inner, key) for key, inner in value.items())
    elif isinstance(value, list):
        value = "".join(as_xml(inner, tag.removesuffix("s")) for inner in value)
    return f"<{tag}>{value}</{tag}>"


def test_a_munda_manager_campaign_comes_as_guests_from_json_or_xml():
    play, arrivals = Import([SAMPLES / "mundamanager-campaign.json"]).preview()
    assert play.campaign.system == "uprising"
    assert [(*figures(play, each.gang), each.gang.type_name) for each in arrivals] == [
        ("Night Shift", 1000, 0, 1000, "Escher"),
        ("Heavy Lifters", 985, 15, 1000, "Slave Ogryn"),
    ]
    assert all(each.gang.guest and not each.gang.fighters for each in arrivals)
    export = dominion_export(battle(1, ["g1"]))
    assert in_words(Pasted(as_xml(json.loads(export), "campaign_data"))) == in_words(Pasted(export))


def test_a_campaign_needs_no_name_and_a_missing_rating_is_reported():
    export = dominion_export(rating=None).replace('"Sump Winter"', "null")
    assert "Rating: the file gives none" in said(Import([Pasted(export)]).preview()[1][0])


def test_a_campaigns_results_and_territories_come_in_once(tmp_path):
    first = Pasted(dominion_export(battle(1, ["g1"]), battle(2, [])))
    desk, (night_shift, _) = Import([first]).into_new(tmp_path / "a.db", "A")
    key = night_shift.gang.id

    def results():
        return sorted(each.result for each in desk.results() if each.gang_id == key)

    with closing(desk):
        assert results() == ["drew", "won"]
        assert "Old Ruins" in [each.name for each in desk.books.gangs[key].territories]
        assert [each.name for each in desk.books.campaign.unclaimed] == ["Tunnels"]
        battles = battle(1, ["g1"]), battle(2, []), battle(3, ["g2"])
        Import([Pasted(dominion_export(*battles, rating=1200))]).into(desk)
        assert results() == ["drew", "lost", "won"]
        assert (len(desk.books.gangs), desk.books.gangs[key].guest.rating) == (2, 1200)
        assert len(desk.books.campaign.unclaimed) == 1
        desk.check()
        desk.undo()
        assert results() == ["drew", "won"]


def test_a_gang_with_its_roster_here_takes_only_its_results_from_a_campaign(tmp_path):
    desk, (first,) = Import([SAMPLES / "forum-list.txt"]).into_new(tmp_path / "a.db", "A")
    with closing(desk):
        before = desk.books.gangs[first.gang.id]
        Import([Pasted(dominion_export(battle(1, ["g1"])))]).into(desk)
        assert desk.books.gangs[first.gang.id] == before
        assert [each.result for each in desk.results() if each.gang_id == before.id] == ["won"]


def test_a_roster_takes_the_place_of_the_guest_of_its_name(tmp_path):
    export = Pasted(dominion_export(battle(1, ["g1"])))
    desk, (guest, _) = Import([export]).into_new(tmp_path / "a.db", "A")
    with closing(desk):
        Import([SAMPLES / "gyrinx-page.html"]).into(desk)
        gang = desk.books.gangs[guest.gang.id]
        assert (len(desk.books.gangs), gang.guest, len(gang.fighters)) == (2, None, 6)
        assert ([each.name for each in gang.territories], gang.credits) == (["Old Ruins"], 235)
        for again in (SAMPLES / "gyrinx-page.html", export):
            Import([again]).into(desk)
            assert desk.books.gangs[gang.id] == gang
        assert [each.result for each in desk.results() if each.gang_id == gang.id] == ["won"]


ROSTER = sample("battlescribe.ros")
REFUSED = {
    "larger than 20 MB when unpacked": lambda: zipped({"a.ros": bytes(20 * 2**20 + 1)}),
    "2 BattleScribe rosters": lambda: zipped({"a.ros": ROSTER, "b.ros": ROSTER}),
    "never expanded": lambda: zipped(
        {"a.ros": '<!DOCTYPE roster [<!ENTITY b "c">]><roster gameSystemId="&b;"/>'}
    ),
    "nested more than 50": lambda: '<roster gameSystemId="a">' + "<forces>" * 50,
    "roster for Chess": lambda: ROSTER.replace("Necromunda Gang War", "Chess"),
    "100 of Autopistol": lambda: ROSTER.replace('number="2"', 'number="100"'),
    "501 fighters": lambda: ROSTER.replace('e28" number="1"', 'e28" number="501"'),
    "a name of over 200": lambda: sample(PAGES[0]).replace("Odda", "O" * 201),
    "nested more than 500": lambda: "<div>" * 600 + "Gyrinx",
    "choose Roster": lambda: '<html><div class="print-gang-cards"></div></html>',
    "Gyrinx page with no cards": lambda: "<html><title>Sign in | Gyrinx</title></html>",
    "502 fighters": lambda: "Ox - Bully, axe\n" * 500 + "2x Bully, axe",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_beyond_the_limits_or_of_the_wrong_page_is_refused(tmp_path, cause):
    data = REFUSED[cause]()
    (tmp_path / "odd").write_bytes(data if isinstance(data, bytes) else data.encode())
    with pytest.raises(Refused, match=f"odd was not read: .*{cause}"):
        Import([tmp_path / "odd"])


def sound_copy(name):
    if name == "single file":
        return single_file(sample(PAGES[2]))
    if name == "results":
        return dominion_export(battle(1, ["g1"]), battle(2, [])).encode()
    return (SAMPLES / name).read_bytes()


@pytest.mark.parametrize(
    "name", [*sorted(each.name for each in SAMPLES.iterdir()), "single file", "results"]
)
def test_a_damaged_copy_gives_a_gang_or_a_plain_refusal(tmp_path, name):
    sound, random = sound_copy(name), Random(name)
    edition, system = ("2026", "core") if "2026" in name else ("modern", "dominion")
    with closing(campaigns.create(tmp_path / "c.db", "Test", edition, system)) as desk:
        empty = desk.books
        for _ in range(TRIES):
            if name.endswith(".rosz"):
                at = random.randrange(len(sound))
                hurt = sound[:at] + random.randbytes(1) + sound[at + 1 :]
            else:
                hurt = damage(sound, random)
            (tmp_path / "hurt").write_bytes(hurt)
            with suppress(Refused):
                _, arrivals = Import([tmp_path / "hurt"]).into(desk)
                assert all(each.gang.id in desk.books.gangs for each in arrivals)
                desk.undo()
            assert desk.books == empty
