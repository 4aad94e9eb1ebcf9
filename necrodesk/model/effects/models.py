"""Effects on the models in a battle: their statuses, wounds, conditions and marks."""

from typing import Literal

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects.base import BaseEffect
from necrodesk.model.effects.needs import BATTLE, GAME, GANG, MARK, MODEL


class SetStatus(BaseEffect, frozen=True, tag="set-status"):
    # With none, the players say: it matters now, and they may not have been noting it.
    status: ModelStatus | None = None
    credited: bool = False  # it is somebody's own doing, who earns the takedown

    access = "public"
    aimed = True


class Flee(BaseEffect, frozen=True, tag="flee"):
    unharmed: bool = False  # this round's harm to the fighter never happened

    access = "public"
    aimed = True


class Harm(BaseEffect, frozen=True, tag="harm"):
    """Harm that needs no hit, and allows no save."""

    takes: Literal["wound", "flesh-wound", "injury-dice"]
    credited: bool = False  # an attack caused it, so somebody may earn the takedown

    access = "public"
    aimed = True

    @property
    def label(self) -> str:
        return f"harm ({self.takes})"


class Mend(BaseEffect, frozen=True, tag="mend"):
    """Gives back a lost Wound, or removes a Flesh Wound. With "either", the player chooses."""

    heals: Literal["wound", "flesh-wound", "either"]

    access = "public"
    aimed = True


class SetReady(BaseEffect, frozen=True, tag="set-ready"):
    """Gives a Ready marker, or spends one without an activation."""

    ready: bool = True

    access = "public"
    aimed = True


class EndActivation(BaseEffect, frozen=True, tag="end-activation"):
    """The fighter does nothing more in this activation."""

    access = "public"
    aimed = True


class JoinActivation(BaseEffect, frozen=True, tag="join-activation"):
    """A Ready fighter activates before the other gang has its turn."""

    needs = MODEL


class BonusActions(BaseEffect, frozen=True, tag="bonus-actions"):
    """The fighter acts within the activation in hand, and keeps any Ready marker."""

    access = "public"
    aimed = True


class Fall(BaseEffect, frozen=True, tag="fall"):
    """The fighter is Pinned, and takes the hit that the edition gives for the height."""

    lighter: bool = False  # by one band of height, where the edition has bands

    access = "public"
    needs = MODEL


class UseUp(BaseEffect, frozen=True, tag="use-up"):
    """The item that carries this is gone for the rest of the battle."""

    for_good: bool = False  # it leaves the roster too
    goods: str = ""  # the subject's item of this kind goes instead

    access = "public"
    needs = MODEL


class AwardXp(BaseEffect, frozen=True, tag="award-xp"):
    """It is paid with the rest of the battle's XP."""

    amount: str = "1"

    access = "public"
    aimed = True


class LastStand(BaseEffect, frozen=True, tag="last-stand"):
    """The subject, who has just gone Out of Action, may first Shoot or Fight once."""

    is_over: bool = False  # that attack has been made
    stays: bool = False  # in place of one attack, it stays until it has activated
    one_blow: bool = False  # it has one attack dice, against whoever took it out

    needs = MODEL
    waits_its_turn = True


class GiveCondition(BaseEffect, frozen=True, tag="give-condition"):
    condition: str

    access = "public"
    aimed = True


class EndCondition(BaseEffect, frozen=True, tag="end-condition"):
    condition: str

    access = "public"
    aimed = True


class GiveMark(BaseEffect, frozen=True, tag="give-mark"):
    mark: str
    chosen: bool = False  # a player picks one holder from among `who`
    optional: bool = False  # and may keep the present one

    access = "public"
    aimed = True


class PassMark(BaseEffect, frozen=True, tag="pass-mark"):
    """The mark leaves its holder for a Standing fighter whom the players name."""

    prompt: str

    access = "public"
    needs = MARK
    idle_without = MARK - GAME


class FindWeapon(BaseEffect, frozen=True, tag="find-weapon"):
    """For this battle only."""

    goods: str

    access = "public"
    needs = MODEL


class Spawn(BaseEffect, frozen=True, tag="spawn"):
    """Models of no gang."""

    name: str
    profile: dict[str, int]
    count: str = "1"
    per: str = ""  # a tally
    goods: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    mark: str = ""

    access = "public"
    needs = BATTLE


class Enter(BaseEffect, frozen=True, tag="enter"):
    """A gang places the starting crew that it kept off the table."""

    text: str
    action: str

    access = "public"
    needs = BATTLE | GANG
    idle_without = GANG


class GroupActivation(BaseEffect, frozen=True, tag="group-activation"):
    needs = MODEL


class FurtherXp(BaseEffect, frozen=True, tag="further-xp"):
    """Whatever adds to the XP that the subject has just earned."""

    needs = MODEL


class NerveTests(BaseEffect, frozen=True, tag="nerve-tests"):
    """For the friends near the subject, who has just fallen."""

    needs = MODEL


class RecoveryTest(BaseEffect, frozen=True, tag="recovery-test"):
    """The subject, who is down, takes one now. A doer who is somebody else assists."""

    in_own_activation: bool = False  # it first takes its action, and the activation then ends

    needs = MODEL
    waits_its_turn = True


class FinishOff(BaseEffect, frozen=True, tag="finish-off"):
    """The doer tries to take the subject, who is down, Out of Action."""

    needs = MODEL


class Board(BaseEffect, frozen=True, tag="board"):
    """The subject gets into a friendly transport, or out of the one that it is in."""

    needs = MODEL


class Unload(BaseEffect, frozen=True, tag="unload"):
    """The subject is a transport that has gone Out of Action, and its passengers land."""

    needs = MODEL


class PickTwins(BaseEffect, frozen=True, tag="pick-twins"):
    """Of each pair of twinned skills, the player picks the one that works in this battle."""

    needs = MODEL
