"""Hand-to-hand combat in the classic game, as far as the hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import Fight
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import UNARMED, WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of, hit_of
from necrodesk.rules.common.attacks.circumstances import ticked_bonuses
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.engine.asking import Asking, ask_roll, choose, number, plain_options
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play

_WORST_SAVE_MODIFIER = -6


def _fighting(
    play: Play,
    model: Model,
    arms: Sequence[WieldedProfile],
    ticks: tuple[str, ...] = (),
    foe_id: str = "",
) -> Occasion:
    weapons = [ability for arm in arms for ability in arm.abilities]
    facts = ("melee", *ticks)
    return Occasion(play, model.gang_id, model.id, weapon=weapons, target_id=foe_id, facts=facts)


def attack_dice(
    play: Play, model: Model, arms: Sequence[WieldedProfile], ticks: tuple[str, ...] = ()
) -> int:
    """A charge adds to the score, and not to the dice."""
    fighting = _fighting(play, model, arms, ticks)
    dice = fighting.modifiers("attacks").number(battle_stats(play, model)["A"].value or 1)
    if len(arms) > 1:
        dice += 1
    return fighting.modifiers("attack-dice").number(dice)


def _roll_dice(model: Model, count: int) -> Asking[tuple[int, ...]]:
    detail = "Type them as they stand after any parry."
    ask = RollAsk(
        key=f"dice-{model.id}",
        prompt=f"Attack dice of {model.name}",
        detail=detail,
        dice=f"{count}D6",
        needs_faces=True,
    )
    return (yield from ask_roll(ask)).faces


def _wielded(play: Play, model: Model) -> Asking[WieldedProfile]:
    arms = {arm.name: arm for arm in arms_of(play, model) if arm.fights}
    name = yield from choose(
        "arm", f"What does {model.name} fight with?", plain_options([*arms]), next(iter(arms))
    )
    return arms[name]


def _dice_score(own: tuple[int, ...], theirs: tuple[int, ...], foe: Occasion) -> int:
    """The highest dice, with something for each further 6 and for each of the foe's fumbles."""
    fumbles = foe.modifiers("fumbles").number(theirs.count(1))
    return max(own) + max(0, own.count(6) - 1) + fumbles


def _standing(
    play: Play, model: Model, fighting: Occasion, score: int
) -> Asking[tuple[int, bool, int]]:
    """The combat score, then what settles a draw: a handy weapon, and then Initiative."""
    modifiers = fighting.modifiers("combat-skill")
    skill = 0 if modifiers.set_to is not None else (yield from known_value(play, model.id, "WS"))
    score = fighting.modifiers("combat-score").number(score + modifiers.number(skill))
    initiative = yield from known_value(play, model.id, "I")
    return score, fighting.modifiers("winning-draws").happens(), initiative


def _land_hits(
    play: Play, winner: Model, arms: Sequence[WieldedProfile], loser: Model, hits: int
) -> None:
    for place in range(hits):
        arm = arms[place % len(arms)]
        hit = hit_of(play, winner, arm, "melee")
        by_strength = Attack(play, winner, arm).modifiers("ap-by-strength")
        if by_strength.happens(usually=arm.id == UNARMED):
            ap = max(_WORST_SAVE_MODIFIER, min(0, 3 - (hit.strength or 0)))
            hit = replace(hit, ap=ap, asks_profile=winner.is_stand_in)
        play.queue(Cause(f"Hit by {arm.name}", fighter_id=loser.id), hit)


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    foe = play.game.models[effect.target]
    if not (model.on_battlefield and foe.on_battlefield):
        return
    carried = arms_of(play, model)
    arms = [arm for arm in carried if arm.id in effect.arms] or carried[-1:]
    foes_arms = [(yield from _wielded(play, foe))]
    usual = attack_dice(play, foe, [a for a in arms_of(play, foe) if a.fights and a.id != UNARMED])
    count = yield from number("dice", f"How many dice for {foe.name}?", 1, 10, usual)
    our_dice = yield from _roll_dice(model, effect.dice)
    their_dice = yield from _roll_dice(foe, count)

    we = _fighting(play, model, arms, effect.ticks, foe.id)
    they = _fighting(play, foe, foes_arms, (), model.id)
    bonuses = ticked_bonuses(play, effect.ticks, effect.modifier, we.modifiers("combat-score"))
    score = _dice_score(our_dice, their_dice, they) + sum(each.value for each in bonuses)
    ours = yield from _standing(play, model, we, score)
    theirs = yield from _standing(play, foe, they, _dice_score(their_dice, our_dice, we))
    play.log(f"{model.name} {ours[0]}, {foe.name} {theirs[0]}")

    hits = max(1, abs(ours[0] - theirs[0]))
    if ours == theirs:
        play.log("Neither wins")
    elif ours > theirs:
        _land_hits(play, model, arms, foe, hits)
    else:
        _land_hits(play, foe, foes_arms, model, hits)
