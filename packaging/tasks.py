"""Run, test and check Necrodesk. Needs only Python 3.11 or newer. On Windows, python3 is py.

python3 packaging/tasks.py run [ARGUMENTS]   open the app, or run one of its commands
python3 packaging/tasks.py test [ARGUMENTS]  run the tests; needs no display
python3 packaging/tasks.py check             lint, format, types and layers
python3 packaging/tasks.py screens           draw every tab and step into screens/
python3 packaging/tasks.py bench [ROWS]      measure speed against its budgets
python3 packaging/tasks.py bundle            build the wheel, a folder that needs no Python and,
                                             on Windows, an installer

The first run makes a virtual environment in .venv and installs what the task needs.
"""

import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
HEADLESS = {"QT_QPA_PLATFORM": "offscreen"}


def call(*command: object, cwd: Path = ROOT, **variables: str) -> int:
    return subprocess.call([str(part) for part in command], cwd=cwd, env=os.environ | variables)


def _is_older(version: str, least: tuple[int, ...]) -> bool:
    """A version that is not known may be new enough."""
    numbers = tuple(int(part) for part in version.split(".") if part.isdigit())
    return bool(numbers) and numbers < least


def unmet_need() -> str:
    """What the pinned Qt lacks here. pip would only say that it found no such version."""
    if not (3, 11) <= sys.version_info < (3, 16):
        return "Python 3.11 to 3.15"
    if sys.maxsize < 2**32:
        return "a 64-bit Python"
    if _is_older(platform.mac_ver()[0], (14,)):
        return "macOS 14 or newer"
    library, version = platform.libc_ver()
    if library == "glibc" and _is_older(version, (2, 34)):
        return "glibc 2.34 or newer, as in Debian 12 and Ubuntu 22.04"
    return ""


def install(for_development: bool) -> None:
    """Does nothing if this very set of requirements is installed already."""
    needs = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    wanted = hashlib.sha256(needs).hexdigest()
    stamp = VENV / ("installed-dev" if for_development else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This is needed once, and uses the network.", flush=True)
    # A failed attempt leaves a Python with no pip behind, so look for pip.
    if not any(SCRIPTS.glob("pip*")) and call(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    target = ".[dev]" if for_development else "."
    quiet = ("--quiet", "--disable-pip-version-check")
    if call(PYTHON, "-m", "pip", "install", *quiet, "-c", CONSTRAINTS, "-e", target):
        sys.exit("The install failed; pip's message is above.")
    for done in (stamp, VENV / "installed"):
        done.write_text(wanted)


def run(arguments: list[str]) -> int:
    return call(PYTHON, "-m", "necrodesk", *arguments, cwd=Path.cwd())


def test(arguments: list[str]) -> int:
    # For a few files, starting the workers takes longer than they save.
    picked = any("tests" in Path(each).parts for each in arguments)
    workers = () if picked else ("-n", "auto", "--maxprocesses", "2", "--dist", "worksteal")
    # Many tests start the app afresh, and each would compile it again with no cached bytecode.
    caching = {"PYTHONDONTWRITEBYTECODE": ""}
    return call(PYTHON, "-m", "pytest", *workers, *arguments, **HEADLESS, **caching)


def check(arguments: list[str]) -> int:
    return max(
        call(PYTHON, "-m", "ruff", "check", "."),
        call(PYTHON, "-m", "ruff", "format", "--check", "."),
        call(PYTHON, "-m", "mypy"),
        call(SCRIPTS / "lint-imports"),
    )


def screens(arguments: list[str]) -> int:
    return call(PYTHON, ROOT / "packaging" / "screens.py", ROOT / "screens", *arguments, **HEADLESS)


def bench(arguments: list[str]) -> int:
    return call(PYTHON, "-m", "tests.benchmarks", *arguments)


def bundle(arguments: list[str]) -> int:
    return call(PYTHON, ROOT / "packaging" / "bundle" / "make.py")


def main() -> int:
    tasks = {task.__name__: task for task in (run, test, check, screens, bench, bundle)}
    name, *arguments = sys.argv[1:] or [""]
    if name not in tasks:
        print(__doc__, file=sys.stderr)
        return 2
    if need := unmet_need():
        sys.exit(f"Necrodesk needs {need}.")
    install(for_development=name in ("test", "check", "bundle"))
    return tasks[name](arguments)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
