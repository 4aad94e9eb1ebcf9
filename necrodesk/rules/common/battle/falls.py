"""Falling from a height."""

from msgspec.structs import replace

from necrodesk.model.effects import EndActivation, Fall, Hit, SetStatus
from necrodesk.model.game import Model
from necrodesk.model.packs import FallHarm
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.harm import set_status
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.engine.asking import Asking, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, settle, whether
from necrodesk.words import dotted


def _harm_for_the_height(play: Play, modifiers: Modifiers) -> Asking[FallHarm | None]:
    """Each question halves what the height could be."""
    detail = dotted("Round the height up.", *(f"{each.name} is counted" for each in modifiers))
    reached = None
    open_to = play.pack.edition.falls
    while open_to:
        middle = (len(open_to) - 1) // 2
        height = modifiers.number(open_to[middle].height - 1) + 1
        if (yield from yes_or_no("question", f'Was it {height}" or more?', detail)):
            reached, open_to = open_to[middle], open_to[middle + 1 :]
        else:
            open_to = open_to[:middle]
    return reached


def may_be_harmed(play: Play, model: Model) -> Asking[bool]:
    """By a fall. Not if it has left the battlefield, or if an ability spares it."""
    if not model.on_battlefield:
        return False
    spared = yield from settle(play, done_by(play, model).modifiers("fall"), Modifiers.happens)
    if not spared.happens():
        play.log_fighter(model.id, f"{spared.ignored_by}: no harm from the fall")
    return spared.happens()


@handles(Fall)
def _fall(play: Play, effect: Fall, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not (yield from may_be_harmed(play, model)):
        return
    falling = done_by(play, model)
    yield from apply(play, [SetStatus("pinned")], cause)
    heights = yield from settle(play, falling.modifiers("fall-height"), lambda these: these.amounts)
    harm = yield from _harm_for_the_height(play, heights)
    if harm:
        strength = yield from figure(play, falling.modifiers("fall-strength"), harm.strength)
        hit = Hit(name="the fall", strength=max(1, strength), ap=harm.ap, damage=harm.damage)
        yield from apply(play, [hit], replace(cause, by=""))
    is_knocked_down = model.standing and play.game.models[model.id].status == "pinned"
    if is_knocked_down and not (yield from whether(play, falling.modifiers("fall-pinning"))):
        set_status(play, model.id, model.status)
    if model.id in play.game.activating:
        yield from apply(play, [EndActivation()], cause)
