"""Mutations: injuries that festered, of which too many make a Spawn."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Injure, RollProfile
from necrodesk.model.roster import Fighter, Injury
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster import hiring
from necrodesk.rules.common.roster.fates import leave_roster, note_departure
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine.asking import YES, Asking, choose, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play


def known_mutations(play: Play) -> dict[str, Injure]:
    """By their own ids."""
    return {each.id: each for each in play.pack.roster.mutations.values()}


def mutations_of(play: Play, fighter: Fighter) -> list[Injury]:
    known = known_mutations(play)
    return [injury for injury in fighter.injuries if injury.source in known]


def a_new_mutation(play: Play, fighter: Fighter, rolled: Injure) -> Asking[Injure | None]:
    """In place of one that the fighter has, the player picks another, while any is left."""
    had = {injury.source for injury in fighter.injuries}
    new = {key: each for key, each in known_mutations(play).items() if key not in had}
    if not new or rolled.id in new:
        return new.get(rolled.id)
    options = [Option(key, each.name) for key, each in new.items()]
    chosen = yield from choose("mutation", f"{rolled.name} again: pick another", options)
    return new[chosen]


def is_too_mutated(play: Play, fighter: Fighter) -> bool:
    return len(mutations_of(play, fighter)) >= (stats(play, fighter)["T"].value or 1)


def become_spawn(play: Play, cause: Cause) -> Asking[None]:
    fighter, gang = play.fighter(cause.fighter_id), play.gang_of(cause.fighter_id)
    rules = play.pack.roster
    play.log_fighter(fighter.id, "Becomes a Spawn, and leaves the roster")
    leave_roster(play, fighter.id, "retired")
    note_departure(play, fighter.id, injuries=tuple(i.id for i in mutations_of(play, fighter)))
    if gang.is_any(rules.keeps_spawn) and (
        yield from yes_or_no("keep", "Keep the Spawn?", default=YES)
    ):
        kind = play.pack.catalogue.fighter_types[rules.spawn]
        spawn = hiring.new_fighter(play, play.gangs[gang.id], kind, fighter.name)
        hiring.enlist(play, gang.id, spawn)
        note_departure(play, fighter.id, became=spawn.id)
        yield from apply(play, [RollProfile()], replace(cause, fighter_id=spawn.id))
