"""Leaving the roster, and what goes with a fighter."""

from typing import Literal

from necrodesk.rules.play import Play
from necrodesk.rules.roster.gear import STASH, receive


def leave_roster(
    play: Play, fighter_id: str, status: Literal["dead", "retired"], gang_keeps_gear: bool = False
) -> None:
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    play.update_fighter(fighter_id, status=status, captor="")
    if fighter.owner_id:
        items = play.fighter(fighter.owner_id).items
        play.update_fighter(
            fighter.owner_id, items=tuple(i for i in items if i.pet_id != fighter_id)
        )
    elif fighter.category == "pet":
        play.update_gang(gang.id, stash=tuple(i for i in gang.stash if i.pet_id != fighter_id))
    elif gang_keeps_gear:
        play.update_fighter(fighter_id, items=())
        for item in fighter.items:
            receive(play, gang.id, STASH, item)
    else:
        for pet in gang.roster:
            if pet.owner_id == fighter_id:
                play.update_fighter(pet.id, status="retired")
                play.tell(pet.id, "Lost with its owner")
