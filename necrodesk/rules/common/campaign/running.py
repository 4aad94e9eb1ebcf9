"""Turning the calendar: the first cycle, each one after it, Downtime, and the end."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.campaign import Cycle
from necrodesk.rules.common.campaign import calendar, closing, events, holdings, mending
from necrodesk.rules.common.campaign.calendar_features import calendar_features
from necrodesk.rules.common.campaign.downtime import end_downtime
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.roster.founding import finish_founding
from necrodesk.rules.common.sidelines.cycle_reminders import remind_at_cycle_start
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import between_games
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, listed


@command("bring-in-newcomers")
def bring_in(play: Play) -> str:
    for gang in calendar.newcomers(play):
        holdings.welcome(play, gang.id)
    return "Bring in the newcomers"


@command("end-cycle")
def end_cycle(play: Play) -> str:
    if not calendar.has_steps_to_end(play):
        raise Refused("There is no cycle to end.")
    number = calendar.now(play)
    name = calendar.cycle_name(play, number)
    calendar.update_cycle(play, ended=True)
    play.log(f"{name} ends")
    occasion, steps = closing.end_of(number), system_of(play).procedures().cycle_end
    between_games.begin(play, occasion, [each for each in steps if each.hangs_on == "cycle"])
    if gangs_steps := [each for each in steps if each.hangs_on == "gang"]:
        for gang in calendar.contenders(play):
            if gang.stage == "playing" and not gang.guest:
                between_games.begin_for_gang(play, gang.id, occasion, gangs_steps)
    return f"End {name.lower()}"


@command("next-cycle")
def next_cycle(play: Play, date: str) -> str:
    """Games that are still under way go on counting in their own cycle.

    A gang that has yet to take its closing steps keeps them, and may take them later.
    """
    if play.campaign.over or calendar.is_last(play):
        raise Refused("The calendar has no more cycles. Change it to play on.")
    if calendar.has_steps_to_end(play):
        raise Refused(f"End {calendar.cycle_name(play, calendar.now(play)).lower()} first.")
    between_games.refuse_while_unfinished(play)
    number, before = calendar.now(play) + 1, calendar.cycle(play)
    for gang_id in play.gangs:
        mending.adopt_strangers(play, gang_id)
    phase_id = ""
    if calendar.has_phases(play):
        phase_id = calendar.plan(play)[number - 1].id
        for gang in calendar.contenders(play):
            is_ready = (
                gang.roster and gang.enduring is None
            )  # Otherwise it has yet to be refounded.
            if number == 1 and gang.stage != "playing" and is_ready:
                finish_founding(play, gang.id)
        play.host = ""  # Finishing a gang makes it the host, to queue its own rolls.
    play.update_campaign(
        cycles=(*play.campaign.cycles, Cycle(max(date, before.began), phase_id)),
        members={
            key: replace(each, notes=(), favoured=()) for key, each in play.campaign.members.items()
        },
    )
    name = calendar.cycle_name(play, number)
    news = [each.announcement(play) for each in calendar_features(play)]
    play.log(dotted(f"{name} begins", calendar.phase(play).name, *news))
    remind_at_cycle_start(play)
    between_games.begin(play, f"cycle-{number}-start", system_of(play).procedures().cycle_start)
    events.queue_for_the_cycle(play)
    return f"Begin {name.lower()}"


@command("end-campaign")
def end_campaign(play: Play) -> str:
    if play.campaign.over:
        raise Refused("The campaign is over already.")
    end_downtime(play)
    play.update_campaign(over=True)
    play.log("The campaign is over")
    for triumph, gangs, _ in triumphs(play):
        play.log(f"{triumph.name}: {listed(gang.name for gang in gangs) or 'nobody'}")
    for feature in calendar_features(play):
        for line in feature.verdict(play):
            play.log(line)
    return "End the campaign"
