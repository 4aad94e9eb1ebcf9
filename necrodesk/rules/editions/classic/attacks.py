"""Shooting, hand-to-hand and hits in the classic game."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.asks import SIX, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import AmmoTest, Detonate, Fight, Hit, Shoot, Table
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import run_out
from necrodesk.rules.common.attacks.arms import UNARMED, Arm, arms_of, figure, find_arm, hit_of
from necrodesk.rules.common.attacks.circumstances import ticked_modifiers
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import known_value, noted
from necrodesk.rules.common.battle.state import BROKEN, battle_stats
from necrodesk.rules.editions.modern import hits
from necrodesk.rules.editions.modern.shooting import blast_cause, next_target
from necrodesk.rules.engine.asking import (
    Asking,
    ask_roll,
    at_least,
    choose,
    d6_rows,
    number,
    passes,
    plain_options,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

_FOLLOW_UPS = {7: 4, 8: 5, 9: 6}  # after a 6, for a shot that needs more
_WORST_SAVE_MODIFIER = -6
_WORST_FIRST = ("out_of_action", "seriously_injured", "flesh_wound")
_COVER = ("partial", "full")


def follow_up(need: int) -> int | None:
    return _FOLLOW_UPS.get(need)


def wound_need(strength: int, toughness: int) -> int | None:
    gap = toughness - strength
    return None if gap > 3 else max(2, min(6, 4 + gap))


def shot_modifiers(play: Play, arm: Arm, shot: Shoot) -> list[Amount]:
    short = "short" in shot.ticks
    accuracy = figure(arm.profile.accuracy_short if short else arm.profile.accuracy_long) or 0
    ticks = tuple(t for t in shot.ticks if t not in _COVER or "Ignores cover" not in arm.traits)
    return [
        *[Amount(f"{'Short' if short else 'Long'} range", accuracy)] * bool(accuracy),
        *ticked_modifiers(play, ticks, shot.modifier),
    ]


def _roll_to_hit(skill: int, modifiers: list[Amount]) -> Asking[tuple[bool, bool]]:
    """Whether it hits, and whether the die showed a 6."""
    bonus, prompt = sum(each.value for each in modifiers), f"To hit (BS {skill})"
    need = 7 - skill - bonus
    if need <= 6:
        rows = d6_rows(7 - skill, bonus, ("Hits", "Misses"), six=True)
        ask = RollAsk(key="hit", prompt=prompt, dice="D6", modifiers=tuple(modifiers), rows=rows)
        rolled = yield from ask_roll(ask)
        return rolled.passed, rolled.row is not None and rolled.row.id == SIX
    again = follow_up(need)
    rows = at_least(6, "Roll again" if again else "Misses, and tests for ammo", "Misses")
    six = yield from passes("hit", f"{prompt}: needs {need}", rows)
    if not (six and again):
        return False, six
    ask = RollAsk(
        key="again",
        prompt="The second roll",
        dice="D6",
        rows=at_least(again, "Hits", "Misses"),
        status="single source",
    )
    return (yield from ask_roll(ask)).passed, True


def shoot(play: Play, effect: Shoot, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    arm = find_arm(play, model, effect.arm)
    if arm is None or not model.on_battlefield:
        return
    struck, sixes = [effect.target], 0
    if arm.kind != "template":
        skill, struck = (yield from known_value(play, model.id, "BS")), []
        dice = min(effect.firepower, arm.rapid_fire)
        for place in range(
            (yield from roll("shots", "Sustained fire: shots", f"{dice}D3" if dice else "1"))
        ):
            target = (
                (yield from next_target(play, model, effect, f"shot {place + 1}"))
                if place
                else effect.target
            )
            hit, six = yield from _roll_to_hit(skill, shot_modifiers(play, arm, effect))
            struck, sixes = struck + [target] * hit, sixes + six
    missed = "a miss" + ": scatter it by your book" * (arm.kind == "blast")
    play.tell(model.id, f"{arm.name}: {counted(len(struck), 'hit') if struck else missed}")
    if "One shot" in arm.traits:
        run_out(play, model.id, arm)
    elif arm.ammo and (tests := max(sixes, "Ammo roll every shot" in arm.traits)):
        play.queue(Cause("Ammo roll", fighter_id=model.id), AmmoTest(arm.id, tests))
    for target in struck:
        if arm.kind == "shot":
            play.queue(
                Cause(f"Hit by {arm.name}", fighter_id=target), hit_of(play, model, arm, "shot")
            )
        else:
            play.queue(blast_cause(play, model, arm), Detonate(likely=target))


def attack_dice(play: Play, model: Model, arms: Sequence[Arm], ticks: tuple[str, ...] = ()) -> int:
    """A charge adds to the score, and not to the dice."""
    return (battle_stats(play, model)["A"].value or 1) + (len(arms) > 1)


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


def _score(own: tuple[int, ...], theirs: tuple[int, ...], doubled: bool) -> int:
    return max(own) + max(0, own.count(6) - 1) + theirs.count(1) * (1 + doubled)


def _wielded(play: Play, model: Model) -> Asking[Arm]:
    arms = {arm.name: arm for arm in arms_of(play, model) if arm.fights}
    name = yield from choose(
        "arm", f"What does {model.name} fight with?", plain_options([*arms]), next(iter(arms))
    )
    return arms[name]


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model, foe = play.game.models[cause.fighter_id], play.game.models[effect.target]
    if not (model.on_battlefield and foe.on_battlefield):
        return
    arms = [arm for arm in arms_of(play, model) if arm.id in effect.arms] or arms_of(play, model)[
        -1:
    ]
    foes = [(yield from _wielded(play, foe))]
    usual = attack_dice(play, foe, [a for a in arms_of(play, foe) if a.fights and a.id != UNARMED])
    count = yield from number("dice", f"How many dice for {foe.name}?", 1, 10, usual)
    own, theirs = (yield from _roll_dice(model, effect.dice)), (yield from _roll_dice(foe, count))
    bonus = sum(each.value for each in ticked_modifiers(play, effect.ticks, effect.modifier))
    standing = []
    for fighter, held, score in (
        (model, arms, _score(own, theirs, "Double fumbles" in foes[0].traits) + bonus),
        (foe, foes, _score(theirs, own, any("Double fumbles" in arm.traits for arm in arms))),
    ):
        skill = (
            0 if BROKEN in fighter.conditions else (yield from known_value(play, fighter.id, "WS"))
        )
        nimble = not any("Loses draws" in arm.traits for arm in held)
        standing.append((score + skill, nimble, (yield from known_value(play, fighter.id, "I"))))
    play.say(f"{model.name} {standing[0][0]}, {foe.name} {standing[1][0]}")
    if standing[0] == standing[1]:
        play.say("Neither wins")
        return
    winner, loser, held = (model, foe, arms) if standing[0] > standing[1] else (foe, model, foes)
    for place in range(max(1, abs(standing[0][0] - standing[1][0]))):
        arm = held[place % len(held)]
        hit = hit_of(play, winner, arm, "melee")
        if "Save by Strength" in arm.traits or arm.id == UNARMED:
            hit = replace(
                hit,
                ap=max(_WORST_SAVE_MODIFIER, min(0, 3 - (hit.strength or 0))),
                asks_profile=winner.is_stand_in,
            )
        play.queue(Cause(f"Hit by {arm.name}", fighter_id=loser.id), hit)


def injury_table(play: Play, hit: Hit) -> Table:
    edition = play.pack.edition
    if "Toxic dart" in hit.traits:
        return edition.tables["toxic-dart"]
    heavy = "High impact" in hit.traits or (hit.kind != "melee" and (hit.strength or 0) >= 7)
    return edition.tables["high-impact"] if heavy else edition.special_dice["injury"]


def _wounds(play: Play, model: Model, hit: Hit) -> Asking[bool]:
    if "Toxic dart" in hit.traits or hit.strength is None:
        return hit.strength is not None
    toughness = yield from known_value(play, model.id, "T")
    if (need := wound_need(hit.strength, toughness)) is None:
        return False
    prompt = f"To wound (S {hit.strength} on T {toughness})"
    return (yield from passes("wound", prompt, at_least(need, "Wounds", "No harm")))


def _hurt(play: Play, model: Model, hit: Hit, blame: harm.Blame | None) -> Asking[None]:
    if model.is_stand_in:
        yield from noted(play, model.id, "W", "Wounds, when unhurt", 1)
    damage = yield from roll("damage", "Damage", hit.damage_dice or str(hit.damage or 1))
    faces: list[str] = []
    for _ in range(harm.lose_wounds(play, model.id, damage)):
        faces += filter(None, [(yield from roll_on(injury_table(play, hit))).id])
    if hit.kind == "melee" and "seriously_injured" in faces:
        alone = "Knock-out" in hit.traits or not (
            yield from yes_or_no(
                "friend", "Is a friend still in this combat?", "If not, down is out of action."
            )
        )
        faces += ["out_of_action"] * alone
    # However many rolls it brings, a hit is one deed.
    worst, *rest = sorted(faces, key=_WORST_FIRST.index) or [""]
    if worst:
        harm.injure(play, model.id, [worst], blame)
    else:
        harm.note_wounding(play, model.id, blame)
    if rest and play.game.models[model.id].on_battlefield:
        harm.injure(play, model.id, rest, None)


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    hit = (yield from hits.described(effect)) if effect.asks_profile else effect
    through = (yield from _wounds(play, model, hit)) and (
        yield from hits.unsaved(play, model, [hit])
    )
    if hit.kind in ("shot", "area") and model.status == "active":
        harm.set_status(play, model.id, "pinned")
    if through:
        yield from _hurt(
            play, model, hit, harm.Blame(hit.by) if hit.by or effect.asks_profile else None
        )
    else:
        play.tell(model.id, "No harm")
    now = play.game.models[model.id]
    for trait in hit.traits if now.on_battlefield and now.status != "seriously_injured" else ():
        if effects := play.pack.edition.on_hit.get(trait):
            play.queue(Cause(trait, fighter_id=model.id), *effects)
