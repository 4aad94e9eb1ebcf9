"""Being outlawed, and paying it off."""

from collections.abc import Iterator
from functools import partial

from necrodesk.errors import Refused
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.effects import Outlaw, Pardon, RollOn
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.roster.founding import aligned
from necrodesk.rules.common.roster.menus import MenuEntry
from necrodesk.rules.common.roster.territories import lose_territory
from necrodesk.rules.engine.asking import Asking, choose, number
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Extra
from necrodesk.rules.systems.six_step.data import table_called

_REPORTED = "Reported to the Guild"


def keep_one_territory(play: Play, gang_id: str) -> Asking[None]:
    held = play.gangs[gang_id].territories
    if len(held) > 1 and not all(each.joined for each in held):
        detail = "Outlaws hold only one. An Underhive territory pays them half."
        options = territory_options(play, held, play.gangs[gang_id])
        kept = yield from choose("keep", "Keep which territory?", options, detail=detail)
        for each in held:
            if each.id != kept:
                lose_territory(play, gang_id, each)


@handles(Outlaw)
def _outlaw(play: Play, effect: Outlaw, cause: Cause) -> Asking[None]:
    play.update_gang(cause.gang_id, outlaw=True)
    play.log("Outlawed", play.gangs[cause.gang_id].name, cause.gang_id)
    yield from keep_one_territory(play, cause.gang_id)


@handles(Pardon)
def _pardon(play: Play, effect: Pardon, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if gang.outlaw:
        detail = f"Its formula is not known, so use your book. The Stash holds {gang.credits}."
        price = yield from number("price", "What is the guild price?", 0, MOST_CREDITS, 0, detail)
        play.update_gang(gang.id, outlaw=False)
        play.pay_in(gang.id, -price, f"Paid a guild price of {price}, and is lawful again")


def can_be_pardoned(play: Play, gang: Gang) -> bool:
    """Outlanders have no guild price."""
    return gang.outlaw and not aligned(play, gang, gang.variant, outlaw=False).outlaw


@command("outlaw")
def outlaw(play: Play, gang_id: str) -> str:
    play.queue(Cause("Outlawed", gang_id=gang_id), Outlaw())
    return f"Outlaw {play.gangs[gang_id].name}"


@command("pay-guild-price")
def pay_guild_price(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    if not can_be_pardoned(play, gang):
        raise Refused(f"{gang.name} has no guild price.")
    play.queue(Cause("Guild price", gang_id=gang_id), Pardon())
    return f"Guild price of {gang.name}"


@command("report-to-guild")
def report(play: Play, gang_id: str) -> str:
    """A lawful opponent has told the Guild about this gang."""
    modifier = "An Outlaw scenario moves the roll towards 2. Its size is in your book."
    roll = RollOn(table_called(play, "outlaw"), ask_bonus=modifier)
    play.queue(Cause(_REPORTED, gang_id=gang_id), roll)
    return f"Report {play.gangs[gang_id].name}"


def extras(play: Play, gang_id: str) -> Iterator[Extra]:
    gang, work = play.gangs[gang_id], play.work
    raised = [(each.cause.name, each.cause.gang_id) for each in work.queue]
    raised += [(each.heading.name, each.heading.gang_id) for each in work.records.values()]
    lawful_rival = any(not play.gangs[s.gang_id].outlaw for s in play.game.rivals(gang_id))
    if can_be_pardoned(play, gang):
        yield Extra("Pay the guild price", partial(pay_guild_price, gang_id=gang_id))
    elif not gang.outlaw and lawful_rival and (_REPORTED, gang_id) not in raised:
        yield Extra("Report to the Guild", partial(report, gang_id=gang_id))


def menu_entries(play: Play, gang: Gang) -> list[MenuEntry]:
    if not gang.outlaw:
        return [MenuEntry("Outlaw this gang", outlaw)]
    if can_be_pardoned(play, gang):
        return [MenuEntry("Pay the guild price", pay_guild_price)]
    return []
