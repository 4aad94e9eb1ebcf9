"""What befalls one model in the wastes, where data alone cannot say it."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import (
    CatchUp,
    ChooseAWay,
    Hit,
    IfPoorlyArmoured,
    LeaveBehind,
    SingleOutVehicle,
    StirALair,
)
from necrodesk.model.game import Mark, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.protection import Blow, best_save, save_modifiers
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.harm import end_condition, set_status
from necrodesk.rules.common.battle.marks import place_mark
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import (
    Asking,
    at_least,
    choose,
    draw,
    fighter_options,
    number,
    passes,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gangs_meant
from necrodesk.rules.systems.roads.data import figures

_STALLED = "stalled"  # a condition


@handles(StirALair)
def _stir_a_lair(play: Play, effect: StirALair, cause: Cause) -> Asking[None]:
    lair = figures().lair
    inches = yield from number("inches", "How many whole inches from the lair?", 0, lair.reach, 3)
    rows = at_least(min(6, inches + 1), "It strikes", "It sleeps")
    if inches and not (yield from passes("stirs", "Whatever is in the lair", rows)):
        play.log("Nothing stirs")
        return
    if (yield from passes("bites", "Its attack", at_least(lair.hits_on, "Hits", "Misses"))):
        yield from apply(play, [lair.bite], cause)
    else:
        play.log("It misses")
    if effect.survived and play.game.models[cause.fighter_id].on_battlefield:
        yield from apply(play, effect.survived, cause)


@handles(IfPoorlyArmoured)
def _if_poorly_armoured(play: Play, effect: IfPoorlyArmoured, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if model.is_stand_in:
        is_poor = yield from yes_or_no("armour", f"Is the armour save {effect.save}+, or none?")
    else:
        strike, blow = Strike(play, Hit(cause.name), model.id), Blow(ap=0, damage=1)
        save = best_save(play, strike, blow, save_modifiers(strike, blow))
        is_poor = save is None or save.lowest_roll >= effect.save
    if is_poor:
        yield from apply(play, effect.effects, cause)


@handles(LeaveBehind)
def _leave_behind(play: Play, effect: LeaveBehind, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    mark = ""
    if model.status == "seriously_injured":
        rows = at_least(system_of(play).casualties.succumbs_on + 1, "Recovers", "Succumbs")
        if not (yield from passes("succumb", f"{model.name}, left behind", rows)):
            set_status(play, model.id, "out_of_action")
            return
        mark = effect.lost
    elif not (yield from _can_keep_up(play, model, effect.speed)):
        mark = effect.lost
    elif _STALLED in model.conditions:
        mark = effect.stalled
    set_status(play, model.id, "escaped")
    if mark in play.mark_kinds:
        place_mark(play, Mark(play.new_id(), mark, model.id, play.game.round))


@handles(CatchUp)
def _catch_up(play: Play, effect: CatchUp, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if (yield from check(play, model, "Int", ("Catches up", "Stays behind"))).passed:
        set_status(play, model.id, "active")
        end_condition(play, model.id, _STALLED)
        play.log('Place it within 3" of the Trailing Edge, or of an open side')
    else:
        play.log_fighter(model.id, "Stays behind")


def _can_keep_up(play: Play, model: Model, speed: int) -> Asking[bool]:
    movement = battle_stats(play, model)["M"].value
    if movement is None:
        return (yield from yes_or_no("speed", f'Is its Movement {speed}" or more?'))
    return movement >= speed


def _the_vehicle(force: list[Model], effect: SingleOutVehicle, cause: Cause) -> Asking[str]:
    """With no vehicle that is known, as for a guest, the player names a model."""
    vehicles = [each.fighter for each in force if each.fighter.is_vehicle]
    prompt = f"{cause.name}: which vehicle?"
    if not vehicles:
        return (yield from choose("vehicle", prompt, fighter_options(m.fighter for m in force)))
    if effect.how == "random":
        return (yield from draw("vehicle", prompt, fighter_options(vehicles)))[0]
    dearest = [each for each in vehicles if cost(each) == max(map(cost, vehicles))]
    return (yield from choose("vehicle", prompt, fighter_options(dearest)))


@handles(SingleOutVehicle)
def _single_out_vehicle(play: Play, effect: SingleOutVehicle, cause: Cause) -> Asking[None]:
    for gang_id in gangs_meant(play.game, effect.gangs, cause):
        if force := play.game.force(gang_id):
            model_id = yield from _the_vehicle(force, effect, cause)
            if play.game.models[model_id].status == "waiting":
                play.update_model(model_id, status="active", reserve=False)
            yield from apply(play, effect.effects, replace(cause, fighter_id=model_id))


@handles(ChooseAWay)
def _choose_a_way(play: Play, effect: ChooseAWay, cause: Cause) -> Asking[None]:
    ways = {each.id: each for each in effect.ways}
    options = [Option(each.id, each.name, each.text) for each in effect.ways]
    if not ways:
        return
    way = ways[(yield from choose("way", effect.prompt, options))]
    play.log(way.name)
    yield from apply(play, way.effects, cause)
