"""How much a gang file may hold. The manual states each of these."""

from necrodesk.errors import Refused

LARGEST_FILE = 20 * 1024 * 1024  # packed or unpacked
MOST_FIGHTERS = 500
DEEPEST = 50
MOST_OF_ONE_ITEM = 99
LONGEST_LIST = 500
MOST_ENTRIES = 20_000  # all the gear, skills and injuries in a file
MOST_ROWS = 5_000
LONGEST_NAME = 200
MOST_GANGS = 50
_MOST_PARTS = 1_500_000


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
