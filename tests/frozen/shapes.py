"""A checksum for each stored struct, since the frozen files do not use every field."""

import json
import zlib

import msgspec

from necrodesk.exchange.gang_file import StoredGangFile
from necrodesk.model.campaign import Campaign
from necrodesk.model.game import Game
from necrodesk.store import lean


def _without_the_list_of_kinds(schema):
    """So that a new kind of effect changes the shape of nothing that holds effects."""
    if isinstance(schema, list):
        return [_without_the_list_of_kinds(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("discriminator", {}).get("propertyName") == "do":
        return "any effect"
    return {key: _without_the_list_of_kinds(each) for key, each in schema.items()}


def _structs_within(kind, found):
    if isinstance(kind, msgspec.inspect.StructType):
        if kind.cls not in found:
            found.add(kind.cls)
            _structs_within([each.type for each in kind.fields], found)
    elif isinstance(kind, msgspec.inspect.Type):
        _structs_within(msgspec.structs.astuple(kind), found)
    elif isinstance(kind, list | tuple):
        for each in kind:
            _structs_within(each, found)
    return found


def _defaults_left_out():
    """A stored game lacks them, and a schema does not show them all."""
    found = {}
    structs = _structs_within(msgspec.inspect.type_info(Game), set())
    for struct in sorted(structs, key=lambda each: (each.__name__, each.__module__)):
        defaults = lean.defaults_of(struct).items()
        given = {name: each for name, each in defaults if each is not msgspec.NODEFAULT}
        key = f"defaults of {struct.__name__}"  # Namesakes share a checksum.
        found[key] = zlib.crc32(msgspec.json.encode(given, order="sorted"), found.get(key, 0))
    return found


def shapes():
    _, structs = msgspec.json.schema_components([Campaign, Game, StoredGangFile])
    found = {}
    for name, schema in sorted(structs.items()):
        fields = _without_the_list_of_kinds(schema["properties"])
        found[name] = zlib.crc32(json.dumps(fields, sort_keys=True).encode())
    return found | _defaults_left_out()
