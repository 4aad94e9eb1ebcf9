"""The campaign bulletin, for the club's wall."""

from necrodesk.model.campaign import Result
from necrodesk.model.game import Game
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.notices import players
from necrodesk.rules.common.campaign.rescues import NO_RESCUE_YET, awaits_rescue
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets import settlements
from necrodesk.sheets.campaign import whats_due, where_it_stands
from necrodesk.sheets.card import status_chip
from necrodesk.sheets.document import Block, Cell, Column, Document, Grid, Heading, Paragraph, Row
from necrodesk.sheets.report import (
    POST_GAME_OPEN,
    has_a_post_game_open,
    played_games,
    standings,
    standings_columns,
)
from necrodesk.sheets.road_map import road_map
from necrodesk.sheets.territories import territory_flags
from necrodesk.words import DASH, counted, dotted

_LATEST = 12
_GANG = Column("Gang", share=0, least=40)


def _part(title: str, columns: list[Column], rows: list[Row], otherwise: str) -> list[Block]:
    return [Heading(title), Grid(columns, rows) if rows else Paragraph(otherwise)]


def _standings(play: Play, results: list[Result]) -> list[Block]:
    columns = [Column("", "figure"), Column("Gang"), Column("Type")]
    for title in standings_columns(play):
        columns.append(Column(system_of(play).holdings.worded(title), "figure"))
    rows: list[Row] = []
    names = players(play)
    for place, (gang, figures) in enumerate(standings(play, results), 1):
        flag = POST_GAME_OPEN if has_a_post_game_open(play, gang.id) else ""
        name = Cell(gang.title, names[gang.id], flag=flag, strong=True)
        marks = [chip.text for chip in gang.chips if chip.text != POST_GAME_OPEN]
        rows.append([str(place), name, dotted(gang.note, *marks), *(f"{n:,}" for n in figures)])
    return _part("Standings", columns, rows, "No gang has joined yet.")


def standings_sheet(play: Play, results: list[Result]) -> Document:
    """The standings by themselves."""
    played = f"{counted(len(played_games(play, results)), 'game')} played"
    return Document(play.campaign.name, played, _standings(play, results))


def _message(play: Play) -> list[Block]:
    lines = [Paragraph(line) for line in play.campaign.message.splitlines() if line.strip()]
    return [Heading("From the Arbitrator"), *lines] if lines else []


def _territories(play: Play) -> list[Block]:
    if calendar.has_settlements(play):
        return [Heading("Settlements"), settlements.overview_grid(play)]
    rows: list[Row] = []
    holders = [(gang, gang.territories) for gang in play.gangs.values()]
    for gang, held in (*holders, (None, play.campaign.unclaimed)):
        if held:
            rows.append([Cell(gang.name if gang else "Unclaimed", strong=True)])
        for territory in sorted(held, key=lambda each: (not each.home, each.name)):
            flag = ", ".join(chip.text for chip in territory_flags(play, territory))
            name = f"{territory.name} (home)" if territory.home else territory.name
            rows.append([Cell(name, flag=flag, indented=True), describe(play, territory, gang)])
    words = system_of(play).holdings
    columns = [Column(words.one, share=0, least=40), Column("Income and Boons")]
    return _part(words.many, columns, rows, "Nobody holds any.")


def _roads(play: Play) -> list[Block]:
    drawing = road_map(play)
    if drawing is None:
        return []
    rows: list[Row] = []
    for each in drawing.key:
        rows.append([each.letter, Cell(each.name, each.note, strong=True), " ".join(each.routes)])
    key = Grid([Column("", "figure"), _GANG, Column("Trade Routes")], rows)
    return [Heading("The roads"), drawing, Paragraph(drawing.legend), key]


def _this_cycle(play: Play) -> list[Block]:
    if not play.campaign.cycles:
        return []
    return [Heading(where_it_stands(play)), *map(Paragraph, whats_due(play))]


def _game_row(game: Game) -> list[str | Cell]:
    return [game.date, Cell(game.title, strong=True), game.scenario.name if game.scenario else DASH]


def _unfinished(play: Play) -> list[Block]:
    games = play.unfinished_games.values()
    columns = [Column("Since", "figure"), Column("Game", share=2), Column("Scenario")]
    challenges: list[Row] = [
        [*_game_row(game), game.stake.name if game.stake else DASH]
        for game in games
        if game.stage == "prebattle"
    ]
    missing: list[Row] = [
        [*_game_row(game), f"The battle, in round {game.round}"]
        for game in games
        if game.stage == "battle" and not game.result_is_in
    ]
    return [
        *_part("Challenges", [*columns, Column("Stake")], challenges, "None is open."),
        *_part("Missing results", [*columns, Column("Stopped at")], missing, "All are in."),
    ]


def _absent(play: Play) -> list[Block]:
    rows: list[Row] = []
    for gang in play.gangs.values():
        away = (each for each in gang.roster if each.status != "active")
        names = []
        for fighter in away:
            chip = status_chip(play, fighter)
            if chip:
                note = f"; {NO_RESCUE_YET.lower()}" if awaits_rescue(play, fighter) else ""
                names.append(f"{fighter.name} ({chip.text}{note})")
        if names:
            rows.append([Cell(gang.name, strong=True), ", ".join(names)])
    columns = [_GANG, Column("Fighters", "list")]
    return _part("In Recovery, and Captives", columns, rows, "Everybody is fit and free.")


def bulletin(play: Play, results: list[Result]) -> Document:
    games = played_games(play, results)
    latest: list[Row] = [[Cell(game.title, strong=True), game.note] for game in games[:_LATEST]]
    blocks = [
        *_message(play),
        *_this_cycle(play),
        *_standings(play, results),
        *_unfinished(play),
        *_absent(play),
        *_part("Latest results", [Column("Game"), Column("Result")], latest, "None yet."),
        *_roads(play),
        *_territories(play),  # last, since it may run to a second page
    ]
    played = f"{counted(len(games), 'game')} played"
    subtitle = dotted("Campaign bulletin", played_as(play.campaign).name, played)
    return Document(play.campaign.name, subtitle, blocks, large_print=True)
