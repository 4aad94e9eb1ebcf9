"""The left of the Campaign tab: standings, Territories, Captives, fighters, ledgers and more."""

import json
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QTabBar

from necrodesk.gui.campaign.charts import LineChart
from necrodesk.gui.campaign.listing import list_or_note
from necrodesk.gui.hub import GANGS, Hub
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Panel,
    Part,
    add,
    column,
    refill,
    row,
)
from necrodesk.gui.widgets.entries import HasView
from necrodesk.gui.widgets.fields import DropDown
from necrodesk.gui.widgets.row_table import Cell, RowTable
from necrodesk.model.campaign import Result
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.calendar_features import calendar_features
from necrodesk.rules.common.campaign.triumphs import has_benefits
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import campaign, report
from necrodesk.words import counted

K = TypeVar("K")

_LATEST = 200
_CHARTED = 8  # from the top of the standings: there are as many colours
_NARROW, _WIDE = 54, 76
_GUESTS = "Guests"
_CHARTS = {"rating": "Rating over time", "wealth": "Wealth over time"}


class Pages(Panel, HasView):
    def __init__(self, hub: Hub) -> None:
        super().__init__(margin=10)
        self._hub, self.bar, self._page = hub, QTabBar(), column()
        self._chosen: dict[str, object] = {}
        self._results: list[Result] = []
        self._pages: dict[str, Callable[[Play], list[Part]]] = {
            "Standings": self._standings,
            "Map": self._map,
            "Territories": self._territories,
            "Settlements": self._settlements,
            "Captives": self._captives,
            "Fighters": self._fighters,
            "Ledgers": self._ledgers,
            _GUESTS: self._guests,
            "Triumphs": self._triumphs,
            "Latest": self._latest,
            "Settings": self._settings,
        }
        self.bar.setProperty("kind", "inner")
        self.bar.setAccessibleName("Campaign pages")
        self.bar.setExpanding(False)
        for name in self._pages:
            self.bar.addTab(name)
        self.bar.currentChanged.connect(self._show)
        add(self.body, self.bar, (self._page, 1))

    def show_campaign(self, results: list[Result]) -> None:
        self._results = results
        system, names = system_of(self._hub.desk.look()), list(self._pages)
        play = self._hub.desk.look()
        has_roads = any(each.roads(play) for each in calendar_features(play))
        self.bar.setTabVisible(names.index("Map"), has_roads)
        has_settlements = calendar.has_settlements(self._hub.desk.look())
        self.bar.setTabVisible(names.index("Territories"), not has_settlements)
        self.bar.setTabVisible(names.index("Settlements"), has_settlements)
        self.bar.setTabVisible(names.index("Triumphs"), bool(system.calendar.triumphs))
        self.bar.setTabVisible(names.index("Settings"), bool(system.settings))
        self.bar.setTabText(names.index("Territories"), system.holdings.many)
        self._show()

    def view(self) -> str:
        """The choices in the drop-down lists, even on pages that are out of sight."""
        return json.dumps(self._chosen)

    def show_view(self, view: str) -> None:
        self._chosen = json.loads(view)
        self._show()

    def _show(self) -> None:
        page = list(self._pages.values())[self.bar.currentIndex()]
        refill(self._page, *page(self._hub.desk.look()))

    def _choose(self, name: str, key: object) -> None:
        self._chosen[name] = key
        self._show()
        for box in self.findChildren(DropDown):
            if box.accessibleName() == name and not box.isHidden():
                box.setFocus()

    def _drop_down(self, name: str, labels: dict[K, str]) -> DropDown[K]:
        """It keeps its choice when the page is drawn again."""
        box = DropDown(name, labels, next((k for k in labels if k == self._chosen.get(name)), None))
        box.setMinimumContentsLength(min(30, max(map(len, labels.values()), default=0)))
        box.currentIndexChanged.connect(lambda: self._choose(name, box.key))
        return box

    def _show_gang(self, gang_id: str) -> None:
        if self._hub.desk.books.gangs[gang_id].guest:
            self.bar.setCurrentIndex(list(self._pages).index(_GUESTS))
        else:
            self._hub.desk.remember("gang", gang_id)
            self._hub.tab_wanted.emit(GANGS)

    def _standings(self, play: Play) -> list[Part]:
        columns = dict(
            enumerate(map(system_of(play).holdings.worded, report.standings_columns(play)), 1)
        )
        order = self._drop_down("Sort by", {0: "Place", **columns})
        chart = self._drop_down("Chart", _CHARTS)
        lines = report.standings(play, self._results)
        if order.key:
            lines.sort(key=lambda line: -line[1][order.key - 1])
        widths = {
            name + (" ↓" if place == order.key else ""): _WIDE
            if len(name) > len("Played")
            else _NARROW
            for place, name in columns.items()
        }
        table = RowTable("Standings", "Gang", widths, spare=("Played", "Drew", "Lost"))
        table.set_lines([(gang, [Cell(f"{n:,}") for n in cells]) for gang, cells in lines])
        table.horizontalHeader().setSectionsClickable(True)
        table.horizontalHeader().sectionClicked.connect(order.setCurrentIndex)
        table.clicked.connect(lambda index: self._show_gang(table.lines[index.row()][0].id))
        tall = table.verticalHeader().length() + table.horizontalHeader().sizeHint().height()
        table.setMaximumHeight(tall + 4)
        drawn, _ = list_or_note("Chart", [], "The chart begins with the first game.")
        if report.games_played(play, self._results):
            leaders = [gang.id for gang, _ in lines[:_CHARTED]]
            figures = campaign.over_time(play, self._results, chart.key, leaders)
            drawn = LineChart(_CHARTS[chart.key], *figures)
        # The table has all the room that it can use, and the chart has the rest.
        copy = Button("For the chat…", self._copy_standings, "quiet")
        choices = row(chart, copy, STRETCH, Label("Sort by", "small"), order)
        return [(table, 100), choices, (drawn, 1)]

    def _copy_standings(self) -> None:
        from necrodesk.gui.printing.for_the_chat import offer_standings  # Kept out of start-up.

        offer_standings(self, self._hub)

    # These are kept out of start-up, with the dialogs that they open.

    def _territories(self, play: Play) -> list[Part]:
        from necrodesk.gui.campaign.holdings import territories_page

        return territories_page(self, self._hub, play)

    def _map(self, play: Play) -> list[Part]:
        from necrodesk.gui.campaign.road_map import map_page

        return map_page(play)

    def _settlements(self, play: Play) -> list[Part]:
        from necrodesk.gui.campaign.settlements import settlements_page

        return settlements_page(self, self._hub, play)

    def _captives(self, play: Play) -> list[Part]:
        from necrodesk.gui.campaign.holdings import captives_page

        return captives_page(self, self._hub, play)

    def _guests(self, play: Play) -> list[Part]:
        from necrodesk.gui.campaign.guests import guests_page

        return guests_page(self, self._hub, play)

    def _settings(self, play: Play) -> list[Part]:
        from necrodesk.gui.campaign.settings import settings_page

        return settings_page(self, self._hub, play)

    def _fighters(self, play: Play) -> list[Part]:
        halves = (
            ("Top fighters", campaign.top_fighters(play), "Nobody has made a name yet."),
            ("The fallen", campaign.the_fallen(play), "Nobody has died."),
        )
        columns = (
            column(Label(each[0], "caption"), list_or_note(*each, "two-line")) for each in halves
        )
        return [(row(*((each, 1) for each in columns), gap=GAP), 1)]

    def _ledgers(self, play: Play) -> list[Part]:
        from necrodesk.sheets.gang import ledger_rows  # Kept out of start-up.

        kept = {gang.id: gang.name for gang in play.gangs.values() if not gang.guest}
        if not kept:
            return [list_or_note("Ledger", [], "Guests keep their own books.")]
        whose = self._drop_down("Ledger of", kept)
        lines = ledger_rows(play.gangs[whose.key], self._hub.desk.history(ledger_of=whose.key))
        balance = Label(counted(play.gangs[whose.key].credits, "credit"), "strong")
        return [
            row(whose, STRETCH, balance),
            list_or_note("Ledger", lines, "No credits have moved."),
        ]

    def _triumphs(self, play: Play) -> list[Part]:
        note = (
            "As awarded." if play.campaign.over else "As they would go if the campaign ended now."
        )
        if any(game.result_is_in for game in play.unfinished_games.values()):
            note += f" Games with a {report.RESULT_IN.lower()}, are counted."
        if tie_break := calendar.rules(play).tie_break:
            note += f" A tie goes to the higher {tie_break.title()}."
        page: list[Part] = [
            list_or_note("Triumphs", campaign.triumph_rows(play), "", "two-line"),
            Label(note, "small", wrap=True),
        ]
        if play.campaign.over and has_benefits(play):
            from necrodesk.gui.campaign.enduring import enduring_parts  # Kept out of start-up.

            page += enduring_parts(self, self._hub, play)
        return page

    def _latest(self, play: Play) -> list[Part]:
        desk = self._hub.desk
        shown = report.without_secrets(
            desk.history(_LATEST), desk.books.games.values(), desk.undone_revelations()
        )
        lines = report.history_rows(shown)
        return [list_or_note("Latest", lines, "Nothing has happened yet.", "compact")]
