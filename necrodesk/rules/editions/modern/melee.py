"""Close combat, as far as the hits."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.asks import PASS, SIX, Option, RollAsk
from necrodesk.model.effects import CoupDeGrace, Fight, Hit, LastingInjury, Row
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import MELEE, UNARMED, WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of, hit_of
from necrodesk.rules.common.attacks.circumstances import MISS_AGAIN, ticked_bonuses
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.editions.modern.shooting import six_matters
from necrodesk.rules.engine.asking import YES, Asking, choose, d6_rows, yes_or_no
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, take_tests
from necrodesk.words import counted

_BURST = "burst"
_MISSED_SIX = "missed-six"


def attack_dice(
    play: Play, model: Model, arms: Sequence[WieldedProfile], ticks: tuple[str, ...]
) -> int:
    """Attacks, and one more each for a second weapon and for a charge."""
    weapons = [ability for arm in arms for ability in arm.abilities]
    fighting = Occasion(play, model.gang_id, model.id, weapon=weapons, facts=("melee", *ticks))
    dice = fighting.modifiers("attacks").number(battle_stats(play, model)["A"].value or 1)
    if fighting.modifiers("weapons-held").number(sum(arm.id != UNARMED for arm in arms)) > 1:
        dice += 1
    if "charged" in ticks:
        dice += 1
    return fighting.modifiers("attack-dice").number(dice)


def share_out(play: Play, model: Model, fight: Fight) -> list[tuple[WieldedProfile, int]]:
    """Evenly, with the odd one to the first. A Sidearm takes one, and fists take what is left."""
    known = {arm.id: arm for arm in arms_of(play, model)}
    arms = [known[key] for key in fight.arms if key in known]
    guns = [arm for arm in arms if not arm.has(MELEE)][: fight.dice]
    blades = [arm for arm in arms if arm.has(MELEE)] or [known[UNARMED]]
    each, odd = divmod(fight.dice - len(guns), len(blades))
    shares = [(arm, each + (place < odd)) for place, arm in enumerate(blades)]
    return [(arm, dice) for arm, dice in (*shares, *((gun, 1) for gun in guns)) if dice]


def _is_burst(arm: WieldedProfile) -> Asking[bool]:
    options = (Option(_BURST, "Sustained burst"), Option("single", "Single shot"))
    detail = "A burst makes a hit roll for each bullet hole."
    return (
        yield from choose("burst", f"How is {arm.name} fired?", options, _BURST, detail)
    ) == _BURST


class Rolls(Struct, frozen=True):
    hits: list[str]  # those that stand after any parry
    sixes: int  # natural ones that came up on the way
    parried: int  # in the whole fight so far


class Exchange:
    """One fighter's attack dice with one arm, against one enemy."""

    def __init__(
        self, play: Play, model: Model, arm: WieldedProfile, order: Fight, skill: int
    ) -> None:
        self.attack = Attack(play, model, arm, order.target, ("melee", *order.ticks))
        self.target = play.game.models[order.target]
        modifiers = self.attack.modifiers("hit", "WS")
        self._need = modifiers.need(skill)
        self._tests_sixes = not arm.has(MELEE) and firepower.is_unreliable(self.attack)
        self._tells_sixes = self._tests_sixes or six_matters(self.attack)
        ask = RollAsk(
            key=f"hit-{arm.id}",
            prompt=f"To hit with {arm.name} (WS {self._need}+)",
            dice="D6",
            modifiers=tuple(ticked_bonuses(play, order.ticks, order.modifier, modifiers)),
        )
        self._test = Test(ask, modifiers, self._rows, reroll=MISS_AGAIN)
        parry = self.attack.modifiers("parry")
        self._parries = parry.number(0) if self.target.standing and parry.happens() else 0

    def _rows(self, bonus: int) -> tuple[Row, ...]:
        rows = d6_rows(self._need, bonus, ("Hits", "Misses"), self._tells_sixes)
        if self._tests_sixes and self._need > 6 + bonus:
            # It cannot hit, and yet calls for the Ammo test.
            missed_six = Row("Misses, natural 6", 6 + bonus, self._need - 1, _MISSED_SIX)
            return (replace(rows[0], high=5 + bonus), *rows[1:], missed_six)
        return rows

    def roll(self, play: Play, dice: int) -> Asking[list[str]]:
        return take_tests(play, self._test, dice)

    def parry(self, play: Play, rolled: Sequence[str], parried: int) -> Asking[Rolls]:
        """`parried` is how many hits the target has parried in this fight already."""
        rolls = list(rolled)
        hits = sorted((each for each in rolls if each in (PASS, SIX)), key=lambda each: each != SIX)
        parries = min(len(hits), self._parries - parried)
        prompt = f"Does {self.target.name} parry {counted(parries, 'hit')}?"
        if parries > 0 and (yield from yes_or_no("parry", prompt, "It is rolled again.", YES)):
            again = yield from take_tests(play, replace(self._test, reroll=None), parries)
            rolls += again
            hits = hits[parries:] + [each for each in again if each in (PASS, SIX)]
            parried += parries
        return Rolls(hits, min(len(rolled), rolls.count(SIX) + rolls.count(_MISSED_SIX)), parried)


def _strike(play: Play, exchange: Exchange, dice: int, parried: int) -> Asking[Rolls]:
    rolled = yield from exchange.roll(play, dice)
    rolls = yield from exchange.parry(play, rolled, parried)
    said = counted(len(rolls.hits), "hit") if rolls.hits else "a miss"
    play.log_fighter(exchange.attack.model.id, f"{exchange.attack.arm.name}: {said}")
    return rolls


def _fire_sidearm(play: Play, exchange: Exchange, parried: int, cause: Cause) -> Asking[Rolls]:
    """Its one attack, with its Firepower dice and Ammo tests."""
    attack = exchange.attack
    if firepower.hails(play, attack) and SHOT_BY_SHOT in cause.facts:
        burst = yield from _is_burst(attack.arm)
        volley = yield from firepower.roll_firepower(play, attack, int(burst))
        rolls = yield from _strike(play, exchange, volley.holes, parried)
    else:
        rolls = yield from _strike(play, exchange, 1, parried)
        volley = yield from firepower.roll_firepower(play, attack, 1)
        rolls = replace(rolls, hits=rolls.hits * volley.holes)
    magazine = firepower.Magazine(play, attack, False, cause)
    for _ in range(rolls.sixes):
        yield from magazine.natural_six()
    magazine.spend(volley)
    return rolls


def fight(play: Play, effect: Fight, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    skill = yield from known_value(play, model.id, "WS")
    landed: list[Hit] = []
    parried = 0
    for arm, dice in share_out(play, model, effect):
        exchange = Exchange(play, model, arm, effect, skill)
        if arm.has(MELEE):
            rolls = yield from _strike(play, exchange, dice, parried)
        else:
            rolls = yield from _fire_sidearm(play, exchange, parried, cause)
        parried = rolls.parried
        if rolls.hits:
            hit = hit_of(play, model, arm, "melee", effect.ticks)
            landed.append(replace(hit, count=len(rolls.hits), sixes=rolls.hits.count(SIX)))
    # These are queued last, so that a Sidearm's Ammo test comes before any wound roll.
    for hit in landed:
        play.queue(Cause(f"Hit by {hit.name}", fighter_id=effect.target), hit)


@handles(CoupDeGrace)
def _coup_de_grace(play: Play, effect: CoupDeGrace, cause: Cause) -> None:
    conditions = map(play.pack.edition.condition, play.game.models[cause.fighter_id].conditions)
    hunger = next((each for each in conditions if each.eats), None)
    if hunger:
        harm.end_condition(play, cause.fighter_id, hunger.id)
        play.queue(Cause("Cannibalised", fighter_id=effect.target), LastingInjury(eaten=True))
    elif play.game.models[effect.target].on_battlefield:
        blame = harm.Blame(cause.fighter_id, {"melee": True, "coup": True})
        harm.set_status(play, effect.target, "out_of_action", blame)
