"""Running into other vehicles, terrain and fighters."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    Check,
    Collide,
    Effect,
    EndActivation,
    Hit,
    RollOn,
    Row,
    SetStatus,
    Table,
)
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.checks import check, known_value
from necrodesk.rules.common.battle.state import done_by, others_present
from necrodesk.rules.editions.modern.vehicles import hull
from necrodesk.rules.editions.modern.vehicles.hits import ask_facing
from necrodesk.rules.editions.modern.vehicles.passengers import jolt
from necrodesk.rules.engine.asking import Asking, choose, pick_any, roll
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.words import listed

_NOTHING, _FIGHTERS, _SOLID, _OBSTACLE = "nothing", "fighters", "solid", "obstacle"
_HEAD_ON, _ITS_FRONT = "head-on", "its-front"  # facts about one party to a collision


class Party(Struct, frozen=True):
    """A vehicle in a collision, and the facing that is in contact."""

    model: Model
    facing: str
    toughness: int
    facts: tuple[str, ...]


def _impact(play: Play, speed: int) -> Hit:
    """The hit for a Movement. One below the first row counts as that row."""
    rows = play.pack.edition.battle.impacts
    row = next((each for each in reversed(rows) if each.inches <= speed), rows[0])
    return Hit("the collision", row.strength, row.ap, row.damage)


def _stronger(hit: Hit, by: int) -> Hit:
    return replace(
        hit, strength=(hit.strength or 0) + by, ap=hit.ap - by, damage=(hit.damage or 0) + by
    )


def _dealt_by(play: Play, model: Model, hit: Hit, facts: tuple[str, ...]) -> Hit:
    """With what its rams and blades add, which the hit is then named for."""
    striking = done_by(play, model, *facts)
    harder, sharper = striking.modifiers("impact"), striking.modifiers("impact-ap")
    hit = _stronger(hit, harder.number(0))
    name = listed([each.name for each in (*harder, *sharper)]) or hit.name
    return replace(hit, name=name, ap=sharper.number(hit.ap), by=model.id)


def _queue_hit(play: Play, model: Model, facing: str, hit: Hit) -> None:
    figures = f"S {hit.strength}, AP {hit.ap or '-'}, D {hit.damage}"
    hit = replace(hit, ticks=(hull.FACING_TICKS[facing],))
    play.queue(Cause(f"Hit by {hit.name}: {figures}", fighter_id=model.id), hit)


def _set_off(play: Play, model: Model, facts: tuple[str, ...], other: Model | None) -> None:
    """What a collision sets off falls on the other party. Terrain only uses it up."""
    for each in done_by(play, model, *facts).modifiers("colliding"):
        each.source.spend(play, each.modifier.once_a)
        if other:
            play.queue(Cause(each.name, fighter_id=other.id, by=model.id), *each.modifier.then)


def _own_facing(play: Play, model: Model, effect: Collide) -> Asking[str]:
    if effect.tumbles:
        return hull.FRONT
    prompt = f"Which of {model.name}'s facings strikes?"
    return (yield from ask_facing(play, model, prompt, "With its front, it is head-on."))


def _facts(facing: str, is_head_on: bool) -> tuple[str, ...]:
    facts = [_ITS_FRONT] if facing == hull.FRONT else []
    if is_head_on:
        facts.append(_HEAD_ON)
    return tuple(facts)


def _party(play: Play, model: Model, facing: str, is_head_on: bool) -> Asking[Party]:
    facts = _facts(facing, is_head_on)
    toughness = yield from known_value(play, model.id, facing)
    for each in done_by(play, model, *facts).modifiers("collision-toughness"):
        toughness += each.modifier.add
        if each.modifier.dice:
            toughness += yield from roll("more-toughness", each.name, each.modifier.dice)
    return Party(model, facing, toughness, facts)


def _is_shunted(play: Play, mover: Party, other: Party) -> Asking[bool]:
    """Whether the other vehicle gives way."""
    name = other.model.name
    if mover.facing == hull.FRONT:
        pushes = mover.toughness >= other.toughness
        told = f"pushes {name}" if pushes else f"stops against {name}"
        play.log_fighter(mover.model.id, f"T {mover.toughness} against {other.toughness}: {told}")
        return pushes
    bonus = [Amount("tougher", 1)] if mover.toughness > other.toughness else []
    outcomes = f"Moves {name} aside", "Is turned aside"
    rolled = yield from check(play, mover.model, "Hnd", outcomes, bonus, prompt="Side-on: ")
    play.log_fighter(mover.model.id, outcomes[0] if rolled.passed else outcomes[1])
    return rolled.passed


def _own_hit(play: Play, effect: Collide, facing: str, speed: int) -> Hit:
    is_braced = effect.rams and facing == hull.FRONT
    return _impact(play, hull.halved(play, speed) if is_braced else speed)


def _into_a_vehicle(
    play: Play, model: Model, struck: Model, effect: Collide, speed: int
) -> Asking[str]:
    """Returns the mover's facing."""
    facing = yield from _own_facing(play, model, effect)
    its_facing = yield from ask_facing(play, struck, f"Which of {struck.name}'s facings is struck?")
    mover = yield from _party(play, model, facing, facing == hull.FRONT)
    other = yield from _party(play, struck, its_facing, facing == hull.FRONT)
    is_shunted = yield from _is_shunted(play, mover, other)
    hit = _stronger(_impact(play, speed), int(other.toughness < mover.toughness))
    _queue_hit(play, struck, its_facing, _dealt_by(play, model, hit, mover.facts))
    if not effect.tumbles:
        own = _own_hit(play, effect, facing, speed)
        own = _stronger(own, int(mover.toughness < other.toughness))
        # The mover brought this on itself, so the other earns nothing by it.
        _queue_hit(play, model, facing, replace(_dealt_by(play, struck, own, other.facts), by=""))
    _set_off(play, model, mover.facts, struck)
    _set_off(play, struck, other.facts, model)
    if is_shunted:
        jolt(play, struck)
        chain = Collide(f"It is moved by {model.name}", speed)
        play.queue(Cause("Shunted", fighter_id=struck.id), chain)
    return facing


def _into_terrain(play: Play, model: Model, what: str, effect: Collide, speed: int) -> Asking[str]:
    """Solid terrain counts as a tougher vehicle, and an obstacle as a weaker one."""
    facing = yield from _own_facing(play, model, effect)
    play.log_fighter(model.id, "Stops" if what == _SOLID else "The obstacle is removed")
    spared = done_by(play, model, what).modifiers("impact-taken").ignored_by
    if spared:
        play.log_fighter(model.id, f"{spared}: no damage")
    elif not effect.tumbles:
        hit = _stronger(_own_hit(play, effect, facing, speed), int(what == _SOLID))
        _queue_hit(play, model, facing, hit)
    _set_off(play, model, _facts(facing, facing == hull.FRONT), None)
    return facing


def _dodge(play: Play, model: Model, fighter: Model, struck: tuple[Effect, ...]) -> Effect:
    if is_down(play, fighter):
        rows = Row("Is run over", 1, 5, effects=struck), Row("Is missed", 6, 6)
        return RollOn(Table("run-over", "Only a natural 6 gets clear", "D6", rows, "confirmed"))
    amounts = [Amount("Standing", 1)] if fighter.standing else []
    amounts += done_by(play, model).modifiers("running-over").amounts
    total = Amount(listed([each.reason for each in amounts]), sum(each.value for each in amounts))
    return Check("I", failed=struck, modifier=total if amounts else None, purpose="dodging")


def _over_fighters(play: Play, model: Model, fighters: list[Model], speed: int) -> Asking[None]:
    detail = "Each tests Initiative to get out of the way."
    options = model_options(play, fighters)
    picked = yield from pick_any("run-over", "Who is in its way?", options, (), detail)
    hit = _dealt_by(play, model, _impact(play, speed), (_ITS_FRONT, _FIGHTERS))
    for fighter in fighters:
        if fighter.id in picked:
            cause = Cause(f"In the way of {model.name}", fighter_id=fighter.id)
            play.queue(cause, _dodge(play, model, fighter, (hit, SetStatus("pinned"))))
    play.log_fighter(model.id, f"{len(picked) or 'Nobody'} in its way")


@handles(Collide)
def _collide(play: Play, effect: Collide, cause: Cause) -> Asking[None]:
    model = hull.subject_vehicle(play, cause)
    if model is None:
        return
    others = others_present(play.game, model)
    vehicles = [each for each in others if each.fighter.is_vehicle]
    fighters = [each for each in others if not each.fighter.is_vehicle and not each.aboard]
    options = [Option(_NOTHING, "Nothing"), *model_options(play, vehicles)]
    if fighters:
        options.append(Option(_FIGHTERS, "Fighters"))
    options += [Option(_SOLID, "Solid terrain or a wreck"), Option(_OBSTACLE, "An obstacle")]
    prompt = f"{effect.how}. What does it run into?".removeprefix(". ")
    what = yield from choose("collision", prompt, options, _NOTHING)
    if what == _NOTHING:
        play.log_fighter(model.id, "Runs into nothing")
        return
    speed = effect.speed or (yield from hull.speed_of(play, model))
    if what == _FIGHTERS:
        yield from _over_fighters(play, model, fighters, speed)
        return
    if what in (_SOLID, _OBSTACLE):
        facing = yield from _into_terrain(play, model, what, effect, speed)
    else:
        facing = yield from _into_a_vehicle(play, model, play.game.models[what], effect, speed)
    if effect.rams and facing == hull.FRONT and model.id in play.game.activating:
        play.queue(Cause("Ram", fighter_id=model.id), EndActivation())
