"""Who is on a vehicle, and who is trapped in its wreck."""

from necrodesk.model.game import Model
from necrodesk.rules.common.battle.state import others_present
from necrodesk.rules.engine.asking import Asking, pick_any
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play


def passengers_of(play: Play, vehicle: Model) -> list[Model]:
    return [each for each in others_present(play.game, vehicle) if each.aboard == vehicle.id]


def who_is_trapped(play: Play, inside: list[Model], of_the_others: str) -> Asking[tuple[str, ...]]:
    """`of_the_others` is a sentence that says what becomes of those who get out."""
    options = model_options(play, inside)
    detail = f"They go Out of Action. {of_the_others}"
    return (yield from pick_any("trapped", 'Who has no room within 1"?', options, (), detail))
