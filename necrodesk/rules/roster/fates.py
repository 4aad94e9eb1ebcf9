"""Leaving the roster, what goes with a fighter, and coming back."""

from typing import Literal

from necrodesk.errors import Refused
from necrodesk.model.roster import FighterStatus
from necrodesk.rules.play import Play
from necrodesk.rules.roster.gear import STASH, carried, give_up, receive


def start_afresh(play: Play, fighter_id: str, status: FighterStatus) -> None:
    """Whatever went with the old status is dropped."""
    play.update_fighter(
        fighter_id, status=status, captor="", labouring=False, recovering_from=(), critical=False
    )


def end_recovery(play: Play, fighter_id: str) -> None:
    if play.fighter(fighter_id).status == "recovery":
        play.update_fighter(fighter_id, status="active", recovering_from=())
        play.tell(fighter_id, "Back from Recovery")


def leave_roster(
    play: Play, fighter_id: str, status: Literal["dead", "retired"], gang_keeps_gear: bool = False
) -> None:
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    start_afresh(play, fighter_id, status)
    play.update_fighter(fighter_id, convalescing=False, starving=False)
    if fighter.category == "pet":
        for item in carried(play, gang.id, fighter.owner_id):
            if item.pet_id == fighter_id:
                give_up(play, gang.id, fighter.owner_id, item.id)
                play.update_fighter(fighter_id, leash=item)
    elif gang_keeps_gear:
        play.update_fighter(
            fighter_id, items=tuple(i for i in fighter.items if i.kind == "upgrade")
        )
        for item in fighter.items:
            if item.kind != "upgrade":
                receive(play, gang.id, STASH, item)
    else:
        for pet in gang.roster:
            if pet.owner_id == fighter_id:
                play.update_fighter(pet.id, status="retired")
                play.tell(pet.id, "Lost with its owner")


def rejoin_roster(play: Play, fighter_id: str) -> None:
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    owned = not fighter.owner_id or play.fighter(fighter.owner_id).on_roster
    if fighter.category == "pet" and not (owned and fighter.leash):
        raise Refused(
            f"{fighter.name} has no owner to return to. Bring its owner back, or buy another."
        )
    play.update_fighter(fighter_id, status="active", leash=None)
    if fighter.leash:
        receive(play, gang.id, fighter.owner_id, fighter.leash)
    for item in fighter.items:
        if item.pet_id:
            play.update_fighter(item.pet_id, status="active")
