"""A vehicle's Passenger Operated weapons, which all the friends aboard it share."""

from necrodesk.model.game import Model
from necrodesk.model.roster import Fighter, Item
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.engine.play import Play


def is_for_passengers(vehicle: Fighter, item: Item) -> bool:
    hardpoint = vehicle.hardpoint_of(item) if item.on_hardpoint else None
    return hardpoint is not None and hardpoint.operator == "passenger"


def within_reach(play: Play, model: Model) -> list[Item]:
    """Those of a friendly vehicle that the fighter is on, with what is fitted to them."""
    vehicle = play.game.models.get(model.aboard)
    if vehicle is None or vehicle.gang_id != model.gang_id:
        return []
    items = vehicle.fighter.items
    guns = {item.id for item in items if is_for_passengers(vehicle.fighter, item)}
    return [item for item in items if item.id in guns or item.fitted_to in guns]


def _use(play: Play, weapon: Item) -> str:
    """How `Game.used` notes that it has been fired in this round."""
    return f"passenger-gun/{weapon.id}/{play.game.round}"


def note_fired(play: Play, model: Model, arm: WieldedProfile) -> None:
    if arm.weapon and arm.weapon in within_reach(play, model):
        play.update_game(used=(*play.game.used, _use(play, arm.weapon)))


def was_fired(play: Play, model: Model, arm: WieldedProfile) -> bool:
    return bool(model.aboard and arm.weapon and _use(play, arm.weapon) in play.game.used)


def _copy_ammo(play: Play, guns: list[Item], source: Model, to: Model) -> None:
    """The id of a magazine, or of an arm, starts with its item's."""
    ids = {item.id for item in guns}

    def merged(own: tuple[str, ...], shared: tuple[str, ...]) -> tuple[str, ...]:
        kept = (each for each in own if each.partition("/")[0] not in ids)
        return (*kept, *(each for each in shared if each.partition("/")[0] in ids))

    play.update_model(
        to.id,
        empty_weapons=merged(to.empty_weapons, source.empty_weapons),
        spent_ammo=merged(to.spent_ammo, source.spent_ammo),
    )


def share_ammo(play: Play, model_id: str) -> None:
    """A gun that one passenger has emptied or loaded is so for the vehicle and all aboard it."""
    model = play.game.models[model_id]
    if guns := within_reach(play, model):
        for other in play.game.force(model.gang_id):
            if model.aboard in (other.id, other.aboard):
                _copy_ammo(play, guns, model, other)


def take_up(play: Play, model_id: str) -> None:
    """A new passenger finds the guns as they were left."""
    model = play.game.models[model_id]
    if guns := within_reach(play, model):
        _copy_ammo(play, guns, play.game.models[model.aboard], model)


def leave_behind(play: Play, model_id: str) -> None:
    model = play.game.models[model_id]
    if guns := within_reach(play, model):
        _copy_ammo(play, guns, Model(model.fighter, model.gang_id), model)
