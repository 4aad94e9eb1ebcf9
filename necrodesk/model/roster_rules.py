"""The shape of an edition's rules for founding, equipping and advancing a gang."""

from typing import Literal

from necrodesk.model.base import Category, Value
from necrodesk.model.effects import Injure, LearnSkill, Table


class Variant(Value, frozen=True):
    """A House gang that has turned."""

    id: str
    name: str
    traits: tuple[str, ...]
    fighter_types: tuple[str, ...] = ()
    goods: dict[str, int] = {}
    only_for: str = ""  # a gang type
    open_to: tuple[str, ...] = ("house",)  # gang types or traits
    most_of_each: int = 1  # of those goods, on one fighter
    goods_for: tuple[Category, ...] = ()  # with none, they are for anybody
    # The gang loses its type's special rules, Brutes, Hangers-on and Pets, and has these rules.
    forsakes_its_own: bool = False
    rules: tuple[str, ...] = ()


class Quota(Value, frozen=True):
    """At most `most` fighters `of` some kinds, and one more `for_each` so many of `per`."""

    text: str
    of: tuple[str, ...]
    but_not: tuple[str, ...] = ()
    gangs: tuple[str, ...] = ()
    with_goods: str = ""  # only if somebody has these
    founding: bool = False
    least: int = 0
    most: int | None = None
    per: tuple[str, ...] = ()
    for_each: int = 1
    always_allowed: int = 0
    not_gangs: tuple[str, ...] = ()
    chosen: dict[str, str] = {}  # only if the gang has picked these options, by their choices


class Heirs(Value, frozen=True):
    """A group with a claim to lead, by subtypes or categories. With no `of`, it is anybody."""

    of: tuple[str, ...] = ()
    but_not: tuple[str, ...] = ()


class WeaponCount(Value, frozen=True):
    """How many weapons some fighter types buy, beyond those that they start with."""

    types: tuple[str, ...]
    most: int
    text: str
    least: int = 0
    kind: str = ""  # as `Goods.wielded`


class Carrying(Value, frozen=True):
    """Limits on gear. Each names goods by id, unless it says otherwise."""

    extra_slot_with: tuple[str, ...] = ()
    one_slot_with: tuple[str, ...] = ()  # accessories that make any weapon fill just one
    most_with_trait: dict[str, int] = {}
    not_while_mounted: tuple[str, ...] = ()  # traits that bar a weapon from a card with a mount,
    fit_for_riders: tuple[str, ...] = ()  # unless it has one of these too
    hands_free_on: tuple[str, ...] = ()  # mounts that limit no weapons
    mount_weapons: dict[str, tuple[str, ...]] = {}  # by the mount, which has just one of them
    not_with_mounts: tuple[str, ...] = ()
    no_wargear_with: tuple[str, ...] = ()  # special rules
    one_in_a_gang: tuple[str, ...] = ()
    stash_only: tuple[str, ...] = ()  # categories
    weapon_counts: tuple[WeaponCount, ...] = ()
    # By a special rule of the gang's: categories that it takes only from its own lists,
    only_listed: dict[str, tuple[str, ...]] = {}
    fixed_on_hiring: dict[str, tuple[str, ...]] = {}  # and those that are fitted to a recruit


class UpgradeLimit(Value, frozen=True):
    most: int
    by_category: dict[Category, int] = {}
    founding: bool = False


class Leaning(Value, frozen=True):
    lawful: str
    outlaw: str


class Brings(Value, frozen=True):
    """What an item or an injury puts on the card. The skills and rules act by its ability."""

    weapons: tuple[str, ...] = ()
    fires_itself: bool = False  # the fighter cannot wield them
    skills: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    in_place_of: tuple[str, ...] = ()  # weapons that whatever it is fitted to would bring
    powers: tuple[str, ...] = ()


class AdvancePrice(Value, frozen=True):
    characteristics: tuple[str, ...]
    xp: int
    credits: int


class FirstAdvances(Value, frozen=True):
    rolls: int
    table: Table


class Body(Value, frozen=True):
    """Which items are part of a fighter. Every upgrade is, too."""

    natural: tuple[str, ...] = ()  # categories of item that exist only on a fighter
    implants: tuple[str, ...] = ()  # categories and ids of goods that stay once they are fitted
    beasts_and_machines: tuple[str, ...] = ()  # types whose starting and listed gear is all body
    all_built_in: tuple[Category, ...] = ()  # and whole categories of such types
    bonded_by: str = ""  # with this special rule, a fighter's starting gear is body


class GangCustoms(Value, frozen=True):
    """How some gangs live, where it differs from the rest."""

    gangs: tuple[str, ...] = ()  # types or traits
    camps: str = "outlander-territory"
    wanders: bool = False  # a new camp after every game, and none but those of its own table
    captives: Literal["trades", "converts", "kills"] = "trades"
    never_converts: tuple[str, ...] = ()
    own_advances: str = ""  # the dice of each fighter type's own table, which is not known
    leaderless: bool = False  # nobody succeeds a Leader who is lost
    refounds_on: int = 0  # it then starts again, with this share of its Wealth in per cent
    elevates: bool = False  # a fighter of any type may be its first Leader
    note: str = ""
    lists_close: bool = False  # a fighter's own list is open only on hiring
    campaign_warning: str = ""


class Tier(Value, frozen=True):
    """One step in augmenting an item. It adds to those before it."""

    text: str
    line: dict[str, str] = {}  # new figures for a weapon, by the names of a profile's fields
    trait: str = ""  # it takes the place of the same trait with another figure
    only_if_had: bool = False  # a weapon that lacks the trait does not gain it
    betters: tuple[str, ...] = ()  # one of these characteristics, by a step
    rule: str = ""  # a special rule for the bearer,
    in_place_of: str = ""  # which may supersede another


class Augmentations(Value, frozen=True):
    items: tuple[str, ...]
    tiers: tuple[Tier, ...]


class Rigs(Value, frozen=True):
    """Suits that are augmented by tiers, and suffer glitches."""

    wearers: str  # a subtype
    kills_to_evolve: int
    glitches: tuple[str, ...]  # ids of injuries
    augmentations: tuple[Augmentations, ...]
    not_kills: tuple[str, ...] = ()  # the categories of victim that add nothing to a Kill Count


class VehicleRules(Value, frozen=True):
    """Where a vehicle and its crew are bought apart. Goods are named by id."""

    budget: int = 0  # that a new gang has on top, for vehicles and mounts
    not_for_gangs: tuple[str, ...] = ()
    crew_weapons: int = 0
    crew_skill_sets: tuple[str, ...] = ()
    skills_not_for_crews: tuple[str, ...] = ()
    hardpoint_weapons: tuple[str, ...] = ()  # categories
    further_arc: str = ""  # the goods that price one
    locomotion_changes: dict[str, dict[str, int]] = {}  # where the buyer has a choice
    fill_no_slot: tuple[str, ...] = ()
    most_of_each: dict[str, int] = {}  # of any other part, a vehicle has one
    needs_one_of: dict[str, tuple[str, ...]] = {}
    trailers: tuple[str, ...] = ()  # each is no load, but makes room for one
    scrap_share: int = 0  # of the base value, in per cent
    scrap_claim: str = "0"  # dice, for each enemy wreck


class RosterRules(Value, frozen=True):
    budget: int
    body: Body = Body()
    fixed_starting_xp: bool = False  # a recruit has the XP of its entry, in any system
    carrying: Carrying = Carrying()
    has_alignment: bool = True  # a gang is Law Abiding or Outlaw
    has_trade_points: bool = False  # goods cost these, and have no rarity
    own_list_rule: str = ""  # a gang with this special rule hires nobody who works for any gang
    succession: tuple[Heirs, ...] = ()  # the best claim first; with none, the system says
    # The categories that a made-up weapon is offered.
    weapon_kinds: tuple[str, ...] = (
        "pistol",
        "basic",
        "special",
        "heavy",
        "close combat",
        "grenade",
    )
    weapon_slots: int | None = None
    mounted_slots: int | None = None
    extra_slot_rule: str = ""
    most_heavy_weapons: int | None = None
    weapon_skills: dict[str, str] = {}  # skill id: the weapons that it opens
    skill_limits: dict[str, tuple[Category, ...]] = {}  # skill id: who alone may roll it
    keeps_hired_guns: bool = False
    hired_gun_rating: int = 1  # times the fee
    sale_loses: str = ""
    least_sale: int = 0
    several_sets: tuple[str, ...] = ()
    one_set_gangs: tuple[str, ...] = ()
    status_items: tuple[Category, ...] = ()
    accessory_categories: tuple[str, ...] = ()
    at_recruitment: tuple[str, ...] = ()  # categories of upgrade
    opened_by_leader: tuple[str, ...] = ()  # categories of upgrade, which a choice `opens`
    levelled_implants: tuple[str, ...] = ()  # categories of upgrade
    implant_holds_on: int = 0
    brings: dict[str, Brings] = {}  # by the key of an ability
    taken_as_had: tuple[str, ...] = ()
    weapon_upgrades: dict[str, int] = {}
    # A new gang buys from each fighter's own list. Where all fighters share a list, it is the
    # Common goods of these kinds.
    shared_list: tuple[str, ...] = ()
    founding_rarity: dict[str, dict[Category, int]] = {}  # by gang type, for those with no list
    one_off_trading_post: bool = False  # a gang for one-off games may also start with its goods
    opens_leaders_lists: tuple[str, ...] = ()  # upgrades that let a fighter shop from a House
    retinue_step: int = 0
    slow_retinue: tuple[str, ...] = ()
    repeat_xp: int = 0
    fast_learners: tuple[Category, ...] = ()
    advances: tuple[AdvancePrice, ...] = ()
    skill_advances: tuple[LearnSkill, ...] = ()
    rankable_sets: tuple[str, ...] = ()
    ranks_skills: tuple[str, ...] = ()
    variants: tuple[Variant, ...] = ()
    quotas: tuple[Quota, ...] = ()
    upgrade_limits: dict[str, UpgradeLimit] = {}
    rolled_profiles: dict[str, dict[str, tuple[int, ...]]] = {}
    first_advances: dict[str, FirstAdvances] = {}  # by fighter type
    leanings: dict[str, Leaning] = {}
    alignment_limits_hiring: bool = False  # some serve only Outlaws, and some never do
    injuries_wreck_bionics: bool = False  # an injury to a bionic limb or eye destroys that instead
    injury_table_name: str = ""  # marks its own injuries where a system has a chart too
    mutations: dict[str, Injure] = {}  # by the id of the injury that each replaces
    spawn: str = ""  # the fighter type that too many of them make,
    keeps_spawn: tuple[str, ...] = ()  # and the gangs that may keep one
    ways: tuple[GangCustoms, ...] = ()
    rigs: Rigs | None = None
    vehicles: VehicleRules = VehicleRules()
    notes_results_of: tuple[str, ...] = ()  # gangs whose wins and losses each cycle tallies
