"""Starting the app, or the bare window, as a process of its own."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

_PROBE = Path(__file__).with_name("probe.py")


def prepare_environment(folder: Path) -> None:
    os.environ["NECRODESK_HOME"] = str(folder / "home")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed app is not compiled anew.
    if os.environ.get("QT_QPA_PLATFORM", "offscreen") == "offscreen":
        # Its usual screen is too small for the window.
        screens = folder / "screens.json"
        screens.write_text(json.dumps({"screens": [{"width": 1920, "height": 1080}]}))
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={os.path.relpath(screens)}"
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"  # It has no window manager.


class Running:
    """A window that has answered for the first time. Times are in milliseconds."""

    def __init__(self, process: subprocess.Popen[str], started: float) -> None:
        self._process = process
        self._hear()
        self.painted = (perf_counter() - started) * 1000
        self._hear()
        self.usable = (perf_counter() - started) * 1000

    def _hear(self) -> str:
        assert self._process.stdout
        if line := self._process.stdout.readline():
            return line
        raise RuntimeError("The window ended before it had answered.")

    def ask(self, errand: str) -> float:
        print(errand, file=self._process.stdin, flush=True)
        return float(self._hear())


@contextmanager
def launched(campaign: Path | None, on_a_copy: bool = True) -> Iterator[Running]:
    """The campaign has no backup yet, as after any play. With none, it is the bare window."""
    with tempfile.TemporaryDirectory(dir=Path(os.environ["NECRODESK_HOME"]).parent) as home:
        if campaign and on_a_copy:
            campaign = Path(shutil.copy(campaign, home))
            with campaign.open("r+b") as written:
                os.fsync(written.fileno())  # Or the app's first commit would pay for it.
        if campaign:
            Path(home, "settings.json").write_text(json.dumps({"campaign": str(campaign)}))
        command = [sys.executable, str(_PROBE), *([] if campaign else ["bare"])]
        variables, pipe = os.environ | {"NECRODESK_HOME": home}, subprocess.PIPE
        started = perf_counter()
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=variables) as child:
            try:
                yield Running(child, started)
            finally:
                child.kill()
