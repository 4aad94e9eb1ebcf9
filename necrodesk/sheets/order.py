"""What can be printed, of whom, and on what. The window and the command line both order this way.

Every launch imports this module, so it imports none of the sheets themselves.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from necrodesk.sheets.card import Card
    from necrodesk.sheets.document import Document
    from necrodesk.sheets.gang_card import GangCard

Layout = Literal["cards", "gang", "roster", "reference", "blank", "game", "report", "bulletin"]
Who = Literal["all", "crew", "changed", "chosen"]

LAYOUTS: dict[Layout, str] = {
    "cards": "Fighter cards",
    "gang": "Gang card",
    "roster": "Roster sheet",
    "reference": "Reference sheet",
    "blank": "Blank cards",
    "game": "Game sheet",
    "report": "Battle report",
    "bulletin": "Campaign bulletin",
}
OF_FIGHTERS: tuple[Layout, ...] = ("cards", "roster", "reference")
OF_GANGS: tuple[Layout, ...] = (*OF_FIGHTERS, "gang")
OF_A_GAME: tuple[Layout, ...] = ("game", "report")


class Order(NamedTuple):
    """The game, if one is needed, is the one in hand."""

    layout: Layout = "cards"
    gang_ids: tuple[str, ...] = ()
    who: Who = "all"
    chosen: frozenset[str] = frozenset()  # fighters' ids
    scenario_id: str = ""  # for a game sheet, when no game has settled it


class Setup(NamedTuple):
    paper: str = "A4"
    size: str = "standard"  # of a card
    saving_ink: bool = False


class Printout(NamedTuple):
    title: str
    date: str
    cards: Sequence["Card"] = ()
    documents: Sequence["Document"] = ()
    fills_page: bool = False  # with copies of its one card
    gang_cards: Sequence["GangCard"] = ()
    portraits: Mapping[str, bytes] = {}  # by the ids that the cards have
