"""Intrigues in words, and which of them may be named."""

import re

from necrodesk.model.campaign import HistoryLine
from necrodesk.model.game import Game, Side
from necrodesk.rules.common.campaign import intrigues
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.document import Block, Column, Grid, section
from necrodesk.words import listed

_ROWS_FOR_CLAIMS = 6
_SHOWN = re.compile("the Intrigue “([^”]+)”")  # how the History says that one is shown


def claims_in_words(side: Side) -> str:
    """One that was never claimed stays a secret, even afterwards."""
    return listed(each.intrigue.name for each in side.intrigues if each.intrigue and each.claimed)


def claims_to_write_in(play: Play) -> list[Block]:
    """For the game sheet, which both players see, and so names no card."""
    if not intrigues.deck(play):
        return []
    columns = [
        Column("Gang"),
        Column("Card", "figure"),
        Column("Intrigue", share=2),
        Column("Notes"),
    ]
    return section("Intrigues claimed", Grid(columns, [], _ROWS_FOR_CLAIMS, boxed=True))


def secret_again(lines: list[HistoryLine], games: list[Game]) -> set[str]:
    """The names of those that were shown, but only in steps that have been undone."""
    found = (_SHOWN.search(each.text) for each in lines if each.undone)
    hands = (side.intrigues for game in games for side in game.sides)
    shown = {e.intrigue.name for hand in hands for e in hand if e.intrigue and not e.is_secret}
    return {match[1] for match in found if match} - shown
