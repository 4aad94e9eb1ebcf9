"""Gangs and all that they own. Entries are copies, so a pack's change never alters a roster.

A copy's `source` is the id of its entry in the pack, and is all that rules go by: a `name` is only
shown. A skill, an injury or a special rule that comes with just a name takes its id from that.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import force_setattr, replace

from necrodesk.model.base import Amount, Category, Value
from necrodesk.model.effects import Bargain, Effect
from necrodesk.model.settlements import Settlement
from necrodesk.model.territories import Territory
from necrodesk.model.work import Worklist
from necrodesk.words import id_from, name_and_figure, unbracketed

FighterStatus = Literal["active", "recovery", "captured", "dead", "retired"]
# While founding, everything refunds in full. While copying from paper, nothing is paid or rolled.
GangStage = Literal["founding", "copying", "playing"]
PromotionCause = Literal["", "succession", "by hand"]

# A characteristic that the fighter lacks, "-" on the card, has no key.
Profile = dict[str, int]


class WeaponProfile(Value, frozen=True):
    name: str
    range_short: str
    range_long: str
    accuracy_short: str
    accuracy_long: str
    strength: str
    ap: str
    damage: str
    ammo: str
    traits: tuple[str, ...]  # as the card shows them, such as "Rapid Fire (2)"
    trait_ids: tuple[str, ...] = ()  # in the same order; with none, they are taken from the names
    lethality: str = "-"  # how many Injury dice it rolls

    def __post_init__(self) -> None:
        if not self.trait_ids:
            force_setattr(self, "trait_ids", tuple(id_from(unbracketed(t)) for t in self.traits))

    @property
    def is_unloaded(self) -> bool:
        """A launcher's own profile leaves every figure to its ammunition."""
        return self.strength == self.ap == self.damage == "*"


Arc = Literal["front", "left", "right", "rear"]
Operator = Literal["crew", "passenger"]


class Hardpoint(Value, frozen=True):
    """A place on a vehicle for one weapon."""

    operator: Operator = "crew"
    arcs: tuple[Arc, ...] = ("front",)
    is_chosen: bool = False  # the buyer picks its operator and one arc, and pays for more arcs


class Vehicle(Value, frozen=True):
    """What makes an item a vehicle. The card that it is on is its crew's."""

    profile: Profile
    slots: dict[str, int] = {}  # how many upgrades it takes, by their category
    fitted: tuple[str, ...] = ()  # ids of the parts that it comes with, which fill no slot
    locomotions: tuple[str, ...] = ()  # that the buyer picks among, if there is a choice
    is_custom: bool = False  # it also takes upgrades from the Trading Post
    damage: tuple["Injury", ...] = ()  # Lasting Damage, which stays with it whoever drives


class Item(Value, frozen=True):
    name: str
    kind: Literal["weapon", "ammo", "wargear", "pet", "upgrade"]
    id: str = ""
    source: str = ""  # the pack entry it was copied from, if any
    category: str = ""
    value: int = 0  # what it adds to its bearer's cost
    paid: int = 0
    slots: int = 0
    profiles: tuple[WeaponProfile, ...] = ()
    save: str = ""
    text: str = ""
    fitted_to: str = ""  # the id of the weapon that it loads or improves
    pet_id: str = ""
    hand_priced: bool = False
    changes: dict[str, int] = {}
    becomes: dict[str, int] = {}  # set outright, as a mount sets Movement
    halves: tuple[str, ...] = ()
    repairs: tuple[str, ...] = ()  # ids of injuries; then `changes` only win back their loss
    grants: tuple[str, ...] = ()  # ids of special rules
    left_out_of: tuple[str, ...] = ()  # equipment sets
    lent_by: str = ""  # the Territory that it comes and goes with
    place: int = 0  # of a fitted bionic, among its bearer's advances and injuries
    ingredients: tuple[str, ...] = ()  # an elixir's
    damaged: bool = False  # an implant, which does nothing until it is repaired
    times_used: int = 0  # a chem that its bearer can make last
    trade_points: int = 0  # that it took from the Trading Post
    subtypes: tuple[str, ...] = ()  # that its bearer has while carrying it
    own_points: int | None = None  # the Trade Points that it took, if they were a recruit's own
    within_limits: bool = False  # its `changes` stop at the best that a characteristic can be
    tier: int = 0  # to which it has been augmented
    used_in: int | None = None  # the cycle in which an elixir that refills was last used
    vehicle: Vehicle | None = None
    locomotion: tuple[str, ...] = ()  # ids of special rules; a part's replace its vehicle's
    hardpoints: tuple[Hardpoint, ...] = ()  # of a vehicle, or that a part adds to one
    on_hardpoint: int = 0  # a weapon's, counted from 1; with 0 the crew carries it


class Skill(Value, frozen=True):
    name: str
    source: str = ""
    text: str = ""
    power: bool = False  # a Wyrd Power
    granted: bool = False  # the fighter has it only because of an injury
    twin_of: str = ""  # the id of the skill that brought it. Only one of the two works in a battle

    def __post_init__(self) -> None:
        if not self.source:
            prefix = "power-" if self.power else ""
            force_setattr(self, "source", prefix + id_from(self.name))


class HeldRule(Value, frozen=True):
    """A special rule as a fighter has it."""

    name: str
    source: str = ""
    figure: str = ""  # what its brackets hold, such as the 2 of "Group Activation (2)"

    def __post_init__(self) -> None:
        if not self.source:
            name, figure = name_and_figure(self.name)
            force_setattr(self, "name", name)
            force_setattr(self, "source", id_from(name))
            force_setattr(self, "figure", self.figure or figure)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.figure})" if self.figure else self.name


class Injury(Value, frozen=True):
    id: str
    name: str
    source: str = ""
    side: str = ""
    text: str = ""
    changes: dict[str, int] = {}  # in steps, before any limit; below zero is worse
    sick: bool = False
    before_battle: tuple[Effect, ...] = ()
    first_time: bool = True  # whether `changes` apply if it is the first of its kind,
    later_times: bool = True  # and if it is a repeat
    once_a_side: bool = False  # a repeat on the same side does nothing
    skill: Skill | None = None  # that it brings
    place: int = 0  # in the order of the fighter's advances and injuries; 0 is unknown
    foe: str = ""  # whom it is held against: the id of a gang type, a gang or a fighter

    def __post_init__(self) -> None:
        if not self.source:
            force_setattr(self, "source", id_from(self.name))

    @property
    def label(self) -> str:
        return f"{self.name} ({self.side})" if self.side else self.name


class Advance(Value, frozen=True):
    id: str
    characteristic: str = ""
    skill: str = ""  # the name of the skill that it bought
    xp: int = 0
    credits: int = 0
    surcharge: int = 0  # the part of `xp` that was paid because of earlier ones like it
    promotion_id: str = ""  # of the promotion that came with it
    place: int = 0  # as an Injury's
    skill_id: str = ""
    xp_on_paper: int = 0  # what it had cost before it was copied in. That is never refunded

    def __post_init__(self) -> None:
        if self.skill and not self.skill_id:
            force_setattr(self, "skill_id", id_from(self.skill))


class Calling(Value, frozen=True):
    """All of a Fighter that a promotion changes."""

    type_id: str
    type_name: str
    category: Category
    type_profile: Profile
    rules: tuple[HeldRule, ...]
    primary_sets: tuple[str, ...]
    secondary_sets: tuple[str, ...]
    subtypes: tuple[str, ...] = ()


class Promotion(Value, frozen=True):
    id: str
    name: str  # what the fighter became
    before: Calling
    cause: PromotionCause = ""


class Standing(Value, frozen=True):
    """A Fighter's status, with the fields that last only as long as it does."""

    status: FighterStatus
    captor: str = ""
    labouring: bool = False
    recovering_from: tuple[str, ...] = ()
    critical: bool = False
    ransom: int = 0


class Loss(Value, frozen=True):
    """Gear that was taken off a fighter's card, as it then was."""

    id: str
    reason: str
    items: tuple[Item, ...]
    positions: tuple[int, ...]  # of each, on the card
    stashed: bool = False  # otherwise it is gone
    captor: str = ""  # the gang whose Stash it went to, unless that is the fighter's own
    on_leaving: bool = False  # it is taken back if the fighter rejoins the roster


class Payment(Value, frozen=True):
    """What a gang got for selling or butchering a fighter."""

    captor: str = ""  # that gang, unless it is the fighter's own
    credits: int = 0
    resources: dict[str, int] = {}


class Departure(Value, frozen=True):
    """What else came of a fighter's leaving the roster."""

    injuries: tuple[str, ...] = ()  # the ids of those that together forced it
    became: str = ""  # the id of the convert or the Spawn that the fighter lives on as
    payment: Payment | None = None
    leash_position: int = 0  # a pet's, on its owner's card


class EntryTerms(Value, frozen=True):
    """What a fighter type's entry gives, besides its cost and its profile."""

    category: Category
    subtypes: tuple[str, ...]
    rules: tuple[HeldRule, ...]
    primary_sets: tuple[str, ...]
    secondary_sets: tuple[str, ...]
    starting_xp: int


class Fighter(Value, frozen=True):
    id: str
    number: int
    name: str
    type_id: str
    type_name: str
    category: Category
    base_cost: int
    profile: Profile  # as the fighter joined this campaign
    type_profile: Profile  # advances are capped against this
    status: FighterStatus = "active"
    xp: int = 0  # in hand
    unlisted_xp: int = 0  # spent on advances that are in `profile` or `skills`, and not `advances`
    items: tuple[Item, ...] = ()
    skills: tuple[Skill, ...] = ()
    rules: tuple[HeldRule, ...] = ()
    injuries: tuple[Injury, ...] = ()
    advances: tuple[Advance, ...] = ()
    cost_changes: tuple[Amount, ...] = ()
    primary_sets: tuple[str, ...] = ()
    secondary_sets: tuple[str, ...] = ()
    missed_meals: int = 0
    kills: int = 0
    owner_id: str = ""  # of a pet
    captor: str = ""  # the gang's id
    labouring: bool = False  # for that captor, in a mine
    ransom: int = 0  # owed to that captor as the cycle ends
    notes: str = ""
    paid: int = 0  # to hire
    maximums: Profile = {}  # where they differ from the edition's
    sets: tuple[str, ...] = ()  # equipment sets, if there are several; the first is in use
    recovering_from: tuple[str, ...] = ()  # the injuries that alone keep the fighter in Recovery
    leash: Item | None = None  # a fallen pet's line on its owner's card, kept in case it returns
    portrait: str = ""
    lent_by: str = ""  # the Territory that the fighter comes and goes with
    convalescing: bool = False  # so has no post-battle action
    critical: bool = False  # dies unless taken to the Doc
    lasting_conditions: tuple[str, ...] = ()  # the fighter starts each battle with these
    convalescing_from: tuple[str, ...] = ()  # as `recovering_from`
    choices: dict[str, str] = {}  # made for good: by the id of each, that of the option
    kills_spent: int = 0  # on a hunting rig
    subtypes: tuple[str, ...] = ()  # ids, such as "champion" and "loner"; gear may add more
    starting_xp: int = 0  # the part of `xp` that came with the fighter's entry
    unlisted_advances: int = 0  # rolls for thresholds of XP that were made in another tool
    hired_in: int | None = None  # the cycle, for one who was hired after founding
    entry_terms: EntryTerms | None = None  # as the card took them, if not as the book has them
    # These are kept only so that a change can be taken back.
    promotions: tuple[Promotion, ...] = ()
    earlier: tuple[Standing, ...] = ()  # the statuses left since the last game, the latest last
    losses: tuple[Loss, ...] = ()
    departure: Departure | None = None

    def carried_in(self, equipment_set: str = "") -> tuple[Item, ...]:
        """By default, in the set that is in use."""
        name = equipment_set or next(iter(self.sets), "")
        left = {item.id for item in self.items if name in item.left_out_of}
        return tuple(item for item in self.items if not {item.id, item.fitted_to} & left)

    @property
    def spent_xp(self) -> int:
        return self.unlisted_xp + sum(each.xp + each.xp_on_paper for each in self.advances)

    @property
    def lifetime_xp(self) -> int:
        """All that the fighter has ever earned, which spending and refunds leave as it is."""
        return self.xp + self.spent_xp

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """Of the fighter's own special rules, and of those that gear grants."""
        ids = [rule.source for rule in self.rules]
        for item in self.items:
            ids += item.grants
        return tuple(dict.fromkeys((*ids, *self.locomotion)))

    @property
    def driven(self) -> Item | None:
        """The vehicle on a crew's card, in an edition that buys the two apart."""
        return next((item for item in self.items if item.vehicle), None)

    @property
    def lasting_damage(self) -> tuple[Injury, ...]:
        """Of the vehicle that this crew drives."""
        driven = self.driven
        return driven.vehicle.damage if driven and driven.vehicle else ()

    @property
    def in_repair(self) -> bool:
        """Its vehicle is a write-off, so neither takes part in a battle."""
        return any(each.sick for each in self.lasting_damage)

    @property
    def locomotion(self) -> tuple[str, ...]:
        found: tuple[str, ...] = ()
        for item in self.items:
            if item.locomotion and not (found and item.vehicle):
                found = item.locomotion
        return found

    @property
    def hardpoints(self) -> tuple[Hardpoint, ...]:
        """The vehicle's own, and then those that its parts add."""
        holders = sorted(self.items, key=lambda item: item.vehicle is None)
        return tuple(each for item in holders for each in item.hardpoints)

    def hardpoint_of(self, weapon: Item) -> Hardpoint | None:
        """None for a weapon that the crew carries."""
        return dict(enumerate(self.hardpoints, 1)).get(weapon.on_hardpoint)

    @property
    def is_vehicle(self) -> bool:
        return self.category == "vehicle"

    @property
    def is_machine(self) -> bool:
        """A vehicle with no crew apart from it, so that the card's injuries are its damage."""
        return self.is_vehicle and self.driven is None

    def subtypes_in(self, equipment_set: str = "") -> tuple[str, ...]:
        """The fighter's own, and those that gear gives. By default, in the set that is in use."""
        found = list(self.subtypes)
        for item in self.carried_in(equipment_set):
            found += item.subtypes
        return tuple(dict.fromkeys(found))

    def has_subtype(self, subtype: str, equipment_set: str = "") -> bool:
        return subtype in self.subtypes_in(equipment_set)

    @property
    def on_roster(self) -> bool:
        return self.status not in ("dead", "retired")


class RareOffer(Value, frozen=True):
    id: str
    item: Item
    price: int
    bought: bool = False


class Tactic(Value, frozen=True):
    id: str
    name: str = ""  # empty for a real card that the app was not told about
    text: str = ""
    played: bool = False
    drawn: bool = False  # it came at random


class Guest(Value, frozen=True):
    """What is known of a gang whose roster is kept elsewhere."""

    rating: int
    crew_size: int
    crew_value: int
    wealth: int | None = None


class Market(Value, frozen=True):
    """The terms on which a gang shops after one battle."""

    availability: int = 0
    bargains: tuple[Bargain, ...] = ()
    trade_points: int | None = None  # left to spend, while a visit keeps the Trading Post open


class Gang(Value, frozen=True):
    id: str
    name: str
    type_id: str
    type_name: str
    edition: str
    colour: int = 0
    outlaw: bool = False
    traits: tuple[str, ...] = ()
    credits: int = 0
    reputation: int = 1
    resources: dict[str, int] = {}  # by id, each of which the gang has any
    allowance: int = 0  # the part of its credits that is lost if Downtime ends first
    vehicle_budget: int = 0  # the part of a founding budget that is for vehicles and mounts
    market: Market = Market()
    fighters: tuple[Fighter, ...] = ()
    stash: tuple[Item, ...] = ()
    territories: tuple[Territory, ...] = ()
    notes: str = ""
    work: Worklist = Worklist()
    stage: GangStage = "playing"
    variant: str = ""
    ranked_sets: tuple[str, ...] = ()  # skill sets, for a gang that ranks its own
    deck: tuple[Tactic, ...] = ()  # with none of its own, a gang has the usual ones
    shopping: tuple[RareOffer, ...] | None = None  # left open after a game, with its rare offers
    next_game: tuple[str, ...] = ()  # reminders for its next battle
    met: tuple[str, ...] = ()  # the gangs that it has fought
    guest: Guest | None = None  # its `fighters` are then only those held captive
    choices: dict[str, str] = {}  # as a Fighter's
    # Set once it is marked to be refounded in another campaign: the ids of the Triumphs it won.
    enduring: tuple[str, ...] | None = None
    settlement: Settlement | None = None

    def resource(self, resource_id: str) -> int:
        return self.resources.get(resource_id, 0)

    def with_resources(self, counts: Mapping[str, int]) -> "Gang":
        """With these counts. Any resource that they leave out stays as it is."""
        every = sorted({**self.resources, **counts}.items())
        return replace(self, resources={key: count for key, count in every if count})

    def is_any(self, kinds: tuple[str, ...]) -> bool:
        """Rule data names a gang by its type or by a trait."""
        return bool({self.type_id, *self.traits} & set(kinds))

    @property
    def roster(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.on_roster]

    @property
    def at_home(self) -> list[Fighter]:
        """The roster, less any Captives."""
        return [fighter for fighter in self.roster if fighter.status != "captured"]

    @property
    def fallen(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.on_roster]


class Totals(Value, frozen=True):
    fighters: int = 0
    value: int = 0
    xp: int = 0
    rating: int = 0
    credits: int = 0
    wealth: int = 0
    reputation: int = 0
    territories: int = 0
    resources: dict[str, int] = {}
    structures: int = 0
