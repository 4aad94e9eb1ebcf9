"""When a shot that misses may hit somebody else."""

from necrodesk.model.effects import Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.stray_shots import hit_instead
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play


def strays(play: Play, model: Model, shot: Shoot, misses: int) -> Asking[list[str]]:
    """Who is hit instead."""
    if not misses or {"strays", "engaged"}.isdisjoint(shot.ticks):
        return []
    detail = 'Within 1" of the line of fire, or engaging the target. Nearest the shooter first.'
    return (yield from hit_instead(play, model, shot, misses, detail))
