"""Runs a bundle's program, to find what PyInstaller left out because it is loaded only on use.

python3 packaging/bundle/trial.py PROGRAM
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

Run = Callable[..., str]

_ROOT = Path(__file__).resolve().parents[2]
_GANG_PAGE = _ROOT / "tests" / "exchange" / "other_tools" / "mundamanager-roster.html"
_OLD_SHEET = "Name,Type,Notes\nRenée,Gang Sister,Blessée à la tête près du vieux marché\n"


def _run(program: Path, folder: Path, *arguments: str) -> str:
    done = subprocess.run(
        [program, *arguments],
        cwd=folder,
        env=os.environ | {"NECRODESK_HOME": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        sys.exit(f"The bundle failed at `necrodesk {' '.join(arguments)}`: {done.stderr}")
    return done.stdout


def _try_files(run: Run, folder: Path) -> None:
    """Each of these loads a library of its own."""
    (folder / "old.csv").write_text(_OLD_SHEET, "cp1252")
    run("import", "league", str(_GANG_PAGE))
    run("check", "old.csv")
    gang = json.loads(run("gangs", "league", "--json"))[0]["name"]
    run("export", "league", "--gang", gang, "-o", "gang.xlsx")
    run("print", "league", "--all-gangs", "-o", "cards.pdf")
    run("share", "league", "-o", "pages")


def _try_systems(run: Run) -> None:
    for edition, contents in json.loads(run("rules", "--json")).items():
        for system in contents["systems"]:
            name = f"{edition} {system['id']}"
            print(f"  {name}", flush=True)
            run("new", name, "--edition", edition, "--system", system["id"])
            run("share", name, "-o", f"{name} pages")


def try_out(program: Path) -> None:
    with TemporaryDirectory() as folder:
        run = partial(_run, program, Path(folder))
        _try_files(run, Path(folder))
        _try_systems(run)


if __name__ == "__main__":
    try_out(Path(sys.argv[1]).resolve())
