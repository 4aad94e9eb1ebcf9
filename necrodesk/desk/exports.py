"""Taking things out: a gang in any format, a roster template, the standings and the games."""

from pathlib import Path

from necrodesk.desk import campaigns
from necrodesk.desk.desk import Desk, new_id
from necrodesk.errors import Refused
from necrodesk.exchange import gang_file, limits, roster_table
from necrodesk.exchange.arrival import foreign_mark
from necrodesk.exchange.tables import TABLE_SUFFIXES, Cell, write_table
from necrodesk.files import is_there, whole_file
from necrodesk.model.campaign import by_game
from necrodesk.model.roster import Gang
from necrodesk.sheets.gang_markdown import gang_markdown
from necrodesk.sheets.report import RESULT_IN, results_so_far, standings, standings_columns
from necrodesk.store import Handover, migrations

GANG_SUFFIXES = (".json", *TABLE_SUFFIXES, ".md")


def _spare_campaigns(path: Path) -> None:
    if is_there(path) and path.is_file() and campaigns.is_campaign(path):
        raise Refused(f"{path.name} is a campaign, and would be lost. Choose another name.")


def _write(path: Path, data: bytes) -> None:
    with whole_file(path) as draft:
        draft.write_bytes(data)


def write_bytes(path: Path, data: bytes) -> None:
    _spare_campaigns(path)
    _write(path, data)


def write_gang_file(desk: Desk, gang: Gang, path: Path, mark: str) -> str:
    seen = (m for each in desk.traces() if each.gang_id == gang.id for m in each.trail.split())
    trail = (*(each for each in dict.fromkeys(seen) if ":" not in each), mark)
    portraits = {each.portrait: desk.picture(each.portrait) for each in gang.fighters}
    file = gang_file.GangFile(
        gang_file.KIND,
        migrations.latest_format(),
        gang,
        desk.books.campaign.name,
        desk.revision,
        trail,
        {key: picture for key, picture in portraits.items() if picture},
    )
    _write(path, gang_file.encode(file))
    return " ".join(trail)


def _beyond_the_limits(gang: Gang) -> str:
    try:
        limits.check_lengths(gang)
        limits.check_counts(gang)
    except Refused as refusal:
        return f"Necrodesk will not be able to import this file: {refusal}"
    return ""


def write_gang(desk: Desk, gang_id: str, path: Path) -> str:
    """In the format that the extension names. Returns a warning, or nothing."""
    play, suffix = desk.look(), path.suffix.lower()
    gang, mark = play.gangs[gang_id], f"r{desk.revision}-{new_id()[:8]}"
    if suffix not in GANG_SUFFIXES:
        raise Refused(f"{path.name} should end in .json, .xlsx, .csv or .md.")
    _spare_campaigns(path)
    if suffix == ".md":
        _write(path, gang_markdown(play, gang).encode())
        return ""
    if suffix == ".json":
        trail = write_gang_file(desk, gang, path, mark)
    else:
        write_table(path, *roster_table.roster_table(play, gang, mark), "Roster")
        trail = foreign_mark("spreadsheet", mark)
    try:
        desk.keep_handover(Handover(trail, gang, arrived=False))
    except Refused as refusal:
        return f"The campaign could not note this export, so cannot merge it back later. {refusal}"
    return desk.with_notice(_beyond_the_limits(gang))


def write_template(path: Path, edition: str) -> None:
    _spare_campaigns(path)
    write_table(path, *roster_table.template(campaigns.blank("Template", edition)), "Roster")


def write_standings(desk: Desk, path: Path) -> None:
    _spare_campaigns(path)
    table = standings(desk.look(), desk.results())
    rows: list[list[Cell]] = [
        [place, row.title, row.note, *figures] for place, (row, figures) in enumerate(table, 1)
    ]
    headings = ("Place", "Gang", "Type", *standings_columns(desk.look()))
    write_table(path, headings, rows, "Standings")


def write_games(desk: Desk, path: Path) -> None:
    """A row for each gang in each game whose result is in."""
    _spare_campaigns(path)
    play = desk.look()
    games = by_game(results_so_far(play, desk.results()))
    rows: list[list[Cell]] = [
        [
            *(number, side.date, side.scenario, side.gang),
            "; ".join(other.gang for other in sides if other is not side),
            *(side.result, side.rounds, side.rating, side.wealth),
            RESULT_IN if side.game_id in play.unfinished_games else "Finished",
        ]
        for number, sides in enumerate(games.values(), 1)
        for side in sides
    ]
    headings = (
        "Game",
        "Date",
        "Scenario",
        "Gang",
        "Against",
        "Result",
        "Rounds",
        "Rating",
        "Wealth",
        "State",
    )
    write_table(path, headings, rows, "Games")
