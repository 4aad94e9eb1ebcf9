"""Turning the calendar: the first cycle, each one after it, Downtime, and the end."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.campaign import Cycle
from necrodesk.model.effects import (
    CollectBoons,
    DrawPool,
    Effect,
    Enrol,
    OrderChallenges,
    Rest,
    RollEvent,
    Ruin,
)
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common import which_system
from necrodesk.rules.common.campaign import calendar, holdings, mending
from necrodesk.rules.common.campaign.cycles import ruin
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.roster.captives import send_home
from necrodesk.rules.common.roster.fates import end_recovery
from necrodesk.rules.common.roster.founding import finish_founding
from necrodesk.rules.common.roster.market import half_to_five
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import between_games
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, listed

EVENTS, RUIN_ON_GAIN = "weekly-events", "ruin-on-gain"


def newcomers(play: Play) -> list[Gang]:
    """Gangs that came after the campaign began, and have no place in it yet."""
    begun = play.campaign.cycles and which_system.plays_seven_step(play) and not play.campaign.over
    queues = (play.campaign.work, *(gang.work for gang in play.gangs.values()))
    waiting = ((q.cause, effect) for work in queues for q in work.queue for effect in q.effects)
    asked = {cause.gang_id for cause, effect in waiting if isinstance(effect, Enrol)}
    new = (g for g in calendar.contenders(play) if not calendar.member(play, g.id).joined)
    return [gang for gang in new if begun and gang.stage == "playing" and gang.id not in asked]


@command("bring-in-newcomers")
def bring_in(play: Play) -> str:
    for gang in newcomers(play):
        holdings.welcome(play, gang.id)
    return "Bring in the newcomers"


def _downtime(play: Play) -> None:
    for gang in list(play.gangs.values()):
        for fighter in gang.roster:
            captor, ransom = play.gangs.get(fighter.captor), half_to_five(cost(fighter))
            end_recovery(play, fighter.id)
            if fighter.status == "captured":
                send_home(play, fighter.id)
                if captor and not captor.guest:
                    play.pay_in(captor.id, ransom, f"Paid {ransom} for releasing {fighter.name}")
    credits = play.pack.seven_step.downtime_credits
    for gang in calendar.contenders(play):
        if not gang.guest and gang.stage == "playing":
            play.pay_in(gang.id, credits, f"{credits} credits to spend in Downtime, or lose")
            play.update_gang(gang.id, allowance=credits)


def _end_downtime(play: Play) -> None:
    for gang in list(play.gangs.values()):
        if gang.allowance:
            play.pay_in(gang.id, -gang.allowance, f"{gang.allowance} Downtime credits went unspent")
            play.update_gang(gang.id, allowance=0)


def _brings_ruin(play: Play) -> bool:
    """Asked as a cycle ends."""
    held = calendar.ascendant(play, calendar.now(play))
    holder = calendar.after(play, calendar.now(play), held)
    side = calendar.system(play).allegiances.get(holder)
    counts = holder != held or RUIN_ON_GAIN not in play.campaign.options
    return bool(side and side.corrupts and counts and not calendar.phase(play).rests)


def is_last(play: Play) -> bool:
    return which_system.plays_seven_step(play) and 0 < calendar.now(play) >= len(
        calendar.plan(play)
    )


def has_steps_to_end(play: Play) -> bool:
    """Whether the present cycle must be ended before the next can begin."""
    under_way = calendar.now(play) > 0 and not calendar.cycle(play).ended
    return under_way and bool(system_of(play).steps.cycle_end)


@command("end-cycle")
def end_cycle(play: Play) -> str:
    if not has_steps_to_end(play):
        raise Refused("There is no cycle to end.")
    number = calendar.now(play)
    name = calendar.cycle_name(play, number)
    calendar.update_cycle(play, ended=True)
    play.say(f"{name} ends")
    between_games.begin(play, f"cycle-{number}-end", system_of(play).procedures().cycle_end)
    return f"End {name.lower()}"


@command("next-cycle")
def next_cycle(play: Play, date: str) -> str:
    """Games that are still under way go on counting in their own cycle."""
    if play.campaign.over or is_last(play):
        raise Refused("The calendar has no more cycles. Change it to play on.")
    if has_steps_to_end(play):
        raise Refused(f"End {calendar.cycle_name(play, calendar.now(play)).lower()} first.")
    between_games.refuse_while_unfinished(play)
    system, number, ruins = calendar.system(play), calendar.now(play) + 1, _brings_ruin(play)
    before = calendar.cycle(play)
    for gang_id in play.gangs:
        mending.adopt_strangers(play, gang_id)
    for gang in calendar.contenders(play) if system.phases and number == 1 else ():
        if gang.stage != "playing" and gang.roster:
            finish_founding(play, gang.id)
    phase_id = calendar.plan(play)[number - 1].id if system.phases else ""
    play.update_campaign(
        cycles=(*play.campaign.cycles, Cycle(max(date, before.began), phase_id)),
        members={key: replace(each, notes=()) for key, each in play.campaign.members.items()},
    )
    phase, name = calendar.phase(play), calendar.cycle_name(play, number)
    side = system.allegiances.get(calendar.ascendant(play, number))
    play.say(dotted(f"{name} begins", phase.name, f"{side.name} is ascendant" if side else ""))
    rests = phase.rests and before.phase != phase.id
    if rests:
        _downtime(play)
    elif not phase.rests:
        _end_downtime(play)
    if number == 1 and system.pool_per_gang:
        play.queue(Cause("Territory pool"), DrawPool())
    if system.events and EVENTS in play.campaign.options and not phase.rests:
        play.queue(Cause("Event"), RollEvent())
    for gang in calendar.contenders(play) if system.phases else ():
        if gang.stage == "playing" and not calendar.member(play, gang.id).joined:
            holdings.give_a_home(play, gang.id)
        if phase.damned:
            ruin(play, gang.id, {each.id for each in play.gangs[gang.id].territories})
        effects: list[Effect] = [Enrol(), *[Ruin()] * ruins, *[Rest()] * rests]
        effects += [CollectBoons()] * (system.pays_weekly and not phase.rests)
        if gang.stage == "playing":
            play.queue(Cause(name, gang_id=gang.id), *effects)
    if system.phases and not phase.rests:
        play.queue(Cause("Order of challenges"), OrderChallenges())
    between_games.begin(play, f"cycle-{number}-start", system_of(play).procedures().cycle_start)
    return f"Begin {name.lower()}"


@command("end-campaign")
def end_campaign(play: Play) -> str:
    if play.campaign.over:
        raise Refused("The campaign is over already.")
    _end_downtime(play)
    play.update_campaign(over=True)
    play.say("The campaign is over")
    for triumph, gangs, _ in triumphs(play):
        play.say(f"{triumph.name}: {listed(gang.name for gang in gangs) or 'nobody'}")
    return "End the campaign"
