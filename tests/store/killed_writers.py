"""Kills a writer at a random moment, again and again, and reports what the file then holds.

Usage: killed_writers.py CAMPAIGN KILLS. Writers are forked, so that each starts at once.
"""

import json
import os
import signal
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import sqlite_utils  # noqa: F401  (as for the rules below)

from necrodesk.desk import At, Desk
from necrodesk.rules.engine import waiting_work  # noqa: F401  (or writers die while importing it)


def deal(play):
    """Changes two documents, so that half an action would show."""
    payer, payee = list(play.gangs)[:2]
    play.pay_in(payer, -1, "Dealt")
    play.pay_in(payee, 1, "Dealt")
    return f"Deal {play.gangs[payee].credits}"


def write_until_killed(path, reports):
    desk = Desk.open(path)
    os.write(reports, b"!")
    while True:
        desk.do(At(), deal)
        os.write(reports, b".")


def kill_one(path, random):
    listening, reports = os.pipe()
    writer = os.fork()
    if not writer:
        try:
            write_until_killed(path, reports)
        finally:
            os._exit(1)
    os.close(reports)
    with os.fdopen(listening, "rb") as heard:
        heard.read(1)
        time.sleep(random.uniform(0, 0.03))
        os.kill(writer, signal.SIGKILL)
        killed = os.WIFSIGNALED(os.waitpid(writer, 0)[1])
        return {"killed": killed, "reported": len(heard.read())}


def holds(path):
    with closing(Desk.open(path)) as desk:
        payer, payee = list(desk.books.gangs.values())[:2]
        return {
            "payer": payer.credits,
            "payee": payee.credits,
            "lines": len(desk.history(10**6, containing="Dealt")),
            "undo": desk.undo_label,
        }


def main():
    path, random = Path(sys.argv[1]), Random(8)
    print(json.dumps(holds(path)))
    for _ in range(int(sys.argv[2])):
        sys.stdout.flush()
        kill = kill_one(path, random) | {"mid_write": Path(f"{path}-journal").exists()}
        print(json.dumps(kill | holds(path)))


if __name__ == "__main__":
    main()
