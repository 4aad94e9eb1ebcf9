"""The pieces of a wound roll, for the editions that compare Strength and Toughness alike."""

from collections import Counter

from msgspec import Struct

from necrodesk.model.asks import FAIL, RollAsk
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.strikes import Facts, Strike, working
from necrodesk.rules.engine.asking import Asking, ask_roll, at_least
from necrodesk.rules.engine.handfuls import handfuls
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle, whether
from necrodesk.rules.engine.testing import Test, take_tests
from necrodesk.words import counted

OUTCOMES = "Wounds", "No harm"
_NEVER = 7


class WoundRoll(Struct, frozen=True):
    ask: RollAsk  # It has rows only if an ability sets the need, in place of Strength.
    modifiers: Modifiers
    need: int


def wound_need(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if 2 * strength <= toughness:
        return 6
    if strength == toughness:
        return 4
    return 3 if strength > toughness else 5


def _own_roll(key: str, source: str, need: int, outcomes: tuple[str, str]) -> RollAsk:
    """One that an ability calls for."""
    rows = at_least(need, *outcomes)
    return RollAsk(key=key, prompt=f"{source} ({need}+)", source=source, dice="D6", rows=rows)


def extra_roll(
    play: Play, strike: Strike, name: str, outcomes: tuple[str, str]
) -> Asking[bool | None]:
    """Whether the roll of this name passes, or None if no ability calls for it."""
    need = yield from strike.need_from(play, name)
    if need is None:
        return None
    source = strike.modifiers(name).each[0]
    source.spend(play)
    return (yield from ask_roll(_own_roll(name, source.name, need, outcomes))).passed


def tries_to_wound(play: Play, strike: Strike) -> Asking[bool]:
    stoppers = strike.modifiers("wound").keeping(lambda each: each.modifier.ignore)
    return (yield from whether(play, stoppers))


def wound_roll(play: Play, strike: Strike, facts: Facts) -> Asking[WoundRoll | None]:
    """None for a hit that has no way to wound."""
    modifiers = strike.modifiers("wound", facts=facts)
    if modifiers.ignored_by and not modifiers.happens():
        return None
    modifiers = modifiers.keeping(lambda each: not each.modifier.ignore)
    own_need = yield from strike.need_with_working(play, "wound-need", facts)
    if own_need is not None:
        ask = RollAsk(
            key="wound",
            prompt=f"{strike.hit.name} ({own_need.value}+)",
            detail=own_need.working,
            dice="D6",
            rows=at_least(own_need.value, *OUTCOMES),
        )
        return WoundRoll(ask, modifiers, own_need.value)
    strength = yield from strike.settled_strength(play, facts)
    if strength is None:
        return None
    toughness = yield from strike.settled_toughness(play, facts)
    need = modifiers.need(wound_need(strength.value, toughness.value))
    ask = RollAsk(
        key="wound",
        prompt=f"To wound (S {strength.value} on T {toughness.value})",
        figures=f"S {strength.value} against T {toughness.value}",
        detail=f"{strength.working} {toughness.working}".strip(),
        dice="D6",
    )
    return WoundRoll(ask, modifiers, need)


def plain_damage(strike: Strike, facts: Facts) -> int | None:
    """Before any proviso is settled. With none, a wound goes straight to an Injury dice."""
    modifiers = strike.modifiers("damage", facts=facts)
    if not modifiers.happens():
        return None
    return strike.hit.damage and modifiers.number(strike.hit.damage)


def blows_from(play: Play, strike: Strike, facts: Facts, count: int) -> Asking[list[Blow]]:
    modifiers = strike.modifiers("ap", facts=facts)
    usual = strike.hit.ap
    blows = []
    for size in handfuls(count, modifiers):
        settled = yield from settle(play, modifiers, lambda these: these.number(usual))
        told = working("AP", usual, settled)
        blows += [Blow(settled.number(usual), plain_damage(strike, facts), facts, told)] * size
    return blows


def figure_modifiers(strike: Strike, facts: Facts) -> Modifiers:
    """All that bears on what a wound roll needs."""
    return strike.modifiers("strength", "toughness", "wound-need", facts=facts)


def not_avoided(
    play: Play, strike: Strike, blows: list[Blow], avoidance: Modifiers
) -> Asking[list[Blow]]:
    """Some fighters roll to avoid each wound before any save."""
    if not blows:
        return []
    settled = yield from settle(play, avoidance, lambda these: these.number(_NEVER))
    need = settled.number(_NEVER)
    if need >= _NEVER:
        return blows
    name = min(settled, key=lambda each: Modifiers((each,)).number(_NEVER)).name
    test = Test(_own_roll("avoid", name, need, ("Avoids it", "Does not")))
    left = []
    for blow, alike in Counter(blows).items():
        left += [blow] * (yield from take_tests(play, test, alike)).count(FAIL)
    if len(left) == len(blows):
        return blows
    # The roll alone does not get a fighter out from under a marker or a template.
    if not (yield from whether(play, strike.modifiers("get-clear"), strike.hit.kind != "area")):
        return blows
    play.log_fighter(strike.target_id, f"{name}: avoids {counted(len(blows) - len(left), 'wound')}")
    return left
