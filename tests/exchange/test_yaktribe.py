import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from necrodesk.desk.campaigns import blank
from necrodesk.errors import Refused
from necrodesk.rules.common.roster.totals import totals
from necrodesk.sheets.card import card
from necrodesk.sheets.summary import gang_json
from necrodesk.store import documents
from tests.support.gang_files import brood, ganger, read, real_sample, write

PLAY = blank("Test")


def summary(path):
    return gang_json(PLAY, read(path).gang)


def weapon_rows(gang, name):
    fighter = next(each for each in gang.fighters if each.name == name)
    return [row.cells[0] for row in card(PLAY, gang, fighter).weapons]


def test_the_real_export_gives_its_known_figures():
    found = read(real_sample())
    gang = gang_json(PLAY, found.gang)
    figures = [gang[key] for key in ("value", "credits", "wealth", "reputation")]
    assert (gang["name"], figures) == ("Max's Marauders", [1715, 30, 1745, 16])
    statuses = [fighter["status"] for fighter in gang["fighters"]]
    assert [statuses.count(each) for each in ("active", "recovery", "dead")] == [14, 1, 3]
    fighters = {fighter["name"]: fighter for fighter in gang["fighters"]}
    assert " ".join(fighters["Maxath-Ja"]["profile"].values()) == '6" 3+ 3+ 4 4 2 3+ 2 3+ 5+ 5+ 4+'
    assert fighters["Maxath-Ja"]["cost"] == 405
    assert fighters["Wuja-Shei"]["profile"]["WS"] == "5+"
    assert fighters["Waku-Tah"]["profile"]["BS"] == "3+"
    assert fighters["Cherub Alpha"]["profile"]["BS"] == "-"
    assert fighters["Wuja-Shei"]["weapons"] == ["Grenade launcher"]
    assert len(weapon_rows(found.gang, "Wuja-Shei")) == 1 + 4
    unmatched = [each.subject for each in found.doubts if each.kind in ("unmatched", "differs")]
    assert unmatched == ["Grievous Injury", "Toll Crossing"]


def test_costs_and_profiles_stand_and_injuries_are_applied(tmp_path):
    gang = read(write(tmp_path)).gang
    figures = totals(PLAY, gang)
    assert (figures.fighters, figures.value, figures.rating, figures.wealth) == (7, 630, 636, 670)
    alpha, pet, lobber = gang_json(PLAY, gang)["fighters"][:3]
    assert alpha["weapons"] == ["Power sword", "Autopistol", "Autopistol"]
    assert (pet["cost"], pet["skills"], gang.fighters[1].owner_id) == (
        0,
        ["Catfall", "Clamber"],
        gang.fighters[0].id,
    )
    assert (lobber["type"], lobber["profile"]["WS"]) == ("Neophyte Specialist", "5+")
    assert weapon_rows(gang, "Lobber") == [
        "Grenade launcher",
        "frag grenades",
        "krak grenades",
        "smoke grenades",
    ]
    assert [territory.name for territory in gang.territories] == ["Settlement", "Slag"]
    assert "Needle Ways" in gang.notes


def test_nothing_unmatched_is_dropped_and_each_doubt_is_reported(tmp_path):
    odd = ganger(
        "Odd",
        "Sump Wizard",
        77,
        ["Bone flute"],
        skills=["Whistling"],
        injuries=["Gout"],
        status="Lost",
    )
    found = read(
        write(tmp_path, brood(gang_type="Sump Choir", gangers=[odd], stash=["Axe", "Old boot"]))
    )
    gang = gang_json(PLAY, found.gang)
    (fighter,) = gang["fighters"]
    kept = [fighter[key] for key in ("type", "cost", "wargear", "skills", "injuries")]
    assert kept == ["Sump Wizard", 77, ["Bone flute"], ["Whistling"], ["Gout"]]
    assert gang["stash"] == ["Axe", "Old boot"]
    for word in ("Sump Choir", "Sump Wizard", "Bone flute", "Whistling", "Gout", "Lost", "630"):
        assert any(word in str(doubt) for doubt in found.doubts), word


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_ordinary_encoding_gives_the_same_gang(tmp_path, encoding):
    assert summary(write(tmp_path, name="gang.txt", encoding=encoding)) == summary(write(tmp_path))


def test_numbers_may_be_written_as_on_a_card(tmp_path):
    written = ganger("A", profile=('4"', "4+", "-", "3", 3.0, 1, 4, 1, 7, 5, 6, 8), cost="1,060")
    (fighter,) = summary(write(tmp_path, brood(gangers=[written])))["fighters"]
    assert (list(fighter["profile"].values())[:5], fighter["cost"]) == (
        ['4"', "4+", "-", "3", "3"],
        1060,
    )


def test_entities_are_decoded_once(tmp_path):
    gang = summary(write(tmp_path, brood(gang_name="Kit&rsquo;s &amp;lt;3 R&not")))
    assert gang["name"] == "Kit’s &lt;3 R&not"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("milk, eggs", "not a gang file"),
        ('{"shopping": []}', "not a gang file"),
        ('{"gang": {"gangers": [', "broken at line 1"),
        ("[" * 100_000, "nested more than 50 deep"),
        ("<gang></gang>", "not a gang file"),
        (json.dumps(brood(gangers=[ganger("Kit", cost="lots")])), "Kit has “lots” for “cost”"),
        (json.dumps(brood(gangers=[ganger("Kit", cost="1.5")])), "whole number"),
        (json.dumps(brood(gangers=[ganger("Kit")] * 501)), "500 is the most"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_gang_is_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "odd.json").write_text(text, "utf-8")
    with pytest.raises(Refused, match=f"odd.json.*{cause}"):
        read(tmp_path / "odd.json")


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "qty"]), inner)
    ),
    max_leaves=3,
)


@settings(derandomize=True, database=None, max_examples=120, deadline=None)
@given(data=st.data(), value=ANYTHING)
def test_any_damaged_field_gives_a_message_or_a_gang_that_can_be_saved(
    tmp_path_factory, data, value
):
    document = brood()
    owner = data.draw(st.sampled_from([document["gang"], document["gang"]["gangers"][0]]))
    owner[data.draw(st.sampled_from(sorted(owner)))] = value
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(document))
    with suppress(Refused):
        gang = read(path).gang
        assert documents.decode("gang", documents.encode(gang)) == gang
