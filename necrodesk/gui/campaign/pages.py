"""The left of the Campaign tab: standings, Territories, Captives, fighters, ledgers and more."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QTabBar, QWidget

from necrodesk.desk import At
from necrodesk.gui.campaign import arbitrator
from necrodesk.gui.campaign.charts import LineChart
from necrodesk.gui.campaign.guests import guests_page
from necrodesk.gui.gangs.books import add_territory
from necrodesk.gui.gangs.chooser import Chooser
from necrodesk.gui.hub import GANGS, Hub
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    add,
    column,
    refill,
    row,
)
from necrodesk.gui.widgets.fields import DropDown
from necrodesk.gui.widgets.row_list import Cell, RowList, RowTable
from necrodesk.model.campaign import Result
from necrodesk.rules.campaign import calendar
from necrodesk.rules.play import Play
from necrodesk.rules.postgame.captives import deal_with
from necrodesk.rules.roster import corrections
from necrodesk.rules.roster.territories import holder_of
from necrodesk.sheets import campaign, report
from necrodesk.sheets.gang import ledger_rows
from necrodesk.sheets.rows import ListRow
from necrodesk.words import counted

K = TypeVar("K")

_LATEST = 200
_GUESTS = "Guests"
_SORTS = {0: "Place", **dict(enumerate(report.STANDINGS_COLUMNS, 1))}
_CHARTS = {"rating": "Rating over time", "wealth": "Wealth over time"}


def _listed(name: str, rows: list[ListRow], otherwise: str, style: str = "") -> tuple[QWidget, int]:
    if not rows:
        return Panel(Label(otherwise, "muted", wrap=True), STRETCH, kind="", margin=4), 1
    found = RowList(name, style)
    found.replace_rows(rows)
    return found, 1


class Pages(Panel):
    def __init__(self, hub: Hub) -> None:
        super().__init__(margin=10)
        self._hub, self._bar, self._page = hub, QTabBar(), column()
        self._chosen: dict[str, object] = {}
        self._results: list[Result] = []
        self._pages: dict[str, Callable[[Play], list[Part]]] = {
            "Standings": self._standings,
            "Territories": self._territories,
            "Captives": self._captives,
            "Fighters": self._fighters,
            "Ledgers": self._ledgers,
            _GUESTS: partial(guests_page, self, hub),
            "Triumphs": self._triumphs,
            "Latest": self._latest,
        }
        if not calendar.plays_seven_step(hub.desk.look()):
            del self._pages["Triumphs"]
        self._bar.setProperty("kind", "inner")
        self._bar.setAccessibleName("Campaign pages")
        self._bar.setExpanding(False)
        for name in self._pages:
            self._bar.addTab(name)
        self._bar.currentChanged.connect(self._show)
        add(self.body, self._bar, (self._page, 1))

    def show_campaign(self, results: list[Result]) -> None:
        self._results = results
        self._show()

    def _show(self) -> None:
        page = self._pages[self._bar.tabText(self._bar.currentIndex())]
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
        box.setMinimumContentsLength(min(24, max(map(len, labels.values()), default=0)))
        box.currentIndexChanged.connect(lambda: self._choose(name, box.key))
        return box

    def _show_gang(self, gang_id: str) -> None:
        if self._hub.desk.books.gangs[gang_id].guest:
            self._bar.setCurrentIndex(list(self._pages).index(_GUESTS))
        else:
            self._hub.desk.remember("gang", gang_id)
            self._hub.tab_wanted.emit(GANGS)

    def _standings(self, play: Play) -> list[Part]:
        order, chart = self._drop_down("Sort by", _SORTS), self._drop_down("Chart", _CHARTS)
        lines, measure = report.standings(play, self._results), self.fontMetrics().horizontalAdvance
        if order.key:
            lines.sort(key=lambda line: -line[1][order.key - 1])
        titles = (
            name + " ↓" * (n == order.key) for n, name in enumerate(report.STANDINGS_COLUMNS, 1)
        )
        table = RowTable("Standings", "Gang", {each: measure(f"{each} ") for each in titles})
        for place in range(1, table.columnCount()):
            table.setColumnWidth(place, max(table.columnWidth(place), measure("00,000 ")))
        table.set_lines([(gang, [Cell(f"{n:,}") for n in cells]) for gang, cells in lines])
        table.horizontalHeader().setSectionsClickable(True)
        table.horizontalHeader().sectionClicked.connect(order.setCurrentIndex)
        table.clicked.connect(lambda index: self._show_gang(table.lines[index.row()][0].id))
        tall = table.verticalHeader().length() + table.horizontalHeader().sizeHint().height()
        table.setMaximumHeight(tall + 4)
        drawn: QWidget = _listed("", [], "The chart begins with the first game.")[0]
        if self._results:
            drawn = LineChart(
                _CHARTS[chart.key], *campaign.over_time(play, self._results, chart.key)
            )
        return [(table, 3), row(chart, STRETCH, Label("Sort by", "small"), order), (drawn, 2)]

    def _remove_territory(self, territory_id: str) -> None:
        hub = self._hub
        if found := holder_of(hub.desk.look(), territory_id):

            def remove(chooser: Chooser) -> object:
                return hub.do(
                    At(), corrections.take_territory, found[0], territory_id, chooser.reason
                )

            rows = [ListRow(territory_id, found[1].name)]
            Chooser(self, hub, "Remove from the campaign", rows, remove, with_reason=True)

    def _territories(self, play: Play) -> list[Part]:
        listed = _listed("Territories", campaign.territory_rows(play), "Nobody holds any yet.")
        buttons = [Button("Add an unclaimed one…", partial(add_territory, self, self._hub, ""))]
        if isinstance(rows := listed[0], RowList):
            move = Button(
                "Give to…", lambda: arbitrator.move_territory(self, self._hub, rows.current_id)
            )
            buttons = [
                move,
                Button("Remove…", lambda: self._remove_territory(rows.current_id)),
                *buttons,
            ]
            rows.enter_pressed.connect(move.click)
        return [listed, row(*buttons, STRETCH)]

    def _captives(self, play: Play) -> list[Part]:
        listed = _listed("Captives", campaign.captive_rows(play), "No gang holds a Captive.")
        settle = None
        if isinstance(rows := listed[0], RowList):
            settle = Button("Settle…", lambda: self._hub.do(At(), deal_with, rows.current_id))
            rows.enter_pressed.connect(settle.click)
        note = Button("Note a Captive…", partial(arbitrator.note_captive, self, self._hub))
        return [listed, row(settle, note, STRETCH)]

    def _fighters(self, play: Play) -> list[Part]:
        halves = (
            ("Top fighters", campaign.top_fighters(play), "Nobody has made a name yet."),
            ("The fallen", campaign.the_fallen(play), "Nobody has died."),
        )
        columns = (column(Label(each[0], "caption"), _listed(*each, "two-line")) for each in halves)
        return [(row(*((each, 1) for each in columns), gap=GAP), 1)]

    def _ledgers(self, play: Play) -> list[Part]:
        kept = {gang.id: gang.name for gang in play.gangs.values() if not gang.guest}
        if not kept:
            return [_listed("Ledger", [], "Guests keep their own books.")]
        whose = self._drop_down("Ledger of", kept)
        lines = ledger_rows(self._hub.desk.history(ledger_of=whose.key))
        balance = Label(counted(play.gangs[whose.key].credits, "credit"), "strong")
        return [row(whose, STRETCH, balance), _listed("Ledger", lines, "No credits have moved.")]

    def _triumphs(self, play: Play) -> list[Part]:
        note = (
            "As awarded." if play.campaign.over else "As they would go if the campaign ended now."
        )
        return [
            _listed("Triumphs", campaign.triumph_rows(play), "", "two-line"),
            Name(note, "small"),
        ]

    def _latest(self, play: Play) -> list[Part]:
        lines = report.history_rows(self._hub.desk.history(_LATEST))
        return [_listed("Latest", lines, "Nothing has happened yet.", "compact")]
