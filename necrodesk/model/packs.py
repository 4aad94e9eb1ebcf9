"""The shapes of rule data."""

from functools import cached_property
from typing import Literal, get_args

from necrodesk.model.abilities import Ability
from necrodesk.model.alignment import Intrigue, ReputationReward
from necrodesk.model.base import Category, ModelStatus, SourceTrust, Tone, Value
from necrodesk.model.battle_rules import BattleRules
from necrodesk.model.cycle_work import CycleAction, CyclePromotion, CycleRates, InsteadOfIncome
from necrodesk.model.effects import Action, Check, Injure, PickChange, Table, Until
from necrodesk.model.glossary import Term
from necrodesk.model.roster import Item, Profile, Skill
from necrodesk.model.scenario import MarkKind, Tally, XpReward
from necrodesk.model.settlements import Location, StructureType
from necrodesk.model.territories import Territory


class Characteristic(Value, frozen=True):
    id: str
    name: str
    best: int
    worst: int
    suffix: str = ""
    most_above_type: int | None = None
    test: str = ""  # the dice rolled to test it

    @property
    def direction(self) -> int:
        """What one step for the better adds."""
        return 1 if self.best > self.worst else -1


class StatusName(Value, frozen=True):
    name: str
    tone: Tone = "plain"
    actions: str = ""  # what a fighter may do on activating


class Condition(Ability, frozen=True, kw_only=True):
    id: str
    name: str
    text: str
    tone: Tone = "warn"
    status: SourceTrust = "confirmed"
    until: Until = "battle"
    counts_as_down: bool = False
    on_fire: bool = False
    eats: bool = False  # in place of a Coup de Grace, which ends it
    spends_ready: bool = False
    bars_attacks: bool = False  # The players are warned, and may attack all the same.
    skips_readying: bool = False  # if the fighter was not Ready to begin with
    at_no_wounds: bool = False  # it is held for as long as the model has none
    suspends: tuple[str, ...] = ()  # kinds of ability that do nothing meanwhile, such as "skill"
    by_hand: bool = True  # the tracker's menu offers it


class FallHarm(Value, frozen=True):
    """The hit that a fall of at least this many inches brings."""

    height: int
    strength: int
    ap: int = 0
    damage: int = 1


class OptionalRule(Ability, frozen=True, kw_only=True):
    id: str
    name: str
    text: str
    status: SourceTrust = "confirmed"
    systems: tuple[str, ...] = ()  # with none, it suits any


class UnknownTable(Value, frozen=True):
    """A table that no source gives. The players read its rows from their own book."""

    id: str
    name: str
    dice: str


class Bystander(Value, frozen=True):
    """A model that belongs to no gang."""

    name: str
    profile: Profile
    text: str
    cheap: int  # the price up to which a Common weapon suits it
    first: tuple[str, ...]  # weapons


class Tick(Value, frozen=True):
    """A fact about an attack that only the players can see."""

    id: str
    name: str
    of: tuple[Literal["shot", "blast", "template", "melee"], ...]
    to_hit: int = 0
    text: str = ""
    group: str = ""  # at most one of a group holds
    only_if_it_bears: bool = False  # it is offered only where some modifier turns on it


Timing = Literal[
    "pre-battle", "choose-crew", "deployment", "before-priority", "round-start", "own-turn",
    "activation", "activation-end", "enemy-activation", "action", "move", "charge", "shoot",
    "fight", "cast", "sentry", "hit-roll", "being-hit", "wound-roll", "save", "damage",
    "injury-roll", "out-of-action", "lasting-injury", "check", "end-phase", "bottle-test",
    "recovery-test",
]  # fmt: skip


class TacticCard(Value, frozen=True):
    id: str
    name: str
    status: SourceTrust
    text: str = ""
    timing: tuple[Timing, ...] = ()  # it is played at any of these
    provided: str = ""  # what else must hold, for the players to judge
    house: str = ""  # the id of the only gang type that may have it
    core: bool = True  # it is in the deck of a gang that has not built its own


class SpecialRule(Value, frozen=True):
    id: str
    name: str
    text: str = ""
    status: SourceTrust = "confirmed"


class Trait(SpecialRule, frozen=True):
    """A weapon's special rule."""


class HiredGunTerms(Value, frozen=True):
    types: tuple[str, ...]
    most: int
    gear_budget: int = 0
    petition: Table | None = None  # its rows' ids are the fee, or a minus and a fine
    skill_sets: tuple[str, ...] = ()
    random_skills: int = 0
    id: str = ""  # by which named Hired Guns share its limit


class DeedXp(Value, frozen=True):
    seriously_injured: int = 0
    out_of_action: int = 0
    notable_victim: int = 0
    notable: tuple[str, ...] = ("leader", "champion")  # categories or subtypes
    replies_pay_too: bool = False  # a blow struck back counts apart from the doer's own activation
    direct_only: bool = False  # a death pays only the one whose own blow took the fighter out
    rallied: int = 0
    assisted: int = 0
    wounded: int = 0


class EditionData(Value, frozen=True):
    """The numbers, tables and words in the `edition` folder of a pack."""

    id: str
    characteristics: tuple[Characteristic, ...]
    # Where a vehicle has some apart from its crew's. One with a fighter's id has other limits.
    vehicle_characteristics: tuple[Characteristic, ...] = ()
    states: dict[str, str] = {}  # how this edition names the classic chart's fear and hatred
    state_skills: dict[str, str] = {}  # the skill that such a state is, if it is one
    words: dict[str, str] = {}  # its own terms, where they differ from the 2023 ones
    flesh_wound: dict[str, int] = {}  # once all of these are at zero, the fighter is out
    down_again: str = ""  # what a Serious Injury is to a fighter who is down already
    battle: BattleRules = BattleRules()
    nerve_range: int = 0
    nerve_test: Check | None = None
    reloads: bool = True
    cover_saves: bool = False  # against blasts and templates
    has_reputation: bool = False
    breaks_away: bool = False  # an Engaged fighter must test to leave with the gang
    sidearms: tuple[str, ...] = ()  # categories of gun that also serve in close combat
    weapon_families: dict[str, tuple[str, ...]] = {}  # ids of weapons, or of their profiles
    statuses: dict[ModelStatus, StatusName] = {}
    modifiable: tuple[str, ...] = ()  # the rolls, figures and steps of its battles, by name
    conditions: tuple[Condition, ...] = ()
    actions: tuple[Action, ...] = ()
    marks: tuple[MarkKind, ...] = ()
    tables: dict[str, Table] = {}
    slots: dict[str, UnknownTable] = {}
    optional_rules: tuple[OptionalRule, ...] = ()
    ticks: tuple[Tick, ...] = ()
    bystander: Bystander | None = None
    battlefield: tuple[str, ...] = ()  # the standard instructions
    deployment: tuple[str, ...] = ()
    arrival: str = ""  # where Reinforcements are usually placed
    psyker_bounty: str = "0"
    special_dice: dict[str, Table] = {}
    falls: tuple[FallHarm, ...] = ()  # the lowest first
    example_range: dict[Category, int] = {}  # how far a passed test against fleeing carries
    tallies: tuple[Tally, ...] = ()  # open to every scenario
    xp: tuple[XpReward, ...] = ()  # paid by every scenario
    deed_xp: DeedXp = DeedXp()
    hired_guns: tuple[HiredGunTerms, ...] = ()
    injuries: tuple[Injure, ...] = ()  # the edition's own lasting injuries
    # By category or subtype: the table that is rolled on in place of the usual Lasting Injuries.
    injury_tables: dict[str, str] = {}

    def __post_init__(self) -> None:
        # The shared rules can put a model of any edition into any of them.
        unnamed = [each for each in get_args(ModelStatus) if each not in self.statuses]
        if unnamed:
            raise ValueError(f"`statuses` lacks {', '.join(unnamed)}")

    def word(self, term: str) -> str:
        return self.words.get(term, term)

    def characteristic(self, key: str) -> Characteristic:
        return next(found for found in self.all_characteristics if found.id == key)

    @property
    def all_characteristics(self) -> tuple[Characteristic, ...]:
        """A fighter's, and then a vehicle's."""
        return self.characteristics + self.vehicle_characteristics

    def condition(self, key: str) -> Condition:
        """One that a file holds, but these rules lack, is shown by its id and does nothing."""
        for found in self.conditions:
            if found.id == key:
                return found
        text = "This Necrodesk has no such condition, so it does nothing."
        return Condition(id=key, name=f"{key} (unknown)", text=text, status="not seen")


class GangType(Value, frozen=True):
    id: str
    name: str
    traits: tuple[str, ...] = ()
    always_outlaw: bool = False
    rules: tuple[str, ...] = ()  # ids of the special rules that the whole gang has
    status: SourceTrust = "confirmed"


class Subtype(Value, frozen=True):
    """Such as Champion or Loner. A model may have any number."""

    id: str
    name: str
    text: str
    status: SourceTrust
    category: Category | None = None  # the first in the catalogue that a model has is its own
    skills: tuple[str, ...] = ()  # that come with it
    secondary_sets: tuple[str, ...] = ()


class FighterType(Value, frozen=True):
    id: str
    name: str
    gang: str  # a gang type's id, or empty when any gang may hire it
    category: Category
    cost: int
    status: SourceTrust
    profile: Profile
    discounts: dict[str, int] = {}
    limit: int | None = None
    gang_fighter: bool | None = None
    outlaw_only: bool = False
    rules: tuple[str, ...] = ()  # each an id and any figure, such as "group-activation (2)"
    equipment: tuple[tuple[str, ...], ...] = ()  # each entry lists its alternatives
    skills: tuple[str, ...] = ()
    free_skills: int = 0
    primary_sets: tuple[str, ...] = ()
    secondary_sets: tuple[str, ...] = ()
    weapon_types: tuple[str, ...] = ()
    trading_post_types: tuple[str, ...] = ()  # weapons that it may take from beyond its own list
    starting_xp: str = ""
    maximums: Profile = {}
    on_lists: dict[str, bool] = {}  # a pet's, as for `Goods`
    counts_as: str = ""  # another type, against whose limit it counts too
    subtypes: tuple[str, ...] = ()
    leash: int = 0  # a pet's, in inches
    equipment_lists: tuple[str, ...] = ()  # ids of the shared lists that its own is drawn from
    weapons_only: tuple[str, ...] = ()  # sections of its list, categories of weapon, or "melee"
    weapons_not: tuple[str, ...] = ()
    trading_post: bool = True  # it may have goods from there
    trade_points: int = 0  # its own, to spend there as it is hired


class Goods(Value, frozen=True):
    """An item as the Trading Post lists it."""

    item: Item
    status: SourceTrust
    price: int | None
    availability: str
    weapon: str = ""  # ammo: the id of the weapon that fires it
    fits: tuple[str, ...] = ()  # an accessory: the ids, categories or traits of its weapons
    variable: str = ""  # dice added to the price, but not to the value
    picks: tuple[PickChange, ...] = ()
    one_of: str = ""  # a fighter, or a weapon, has at most one of this group
    gang: str = ""  # an upgrade is for this gang type or trait,
    open_to: tuple[str, ...] = ()  # and for these fighter types or categories,
    needs: str = ""  # and goes with this other upgrade
    # Of a house rule: for each fighter type that was asked, whether its list follows `price`.
    on_lists: dict[str, bool] = {}
    never_on: tuple[str, ...] = ()  # an accessory: the traits of weapons that cannot take it
    trade_points: int | None = None  # that it takes at the Trading Post; none if it is Exclusive
    wielded: str = ""  # a weapon is "ranged", "melee" or "grenade", where its edition says
    not_with: tuple[str, ...] = ()  # ids of goods that cannot be on the same card


class Listing(Value, frozen=True):
    """A line of a fighter type's own equipment list."""

    price: int
    limit: int | None = None
    replaces: tuple[str, ...] = ()
    replaces_one: bool = False  # of those, at the player's choice
    # Who alone may buy it: any of these fighter types, "subtype:ID" or "CHOICE:OPTION".
    only: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()  # of a shared list
    changes: dict[str, int] = {}  # to the buyer's profile, as part of its price


class SkillSet(Value, frozen=True):
    id: str
    name: str
    status: SourceTrust
    skills: tuple[Skill, ...]


# Nine plain figures; twelve, some of them rolls such as 4+; or those and a save.
ProfileShape = Literal["plain", "with rolls", "with a save"]


class EditionSigns(Value, frozen=True):
    """How a file shows that it is of this edition."""

    called: str = ""  # a pattern for what players call it, in lower case
    profile: ProfileShape | None = None


class Aliases(Value, frozen=True):
    """What other tools call things."""

    words: dict[str, str] = {}
    asides: tuple[str, ...] = ()  # in brackets after a name, and no part of it
    ornaments: tuple[str, ...] = ()  # before a weapon's name, and leaving it that weapon
    gang_types: dict[str, str] = {}
    fighter_types: dict[str, str] = {}
    goods: dict[str, str] = {}
    skills: dict[str, str] = {}
    injuries: dict[str, str] = {}
    upgrades: dict[str, str] = {}  # words in a fighter type's name: the upgrade that they add
    rules: dict[str, str] = {}  # listed as equipment, but really a rule
    edition: EditionSigns = EditionSigns()


class RareItem(Value, frozen=True):
    name: str
    status: SourceTrust
    fixed: int = 0
    variable: str = "0"
    text: str = ""
    ask_price: bool = False


class Ladder(Value, frozen=True):
    """A table that is looked up, and never rolled on. A row holds from its first number upward."""

    name: str
    status: SourceTrust
    headings: tuple[str, ...]
    rows: tuple[tuple[int, ...], ...]


class SystemData(Value, frozen=True, dict=True):
    """What one of a system's folders holds. House rules can change it."""

    tables: dict[str, Table] = {}
    terms: dict[str, Term] = {}  # the names and texts of things that its own code plays
    ladders: dict[str, Ladder] = {}
    territories: dict[str, Territory] = {}
    rare_items: dict[str, RareItem] = {}
    intrigues: dict[str, Intrigue] = {}
    reputation_rewards: dict[str, ReputationReward] = {}
    locations: dict[str, Location] = {}
    structures: dict[str, StructureType] = {}
    cycle_actions: tuple[CycleAction, ...] = ()
    cycle_promotions: tuple[CyclePromotion, ...] = ()
    cycle_rates: dict[str, CycleRates] = {}
    instead_of_income: dict[str, InsteadOfIncome] = {}  # by the id of the Territory
    abilities: dict[str, Ability] = {}  # by key, such as "skill:medic"
    # The edition whose book it is from. In another, only gear borrowed from it has its abilities.
    edition: str = ""

    @cached_property
    def borrowed_gear(self) -> dict[str, Ability]:
        """The abilities of gear, by the keys that it has in another edition."""
        return {
            key.replace("gear:", f"gear:{self.edition}/"): ability
            for key, ability in self.abilities.items()
            if key.startswith("gear:")
        }
