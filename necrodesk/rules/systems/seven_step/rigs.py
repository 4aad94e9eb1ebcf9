"""Suit Evolution: a Spyrer spends kills on a Power Boost, or on clearing its glitches."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.game import Job
from necrodesk.model.roster import Fighter, Item
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster import gear, hiring
from necrodesk.rules.common.roster.armour import armour_save
from necrodesk.rules.common.roster.evolving import with_room
from necrodesk.rules.common.roster.hunting_parties import (
    AUGMENTATION,
    glitches,
    kill_count,
    levels_gained,
    systems,
)
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, roll_on
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

KILLS_TO_EVOLVE = 4
REPAIR_PRICE = 100
_BOOST = "power boost"  # the category of the upgrades that record them
_BEST_SAVE = "2+"
_ARMOUR, _ARMOUR_VALUE, _AUGMENTATION_VALUE = "thickened-armour", 15, 20
# By the id of a row of the table: the characteristics that it can better, and its value.
_BETTERS = {
    "combat-neuroware": (("WS", "BS"), 20),
    "heightened-reactions": (("I",), 10),
    "improved-motive-power": (("M",), 10),
}


def _augmentation(play: Play, fighter: Fighter) -> Asking[Item]:
    """It is fitted to its system, and so goes wherever that does."""
    name = "Hunting Rig Augmentation"
    boost = Item(name, "upgrade", play.new_id(), AUGMENTATION, _BOOST, _AUGMENTATION_VALUE)
    options = {}
    for each in systems(fighter):
        gained = counted(levels_gained(fighter, each), "level")
        options[each.id] = Option(each.id, each.name, f"{gained} gained")
    if not options:
        return boost
    detail = "Type its new profile from the book, under More… on the Gangs tab."
    chosen = yield from choose("system", "What goes up a level?", options.values(), None, detail)
    return replace(boost, name=f"Augmentation: {options[chosen].label}", fitted_to=chosen)


def _boost(play: Play, fighter: Fighter) -> Asking[Item]:
    """One that would pass its cap is an Augmentation instead."""
    row = yield from roll_on(play.pack.edition.tables["power-boosts"])
    keys, value = _BETTERS.get(row.id, ((), 0))
    if options := with_room(play, fighter, keys):
        key = yield from choose("better", "Which is 1 better?", options)
        name = f"{row.name} ({key})"
        return Item(name, "upgrade", play.new_id(), category=_BOOST, value=value, changes={key: 1})
    if row.id == _ARMOUR and armour_save(fighter.items)[0] != _BEST_SAVE:
        return Item(
            row.name, "upgrade", play.new_id(), category=_BOOST, value=_ARMOUR_VALUE, save="+1"
        )
    return (yield from _augmentation(play, fighter))


def _clear(play: Play, fighter: Fighter) -> None:
    for glitch in glitches(fighter):
        remove_injury(play, fighter.id, glitch.id, "cleared")


def evolve(play: Play, gang_id: str, fighter_id: str) -> Asking[None]:
    """A post-battle action, which may be repeated while there are kills to spend."""
    has_acted = False
    while kill_count(fighter := play.fighter(fighter_id)) >= KILLS_TO_EVOLVE:
        options = [
            Option("boost", "Roll a Power Boost"),
            Option("clear", "Clear all glitches", barred="" if glitches(fighter) else "Has none"),
            Option(NOBODY, "Keep the kills"),
        ]
        detail = f"Kill Count {kill_count(fighter)}. Either costs {KILLS_TO_EVOLVE}."
        chosen = yield from choose("evolution", "Suit Evolution", options, NOBODY, detail)
        if chosen == NOBODY:
            break
        has_acted = True
        play.update_fighter(fighter_id, kills_spent=fighter.kills_spent + KILLS_TO_EVOLVE)
        if chosen == "clear":
            _clear(play, fighter)
        else:
            boost = yield from _boost(play, fighter)
            gear.receive(play, gang_id, fighter_id, boost)
            play.log_fighter(fighter_id, f"{boost.name}, +{boost.value} value")
    if has_acted:
        play.update_side(gang_id, jobs=(*play.game.side(gang_id).jobs, Job("repair", fighter_id)))
    else:
        play.log("Keeps the kills")


@command("repair-rig")
def repair(play: Play, fighter_id: str) -> str:
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    if not glitches(fighter):
        raise Refused(f"{fighter.name} has no glitches.")
    if not calendar.phase(play).rests:
        raise Refused("Credits clear glitches only in Downtime.")
    hiring.charge(play, gang.id, REPAIR_PRICE, "Glitches cleared", fighter.name)
    _clear(play, fighter)
    return f"Clear {fighter.name}'s glitches"
