"""A campaign's folder of automatic backups. Each is an ordinary campaign file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from msgspec import Struct

from necrodesk.store.shrinking import shed_undo_steps

Occasion = Literal["opening", "post-game", "import", "migration", "restore", "rescue"]

LATEST_KEPT, DAYS_KEPT, WEEKS_KEPT = 10, 14, 8
WITH_UNDO_STEPS = 2  # the newest, so that one still has them if the other is damaged
_TIME = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d_\d{6})_([a-z-]+)\.necrodesk")
_KEEP_UP_TO = re.compile(r"keep-up-to-(\d+)")  # an empty file


class Backup(Struct, frozen=True):
    path: Path
    serial: int  # gives the order, since a laptop's clock can go backwards
    at: datetime
    occasion: str
    is_earlier: bool  # It is of an earlier file at the same place, so it is never thinned.


def _last_earlier(folder: Path) -> int:
    with suppress(OSError):
        names = (_KEEP_UP_TO.fullmatch(path.name) for path in folder.iterdir())
        return max((int(name[1]) for name in names if name), default=0)
    return 0


def keep_for_good(newest: Backup) -> None:
    """That backup and all before it."""
    newest.path.with_name(f"keep-up-to-{newest.serial:04}").touch()


def backups_in(folder: Path) -> list[Backup]:
    """The newest first."""
    found, last_earlier = [], _last_earlier(folder)
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    serial, at = int(name[1]), datetime.fromisoformat(name[2])
                    found.append(Backup(path, serial, at, name[3], serial <= last_earlier))
    return sorted(found, key=lambda backup: -backup.serial)


def next_path(folder: Path, occasion: Occasion, at: datetime) -> Path:
    serial = max([_last_earlier(folder), *(each.serial for each in backups_in(folder))]) + 1
    return folder / f"{serial:04}_{at:{_TIME}}_{occasion}.necrodesk"


def _last_of_each(backups: Iterable[Backup], period: str) -> list[Backup]:
    found: dict[str, Backup] = {}
    for backup in backups:
        found.setdefault(f"{backup.at:{period}}", backup)
    return list(found.values())


def thin(folder: Path, now: datetime) -> None:
    """Counts days and weeks of use, so that a long break from the game costs no backups."""
    backups = [backup for backup in backups_in(folder) if not backup.is_earlier]
    kept = {
        *backups[:LATEST_KEPT],
        *_last_of_each(backups, "%Y-%m-%d")[:DAYS_KEPT],
        *_last_of_each(backups, "%G-%V")[:WEEKS_KEPT],
        *_last_of_each(backups, "%Y-%m"),
        *(backup for backup in backups if backup.occasion == "migration"),
    }
    with suppress(OSError):
        for backup in set(backups) - kept:
            backup.path.unlink()
        for draft in folder.glob(".necrodesk-*"):  # left by a program that was killed
            if now - datetime.fromtimestamp(draft.stat().st_mtime) > timedelta(days=1):
                draft.unlink()
    for backup in backups[WITH_UNDO_STEPS:]:
        if backup in kept and backup.occasion != "migration":
            shed_undo_steps(backup.path)
