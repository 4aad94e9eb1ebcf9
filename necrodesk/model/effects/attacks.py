"""Attacks and powers. An `arm` is one profile of one of the subject's weapons."""

from typing import Literal

from necrodesk.model.base import Value
from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import BATTLE, FIGHTER, GAME, MODEL

# The worst that came of some hits. A plain "hit" did not even pin, and a "wound" was not saved.
HitResult = Literal["hit", "pinned", "wound", "flesh_wound", "seriously_injured", "out_of_action"]
# The dice called for a test; the weapon has run out; it has done so for the whole battle.
AmmoReport = Literal["", "test", "out", "jam"]


class Suffered(Value, frozen=True):
    """What the players say that an attack did to one fighter."""

    target: str
    result: HitResult
    ticks: tuple[str, ...] = ()  # those that held for this target
    wounds: int = 1  # that were not saved
    flesh_wounds: int = 0  # on top of the result

    @property
    def injuries(self) -> list[str]:
        """For a result that came from Injury dice: their faces, the worst first."""
        return [self.result, *["flesh_wound"] * self.flesh_wounds]


class Report(Value, frozen=True):
    """The outcome of an attack whose dice the players have rolled by themselves."""

    struck: tuple[Suffered, ...] = ()  # With nobody, it missed.
    ammo: AmmoReport = ""
    six: bool = False  # a hit came from a natural 6, or another face high enough to matter
    one: bool = False  # a hit roll was a natural 1


class OtherTarget(Value, frozen=True):
    """Somebody besides the first target whom the players expect a blast or a burst to hit."""

    id: str
    ticks: tuple[str, ...] = ()  # those that hold for this fighter


class Shoot(BaseEffect, frozen=True, tag="shoot"):
    arm: str = ""  # with none, the players are asked for the weapon, the target and more ticks
    target: str = ""  # nobody, for a blast aimed at a spot
    ticks: tuple[str, ...] = ()
    modifier: int = 0
    firepower: int = 1  # how many of the dice; none makes a single shot
    report: Report | None = None  # in place of its dice
    others: tuple[OtherTarget, ...] = ()
    at_a_friend: bool = False  # the target that is asked for must be of the shooter's own gang

    needs = MODEL

    @property
    def waits_its_turn(self) -> bool:  # type: ignore[override]
        """An outcome has nothing to ask, and must not overtake what is due before the attack."""
        return self.report is not None


class Fight(BaseEffect, frozen=True, tag="fight"):
    arms: tuple[str, ...]
    target: str
    dice: int
    ticks: tuple[str, ...] = ()
    modifier: int = 0
    report: Report | None = None  # in place of its dice
    shares: tuple[int, ...] = ()  # the dice of each of the arms, once they have been dealt out

    access = "internal"
    needs = MODEL

    @property
    def waits_its_turn(self) -> bool:  # type: ignore[override]
        return self.report is not None


class CoupDeGrace(BaseEffect, frozen=True, tag="coup-de-grace"):
    target: str

    access = "internal"
    needs = MODEL


class AmmoTest(BaseEffect, frozen=True, tag="ammo-test"):
    arm: str
    count: int = 1
    modifier: int = 0
    cache: bool = False  # an ammo cache is within reach
    reloading: bool = False

    access = "internal"
    needs = MODEL


class Reload(BaseEffect, frozen=True, tag="reload"):
    """A Reload action for one of the subject's weapons that is Out of Ammo, if any is."""

    needs = MODEL


class Refit(BaseEffect, frozen=True, tag="refit"):
    """The player may fit one of these to one of the subject's weapons, for this battle."""

    prompt: str
    fittings: tuple[str, ...]  # the ids of their "gear:" abilities

    needs = MODEL


class Hit(BaseEffect, frozen=True, tag="hit"):
    """Hits of one kind on the subject."""

    name: str
    strength: int | None = None
    ap: int = 0
    damage: int | None = 1
    damage_dice: str = ""  # in place of `damage`
    traits: tuple[str, ...] = ()  # their ids, and the key of any other ability of its weapon
    count: int = 1
    sixes: int = 0  # how many came from a natural 6
    by: str = ""
    kind: Literal["shot", "area", "melee", "other"] = "other"
    ticks: tuple[str, ...] = ()
    no_armour: bool = False
    asks_profile: bool = False  # a hit from nowhere
    # Facts that hold for only one of these hits. With "hit-six", that one is among the `sixes`.
    one_with: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()  # what each hit's dice showed, if all of that is known
    doers_strength: bool = False  # `strength` is added to that of whoever began the effect
    credited: bool = False  # it is that fighter's attack, who may earn the takedown
    suffered: Suffered | None = None  # in place of its dice
    lethality: int = 1  # its Injury dice, in an edition that goes by that
    figures: dict[str, int] = {}  # of its traits, by id: 5 for "Blaze (5+)"

    access = "public"
    aimed = True

    def __hash__(self) -> int:
        """The odds keep hits as keys, and `figures` cannot be hashed."""
        return hash((self.name, self.strength, self.ap, self.damage, self.count, self.ticks))


class Scatter(BaseEffect, frozen=True, tag="scatter"):
    """Places the blast that the cause carries, when it had no hit roll or missed it."""

    target: str = ""
    others: tuple[OtherTarget, ...] = ()  # under it too, if it stays
    from_a_marker: bool = False  # it is a further one of a burst, and so cannot misfire

    needs = BATTLE
    needs_table = "scatter-dice"


class Detonate(BaseEffect, frozen=True, tag="detonate"):
    """The blast that the cause carries."""

    on_subject: bool = False
    likely: str = ""  # whom it was aimed at
    others: tuple[OtherTarget, ...] = ()  # who were expected to be under it too
    hits: int = 1  # on the nearest of those whom it touches

    needs = GAME


class UsePower(BaseEffect, frozen=True, tag="use-power"):
    needs = MODEL
    needs_table = "perils"


class DisruptPower(BaseEffect, frozen=True, tag="disrupt-power"):
    needs = FIGHTER
    needs_table = "perils"


class Perils(BaseEffect, frozen=True, tag="perils"):
    needs = MODEL
    needs_table = "perils"
