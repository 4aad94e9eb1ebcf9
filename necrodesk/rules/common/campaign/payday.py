"""When Territories pay, in a system whose Territories pay once a cycle."""

from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.engine.play import Play


def is_payday(play: Play) -> bool:
    """As the present cycle begins. By a setting, it may pay for the last one and not for itself."""
    if not settings.is_chosen(play, "payday", "end"):
        return not calendar.phase(play).rests
    number = calendar.now(play)
    return number > 1 and not calendar.plan(play)[number - 2].rests
