"""Telling formats apart, by content and never by name."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.exchange import gang_file, grids, limits, trees, xlsx, yaktribe
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.gang_file import GangFile, Versions
from necrodesk.exchange.other_tools import telling
from necrodesk.exchange.text import ENCODINGS, NO_GANG, decode, encoding_of, one_line, unwrapped
from necrodesk.exchange.workbook import Workbook
from necrodesk.files import cause_of

_OTHER_KINDS = {
    b"SQLite format 3": "it is a whole campaign. Open it, and export the gang that you want.",
    b"\xd0\xcf\x11\xe0": "it is an old or password-protected Excel file. Save it as XLSX or CSV.",
    b"%PDF": "it is a PDF. Save the gang's web page or export it, or copy its text.",
    b"{\\rtf": "it is rich text. Save it as plain text.",
    b"\x1f\x8b": "it is packed with gzip. Unpack it first.",
}
_MOST_REMARKS = 200
_PASTED = "The clipboard"


class Encoded(Struct, frozen=True):
    """A file, and the encoding that it is read in."""

    path: Path
    encoding: str


class Source(Struct, frozen=True):
    """One gang of a file."""

    file: str
    content: GangFile | GangEntry
    remarks: list[str]  # about how the file was read
    sheets: "OpenSheets | None" = None  # that it was read from
    encoded: Encoded | None = None  # if it is not Unicode, so that the player can pick another


class OpenSheets(Struct, frozen=True, eq=False):
    """A spreadsheet's cells, which can be read again as the player corrects them."""

    file: str
    workbook: Workbook
    remarks: list[str]  # about its bytes
    encoded: Encoded | None = None

    def read(self) -> list[Source]:
        remarks = list(self.remarks)
        try:
            entries = self.workbook.entries(remarks)
            return _sources(self.file, entries, remarks, self, self.encoded)
        except Refused as error:
            raise SheetsNotRead(f"{self.file} was not read: {error}", self) from error


class SheetsNotRead(Refused):
    """The player may yet say what its rows and columns are."""

    def __init__(self, message: str, sheets: OpenSheets) -> None:
        super().__init__(message)
        self.sheets = sheets


Contents = Sequence[GangFile | GangEntry] | Workbook


class Pasted(Struct, frozen=True):
    """What was on the clipboard."""

    text: str
    markup: str = ""  # A browser puts the page there too, beside its words.


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{cause_of(error)}.") from error
    if len(data) > limits.LARGEST_FILE:
        raise Refused("it is larger than 20 MB.")
    return data


def _from_text(text: str, name: str, versions: Versions) -> Contents:
    """Every format that is text is told apart here, whether it was saved or pasted."""
    # Comments are blanked and not cut, so that messages give the right line.
    code = re.sub(r"\A(?:\s*//.*)+", lambda found: "\n" * found[0].count("\n"), text)
    if re.match(r'\s*(\{|\[\s*([\[\]{"]|\d+\s*[,\]]|$))', code):
        document = trees.read_json(code)
        if isinstance(document, dict) and gang_file.is_gang_file(document):
            return [gang_file.decode(document, versions)]
        return telling.from_json(document, name) or [yaktribe.read_json(document)]
    if text.lstrip().startswith("<"):
        found = telling.from_markup(text, name)
        return found or [yaktribe.read_xml(trees.read_xml(text, "gang", yaktribe.XML_LISTS))]
    if text.count("\x00", 0, 2000) > 20:
        raise Refused(NO_GANG)
    return telling.from_text(text, name) or Workbook([grids.read_csv(text)], name)


def _from_file(
    given: Encoded, versions: Versions, remarks: list[str]
) -> tuple[Contents, Encoded | None]:
    path = given.path
    data = _bytes_of(path)
    name = one_line(path.stem)[: limits.LONGEST_NAME] or "Imported gang"
    for start, cause in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refused(cause)
    if unpacked := telling.unpacked(data):
        data = unpacked
    elif data.startswith(b"PK\x03\x04"):
        return Workbook(xlsx.read_xlsx(data, remarks), name), None
    text = decode(data, remarks, given.encoding)
    encoding = given.encoding or (encoding_of(data) if remarks else "")
    encoded = Encoded(path, encoding) if encoding in ENCODINGS else None
    return _from_text(text, name, versions), encoded


def _from_clipboard(pasted: Pasted, versions: Versions) -> Contents:
    if len(pasted.text) > limits.LARGEST_FILE:
        raise Refused("it is larger than 20 MB.")
    if pasted.markup.lstrip().startswith("<") and len(pasted.markup) <= limits.LARGEST_FILE:
        # Spreadsheets and chat programs offer markup too, and then it is the text that counts.
        found = telling.from_markup_of_a_page(pasted.markup, "Pasted gang")
        if found:
            return found
    return _from_text(unwrapped(pasted.text), "Pasted gang", versions)


def _sources(
    file: str,
    contents: Sequence[GangFile | GangEntry],
    remarks: list[str],
    sheets: OpenSheets | None,
    encoded: Encoded | None,
) -> list[Source]:
    for content in contents:
        limits.check_lengths(content)
        if isinstance(content, GangFile):
            limits.check_counts(content.gang)
    more = len(remarks) - _MOST_REMARKS
    if more > 1:
        remarks[_MOST_REMARKS:] = [f"{more:,} more rows or sheets were not read whole."]
    return [
        Source(file, each, [] if place else remarks, sheets, encoded)
        for place, each in enumerate(contents)
    ]


def read_file(given: Path | Encoded | Pasted | OpenSheets, versions: Versions) -> list[Source]:
    if isinstance(given, OpenSheets):
        return given.read()
    if isinstance(given, Path):
        given = Encoded(given, "")
    file = one_line(given.path.name) if isinstance(given, Encoded) else _PASTED
    encoded = None
    remarks = list[str]()
    try:
        if isinstance(given, Encoded):
            contents, encoded = _from_file(given, versions, remarks)
        else:
            contents = _from_clipboard(given, versions)
        if not isinstance(contents, Workbook):
            return _sources(file, contents, remarks, None, encoded)
    except Refused as error:
        raise Refused(f"{file} was not read: {error}") from error
    return OpenSheets(file, contents, remarks, encoded).read()
