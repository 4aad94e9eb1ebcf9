"""The numbers of a hit on a vehicle, before any dice."""

from necrodesk.model.effects import Hit, HitResult
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import bearing, follow_ups, numbers
from necrodesk.rules.common.attacks.procedures import Number, Numbers
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.rehearsal import rehearse
from necrodesk.rules.common.attacks.strikes import working
from necrodesk.rules.editions.modern.hits import damage_of
from necrodesk.rules.editions.modern.vehicles import control, damage, hits
from necrodesk.rules.engine.chances import as_usual
from necrodesk.rules.engine.play import Play
from necrodesk.words import DASH

_STEPS = (
    "vehicle-is-hit", "strength", "toughness", "wound", "wound-need", "wound-rolls", "ap", "save",
    "armour", "special-save", "damage", "harm", "worse-injury", "severity", "follow-up",
)  # fmt: skip


def _sides(play: Play, name: str) -> str:
    """For players whose dice are plain D6."""
    rows = play.pack.edition.special_dice[name].rows
    return ", ".join(f"{row.span} {row.name}" for row in rows)


def _location(play: Play, strike: hits.VehicleStrike) -> Number:
    fixed = strike.modifiers(damage.LOCATION).result
    if fixed:
        return Number("Location", fixed.capitalize(), "No roll")
    dice = as_usual(hits.location_dice(play.fork(), strike))
    return Number("Location", f"{dice} dice", _sides(play, damage.LOCATION))


def _damage_dice(play: Play, strike: hits.VehicleStrike, dice: int) -> Number:
    if strike.hit.asks_profile:
        return Number("Damage dice", numbers.UNKNOWN, "The weapon's Damage")
    changes = working("D", strike.hit.damage or 0, strike.modifiers("damage"))
    return Number("Damage dice", f"{dice} dice", changes or _sides(play, damage.SEVERITY))


def _control(play: Play, target: Model) -> Number:
    run = rehearse(play, lambda trial: control.control_test(trial, target))
    for ask in run.rolls("check-Hnd"):
        reasons = ["Handling on 2D6", *numbers.amounts_in_words(ask.modifiers)]
        return Number("Control", numbers.need_of(ask), ", ".join(reasons))
    return Number("Control", numbers.UNKNOWN, "The guest's Handling")


def from_the_hit_on(play: Play, hit: Hit, target: Model) -> Numbers:
    landing = numbers.Landing(play, hits.take_hit, hit, target)
    facing = as_usual(hits.facing_struck(play, hit, target))
    strike = hits.VehicleStrike(play, hit, target.id, facing)
    to_wound = landing.to_wound
    dice = sum(as_usual(damage_of(play.fork(), strike, [Blow(hit.ap, hit.damage)])))
    results: list[HitResult] = ["hit"]
    if to_wound.value != DASH:
        results.append("wound")
    abilities = [*landing.other_rolls]
    if dice and to_wound.value != DASH:
        results.append("out_of_action")
        harm = _location(play, strike), _damage_dice(play, strike, dice)
        abilities.append(_control(play, target))
    else:
        harm = Number("Location", DASH), Number("Damage dice", DASH)
    locations = [row.id for row in play.pack.edition.special_dice[damage.LOCATION].rows]
    abilities += bearing.bearing_on(play, strike, _STEPS, hit.by, locations)
    abilities += bearing.set_off(play, follow_ups.listeners(strike))
    return Numbers(hit.by, (to_wound, landing.save, *harm), tuple(abilities), tuple(results))
