"""What the tabs say of the gangs that have yet to close a cycle."""

from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar, closing
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed, signed


def sequence_name(play: Play) -> str:
    return f"Post-{system_of(play).calendar.cycle} sequence"


def cycles_owed(play: Play, gang: Gang) -> str:
    """Such as "cycle 2 and cycle 3"."""
    return listed(calendar.cycle_name(play, each).lower() for each in closing.cycles_to_close(gang))


def still_to_take(play: Play, gang: Gang) -> str:
    verb = "finish" if gang.work.passed else "take"
    return f"Still to {verb}: the {sequence_name(play).lower()} of {cycles_owed(play, gang)}."


def credits_from(play: Play, step_id: str) -> str:
    """What the host gang's tasks in this step have come to, if anything."""
    total = sum(each.credits for each in play.work.records.values() if each.step == step_id)
    return f"{signed(total)} credits" if total else ""


def cautions(play: Play) -> list[str]:
    """Why the host gang may want to wait, or should not."""
    found = []
    cycle = closing.cycle_in_hand(play)
    for game in play.open_games:
        if game.has(play.host) and game.cycle <= cycle:
            found.append(f"{game.title} is unfinished, so its XP and injuries may be missing here.")
    if cycle < calendar.now(play):
        found.append(
            f"{calendar.cycle_name(play, calendar.now(play))} has begun. "
            "These steps go by the roster and the Territories as they are today."
        )
    return found
