"""How many attack dice a fighter has in close combat, and which weapon takes each.

Nothing here asks, so the figures can be shown before any dice is rolled.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from necrodesk.model.effects import Fight, Hit
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import MELEE, UNARMED, WieldedProfile
from necrodesk.rules.common.attacks.arms import (
    Attack,
    arms_of,
    hit_of,
    pairs_among,
    threes_among,
    why_not_use,
)
from necrodesk.rules.common.battle.state import battle_stats, done_by
from necrodesk.rules.engine.modifiers import Bearing, Occasion
from necrodesk.rules.engine.moments import triggers_at
from necrodesk.rules.engine.play import Play
from necrodesk.words import signed

# Ticks and other facts that the procedure reads or supplies.
CHARGED, TURNED, BEHIND, AT_REACH, REACTION = "charged", "turned", "behind", "reach", "reaction"
NAMED_DICE, EXTRA_ATTACK = "named-dice", "extra-attack"


class Share(Struct, frozen=True):
    """Some attack dice that are rolled alike."""

    arm: WieldedProfile
    dice: int
    facts: tuple[str, ...]  # the fight's ticks, and what sets these dice apart


def _facts(arms: Sequence[WieldedProfile], ticks: Iterable[str]) -> tuple[str, ...]:
    if all(arm.id == UNARMED for arm in arms):
        return (*ticks, UNARMED)
    return tuple(ticks)


def wielding(
    play: Play,
    model: Model,
    arms: Sequence[WieldedProfile],
    ticks: Iterable[str] = (),
    target_id: str = "",
) -> Occasion:
    """For the modifiers to a fighter's attacks as a whole, with all that is in hand."""
    weapons = [ability for arm in arms for ability in arm.abilities]
    kinds = [f"weapon:{arm.weapon.source}" for arm in arms if arm.weapon]
    facts = ("melee", *kinds, *_facts(arms, ticks))
    return Occasion(play, model.gang_id, model.id, weapon=weapons, target_id=target_id, facts=facts)


def disarmed_by(play: Play, fight: Fight) -> str:
    """The name of an ability of the target's against which weapons count for nothing."""
    target = play.game.models.get(fight.target)
    return done_by(play, target).modifiers("facing-weapons").ignored_by if target else ""


def held_in(play: Play, model: Model, fight: Fight) -> list[WieldedProfile]:
    known = {arm.id: arm for arm in arms_of(play, model)}
    if disarmed_by(play, fight):
        return [known[UNARMED]]
    return [known[key] for key in fight.arms if key in known] or [known[UNARMED]]


def attack_dice(
    play: Play, model: Model, arms: Sequence[WieldedProfile], ticks: tuple[str, ...], more: int = 0
) -> int:
    """Attacks, and one more each for a second weapon and for a charge."""
    fighting = wielding(play, model, arms, ticks)
    dice = more + fighting.modifiers("attacks").number(battle_stats(play, model)["A"].value or 1)
    if fighting.modifiers("weapons-held").number(sum(arm.id != UNARMED for arm in arms)) > 1:
        dice += 1
    if CHARGED in ticks:
        dice += 1
    return fighting.modifiers("attack-dice").number(dice)


def dice_working(fighting: Occasion) -> str:
    """What abilities do to the number of attack dice, in words. It is empty if none does."""
    parts = []
    for each in fighting.modifiers("attacks", "attack-dice"):
        modifier = each.modifier
        if modifier.at_most is not None:
            return f"Attack dice: {each.name}, only {modifier.at_most}."
        if modifier.times != 1:
            parts.append(f"{each.name} ×{modifier.times}")
        elif modifier.dice:
            parts.append(f"{each.name} +{modifier.dice}")
        else:
            parts.append(f"{each.name} {signed(modifier.add)}" if modifier.add else each.name)
    return f"Attack dice: {', '.join(parts)}." if parts else ""


def _is_limited(fighting: Occasion) -> bool:
    """Whether the fighter has traded its attacks for a set number."""
    return any(each.modifier.at_most is not None for each in fighting.modifiers("attack-dice"))


def dice_to_roll_for(fighting: Occasion) -> list[Bearing]:
    """The modifiers that add a random number of attack dice to those of `attack_dice`."""
    if _is_limited(fighting):
        return []
    return [each for each in fighting.modifiers("attack-dice") if each.modifier.dice]


def share_out(play: Play, model: Model, fight: Fight) -> list[tuple[WieldedProfile, int]]:
    """Evenly, with the odd one to the first. A Sidearm takes one, and fists take what is left."""
    arms = held_in(play, model, fight)
    if len(fight.arms) > 1 and disarmed_by(play, fight):
        return [(arms[0], max(1, fight.dice - 1))]  # Less the dice for a second weapon.
    blades = [arm for arm in arms if arm.has(MELEE)]
    guns = [arm for arm in arms if not arm.has(MELEE)][: fight.dice]
    if blades and _is_limited(wielding(play, model, arms, fight.ticks)):
        guns = []
    blades = blades or arms_of(play, model)[-1:]
    each, odd = divmod(fight.dice - len(guns), len(blades))
    shares = [(arm, each + (place < odd)) for place, arm in enumerate(blades)]
    return [(arm, dice) for arm, dice in (*shares, *((gun, 1) for gun in guns)) if dice]


def _attack(play: Play, model: Model, share: Share) -> Attack:
    return Attack(play, model, share.arm, facts=("melee", *share.facts))


def _weight(hit: Hit) -> tuple[int, int, int]:
    return hit.damage or 0, hit.strength or 0, -hit.ap


def _hardest_first(
    play: Play, model: Model, arms: Iterable[WieldedProfile]
) -> list[WieldedProfile]:
    return sorted(arms, key=lambda arm: _weight(hit_of(play, model, arm, "melee")), reverse=True)


def could_be_named(play: Play, model: Model, fight: Fight) -> list[WieldedProfile]:
    """The weapons of which one dice may be singled out before it is rolled, the likeliest first."""
    found = []
    for arm, dice in share_out(play, model, fight):
        attack = _attack(play, model, Share(arm, dice, _facts([arm], fight.ticks)))
        if attack.modifiers(NAMED_DICE).happens(usually=False):
            found.append(arm)
    return _hardest_first(play, model, found)


def _extra_attacks(play: Play, model: Model, fight: Fight) -> list[Share]:
    """Those of weapons and limbs that strike besides whatever is held."""
    if _is_limited(wielding(play, model, held_in(play, model, fight), fight.ticks)):
        return []
    found = []
    for arm in arms_of(play, model):
        is_free = arm.id == UNARMED or (arm.modifies(EXTRA_ATTACK) and arm.id not in fight.arms)
        if is_free and arm.id != UNARMED and disarmed_by(play, fight):
            continue
        if is_free and arm.fights and not why_not_use(play, model, arm):
            facts = (*_facts([arm], fight.ticks), EXTRA_ATTACK)
            dice = _attack(play, model, Share(arm, 0, facts)).modifiers(EXTRA_ATTACK).number(0)
            if dice and (AT_REACH not in fight.ticks or has_reach(play, model, arm)):
                found.append(Share(arm, dice, facts))
    return found


def shares_of(play: Play, model: Model, fight: Fight, named: WieldedProfile | None) -> list[Share]:
    """All the dice of one fighter's attacks, in the order in which they are rolled."""
    shares = []
    for arm, dice in share_out(play, model, fight):
        facts = _facts([arm], fight.ticks)
        if named and arm.id == named.id:
            shares.append(Share(arm, 1, (*facts, NAMED_DICE)))
            dice -= 1
        if dice:
            shares.append(Share(arm, dice, facts))
    return shares + _extra_attacks(play, model, fight)


def has_reach(play: Play, model: Model, arm: WieldedProfile) -> bool:
    """Whether it can strike an enemy who is not in base contact."""
    return wielding(play, model, [arm]).modifiers(AT_REACH).happens(usually=False)


def _may_backfire(arm: WieldedProfile) -> bool:
    """Whether an Ammo test with it sets something off, which a player would rather not risk."""
    return bool(triggers_at("ammo_test", arm.abilities))


def best_loadouts(play: Play, model: Model) -> list[tuple[WieldedProfile, ...]]:
    """The ways to fill both hands, leaving out any that a second weapon would simply better."""
    *weapons, fists = arms_of(play, model)
    usable = [arm for arm in weapons if arm.fights and not why_not_use(play, model, arm)]
    held = [arm for arm in usable if not arm.modifies(EXTRA_ATTACK)] or usable
    held = _hardest_first(play, model, held)
    held.sort(key=lambda arm: (not arm.has(MELEE), _may_backfire(arm)))
    pairs = pairs_among(play, model, held)
    paired = {arm.id for pair in pairs for arm in pair}
    loadouts: list[tuple[WieldedProfile, ...]] = [*threes_among(play, model, held), *pairs]
    loadouts += [(arm,) for arm in held if arm.id not in paired]
    if not loadouts or _has_good_fists(wielding(play, model, [fists])):
        loadouts.append((fists,))
    return loadouts


def _has_good_fists(unarmed: Occasion) -> bool:
    for ability in unarmed.abilities:
        for modifier in ability.ability.modifiers:
            if UNARMED in modifier.given and {modifier.to, *modifier.given}.isdisjoint(
                [EXTRA_ATTACK]
            ):
                return True
    return False
