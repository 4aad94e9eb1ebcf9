"""The round tracker."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.battle.attack import AttackPanel
from necrodesk.gui.battle.checklist import Checklist
from necrodesk.gui.battle.crew_panel import CrewPanel
from necrodesk.gui.battle.fighter_bar import FighterBar
from necrodesk.gui.battle.header import Header
from necrodesk.gui.battle.picking import Picking
from necrodesk.gui.empty_pages import no_game_here
from necrodesk.gui.hub import BATTLE, Hub, Tab
from necrodesk.gui.printing.opening import open_printing
from necrodesk.gui.widgets.basics import (
    GAP,
    Button,
    Name,
    Panel,
    add,
    column,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.fields import tiled
from necrodesk.model.game import BYSTANDERS, Game
from necrodesk.rules.common.battle import rounds
from necrodesk.rules.common.prebattle.copies import edited_since, refresh_copies
from necrodesk.rules.engine import sequence
from necrodesk.words import listed


def _forces(game: Game) -> list[str]:
    forces = [side.gang_id for side in game.sides]
    if game.force(BYSTANDERS):
        forces.append(BYSTANDERS)
    return forces


class Tracker(QWidget):
    """Built once for a game. After that its rows are updated in place."""

    def __init__(self, hub: Hub, game: Game) -> None:
        super().__init__()
        self._hub = hub
        self.at = At(game.id)
        self.forces = _forces(game)
        play = hub.desk.look(self.at)
        self._crews = [
            CrewPanel(hub, self.at, play, each, len(self.forces)) for each in self.forces
        ]
        self._bar = FighterBar(hub, self.at)
        self._checklist = Checklist(hub, self.at)
        self._attack = AttackPanel(hub, self.at)
        self._picking = Picking(hub, self.at, self._crews, self._bar, self._attack, self._checklist)
        self._header = Header(hub, self.at)
        self._checklist.setFixedWidth(theme.roomier(310 if len(self.forces) < 4 else 290))
        crews = tiled(self._crews, abreast=5)
        self._edited = Name("", "cell")
        again = Button("Use the new cards", lambda: hub.do(self.at, refresh_copies), "bar")
        self._edit_notice = Panel(row((self._edited, 1), again), kind="note", margin=2)
        left = column(self._header, self._edit_notice, (crews, 1), gap=GAP)
        top = row((left, 1), self._checklist, gap=GAP)
        page = column((top, 1), gap=GAP)
        # Large text needs the window's whole width to keep the bar low, and the crews in view.
        add(page if theme.is_large() else left, self._bar)
        add(page, self._attack)
        self.setLayout(page)
        shortcut(self, "Left", partial(self._picking.step_sideways, -1))
        shortcut(self, "Right", partial(self._picking.step_sideways, 1))

    def event(self, event: QEvent) -> bool:
        """While an attack is being set up, Esc leaves it, whatever else has that key."""
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and self._attack.draft and not self._attack.draft.waiting:
            if event.type() == QEvent.Type.KeyPress:
                self._attack.close_draft()
            event.accept()
            return True
        return super().event(event)

    def refresh(self) -> None:
        play = self._hub.desk.look(self.at)
        phase = sequence.current_step(play).phase
        self._header.show_round(play)
        edited = listed(model.name for model in edited_since(play))
        self._edited.setText(f"Changed on the roster since the battle began: {edited}.")
        self._edit_notice.setVisible(bool(edited))
        for crew in self._crews:
            crew.show_crew(play)
        self._picking.refresh(play)
        self._checklist.show_agenda(play)
        is_picking = phase == rounds.ACTION or self._picking.aiming
        in_action = self._picking.crew_in_hand.models if is_picking else None
        (self._checklist.prompt or in_action or self._checklist.onward).setFocus()


class BattleTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._tracker: Tracker | None = None
        self._page = column(margin=GAP)
        self.setLayout(self._page)

    def refresh(self) -> None:
        game = self.hub.game_on(BATTLE)
        self.subject = game.id if game else ""
        if game is None:
            self._tracker = None
            empty = no_game_here(self.hub, "No battle is being fought")
            refill(self._page, empty)
            empty.setFocus()
            return
        if self._tracker is None or (self._tracker.at.game, self._tracker.forces) != (
            game.id,
            _forces(game),
        ):
            self._tracker = Tracker(self.hub, game)
            refill(self._page, self._tracker)
        self._tracker.refresh()

    def print_cards(self) -> None:
        if self._tracker:
            open_printing(self, self.hub, self._tracker.at)
        else:
            super().print_cards()
