"""How rule data names some kinds of fighter."""

from collections.abc import Collection

from necrodesk.model.roster import Fighter


def is_any(fighter: Fighter, kinds: Collection[str]) -> bool:
    """Each kind is a category or a subtype."""
    return fighter.category in kinds or any(each in kinds for each in fighter.subtypes)
