"""Finding where a gang file and the gang that is here parted."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from necrodesk.exchange.findings import Findings
from necrodesk.exchange.merging import merge
from necrodesk.model.roster import Gang


class Passage(Struct, frozen=True):
    """One time that the gang left here in a file, or came in one."""

    marks: tuple[str, ...]  # the file's trail
    arrived: bool
    games: int  # that the gang had finished here by then
    gang: Callable[[], Gang]


class Parting(Struct, frozen=True):
    gang: Gang
    games: int


def is_superseded(passages: Sequence[Passage], marks: Sequence[str]) -> bool:
    """A later file, which has all of this one in it, has come in already."""
    own = marks[-1:]
    return not any(each.marks[-1:] == tuple(own) for each in passages) and any(
        each.arrived and set(own) & set(each.marks) for each in passages
    )


def parting(passages: Sequence[Passage], marks: Sequence[str]) -> Parting | None:
    """The latest state that both sides have seen. `passages` has the oldest first."""
    shared = {each.marks[-1]: each for each in passages if each.marks and each.marks[-1] in marks}
    behind = {mark for each in shared.values() for mark in each.marks[:-1]}
    latest = [each for mark, each in shared.items() if mark not in behind]
    if not latest:
        return None
    gang = latest[0].gang()
    seen = set(latest[0].marks)
    for other in latest[1:]:
        # Two files crossed in the post, and each side has taken in the other's.
        common = [mark for mark in other.marks if mark in seen and mark in behind]
        earlier = parting([each for each in passages if each not in latest], common)
        gang = merge(earlier.gang, gang, other.gang(), Findings({})) if earlier else other.gang()
        seen |= set(other.marks)
    # A file that came in had not seen the games that were played here before it did.
    left = [each.games for each in shared.values() if not each.arrived]
    return Parting(gang, max(left, default=min(each.games for each in shared.values())))
