"""Applying the outcome of an attack that the players have rolled by themselves."""

from msgspec.structs import replace

from necrodesk.model.effects import Fight, Hit, Report, Shoot, Suffered
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import reports
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.blasts import blast_cause
from necrodesk.rules.common.attacks.circumstances import aim
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import Facts, Strike
from necrodesk.rules.common.attacks.wounding import tries_to_wound
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.editions.n26 import damage, sentry_guns
from necrodesk.rules.editions.n26.attacks import (
    ammunition,
    hit_roll,
    hits,
    melee,
    melee_dice,
    saves,
    shooting,
)
from necrodesk.rules.editions.n26.attacks.faces import Face, facts_of, marks_for
from necrodesk.rules.engine.asking import NO, Asking, number, yes_or_no
from necrodesk.rules.engine.moments import fire
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


def _one_hit(play: Play, attack: Attack, report: Report) -> Hit:
    return hit_roll.hits_from(play, attack, [Face(True, 6 if report.six else 0)])


def shoot(play: Play, attack: Attack, shot: Shoot, report: Report) -> Asking[None]:
    model, arm = attack.model, attack.arm
    reports.use_up(play, attack.modifiers("hit", "BS", "firepower", "targeting"))
    names = listed(play.game.models[each.target].name for each in report.struck)
    play.log_fighter(model.id, f"{arm.name}: {f'hits {names}' if names else 'a miss'}")
    ammunition.leave_weapon(play, attack, report.ammo)
    sentry_guns.note_firing(play, attack, symbols=None)
    for suffered in report.struck:
        at_it = aim(play, model, arm, replace(shot, target=suffered.target, ticks=suffered.ticks))
        reports.queue_hit(play, _one_hit(play, at_it, report), suffered)
    if report.one:
        hit_roll.after_a_natural_one(play, attack)
    if report.one and hit_roll.backfires(attack):
        return
    if arm.kind != "shot":
        cause = replace(blast_cause(play, model, arm, shot.ticks), name="")
        fire(play, "blast_landed", cause, attack.abilities)
    elif not report.struck and attack.modifiers("stray-shots").happens(usually=False):
        misses = 1
        if most := 3 * ammunition.dice_due(attack, shot.firepower):
            misses = yield from number("bullets", "How many bullets went astray?", 1, most, 1)
        yield from shooting.land_strays(play, attack, shot, misses)


def fight(play: Play, model: Model, order: Fight, report: Report) -> Asking[None]:
    weapons = [attack for attack, _ in melee_dice.swings_of(play, model, order)]
    for attack in weapons:
        reports.use_up(play, attack.modifiers("attacks", "attack-dice", "hit", "WS"))
    guns = [each for each in weapons if each.arm.shoots]
    for gun, state in zip(guns, (yield from reports.ammo_of_each(guns, report)), strict=True):
        ammunition.leave_weapon(play, gun, state)
    if not report.struck:
        play.log_fighter(model.id, "Misses")
    pushing = [each for each in weapons if hit_roll.pushing_face(each)]
    strikers = pushing if report.six and pushing else weapons
    for suffered in report.struck:
        held = [(each.arm, _one_hit(play, each, report)) for each in strikers]
        place = yield from reports.which_did_it(held, suffered)
        melee.note_first_hit(play, strikers[place])
        reports.queue_hit(play, held[place][1], suffered)
    if report.one:
        for attack in [each for each in weapons if hit_roll.one_matters(each)][:1]:
            hit_roll.after_a_natural_one(play, attack)


def _wound_facts(strike: Strike, names: list[str]) -> Asking[Facts]:
    """How high the wound roll was, asked only where that changes one of these steps."""
    marks = marks_for(strike, "wound")
    known: Facts = ()
    for mark in sorted(marks):
        facts = facts_of("wound", mark, marks)
        usual = strike.modifiers(*names, facts=known)
        gained = [each for each in strike.modifiers(*names, facts=facts) if each not in usual.each]
        if gained:
            prompt = f"{gained[0].name}: did it wound on a roll of {mark} or more?"
            if not (yield from yes_or_no("wound-face", prompt, default=NO)):
                break
            known = facts
    return known


def _note_burn_out(play: Play, strike: Strike) -> Asking[None]:
    """For a save that failed, and that is lost on a natural 1."""
    modifiers = strike.modifiers(*saves.ROLLS)
    if not any(each.modifier.to == "burn-out" for each in modifiers):
        return
    cover = saves.cover_bonus(strike, saves.COVER in strike.hit.ticks, strike.modifiers("cover"))
    blow = Blow(strike.modifiers("ap").number(strike.hit.ap), None)
    save = saves.best_save(play, strike, blow, cover, modifiers)
    if save and (fuse := saves.fuse_of(modifiers, save)):
        prompt = f"{fuse.name}: did its save roll a natural 1?"
        if (yield from yes_or_no("burnt-out", prompt, default=NO)):
            saves.burn_out(play, strike, fuse)


def _injure(play: Play, strike: Strike, suffered: Suffered) -> Asking[None]:
    """The Injury dice that the attacker kept."""
    yield from hits.note_unsaved(play, strike, suffered.wounds)
    target = strike.target(play)
    if wounds_left(play, target):
        harm.lose_wounds(play, target.id, wounds_left(play, target))
    strike.fire(play, "injury")
    reports.use_up(play, strike.modifiers("injury", "injury-dice", "lethality"))
    damage.apply_injury(play, target.id, suffered.result, hits.blame_for(strike.hit))


def take_hit(play: Play, hit: Hit, suffered: Suffered) -> Asking[None]:
    model = play.game.models[suffered.target]
    if not model.on_battlefield:
        return
    is_wound = suffered.result == "wound"
    if hit.asks_profile and is_wound:
        hit = replace(hit, damage=(yield from number("damage", "Damage", 1, 12, 1)))
        if (hit.damage or 1) * suffered.wounds >= wounds_left(play, model):
            hit = replace(hit, lethality=(yield from number("lethality", "Lethality", 1, 6, 1)))
    strike = Strike(play, hit, model.id)
    can_wound = yield from tries_to_wound(play, strike)
    stays_up = suffered.result not in ("seriously_injured", "out_of_action")
    facts: Facts = ()
    if can_wound and stays_up:
        names = ["wound-lands", "lethality", "damage"] if is_wound else ["wound-lands"]
        facts = yield from _wound_facts(strike, names)
    if suffered.result == "pinned":
        damage.suppress(play, model.id)
    elif suffered.result == "hit":
        play.log_fighter(model.id, "No wound")
    else:
        if suffered.result != "out_of_action":
            yield from _note_burn_out(play, strike)
        is_harmed = True
        if is_wound:
            is_harmed = yield from hits.do_harm(play, strike, [facts] * suffered.wounds)
        else:
            yield from _injure(play, strike, suffered)
        yield from hits.suppress(play, strike, is_harmed)
    if facts and strike.target(play).on_battlefield:
        hits.set_off_by_wounds(play, strike, [facts])
    yield from hits.afterwards(play, strike)
    reports.shake_friends(play, model)
