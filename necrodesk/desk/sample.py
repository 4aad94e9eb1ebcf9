"""A sample campaign's gangs, priced from the catalogue like any others."""

from functools import cache
from importlib.resources.abc import Traversable
from random import Random

from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.model.asks import Answer, Ask, PickAsk
from necrodesk.model.base import Value
from necrodesk.packs.reading import read_toml
from necrodesk.rules.common.roster import founding, gear, hiring, shop
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.asking import NO
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import EDITIONS, find_edition


class _Fighter(Value, frozen=True):
    name: str
    type: str
    gear: tuple[str, ...]
    xp: int = 0
    skills: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()  # the ids of the options that it takes as it is hired


class _Gang(Value, frozen=True):
    name: str
    type: str
    fighters: tuple[_Fighter, ...]
    territories: tuple[str, ...] = ()


class Sample(Value, frozen=True):
    name: str
    edition: str
    system: str
    budget: int
    gangs: tuple[_Gang, ...]
    # With this, the gangs are founded by a player's commands, and it gives the dice. Without it,
    # their XP, skills and Territories are as written.
    founding_seed: int | None = None


def sample_file(edition_id: str, name: str) -> Traversable:
    """With no id, it is of the first edition."""
    return find_edition(edition_id or next(iter(EDITIONS))).folder / "sample" / name


@cache
def read_sample(edition_id: str = "") -> Sample:
    return read_toml(Sample, sample_file(edition_id, "gangs.toml"))


def decide(random: Random, ask: Ask, wanted: tuple[str, ...] = ()) -> Answer | None:
    """A choice takes what is `wanted`, or else its default, or else No, or its first option."""
    if isinstance(ask, PickAsk):
        picks = tuple(each for each in wanted if each in ask.open_ids)
        if picks:
            return Answer(picks=picks)
    given = chance.decide(random, ask, None)
    if given is None and isinstance(ask, PickAsk):
        return Answer(picks=(NO,) if NO in ask.open_ids else tuple(ask.open_ids[: ask.least]))
    return given


def _settle(play: Play, random: Random, wanted: tuple[str, ...] = ()) -> None:
    agenda.settle(play)
    if agenda.due(play):
        agenda.roll_the_rest(play, lambda due: decide(random, due.ask, wanted), across_steps=False)


def _found(play: Play, random: Random, entry: _Gang, budget: int) -> None:
    founding.found(play, entry.name, entry.type, budget)
    gang_id = play.host
    for fighter in entry.fighters:
        hiring.hire(play, gang_id, fighter.type, fighter.name)
        fighter_id = play.gangs[gang_id].fighters[-1].id
        _settle(play, random, fighter.picks)
        for goods_id in fighter.gear:
            shop.buy(play, gang_id, fighter_id, goods_id)
    founding.finish_founding(play, gang_id)
    _settle(play, random)
    play.host = ""


def _add_fighter(play: Play, gang_id: str, entry: _Fighter) -> None:
    catalogue = play.pack.catalogue
    kind = catalogue.fighter_types[entry.type]
    fighter = hiring.new_fighter(play, play.gangs[gang_id], kind, entry.name)
    skills = (*fighter.skills, *(catalogue.skills[skill] for skill in entry.skills))
    hiring.enlist(play, gang_id, replace(fighter, xp=entry.xp, skills=skills))
    for goods_id in entry.gear:
        item = hiring.copy_item(play, goods_id, catalogue.lists[kind.id][goods_id].price)
        gear.receive(play, gang_id, fighter.id, item)


def add_sample_gangs(play: Play, sample: Sample) -> None:
    if sample.founding_seed is not None:
        random = Random(sample.founding_seed)
        for entry in sample.gangs:
            _found(play, random, entry, sample.budget)
        return
    for entry in sample.gangs:
        gang = founding.new_gang(play, entry.name, entry.type)
        territories = tuple(copy_territory(play, source) for source in entry.territories)
        play.gangs[gang.id] = replace(gang, territories=territories)
        for fighter in entry.fighters:
            _add_fighter(play, gang.id, fighter)
        spent = totals(play, play.gangs[gang.id]).value
        play.pay_in(gang.id, sample.budget, f"Founded on {sample.budget:,} credits")
        play.pay_in(gang.id, -spent, f"Spent {spent:,} on fighters and equipment")
