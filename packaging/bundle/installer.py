"""Wraps the Windows bundle in an installer, with NSIS.

NSIS also runs on Linux: python3 packaging/bundle/installer.py FOLDER [OPTIONS FOR NSIS]
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent


def _makensis() -> str | None:
    """NSIS's own installer does not put it on the path."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    return shutil.which("makensis") or shutil.which(usual)


def build(folder: Path, *options: str) -> None:
    """The installer is put beside the folder."""
    makensis = _makensis()
    if makensis is None:
        sys.exit("The installer was not built. Install NSIS 3 from https://nsis.sourceforge.io/")
    project = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text("utf-8"))
    version = project["project"]["version"]
    output = folder.parent / f"necrodesk-{version}-setup.exe"
    defined = (f"-DVERSION={version}", f"-DFOLDER={folder}", f"-DOUTPUT={output}")
    if subprocess.call([makensis, "-V2", "-WX", *defined, *options, HERE / "installer.nsi"]):
        sys.exit("The installer was not built; the reason is above.")
    print(f"{output} is ready: {output.stat().st_size / 2**20:.0f} MiB.")


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve(), *sys.argv[2:])
