"""A Territory, with its Boons and what can go wrong with its income."""

from typing import Literal

from necrodesk.model.base import SourceTrust, Value
from necrodesk.model.effects import Effect


class Mishap(Value, frozen=True):
    """What certain dice do to a territory's income."""

    on: Literal["double", "double-or-six", "double-one", "all-alike"]
    pays: Literal["full", "nothing", "loss"] = "full"
    effects: tuple[Effect, ...] = ()  # on the worker
    becomes: str = ""
    destroys: bool = False
    only_if_pushed: bool = False


class Boon(Value, frozen=True):
    """One thing that a modern Territory gives. Of each kind, the last that fits the gang holds.

    This says who has it and what it pays. Any change to the rules is its ability in the pack.
    """

    kind: str  # "income", "reputation", "recruit", "equipment", "special" or a resource's id
    text: str = ""
    amount: str = ""
    house: str = ""  # it is Enhanced, for this gang type
    outlaw: bool | None = None
    beside: str = ""  # the gang must hold this other Territory
    ruined: bool = False
    effects: tuple[Effect, ...] = ()  # whenever the Territory pays
    before_battle: tuple[Effect, ...] = ()
    announced: bool = False  # it acts in a battle
    goods: str = ""  # lent, `amount` times over
    staff: str = ""  # a Hanger-on who is lent
    most_dice: int = 0
    mishap: Mishap | None = None
    plus_for: str = ""  # each fighter of this type adds 1 to the dice
    # "holding" adds 1 to the dice for each of the gang's others. "suit" is a card, with no Jokers.
    per: Literal["", "deleted", "captive", "card", "holding", "suit"] = ""
    links: int = 0  # the gang must hold this many of those that its Territory is linked to
    after_a_win: bool = False  # it pays only then


class Territory(Value, frozen=True):
    name: str
    income: str
    source: str = ""
    id: str = ""
    status: SourceTrust | None = None
    text: str = ""
    boon: bool = False  # it acts in a battle, if announced
    outland: bool = False
    most_dice: int = 0  # the player may push the roll up to this many
    mishap: Mishap | None = None
    per_dead: str = ""  # income for each of the gang's own dead
    per_loot: int = 0  # income for each piece of loot recovered
    per_captive: int = 0  # added to its dice for each captive who is put to work
    windfall: str = ""  # what it pays instead, on a 6 on a D6
    feeds_with: str = ""  # nobody starves here while the gang has a member of this rank
    grazing: str = ""  # the table for a starving fighter who eats here
    cannot_be_taken: bool = False  # whoever wins it can only loot it
    joined: bool = False  # one part of a camp that is won and lost whole
    after_game: tuple[Effect, ...] = ()
    boons: tuple[Boon, ...] = ()  # a modern one's; `income` and `text` then sum up those that hold
    reputation: int = 0  # added while it is held
    home: bool = False  # it is never staked or lost
    ruined: bool = False
    card: str = ""  # the playing card that stands for it
    linked: tuple[str, ...] = ()  # the ids of others, or of their groups, that better its Boons
    group: str = ""  # a gang keeps only one of these
    ally: str = ""  # to whom it binds a Law Abiding holder
    dormant_for: tuple[str, ...] = ()  # gang types to which it gives nothing, and is no link
    for_outlaws: str = ""  # the id of what it turns into in their hands
    turned_from: str = ""  # the id of what it was
