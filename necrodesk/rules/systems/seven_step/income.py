"""Step 4: income, and the other Boons that Territories pay after a battle."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.work import Heading
from necrodesk.rules.common.campaign import boon_payments, calendar, settings
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, all_done


def pays_now(play: Play) -> bool:
    return not (system_of(play).holdings.pay_each_cycle or calendar.phase(play).rests)


def boon_tasks(play: Play, gang_id: str, credits: bool) -> Iterator[Task]:
    """Income comes in step 4, and other Boons in step 6. A gamble waits for all other income."""
    if not pays_now(play):
        return
    gambles, others = list[Task](), list[Task]()
    held = play.gangs[gang_id].territories
    if settings.is_chosen(play, "copies-pay", "once"):
        held = tuple({each.source or each.id: each for each in held}.values())
    for place in held:
        boons = [
            b for b in boon_payments.paying(play, gang_id, place) if (b.kind == "income") == credits
        ]
        if boons:
            rule = partial(boon_payments.collect, gang_id=gang_id, territory=place, boons=boons)
            task = Task("boon", place.id, Heading(place.name, gang_id=gang_id), rule)
            (gambles if boons[0].per == "card" else others).append(task)
    yield from others
    if all_done(play, others):
        yield from gambles


def income_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        for feature in features_of(play):
            yield from feature.income_tasks(play, side)
        yield from boon_tasks(play, side.gang_id, credits=True)


def about_income(play: Play) -> str:
    if system_of(play).holdings.pay_each_cycle:
        return (
            f"Territories pay as each {system_of(play).calendar.cycle} begins, not after a battle."
        )
    if not pays_now(play):
        return "A side battle pays none."
    return f"Every {system_of(play).holdings.one} pays, even one just won."
