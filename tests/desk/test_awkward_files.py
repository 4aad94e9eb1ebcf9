"""Files that the system will not take, and files that hold more than the manual allows."""

import json
import shutil
import sys
from contextlib import closing

import pytest

from necrodesk.__main__ import main
from necrodesk.desk import Desk, backups, campaigns, exports, home, house_rules
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from tests.desk.test_partial_damage import FORMAT_1
from tests.desk.test_safety import credits_in, first, set_credits
from tests.support import gang_files, mishaps
from tests.support.campaign_files import change_gang

pytestmark = pytest.mark.case("S9")
NAME, TEXT = "N" * 201, "T" * 50_001


def test_a_file_that_is_made_writable_is_saved_to_again():
    with mishaps.open_folder() as folder:
        campaigns.create_sample(path := folder / "sample.necrodesk").close()
        with mishaps.read_only_file(path):
            desk, patient = Desk.open(path), Desk.open(path)
            with pytest.raises(Refused, match="read-only"):
                set_credits(desk, 5)
        with closing(desk), closing(patient):
            patient.throw("D6")
            set_credits(desk, 5)
            assert (credits_in(path), desk.trouble) == (5, None)


def test_a_read_only_file_of_format_1_can_be_looked_at_and_is_migrated_once_writable():
    with mishaps.open_folder() as folder:
        path = shutil.copyfile(FORMAT_1, folder / "old.necrodesk")
        with closing(Desk.peek(path)) as before:
            assert before.books.gangs
        with mishaps.read_only_file(path):
            desk = Desk.open(path)
            with pytest.raises(Refused, match="read-only"):
                set_credits(desk, 5)
            assert (desk.books, path.read_bytes()) == (before.books, FORMAT_1.read_bytes())
        with closing(desk):
            assert desk.trouble
            set_credits(desk, 5)
            assert (credits_in(path), desk.trouble) == (5, None)
        assert [each.occasion for each in backups.of(path)] == ["migration"]


def refusal_of(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["necrodesk", *map(str, arguments)])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own limits")
@pytest.mark.parametrize("command", ["new", "sample", "import"])
@pytest.mark.parametrize(
    "place", ["x" * 500, "x" * 240, "deep/" * 110 + "x"], ids=["name", "journal", "folders"]
)
def test_a_path_that_is_too_long_is_named_as_the_cause(monkeypatch, tmp_path, command, place):
    path = tmp_path / f"{place}.necrodesk"
    path.parent.mkdir(parents=True, exist_ok=True)
    files = [gang_files.write(tmp_path)] if command == "import" else []
    said = refusal_of(monkeypatch, command, path, *files)
    assert "too long" in said or "at most 60 characters" in said
    assert not list(tmp_path.rglob("*necrodesk*"))
    with pytest.raises(Refused, match="too long"):
        campaigns.create(path, "Short", "modern", "six-step")


def test_an_error_of_the_system_is_never_called_a_fault_of_the_app(tmp_path):
    with pytest.raises(FileNotFoundError) as missing:
        (tmp_path / "nothing").read_bytes()
    assert home.report_fault(missing.value).startswith(f"{tmp_path / 'nothing'} could not be used")


def test_a_long_name_in_any_script_makes_a_file_that_can_be_saved():
    name = "𐌰" * 60
    with closing(campaigns.create_sample(home.named(name), name)) as desk:
        set_credits(desk, 5)
        assert desk.back_up_on_opening() == ""


@pytest.fixture
def exported(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        exports.write_gang(desk, first(desk).id, tmp_path / "ours.json")
    return json.loads((tmp_path / "ours.json").read_text("utf-8"))


def test_exporting_a_gang_that_is_over_a_limit_gives_a_warning(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        change_gang(desk, first(desk).id, notes=TEXT)
        warning = exports.write_gang(desk, first(desk).id, tmp_path / "ours.json")
    assert "not be able to import this file: it has a text of over 50,000" in warning


def many(thing, count):
    return [thing | {"id": f"copy-{n}"} for n in range(count)]


def test_our_own_gang_file_is_held_to_each_limit(exported, tmp_path):
    gang = exported["gang"]
    fighter = gang["fighters"][0]
    item = fighter["items"][0]
    for holder, key, value, cause in (
        (gang, "name", "N" * 10**6, "a name of over 200"),
        (gang, "type_name", NAME, "a name of over 200"),
        (fighter, "name", NAME, "a name of over 200"),
        (fighter, "rules", [NAME], "a name of over 200"),
        (item, "name", NAME, "a name of over 200"),
        (gang["territories"][0], "name", NAME, "a name of over 200"),
        (fighter, "notes", TEXT, "a text of over 50,000"),
        (item, "text", TEXT, "a text of over 50,000"),
        (gang, "stash", many(item, 100), "99 is the most"),
        (gang, "territories", many(gang["territories"][0], 501), "more than 500"),
        (fighter, "skills", [{"name": "Parry"}] * 501, "more than 500"),
    ):
        was, holder[key] = holder[key], value
        with pytest.raises(Refused, match=cause):
            Import([gang_files.write(tmp_path, exported)])
        holder[key] = was
    gang |= {"name": NAME[1:], "notes": TEXT[1:], "stash": many(item, 99)}
    assert Import([gang_files.write(tmp_path, exported)]).sources


@pytest.mark.parametrize(
    ("heading", "value"),
    [("Notes", TEXT), ("Gang", NAME), ("Gang type", NAME), ("Owner", NAME), ("Gang notes", TEXT)],
    ids=lambda each: each[:10],
)
def test_a_spreadsheet_is_held_to_the_limits(tmp_path, heading, value):
    rows = [["Name", "Type", heading], ["Pell", "Gang Sister", value]]
    with pytest.raises(Refused, match=r"(200|50,000) characters"):
        Import([gang_files.write_sheet(tmp_path / "gang.csv", rows)])


def test_a_pack_is_held_to_the_limits(tmp_path):
    def preview(key, name="Ours"):
        (tmp_path / "pack.toml").write_text(
            'format = "necrodesk-pack"\nversion = 1\nedition = "modern"\n'
            f'[[gang_types]]\nid = "{key}"\nname = "{name}"\n'
        )
        return house_rules.preview(tmp_path / "pack.toml")

    assert NAME[1:] in preview(NAME[1:]).campaign.house_rules.gang_types
    with pytest.raises(Refused, match="a name of over 200"):
        preview(NAME)
    with pytest.raises(Refused, match="a name of over 200") as refusal:
        preview("ours", "N" * 10**6)
    assert len(str(refusal.value)) < 200
