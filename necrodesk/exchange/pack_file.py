"""House rules as a TOML file. It holds only data, so it can never run code."""

import tomllib
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.exchange import limits, text
from necrodesk.files import cause_of
from necrodesk.model.base import Value
from necrodesk.model.effects import Table
from necrodesk.model.house_rules import Entry, HouseRules, Section
from necrodesk.model.packs import FighterType, GangType, Goods, Listing
from necrodesk.model.scenario import Scenario
from necrodesk.packs.reading import with_parts
from necrodesk.rules.rulesets import shipped

FORMAT, VERSION, SUFFIX = "necrodesk-pack", 1, ".toml"
_LARGEST = limits.LARGEST_FILE // 10
_SHAPES: dict[Section, type[GangType | FighterType | Goods | Table | Scenario]] = {
    "gang_types": GangType,
    "fighter_types": FighterType,
    "goods": Goods,
    "tables": Table,
    "scenarios": Scenario,
}

Plain = dict[str, Any]


class _Outline(Value, frozen=True):
    format: str
    version: int
    edition: str
    gang_types: tuple[Plain, ...] = ()
    fighter_types: tuple[Plain, ...] = ()
    goods: tuple[Plain, ...] = ()
    tables: tuple[Plain, ...] = ()
    scenarios: tuple[Plain, ...] = ()
    lists: dict[str, Plain] = msgspec.field(default_factory=dict)
    slots: dict[str, dict[str, str]] = msgspec.field(default_factory=dict)


class PackFile(Struct, frozen=True):
    edition: str
    rules: HouseRules
    slots: dict[str, dict[int, str]]


def _plain(value: object) -> Any:
    """Fields that stand at their default are left out, and TOML has no None."""
    if isinstance(value, msgspec.Struct):
        config, fields = value.__struct_config__, msgspec.structs.fields(value)
        usual = {
            f.name: f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory()
            for f in fields
        }
        given = {name: getattr(value, name) for name in usual}
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | {k: _plain(v) for k, v in given.items() if v is not None and v != usual[k]}
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def write(pack: PackFile) -> bytes:
    data: Plain = {"format": FORMAT, "version": VERSION, "edition": pack.edition}
    data |= {name: _plain(tuple(pack.rules.section(name).values())) for name in _SHAPES}
    data |= {"lists": _plain(pack.rules.lists), "slots": _plain(pack.slots)}
    return tomli_w.dumps({key: each for key, each in data.items() if each}).encode()


def looks_like_one(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(2048).replace(b"\0", b"")
    except OSError:
        return False
    return path.suffix.lower() == SUFFIX or (FORMAT.encode() in start and b"format" in start)


def _in_words(error: msgspec.ValidationError) -> str:
    fault, _, where = str(error).replace("`", "").partition(" - at $")
    return f"“{where.lstrip('.')}”: {fault}." if where else f"{fault}."


def _entry(section: Section, place: int, data: Plain, edition: str) -> tuple[str, Entry]:
    named = data.get("item", data) if isinstance(data.get("item", data), dict) else data
    label = named.get("name") or named.get("id") or f"entry {place}"
    usual: Plain = {} if section == "gang_types" else {"status": "house rule"}
    usual |= {"price": None, "availability": "C"} if section == "goods" else {}
    usual |= {"book": "House rules"} if section == "scenarios" else {}
    try:
        data = with_parts(data, shipped(edition).scenario_parts) if section == "scenarios" else data
        entry = msgspec.convert(usual | data, _SHAPES[section])
    except msgspec.ValidationError as error:
        raise Refused(f"in {section}, {label}: {_in_words(error)}") from error
    except (Refused, TypeError) as error:
        raise Refused(f"in {section}, {label}: “uses”: {error}") from error
    key = entry.item.source if isinstance(entry, Goods) else entry.id
    if not key.strip():
        raise Refused(
            f"in {section}, {label}: “{'item.source' if section == 'goods' else 'id'}” is needed."
        )
    return key, entry


def _sections(outline: _Outline) -> HouseRules:
    found: dict[str, Any] = {section: {} for section in (*_SHAPES, "lists")}
    for section in _SHAPES:
        for place, data in enumerate(getattr(outline, section), 1):
            key, entry = _entry(section, place, data, outline.edition)
            if found[section].setdefault(key, entry) is not entry:
                raise Refused(f"in {section}, two entries have the id “{key}”.")
    for key, listings in outline.lists.items():
        for goods, listing in listings.items():
            try:
                found["lists"].setdefault(key, {})[goods] = msgspec.convert(listing, Listing)
            except msgspec.ValidationError as error:
                raise Refused(f"in lists, {key}, {goods}: {_in_words(error)}") from error
        found["lists"].setdefault(key, {})
    return HouseRules(**found)


def _slots(outline: _Outline) -> dict[str, dict[int, str]]:
    for key, rows in outline.slots.items():
        for roll in rows:
            if not (roll.isascii() and roll.isdigit() and len(roll) < 4):
                raise Refused(f"in slots, {key}: “{roll}” is not a roll.")
    return {
        key: {int(n): text.one_line(row) for n, row in rows.items()}
        for key, rows in outline.slots.items()
    }


def _depth(value: object) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, parts), default=0)


def _parse(data: bytes) -> PackFile:
    try:
        plain = tomllib.loads("\n".join(text.decode(data, []).splitlines()))
        if _depth(plain) > limits.DEEPEST:
            raise limits.too_deep()
    except RecursionError as error:
        raise limits.too_deep() from error
    except ValueError as error:
        raise Refused(f"it is not sound TOML: {error}.") from error
    if plain.get("format") != FORMAT:
        raise Refused(f'it is not a pack of house rules, which begins format = "{FORMAT}".')
    if isinstance(version := plain.get("version"), int) and version > VERSION:
        raise Refused("it was made by a newer Necrodesk.")
    try:
        outline = msgspec.convert(plain, _Outline)
    except msgspec.ValidationError as error:
        raise Refused(_in_words(error)) from error
    pack = PackFile(outline.edition, _sections(outline), _slots(outline))
    limits.check_lengths(pack)
    return pack


def read(path: Path) -> PackFile:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise Refused(f"it is larger than {_LARGEST // 2**20} MB.")
        return _parse(data)
    except OSError as error:
        raise Refused(f"Could not read {path}: {cause_of(error)}.") from error
    except Refused as refusal:
        raise Refused(f"Could not read {path.name}: {refusal}") from refusal
