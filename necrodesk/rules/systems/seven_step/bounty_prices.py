"""What abilities make of the bounty on an Outlaw Captive."""

from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.features import Captivity
from necrodesk.rules.common.sidelines.card_tests import leader_passes
from necrodesk.rules.engine.abilities import of_fighter
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted


def _multiplier(play: Play, held: Captivity) -> Bearing | None:
    """Only one counts. Each ability that the Captive has, or had in this battle, is a fact."""
    keys = [each.key for each in of_fighter(play, held.captive, held.owner.id)]
    keys += [f"rule:{rule}" for rule in held.captive.rule_ids]
    if play.game_in_hand:
        keys += [each.key for each in play.game.given if each.cause.fighter_id == held.captive.id]
    facts = (f"captive:{key}" for key in keys)
    return next(iter(gang_modifiers(play, held.captor.id, "bounty", *facts)), None)


def bounty_on(play: Play, held: Captivity, value: int) -> tuple[int, str]:
    """The price before any test, and the reasons for it."""
    bonuses = list(gang_modifiers(play, held.captor.id, "bounty-bonus"))
    if not settings.is_chosen(play, "reputation-rewards", "add-up"):
        bonuses = sorted(bonuses, key=lambda each: each.modifier.add)[-1:]
    price = value + value * sum(each.modifier.add for each in bonuses) // 100
    reasons = [each.name for each in bonuses]
    if multiplier := _multiplier(play, held):
        price *= multiplier.modifier.times
        reasons.append(f"{multiplier.name} ×{multiplier.modifier.times}")
    return price, dotted(*reasons)


def after_any_test(play: Play, held: Captivity, price: int) -> Asking[int]:
    """A bounty is multiplied once at most."""
    if _multiplier(play, held):
        return price
    for each in gang_modifiers(play, held.captor.id, "bounty-on-a-test"):
        if (yield from leader_passes(play, held.captor.id, each.modifier.uses, each.name)):
            return price * each.modifier.times
    return price
