"""Which gangs have yet to take the steps that close a cycle. Each takes them in its own time."""

from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.engine.play import Play


def end_of(cycle: int) -> str:
    """The occasion of the steps that close this cycle."""
    return f"cycle-{cycle}-end"


def _cycle_of(occasion: str) -> int:
    return int(occasion.split("-")[1])


def cycles_to_close(gang: Gang) -> list[int]:
    """Those whose closing steps the gang has yet to finish, the one in hand first."""
    if not gang.work.steps:
        return []
    return [_cycle_of(each) for each in (gang.work.occasion, *gang.work.later)]


def cycle_in_hand(play: Play) -> int:
    """The one that the host gang is closing. The calendar may have gone on since."""
    return _cycle_of(play.work.occasion)


def closes_downtime(play: Play) -> bool:
    return calendar.plan(play)[cycle_in_hand(play) - 1].rests


def has_fought_since(play: Play) -> bool:
    """Whether the host gang has had a game in a later cycle than the one that it is closing."""
    for cycle in play.campaign.cycles[cycle_in_hand(play) :]:
        for each in cycle.challenges:
            if each.game_id and play.host in (each.challenger, each.opponent):
                return True
    return False


def gangs_yet_to_close(play: Play) -> list[Gang]:
    return [gang for gang in calendar.contenders(play) if gang.work.steps]
