"""The circumstances of a close combat: those that the tracker knows, and those worth asking."""

from collections.abc import Sequence

from necrodesk.model.base import Amount
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.circumstances import ticked_bonuses
from necrodesk.rules.common.attacks.crowds import ASSIST, INTERFERENCE, assistants, interferers
from necrodesk.rules.common.attacks.crowds import crowd_ticks as crowd_ticks
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.editions.modern.melee_dice import AT_REACH, CHARGED, has_reach, wielding
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play

STYLE = "style"  # the group of ticks that are a way to attack, of which the player may pick one


def likely_ticks(play: Play, model: Model, target: Model) -> tuple[str, ...]:
    """A fighter who is not yet Engaged has most likely charged."""
    if target.fighter.is_vehicle:
        return ("on-board",) if model.aboard == target.id else ()
    if model.status == "active":
        return (CHARGED, *crowd_ticks(play, model, target))
    return crowd_ticks(play, model, target)


def hit_bonuses(
    play: Play, model: Model, target: Model, ticks: tuple[str, ...], other: int, hit: Modifiers
) -> list[Amount]:
    """A tick for an assist or for interference stands for all whom the tracker knows, or one."""
    crowd: dict[str, list[Amount]] = {ASSIST: [], INTERFERENCE: []}
    for friend in assistants(play, model, target):
        worth = done_by(play, friend).modifiers(ASSIST).number(1)
        crowd[ASSIST].append(Amount(f"{friend.name} assists", worth))
    for foe in interferers(play, model, target):
        crowd[INTERFERENCE].append(Amount(f"{foe.name} interferes", -1))
    bonuses = ticked_bonuses(play, tuple(t for t in ticks if not crowd.get(t)), other, hit)
    for tick, amounts in crowd.items():
        if tick in ticks and not hit.cancels(tick):
            bonuses += amounts
    return bonuses


def _is_used_up(play: Play, carried: Carried) -> bool:
    return any(carried.is_spent(play, each.once_a) for each in carried.ability.modifiers)


def bears(play: Play, fighting: Occasion, tick: Tick) -> bool:
    """Whether ticking it would bring one of the fighter's own modifiers into play."""
    for carried in fighting.abilities:
        for modifier in carried.ability.modifiers:
            if tick.id in modifier.given and not _is_used_up(play, carried):
                counting = fighting.modifiers(modifier.to, facts=[tick.id])
                if any(each.modifier is modifier for each in (*counting, *counting.pending)):
                    return True
    return False


def ticks_on_offer(play: Play, model: Model, arms: Sequence[WieldedProfile]) -> list[Tick]:
    """Those that could matter to a fight with these weapons."""
    charging = wielding(play, model, arms, [CHARGED])
    offered = []
    for tick in play.pack.edition.ticks:
        if tick.id == AT_REACH:
            matters = all(has_reach(play, model, arm) for arm in arms)
        else:
            matters = not tick.only_if_it_bears or bears(play, charging, tick)
        if "melee" in tick.of and matters:
            offered.append(tick)
    return offered
