"""The middle of the Gangs tab: fighters, Stash, territories, tactics, ledger and notes."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar

from necrodesk.gui import theme
from necrodesk.gui.campaign.territory_lists import Description
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Panel,
    Scroll,
    add,
    folded,
    holding,
    row,
)
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.gui.widgets.row_table import Cell, RowTable
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import gang as sheet
from necrodesk.sheets.card import card
from necrodesk.sheets.gang_tactics import tactic_rows
from necrodesk.sheets.rows import ListRow

FIGHTERS, FALLEN, STASH, TERRITORIES, SETTLEMENT, TACTICS, LEDGER, NOTES = PAGES = (
    "Fighters",
    "Fallen",
    "Stash",
    "Territories",
    "Settlement",
    "Tactics",
    "Ledger",
    "Notes",
)
_EMPTY = {
    FIGHTERS: "Nobody yet. Start with Hire fighter.",
    FALLEN: "Nobody has died or retired.",
    STASH: "The Stash is empty.",
    TERRITORIES: "The gang holds none.",
    SETTLEMENT: "No settlement yet. Its location is chosen as the gang joins the campaign.",
    TACTICS: "No tactics yet. They are rolled as the founding is finished.",
    LEDGER: "No credits have moved yet.",
    NOTES: "No notes.",
}


def _line(play: Play, gang: Gang, fighter: Fighter) -> tuple[ListRow, list[Cell]]:
    shown = card(play, gang, fighter)
    chips = (shown.status,) if shown.status else ()
    kind = fighter.driven.name if fighter.driven else fighter.type_name
    head = ListRow(fighter.id, shown.name, kind, shown.number, chips)
    own = {
        each.characteristic.id: Cell(each.text, each.trend, each.working) for each in shown.stats
    }
    # The table has the columns of every kind of model.
    cells = [own.get(each.id, Cell("")) for each in play.pack.edition.characteristics]
    return head, [*cells, Cell(str(shown.xp)), Cell(f"{shown.cost:,}")]


def _settlement_rows(play: Play, gang: Gang) -> list[ListRow]:
    from necrodesk.sheets import settlements  # Kept out of start-up.

    rows = settlements.settlement_rows(play, gang)
    return [settlements.materials_row(play, gang), *rows] if rows else []


class RosterPanel(Panel):
    fighter_selected = Signal(str)
    page_changed = Signal()

    def __init__(
        self,
        hub: Hub,
        buttons: list[Button],
        page_buttons: dict[str, list[Button]],
        vehicles: Button,
    ) -> None:
        super().__init__(margin=10)
        self._hub = hub
        self._tabs = QTabBar()
        self._tabs.setProperty("kind", "inner")
        self._tabs.setAccessibleName("Parts of the gang")
        self._tabs.setUsesScrollButtons(False)
        # Large text must not widen the window.
        self._tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for name in PAGES:
            self._tabs.addTab(name)
        has_tactics = hub.desk.look().pack.prebattle.tactics is not None
        self._tabs.setTabVisible(PAGES.index(TACTICS), has_tactics)
        self._tabs.setTabText(PAGES.index(TERRITORIES), system_of(hub.desk.look()).holdings.many)
        has_settlements = calendar.has_settlements(hub.desk.look())
        self._tabs.setTabVisible(PAGES.index(TERRITORIES), not has_settlements)
        self._tabs.setTabVisible(PAGES.index(SETTLEMENT), has_settlements)
        self._tabs.currentChanged.connect(self.page_changed)
        characteristics = hub.desk.look().pack.edition.characteristics
        widths = {each.id: 33 if each.suffix else 25 for each in characteristics}
        self.table = RowTable("Fighters", "Fighter", widths | {"XP": 36, "Value": 44}, [*widths])
        self.table.selected.connect(self.fighter_selected)
        self._list, self._text = RowList("Entries"), Label(wrap=True)
        self._text_page, self._pages = Scroll(self._text, STRETCH), QStackedWidget()
        for page in (self.table, self._list, self._text_page):
            self._pages.addWidget(page)
        self._description = Description(self._list)
        self._pages.setMinimumHeight(theme.px(40))  # It gives way to the gang's notices.
        self._page_buttons = {
            name: holding(row(*each, STRETCH)) for name, each in page_buttons.items()
        }
        own_buttons = self._page_buttons.values()
        if has_tactics:  # One more tab leaves no room beside them.
            add(self.body, self._tabs, (self._pages, 1), self._description)
            add(self.body, folded([*own_buttons], [STRETCH, vehicles, *buttons]))
        else:
            add(self.body, folded([self._tabs], [STRETCH, *buttons], gap=2))
            add(self.body, (self._pages, 1), self._description)
            add(self.body, row(*own_buttons, STRETCH, vehicles))

    def show_gang(self, play: Play, gang: Gang, fighter_id: str) -> str:
        """Returns the fighter who is now selected."""
        page = PAGES[self._tabs.currentIndex()]
        for name, buttons in self._page_buttons.items():
            buttons.setVisible(name == page)
        self._tabs.setTabText(1, f"{FALLEN} ({len(gang.fallen)})" if gang.fallen else FALLEN)
        fighters = gang.fallen if page == FALLEN and gang.fallen else gang.roster
        if all(each.id != fighter_id for each in fighters):
            fighter_id = fighters[0].id if fighters else ""
        rows = {
            STASH: lambda: sheet.item_rows(gang.stash),
            TERRITORIES: lambda: sheet.holding_rows(play, gang),
            SETTLEMENT: lambda: _settlement_rows(play, gang),
            TACTICS: lambda: tactic_rows(play, gang),
            LEDGER: lambda: sheet.ledger_rows(gang, self._hub.desk.history(ledger_of=gang.id)),
        }.get(page, list)()
        if (page == FIGHTERS and gang.roster) or (page == FALLEN and gang.fallen):
            self.table.set_lines([_line(play, gang, each) for each in fighters], fighter_id)
            self._pages.setCurrentWidget(self.table)
        elif rows:
            self._list.set_rows(rows)
            self._pages.setCurrentWidget(self._list)
        else:
            self._text.setText((gang.notes if page == NOTES else "") or _EMPTY[page])
            self._pages.setCurrentWidget(self._text_page)
        self._description.setVisible(page == TERRITORIES and bool(rows))
        if page == TERRITORIES:
            self._list.select(self._list.current_id, or_first=True)
            self._description.follow()
        return fighter_id
