"""One game, from the challenge to the report."""

from typing import Literal

from necrodesk.model.abilities import Ability, Lasts
from necrodesk.model.alignment import HeldIntrigue
from necrodesk.model.base import Amount, ModelStatus, Value
from necrodesk.model.effects import Effects, Row, Trigger, Until
from necrodesk.model.roster import Fighter, Item, RareOffer, Tactic, Totals
from necrodesk.model.scenario import CrewRule, Figure, Reinforcements, Role, Scenario
from necrodesk.model.territories import Territory
from necrodesk.model.work import Cause, Worklist

Stage = Literal["prebattle", "battle", "postgame", "finished"]
DeedKind = Literal["seriously_injured", "out_of_action", "rallied", "assisted", "wounded", "scored"]
JobKind = Literal[
    "work", "search", "forage", "trade", "repair", "escort", "captives", "haggle", "ability"
]
ChangeKind = Literal[
    # Of a gang
    "credits", "reputation", "resource", "outlaw",
    "territory", "ruined", "looted", "item", "purchase", "sold",
    # Of a fighter
    "member", "status", "type", "category", "captor", "fate",
    "labouring", "convalescing", "critical", "condition", "missed_meals",
    "injury", "skill", "advance", "rule", "xp", "profile",
]  # fmt: skip
# What a fighter has done about Wyrd Powers and Faith, and what that rules out.
Invoked = Literal[
    "concentrated", "maintained",
    "no-casting", "no-maintaining", "no-free-maintaining", "no-article",
]  # fmt: skip

BYSTANDERS = "bystanders"  # in place of a gang's id, for models that the Arbitrator runs
STAND_IN = "stand-in"  # the type of a guest's numbered fighters


class Model(Value, frozen=True):
    """A fighter in this game. `fighter` is a copy, and is never written back to the roster."""

    fighter: Fighter
    gang_id: str
    status: ModelStatus = "active"
    ready: bool = False
    wounds_lost: int = 0
    flesh_wounds: int = 0
    conditions: tuple[str, ...] = ()
    reserve: bool = False  # it began among the Reinforcements
    skips_readying: bool = False
    empty_weapons: tuple[str, ...] = ()  # magazines: a weapon has one, and a combi-weapon two
    spent_ammo: tuple[str, ...] = ()  # arms that cannot be reloaded in this battle
    recharging: dict[str, int] = {}  # by weapon, the last round in which it cannot be used
    lost_items: tuple[str, ...] = ()
    invoked: tuple[Invoked, ...] = ()  # in the activation in hand
    out_in_round: int = 0  # when it last went Out of Action
    out_by_round: int = 0  # catching up with this round found it so, and nobody said since when
    tokens: int = 0  # stored for a casting with no test
    found: tuple[Item, ...] = ()  # carried for this battle only
    before_fall: tuple[int, bool] = (0, False)  # Wounds lost, and Ready, in case it was a mistake
    charted: bool = False  # rolled on the Serious Injuries chart
    pending: tuple[Row, ...] = ()  # injuries as they were rolled, before they reach the roster
    chart_row: int | None = None  # format 1's form of `pending`: a place in that chart
    out_dice: int = 0  # Out of Action results, where there were several at once
    injury_rolls: int = 0  # Lasting Injury rolls made for going out
    injuries: tuple[str, ...] = ()  # format 1's form of `pending`: ids of their rows
    rolled_at_table: tuple[int, ...] = ()  # totals on the injury chart, in a recorded game
    extra_xp: tuple[Amount, ...] = ()
    xp_paid: tuple[int, int] | None = None  # the total before and after
    engaged_with: tuple[str, ...] = ()  # enemies' ids, as far as the tracker has been told
    spare_markers: int = 0  # Ready markers beyond the first
    # These three are about the activation in hand, where the edition counts actions.
    began_pinned: bool = False
    pinned_afresh: bool = False
    actions_taken: tuple[Amount, ...] = ()  # the id of each, and what it cost
    heat: int = 0  # of a sentry gun
    aboard: str = ""  # the vehicle that carries it
    # For each way in which a vehicle was Wrecked, and so each roll for Lasting Damage: the
    # location of the hit, such as "engine", or else "roll". It is empty if that was noted by hand.
    wrecked_by: tuple[str, ...] = ()
    turned_from: str = ""  # its own gang, while it fights for another
    missed: int | None = None  # attacks of its latest fight, if the tracker saw those dice

    @property
    def id(self) -> str:
        return self.fighter.id

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def on_battlefield(self) -> bool:
        return self.status in ("active", "engaged", "pinned", "seriously_injured")

    @property
    def took_part(self) -> bool:
        return self.status not in ("waiting", "poised", "held")

    @property
    def standing(self) -> bool:
        return self.status in ("active", "engaged")

    @property
    def is_stand_in(self) -> bool:
        return self.fighter.type_id == STAND_IN


class Deed(Value, frozen=True):
    id: str
    round: int
    kind: DeedKind
    by: str = ""
    target: str = ""  # a fighter's id; for "scored", the name of the deed
    gang_id: str = ""  # of a scored deed that is no one fighter's
    count: int = 1
    via: str = ""  # a takedown, whose doer did this too
    marked: tuple[tuple[str, str], ...] = ()  # each mark's kind and holder at the time
    melee: bool | None = None  # where the tracker knows
    in_reply: bool = False  # it came in the target's own activation


class Mark(Value, frozen=True):
    id: str
    kind: str
    holder: str
    round: int = 0
    holder_fell: bool = False


class StandingEffect(Value, frozen=True):
    name: str
    text: str
    checks: tuple[str, ...] = ()
    by: int = 0
    until: Until = "battle"
    table_id: str = ""
    no_groups: bool = False
    gang_id: str = ""  # of the gang that brought this note from its last game


class AddedTrigger(Value, frozen=True):
    """A trigger that came into the battle after it began."""

    id: str
    trigger: Trigger
    cause: Cause
    text: str


class GivenAbility(Value, frozen=True):
    """An ability that a fighter, or else a gang, has for some or all of the battle."""

    id: str
    key: str
    ability: Ability
    until: Lasts
    cause: Cause  # its subject is the holder
    ending: Effects = ()
    weapon_id: str = ""  # it is this weapon of the holder's that has it
    spared: tuple[str, ...] = ()  # those of the holding gang who were warded from it


class Terms(Value, frozen=True):
    """How one gang comes to the battle: set by the scenario, and open to the Arbitrator."""

    crew: CrewRule = CrewRule()
    reinforcements: Reinforcements | None = None
    home_turf: bool = False
    note: str = ""  # on deployment


class Job(Value, frozen=True):
    kind: JobKind
    fighter_id: str
    territory_id: str = ""


class Change(Value, frozen=True, omit_defaults=True):
    """One thing that a game has changed about a gang. An empty `before` or `after` is nothing."""

    kind: ChangeKind
    name: str = ""  # of the fighter or the thing, which may be gone when this is read
    fighter_id: str = ""
    thing_id: str = ""
    before: str = ""
    after: str = ""
    by: int = 0  # for a count
    step: str = ""  # of the post-game, or else the stage before it

    @property
    def matters(self) -> bool:
        return self.before != self.after or self.by != 0


class Side(Value, frozen=True):
    gang_id: str
    name: str
    before: Totals  # taken again at crew selection
    role: Role | None = None
    terms: Terms = Terms()
    hires: tuple[Fighter, ...] = ()
    hire_fees: int = 0
    sitting_out: dict[str, str] = {}  # fighter id: why
    recovering: tuple[str, ...] = ()
    boons: tuple[Territory, ...] = ()
    tactics: tuple[Tactic, ...] = ()
    side_jobs: tuple[Row, ...] = ()  # as they were rolled
    intrigues: tuple[HeldIntrigue, ...] = ()
    bottled: bool = False
    faith_dice: int = 0
    tags: tuple[str, ...] = ()  # given by the system, such as the cause that it fights for
    used: tuple[str, ...] = ()  # Boons that serve once in a post-battle sequence
    corrections: dict[str, int] = {}  # to its tallies, by hand
    quit: bool = False  # it has left the battle
    credits_won: tuple[Amount, ...] = ()  # paid after the battle
    reputation_won: tuple[Amount, ...] = ()
    # By "credits", "reputation" or a resource's id: paid in place of the scenario's rewards.
    totals_given: dict[str, int] = {}
    on_roster: tuple[str, ...] = ()  # fighters' ids, as the post-game began
    jobs: tuple[Job, ...] = ()
    income: tuple[Amount, ...] = ()
    offers_due: int = 0
    offers: tuple[RareOffer, ...] = ()
    gone_home: bool = False  # its post-game is done, ahead of the others'
    after: Totals | None = None
    story: tuple[str, ...] = ()
    step_stories: dict[str, tuple[str, ...]] = {}  # for steps in which it had no task of its own


class Outcome(Value, frozen=True):
    winner: str  # a gang's id, or empty for a draw
    reason: str
    drawn: tuple[str, ...] = ()  # in a draw, the gangs that share it, if not all do
    figures: tuple[Figure, ...] = ()  # those that victory turns on, as the battle ended


class Stake(Value, frozen=True):
    territory: Territory | None = None
    holder: str = ""  # nobody, for an unclaimed one


class Restatement(Value, frozen=True, omit_defaults=True):
    """What an amendment says of a battle, whatever was noted at the time. None is as it was."""

    date: str | None = None
    winner: str | None = None  # a gang's id, or empty for a draw
    stake: Stake | None = None
    bottled: tuple[str, ...] | None = None
    ends: dict[str, ModelStatus | None] = {}  # by fighter; None is one who did not play
    takedowns: tuple[Deed, ...] | None = None  # all of them


class Correction(Value, frozen=True):
    """One amendment of a finished game, or its voiding, as the report tells it."""

    at: str
    why: str
    changes: tuple[str, ...]
    voids: bool = False


class Game(Value, frozen=True):
    id: str
    date: str
    sides: tuple[Side, ...]  # the challenger first
    stage: Stage
    step: str
    edition: str  # the ids of the ruleset that it is played by
    system: str
    round: int = 0
    cycle: int = 0  # of the campaign, when it was played
    counted: bool = False  # its stake is settled, and the campaign has taken its result
    abilities: tuple[Ability, ...] = ()  # in force for every gang
    stake: Territory | None = None
    stake_holder: str = ""  # nobody, for an unclaimed one
    rescue: bool = False  # the challenge was to a Rescue Mission
    recorded: bool = False  # it was played without the tracker
    fully_recorded: bool = False  # with its counters, marks and scores, which format 1 left out
    chooser: str = ""  # the gang that picked the scenario, if one is known to have
    attacker: str = ""  # if that was settled along with the scenario
    scenario: Scenario | None = None
    rolled: dict[str, Row] = {}  # what a generated scenario was made from, by table
    options: tuple[str, ...] = ()  # the optional rules in use
    models: dict[str, Model] = {}
    order: tuple[str, ...] = ()  # gang ids, the holder of Priority first
    order_fixed_in: int = 0  # a round in which the scenario gives Priority
    acting: str = ""  # the fighter activated last in this round
    activating: tuple[str, ...] = ()  # those whose activation has yet to end
    shaken_by: str = ""  # the latest casualty, whose friends may owe Nerve tests
    shaken_before: tuple[str, ...] = ()  # while there is one, the earlier ones of whom that holds
    held_firm: tuple[str, ...] = ()  # need not test against fleeing in this round
    assisting: tuple[str, ...] = ()  # have helped a Recovery test in this round
    used: tuple[
        str, ...
    ] = ()  # modifiers, triggers and actions that serve once in a round, or in the game
    counters: dict[str, int] = {}
    marks: tuple[Mark, ...] = ()
    standing: tuple[StandingEffect, ...] = ()
    lasting: tuple[AddedTrigger, ...] = ()
    given: tuple[GivenAbility, ...] = ()
    deeds: tuple[Deed, ...] = ()
    outcome: Outcome | None = None
    leaving: str = ""  # the gang that is being taken through the post-game by itself,
    resume_at: str = ""  # and the step at which the others wait
    work: Worklist = Worklist()
    could_rescue: tuple[str, ...] = ()  # Captives, whose gangs have their chance in this game
    # By gang, until it is finished. A game of format 1 has kept none.
    changes: dict[str, tuple[Change, ...]] | None = None
    other_gangs: dict[str, tuple[str, ...]] = {}  # once finished: what it did to those not in it
    restated: Restatement | None = None
    corrections: tuple[Correction, ...] = ()

    @property
    def is_void(self) -> bool:
        return any(each.voids for each in self.corrections)

    def side(self, gang_id: str) -> Side:
        return next(side for side in self.sides if side.gang_id == gang_id)

    def has(self, gang_id: str) -> bool:
        return any(side.gang_id == gang_id for side in self.sides)

    def rival_ids(self, gang_id: str) -> tuple[str, ...]:
        return tuple(side.gang_id for side in self.rivals(gang_id))

    def rivals(self, gang_id: str) -> list[Side]:
        return [side for side in self.sides if side.gang_id != gang_id]

    def force(self, gang_id: str) -> list[Model]:
        """The crew, and the Reinforcements that have yet to arrive."""
        return [model for model in self.models.values() if model.gang_id == gang_id]

    def crew(self, gang_id: str) -> list[Model]:
        return [model for model in self.force(gang_id) if model.status != "waiting"]

    def by_priority(self) -> list[str]:
        """The gangs that are still in the battle."""
        order = self.order or [side.gang_id for side in self.sides]
        return [gang_id for gang_id in order if not self.side(gang_id).quit]

    def won(self, gang_id: str) -> bool:
        return self.outcome is not None and self.outcome.winner == gang_id

    def result_for(self, gang_id: str) -> Literal["won", "drew", "lost"]:
        outcome = self.outcome or Outcome("", "")
        if not outcome.winner and (not outcome.drawn or gang_id in outcome.drawn):
            return "drew"
        return "won" if self.won(gang_id) else "lost"

    @property
    def result_is_in(self) -> bool:
        """It has been decided, and its post-game is still open."""
        return self.outcome is not None and self.stage != "finished"

    @property
    def title(self) -> str:
        return " v ".join(side.name for side in self.sides)
