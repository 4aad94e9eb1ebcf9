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
# What a player can pick, where the guess is wrong.
ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp850": "Western European (DOS 850)",
    "mac-roman": "Western European (Mac Roman)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff\ufffe\uffff]"
)


def encoding_of(data: bytes) -> str:
    """Nothing, for bytes that are no text."""
    import chardet  # Kept out of start-up.

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _OLDER, compat_names=False
    )
    return found["encoding"] or ""


def _guess_in_words(text: str, encoding: str) -> str:
    """With some of the words that hang on it, so that a wrong guess can be seen."""
    words = (each[0] for each in re.finditer(r"[^\s,;|\"<>]{1,30}", visible(text[:200_000])))
    accented = list(dict.fromkeys(word for word in words if not word.isascii()))[:3]
    shown = f", which gives “{'”, “'.join(accented)}”" if accented else ""
    return (
        f"The file is not UTF-8, and was read as {encoding}{shown}. That is a guess. If it is "
        "wrong, pick another under “Text read as”, or give --encoding on the command line."
    )


def decode(data: bytes, remarks: list[str], chosen: str = "") -> str:
    """In the encoding that the player has chosen, or else in the likeliest."""
    encoding = chosen or encoding_of(data)
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError as error:
        raise Refused(f"“{chosen}” is no encoding. Try {', '.join(ENCODINGS)}.") from error
    except UnicodeError as error:
        if chosen:
            raise Refused(f"its text is not {ENCODINGS.get(chosen, chosen)}.") from error
        raise Refused("its text is cut short or damaged." if encoding else NO_GANG) from error
    if not chosen and encoding in _OLDER:
        remarks.append(_guess_in_words(text, encoding))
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
