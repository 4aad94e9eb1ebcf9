import csv
import json
from contextlib import closing, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from necrodesk.desk import At, campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.exchange.values import joined_list, quantity, split_list
from necrodesk.rules.common.roster import founding
from necrodesk.sheets.summary import gang_json
from tests.desk.test_random_rosters import settle
from tests.support.campaign_files import change_fighter, change_gang
from tests.support.gang_files import read
from tests.support.meddler import roster_actions

NAMES = (
    "=1+1",
    "+A1",
    "-2",
    "@SUM(A1)",
    "'=x",
    "'Zerker",
    "007",
    "Total",
    'A, "b"; c',
    "Zoë 淋 &amp;",
)


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        yield desk


def first(desk):
    return next(iter(desk.books.gangs.values()))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("edition", "kind"), [("modern", "goliath"), ("modern", "escher"), ("classic", "scavvies")]
)
def test_any_gang_comes_back_equal_from_its_file_and_alike_from_a_sheet(
    tmp_path, edition, kind, seed
):
    random = Random(seed)
    with closing(campaigns.create(tmp_path / "c.db", "Test", edition, "six-step")) as desk:
        desk.random = random
        at = At(gang=desk.do(At(), founding.found, "Test", kind, 1000).gang)
        for step in range(1, 61):
            if step == 30:
                desk.do(at, founding.finish_founding, at.gang)
            with suppress(Refused):
                desk.do(
                    at, *random.choice(list(roster_actions(desk.look(at), first(desk), random)))
                )
            if step % 7 == 0:
                settle(desk, at)
            if step % 20:
                continue
            exports.write_gang(desk, at.gang, tmp_path / "gang.json")
            other, _ = Import([tmp_path / "gang.json"]).into_new(tmp_path / f"{step}.db", "Other")
            with closing(other):
                assert other.books.gangs == desk.books.gangs
            sheet = tmp_path / random.choice(["gang.csv", "gang.xlsx"])
            exports.write_gang(desk, at.gang, sheet)
            ours, theirs = (gang_json(desk.look(), g) for g in (first(desk), read(sheet).gang))
            for gang in (ours, theirs):
                del gang["wealth"]  # A sheet has no prices for the Stash.
                for each in (gang, *gang["fighters"]):
                    each |= {
                        k: sorted(v)
                        for k, v in each.items()
                        if k != "fighters" and isinstance(v, list)
                    }
            for mine, back in zip(ours.pop("fighters"), theirs.pop("fighters"), strict=True):
                assert back == mine
            assert theirs == ours
            # And handed back untouched, it changes nothing.
            (again,) = Import([sheet]).preview(desk)[1]
            assert (again.mode, again.gang) == ("update", first(desk))


def test_portraits_travel_and_a_copy_gets_new_ids(desk, tmp_path):
    gang, picture = first(desk), b"\x89PNG of a face"
    change_fighter(desk, gang.fighters[0].id, portrait=desk.keep_picture(picture))
    exports.write_gang(desk, gang.id, tmp_path / "gang.json")
    coming = Import([tmp_path / "gang.json"] * 2)
    with closing(coming.into_new(tmp_path / "other.db", "Other")[0]) as other:
        same, copy = other.books.gangs.values()
        assert other.picture(copy.fighters[0].portrait) == picture
    assert (same, copy.name) == (first(desk), f"{gang.name} (2)")
    assert not {each.id for each in same.fighters} & {each.id for each in copy.fighters}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_name_like_a_formula_stays_text_and_comes_back_unchanged(desk, tmp_path, suffix):
    gang, path = first(desk), tmp_path / f"gang{suffix}"
    change_gang(desk, gang.id, name="=1+1", credits=-5, notes="- one\n- two")
    for fighter, name in zip(gang.fighters, NAMES, strict=False):
        change_fighter(desk, fighter.id, name=name, notes=name)
    exports.write_gang(desk, gang.id, path)
    back, gang = read(path).gang, first(desk)
    assert [(f.name, f.notes) for f in back.fighters] == [(f.name, f.notes) for f in gang.fighters]
    assert (back.name, back.credits, back.notes) == ("=1+1", -5, "- one\n- two")
    exports.write_standings(desk, standings := tmp_path / f"standings{suffix}")
    for each in (path, standings):
        if suffix == ".csv":
            with each.open(encoding="utf-8-sig", newline="") as file:
                assert not any(c.startswith(("=", "+", "@")) for r in csv.reader(file) for c in r)
        else:
            assert "f" not in {c.data_type for row in load_workbook(each).active for c in row}


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.lists(st.text('ab x2,;()[]"-*×', min_size=1).map(lambda s: " ".join(s.split()) or "a")))
def test_any_list_of_names_survives_a_cell(names):
    pieces = map(quantity, split_list(joined_list(names)))
    assert sorted(name for name, count in pieces for _ in range(count)) == sorted(names)


def test_a_gang_with_no_fighters_comes_back_from_a_sheet(desk, tmp_path):
    change_gang(desk, first(desk).id, fighters=())
    exports.write_gang(desk, first(desk).id, tmp_path / "gang.csv")
    assert gang_json(desk.look(), read(tmp_path / "gang.csv").gang) == gang_json(
        desk.look(), first(desk)
    )


def test_markdown_has_every_fighter_and_no_name_becomes_markup(desk, tmp_path):
    gang = first(desk)
    change_fighter(desk, gang.fighters[0].id, name="*Star* <b>")
    exports.write_gang(desk, gang.id, tmp_path / "gang.MD")
    text = (tmp_path / "gang.MD").read_text("utf-8")
    assert r"**1. \*Star\* \<b\>**" in text
    assert all(each.name in text and each.items[0].name in text for each in gang.fighters[1:])


def test_an_export_never_lands_on_a_campaign(desk, tmp_path):
    desk.back_up_to(path := tmp_path / "odd.json")
    with pytest.raises(Refused, match="is a campaign"):
        exports.write_gang(desk, first(desk).id, path)
    with pytest.raises(Refused, match=r"should end in \.json"):
        exports.write_gang(desk, first(desk).id, desk.path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda gang: gang.update(wings=2), "unknown field `wings`"),
        (lambda gang: gang["fighters"].append(gang["fighters"][0]), "used twice"),
        (lambda gang: gang["fighters"][0].update(owner_id="nobody"), "owner is missing"),
        (lambda gang: gang.update(credits=10**20), "more than nine digits"),
    ],
)
def test_a_gang_file_edited_into_nonsense_is_refused(desk, tmp_path, edit, cause):
    exports.write_gang(desk, first(desk).id, path := tmp_path / "gang.json")
    document = json.loads(path.read_bytes())
    edit(document["gang"])
    path.write_text(json.dumps(document))
    with pytest.raises(Refused, match=cause):
        read(path)
