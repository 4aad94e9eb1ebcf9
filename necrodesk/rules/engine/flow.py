"""The steps that a game goes through, as its edition and its system give them."""

from collections.abc import Callable

from msgspec import Struct

from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step


class Flow(Struct, frozen=True):
    prebattle: tuple[Step, ...]
    round: tuple[Step, ...]  # repeated until the battle has an outcome
    result: Step
    postgame: tuple[Step, ...]
    between_games: tuple[Step, ...]  # all that may hang on a cycle or a gang
    on_finishing: Callable[[Play], None]
    before_any_action: Callable[[Play], None]  # in every open game

    @property
    def every_step(self) -> tuple[Step, ...]:
        return (*self.prebattle, *self.round, self.result, *self.postgame, *self.between_games)
