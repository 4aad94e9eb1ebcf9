"""What the player has put right in imports, kept for every campaign on this computer."""

import msgspec

from necrodesk.desk import home
from necrodesk.exchange.layouts.remembered_columns import RememberedColumns

_SETTING = "import fixes"


class Remembered(msgspec.Struct):
    names: dict[str, str] = {}  # what was chosen, by each finding's `memory_key`
    columns: dict[str, RememberedColumns] = {}  # by a sheet's headings


def recall() -> Remembered:
    try:
        return msgspec.json.decode(home.settings().get(_SETTING, "{}"), type=Remembered)
    except msgspec.DecodeError:
        return Remembered()


def keep(remembered: Remembered) -> None:
    if remembered != recall():
        home.keep_settings(**{_SETTING: msgspec.json.encode(remembered).decode()})
