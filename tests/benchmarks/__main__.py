"""Measures each row beside its baseline, and prints the ratios. Exits with 1 if any is over."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.leagues import Leagues
from tests.benchmarks.processes import prepare_environment
from tests.benchmarks.rows import ROWS


def main() -> int:
    parser = argparse.ArgumentParser(prog="tasks.py bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row called {unknown[0]}. The rows are {', '.join(ROWS)}")
    # Not in the system's temporary folder: that may be memory, where a commit costs nothing.
    build = Path(__file__).resolve().parents[2] / "build"
    build.mkdir(exist_ok=True)
    over = False
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        prepare_environment(Path(folder))
        leagues = Leagues(Path(folder))
        print(
            f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPUs, "
            f"Python {platform.python_version()}, "
            f"Qt platform {os.environ['QT_QPA_PLATFORM'].partition(':')[0]}\n"
        )
        print(f"{'Row':<12}{'Measured':>13}{'Baseline':>13}{'Ratio':>8}{'Budget':>8}")
        for name in names:
            measure, budget = ROWS[name]
            found = measure(leagues)
            ratio = found.subject / found.baseline
            over |= ratio > budget
            print(
                f"{name:<12}{found.subject:>9.1f} {found.unit:<3}{found.baseline:>9.1f} "
                f"{found.unit:<3}{ratio:>7.2f}x{budget:>7.1f}x  "
                f"{'OVER ' if ratio > budget else 'holds'}  {found.note}".rstrip(),
                flush=True,
            )
    return int(over)


if __name__ == "__main__":
    sys.exit(main())
