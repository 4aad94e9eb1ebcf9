"""A game as JSON that leaves out every field which is at its default.

msgspec's `omit_defaults` goes by class, and a game holds the same classes as a gang, whose keys
other programs rely on. What is left out is read back from the structs, so a default can change
only with a migration that first writes the old one in.
"""

from functools import cache

import msgspec
from msgspec import NODEFAULT, Raw, Struct

from necrodesk.model.game import Game, Model
from necrodesk.model.roster import Fighter
from necrodesk.model.scenario import Scenario
from necrodesk.model.work import Record

# An action leaves nearly all of these as they were, so their JSON is kept by their identity.
# Each entry holds its value too, so that no other can come to have the same `id`.
_REUSED = (Model, Fighter, Scenario, Record)
_MOST_KEPT = 2000
_kept: dict[int, tuple[Struct, Raw]] = {}


@cache
def defaults_of(shape: type[Struct]) -> dict[str, object]:
    """For every field in order, by its name in JSON. A required one has `NODEFAULT`."""
    # `msgspec.structs.fields` would work out each field's type as well, which is slow.
    names, given = shape.__struct_encode_fields__, shape.__struct_defaults__
    required = [NODEFAULT] * (len(names) - len(given))
    defaults = [each.factory() if hasattr(each, "factory") else each for each in given]
    return dict(zip(names, [*required, *defaults], strict=True))


def _fields(value: Struct) -> dict[str, object]:
    config, defaults = value.__struct_config__, defaults_of(type(value))
    found: dict[str, object] = {}
    if config.tag_field:
        found[config.tag_field] = config.tag
    for (name, default), held in zip(defaults.items(), msgspec.structs.astuple(value), strict=True):
        if held != default:
            found[name] = _plain(held)
    return found


def _plain(value: object) -> object:
    if isinstance(value, str | int):
        return value
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, _REUSED):
        if id(value) not in _kept:
            _kept[id(value)] = value, Raw(msgspec.json.encode(_fields(value)))
        return _kept[id(value)][1]
    return _fields(value) if isinstance(value, Struct) else value


def encode(game: Game) -> str:
    if len(_kept) > _MOST_KEPT:
        _kept.clear()
    return msgspec.json.encode(_plain(game)).decode()
