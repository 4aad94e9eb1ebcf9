"""Which Road Sections are in play, and those that a gang starts with."""

from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.challenges import takeable
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.roster.territories import copy_territory, transfer
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import optional_home, system_table
from necrodesk.rules.engine.asking import Asking, draw, possible_rows, roll_on
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step
from necrodesk.rules.systems.roads.network import nearest_first
from necrodesk.words import counted


def _lay_the_roads(play: Play) -> None:
    if calendar.now(play) != 1:
        return
    rules, known, on_the_map = system_of(play).holdings, known_territories(play), nearest_first()
    least = rules.pool_per_gang * len(calendar.contenders(play))
    wanted = on_the_map[: max(least, settings.number(play, "sections-in-play"))]
    held = [each for gang in play.gangs.values() for each in gang.territories]
    left_out = {each.source for each in (*held, *play.campaign.unclaimed)} | set(rules.not_dealt)
    left_out.add(optional_home(play))
    pool = []
    for key in known:
        if key not in left_out and (key in wanted or key not in on_the_map):
            pool.append(copy_territory(play, key))
    play.update_campaign(unclaimed=(*play.campaign.unclaimed, *pool))
    play.log(f"{counted(len(pool), 'Road Section')} unclaimed")


def _one_at_random(play: Play) -> Asking[str]:
    """The id of an unclaimed section. When most rolls would miss, it is drawn instead."""
    table = system_table(play, "road-sections")
    free = {each.source: each.id for each in play.campaign.unclaimed}
    rows = possible_rows(table)
    if sum(row.id in free for row in rows) * 2 < len(rows):
        options = territory_options(play, play.campaign.unclaimed)
        return (yield from draw("section", "A random Road Section", options))[0]
    while True:
        row = yield from roll_on(table)
        if row.id in free:
            return free[row.id]
        play.log(f"{row.name} is not to be had")


def deal_to(play: Play, gang_id: str) -> Asking[None]:
    """Any that the gang has brought count towards its share."""
    brought = sum(bool(each.source) for each in takeable(play, gang_id))
    for _ in range(settings.number(play, "starting-sections") - brought):
        if not play.campaign.unclaimed:
            play.log("No Road Section is unclaimed")
            return
        transfer(play, (yield from _one_at_random(play)), gang_id)


STEP = Step("road-pool", "Road Sections", on_leaving=_lay_the_roads)
