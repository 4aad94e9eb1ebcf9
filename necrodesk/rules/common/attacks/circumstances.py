"""The facts about an attack that the players tick, and what they add to the roll."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, SIX
from necrodesk.model.base import Amount
from necrodesk.model.effects import Row, Shoot
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.rules.common.attacks.arm import WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import TWIN_GUNS, Attack, second_sidearms
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.roster.fittings import SHORT_ACCURACY
from necrodesk.rules.engine.abilities import of_weapon
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Reroll

FACING = "facing"  # the group of ticks that say which side of a vehicle is attacked
_NONE = Modifiers()
MISS_AGAIN = Reroll(prompt="{ability}: roll a miss again?")


class HitRoll(Struct, frozen=True):
    hit: bool
    six: bool = False  # a natural 6 came up, even if a second roll then missed
    face: int = 0  # what the dice showed, if that is known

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
        ticks = {each for each in ticks if each == last or groups.get(each) != groups[last]}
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


def _with_gained_traits(play: Play, attack: Attack) -> WieldedProfile:
    """A modifier's `set` is the figure of what it grants. Of two figures, the lower counts."""
    arm = attack.arm
    figures = arm.figures
    keys = [each.key for each in arm.abilities]
    gained = []
    for each in attack.modifiers("traits"):
        value = each.modifier.set
        for key in each.modifier.grants:
            trait_id = key.removeprefix("trait:")
            if key not in keys:
                gained.append(key)
            if value is not None:
                figures[trait_id] = min(value, figures.get(trait_id, value))
    for trait_id, value in figures.items():
        figures[trait_id] = attack.modifiers("trait-figure", facts=[f"of:{trait_id}"]).number(value)
    if not gained and figures == arm.figures:
        return arm
    traits = of_weapon(play, gained, attack.model, arm.weapon.id if arm.weapon else "")
    return replace(arm, abilities=(*arm.abilities, *traits), gained_figures=tuple(figures.items()))


def wield(
    play: Play, model: Model, arm: WieldedProfile, target_id: str, facts: tuple[str, ...]
) -> Attack:
    """An attack with this arm, which has every trait that an ability gives it."""
    attack = Attack(play, model, arm, target_id, facts)
    changed = _with_gained_traits(play, attack)
    return attack if changed is arm else Attack(play, model, changed, target_id, facts)


def aim(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Attack:
    kind = "shot" if arm.kind == "shot" else "area"
    return wield(play, model, arm, shot.target, (kind, *shot.ticks))


def suits_the_target(tick: Tick, target: Model | None) -> bool:
    return tick.group != FACING or (target is not None and target.fighter.is_vehicle)


def without_a_facing(play: Play, ticks: tuple[str, ...]) -> tuple[str, ...]:
    """For a hit on somebody other than the target, who need not face the same way."""
    facings = {tick.id for tick in play.pack.edition.ticks if tick.group == FACING}
    return tuple(each for each in ticks if each not in facings)


def ticks_offered(play: Play, attack: Attack) -> list[Tick]:
    """Those that could bear on this shot."""
    arm = attack.arm
    rules = edition_of(play).procedures().attack
    suits = rules.suits_a_shot if rules else None
    offered = []
    for tick in play.pack.edition.ticks:
        if arm.kind not in tick.of or (tick.only_if_it_bears and not attack.bears(tick.id)):
            continue
        if not suits_the_target(tick, play.game.models.get(attack.target_id)):
            continue
        if tick.id == "spread" and not arm.rapid_fire:
            continue
        if tick.id == TWIN_GUNS and not second_sidearms(play, attack.model, arm):
            continue
        if suits is None or suits(play, attack.model, arm, attack.target_id, tick):
            offered.append(tick)
    return offered


def _accuracy(arm: WieldedProfile, is_short: bool, keeps_short: Modifiers) -> Amount:
    """Its reason names whatever has changed it."""
    profile = arm.profile
    if not is_short and not keeps_short.happens(usually=False):
        return Amount("Long range", figure(profile.accuracy_long) or 0)
    names = ["Short range"] if is_short else [each.name for each in keeps_short]
    for each in arm.abilities:
        if any(modifier.to == SHORT_ACCURACY for modifier in each.ability.modifiers):
            names.append(each.name)
    return Amount(", ".join(names), figure(profile.accuracy_short) or 0)


def shot_bonuses(
    play: Play,
    arm: WieldedProfile,
    shot: Shoot,
    modifiers: Modifiers,
    keeps_short: Modifiers = _NONE,
) -> list[Amount]:
    """The weapon's accuracy, and the ticks. `keeps_short` may give Short accuracy at any range."""
    accuracy = _accuracy(arm, "short" in shot.ticks, keeps_short)
    bonuses = [accuracy] if accuracy.value else []
    return bonuses + ticked_bonuses(play, shot.ticks, shot.modifier, modifiers)


def turned_on(shot: Shoot, target_id: str) -> Shoot:
    """The same shot at this fighter, with any ticks that the players have set for them."""
    ticks = next((each.ticks for each in shot.others if each.id == target_id), shot.ticks)
    return replace(shot, target=target_id, ticks=ticks)


def next_target(play: Play, model: Model, shot: Shoot, what: str, place: int) -> Asking[str]:
    """Who takes one `what` of a burst, counting from 0. Only those after the first can spread."""
    if not place or "spread" not in shot.ticks:
        return shot.target
    options = model_options(play, others_present(play.game, model))
    detail = next(tick.text for tick in play.pack.edition.ticks if tick.id == "spread")
    prompt = f"Who takes {what} {place + 1}?"
    offered = {option.id for option in options}
    picked = [shot.target, *(each.id for each in shot.others if each.id in offered)]
    return (yield from choose("spread", prompt, options, picked[place % len(picked)], detail))
