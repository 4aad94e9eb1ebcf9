"""How every widget reaches the desk, and hears back."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Change, Desk, home
from necrodesk.errors import Refused
from necrodesk.gui.widgets.keeping import keeping_entries
from necrodesk.model.game import Game, Stage
from necrodesk.rules.engine.play import Play

P = ParamSpec("P")

CAMPAIGN, GANGS, PREBATTLE, BATTLE, POSTGAME, RULES = TABS = (
    "Campaign",
    "Gangs",
    "Pre-battle",
    "Battle",
    "Post-game",
    "Rules",
)
STAGE_TABS: dict[Stage, str] = {
    "prebattle": PREBATTLE,
    "battle": BATTLE,
    "postgame": POSTGAME,
    "finished": POSTGAME,
}


def explain(error: Exception) -> str:
    if isinstance(error, Refused):
        return str(error)
    return f"That action was rolled back. {home.report_fault(error)}"


class Hub(QObject):
    changed = Signal(Change)
    failed = Signal(str)
    failure_seen = Signal(str)  # in a dialog that has now closed
    reported = Signal(str)  # for the status line, though nothing has changed
    tab_wanted = Signal(str)
    import_wanted = Signal()
    export_wanted = Signal(str)  # a gang's id, "standings" or "games"
    gang_wanted = Signal()  # a new one
    printing_wanted = Signal()
    dice_switch_wanted = Signal()  # between our own dice and the app's

    def __init__(self, desk: Desk, parent: QObject, own_dice: bool = False) -> None:
        """With `own_dice` the players roll and draw for themselves, so Enter never does."""
        super().__init__(parent)
        self.desk = desk
        self.own_dice = own_dice

    def attempt(self, action: Callable[[], Change]) -> Change | None:
        """Whatever goes wrong, nothing is saved, the player is told and the window lives on."""
        books = self.desk.books
        try:
            change = action()
        except Exception as error:
            if self.desk.books is not books:
                self.changed.emit(Change("", "Loaded again"))
            self.failed.emit(explain(error))
            return None
        if change.game:
            self.desk.remember("game", change.game)
        self.announce(change)
        return change

    def announce(self, change: Change) -> None:
        self.changed.emit(change)
        if change.warning:
            self.failed.emit(change.warning)

    def report(self, message: str, warning: str = "") -> None:
        self.reported.emit(message)
        if warning:
            self.failed.emit(warning)

    def do(
        self, at: At, rule: Callable[Concatenate[Play, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> Change | None:
        return self.attempt(lambda: self.desk.do(at, rule, *args, **kwargs))

    def game_on(self, tab: str) -> Game | None:
        """The game last touched if it belongs on this tab, or else the newest that does."""
        games = (
            self.desk.game(self.desk.recall("game")),
            *reversed(self.desk.books.games.values()),
        )
        return next((game for game in games if game and STAGE_TABS[game.stage] == tab), None)

    def show_closing_steps(self, gang_id: str) -> None:
        """Opens the wizard in which a gang closes a cycle."""
        self.desk.remember("gang", gang_id)
        self.desk.remember("closing", gang_id)
        self.tab_wanted.emit(GANGS)

    def show_game(self, game_id: str) -> None:
        game = self.desk.game(game_id)
        if game:
            self.desk.remember("game", game_id)
            self.tab_wanted.emit(STAGE_TABS[game.stage])


class Tab(QWidget):
    """Shows values and sends actions. It is built on first use, and refreshed whenever shown."""

    subject = ""  # What it is about, if a refresh can change that. See widgets/keeping.py.

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub

    def refresh(self) -> None:
        """Shows the campaign as it is now. It may build every widget anew."""
        raise NotImplementedError

    def refresh_keeping_entries(self) -> None:
        with keeping_entries(self):
            self.refresh()

    def start_search(self) -> None:
        """For a tab with a search box."""

    def print_cards(self) -> None:
        """Ctrl+P. A tab overrides this to open on what it has in view."""
        self.hub.printing_wanted.emit()
