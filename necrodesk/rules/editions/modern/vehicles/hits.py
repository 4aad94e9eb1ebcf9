"""What a hit does to a vehicle, in order: its facing, the wound roll, the save and the damage."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Hit, Suffered
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks import reports
from necrodesk.rules.common.attacks.follow_ups import follow_up
from necrodesk.rules.common.attacks.protection import Blow
from necrodesk.rules.common.attacks.saves import unsaved
from necrodesk.rules.common.attacks.strikes import (
    HIT_SIX,
    Facts,
    Figure,
    Strike,
    described,
    working,
)
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.checks import known_value
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.modern import hits, wounding
from necrodesk.rules.editions.modern.vehicles import damage, hull
from necrodesk.rules.engine.asking import Asking, at_least, choose, number, passes
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure, settle
from necrodesk.words import counted

_ON_BOARD = "on-board"  # the tick for an attacker who strikes the lowest Toughness


class VehicleStrike(Strike):
    """A hit on one facing, whose Toughness serves wherever a fighter's would."""

    def __init__(self, play: Play, hit: Hit, target_id: str, facing: str) -> None:
        super().__init__(play, hit, target_id)
        self.facing = facing

    def has_a_front(self, play: Play) -> bool:
        return False  # No armour that turns on a fighter's arc protects a vehicle.

    def settled_toughness(self, play: Play, facts: Facts = ()) -> Asking[Figure]:
        own = yield from known_value(play, self.target_id, self.facing)
        modifiers = self.modifiers("toughness", facts=facts)
        settled = yield from settle(play, modifiers, lambda these: these.number(own))
        return Figure(settled.number(own), f"{self.facing}. {working('T', own, settled)}".strip())


def _toughnesses(play: Play, model: Model) -> dict[str, int | None]:
    profile = battle_stats(play, model)
    return {facing: profile[facing].value for facing in hull.FACING_TICKS}


def ask_facing(play: Play, model: Model, prompt: str, detail: str = "") -> Asking[str]:
    options = []
    for facing, value in _toughnesses(play, model).items():
        options.append(Option(facing, facing, f"T {value}" if value else ""))
    return choose(f"facing-{model.id}", prompt, options, hull.FRONT, detail)


def facing_struck(play: Play, hit: Hit, model: Model) -> Asking[str]:
    """It is asked for only if no tick has said, and the facings differ."""
    for facing, tick in hull.FACING_TICKS.items():
        if tick in hit.ticks:
            return facing
    values = _toughnesses(play, model)
    if _ON_BOARD in hit.ticks:
        return min(reversed(values), key=lambda facing: values[facing] or 0)
    if len(set(values.values())) == 1 and not model.is_stand_in:
        return hull.FRONT
    return (yield from ask_facing(play, model, "Which facing is hit?", "In doubt, the tougher."))


def lands(play: Play, strike: Strike) -> Asking[bool]:
    """Whether one hit stands, since a driver may get out of its way."""
    settled = yield from settle(play, strike.modifiers("vehicle-is-hit"), lambda m: m.happens())
    if not settled.happens():
        play.log_fighter(strike.target_id, f"{settled.ignored_by}: a hit is ignored")
    return settled.happens()


def location_dice(play: Play, strike: Strike) -> Asking[int]:
    return figure(play, strike.modifiers("location-dice"), 1)


def damage_dice(play: Play, strike: Strike, blow: Blow) -> Asking[int]:
    """One for each point of Damage, and perhaps one more that is rolled for."""
    dice = sum((yield from hits.damage_of(play, strike, [blow])))
    need = (yield from strike.need_from(play, "worse-injury")) if dice else None
    if need is not None:
        name = strike.modifiers("worse-injury").each[0].name
        rows = at_least(need, "One more Damage dice", "No change")
        if (yield from passes("pulverise", name, rows)):
            dice += 1
    return dice


def _do_damage(play: Play, strike: Strike, blows: list[Blow]) -> Asking[None]:
    yield from hits.note_unsaved(play, strike, blows)
    cause = Cause(strike.hit.name, fighter_id=strike.target_id, by=strike.hit.by)
    for blow in blows:
        if not strike.target(play).on_battlefield:
            return
        dice = yield from damage_dice(play, strike, blow)
        if not dice:
            continue
        count = yield from location_dice(play, strike)
        where = strike.modifiers(damage.LOCATION)
        locations = yield from damage.roll_special(play, damage.LOCATION, where, count)
        how_badly = strike.modifiers(damage.SEVERITY)
        severities = yield from damage.roll_special(play, damage.SEVERITY, how_badly, dice)
        result = yield from damage.picked_result(play, strike, locations, severities)
        yield from damage.suffer(play, result, cause)


def take_hit(play: Play, effect: Hit, cause: Cause) -> Asking[None]:
    model = hull.subject_vehicle(play, cause)
    if model is None:
        return
    hit = yield from described(effect)
    strike = VehicleStrike(play, hit, model.id, (yield from facing_struck(play, hit, model)))
    landed = []
    for facts in strike.facts_of_each(hit.count, hit.sixes, hit.one_with):
        if (yield from lands(play, strike)):
            landed.append(facts)
    if not landed:
        return
    blows = []
    if (yield from wounding.tries_to_wound(play, strike)):
        for facts, count in Counter(landed).items():
            blows += yield from wounding.wounding_blows(play, strike, facts, count)
    to_save = yield from wounding.not_avoided(play, strike, blows)
    through = yield from unsaved(play, strike, to_save)
    if through:
        yield from _do_damage(play, strike, through)
    elif to_save:
        play.log_fighter(model.id, f"Saves {counted(len(to_save), 'wound')}")
    elif not blows:
        play.log_fighter(model.id, "No wound")
    if strike.target(play).on_battlefield:
        yield from follow_up(play, strike, [])


def take_reported_hit(play: Play, hit: Hit, suffered: Suffered) -> Asking[None]:
    """An unsaved wound still needs its Location and Damage dice, on which all else hangs."""
    model = play.game.models[suffered.target]
    if not model.on_battlefield:
        return
    if hit.asks_profile and suffered.result == "wound":
        hit = replace(hit, damage=(yield from number("damage", "Damage", 1, 12, hit.damage or 1)))
    facing = hull.FRONT
    if Strike(play, hit, model.id).modifiers("worse-injury").each:
        facing = yield from facing_struck(play, hit, model)
    strike = VehicleStrike(play, hit, model.id, facing)
    if suffered.result == "out_of_action":
        harm.set_status(play, model.id, "out_of_action", hits.blame_for(hit) or harm.Blame())
    elif suffered.result in ("hit", "pinned"):
        play.log_fighter(model.id, "No wound")
    else:
        blow = Blow(hit.ap, hit.damage, (HIT_SIX,) if hit.sixes else ())
        yield from _do_damage(play, strike, [blow] * suffered.wounds)
    if strike.target(play).on_battlefield:
        yield from follow_up(play, strike, [])
    reports.shake_friends(play, model)
