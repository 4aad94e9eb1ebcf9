"""How much a file may hold. The manual states each of these."""

from collections import Counter

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.roster import Gang

LARGEST_FILE = 20 * 1024 * 1024  # packed or unpacked
MOST_FIGHTERS = 500
DEEPEST = 50
MOST_OF_ONE_ITEM = 99
LONGEST_LIST = 500
MOST_ENTRIES = 20_000  # all the gear, skills and injuries in a file
MOST_ROWS = 5_000
LONGEST_NAME = 200
LONGEST_TEXT = 50_000
MOST_GANGS = 50
_MOST_PARTS = 1_500_000

# Fields that hold a name or an id. So does any key, and any list of words but those below.
_NAMES = {"name", "label", "type", "type_name", "category", "gang", "campaign", "book", "owner"}
_IDS = {"id", "type_id", "source", "mark", "alignment", "variant", "skill", "side", "portrait"}
_LISTS_OF_SENTENCES = {"inferred", "next_game", "battlefield", "deployment"}
_UNLIMITED_LISTS = {"trail", "inferred"}  # Necrodesk adds to these itself.


def check_fighters(count: int) -> None:
    if count > MOST_FIGHTERS:
        raise Refused(f"it lists {count:,} fighters; {MOST_FIGHTERS} is the most.")


def too_much() -> Refused:
    return Refused("it holds far more than any gang needs.")


def check_crowding(text: str, marks: str) -> None:
    """Millions of tiny parts fit in 20 MB, and would take a minute to read."""
    if sum(map(text.count, marks)) > _MOST_PARTS:
        raise too_much()


def too_deep() -> Refused:
    return Refused(f"it is nested more than {DEEPEST} deep.")


def _check_length(text: str, most: int, what: str) -> None:
    if len(text) > most:
        start = " ".join(text[:30].split())
        raise Refused(f"it has {what} of over {most:,} characters: “{start}…”.")


def check_lengths(value: object, field: str = "") -> None:
    """Of every name, text and list in what a reader has made of a file, however deep."""
    if isinstance(value, str):
        if field in _NAMES or field in _IDS:
            _check_length(value, LONGEST_NAME, "a name")
        _check_length(value, LONGEST_TEXT, "a text")
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            check_lengths(getattr(value, name), name)
    elif isinstance(value, dict):
        for key, inner in value.items():
            check_lengths(key, "name")
            check_lengths(inner)
    elif isinstance(value, list | tuple):
        if len(value) > LONGEST_LIST and field not in _UNLIMITED_LISTS:
            raise Refused(f"it has a list of more than {LONGEST_LIST} things (“{field}”).")
        for inner in value:
            check_lengths(inner, field if field in _LISTS_OF_SENTENCES else "name")


def check_counts(gang: Gang) -> None:
    """For a gang that arrives whole. Other readers count as they go, with a `Tally`."""
    check_fighters(len(gang.fighters))
    lists = [("the Stash", gang.stash), *((each.name, each.items) for each in gang.fighters)]
    tally = Tally()
    for owner, items in lists:
        names: list[str] = []
        for name, count in Counter(item.name for item in items).items():
            tally.add(names, name, count, owner)
    for fighter in gang.fighters:
        for skill in fighter.skills:
            tally.add([], skill.name, 1, fighter.name)
        for injury in fighter.injuries:
            tally.add([], injury.name, 1, fighter.name)


class Tally:
    """Counts a file's entries as they are read, so that a huge one is refused at once."""

    def __init__(self) -> None:
        self._entries = 0

    def add(self, names: list[str], name: str, count: int, owner: str) -> None:
        if len(name) > LONGEST_NAME:
            raise Refused(f"{owner} has a name of over {LONGEST_NAME} characters: “{name[:30]}…”.")
        if count > MOST_OF_ONE_ITEM:
            raise Refused(f"{owner} has {count} of {name}; {MOST_OF_ONE_ITEM} is the most.")
        names += [name] * count
        self._entries += count
        if len(names) > LONGEST_LIST:
            raise Refused(f"{owner} has a list of more than {LONGEST_LIST} things.")
        if self._entries > MOST_ENTRIES:
            raise Refused(f"it lists more than {MOST_ENTRIES:,} items, skills and injuries.")
