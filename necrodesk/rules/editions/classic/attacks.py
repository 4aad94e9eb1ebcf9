"""The edition's attack, as the shared rules see it."""

from necrodesk.rules.common.attacks.procedures import Attacks
from necrodesk.rules.editions.classic import hits, melee, odds, shooting

ATTACKS = Attacks(
    shoot=shooting.shoot,
    fight=melee.fight,
    take_hit=hits.take_hit,
    attack_dice=melee.attack_dice,
    burst_choice=shooting.burst_choice,
    shot_odds=odds.shot_odds,
)
