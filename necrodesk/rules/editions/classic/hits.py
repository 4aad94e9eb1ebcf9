"""What a hit does in the classic game: the wound roll, the save, Damage and injury rolls."""

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import Hit
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.saves import Blow, unsaved
from necrodesk.rules.common.attacks.strikes import Strike, described, note_wounds
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.injury_dice import as_counted
from necrodesk.rules.common.battle.injury_tables import injury_table
from necrodesk.rules.editions.classic.opponents import has_a_friend_in_the_combat
from necrodesk.rules.engine.asking import Asking, at_least, roll
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, whether
from necrodesk.rules.engine.testing import Test, table_test, take_test

_WORST_FIRST = ("out_of_action", "seriously_injured", "flesh_wound")
_HIGH_IMPACT = 7  # the Strength from which any shot has it


def wound_need(strength: int, toughness: int) -> int | None:
    gap = toughness - strength
    return None if gap > 3 else max(2, min(6, 4 + gap))


def is_avoided(play: Play, strike: Strike) -> Asking[bool]:
    """A hit that is avoided does nothing, and does not even pin."""
    return whether(play, strike.modifiers("avoid-hit"), usually=False)


def _wounds(play: Play, strike: Strike) -> Asking[bool]:
    modifiers = strike.modifiers("wound")
    strength = yield from strike.settled_strength(play)
    if strength is None or not modifiers.happens():
        return False
    if modifiers.result:
        return modifiers.happens(usually=False)
    toughness = yield from strike.settled_toughness(play)
    need = wound_need(strength.value, toughness.value)
    if need is None:
        return False
    ask = RollAsk(
        key="wound",
        prompt=f"To wound (S {strength.value} on T {toughness.value})",
        figures=f"S {strength.value} against T {toughness.value}",
        detail=f"{strength.working} {toughness.working}".strip(),
        dice="D6",
        rows=at_least(modifiers.need(need), "Wounds", "No harm"),
    )
    return (yield from take_test(play, Test(ask, modifiers))).passed


def gets_through(play: Play, strike: Strike) -> Asking[bool]:
    """Whether the hit wounds, and is not saved."""
    if not (yield from _wounds(play, strike)):
        return False
    ap = yield from figure(play, strike.modifiers("ap"), strike.hit.ap)
    if not (yield from unsaved(play, strike, [Blow(ap, strike.hit.damage)])):
        return False
    return not (yield from whether(play, strike.modifiers("extra-save"), usually=False))


def roll_damage(play: Play, strike: Strike) -> Asking[int]:
    modifiers = strike.modifiers("damage")
    prompt = "Damage"
    dice = strike.hit.damage_dice or str(strike.hit.damage or 1)
    for each in modifiers:
        if each.modifier.dice:
            prompt, dice = f"Damage, with {each.name}", each.modifier.dice
    return (yield from figure(play, modifiers, (yield from roll("damage", prompt, dice))))


def _roll_injury(play: Play, strike: Strike) -> Asking[list[str]]:
    """One roll. It gives one injury, or none."""
    modifiers = strike.modifiers("injury").unspent(play)
    if not modifiers.happens():
        return []
    is_heavy_shot = strike.hit.kind != "melee" and (strike.strength() or 0) >= _HIGH_IMPACT
    table = injury_table(play, modifiers, ["high-impact"] if is_heavy_shot else [])
    rolled = yield from take_test(play, table_test(table, modifiers))
    return as_counted([rolled.result], modifiers)


def is_finished_off(play: Play, strike: Strike) -> Asking[bool]:
    """A fighter who goes down hand-to-hand is out, unless a friend is still there."""
    if not strike.modifiers("friend-in-combat").happens():
        return True
    return not (yield from has_a_friend_in_the_combat(play, strike.target(play), strike.hit.by))


def roll_injuries(play: Play, strike: Strike, rolls: int) -> Asking[list[str]]:
    faces: list[str] = []
    for _ in range(rolls):
        faces += yield from _roll_injury(play, strike)
    is_worst = "seriously_injured" in faces and "out_of_action" not in faces
    if strike.hit.kind == "melee" and is_worst and (yield from is_finished_off(play, strike)):
        faces.append("out_of_action")
    return faces


def hurt(play: Play, strike: Strike) -> Asking[None]:
    hit = strike.hit
    model = strike.target(play)
    blame = harm.Blame(hit.by) if hit.by or hit.asks_profile else None
    yield from note_wounds(play, model)
    rolls = harm.lose_wounds(play, model.id, (yield from roll_damage(play, strike)))
    if rolls:
        strike.fire(play, "injury")
    faces = yield from roll_injuries(play, strike, rolls)
    if not faces:
        harm.note_wounding(play, model.id, blame)
        return
    # However many rolls it brings, a hit is one deed.
    worst, *rest = sorted(faces, key=_WORST_FIRST.index)
    harm.injure(play, model.id, [worst], blame)
    if rest and strike.target(play).on_battlefield:
        harm.injure(play, model.id, rest, None)


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not model.on_battlefield:
        return
    strike = Strike(play, (yield from described(effect)), model.id)
    if (yield from is_avoided(play, strike)):
        play.log_fighter(model.id, "Avoids the hit")
        return
    through = yield from gets_through(play, strike)
    is_ranged = strike.hit.kind in ("shot", "area")
    may_pin = is_ranged and model.status == "active"
    if may_pin and (yield from whether(play, strike.modifiers("pinning"))):
        harm.set_status(play, model.id, "pinned")
    if through:
        yield from strike.fire_at_once(play, "unsaved_wound")
    else:
        play.log_fighter(model.id, "No harm")
    if through and strike.target(play).on_battlefield:
        yield from hurt(play, strike)
    if strike.target(play).on_battlefield:
        strike.fire(play, "hit")
