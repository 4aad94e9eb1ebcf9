"""Whom each gang serves, and which side is on top."""

from collections.abc import Iterable, Iterator

from necrodesk.model.campaign import Cycle
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.calendar_features import CalendarFeature, Command, Setting
from necrodesk.rules.common.campaign.triumphs import cycle_tallies
from necrodesk.rules.common.roster.corrections import by_hand
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.uprising.data import (
    ASCENDANT,
    MEAT,
    figures,
    is_damned,
    side_names,
    terms,
)
from necrodesk.words import listed


def allegiance_among(tags: Iterable[str]) -> str:
    return next((tag for tag in tags if tag in figures().allegiances), "")


def allegiance_of(play: Play, gang_id: str) -> str:
    return allegiance_among(calendar.member(play, gang_id).tags)


def swear(play: Play, gang_id: str, allegiance: str) -> None:
    tags = calendar.member(play, gang_id).tags
    others = [tag for tag in tags if tag not in figures().allegiances]
    calendar.update_member(play, gang_id, tags=(*others, allegiance))


@command("set-allegiance")
def set_allegiance(play: Play, gang_id: str, allegiance: str, reason: str = "") -> str:
    gang, name = play.gangs[gang_id], terms(play)[allegiance].name
    swear(play, gang_id, allegiance)
    play.log(f"Allegiance: {name}, {by_hand(reason)}", gang.name, gang_id)
    return f"{gang.name}: {name}"


def wins(play: Play, number: int) -> dict[str, int]:
    """For each side that has any, in that cycle."""
    sides = {f"won-for-{side}": side for side in figures().sides}
    tallies = cycle_tallies(play, number)
    return {sides[key]: count for key, count in tallies.items() if key in sides}


def after(play: Play, number: int, holder: str) -> str:
    """Who has the Ascendancy once that cycle is over. A tie changes nothing."""
    won = wins(play, number)
    ahead = [side for side, count in won.items() if count == max(won.values())]
    return ahead[0] if len(ahead) == 1 else holder


def ascendant(play: Play, number: int) -> str:
    """Worked out from the wins, so that a result handed in late still counts."""
    holder, before = "", Cycle("")
    begun = zip(play.campaign.cycles[:number], calendar.plan(play), strict=False)
    for cycles_ended, (cycle, phase) in enumerate(begun):
        by_decree = allegiance_among(cycle.tags)
        opening = allegiance_among(phase.tags) if cycle.phase != before.phase else ""
        holder = by_decree or opening or after(play, cycles_ended, holder)
        before = cycle
    return holder


def present_holder(play: Play) -> str:
    return ascendant(play, calendar.now(play))


def _decree(play: Play, side: str) -> None:
    calendar.update_cycle(play, tags=(side,))


class Ascendancy(CalendarFeature):
    def headline(self, play: Play) -> str:
        name = side_names(play).get(present_holder(play))
        return f"{name} ascendant" if name else ""

    def announcement(self, play: Play) -> str:
        name = side_names(play).get(present_holder(play))
        return f"{name} is ascendant" if name else ""

    def news(self, play: Play) -> Iterator[str]:
        won = wins(play, calendar.now(play))
        if won:
            score = ", ".join(f"{side_names(play)[side]} {count}" for side, count in won.items())
            yield f"Wins this week: {score}"

    def warnings(self, play: Play) -> Iterator[str]:
        gangs = calendar.contenders(play)
        hungry = [gang.name for gang in gangs if gang.resource(MEAT) < len(gang.at_home)]
        if hungry and is_damned(play):
            yield f"Short of Meat: {listed(hungry)}"

    def flags(self, play: Play, gang_id: str) -> Iterator[str]:
        if allegiance := allegiance_of(play, gang_id):
            yield terms(play)[allegiance].name

    def settings(self, play: Play) -> Iterator[Setting]:
        if play.campaign.cycles:
            yield Setting(ASCENDANT, "Ascendancy", side_names(play), present_holder(play), _decree)

    def commands(self, play: Play) -> Iterator[Command]:
        gangs = []
        for gang in calendar.contenders(play):
            oaths = tuple(
                Command(each.name, set_allegiance, (gang.id, key))
                for key, each in terms(play).items()
            )
            gangs.append(Command(gang.name, submenu=oaths))
        yield Command("Change an allegiance", submenu=tuple(gangs))
