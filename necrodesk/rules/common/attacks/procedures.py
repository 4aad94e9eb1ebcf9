"""The parts of an attack in which the editions differ."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from necrodesk.model.effects import Fight, Hit, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import odds
from necrodesk.rules.common.attacks.arms import Arm
from necrodesk.rules.common.attacks.odds import Odds
from necrodesk.rules.editions.classic import attacks as classic
from necrodesk.rules.editions.modern import hits, melee, shooting
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play


class Attacks(Struct, frozen=True):
    shoot: Callable[[Play, Shoot, Cause], Asking[None]]
    fight: Callable[[Play, Fight, Cause], Asking[None]]
    take_hit: Callable[[Play, Hit, Cause], Asking[None]]
    attack_dice: Callable[[Play, Model, Sequence[Arm], tuple[str, ...]], int]
    shot_odds: Callable[[Play, Model, Arm, Shoot], Odds | None]
    fight_odds: Callable[[Play, Model, Fight], Odds | None]
    burst_dice: str
    least_burst: int  # none is a single shot
    has_coup_de_grace: bool


_BY_EDITION: dict[str, Attacks] = {
    "modern": Attacks(
        shooting.shoot,
        melee.fight,
        hits.take_hit,
        melee.attack_dice,
        odds.shot_odds,
        odds.fight_odds,
        burst_dice="Firepower dice",
        least_burst=1,
        has_coup_de_grace=True,
    ),
    "classic": Attacks(
        classic.shoot,
        classic.fight,
        classic.take_hit,
        classic.attack_dice,
        odds.classic_shot_odds,
        lambda play, model, fight: None,  # It rests on the dice that the foe takes.
        burst_dice="sustained fire dice",
        least_burst=0,
        has_coup_de_grace=False,
    ),
}


def attacks(play: Play) -> Attacks:
    return _BY_EDITION[play.campaign.edition]
