"""What a model holds in a close combat, how many attacks each weapon makes, and how soon."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from necrodesk.model.effects import Fight
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import MELEE, UNARMED, WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack, arms_of, why_not_use
from necrodesk.rules.common.attacks.circumstances import wield
from necrodesk.rules.common.attacks.procedures import Loadout
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.state import battle_stats, done_by
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play

CHARGED, REACTION = "charged", "reaction"  # The second is a fact of all but the activating model.
PRIMARY, SECONDARY, ADDITIONAL = "primary", "secondary", "additional"
_FIRST_HIT_ONLY = "first-hit-only"
_INITIATIVE_FOR_A_CHARGE = 2

Shares = list[tuple[WieldedProfile, int]]  # each weapon, and its dice


def swing(
    play: Play, model: Model, arm: WieldedProfile, ticks: Iterable[str], target_id: str = ""
) -> Attack:
    return wield(play, model, arm, target_id, ("melee", *ticks))


def _hand_of(fight: Fight, arm: WieldedProfile) -> str:
    """The fact that says what part this weapon has in a fight."""
    if arm.id == fight.arms[0]:
        return PRIMARY
    return ADDITIONAL if f"{ADDITIONAL}:{arm.id}" in fight.ticks else SECONDARY


def after_the_first_hit(play: Play, model: Model, arm: WieldedProfile) -> WieldedProfile | None:
    """For a profile that serves for one hit in a battle, the one that then takes its place."""
    if not arm.modifies(_FIRST_HIT_ONLY):
        return None
    others = (each for each in arms_of(play, model) if each.weapon == arm.weapon)
    return next((each for each in others if each.fights and each.id != arm.id), None)


def _usable(play: Play, model: Model) -> list[WieldedProfile]:
    """A hand weapon is for a model that has nothing else to hold."""
    *carried, bare_hands = arms_of(play, model)
    arms = [arm for arm in carried if arm.fights and not why_not_use(play, model, arm)]
    stand_ins = [after_the_first_hit(play, model, arm) for arm in arms]
    arms = [arm for arm in arms if arm not in stand_ins]
    if all(arm.modifies("extra-attack") for arm in arms):
        arms.append(bare_hands)
    return arms


def _goes_with_another(play: Play, model: Model, arm: WieldedProfile, hand: str) -> bool:
    return (
        arm.id != UNARMED and swing(play, model, arm, [hand]).modifiers("second-weapon").happens()
    )


def _likelihood(held: Loadout) -> tuple[object, ...]:
    """A weapon that adds attacks is left to do so, and a real blade is the Primary."""
    worth = [arm.weapon.value if arm.weapon else 0 for arm in held]
    is_wasteful = any(arm.modifies("extra-attack") for arm in held)
    return not is_wasteful, held[0].has(MELEE), sum(worth), len(held), worth[0]


def loadouts(play: Play, model: Model) -> list[Loadout]:
    """For the activating model: each Primary weapon, alone and with each Secondary."""
    arms = _usable(play, model)
    found: list[Loadout] = [(arm,) for arm in arms]
    for first, second in permutations(arms, 2):
        if first.weapon == second.weapon or not _goes_with_another(play, model, first, PRIMARY):
            continue
        if _goes_with_another(play, model, second, SECONDARY):
            found.append((first, second))
    distinct: dict[object, Loadout] = {}  # Two knives alike make no second way to hold them.
    for held in found:
        distinct.setdefault(tuple((arm.name, arm.profile) for arm in held), held)
    return sorted(distinct.values(), key=_likelihood, reverse=True)


def loadouts_to_start_with(play: Play, model: Model) -> list[Loadout]:
    """A model that never starts a fight has none, though it may still be fought."""
    if not done_by(play, model).modifiers("starting-a-fight").happens():
        return []
    return loadouts(play, model)


def _limited(attack: Attack, dice: int) -> int:
    if attack.arm.id == UNARMED and attack.model.fighter.is_vehicle:
        return 0
    return max(0, attack.modifiers("attack-dice").number(dice))


def _primary_dice(play: Play, attack: Attack) -> int:
    attacks = attack.modifiers("attacks").number(battle_stats(play, attack.model)["A"].value or 1)
    attacks += attack.modifiers("bonus-attacks").number(0)
    if CHARGED in attack.circumstances:
        attacks += 1
    return _limited(attack, attacks)


def usual_shares(
    play: Play, model: Model, held: Sequence[WieldedProfile], ticks: Sequence[str]
) -> Shares:
    """The activating model's dice: with what it holds, and then with what adds attacks."""
    shares = [(held[0], _primary_dice(play, swing(play, model, held[0], [*ticks, PRIMARY])))]
    for arm in held[1:]:
        attack = swing(play, model, arm, [*ticks, SECONDARY])
        shares.append((arm, _limited(attack, attack.modifiers("secondary-attacks").number(1))))
    taken = [arm.weapon or arm.id for arm in held]
    for arm in _usable(play, model):
        if arm.modifies("extra-attack") and (arm.weapon or arm.id) not in taken:
            attack = swing(play, model, arm, [*ticks, ADDITIONAL])
            shares.append((arm, _limited(attack, attack.modifiers("extra-attack").number(0))))
            taken.append(arm.weapon or arm.id)
    return shares


def attack_dice(
    play: Play, model: Model, arms: Sequence[WieldedProfile], ticks: tuple[str, ...]
) -> int:
    return sum(dice for _, dice in usual_shares(play, model, arms, ticks))


def held_in(play: Play, model: Model, fight: Fight) -> list[WieldedProfile]:
    """In the order of the fight's arms. One that has gone since is replaced by bare hands."""
    arms = arms_of(play, model)
    by_id = {arm.id: arm for arm in arms}
    return [by_id.get(arm_id, arms[-1]) for arm_id in fight.arms]


def dealt_out(play: Play, model: Model, fight: Fight) -> Fight:
    """With its shares. Any dice more or fewer than usual are the Primary weapon's first."""
    if fight.shares:
        return fight
    shares = usual_shares(play, model, held_in(play, model, fight), fight.ticks)
    extra = fight.dice - sum(dice for _, dice in shares)
    dealt = []
    for _, usual in shares:
        dealt.append(max(0, usual + extra))
        extra -= dealt[-1] - usual
    added = [f"{ADDITIONAL}:{arm.id}" for arm, _ in shares[len(fight.arms) :]]
    arm_ids = tuple(arm.id for arm, _ in shares)
    ticks = (*fight.ticks, *added)
    return Fight(arm_ids, fight.target, fight.dice, ticks, fight.modifier, fight.report, (*dealt,))


def swings_of(play: Play, model: Model, fight: Fight) -> list[tuple[Attack, int]]:
    """Each weapon that strikes in a fight, with its dice."""
    fight = dealt_out(play, model, fight)
    found = []
    for arm, dice in zip(held_in(play, model, fight), fight.shares, strict=True):
        if dice:
            ticks = (*fight.ticks, _hand_of(fight, arm))
            found.append((swing(play, model, arm, ticks, fight.target), dice))
    return found


def reaction_dice(play: Play, model: Model, arm: WieldedProfile, ticks: Sequence[str]) -> int:
    """A model that is not activating makes one attack, whatever its Attacks."""
    attack = swing(play, model, arm, [*ticks, PRIMARY])
    modifiers = attack.modifiers("reaction")
    return _limited(attack, modifiers.number(1)) if modifiers.happens() else 0


def reaction_weapons(play: Play, model: Model) -> list[WieldedProfile]:
    """Those from which such a model picks one, the likeliest first."""
    arms = [held[0] for held in loadouts(play, model) if len(held) == 1]
    striking = [arm for arm in arms if reaction_dice(play, model, arm, [REACTION])]
    # A real weapon is better than a hand weapon here, since it can add no attacks.
    return sorted(striking, key=lambda arm: arm.id == UNARMED) or arms[:1]


def initiative(
    play: Play, model: Model, held: Sequence[WieldedProfile], ticks: Sequence[str]
) -> Asking[int]:
    """The slower weapon counts."""
    own = yield from known_value(play, model.id, "I")
    value = min(
        swing(play, model, arm, ticks).modifiers("combat-initiative").number(own) for arm in held
    )
    return value + _INITIATIVE_FOR_A_CHARGE if CHARGED in ticks else value
