"""The Campaign tab's list of games, or how to come by the first."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QWidget

from necrodesk.gui import theme
from necrodesk.gui.hub import STAGE_TABS, Hub
from necrodesk.gui.widgets.basics import STRETCH, Button, Label, Panel, Scroll, row
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.campaign import Result
from necrodesk.model.game import Game
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.report import played_games, voided_game
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import dotted

_FITTED = 60
_EVENING = (
    ("Gangs", "Look over a roster, import or paste one, or print its cards."),
    ("Pre-battle", "Make a challenge. A few steps lead to deployment."),
    ("Battle", "Note what happens. The End phase lists whatever is due."),
    ("Post-game", "Injuries, experience and rewards, filled in from the battle."),
)


def _unfinished(play: Play, game: Game) -> ListRow:
    where = f"Round {game.round}" if game.stage == "battle" else STAGE_TABS[game.stage]
    about = dotted(
        calendar.cycle_name(play, game.cycle) if game.cycle else "",
        game.date,
        game.scenario.name if game.scenario else "",
        f"for {game.stake.name}" if game.stake else "",
    )
    return ListRow(game.id, game.title, about, chips=(Chip(where, "warn"),))


class _Games(RowList):
    """Long names give way evenly, so that the first gang's cannot hide the second's."""

    def __init__(self, rows: list[ListRow]) -> None:
        super().__init__("Games", "two-line")
        self._whole = rows
        self.setMinimumHeight(theme.px(48))
        self.set_rows(rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        metrics, width = QFontMetrics(theme.font(15, True)), self.viewport().width()

        def fitted(game: ListRow) -> ListRow:
            room, names = width - theme.px(24 + 84 * len(game.chips)), game.title.split(" v ")
            if metrics.horizontalAdvance(game.title) <= room:
                return game
            each = (room - theme.px(16) * (len(names) - 1)) // len(names)
            short = (metrics.elidedText(name, Qt.TextElideMode.ElideRight, each) for name in names)
            return replace(game, title=" v ".join(short), help=game.spoken)

        # Measuring thousands would slow the launch. Older games are simply cut at the end.
        self.set_rows([*map(fitted, self._whole[:_FITTED]), *self._whole[_FITTED:]])


def _correcting_buttons(hub: Hub, games: RowList, finished: list[ListRow]) -> list[Button]:
    """A click on a game opens its report, so these ask which game is meant."""

    def choose(title: str, open_it: Callable[[QWidget, Hub, str], None]) -> None:
        from necrodesk.gui.widgets.chooser import Chooser  # Kept out of start-up.

        def pick(chooser: Chooser) -> bool:
            chooser.accept()  # First, so that the next dialog is the one in front.
            open_it(games, hub, chooser.chosen)
            return False

        Chooser(games, None, title, finished, pick).start_at(games.current_id)

    def amend() -> None:
        from necrodesk.gui.amending import opening

        choose("Amend which game?", opening.amend)

    def void() -> None:
        from necrodesk.gui.amending import opening

        choose("Void which game?", opening.void)

    return [Button("Amend…", amend, "quiet"), Button("Void…", void, "quiet")]


def games_panel(hub: Hub, play: Play, results: list[Result]) -> Panel:
    games_open = reversed(play.unfinished_games.values())
    rows = [_unfinished(play, game) for game in games_open if not game.result_is_in]
    for played in played_games(play, results):
        if game := play.unfinished_games.get(played.id):
            played = replace(played, chips=(Chip(STAGE_TABS[game.stage], "warn"),))
        rows.append(played)
    finished = [each for each in rows if each.id not in play.unfinished_games]
    voided = map(hub.desk.game, reversed(play.campaign.voided))
    rows += [voided_game(game) for game in voided if game]
    if not rows:
        steps = (
            part
            for name, text in _EVENING
            for part in (6, Label(name, "strong"), Label(text, "muted", wrap=True))
        )
        return Panel(
            Label("No games yet. How an evening goes", "caption"), Scroll(*steps, STRETCH, gap=2)
        )
    games = _Games(rows)
    games.clicked_row.connect(hub.show_game)
    games.enter_pressed.connect(lambda: hub.show_game(games.current_id))
    correcting = _correcting_buttons(hub, games, finished) if finished else []
    return Panel(row((Label("Games", "caption"), 1), *correcting, gap=4), games)
