"""A finished game sheds the tasks of its earlier rounds. Once released, this may never change."""

from necrodesk.store.migrations import Json


def upgrade(kind: str, document: Json, campaign: Json | None) -> None:
    """Nothing shows them once the game is over, and the History has their rolls."""
    if kind == "game" and document["stage"] == "finished":
        work = document["work"]
        work["records"] = {
            key: record
            for key, record in work["records"].items()
            if record["round"] >= document["round"]
        }
