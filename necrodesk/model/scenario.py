"""A scenario, as its data file gives it."""

from typing import Literal

from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.base import Category, SourceTrust, Tone, Value
from necrodesk.model.effects import Action, Gangs, Table, Trigger, When, Who

Role = Literal["attacker", "defender"]
Whose = Literal["attacker", "defender", "any"]
CrewMethod = Literal["custom", "random", "hybrid"]
MOST_GANGS = 6


class CrewRule(Value, frozen=True):
    """Sizes are numbers or dice. A Custom crew with no size may be the whole gang."""

    picked: str = ""
    drawn: str = ""
    sizes: Table | None = None  # rolled on for `picked`: its rows' ids are the sizes
    barred: tuple[Category, ...] = ()
    most_wounds: int = 0
    may_hold_back: bool = False  # the player may keep fighters out of the draw
    off_table: bool = False  # the crew is placed once the battle has begun
    in_waves: bool = False  # the whole crew comes as Reinforcements
    cheapest: bool = False  # `picked` is no choice
    unequipped: bool = False

    @property
    def method(self) -> CrewMethod:
        return "custom" if not self.drawn else "hybrid" if self.picked else "random"

    def __str__(self) -> str:
        size = " + ".join(filter(None, (self.picked, self.drawn)))
        return self.method.title() + (f" ({size})" if size else "")


class Reinforcements(Value, frozen=True):
    count: str = "1"  # with none, the players say
    from_round: int = 1
    at: Literal["start", "end", "round_start"] = "end"  # the first two, of the End phase
    first_count: str = ""
    by_round: bool = False  # as many as the round's number
    chosen: bool = False
    after_counter: str = ""  # none come until this is above zero
    placing: str = ""  # the scenario's own rule, in place of the usual one
    near_friend: bool = False
    deck: int = 0  # how many are drawn to follow; with no number, all who are left
    arrival: Table | None = None  # rolled on for each who arrives, to say where


class Zone(Value, frozen=True):
    """Where one gang deploys.

    It is within `inches` of the centre, one edge, all the edges or two opposite corners. Or else
    it is one half, one quarter or all of the table, less what is within `inches` of the centre line
    or the centre.
    """

    role: Role
    around: Literal["centre", "edges", "corners", "half", "quarter", "outside", "edge"]
    inches: int = 0


class Marker(Value, frozen=True):
    """Objectives, for the map: one at some inches from the centre, or several in a zone."""

    across: int = 0
    down: int = 0
    in_zone_of: Role | None = None
    count: int = 1
    reach: int = 3  # the inches within which it is held


class Hand(Value, frozen=True):
    """The tactics that a gang starts with."""

    chosen: int = 0
    drawn: int = 0
    after_counter: str = ""  # none may be played until this is above zero


class Underdog(Value, frozen=True):
    """Extra tactics: one for each full step behind or, with no step, one for the lowest."""

    by: Literal["crew", "rating"] = "crew"
    step: int = 0
    chosen: bool = False  # they are picked, and not drawn


class Counter(Value, frozen=True):
    id: str
    name: str  # in the singular
    flag: bool = False  # it is only ever on or off
    own: bool = False  # the players added it, and its name stands as they typed it
    start: str = ""  # a number or dice
    hidden: bool = False


class Count(Value, frozen=True):
    """One part of a tally. With no source named, it is simply `each`."""

    of: str = ""  # a tally, a counter, or the name of a scored deed
    whose: Gangs = "own"
    doers: Who | None = None  # only deeds by these count
    fighters: Who | None = None
    took_out: Who | None = None  # victims for whom the gang, or the fighter, has the credit
    with_mark: str = ""  # that the doer held at the time
    each: int = 1
    by_rank: dict[Category, int] = {}  # in place of `each`
    when: When = When()


class Tally(Value, frozen=True):
    """A figure for each gang, worked out from the battle."""

    id: str
    counts: tuple[Count, ...]
    name: str = ""  # with one, it is shown and can be corrected


class Figure(Value, frozen=True):
    """What a tally or a counter stands at."""

    name: str
    value: int
    gang_id: str = ""  # a counter is nobody's


class Note(Value, frozen=True):
    """A rule that the players must apply. It stays in view while it holds."""

    name: str
    text: str
    when: When = When()


class MarkKind(Ability, frozen=True, kw_only=True):
    """A part that is given to one fighter."""

    id: str
    name: str
    text: str
    status: SourceTrust
    tone: Tone = "good"
    only_one: bool = False
    for_round: bool = False
    past_limits: bool = True


class Idle(Value, frozen=True):
    """Fighters who do not become Ready."""

    gangs: Gangs
    when: When
    name: str
    text: str


class Victory(Value, frozen=True):
    """These are tried in order. Each narrows the gangs that may have won, until one is left."""

    reason: str = ""
    gangs: Gangs = "any"
    when: When = When()  # of each gang
    most: str = ""  # a tally
    required: bool = False  # if no gang meets this, the battle is a draw
    asked: bool = False  # the players say


class Reward(Value, frozen=True):
    reason: str
    amount: str
    gangs: Gangs = "any"
    when: When = When()
    per: str = ""  # a tally
    lost: bool = False
    from_rival: bool = False  # credits come out of the rival's Stash, as far as that goes
    or_keep: str = ""  # goods that the gang may keep instead, one for each
    as_income: bool = False
    is_loot: bool = False  # loot, scrap or a harvest, which some fighters can sell for more


class Haul(Reward, frozen=True):
    """Materials, which are paid only where gangs build settlements."""

    of: tuple[str, ...] = ()  # the ids of resources
    how: Literal["each", "chosen", "random"] = "each"  # of them, for each payment


class XpReward(Value, frozen=True):
    reason: str
    amount: str
    who: Who = Who(among="crews")
    when: When = When()
    per: str = ""  # a tally, of the fighter's own doing
    to_leader: bool = False  # even one who stayed at home


class Variation(Value, frozen=True):
    """How a scenario differs where one of the system's settings has a certain option."""

    setting: str
    option: str
    victory: str = ""
    winning: tuple[Victory, ...] = ()  # these are tried before the scenario's
    # Each of these takes the place of the scenario's for the same role, or with the same name.
    tactics: dict[Whose, Hand] = {}
    reinforcements: dict[Whose, Reinforcements] = {}
    notes: tuple[Note, ...] = ()
    actions: tuple[Action, ...] = ()
    triggers: tuple[Trigger, ...] = ()  # each takes the place of the one with its id


class Scenario(Value, frozen=True):
    id: str
    name: str
    book: str
    status: SourceTrust
    summary: str
    victory: str
    crews: dict[Whose, CrewRule]
    winning: tuple[Victory, ...] = ()
    battlefield: tuple[str, ...] = ()  # with none, the edition's standard instructions
    deployment: tuple[str, ...] = ()
    roles: Literal["", "challenger", "chooser"] = ""  # who attacks, in a campaign
    # Who attacks instead, anywhere but in a campaign of settlements.
    attacks_elsewhere: Literal["", "higher_rating", "lower_rating"] = ""
    tags: tuple[str, ...] = ()  # such as "raid", for a system's parts and Triumphs
    most_gangs: int = 2
    featured: bool = False  # it is offered first
    role_traits: dict[Role, str] = {}  # a lone gang with the trait must take the role
    home_turf: bool = False
    vehicles: bool = False  # it may be fought in the wastes, where vehicles and mounts take part
    in_the_wastes: bool = False  # always, so that it has a ground and a weather
    captive_mark: str = ""  # it can be fought over the attacker's Captives, who carry this
    needs_captive: bool = False
    blank: bool = False  # the players fill it in from their own book
    tactics: dict[Whose, Hand] = {}
    underdog: Underdog | None = None
    reinforcements: dict[Whose, Reinforcements] = {}
    last_round: int = 0
    rewards_unknown: bool = False  # the players add them from their own book
    xp_times: int = 1
    zones: tuple[Zone, ...] = ()
    markers: tuple[Marker, ...] = ()
    counters: tuple[Counter, ...] = ()
    marks: tuple[MarkKind, ...] = ()
    tallies: tuple[Tally, ...] = ()
    notes: tuple[Note, ...] = ()
    steadfast: Role | None = None  # passes Bottle checks
    escapes_shrink_crew: bool = False  # otherwise they count as casualties
    modifiers: tuple[Modifier, ...] = ()  # for everybody
    idle: tuple[Idle, ...] = ()
    actions: tuple[Action, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    xp: tuple[XpReward, ...] = ()
    reputation: tuple[Reward, ...] = ()
    credits: tuple[Reward, ...] = ()
    resources: dict[str, tuple[Reward, ...]] = {}  # by id, in place of the usual rewards of each
    hauls: tuple[Haul, ...] = ()
    variations: tuple[Variation, ...] = ()
    listed_by: str = ""  # an optional rule, without which only a campaign that uses it lists it

    def counter(self, counter_id: str) -> Counter:
        return next(counter for counter in self.counters if counter.id == counter_id)
