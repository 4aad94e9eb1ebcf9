"""The facts about an attack that the players tick, and what they add to the roll."""

from collections.abc import Iterable

from msgspec import Struct

from necrodesk.model.asks import FAIL, PASS, SIX
from necrodesk.model.base import Amount
from necrodesk.model.effects import Row, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Reroll

MISS_AGAIN = Reroll(prompt="{ability}: roll a miss again?")


class HitRoll(Struct, frozen=True):
    hit: bool
    six: bool = False  # a natural 6 came up, even if a second roll then missed

    @property
    def row(self) -> Row:
        if not self.hit:
            return Row("Misses", id=FAIL)
        return Row("Hits", id=SIX if self.six else PASS)


def ticks_on(target: Model | None, ticked: Iterable[str]) -> set[str]:
    """With what the tracker knows of the target filled in."""
    ticks = set(ticked) - {"engaged", "prone"}
    if target and target.status == "engaged":
        ticks.add("engaged")
    if target and not target.standing and "short" not in ticks:
        ticks.add("prone")
    return ticks


def ticks_after(play: Play, target: Model | None, ticked: Iterable[str], last: str) -> set[str]:
    """Once `last` is ticked or cleared. Only one of a group holds, and range decides "prone"."""
    groups = {t.id: t.group for t in play.pack.edition.ticks}
    ticks = set(ticked)
    if last in ticks and groups[last]:
        ticks = {each for each in ticks if each == last or groups[each] != groups[last]}
    if last == "short" or groups[last] == "range":
        ticks = ticks - {"prone"} | ticks_on(target, ticks) & {"prone"}
    return ticks


def ticked_bonuses(
    play: Play, ticks: tuple[str, ...], other: int, modifiers: Modifiers
) -> list[Amount]:
    """What the ticks add to a hit roll, less those that an ability cancels."""
    bonuses = []
    for tick in play.pack.edition.ticks:
        if tick.id in ticks and tick.to_hit and not modifiers.cancels(tick.id):
            bonuses.append(Amount(tick.name, tick.to_hit))
    if other:
        bonuses.append(Amount("other", other))
    return bonuses


def aim(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Attack:
    kind = "shot" if arm.kind == "shot" else "area"
    return Attack(play, model, arm, shot.target, (kind, *shot.ticks))


def shot_bonuses(
    play: Play, arm: WieldedProfile, shot: Shoot, modifiers: Modifiers
) -> list[Amount]:
    """The weapon's accuracy at this range, and the ticks."""
    short = "short" in shot.ticks
    accuracy = figure(arm.profile.accuracy_short if short else arm.profile.accuracy_long)
    bonuses = [Amount(f"{'Short' if short else 'Long'} range", accuracy)] if accuracy else []
    return bonuses + ticked_bonuses(play, shot.ticks, shot.modifier, modifiers)


def next_target(play: Play, model: Model, shot: Shoot, what: str, place: int) -> Asking[str]:
    """Who takes one `what` of a burst, counting from 0. Only those after the first can spread."""
    if not place or "spread" not in shot.ticks:
        return shot.target
    options = model_options(play, others_present(play.game, model))
    detail = next(tick.text for tick in play.pack.edition.ticks if tick.id == "spread")
    prompt = f"Who takes {what} {place + 1}?"
    return (yield from choose("spread", prompt, options, shot.target, detail))
