"""Making backups, saying what they hold, and going back to one."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from msgspec import Struct

from necrodesk.desk import home
from necrodesk.errors import Refused
from necrodesk.files import is_there
from necrodesk.model.campaign import Campaign, Line
from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.store import CampaignFile, Replaced
from necrodesk.store.backups import Backup, Occasion, backups_in, keep_for_good, next_path, thin
from necrodesk.words import counted

__all__ = ["Backup"]

NO_UNDO = "Only the newest backups keep Undo steps, and this one has none."


class Contents(Struct, frozen=True):
    campaign: Campaign
    gangs: list[Gang]
    unfinished: list[Game]
    finished: int
    last_line: str
    lacks_undo: bool


def _set_earlier_ones_aside(file: CampaignFile) -> None:
    """Backups go by the campaign's path, so the ones there may be of some other file.

    That was a namesake whose file has gone, or a state that another copy has overwritten. Its
    backups may be all that is left of it, so they are kept for good.
    """
    thinnable = [backup for backup in of(file.path) if not backup.is_earlier]
    for backup in thinnable:  # The newest that can be read speaks for the rest.
        with suppress(Refused), closing(CampaignFile.glance_at(backup.path)) as earlier:
            if not file.follows_from(earlier):
                with suppress(OSError):  # No backup that would thin them can be written either.
                    keep_for_good(thinnable[0])
            return


def left_by_an_earlier_file(file: CampaignFile) -> Backup | None:
    """The newest good one, until the window has opened this file and backed it up."""
    _set_earlier_ones_aside(file)
    found = of(file.path)
    if any(each.occasion == "opening" and not each.is_earlier for each in found):
        return None
    return _first_good([each for each in found if each.is_earlier])


def offer_of(earlier: Backup) -> str:
    kept = [each for each in backups_in(earlier.path.parent) if each.is_earlier]
    return (
        f"An earlier campaign file of this name left {counted(len(kept), 'backup')}, which this "
        f"one will never replace. The newest is from {earlier.at:%Y-%m-%d %H:%M}: {earlier.path}. "
        "To go on from it, choose File > Restore a backup in the window."
    )


def _take(file: CampaignFile, occasion: Occasion) -> None:
    folder, now = home.backup_folder(file.path), datetime.now()
    with suppress(OSError):  # Writing the copy will then say what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    _set_earlier_ones_aside(file)
    file.copy_to(next_path(folder, occasion, now))
    thin(folder, now)


def attempt(file: CampaignFile, occasion: Occasion) -> str:
    """Play goes on without a backup, but the player is warned."""
    try:
        _take(file, occasion)
    except Refused as refusal:
        return f"No backup was made. {refusal}"
    return ""


def rescue(file: CampaignFile) -> None:
    """On closing, if the campaign is no longer in its own file. No later file thins this one."""
    if isinstance(file.trouble, Replaced) and not are_current(file):
        attempt(file, "rescue")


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
        if newest.occasion == "migration":
            return False  # It is of an older format, and would take long to compare.
        with suppress(Refused), closing(CampaignFile.open(newest.path)) as copy:
            copy.load()
            same = (copy.revision, copy.history(1)) == (file.revision, file.history(1))
            return same and not newest.is_earlier and not copy.take_notice()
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
            file.has_shed_undo_steps(),
        )


def newest_good(campaign: Path) -> Backup | None:
    return _first_good(of(campaign))


def _first_good(backups: list[Backup]) -> Backup | None:
    for backup in backups:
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


def restore(file: CampaignFile, backup: Path, at: str) -> str:
    """Returns what the players should know that it lacks, or nothing."""
    trouble = file.trouble
    if isinstance(trouble, Replaced):
        raise trouble
    lack = NO_UNDO if contents(backup).lacks_undo else ""
    line = Line(f"Restored from the backup {backup.name}" + (f". {lack}" if lack else ""))
    # Copied first, since backing up the present state may thin this very backup away.
    with closing(CampaignFile.scratch_copy(backup)) as scratch:
        _insist(file, "restore", "before a restore")
        file.restore_from(scratch, [line], at)
    return lack


def recover(lost: Path, backup: Path) -> Path:
    """Makes a campaign of the backup. A damaged file keeps its name and its bytes."""
    contents(backup)
    folder = lost.parent if lost.parent.is_dir() else home.folder()
    marks = ("" if n == 0 else " (restored)" if n == 1 else f" (restored {n})" for n in count())
    paths = (folder / f"{lost.stem}{mark}{lost.suffix}" for mark in marks)
    path = next(each for each in paths if not is_there(each))
    with closing(CampaignFile.open(backup)) as file:
        file.copy_to(path)
    with closing(CampaignFile.glance_at(path)) as recovered:
        attempt(recovered, "opening")  # Or the backups that were passed over are offered again.
    return path
