"""A probe plays one scene twice: with an ability as it is shipped, and with it doing nothing."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.packs import EditionPack
from necrodesk.rules.engine.abilities import forget_abilities

FOLDER = Path(__file__).parents[1] / "abilities"


@dataclass(frozen=True)
class Probe:
    """`with_it` and `without` are what the rules say that the scene comes to."""

    key: str
    scene: Callable[[], object]
    with_it: object
    without: object
    edition: str = "modern"


def all_probes():
    """Each `probes_*.py` in tests/abilities lists some as `PROBES`."""
    found = []
    for file in sorted(FOLDER.glob("probes_*.py")):
        found += import_module(f"tests.abilities.{file.stem}").PROBES
    return found


@contextmanager
def switched_off(key):
    """Whoever carries it keeps the card's entry, so that only the ability differs."""
    real_ability = EditionPack.ability
    real_data = EditionPack.system_data

    def ability(pack, wanted):
        return Ability() if wanted == key else real_ability(pack, wanted)

    def system_data(pack, folder):
        data = real_data(pack, folder)
        if key in data.abilities:
            return replace(data, abilities=data.abilities | {key: Ability()})
        return data

    forget_abilities()
    try:
        with patch.multiple(EditionPack, ability=ability, system_data=system_data):
            yield
    finally:
        forget_abilities()
