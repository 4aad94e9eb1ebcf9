"""Ranged attacks, as far as the hits."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import Detonate, Scatter, Shoot
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.attacks.blasts import launch
from necrodesk.rules.common.attacks.circumstances import aim, next_target, turned_on
from necrodesk.rules.common.attacks.stray_shots import hit_instead
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.battle.scenario_effects import direction
from necrodesk.rules.editions.n26 import sentry_guns
from necrodesk.rules.editions.n26.attacks import ammunition, hit_roll
from necrodesk.rules.editions.n26.attacks.declaring import BEYOND, walks
from necrodesk.rules.editions.n26.attacks.faces import Face
from necrodesk.rules.editions.n26.attacks.hit_roll import NATURAL_ONE
from necrodesk.rules.editions.n26.attacks.saves import COVER
from necrodesk.rules.engine.asking import Asking, ask_roll, at_least, draw, passes, roll_on
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def in_the_combat(play: Play, target: Model) -> list[Model]:
    """The target, and all who are joined to it through those whom they are Engaged with."""
    found = {target.id: target}
    waiting = [target]
    while waiting:
        for foe in foes_of(play, waiting.pop()):
            if foe.id not in found:
                found[foe.id] = foe
                waiting.append(foe)
    return list(found.values())


def roll_for(play: Play, attack: Attack, shot: Shoot) -> Asking[Face]:
    """The hit roll. A template has none, though it may need a D6 for a natural 1."""
    if attack.arm.kind == "template":
        if not hit_roll.backfires(attack):
            return Face(True)
        name = attack.modifiers("backfire").each[0].name
        rows = at_least(2, "It fires", "It strikes the bearer")
        return Face(True) if (yield from passes("backfire", name, rows)) else NATURAL_ONE
    if BEYOND in shot.ticks and not hit_roll.one_matters(attack):
        return Face(False)
    (face,) = yield from hit_roll.roll_to_hit(play, attack, shot.modifier)
    return replace(face, passed=False) if BEYOND in shot.ticks else face


def _who_takes(play: Play, attack: Attack, shot: Shoot, place: int) -> Asking[str]:
    """One hit of a burst, counting from 0."""
    target_id = shot.target
    if walks(attack):
        target_id = yield from next_target(play, attack.model, shot, "hit", place)
    everybody = in_the_combat(play, play.game.models[target_id])
    prompt = f"Into a combat: whom does hit {place + 1} fall on?"
    return (yield from draw("shared", prompt, model_options(play, everybody)))[0]


def land_strays(play: Play, attack: Attack, shot: Shoot, misses: int) -> Asking[None]:
    if not attack.modifiers("stray-shots").happens(usually=False):
        return
    detail = 'Within 1" of the line of fire. Nearest the shooter first.'
    struck = yield from hit_instead(play, attack.model, shot, misses, detail)
    for model_id, count in Counter(struck).items():
        hit = hit_roll.hits_from(play, attack, [Face(True)] * count)
        # The cover that was ticked is the target's own.
        ticks = tuple(each for each in hit.ticks if each != COVER)
        hit_roll.queue_hits(play, replace(hit, ticks=ticks), model_id)


def _land_shots(play: Play, attack: Attack, shot: Shoot, face: Face, bullets: int) -> Asking[None]:
    model, arm = attack.model, attack.arm
    if not face.passed:
        play.log_fighter(model.id, f"{arm.name}: a miss")
        yield from land_strays(play, attack, shot, bullets)
        return
    play.log_fighter(model.id, f"{arm.name}: {counted(bullets, 'hit')}")
    struck: Counter[str] = Counter()
    for place in range(bullets):
        struck[(yield from _who_takes(play, attack, shot, place))] += 1
    for target_id, count in struck.items():
        at_it = aim(play, model, arm, turned_on(shot, target_id))
        hit_roll.queue_hits(play, hit_roll.hits_from(play, at_it, [face] * count), target_id)


def _place_markers(play: Play, attack: Attack, shot: Shoot, face: Face, bullets: int) -> None:
    play.log_fighter(attack.model.id, f"Fires {attack.arm.name}")
    on_target = Detonate(likely=shot.target, others=shot.others)
    if attack.arm.kind == "template":
        launch(play, attack, shot.ticks, replace(on_target, hits=bullets))
        return
    launch(play, attack, shot.ticks, on_target if face.passed else Scatter())
    for _ in range(bullets - 1):
        launch(play, attack, shot.ticks, Scatter(from_a_marker=True))


def set_off_by_the_shot(play: Play, attack: Attack, shot: Shoot) -> None:
    """Queues what follows for the target, whether it was hit or not."""
    for each in attack.modifiers("shot-over"):
        if shot.target:
            each.source.spend(play, each.modifier.once_a)
            cause = Cause(each.name, fighter_id=shot.target, by=attack.model.id)
            play.queue(cause, *each.modifier.then)


def fire_gun(play: Play, attack: Attack, shot: Shoot) -> Asking[None]:
    face = yield from roll_for(play, attack, shot)
    volley = yield from ammunition.roll_firepower(play, attack, shot.firepower)
    yield from ammunition.spend(play, attack, volley)
    sentry_guns.note_firing(play, attack, volley.symbols)
    is_one = face.reached == 1
    if is_one:
        hit_roll.after_a_natural_one(play, attack)
    if is_one and hit_roll.backfires(attack):
        return
    if attack.arm.kind == "shot":
        yield from _land_shots(play, attack, shot, face, volley.bullets)
    else:
        _place_markers(play, attack, shot, face, volley.bullets)


def scatter(play: Play, effect: Scatter, cause: Cause) -> Asking[None]:
    """The Hit faces bear an arrow too, so the marker always moves."""
    face = yield from roll_on(play.pack.edition.special_dice["scatter"])
    rolled = yield from ask_roll(RollAsk(key="inches", prompt="The D6 beside it", dice="D6"))
    if face.id == "hit" and rolled.total == 1 and not effect.from_a_marker:
        play.log_fighter(cause.fighter_id, "The marker drops on the firer")
        play.queue(cause, Detonate(on_subject=True))
        return
    moves = "A further marker lands" if effect.from_a_marker else "The marker moves"
    start = " from the first" if effect.from_a_marker else ""
    play.log(f'{moves} {rolled.total}"{start} {(yield from direction(rolled.by_app))}')
    play.queue(cause, Detonate())
