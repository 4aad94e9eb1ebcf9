"""Only an edition's or a system's own code knows which one it is."""

from importlib import import_module
from pathlib import Path

import pytest

import necrodesk
from necrodesk.rules.rulesets import EDITIONS, SYSTEMS
from tests.support.layers import mentions

PACKAGE = Path(necrodesk.__file__).parent
# Besides the ids: the sequence that several systems share, and what one pairing is called.
NAMES = {*EDITIONS, *SYSTEMS, "seven-step", "house mix"}
# By itself, "core" is a word that Qt and the tactics cards use too.
NAMES = NAMES - {"core"} | {"systems core", "core system", "core campaign"}
# The classic edition has Outlander gangs, and Territories for them.
NAMES = NAMES - {"outlander"} | {"outlander system", "outlander campaign"}
MAY_NAME_ANY = (
    "rules/rulesets.py",
    "rules/systems/",  # They stand above the editions, and build on one another.
    "cli/defaults.py",
    "store/migrations.py",
    "store/format_",
    # One of its formats is named after an edition.
    "exchange/yaktribe.py",
)


def own_edition(folder):
    """An id need not be a name that a Python package can have."""
    if folder == "__init__.py":
        return ""
    return import_module(f"necrodesk.rules.editions.{folder}").EDITION.id


def names_barred_from(path):
    if path.startswith(MAY_NAME_ANY):
        return set()
    if path.startswith("rules/editions/"):
        return NAMES - {own_edition(path.split("/")[2])}
    return NAMES


def out_of_place(path, source):
    return mentions(path, source, names_barred_from(path))


def offenders():
    found = []
    for file in sorted(PACKAGE.rglob("*.py")):
        found += out_of_place(file.relative_to(PACKAGE).as_posix(), file.read_text("utf-8"))
    return found


def test_shared_code_names_no_edition_and_no_system():
    assert offenders() == []


@pytest.mark.parametrize(
    "source",
    [
        'if play.campaign.edition == "classic": pass',
        'title = f"{name}: an Uprising"',
        "tables = play.pack.six_step.tables",
        "def plays_dominion(play): pass",
        "class SevenStep: pass",
        "_MODERN_ONLY = ()",
        "def pay(play, skirmish): pass",
        "pay(play, is_classic=True)",
        "from necrodesk.rules.editions.modern.hits import take_hit",
        "from necrodesk.rules.systems import uprising as rising",
    ],
)
def test_a_name_is_found_however_it_is_written(source):
    assert len(out_of_place("sheets/card.py", source)) == 1
    assert out_of_place("rules/rulesets.py", source) == []


def test_a_file_named_after_a_system_is_found():
    assert out_of_place("model/seven_step.py", "") == ["model/seven_step.py:0: model/seven_step.py"]


def test_an_edition_may_name_only_itself():
    assert out_of_place("rules/editions/classic/turn.py", 'id = "classic"') == []
    assert len(out_of_place("rules/editions/classic/turn.py", 'id = "modern"')) == 1
    assert out_of_place("rules/editions/n26/tracker.py", 'id = "2026"') == []
    assert len(out_of_place("rules/editions/classic/turn.py", 'id = "2026"')) == 1


def test_prose_and_longer_words_are_left_alone():
    source = '"""As in the classic game."""\nmodernised = 1  # An Uprising has more.'
    assert out_of_place("sheets/card.py", source) == []
