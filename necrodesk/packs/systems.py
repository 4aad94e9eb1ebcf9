"""Reading a system's TOML file."""

import tomllib
from importlib.resources.abc import Traversable

from necrodesk.model.system import SystemRules
from necrodesk.packs.reading import blaming, checked, resource, with_parts

FOLDER = resource("packs") / "systems"


def read_system(source: Traversable) -> SystemRules:
    """`uses` names files of settings that several systems share."""
    with blaming(source):
        own = tomllib.loads(source.read_text("utf-8"))
        return checked(with_parts(own, FOLDER / "parts"), SystemRules)
