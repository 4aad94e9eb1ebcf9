"""The vocabulary in which tables, injuries, territories and scenarios say what happens.

Effects hold rows, and rows hold effects, so it all has to be one module.
"""

from typing import Literal

from necrodesk.model.base import Amount, Category, ModelStatus, Status, Value

Moment = Literal[
    "deployment",
    "round_start",
    "action_start",
    "activation",
    "wound",
    "takedown",
    "tactic",  # a gang plays one
    "end_phase_start",
    "end_phase",
    "round_end",
    "flight",  # a gang quits the battlefield by choice
    "battle_end",
]
Until = Literal["battle", "round", "next_roll"]
Gangs = Literal[
    "any",
    "own",
    "rival",
    "attacker",
    "defender",
    "winner",
    "loser",
    "drew",
    "bottled",
    "quit",
    "present",
    "ascendant",
    "bystanders",
]
# Only this is quoted: msgspec compiles each quoted annotation at launch.
Effects = tuple["Effect", ...]


class Who(Value, frozen=True):
    among: Literal["subject", "battlefield", "crews"] = "subject"
    gangs: Gangs = "any"
    with_mark: str = ""
    without_mark: str = ""
    statuses: tuple[ModelStatus, ...] = ()
    but_not: tuple[ModelStatus, ...] = ()
    categories: tuple[Category, ...] = ()
    condition: str = ""
    without_condition: str = ""
    at_random: bool = False


class When(Value, frozen=True):
    """Every field that is set must hold."""

    from_round: int = 0
    to_round: int = 0
    counter: str = ""  # is above zero
    no_counter: str = ""
    active_mark: str = ""  # is held by an Active fighter
    vacant_mark: str = ""  # has no holder, or its holder went down or left
    last_gang: bool = False  # at most one gang is on the battlefield
    some_gang: Gangs = "any"
    somebody: Who | None = None
    nobody: Who | None = None
    tally: str = ""  # lies between `at_least` and `at_most`; with neither, is above zero
    at_least: int | None = None
    at_most: int | None = None
    tally_of: Gangs | Literal["subject"] = "own"
    side: Gangs = "any"  # the gang concerned is one of these
    first_meeting: bool = False
    # These are about the subject.
    subject: Who | None = None
    condition: str = ""
    statuses: tuple[ModelStatus, ...] = ()
    mark: str = ""
    old_mark: str = ""  # held since an earlier round
    # These are about the cause.
    fact: str = ""
    not_fact: str = ""


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do"):
    who: Who = Who()
    when: When = When()


class Row(Value, frozen=True):
    name: str
    low: int | None = None
    high: int | None = None
    id: str = ""
    text: str = ""
    status: Status | None = None  # where it differs from the table's
    effects: Effects = ()

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    @property
    def span(self) -> str:
        if self.low is None:
            return f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Table(Value, frozen=True):
    id: str
    name: str
    dice: str
    rows: tuple[Row, ...]
    status: Status | None = None
    text: str = ""
    cumulative: bool = False


class Trigger(Value, frozen=True):
    id: str
    name: str
    moment: Moment
    effects: Effects
    when: When = When()
    each_gang: bool = False  # once for each, in Priority order


class Action(Value, frozen=True):
    """Something that a fighter may do, or that the players may call for."""

    name: str
    effects: Effects
    text: str = ""
    gangs: Gangs = "any"
    when: When = When()


# Anywhere


class Remind(BaseEffect, frozen=True, tag="remind"):
    """Before or in a battle, the reminder also stays in view."""

    text: str


class Question(BaseEffect, frozen=True, tag="ask"):
    """Something that only the players know."""

    prompt: str
    detail: str = ""
    yes: Effects = ()
    no: Effects = ()
    fact: str = ""  # it is not asked if the cause knows this already


class RollOn(BaseEffect, frozen=True, tag="roll"):
    table: Table
    plus_counter: str = ""
    plus_characteristic: str = ""
    modifier: Amount | None = None
    ask_bonus: str = ""  # a modifier that depends on the battlefield


# In a battle


class Check(BaseEffect, frozen=True, tag="check"):
    characteristic: str
    passed: Effects = ()
    failed: Effects = ()
    ask_bonus: str = ""
    modifier: Amount | None = None
    steadied: bool = False  # by friends nearby, as a Nerve test is


class Announce(BaseEffect, frozen=True, tag="announce"):
    """Waits until the players say that it is done."""

    text: str


class Distance(BaseEffect, frozen=True, tag="distance"):
    prompt: str
    dice: str
    random_direction: bool = False


class Pick(BaseEffect, frozen=True, tag="pick"):
    """The players say whom some effects touch."""

    prompt: str
    effects: Effects
    detail: str = ""
    only_one: bool = False


class SetStatus(BaseEffect, frozen=True, tag="set-status"):
    status: ModelStatus


class ConfirmStatus(BaseEffect, frozen=True, tag="confirm-status"):
    """For a status that matters now, and that the players may not have been noting."""


class FleshWound(BaseEffect, frozen=True, tag="flesh-wound"):
    pass


class LoseWound(BaseEffect, frozen=True, tag="lose-wound"):
    pass


class Score(BaseEffect, frozen=True, tag="score"):
    """A deed that the scenario's tallies count."""

    deed: str
    amount: str = "1"
    by: Literal["subject", "gang", "rival", "downer"] = "subject"  # who just downed the subject


class Each(BaseEffect, frozen=True, tag="each"):
    """Some effects for each fighter of `who`, or else for each of some gangs."""

    effects: Effects
    gangs: Gangs | None = None
    one_at_random: bool = False  # of the gangs
    times: str = ""  # a tally


class HowMany(BaseEffect, frozen=True, tag="how-many"):
    """The players say how many times some effects happen."""

    prompt: str
    most: str  # a counter
    effects: Effects
    least: int = 0
    detail: str = ""


class PickGang(BaseEffect, frozen=True, tag="pick-gang"):
    """The players name the gang, if any, that some effects concern."""

    prompt: str
    effects: Effects


class SetPriority(BaseEffect, frozen=True, tag="set-priority"):
    """In place of this round's roll."""

    gangs: Gangs


class DrawTactic(BaseEffect, frozen=True, tag="draw-tactic"):
    pass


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


class Unmask(BaseEffect, frozen=True, tag="unmask"):
    """The subject leaves the table, and this round's harm to them never happened."""


class Loot(BaseEffect, frozen=True, tag="loot"):
    credits: str


class Enter(BaseEffect, frozen=True, tag="enter"):
    """A gang places the starting crew that it kept off the table."""

    text: str
    action: str


class StopActivations(BaseEffect, frozen=True, tag="stop-activations"):
    pass


class GroupActivation(BaseEffect, frozen=True, tag="group-activation"):
    pass


class NerveTests(BaseEffect, frozen=True, tag="nerve-tests"):
    """For the friends near the subject, who has just fallen."""


class Quit(BaseEffect, frozen=True, tag="quit"):
    """A gang's voluntary flight."""


class UsePower(BaseEffect, frozen=True, tag="use-power"):
    pass


class DisruptPower(BaseEffect, frozen=True, tag="disrupt-power"):
    pass


class Perils(BaseEffect, frozen=True, tag="perils"):
    pass


class Linger(BaseEffect, frozen=True, tag="linger"):
    """Adds a trigger for the rest of the battle."""

    trigger: Trigger
    text: str
    stacks: bool = True


class StopLingering(BaseEffect, frozen=True, tag="stop-lingering"):
    """Removes the trigger that caused this."""


class Release(BaseEffect, frozen=True, tag="release"):
    """Captives go home."""


class PlayScenario(BaseEffect, frozen=True, tag="play-scenario"):
    among: tuple[str, ...] = ()  # names; with none, any scenario
    chooser: Literal[
        "", "higher_rating", "lower_rating", "more_territory", "less_territory", "ascendant"
    ] = ""
    xp_times: int = 1
    actions: tuple[Action, ...] = ()  # on top of the scenario's own


class SeizeTerritory(BaseEffect, frozen=True, tag="seize-territory"):
    """One of the loser's, at random, becomes the stake."""


# Attacks. The subject makes them, and an `arm` is one profile of one of the subject's weapons.


class Shoot(BaseEffect, frozen=True, tag="shoot"):
    arm: str
    target: str = ""  # nobody, for a blast aimed at a spot
    ticks: tuple[str, ...] = ()
    modifier: int = 0
    firepower: int = 1  # how many of the dice; none makes a single shot


class Fight(BaseEffect, frozen=True, tag="fight"):
    arms: tuple[str, ...]
    target: str
    dice: int
    ticks: tuple[str, ...] = ()
    modifier: int = 0


class CoupDeGrace(BaseEffect, frozen=True, tag="coup-de-grace"):
    target: str


class AmmoTest(BaseEffect, frozen=True, tag="ammo-test"):
    arm: str
    count: int = 1
    modifier: int = 0
    cache: bool = False  # an ammo cache is within reach
    reloading: bool = False


class Hit(BaseEffect, frozen=True, tag="hit"):
    """Hits of one kind on the subject."""

    name: str
    strength: int | None = None
    ap: int = 0
    damage: int | None = 1
    damage_dice: str = ""  # in place of `damage`
    traits: tuple[str, ...] = ()
    count: int = 1
    sixes: int = 0  # how many came from a natural 6
    by: str = ""
    kind: Literal["shot", "area", "melee", "other"] = "other"
    ticks: tuple[str, ...] = ()
    no_armour: bool = False
    asks_profile: bool = False  # a hit from nowhere


class Scatter(BaseEffect, frozen=True, tag="scatter"):
    """Places the blast that the cause carries, when it had no hit roll or missed it."""

    target: str = ""


class Detonate(BaseEffect, frozen=True, tag="detonate"):
    """The blast that the cause carries."""

    on_subject: bool = False
    likely: str = ""  # whom it was aimed at


# Conditions, marks, counters and endings


class GiveCondition(BaseEffect, frozen=True, tag="give-condition"):
    condition: str


class EndCondition(BaseEffect, frozen=True, tag="end-condition"):
    condition: str


class Flee(BaseEffect, frozen=True, tag="flee"):
    pass


class InjuryDice(BaseEffect, frozen=True, tag="injury-dice"):
    credited: bool = False  # an attack caused it, so somebody may earn the takedown


class Credit(BaseEffect, frozen=True, tag="credit"):
    """Asks who did a deed."""

    deed_id: str


class Modify(BaseEffect, frozen=True, tag="modify"):
    """A standing modifier to everybody's checks."""

    text: str
    checks: tuple[str, ...]
    by: int
    until: Until = "battle"
    no_groups: bool = False


class AddToCounter(BaseEffect, frozen=True, tag="add-to-counter"):
    counter: str
    by: int = 1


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


class EndBattle(BaseEffect, frozen=True, tag="end-battle"):
    reason: str
    winner: Gangs | None = None  # without one, the scenario's rules of victory decide


# On the roster


class Injure(BaseEffect, frozen=True, tag="injure"):
    name: str = ""  # the row's name and text serve when these are empty
    text: str = ""
    changes: dict[str, int] = {}
    sides: tuple[str, ...] = ()
    both_sides_retire: bool = False  # and the same side twice does nothing
    first_time: bool = True
    later_times: bool = True
    loses: str = ""  # dice for a number to note, and what it counts
    loses_what: str = ""
    causes: str = ""  # a classic state, such as fear, which each edition names in its own way
    sick: bool = False  # cannot work a territory
    recovery: bool = False
    before_battle: Effects = ()
    convalescence: bool = False
    skill: str = ""  # that it brings
    harmless_with: str = ""  # a skill; to a fighter who has it, nothing happens
    once: bool = False  # nothing happens the second time
    names_foe: bool = False  # it gives the skill `harmless_with` against the gang to blame


class Heal(BaseEffect, frozen=True, tag="heal"):
    """Removes the injury that caused this."""


class SitOut(BaseEffect, frozen=True, tag="sit-out"):
    pass


class Kill(BaseEffect, frozen=True, tag="kill"):
    pass


class Capture(BaseEffect, frozen=True, tag="capture"):
    pass


class Hate(BaseEffect, frozen=True, tag="hate"):
    whom: Literal["attacker", "leader", "gang", "house"]


class RollAgain(BaseEffect, frozen=True, tag="roll-again"):
    """More rolls on the table that caused this."""

    times: str
    never: tuple[str, ...] = ()  # row ids that are rolled again
    once: tuple[str, ...] = ()


class EarnXp(BaseEffect, frozen=True, tag="earn-xp"):
    amount: str


class Raise(BaseEffect, frozen=True, tag="raise"):
    """A characteristic, or one of two at even odds."""

    either: tuple[str, ...]


class LearnSkill(BaseEffect, frozen=True, tag="learn-skill"):
    sets: Literal["own", "any", "primary", "secondary"]
    chosen: bool = False
    xp: int = 0  # if it is bought as an advancement
    credits: int = 0


class GainSkill(BaseEffect, frozen=True, tag="gain-skill"):
    """One that is known already is rolled again."""

    skill: str


class PickChange(BaseEffect, frozen=True, tag="pick-change"):
    """The player says which characteristic the item that caused this changes."""

    among: tuple[str, ...]
    steps: int


class PickGear(BaseEffect, frozen=True, tag="pick-gear"):
    """Starting equipment that comes as a choice."""

    among: tuple[str, ...]


class PickArchetype(BaseEffect, frozen=True, tag="pick-archetype"):
    pass


class RankSkills(BaseEffect, frozen=True, tag="rank-skills"):
    pass


class RollProfile(BaseEffect, frozen=True, tag="roll-profile"):
    pass


class RollPrice(BaseEffect, frozen=True, tag="roll-price"):
    """The variable part of the price of the item that caused this."""

    dice: str


class Sell(BaseEffect, frozen=True, tag="sell"):
    """Sells the item that caused this."""


class StartingXp(BaseEffect, frozen=True, tag="starting-xp"):
    """For the subject; with no subject, for each fighter of the gang in turn."""

    replaces: bool = False  # XP that the fighter has already


class FreeRecruit(BaseEffect, frozen=True, tag="free-recruit"):
    ranks: tuple[Category, ...] = ("juve", "prospect", "ganger")  # the first that the gang has
    effects: Effects = ()  # on the recruit


class GainTerritory(BaseEffect, frozen=True, tag="gain-territory"):
    territory: str = ""  # with no field set, it is rolled on the gang's own table
    table: str = ""
    chosen: bool = False


class FindTerritory(BaseEffect, frozen=True, tag="find-territory"):
    """A random Underhive territory, which Outlaws must loot or move to."""


class Resettle(BaseEffect, frozen=True, tag="resettle"):
    """The item that caused this is used up, and one of the gang's territories becomes another."""

    territory: str


class Outlaw(BaseEffect, frozen=True, tag="outlaw"):
    pass


class Pardon(BaseEffect, frozen=True, tag="pardon"):
    """Outlaws pay their guild price."""


class DealWithCaptive(BaseEffect, frozen=True, tag="deal-with-captive"):
    pass


class Escape(BaseEffect, frozen=True, tag="escape"):
    with_gear: bool = True


class RollAdvance(BaseEffect, frozen=True, tag="roll-advance"):
    """On whichever table is the subject's."""


class FreeGear(BaseEffect, frozen=True, tag="free-gear"):
    """Goods for the Stash."""

    worth: str
    own_list: bool = False  # otherwise they are Common ones
    one: bool = False
    carried: bool = False  # by the subject instead


class Invent(BaseEffect, frozen=True, tag="invent"):
    """A roll on the gang's rare trade chart, whose item is free."""


class OfferItem(BaseEffect, frozen=True, tag="offer"):
    item: str


class Suffer(BaseEffect, frozen=True, tag="suffer"):
    """A Lasting Injury. What stays on the card is the edition's injury of the row's name."""

    fate: Literal["", "fit", "convalescence", "recovery", "captured", "critical", "dead"] = ""
    # These three add to what the injury says of itself.
    skill: str = ""  # with it known already, nothing happens
    once: bool = False
    names_foe: bool = False
    attacker_xp: int = 0


class LastingInjury(BaseEffect, frozen=True, tag="lasting-injury"):
    eaten: bool = False  # the subject stays on the table, unless the result is grave


class GainXp(BaseEffect, frozen=True, tag="gain-xp"):
    amount: str


class Dismiss(BaseEffect, frozen=True, tag="dismiss"):
    with_gear: bool = False


class AmongRoster(BaseEffect, frozen=True, tag="among-roster"):
    """Some effects for fighters of the gang, whether or not they fought."""

    effects: Effects
    how: Literal["random", "chosen", "rolled"] = "random"
    count: str = "1"
    need: int = 6  # on each fighter's D6
    categories: tuple[Category, ...] = ()
    recovering: bool = False


class Sixes(BaseEffect, frozen=True, tag="sixes"):
    dice: int
    results: tuple[Effects, ...]  # for one 6, for two, and so on


class PickRaise(BaseEffect, frozen=True, tag="pick-raise"):
    either: tuple[str, ...]
    credits: int


class Promote(BaseEffect, frozen=True, tag="promote"):
    """An advancement to another rank, with a random Primary skill."""

    to: Category
    xp: int
    credits: int


class GangerAdvance(BaseEffect, frozen=True, tag="ganger-advance"):
    pass


class ScavengingRoll(BaseEffect, frozen=True, tag="scavenging-roll"):
    pass


# In a campaign's calendar


class Bargain(Value, frozen=True):
    """A change of price or rarity. With no goods or traits named, it is for any item."""

    goods: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    recruits: tuple[Category, ...] = ()  # then it is for these, and for no item
    own_list: bool = False
    from_price: int = 0
    common: bool = False
    halves: bool = False
    less: int = 0
    least: int = 0


class Twist(BaseEffect, frozen=True, tag="twist"):
    """Something that holds for one battle and its aftermath, and stays in view."""

    name: str = ""  # the row's name and text serve when these are empty
    text: str = ""
    weekly: bool = False  # it is the gang's own, until the cycle ends
    winner_credits: str = ""
    winner_scavenging: int = 0
    scavenging: int = 0
    credits_per_dead: str = ""
    meat_per_dead: int = 0
    xp_for: Literal["", "notable", "shot", "melee"] = ""
    succumbs_on: int = 0
    loser_needs_six: bool = False  # to escape
    escort: str = ""  # its price
    festers_twice: bool = False
    bargain: Bargain | None = None
    afflicts: str = ""  # a condition, for random fighters of each crew
    afflicted: str = "1"


class DrawPool(BaseEffect, frozen=True, tag="draw-pool"):
    pass


class OrderChallenges(BaseEffect, frozen=True, tag="order-challenges"):
    pass


class RollEvent(BaseEffect, frozen=True, tag="roll-event"):
    pass


class Enrol(BaseEffect, frozen=True, tag="enrol"):
    """A gang's allegiance and first Territories."""

    late: bool = False  # the cycle has begun, so its Boons are owed too


class Ruin(BaseEffect, frozen=True, tag="ruin"):
    """One of the gang's Territories, by its choice."""


class Rest(BaseEffect, frozen=True, tag="rest"):
    """The choices that a gang has in Downtime."""


class CollectBoons(BaseEffect, frozen=True, tag="collect-boons"):
    """Of the Territory that caused this; with none, of each in turn."""


class RollReputation(BaseEffect, frozen=True, tag="roll-reputation"):
    """For the Territory that caused this."""

    dice: str


class Forfeit(BaseEffect, frozen=True, tag="forfeit"):
    """What a gang loses to the challenger whom it refused."""

    refuser: str


Effect = (
    Remind
    | Question
    | RollOn
    | Check
    | Announce
    | Distance
    | Pick
    | SetStatus
    | ConfirmStatus
    | FleshWound
    | LoseWound
    | Score
    | Each
    | HowMany
    | PickGang
    | SetPriority
    | DrawTactic
    | FindWeapon
    | Spawn
    | Unmask
    | Loot
    | Enter
    | StopActivations
    | GroupActivation
    | NerveTests
    | Quit
    | UsePower
    | DisruptPower
    | Perils
    | Linger
    | StopLingering
    | Release
    | PlayScenario
    | SeizeTerritory
    | Shoot
    | Fight
    | CoupDeGrace
    | AmmoTest
    | Hit
    | Scatter
    | Detonate
    | GiveCondition
    | EndCondition
    | Flee
    | InjuryDice
    | Credit
    | Modify
    | AddToCounter
    | Nominate
    | GiveMark
    | PassMark
    | DropMark
    | EndBattle
    | Injure
    | Heal
    | SitOut
    | Kill
    | Capture
    | Hate
    | RollAgain
    | EarnXp
    | Raise
    | LearnSkill
    | GainSkill
    | PickChange
    | PickGear
    | PickArchetype
    | RankSkills
    | RollProfile
    | RollPrice
    | Sell
    | StartingXp
    | FreeRecruit
    | GainTerritory
    | FindTerritory
    | Resettle
    | Outlaw
    | Pardon
    | DealWithCaptive
    | Escape
    | RollAdvance
    | FreeGear
    | Invent
    | OfferItem
    | Suffer
    | LastingInjury
    | GainXp
    | Dismiss
    | AmongRoster
    | Sixes
    | PickRaise
    | Promote
    | GangerAdvance
    | ScavengingRoll
    | Twist
    | DrawPool
    | OrderChallenges
    | RollEvent
    | Enrol
    | Ruin
    | Rest
    | CollectBoons
    | RollReputation
    | Forfeit
)
