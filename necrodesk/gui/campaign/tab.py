"""The campaign: its calendar and what is due, its games, and the pages of its books."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.campaign.charts import CalendarStrip
from necrodesk.gui.campaign.pages import Pages
from necrodesk.gui.hub import STAGE_TABS, Hub, Tab
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    figure,
    holding,
    refill,
    row,
)
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.gui.widgets.wayfinding import more_gangs_needed, record_button, start_a_game
from necrodesk.model.game import Game
from necrodesk.rules.campaign import calendar, running
from necrodesk.rules.play import Play
from necrodesk.sheets import report
from necrodesk.sheets.campaign import whats_due, where_it_stands
from necrodesk.sheets.card import Chip
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted

_HOUSE_MIX = "Modern gangs and battles, with the classic six-step post-game"
_EVENING = (
    ("Gangs", "Look over a roster, import one from YakTribe, or print its cards."),
    ("Pre-battle", "Make a challenge. A few steps lead to deployment."),
    ("Battle", "Note what happens. The End phase lists whatever is due."),
    ("Post-game", "Injuries, experience, income and trading, filled in from the battle."),
)


def _game_row(play: Play, game: Game) -> ListRow:
    where = f"Round {game.round}" if game.stage == "battle" else STAGE_TABS[game.stage]
    about = dotted(
        calendar.cycle_name(play, game.cycle) if game.cycle else "",
        game.date,
        game.scenario.name if game.scenario else "",
        f"for {game.stake.name}" if game.stake else "",
    )
    return ListRow(game.id, game.title, about, chips=(Chip(where, "warn"),))


class CampaignTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._header, self._side, self._pages = row(gap=24), column(gap=GAP), Pages(hub)
        self._empty = more_gangs_needed(hub, "No gangs yet")
        self._body = holding(row((self._pages, 5), (self._side, 3), gap=GAP))
        self.setLayout(
            column(Panel(self._header), (self._body, 1), (self._empty, 1), margin=GAP, gap=GAP)
        )

    def _games(self, rows: list[ListRow]) -> Panel:
        if not rows:
            steps = (
                p
                for name, text in _EVENING
                for p in (6, Label(name, "strong"), Label(text, "muted", wrap=True))
            )
            return Panel(
                Label("No games yet. How an evening goes", "caption"),
                Scroll(*steps, STRETCH, gap=2),
            )
        games = RowList("Games", "two-line")
        games.set_rows(rows)
        games.clicked_row.connect(self.hub.show_game)
        games.enter_pressed.connect(lambda: self.hub.show_game(games.current_id))
        return Panel(Label("Games", "caption"), games)

    def _arbitrate(self, button: Button) -> None:
        from necrodesk.gui.campaign import arbitrator  # Kept out of start-up.

        pop_up(button, arbitrator.menu(self, self.hub))

    def _onward(self, play: Play) -> Button | None:
        if play.campaign.over:
            return None
        if running.is_last(play):
            return Button("Award the Triumphs", lambda: self.hub.do(At(), running.end_campaign))
        name = calendar.cycle_name(play, calendar.now(play) + 1).lower()
        return Button(
            f"Begin {name}",
            lambda: self.hub.do(At(), running.next_cycle, date.today().isoformat()),
            "primary" if calendar.plays_seven_step(play) and not calendar.now(play) else "",
        )

    def _calendar(self, play: Play, below: list[Part]) -> Panel:
        phases, present = [each.name for each in calendar.plan(play)], calendar.now(play)
        strip = CalendarStrip(phases, present + play.campaign.over) if any(phases) else None
        return Panel(Name(where_it_stands(play) or "No cycles", "heading"), strip, *below)

    def _show_errands(self, play: Play) -> QWidget | None:
        from necrodesk.gui.gangs.errands import errand_panel  # Both are kept out of start-up.
        from necrodesk.rules import agenda

        if not (waiting := agenda.due(play)):
            return None
        gang = play.gangs.get(waiting[0].heading.gang_id)
        whose = dotted(gang.name if gang else "", f"{len(waiting)} to settle")
        prompt = errand_panel(self.hub, At(), waiting)
        below: list[Part] = [Name(whose, "strong"), (Scroll(prompt, STRETCH), 1)]
        refill(self._side, (self._calendar(play, below), 1))
        return prompt

    def _show_side(self, play: Play, finished: list[ListRow]) -> QWidget | None:
        """Returns what should have the keyboard, if anything must come before a game."""
        if play.work.queue and (prompt := self._show_errands(play)):
            return prompt
        due = (Label(line, "cell", wrap=True) for line in whats_due(play))
        joining = None
        if running.newcomers(play):
            joining = Button("Bring them in", lambda: self.hub.do(At(), running.bring_in))
        onward = self._onward(play)
        top = self._calendar(play, [*due, row(onward, joining, STRETCH)])
        playing = (_game_row(play, game) for game in reversed(play.unfinished_games.values()))
        refill(self._side, top, (self._games([*playing, *finished]), 1))
        return onward if onward and onward.property("kind") == "primary" else None

    def refresh(self) -> None:
        self.setFocus()  # Holds the keyboard while the widget that had it is replaced.
        play, results = self.hub.desk.look(), self.hub.desk.results()
        campaign, finished = play.campaign, report.finished_games(results)
        about = dotted(campaign.system_name, _HOUSE_MIX * (campaign.system_name == "House mix"))
        start = Button("Start a game", partial(start_a_game, self.hub), "primary")
        menu: Button = Button("Arbitrator…", lambda: self._arbitrate(menu))
        refill(
            self._header,
            (column(Name(campaign.name, "title"), Name(about, "small"), gap=0), 1),
            figure("Gangs", str(len(calendar.contenders(play)))),
            figure("Games", str(len(finished))),
            row(menu, Button("Print bulletin…", self.print_cards), record_button(self.hub), start),
        )
        self._body.setVisible(bool(play.gangs))
        self._empty.setVisible(not play.gangs)
        prompt = None
        if play.gangs:
            self._pages.show_campaign(results)
            prompt = self._show_side(play, finished)
        if play.gangs:
            QWidget.setTabOrder(start, self._pages.bar)
        (prompt or start).setFocus()
