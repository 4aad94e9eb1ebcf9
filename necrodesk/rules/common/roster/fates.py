"""Leaving the roster, what goes with a fighter, and coming back.

Whatever is lost with a fighter stays on the card, so only what moved has to be put back.
"""

from typing import Literal

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import FieldOf
from necrodesk.model.roster import Departure, Fighter, FighterStatus, Item, Payment
from necrodesk.rules.common.campaign.resources import resource_called, set_resource
from necrodesk.rules.common.roster import format_1, gear
from necrodesk.rules.common.roster.kinds import is_any
from necrodesk.rules.common.roster.losses import loose_gear, lose_gear, take_back_loss
from necrodesk.rules.common.roster.promotions import undo_succession
from necrodesk.rules.common.roster.standing import change_status, start_afresh, status_before
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.vehicles.parts import with_the_vehicle
from necrodesk.rules.engine.going_back import go_back_for
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

Fate = Literal["dead", "retired"]


def end_recovery(play: Play, fighter_id: str) -> None:
    if play.fighter(fighter_id).status == "recovery":
        play.update_fighter(fighter_id, status="active", recovering_from=())
        play.log_fighter(fighter_id, "Back from Recovery")


def keeps_its_gear(play: Play, fighter: Fighter) -> bool:
    """Its gear leaves the roster with it."""
    kinds = system_of(play).casualties.keep_their_gear
    return gear.brings_own_gear(play, fighter.id) or is_any(fighter, kinds)


def bequest(play: Play, fighter: Fighter) -> list[Item]:
    """What the gang can have of a fighter who has left."""
    if keeps_its_gear(play, fighter):
        return []
    items = loose_gear(play, fighter)
    if fighter.status == "dead":
        buried = system_of(play).casualties.lost_with_the_dead
        return [item for item in items if item.category not in buried]
    return items


def _pets_lost_with(play: Play, owner: Fighter) -> list[Fighter]:
    on_card = {item.pet_id for item in owner.items}
    return [each for each in play.gang_of(owner.id).fallen if each.id in on_card]


def _bring_back_pets(play: Play, owner: Fighter) -> None:
    for pet in _pets_lost_with(play, owner):
        change_status(play, pet.id, status_before(pet))


def stash_gear(play: Play, fighter_id: str) -> None:
    """Of a fighter who has left."""
    fighter = play.fighter(fighter_id)
    _bring_back_pets(play, fighter)
    lose_gear(
        play,
        fighter_id,
        bequest(play, fighter),
        "Gear left to the gang",
        play.gang_of(fighter_id).id,
    )


def _slip_the_leash(play: Play, pet: Fighter) -> None:
    gang_id = play.gang_of(pet.id).id
    for position, item in enumerate(gear.carried(play, gang_id, pet.owner_id)):
        if item.pet_id == pet.id:
            gear.give_up(play, gang_id, pet.owner_id, item.id)
            play.update_fighter(pet.id, leash=item)
            note_departure(play, pet.id, leash_position=position)


def leave_roster(play: Play, fighter_id: str, status: Fate, gang_keeps_gear: bool = False) -> None:
    fighter = play.fighter(fighter_id)
    start_afresh(play, fighter_id, status)
    if not fighter.on_roster:
        return
    play.update_fighter(fighter_id, departure=Departure())
    if fighter.category == "pet":
        _slip_the_leash(play, fighter)
    elif gang_keeps_gear:
        stash_gear(play, fighter_id)
    elif fighter.driven:  # A vehicle always outlasts its crew.
        gang_id = play.gang_of(fighter_id).id
        lose_gear(play, fighter_id, with_the_vehicle(fighter), "Vehicle left to the gang", gang_id)
    kept = {item.pet_id for item in play.fighter(fighter_id).items}
    for pet in play.gang_of(fighter_id).roster:
        if pet.id in kept:
            start_afresh(play, pet.id, "retired")
            play.log_fighter(pet.id, "Lost with its owner")


def note_departure(play: Play, fighter_id: str, **facts: FieldOf[Departure]) -> None:
    """Adds to the record of a fighter who has just left. The names are `Departure`'s fields."""
    departure = play.fighter(fighter_id).departure or Departure()
    play.update_fighter(fighter_id, departure=replace(departure, **facts))


def _return_to_owner(play: Play, pet: Fighter) -> None:
    owner = play.fighter(pet.owner_id) if pet.owner_id else None
    if owner and not owner.on_roster:
        raise Refused(f"{pet.name} has no owner to return to. Bring {owner.name} back first.")
    if pet.leash is None:
        if pet.departure is None:  # It was sold. With a departure, it never had an owner.
            raise Refused(f"{pet.name} has no owner to return to. Buy another.")
        return
    gang_id = play.gang_of(pet.id).id
    items = list(gear.carried(play, gang_id, pet.owner_id))
    items.insert(pet.departure.leash_position if pet.departure else len(items), pet.leash)
    gear.set_carried(play, gang_id, pet.owner_id, tuple(items))


def _repay(play: Play, fighter: Fighter, payment: Payment) -> list[str]:
    gang = play.gangs.get(payment.captor or play.gang_of(fighter.id).id)
    if gang is None:
        play.warn(fighter.id, "The price stays with a gang that is not in this campaign")
        return []
    if gang.guest:
        return []
    if payment.credits:
        price = counted(payment.credits, "credit")
        play.pay_in(gang.id, -payment.credits, f"Gave back {price} for {fighter.name}")
        return [f"{gang.name} gives back {price}"]
    news = []
    for resource_id, count in payment.resources.items():
        resource, held = resource_called(play, resource_id), gang.resource(resource_id)
        if count > held:
            play.warn(
                fighter.id, f"{gang.name} has used the {resource.name}, and cannot give it back"
            )
        else:
            set_resource(play, gang.id, resource_id, held - count)
            news.append(f"{gang.name} gives back {resource.counted(count)}")
    return news


def _retire_second_self(play: Play, fighter_id: str) -> list[str]:
    """A convert or a Spawn is the same person under another id."""
    for gang in play.gangs.values():
        for other in gang.roster:
            if other.id == fighter_id:
                leave_roster(play, other.id, "retired", gang_keeps_gear=True)
                return [f"The {other.type_name} {other.name} leaves {gang.name}"]
    return []


def rejoin_roster(play: Play, fighter_id: str, status: FighterStatus) -> list[str]:
    """Takes back a death or a retirement, with all that came of it.

    Says what else changed, and warns of whatever could not be put back.
    """
    return back_on_the_roster(play, fighter_id, status) + go_back_for(play, fighter_id)


def back_on_the_roster(play: Play, fighter_id: str, status: FighterStatus) -> list[str]:
    """As `rejoin_roster`, but any game that has gone on without the fighter stays as it is."""
    fighter, news = play.fighter(fighter_id), []
    if fighter.category == "pet":
        _return_to_owner(play, fighter)
    change_status(play, fighter_id, status)
    play.update_fighter(fighter_id, departure=None, leash=None)
    _bring_back_pets(play, fighter)
    for loss in reversed(fighter.losses):
        if loss.on_leaving:
            take_back_loss(play, fighter_id, loss)
    if departure := fighter.departure:
        if departure.payment:
            news += _repay(play, fighter, departure.payment)
        news += _retire_second_self(play, departure.became)
    else:
        format_1.after_rejoining(play, fighter_id)
    if fighter.category == "leader":
        news += undo_succession(play, fighter)
    return news
