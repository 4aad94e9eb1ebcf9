"""The campaign file."""

from necrodesk.store.campaign_file import CampaignFile, Stale
from necrodesk.store.documents import Document

__all__ = ["CampaignFile", "Document", "Stale"]
