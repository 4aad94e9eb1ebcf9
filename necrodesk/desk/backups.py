"""Making backups, saying what they hold, and going back to one."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from necrodesk.desk import home
from necrodesk.errors import Refused
from necrodesk.model.campaign import Campaign, Line
from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.store import CampaignFile
from necrodesk.store.backups import Backup, Occasion, backups_in, next_path, thin

__all__ = ["Backup"]


class Contents(Struct, frozen=True):
    campaign: Campaign
    gangs: list[Gang]
    unfinished: list[Game]
    finished: int
    last_line: str


def _take(file: CampaignFile, occasion: Occasion) -> None:
    folder, now = home.backup_folder(file.path), datetime.now()
    with suppress(OSError):  # Writing the copy will then say what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    file.copy_to(next_path(folder, occasion, now))
    thin(folder, now)


def attempt(file: CampaignFile, occasion: Occasion) -> str:
    """Play goes on without a backup, but the player is warned."""
    try:
        _take(file, occasion)
    except Refused as refusal:
        return f"No backup was made. {refusal}"
    return ""


def _insist(file: CampaignFile, occasion: Occasion, deed: str) -> None:
    if warning := attempt(file, occasion):
        raise file.trouble or Refused(f"{file.path.name} must be backed up {deed}. {warning}")


def before_migration(file: CampaignFile) -> None:
    _insist(file, "migration", "before it is brought up to date")


def of(campaign: Path) -> list[Backup]:
    """The newest first."""
    return backups_in(home.backup_folder(campaign))


def are_current(file: CampaignFile) -> bool:
    for newest in of(file.path)[:1]:
        with suppress(Refused), closing(CampaignFile.open(newest.path)) as copy:
            copy.load()
            return (copy.revision, copy.history(1)) == (file.revision, file.history(1))
    return False


def contents(backup: Path) -> Contents:
    """Refuses a backup that is damaged."""
    with closing(CampaignFile.open(backup)) as file:
        file.check()
        books = file.load()
        return Contents(
            books.campaign,
            list(books.gangs.values()),
            list(books.games.values()),
            len({result.game_id for result in file.results()}),
            next((line.text for line in file.history(20) if not line.undone), ""),
        )


def newest_good(campaign: Path) -> Backup | None:
    for backup in of(campaign):
        with suppress(Refused):
            contents(backup.path)
            return backup
    return None


def advice(lost: Path) -> str:
    backup = newest_good(lost)
    if backup is None:
        return ""
    return (
        f"Its newest good backup is from {backup.at:%Y-%m-%d %H:%M}: {backup.path}. "
        "Open the campaign in the window to go on from that."
    )


def restore(file: CampaignFile, backup: Path, at: str) -> None:
    contents(backup)
    # Copied first, since backing up the present state may thin this very backup away.
    with closing(CampaignFile.scratch_copy(backup)) as scratch:
        _insist(file, "restore", "before a restore")
        file.become(scratch, [Line(f"Restored from the backup {backup.name}")], at)


def recover(lost: Path, backup: Path) -> Path:
    """Makes a campaign of the backup. A damaged file keeps its name and its bytes."""
    contents(backup)
    folder = lost.parent if lost.parent.is_dir() else home.folder()
    marks = ("" if n == 0 else " (restored)" if n == 1 else f" (restored {n})" for n in count())
    paths = (folder / f"{lost.stem}{mark}{lost.suffix}" for mark in marks)
    # A journal that a lost file left behind would be played into its namesake.
    path = next(p for p in paths if not p.exists() and not Path(f"{p}-journal").exists())
    with closing(CampaignFile.open(backup)) as file:
        file.copy_to(path)
    return path
