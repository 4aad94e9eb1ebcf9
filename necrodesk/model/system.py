"""The shape of a system's TOML file: one way of running a campaign.

Its procedures are code, and the file picks them by name. Anything left out is as in a single game.
"""

from typing import Literal

from msgspec.structs import force_setattr

from necrodesk.model.abilities import Ability
from necrodesk.model.base import Category, SourceTrust, Value
from necrodesk.model.effects import Effect, Promote, Table
from necrodesk.model.scenario import Reward
from necrodesk.model.territories import Territory
from necrodesk.words import id_from, listed

Rank = Literal["leader", "heavy", "ganger", "juve"]
EventTime = Literal["cycle", "deployment", "round_start", "end_phase", "round_end"]


class StartOffer(Value, frozen=True):
    """The words that offer an imported gang the XP and territories of one founded here."""

    xp_question: str
    xp_detail: str
    such_a_gang: str  # the subject of "starts with 5"


class WithEdition(Value, frozen=True):
    """What the system is called when it is played with one edition."""

    name: str
    about: str  # a line for the list of ways to play
    status: SourceTrust = "confirmed"
    listed_as: str = ""  # in that list, if not by its name
    subtitle: str = ""  # under the campaign's name
    start_offer: StartOffer | None = None  # where other tools' gangs have had no such start


class Steps(Value, frozen=True):
    """The names of coded steps, in order."""

    before_battle: tuple[str, ...] = ()
    after_battle: tuple[str, ...] = ()
    cycle_start: tuple[str, ...] = ()
    cycle_end: tuple[str, ...] = ()


class Resource(Value, frozen=True):
    """Something that each gang keeps a count of, besides credits and Reputation."""

    id: str
    name: str  # of several
    one: str = ""  # of one, if that differs
    heading: str = ""  # over a column, if the name is too long
    on_roster: bool = True  # it is printed with a roster, and a guest states it
    roll_key: str = ""  # under which a Boon's roll for it is stored, if not its id
    as_a_boon: str = ""  # the words for a Boon that pays it, with {} for the amount
    # These two hold in a phase that pays in it. One that no phase pays in is paid beside credits.
    rewards: tuple[Reward, ...] = ()  # for a battle, unless the scenario has its own
    escort_price: str = ""  # what the Doc wants of it

    @property
    def short_name(self) -> str:
        return self.heading or self.name

    def counted(self, count: int) -> str:
        if count == 1 and self.one:
            return f"1 {self.one}"
        return f"{count} {self.name}"


class Rating(Value, frozen=True):
    counts_xp: bool = False


class Band(Value, frozen=True):
    """A span of XP, which starts at `xp`."""

    xp: int
    title: str
    outlanders: bool = True


class Advancement(Value, frozen=True):
    free_roll: Effect | None = None  # XP earns this roll and is kept; with none, XP buys advances
    starting_xp: dict[Rank, str] = {}  # a recruit's dice
    ranks: dict[Category, Rank] = {}  # a category with none does no job and costs no upkeep
    bands: tuple[Band, ...] = ()  # each earns the free roll, and a title
    comes_of_age: int = 0
    no_xp: tuple[Category, ...] = ()
    must_roll: tuple[Category, ...] = ()  # these cannot choose an advance,
    roll_xp: int = 0  # and pay this for each roll
    promotions: dict[Category, Promote] = {}
    heirs: tuple[str, ...] = ()  # special rules that give a claim to lead, the best first
    promotion_rule: str = ""  # the special rule that says what a fighter may become
    rerolls_known_skills: bool = False  # otherwise the player picks another

    @property
    def spends_xp(self) -> bool:
        return self.free_roll is None


class MarketRules(Value, frozen=True):
    rolls_availability: bool = False  # otherwise only Common goods are on sale
    illegal_gap: int = 0  # how much harder a law-abiding gang finds Illegal goods
    sells_for_half: bool = False  # otherwise as the edition has it
    sales_round_up: bool = False  # of that half
    least_sale: int = 0  # that it comes to
    downtime_credits: int = 0  # to spend on recruits and the gang's own lists


class Casualties(Value, frozen=True):
    chart: str = ""  # the table that defines its lasting injuries, if the edition does not
    rolled_in_battle: bool = False  # a lasting injury is rolled as the fighter goes out
    succumbs_on: int = 2  # or less, on the D6 of a fighter who ends the battle down
    grave: tuple[str, ...] = ()  # the ids of lasting injuries that end a meal on the table
    old_wounds: dict[str, str] = {}  # an injury's id: the table rolled after each battle
    recovery_lasts: Literal["battle", "cycle"] = "battle"  # until the next one is over
    escapes_on: int = 4  # or more, on the D6 of a fighter who is Captured
    escape_modifiers: dict[str, int] = {}  # by the gang's result, or "webbed"
    escape_table: str = ""  # rolled on in place of that D6
    ransom: str = ""  # dice for a Captive's price. Where there is one, nobody is rescued
    keep_their_gear: tuple[str, ...] = ()  # categories or subtypes that leave none to the gang
    hangers_on_leave: bool = False  # on suffering one
    lost_with_the_dead: tuple[str, ...] = ()  # categories of item
    lasting_conditions: tuple[str, ...] = ()  # a fighter keeps these from one battle to the next
    captives_wait: bool = False  # a Captive stays as before unless the captor says otherwise
    starvation: dict[str, int] = {}  # what each missed meal does to a profile
    meal_price: int = 0  # of one that ends it


class Holdings(Value, frozen=True):
    """How gangs come by Territories."""

    one: str = "Territory"  # its words for them
    many: str = "Territories"
    # Each gang rolls its own and takes them to another campaign. Otherwise they are dealt.
    owned: bool = False
    founded_with: int = 0
    outlaws_hold: int = 0  # at most; 0 is no limit
    halved_for_outlaws: bool = False  # the income of one that is not in the Outlands
    table: str = ""  # on which a new one is rolled
    rolled_on_joining: int = 0
    home: str = ""
    home_data: str = ""  # the folder that has the home which the setting "home" may give instead
    homes: dict[str, str] = {}  # for gang types that have their own
    # For gang types that have no Boons but their home's: what any other Territory pays instead.
    flat_income: dict[str, str] = {}
    pool_per_gang: int = 0
    not_dealt: tuple[str, ...] = ()  # Territories that are left out of a pool that is dealt
    pool_is_rolled: bool = False  # on `table`, with duplicates. Otherwise one of each is dealt
    pay_each_cycle: bool = False  # otherwise after each battle
    seize_ratio: int = 0  # of casualties, by which a winner takes one when nothing is staked

    def worded(self, text: str) -> str:
        """The app's own words, with this system's name for a Territory."""
        return text.replace("Territories", self.many).replace("Territory", self.one)


class Phase(Value, frozen=True):
    id: str
    name: str
    cycles: int
    text: str
    stakes: Literal["", "unclaimed", "held"] = ""
    # What a battle pays, on top of its scenario's rewards.
    credits: tuple[Reward, ...] = ()
    reputation: tuple[Reward, ...] = ()
    disgrace: int = 0  # the Reputation that goes with a Territory that is lost to a rival
    rests: bool = False  # it is Downtime
    spare_cycles_to: str = ""  # it ends once nothing is unclaimed, and this phase has what is left
    closes_market: bool = False
    ruins_holdings: bool = False
    pays_in: tuple[str, ...] = ()  # the resources that take the place of credits
    tags: tuple[str, ...] = ()  # for the system's own parts and tables to test
    scenario_table: str = ""  # rolled on in place of the system's


class Benefit(Value, frozen=True):
    """What a Triumph gives a gang that is refounded for the next campaign."""

    text: str
    credits: int = 0  # for its founding
    reputation: int = 0
    territories: int = 0  # more that are rolled as it joins
    xp: int = 0  # shared among those who rejoin,
    xp_each: int = 0  # of whom none has more than this
    recruits: tuple[str, ...] = ()  # fighter types, of which one joins for nothing
    first_battle: Ability | None = None  # it has this until it has fought


class Triumph(Value, frozen=True):
    name: str
    text: str
    measure: str  # one of a gang's totals, resources or tallies
    lowest: bool = False
    id: str = ""  # made from the name, if it is not given
    benefit: Benefit | None = None
    outlaws_name: str = ""  # what it is called when an Outlaw gang wins it
    status: SourceTrust | None = None  # if it differs from the system's

    def __post_init__(self) -> None:
        if not self.id:
            force_setattr(self, "id", id_from(self.name))


class Calendar(Value, frozen=True):
    """With no phases, cycles are optional and go on without end."""

    cycle: str = "cycle"  # its word for one
    phases: tuple[Phase, ...] = ()
    triumphs: tuple[Triumph, ...] = ()
    tie_break: str = ""  # a measure, of which the most wins a tied Triumph. Otherwise it is shared
    ties_win_nothing: bool = False  # in place of being shared
    only_challengers_decline: bool = False  # a later challenge binds a gang that has made none
    challengers_may_decline: bool = False  # freely, once they have made their own challenge
    events: str = ""  # a table, and the optional rule that rolls on it as each cycle begins
    features: tuple[str, ...] = ()  # coded parts that add to the Campaign tab


class Rewards(Value, frozen=True):
    """What every battle pays, on top of its scenario's rewards and its phase's."""

    credits: tuple[Reward, ...] = ()
    reputation: tuple[Reward, ...] = ()


class EventTable(Value, frozen=True):
    table: Table
    when: EventTime = "cycle"  # as one begins, or else at that moment of a battle
    each_gang: bool = False  # otherwise one roll is made, and its result befalls every gang
    phases: tuple[str, ...] = ()  # with none, it is rolled in them all

    @property
    def name(self) -> str:
        return self.table.name


class SystemSetting(Value, frozen=True):
    """A choice or a number that the Arbitrator may change, and that the system's parts read."""

    id: str
    name: str
    default: int | str  # a number, or the id of one of its options
    status: SourceTrust = "our default"  # of that default
    text: str = ""
    options: dict[str, str] = {}  # the name of each, by id. With none, it is a number
    least: int = 0
    most: int = 999

    def allows(self, value: int | str) -> bool:
        if self.options:
            return value in self.options
        return isinstance(value, int) and self.least <= value <= self.most

    @property
    def limits(self) -> str:
        if self.options:
            return listed(self.options, "or")
        return f"a number from {self.least:,} to {self.most:,}"

    def in_words(self, value: int | str) -> str:
        return self.options.get(str(value), str(value))


class SystemRules(Value, frozen=True):
    id: str
    editions: dict[str, WithEdition]  # those that it suits, by id
    steps: Steps
    features: tuple[str, ...] = ()  # coded parts that add to the shared steps and menus
    menus: tuple[str, ...] = ()  # coded parts that add to a gang's and a fighter's menu
    data: tuple[str, ...] = ()  # the folders that hold its tables and Territories
    side_data: tuple[str, ...] = ()  # folders that its parts read, and from which nothing is dealt
    keeps_rosters: bool = True  # otherwise a game leaves them as they were
    has_vehicles: bool = False  # always, and not only as an optional rule
    rescue: str = ""  # the scenario that is offered first for one
    scenario_table: str = ""  # the id of one of the edition's, or of its own
    resources: tuple[Resource, ...] = ()
    rating: Rating = Rating()
    advancement: Advancement = Advancement()
    market: MarketRules = MarketRules()
    casualties: Casualties = Casualties()
    holdings: Holdings = Holdings()
    calendar: Calendar = Calendar()
    settings: tuple[SystemSetting, ...] = ()
    starting_credits: int | None = None  # otherwise as the edition has it
    rewards: Rewards = Rewards()
    events: tuple[EventTable, ...] = ()
    # A group's own system names the shipped one that it is a copy of. Its tables and Territories,
    # by id, add to those in the folders of `data`, or take their place.
    based_on: str = ""
    borrows: tuple[
        str, ...
    ] = ()  # as `data`, for other systems' parts, but without the Territories
    tables: dict[str, Table] = {}
    territories: dict[str, Territory] = {}
