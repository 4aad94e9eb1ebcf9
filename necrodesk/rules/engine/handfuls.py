"""Whether several rolls may be settled and thrown together."""

from necrodesk.rules.engine.modifiers import Modifiers


def handfuls(count: int, *all_modifiers: Modifiers) -> list[int]:
    """The sizes of the lots in which some like rolls are made.

    They go singly where a modifier is used up, or has a roll of its own, since it may then count
    for one and not for the next. A question for the table is asked once for the whole lot.
    """
    for modifiers in all_modifiers:
        for each in (*modifiers.each, *modifiers.pending):
            modifier = each.modifier
            if not modifier.is_reroll and (
                modifier.once_a
                or modifier.tests
                or modifier.rolls
                or (modifier.to == "damage" and modifier.dice)
            ):
                return [1] * count
    return [count] if count else []
