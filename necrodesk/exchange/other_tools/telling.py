"""Which other tool a file is from. Each function gives nothing for a file that is from none."""

import re

from necrodesk.errors import Refused
from necrodesk.exchange import trees
from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.other_tools import (
    battlescribe,
    cards,
    gyrinx,
    munda_campaign,
    munda_cards,
    munda_roster,
    pages,
    typed_lists,
)
from necrodesk.exchange.other_tools.nodes import Node
from necrodesk.exchange.other_tools.pages import Page

_PAGE = re.compile(r"<(!doctype html|html|head|body|meta|div|table|h[1-6]|span)\b", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<(?:\w+:)?([A-Za-z_]\w*)")
_SIGNS_OF_A_TOOL = re.compile(r">\s*(?:Cr|Wil)\s*<|gyrinx|munda manager|n26-|print-gang", re.I)
_COPIED_PAGE = re.compile(r"R\s+Cr\s+St\s+W|Int\s+(Type\s+)?XP|Lasting Injuries & Notes", re.I)


def unpacked(data: bytes) -> bytes | None:
    """The text in a packed roster or a single-file web page."""
    if data.startswith(b"bplist") and b"WebMainResource" in data:
        raise Refused("it is a Safari web archive. Open it, select all, copy, and paste it here.")
    if pages.is_single_file(data):
        return pages.unpacked(data)
    if data.startswith(b"PK\x03\x04"):
        return battlescribe.packed_roster(data)
    return None


def from_json(document: object, name: str) -> list[GangEntry]:
    root = Node(document)
    if munda_campaign.is_export(root):
        return munda_campaign.read(root)
    for roster in (root.child("roster"), root):
        if roster.has("forces") or roster.has("gameSystemId"):
            return [battlescribe.read(roster, name)]
    return []


def _from_page(page: Page, name: str) -> list[GangEntry]:
    if munda_roster.is_page(page):
        return [munda_roster.read(page, name)]
    if munda_cards.is_page(page):
        return [munda_cards.read(page, name)]
    if gyrinx.is_page(page):
        return [gyrinx.read(page, name)]
    return []


def from_markup_of_a_page(markup: str, name: str) -> list[GangEntry]:
    if not _SIGNS_OF_A_TOOL.search(markup):
        return []
    page = pages.from_markup(markup)
    if found := _from_page(page, name):
        return found
    if "card-header" in markup and "¢" in markup and cards.statlines(page.lines):
        return [gyrinx.read(page, name)]  # Only its cards were copied.
    if "print-gang-cards" in markup or re.search(r"<title>[^<]{0,200}Munda Manager", markup):
        raise Refused(f"it is a Munda Manager page, with no fighters on it. {munda_roster.ADVICE}")
    if re.search(r'class="n26-|Gyrinx\s*</title>', markup):
        raise Refused(f"it is a Gyrinx page with no cards that can be read. {gyrinx.ADVICE}")
    return []


def from_markup(text: str, name: str) -> list[GangEntry]:
    first = _FIRST_TAG.search(re.sub(r"<!--.*?-->", "", text[:5000], flags=re.DOTALL))
    root = first[1] if first else ""
    if root == "roster" and re.search("battlescribe|gameSystem", text[:5000], re.IGNORECASE):
        return [battlescribe.read(Node(trees.root_of(text)), name)]
    if root == "campaign_data":
        return munda_campaign.read(Node(trees.root_of(text)))
    if root in ("catalogue", "gameSystem"):
        raise Refused("it is BattleScribe's game data. Save your roster as .ros or .rosz.")
    if not (_PAGE.match(text.lstrip()) or _PAGE.match(f"<{root}")):
        return []
    found = from_markup_of_a_page(text, name)
    if not found:
        raise Refused(
            "it is a web page, but no gang's page from Gyrinx or Munda Manager. Copy the list "
            "from it and paste that, or save the JSON or XML itself, not the page that shows it."
        )
    return found


def from_text(text: str, name: str) -> list[GangEntry]:
    if _COPIED_PAGE.search(text) and (found := _from_page(pages.from_text(text), name)):
        return found
    typed = typed_lists.read(text, name)
    return [typed] if typed else []
