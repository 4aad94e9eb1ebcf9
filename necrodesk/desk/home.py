"""Where campaigns, backups, settings and the error log live."""

import json
import os
import re
import traceback
import zlib
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from necrodesk.errors import Refused
from necrodesk.files import in_words, whole_file
from necrodesk.store import schema

SUFFIX = schema.SUFFIX
_MOST_RECENT = 20
_MOST_BYTES_IN_A_STEM = 237  # of the 255 in a name, with room for ".necrodesk-journal"
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def folder() -> Path:
    chosen = os.environ.get("NECRODESK_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("Necrodesk", False)


def file_stem(name: str) -> str:
    """A name that every file system will take."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", name).strip(" .")[:60] or "campaign"
    stem = stem.encode(errors="replace")[:_MOST_BYTES_IN_A_STEM].decode(errors="ignore")
    return f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem


def named(name: str) -> Path:
    return folder() / (file_stem(name) + SUFFIX)


def unused_name(name: str) -> str:
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(each for each in names if not named(each).exists())


def locate(campaign: str) -> Path:
    """A path, or the bare name of a campaign in the data folder."""
    if not campaign.strip():
        raise Refused("A campaign needs a name.")
    path = Path(os.path.expanduser(campaign))  # noqa: PTH111  (never raises)
    if path.name != campaign or os.path.isfile(path):  # noqa: PTH113  (never raises)
        return path
    has_extension = re.fullmatch(r"\.[A-Za-z]\w*", path.suffix)
    if has_extension and path.suffix == SUFFIX and named(path.stem).exists():
        return named(path.stem)
    return path if has_extension else named(campaign)


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not raise where links go round in a circle."""
    return Path(os.path.realpath(path))


def backup_folder(campaign: Path) -> Path:
    """It goes by where the campaign is, since a damaged file cannot say which one it is."""
    path, name = _real(campaign), file_stem(campaign.stem)
    if path != _real(named(name)):
        name += f"-{zlib.crc32(os.fsencode(path)):08x}"
    return folder() / "backups" / name


def _opened() -> dict[str, str]:
    with suppress(ValueError):
        found = json.loads(settings().get("recent", ""))
        if isinstance(found, dict):
            return {path: name for path, name in found.items() if isinstance(name, str)}
    return {}


def note_opened(path: Path, name: str) -> None:
    where = str(path.resolve())
    others = [each for each in _opened().items() if each[0] != where]
    keep_settings(campaign=where, recent=json.dumps(dict([(where, name), *others[:_MOST_RECENT]])))


def recent() -> dict[Path, str]:
    """Names by file: those last opened come first, then the rest of the data folder."""
    found = {Path(path): name for path, name in _opened().items()}
    for path in sorted(folder().glob(f"*{SUFFIX}")):
        found.setdefault(path.resolve(), path.stem)
    return {path: name for path, name in found.items() if os.path.isfile(path)}  # noqa: PTH113


def settings() -> dict[str, str]:
    with suppress(OSError, ValueError):
        found = json.loads((folder() / "settings.json").read_text("utf-8"))
        if isinstance(found, dict):
            return {key: value for key, value in found.items() if isinstance(value, str)}
    return {}


def keep_settings(**values: str) -> None:
    """Settings are a convenience, so failing to keep one stops nothing."""
    old = settings()
    wanted = old | values
    if wanted != old:
        with suppress(OSError, Refused):
            folder().mkdir(parents=True, exist_ok=True)
            with whole_file(folder() / "settings.json") as draft:
                draft.write_text(json.dumps(wanted), "utf-8")


def report_fault(error: BaseException) -> str:
    """Logs an unexpected error, and returns what to tell the player."""
    if isinstance(error, OSError):  # The system refused, which is no fault of the app's.
        return in_words(error)
    log = folder() / "errors.log"
    text = f"Something went wrong ({type(error).__name__}: {error}). Saved work is safe."
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n")
            file.write("".join(traceback.format_exception(error)) + "\n")
    except OSError:
        return text
    return f"{text} The details are in {log}."
