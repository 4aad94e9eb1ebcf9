"""The questions and the tests that come before a shot's dice."""

from msgspec.structs import replace

from necrodesk.model.asks import PASS, ChoiceAsk, Option
from necrodesk.model.effects import Shoot
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import targeting
from necrodesk.rules.common.attacks.arm import WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import (
    Attack,
    arms_of,
    why_not_use,
)
from necrodesk.rules.common.attacks.circumstances import (
    aim,
    ticks_after,
    ticks_offered,
    ticks_on,
)
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.engine.asking import Asking, choose, pick
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play

# What the tracker knows, and what takes an action of its own.
_NOT_ASKED_FOR_AN_ACTION = ("engaged", "prone", "aimed", "blind-fire", "fire-all")


def ask_ticks(prompt: str, ticks: list[Tick], usual: tuple[str, ...]) -> Asking[tuple[str, ...]]:
    options = [Option(tick.id, tick.name) for tick in ticks]
    ticked = tuple(option.id for option in options if option.id in usual)
    ask = ChoiceAsk(
        key="ticks",
        prompt=prompt,
        options=tuple(options),
        least=0,
        most=len(options),
        default=ticked,
        none_label="None of these",
    )
    return (yield from pick(ask))


def choose_target(play: Play, model: Model, prompt: str, usual: str | None) -> Asking[str]:
    options = model_options(play, others_present(play.game, model))
    return (yield from choose("target", prompt, options, usual))


def choose_arm(prompt: str, arms: list[WieldedProfile]) -> Asking[WieldedProfile]:
    options = [Option(arm.id, arm.name) for arm in arms]
    picked = yield from choose("gun", prompt, options, arms[0].id)
    return next(arm for arm in arms if arm.id == picked)


def set_up_shot(play: Play, model: Model, order: Shoot) -> Asking[None]:
    """Asks for what an ability's shot leaves open, and queues it as any other shot is."""
    arms = [
        arm
        for arm in arms_of(play, model)
        if arm.shoots and not why_not_use(play, model, arm, order.ticks)
    ]
    targets = others_present(play.game, model)
    if order.at_a_friend:
        targets = [each for each in targets if each.gang_id == model.gang_id]
    if not arms:
        play.warn(model.id, "Has no weapon that can take this shot")
        return
    if not targets:
        play.warn(model.id, "Has nobody to shoot at")
        return
    arm = yield from choose_arm("With which weapon?", arms)
    target_id = yield from choose("target", "At whom?", model_options(play, targets))
    target = play.game.models[target_id]
    shot = replace(order, arm=arm.id, target=target_id)
    offered = ticks_offered(play, aim(play, model, arm, shot))
    asked = [each for each in offered if each.id not in (*_NOT_ASKED_FOR_AN_ACTION, *order.ticks)]
    ticks: set[str] = set()
    for tick in (yield from ask_ticks("What holds?", asked, ())):
        ticks = ticks_after(play, target, {*ticks, tick}, tick)
    shot = replace(shot, ticks=(*order.ticks, *sorted(ticks_on(target, ticks))))
    burst = attacks(play).burst_choice(play, model, arm)
    if burst:
        options = [Option(str(dice), label) for dice, label in burst.labels.items()]
        dice = yield from choose("burst", "How long a burst?", options, str(burst.usual))
        shot = replace(shot, firepower=int(dice))
    cause = Cause(f"Shoots {target.name}", fighter_id=model.id, facts={SHOT_BY_SHOT: True})
    play.log_fighter(model.id, cause.name)
    play.queue(cause, shot)


def passes_target_priority(play: Play, attack: Attack) -> Asking[bool]:
    model = attack.model
    for each in attack.modifiers("target-priority"):
        if each.modifier.result == PASS:
            each.spend(play)
            play.log_fighter(model.id, f"{each.name}: no test for target priority")
            return True
    outcomes = "May pick this target", "Must shoot at the nearest"
    detail = "Target priority."
    rolled = yield from check(play, model, "Cl", outcomes, detail=detail, purpose="target-priority")
    if not rolled.passed:
        play.log_fighter(model.id, outcomes[1])
    return rolled.passed


def may_shoot(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Asking[bool]:
    """A template has no target, whoever it is most likely to touch."""
    if arm.kind == "template":
        shot = replace(shot, target="")
    facts = [] if figure(arm.profile.range_short) else ["no-short-range"]
    attack = aim(play, model, arm, shot)
    if not (yield from targeting.may_attack(play, attack, model, shot.target, facts)):
        return False
    targeting.note_targeting(play, attack, model, shot.target, facts)
    return True
