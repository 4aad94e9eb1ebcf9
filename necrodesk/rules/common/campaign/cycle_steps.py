"""The steps that a system may list for the start of a cycle.

Each queues its rolls and choices, so that a gang can take its own into a game.
"""

from necrodesk.model.effects import (
    CollectBoons,
    DrawPool,
    Effect,
    Enrol,
    OrderChallenges,
    Rest,
    RollEvent,
)
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, holdings
from necrodesk.rules.common.campaign.cycles import ruin
from necrodesk.rules.common.campaign.downtime import begin_downtime, end_downtime
from necrodesk.rules.common.campaign.payday import is_payday
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step


def _is_at_war(play: Play) -> bool:
    return not calendar.phase(play).rests


def _downtime_begins(play: Play) -> bool:
    phase, earlier = calendar.phase(play), play.campaign.cycles[:-1]
    return phase.rests and not (earlier and earlier[-1].phase == phase.id)


def _turn_downtime(play: Play) -> None:
    if _downtime_begins(play):
        begin_downtime(play)
    elif _is_at_war(play):
        end_downtime(play)


def _queue_the_pool(play: Play) -> None:
    if calendar.now(play) == 1:
        play.queue(Cause("Territory pool"), DrawPool())


def _queue_an_event(play: Play) -> None:
    if system_of(play).calendar.events in play.campaign.options:
        play.queue(Cause("Event"), RollEvent())


def _dues(play: Play) -> list[Effect]:
    dues: list[Effect] = [Enrol()]
    for feature in features_of(play):
        dues += feature.cycle_dues(play)
    if _downtime_begins(play):
        dues.append(Rest())
    if system_of(play).holdings.pay_each_cycle and is_payday(play):
        dues.append(CollectBoons())
    return dues


def _queue_the_dues(play: Play) -> None:
    name, dues = calendar.cycle_name(play, calendar.now(play)), _dues(play)
    for gang in calendar.contenders(play):
        if gang.stage == "playing" and not calendar.member(play, gang.id).joined:
            holdings.give_a_home(play, gang.id)
        if calendar.phase(play).ruins_holdings:
            ruin(play, gang.id, {each.id for each in play.gangs[gang.id].territories})
        if gang.stage == "playing":
            play.queue(Cause(name, gang_id=gang.id), *dues)


def _queue_the_order(play: Play) -> None:
    play.queue(Cause("Order of challenges"), OrderChallenges())


STEPS = (
    Step("downtime", "Downtime", on_leaving=_turn_downtime),
    Step("territory-pool", "Territory pool", on_leaving=_queue_the_pool),
    Step("event", "Event", applies=_is_at_war, on_leaving=_queue_an_event),
    Step("gangs-dues", "What each gang is due", on_leaving=_queue_the_dues),
    Step("challenge-order", "Order of challenges", applies=_is_at_war, on_leaving=_queue_the_order),
)
