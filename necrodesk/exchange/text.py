"""From a file's bytes to text, however it was saved."""

import re
import unicodedata

from necrodesk.errors import Refused

NO_GANG = (
    "it is not a gang file. Necrodesk reads its own gang files, those of YakTribe, BattleScribe "
    "and New Recruit, pages of Gyrinx and Munda Manager, lists such as “Ysra - Leader, boltgun”, "
    "and CSV or XLSX with a row of headings such as Name, Type and Cost."
)
_UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# Only those that are not mistaken for Windows-1252. With cp1250 here, Señor would become Seńor.
_OLDER = ("cp1252", "cp1251", "mac-roman")
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)


def decode(data: bytes, remarks: list[str]) -> str:
    import chardet  # Kept out of start-up.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _OLDER, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if not found["encoding"]:
            raise Refused(NO_GANG) from error
        raise Refused(f"its text is cut short or damaged at byte {error.start:,}.") from error
    if encoding not in _UNICODE:
        remarks.append(
            f"The file is not UTF-8, and was read as {encoding}. "
            "If names look wrong, save it as UTF-8 and import it again."
        )
    return unwrapped(text)


def unwrapped(text: str) -> str:
    """Without the marks that editors and chat programs put round a text."""
    text = text.strip("\ufeff\x1a\x00")
    if not text.strip():
        raise Refused("it is empty.")
    if text.lstrip().startswith("```"):
        text = text.strip().partition("\n")[2].removesuffix("```")
    return text


def visible(text: str) -> str:
    """Plain line ends, and no control characters."""
    return _UNSEEN.sub("", "\n".join(text.splitlines()))


def paragraphs(text: str) -> str:
    return unicodedata.normalize("NFC", visible(text)).strip()


def one_line(text: str) -> str:
    return " ".join(paragraphs(text).split())
