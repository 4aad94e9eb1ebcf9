"""The handlers of vehicles' effects, which are imported when the first of them is carried out."""

from functools import cache

from necrodesk.model import effects
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.handlers import Handlers, handles
from necrodesk.rules.engine.play import Play


@cache
def _handlers() -> Handlers:
    from necrodesk.rules.editions.modern.vehicles import (
        collisions,
        control,
        damage,
        passengers,
        restarting,
    )

    return Handlers((collisions, control, damage, passengers, restarting))


def _carry_out(play: Play, effect: effects.BaseEffect, cause: Cause) -> Asking[None] | None:
    return _handlers().by_kind[type(effect)].run(play, effect, cause)


_BLOW_UP = handles(effects.BlowUpWreck)(_carry_out)
_BOARD = handles(effects.Board)(_carry_out)
_BURN_OUT = handles(effects.BurnOut)(_carry_out)
_COLLIDE = handles(effects.Collide)(_carry_out)
_DRIVE_OFF = handles(effects.DriveOff)(_carry_out)
_FALL = handles(effects.VehicleFall)(_carry_out)
_FOR_PASSENGERS = handles(effects.ForPassengers)(_carry_out)
_HIT = handles(effects.VehicleHit)(_carry_out)
_HULL_DAMAGE = handles(effects.HullDamage)(_carry_out)
_LOSE_CONTROL = handles(effects.LoseControl)(_carry_out)
_RESTART = handles(effects.Restart)(_carry_out)
_UNLOAD = handles(effects.Unload)(_carry_out)
