"""What a system adds to the menus of a gang and of a fighter, between games."""

from collections.abc import Callable

from msgspec import Struct

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play


class MenuEntry(Struct, frozen=True):
    words: str
    rule: Callable[[Play, str], str]  # given the gang's or the fighter's id


class RosterMenu(Struct, frozen=True):
    """A coded part, which a system's file names under `menus`."""

    for_gang: Callable[[Play, Gang], list[MenuEntry]] | None = None
    for_fighter: Callable[[Play, Fighter], list[MenuEntry]] | None = None


def _menus(play: Play) -> tuple[RosterMenu, ...]:
    system = system_of(play)
    return system.parts_named(system.menus, RosterMenu)


def gang_entries(play: Play, gang: Gang) -> list[MenuEntry]:
    entries = []
    for menu in _menus(play):
        if menu.for_gang:
            entries += menu.for_gang(play, gang)
    return entries


def fighter_entries(play: Play, fighter: Fighter) -> list[MenuEntry]:
    entries = []
    for menu in _menus(play):
        if menu.for_fighter:
            entries += menu.for_fighter(play, fighter)
    return entries
