"""A model's Blast grenades, and priming one that something else delivers, as a bomb rat does."""

from msgspec.structs import replace

from necrodesk.model.effects import PrimeGrenade
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of, why_not_use
from necrodesk.rules.common.attacks.blasts import blast_cause
from necrodesk.rules.common.attacks.declaring import choose_arm
from necrodesk.rules.editions.n26.attacks import ammunition
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_GRENADE = "family:grenade"


def blast_grenades(play: Play, model: Model) -> list[WieldedProfile]:
    """Those that it could throw now."""
    found = []
    for arm in arms_of(play, model):
        is_a_grenade = any(each.key == _GRENADE for each in arm.abilities)
        if is_a_grenade and arm.kind == "blast" and not why_not_use(play, model, arm):
            found.append(arm)
    return found


@handles(PrimeGrenade)
def _prime_grenade(play: Play, effect: PrimeGrenade, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    grenades = blast_grenades(play, model)
    if not grenades:
        play.warn(model.id, "Has no Blast grenade left")
        return
    grenade = yield from choose_arm("With which grenade?", grenades)
    blast = blast_cause(play, model, grenade).blast
    yield from ammunition.spend(play, Attack(play, model, grenade), ammunition.Volley())
    yield from apply(play, effect.effects, replace(cause, blast=blast))
