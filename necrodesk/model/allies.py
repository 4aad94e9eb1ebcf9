"""The shapes of the rule data about named characters and alliances."""

from typing import Literal

from necrodesk.model.base import Category, SourceTrust, Value
from necrodesk.model.effects import Effects


class Character(Value, frozen=True):
    """What a named fighter's or a delegate's card says beyond its fighter type."""

    rank: Category | None = None  # a delegate's, in its delegation
    terms: str = ""  # a Hired Gun's: the id of the terms whose limit it counts against
    # Gangs are named by type, by trait, or as "ally:" and the id of their ally.
    only_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    any_alignment: bool = False
    partner: str = ""  # the type, or "any", beside whom it is hired beyond the limit
    fees: tuple[int, int] | None = None  # the low and the high fee of its own petition
    beside: str = ""  # with this type hired already, its fee is `fee_beside`
    fee_beside: int = 0
    follower: str = ""  # the type that comes with it
    guards: str = ""  # the type whose Bodyguard it is
    guards_one_of_the_gang: bool = False
    extras: dict[str, tuple[str, ...]] = {}  # by a weapon's id, the goods that come with it
    picks_skills: int = 0
    skill_sets: tuple[str, ...] = ()
    borrows: tuple[str, ...] = ()  # characteristics, from a donor who misses the battle
    note: str = ""


class Characters(Value, frozen=True):
    characters: dict[str, Character] = {}  # by the id of the fighter type
    no_hired_guns: tuple[str, ...] = ()


# When a clause of an alliance comes up. With none, it acts only by its ability.
# "crew" is before the delegation is called, and "mustered" after.
ClauseMoment = Literal[
    "", "made", "broken", "scenario", "crew", "mustered", "deployment", "income", "closing"
]
# What a clause does that no effect can say.
Procedure = Literal[
    "", "ordeal", "dark-dreams", "lying-low", "cull", "hand-over", "training", "gamble", "promised",
    "hand-pick",
]  # fmt: skip


class Clause(Value, frozen=True):
    """One benefit or drawback of an alliance."""

    id: str
    name: str
    text: str
    kind: Literal["benefit", "drawback"] = "drawback"
    ability: str = ""  # the key of one that the gang has while the clause holds
    at: ClauseMoment = ""
    given: tuple[str, ...] = ()  # facts, all of which hold
    any_of: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    asks: str = ""  # what only the players know
    up_to: int = 0  # it applies if a D6 shows no more than this
    # The gang may test the alliance in place of obeying; or must; or must if the aid roll fails.
    test: Literal["", "instead", "always", "without-aid"] = ""
    # What it does, in this order.
    scenarios: tuple[str, ...] = ()  # by name: one of them is played
    role: Literal["", "attacker", "defender"] = ""
    summons: bool = False  # the delegation joins the crew
    pays: str = ""
    toll: str = ""
    toll_from_the_reward: bool = False  # it takes no more than the scenario paid
    tests_if_short: bool = False
    discount: str = ""  # dice off what its ability's bargains cover, at each Trading Post visit
    discount_if_tested: str = ""
    reputation: int = 0
    next_game: str = ""  # a reminder for the gang's next battle
    procedure: Procedure = ""
    effects: Effects = ()


class Ally(Value, frozen=True):
    name: str
    kind: Literal["guild", "criminal", "noble"]
    strong_with: str  # a gang type
    delegation: str
    members: tuple[str, ...]  # fighter types, of each of which as many come as its limit
    status: SourceTrust = "single source"
    outlaw: bool | None = None  # the alignment that it demands
    aid_roll: int = 0  # the highest D6 + Reputation that brings the delegation
    one_of_the_members: bool = False
    hired: str = ""  # dice for how many come, where they are ordinary Hired Guns
    forgives_turning: bool = False  # a change of alignment adds nothing to the test
    lingers: bool = False  # once allied with, it may take the place of any later ally
    clauses: tuple[Clause, ...] = ()


class Allies(Value, frozen=True):
    allies: dict[str, Ally] = {}
    shared: dict[str, tuple[Clause, ...]] = {}  # by the kind of ally
    no_alliances: tuple[str, ...] = ()  # gang types
    hiring_rules: tuple[str, ...] = ()  # the ids of special rules that a `Character` plays

    def clauses_of(self, ally_id: str) -> tuple[Clause, ...]:
        ally = self.allies[ally_id]
        return (*self.shared.get(ally.kind, ()), *ally.clauses)
