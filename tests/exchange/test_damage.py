"""Limits, and files that are broken: a message or a gang, never a crash or half an import."""

import io
import json
import re
import zipfile
from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from tests.support import gang_files
from tests.support.gang_files import SHEET, read, write_sheet
from tests.support.sheet_layouts import FACTS, FIGHTERS, as_copied, sheets_of, write_workbook
from tests.support.table import gang_cards

ODD = (b"", b"-1", b"0", b"9" * 30, b"1e999", b"null", b"[]", b"\\ud800", b"\xff", b'"', b"<", b"(")


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


REFUSED = {
    "larger than 20 MB\\.": lambda: b" " * (20 * 2**20 + 1),
    "larger than 20 MB when unpacked": lambda: zipped({"xl/a.xml": bytes(20 * 2**20 + 1)}),
    "nested more than 50 deep": lambda: b'{"a":' * 51 + b"1" + b"}" * 51,
    "nested more than 50": lambda: b"<gang>" + b"<a>" * 50,
    "nested more": lambda: zipped({"xl/a.xml": b"<a>" * 51}),
    "never expanded": lambda: zipped({"xl/a.xml": b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
    "501 fighters; 500 is the most": lambda: b"Name,Type\n" + b"Ox,Bully\n" * 501,
    "over 5,000 rows": lambda: b"Name,Type\n" + b"Ox,Bully\n" * 50_000,
    "100 of Axe; 99 is the most": lambda: b"Name,Type,Gear\nOx,Bully,Axe x100",
    "far more than any gang needs": lambda: b"[" + b"[]," * 2_000_000 + b"[]]",
    "OpenDocument": lambda: zipped({"content.xml": b""}),
    "old or password-protected Excel": lambda: b"\xd0\xcf\x11\xe0 and so on",
    "a web page": lambda: b"<!DOCTYPE html><html><pre>{}</pre>",
    "not a gang file": lambda: Random(1).randbytes(4000),
    "newer Necrodesk": lambda: b'{"format": "necrodesk-gang", "version": 99}',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_beyond_the_limits_or_of_another_kind_is_refused_with_the_cause(tmp_path, cause):
    (tmp_path / "odd").write_bytes(REFUSED[cause]())
    with pytest.raises(Refused, match=f"odd was not read: .*{cause}"):
        read(tmp_path / "odd")


def test_a_file_right_at_the_limits_is_read(tmp_path):
    document = gang_files.brood(gangers=[gang_files.ganger("Kit")] * 500)
    document["extra"] = json.loads("[" * 49 + "]" * 49)
    assert len(read(gang_files.write(tmp_path, document)).gang.fighters) == 500


def damage(data, random):
    if data.startswith(b"PK") and random.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        name = random.choice([*parts, *["xl/worksheets/sheet1.xml"] * 15])
        return zipped(parts | {name: damage(parts[name], random)})
    words = list(re.finditer(rb"\w+", data))
    start, end = random.choice(words).span()
    far = end + random.randrange(80)
    return random.choice(
        [
            data[:start],
            data[:start] + data[far:],
            data[:far] + data[start:],
            data[:start] + random.choice(ODD) + data[end:],
            data[:start] + random.choice(ODD) + data[end:],
            data[:start] + random.choice(words)[0] + data[end:],
            data[:start] + random.choice(words)[0] + data[end:],
        ]
    )


def sound_file(kind, folder):
    if kind == "xml":
        return gang_files.classic_xml().encode()
    if kind in ("csv", "xlsx"):
        return write_sheet(folder / f"a.{kind}", [["Credits: 5"], *SHEET]).read_bytes()
    if kind == "cards":
        return as_copied(sheets_of(FIGHTERS["cards with title lines"])["Sheet"]).encode()
    if kind == "panel":
        sheets = sheets_of(FACTS["a panel on the right"])
        return write_workbook(folder / "a.xlsx", sheets).read_bytes()
    if kind == "ours":
        desk, (arrival,) = Import([gang_files.write(folder)]).into_new(folder / "a.db", "A")
        with closing(desk):
            exports.write_gang(desk, arrival.gang.id, folder / "gang.json")
        return (folder / "gang.json").read_bytes()
    return gang_files.write(folder).read_bytes()


@pytest.mark.parametrize("kind", ["json", "xml", "csv", "xlsx", "cards", "panel", "ours"])
def test_a_damaged_file_gives_a_message_or_a_whole_gang(tmp_path, kind):
    sound, random, outcomes = sound_file(kind, tmp_path), Random(kind), set()
    edition = "classic" if kind == "xml" else "modern"
    with closing(campaigns.create(tmp_path / "c.db", "Test", edition, "six-step")) as desk:
        empty = desk.books
        for _ in range(60):
            (tmp_path / "hurt").write_bytes(damage(sound, random))
            try:
                _, arrivals = Import([tmp_path / "hurt"]).into(desk)
            except Refused:
                outcomes.add("a message")
            else:
                outcomes.add("a gang")
                for each in arrivals:
                    gang = desk.books.gangs[each.gang.id]
                    assert gang.fighters == each.gang.fighters
                    assert len(gang_cards(desk.look(), gang)) >= len(gang.roster)
                desk.undo()
            assert desk.books == empty
    assert outcomes == {"a message", "a gang"}
