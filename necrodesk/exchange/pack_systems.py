"""The `[system]` of a pack file. It says only how it differs from the system that was copied."""

from typing import Any

import msgspec

from necrodesk.errors import Refused
from necrodesk.exchange.plain_values import Plain, in_words, plain_of
from necrodesk.model.system import SystemRules
from necrodesk.rules.own_systems.checking_parts import with_needed_settings
from necrodesk.rules.own_systems.copying import copy_of, edition_of, words_of
from necrodesk.rules.rulesets import check_pairing, find_system
from necrodesk.words import id_from


def _changes(value: msgspec.Struct, usual: msgspec.Struct) -> Plain:
    found = {}
    for field in value.__struct_fields__:
        own, other = getattr(value, field), getattr(usual, field)
        if own == other or own is None:
            continue
        is_section = isinstance(value, SystemRules) and isinstance(own, msgspec.Struct)
        found[field] = _changes(own, other) if is_section else plain_of(own)
    return found


def written(system: SystemRules) -> Plain:
    words = words_of(system)
    changes = _changes(system, copy_of(find_system(system.based_on), edition_of(system)))
    changes.pop("editions", None)
    return {"name": words.name, "about": words.about, "based_on": system.based_on} | changes


def _tables_in(value: object) -> list[Plain]:
    """Anything of another shape is left for msgspec to refuse."""
    if isinstance(value, dict):
        value = list(value.values())
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _fill_in(data: Plain) -> None:
    """What an author need not say."""
    calendar = data.get("calendar")
    phases = _tables_in(calendar.get("phases")) if isinstance(calendar, dict) else []
    events = [each.get("table") for each in _tables_in(data.get("events"))]
    tables = *_tables_in(events), *_tables_in(data.get("tables"))
    if isinstance(data.get("tables"), dict):
        for key, table in data["tables"].items():
            if isinstance(table, dict):
                table.setdefault("id", key)
    for entry in (*phases, *_tables_in(data.get("resources")), *tables):
        entry.setdefault("id", id_from(str(entry.get("name", ""))))
    for phase in phases:
        phase.setdefault("text", "")
    for territory in _tables_in(data.get("territories")):
        territory.setdefault("income", "0")
    for entry in (*tables, *_tables_in(data.get("territories"))):
        entry.setdefault("status", "house rule")


def _entry_at(data: Plain, error: msgspec.ValidationError) -> str:
    """The name of the innermost entry on the way to a fault, which msgspec gives only by place."""
    path = str(error).partition(" - at `$")[2].rstrip("`").replace("[", ".").replace("]", "")
    name = ""
    value: Any = data
    for step in filter(None, path.split(".")):
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict) and step in value:
            value = value[step]
        else:
            break
        if isinstance(value, dict) and isinstance(value.get("name"), str):
            name = value["name"]
    return name


def _converted(data: Plain) -> SystemRules:
    # msgspec would not say which of these is at fault, since they are listed by id.
    for section in ("territories", "tables"):
        if isinstance(data.get(section), dict):
            for key, entry in data[section].items():
                try:
                    msgspec.convert(data | {section: {key: entry}, "events": ()}, SystemRules)
                except msgspec.ValidationError as error:
                    if f"$.{section}[" in str(error):
                        fault = in_words(error).replace(f"{section}[...].", "")
                        raise Refused(f"in {section}, {key}: {fault}") from error
    try:
        return msgspec.convert(data, SystemRules)
    except msgspec.ValidationError as error:
        entry = _entry_at(data, error)
        raise Refused(f"in {entry}, {in_words(error)}" if entry else in_words(error)) from error


def read(given: Plain, edition: str) -> SystemRules:
    """Its shape is checked here. Whether it can be played is for `check_system` to say."""
    data = dict(given)
    name, about = data.pop("name", None), data.pop("about", "")
    if not isinstance(name, str) or not name.strip():
        raise Refused("in system, “name” is needed.")
    try:
        if not isinstance(about, str):
            raise Refused("“about” must be some words.")
        if not isinstance(data.get("based_on"), str):
            raise Refused("“based_on” is needed: the id of the system that it is a copy of.")
        if "editions" in data:
            raise Refused("“editions”: it is for the edition of its pack, and no other.")
        try:
            check_pairing(edition, data["based_on"])
        except Refused as refusal:
            raise Refused(f"“based_on”: {refusal}") from refusal
        _fill_in(data)
        whole = plain_of(copy_of(find_system(data["based_on"]), edition))
        whole["id"] = id_from(name)
        whole["editions"][edition] |= {"name": name, "about": about}
        for field, value in data.items():
            is_section = isinstance(value, dict) and field not in ("territories", "tables")
            usual = whole.get(field)
            whole[field] = usual | value if is_section and isinstance(usual, dict) else value
        return with_needed_settings(_converted(whole), find_system(data["based_on"]))
    except Refused as refusal:
        raise Refused(f"in system, {name[:80]}: {refusal}") from refusal
