import pytest

from necrodesk.desk.campaigns import blank
from necrodesk.errors import Refused
from necrodesk.sheets.summary import gang_json
from tests.support.gang_files import classic_xml, read, real_sample

PLAY = blank("Test", "classic")


@pytest.fixture
def arrive(tmp_path):
    def arrive(text=None, encoding="utf-8", **fixes):
        (tmp_path / "gang.dat").write_text(text or classic_xml(), encoding)
        return read(tmp_path / "gang.dat", **fixes)

    return arrive


def test_the_real_export_gives_its_known_figures():
    found = read(real_sample("yaktribe-classic.xml"))
    gang = gang_json(PLAY, found.gang)
    figures = [gang[key] for key in ("name", "type", "value", "rating", "credits", "stash")]
    assert figures == ["502nd", "Orlock", 1095, 2344, 1, ["Stummers"]]
    assert [each["status"] for each in gang["fighters"]] == ["active"] * 9 + ["retired"] * 9
    assert len(gang["territories"]) == 4
    pete, ichibod, _, _, fixer = gang["fighters"][:5]
    assert " ".join(pete["profile"].values()) == "4 5 2 4 3 1 2 1 9"
    assert (pete["type"], pete["cost"], pete["xp"]) == ("Ganger", 75, 156)
    assert ichibod["weapons"] == ["Autogun", "Missile launcher", "Knife"]
    assert (fixer["type"], fixer["weapons"].count("Sword")) == ("Juve", 2)
    assert [each.subject for each in found.doubts if each.kind == "unmatched"] == ["Hard as Nails"]


def test_the_rating_tells_who_is_left_and_the_notes_who_leads(arrive):
    gang = arrive().gang
    assert [(each.name, each.category) for each in gang.roster] == [
        ("Zoë", "leader"),
        ("Lug", "ganger"),
        ("Tip", "heavy"),
    ]
    zoe, lug, _, boss, _ = gang.fighters
    assert (zoe.injuries[0].label, zoe.injuries[0].changes) == (
        "Blinded in One Eye (left)",
        {"BS": -1},
    )
    assert (lug.items[1].fitted_to, boss.items) == (lug.items[0].id, ())
    lands = [(each.name, each.income) for each in gang.territories]
    assert lands == [("Settlement", "30"), ("Settlement", "30"), ("Eel Farm", "D6x5")]
    assert [each.category for each in arrive(leader="2").gang.roster] == ["ganger"] * 2 + ["leader"]


def test_if_no_run_of_fighters_fits_the_rating_the_player_is_asked(arrive):
    found = arrive(classic_xml(rating=400))
    assert len(found.gang.roster) == 5
    assert {"Former fighters", "Rating"} <= {each.subject for each in found.doubts}
    assert len(arrive(classic_xml(rating=400), former="2").gang.roster) == 2


@pytest.mark.parametrize(
    ("encoding", "change"),
    [
        ("utf-8-sig", str),
        ("utf-16", str),
        ("cp1252", str),
        ("cp1252", lambda text: text.replace("UTF-8", "ISO-8859-1")),
        ("utf-8", lambda text: "\n  " + text.replace("\n", "\r\n")),
        ("utf-8", lambda text: text.replace("ë", "&euml;").replace("&amp;", "&")),
        ("utf-8", lambda text: text.replace("Rivets &amp; Rust", "<![CDATA[Rivets & Rust]]>")),
        ("utf-8", lambda text: text.replace("<gang>", '<!-- mine --><gang xmlns="urn:x">')),
        ("utf-8", lambda text: text.replace("<m>4<", '<m> 4" <')),
    ],
)
def test_however_it_was_saved_it_is_the_same_gang(arrive, encoding, change):
    clean = gang_json(PLAY, arrive().gang)
    assert gang_json(PLAY, arrive(change(classic_xml()), encoding).gang) == clean


def test_entities_are_never_expanded(arrive):
    text = classic_xml().replace("<gang>", '<!DOCTYPE gang [<!ENTITY a "aaaa">]><gang>')
    with pytest.raises(Refused, match="entities, which are never expanded"):
        arrive(text.replace("Rust", "&a;"))
