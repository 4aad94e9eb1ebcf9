"""Injuries that fall on an item, and the levels that a hunting rig's systems have."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import Malfunction
from necrodesk.model.roster import Fighter, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import MELEE
from necrodesk.rules.common.roster.hunting_parties import levels_gained, systems
from necrodesk.rules.common.roster.injuries import flaw_id
from necrodesk.rules.engine.asking import Asking, draw
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _is_a_gun(item: Item) -> bool:
    """One whose profile is yet to be typed goes by its category."""
    if not item.profiles:
        return item.category != "close combat"
    return any(MELEE not in each.trait_ids for each in item.profiles)


def _at_risk(fighter: Fighter, effect: Malfunction) -> list[Item]:
    if effect.among == "augmented":
        return [each for each in systems(fighter) if levels_gained(fighter, each) > 0]
    weapons = [each for each in fighter.items if each.kind == "weapon"]
    return [each for each in weapons if effect.among == "weapons" or _is_a_gun(each)]


@handles(Malfunction)
def _malfunction(play: Play, effect: Malfunction, cause: Cause) -> Asking[None]:
    before = play.fighter(cause.fighter_id)
    items = {each.id: each for each in _at_risk(before, effect)}
    if not items:
        yield from apply(play, effect.otherwise or effect.effects, cause)
        return
    options = [Option(key, item.name) for key, item in items.items()]
    (struck,) = yield from draw("system", f"{cause.name}: what fails?", options)
    yield from apply(play, effect.effects, cause)
    fighter = play.fighter(before.id)
    for injury in fighter.injuries[len(before.injuries) :]:
        flaw = Item(injury.name, "upgrade", flaw_id(injury), effect.flaw, fitted_to=struck)
        play.update_fighter(fighter.id, items=(*fighter.items, flaw))
        play.log_fighter(fighter.id, f"{injury.name}: {items[struck].name}")
