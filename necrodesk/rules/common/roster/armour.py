"""How an item's save is written, and the one figure that a card shows for it all."""

import re

from necrodesk.model.roster import Item

NO_SAVE = 7
SUIT = re.compile(r"(\d)\+(?: \((\d)\+ (.*)\))?")  # 4+ (3+ front)
FIXED = re.compile(r"(\d)\+ (field|unmodifiable)")
BONUS = re.compile(r"\+(\d)(?: (front)| \(.*\))?")


def armour_save(items: tuple[Item, ...]) -> tuple[str, str]:
    """The save against an ordinary hit from behind, and its working. A field is no armour."""
    suits, fixed, bonuses = (
        [found for item in items if (found := form.fullmatch(item.save))]
        for form in (SUIT, FIXED, BONUS)
    )
    bonus = sum(int(each[1]) for each in bonuses if not each[2])
    worn = min((int(each[1]) for each in suits), default=NO_SAVE) - bonus
    need = max(2, min([worn, *(int(each[1]) for each in fixed if each[2] != "field")]))
    working = "\n".join(f"{item.name}: {item.save}" for item in items if item.save)
    return f"{need}+" if need < NO_SAVE else "-", working or "No armour"
