"""Effects on the models in a battle: their statuses, wounds, conditions and marks."""

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects.base import BaseEffect


class SetStatus(BaseEffect, frozen=True, tag="set-status"):
    status: ModelStatus


class ConfirmStatus(BaseEffect, frozen=True, tag="confirm-status"):
    """For a status that matters now, and that the players may not have been noting."""


class Flee(BaseEffect, frozen=True, tag="flee"):
    pass


class FleshWound(BaseEffect, frozen=True, tag="flesh-wound"):
    pass


class LoseWound(BaseEffect, frozen=True, tag="lose-wound"):
    pass


class InjuryDice(BaseEffect, frozen=True, tag="injury-dice"):
    credited: bool = False  # an attack caused it, so somebody may earn the takedown


class Unmask(BaseEffect, frozen=True, tag="unmask"):
    """The subject leaves the table, and this round's harm to them never happened."""


class GiveCondition(BaseEffect, frozen=True, tag="give-condition"):
    condition: str


class EndCondition(BaseEffect, frozen=True, tag="end-condition"):
    condition: str


class Nominate(BaseEffect, frozen=True, tag="nominate"):
    """A player picks the one holder of a mark."""

    mark: str
    optional: bool = False


class GiveMark(BaseEffect, frozen=True, tag="give-mark"):
    mark: str


class PassMark(BaseEffect, frozen=True, tag="pass-mark"):
    """The mark leaves its holder for a Standing fighter whom the players name."""

    prompt: str


class DropMark(BaseEffect, frozen=True, tag="drop-mark"):
    """The one that caused this."""


class FindWeapon(BaseEffect, frozen=True, tag="find-weapon"):
    """For this battle only."""

    goods: str


class Spawn(BaseEffect, frozen=True, tag="spawn"):
    """Models of no gang."""

    name: str
    profile: dict[str, int]
    count: str = "1"
    per: str = ""  # a tally
    goods: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    mark: str = ""


class Enter(BaseEffect, frozen=True, tag="enter"):
    """A gang places the starting crew that it kept off the table."""

    text: str
    action: str


class GroupActivation(BaseEffect, frozen=True, tag="group-activation"):
    pass


class NerveTests(BaseEffect, frozen=True, tag="nerve-tests"):
    """For the friends near the subject, who has just fallen."""
