"""Where a campaign stands: its cycle, its phase and its members."""

from msgspec.structs import replace

from necrodesk.model.base import FieldOf
from necrodesk.model.campaign import Cycle, Member
from necrodesk.model.effects import Enrol
from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.model.system import Calendar, Phase
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play

NO_OUTLAWS = "all-law-abiding"
_OPEN = Phase("", "", 0, "")


def has_phases(play: Play) -> bool:
    """Otherwise cycles are optional, and go on without end."""
    return bool(system_of(play).calendar.phases)


def has_settlements(play: Play) -> bool:
    """Gangs build them, and they are shown where Territories otherwise are."""
    return "settlements" in system_of(play).features


def rules(play: Play) -> Calendar:
    """The system's, with any house rules for its phases and Triumphs."""
    system, house = system_of(play), play.campaign.house_rules
    if house.phases or house.triumphs:
        return play.pack.ruled(system.calendar, system.id)
    return system.calendar


def phases(play: Play) -> list[Phase]:
    lengths = play.campaign.lengths
    found = {
        each.id: replace(each, cycles=lengths.get(each.id, each.cycles))
        for each in rules(play).phases
    }
    for each in list(found.values()):
        heir = found.get(each.spare_cycles_to)
        if heir and (spare := _cycles_to_spare(play, each)):
            found[each.id] = replace(each, cycles=each.cycles - spare)
            found[heir.id] = replace(heir, cycles=heir.cycles + spare)
    return list(found.values())


def _cycles_to_spare(play: Play, phase: Phase) -> int:
    """Of a phase that ends with the cycle in which the last unclaimed holding goes."""
    begun = [each.phase for each in play.campaign.cycles]
    if phase.id not in begun or (begun[-1] == phase.id and play.campaign.unclaimed):
        return 0
    return max(0, phase.cycles - begun.count(phase.id))


def plan(play: Play) -> list[Phase]:
    """The phase of each cycle: as it was for those that have begun, and as planned for the rest."""
    known, begun = {each.id: each for each in phases(play)}, play.campaign.cycles
    planned = [each for each in known.values() for _ in range(each.cycles)]
    return [known.get(each.phase, _OPEN) for each in begun] + planned[len(begun) :]


def now(play: Play) -> int:
    """A game in hand belongs to the cycle in which it was played. 0 is before the first."""
    return play.game.cycle if play.game_in_hand else len(play.campaign.cycles)


def cycle_on(play: Play, date: str) -> int:
    begun = play.campaign.cycles
    fitting = (number for number, each in enumerate(begun, 1) if each.began <= date)
    return max(fitting, default=min(1, len(begun)))


def cycle(play: Play) -> Cycle:
    return play.campaign.cycles[now(play) - 1] if now(play) else Cycle("")


def update_cycle(play: Play, **changes: FieldOf[Cycle]) -> None:
    cycles, at = list(play.campaign.cycles), now(play)
    if at:
        cycles[at - 1] = replace(cycles[at - 1], **changes)
        play.update_campaign(cycles=tuple(cycles))


def cycle_name(play: Play, number: int) -> str:
    return f"{system_of(play).calendar.cycle.title()} {number}"


def phase(play: Play) -> Phase:
    return next(iter(plan(play)[max(now(play), 1) - 1 :]), _OPEN)


def uncounted_games(play: Play) -> list[Game]:
    """Their results are in, but their post-games have yet to add them to the campaign's tallies."""
    return [game for game in play.open_games if game.result_is_in and not game.counted]


def member(play: Play, gang_id: str) -> Member:
    return play.campaign.members.get(gang_id) or Member()


def update_member(play: Play, gang_id: str, **changes: FieldOf[Member]) -> None:
    changed = replace(member(play, gang_id), **changes)
    play.update_campaign(members=play.campaign.members | {gang_id: changed})


def contenders(play: Play) -> list[Gang]:
    return [gang for gang in play.gangs.values() if not member(play, gang.id).left]


def is_outlaw(play: Play, gang: Gang) -> bool:
    return gang.outlaw and NO_OUTLAWS not in play.campaign.options


def all_is_ruined(play: Play) -> bool:
    """By today's calendar, whenever the game in hand was played."""
    return any(each.ruins_holdings for each in plan(play)[: len(play.campaign.cycles)])


def takes_newcomers(play: Play) -> bool:
    enrols = "gangs-dues" in system_of(play).steps.cycle_start  # Otherwise nobody needs a place.
    return enrols and bool(play.campaign.cycles) and has_phases(play) and not play.campaign.over


def newcomers(play: Play) -> list[Gang]:
    """Gangs that came after the campaign began, and have no place in it yet."""
    begun = takes_newcomers(play)
    queues = (play.campaign.work, *(gang.work for gang in play.gangs.values()))
    waiting = ((q.cause, effect) for work in queues for q in work.queue for effect in q.effects)
    asked = {cause.gang_id for cause, effect in waiting if isinstance(effect, Enrol)}
    new = (g for g in contenders(play) if not member(play, g.id).joined)
    return [gang for gang in new if begun and gang.stage == "playing" and gang.id not in asked]


def is_last(play: Play) -> bool:
    return has_phases(play) and 0 < now(play) >= len(plan(play))


def has_steps_to_end(play: Play) -> bool:
    """Whether the present cycle must be ended before the next can begin."""
    under_way = now(play) > 0 and not cycle(play).ended
    return under_way and bool(system_of(play).steps.cycle_end)
