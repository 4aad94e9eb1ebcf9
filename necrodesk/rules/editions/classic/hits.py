"""What a hit does in the classic game: the wound roll, the save, Damage and injury rolls."""

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import Hit, Table
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.saves import Blow, unsaved
from necrodesk.rules.common.attacks.strikes import Strike, described, note_wounds
from necrodesk.rules.common.battle import harm
from necrodesk.rules.engine.asking import Asking, at_least, roll, yes_or_no
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, table_test, take_test

_WORST_FIRST = ("out_of_action", "seriously_injured", "flesh_wound")
_HIGH_IMPACT = 7  # the Strength from which any shot has it


def wound_need(strength: int, toughness: int) -> int | None:
    gap = toughness - strength
    return None if gap > 3 else max(2, min(6, 4 + gap))


def _wounds(play: Play, strike: Strike) -> Asking[bool]:
    strength = strike.strength()
    modifiers = strike.modifiers("wound")
    if strength is None or not modifiers.happens():
        return False
    if modifiers.result:
        return modifiers.happens(usually=False)
    toughness = yield from strike.toughness(play)
    need = wound_need(strength, toughness)
    if need is None:
        return False
    ask = RollAsk(
        key="wound",
        prompt=f"To wound (S {strength} on T {toughness})",
        dice="D6",
        rows=at_least(modifiers.need(need), "Wounds", "No harm"),
    )
    return (yield from take_test(play, Test(ask, modifiers))).passed


def gets_through(play: Play, strike: Strike) -> Asking[bool]:
    """Whether the hit wounds, and is not saved."""
    if not (yield from _wounds(play, strike)):
        return False
    blow = Blow(strike.modifiers("ap").number(strike.hit.ap), strike.hit.damage)
    return bool((yield from unsaved(play, strike, [blow])))


def roll_damage(strike: Strike) -> Asking[int]:
    hit = strike.hit
    damage = yield from roll("damage", "Damage", hit.damage_dice or str(hit.damage or 1))
    return strike.modifiers("damage").number(damage)


def _injury_table(play: Play, strike: Strike) -> Table:
    edition = play.pack.edition
    hit = strike.hit
    own = strike.modifiers("injury").table
    if own:
        return edition.tables[own]
    if hit.kind != "melee" and (strike.strength() or 0) >= _HIGH_IMPACT:
        return edition.tables["high-impact"]
    return edition.special_dice["injury"]


def roll_injury(play: Play, strike: Strike) -> Asking[list[str]]:
    """One roll. It gives one injury, or none."""
    modifiers = strike.modifiers("injury")
    if not modifiers.happens():
        return []
    rolled = yield from take_test(play, table_test(_injury_table(play, strike), modifiers))
    return harm.as_counted([rolled.result], modifiers)


def _is_finished_off(strike: Strike) -> Asking[bool]:
    """A fighter who goes down hand-to-hand is out, unless a friend is still there."""
    if not strike.modifiers("friend-in-combat").happens():
        return True
    prompt = "Is a friend still in this combat?"
    detail = "If not, down is out of action."
    return not (yield from yes_or_no("friend", prompt, detail))


def _hurt(play: Play, strike: Strike) -> Asking[None]:
    hit = strike.hit
    model = strike.target(play)
    blame = harm.Blame(hit.by) if hit.by or hit.asks_profile else None
    yield from note_wounds(play, model)
    rolls = harm.lose_wounds(play, model.id, (yield from roll_damage(strike)))
    if rolls:
        strike.fire(play, "injury")
    faces: list[str] = []
    for _ in range(rolls):
        faces += yield from roll_injury(play, strike)
    goes_down_fighting = hit.kind == "melee" and "seriously_injured" in faces
    if goes_down_fighting and (yield from _is_finished_off(strike)):
        faces.append("out_of_action")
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
    through = yield from gets_through(play, strike)
    is_ranged = strike.hit.kind in ("shot", "area")
    if is_ranged and model.status == "active" and strike.modifiers("pinning").happens():
        harm.set_status(play, model.id, "pinned")
    if through:
        yield from strike.fire_at_once(play, "unsaved_wound")
    else:
        play.log_fighter(model.id, "No harm")
    if through and strike.target(play).on_battlefield:
        yield from _hurt(play, strike)
    if strike.target(play).on_battlefield:
        strike.fire(play, "hit")
