"""The Firepower dice, and the optional rules that take its place."""

from msgspec import Struct

from necrodesk.model.effects import AmmoTest, Effect, RollOn, Row, Table
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import (
    TestResult,
    roll_ammo_test,
    run_out,
    settle_ammo_tests,
)
from necrodesk.rules.common.attacks.arms import MASTER_CRAFTED, Arm
from necrodesk.rules.editions.modern.blasts import rolls_to_hit
from necrodesk.rules.engine.asking import NO, YES, Asking, roll_on, yes_or_no
from necrodesk.rules.engine.play import Play

UNRELIABLE, EXEMPT, HAIL = "unreliable-weapons", "master-crafted-exempt", "hail-of-bullets"
AMMO_SYMBOL = "ammo"
UNRELIABLE_ROLL = "unreliable"  # the id of the D6 that stands in for a hit roll
# A fact of every attack that is begun now. One that release 1.0 began lacks it, and keeps the
# order of asks that its stored answers follow.
SHOT_BY_SHOT = "shot_by_shot"


class Volley(Struct, frozen=True):
    holes: int
    symbols: int = 0


def is_exempt(play: Play, arm: Arm) -> bool:
    return {UNRELIABLE, EXEMPT} <= set(play.game.options) and MASTER_CRAFTED in arm.traits


def is_unreliable(play: Play, arm: Arm) -> bool:
    return UNRELIABLE in play.game.options and not is_exempt(play, arm)


def hails(play: Play, arm: Arm) -> bool:
    """Whether Hail of Bullets applies, which it does to any hit roll with a Rapid Fire weapon."""
    return HAIL in play.game.options and arm.rapid_fire > 0 and rolls_to_hit(play, arm)


def dice_due(play: Play, arm: Arm, wanted: int) -> int:
    if hails(play, arm):
        return arm.rapid_fire if wanted else 0
    if arm.rapid_fire:
        return min(max(wanted, 1), arm.rapid_fire)
    return int(
        arm.ammo is not None and "Grenade" not in arm.traits and not is_unreliable(play, arm)
    )


def holes_in(face: Row) -> int:
    return 1 if face.id == AMMO_SYMBOL else int(face.id)


def roll_firepower(play: Play, arm: Arm, wanted: int) -> Asking[Volley]:
    dice, faces = play.pack.edition.special_dice["firepower"], []
    for _ in range(dice_due(play, arm, wanted)):
        face = yield from roll_on(dice)
        usual = YES if face.id == AMMO_SYMBOL else NO
        prompt = f"Twin-linked: roll “{face.name}” again?"
        if "Twin-linked" in arm.traits and (yield from yes_or_no("twin", prompt, default=usual)):
            face = yield from roll_on(dice)
        faces.append(face)
    holes = sum(map(holes_in, faces)) if arm.rapid_fire and faces else 1
    return Volley(holes, sum(face.id == AMMO_SYMBOL for face in faces))


def tests_due(play: Play, arm: Arm, volley: Volley, sixes: int) -> int:
    """The Ammo tests that an attack's own dice call for. `sixes` are the natural ones to hit."""
    if arm.ammo is None:
        return 0
    if "Grenade" in arm.traits:
        return 1
    return sixes if is_unreliable(play, arm) else volley.symbols


def _dangers(play: Play, arm: Arm) -> dict[str, tuple[Effect, ...]]:
    """What each of its traits, such as Unstable, adds to an Ammo test that firing calls for."""
    known = play.pack.edition.on_ammo_symbol
    return {trait: effects for trait, effects in known.items() if trait in arm.traits}


def _queue_dangers(play: Play, model: Model, arm: Arm) -> None:
    for trait, effects in _dangers(play, arm).items():
        play.queue(Cause(trait, fighter_id=model.id), *effects)


def spend(play: Play, model: Model, arm: Arm, tests: int, cache: bool = False) -> None:
    """What firing costs. The attack still counts, whatever comes of this."""
    if "Single Shot" in arm.traits and arm.magazine:
        run_out(play, model.id, arm)
    elif tests:
        play.queue(Cause("Ammo test", fighter_id=model.id), AmmoTest(arm.id, tests, cache=cache))
    if tests:
        _queue_dangers(play, model, arm)


def _unreliable_table(arm: Arm, on_six: tuple[Effect, ...]) -> Table:
    rows = Row("No test", 1, 5), Row("An Ammo test", 6, 6, effects=on_six)
    text = f"{arm.name} made no hit roll, so a D6 follows its attack."
    return Table(UNRELIABLE_ROLL, "Unreliable Weapons", "D6", rows, text=text)


def spend_without_hit_roll(
    play: Play, model: Model, arm: Arm, volley: Volley, cache: bool, cause: Cause
) -> Asking[None]:
    """Call this last, so that an unreliable weapon's D6 is queued behind the whole attack."""
    # A grenade is tested after every throw as it is.
    rolls_d6 = is_unreliable(play, arm) and arm.ammo is not None and "Grenade" not in arm.traits
    if rolls_d6 and SHOT_BY_SHOT not in cause.facts:
        table = _unreliable_table(arm, ())
        row = yield from roll_on(table)
        spend(play, model, arm, int(row == table.rows[-1]), cache)
        return
    spend(play, model, arm, tests_due(play, arm, volley, sixes=0), cache)
    on_six: list[Effect] = []
    if "Single Shot" not in arm.traits:
        on_six.append(AmmoTest(arm.id, cache=cache))
    for effects in _dangers(play, arm).values():
        on_six += effects
    if rolls_d6 and on_six:
        table = _unreliable_table(arm, tuple(on_six))
        play.queue(Cause(table.name, fighter_id=model.id), RollOn(table))


class Magazine:
    """Follows a weapon through a burst, where a natural 6 is tested before the next hit roll."""

    def __init__(self, play: Play, model: Model, arm: Arm, cache: bool, cause: Cause) -> None:
        self._play, self._model, self._arm = play, model, arm
        self._test = AmmoTest(arm.id, cache=cache)
        is_tested = arm.ammo is not None and not {"Grenade", "Single Shot"} & set(arm.traits)
        self._at_once = is_tested and is_unreliable(play, arm) and SHOT_BY_SHOT in cause.facts
        self._sixes = 0
        self._results: list[TestResult] = []

    def natural_six(self) -> Asking[None]:
        self._sixes += 1
        if self._at_once and "exploded" not in self._results:
            result = yield from roll_ammo_test(self._play, self._model, self._arm, self._test)
            self._results.append(result)

    def spend(self, volley: Volley) -> None:
        play, model, arm = self._play, self._model, self._arm
        if self._results:
            settle_ammo_tests(play, model, arm, self._test, self._results)
            _queue_dangers(play, model, arm)
        else:
            spend(play, model, arm, tests_due(play, arm, volley, self._sixes), self._test.cache)
