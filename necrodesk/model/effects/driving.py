"""Effects on vehicles that have facings and Hull Points, on their passengers, and on riders."""

from necrodesk.model.base import Amount
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.needs import BATTLE, MODEL


class VehicleHit(BaseEffect, frozen=True, tag="vehicle-hit"):
    """One result of the damage tables. What is not given is rolled."""

    location: str = ""
    severity: str = ""

    access = "public"
    needs = MODEL
    needs_table = "location-dice"


class HullDamage(BaseEffect, frozen=True, tag="hull-damage"):
    """What a row of the damage tables does to the vehicle itself."""

    points: int = 0
    weapon: bool = False  # one is destroyed, or else one more Hull Point is lost
    handling: int = 0  # on its Handling tests, for the rest of the battle

    needs = MODEL
    needs_table = "location-dice"


class LoseControl(BaseEffect, frozen=True, tag="lose-control"):
    tested: bool = True  # it does so only if it fails a Handling test
    modifier: Amount | None = None

    access = "public"
    needs = MODEL
    needs_table = "control-dice"


class BlowUpWreck(BaseEffect, frozen=True, tag="blow-up-wreck"):
    """A wreck is removed, and has one more roll for Lasting Damage."""

    having: str  # the key of what makes it blow up
    after_the_last: Effects = ()  # once no such wreck is left

    needs = BATTLE


class Restart(BaseEffect, frozen=True, tag="restart"):
    needs = MODEL


class BurnOut(BaseEffect, frozen=True, tag="burn-out"):
    needs = MODEL


class VehicleFall(BaseEffect, frozen=True, tag="vehicle-fall"):
    needs = MODEL


class Collide(BaseEffect, frozen=True, tag="collide"):
    """The players say what the subject runs into, if anything."""

    how: str = ""  # it moves, in words
    speed: int = 0  # of the first vehicle in a chain. With none, it goes by its own Movement
    rams: bool = False
    tumbles: bool = False  # it hits things head-on, and takes no damage from them

    needs = MODEL


class ForPassengers(BaseEffect, frozen=True, tag="for-passengers"):
    """Some effects for each fighter who is on the subject."""

    effects: Effects
    exposed: bool = False  # only those outside a transport area
    prompt: str = ""  # a question that must first get a yes, if there is anybody

    needs = MODEL


class DriveOff(BaseEffect, frozen=True, tag="drive-off"):
    """Fighters who were attacking the subject may strike as it leaves."""

    needs = MODEL


class KnockDown(BaseEffect, frozen=True, tag="knock-down"):
    """A rider takes a hit that goes by how far it moved, and is then Pinned."""

    needs = MODEL
