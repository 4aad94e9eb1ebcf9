"""A checksum for each stored struct, since the frozen files do not use every field."""

import json
import zlib

import msgspec

from necrodesk.exchange.gang_file import GangFile
from necrodesk.model.campaign import Campaign
from necrodesk.model.game import Game


def shapes():
    _, structs = msgspec.json.schema_components([Campaign, Game, GangFile])
    return {
        name: zlib.crc32(json.dumps(schema["properties"], sort_keys=True).encode())
        for name, schema in sorted(structs.items())
    }
