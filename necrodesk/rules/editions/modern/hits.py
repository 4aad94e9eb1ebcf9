"""What a hit does: pinning, the wound roll, the save, Damage and Injury dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.asks import FAIL, SIX, RollAsk
from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import MELEE
from necrodesk.rules.common.attacks.saves import Blow, unsaved
from necrodesk.rules.common.attacks.strikes import (
    HIT_SIX,
    WOUND_SIX,
    Strike,
    described,
    note_wounds,
)
from necrodesk.rules.common.battle import harm
from necrodesk.rules.engine.asking import Asking, at_least, d6_rows, passes, roll
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, take_tests
from necrodesk.words import counted

_OUTCOMES = "Wounds", "No harm"


def wound_need(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if 2 * strength <= toughness:
        return 6
    if strength == toughness:
        return 4
    return 3 if strength > toughness else 5


def wound_test(play: Play, strike: Strike, facts: tuple[str, ...]) -> Asking[Test | None]:
    """None for a hit that cannot wound."""
    modifiers = strike.modifiers("wound", facts=facts)
    strength = strike.strength(facts)
    own_need = yield from strike.need_from(play, "wound-need")
    if own_need is not None:
        prompt = f"{strike.hit.name} ({own_need}+)"
        rows = at_least(own_need, *_OUTCOMES)
        return Test(RollAsk(key="wound", prompt=prompt, dice="D6", rows=rows), modifiers)
    if strength is None or not modifiers.happens():
        return None
    toughness = yield from strike.toughness(play)
    need = modifiers.need(wound_need(strength, toughness))
    six = strike.turns_on(WOUND_SIX)
    ask = RollAsk(key="wound", prompt=f"To wound (S {strength} on T {toughness})", dice="D6")
    return Test(ask, modifiers, lambda bonus: d6_rows(need, bonus, _OUTCOMES, six))


def wound_rolls(strike: Strike, hits: int, facts: tuple[str, ...]) -> Asking[int]:
    """How many wound rolls some hits bring."""
    modifiers = strike.modifiers("wound-rolls", facts=facts)
    for each in modifiers:
        if each.modifier.dice:
            dice = parse(each.modifier.dice)
            for_all = replace(dice, count=dice.count * hits, plus=dice.plus * hits)
            return (yield from roll("pellets", f"{each.name}: wound rolls", str(for_all)))
    return hits * modifiers.number(1)


def _blow(strike: Strike, facts: tuple[str, ...]) -> Blow:
    hit = strike.hit
    damage = strike.modifiers("damage", facts=facts)
    ap = strike.modifiers("ap", facts=facts).number(hit.ap)
    if not damage.happens():
        return Blow(ap, None, facts)
    return Blow(ap, hit.damage and damage.number(hit.damage), facts)


def roll_to_wound(
    play: Play, strike: Strike, test: Test, count: int, facts: tuple[str, ...]
) -> Asking[list[Blow]]:
    blows = []
    for result in (yield from take_tests(play, test, count)):
        if result != FAIL:
            blows.append(_blow(strike, (*facts, WOUND_SIX) if result == SIX else facts))
    return blows


def _wounding_blows(play: Play, strike: Strike) -> Asking[list[Blow]]:
    hit = strike.hit
    blows = []
    sixes = hit.sixes if strike.turns_on(HIT_SIX) else 0
    for facts, count in (((HIT_SIX,), sixes), ((), hit.count - sixes)):
        test = (yield from wound_test(play, strike, facts)) if count else None
        if test:
            rolls = yield from wound_rolls(strike, count, facts)
            blows += yield from roll_to_wound(play, strike, test, rolls, facts)
    return blows


def damage_of(strike: Strike, blows: list[Blow]) -> tuple[int, int]:
    """The Wounds that some unsaved blows take, and the Injury dice that they bring regardless."""
    if not strike.modifiers("harm").happens():
        return 0, 0
    return sum(each.damage or 0 for each in blows), sum(each.damage is None for each in blows)


def roll_injuries(play: Play, strike: Strike, dice: int) -> Asking[list[str]]:
    """The faces, as they are rolled."""
    modifiers = strike.modifiers("injury")
    edition = play.pack.edition
    if modifiers.result:
        return [modifiers.result]
    table = edition.tables[modifiers.table] if modifiers.table else edition.special_dice["injury"]
    ask = RollAsk(key=table.id, prompt=table.name, dice="D6", rows=table.rows)
    return (yield from take_tests(play, Test(ask, modifiers), dice))


def settle_injuries(play: Play, strike: Strike, rolled: Sequence[str]) -> Asking[list[str]]:
    """The faces that apply, once any chance to worsen one has been taken."""
    faces = list(rolled)
    if "flesh_wound" in faces and "out_of_action" not in faces:
        need = yield from strike.need_from(play, "worse-injury")
        if need is not None:
            name = strike.modifiers("worse-injury").each[0].name
            rows = at_least(need, "A Flesh Wound becomes a Serious Injury", "No change")
            if (yield from passes("pulverise", name, rows)):
                faces[faces.index("flesh_wound")] = "seriously_injured"
    return harm.as_counted(faces, strike.modifiers("injury"))


def _blame(hit: Hit) -> harm.Blame | None:
    if hit.by:
        by_blade = hit.kind == "melee" and MELEE in hit.traits
        return harm.Blame(hit.by, {"melee": by_blade, "coup": False})
    return harm.Blame() if hit.asks_profile else None


def _do_harm(play: Play, strike: Strike, blows: list[Blow]) -> Asking[None]:
    yield from strike.fire_at_once(play, "unsaved_wound")
    if not strike.target(play).on_battlefield:
        return
    damage, dice = damage_of(strike, blows)
    if damage:
        yield from note_wounds(play, strike.target(play))
        dice += harm.lose_wounds(play, strike.target_id, damage)
    if not dice:
        return
    strike.fire(play, "injury")
    if strike.modifiers("injury").happens():
        rolled = yield from roll_injuries(play, strike, dice)
        faces = yield from settle_injuries(play, strike, rolled)
        harm.injure(play, strike.target_id, faces, _blame(strike.hit))


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    strike = Strike(play, (yield from described(effect)), model.id)
    blows = yield from _wounding_blows(play, strike)
    through = yield from unsaved(play, strike, blows)
    is_ranged = strike.hit.kind in ("shot", "area")
    if is_ranged and model.status == "active" and strike.modifiers("pinning").happens():
        harm.set_status(play, model.id, "pinned")
    if through:
        yield from _do_harm(play, strike, through)
    else:
        play.log_fighter(model.id, f"Saves {counted(len(blows), 'wound')}" if blows else "No wound")
    if strike.target(play).on_battlefield:
        strike.fire(play, "hit")
