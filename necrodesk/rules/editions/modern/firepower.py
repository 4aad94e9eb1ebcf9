"""The Firepower dice, and the optional rules that take its place."""

from msgspec import Struct

from necrodesk.model.effects import AmmoReport, AmmoTest, Effect, RollOn, Row, Table
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.ammo import (
    TestResult,
    roll_ammo_test,
    run_out,
    settle_ammo_tests,
)
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.procedures import SHOT_BY_SHOT, DiceChoice
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.asking import Asking, roll_on
from necrodesk.rules.engine.moments import fire, triggers_at
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds
from necrodesk.rules.engine.testing import Reroll, table_test, take_test

HAIL = "hail-of-bullets"
AMMO_SYMBOL = "ammo"
UNRELIABLE_ROLL = "unreliable"  # the id of the D6 that stands in for a hit roll


class Volley(Struct, frozen=True):
    holes: int
    symbols: int = 0


def is_unreliable(attack: Attack) -> bool:
    """Whether a natural 6 to hit calls for the Ammo test, in place of the Ammo symbol."""
    return attack.modifiers("ammo-on-six").happens(usually=False)


def rolls_to_hit(attack: Attack) -> bool:
    """A template never does, and a blast may not."""
    if attack.arm.kind == "blast":
        return attack.modifiers("blast-aim").happens()
    return attack.arm.kind == "shot"


def hails(play: Play, attack: Attack) -> bool:
    """Whether Hail of Bullets applies, which it does to any hit roll with a Rapid Fire weapon."""
    return HAIL in play.game.options and attack.arm.rapid_fire > 0 and rolls_to_hit(attack)


def burst_choice(play: Play, model: Model, arm: WieldedProfile) -> DiceChoice | None:
    if hails(play, Attack(play, model, arm)):
        return DiceChoice({0: "Single shot", 1: "Sustained burst"}, 1)
    if arm.rapid_fire < 2:
        return None
    labels = {dice: f"{dice} Firepower dice" for dice in range(1, arm.rapid_fire + 1)}
    return DiceChoice(labels, arm.rapid_fire)


def _tests_regardless(attack: Attack) -> int | None:
    """The Ammo tests of a weapon that takes them whatever its dice show, as a grenade does."""
    return attack.modifiers("ammo-tests").set_to


def _has_second_shot(attack: Attack) -> bool:
    return attack.modifiers("second-shot").happens()


def dice_due(play: Play, attack: Attack, wanted: int) -> int:
    arm = attack.arm
    if hails(play, attack):
        return arm.rapid_fire if wanted else 0
    if arm.rapid_fire:
        return attack.modifiers("firepower-dice").number(min(max(wanted, 1), arm.rapid_fire))
    if arm.ammo is None or _tests_regardless(attack) is not None or is_unreliable(attack):
        return 0
    return 1


def holes_in(face: str) -> int:
    return 1 if face == AMMO_SYMBOL else int(face)


def hits_from(attack: Attack, face: str) -> int:
    return attack.modifiers("burst-hits").number(holes_in(face))


def roll_one(play: Play, attack: Attack) -> Asking[str]:
    """Returns the id of the face."""
    table = play.pack.edition.special_dice["firepower"]
    test = table_test(table, attack.modifiers("firepower"), Reroll(key="twin"))
    return (yield from take_test(play, test)).result


def roll_firepower(play: Play, attack: Attack, wanted: int) -> Asking[Volley]:
    faces = []
    for _ in range(dice_due(play, attack, wanted)):
        faces.append((yield from roll_one(play, attack)))
    holes = sum(hits_from(attack, face) for face in faces) if attack.arm.rapid_fire and faces else 1
    return Volley(holes, faces.count(AMMO_SYMBOL))


def _tests_due(attack: Attack, volley: Volley, sixes: int) -> int:
    """The Ammo tests that an attack's own dice call for. `sixes` are the natural ones to hit."""
    if attack.arm.ammo is None:
        return 0
    usual = sixes if is_unreliable(attack) else volley.symbols
    return attack.modifiers("ammo-tests").number(usual)


def _cause(play: Play, attack: Attack, name: str) -> Cause:
    """It keeps the attack's ticks, on which what follows may turn."""
    ticks = (tick.id for tick in play.pack.edition.ticks if tick.id in attack.circumstances)
    return Cause(name, fighter_id=attack.model.id, facts=dict.fromkeys(ticks, True))


def _hearing_ammo_tests(attack: Attack) -> list[Carried]:
    """The abilities that an Ammo test may set off, less any that another cancels."""
    modifiers = attack.modifiers("ammo-tests")
    return [each for each in attack.abilities if not modifiers.cancels(each.key)]


def _fire_ammo_test(play: Play, attack: Attack) -> None:
    fire(play, "ammo_test", Cause("", fighter_id=attack.model.id), _hearing_ammo_tests(attack))


def _spend(play: Play, attack: Attack, tests: int, cache: bool) -> None:
    """What firing costs. The attack still counts, whatever comes of this."""
    model = attack.model
    arm = attack.arm
    if arm.magazine and not _has_second_shot(attack):
        run_out(play, model.id, arm)
    elif tests:
        play.queue(_cause(play, attack, "Ammo test"), AmmoTest(arm.id, tests, cache=cache))
    if tests:
        _fire_ammo_test(play, attack)


def _unreliable_table(arm: WieldedProfile, on_six: tuple[Effect, ...]) -> Table:
    rows = Row("No test", 1, 5), Row("An Ammo test", 6, 6, effects=on_six)
    text = f"{arm.name} made no hit roll, so a D6 follows its attack."
    return Table(UNRELIABLE_ROLL, "Unreliable Weapons", "D6", rows, text=text)


def spend_without_hit_roll(
    play: Play, attack: Attack, volley: Volley, cache: bool, cause: Cause
) -> Asking[None]:
    """Call this last, so that an unreliable weapon's D6 is queued behind the whole attack."""
    arm = attack.arm
    rolls_d6 = is_unreliable(attack) and arm.ammo is not None and _tests_regardless(attack) is None
    if rolls_d6 and SHOT_BY_SHOT not in cause.facts:
        table = _unreliable_table(arm, ())
        row = yield from roll_on(table)
        _spend(play, attack, int(row == table.rows[-1]), cache)
        return
    _spend(play, attack, _tests_due(attack, volley, sixes=0), cache)
    on_six: list[Effect] = []
    if _has_second_shot(attack):
        on_six.append(AmmoTest(arm.id, cache=cache))
    for trigger in triggers_at("ammo_test", _hearing_ammo_tests(attack)):
        if holds(play, trigger.when, _cause(play, attack, trigger.name)):
            on_six += trigger.effects
    if rolls_d6 and on_six:
        table = _unreliable_table(arm, tuple(on_six))
        play.queue(_cause(play, attack, table.name), RollOn(table))


class Magazine:
    """Follows a weapon through a burst, where a natural 6 is tested before the next hit roll."""

    def __init__(self, play: Play, attack: Attack, cache: bool, cause: Cause) -> None:
        self._play = play
        self._attack = attack
        self._test = AmmoTest(attack.arm.id, cache=cache)
        self._at_once = (
            attack.arm.ammo is not None
            and _tests_regardless(attack) is None
            and _has_second_shot(attack)
            and is_unreliable(attack)
            and SHOT_BY_SHOT in cause.facts
        )
        self._sixes = 0
        self._results: list[TestResult] = []

    def natural_six(self) -> Asking[None]:
        self._sixes += 1
        if self._at_once and "exploded" not in self._results:
            result = yield from roll_ammo_test(self._play, self._attack, self._test)
            self._results.append(result)

    def spend_as_reported(self, ammo: AmmoReport) -> None:
        """The players say whether the dice called for a test, or that it has failed already."""
        if ammo == "out":
            self._results.append("failed")
        self._sixes = int(ammo == "test")
        self.spend(Volley(1, symbols=self._sixes))

    def spend(self, volley: Volley) -> None:
        play = self._play
        attack = self._attack
        if self._results:
            settle_ammo_tests(play, attack, self._test, self._results)
            _fire_ammo_test(play, attack)
        else:
            _spend(play, attack, _tests_due(attack, volley, self._sixes), self._test.cache)
