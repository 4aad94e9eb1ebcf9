"""Runs a bundle's program, to find what PyInstaller left out because it is loaded only on use.

python3 packaging/bundle/trial.py PROGRAM
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_GANG_PAGE = """<!doctype html><html><body><table>
<tr><th>Name</th><th>Type</th><th>Cost</th></tr>
<tr><td>Pell</td><td>Gang Sister</td><td>50</td></tr>
</table></body></html>"""


def try_out(program: Path) -> None:
    with TemporaryDirectory() as folder:

        def run(*arguments: str) -> str:
            done = subprocess.run(
                [program, *arguments],
                cwd=folder,
                env=os.environ | {"NECRODESK_HOME": folder},
                capture_output=True,
                encoding="utf-8",
            )
            if done.returncode:
                sys.exit(f"The bundle failed at `necrodesk {' '.join(arguments)}`: {done.stderr}")
            return done.stdout

        for edition, contents in json.loads(run("rules", "--json")).items():
            for system in contents["systems"]:
                name = f"{edition} {system['id']}"
                print(f"  {name}", flush=True)
                run("new", name, "--edition", edition, "--system", system["id"])
                run("share", name, "-o", name + " pages")
        Path(folder, "gang.html").write_text(_GANG_PAGE, "utf-8")
        run("sample", "sample")
        run("import", "sample", "gang.html")
        run("share", "sample", "-o", "pages")
        run("print", "sample", "--all-gangs", "-o", "cards.pdf")
        gang = json.loads(run("gangs", "sample", "--json"))[0]["name"]
        run("export", "sample", "--gang", gang, "-o", "gang.xlsx")
        run("check", "gang.xlsx")


if __name__ == "__main__":
    try_out(Path(sys.argv[1]).resolve())
