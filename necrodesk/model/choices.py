"""Choices that a gang or a fighter makes for good, such as a Path or an Affiliation."""

from typing import Literal

from necrodesk.model.base import Category, SourceTrust, Value
from necrodesk.model.effects import Effects


class ChoiceOption(Value, frozen=True):
    id: str
    name: str
    text: str = ""
    # Keys of the abilities that it gives, besides its own, which is "choice:CHOICE/OPTION".
    grants: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # special rules for a fighter's card, which come and go with it
    effects: Effects = ()  # what happens as it is picked
    only_with: dict[str, str] = {}  # it breaks the rules without these options in other choices
    primary_sets: tuple[str, ...] = ()
    secondary_sets: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()  # goods, for nothing
    # The gang type whose lists it opens, rank for rank. If the gang or its Leader picks it, the
    # gang also has that type's Enhanced Boons.
    house: str = ""
    list_of: str = ""  # it opens only this fighter type's list
    sells: tuple[str, ...] = ()  # goods that it opens, however rare,
    prices: dict[str, int] = {}  # at their usual prices but for these
    opens: tuple[str, ...] = ()  # a Leader's: categories of upgrade that the gang may then buy
    neutral: bool = False  # the gang has the options of both alignments
    skills: tuple[str, ...] = ()  # for a fighter's card, which come and go with it
    barred_by: str = ""  # a fighter with this special rule may not pick it
    lists: tuple[str, ...] = ()  # the shared equipment lists that it opens,
    lists_for: tuple[Category, ...] = ()  # to these alone
    primary_by_rank: dict[Category, tuple[str, ...]] = {}  # a gang's: skill sets for its fighters
    secondary_by_rank: dict[Category, tuple[str, ...]] = {}
    founding_trade_points: int = 0  # a gang's: more for each founder who has any
    subtypes: tuple[str, ...] = ()  # for a fighter's card, which come and go with it
    hires: tuple[str, ...] = ()  # a gang's: more fighter types for its list
    tactics: tuple[str, ...] = ()  # a gang's: tactics that are closed to it without this option
    led_by: str = ""  # a gang's: the subtype that an heir to its Leader must have


class LastingChoice(Value, frozen=True):
    """It is put to whoever meets all of the conditions that are set."""

    name: str
    prompt: str
    options: tuple[ChoiceOption, ...]
    of: Literal["gang", "fighter"] = "gang"
    text: str = ""
    status: SourceTrust = "confirmed"
    gangs: tuple[str, ...] = ()  # types or traits
    not_gangs: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()  # types, categories or subtypes
    with_goods: str = ""  # the fighter has these
    after: dict[str, str] = {}  # by the id of another choice, the option that was picked in it
    as_recruited: bool = False  # a fighter who came without it is not reminded to make it
    on_card: bool = True
    asked: bool = True  # if not, it stays unmade until a player or an effect makes it

    def option(self, option_id: str) -> ChoiceOption:
        """One that a file holds, but these rules lack, is shown by its id and does nothing."""
        for option in self.options:
            if option.id == option_id:
                return option
        return ChoiceOption(option_id, f"{option_id} (unknown)")
