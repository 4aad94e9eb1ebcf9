"""The choices that an edition's data makes about the battle rules which all editions share."""

from necrodesk.model.abilities import Ability
from necrodesk.model.base import Category, ModelStatus, Value


class FixedTest(Value, frozen=True):
    """A D6 that needs the same of everybody. A natural 1 fails, and a natural 6 passes."""

    name: str
    need: int


class ActionBudget(Value, frozen=True):
    """The actions of one activation."""

    actions: int
    when_pinned: int  # for a model that begins it so, and which stands again as it ends
    costs: dict[str, int]  # by an action's `takes`


class Impact(Value, frozen=True):
    """The hit that comes of moving at least this many inches."""

    inches: int
    strength: int
    ap: int = 0
    damage: int = 1


class BattleRules(Value, frozen=True):
    # Of a test that must not exceed a characteristic. Otherwise they change the roll.
    modifiers_change_the_value: bool = False
    fixed_tests: dict[str, FixedTest] = {}  # their ids serve wherever a characteristic is tested
    budget: ActionBudget | None = None  # with none, the tracker counts no actions
    # A casualty with one of these calls for Nerve tests.
    shaking: tuple[ModelStatus, ...] = ("seriously_injured", "out_of_action")
    everybody: Ability | None = None  # what holds for every model in every battle
    kind_words: dict[str, dict[str, str]] = {}  # by kind of model: its own names for statuses
    # By kind of model: what each Flesh Wound does to it, if not what it does to a fighter.
    kind_flesh_wounds: dict[str, dict[str, int]] = {}
    impacts: tuple[Impact, ...] = ()  # of a collision, by Movement, the slowest first
    tumbles: tuple[Impact, ...] = ()  # of a rider who is knocked down, likewise
    # More lines for the printed End phase, if a gang has a model of this category.
    on_paper: dict[Category, dict[str, str]] = {}
