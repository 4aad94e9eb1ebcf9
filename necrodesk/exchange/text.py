"""From a file's bytes to text, however it was saved."""

import codecs
import json
import re
import unicodedata

from necrodesk.errors import Refused

NO_GANG = (
    "it is not a gang file. Necrodesk reads its own gang files, YakTribe's JSON and XML, "
    "and CSV or XLSX with a row of headings such as Name, Type and Cost."
)
_LATIN = ("cp1252", "cp1250", "cp1254", "cp1257", "mac_roman")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp932", "gb18030", "cp949")
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)


def _old_encoding(data: bytes) -> str:
    declared = _DECLARED.match(data)
    if declared:
        try:
            name = codecs.lookup(declared[1].decode()).name
        except LookupError:
            name = ""
        # Editors keep the declaration while they change the encoding, so UTF-8 here is untrue.
        if name.startswith(("cp", "iso8859", "koi8", "mac", "shift", "gb", "euc", "big5")):
            return "cp1252" if name == "iso8859-1" else name
    # Windows' curly quotes and dashes are letters on a Mac, and fool the detector.
    if not re.search(rb"[\x80-\x90\x98-\xff]|[a-z]\x91\W", data):
        return "cp1252"
    import chardet  # Kept out of start-up.

    words = re.findall(rb"[A-Za-z\x80-\xff]+", data[:200_000])
    sample = b" ".join(word for word in words if not word.isascii())
    # A few accents among plain letters are no other script, though the detector may think so.
    accents_only = 2 * len(re.findall(rb"[A-Za-z]", sample)) > len(sample.replace(b" ", b""))
    known = _LATIN if accents_only else _LATIN + _OTHER_SCRIPTS
    return chardet.detect(sample, include_encodings=known)["encoding"] or "cp1252"


def decode(data: bytes, remarks: list[str]) -> str:
    encoding: str = json.detect_encoding(data)  # by its mark, or by where the zero bytes fall
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise Refused(f"its text is cut short or damaged at byte {error.start:,}.") from error
        encoding = _old_encoding(data)
        text = data.decode(encoding, errors="replace")
        remarks.append(
            f"The file is not UTF-8, and was read as {encoding}. "
            "If names look wrong, save it as UTF-8 and import it again."
        )
    text = text.strip("\ufeff\x1a\x00")
    if not text.strip():
        raise Refused("it is empty.")
    if text.lstrip().startswith("```"):  # as copied out of a chat
        text = text.strip().partition("\n")[2].removesuffix("```")
    return text


def visible(text: str) -> str:
    """Plain line ends, and no control characters."""
    return _UNSEEN.sub("", "\n".join(text.splitlines()))


def paragraphs(text: str) -> str:
    return unicodedata.normalize("NFC", visible(text)).strip()


def one_line(text: str) -> str:
    return " ".join(paragraphs(text).split())
