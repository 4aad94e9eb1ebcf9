"""Effects of battles on the open road."""

from typing import Literal

from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.holders import Row
from necrodesk.model.effects.needs import BATTLE, GAME, GANG, MODEL, Needs
from necrodesk.model.effects.selectors import Gangs


class CollectRoutes(BaseEffect, frozen=True, tag="collect-routes"):
    """The bonuses of the gang's Trade Routes."""

    needs = GANG


class RoadScenario(BaseEffect, frozen=True, tag="road-scenario"):
    """A scenario that is rolled again if it cannot be played, or else a pick by the attacker."""

    scenario: str = ""
    chooser: Literal["", "more_territory", "less_territory"] = ""

    needs = GAME


class ChangeWeather(BaseEffect, frozen=True, tag="change-weather"):
    """It holds until the next such change."""

    season: str  # the id of a table
    weather: str = ""  # the id of one of its rows. With none, that is rolled

    access = "public"
    needs = GAME


class StirALair(BaseEffect, frozen=True, tag="stir-a-lair"):
    """The subject has ended its activation near a Beast's Lair."""

    survived: Effects = ()  # if it is attacked, and is not taken Out of Action

    access = "public"
    needs = MODEL


class IfPoorlyArmoured(BaseEffect, frozen=True, tag="if-poorly-armoured"):
    save: int  # the subject's armour save is this, or worse
    effects: Effects

    needs = MODEL


class LeaveBehind(BaseEffect, frozen=True, tag="leave-behind"):
    """The subject drops off a Rolling Road."""

    speed: int  # the Movement that it takes to catch up
    lost: str  # the mark of a model that never will,
    stalled: str  # and of one that cannot try in this round

    access = "public"
    needs = MODEL


class CatchUp(BaseEffect, frozen=True, tag="catch-up"):
    """The subject was left behind, and tests Intelligence to come back."""

    access = "public"
    needs = MODEL


class SingleOutVehicle(BaseEffect, frozen=True, tag="single-out-vehicle"):
    """One vehicle of each of `gangs`. If it is among the Reinforcements, it starts instead."""

    how: Literal["random", "dearest"]
    gangs: Gangs
    effects: Effects

    access = "public"
    needs = BATTLE

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL


class ChooseAWay(BaseEffect, frozen=True, tag="choose-a-way"):
    """A player picks one of these rows, which each have an id, and its effects follow."""

    prompt: str
    ways: tuple[Row, ...]

    access = "public"
    needs = BATTLE
