"""The step after the Wrap-up: the last claims of Intrigues, and then each gang's check."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, RollAsk
from necrodesk.model.base import Amount, itemised
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.roster.market import ILLEGAL
from necrodesk.rules.engine.asking import Asking, at_least, number, roll_each
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task, all_done, gang_task
from necrodesk.rules.systems.law_and_misrule import alignment, claims
from necrodesk.words import counted


def _carriers_of_illegal_goods(play: Play, gang_id: str) -> Asking[int]:
    crew = [model for model in play.game.force(gang_id) if model.took_part]
    if play.gangs[gang_id].guest:
        return (yield from number("illegal", "How many carried Illegal items?", 0, len(crew), 0))
    goods, count = play.pack.catalogue.goods, 0
    for model in crew:
        carried = (
            goods[item.source] for item in model.fighter.carried_in() if item.source in goods
        )
        count += any(each.availability.startswith(ILLEGAL) for each in carried)
    return count


def _dice_due(play: Play, gang_id: str) -> Asking[list[Amount]]:
    outlaw = calendar.is_outlaw(play, play.gangs[gang_id])
    claimed = claims.claimed_by(play.game.side(gang_id))
    due = [Amount(each.name, each.dice) for each in claimed if each.outlaw != outlaw]
    counts_goods = due or not settings.is_chosen(play, "illegal-items", "with-an-intrigue")
    if counts_goods and not outlaw:
        due.append(Amount("Illegal items", (yield from _carriers_of_illegal_goods(play, gang_id))))
    return [each for each in due if each.value]


def _check(play: Play, gang_id: str) -> Asking[None]:
    gang, due = play.gangs[gang_id], (yield from _dice_due(play, gang_id))
    stays = f"Stays {alignment.side_of(play, gang)}"
    pools = [due] if due else []
    if settings.is_chosen(play, "check-dice", "apart"):
        pools = [[each] for each in due]
    failures = 0
    for pool in pools:
        count = sum(each.value for each in pool)
        detail = f"{counted(count, 'dice', 'dice')}: {itemised(pool)}. Any 1 fails."
        rows = at_least(2, "Unnoticed", "Found out")
        ask = RollAsk(key="check", prompt="Alignment check", detail=detail, dice="D6", rows=rows)
        if FAIL not in (yield from roll_each(ask, count)):
            continue
        if alignment.can_change(play, gang):
            yield from alignment.change_sides(play, gang_id)
            return
        failures += 1
    play.log(stays if due else f"No check is due. {stays}")
    if failures:
        price = settings.number_or(play, "failure-costs", alignment.figures().failure_costs)
        yield from alignment.lose_reputation(play, gang_id, price * failures, "it cannot change")


def _tasks(play: Play) -> Iterator[Task]:
    # A claim can cost a rival Reputation, and turns on the alignments as they were in the battle.
    everyone = tuple(side.gang_id for side in play.game.sides)
    claiming = [replace(task, concerns=everyone) for task in claims.tasks(play)]
    yield from claiming
    if all_done(play, claiming):
        for side in play.game.sides:
            yield gang_task("alignment", side, "Alignment check", _check)


STEP = Step(
    alignment.CHECK_STEP,
    "Alignment",
    _tasks,
    lambda play: "Claim any last Intrigues. Those of the other side bring a check.",
    aside=lambda play, gang_id: alignment.side_of(play, play.gangs[gang_id]),
    applies=lambda play: not calendar.phase(play).rests,
)
