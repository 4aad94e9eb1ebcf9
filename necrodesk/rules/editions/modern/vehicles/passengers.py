"""Fighters on a vehicle. They stay in the tracker's list, since they still activate."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import (
    Board,
    Check,
    DriveOff,
    Effect,
    Fall,
    ForPassengers,
    Hit,
    Reaction,
    SetStatus,
    Unload,
)
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import passenger_guns
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.state import done_by, others_present
from necrodesk.rules.common.vehicles.passengers import passengers_of, who_is_trapped
from necrodesk.rules.editions.modern.vehicles import hull
from necrodesk.rules.engine.asking import YES, Asking, choose, pick_any, yes_or_no
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

# Where a passenger is. Each is a condition.
_EXPOSED, _IN_THE_BED, _CAGED = "hanging-on", "aboard", "embarked"
_PLACES = {_IN_THE_BED: "transport bed", _CAGED: "transport cage", _EXPOSED: "hull"}

_HOLD_ON = Check("I", failed=(Board(), Fall()), purpose="footing")
_IN_A_WRECKED_CAGE = Hit("the wreck", strength=4)


def get_off(play: Play, model_id: str) -> None:
    passenger_guns.leave_behind(play, model_id)
    play.update_model(model_id, aboard="")
    for place in _PLACES:
        harm.end_condition(play, model_id, place)


def abandon(play: Play, vehicle: Model) -> None:
    """Its crew flees. The vehicle stays where it is, and so do its passengers."""
    for each in passengers_of(play, vehicle):
        get_off(play, each.id)
    harm.flee(play, vehicle.id)


def jolt(play: Play, vehicle: Model) -> None:
    """Each passenger outside a transport area tests not to fall."""
    for each in passengers_of(play, vehicle):
        if _EXPOSED in each.conditions:
            play.queue(Cause(f"Holding on to {vehicle.name}", fighter_id=each.id), _HOLD_ON)


def _why_not_embark(play: Play, model: Model, vehicle: Model, seats: int) -> str:
    barred = done_by(play, model).modifiers("embarking").ignored_by
    if barred or model.fighter.category == "brute":
        return f"{barred or 'A Brute'}: may not embark"
    inside = sum(_CAGED in each.conditions for each in passengers_of(play, vehicle))
    return f"It holds only {seats}" if inside >= seats else ""


def _places_on(play: Play, model: Model, vehicle: Model) -> list[Option]:
    def option(place: str, warning: str = "") -> Option:
        words = f"{vehicle.name}: {_PLACES[place]}"
        return Option(f"{vehicle.id}/{place}", words, warning=warning)

    carrying = done_by(play, vehicle)
    options = []
    if carrying.modifiers("carrying").happens(usually=vehicle.is_stand_in):
        options.append(option(_IN_THE_BED))
    seats = carrying.modifiers("seats").number(0)
    if seats and vehicle.gang_id == model.gang_id:
        options.append(option(_CAGED, _why_not_embark(play, model, vehicle, seats)))
    return [*options, option(_EXPOSED)]


@handles(Board)
def _board(play: Play, effect: Board, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if model.aboard:
        get_off(play, model.id)
        return
    vehicles = [each for each in others_present(play.game, model) if each.fighter.is_vehicle]
    vehicles.sort(key=lambda each: each.gang_id != model.gang_id)
    options = [option for each in vehicles for option in _places_on(play, model, each)]
    if not options or not model.on_battlefield:
        play.warn(model.id, "There is no vehicle to get on")
        return
    picked = yield from choose("transport", "Where?", options, options[0].id)
    chosen = next(each for each in options if each.id == picked)
    if chosen.warning:
        play.warn(model.id, chosen.warning)
    vehicle_id, _, place = picked.rpartition("/")
    play.update_model(model.id, aboard=vehicle_id)
    passenger_guns.take_up(play, model.id)
    harm.give_condition(play, model, place)
    play.log_fighter(model.id, f"On {chosen.label}")


@handles(ForPassengers)
def _for_passengers(play: Play, effect: ForPassengers, cause: Cause) -> Asking[None]:
    found = passengers_of(play, play.game.models[cause.fighter_id])
    if effect.exposed:
        found = [each for each in found if _EXPOSED in each.conditions]
    if not found:
        return
    if effect.prompt and not (yield from yes_or_no("question", effect.prompt, default=YES)):
        return
    for each in found:
        play.queue(Cause(cause.name, fighter_id=each.id, by=cause.by), *effect.effects)


def _thrown_clear(play: Play, wreck: Model) -> Effect:
    """The least falling hit, or a harder one from a vehicle that was Mobile."""
    fall = play.pack.edition.falls[0]
    more = int(hull.STALLED not in wreck.conditions)
    hit = Hit("the wreck", fall.strength + more, fall.ap - more, fall.damage + more)
    return Check("I", failed=(SetStatus("pinned"), hit), purpose="footing")


@handles(Unload)
def _unload(play: Play, effect: Unload, cause: Cause) -> Asking[None]:
    wreck = play.game.models[cause.fighter_id]
    passengers = passengers_of(play, wreck)
    caged = [each for each in passengers if _CAGED in each.conditions]
    trapped = yield from who_is_trapped(play, caged, "The others are placed Prone, and take a hit.")
    for each in passengers:
        get_off(play, each.id)
        thrown = Cause("Thrown from the wreck", fighter_id=each.id)
        if each.id in trapped:
            harm.set_status(play, each.id, "out_of_action")
        elif each in caged:
            play.queue(thrown, SetStatus("pinned"), _IN_A_WRECKED_CAGE)
        else:
            play.log_fighter(each.id, 'Is placed within 2" of the wreck')
            play.queue(thrown, _thrown_clear(play, wreck))


@handles(DriveOff)
def _drive_off(play: Play, effect: DriveOff, cause: Cause) -> Asking[None]:
    vehicle = play.game.models[cause.fighter_id]
    able = []
    for each in others_present(play.game, vehicle):
        if each.gang_id != vehicle.gang_id and each.standing and not each.fighter.is_vehicle:
            able.append(each)
    prompt = f'Who was fighting {vehicle.name} from within 1"?'
    detail = "Each who passes an Initiative test makes Reaction attacks."
    picked = yield from pick_any("foes", prompt, model_options(play, able), (), detail)
    for model_id in picked:
        strikes = Check("I", passed=(Reaction(vehicle.id),))
        play.queue(Cause("Reaction attacks", fighter_id=model_id), strikes)
    play.log_fighter(vehicle.id, "Drives off")
