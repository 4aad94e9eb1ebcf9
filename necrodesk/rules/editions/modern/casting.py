"""Casting a Wyrd Power, from naming it to its effect, and keeping a Continuous one up."""

from msgspec.structs import replace

from necrodesk.model.abilities import Ability, GiveAbility, Modifier
from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Announce, Backfire, BarPower, CastPower, MaintainPower, Shoot
from necrodesk.model.game import Model
from necrodesk.model.powers import Power
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import arms_of, find_arm
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.given import end_maintained
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.common.powers import workings
from necrodesk.rules.common.powers.casting import UNNAMED, known_powers, maintained_by, take_hold
from necrodesk.rules.common.powers.perils import queue_perils
from necrodesk.rules.editions.modern import psykers, reported, shooting
from necrodesk.rules.editions.modern.psykers import Attempt
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play

_CAST_FIRST = "cast-first"  # what a weapon modifies if it is a power
_USING = "using-power"
_CONCENTRATE = "concentrate"
_HELPFUL = ("self", "friend", "ally", "friends")


def _add_token(play: Play, model_id: str) -> None:
    """For a fighter who stores up the powers that it uses or suffers, until there are too many."""
    model = play.game.models[model_id]
    for store in done_by(play, model).modifiers("power-tokens"):
        tokens = model.tokens + store.modifier.add
        play.log_fighter(model_id, f"{store.name}: {tokens} stored")
        if tokens == store.modifier.at_most:
            tokens = 0
            store.spend(play)
        play.update_model(model_id, tokens=tokens)


def _attempt(play: Play, model: Model, name: str, target_id: str) -> Asking[Attempt]:
    """The Willpower test, and any Disruption. The caller queues the caster's own Perils."""
    bonus = []
    if "concentrated" in model.invoked:
        bonus.append(Amount("Concentrate", psykers.CONCENTRATING))
    if target_id:
        aimed = Occasion(play, model.gang_id, model.id, target_id=target_id)
        bonus += aimed.modifiers("cast-at").amounts
    workings.note(play, model.id, "no-free-maintaining")
    attempt = yield from psykers.attempt(play, model, bonus)
    play.log_fighter(model.id, f"{name} {'is cast' if attempt.works else 'fails'}")
    can_be_disrupted = attempt.works and not attempt.perils
    if can_be_disrupted and (yield from psykers.is_disrupted(play, model, attempt, target_id)):
        return Attempt(works=False)
    return attempt


def _cast(play: Play, power: Power, model: Model, untested: bool) -> Asking[None]:
    target_id = yield from workings.name_target(play, power, model)
    if power.action == "Double":
        workings.note(play, model.id, "no-maintaining")
    attempt = Attempt(works=True)
    if not untested:
        attempt = yield from _attempt(play, model, power.name, target_id)
    if attempt.works:
        yield from take_hold(play, power, model, target_id)
    for model_id in dict.fromkeys((model.id, target_id or model.id)):
        _add_token(play, model_id)
    if attempt.perils and power.aim == "table":
        queue_perils(play, model.id)
    elif attempt.perils:
        queue_perils(play, model.id, power.id, helpful=power.aim in _HELPFUL)


def _barred_by(play: Play, model: Model, power_id: str) -> str:
    """A power that is a weapon goes by the id of its arm."""
    return done_by(play, model, f"named:{power_id}").modifiers(_USING).ignored_by


@handles(BarPower)
def _bar_power(play: Play, effect: BarPower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    names = {each.id: each.name for each in known_powers(play, model)}
    names |= {arm.id: arm.name for arm in arms_of(play, model) if arm.modifies(_CAST_FIRST)}
    if not names:
        yield from apply(play, [Announce("Name one of the target's powers.")], cause)
        return
    options = [Option(power_id, name) for power_id, name in names.items()]
    barred = yield from choose("barred", "Which power is barred?", options)
    bar = Modifier(_USING, given=(f"named:{barred}",), ignore=True)
    ability = Ability(name=cause.name, text=f"Cannot use {names[barred]}.", modifiers=(bar,))
    yield from apply(
        play, [GiveAbility(ability, "barred-power", until="round", stacks=True)], cause
    )
    if any(each.key == f"power:{barred}" for each in maintained_by(play, model.id)):
        end_maintained(play, model.id)


@handles(CastPower)
def _cast_power(play: Play, effect: CastPower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    powers = {each.id: each for each in known_powers(play, model) if each.action != "Special"}
    # A template needs no target, so it can be fired from here. Any other is set up as an attack.
    arms = [a for a in arms_of(play, model) if a.modifies(_CAST_FIRST) and a.kind == "template"]
    if effect.among:
        powers, arms = {key: play.pack.catalogue.powers[key] for key in effect.among}, []
    if not powers and not arms:
        powers = {UNNAMED.id: UNNAMED}
    options = [
        Option(a.id, a.name, "A template", barred=_barred_by(play, model, a.id)) for a in arms
    ]
    for power in powers.values():
        barred = _barred_by(play, model, power.id) or workings.why_no_target(play, power, model)
        options.append(Option(power.id, power.name, power.held.text, barred=barred))
    if all(option.barred for option in options):
        play.log_fighter(model.id, "No power has a target, or can be used")
        return
    chosen = _CONCENTRATE
    if not effect.untested and "concentrated" not in model.invoked:
        first = Option(_CONCENTRATE, "Concentrate first", "Basic action. The test is at +1.")
        chosen = yield from choose("power", "Which power?", [*options, first])
        if chosen == _CONCENTRATE:
            workings.note(play, model.id, "concentrated", "no-maintaining")
    if chosen == _CONCENTRATE:
        chosen = yield from choose("power", "Which power?", options)
    if chosen in powers:
        yield from _cast(play, powers[chosen], play.game.models[model.id], effect.untested)
    else:
        play.queue(replace(cause, facts={SHOT_BY_SHOT: True}), Shoot(chosen))


def begin_shot(play: Play, shot: Shoot, cause: Cause) -> None:
    """Only Blind Fire can be made from the ground, so for any other shot a fighter has stood up."""
    if play.game.models[cause.fighter_id].status == "pinned" and "blind-fire" not in shot.ticks:
        harm.set_status(play, cause.fighter_id, "active")
    play.queue(cause, shot)


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    """Any shot. A weapon that is a power is cast first."""
    fire = reported.shoot if effect.report else shooting.shoot
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if not (
        arm and arm.modifies(_CAST_FIRST) and model.on_battlefield and SHOT_BY_SHOT in cause.facts
    ):
        yield from fire(play, effect, cause)
        return
    if reason := _barred_by(play, model, arm.id):
        play.log_fighter(model.id, f"{reason}: cannot use {arm.name}")
        return
    attempt = yield from _attempt(play, model, arm.name, effect.target)
    if attempt.works:
        yield from fire(play, effect, cause)
    _add_token(play, model.id)
    if attempt.perils:
        queue_perils(play, model.id, helpful=False)


@handles(MaintainPower)
def _maintain(play: Play, effect: MaintainPower, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    kept = maintained_by(play, model.id)
    if not kept:
        return
    workings.note(play, model.id, "no-maintaining", "no-free-maintaining")
    bonus = [Amount("Maintain Control", psykers.MAINTAINING)]
    if effect.free:
        bonus = []
        workings.note(play, model.id, "no-casting")
    attempt = yield from psykers.attempt(play, model, bonus)
    if attempt.works:
        workings.note(play, model.id, "maintained")
        play.log_fighter(model.id, f"{kept[0].ability.name} is maintained")
    else:
        end_maintained(play, model.id)
    if attempt.perils:
        queue_perils(play, model.id)


@handles(Backfire)
def _backfire(play: Play, effect: Backfire, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    power = play.pack.catalogue.powers.get(cause.thing_id)
    effects = workings.effects_at(play, power, "cast", cause) if power else ()
    if power and effects:
        play.queue(workings.cause_of(power, model), *effects)
    else:
        yield from apply(play, [Announce("Work out the power against the psyker.")], cause)
