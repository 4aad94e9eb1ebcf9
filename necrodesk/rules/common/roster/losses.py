"""Gear that fate takes off a fighter's card, and putting it back."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.roster import Departure, Fighter, Item, Loss
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.body import is_body_part
from necrodesk.rules.engine.play import Play


def loose_gear(play: Play, fighter: Fighter) -> list[Item]:
    """All that could be taken off the fighter."""
    return [item for item in fighter.items if not is_body_part(play, fighter, item)]


def _put_in_stash(play: Play, gang_id: str, items: tuple[Item, ...], as_booty: bool) -> None:
    together = {item.id for item in items}
    stashed = []
    for item in items:
        fitted_to = item.fitted_to if item.fitted_to in together else ""
        paid = 0 if as_booty else item.paid
        stashed.append(replace(item, fitted_to=fitted_to, paid=paid, left_out_of=()))
        if item.pet_id:
            play.update_fighter(item.pet_id, owner_id=gear.STASH)
    play.update_gang(gang_id, stash=(*play.gangs[gang_id].stash, *stashed))


def lose_gear(
    play: Play, fighter_id: str, items: Iterable[Item], reason: str, to_stash_of: str = ""
) -> None:
    """With no gang's Stash to go to, it is gone."""
    fighter, lost = play.fighter(fighter_id), tuple(items)
    if not lost:
        return
    captor = "" if to_stash_of == play.gang_of(fighter_id).id else to_stash_of
    loss = Loss(
        play.new_id(),
        reason,
        lost,
        positions=tuple(map(fighter.items.index, lost)),
        stashed=bool(to_stash_of),
        captor=captor,
        on_leaving=not fighter.on_roster,
    )
    kept = tuple(item for item in fighter.items if item not in lost)
    play.update_fighter(fighter_id, items=kept, losses=(*fighter.losses, loss))
    if to_stash_of:
        _put_in_stash(play, to_stash_of, lost, as_booty=bool(captor))


def strip(play: Play, fighter_id: str, to_stash_of: str = "") -> None:
    """A captor takes all that comes off. A pet is not with its owner, so it is safe."""
    items = [item for item in loose_gear(play, play.fighter(fighter_id)) if item.kind != "pet"]
    lose_gear(play, fighter_id, items, "Gear lost in captivity", to_stash_of)


def _take_from_stash(play: Play, gang_id: str, item_id: str) -> None:
    """Whatever has been fitted to it since stays behind."""
    left = []
    for item in play.gangs[gang_id].stash:
        if item.id != item_id:
            left.append(replace(item, fitted_to="") if item.fitted_to == item_id else item)
    play.update_gang(gang_id, stash=tuple(left))


def _reclaim(play: Play, fighter_id: str, item: Item, loss: Loss) -> str:
    """Takes the item from where it went, or else says why it cannot."""
    if not loss.stashed:
        return ""
    holder = loss.captor or play.gang_of(fighter_id).id
    if holder not in play.gangs:
        return f"{item.name} stays with a gang that is not in this campaign"
    found = gear.find_item(play, holder, item.id)
    if found is None:
        return f"{item.name} has been sold or lost since, and does not come back"
    bearer = found[0]
    if bearer == gear.STASH:
        _take_from_stash(play, holder, item.id)
        return ""
    return f"{item.name} has gone to {play.fighter(bearer).name} since, and stays there"


def _fallen_in_the_stash(play: Play, fighter_id: str, item: Item) -> Fighter | None:
    """The pet that this item stands for. If it ever returns, it should be to this owner."""
    for pet in play.gang_of(fighter_id).fallen:
        if pet.id == item.pet_id and pet.leash and pet.owner_id == gear.STASH:
            return pet
    return None


def _refitted(play: Play, fighter: Fighter, item: Item, items: tuple[Item, ...]) -> Item:
    """Its weapon, or an equipment set that it was left out of, may have gone meanwhile."""
    sets = tuple(name for name in item.left_out_of if name in fighter.sets)
    item = replace(item, left_out_of=sets)
    return gear.fitted(play, item, items) if item.fitted_to else item


def take_back_loss(play: Play, fighter_id: str, loss: Loss) -> None:
    """What was done with the gear since then stands, and the player is warned of it."""
    fighter, shortfalls = play.fighter(fighter_id), []
    items, returned = list(fighter.items), []
    for position, item in zip(loss.positions, loss.items, strict=False):
        if any(each.id == item.id for each in fighter.items):
            continue
        if pet := _fallen_in_the_stash(play, fighter_id, item):
            departure = replace(pet.departure or Departure(), leash_position=position)
            play.update_fighter(pet.id, owner_id=fighter_id, leash=item, departure=departure)
            shortfalls.append(f"{pet.name} is {pet.status}, and has not come back")
            continue
        if shortfall := _reclaim(play, fighter_id, item, loss):
            shortfalls.append(shortfall)
            continue
        items.insert(position - len(shortfalls), item)
        returned.append(item)
        if item.pet_id:
            play.update_fighter(item.pet_id, owner_id=fighter_id)
    card = tuple(items)
    play.update_fighter(
        fighter_id,
        items=tuple(_refitted(play, fighter, i, card) if i in returned else i for i in card),
        losses=tuple(each for each in fighter.losses if each.id != loss.id),
    )
    if shortfalls:
        play.warn(fighter_id, ". ".join(shortfalls))
