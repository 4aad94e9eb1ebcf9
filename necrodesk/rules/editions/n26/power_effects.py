"""What only powers and their Perils do."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import EmptyWeapons, Hurl, RollToHit, SetStatus, Shoot
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.battle.engagement import engage, release
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.editions.n26.attacks import hit_roll
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.effects import apply, model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play

_NO_WEAPON = WeaponProfile("", "-", "-", "-", "-", "-", "-", "-", "-", ())
_NOTHING, _TERRAIN, _EDGE = "nothing", "terrain", "edge"


@handles(RollToHit)
def _roll_to_hit(play: Play, effect: RollToHit, cause: Cause) -> Asking[None]:
    doer = play.game.models[cause.by or cause.fighter_id]
    target = play.game.models[cause.fighter_id]
    arm = WieldedProfile(cause.name, cause.name, _NO_WEAPON, ())
    (face,) = yield from hit_roll.roll_to_hit(play, aim(play, doer, arm, Shoot("", target.id)), 0)
    play.log_fighter(doer.id, f"{'Hits' if face.passed else 'Misses'} {target.name}")
    if face.passed:
        yield from apply(play, effect.passed, cause)


@handles(Hurl)
def _hurl(play: Play, effect: Hurl, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if reason := Occasion(play, target_id=model.id).modifiers("push").ignored_by:
        play.log_fighter(model.id, f"{reason}: is not moved")
        return
    inches = yield from roll("inches", effect.prompt, effect.dice)
    play.log_fighter(model.id, f'{effect.prompt}: {inches}"')
    if model.status == "engaged":
        release(play, model.id)
        play.update_model(model.id, status="active")
    options = [Option(_NOTHING, "Nothing"), Option(_TERRAIN, "Terrain, or a Vehicle")]
    if effect.at_an_edge:
        options.append(Option(_EDGE, "An edge"))
    fighters = [each for each in others_present(play.game, model) if not each.fighter.is_vehicle]
    options += model_options(play, fighters)
    prompt = f'What stops {model.name}, within {inches}"?'
    struck = yield from choose("struck", prompt, options, _NOTHING)
    if struck == _EDGE:
        play.queue(cause, *effect.at_an_edge)
    elif struck != _NOTHING:
        play.queue(cause, *effect.impact)
    other = play.game.models.get(struck)
    if other is None:
        return
    effects = effect.impact
    if other.gang_id == model.gang_id or "seriously_injured" in (other.status, model.status):
        effects = (SetStatus("pinned"), *effects)
    else:
        engage(play, model.id, other.id)
    play.queue(replace(cause, fighter_id=other.id), *effects)


@handles(EmptyWeapons)
def _empty_weapons(play: Play, effect: EmptyWeapons, cause: Cause) -> None:
    model = play.game.models[cause.fighter_id]
    if not Occasion(play, model.gang_id, model.id).modifiers("running-out").happens():
        return
    for arm in arms_of(play, model):
        is_loaded = arm.magazine and arm.magazine not in model.empty_weapons
        if is_loaded and any(map(arm.has, effect.traits)):
            run_out(play, model.id, arm)
