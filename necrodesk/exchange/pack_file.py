"""House rules as a TOML file. It holds only data, so it can never run code."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
import tomli_w
from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.exchange import limits, pack_systems, text
from necrodesk.exchange.plain_values import Plain, in_words, plain_of
from necrodesk.files import cause_of
from necrodesk.model.base import Value
from necrodesk.model.effects import Table
from necrodesk.model.house_rules import PLAIN_SECTIONS, Entry, HouseRules, Section
from necrodesk.model.packs import FighterType, GangType, Goods, Listing
from necrodesk.model.scenario import Scenario
from necrodesk.model.system import SystemRules
from necrodesk.packs.reading import with_parts
from necrodesk.packs.vocabulary import check_it_is_public
from necrodesk.rules.common.house.entries import entries_of, name_of
from necrodesk.rules.own_systems.checking import check_system
from necrodesk.rules.rulesets import find_edition, shipped

FORMAT = "necrodesk-pack"
VERSION = 2
SUFFIX = ".toml"
_LARGEST = limits.LARGEST_FILE // 10
_SHAPES: dict[Section, type[GangType | FighterType | Goods | Table | Scenario]] = {
    "gang_types": GangType,
    "fighter_types": FighterType,
    "goods": Goods,
    "tables": Table,
    "scenarios": Scenario,
}

# Brings the entries of a pack up to date, given its edition and its version.
Upgrade = Callable[[Plain, str, int], None]

# What an entry need not say.
_USUAL: dict[Section, Plain] = {
    "gang_types": {},
    "fighter_types": {"status": "house rule"},
    "goods": {"status": "house rule", "price": None, "availability": "C"},
    "tables": {"status": "house rule"},
    "scenarios": {"status": "house rule", "book": "House rules"},
}


class _Outline(Value, frozen=True):
    """All of a pack but its plain sections."""

    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]
    edition: str
    carried_over: tuple[str, ...] = ()  # entries that are not held to the public vocabulary
    gang_types: tuple[Plain, ...] = ()
    fighter_types: tuple[Plain, ...] = ()
    goods: tuple[Plain, ...] = ()
    tables: tuple[Plain, ...] = ()
    scenarios: tuple[Plain, ...] = ()
    lists: dict[str, Plain] = msgspec.field(default_factory=dict)
    slots: dict[str, dict[str, str]] = msgspec.field(default_factory=dict)
    system: Plain | None = None


class PackFile(Struct, frozen=True):
    edition: str
    rules: HouseRules
    slots: dict[str, dict[int, str]]
    system: SystemRules | None = None  # the group's own


def _beyond_the_vocabulary(pack: PackFile) -> dict[str, str]:
    """The entries that an author could not write, such as "tables/advance", each with why not."""
    book = shipped(pack.edition)
    laid_over = book.with_house_rules(pack.rules)
    found = {}
    for section in (*_SHAPES, *PLAIN_SECTIONS):
        for key, entry in pack.rules.section(section).items():
            try:
                check_it_is_public(laid_over, key, entry, entries_of(book, section).get(key))
            except Refused as refusal:
                found[f"{section}/{key}"] = f"{name_of(laid_over, key, entry)}: {refusal}"
    return found


def _id_field(section: Section) -> str:
    """The field that repeats a plain entry's key, if it has one."""
    if section == "territories":
        return ""  # Only a copy that is in play has an id and a source.
    fields = PLAIN_SECTIONS[section].__struct_fields__
    return next((name for name in ("source", "id") if name in fields), "")


def _plain_entry(section: Section, entry: Entry) -> Plain:
    data: Plain = plain_of(entry)
    data.pop(_id_field(section), None)
    status = getattr(entry, "status", None)
    return data | {"status": status} if status else data


def write(pack: PackFile) -> bytes:
    data: Plain = {"format": FORMAT, "version": VERSION, "edition": pack.edition}
    data["carried_over"] = list(_beyond_the_vocabulary(pack))
    data |= {name: plain_of(tuple(pack.rules.section(name).values())) for name in _SHAPES}
    for section in PLAIN_SECTIONS:
        entries = pack.rules.section(section).items()
        data[section] = {key: _plain_entry(section, entry) for key, entry in entries}
    data |= {"lists": plain_of(pack.rules.lists), "slots": plain_of(pack.slots)}
    if pack.system:
        data["system"] = pack_systems.written(pack.system)
    return tomli_w.dumps({key: each for key, each in data.items() if each}).encode()


def looks_like_one(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(2048).replace(b"\0", b"")
    except OSError:
        return False
    return path.suffix.lower() == SUFFIX or (FORMAT.encode() in start and b"format" in start)


def _label(data: Plain, otherwise: str) -> str:
    named = data["item"] if isinstance(data.get("item"), dict) else data
    return str(named.get("name") or named.get("id") or otherwise)


def _by_id(section: Section, entries: tuple[Plain, ...]) -> dict[str, Plain]:
    found: dict[str, Plain] = {}
    for place, data in enumerate(entries, 1):
        field = "id"
        key = data.get("id")
        if section == "goods":
            item = data.get("item")
            field = "item.source"
            key = item.get("source") if isinstance(item, dict) else None
        if not isinstance(key, str) or not key.strip():
            raise Refused(f"in {section}, {_label(data, f'entry {place}')}: “{field}” is needed.")
        if key in found:
            raise Refused(f"in {section}, two entries have the id “{key}”.")
        found[key] = _USUAL[section] | data
    return found


def _entry(section: Section, data: Plain, edition: str) -> Entry:
    label = _label(data, "an entry")
    try:
        if section == "scenarios":
            data = with_parts(data, shipped(edition).scenario_parts)
        return msgspec.convert(data, _SHAPES[section])
    except msgspec.ValidationError as error:
        raise Refused(f"in {section}, {label}: {in_words(error)}") from error
    except (Refused, TypeError) as error:
        raise Refused(f"in {section}, {label}: “uses”: {error}") from error


def _list(key: str, listings: Plain) -> dict[str, Listing]:
    found = {}
    for goods, listing in listings.items():
        try:
            found[goods] = msgspec.convert(listing, Listing)
        except msgspec.ValidationError as error:
            raise Refused(f"in lists, {key}, {goods}: {in_words(error)}") from error
    return found


def _plain_section(section: Section, entries: object) -> dict[str, Value]:
    """These are written by id, as `[skills.iron-will]` is."""
    if not isinstance(entries, dict) or not all(isinstance(e, dict) for e in entries.values()):
        raise Refused(f"“{section}” must be a table for each entry, as in [{section}.its-id].")
    shape = PLAIN_SECTIONS[section]
    found = {}
    for key, data in entries.items():
        if "status" in shape.__struct_fields__:
            data = {"status": "house rule"} | data
        if _id_field(section):
            data = data | {_id_field(section): key.rpartition("/")[2]}
        try:
            found[key] = msgspec.convert(data, shape)
        except msgspec.ValidationError as error:
            raise Refused(f"in {section}, {key}: {in_words(error)}") from error
    return found


def _converted(plain: Plain, edition: str) -> HouseRules:
    found: Plain = {}
    for section in _SHAPES:
        found[section] = {k: _entry(section, data, edition) for k, data in plain[section].items()}
    found["lists"] = {key: _list(key, listings) for key, listings in plain["lists"].items()}
    return HouseRules(**found)


def _rules(outline: _Outline, upgrade: Upgrade) -> HouseRules:
    plain: Plain = {section: _by_id(section, getattr(outline, section)) for section in _SHAPES}
    plain["lists"] = outline.lists
    try:
        upgrade(plain, outline.edition, outline.version)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        _converted(plain, outline.edition)  # This names the entry and the field, if it can.
        raise Refused(f"it is not a sound version {outline.version} pack.") from error
    return _converted(plain, outline.edition)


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


def _parse(data: bytes, upgrade: Upgrade) -> PackFile:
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
    sections = {name: _plain_section(name, plain.pop(name, {})) for name in PLAIN_SECTIONS}
    try:
        outline = msgspec.convert(plain, _Outline)
    except msgspec.ValidationError as error:
        raise Refused(in_words(error)) from error
    find_edition(outline.edition)  # An unknown one is refused here, and not blamed on an entry.
    rules = msgspec.structs.replace(_rules(outline, upgrade), **sections)
    system = None if outline.system is None else pack_systems.read(outline.system, outline.edition)
    pack = PackFile(outline.edition, rules, _slots(outline), system)
    limits.check_lengths(pack)
    if system:
        try:
            check_system(shipped(pack.edition).with_house_rules(rules), system)
        except Refused as refusal:
            raise Refused(f"in system, {refusal}") from refusal
    if outline.version > 1:
        for key, fault in _beyond_the_vocabulary(pack).items():
            if key not in outline.carried_over:
                raise Refused(fault)
    return pack


def read(path: Path, upgrade: Upgrade) -> PackFile:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise Refused(f"it is larger than {_LARGEST // 2**20} MB.")
        return _parse(data, upgrade)
    except OSError as error:
        raise Refused(f"Could not read {path}: {cause_of(error)}.") from error
    except Refused as refusal:
        raise Refused(f"Could not read {path.name}: {refusal}") from refusal
