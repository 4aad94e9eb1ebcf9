"""An exported sheet, edited at home and brought back."""

import csv
from contextlib import closing

import pytest

from necrodesk.desk import At, campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.reading import Pasted
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets.summary import gang_json
from tests.exchange.test_sheet_layouts import SHEETS, arriving, pasted, said
from tests.support.gang_files import write_sheet

NIGHT_SHIFT = """Name|Type|Weapons|Gang|Gang credits|Stash
Ysra|Gang Queen|Autopistol|Night Shift|85|Axe
Pell|Gang Sister|Lasgun
Wren|Gang Sister|Lasgun
Moth|Gang Sister|Lasgun"""


class Club:
    def __init__(self, desk, folder):
        self.desk = desk
        self.path = folder / "sheet.csv"

    @property
    def gang(self):
        (gang,) = self.desk.books.gangs.values()
        return gang

    def send(self):
        exports.write_gang(self.desk, self.gang.id, self.path)
        return list(csv.DictReader(self.path.read_text("utf-8-sig").splitlines()))

    def take(self, rows, fixes=None):
        write_sheet(self.path, [list(rows[0]), *(each.values() for each in rows)])
        coming = Import([self.path])
        coming.wishes[0].mode = "update"
        coming.wishes[0].fixes |= fixes or {}
        return coming.into(self.desk)[1][0]


@pytest.fixture
def club(tmp_path):
    with closing(campaigns.create(tmp_path / "club.db", "Club", "modern", "dominion")) as desk:
        Import([pasted(NIGHT_SHIFT)]).into(desk)
        yield Club(desk, tmp_path)


@pytest.mark.case("I7")
@pytest.mark.parametrize("facts_on_every_row", [True, False])
def test_deleting_the_top_fighter_updates_the_gang_and_loses_nothing_else(club, facts_on_every_row):
    before = club.gang
    rows = club.send()[1:]
    if not facts_on_every_row:  # as release 1.0 wrote them
        columns = list(rows[0])
        rows = [row | dict.fromkeys(columns[columns.index("Gang") :], "") for row in rows]
    assert club.take(rows).mode == "update"
    gang = club.gang
    assert [each.name for each in gang.fighters] == ["Pell", "Wren", "Moth"]
    assert (gang.name, gang.credits, gang.stash) == ("Night Shift", 85, before.stash)
    assert gang.territories == before.territories


@pytest.mark.parametrize("place", [0, 2])
def test_the_gangs_facts_may_be_edited_on_any_one_row(club, place):
    rows = club.send()
    rows[place] |= {"Gang credits": "90", "Gang": "Day Shift", "Stash": ""}
    assert "“90” is taken for your edit, and not “85”" in said(club.take(rows))
    assert (club.gang.name, club.gang.credits, club.gang.stash) == ("Day Shift", 90, ())


@pytest.mark.case("I8")
def test_gear_written_into_a_sheet_is_said_to_be_free_and_can_be_charged(club):
    rows = club.send()
    rows[1]["Wargear"] = "Mesh armour"
    (doubt,) = (each for each in club.take(rows).doubts if each.subject == "Pell")
    assert "gains Mesh armour, but 15 credits went unpaid" in doubt.text
    assert doubt.text.endswith("it comes free")
    assert (cost(club.gang.fighters[1]), club.gang.credits) == (55, 85)
    club.desk.undo()
    club.take(rows, {doubt.key: "charge"})
    assert (cost(club.gang.fighters[1]), club.gang.credits) == (70, 70)
    club.take(rows, {doubt.key: "charge"})  # The same file again is not charged twice.
    assert (cost(club.gang.fighters[1]), club.gang.credits) == (70, 70)


@pytest.mark.case("I8")
def test_recruits_and_the_stash_are_charged_too_but_not_what_was_paid_for_or_moved(club):
    rows = club.send()
    rows[0] |= {"Gang credits": "70", "Stash": "Respirator"}
    rows[1] |= {"Wargear": "Mesh armour", "Cost": "70"}
    rows[2] |= {"Weapons": "Lasgun; Axe"}
    rows.append(dict.fromkeys(rows[0], "") | {"Name": "Nix", "Type": "Little Sister"})
    keys = ("Pell", "Wren", "Nix", "stash")
    arrival = club.take(rows, {f"unpaid {key}": "charge" for key in keys})
    assert [each.subject for each in arrival.doubts if each.key.startswith("unpaid")] == [
        "Wren",
        "Nix",
        "Stash",
    ]
    assert [cost(each) for each in club.gang.fighters[1:]] == [70, 65, 55, 20]
    assert club.gang.credits == 70 - 20 - 15


@pytest.mark.case("I13")
def test_a_save_and_a_plain_leadership_mean_2026_which_a_2023_campaign_refuses(club):
    coming = Import([SHEETS / "edition-2026.csv"])
    play, (arrival,) = coming.preview()
    assert (play.campaign.edition, play.campaign.system) == ("2026", "core")
    grond = gang_json(play, arrival.gang)["fighters"][0]
    assert (grond["profile"]["Sv"], grond["profile"]["Ld"], grond["xp"]) == ("5+", "8", 61)
    with pytest.raises(Refused, match=r"holds a 2026 gang.*modern campaign.*Sv and plain Ld"):
        coming.preview(club.desk)


@pytest.mark.parametrize(
    ("profile", "edition"),
    [("4|3|3|3|3|1|3|1|7", "classic"), ('4"|4+|4+|3|3|1|4+|1|7+', "modern")],
)
def test_a_column_for_armour_does_not_make_an_older_gang_a_2026_one(profile, edition):
    _, arrival = arriving(pasted(f"Name|Type|M|WS|BS|S|T|W|I|A|Ld|Save\nTor|Ganger|{profile}|6+"))
    assert (arrival.gang.edition, arrival.gang.fighters[0].notes) == (edition, "Sv: 6+")


LATE_SHIFT = """Edition: 2026|House: Escher|Credits: 40|Stash: Lasgun
Name|Type|Subtypes|Sv|Weapon|SR|LR|Str|AP|L|Traits
Ysra|Gang Queen||4+|Boltgun
Pell|Gang Sister|Champion, Loner||Spark thrower|6"|12"|4|-1|2|Shock"""


def test_a_2026_sheet_gives_saves_subtypes_and_lethality():
    _, arrival = arriving(pasted(LATE_SHIFT))
    ysra, pell = arrival.gang.fighters
    assert (ysra.profile["Sv"], ysra.xp, "leader" in ysra.subtypes) == (4, 61, True)
    assert (pell.subtypes, pell.category) == (("champion", "loner"), "champion")
    (profile,) = pell.items[0].profiles
    assert (profile.range_long, profile.lethality, profile.traits) == ("12", "2", ("Shock",))


def test_a_mounts_option_is_not_taken_for_a_weapon_in_the_hand():
    layout = "Edition: 2026\nName|Type|Wargear\nYsra|Gang Queen|Escher Cutter; Cutter plasma guns"
    mount, option = arriving(pasted(layout))[1].gang.fighters[0].items
    assert (mount.source, option.source) == ("escher-cutter", "escher-cutter.cutter-plasma-guns")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_2026_gangs_export_comes_back_whole(tmp_path, suffix):
    sheet = Pasted(pasted(LATE_SHIFT).text.replace("Spark thrower", "Lasgun"))
    desk, (sent,) = Import([sheet]).into_new(tmp_path / "new.db", "New")
    with closing(desk):
        gang = desk.books.gangs[sent.gang.id]
        exports.write_gang(desk, gang.id, path := tmp_path / f"gang{suffix}")
        back, arrival = arriving(path)
        assert back == gang_json(desk.look(At(gang=gang.id)), gang)
        assert [f.subtypes for f in arrival.gang.fighters] == [f.subtypes for f in gang.fighters]
        (again,) = Import([path]).preview(desk)[1]
        assert (again.mode, again.gang) == ("update", gang)
