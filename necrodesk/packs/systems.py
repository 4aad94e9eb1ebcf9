"""Reading a system's TOML file."""

from functools import cache
from importlib.resources.abc import Traversable
from typing import TypeVar

from necrodesk.model.system import SystemRules
from necrodesk.packs.reading import (
    blaming,
    checked,
    parsed,
    read_toml,
    resource,
    toml_files,
    with_parts,
)

FOLDER = resource("packs") / "systems"
FIGURES = "figures.toml"

T = TypeVar("T")


def read_system(source: Traversable) -> SystemRules:
    """`uses` names files of settings that several systems share."""
    with blaming(source):
        own = parsed(source.read_text("utf-8"))
        return checked(with_parts(own, FOLDER / "parts"), SystemRules)


@cache
def data_folders(edition_id: str) -> tuple[str, ...]:
    """The folders of systems' tables, Territories and abilities that an edition can draw on."""
    folders = read_toml(dict[str, dict[str, list[str]]], FOLDER / "parts" / "folders.toml")
    kept_apart = folders["own"]
    present = sorted(each.name for each in FOLDER.iterdir() if each.is_dir())
    if edition_id in kept_apart:
        return tuple(name for name in present if name in kept_apart[edition_id])
    taken = {name for names in kept_apart.values() for name in names}
    taken.update(folders["closed"].get(edition_id, ()))
    return tuple(name for name in present if name != "parts" and name not in taken)


def data_files(folder: str) -> list[Traversable]:
    return [each for each in toml_files(FOLDER / folder) if each.name != FIGURES]


def read_figures(shape: type[T], folder: str) -> T:
    """The numbers that only one folder's own coded parts read."""
    return read_toml(shape, FOLDER / folder / FIGURES)
