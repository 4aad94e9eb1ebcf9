"""Small helpers for text that players read."""

import re
from collections import Counter
from collections.abc import Iterable

DASH = "–"  # in place of a figure that there is none of


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    """Goes by the first letter, which is right for the packs' fighter types and territories."""
    return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"


def listed(names: Iterable[str], last: str = "and") -> str:
    *first, final = list(names) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, with how many there are of it."""
    return [f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items()]


def dice_words(dice: str) -> str:
    return dice.replace("x", "×")


def unbracketed(name: str) -> str:
    """A trait or a rule without its rating, as in Rapid Fire (2)."""
    return name.split("(")[0].strip()


def name_and_figure(written: str) -> tuple[str, str]:
    """Parts "Group Activation (2)" into "Group Activation" and "2"."""
    found = re.fullmatch(r"([^(]+?)\s*\((.+)\)", written.strip())
    return (found[1], found[2]) if found else (written.strip(), "")


def id_from(name: str) -> str:
    """The id of something that was given only a name: "Grub's Up" is `grubs-up`."""
    letters = re.sub(r"['\u2019]", "", name.casefold().replace("&", "and"))
    return "-".join(re.findall(r"\w+", letters)) or name
