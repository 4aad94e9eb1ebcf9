"""Every number of a shot or a close combat, before any dice."""

from msgspec.structs import replace

from necrodesk.model.effects import Fight, HitResult, Shoot, Turn
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import bearing, follow_ups, numbers
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.numbers import DAMAGE, INJURY, TO_HIT, UNKNOWN
from necrodesk.rules.common.attacks.procedures import Number, Numbers
from necrodesk.rules.common.attacks.rehearsal import rehearse
from necrodesk.rules.common.attacks.strikes import Strike, working
from necrodesk.rules.common.attacks.targeting import facts_of_the_pair
from necrodesk.rules.common.attacks.wounding import tries_to_wound
from necrodesk.rules.common.battle.injury_dice import throw_for
from necrodesk.rules.common.battle.state import battle_stats, wounds_left
from necrodesk.rules.editions.n26.attacks import (
    ammunition,
    declaring,
    hit_roll,
    hits,
    melee_dice,
    saves,
    shooting,
    turns,
)
from necrodesk.rules.editions.n26.attacks.faces import Face, facts_of
from necrodesk.rules.editions.n26.attacks.melee_dice import CHARGED, REACTION
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.engine.play import Play
from necrodesk.words import DASH, counted, listed

_OF_A_HIT_ROLL = (
    "hit", "targeting", "choice-of-target", "sure-hit", "backfire", "natural-one", "shooting-skill",
    "fighting-skill", "firepower", "ammo-symbols", "spare-ammo", "first-hit-only",
)  # fmt: skip
_OF_A_HIT = (
    *bearing.OF_A_HIT, *saves.ROLLS, "cover", "wound-need", "wound-check", "avoid-wound",
    "damage-taken", "harm", "lethality", "extra-hit", "wound-lands", "wound-dealt", "follow-up",
)  # fmt: skip
_FACES = range(2, 7)
_HIGHEST_ROLLS = (*facts_of("hit", 6, _FACES), *facts_of("wound", 6, _FACES))


def _set_off_by_faces(strike: Strike) -> list[Number]:
    """What hangs on how high a dice is, such as "Shred 5+"."""
    found = []
    for each in strike.modifiers(*_OF_A_HIT, facts=_HIGHEST_ROLLS):
        for fact in each.modifier.given:
            roll, _, face = fact.partition(">=")
            if face and roll in ("hit", "wound"):
                found.append(Number(each.name, f"{face}+", f"To {roll}: {each.modifier.note}"))
    pushing = strike.modifiers("push")
    if pushing.set_to and pushing.happens():
        dice = "A fresh D6" if strike.hit.kind == "area" else "To hit"
        found.append(Number(pushing.each[0].name, f"{pushing.set_to}+", f'{dice}: pushed 1"'))
    return found


def _damage(play: Play, strike: Strike) -> tuple[Number, Number]:
    """The Wounds that one unsaved wound takes, and the Injury dice that it brings."""
    hit, target = strike.hit, strike.target(play)
    if not strike.modifiers("harm").happens() or not as_usual(tries_to_wound(play.fork(), strike)):
        return Number(DAMAGE, DASH, strike.modifiers("harm").ignored_by), Number(INJURY, "None")
    if hit.asks_profile:
        return Number(DAMAGE, UNKNOWN, "The weapon's"), Number(INJURY, UNKNOWN, "Its Lethality")
    lost = strike.modifiers("damage-taken").number(
        strike.modifiers("damage").number(hit.damage or 1)
    )
    left = wounds_left(play, target)
    is_known = battle_stats(play, target)["W"].value is not None
    damage = Number(DAMAGE, str(lost), f"{counted(left, 'Wound')} left" if is_known else "")
    lethality = hits.lethality_of(strike, ())
    throw = throw_for(lethality, strike.modifiers("injury-dice"))
    reasons = [working("L", hit.lethality, strike.modifiers("lethality")) or f"L {lethality}"]
    if throw.reason:
        reasons.append(throw.reason)
    if throw.dice > 1:
        reasons.append("the mildest counts" if throw.keeps_one else "the attacker keeps one")
    if lost < left or not is_known:
        reasons.insert(0, "At 0 Wounds")
    return damage, Number(INJURY, f"{throw.dice} dice", ", ".join(reasons))


def _results(play: Play, strike: Strike, injury: Number) -> tuple[HitResult, ...]:
    pinning = strike.modifiers("pinning")
    target = strike.target(play)
    can_be_suppressed = target.status == "active" or target.began_pinned
    results: list[HitResult] = []
    if can_be_suppressed and pinning.happens(strike.hit.kind != "melee"):
        results.append("pinned")
    if not results or pinning.pending:
        results.append("hit")
    if as_usual(tries_to_wound(play.fork(), strike)):
        results.append("wound")
    if injury.value != "None":
        results += numbers.INJURIES
    return tuple(results)


def _from_the_hit_on(play: Play, attack: Attack, target: Model) -> Numbers:
    hit = hit_roll.hits_from(play, attack, [Face(True)])
    landing = numbers.Landing(play, hits.take_hit, hit, target)
    strike = Strike(play, hit, target.id)
    damage, injury = _damage(play, strike)
    to_wound = landing.to_wound
    if key := strike.modifiers("wound-check").set_from:
        to_wound = bearing.characteristic_test(play, "To resist", target.id, key, "or is wounded")
    steps = [each for each in _OF_A_HIT if each != "pinning" or hit.kind != "melee"]
    abilities = (
        *landing.other_rolls,
        *_set_off_by_faces(strike),
        *bearing.bearing_on(play, strike, [each for each in steps if each != "damage"], hit.by),
        *bearing.set_off(play, follow_ups.listeners(strike)),
    )
    rolls = to_wound, landing.save, damage, injury
    return Numbers(attack.model.id, rolls, abilities, _results(play, strike, injury))


def _to_hit(play: Play, attack: Attack, other: int) -> Number:
    if attack.arm.kind == "template" and not hit_roll.is_melee(attack):
        return Number(TO_HIT, "Hits", "All under the template")
    if declaring.BEYOND in attack.circumstances:
        return Number(TO_HIT, DASH, "Beyond Long Range")
    run = rehearse(play, lambda trial: hit_roll.roll_to_hit(trial, attack, other), ["hit"])
    for ask in run.rolls("hit"):
        number = numbers.to_hit(ask, not run.asked("own-BS") and not run.asked("own-WS"))
        if attack.arm.kind == "blast":
            return replace(number, reason=f'{number.reason}. A miss scatters D6"')
        return number
    return Number(TO_HIT, "Hits", "No roll")


def _ammunition(attack: Attack, dice: int) -> list[Number]:
    found = []
    if dice:
        reason = "Ammo symbol: out. Two: a jam" if dice > 1 else "Ammo symbol: out"
        if attack.modifiers("heating").happens(usually=False):
            reason = "Each ammo symbol: D3 heat"
        found.append(Number("Firepower", f"{dice} dice", reason))
    if need := ammunition.ammo_need(attack):
        reason = "Or out. With a symbol: a jam" if dice else "Or Out of Ammo"
        found.append(Number("Ammo", f"{need}+", reason))
    if ammunition.is_spent_by_firing(attack):
        found.append(Number("Ammo", "1 shot", "For the battle"))
    return found


def _dreads(play: Play, attack: Attack) -> list[Number]:
    """The Willpower checks that the target calls for."""
    checks = {"fear": "or WS 6+"}
    if turns.CONTACT in attack.circumstances and REACTION not in attack.circumstances:
        checks["terror"] = "or it stops dead"
    found = []
    for dread, then in checks.items():
        is_caused = attack.modifiers(f"causing-{dread}").happens(usually=False)
        if is_caused and attack.modifiers(f"feeling-{dread}").happens():
            name = dread.capitalize()
            found.append(bearing.characteristic_test(play, name, attack.model.id, "Wil", then))
    return found


def _before_the_hit(play: Play, attack: Attack) -> list[Number]:
    model = attack.model
    pair = facts_of_the_pair(play, model, play.game.models.get(attack.target_id))
    key = "WS" if hit_roll.is_melee(attack) else "BS"
    found = bearing.bearing_on(play, attack, (*_OF_A_HIT_ROLL, key), model.id, pair)
    if hit_roll.is_melee(attack):
        found += _dreads(play, attack)
    if declaring.NOT_NEAREST in attack.circumstances:
        then = "or must shoot the nearest"
        found.append(bearing.characteristic_test(play, "Priority", model.id, "Cl", then))
    return found


def _with_faces(found: Numbers, weapons: list[Attack], is_pushable: bool) -> Numbers:
    """With those faces of a hit roll that the players must report, since something follows."""
    pushes = [face for face in map(hit_roll.pushing_face, weapons) if face and is_pushable]
    return replace(
        found,
        six_matters=bool(pushes),
        high_face=min(pushes, default=6),
        one_matters=any(map(hit_roll.one_matters, weapons)),
    )


def _is_pushable(target: Model | None) -> bool:
    return target is not None and not target.fighter.is_vehicle


def shot_numbers(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Numbers:
    attack = aim(play, model, arm, shot)
    target = play.game.models.get(shot.target)
    dice = ammunition.dice_due(attack, shot.firepower)
    rolls = [_to_hit(play, attack, shot.modifier), *_ammunition(attack, dice)]
    abilities = _before_the_hit(play, attack)
    landed = Numbers(model.id)
    if target and attack.modifiers("blast-hits").happens():
        landed = _from_the_hit_on(play, attack, target)
        crowd = [each.name for each in shooting.in_the_combat(play, target)]
        if len(crowd) > 1 and arm.kind == "shot":
            reason = f"Each hit: {listed(crowd, 'or')}"
            abilities.append(Number("In a combat", f"1 in {len(crowd)}", reason))
        elif len(crowd) > 1:
            abilities.append(Number("In a combat", "", "All whom it is Engaged with are hit too."))
    rolls += landed.rolls
    named = bearing.not_yet_named([*abilities, *landed.abilities], rolls)
    states = ammunition.possible_states(attack, dice)
    found = Numbers(model.id, tuple(rolls), named, landed.results, states)
    return _with_faces(found, [attack], _is_pushable(target))


def _attack_dice(
    play: Play, model: Model, fight: Fight, swings: list[tuple[Attack, int]]
) -> Number:
    dice = " + ".join(str(count) for _, count in swings) or "None"
    if REACTION in fight.ticks:
        return Number("Attacks", dice, "Not its activation")
    attacks = battle_stats(play, model)["A"].value
    reasons = [f"A {attacks}" if attacks else "The guest's A"]
    if CHARGED in fight.ticks:
        reasons.append("Charge +1")
    steps = "attacks", "bonus-attacks", "secondary-attacks", "extra-attack", "attack-dice"
    for attack, _ in swings:
        reasons += [each.name for each in attack.modifiers(*steps)]
    return Number("Attacks", dice if attacks else UNKNOWN, ", ".join(dict.fromkeys(reasons)))


def _one_side(play: Play, model: Model, fight: Fight) -> Numbers:
    target = play.game.models[fight.target]
    swings = melee_dice.swings_of(play, model, fight)
    weapons = [attack for attack, _ in swings]
    rolls = [_attack_dice(play, model, fight, swings)]
    if not weapons:
        return Numbers(model.id, tuple(rolls), begins_with="Begin, with no attacks")
    landed = [_from_the_hit_on(play, each, target) for each in weapons]
    rolls.append(numbers.merged([_to_hit(play, each, fight.modifier) for each in weapons]))
    rolls += map(numbers.merged, zip(*(each.rolls for each in landed), strict=True))
    abilities = [ability for each in landed for ability in each.abilities]
    if target.status == "seriously_injured" and CHARGED in fight.ticks:
        abilities.append(
            Number("It is down", "", "A Charge at it brings a Coup de Grace, under Act.")
        )
    guns = [each for each in weapons if each.arm.shoots]
    for each in weapons:
        abilities += _before_the_hit(play, each)
    for gun in guns:
        abilities += _ammunition(gun, 0)
    found = Numbers(
        model.id,
        tuple(rolls),
        bearing.not_yet_named(abilities, rolls),
        tuple(dict.fromkeys(result for each in landed for result in each.results)),
        tuple(dict.fromkeys(state for gun in guns for state in ammunition.possible_states(gun, 0))),
        arms=" and ".join(dict.fromkeys(each.arm.name for each in weapons)),
    )
    return _with_faces(found, weapons, _is_pushable(target))


def _when(play: Play, turn: Turn, other: Turn | None) -> str:
    """`play` is the game before any guest has been asked for a figure."""
    models = [play.game.models[each.fighter_id] for each in (turn, other) if each]
    values = [battle_stats(play, each)["I"].value for each in models]
    if values[0] is None:
        return "strikes at its own I"
    if other is None or None in values:
        return f"strikes at I {turn.initiative}"
    if turn.initiative == other.initiative:
        return f"strikes at the same time, at I {turn.initiative}"
    place = "first" if turn.initiative > other.initiative else "second"
    return f"strikes {place}, at I {turn.initiative}"


def _beginning(play: Play, order: Fight, ours: Turn, in_order: list[Turn]) -> str:
    """What must come before the activating model's outcome, if anything must."""
    strikers = [play.game.models[each.fighter_id] for each in in_order]
    if turns.SPLIT in order.ticks:
        return "Begin: split the attacks"
    if any(battle_stats(play, each)["I"].value is None for each in strikers):
        return "Begin: the guest's I sets the order"
    return "" if in_order[0] is ours else f"Begin: {strikers[0].name} strikes first"


def _counter_attack(play: Play, turn: Turn) -> Number:
    (attack, dice), *_ = melee_dice.swings_of(play, play.game.models[turn.fighter_id], turn.fight)
    name = listed(each.name for each in attack.modifiers("counter-attacks"))
    return Number(name, f"+{dice}", f"Attacks again, at I {turn.initiative}")


def fight_numbers(play: Play, model: Model, order: Fight) -> tuple[Numbers, ...]:
    """The activating model's and then its target's, or only those of one turn of a combat."""
    if order.shares:
        return (_one_side(play, model, order),)
    scene = play.fork()
    fight = turns.make_contact(scene, model.id, order)
    in_order = as_usual(turns.turns_of(scene.fork(), model.id, fight))
    ours = next((each for each in in_order if each.fighter_id == model.id), None)
    replies = [each for each in in_order if each.fighter_id == order.target]
    # Its usual attack comes first here, before any that it adds at the attacker's Initiative.
    replies.sort(key=lambda each: ours is not None and each.initiative == ours.initiative)
    theirs = replies[0] if replies else None
    own = _one_side(scene, scene.game.models[model.id], ours.fight if ours else fight)
    if ours:
        own = replace(
            own, turn=_when(play, ours, theirs), begins_with=_beginning(play, order, ours, in_order)
        )
    if theirs is None:
        return (own,)
    other = _one_side(scene, scene.game.models[theirs.fighter_id], theirs.fight)
    added = [_counter_attack(scene, each) for each in replies[1:]]
    abilities = (*added, *other.abilities)
    return own, replace(other, turn=_when(play, theirs, ours), abilities=abilities)
