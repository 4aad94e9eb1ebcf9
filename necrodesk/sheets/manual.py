"""The pages of docs/, and which of them explains a tab. A link is `page.md` or `page.md#anchor`."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.campaign import Campaign
from necrodesk.packs.reading import resource

INDEX = "index.md"


class _OwnPages(Struct, frozen=True, forbid_unknown_fields=True):
    """Of one edition or system."""

    page: str
    tabs: dict[str, str] = {}


class _Signposts(Struct, frozen=True, forbid_unknown_fields=True):
    tabs: dict[str, str]
    editions: dict[str, _OwnPages]
    systems: dict[str, _OwnPages]


@cache
def _signposts() -> _Signposts:
    return msgspec.convert(tomllib.loads(resource("manual.toml").read_text("utf-8")), _Signposts)


def folder() -> Path:
    """The wheel has the pages inside the package, and a checkout has them beside it."""
    package = Path(__file__).parents[1]
    inside = package / "docs"
    return inside if inside.is_dir() else package.parent / "docs"


def text_of(page: str) -> str:
    try:
        return (folder() / page).read_text("utf-8")
    except OSError as error:
        raise Refused(f"This copy of Necrodesk lacks the manual's page {page}.") from error


def title_of(page: str) -> str:
    return text_of(page).partition("\n")[0].removeprefix("# ")


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that a link works there and in the window."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def pages_with(words: str) -> list[str]:
    """Those that have every word. Any with the words in its title comes first."""
    listed = re.findall(r"\]\(([\w-]+\.md)", text_of(INDEX))
    wanted = words.casefold().split()
    found = []
    for page in dict.fromkeys([INDEX, *listed]):
        text = text_of(page).casefold()
        if all(word in text for word in wanted):
            found.append(page)
    return sorted(found, key=lambda page: " ".join(wanted) not in title_of(page).casefold())


def _own(campaign: Campaign) -> list[_OwnPages]:
    """Its system's, then its edition's. A group's own system has those of its original."""
    signposts = _signposts()
    both = signposts.systems.get(campaign.system), signposts.editions.get(campaign.edition)
    return [each for each in both if each]


def link_for(tab: str, campaign: Campaign) -> str:
    for own in _own(campaign):
        if tab in own.tabs:
            return own.tabs[tab]
    return _signposts().tabs[tab]


def pages_beside(tab: str, campaign: Campaign) -> list[str]:
    """The tab's general page, and those of the campaign's system and edition."""
    general = _signposts().tabs[tab].partition("#")[0]
    return [general, *(own.page for own in _own(campaign))]
