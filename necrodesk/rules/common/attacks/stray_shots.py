"""Shots that miss their target, and may hit somebody else."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.battle.state import done_to, others_present
from necrodesk.rules.engine.asking import NOBODY, Asking, at_most, choose, passes
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play

_STRAY_HITS = 3


def _at_risk(play: Play, model: Model, shot: Shoot, detail: str) -> Asking[list[str]]:
    exposed = [
        each
        for each in others_present(play.game, model)
        if each.id != shot.target and done_to(play, each).modifiers("stray-shots").happens()
    ]
    at_risk: list[str] = []
    while True:
        options = [
            Option(NOBODY, "Nobody else" if at_risk else "Nobody"),
            *model_options(play, (each for each in exposed if each.id not in at_risk)),
        ]
        prompt = "Stray shots: who is at risk?"
        nearest = yield from choose("stray", prompt, options, NOBODY, detail)
        if nearest == NOBODY:
            return at_risk
        at_risk.append(nearest)


def hit_instead(
    play: Play, model: Model, shot: Shoot, misses: int, detail: str
) -> Asking[list[str]]:
    """`detail` says who is at risk."""
    at_risk = yield from _at_risk(play, model, shot, detail)
    struck = []
    for _ in range(misses):
        for model_id in at_risk:
            rows = at_most(_STRAY_HITS, "Is hit", "It goes past")
            prompt = f"Stray shot at {play.game.models[model_id].name}"
            if (yield from passes("stray", prompt, rows)):
                struck.append(model_id)
                break
    return struck
