"""Lists and sheets as players write them, and a gang that moves from one tool to another."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from necrodesk.cli import necrodesk
from necrodesk.desk import campaigns
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.reading import Encoded, Pasted
from tests.support.other_tools import SAMPLES, previewed, roster, said

SHEET = (
    "Gang,House,Cash,Name,Type,Cost,Gear\n"
    "Night Shift,Escher,{},Ysra,Gang Queen,180,Boltgun\n"
    ",,,Pell,Gang Sister,55,Lasgun\n"
)


def test_a_gang_from_a_sheet_is_updated_from_another_tool_and_back(tmp_path):
    with closing(campaigns.create(tmp_path / "c.necrodesk", "C", "modern", "dominion")) as desk:
        Import([Pasted(SHEET.format(100))]).into(desk)
        for given, credits in (
            (SAMPLES / "mundamanager-roster.html", 35),
            (Pasted(SHEET.format(60)), 60),
        ):
            _, (arrival,) = Import([given]).into(desk)
            (gang,) = desk.books.gangs.values()
            assert (arrival.mode, gang.credits, len(gang.fighters)) == ("update", credits, 2)


def test_ranks_alone_do_not_tell_a_lists_edition():
    _, arrival = previewed(SAMPLES / "blog-list.txt")
    assert arrival.gang.edition == "modern"
    assert "Edition: the file does not say" in said(arrival)


def test_a_brute_that_is_listed_as_an_item_is_a_fighter():
    _, arrival = previewed(Pasted('Name,Type,Cost,Gear\nAda,Prime,360,"Lasgun, Iron Automata"'))
    ada, brute = arrival.gang.fighters
    assert (brute.category, [each.name for each in ada.items]) == ("brute", ["Lasgun"])
    assert [each.name for each in brute.items] == ["Assault cannon", "Power claw"]
    assert [cost for cost, _ in roster(arrival.gang).values()] == [140, 220]


def test_a_list_of_sums_sentences_and_prices_for_each():
    _, arrival = previewed(
        Pasted(
            "Iron Lords (Goliath)\n"
            "Forge Tyrant Krag 135 + boltgun 55 + axe 10 = 200\n"
            "Tor (Forge Boss) 110: furnace plates. Nerves of Steel\n"
            "2 x Bruiser w/ stub cannon @ 75 each\n\n15 left over"
        )
    )
    assert roster(arrival.gang) == {
        "Krag": (200, ["Boltgun", "Axe"]),
        "Tor": (110, ["Furnace plates", "Nerves of Steel"]),
        "Bruiser": (75, ["Stub cannon"]),
        "Bruiser 2": (75, ["Stub cannon"]),
    }
    assert arrival.gang.credits == 15


@pytest.mark.case("I6")
def test_turf_under_a_sheet_is_no_fighter():
    _, arrival = previewed(Pasted("Name,Type,Cost\nHal,Road Captain,160\n\nTurf:,Old Ruins"))
    assert list(roster(arrival.gang)) == ["Hal"]
    assert [each.name for each in arrival.gang.territories] == ["Old Ruins"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Dvořák", "cp1250"), ("Ağaoğlu", "cp1254"), ("Νίκος", "cp1253"), ("山田太郎", "cp932")],
)
def test_a_guessed_encoding_is_said_and_can_be_overruled(tmp_path, name, encoding):
    file = tmp_path / "gang.csv"
    file.write_text(f"Name,Type\n{name},Gang Sister\n", encoding)
    coming = Import([file])
    assert "That is a guess" in coming.sources[0].remarks[0]
    coming.read_as(coming.sources[0].encoded, encoding)
    assert coming.preview()[1][0].gang.fighters[0].name == name
    with pytest.raises(Refused, match="is no encoding"):
        Import([Encoded(file, "klingon")])


def test_a_page_of_too_many_tags_is_refused_by_their_count():
    with pytest.raises(Refused, match="more than 50,000 tags"):
        Import([Pasted("<html>Gyrinx" + "<i></i>" * 50_001)])


def test_munda_managers_cards():
    _, arrival = previewed(SAMPLES / "mundamanager-cards.html")
    gang = arrival.gang
    assert (gang.name, gang.type_name, gang.credits) == ("Night Shift", "Escher", 35)
    assert roster(gang) == {
        "Ysra": (210, ["Boltgun", "Master-crafted", "Mesh armour", "Step Aside"]),
        "Pell": (55, ["Lasgun", "Eye Injury"]),
    }
    assert [each.xp for each in gang.fighters] == [4, 0]
    assert [each.name for each in (*gang.stash, *gang.territories)] == ["Respirator", "Old Ruins"]
    assert "“Marl” was not read" in said(arrival)


@pytest.mark.case("I13")
@pytest.mark.parametrize(
    ("top", "edition"),
    [
        ("Late Shift - Escher - N26", "2026"),
        ("Pit Rats (Escher, NCE)", "classic"),
        ("Old Guard (Escher)\nEdition: N23", "modern"),
    ],
)
def test_a_list_names_its_edition_as_players_do(top, edition):
    _, arrival = previewed(Pasted(f"{top}\nYsra, Leader, boltgun, 190"))
    assert arrival.source.content.edition == edition


def test_the_command_line_takes_an_encoding(tmp_path):
    file = tmp_path / "gang.csv"
    file.write_text("Gang,Name,Type\nŁukasz,Pell,Gang Sister\n", "cp1250")
    for command in (["check"], ["import", str(tmp_path / "c.necrodesk")]):
        result = CliRunner().invoke(necrodesk, [*command, str(file), "--encoding", "cp1250"])
        assert "Łukasz" in result.output
