"""The numbers of an attack, as they are known before any dice.

No rule of a roll is here. Each number is read from what the edition's own procedure asks for when
it is rehearsed, so it cannot differ from the roll that the players would be asked to make.
"""

from collections.abc import Callable, Iterable, Sequence

from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import AmmoReport, AmmoTest, Hit, HitResult
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import roll_ammo_test
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.circumstances import HitRoll
from necrodesk.rules.common.attacks.procedures import Number
from necrodesk.rules.common.attacks.protection import GUESTS_SAVE
from necrodesk.rules.common.attacks.rehearsal import Rehearsal, passing_totals, rehearse
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.harm import injury_dice_due
from necrodesk.rules.common.battle.injury_dice import throw_for
from necrodesk.rules.common.battle.state import battle_stats, wounds_left
from necrodesk.rules.engine.asking import NO, Asking
from necrodesk.rules.engine.play import Play
from necrodesk.words import DASH, counted, signed

UNKNOWN = "?"  # it hangs on a guest's own card
TO_HIT, TO_WOUND, SAVE, DAMAGE, INJURY = "To hit", "To wound", "Save", "Damage", "Injury dice"
INJURIES: tuple[HitResult, ...] = ("flesh_wound", "seriously_injured", "out_of_action")
_HIT_ROLLS = ("hit", "improbable", "again")
_LIKELY_TOUGHNESS = (3, 4, 5)
# What each roll between the hit and the save is for, by its ask key.
_OTHER_ROLLS = {
    "hit-need": "or the hit misses after all",
    "miss-need": "turns the hit into a miss",
    "avoid": "avoids a wound",
}

TakeHit = Callable[[Play, Hit, Cause], Asking[None]]


def need_of(ask: RollAsk) -> str:
    """The face or the total to roll, with every modifier worked in."""
    totals = passing_totals(ask)
    if not totals:
        return DASH
    passes_low = ask.rows[0].low is None and ask.rows[0].id == "pass"
    return f"{totals[-1]} or less" if passes_low else f"{totals[0]}+"


def amounts_in_words(amounts: Iterable[Amount]) -> list[str]:
    return [f"{each.reason} {signed(each.value)}" for each in amounts if each.value]


def _joined(*parts: str) -> str:
    return ", ".join(part.rstrip(".") for part in parts if part)


def to_hit(ask: RollAsk, is_known: bool = True) -> Number:
    skill = ask.figures
    changes = amounts_in_words(ask.modifiers)
    if not is_known:
        return Number(TO_HIT, UNKNOWN, _joined(f"The guest's {skill.split()[0]}", *changes))
    return Number(TO_HIT, need_of(ask), _joined(skill, *changes))


def to_hit_with_a_shot(
    play: Play, roll: Callable[[Play], Asking[HitRoll]], bonuses: Sequence[Amount]
) -> Number:
    """`bonuses` explain a shot that needs more than a 6, since its rolls are not modified."""
    run = rehearse(play, roll, _HIT_ROLLS)
    asks = run.rolls(*_HIT_ROLLS)
    hits = isinstance(run.result, HitRoll) and run.result.hit
    changes = amounts_in_words(bonuses)
    if run.asked("own-BS"):
        return Number(TO_HIT, UNKNOWN, _joined("The guest's BS", *changes))
    if not asks:
        return Number(TO_HIT, "Hits" if hits else DASH, "No roll")
    if not hits:
        return Number(TO_HIT, DASH, _joined("It cannot hit", *changes))
    if len(asks) == 1:
        return to_hit(asks[0])
    skill = next(ask.figures for ask in asks if ask.key == "hit")
    return Number(TO_HIT, f"6, then {need_of(asks[-1])}", _joined(skill, *changes))


def ammo_test(play: Play, attack: Attack, cache: bool) -> str:
    """What the weapon's Ammo test needs, as in "test on 4+"."""
    test = AmmoTest(attack.arm.id, cache=cache)
    run = rehearse(play, lambda trial: roll_ammo_test(trial, attack, test), ("ammo",))
    for ask in run.rolls("ammo"):
        return _joined(f"test on {need_of(ask)}", *amounts_in_words(ask.modifiers))
    # Whatever passes it may serve only once, so the players must still say that it came up.
    return "note the test, which passes" if run.result == "passed" else "runs out"


def ammo_reports(attack: Attack) -> tuple[AmmoReport, ...]:
    """A test that can explode the weapon, or that uses something up, must be asked for."""
    if attack.arm.ammo is None:
        return ()
    modifiers = attack.modifiers("ammo")
    if attack.modifiers("explosion").each or modifiers.result or modifiers.pending:
        return ("test",)
    return ("out", "test")


class Landing:
    """One hit on one target, rehearsed as far as its Damage."""

    def __init__(self, play: Play, take_hit: TakeHit, hit: Hit, target: Model) -> None:
        self._play = play
        self._take_hit = take_hit
        self._hit = hit
        self._target = target
        self._given: dict[str, Answer] = {}
        for tick in play.pack.edition.ticks:
            if tick.group == "cover" and tick.id in hit.ticks:
                self._given["cover"] = Answer(picks=(tick.name,))
        self._run = self._rehearse({})

    def _rehearse(self, given: dict[str, Answer]) -> Rehearsal:
        cause = Cause("", fighter_id=self._target.id)
        return rehearse(
            self._play,
            lambda trial: self._take_hit(trial, self._hit, cause),
            ("hit-need", "wound"),
            self._given | given,
        )

    def _ladder(self) -> str:
        steps = []
        for toughness in _LIKELY_TOUGHNESS:
            asks = self._rehearse({"own-T": Answer(number=toughness)}).rolls("wound")
            steps.append(f"T {toughness}: {need_of(asks[0]) if asks else DASH}")
        return _joined(*steps)

    @property
    def to_wound(self) -> Number:
        if self._hit.asks_profile and not self._hit.strength:
            toughness = battle_stats(self._play, self._target)["T"].value or UNKNOWN
            return Number(TO_WOUND, UNKNOWN, f"The weapon's S against T {toughness}")
        if self._run.asked("own-T"):
            return Number(TO_WOUND, UNKNOWN, self._ladder())
        asks = self._run.rolls("wound")
        if not asks:
            return Number(TO_WOUND, DASH, "No roll")
        ask = asks[0]
        figures = ask.figures or f"{self._hit.name}'s own roll"
        pellets = [f"{each.dice} rolls" for each in self._run.rolls("pellets")[:1]]
        reason = _joined(figures, *pellets, *amounts_in_words(ask.modifiers), ask.detail)
        return Number(TO_WOUND, need_of(ask), reason)

    @property
    def save(self) -> Number:
        if self._run.asked(f"own-{GUESTS_SAVE}"):
            ap = amounts_in_words([Amount("AP", self._hit.ap)])
            return Number(SAVE, UNKNOWN, _joined("The guest's armour", *ap))
        asks = self._run.rolls("save")
        if not asks:
            fighter = self._target.fighter
            has_armour = GUESTS_SAVE in fighter.profile or any(i.save for i in fighter.carried_in())
            is_pierced = self._hit.ap < 0 and has_armour
            return Number(SAVE, "None", f"AP {signed(self._hit.ap)}" if is_pierced else "")
        ask = asks[0]
        parts = [f"{ask.source} {ask.figures}"]
        parts += amounts_in_words(ask.modifiers)
        if self._hit.asks_profile:
            parts.append("before AP")
        if self._run.asked("front"):
            behind = self._rehearse({"front": Answer(picks=(NO,))}).rolls("save")
            other = need_of(behind[0]) if behind else "none"
            if other != need_of(ask):
                parts.append(f"from the front (else {other})")
        return Number(SAVE, need_of(ask), _joined(*parts, ask.detail))

    @property
    def other_rolls(self) -> list[Number]:
        """Those that abilities put between the hit and the save, such as a dodge."""
        found = []
        for ask in self._run.rolls(*_OTHER_ROLLS):
            found.append(Number(ask.source, need_of(ask), _OTHER_ROLLS[ask.key]))
        return found


def injuries_applied(play: Play, strike: Strike, damage: int | None, wounds: int = 1) -> int:
    """How many Injury dice count, once these unsaved wounds have brought any at all."""
    target = strike.target(play)
    if damage is None:
        due = wounds
    elif battle_stats(play, target)["W"].value is None:
        due = 1  # A guest may have had Wounds to spare.
    else:
        due = injury_dice_due(wounds_left(play, target), damage * wounds)
    throw = throw_for(max(due, 1), strike.modifiers("injury-dice"))
    return 1 if throw.keeps_one else throw.dice


def injury_number(play: Play, strike: Strike, damage: int | None) -> Number:
    """The Injury dice for one unsaved wound. With no `damage`, it brings one regardless."""
    target = strike.target(play)
    modifiers = strike.modifiers("injury")
    if not modifiers.happens():
        return Number(INJURY, "None", modifiers.ignored_by)
    left = wounds_left(play, target)
    due = 1 if damage is None else injury_dice_due(left, damage)
    throw = throw_for(max(due, 1), strike.modifiers("injury-dice"))
    dice = f"{throw.dice} dice"
    why = throw.reason
    if throw.keeps_one:
        why = f"{why}: the mildest counts"
    if damage is not None and battle_stats(play, target)["W"].value is None:
        return Number(INJURY, dice, _joined("at the guest's last Wound", why))
    if not due:
        return Number(INJURY, f"after {counted(left, 'Wound')}", _joined(f"then {dice}", why))
    return Number(INJURY, dice, why or f"{counted(left, 'Wound')} left")


def merged(numbers: Sequence[Number]) -> Number:
    """The same roll for each of a fighter's weapons, in one place."""
    values = [each.value for each in numbers]
    if len(set(values)) == 1:
        values = values[:1]
    reasons = dict.fromkeys(each.reason for each in numbers if each.reason)
    return Number(numbers[0].name, " / ".join(values), " / ".join(reasons))
