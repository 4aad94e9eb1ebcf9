"""Small helpers for text that players read."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    *first, final = list(names) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def dotted(*parts: str) -> str:
    return " · ".join(part for part in parts if part)
