"""The league's page. Everybody reads it, so it holds no secret and leads to no gang's page."""

from collections.abc import Callable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.campaign import Result
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.notices import players
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets import campaign, report, settlements
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.document import Document
from necrodesk.sheets.gang import captive_rows, territory_row
from necrodesk.sheets.map_shapes import RoadMap
from necrodesk.sheets.pages.chart import Chart, chart
from necrodesk.sheets.pages.due import state_of, terms_of
from necrodesk.sheets.palette import GANG_COLOURS
from necrodesk.sheets.road_map import road_map
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.sheets.territories import territory_flags
from necrodesk.words import counted, dotted

_REPORTS = 20  # Earlier games have only their result.
_CHARTS = {"rating": "Rating over time", "wealth": "Wealth over time"}


class Standing(Struct, frozen=True):
    gang: ListRow
    player: str
    record: list[int]  # games won, drawn and lost
    figures: dict[str, int]  # the rest, under the standings' headings


class Holder(Struct, frozen=True):
    name: str
    colour: int | None
    territories: list[ListRow]


class LeaguePage(Struct, frozen=True):
    name: str
    about: str
    message: str
    where_it_stands: str
    phases: list[tuple[str, list[int]]]  # each with the numbers of its cycles
    present_cycle: int
    is_over: bool
    due: list[str]
    standings: list[Standing]
    charts: list[Chart]
    challenges: list[ListRow]
    holders: list[Holder]
    road_map: RoadMap | None
    upright_map: RoadMap | None  # the same, for a narrow screen
    settlements: list[ListRow]
    games: list[tuple[ListRow, Document | None]]
    triumphs: list[ListRow]
    holdings_name: str
    top_fighters: list[ListRow]
    captives: list[ListRow]
    fallen: list[ListRow]


def _standings(play: Play, results: list[Result]) -> list[Standing]:
    names, found = players(play), []
    for gang, cells in report.standings(play, results):
        figures = dict(zip(report.standings_columns(play), cells, strict=True))
        if not play.pack.edition.has_reputation:
            del figures["Rep"]
        if not any(each.territories for each in play.gangs.values()):
            figures.pop("Territories", None)
        figures = {system_of(play).holdings.worded(name): n for name, n in figures.items()}
        record = [figures.pop(each) for each in ("Won", "Drew", "Lost")]
        found.append(Standing(gang, names[gang.id], record, figures))
    return found


def _phases(play: Play) -> list[tuple[str, list[int]]]:
    if not calendar.has_phases(play):
        return []
    runs = groupby(enumerate(calendar.plan(play), 1), key=lambda pair: pair[1].name)
    return [(name, [number for number, _ in cycles]) for name, cycles in runs]


def _challenges(play: Play) -> list[ListRow]:
    rows = []
    for game in play.unfinished_games.values():
        if not game.result_is_in:
            rows.append(
                ListRow("", game.title, terms_of(game), chips=(Chip(state_of(game), "warn"),))
            )
    for each in calendar.cycle(play).challenges:
        gangs = [play.gangs[key] for key in (each.challenger, each.opponent) if key in play.gangs]
        if not each.game_id:
            title = " v ".join(gang.name for gang in gangs)
            rows.append(ListRow("", title, chips=(Chip("Refused"),)))
    return rows


def _holders(play: Play) -> list[Holder]:
    found = []
    for gang in (*play.gangs.values(), None):
        rows = []
        for territory in gang.territories if gang else play.campaign.unclaimed:
            row = territory_row(play, territory, gang)
            rows.append(replace(row, chips=(*territory_flags(play, territory), *row.chips)))
        if rows and gang:
            found.append(Holder(gang.name, gang.colour, rows))
        elif rows:
            found.append(Holder("Unclaimed", None, rows))
    return found


def league_page(play: Play, results: list[Result], game_of: Callable[[str], Play]) -> LeaguePage:
    """`game_of` gives the campaign with one game in hand, by that game's id."""
    standings, played = _standings(play, results), report.played_games(play, results)
    games: list[tuple[ListRow, Document | None]] = []
    for place, row in enumerate(played):
        games.append((row, battle_report(game_of(row.id)) if place < _REPORTS else None))
    charts = []
    if played and standings:
        leaders = [each.gang.id for each in standings[: len(GANG_COLOURS)]]
        for figure, title in _CHARTS.items():
            charts.append(chart(title, *campaign.over_time(play, results, figure, leaders)))
    gangs = counted(len(calendar.contenders(play)), "gang")
    return LeaguePage(
        name=play.campaign.name,
        about=dotted(played_as(play.campaign).name, gangs, counted(len(played), "game")),
        message=play.campaign.message,
        where_it_stands=campaign.where_it_stands(play),
        phases=_phases(play),
        present_cycle=calendar.now(play) + play.campaign.over,
        is_over=play.campaign.over,
        due=campaign.whats_due(play) if play.campaign.cycles else [],
        standings=standings,
        charts=charts,
        challenges=_challenges(play),
        holders=_holders(play),
        road_map=road_map(play),
        upright_map=road_map(play, upright=True),
        settlements=settlements.overview_rows(play) if calendar.has_settlements(play) else [],
        games=games,
        triumphs=campaign.triumph_rows(play) if played or play.campaign.over else [],
        holdings_name=system_of(play).holdings.many,
        top_fighters=campaign.top_fighters(play)[:10],
        captives=captive_rows(play),
        fallen=campaign.the_fallen(play),
    )
