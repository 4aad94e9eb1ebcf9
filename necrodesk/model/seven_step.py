"""The shape of the rules for the seven-step post-battle sequence, and its campaigns."""

from typing import Literal

from necrodesk.model.base import Category, Value
from necrodesk.model.effects import Promote, Table
from necrodesk.model.roster import Territory


class Phase(Value, frozen=True):
    id: str
    name: str
    cycles: int
    text: str
    stakes: Literal["", "unclaimed", "held"] = ""
    rests: bool = False  # it is Downtime
    damned: bool = False
    ascendant: str = ""  # the side that opens it with the Ascendancy


class Triumph(Value, frozen=True):
    name: str
    text: str
    measure: str  # one of a gang's totals or tallies
    lowest: bool = False


class Allegiance(Value, frozen=True):
    name: str
    text: str
    gangs: tuple[str, ...] = ()  # types that have no choice
    table: str = ""  # rolled before each battle while it is ascendant; with none, it is no side
    extra_fighter_as: str = ""
    rerolls_credits: bool = False
    meat: int = 0
    reputation: int = 0
    leader_xp: str = ""
    corrupts: bool = False  # its Ascendancy brings ruin, and the wounds that it deals fester


class CampaignSystem(Value, frozen=True):
    cycle: str  # its word for one
    phases: tuple[Phase, ...]
    triumphs: tuple[Triumph, ...]
    territories: dict[str, Territory]
    home: str
    rescue: str  # a scenario
    homes: dict[str, str] = {}  # for gang types that have their own
    pool_per_gang: int = 0
    territory_table: str = ""
    rolled_territories: int = 0
    pays_weekly: bool = False
    seize_ratio: int = 0
    allegiances: dict[str, Allegiance] = {}
    events: str = ""


class Favours(Value, frozen=True):
    """The first that fits a gang names its table."""

    table: str
    gangs: tuple[str, ...] = ()
    outlaw: bool = False


class Trader(Value, frozen=True):
    """What a skill or an item does in the sequence."""

    name: str
    availability: int = 0
    haggling: int = 0
    free_trade: bool = False
    credits: str = ""


class Bounties(Value, frozen=True):
    rule: str
    claim: Table  # its rows' ids are what is paid


class SevenStep(Value, frozen=True):
    tables: dict[str, Table]
    systems: dict[str, CampaignSystem]
    succumbs_on: int
    escapes_on: int
    escape_modifiers: dict[str, int]
    old_wounds: dict[str, str]  # an injury's id: the table rolled after each battle
    never_stabilised: tuple[str, ...]
    grave: tuple[str, ...]
    no_xp: tuple[Category, ...]
    must_roll: tuple[Category, ...]
    roll_xp: int
    promotions: dict[Category, Promote]
    hierarchy: dict[Category, int]  # who has a post-battle action, and what their trading adds
    promoted_after: int
    promoted_to: dict[Category, tuple[Category, ...]]
    lost_with_the_dead: tuple[str, ...]  # categories of item
    escort: str
    escort_meat: str
    doctor: str
    reputation_step: int
    illegal_gap: int
    downtime_credits: int
    traders: dict[str, Trader]
    bounties: Bounties
    favours: tuple[Favours, ...]
    most_favour: int
    hunger: str  # a condition
    festers_on: int
