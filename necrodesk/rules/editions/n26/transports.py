"""Fighters who ride in a Vehicle. They stay in the tracker's list, since they still activate."""

from necrodesk.model.asks import Option
from necrodesk.model.effects import Board, Unload
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.state import done_by, friends
from necrodesk.rules.common.vehicles.passengers import passengers_of, who_is_trapped
from necrodesk.rules.editions.n26.damage import suppress
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_ABOARD = "aboard"  # the condition


def _get_out(play: Play, model_id: str) -> None:
    play.update_model(model_id, aboard="")
    harm.end_condition(play, model_id, _ABOARD)


def _transports(play: Play, model: Model) -> list[Option]:
    options = []
    for vehicle in friends(play.game, model):
        carrying = done_by(play, vehicle)
        if carrying.modifiers("carrying").happens(usually=False):
            seats = carrying.modifiers("seats").number(0)
            taken = len(passengers_of(play, vehicle))
            warning = f"It carries only {seats}" if 0 < seats <= taken else ""
            number = vehicle.fighter.number
            options.append(
                Option(vehicle.id, vehicle.name, f"{taken} aboard", number, warning=warning)
            )
    return options


@handles(Board)
def _board(play: Play, effect: Board, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if model.aboard:
        _get_out(play, model.id)
        return
    options = _transports(play, model)
    if not options:
        play.warn(model.id, "The gang has no Transport on the battlefield")
        return
    picked = yield from choose("transport", "Which Transport?", options)
    if warning := next(each.warning for each in options if each.id == picked):
        play.warn(picked, warning)
    play.update_model(model.id, aboard=picked)
    harm.give_condition(play, model, _ABOARD)
    play.log_fighter(model.id, f"Aboard {play.game.models[picked].name}")


@handles(Unload)
def _unload(play: Play, effect: Unload, cause: Cause) -> Asking[None]:
    passengers = passengers_of(play, play.game.models[cause.fighter_id])
    trapped = yield from who_is_trapped(play, passengers, "The others land Suppressed.")
    for model in passengers:
        _get_out(play, model.id)
        if model.id in trapped:
            harm.set_status(play, model.id, "out_of_action")
        else:
            suppress(play, model.id)
