"""A gang as another tool wrote it down, before any name is matched. Every reader makes these."""

from dataclasses import dataclass

from necrodesk.model.roster import EditionId, Profile

MOST_FIGHTERS = 500


@dataclass(frozen=True)
class FighterEntry:
    name: str
    type: str
    label: str
    status: str
    cost: int
    xp: int
    kills: int
    profile: Profile  # with advances, but without injuries
    equipment: list[str]  # a name for each one carried
    skills: list[str]
    injuries: list[str]
    notes: str


@dataclass(frozen=True)
class GangEntry:
    name: str
    type: str
    edition: EditionId
    outlaw: bool
    credits: int
    reputation: int
    meat: int
    stated_value: int | None
    fighters: list[FighterEntry]
    stash: list[str]
    territories: list[str]
    notes: str
