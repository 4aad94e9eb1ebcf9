"""The hits that the winner of an exchange lands."""

from fractions import Fraction
from functools import partial
from math import ceil

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arm import UNARMED, WieldedProfile
from necrodesk.rules.common.attacks.arms import hit_of
from necrodesk.rules.common.attacks.odds import Fate
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.editions.classic import wielding
from necrodesk.rules.editions.classic.beatings import Beating
from necrodesk.rules.engine.asking import Asking, choose, roll
from necrodesk.rules.engine.chances import MOST_REPEATS, Chances, as_it_is, chances_of
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.words import counted, listed

_WORST_SAVE_MODIFIER = -6
_AS_USUAL = "usual"
_MERGED, _KICK, _THROW = "merged-hits", "kick", "throw"


def save_modifier(strength: int) -> int:
    return max(_WORST_SAVE_MODIFIER, min(0, 3 - strength))


def _blow(play: Play, model: Model, arm: WieldedProfile, ticks: tuple[str, ...]) -> Asking[Hit]:
    """Its name has the names of the abilities that changed its Strength."""
    hit = hit_of(play, model, arm, "melee", ticks)
    fighting = wielding.fighting_with(play, model, [arm], ticks)
    usual = hit.strength
    if usual is not None and arm.profile.strength.startswith(("S", "user")):
        modifiers = fighting.modifiers("combat-strength")
        modifiers = yield from settle(play, modifiers, lambda these: these.number(usual))
        if modifiers.each:
            names = listed(dict.fromkeys(each.name for each in modifiers))
            strength = max(1, modifiers.number(usual))
            hit = replace(hit, name=f"{hit.name} ({names})", strength=strength)
    if fighting.modifiers("ap-by-strength").happens(usually=arm.id == UNARMED):
        hit = replace(hit, ap=save_modifier(hit.strength or 0), asks_profile=model.is_stand_in)
    return hit


def blows_of(
    play: Play, model: Model, arms: wielding.Arms, ticks: tuple[str, ...]
) -> Asking[tuple[Hit, ...]]:
    """One for each hand, the stronger first."""
    blows = []
    for arm in arms:
        blows.append((yield from _blow(play, model, arm, ticks)))
    return tuple(sorted(blows, key=lambda hit: hit.strength or 0, reverse=True))


def shared_out(blows: tuple[Hit, ...], count: int) -> list[Hit]:
    """Two weapons take turns."""
    return [blows[place % len(blows)] for place in range(count)]


def _other_blow(play: Play, model: Model, best: Hit, way: Bearing, count: int) -> Asking[Hit]:
    """The one hit that takes the place of `count`."""
    modifier = way.modifier
    if modifier.to == _MERGED:
        strength = (best.strength or 0) + modifier.add * (count - 1)
        ap = min(best.ap, save_modifier(strength))
        return replace(best, name=way.name, strength=strength, ap=ap)
    damage_dice = ""
    if modifier.to == _KICK:
        strength = (yield from known_value(play, model.id, "S")) + modifier.add
        damage_dice = modifier.dice
    else:
        inches = yield from roll("thrown", f"{way.name}: how many inches?", modifier.dice or "D6")
        play.log_fighter(model.id, f'Throws the loser {inches}"')
        strength = ceil(inches / 2)
    ap = save_modifier(strength)
    hit = Hit(way.name, strength, ap, damage_dice=damage_dice, by=model.id, kind="melee")
    # One who is thrown is out of the combat, so going down is no more than that.
    return replace(hit, kind="other") if modifier.to == _THROW else hit


def ways_to_strike(
    play: Play,
    model: Model,
    arms: wielding.Arms,
    ticks: tuple[str, ...],
    blows: tuple[Hit, ...],
    count: int,
) -> dict[str, Bearing]:
    """Besides landing the hits as they are, by the keys of their abilities."""
    ways = {}
    for each in wielding.fighting_with(play, model, arms, ticks).modifiers(_MERGED, _KICK, _THROW):
        if each.modifier.to != _MERGED or (count > 1 and blows[0].strength):
            ways[each.source.key] = each
    return ways


def fates_by_way(
    play: Play,
    model: Model,
    blows: tuple[Hit, ...],
    ways: dict[str, Bearing],
    count: int,
    loser: Beating,
) -> dict[str, Chances[Fate]]:
    """The plain hits come first."""
    fates = {_AS_USUAL: loser.after(shared_out(blows, count))}
    for key, way in ways.items():
        blow = partial(_other_blow, model=model, best=blows[0], way=way, count=count)
        fates[key] = chances_of(play, blow, as_it_is).then(lambda hit: loser.after([hit]))
    return fates


def deadliest(fates: dict[str, Chances[Fate]], loser: Beating) -> str:
    """The way that is likeliest to take the loser out or, failing that, to wound."""

    def worth(key: str) -> tuple[Fraction, ...]:
        odds = loser.victim.odds(fates[key])
        return (odds.take_out, odds.wound) if odds else ()

    return max(fates, key=worth) if len(fates) > 1 else _AS_USUAL


def _usual_way(
    play: Play,
    model: Model,
    loser: Model,
    blows: tuple[Hit, ...],
    ways: dict[str, Bearing],
    count: int,
) -> str:
    is_unknown = model.is_stand_in or loser.is_stand_in or any(hit.asks_profile for hit in blows)
    if not ways or is_unknown or count > MOST_REPEATS:
        return _AS_USUAL
    beating = Beating(play, loser.id)
    return deadliest(fates_by_way(play, model, blows, ways, count, beating), beating)


def chosen_hits(
    play: Play, model: Model, loser: Model, arms: wielding.Arms, ticks: tuple[str, ...], count: int
) -> Asking[tuple[list[Hit], bool]]:
    """The hits, and whether the loser is thrown clear of the combat."""
    blows = yield from blows_of(play, model, arms, ticks)
    ways = ways_to_strike(play, model, arms, ticks, blows, count)
    options = [Option(_AS_USUAL, counted(count, "hit"))]
    options += [Option(key, way.name, way.modifier.note) for key, way in ways.items()]
    usual = _usual_way(play, model, loser, blows, ways, count)
    key = yield from choose("strike", f"How does {model.name} strike?", options, usual)
    if key == _AS_USUAL:
        return shared_out(blows, count), False
    way = ways[key]
    way.spend(play)
    hit = yield from _other_blow(play, model, blows[0], way, count)
    return [hit], way.modifier.to == _THROW


def parting_blow(play: Play, model: Model) -> Asking[Hit]:
    """The one hit on a foe who breaks off."""
    arms = wielding.ways_to_defend(play, model)[0]
    return (yield from blows_of(play, model, arms, ()))[0]
