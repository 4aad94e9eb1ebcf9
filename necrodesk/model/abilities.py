"""An ability: whatever a skill, item, trait, mark, condition or Boon does to the rules."""

from typing import Literal

from necrodesk.model.base import Value
from necrodesk.model.effects import (
    Action,
    Bargain,
    BaseEffect,
    Effects,
    Moment,
    OnceA,
    Trigger,
    When,
    Who,
)
from necrodesk.model.effects.needs import CARRIER, FIGHTER, GAME, GANG, MODEL, Needs
from necrodesk.model.roster import WeaponProfile

MOST_EXTRA_DICE = 4  # on one roll, from all its modifiers together

# Points at which a text can be shown, though no trigger fires there.
Juncture = Literal[
    "founding", "recruitment", "advancement", "trading", "cycle_start", "pre_battle", "crew",
    "enemy_activation", "move", "shoot", "targeted", "fight", "post_battle",
]  # fmt: skip
# An ability that is given in a battle ends with the activation in hand, as its holder next
# activates, with the Action phase, with the round or with the battle. One that is maintained
# ends with any activation of its giver's in which it is not kept up, or when its giver goes down.
Lasts = Literal["activation", "next_activation", "action_phase", "round", "battle", "maintained"]


class Modifier(Value, frozen=True, omit_defaults=True):
    """One change to one roll, figure or step of a procedure."""

    to: str  # what the procedure calls it, such as "hit", "damage", "pinning" or "Cl"
    # For whom: what its owner does; what is done to its owner; what its owner's gang does;
    # what the rest of that gang does; or the tests of characteristics that its enemies take.
    # "against-friends" is for what is done to the rest of its owner's gang.
    # Every roll of an attack, even the save, counts as something that the attacker does.
    bears_on: Literal["owner", "against", "gang", "friends", "enemies", "against-friends"] = "owner"
    while_down: bool = False  # its owner lends it to others even while Seriously Injured

    # When. A fact is a circumstance ("short"), the key of an ability that the roller has
    # ("trait:power"), or the key of one that the target has ("target:rule:psyker").
    given: tuple[str, ...] = ()  # all of these facts hold
    unless: tuple[str, ...] = ()  # none of these does
    beside: tuple[str, ...] = ()  # the weapon that carries it has these abilities too
    when: When = When()  # its subject is the roller or, for "against", the target
    owner_when: When = When()  # its subject is the fighter who carries it

    # Its provisos: what must be found out in play before it counts, in this order.
    natural: tuple[int, ...] = ()  # the dice of a test came to one of these
    asks: str = ""  # a question for the table. "{owner}" and "{subject}" stand for their names
    optional: bool = False  # its player chooses to use it
    tests: str = ""  # its owner passes a test of this characteristic
    rolls: int = 0  # a D6 shows this or more

    # What it does to a number, in this order. On a test, `add` changes the roll, and `set` is
    # what the dice need whatever else would change it.
    set: int | None = None
    set_from: str = ""  # a characteristic of the target
    add: int = 0
    per: Who | None = None  # `add` counts once for each of these fighters
    most_counted: int = 99  # of them
    times: int = 1
    at_least: int | None = None
    at_most: int | None = None
    dice: str = ""  # rolled for the number
    uses: str = ""  # a characteristic of its owner's, which is tested in place of the usual one
    best_of: str = ""  # of the modifiers that share this word, only the largest `add` counts

    # What it does to a roll or a step.
    ignore: bool = False  # it does not happen
    result: str = ""  # the id of the result that it has without a roll, such as "pass"
    reroll: tuple[str, ...] = ()  # ids of the results that are worth rolling again
    reroll_any: bool = False  # the other results may be rolled again too
    extra_dice: int = 0
    keep: Literal["highest", "lowest"] = "highest"
    counts_as: dict[str, str] = {}  # by result id; as nothing, if empty
    table: str = ""  # rolled on in place of the usual one
    grants: tuple[str, ...] = ()  # to "traits": the keys of those that the weapon in use gains
    cancels: tuple[str, ...] = ()  # abilities and circumstances that are left out of it

    # How often
    once_a: OnceA = ""  # a test uses it up, and so does a figure or a step that is settled
    stacks: int = 1  # how many copies of its ability count at once

    then: Effects = ()  # what using it does. The subject is as for `when`
    note: str = ""  # shown with the roll

    @property
    def has_provisos(self) -> bool:
        return bool(self.natural or self.asks or self.optional or self.tests or self.rolls)

    @property
    def is_reroll(self) -> bool:
        return bool(self.reroll or self.reroll_any)


class Ability(Value, frozen=True, kw_only=True):
    """The packs list these by key: the kind of carrier and its id, as in "skill:iron-will"."""

    name: str = ""  # with none, it goes by its carrier's
    text: str = ""  # with none, a reminder gives its name and what the catalogue says
    needs: tuple[str, ...] = ()  # it acts only for an owner who has these other abilities
    grants: tuple[str, ...] = ()  # other abilities
    changes: dict[str, int] = {}  # to characteristics in a battle, in steps for the better
    past_limits: bool = False  # `changes` may take a characteristic past its best or worst
    becomes: dict[str, int] = {}  # characteristics that are set outright
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    reminds: tuple[Moment | Juncture, ...] = ()  # when its text is shown, for the players to apply
    actions: tuple[Action, ...] = ()
    weapons: tuple[WeaponProfile, ...] = ()  # that a mark or a given ability puts in hand
    bargains: tuple[Bargain, ...] = ()  # on prices and rarity
    left_to_players: bool = False  # a Boon's: what its own fields would pay is only announced
    slot: str = ""  # of one in `Game.abilities` that another may replace, such as the weather


class GiveAbility(BaseEffect, frozen=True, tag="give-ability"):
    """Gives a fighter or a gang an ability for some or all of the battle."""

    ability: Ability = Ability()  # with no name, it goes by the cause's
    id: str = ""  # its key is "given:" and this, or else the id of its name
    to: Literal["fighter", "gang"] = "fighter"
    until: Lasts = "battle"
    rolled: dict[str, str] = {}  # dice for more `changes`, by characteristic
    stacks: bool = False  # if not, it takes the place of one with the same key
    ending: Effects = ()  # what happens as it ends

    access = "public"
    aimed = True

    def all_needs(self) -> Needs:
        return self.who.needs() if self.to == "fighter" else GAME | GANG

    def supplies(self, around: Needs) -> Needs:
        return around | CARRIER | MODEL if self.to == "fighter" else around | CARRIER


class EndAbility(BaseEffect, frozen=True, tag="end-ability"):
    """Ends what `GiveAbility` gave to the subject, or to the gang."""

    id: str

    access = "public"
    needs = GAME | GANG


class InForce(BaseEffect, frozen=True, tag="in-force"):
    """Gives the game an ability, which holds for the battle and its aftermath and stays in view."""

    name: str = ""  # the row's name and text serve when these are empty
    text: str = ""
    modifiers: tuple[Modifier, ...] = ()
    bargains: tuple[Bargain, ...] = ()
    for_the_cycle: bool = False  # it is instead a reminder about one fighter, until the cycle ends

    def all_needs(self) -> Needs:
        return FIGHTER if self.for_the_cycle else GAME
