"""The exact chances of an attack, before any dice are rolled.

They assume a hit from the front, no cover against a blast, and no re-rolls.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import comb

from msgspec import Struct

from necrodesk.dice import parse
from necrodesk.dice.odds import chance
from necrodesk.model.effects import Fight, Hit, Shoot
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import saves
from necrodesk.rules.common.attacks.arms import Arm, hit_of
from necrodesk.rules.common.battle.state import battle_stats, is_psyker, wounds_left
from necrodesk.rules.editions.classic import attacks
from necrodesk.rules.editions.modern import firepower, hits, melee, shooting
from necrodesk.rules.editions.modern.blasts import rolls_to_hit
from necrodesk.rules.engine.play import Play

_SIXTH, _ONE = Fraction(1, 6), Fraction(1)


class Odds(Struct, frozen=True):
    hit: Fraction
    wound: Fraction  # and no save
    take_out: Fraction


class _Harm(Struct, frozen=True):
    hit: bool = False
    wounded: bool = False
    damage: int = 0
    dice: int = 0  # Injury dice that come whatever Wounds are left
    final: bool = False

    def __add__(self, other: "_Harm") -> "_Harm":
        return _Harm(
            self.hit or other.hit,
            self.wounded or other.wounded,
            self.damage + other.damage,
            self.dice + other.dice,
            self.final or other.final,
        )


_Spread = dict[_Harm, Fraction]
_NOTHING: _Spread = {_Harm(): _ONE}


def _mixed(parts: Iterable[tuple[Fraction, _Spread]]) -> _Spread:
    found: _Spread = defaultdict(Fraction)
    for weight, spread in parts:
        for harm, share in spread.items() if weight else ():
            found[harm] += weight * share
    return found


def _together(spreads: Iterable[_Spread]) -> _Spread:
    total = _NOTHING
    for spread in spreads:
        total = _mixed((p * q, {a + b: _ONE}) for a, p in total.items() for b, q in spread.items())
    return total


def _at_least(need: int) -> Fraction:
    return _SIXTH * min(6, max(0, 7 - need))


def _one_hit(play: Play, target: Model, hit: Hit, six: bool) -> _Spread:
    stats, bounced = battle_stats(play, target), {_Harm(hit=True): _ONE}
    need = hits.need_to_harm(hit, stats["T"].value or 1, stats["S"].value or 1)
    if need is None:
        return bounced

    def wounding(six_to_wound: bool) -> _Spread:
        blow = hits.blow(hit, six, six_to_wound, is_psyker(play, target))
        save = saves.best_save(target, blow, saves.facing_matters(target))
        saved = _at_least(save.lowest_roll) if save else Fraction(0)
        harm = _Harm(True, True, blow.damage or 0, blow.damage is None, hits.is_final(hit))
        harm = _Harm(True, True) if {"Web", "Fear"} & set(hit.traits) else harm
        return _mixed([(saved, bounced), (1 - saved, {harm: _ONE})])

    if six and "Shock" in hit.traits:
        once = wounding(False)
    else:
        once = _mixed(
            (_SIXTH, wounding(face == 6) if face >= need else bounced) for face in range(1, 7)
        )
    if "Scattershot" in hit.traits:
        return _mixed((_SIXTH, _together([once] * pellets)) for pellets in range(1, 7))
    return once


def _rolled(need: int, plain: _Spread, lucky: _Spread) -> _Spread:
    faces = range(1, 7)
    return _mixed(
        (_SIXTH, _NOTHING if f < max(need, 2) else lucky if f == 6 else plain) for f in faces
    )


def _by_holes(play: Play, arm: Arm, wanted: int, each: _Spread) -> _Spread:
    dice = firepower.dice_due(play, arm, wanted) if arm.rapid_fire else 0
    rows = play.pack.edition.special_dice["firepower"].rows
    faces = (next(row for row in rows if row.holds(face)) for face in range(1, 7))
    one_die = _mixed((_SIXTH, _together([each] * firepower.holes_in(face))) for face in faces)
    return _together([one_die] * dice) if dice else each


@cache
def _goes_out(dice: int, toughness: int, down: bool) -> Fraction:
    """By a face of the Injury dice, or by Flesh Wounds."""
    survives = Fraction(0)
    for serious in range(dice + 1):
        if dice - (serious > 0 and not down) < toughness:
            survives += (
                comb(dice, serious) * Fraction(1, 2) ** serious * Fraction(1, 3) ** (dice - serious)
            )
    return 1 - survives


def _summed(play: Play, target: Model, spread: _Spread) -> Odds:
    toughness, left = battle_stats(play, target)["T"].value or 1, max(wounds_left(play, target), 1)
    hit = wound = out = Fraction(0)
    for harm, share in spread.items():
        dice = harm.dice + max(0, harm.damage - left + 1)
        hit, wound = hit + share * harm.hit, wound + share * harm.wounded
        if dice:
            down = target.status == "seriously_injured"
            out += share * (1 if harm.final else _goes_out(dice, toughness, down))
    return Odds(hit, wound, out)


def _known(play: Play, model: Model, key: str) -> int | None:
    return battle_stats(play, model)[key].value


def shot_odds(play: Play, model: Model, arm: Arm, shot: Shoot) -> Odds | None:
    """None where a figure is not known, or where it rests on how a marker scatters."""
    target, skill = play.game.models.get(shot.target), _known(play, model, "BS")
    scatters = arm.kind == "blast" and not rolls_to_hit(play, arm)
    hit = hit_of(play, model, arm, "shot" if arm.kind == "shot" else "area", shot.ticks)
    if not target or not skill or not _known(play, target, "T") or scatters or hit.asks_profile:
        return None
    plain, lucky = (
        _one_hit(play, target, hit, six and arm.kind == "shot") for six in (False, True)
    )
    hails = firepower.hails(play, arm)
    if not hails:
        plain, lucky = (_by_holes(play, arm, shot.firepower, each) for each in (plain, lucky))
    need = skill - sum(each.value for each in shooting.shot_modifiers(play, arm, shot))
    if "beyond" in shot.ticks:
        spread = _NOTHING
    elif arm.kind == "template":
        spread = plain
    else:
        spread = (
            _rolled(need, plain, lucky)
            if need <= 6
            else _rolled(6, _NOTHING, _rolled(skill, lucky, lucky))
        )
    return _summed(play, target, _by_holes(play, arm, shot.firepower, spread) if hails else spread)


def _classic_out(play: Play, target: Model, hit: Hit) -> Fraction:
    """The chance that one unsaved hit takes the target out by an injury roll."""
    table, left = attacks.injury_table(play, hit), max(wounds_left(play, target), 1)
    rows = (row for row in table.rows if row.id == "out_of_action")
    spared = 1 - sum(chance(parse(table.dice), row.low, row.high) for row in rows)
    dice = parse(hit.damage_dice or str(hit.damage or 1))
    shares = ((total, chance(dice, total, total)) for total in dice.totals() if total >= left)
    return sum((share * (1 - spared ** (total - left + 1)) for total, share in shares), Fraction(0))


def classic_shot_odds(play: Play, model: Model, arm: Arm, shot: Shoot) -> Odds | None:
    """Of one shot. Flesh wounds that would finish the target are not counted."""
    target, skill = play.game.models.get(shot.target), _known(play, model, "BS")
    hit = hit_of(play, model, arm, "shot" if arm.kind == "shot" else "area")
    if (
        not target
        or skill is None
        or not (toughness := _known(play, target, "T"))
        or hit.asks_profile
    ):
        return None
    need = 7 - skill - sum(each.value for each in attacks.shot_modifiers(play, arm, shot))
    lands = (
        _at_least(max(need, 2)) if need <= 6 else _SIXTH * _at_least(attacks.follow_up(need) or 7)
    )
    lands = _ONE if arm.kind == "template" else lands
    to_wound = (
        1 if "Toxic dart" in hit.traits else attacks.wound_need(hit.strength or -9, toughness)
    )
    save = saves.best_save(target, hit)
    hurts = lands * _at_least(to_wound or 7) * (1 - _at_least(save.lowest_roll if save else 7))
    return Odds(lands, hurts, hurts * _classic_out(play, target, hit))


def fight_odds(play: Play, model: Model, fight: Fight) -> Odds | None:
    target, skill = play.game.models.get(fight.target), _known(play, model, "WS")
    if not target or not skill or not _known(play, target, "T"):
        return None
    need, modifiers = melee.to_hit(play, model, skill, fight)
    need, dice = need - sum(each.value for each in modifiers), []
    for arm, count in melee.share_out(play, model, fight):
        hit = hit_of(play, model, arm, "melee", fight.ticks)
        plain, lucky = (_one_hit(play, target, hit, six) for six in (False, True))
        if firepower.hails(play, arm):  # A burst is taken to be fired.
            die = _by_holes(play, arm, 1, _rolled(need, plain, lucky))
        else:
            die = _rolled(need, _by_holes(play, arm, 1, plain), _by_holes(play, arm, 1, lucky))
        dice += [die] * count
    return _summed(play, target, _together(dice))
