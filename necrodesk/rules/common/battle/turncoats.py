"""Fighters who change sides. Each is one of the other crew until the battle is over."""

from msgspec.structs import replace

from necrodesk.rules.engine.play import Play


def move_to_crew(play: Play, model_id: str, gang_id: str) -> None:
    """Whatever it was given in the battle goes with it."""
    model = play.game.models[model_id]
    own = model.turned_from or model.gang_id
    play.update_model(model_id, gang_id=gang_id, turned_from="" if own == gang_id else own)
    given = []
    for each in play.game.given:
        if each.cause.fighter_id == model_id:
            each = replace(each, cause=replace(each.cause, gang_id=gang_id))
        given.append(each)
    play.update_game(given=tuple(given))


def send_home(play: Play) -> None:
    for model in list(play.game.models.values()):
        if model.turned_from:
            move_to_crew(play, model.id, model.turned_from)
