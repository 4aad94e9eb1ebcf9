"""The abilities that bear on an attack, each with its figure if it has one."""

from collections.abc import Iterable, Sequence

from necrodesk.rules.common.attacks.numbers import UNKNOWN, need_of
from necrodesk.rules.common.attacks.procedures import Number
from necrodesk.rules.common.attacks.rehearsal import rehearse
from necrodesk.rules.common.attacks.strikes import HIT_SIX, WOUND_SIX
from necrodesk.rules.common.battle.checks import passes_for_ability
from necrodesk.rules.engine.abilities import Carried, catalogue_words
from necrodesk.rules.engine.modifiers import Bearing, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import question_of

# What every edition's procedures call the steps from the hit on.
OF_A_HIT = (
    "strength", "toughness", "wound", "ap", "save", "armour", "special-save", "burn-out",
    "damage", "pinning", "injury", "injury-dice",
)  # fmt: skip
_MOMENTS = ("hit", "unsaved_wound", "injury", "ammo_test")
_IF_IT_WORKS = {
    "melee-hit": "one hit misses",
    "avoid-hit": "avoids a hit",
    "extra-save": "avoids a wound",
    "targeting": "or may not attack",
}


def _text_of(play: Play, carried: Carried) -> str:
    return carried.ability.text or catalogue_words(play, carried.key)[1]


def characteristic_test(play: Play, name: str, fighter_id: str, key: str, then: str) -> Number:
    run = rehearse(play, lambda trial: passes_for_ability(trial, fighter_id, key, name))
    test = play.pack.edition.characteristic(key).name
    for ask in run.rolls(f"check-{key}"):
        return Number(name, need_of(ask), f"{test} on {ask.dice}, {then}".rstrip(", "))
    return Number(name, UNKNOWN, f"{test} test, {then}".rstrip(", "))


def _number_for(play: Play, bearing: Bearing, attacker_id: str) -> Number:
    modifier = bearing.modifier
    text = _text_of(play, bearing.source) or modifier.note
    then = _IF_IT_WORKS.get(modifier.to, text)
    if modifier.to == "pinning":
        then = f"or is {play.pack.edition.statuses['pinned'].name}"
    if modifier.tests:
        tested = bearing.source.fighter_id or bearing.subject_id
        return characteristic_test(play, bearing.name, tested, modifier.tests, then)
    if modifier.uses and modifier.to == "targeting":
        return characteristic_test(play, bearing.name, attacker_id, modifier.uses, then)
    if modifier.rolls:
        return Number(bearing.name, f"{modifier.rolls}+", then)
    if modifier.asks:
        text = f"{question_of(play, [bearing])} {text}"
    return Number(bearing.name, "", text)


def bearing_on(
    play: Play, occasion: Occasion, names: Sequence[str], by: str, known: Sequence[str] = ()
) -> list[Number]:
    """Those with a modifier to one of these steps, whether always or only on a natural 6."""
    found = []
    for facts in ((), (HIT_SIX, WOUND_SIX)):
        modifiers = occasion.modifiers(*names, facts=[*known, *facts])
        found += [*modifiers.pending, *modifiers.each]
    named = (each for each in found if each.name)
    once = {(each.identity, each.name): each for each in named}
    return [_number_for(play, each, by) for each in once.values()]


def set_off(play: Play, abilities: Iterable[Carried]) -> list[Number]:
    """Those with something that follows a hit. It is queued once the outcome is known."""
    found = []
    for each in abilities:
        if each.name and any(trigger.moment in _MOMENTS for trigger in each.ability.triggers):
            found.append(Number(each.name, "", _text_of(play, each)))
    return found


def not_yet_named(abilities: Iterable[Number], rolls: Iterable[Number]) -> tuple[Number, ...]:
    """Each once, with a figure if it has one. One that a roll's reason names needs no more."""
    reasons = " ".join(each.reason for each in rolls)
    found: dict[str, Number] = {}
    for each in sorted(abilities, key=lambda each: not each.value):
        if each.value or each.name not in reasons:
            found.setdefault(each.name, each)
    return tuple(found.values())
