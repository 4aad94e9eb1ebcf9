"""A Hanger-on whose fee buys only so many uses, each of which rigs one dice."""

import re

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster import hiring
from necrodesk.rules.common.roster.menus import MenuEntry
from necrodesk.rules.engine import agenda, off_the_table
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play


def _service(play: Play, fighter: Fighter) -> Bearing | None:
    """Its `set` is what the dice becomes, and its `add` the uses that a fee buys."""
    gang_id = play.gang_of(fighter.id).id
    return next(iter(off_the_table.of_card(play, gang_id, fighter, "rigged-dice")), None)


def _used(play: Play, fighter_id: str) -> int:
    return calendar.member(play, play.gang_of(fighter_id).id).tallies.get(f"uses/{fighter_id}", 0)


def _note_used(play: Play, fighter_id: str, count: int) -> None:
    gang_id = play.gang_of(fighter_id).id
    tallies = calendar.member(play, gang_id).tallies | {f"uses/{fighter_id}": count}
    calendar.update_member(play, gang_id, tallies=tallies)


@command("rig-a-dice")
def rig_a_dice(play: Play, fighter_id: str) -> str:
    fighter, used = play.fighter(fighter_id), _used(play, fighter_id)
    service = _service(play, fighter)
    if service is None or used >= service.modifier.add:
        raise Refused(f"{fighter.name} has no use left.")
    _note_used(play, fighter_id, used + 1)
    left = service.modifier.add - used - 1
    text = f"{service.name}: one D6 is a {service.modifier.set}. {left} left"
    play.log_fighter(fighter_id, text)
    return f"Use {service.name}"


class Rigging(Struct, frozen=True):
    """An offer to make one dice of a waiting roll show this face."""

    words: str
    fighter_id: str
    face: int


def riggings(play: Play, due: agenda.Due) -> list[Rigging]:
    """For a gang's own roll of plain D6, before or after a battle."""
    game, gang, ask = play.game_in_hand, play.gangs.get(due.heading.gang_id), due.ask
    if not (game and gang and game.stage in ("prebattle", "postgame")):
        return []
    if not isinstance(ask, RollAsk) or ask.symbols or not re.match(r"\d*D6(?!\d)", ask.dice):
        return []
    found = []
    for fighter in gang.at_home:
        service = _service(play, fighter)
        if service and (left := service.modifier.add - _used(play, fighter.id)) > 0:
            face = service.modifier.set or 0
            found.append(Rigging(f"{service.name}: a {face} ({left} left)", fighter.id, face))
    return found


def answer_rigged(play: Play, fighter_id: str, ticket: str, given: Answer) -> str:
    label = rig_a_dice(play, fighter_id)
    agenda.answer(play, ticket, given)
    return label


@command("renew-retainer")
def renew(play: Play, fighter_id: str) -> str:
    fighter = play.fighter(fighter_id)
    hiring.charge(play, play.gang_of(fighter_id).id, fighter.base_cost, "Paid again", fighter.name)
    _note_used(play, fighter_id, 0)
    return f"Pay {fighter.name} again"


def menu_entries(play: Play, fighter: Fighter) -> list[MenuEntry]:
    service = _service(play, fighter) if fighter.on_roster else None
    if service is None:
        return []
    left = service.modifier.add - _used(play, fighter.id)
    if left > 0:
        return [MenuEntry(f"Use {service.name} ({left} left)", rig_a_dice)]
    return [MenuEntry(f"Pay {fighter.base_cost} credits for more {service.name}", renew)]
