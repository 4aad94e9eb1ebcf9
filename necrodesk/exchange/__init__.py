"""Gangs in and out of files. Formats are told apart by content, never by name."""

from pathlib import Path

from necrodesk.errors import Refused
from necrodesk.exchange.building import Imported, build_gang
from necrodesk.exchange.text import read_json
from necrodesk.exchange.yaktribe import read_yaktribe
from necrodesk.rules.play import Play

__all__ = ["Imported", "read_gang"]


def read_gang(play: Play, path: Path) -> Imported:
    try:
        return build_gang(play, read_yaktribe(read_json(path)))
    except Refused as error:
        raise Refused(f"{path.name} was not read: {error}") from error
