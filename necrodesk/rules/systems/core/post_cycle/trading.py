"""The terms on which the gang shops: its Trade Points, and Downtime's credits."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.base import Amount
from necrodesk.model.campaign import Line
from necrodesk.model.roster import Market
from necrodesk.rules.common.campaign import closing
from necrodesk.rules.common.campaign.downtime import give_allowance, take_back_allowance
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster import market
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.systems.core.post_cycle import jobs
from necrodesk.rules.systems.core.post_cycle.occasions import (
    gang_in_hand,
    gang_task,
    model_modifiers,
)


def _visits(play: Play) -> list[Amount]:
    visitors = {job.doer.id: job for job in jobs.given(play) if job.trade_points}
    found = []
    for fighter in gang_in_hand(play).roster:
        if fighter.id in visitors:
            found.append(Amount(fighter.name, visitors[fighter.id].trade_points))
        elif fighter.id in play.work.jobs and not jobs.why_no_action(fighter):
            for each in model_modifiers(play, fighter, "extra-visit").amounts:
                found.append(Amount(f"{fighter.name} ({each.reason})", each.value))
    return found


def _open_the_trading_post(play: Play) -> None:
    amounts = _visits(play)
    facts = ["visited"] if amounts else []
    amounts += gang_modifiers(play, play.host, "trade-points", *facts).amounts
    if not amounts:
        play.log("Nobody visits it, so only the gang's own list is open")
        return
    points = sum(each.value for each in amounts)
    play.update_gang(play.host, market=replace(gang_in_hand(play).market, trade_points=points))
    working = " + ".join(f"{each.reason} {each.value}" for each in amounts)
    play.lines.append(Line(f"Trading Post open, with {points} TP", working=working))


def tasks(play: Play) -> Iterator[Task]:
    yield gang_task(play, "trade-points", "Trading Post", _open_the_trading_post)
    if closing.closes_downtime(play):
        yield gang_task(play, "downtime", "Downtime", lambda play: give_allowance(play, play.host))


def what_is_left(play: Play) -> Iterator[str]:
    gang = gang_in_hand(play)
    if terms := market.terms(play, gang):
        yield f"{terms}."
    if gang.market.trade_points or gang.market.bargains or gang.allowance:
        yield "Whatever is left of these is lost on going to the next step."


def close(play: Play) -> None:
    gang = gang_in_hand(play)
    if gang.market.trade_points:
        play.log(f"{gang.market.trade_points} TP went unspent", gang.name, gang.id)
    for deal in gang.market.bargains:
        play.log(f"{deal.name}: the discount went unused", gang.name, gang.id)
    play.update_gang(gang.id, market=Market())
    take_back_allowance(play, gang.id)
