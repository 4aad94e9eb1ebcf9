"""Writing the league's page and each gang's into a folder."""

import hashlib
from pathlib import Path

from necrodesk import progress
from necrodesk.desk.desk import At, Desk, now
from necrodesk.errors import Refused
from necrodesk.files import cause_of, is_there, whole_file
from necrodesk.model.campaign import Campaign
from necrodesk.model.roster import Gang
from necrodesk.sheets.pages import rendering
from necrodesk.sheets.pages.gang import gang_page
from necrodesk.sheets.pages.league import league_page
from necrodesk.words import id_from

INDEX = "index.html"


def _ending(campaign: Campaign, gang: Gang) -> str:
    """The same every week. A rival cannot guess it, as no page or gang file has a campaign's id."""
    return f"-{hashlib.sha256(f'{campaign.id}/{gang.id}'.encode()).hexdigest()[:12]}.html"


def file_name(campaign: Campaign, gang: Gang) -> str:
    letters = "".join(each for each in id_from(gang.name) if each.isalnum() or each == "-")
    return (letters[:40].strip("-") or "gang") + _ending(campaign, gang)


def _prepare(folder: Path) -> None:
    index = folder / INDEX
    if is_there(folder) and not folder.is_dir():
        raise Refused(f"{folder} is a file, not a folder. Nothing was written.")
    if is_there(index) and rendering.MARK.encode() not in index.read_bytes():
        raise Refused(
            f"{index} was not written by Necrodesk, and would be lost. Choose another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)


def pages(desk: Desk) -> dict[str, str]:
    """Each page's HTML by its file's name. A guest has none, as its roster is kept elsewhere."""
    play, results, today = desk.look(), desk.results(), now()[:10]
    league = league_page(play, results, lambda game_id: desk.look(At(game=game_id)))
    found = {INDEX: rendering.league_html(league, today)}
    kept = [gang for gang in play.gangs.values() if not gang.guest]
    for gang in progress.each("Writing the pages", kept):
        page = gang_page(play, results, gang)
        found[file_name(play.campaign, gang)] = rendering.gang_html(page, today, desk.picture)
    return found


def share(desk: Desk, folder: Path) -> list[Path]:
    """Returns what it wrote, the league's page first. A renamed gang's old page is removed."""
    try:
        _prepare(folder)
        made = pages(desk)
        for name, html in made.items():
            with whole_file(folder / name) as draft:
                draft.write_text(html, "utf-8", newline="\n")
        endings = tuple(_ending(desk.books.campaign, each) for each in desk.books.gangs.values())
        written = [folder / name for name in made]
        for path in folder.iterdir():
            if path.name.endswith(endings) and not any(map(path.samefile, written)):
                path.unlink()
    except OSError as error:
        raise Refused(f"Could not write the pages in {folder}: {cause_of(error)}.") from error
    return written
