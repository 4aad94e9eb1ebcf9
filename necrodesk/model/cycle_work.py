"""What a gang does as a cycle ends: its models' actions, their promotions, and its pay."""

from typing import Literal

from necrodesk.model.base import Amount, Category, SourceTrust, Value
from necrodesk.model.effects import Effects

ANYBODY = "anybody"


class CycleAction(Value, frozen=True):
    """An ability opens or closes one, or changes its figures, by the fact "action:" and its id."""

    id: str
    name: str
    text: str
    status: SourceTrust
    who: tuple[str, ...] = ()  # categories, subtypes or fighter types; or "anybody"
    usual_for: tuple[str, ...] = ()  # as `who`, in the order in which they are given it at first
    most: int | None = None  # models in one gang
    price: int = 0  # where it treats injuries, for each of them
    credits: int = 0  # that it earns
    gives_xp: bool = False  # so it is not offered to a model that never gains any
    trade_points: dict[Category, int] = {}  # these open the Trading Post
    effects: Effects = ()  # whose subject is the model
    # What it sees to, once income is in: another's Critical Injury or Lasting Injuries, or the
    # model's own Lasting Damage.
    treats: Literal["", "critical", "injuries", "damage"] = ""
    # It is offered only to a model that has something to spend kills on, has glitches, or could
    # take the upgrade that its effects give.
    needs: Literal["", "kills", "glitches", "upgrade"] = ""


class CyclePromotion(Value, frozen=True):
    id: str
    name: str
    status: SourceTrust
    of: Category
    xp: int  # It comes with the first threshold that is no lower.
    subtypes: tuple[str, ...]  # they take the place of the one that `of` names
    in_place_of_roll: bool = False
    credits: int = 0
    effects: Effects = ()


class InsteadOfIncome(Value, frozen=True):
    name: str
    goods: tuple[str, ...] = ()  # for the Stash
    less: int = 0  # off the price of one recruit:
    recruits: tuple[Category, ...] = ()  # one of these,
    hanger_on: str = ""  # or one of this type, if the gang has none
    status: SourceTrust = "single source"


class RitualFigures(Value, frozen=True):
    fortunes: dict[str, Amount]  # by the name of the cycle's tally that shows each
    favour: int  # for having this god's, and against having another's
    xp: str  # for the Focus


class CycleRates(Value, frozen=True):
    name: str
    status: SourceTrust
    credits_per_reputation: int
    escort_bonus_price: int  # of each +1 to the Doc's roll
    escort_injury_tens: int  # the first dice of the Lasting Injury that the Doc may leave
    ritual_figures: RitualFigures
