"""Standings and games."""

from functools import partial

from necrodesk.gui.hub import GANGS, STAGE_TABS, Hub, Tab
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    column,
    figure,
    refill,
    row,
)
from necrodesk.gui.widgets.row_list import Cell, RowList, RowTable
from necrodesk.gui.widgets.wayfinding import more_gangs_needed, record_button, start_a_game
from necrodesk.model.game import Game
from necrodesk.sheets import report
from necrodesk.sheets.card import Chip
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted

_LATEST = 40
_HOUSE_MIX = "Modern gangs and battles, with the classic six-step post-game"
_EVENING = (
    ("Gangs", "Look over a roster, import one from YakTribe, or print its cards."),
    ("Pre-battle", "Make a challenge. Eight steps lead to deployment."),
    ("Battle", "Note what happens. The End phase lists whatever is due."),
    ("Post-game", "Injuries, experience, income and trading, filled in from the battle."),
)


def _game_row(game: Game) -> ListRow:
    where = f"Round {game.round}" if game.stage == "battle" else STAGE_TABS[game.stage]
    about = dotted(game.date, game.scenario.name if game.scenario else "")
    return ListRow(game.id, game.title, about, chips=(Chip(where, "warn"),))


class CampaignTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._page = column(margin=GAP, gap=GAP)
        self.setLayout(self._page)

    def _show_gang(self, gang_id: str) -> None:
        self.hub.desk.remember("gang", gang_id)
        self.hub.tab_wanted.emit(GANGS)

    def _games(self, rows: list[ListRow]) -> Panel:
        if not rows:
            steps = (
                p
                for name, text in _EVENING
                for p in (6, Label(name, "strong"), Label(text, "muted", wrap=True))
            )
            return Panel(
                Label("No games yet. How an evening goes", "caption"), *steps, STRETCH, gap=2
            )
        games = RowList("Games", "two-line")
        games.set_rows(rows)
        games.clicked_row.connect(self.hub.show_game)
        games.enter_pressed.connect(lambda: self.hub.show_game(games.current_id))
        return Panel(Label("Games", "caption"), games)

    def refresh(self) -> None:
        desk = self.hub.desk
        play, results = desk.look(), desk.results()
        campaign, finished = play.campaign, report.finished_games(results)
        about = dotted(
            campaign.system_name, _HOUSE_MIX if campaign.system_name == "House mix" else ""
        )
        start = Button("Start a game", partial(start_a_game, self.hub), "primary")
        header = row(
            (column(Name(campaign.name, "title"), Name(about, "small"), gap=0), 1),
            figure("Gangs", str(len(play.gangs))),
            figure("Games", str(len(finished))),
            row(Button("Print bulletin…", self.print_cards), record_button(self.hub), start),
            gap=24,
        )
        body: Part
        if play.gangs:
            table = RowTable("Standings", "Gang", dict.fromkeys(report.STANDINGS_COLUMNS, 58))
            table.set_lines(
                [
                    (g, [Cell(f"{n:,}") for n in cells])
                    for g, cells in report.standings(play, results)
                ]
            )
            table.clicked.connect(lambda index: self._show_gang(table.lines[index.row()][0].id))
            games = [*map(_game_row, reversed(desk.books.games.values())), *finished]
            latest = RowList("Latest", "compact")
            latest.set_rows(report.history_rows(desk.history(_LATEST)))
            standings = Panel(Label("Standings", "caption"), table)
            left = column((standings, 1), (Panel(Label("Latest", "caption"), latest), 1), gap=GAP)
            body = (row((left, 3), (self._games(games), 2), gap=GAP), 1)
        else:
            body = (more_gangs_needed(self.hub, "No gangs yet"), 1)
        refill(self._page, Panel(header), body)
        start.setFocus()
