"""What alliances, Hangers-on and hunting rigs add to the menus of the Gangs tab."""

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign import alliances, calendar
from necrodesk.rules.common.roster.hunting_parties import glitches
from necrodesk.rules.common.roster.menus import MenuEntry
from necrodesk.rules.common.sidelines import retainers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step import allying, rigs


def for_gang(play: Play, gang: Gang) -> list[MenuEntry]:
    if gang.guest:
        return []
    if ally := alliances.ally_of(play, gang.id):
        return [MenuEntry(f"Test the alliance with {ally.name}", allying.strain_alliance)]
    if not alliances.are_in_use(play):
        return []
    return [MenuEntry("Make an alliance…", allying.seek_ally)]


def for_fighter(play: Play, fighter: Fighter) -> list[MenuEntry]:
    entries = retainers.menu_entries(play, fighter)
    if fighter.on_roster and glitches(fighter) and calendar.phase(play).rests:
        words = f"Clear all glitches, for {rigs.REPAIR_PRICE} credits"
        entries.append(MenuEntry(words, rigs.repair))
    return entries
