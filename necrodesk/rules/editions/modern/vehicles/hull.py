"""A vehicle's facings, its Hull Points, and being Wrecked."""

from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import ask_guest_figure, known_value
from necrodesk.rules.common.battle.state import full_wounds, wounds_left
from necrodesk.rules.common.battle.wounds import set_wounds_lost
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

STALLED = "stalled"
BLACKED_OUT = "blacked-out"
ROLL = "roll"  # the side of the Control dice, and so one way to be Wrecked

FRONT, SIDE, REAR = "Front", "Side", "Rear"
FACING_TICKS = {FRONT: "at-front", SIDE: "at-side", REAR: "at-rear"}  # by characteristic

_STALLED_MOVEMENT = 3  # what a Stalled vehicle that moves counts as having


def subject_vehicle(play: Play, cause: Cause) -> Model | None:
    """None if the subject is a fighter, or has left the battlefield since."""
    model = play.game.models[cause.fighter_id]
    return model if model.fighter.is_vehicle and model.on_battlefield else None


def halved(play: Play, inches: int) -> int:
    if settings.is_chosen(play, "half-movement", "down"):
        return inches // 2
    return (inches + 1) // 2


def speed_of(play: Play, model: Model) -> Asking[int]:
    if STALLED in model.conditions:
        return _STALLED_MOVEMENT
    return (yield from known_value(play, model.id, "M"))


def hull_left(play: Play, model_id: str) -> Asking[int]:
    if play.game.models[model_id].is_stand_in:
        yield from ask_guest_figure(play, model_id, "HP", "Hull Points, when whole", 3)
    return wounds_left(play, play.game.models[model_id])


def note_way(play: Play, model_id: str, way: str) -> None:
    """One more way in which it is Wrecked, and so one more roll for Lasting Damage."""
    play.update_model(model_id, wrecked_by=(*play.game.models[model_id].wrecked_by, way))


def lose_hull(play: Play, model_id: str, points: int, way: str) -> Asking[None]:
    """At none it stays on the table until `wreck_if_due`, since it may yet lose control."""
    had = yield from hull_left(play, model_id)
    left = max(0, had - points)
    set_wounds_lost(play, model_id, full_wounds(play, play.game.models[model_id]) - left)
    play.log_fighter(model_id, f"{counted(left, 'Hull Point')} left")
    if had and not left:
        note_way(play, model_id, way)


def wreck(play: Play, model_id: str, by: str) -> None:
    """`by` earns it. A crash of the driver's own making is nobody's deed."""
    model = play.game.models[model_id]
    is_anothers = by in play.game.models and by != model_id
    harm.set_status(play, model_id, "out_of_action", harm.Blame(by) if is_anothers else None)
    # If the players take this back, it needs a Hull Point to go on with.
    lost = min(model.wounds_lost, full_wounds(play, model) - 1)
    play.update_model(model_id, before_fall=(lost, model.ready))


def wreck_if_due(play: Play, model_id: str, by: str) -> None:
    model = play.game.models[model_id]
    if model.on_battlefield and model.wrecked_by:
        wreck(play, model_id, by)
