"""Format 2 notes on each game the edition and the system that it is played by."""

from typing import Any


def upgrade(kind: str, document: dict[str, Any], campaign: dict[str, Any] | None) -> None:
    if kind == "game" and campaign is not None:
        document["edition"] = campaign["edition"]
        document["system"] = campaign["system"]
