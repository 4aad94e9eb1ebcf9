"""Dice that were typed for a queued task, but not yet entered, follow it to its new key."""

import json
from typing import TYPE_CHECKING

from necrodesk.store.format_2_queues import rekeyed

if TYPE_CHECKING:
    from sqlite_utils import Database


def upgrade_tables(db: "Database") -> None:
    campaign_id = db.execute("SELECT max(id) FROM documents WHERE kind = 'campaign'").fetchone()[0]
    window = db.table("window")
    for row in list(window.rows_where("key = 'drafts' AND json_valid(value)")):
        drafts = {}
        for key, draft in json.loads(row["value"]).items():
            owner_id = key.partition(" ")[0] or campaign_id
            drafts[rekeyed(key, owner_id)] = draft
        window.update("drafts", {"value": json.dumps(drafts)})
