"""A Hunting Party after a battle: Suit Evolution, the Terror Level, failed rigs and credits."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount, itemised
from necrodesk.model.game import Side
from necrodesk.model.roster import Fighter, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.deed_xp import blows_by
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.features import Feature
from necrodesk.rules.common.roster import gear, hiring, hunting_parties
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.hunting_parties import (
    HUNTING_PARTY,
    TERROR_GAINED,
    glitches,
    kill_count,
    terror_level,
    wears_a_rig,
)
from necrodesk.rules.common.roster.market import FORGOES_CREDITS
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine.asking import Asking, choose, fighter_options
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading, gang_task, is_done
from necrodesk.rules.systems.seven_step import rigs
from necrodesk.words import counted

_CENSURE = 4  # enemies taken out in one battle
_PET_AT, _SECOND_BED_AT = 5, 15  # Terror Levels
_RECRUITS = {10: 300, 20: 400}  # by Terror Level, the most that a free Spyrer is worth


def _spyrers(play: Play, gang_id: str) -> list[Fighter]:
    gang = play.gangs[gang_id]
    return [each for each in gang.at_home if hunting_parties.wears_a_rig(gang, each)]


def _terror_gains(play: Play, gang_id: str) -> list[Amount]:
    game, gang = play.game, play.gangs[gang_id]
    kills = []
    for model in game.force(gang_id):
        if wears_a_rig(gang, model.fighter):
            kills += [deed for deed in blows_by(game, model.id) if deed.kind == "out_of_action"]
    ranks = [game.models[deed.target].fighter.category for deed in kills]
    gains = [
        Amount("Censure", int(len(kills) >= _CENSURE)),
        Amount("Cull the Leadership", ranks.count("leader") + ranks.count("champion")),
        Amount("Lightning Raid", int(any(deed.round == 1 for deed in kills))),
    ]
    return [each for each in gains if each.value]


def _free_pet(play: Play, gang_id: str) -> Asking[None]:
    pets, owners = hiring.own_types(play, play.gangs[gang_id], "pet"), _spyrers(play, gang_id)
    if pets and owners:
        prompt = f"Who gains a free {pets[0].name}?"
        owner_id = yield from choose("owner", prompt, fighter_options(owners))
        pet = replace(hiring.copy_item(play, pets[0].id, pets[0].cost), paid=0)
        gear.receive(play, gang_id, owner_id, pet)
        play.log_fighter(owner_id, f"Gains a {pets[0].name}")


def _free_spyrer(play: Play, gang_id: str, worth: int) -> Asking[None]:
    gang = play.gangs[gang_id]
    kinds = {k.id: k for k in hiring.own_types(play, gang, "champion") if k.cost <= worth}
    if not kinds:
        return
    options = [Option(key, kind.name, credits=kind.cost) for key, kind in kinds.items()]
    detail = f"It may be worth up to {worth}, with its gear."
    kind = kinds[(yield from choose("recruit", "Which Spyrer joins?", options, None, detail))]
    name = made_up_name(play, kind.name, hiring.next_number(play, gang))
    fighter = hiring.new_fighter(play, gang, kind, name)
    hiring.enlist(play, gang_id, fighter)
    play.log_fighter(fighter.id, "Joins for free")
    cause = Cause("New recruit", gang_id=gang_id, fighter_id=fighter.id)
    yield from apply(play, hiring.first_rolls(play, gang, kind), cause)


def _spread_terror(play: Play, gang_id: str) -> Asking[None]:
    before, gains = terror_level(play, gang_id), _terror_gains(play, gang_id)
    if not gains:
        play.log(f"Stays at {before}")
        return
    now = before + sum(each.value for each in gains)
    tallies = calendar.member(play, gang_id).tallies | {TERROR_GAINED: now - 1}
    calendar.update_member(play, gang_id, tallies=tallies)
    play.log(f"Terror Level {before} → {now} ({itemised(gains)})")
    for level in range(before + 1, now + 1):
        if level == _PET_AT:
            yield from _free_pet(play, gang_id)
        elif level in _RECRUITS:
            yield from _free_spyrer(play, gang_id, _RECRUITS[level])


def _has_failed(play: Play, fighter: Fighter) -> bool:
    return len(glitches(fighter)) > (stats(play, fighter)["T"].value or 0)


def _strike_off(play: Play, fighter_id: str) -> None:
    play.log_fighter(fighter_id, "Has more glitches than Toughness, and is struck off")
    leave_roster(play, fighter_id, "retired")


def _lose_credits(play: Play, gang_id: str) -> None:
    lost = max(0, play.gangs[gang_id].credits)
    play.pay_in(gang_id, -lost, f"{counted(lost, 'credit')} lost: the gang keeps none")


def _gear_gained(play: Play, gang_id: str) -> list[Item]:
    """What this game has put into the Stash from outside the gang."""
    changes = (play.game.changes or {}).get(gang_id, ())
    new = {c.thing_id for c in changes if c.kind in ("item", "purchase") and not c.before}
    return [item for item in play.gangs[gang_id].stash if item.id in new and not item.fitted_to]


def _lose_gear(play: Play, gang_id: str) -> None:
    for item in _gear_gained(play, gang_id):
        gear.give_up(play, gang_id, gear.STASH, item.id)
        play.log(f"{item.name} is lost: the gang keeps no gear that it gains")


def _may_evolve(play: Play, side: Side, fighter: Fighter) -> bool:
    if fighter.status != "active" or kill_count(fighter) < rigs.KILLS_TO_EVOLVE:
        return False
    if not fighter.convalescing:
        return True
    # The Base Camp lets one act from Convalescence, and a high Terror Level another.
    beds = 2 if terror_level(play, side.gang_id) >= _SECOND_BED_AT else 1
    return sum(play.fighter(job.fighter_id).convalescing for job in side.jobs) < beds


class Spyrers(Feature):
    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        gang = play.gangs[side.gang_id]
        if HUNTING_PARTY not in gang.traits or gang.guest:
            return {}
        return {"Terror Level": str(terror_level(play, gang.id))}

    def income_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        for fighter in _spyrers(play, side.gang_id):
            if _may_evolve(play, side, fighter) or is_done(play, "evolve", fighter.id):
                heading = fighter_heading(fighter, side.gang_id, "Suit Evolution")
                rule = partial(rigs.evolve, gang_id=side.gang_id, fighter_id=fighter.id)
                yield Task("evolve", fighter.id, heading, rule)

    def trading_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        gang = play.gangs[side.gang_id]
        if HUNTING_PARTY not in gang.traits:
            return
        yield gang_task("terror", side, "Terror Level", _spread_terror)
        for fighter in gang.fighters:
            fails = fighter.on_roster and wears_a_rig(gang, fighter) and _has_failed(play, fighter)
            if fails or is_done(play, "rig-fails", fighter.id):
                heading = fighter_heading(fighter, gang.id, "Glitch Count")
                rule = partial(_strike_off, fighter_id=fighter.id)
                yield Task("rig-fails", fighter.id, heading, rule)

    def closing_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        gang = play.gangs[side.gang_id]
        if FORGOES_CREDITS not in gang.traits or calendar.phase(play).rests:
            return
        if gang.credits > 0 or is_done(play, "no-credits", gang.id):
            yield gang_task("no-credits", side, "Credits", _lose_credits)
        if _gear_gained(play, gang.id) or is_done(play, "no-gear", gang.id):
            yield gang_task("no-gear", side, "Gear", _lose_gear)
