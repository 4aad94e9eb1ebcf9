"""What the Campaign tab and the bulletin say about a campaign."""

from math import ceil, log10

from msgspec import Struct

from necrodesk.model.campaign import Result
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign import calendar, challenges, territory_faults
from necrodesk.rules.common.campaign.calendar_features import calendar_features
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.report import RESULT_IN, results_so_far
from necrodesk.sheets.rows import ListRow
from necrodesk.words import counted, dotted, listed

_TOP = 20
_GRID_LINES = 4


def where_it_stands(play: Play) -> str:
    number, planned = calendar.now(play), len(calendar.plan(play))
    if play.campaign.over:
        return "The campaign is over"
    if not number:
        return "Not begun" if planned else ""
    cycle = calendar.cycle_name(play, number)
    if calendar.has_phases(play):
        cycle += f" of {planned}"
    headlines = [each.headline(play) for each in calendar_features(play)]
    return dotted(cycle, calendar.phase(play).name, *headlines)


def whats_due(play: Play) -> list[str]:
    found = _due_by_the_calendar(play)
    if open_games := [game.title for game in play.unfinished_games.values() if game.result_is_in]:
        found.append(f"{RESULT_IN}: {listed(open_games)}")
    return [*territory_faults.faults(play), *found]


def _due_by_the_calendar(play: Play) -> list[str]:
    cycle, gangs = calendar.cycle(play), calendar.contenders(play)
    if play.campaign.over:
        awards = [f"{t.name}: {listed(g.name for g in won)}" for t, won, _ in triumphs(play) if won]
        return awards + [line for each in calendar_features(play) for line in each.verdict(play)]
    if not calendar.now(play):
        if calendar.has_settlements(play):
            return ["Found or import the gangs, and add any guests. Each settles as you begin."]
        if calendar.has_phases(play):
            dealt = system_of(play).holdings.many
            return [f"Found or import the gangs, and add any guests. Beginning deals the {dealt}."]
        return ["Cycles are optional here: begin one to date the games and count challenges."]
    waiting = [play.gangs[key].name for key in challenges.yet_to_challenge(play)]
    unspent = [f"{gang.name} {gang.allowance}" for gang in gangs if gang.allowance]
    played = {
        key for each in cycle.challenges if each.game_id for key in (each.challenger, each.opponent)
    }
    idle = [gang.name for gang in gangs if gang.id not in played and not calendar.has_phases(play)]
    features = calendar_features(play)
    lines = [
        ("", calendar.phase(play).text),
        ("Event. ", ": ".join(cycle.event or ())),
        *(("", line) for line in cycle.news),
        *(("", line) for feature in features for line in feature.news(play)),
        ("To challenge, in order: ", ", ".join(waiting)),
        ("Yet to play: ", listed(idle)),
        ("To spend now, or lose: ", ", ".join(unspent)),
        *(("", line) for feature in features for line in feature.warnings(play)),
        ("Yet to be brought in: ", listed(gang.name for gang in calendar.newcomers(play))),
    ]
    return [lead + text for lead, text in lines if text]


def _everyone(play: Play) -> list[tuple[Gang, Fighter]]:
    return [(gang, each) for gang in play.gangs.values() for each in gang.fighters]


def _fighter_row(gang: Gang, fighter: Fighter) -> ListRow:
    deeds = counted(fighter.kills, "takedown"), f"{fighter.lifetime_xp} XP earned"
    return ListRow(
        fighter.id,
        fighter.name,
        dotted(*deeds, gang.name, fighter.type_name),
        colour=gang.colour,
        help=dotted(gang.name, *(each.label for each in fighter.injuries)),
    )


def top_fighters(play: Play) -> list[ListRow]:
    """By enemies taken out, then by all the XP that they have earned."""
    known = [(g, f) for g, f in _everyone(play) if f.on_roster and (f.kills or f.lifetime_xp)]
    known.sort(key=lambda pair: (-pair[1].kills, -pair[1].lifetime_xp))
    return [_fighter_row(*pair) for pair in known[:_TOP]]


def the_fallen(play: Play) -> list[ListRow]:
    return [_fighter_row(gang, each) for gang, each in _everyone(play) if each.status == "dead"]


def triumph_rows(play: Play) -> list[ListRow]:
    rows = []
    for each, gangs, best in triumphs(play):
        note = dotted(f"{each.text}: {best:,}", listed(gang.name for gang in gangs) or "Nobody")
        if each.benefit:
            note = dotted(note, f"Next campaign: {each.benefit.text}")
        colour = gangs[0].colour if len(gangs) == 1 else None
        rows.append(ListRow(each.name, each.name, note, colour=colour))
    return rows


class Series(Struct, frozen=True):
    name: str
    colour: int
    points: list[tuple[int, int]]  # a place among the dates, and a figure


def round_scale(values: list[int]) -> range:
    """Round figures that take in all of these."""
    rough = max(max(values) - min(values), 40) / _GRID_LINES
    unit = 10 ** int(log10(rough))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough)
    low = min(values) // step * step
    return range(low, max(ceil(max(values) / step) * step, low + step) + 1, step)


def over_time(
    play: Play, results: list[Result], figure: str, gang_ids: list[str]
) -> tuple[list[str], list[Series]]:
    """These gangs' rating or wealth after each game, in order of play, and as they are now."""
    theirs = (each for each in results_so_far(play, results) if each.gang_id in gang_ids)
    played = sorted(theirs, key=lambda each: each.date)
    dates = {each.game_id: each.date for each in played}
    places = {game_id: place for place, game_id in enumerate(dates)}
    points: dict[str, list[tuple[int, int]]] = {key: [] for key in gang_ids}
    for each in played:
        points[each.gang_id].append((places[each.game_id], getattr(each, figure)))
    series = [
        Series(g.name, g.colour, [*points[g.id], (len(dates), getattr(totals(play, g), figure))])
        for g in map(play.gangs.__getitem__, gang_ids)
    ]
    return [*dates.values(), "Now"], series
