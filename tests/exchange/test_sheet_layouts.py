"""Spreadsheets as players lay them out. Every cell is either used or reported."""

import io
import zipfile
from pathlib import Path
from random import Random

import msgspec
import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.reading import Pasted
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets.summary import gang_json
from tests.support.gang_files import write_sheet
from tests.support.sheet_layouts import FACTS, FIGHTERS, TABLE, as_copied, sheets_of, write_workbook

SHEETS = Path(__file__).parent / "sheets"
LAYOUTS = FIGHTERS | FACTS
ROUNDS = 100
ARMED = [
    ("Ysra", "Gang Queen", 185, ["Autopistol", "Power sword"], "active"),
    ("Pell", "Gang Sister", 55, ["Lasgun"], "active"),
]


def arriving(given, fixes=None):
    coming = Import([given])
    coming.wishes[0].fixes |= fixes or {}
    play, (arrival,) = coming.preview()
    return gang_json(play, arrival.gang), arrival


def pasted(layout):
    return Pasted(as_copied(sheets_of(layout)["Sheet"]))


def gang_in(given):
    return arriving(given)[0]


def said(arrival):
    return "\n".join([*arrival.source.remarks, *map(str, arrival.doubts)])


def outline(gang):
    keys = ("name", "type", "cost", "weapons", "status")
    return [tuple(fighter[key] for key in keys) for fighter in gang["fighters"]]


def saved_and_pasted(layout, folder):
    sheets = sheets_of(layout)
    yield write_workbook(folder / "gang.xlsx", sheets)
    if len(sheets) == 1:
        yield pasted(layout)


@pytest.mark.parametrize("layout", FIGHTERS)
def test_fighters_are_found_in_any_usual_layout(layout, tmp_path):
    for given in saved_and_pasted(FIGHTERS[layout], tmp_path):
        gang, arrival = arriving(given)
        assert outline(gang) == ARMED
        assert gang["fighters"][0]["profile"]["WS"] == "3+"
        assert (gang["credits"], gang["stash"]) == (0, [])
        assert "not read" not in said(arrival)


@pytest.mark.parametrize("layout", FACTS)
def test_the_gangs_own_facts_are_found_wherever_they_stand(layout, tmp_path):
    for given in saved_and_pasted(FACTS[layout], tmp_path):
        gang = gang_in(given)
        assert outline(gang) == [*ARMED, ("Moth", "Gang Sister", 55, ["Lasgun"], "dead")]
        facts = [gang[key] for key in ("name", "credits", "reputation", "stash", "territories")]
        assert facts == ["Night Shift", 85, 3, ["Axe", "Respirator"], ["Old Ruins"]]


@pytest.mark.case("I1")
def test_a_weapon_and_what_is_on_it_both_arrive_and_are_priced():
    pell, wren = gang_in(SHEETS / "weapon-with-ammo.csv")["fighters"]
    assert (pell["weapons"], pell["wargear"]) == (["Lasgun"], ["Lasgun: hotshot las pack"])
    assert (wren["weapons"], wren["wargear"]) == (["Stub gun"], ["Stub gun: dumdum rounds"])
    assert (pell["cost"], wren["cost"]) == (75, 60)


@pytest.mark.case("I1")
@pytest.mark.parametrize(
    ("extra", "written"),
    [("Lasgun: hotshot las pack", "hotshot las pack"), ("Telescopic sight", "telescopic sight")],
)
def test_any_phrase_may_join_a_weapon_to_what_is_on_it(extra, written):
    joins = (" w/ ", " w/", " with ", " with a ", " + ", " & ", " and ", " - ", ": ", "/")
    joins += (" c/w ", " plus ", " loaded with ", " fitted with ", " incl. ")
    phrases = [f"Lasgun{join}{written}" for join in joins]
    phrases += [f"Lasgun ({written})", f"Lasgun [{written}]", f"Lasgun (with {written})"]
    phrases.append(f"{written} lasgun")
    rows = "\n".join(f"No {place}|Gang Sister|{each}" for place, each in enumerate(phrases))
    gang, arrival = arriving(pasted(f"Name|Type|Equipment\n{rows}"))
    for phrase, fighter in zip(phrases, arrival.gang.fighters, strict=True):
        assert [item.name for item in fighter.items] == ["Lasgun", extra], phrase
        assert fighter.items[1].fitted_to == fighter.items[0].id
    (price,) = {each["cost"] for each in gang["fighters"]}
    assert price > 55


@pytest.mark.case("I2")
def test_a_word_that_is_neither_yes_nor_no_is_a_doubt_and_never_a_tick():
    assert [f["status"] for f in gang_in(SHEETS / "dead-says-alive.csv")["fighters"]] == [
        "active"
    ] * 2
    words = {"[x]": "dead", "KIA": "dead", "No": "active", "maybe": "active", "?": "active"}
    rows = "\n".join(f"No {place}|Bully|{word}" for place, word in enumerate(words))
    gang, arrival = arriving(pasted(f"Name|Type|Dead\n{rows}"))
    assert [each["status"] for each in gang["fighters"]] == list(words.values())
    assert "“maybe” under Dead" in said(arrival)
    assert "“?” under Dead" in said(arrival)


@pytest.mark.case("I3")
def test_of_two_costs_the_total_is_used_and_a_repeated_name_is_one_fighter():
    gang, arrival = arriving(SHEETS / "cost-totalcost.xlsx")
    assert gang["value"] == 240
    assert "“Total cost” is used, and “Cost” goes into the notes" in said(arrival)
    gang, arrival = arriving(SHEETS / "name-repeated.xlsx")
    assert outline(gang) == ARMED
    assert "Row 3: read as more about a fighter above" in said(arrival)


@pytest.mark.case("I4")
def test_merged_cells_count_for_every_row_and_heading_that_they_cover():
    types = [each["type"] for each in gang_in(SHEETS / "type-merged-down.xlsx")["fighters"]]
    assert types == ["Gang Queen", "Gang Sister", "Gang Sister", "Gang Sister"]
    gang = gang_in(SHEETS / "two-row-head-vmerge.xlsx")
    assert (len(gang["fighters"]), gang["value"]) == (2, 255)
    assert (gang["fighters"][0]["profile"]["W"], gang["fighters"][0]["xp"]) == ("3", 4)


def test_a_name_merged_over_its_weapons_is_one_fighter_and_a_struck_one_is_a_doubt(tmp_path):
    layout = TABLE.replace(", Power sword", "\n|||Power sword")
    book = load_workbook(path := write_workbook(tmp_path / "a.xlsx", sheets_of(layout)))
    for cells in ("A2:A3", "B2:B3", "C2:C3"):
        book.active.merge_cells(cells)
    book.active["A4"].font = Font(strike=True)
    book.create_sheet("Secret").append(["Plans"])
    book["Secret"].sheet_state = "hidden"
    book.save(path)
    gang, arrival = arriving(path)
    assert outline(gang) == ARMED
    assert "struck through: this status is unknown" in said(arrival)
    assert "“Secret” is hidden" in said(arrival)


@pytest.mark.case("I5")
def test_weapons_on_rows_of_their_own_belong_to_the_fighter_above():
    for name in ("weapon-rows-with-cost", "weapon-under-name"):
        assert outline(gang_in(SHEETS / f"{name}.xlsx")) == ARMED
    assert gang_in(SHEETS / "card-blocks.xlsx")["value"] == 255
    cards = gang_in(SHEETS / "card-blocks.xlsx")["fighters"]
    assert [each["weapons"] for each in cards] == [["Autopistol"], ["Lasgun"]]
    gang, _ = arriving(SHEETS / "weapon-under-name.xlsx", {"gear costs": "included"})
    assert gang["value"] == 175


@pytest.mark.case("I6")
def test_facts_may_be_a_table_a_panel_or_a_section():
    gang = gang_in(SHEETS / "facts-as-table2.xlsx")
    assert (gang["name"], gang["type"], gang["territories"]) == ("Night Shift", "Escher", ["Slag"])
    gang, arrival = arriving(SHEETS / "side-panel2.xlsx")
    assert (gang["credits"], gang["reputation"]) == (85, 3)
    assert [each.notes for each in arrival.gang.fighters] == ["", ""]
    gang = gang_in(SHEETS / "stash-below.xlsx")
    assert (len(gang["fighters"]), gang["stash"]) == (1, ["Lasgun", "Mesh armour"])
    assert (gang["territories"], gang["wealth"]) == (["Old Ruins"], 220)
    statuses = [each["status"] for each in gang_in(SHEETS / "dead-section.xlsx")["fighters"]]
    assert statuses == ["active", "active", "dead"]


@pytest.mark.case("I12")
def test_what_only_a_house_list_prices_is_worth_that_price_anywhere():
    assert gang_in(SHEETS / "stash-list-only.csv")["wealth"] == 165
    gang = gang_in(pasted("Name|Type|Weapons\nPell|Gang Sister|Stub cannon"))
    assert gang["value"] == 50 + 20


@pytest.mark.case("I14")
def test_a_sheet_formatted_to_its_far_edge_is_read_no_further_than_its_values(
    tmp_path, monkeypatch
):
    book = Workbook()
    for row in sheets_of(TABLE)["Sheet"]:
        book.active.append(row)
    for number in (1, 2, 3, 4000, 1_048_576):
        book.active.cell(number, 16_384).font = Font(bold=True)
    book.save(tmp_path / "wide.xlsx")
    widths = []
    get_row = ReadOnlyWorksheet._get_row

    def counted(*arguments, **options):
        widths.append(len(row := get_row(*arguments, **options)))
        return row

    monkeypatch.setattr(ReadOnlyWorksheet, "_get_row", counted)
    assert outline(gang_in(tmp_path / "wide.xlsx")) == ARMED
    assert widths == [4, 4, 4]
    book.active.cell(2, 16_384, "far away")
    book.save(tmp_path / "wide.xlsx")
    with pytest.raises(Refused, match="row 2 has more than 200 columns"):
        gang_in(tmp_path / "wide.xlsx")


def test_a_merge_over_a_whole_sheet_is_never_spelt_out(tmp_path):
    path = write_sheet(tmp_path / "a.xlsx", [["Title"], *sheets_of(TABLE)["Sheet"]])
    merge = b'</sheetData><mergeCells><mergeCell ref="F1:XFD1048576"/></mergeCells>'
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", merge))
    assert outline(gang_in(path)) == ARMED


@pytest.mark.parametrize("row", ["|Gang Sister|55|Lasgun", "|Gang Sister", "|Zealous type||Axe"])
def test_a_fighter_with_no_name_arrives_and_is_mentioned(row):
    gang, arrival = arriving(pasted(f"{TABLE}\n{row}"))
    assert outline(gang)[:2] == ARMED
    assert gang["fighters"][2]["name"].endswith("in row 4")
    assert "Row 4: a fighter has no name" in said(arrival)


def test_fighters_may_be_called_what_headings_and_weapons_are_called():
    names = ["Kit", "Will", "Stash", "Dead", "Axe", "Cash", "Total", "Ganger", "Ganger"]
    gang = gang_in(pasted("Name|Type\n" + "\n".join(f"{name}|Ganger" for name in names)))
    assert [(f["name"], f["status"]) for f in gang["fighters"]] == [(n, "active") for n in names]


def test_a_quantity_and_a_ditto_mark_are_followed():
    layout = "Name|Type|Qty|Cost\nPell|Gang Sister|2|55\nMoth|ditto|1|60"
    assert [each[:3] for each in outline(gang_in(pasted(layout)))] == [
        ("Pell 1", "Gang Sister", 55),
        ("Pell 2", "Gang Sister", 55),
        ("Moth", "Gang Sister", 60),
    ]


def test_gangs_may_stand_one_under_another():
    layout = (
        f"Gang: Night Shift|Credits: 5\n{TABLE}\n\nGang: Slag Choir\nRep: 4\nGrond|Forge Tyrant"
    )
    gangs = [each.gang for each in Import([pasted(layout)]).preview()[1]]
    assert [(g.name, len(g.fighters), g.credits, g.reputation) for g in gangs] == [
        ("Night Shift", 2, 5, 1),
        ("Slag Choir", 1, 0, 4),
    ]


def scribbled(layout, random):
    """With a word of its own in one cell, and perhaps with other cells and rows gone or moved."""
    rows = sheets_of(layout)["Sheet"]
    for _ in range(random.randrange(3)):
        row = random.choice(rows)
        harm = random.randrange(4)
        if harm == 0:
            row[random.randrange(len(row))] = ""
        elif harm == 1:
            row.insert(0, "")
        elif harm == 2:
            rows.insert(random.randrange(len(rows)), list(row))
        else:
            rows.insert(random.randrange(len(rows) + 1), [""])
    row = random.choice(rows)
    place = random.randrange(len(row) + 3)
    row += [""] * (place + 1 - len(row))
    row[place] = random.choice(["Qzx", "Qzx", "7351"])
    return rows, row[place]


def is_accounted_for(word, coming):
    """Whether the word shows in the gang, or in what is said about it."""
    arrivals = coming.preview()[1]
    for each in arrivals:
        if word in msgspec.json.encode(each.gang).decode():
            return True
        lines = [*each.source.remarks, *map(str, each.findings)]
        if any(word in line.replace(",", "") for line in lines):
            return True
    return False


def test_every_cell_is_used_or_reported_or_else_the_sheet_is_refused():
    random = Random(21)
    layouts = [each for each in LAYOUTS.values() if "===" not in each]
    read = 0
    for _ in range(ROUNDS):
        rows, word = scribbled(random.choice(layouts), random)
        try:
            coming = Import([Pasted(as_copied(rows))])
            is_found = is_accounted_for(word, coming)
        except Refused:
            continue
        read += 1
        (sheet,) = coming.sources[0].sheets.workbook.sheets
        (use,) = (
            sheet.uses.get((number, place), "")
            for number, cells in sheet.grid.rows.items()
            for place, text in cells.items()
            if text == word
        )
        # A price is summed with others, and a weapon's figure yields to the catalogue's.
        if use in ("Cost", "Gear cost") and not is_found:
            is_found = max(map(cost, coming.preview()[1][0].gang.fighters)) >= 7351
        elif use.startswith("The weapon's"):
            is_found = "keeps the catalogue's profile" in "".join(coming.sources[0].remarks)
        assert is_found, (use, as_copied(rows))
    assert read > ROUNDS // 2
