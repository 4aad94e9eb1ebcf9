"""What the probe can do inside a running window. Each errand returns a figure.

Imports stand inside the errands, so that the bare window's memory does not count them.
"""

import os
import sys
from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow


def _settle() -> None:
    """A new layout asks for its paint only on the next turn."""
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()


class _PaintCounter(QObject):
    paints = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False


class Errands:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        sys.excepthook = self._give_up  # The app would show the fault and carry on.

    @staticmethod
    def _give_up(*fault: object) -> None:
        sys.__excepthook__(*fault)
        os._exit(1)

    def peak_memory(self) -> float:
        """In MiB."""
        if sys.platform == "linux":  # where ru_maxrss starts from the parent's figure
            with open("/proc/self/status") as status:  # noqa: PTH123
                return next(int(s.split()[1]) for s in status if s.startswith("VmHWM")) / 2**10
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20

    def visit_every_tab(self) -> int:
        from necrodesk.gui.hub import TABS

        for tab in TABS:
            self._window.workspace.show_tab(tab)
            _settle()
        return len(TABS)

    def show_campaign_tab(self) -> float:
        """From another tab. The commit that remembers the tab is part of it."""
        from necrodesk.gui.hub import CAMPAIGN, GANGS

        self._window.workspace.show_tab(GANGS)
        _settle()
        started = perf_counter()
        self._window.workspace.show_tab(CAMPAIGN)
        _settle()
        return (perf_counter() - started) * 1000

    def slowest_click_of_the_post_game(self) -> float:
        """On each page it answers one question, rolls the remaining ones, and goes on."""
        from functools import partial
        from random import Random

        from necrodesk.desk import At
        from necrodesk.gui.hub import POSTGAME
        from necrodesk.model.asks import Answer
        from necrodesk.rules.engine import agenda

        hub = self._window.workspace.hub
        desk, at = hub.desk, At(hub.game_on(POSTGAME).id)
        desk.random = Random(0)
        slowest, answered_in = 0.0, ""
        while game := desk.books.games.get(at.game):
            waiting = agenda.due(desk.look(at))
            if not waiting:
                click = partial(hub.do, at, agenda.next_step)
            elif game.step == answered_in and agenda.can_be_rolled(waiting[0]):
                click = partial(hub.attempt, partial(desk.roll_the_rest, at, False))
            else:
                first, answered_in = waiting[0], game.step
                given = desk.decide(at, first) or Answer(picks=(first.ask.open_ids[0],))
                click = partial(hub.do, at, agenda.answer, first.ticket, given)
            revision, started = desk.revision, perf_counter()
            click()
            _settle()
            slowest = max(slowest, perf_counter() - started)
            if desk.revision == revision:
                raise RuntimeError(f"A click in the step {game.step} was not saved.")
        return slowest * 1000

    def pause(self) -> int:
        """For two seconds the window is idle, as while a player finds the fighter to click."""
        loop = QEventLoop()
        QTimer.singleShot(2000, loop.quit)
        return loop.exec()

    def show_tracker(self) -> int:
        import sqlite3

        from necrodesk.gui.hub import BATTLE

        self._window.workspace.show_tab(BATTLE)
        _settle()
        self._actions = self._noting()
        self._yardstick = sqlite3.connect(self._window.desk.path.with_name("yardstick"))
        self._yardstick.executescript(
            "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
            "CREATE TABLE one (n); INSERT INTO one VALUES (0)"
        )
        return 0

    def open_tracker(self) -> int:
        """Says how many widgets an action repaints."""
        self.show_tracker()
        counter = _PaintCounter()
        QApplication.instance().installEventFilter(counter)
        self.action()
        QApplication.instance().removeEventFilter(counter)
        return counter.paints

    def _noting(self) -> Iterator[None]:
        """Each note is taken back by the next, so the round never ends."""
        from necrodesk.desk import At
        from necrodesk.gui.hub import BATTLE
        from necrodesk.rules.common.battle import commands

        hub = self._window.workspace.hub
        game = hub.game_on(BATTLE)
        ready = [model for model in game.models.values() if model.ready]
        while ready:
            for model in ready:
                for rule, *details in (
                    (commands.activate,),
                    (commands.activate,),
                    (commands.set_status, "pinned"),
                    (commands.set_status, "active"),
                    (commands.flesh_wound,),
                    (commands.heal, True),
                ):
                    revision = hub.desk.revision
                    hub.do(At(game.id), rule, model.id, *details)
                    if hub.desk.revision != revision + 1:
                        raise RuntimeError(f"{rule.__name__} on {model.name} was not saved.")
                    yield

    def action(self) -> float:
        started = perf_counter()
        next(self._actions)
        _settle()
        return (perf_counter() - started) * 1000

    def begin_attack(self) -> int:
        """Says how many targets there are to pick from."""
        from itertools import cycle

        from necrodesk.gui.battle.crew_panel import CrewList
        from necrodesk.gui.battle.fighter_bar import FighterBar

        ours, theirs = self._window.findChildren(CrewList)[:2]
        ours.choose(ours.rows[0].id)
        self._window.findChild(FighterBar).attack_wanted.emit()
        _settle()
        self._enemies = theirs
        self._targets = cycle([each.id for each in theirs.rows if not each.dim])
        return len(theirs.rows)

    def show_attack(self) -> float:
        """From the click on a target until its numbers are painted."""
        started = perf_counter()
        self._enemies.clicked_row.emit(next(self._targets))
        _settle()
        return (perf_counter() - started) * 1000

    def show_odds(self) -> float:
        from necrodesk.gui.battle.attack import AttackPanel

        panel = self._window.findChild(AttackPanel)
        self.show_attack()
        if not panel.shown.columns:
            raise RuntimeError("The attack shows no numbers.")
        started = perf_counter()
        panel.show_odds()
        _settle()
        return (perf_counter() - started) * 1000

    def commit_and_repaint(self) -> float:
        started = perf_counter()
        with self._yardstick:
            self._yardstick.execute("UPDATE one SET n = n + 1")
        self._window.repaint()
        _settle()
        return (perf_counter() - started) * 1000
