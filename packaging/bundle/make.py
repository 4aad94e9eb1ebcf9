"""Builds the sdist, the wheel, the folder that runs with no Python and Windows' installer."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import installer
import trial

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DIST, WORK = ROOT / "dist", ROOT / "build" / "bundle"
FOLDER = DIST / "necrodesk"


def call(*command: object) -> None:
    if subprocess.call([str(part) for part in command], cwd=WORK):
        sys.exit("The bundle was not built; the reason is above.")


def build_wheel() -> Path:
    """From the sdist, which shows that the sdist is whole."""
    call(sys.executable, "-m", "build", "--quiet", "--no-isolation", "--outdir", WORK, ROOT)
    shutil.copy(next(WORK.glob("*.tar.gz")), DIST)
    return Path(shutil.copy(next(WORK.glob("*.whl")), DIST))


def install_alone(wheel: Path) -> Path:
    """PyInstaller misses the data of an editable install, and takes in any tool lying about."""
    venv.create(WORK / "venv", symlinks=os.name != "nt")
    python = WORK / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip = (sys.executable, "-m", "pip", "--python", python, "--disable-pip-version-check")
    pins = HERE.parent / "constraints.txt"
    call(*pip, "install", "--quiet", "--no-compile", "-c", pins, wheel, "pyinstaller")
    return python


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    for folder in (WORK, DIST):
        folder.mkdir(parents=True, exist_ok=True)
    print("Building the sdist and the wheel", flush=True)
    wheel = build_wheel()
    print("Installing the wheel into an empty environment. This uses the network.", flush=True)
    python = install_alone(wheel)
    print("Freezing it", flush=True)
    options = ("--noconfirm", "--log-level", "WARN", "--distpath", DIST, "--workpath", WORK)
    call(python, "-m", "PyInstaller", *options, HERE / "necrodesk.spec")
    if sys.platform == "linux":
        for name in ("necrodesk.desktop", "necrodesk-mime.xml", "add-to-menu.sh"):
            shutil.copy(HERE / name, FOLDER)
        shutil.copy(ROOT / "resources" / "icon.svg", FOLDER / "necrodesk.svg")
        # A Python built from source carries some 20 MiB of debugging symbols.
        pythons = (*FOLDER.glob("*/libpython*"), *FOLDER.glob("*/*/lib-dynload/*.so"))
        call("strip", "--strip-debug", *pythons)
    print("Trying it", flush=True)
    trial.try_out(FOLDER / ("necrodesk.exe" if os.name == "nt" else "necrodesk"))
    size = sum(path.lstat().st_size for path in FOLDER.rglob("*") if not path.is_dir())
    print(f"{FOLDER} is ready: {size / 2**20:.0f} MiB. The wheel and the sdist are beside it.")
    if sys.platform == "win32":
        installer.build(FOLDER)


if __name__ == "__main__":
    main()
