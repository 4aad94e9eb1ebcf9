"""Close combat, as far as the hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, SIX, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import CoupDeGrace, Fight, LastingInjury
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.asking import YES, Asking, d6_rows, roll_each, yes_or_no
from necrodesk.rules.attacks import firepower
from necrodesk.rules.attacks.arms import UNARMED, Arm, arms_of, hit_of
from necrodesk.rules.attacks.shooting import second_chance
from necrodesk.rules.attacks.ticks import ticked_modifiers
from necrodesk.rules.battle import harm
from necrodesk.rules.battle.checks import known_value, standing_modifiers
from necrodesk.rules.battle.state import BROKEN, battle_stats, has_skill
from necrodesk.rules.effects import handles
from necrodesk.rules.play import Play
from necrodesk.words import counted

_BLIND = "blind"
_MOST_PARRIES = 2


def attack_dice(play: Play, model: Model, arms: Sequence[Arm], ticks: tuple[str, ...]) -> int:
    attacks, charged = battle_stats(play, model)["A"].value or 1, "charged" in ticks
    paired = any("Paired" in arm.traits for arm in arms)
    two = paired or sum(arm.id != UNARMED for arm in arms) > 1
    return attacks * (2 if paired and charged else 1) + two + charged


def share_out(play: Play, model: Model, fight: Fight) -> list[tuple[Arm, int]]:
    """Evenly, with the odd one to the first. A Sidearm takes one, and fists take what is left."""
    known = {arm.id: arm for arm in arms_of(play, model)}
    arms = [known[key] for key in fight.arms if key in known]
    guns = [arm for arm in arms if "Melee" not in arm.traits][: fight.dice]
    blades = [arm for arm in arms if "Melee" in arm.traits] or [known[UNARMED]]
    each, odd = divmod(fight.dice - len(guns), len(blades))
    shares = [(arm, each + (place < odd)) for place, arm in enumerate(blades)]
    return [(arm, dice) for arm, dice in (*shares, *((gun, 1) for gun in guns)) if dice]


def to_hit(play: Play, model: Model, skill: int, fight: Fight) -> tuple[int, list[Amount]]:
    if _BLIND in model.conditions:
        return 6, []
    broken = [Amount("Broken", -2)] * (BROKEN in model.conditions)
    ticked = ticked_modifiers(play, fight.ticks, fight.modifier)
    return skill, [*ticked, *broken, *standing_modifiers(play, "WS")]


def _parries(play: Play, target: Model, arm: Arm) -> int:
    blades = [each for each in arms_of(play, target) if "Parry" in each.traits]
    skilled = has_skill(target, "parry")
    if "Power" in arm.traits:
        blades, skilled = [each for each in blades if "Power" in each.traits], False
    able = target.standing and "Entangle" not in arm.traits
    return min(len({each.magazine for each in blades}), _MOST_PARRIES) + skilled if able else 0


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model, target = play.game.models[cause.fighter_id], play.game.models[effect.target]
    if not model.on_battlefield:
        return
    need, modifiers = to_hit(play, model, (yield from known_value(play, model.id, "WS")), effect)
    bonus, parried = sum(each.value for each in modifiers), 0
    for arm, dice in share_out(play, model, effect):
        gun = "Melee" not in arm.traits
        six = bool({"Shock", "Power", "Disarm", "Entangle"} & set(arm.traits))
        ask = RollAsk(
            key=f"hit-{arm.id}",
            prompt=f"To hit with {arm.name} (WS {need}+)",
            dice="D6",
            modifiers=tuple(modifiers),
            rows=d6_rows(
                need, bonus, ("Hits", "Misses"), six or (gun and firepower.is_unreliable(play, arm))
            ),
        )
        rolls = yield from roll_each(ask, dice)
        if FAIL in rolls and (yield from second_chance(play, model.id, arm)):
            rolls.remove(FAIL)
            rolls += yield from roll_each(ask, 1)
        hits = sorted((each for each in rolls if each in (PASS, SIX)), key=lambda each: each != SIX)
        parries = min(len(hits), _parries(play, target, arm) - parried)
        prompt = f"Does {target.name} parry {counted(parries, 'hit')}?"
        if parries > 0 and (yield from yes_or_no("parry", prompt, "It is rolled again.", YES)):
            again = yield from roll_each(ask, parries)
            hits = hits[parries:] + [each for each in again if each in (PASS, SIX)]
            parried += parries
        play.tell(model.id, f"{arm.name}: {counted(len(hits), 'hit') if hits else 'a miss'}")
        if gun:
            volley = yield from firepower.roll_firepower(play, arm, 1)
            tests = yield from firepower.tests_due(play, arm, volley, rolls.count(SIX))
            firepower.spend(play, model, arm, tests)
            hits *= volley.holes
        if hits:
            hit = hit_of(play, model, arm, "melee", effect.ticks)
            hit = replace(hit, count=len(hits), sixes=hits.count(SIX))
            play.queue(Cause(f"Hit by {arm.name}", fighter_id=target.id), hit)


@handles(CoupDeGrace)
def _coup_de_grace(play: Play, effect: CoupDeGrace, cause: Cause) -> None:
    conditions = map(play.pack.edition.condition, play.game.models[cause.fighter_id].conditions)
    if hunger := next((each for each in conditions if each.eats), None):
        harm.end_condition(play, cause.fighter_id, hunger.id)
        play.queue(Cause("Cannibalised", fighter_id=effect.target), LastingInjury(eaten=True))
    elif play.game.models[effect.target].on_battlefield:
        blame = harm.Blame(cause.fighter_id, {"melee": True, "coup": True})
        harm.set_status(play, effect.target, "out_of_action", blame)
