"""The terms on which the gang shops: its Trade Points, and Downtime's credits."""

from collections.abc import Iterator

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


def _extra_visits(play: Play) -> list[Amount]:
    """Those that an ability allows on top of another action."""
    visitors = {job.doer.id for job in jobs.given(play) if job.action.trade_points}
    found = []
    for fighter in gang_in_hand(play).roster:
        if fighter.id in play.work.jobs and fighter.id not in visitors:
            for each in model_modifiers(play, fighter, "extra-visit").amounts:
                found.append(Amount(f"{each.reason} ({fighter.name})", each.value))
    return found


def _open_the_trading_post(play: Play) -> None:
    gang = gang_in_hand(play)
    from_visits, more = gang.market.trade_points, _extra_visits(play)
    facts = ["visited"] if more or from_visits is not None else []
    more += gang_modifiers(play, gang.id, "trade-points", *facts).amounts
    if from_visits is None and not more:
        play.log("Nobody visits the Trading Post, so only the gang's own list is open")
        return
    market.open_trading_post(play, gang.id, sum(each.value for each in more))
    parts = [f"{from_visits or 0} from visits", *(f"{e.value} from {e.reason}" for e in more)]
    text = f"{gang_in_hand(play).market.trade_points} TP for the Trading Post"
    play.lines.append(Line(text, gang.name, gang.id, working=" + ".join(parts) if more else ""))


def tasks(play: Play) -> Iterator[Task]:
    yield gang_task(play, "trade-points", "Trading Post", _open_the_trading_post)
    if closing.closes_downtime(play):
        yield gang_task(play, "downtime", "Downtime", lambda play: give_allowance(play, play.host))


def what_is_left(play: Play) -> Iterator[str]:
    gang = gang_in_hand(play)
    if terms := market.terms(play, gang):
        yield f"{terms}."
    if gang.market.trade_points or gang.market.bargains or gang.allowance:
        yield "What is unspent is lost on going to the next step."


def close(play: Play) -> None:
    gang = gang_in_hand(play)
    if gang.market.trade_points:
        play.log(f"{gang.market.trade_points} TP went unspent", gang.name, gang.id)
    for deal in gang.market.bargains:
        play.log(f"{deal.name}: the discount went unused", gang.name, gang.id)
    play.update_gang(gang.id, market=Market())
    take_back_allowance(play, gang.id)
