"""What an edition gives the shared rules of attacks."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct

from necrodesk.model.effects import (
    Action,
    AmmoReport,
    Fight,
    Hit,
    HitResult,
    Scatter,
    Shoot,
    Suffered,
)
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.model.roster import WeaponProfile
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play

# A fact of every attack that is begun now. One that release 1.0 began lacks it, and keeps the
# order of asks that its stored answers follow.
SHOT_BY_SHOT = "shot_by_shot"


class Odds(Struct, frozen=True):
    hit: Fraction
    wound: Fraction  # and no save
    take_out: Fraction
    seriously_injured: Fraction  # at the end of the attack, and not out
    flesh_wound: Fraction  # one or more from this attack, and nothing worse


class Number(Struct, frozen=True):
    name: str
    value: str  # It is empty for an ability that has no figure.
    reason: str = ""


class Numbers(Struct, frozen=True):
    """One fighter's part in an attack, against one target."""

    fighter_id: str
    rolls: tuple[Number, ...] = ()
    abilities: tuple[Number, ...] = ()  # of either fighter, and of the weapon
    results: tuple[HitResult, ...] = ()  # that the players may report, besides a miss
    ammo: tuple[AmmoReport, ...] = ()  # what they may report about the weapon
    six_matters: bool = False  # something follows from a natural 6 to hit
    arms: str = ""  # the names of the weapons in a close combat
    injuries: int = 1  # the Injury dice that count, from one unsaved wound
    high_face: int = 6  # the lowest on a hit dice for which `six_matters`
    one_matters: bool = False  # something follows from a natural 1 to hit
    turn: str = ""  # when this fighter strikes, in a close combat that has an order
    # Why no outcome can be given yet, as when an enemy strikes first. It is the words of a button.
    begins_with: str = ""


class DiceChoice(Struct, frozen=True):
    """The numbers of dice that the attacker may pick from."""

    labels: dict[int, str]
    usual: int


_FISTS = WeaponProfile("Unarmed", "-", "E", "-", "-", "S", "-", "1", "-", ("Melee",))
Loadout = tuple[WieldedProfile, ...]  # the weapons in hand for a close combat


class Arming(Struct, frozen=True):
    """How an edition makes arms of what a fighter carries."""

    bare_hands: WeaponProfile = _FISTS
    is_ammo_by_profile: bool = False  # otherwise a weapon's profiles run out together
    # With this, the edition says what may be held in a close combat, the likeliest first.
    loadouts: Callable[[Play, Model], list[Loadout]] | None = None


def _all_melee_ticks(play: Play, model: Model, arms: Sequence[WieldedProfile]) -> list[Tick]:
    return [tick for tick in play.pack.edition.ticks if "melee" in tick.of]


def _no_shot_numbers(play: Play, model: Model, arm: WieldedProfile, shot: Shoot) -> Numbers:
    return Numbers(model.id)


def _no_fight_numbers(play: Play, model: Model, fight: Fight) -> tuple[Numbers, ...]:
    return (Numbers(model.id),)


def _queue(play: Play, order: Shoot | Fight, cause: Cause) -> None:
    play.queue(cause, order)


class Attacks(Struct, frozen=True):
    shoot: Callable[[Play, Shoot, Cause], Asking[None]]
    fight: Callable[[Play, Fight, Cause], Asking[None]]
    take_hit: Callable[[Play, Hit, Cause], Asking[None]]
    attack_dice: Callable[[Play, Model, Sequence[WieldedProfile], tuple[str, ...]], int]
    burst_choice: Callable[[Play, Model, WieldedProfile], DiceChoice | None]
    # Odds are None where they cannot be known.
    shot_odds: Callable[[Play, Model, WieldedProfile, Shoot], Odds | None]
    fight_odds: Callable[[Play, Model, Fight], Odds | None] = lambda play, model, fight: None
    # Queues a fight that the players have ordered, with whatever lies round it.
    begin_fight: Callable[[Play, Fight, Cause], None] = _queue
    begin_shot: Callable[[Play, Shoot, Cause], None] = _queue
    while_pinned: str = "and cannot attack"  # ends the warning about an attacker who is
    # What the tracker shows before any dice. A fight has the attacker's, then any of the target's.
    shot_numbers: Callable[[Play, Model, WieldedProfile, Shoot], Numbers] = _no_shot_numbers
    fight_numbers: Callable[[Play, Model, Fight], tuple[Numbers, ...]] = _no_fight_numbers
    # With this, the players may report an outcome, and `shoot` and `fight` must heed a `report`.
    take_reported_hit: Callable[[Play, Hit, Suffered], Asking[None]] | None = None
    is_fight_opposed: bool = False  # both fighters roll at once, and either may be the one struck
    melee_ticks: Callable[[Play, Model, Sequence[WieldedProfile]], list[Tick]] = _all_melee_ticks
    # Those that start ticked, given the attacker and the target.
    likely_melee_ticks: Callable[[Play, Model, Model], tuple[str, ...]] = lambda play, a, b: ()
    scatter: Callable[[Play, Scatter, Cause], Asking[None]] | None = None
    has_coup_de_grace: bool = False
    own_tables: tuple[str, ...] = ()  # ids of those that are rolled on as a part of an attack
    arming: Arming = Arming()
    # Given the attacker, the arm and the target's id: whether a tick suits that shot.
    suits_a_shot: Callable[[Play, Model, WieldedProfile, str, Tick], bool] | None = None
    # Where actions are counted: the one that an order takes, if any, given its attacker.
    action_for: Callable[[Play, Model, Shoot | Fight], Action | None] | None = None
    blasts_hit_whole_combats: bool = False  # or else only those whom they touch
