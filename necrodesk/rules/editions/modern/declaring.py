"""All that is settled before a shot's dice: its target, the tests to fire, and every gun."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import targeting
from necrodesk.rules.common.attacks.arm import WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import (
    TWIN_GUNS,
    Attack,
    arms_of,
    second_sidearms,
    why_not_use,
)
from necrodesk.rules.common.attacks.circumstances import (
    aim,
    ticks_offered,
    ticks_on,
    turned_on,
)
from necrodesk.rules.common.attacks.declaring import (
    ask_ticks,
    choose_arm,
    choose_target,
    may_shoot,
    passes_target_priority,
)
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether

_CAREFUL_AIM = "careful-aim"
# What a gun that fires by itself shares with its owner's shot.
_OF_THE_TARGET = ("short", "beyond", "partial", "full", "engaged", "prone", "strays", "stood-still")


class Declaration(Struct, frozen=True):
    """One shot for each gun. There are none if the fighter may not fire."""

    shots: tuple[Shoot, ...] = ()
    # Those among whom a reckless burst is shared out, with the first shot's target first.
    eligible: tuple[str, ...] = ()


def _asked_afresh(play: Play, attack: Attack, shot: Shoot, prompt: str) -> Asking[Shoot]:
    """For a shot whose range and cover need not be those that were ticked."""
    asked = []
    for tick in ticks_offered(play, attack):
        is_of_the_target = tick.id in _OF_THE_TARGET and tick.id != "strays"
        if is_of_the_target or (tick.to_hit and not attack.arm.own_skill):
            asked.append(tick)
    kept = [each for each in shot.ticks if all(each != tick.id for tick in asked)]
    return replace(shot, ticks=(*kept, *(yield from ask_ticks(prompt, asked, shot.ticks))))


def aimed_anew(play: Play, attack: Attack, shot: Shoot, target_id: str) -> Asking[Shoot]:
    """Each target has modifiers of its own."""
    if target_id == shot.target:
        return shot
    if any(each.id == target_id for each in shot.others):
        return turned_on(shot, target_id)
    target = play.game.models[target_id]
    shot = replace(shot, target=target_id, ticks=tuple(sorted(ticks_on(target, shot.ticks))))
    if attack.arm.kind == "template":
        return shot
    anew = aim(play, attack.model, attack.arm, shot)
    return (yield from _asked_afresh(play, anew, shot, f"What holds for {target.name}?"))


def _is_same_range(first: WieldedProfile, second: WieldedProfile, ticks: tuple[str, ...]) -> bool:
    """Whether the range that was ticked for one gun must hold for the other."""
    short, long = (figure(first.profile.range_short) or 0, figure(first.profile.range_long) or 0)
    its_short = figure(second.profile.range_short) or 0
    its_long = figure(second.profile.range_long) or 0
    if second.kind == "template":
        return True
    if first.kind == "template":
        return False
    if "short" in ticks:
        return its_short >= short
    if "beyond" in ticks:
        return its_long <= long
    return its_short <= short and its_long >= long


def _second_gun(play: Play, attack: Attack) -> Asking[WieldedProfile | None]:
    others = second_sidearms(play, attack.model, attack.arm)
    if not others:
        play.warn(attack.model.id, "Has no second Sidearm to fire")
        return None
    return (yield from choose_arm("Twin Guns Blazing: which is the second gun?", others))


def _escorting_guns(play: Play, attack: Attack) -> list[WieldedProfile]:
    """Those that fire by themselves at whatever their owner does."""
    own = (arm for arm in arms_of(play, attack.model) if arm.own_skill and arm.id != attack.arm.id)
    return [arm for arm in own if not why_not_use(play, attack.model, arm)]


def guns_fired(play: Play, attack: Attack, shot: Shoot) -> Asking[list[WieldedProfile]]:
    """The weapon that was picked, and then each that is fired along with it."""
    guns = [attack.arm]
    if TWIN_GUNS in shot.ticks and (second := (yield from _second_gun(play, attack))):
        guns.append(second)
    if shot.target:
        guns += _escorting_guns(play, attack)
    return guns


def _second_sidearm(play: Play, attack: Attack, shot: Shoot) -> Asking[Shoot | None]:
    """The other half of Twin Guns Blazing."""
    model = attack.model
    arm = yield from _second_gun(play, attack)
    if arm is None:
        return None
    dice = shot.firepower if attack.arm.rapid_fire else arm.rapid_fire
    second = replace(shot, arm=arm.id, firepower=dice)
    target_id = shot.target
    if attack.modifiers("second-target").happens(usually=False):
        target_id = yield from choose_target(play, model, f"{arm.name}: at whom?", shot.target)
    its_attack = aim(play, model, arm, second)
    if target_id != shot.target:
        second = yield from aimed_anew(play, its_attack, second, target_id)
        return second if (yield from may_shoot(play, model, arm, second)) else None
    if _is_same_range(attack.arm, arm, shot.ticks):
        return second
    return (yield from _asked_afresh(play, its_attack, second, f"What holds for the {arm.name}?"))


def _escorting_shots(play: Play, attack: Attack, shot: Shoot) -> Asking[list[Shoot]]:
    model = attack.model
    ticks = tuple(each for each in shot.ticks if each in _OF_THE_TARGET)
    shots = []
    for arm in _escorting_guns(play, attack):
        own = Shoot(arm.id, shot.target, ticks, firepower=arm.rapid_fire)
        prompt = f"What holds for the {arm.name}?"
        shots.append((yield from _asked_afresh(play, aim(play, model, arm, own), own, prompt)))
    return shots


def declare(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Asking[Declaration]:
    attack = aim(play, model, arm, shot)
    eligible: list[str] = []
    if shot.target and targeting.is_reckless(attack):
        where = "in sight and in range"
        among = yield from targeting.eligible_targets(play, attack, shot.target, where)
        drawn = yield from targeting.drawn_target(play, among)
        eligible = [drawn, *(each for each in among if each != drawn)]
        shot = yield from aimed_anew(play, attack, shot, drawn)
        attack = aim(play, model, arm, shot)
    elif "not-nearest" in shot.ticks and not (yield from passes_target_priority(play, attack)):
        return Declaration()
    if not (yield from may_shoot(play, model, arm, shot)):
        return Declaration()
    # However many hit rolls follow, the aim is taken once.
    if arm.kind != "template" and (yield from whether(play, attack.modifiers(_CAREFUL_AIM), False)):
        shot = replace(shot, ticks=(*shot.ticks, _CAREFUL_AIM))
    shots = [shot]
    if TWIN_GUNS in shot.ticks:
        second = yield from _second_sidearm(play, attack, shot)
        if second:
            shots.append(second)
    if shot.target:
        shots += yield from _escorting_shots(play, attack, shot)
    return Declaration(tuple(shots), tuple(eligible))
