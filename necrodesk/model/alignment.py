"""What hangs on a gang's side of the law: secret Intrigues, and the rewards of Reputation."""

from typing import Literal

from necrodesk.model.base import SourceTrust, Value
from necrodesk.model.effects import Effects

CHANGES = "changes-of-alignment"  # a gang's tally


def alignment_name(outlaw: bool) -> str:
    return "Outlaw" if outlaw else "Law Abiding"


class IntrigueReward(Value, frozen=True):
    """Paid with the battle's rewards."""

    reputation: int = 0
    credits: int = 0
    # It is paid for each of these that the gang took Out of Action.
    per: Literal["", "enemy", "leader", "champion"] = ""
    option: str = ""  # of the rewards that have one, the player picks one
    unclaimed_holding: bool = False


class Intrigue(Value, frozen=True):
    name: str
    card: str  # the playing card that stands for it
    outlaw: bool
    dice: int  # for the Alignment check of a gang of the other side
    text: str
    status: SourceTrust = "confirmed"
    rewards: tuple[IntrigueReward, ...] = ()
    rival_reputation: int = 0
    rival_credits: int = 0  # from a third party
    takedowns: int = 0  # the fewest enemies Out of Action that can meet it
    against_outlaws: bool = False  # against anybody else it may be drawn again
    redrawn_if: str = ""  # it may be drawn again then too
    on_revealing: Effects = ()  # for one that must be shown before it can be claimed
    on_claiming: Effects = ()  # while the battle lasts
    afterwards: Effects = ()  # as the roster is updated


class HeldIntrigue(Value, frozen=True):
    """One card of a gang's hand in one game."""

    id: str = ""  # empty for a real card that the app was not told about
    intrigue: Intrigue | None = None
    revealed: bool = False
    claimed: bool = False

    @property
    def is_secret(self) -> bool:
        return not (self.revealed or self.claimed)


class ReputationReward(Value, frozen=True):
    """A gang has it while its Reputation is at least this. It is the ability "reputation:ID"."""

    name: str
    outlaw: bool
    reputation: int
    text: str
    status: SourceTrust = "confirmed"
