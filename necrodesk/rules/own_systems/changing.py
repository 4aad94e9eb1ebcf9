"""Changing the system of a campaign that is under way."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.system import SystemRules
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.boons import as_held, restate
from necrodesk.rules.common.campaign.resources import resource_called
from necrodesk.rules.engine.play import Play
from necrodesk.rules.own_systems.checking import check_system
from necrodesk.rules.own_systems.copying import as_played, edition_of, territories_of, words_of
from necrodesk.rules.rulesets import find_system, ruleset_of
from necrodesk.words import counted, listed


def suits(play: Play, system: SystemRules) -> bool:
    """Rosters and games are kept differently in each shipped system, so that cannot change."""
    return (edition_of(system), system.based_on) == (play.campaign.edition, play.campaign.system)


def _check_the_past_fits(play: Play, old: SystemRules, new: SystemRules) -> None:
    begun, phases = play.campaign.cycles, {each.id for each in new.calendar.phases}
    for phase in old.calendar.phases:
        if phase.id not in phases and any(each.phase == phase.id for each in begun):
            raise Refused(f"{phase.name} has begun, so it cannot be removed.")
    if phases and sum(each.cycles for each in new.calendar.phases) < len(begun):
        raise Refused(f"The phases must come to at least the {len(begun)} that have begun.")
    game_steps = [(each.steps.before_battle, each.steps.after_battle) for each in (old, new)]
    if game_steps[0] != game_steps[1] and play.unfinished_games:
        title = next(iter(play.unfinished_games.values())).title
        raise Refused(f"This changes the steps of a game. Finish {title} first.")
    cycle_steps = [(each.steps.cycle_start, each.steps.cycle_end) for each in (old, new)]
    worklists = play.campaign.work, *(gang.work for gang in play.gangs.values())
    if cycle_steps[0] != cycle_steps[1] and any(each.steps for each in worklists):
        raise Refused("This changes the steps of a cycle. Finish those that are under way first.")


def _changed_territories(play: Play, old: SystemRules, new: SystemRules) -> dict[str, Territory]:
    was = territories_of(play.pack, old)
    return {
        key: each for key, each in territories_of(play.pack, new).items() if each != was.get(key)
    }


def _brought_up_to_date(play: Play, copy: Territory, changed: dict[str, Territory]) -> Territory:
    if copy.source not in changed:
        return copy
    fresh = replace(
        changed[copy.source],
        id=copy.id,
        source=copy.source,
        home=copy.home,
        ruined=copy.ruined,
        joined=copy.joined,
    )
    if not fresh.boons:
        return fresh
    if any(each.kind == "reputation" for each in fresh.boons):
        fresh = replace(fresh, reputation=copy.reputation)  # It stands, if it was rolled.
    return as_held(play, None, fresh)


def _update_copies(play: Play, changed: dict[str, Territory]) -> None:
    unclaimed = (_brought_up_to_date(play, each, changed) for each in play.campaign.unclaimed)
    play.update_campaign(unclaimed=tuple(unclaimed))
    for gang in list(play.gangs.values()):
        if any(each.source in changed for each in gang.territories):
            held = (_brought_up_to_date(play, each, changed) for each in gang.territories)
            play.update_gang(gang.id, territories=tuple(held))
            restate(play, gang.id)


def play_by(play: Play, system: SystemRules) -> None:
    """Checks it, and puts it in place of the campaign's."""
    if not suits(play, system):
        base = find_system(system.based_on).editions[edition_of(system)].name
        raise Refused(f"{words_of(system).name} is a kind of {base}, and this campaign is not.")
    check_system(play.pack, system)
    old = as_played(play)
    _check_the_past_fits(play, old, system)
    play.update_campaign(own_system=system, lengths={})
    play.ruleset = ruleset_of(play.campaign)
    _update_copies(play, _changed_territories(play, old, system))
    if len(calendar.plan(play)) > len(play.campaign.cycles) and system.calendar != old.calendar:
        play.update_campaign(over=False)


def change_system(play: Play, system: SystemRules) -> str:
    play_by(play, system)
    play.log(f"From now on the campaign is played as {words_of(system).name}")
    return "Change the system"


def _for_territories(play: Play, old: SystemRules, new: SystemRules) -> Iterator[str]:
    changed, known = _changed_territories(play, old, new), territories_of(play.pack, new)
    places = [(gang.name, gang.territories) for gang in play.gangs.values()]
    for holder, held in (*places, ("The pool", play.campaign.unclaimed)):
        if names := [each.name for each in held if each.source in changed]:
            yield f"{holder}: {listed(names)} will be as the new rules have it."
        gone = old.territories.keys() - known.keys()
        if names := [each.name for each in held if each.source in gone]:
            yield f"{holder}: {listed(names)} will stay, with no more than its income."
    is_new = known.keys() - territories_of(play.pack, old).keys()
    if is_new and new.holdings.pool_per_gang and play.campaign.cycles:
        yield "The pool has been dealt. Add a new Territory to it on the Territories page."


def consequences(play: Play, system: SystemRules) -> list[str]:
    """What a change would do to the campaign as it stands. One that cannot be made is refused."""
    old, trial = as_played(play), play.fork()
    play_by(trial, system)
    lines = []
    before, after = len(calendar.plan(play)), len(calendar.plan(trial))
    if before != after and calendar.has_phases(trial):
        length = counted(after, system.calendar.cycle)
        lines.append(f"The campaign will last {length}. Those that have begun stay as they are.")
    if play.campaign.over and not trial.campaign.over:
        lines.append("The campaign will no longer be over.")
    if system.starting_credits != old.starting_credits and play.gangs:
        lines.append("Gangs that have been founded keep their credits.")
    for setting in system.settings:
        if setting not in old.settings and setting.id in play.campaign.settings:
            lines.append(f"{setting.name}: the Arbitrator's own setting stands, if it is allowed.")
    lines += _for_territories(play, old, system)
    kept = {each.id for each in system.resources}
    for resource in old.resources:
        holders = [gang.name for gang in play.gangs.values() if gang.resource(resource.id)]
        if holders and resource.id not in kept:
            name = resource_called(play, resource.id).name
            lines.append(f"{listed(holders)} will keep the {name} in hand, but earn no more.")
    for game in play.unfinished_games.values():
        lines.append(
            f"{game.title} plays on, with the event tables that it began with. "
            "What it has yet to pay is paid by the new rules."
        )
    return lines
