"""What comes out on paper."""

import math
from contextlib import closing
from itertools import cycle

import pypdfium2
import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from PySide6.QtCore import QLocale

from necrodesk.desk import campaigns
from necrodesk.gui.printing import pages
from necrodesk.model.roster import Injury, Item, Skill, WeaponProfile
from necrodesk.rules.common.roster import hiring, sets
from necrodesk.sheets.order import LAYOUTS, Setup
from tests.support import gang_files
from tests.support.paper import POINTS, TODAY, assert_tidy, print_out, squeezed
from tests.support.table import Table

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def table():
    return Table().gang("A", ["gang-queen"] + ["gang-sister"] * 13, "escher")


def objects(path, kind):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        for page in pdf:
            yield from ((page, each) for each in page.get_objects() if each.type == kind)


def smallest_type(path):
    texts = (each for _, each in objects(path, pypdfium2.raw.FPDF_PAGEOBJ_TEXT))
    return min(each.get_font_size() * math.hypot(*each.get_matrix().get()[:2]) for each in texts)


def outlines_in_mm(path):
    """Of the cards: nothing else is drawn so large."""
    bounds = (each.get_bounds() for _, each in objects(path, pypdfium2.raw.FPDF_PAGEOBJ_PATH))
    sizes = [((r - left) / POINTS / 10, (top - b) / POINTS / 10) for left, b, r, top in bounds]
    return [size for size in sizes if min(size) > 50]


@pytest.mark.case("M21")
def test_a_weapon_row_keeps_every_column(table, tmp_path):
    table.give("A1", "hand-flamer", 75)
    ysra = print_out(table.play, tmp_path).card_texts()[0]
    assert 'M5"WS3+BS3+S3T3W2I2+A3Ld5+Cl5+Wil6+Int7+' in ysra
    assert "WeaponRangeAccSAPDAmTraitsHandflamer–/T–/–3–15+Blaze,Template" in ysra


@pytest.mark.case("M20")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_overflow_goes_on_a_second_card_and_nothing_is_cut_or_leaves_the_page(
    table, tmp_path, paper
):
    for goods in ("grenade-launcher", "plasma-pistol", "combi-weapon-bolter-plasma-gun"):
        table.give("A1", goods, 0)
    table.give("A1", "shock-whip", 0)
    table.give("A1", "stiletto-knife", 0)
    skills = table.play.pack.catalogue.skill_sets["agility"].skills
    words = [f"word{n:03}" for n in range(75)]
    table.edit("A1", name="Ysra", skills=skills, notes=" ".join(words) + ".")
    ysra = table.fighter("A1")
    assert (sum(len(i.profiles) for i in ysra.items), len(skills), len(ysra.notes)) == (8, 6, 600)

    printed = print_out(table.play, tmp_path, setup=Setup(paper))
    first, second, *others = printed.card_texts()
    assert first.startswith("1Ysra")
    assert second.startswith("1Ysracontinued")
    assert ["Nextcard" in text for text in (first, second, *others)] == [True] + [False] * 14
    assert all(text.startswith(f"{n}A{n}") for n, text in zip(range(2, 15), others, strict=True))
    assert all(squeezed(each) in first + second for each in (*words, *(s.name for s in skills)))
    assert "…" not in printed.text
    assert_tidy(printed)
    assert smallest_type(printed.path) >= 6
    with closing(pypdfium2.PdfDocument(printed.path)) as pdf:
        for page in pdf:
            (width, height), edge = page.get_size(), 50 * POINTS
            for left, bottom, right, top in (each.get_bounds() for each in page.get_objects()):
                assert edge <= left <= right <= width - edge
                assert edge <= bottom <= top <= height - edge


@pytest.mark.parametrize(
    ("paper", "size", "millimetres", "on_a_page", "points"),
    [
        ("A4", "standard", (89, 63.5), 9, {595, 842}),
        ("Letter", "standard", (89, 63.5), 8, {612, 792}),
        ("A4", "large", (127, 89), 4, {595, 842}),
        ("Letter", "large", (127, 89), 4, {612, 792}),
    ],
)
def test_blank_cards_are_true_to_size_and_fill_one_page(
    table, tmp_path, paper, size, millimetres, on_a_page, points
):
    printed = print_out(table.play, tmp_path, "blank", Setup(paper, size))
    (page,) = PdfReader(printed.path).pages
    assert {round(page.mediabox.width), round(page.mediabox.height)} == points
    # The bounds take in the width of the line.
    assert outlines_in_mm(printed.path) == [pytest.approx(millimetres, abs=0.6)] * on_a_page
    assert all(text.startswith("NameTypeCostMWSBS") for text in printed.card_texts())
    assert_tidy(printed)


def must_show(play, fighter):
    """Straight from the roster's own values."""
    yield from (fighter.name, fighter.type_name, f"XP {fighter.xp} +")
    extras = sum(each.value for each in (*fighter.items, *fighter.cost_changes))
    yield f"{fighter.base_cost + extras:,}¢"
    yield from (each.name for each in (*fighter.skills, *fighter.injuries))
    yield from (rule.label for rule in fighter.rules)
    changed = {key for each in (*fighter.items, *fighter.injuries) for key in each.changes}
    changed |= {key for each in fighter.items for key in (*each.becomes, *each.halves)}
    for kind in play.pack.edition.characteristics:
        if kind.id in fighter.profile.keys() - changed:
            yield f"{kind.id}{fighter.profile[kind.id]}{kind.suffix}"
    for item in fighter.items:
        yield item.profiles[0].name if item.fitted_to and item.profiles else item.name
        loaded = any(other.fitted_to == item.id and other.profiles for other in fighter.items)
        for each in (p for p in item.profiles if not (loaded and p.damage == "*")):
            middle = (each.ap, each.damage)[:: -1 if play.campaign.edition == "classic" else 1]
            figures = (each.strength, *middle, each.ammo)
            yield "".join("–" if text == "-" else text for text in figures) + ",".join(each.traits)
            ranges = (each.range_short, each.range_long, each.accuracy_short, each.accuracy_long)
            yield from (text for text in ranges if text != "-")


def assert_every_card_is_whole(play, tmp_path, setup=None):
    printed = print_out(play, tmp_path, setup=setup)
    assert_tidy(printed)
    cards = []
    for text in printed.card_texts():
        if "continued" in text:
            cards[-1] += text
        else:
            cards.append(text)
    fighters = [fighter for gang in play.gangs.values() for fighter in gang.roster]
    for fighter, text in zip(fighters, cards, strict=True):
        assert [each for each in must_show(play, fighter) if squeezed(each) not in text] == []


@pytest.mark.parametrize("edition", ["modern", "classic"])
def test_every_catalogue_fighter_prints_whole_with_a_heavy_load(edition, tmp_path):
    table = Table(edition=edition)
    play, catalogue = table.play, table.play.pack.catalogue
    table.gang("A", list(catalogue.fighter_types), "orlock")
    kinds = {
        kind: cycle(key for key, goods in catalogue.goods.items() if goods.item.kind == kind)
        for kind in ("weapon", "wargear")
    }
    skills, gang = cycle(catalogue.skills.values()), play.gangs["A"]
    loaded = []
    for fighter in gang.fighters:
        load = [next(kinds[kind]) for kind in ["weapon"] * 4 + ["wargear"] * 4]
        items = (*fighter.items, *(hiring.copy_item(play, key, 35) for key in load))
        learned = tuple(next(skills) for _ in range(4))
        hurt = (Injury("1", "Old Battle Wound"), Injury("2", "Impressive Scars"))
        loaded.append(replace(fighter, items=items, skills=learned, injuries=hurt, xp=123))
    play.update_gang("A", fighters=tuple(loaded))
    assert len(loaded) >= len(catalogue.fighter_types)
    assert_every_card_is_whole(play, tmp_path)


@pytest.mark.parametrize("name", ["yaktribe-gang.json", "yaktribe-classic.xml"])
def test_a_real_export_prints_whole(name, tmp_path):
    found = gang_files.read(gang_files.real_sample(name))
    play = campaigns.blank("Real", found.gang.edition)
    play.gangs[found.gang.id] = found.gang
    assert_every_card_is_whole(play, tmp_path, Setup("Letter"))
    for layout in ("roster", "reference"):
        printed = print_out(play, tmp_path, layout)
        assert_tidy(printed)
        assert found.gang.name in printed.text
    roster = squeezed(print_out(play, tmp_path, "roster").text)
    assert all(squeezed(each.name) in roster for each in found.gang.fighters)
    assert ("2,344" if found.gang.edition == "classic" else "1,715") in roster


def test_a_classic_card_has_nine_characteristics_and_its_own_weapon_columns(tmp_path):
    table = Table(edition="classic").gang("A", ["orlock-leader"])
    table.give("A1", "heavy-bolter", 180)
    (text,) = print_out(table.play, tmp_path).card_texts()
    assert "M4WS4BS4S3T3W1I4A1Ld8Sv–WeaponRangeTohitStrDamModAmmoSpecial" in text
    assert 'Heavybolter20"/40"–5D3-26+Moveorfire' in text


def test_a_weapon_row_is_set_a_little_smaller_rather_than_wrapped(table, tmp_path):
    table.give("A1", "grenade-launcher", 65)
    table.give("A1", "grenade-launcher.photon-flash-grenades", 15)
    lines = PdfReader(print_out(table.play, tmp_path).path).pages[0].extract_text().splitlines()
    assert any("photon flash grenades" in line for line in lines)


def test_the_lines_of_a_note_do_not_run_together(table, tmp_path):
    table.edit("A1", notes="Owes Marl\n\nHates rats")
    assert "Owes Marl · Hates rats" in print_out(table.play, tmp_path).text


def test_each_set_and_pet_has_a_card_with_its_own_save(tmp_path):
    table = Table().gang("A", ["gang-queen"], "escher")
    table.give("A1", "boltgun", 55)
    table.give("A1", "phyrr-cat", 120)
    sets.add_set(table.play, "A1")
    table.give("A1", "mesh-armour", 15)
    sets.toggle_in_set(table.play, "A1", table.item("A1", "boltgun").id, "A")
    sets.toggle_in_set(table.play, "A1", table.item("A1", "boltgun").id, "B")
    a, b, cat = print_out(table.play, tmp_path).card_texts()
    assert ("SetA" in a, "Boltgun" in a) == (True, False)
    assert ("SetB" in b, "Boltgun" in b, "Sv5+" in b) == (True, True, True)
    assert "A1'spet" in cat


def test_names_print_as_typed_in_the_embedded_font(table, tmp_path):
    names = ["<b>Zoë</b> & Co", "Αθηνά Łukasz", "Жанна Đặng"]
    for place, name in enumerate(names, 1):
        table.edit(f"A{place}", name=name)
    for layout in ("cards", "roster"):
        printed = print_out(table.play, tmp_path, layout)
        assert all(name in printed.text for name in names)
        for font in PdfReader(printed.path).pages[0]["/Resources"]["/Font"].values():
            described = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
            assert "SourceSansPro" in described["/FontName"]
            assert "/FontFile2" in described


@pytest.fixture
def awkward():
    """A finished battle in which everything that a player can type is far too long."""
    table = Table().gang("A", 3, territories=["slag"]).gang("D", 3)
    figures = ["a very long figure indeed"] * 8
    gun = Item(
        "Gun " * 30, "weapon", "gun", profiles=(WeaponProfile("", *figures, ("T" * 90,) * 9),)
    )
    essay = "Long " * 900 + "finis"
    table.edit("A1", {"W": 40}, name="W" * 60, items=(gun,), skills=(Skill("S" * 200, text=essay),))
    table.edit("A2", notes="x" * 300 + "\r\n\t\x00" + essay, type_name="Type " * 40, xp=10**9)
    for gang, letter in ("A", "M"), ("D", "Щ"):
        table.play.update_gang(gang, name=letter * 60, notes=essay, stash=(gun,) * 3)
    table.start_battle().mark("A1", "out_of_action", "D2")
    table.end_battle("D")
    table.edit("A3", status="captured", captor="D")
    table.edit("D3", status="recovery")
    return table


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_dated_legible_and_holds_whatever_was_typed(awkward, tmp_path, layout):
    printed = print_out(awkward.play, tmp_path, layout, Setup("Letter"))
    assert_tidy(printed)
    assert smallest_type(printed.path) >= 6
    with closing(pypdfium2.PdfDocument(printed.path)) as pdf:
        assert all(TODAY in page.get_textpage().get_text_range() for page in pdf)
    text = squeezed(printed.text)
    if layout in ("cards", "roster", "reference"):
        assert "W" * 60 in text
        assert "finis" in text
    if layout != "blank":
        assert "Captiveof" + "Щ" * 60 in text
        assert "recovery" in text.lower().replace("recoverytests", "").replace("inrecovery,", "")


def test_each_scenarios_sheet_is_tidy_with_six_gangs(tmp_path):
    table = Table()
    for name in "ABCDEF":
        table.gang(name, 2)
    for key, scenario in table.play.pack.scenarios.items():
        printed = print_out(table.play, tmp_path, "game", scenario_id=key)
        assert_tidy(printed)
        assert scenario.name in printed.text


def test_a_long_table_repeats_its_headings_on_each_page(tmp_path):
    printed = print_out(Table().gang("A", 40).play, tmp_path, "roster")
    first, second = (squeezed(p.extract_text()) for p in PdfReader(printed.path).pages[:2])
    assert all("No.FighterMWSBS" in text for text in (first, second))
    assert all(f"{n}A{n}Gunner" in squeezed(printed.text) for n in range(1, 41))


@pytest.mark.parametrize("layout", ["cards", "roster"])
def test_saving_ink_leaves_out_every_colour_and_tint(table, tmp_path, layout):
    table.edit("A1", status="recovery", injuries=(Injury("1", "Hobbled", changes={"M": -1}),))

    def inks(setup):
        path = print_out(table.play, tmp_path, layout, setup).path
        with closing(pypdfium2.PdfDocument(path)) as pdf:
            pixels = bytes(pdf[0].render(prefer_bgrx=True).buffer)
        return pixels[0::4] == pixels[1::4] == pixels[2::4], sum(pixels), pixels[:3]

    (grey, lightness, corner), (also_grey, in_colour, _) = map(
        inks, (Setup(saving_ink=True), Setup())
    )
    assert (grey, also_grey, corner) == (True, False, b"\xff\xff\xff")
    assert lightness > in_colour


@pytest.mark.parametrize(
    ("name", "paper"), [("en_US", "Letter"), ("fr_CA", "Letter"), ("en_GB", "A4"), ("C", "A4")]
)
def test_the_usual_paper_follows_the_locale(name, paper):
    before = QLocale()
    QLocale.setDefault(QLocale(name))
    try:
        assert pages.usual_paper() == paper
    finally:
        QLocale.setDefault(before)
