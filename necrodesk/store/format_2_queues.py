"""Format 1 numbered each worklist's queued tasks. Format 2 gives each an id that it keeps."""

import re
from typing import Any

_NUMBER = re.compile(r"(?<![^/ ])queued/(?=\d+(#|$))")


def rekeyed(key: str, owner_id: str) -> str:
    """A task's key, or a ticket. Only the number and its owner together are unique."""
    return _NUMBER.sub(lambda _: f"queued/{owner_id}-", key)


def upgrade(kind: str, document: dict[str, Any], campaign: dict[str, Any] | None) -> None:
    work = document.get("work")
    if not work:
        return
    work.pop("serial", None)
    for queued in work.get("queue", []):
        queued["id"] = f"{document['id']}-{queued.pop('serial')}"
    records = list(work.get("records", {}).values())
    for record in records:
        record["key"] = rekeyed(record["key"], document["id"])
    work["records"] = {record["key"]: record for record in records}
