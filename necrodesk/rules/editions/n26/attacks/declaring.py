"""All that is settled before a shot's dice: its action, its target, and every other gun."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Action, Shoot
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.rules.common.attacks import targeting
from necrodesk.rules.common.attacks.arm import WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import Attack, arms_of, find_arm, why_not_use
from necrodesk.rules.common.attacks.circumstances import aim, ticks_offered
from necrodesk.rules.common.attacks.declaring import (
    ask_ticks,
    choose_arm,
    choose_target,
    may_shoot,
    passes_target_priority,
)
from necrodesk.rules.common.battle.action_budget import usual_action
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.editions.n26.attacks.saves import COVER, SHORT
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.play import Play

AIMED, COMBI, FIRE_ALL, TWO_GUNS, SPREAD = "aimed", "combi", "fire-all", "two-guns", "spread"
BEYOND, NOT_NEAREST = "beyond", "not-nearest"
ALONGSIDE = "alongside"  # the fact that it is a further gun of a shot that was declared already
_OF_THE_TARGET = (SHORT, BEYOND, COVER, "strays", "stood-still")
_HELD_BACK = "none"


def _is_braced(attack: Attack) -> bool:
    return attack.modifiers("bracing").happens(usually=False)


def action_for(play: Play, model: Model, shot: Shoot) -> Action:
    arm = find_arm(play, model, shot.arm)
    if FIRE_ALL in shot.ticks or arm is None:
        return usual_action(play, "fire-all" if arm else "shoot")
    attack = aim(play, model, arm, shot)
    if _is_braced(attack):
        return usual_action(play, "braced-shot")
    if AIMED in shot.ticks:
        return usual_action(play, "aimed-shot")
    earlier = [f"after:{each.reason}" for each in model.actions_taken]
    is_free = attack.modifiers("free-shot", facts=earlier).happens(usually=False)
    action = usual_action(play, "shoot")
    return replace(action, takes="Free") if is_free else action


def _loaded_guns(play: Play, model: Model) -> list[WieldedProfile]:
    guns = (arm for arm in arms_of(play, model) if arm.shoots)
    return [arm for arm in guns if not why_not_use(play, model, arm)]


def _may_be_paired(play: Play, model: Model, arm: WieldedProfile, name: str, tick: str) -> bool:
    return aim(play, model, arm, Shoot(arm.id, ticks=(tick,))).modifiers(name).happens(False)


def _partners(play: Play, model: Model, arm: WieldedProfile, tick: str) -> list[WieldedProfile]:
    """Those that could be fired with this one: its other half, or else a second weapon."""
    name = "both-halves" if tick == COMBI else "second-gun"
    found = []
    for other in _loaded_guns(play, model):
        is_its_half = other.weapon == arm.weapon
        is_a_candidate = other.id != arm.id and is_its_half == (tick == COMBI)
        if is_a_candidate and _may_be_paired(play, model, other, name, tick):
            found.append(other)
    return found


def suits_a_shot(play: Play, model: Model, arm: WieldedProfile, target_id: str, tick: Tick) -> bool:
    if tick.id == SHORT:
        return figure(arm.profile.range_short) is not None
    if tick.id == AIMED:
        attack = aim(play, model, arm, Shoot(arm.id))
        return attack.modifiers("aiming").happens() and not (arm.own_skill or _is_braced(attack))
    if tick.id in (COMBI, TWO_GUNS):
        return bool(_partners(play, model, arm, tick.id))
    if tick.id == FIRE_ALL:
        return model.fighter.is_vehicle and len(_other_weapons(play, model, arm)) > 0
    if tick.id == SPREAD:
        target = play.game.models.get(target_id)
        is_in_a_combat = target is not None and bool(foes_of(play, target))
        return is_in_a_combat or walks(Attack(play, model, arm))
    return True


def walks(attack: Attack) -> bool:
    """Whether the firer may give the hits of a burst to several enemies."""
    return attack.modifiers("walking-fire").happens(usually=False)


def _other_weapons(play: Play, model: Model, arm: WieldedProfile) -> list[list[WieldedProfile]]:
    """The loaded profiles of each."""
    found: dict[str, list[WieldedProfile]] = {}
    for other in _loaded_guns(play, model):
        if other.weapon and other.weapon != arm.weapon:
            found.setdefault(other.weapon.id, []).append(other)
    return list(found.values())


def _with_own_ticks(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Asking[Shoot]:
    """Its range and its target's cover need not be those of the first gun."""
    offered = ticks_offered(play, aim(play, model, arm, shot))
    asked = [each for each in offered if each.id in _OF_THE_TARGET]
    kept = [each for each in shot.ticks if each not in _OF_THE_TARGET]
    name = play.game.models[shot.target].name if shot.target else "its target"
    prompt = f"{arm.name} at {name}: what holds?"
    return replace(shot, ticks=(*kept, *(yield from ask_ticks(prompt, asked, shot.ticks))))


def _further_shot(
    play: Play, model: Model, arm: WieldedProfile, first: Shoot, has_own_target: bool
) -> Asking[Shoot]:
    target_id = first.target
    if has_own_target:
        target_id = yield from choose_target(
            play, model, f"{arm.name}: at whom?", target_id or None
        )
    kept = _OF_THE_TARGET if arm.own_skill else (*_OF_THE_TARGET, AIMED, COMBI, TWO_GUNS)
    ticks = (*(each for each in first.ticks if each in kept), ALONGSIDE)
    shot = Shoot(arm.id, target_id, ticks, firepower=arm.rapid_fire)
    return (yield from _with_own_ticks(play, model, arm, shot))


def _one_of(profiles: list[WieldedProfile]) -> Asking[WieldedProfile | None]:
    options = [*(Option(arm.id, arm.name) for arm in profiles), Option(_HELD_BACK, "Not this one")]
    picked = yield from choose("gun", "What fires next?", options, profiles[0].id)
    return next((arm for arm in profiles if arm.id == picked), None)


def further_shots(
    play: Play, model: Model, arm: WieldedProfile, shot: Shoot
) -> Asking[list[Shoot]]:
    """One for each gun that is fired along with this one. Every target is declared now."""
    if ALONGSIDE in shot.ticks:
        return []
    shots = []
    for tick in (COMBI, TWO_GUNS):
        if tick in shot.ticks and (partners := _partners(play, model, arm, tick)):
            second = yield from choose_arm("Which is fired as well?", partners)
            shots.append((yield from _further_shot(play, model, second, shot, tick == TWO_GUNS)))
    for profiles in _other_weapons(play, model, arm):
        if FIRE_ALL in shot.ticks or profiles[0].own_skill:
            gun = yield from _one_of(profiles)
            if gun:
                shots.append((yield from _further_shot(play, model, gun, shot, True)))
    return shots


def declare(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Asking[Shoot | None]:
    """The shot at its real target, or None if the model may not take it."""
    attack = aim(play, model, arm, shot)
    if NOT_NEAREST in shot.ticks and not (yield from passes_target_priority(play, attack)):
        return None
    if not (yield from may_shoot(play, model, arm, shot)):
        return None
    if not shot.target or not targeting.is_reckless(attack):
        return shot
    where = 'in sight, in range and within 6" of the target'
    among = yield from targeting.eligible_targets(play, attack, shot.target, where)
    drawn = yield from targeting.drawn_target(play, among)
    if drawn == shot.target:
        return shot
    return (yield from _with_own_ticks(play, model, arm, replace(shot, target=drawn)))
