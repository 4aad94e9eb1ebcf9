import pytest
from openpyxl import load_workbook

from necrodesk.desk.campaigns import blank
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.text import decode
from necrodesk.sheets.summary import gang_json
from tests.support.gang_files import SHEET, read, write_sheet

PLAY = blank("Test")
HEAD, ZOE, PELL = SHEET


@pytest.fixture(params=["csv", "xlsx"])
def path(request, tmp_path):
    return tmp_path / f"Sisters.{request.param}"


def summary(path, *arguments, **options):
    return gang_json(PLAY, read(write_sheet(path, *arguments, **options)).gang)


def with_cell(column, value):
    return [HEAD, [value if name == column else cell for name, cell in zip(HEAD, ZOE, strict=True)]]


def test_a_sheet_gives_its_costs_and_its_profiles_as_written(path):
    gang = summary(path)
    assert (gang["name"], gang["type"], gang["value"]) == ("Sisters", "Escher", 1115)
    zoe, pell = gang["fighters"]
    assert (zoe["weapons"], zoe["wargear"]) == (
        ["Autopistol"] * 2 + ["Power sword"],
        ["Mesh armour"],
    )
    assert (pell["profile"]["WS"], pell["injuries"]) == ("5+", ["Hand Injury"])
    hurt = gang_json(PLAY, read(path, injuries="apart").gang)
    assert hurt["fighters"][1]["profile"]["WS"] == "6+"


AS_ON_A_CARD = ["Zoë", " gang queen ", '5"', "3+", "3+", "3", "3.0", "3", "2+", *ZOE[9:14]]
FORMS = {
    "titles": [["Our gang, 2024"], [], HEAD, [], ZOE, [""] * 9, PELL, [], []],
    "groups above": [["Fighter", "", "Profile"], HEAD, ZOE, PELL],
    "totals": [HEAD, ZOE, PELL, ["Total", *[""] * 13, 1115]],
    "sections": [HEAD, ["Leaders"], ZOE, HEAD, PELL],
    "other order": [row[::-1] for row in SHEET],
    "moved over": [[], *(["", *row] for row in SHEET)],
    "other headings": [
        [
            "FIGHTER ",
            "Role",
            "Move",
            *HEAD[3:14],
            "Cost (cr)",
            "Exp.",
            "Weapon 1",
            "Gear",
            *HEAD[18:],
        ],
        ZOE,
        PELL,
    ],
    "as on a card": [HEAD, [*AS_ON_A_CARD, "1,060 cr", *ZOE[15:19], "None"], PELL],
    "gear on rows below": [
        HEAD,
        [*ZOE[:16], "2x Autopistol", *ZOE[17:]],
        [*[""] * 16, "Sword, power"],
        PELL,
    ],
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_layouts_give_the_same_gang(path, form):
    assert summary(path, FORMS[form]) == summary(path)


@pytest.mark.parametrize("separator", ";\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding_give_the_same_gang(tmp_path, separator, encoding):
    path = tmp_path / "Sisters.txt"
    assert summary(path, SHEET, separator, encoding) == summary(path)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Мила Петрова из Нижнего улья", "cp1251"),
        ("Café Crème Früh", "mac_roman"),
        ("“Mad” Kit’s – André", "cp1252"),
        ("Éowyn Núñez", "cp1252"),
    ],
)
def test_older_encodings_are_recognised_and_named(tmp_path, name, encoding):
    found = read(write_sheet(tmp_path / "a.csv", with_cell("Name", name), encoding=encoding))
    assert found.gang.fighters[0].name == name
    assert encoding[-4:] in found.source.remarks[0]


def test_the_gangs_own_facts_may_stand_above_or_below_the_table(path):
    above = [["Gang name", "Night Shift", "", "House:", "Escher"], ["Reputation: 4"]]
    below = [[], ["Credits", 85], ["Stash", "Axe", "Old boot"], ["Territories: Slag, Vents"]]
    gang = summary(path, [*above, *SHEET, *below])
    facts = [gang[key] for key in ("name", "reputation", "credits", "stash", "territories")]
    assert facts == ["Night Shift", 4, 85, ["Axe", "Old boot"], ["Slag", "Vents"]]
    assert len(gang["fighters"]) == 2


def test_only_a_name_and_a_type_are_needed_and_other_columns_go_into_the_notes(path):
    rows = [
        ["Name", "Type", "Painted", "Dead"],
        ["Meat", "Bruiser", "Half", ""],
        ["Ox", "Bully", "", "x"],
    ]
    found = read(write_sheet(path, rows))
    meat, ox = found.gang.fighters
    assert (meat.notes, meat.profile["T"], ox.status) == ("Painted: Half", 4, "dead")
    lacking = [each.subject for each in found.doubts if "the file gives no" in each.text]
    assert sorted(lacking) == ["Costs", "Credits", "Profiles"]  # Once, and not for each fighter.


@pytest.mark.parametrize("names", [["", "Kit's", ""], ["Kit's", "kit’s ", "KIT'S"]])
def test_a_gang_is_not_split_by_sorting_or_by_how_its_name_is_typed(path, names):
    rows = [["Name", "Type", "Gang"], *(["House", "Bully", name] for name in names)]
    gang = read(write_sheet(path, rows)).gang
    assert (gang.name, len(gang.fighters)) == ("Kit's", 3)


def test_a_dash_on_a_row_of_units_is_not_the_gangs_credits(path):
    rows = [["Name", "Type", "Cost", "Cash"], ["", "", "$", "-"], ["Ox", "Bully", 35, 85]]
    assert summary(path, rows)["credits"] == 85


def test_a_weapons_own_profile_is_not_taken_for_the_fighters(path):
    (zoe,) = read(write_sheet(path, [[*HEAD, "S", "AP"], [*ZOE, 9, -1]])).gang.fighters
    assert (zoe.profile["S"], zoe.notes) == (3, "S: 9\nAP: -1")


def test_nine_characteristics_make_a_classic_gang(path):
    rows = [HEAD[:11], ["Tor", "Heavy", 4, 3, 3, 3, 3, 1, 3, 1, 7]]
    assert read(write_sheet(path, rows)).gang.edition == "classic"


def test_a_workbook_may_hold_notes_and_several_gangs(tmp_path):
    book = load_workbook(path := write_sheet(tmp_path / "league.xlsx"))
    book.copy_worksheet(book.active).title = "Others"
    book.create_sheet("Prices", 0).append(["Name", "Cost"])
    book.save(path)
    assert [each.gang.name for each in Import([path]).preview()[1]] == ["Sheet", "Others"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (with_cell("Cost", "1.060"), r"Zoë \(row 2\) has “1.060” for “Cost”"),
        (with_cell("Cost", "=50+5"), "“=50.5” for “Cost”"),
        (with_cell("WS", "3 or 4"), "“3 or 4” for “WS”"),
        (with_cell("T", 44), "30 at most"),
        ([row[1:] for row in SHEET], "have no “Name”"),
        ([[*row, row[14]] for row in SHEET], "two columns are headed “Cost”"),
        ([HEAD], "no fighters"),
    ],
)
def test_what_cannot_be_read_for_certain_is_refused_with_its_place(path, rows, cause):
    with pytest.raises(Refused, match=cause):
        read(write_sheet(path, rows))


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Ox,Bully,Axe, Flail", "row 2 has more cells"), ('Ox,Bully,"Axe', "never closed")],
)
def test_a_csv_file_typed_without_its_quotes_is_refused(tmp_path, line, cause):
    (tmp_path / "a.csv").write_text(f"Name,Type,Weapons\n{line}\nAsh,Bully,Axe\n")
    with pytest.raises(Refused, match=cause):
        read(tmp_path / "a.csv")


def test_a_few_accents_are_not_taken_for_another_script():
    assert decode("Name\nCafé Crème Früh".encode("cp1252"), []) == "Name\nCafé Crème Früh"
