"""The choices that an edition's data makes about the battle rules which all editions share."""

from necrodesk.model.abilities import Ability
from necrodesk.model.base import ModelStatus, Value


class FixedTest(Value, frozen=True):
    """A D6 that needs the same of everybody. A natural 1 fails, and a natural 6 passes."""

    name: str
    need: int


class ActionBudget(Value, frozen=True):
    """The actions of one activation."""

    actions: int
    when_pinned: int  # for a model that begins it so, and which stands again as it ends
    costs: dict[str, int]  # by an action's `takes`


class BattleRules(Value, frozen=True):
    # Of a test that must not exceed a characteristic. Otherwise they change the roll.
    modifiers_change_the_value: bool = False
    fixed_tests: dict[str, FixedTest] = {}  # their ids serve wherever a characteristic is tested
    budget: ActionBudget | None = None  # with none, the tracker counts no actions
    # A casualty with one of these calls for Nerve tests.
    shaking: tuple[ModelStatus, ...] = ("seriously_injured", "out_of_action")
    everybody: Ability | None = None  # what holds for every model in every battle
    kind_words: dict[str, dict[str, str]] = {}  # by kind of model: its own names for statuses
