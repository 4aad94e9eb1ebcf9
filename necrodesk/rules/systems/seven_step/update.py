"""Steps 6 and 7: what the dead are worth, the Trading Post, Boons and advancements."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.game import Side
from necrodesk.model.work import Heading
from necrodesk.rules.common.aftermath import after_injuries, leaders
from necrodesk.rules.common.campaign import boon_payments
from necrodesk.rules.common.campaign.boons import gang_boons
from necrodesk.rules.common.campaign.resources import (
    in_place_of_credits,
)
from necrodesk.rules.common.campaign.triumphs import takedowns
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.sidelines import bounties, occasions
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, all_done, gang_task
from necrodesk.rules.systems.seven_step import actions, advancement, income, trading_post
from necrodesk.words import counted, dotted


def _death_tasks(play: Play, side: Side) -> Iterator[Task]:
    gang_id = side.gang_id
    yield from bounties.body_tasks(play, side)
    for place, boon in gang_boons(play, gang_id):
        if boon.per == "deleted" and income.pays_now(play):
            rule = partial(
                boon_payments.pay_for_the_deleted, gang_id=gang_id, territory=place, boon=boon
            )
            yield Task("deleted", place.id, Heading(place.name, gang_id=gang_id), rule)
    yield from bounties.hunter_tasks(play, side)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        gang = play.gangs[side.gang_id]
        dying = list(actions.escort_tasks(play, side))  # Scavenging can hurt, too.
        yield from dying
        if not all_done(play, dying):
            continue
        yield from leaders.succession_tasks(play, side)
        yield from _death_tasks(play, side)
        yield from after_injuries.head_money_tasks(play, side)
        yield from occasions.tasks(play, side, occasions.AFTER_BATTLE)
        yield from occasions.loss_tasks(play, side)
        yield gang_task("market", side, "Trading Post", trading_post.visit)
        for feature in features_of(play):
            yield from feature.trading_tasks(play, side)
        yield from income.boon_tasks(play, gang.id, credits=False)
        yield from advancement.tasks(play, gang.id)


def aside(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    return dotted(*(each.counted(gang.resource(each.id)) for each in in_place_of_credits(play)))


def _report(play: Play, gang_id: str) -> None:
    for fighter in play.gangs[gang_id].roster:
        if fighter.critical:
            actions.die_untreated(play, fighter.id)
    play.log(f"Took {counted(takedowns(play.game, gang_id), 'enemy', 'enemies')} Out of Action")


def report_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        for feature in features_of(play):
            yield from feature.closing_tasks(play, side)
        yield gang_task("report", side, "Report", _report)
        yield from leaders.succession_tasks(play, side)
