"""From a file's bytes to JSON, however it was saved."""

import json
from pathlib import Path

from necrodesk.errors import Refused

LARGEST_FILE = 20 * 1024 * 1024
NO_GANG = "it is not a gang file. Necrodesk reads the JSON that YakTribe exports."


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key.strip().lower(), value) != value:
            raise Refused(f"it gives “{key}” twice, with different values.")
    return found


def read_json(path: Path) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{error.strerror or error}.") from error
    if len(data) > LARGEST_FILE:
        raise Refused("it is larger than 20 MB.")
    text = _decode(data).strip().strip("\ufeff\x1a")
    if not text:
        raise Refused("it is empty.")
    if text.startswith("<") and "<gang" in text:
        raise Refused("it is a classic XML gang, which this version cannot import.")
    if not text.startswith(("{", "[")):
        raise Refused(NO_GANG)
    try:
        return json.loads(
            text, strict=False, parse_constant=str, object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refused(f"its JSON is broken at {where} ({error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise Refused(NO_GANG) from error
