"""Where a system's own code can add to the Campaign tab.

That tab is drawn at launch, so these parts are kept apart from a system's other features.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct

from necrodesk.model.roads import Roads
from necrodesk.model.roster import Gang
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play


class Setting(Struct, frozen=True):
    """A choice in the Arbitrator's calendar."""

    id: str
    name: str
    options: dict[str, str]  # the name of each, by id
    chosen: str
    change: Callable[[Play, str], None]


class Command(Struct, frozen=True):
    """An entry in the Arbitrator's menu: either a rule and its arguments, or a further menu."""

    words: str
    rule: Callable[..., str] | None = None
    arguments: tuple[str, ...] = ()
    submenu: tuple["Command", ...] = ()


class CalendarFeature:
    """A coded part that a system lists under `calendar.features`."""

    def headline(self, play: Play) -> str:
        """Shown after the cycle and the phase."""
        return ""

    def announcement(self, play: Play) -> str:
        """For the History, as a cycle begins."""
        return ""

    def news(self, play: Play) -> Iterable[str]:
        return ()

    def verdict(self, play: Play) -> Iterable[str]:
        """Follows the Triumphs, once the campaign is over."""
        return ()

    def warnings(self, play: Play) -> Iterable[str]:
        return ()

    def flags(self, play: Play, gang_id: str) -> Iterable[str]:
        """Shown beside a gang in the standings."""
        return ()

    def roads(self, play: Play) -> Roads | None:
        """For a map, where the Territories are roads."""
        return None

    def measure(self, play: Play, gang: Gang, name: str) -> int | None:
        """A gang's figure for a Triumph, if that is one of this part's."""
        return None

    def settings(self, play: Play) -> Iterable[Setting]:
        return ()

    def commands(self, play: Play) -> Iterable[Command]:
        return ()


def calendar_features(play: Play) -> tuple[CalendarFeature, ...]:
    system = system_of(play)
    return system.parts_named(system.calendar.features, CalendarFeature)
