"""Effects on a battle as a whole: how it is chosen, scored and ended."""

from typing import Literal

from necrodesk.model.base import Category
from necrodesk.model.effects.base import BaseEffect, Effects
from necrodesk.model.effects.holders import Action
from necrodesk.model.effects.needs import BATTLE, GAME, GANG, INJURY, MODEL, Needs
from necrodesk.model.effects.selectors import Gangs, Until


class PlayScenario(BaseEffect, frozen=True, tag="play-scenario"):
    among: tuple[str, ...] = ()  # ids, or names in the book; with none, any scenario
    chooser: Literal[
        "", "higher_rating", "lower_rating", "more_territory", "less_territory", "ascendant",
        "more_structures", "fewer_structures",
    ] = ""  # fmt: skip
    names_attacker: bool = False  # the gang that picks also says who attacks
    xp_times: int = 1
    actions: tuple[Action, ...] = ()  # on top of the scenario's own

    access = "public"
    needs = GAME


class SitOut(BaseEffect, frozen=True, tag="sit-out"):
    access = "public"
    needs = GAME | INJURY


class Score(BaseEffect, frozen=True, tag="score"):
    """A deed that the scenario's tallies count."""

    deed: str
    amount: str = "1"
    by: Literal["subject", "gang", "rival", "downer"] = "subject"  # who just downed the subject

    access = "public"
    aimed = True

    def all_needs(self) -> Needs:
        if self.by == "subject":
            return self.who.needs()
        return BATTLE


class HoldObjectives(BaseEffect, frozen=True, tag="hold-objectives"):
    """One question settles who holds the objectives. The fallen count for neither side."""

    prompt: str
    count: int = 1  # that one gang could hold
    holder: Effects = ()  # for one fighter at each
    holding: Effects = ()  # for a gang that holds `needed` of them
    needed: int = 1
    only_deny: tuple[Category, ...] = ()  # these stop an enemy from holding one, but hold none

    access = "public"
    needs = BATTLE

    def supplies(self, around: Needs) -> Needs:
        return around | MODEL


class ShiftVisibility(BaseEffect, frozen=True, tag="shift-visibility"):
    """A player moves the limit by some inches, either way. With none yet, it becomes `first`."""

    first: int
    by: int
    least: int

    needs = BATTLE


class RollSideJob(BaseEffect, frozen=True, tag="roll-side-job"):
    """The gang rolls a Side Job that it does not have."""

    instead_of: str = ""

    needs = GAME | GANG


class RollTactic(BaseEffect, frozen=True, tag="roll-tactic"):
    """The gang rolls for tactics that it lacks, and keeps them on its roster."""

    count: int = 1

    needs = GANG


class Credit(BaseEffect, frozen=True, tag="credit"):
    """Asks who did a deed."""

    deed_id: str

    access = "internal"
    needs = MODEL


class AddToCounter(BaseEffect, frozen=True, tag="add-to-counter"):
    counter: str
    by: int = 1

    access = "public"
    needs = BATTLE


class Modify(BaseEffect, frozen=True, tag="modify"):
    """A standing modifier to everybody's checks."""

    text: str
    checks: tuple[str, ...]
    by: int
    until: Until = "battle"
    no_groups: bool = False

    access = "public"
    needs = GAME


class Loot(BaseEffect, frozen=True, tag="loot"):
    credits: str

    access = "public"
    needs = GAME | GANG
    idle_without = GANG


class DrawTactic(BaseEffect, frozen=True, tag="draw-tactic"):
    access = "public"
    needs = GAME | GANG


class SetPriority(BaseEffect, frozen=True, tag="set-priority"):
    """In place of this round's roll."""

    gangs: Gangs

    access = "public"
    needs = GAME


class StopActivations(BaseEffect, frozen=True, tag="stop-activations"):
    access = "public"
    needs = BATTLE


class Quit(BaseEffect, frozen=True, tag="quit"):
    """A gang's voluntary flight."""

    needs = BATTLE | GANG


class EndBattle(BaseEffect, frozen=True, tag="end-battle"):
    reason: str
    winner: Gangs | None = None  # without one, the scenario's rules of victory decide

    access = "public"
    needs = BATTLE


class Release(BaseEffect, frozen=True, tag="release"):
    """Captives go home."""

    access = "public"
    aimed = True


class SeizeTerritory(BaseEffect, frozen=True, tag="seize-territory"):
    """One of the loser's, at random, becomes the stake."""

    access = "public"
    needs = BATTLE


class WindUpCombat(BaseEffect, frozen=True, tag="wind-up-combat"):
    """What follows the hits of an exchange in which both rolled, and the subject did not lose."""

    foe: str

    access = "internal"
    needs = MODEL
    waits_its_turn = True


class LeaveCombat(BaseEffect, frozen=True, tag="leave-combat"):
    """The subject breaks off, at the price of one hit."""

    unharmed: bool = False

    needs = MODEL
    waits_its_turn = True


class StartWith(BaseEffect, frozen=True, tag="start-with"):
    """The fighter has an ability for this game. It may come before the crews are chosen."""

    key: str

    needs = GAME | INJURY


class HoldBack(BaseEffect, frozen=True, tag="hold-back"):
    """Some of the gang's crew stay off the table until the end of its first turn."""

    most: int
    text: str  # where they are then placed

    needs = BATTLE | GANG


class Emerge(BaseEffect, frozen=True, tag="emerge"):
    """Those who were held back come on."""

    fighters: tuple[str, ...]
    text: str

    access = "internal"
    needs = BATTLE
