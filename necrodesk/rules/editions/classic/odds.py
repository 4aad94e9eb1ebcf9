"""The exact chances of a classic shot, from the very rolls that it makes.

A combat has none, since it rests on the dice that the foe takes.
"""

from functools import partial

from necrodesk.model.effects import Hit, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import hit_of
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.odds import (
    Harm,
    Hits,
    Landing,
    Victim,
    harm_of,
    injury_dice,
    is_known,
)
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.classic import hits, shooting
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import as_it_is, certain, chances_of
from necrodesk.rules.engine.play import Play


def _landing(hit: Hit, target_id: str, play: Play) -> Landing:
    strike = Strike(play, hit, target_id)

    def one_hit(trial: Play) -> Asking[Harm]:
        if not (yield from hits.gets_through(trial, strike)):
            return Harm(hit=True)
        return Harm(True, True, (yield from hits.roll_damage(strike)))

    harm = chances_of(play, one_hit, as_it_is)
    one_roll = chances_of(play, lambda trial: hits.roll_injury(trial, strike), tuple)
    return Landing(harm_of(harm, harm), injury_dice(one_roll))


def shot_odds(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Odds | None:
    """None where a figure is not known."""
    target = play.game.models.get(shot.target)
    skill = battle_stats(play, model)["BS"].value
    hit = hit_of(play, model, arm, "shot" if arm.kind == "shot" else "area", shot.ticks)
    if target is None or skill is None or not is_known(play, target, "T") or hit.asks_profile:
        return None
    victim = Victim(play, target)
    landing = partial(_landing, hit, target.id)
    if arm.kind == "template":
        return victim.odds(victim.one_by_one(landing, certain(Hits(1)))(1))
    attack = aim(play, model, arm, shot)
    shots = chances_of(play, lambda trial: shooting.roll_shots(arm, shot), int)
    one_shot = chances_of(
        play,
        lambda trial: shooting.roll_to_hit(trial, attack, shot, skill),
        lambda rolled: Hits(1) if rolled.hit else Hits(),
    )
    return victim.odds(shots.then(victim.one_by_one(landing, one_shot)))
