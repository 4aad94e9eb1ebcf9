"""A campaign's folder of automatic backups. Each is an ordinary campaign file."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from msgspec import Struct

Occasion = Literal["opening", "post-game", "import", "migration", "restore"]

LATEST_KEPT, DAYS_KEPT, WEEKS_KEPT = 10, 14, 8
_TIME = "%Y-%m-%d_%H%M%S"
_NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d_\d{6})_([a-z-]+)\.necrodesk")


class Backup(Struct, frozen=True):
    path: Path
    serial: int  # gives the order, since a laptop's clock can go backwards
    at: datetime
    occasion: str


def backups_in(folder: Path) -> list[Backup]:
    """The newest first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    found.append(
                        Backup(path, int(name[1]), datetime.fromisoformat(name[2]), name[3])
                    )
    return sorted(found, key=lambda backup: -backup.serial)


def next_path(folder: Path, occasion: Occasion, at: datetime) -> Path:
    serial = max((backup.serial for backup in backups_in(folder)), default=0) + 1
    return folder / f"{serial:04}_{at:{_TIME}}_{occasion}.necrodesk"


def _last_of_each(backups: Iterable[Backup], period: str) -> list[Backup]:
    found: dict[str, Backup] = {}
    for backup in backups:
        found.setdefault(f"{backup.at:{period}}", backup)
    return list(found.values())


def thin(folder: Path, now: datetime) -> None:
    """Counts days and weeks of use, so that a long break from the game costs no backups."""
    backups = backups_in(folder)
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
