"""TOML and CSV files, turned into checked values."""

import csv
import io
import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import msgspec

from necrodesk.errors import Refused
from necrodesk.packs.tables import check_table, tables_in

T = TypeVar("T")


def resource(name: str) -> Traversable:
    return files("necrodesk.resources") / name


def toml_files(folder: Traversable) -> list[Traversable]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted((each for each in found if each.name.endswith(".toml")), key=lambda f: f.name)


def read_toml(shape: type[T], *sources: Traversable) -> T:
    """Several files may share one shape: their sections are joined."""
    joined: dict[str, Any] = {}
    try:
        for source in sources:
            for key, value in tomllib.loads(source.read_text("utf-8")).items():
                joined[key] = joined[key] | value if key in joined else value
        found = msgspec.convert(joined, shape)
        for table in tables_in(found):
            check_table(table)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, Refused) as error:
        names = ", ".join(source.name for source in sources)
        raise Refused(f"The rule data in {names} is faulty: {error}") from error
    return found


def read_csv(source: Traversable) -> list[dict[str, str]]:
    """An edition that lacks the file has no such entries."""
    if not source.is_file():
        return []
    return list(csv.DictReader(io.StringIO(source.read_text("utf-8"))))
