"""Numbers and lists, as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from necrodesk.errors import Refused
from necrodesk.exchange.limits import LONGEST_NAME
from necrodesk.words import tallied

LARGEST_NUMBER = 999_999
_HIGHEST_CHARACTERISTIC = 30
_UNIT = r"""\+|"|”|“|′′|''|in|inch(?:es)?|cr?|creds?|credits?|[¢$£€]|xp|pts?|points?"""
_FIGURE = re.compile(rf"'?[¢$£€]?\s*([+-]?\d[\d.,' ]{{0,20}}?(?:e[+-]?\d\d?)?)\s*(?:{_UNIT})?\.?")
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:[, ']\d{3})+(?:\.0+)?|[+-]?\d{1,3}(?:[. ']\d{3})+,0{1,2}")
_PLAIN = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?")
_NOTHING = ("", "-", "–", "—", "−", "none", "n/a", "nil", "no equipment found")
_YES = ("x", "y", "yes", "true", "1", "✓", "✔", "☑", "☒", "✅", "†", "☠", "💀")
_NO = ("no", "n", "false", "0", "☐")
_COUNT = r"(?P<count>\d{1,4})"
_QUANTITIES = (
    re.compile(rf"{_COUNT} ?[x×] (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"{_COUNT}[x×](?P<name>[A-Z].+)"),
    re.compile(rf"(?P<name>.+?)(?: x| ?×) ?{_COUNT}", re.IGNORECASE),
    re.compile(rf"(?P<name>.+?) ?\([x×] ?{_COUNT}\)", re.IGNORECASE),
    re.compile(r"(?P<count>[2-9]) (?P<name>\D+s)"),
)


def is_nothing(text: str) -> bool:
    return text.casefold().rstrip(".") in _NOTHING


def ticked(text: str) -> bool | None:
    """None for what is neither a yes nor a no."""
    mark = text.strip("[]() \ufe0f").casefold()
    if mark in _YES:
        return True
    return False if mark in _NO or is_nothing(mark) else None


def wrong(owner: str, field: str, text: str, wanted: str) -> Refused:
    if not text:
        return Refused(f"{owner} has no “{field}”.")
    return Refused(f"{owner} has “{text[:40]}” for “{field}”, which should be {wanted}.")


def number_in(text: str) -> int | None:
    """A whole number, with any separators and unit. 1.000 could be two things, so it is neither."""
    plain = unicodedata.normalize("NFKC", text[:60]).casefold().replace("−", "-")
    found = _FIGURE.fullmatch(plain)
    if not found:
        return None
    if _GROUPED.fullmatch(figure := found[1].strip()):
        return int(re.sub(r"[., ']", "", re.sub(r"\.0+$|,0{1,2}$", "", figure)))
    if not _PLAIN.fullmatch(figure) or re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", figure):
        return None
    value = Decimal(figure.replace(",", "."))
    return int(value) if value == int(value) else None


def whole(owner: str, field: str, text: str, signed: bool = False) -> int:
    number = number_in(text)
    if number is None:
        raise wrong(owner, field, text, "a whole number in plain digits")
    lowest = -LARGEST_NUMBER if signed else 0
    if not lowest <= number <= LARGEST_NUMBER:
        raise wrong(owner, field, text, f"from {lowest:,} to {LARGEST_NUMBER:,}")
    return number


def characteristic(owner: str, field: str, text: str) -> int:
    """0 stands for the dash on a card."""
    if text in ("-", "–", "—", "−", "*") or text.upper().startswith(("D6", "2D6")):
        return 0
    number = whole(owner, field, text)
    if number > _HIGHEST_CHARACTERISTIC:
        raise wrong(owner, field, text, f"{_HIGHEST_CHARACTERISTIC} at most")
    return number


def name_in(owner: str, field: str, text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise wrong(owner, field, text, f"{LONGEST_NAME} characters at most")
    return text


def quantity(text: str) -> tuple[str, int]:
    """Such as "2x Axe", "Axe ×2" or "Axe (x2)". A name in quotes is taken as it stands."""
    name = text
    count = 1
    if len(text) <= LONGEST_NAME:
        for form in _QUANTITIES:
            found = form.fullmatch(text)
            if found:
                name = found["name"]
                count = int(found["count"])
                break
    if len(name) > 2 and name[0] == name[-1] == '"':
        name = name[1:-1].replace('""', '"')
    return name, count


def split_list(text: str) -> list[str]:
    """At commas, semicolons and line breaks, but not inside brackets or quotes."""
    piece = r'(?:"(?:[^"\n]|""){1,400}"(?= ×\d|\s*[,;\n]|$))?'
    piece += r"(?:\([^()\n]{0,200}\)|\[[^\[\]\n]{0,200}\]|[^,;\n•])*"
    pieces = (" ".join(found.split()) for found in re.findall(rf"\s*(?:[-*] )?({piece})", text))
    return [each for each in pieces if not is_nothing(each) and each.casefold() != "no"]


def joined_list(names: Iterable[str]) -> str:
    """What `split_list` and `quantity` read back as the same names."""

    def written(name: str) -> str:
        safe = split_list(f"{name}; )") == [name, ")"] and quantity(name) == (name, 1)
        safe = safe and name.count("(") == name.count(")") and name.count("[") == name.count("]")
        return name if safe and name[:1] not in '"*-' else '"' + name.replace('"', '""') + '"'

    return "; ".join(tallied(map(written, names)))
