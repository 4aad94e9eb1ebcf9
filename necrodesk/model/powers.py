"""Wyrd Powers and Articles of Faith. What each does is its ability, such as "power:terrify"."""

from typing import Literal

from necrodesk.model.abilities import Lasts
from necrodesk.model.base import SourceTrust, Value
from necrodesk.model.roster import Skill

# A fighter holds a power among its skills, with this before the power's id.
HELD = "power-"

# Whom it is for. An ally is the user or one friend, "friends" includes the user, and "table" is
# for what touches no fighter, such as a door.
Aim = Literal["self", "enemy", "friend", "ally", "enemies", "friends", "everyone", "table"]


class Working(Value, frozen=True, kw_only=True):
    """What a power and an Article have in common."""

    id: str
    name: str
    text: str = ""
    status: SourceTrust = "confirmed"
    aim: Aim = "table"
    reach: str = ""  # whom it can touch, in words
    lasts: Lasts | Literal[""] = ""  # how long its ability is held, unless it is over at once
    # It is then held by weapons of its user's, and not by a fighter.
    on_weapons: Literal["", "one gun", "one melee weapon", "every melee weapon"] = ""

    @property
    def key(self) -> str:
        """Of its ability."""
        raise NotImplementedError


class Power(Working, frozen=True, kw_only=True):
    # A Special one is never cast: its psyker always has its ability.
    action: Literal["Free", "Single", "Simple", "Basic", "Double", "Special"] = "Basic"
    weapon: str = ""  # the id of one that its psyker has while it lasts

    @property
    def key(self) -> str:
        return f"power:{self.id}"

    @property
    def is_continuous(self) -> bool:
        return self.lasts == "maintained"

    @property
    def terms(self) -> str:
        """How it is cast, and at whom."""
        action = "Always on" if self.action == "Special" else f"{self.action} action"
        if self.is_continuous:
            action += ", Continuous"
        return f"{action}. {self.reach}." if self.reach else f"{action}."

    @property
    def held(self) -> Skill:
        """A fighter's copy."""
        return Skill(self.name, HELD + self.id, f"{self.terms} {self.text}", power=True)


class PowerList(Value, frozen=True):
    id: str
    name: str
    powers: tuple[str, ...]  # in the order of a D6
    status: SourceTrust = "confirmed"
    universal: bool = False  # any psyker may learn from it
    open_to: tuple[str, ...] = ()  # it is the own list of whoever has one of these keys
    on_card: int = 0  # its psyker comes with this many of it, and learns no more
    # It is learnt as a skill set is, by a fighter who has this subtype.
    skill_set_of: str = ""
    one_of: str = ""  # a psyker learns from only one list of this group
    # What an advance costs, and adds, that makes a psyker of a fighter to whom it is open.
    awakening_xp: int = 0
    awakening_credits: int = 0


class Article(Working, frozen=True, kw_only=True):
    path: str = ""
    threshold: int = 0  # what the Faith dice must come to
    out_of_turn: bool = False  # it answers something that an enemy does

    @property
    def key(self) -> str:
        return f"article:{self.id}"
