"""Intrigues in words, and which of them may be named."""

from necrodesk.model.game import Side
from necrodesk.words import listed


def claims_in_words(side: Side) -> str:
    """One that was never claimed stays a secret, even afterwards."""
    return listed(each.intrigue.name for each in side.intrigues if each.intrigue and each.claimed)


def shown_intrigues(side: Side) -> set[str]:
    """The names of those that are no secret."""
    return {each.intrigue.name for each in side.intrigues if each.intrigue and not each.is_secret}
