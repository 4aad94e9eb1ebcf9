"""Close combat, as far as the hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, SIX, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import CoupDeGrace, Fight, Hit, LastingInjury, Row
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import UNARMED, Arm, arms_of, hit_of
from necrodesk.rules.common.attacks.circumstances import ticked_modifiers
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import known_value, standing_modifiers
from necrodesk.rules.common.battle.state import BROKEN, battle_stats, has_skill
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.editions.modern.shooting import second_chance
from necrodesk.rules.engine.asking import YES, Asking, choose, d6_rows, roll_each, yes_or_no
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted

_BLIND = "blind"
_MOST_PARRIES = 2
_BURST = "burst"
_MISSED_SIX = "missed-six"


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


def _is_burst(arm: Arm) -> Asking[bool]:
    options = (Option(_BURST, "Sustained burst"), Option("single", "Single shot"))
    detail = "A burst makes a hit roll for each bullet hole."
    return (
        yield from choose("burst", f"How is {arm.name} fired?", options, _BURST, detail)
    ) == _BURST


class _Exchange:
    """One fighter's attack dice against one enemy, weapon by weapon."""

    def __init__(self, play: Play, order: Fight, cause: Cause, skill: int) -> None:
        self._play, self._cause = play, cause
        self._model, self._target = (
            play.game.models[cause.fighter_id],
            play.game.models[order.target],
        )
        self._need, self._modifiers = to_hit(play, self._model, skill, order)
        self._parried = 0

    def _ask(self, arm: Arm, tests_sixes: bool) -> RollAsk:
        bonus = sum(each.value for each in self._modifiers)
        six = tests_sixes or bool({"Shock", "Power", "Disarm", "Entangle"} & set(arm.traits))
        rows = d6_rows(self._need, bonus, ("Hits", "Misses"), six)
        if tests_sixes and self._need > 6 + bonus:
            # It cannot hit, and yet calls for the Ammo test.
            missed_six = Row("Misses, natural 6", 6 + bonus, self._need - 1, _MISSED_SIX)
            rows = (replace(rows[0], high=5 + bonus), *rows[1:], missed_six)
        return RollAsk(
            key=f"hit-{arm.id}",
            prompt=f"To hit with {arm.name} (WS {self._need}+)",
            dice="D6",
            modifiers=tuple(self._modifiers),
            rows=rows,
        )

    def _roll(self, arm: Arm, dice: int, tests_sixes: bool) -> Asking[tuple[list[str], int]]:
        """The hits that stand after any parry, and how many natural sixes came up on the way."""
        ask = self._ask(arm, tests_sixes)
        rolls = yield from roll_each(ask, dice)
        if FAIL in rolls and (yield from second_chance(self._play, self._model.id, arm)):
            rolls.remove(FAIL)
            rolls += yield from roll_each(ask, 1)
        hits = sorted((each for each in rolls if each in (PASS, SIX)), key=lambda each: each != SIX)
        parries = min(len(hits), _parries(self._play, self._target, arm) - self._parried)
        prompt = f"Does {self._target.name} parry {counted(parries, 'hit')}?"
        if parries > 0 and (yield from yes_or_no("parry", prompt, "It is rolled again.", YES)):
            again = yield from roll_each(ask, parries)
            rolls += again
            hits = hits[parries:] + [each for each in again if each in (PASS, SIX)]
            self._parried += parries
        said = counted(len(hits), "hit") if hits else "a miss"
        self._play.tell(self._model.id, f"{arm.name}: {said}")
        return hits, min(dice, rolls.count(SIX) + rolls.count(_MISSED_SIX))

    def strike(self, arm: Arm, dice: int) -> Asking[list[str]]:
        hits, _ = yield from self._roll(arm, dice, tests_sixes=False)
        return hits

    def fire(self, arm: Arm) -> Asking[list[str]]:
        """A Sidearm's one attack, with its Firepower dice and Ammo tests."""
        play, tests_sixes = self._play, firepower.is_unreliable(self._play, arm)
        if firepower.hails(play, arm) and firepower.SHOT_BY_SHOT in self._cause.facts:
            burst = yield from _is_burst(arm)
            volley = yield from firepower.roll_firepower(play, arm, int(burst))
            hits, sixes = yield from self._roll(arm, volley.holes, tests_sixes)
        else:
            hits, sixes = yield from self._roll(arm, 1, tests_sixes)
            volley = yield from firepower.roll_firepower(play, arm, 1)
            hits *= volley.holes
        magazine = firepower.Magazine(play, self._model, arm, False, self._cause)
        for _ in range(sixes):
            yield from magazine.natural_six()
        magazine.spend(volley)
        return hits


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    exchange = _Exchange(play, effect, cause, (yield from known_value(play, model.id, "WS")))
    landed: list[Hit] = []
    for arm, dice in share_out(play, model, effect):
        if "Melee" in arm.traits:
            hits = yield from exchange.strike(arm, dice)
        else:
            hits = yield from exchange.fire(arm)
        if hits:
            hit = hit_of(play, model, arm, "melee", effect.ticks)
            landed.append(replace(hit, count=len(hits), sixes=hits.count(SIX)))
    # These are queued last, so that a Sidearm's Ammo test comes before any wound roll.
    for hit in landed:
        play.queue(Cause(f"Hit by {hit.name}", fighter_id=effect.target), hit)


@handles(CoupDeGrace)
def _coup_de_grace(play: Play, effect: CoupDeGrace, cause: Cause) -> None:
    conditions = map(play.pack.edition.condition, play.game.models[cause.fighter_id].conditions)
    if hunger := next((each for each in conditions if each.eats), None):
        harm.end_condition(play, cause.fighter_id, hunger.id)
        play.queue(Cause("Cannibalised", fighter_id=effect.target), LastingInjury(eaten=True))
    elif play.game.models[effect.target].on_battlefield:
        blame = harm.Blame(cause.fighter_id, {"melee": True, "coup": True})
        harm.set_status(play, effect.target, "out_of_action", blame)
