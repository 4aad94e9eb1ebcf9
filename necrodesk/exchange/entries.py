"""A gang as another tool wrote it down, before any name is matched. None is "not stated"."""

from typing import Literal

from msgspec import Struct, field

from necrodesk.model.roster import Profile


class GearEntry(Struct, frozen=True):
    name: str
    price: int | None = None
    is_part: bool | None = False  # of the weapon before it; None where the file does not show
    profile: dict[str, str] = field(default_factory=dict)  # as in `weapon_profiles`


class BattleEntry(Struct, frozen=True):
    id: str
    date: str
    scenario: str
    gangs: list[str]  # by their marks
    winners: list[str]
    notes: str


class LeagueEntry(Struct, frozen=True):
    name: str
    type: str
    battles: list[BattleEntry]
    unclaimed: list[str]  # Territories


class FighterEntry(Struct, frozen=True):
    name: str
    type: str
    profile: Profile  # with advances; 0 is a dash, and what is not stated has no key
    label: str = ""
    category: str = ""
    status: str | None = None
    cost: int | None = None
    xp: int | None = None
    spent_xp: int | None = None
    kills: int | None = None
    weapons: list[str] = field(default_factory=list)  # only if the file lists them apart
    equipment: list[str] | None = None  # a name for each one carried
    skills: list[str] | None = None
    injuries: list[str] | None = None
    owner: str = ""
    notes: str | None = None
    subtypes: list[str] | None = None
    gear_cost: int | None = None  # given apart from `cost`, which may or may not have it in
    # By the weapon's name, and then by heading: SR, LR, Acc S, Acc L, Str, AP, D, L, Am, Traits.
    weapon_profiles: dict[str, dict[str, str]] = field(default_factory=dict)
    gear: list[GearEntry] = field(default_factory=list)  # beside `equipment`, with more detail
    rules: list[str] = field(default_factory=list)


class GangEntry(Struct, frozen=True):
    origin: str  # the name of the file's format
    name: str
    type: str
    edition: str | None
    fighters: list[FighterEntry]
    mark: str = ""  # the same in each later version of this file
    has_lost_its_mark: bool = False  # an export of ours, whose Revision was deleted
    alignment: str | None = None
    credits: int | None = None
    reputation: int | None = None
    lent_reputation: int | None = None  # the part of it that Territories add
    resources: dict[str, int] = field(default_factory=dict)  # by id, those that are stated
    stated_value: int | None = None
    stated_rating: int | None = None  # with XP
    stated_wealth: int | None = None
    stash: list[str] | None = None
    stash_prices: dict[str, int] = field(default_factory=dict)  # by name, where stated
    territories: list[str] | None = None
    incomes: dict[str, str] = field(default_factory=dict)  # by territory
    notes: str | None = None
    inferred: list[tuple[str, str]] = field(default_factory=list)  # about what, and what
    stash_gear: list[GearEntry] = field(default_factory=list)  # beside `stash`
    # "final" profiles have gear and injuries in them, and "as hired" ones have neither.
    profiles: Literal["as hired", "with gear", "final"] = "with gear"
    is_kept_elsewhere: bool = False  # it has no id, and may come from another tool next time
    lists_everyone: bool = True  # if not, a fighter who is missing has not left
    league: LeagueEntry | None = None  # that it plays in, for a gang that comes as a guest
    head_count: int = 0  # of such a gang

    @property
    def is_our_export(self) -> bool:
        return self.origin == "spreadsheet" and bool(self.mark)


def only_stated(counts: dict[str, int | None]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count is not None}
