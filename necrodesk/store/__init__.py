"""The campaign file and its backups."""

from necrodesk.store.campaign_file import CampaignFile, Handover, Trace
from necrodesk.store.documents import Document
from necrodesk.store.trouble import Lost, Replaced, Stale, Unwritable

__all__ = [
    "CampaignFile",
    "Document",
    "Handover",
    "Lost",
    "Replaced",
    "Stale",
    "Trace",
    "Unwritable",
]
