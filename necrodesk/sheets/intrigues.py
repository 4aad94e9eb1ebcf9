"""Intrigues in words, and which of them may be named."""

import re

from necrodesk.model.campaign import HistoryLine
from necrodesk.model.game import Game, Side
from necrodesk.words import listed

_SHOWN = re.compile("the Intrigue “([^”]+)”")  # how the History says that one is shown


def claims_in_words(side: Side) -> str:
    """One that was never claimed stays a secret, even afterwards."""
    return listed(each.intrigue.name for each in side.intrigues if each.intrigue and each.claimed)


def secret_again(lines: list[HistoryLine], games: list[Game]) -> set[str]:
    """The names of those that were shown, but only in steps that have been undone."""
    found = (_SHOWN.search(each.text) for each in lines if each.undone)
    hands = (side.intrigues for game in games for side in game.sides)
    shown = {e.intrigue.name for hand in hands for e in hand if e.intrigue and not e.is_secret}
    return {match[1] for match in found if match} - shown
