from contextlib import closing

import pypdfium2
import pytest
from pypdf import PdfReader

from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.printing import cards, pages
from necrodesk.sheets.card import gang_cards
from tests.support.table import Table

POINTS = 72 / 254  # in a tenth of a millimetre


@pytest.fixture(autouse=True)
def _fonts(qapp):
    theme.load_fonts()


@pytest.fixture
def table():
    return Table().gang("A", ["gang-queen"] + ["gang-sister"] * 13, "escher")


def cards_of(table):
    return gang_cards(table.play, table.play.gangs["A"])


def printed(table, path, paper="A4"):
    pages.write_pdf(cards_of(table), path, paper)
    return " ".join(" ".join(page.extract_text().split()) for page in PdfReader(path).pages)


def overload(table):
    for goods in (
        "grenade-launcher",
        "plasma-pistol",
        "combi-weapon-bolter-plasma-gun",
        "shock-whip",
    ):
        table.give("A1", goods, 0)
    skills = tuple(table.play.pack.catalogue.skill_sets["agility"].skills)
    table.edit("A1", skills=skills, notes=" ".join(f"word{n:03}" for n in range(75)))


@pytest.mark.case("M21")
def test_a_weapon_row_keeps_every_column(table, tmp_path):
    table.give("A1", "hand-flamer", 75)
    text = printed(table, tmp_path / "cards.pdf").replace(" ", "")
    assert 'M5"WS3+BS3+S3T3W2I2+A3Ld5+Cl5+Wil6+Int7+' in text
    assert "Handflamer–/T–/–3–15+Blaze,Template" in text


@pytest.mark.case("M20")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_overflow_goes_on_a_second_card_and_nothing_is_cut_or_leaves_the_page(
    table, tmp_path, paper
):
    overload(table)
    text = printed(table, tmp_path / "cards.pdf", paper)
    assert all(f"A{n} " in text for n in range(1, 15))
    assert all(f"word{n:03}" in text for n in range(75))
    assert "continued" in text
    assert "…" not in text
    for face in cards.lay_out(cards_of(table)[0]):
        assert face.room >= 0
        assert all(t.box.right() <= cards.WIDTH for band in face.bands for t in band.texts)
    with closing(pypdfium2.PdfDocument(tmp_path / "cards.pdf")) as pdf:
        for page in pdf:
            (width, height), edge = page.get_size(), 50 * POINTS
            for left, bottom, right, top in (each.get_bounds() for each in page.get_objects()):
                assert edge <= left <= right <= width - edge
                assert edge <= bottom <= top <= height - edge


def test_names_print_as_typed_in_any_european_script(table, tmp_path):
    names = ["<b>Zoë</b> & Co", "Αθηνά", "Жанна", "W" * 60]
    for place, name in enumerate(names, 1):
        table.edit(f"A{place}", name=name)
    text = printed(table, tmp_path / "cards.pdf").replace(" ", "")
    assert all(name.replace(" ", "") in text for name in names)


def test_only_a_pdf_is_ever_written_over(table, tmp_path):
    (tmp_path / "league.necrodesk").write_text("months of evenings")
    with pytest.raises(Refused, match=r"should end in \.pdf"):
        printed(table, tmp_path / "league.necrodesk")
    assert (tmp_path / "league.necrodesk").read_text() == "months of evenings"
