"""What format 2 changes in the state that campaign systems keep."""

from typing import Any

Json = dict[str, Any]


def _upgrade_game(game: Json) -> None:
    # This task's key had the skill's name in it.
    work = game.get("work", {})
    records = {}
    for key, record in work.get("records", {}).items():
        record["key"] = record["key"].replace("/Inventor/", "/inventor/")
        records[key.replace("/Inventor/", "/inventor/")] = record
    work["records"] = records


def upgrade(kind: str, document: Json, campaign: Json | None) -> None:
    if kind == "game":
        _upgrade_game(document)
