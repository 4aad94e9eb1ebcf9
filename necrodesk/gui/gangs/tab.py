"""Gangs on the left, the roster in the middle, a fighter's card on the right."""

from PySide6.QtWidgets import QStackedWidget

from necrodesk.desk import At
from necrodesk.gui.gangs.edit import edit_fighter, edit_gang
from necrodesk.gui.gangs.recruit import RecruitDialog
from necrodesk.gui.gangs.roster import RosterPanel
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import Hub, Tab
from necrodesk.gui.printing.dialog import print_gang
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
    nothing_here,
    refill,
    row,
)
from necrodesk.gui.widgets.card_view import card_parts
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.roster import Gang
from necrodesk.rules import agenda
from necrodesk.rules.play import Play
from necrodesk.rules.roster.breaches import breaches
from necrodesk.rules.roster.totals import totals
from necrodesk.sheets.card import card
from necrodesk.sheets.report import gang_rows
from necrodesk.words import counted, dotted, listed


def _header(play: Play, gang: Gang) -> list[Part]:
    figures = totals(play, gang)
    about = dotted(
        gang.type_name,
        "Outlaw" if gang.outlaw else "Law Abiding",
        counted(figures.fighters, "fighter"),
    )
    xp, stash = figures.rating - figures.value, figures.wealth - figures.value - figures.credits
    return [
        (column(Name(gang.name, "title"), Name(about, "small"), gap=0), 1),
        figure(
            "Value", f"{figures.value:,}", "What the fighters on the roster cost, with their gear"
        ),
        figure(
            "Rating",
            f"{figures.rating:,}",
            f"Value {figures.value:,}" + (f" + {xp:,} XP" if xp else ""),
        ),
        figure("Credits", f"{figures.credits:,}"),
        figure(
            "Wealth",
            f"{figures.wealth:,}",
            f"Value {figures.value:,} + credits {figures.credits:,} + Stash {stash:,}",
        ),
        figure("Reputation", str(figures.reputation)),
    ]


class GangsTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._fighter_id = ""
        self._gangs = RowList("Gangs", "two-line")
        self._gangs.selected.connect(self._select_gang)
        self._header, self._notices, self._card, self._task = (
            row(gap=22),
            column(),
            Scroll(gap=10),
            column(),
        )
        self._roster = RosterPanel(
            hub, Button("Print…", self.print_cards), Button("Hire fighter", self._hire, "primary")
        )
        self._roster.fighter_selected.connect(self._select_fighter)
        self._roster.page_changed.connect(self.refresh)
        self._equip = Button("Equip…", self._open_shop, "primary")
        self._edit = Button(
            "Edit…", lambda: edit_fighter(self, hub, hub.desk.look().fighter(self._fighter_id))
        )
        buttons = row(
            Button("Import…", hub.import_wanted.emit), Button("Edit gang…", self._edit_gang), gap=6
        )
        left = Panel(Label("Gangs", "caption"), self._gangs, buttons, margin=8)
        left.setFixedWidth(206)
        right = Panel(self._task, (self._card, 1), row(self._equip, self._edit, STRETCH))
        right.setFixedWidth(420)
        middle = column(Panel(self._header), self._notices, (self._roster, 1), gap=GAP)
        bring = Button("Import a gang…", hub.import_wanted.emit, "primary")
        self._pages = QStackedWidget()
        self._pages.addWidget(
            nothing_here("No gangs yet", "Bring one in from a YakTribe JSON file.", bring)
        )
        self._pages.addWidget(holding(row(left, (middle, 1), right, gap=GAP)))
        self.setLayout(column(self._pages, margin=GAP))
        self.setFocusProxy(self._roster.table)

    @property
    def _at(self) -> At:
        return At(gang=self._gangs.current_id)

    def _select_gang(self, gang_id: str) -> None:
        self.hub.desk.remember("gang", gang_id)
        self.refresh()

    def _select_fighter(self, fighter_id: str) -> None:
        self._fighter_id = fighter_id
        self._show_card(self.hub.desk.look(self._at))

    def _settle(self, now: bool) -> None:
        self.hub.desk.remember("settling", self._at.gang if now else "")
        self.refresh()

    def _hire(self) -> None:
        RecruitDialog(self, self.hub, self._at, self._at.gang).accepted.connect(self._show_recruit)

    def _show_recruit(self) -> None:
        self._fighter_id = self.hub.desk.books.gangs[self._at.gang].fighters[-1].id
        self._settle(True)

    def _open_shop(self) -> None:
        ShopDialog(self, self.hub, self._at, self._at.gang, self._fighter_id)

    def _edit_gang(self) -> None:
        edit_gang(self, self.hub, self.hub.desk.books.gangs[self._at.gang])

    def print_cards(self) -> None:
        if self._at.gang:
            play = self.hub.desk.look()
            print_gang(self, play, play.gangs[self._at.gang])

    def _show_card(self, play: Play) -> None:
        self._edit.setEnabled(bool(self._fighter_id))
        if self._fighter_id:
            shown = card(play, play.gangs[play.host], play.fighter(self._fighter_id))
            refill(self._card.body, *card_parts(shown))
        else:
            refill(self._card.body, Label("No fighter to show.", "muted"), STRETCH)

    def _show_notices(self, play: Play, gang: Gang) -> None:
        waiting = agenda.due(play)
        settling = waiting and self.hub.desk.recall("settling") == gang.id
        notices: list[Part] = []
        if waiting and not settling:
            names = listed(
                dict.fromkeys(each.heading.what or each.heading.name for each in waiting)
            )
            answer = Button("Settle now", lambda: self._settle(True), "bar")
            notices.append(
                Panel(row((Name(f"Still to settle: {names}."), 1), answer), kind="note", margin=5)
            )
        if faults := breaches(play, gang):
            notices.append(Panel(Label(" ".join(faults), "cell", wrap=True), kind="note", margin=7))
        refill(self._notices, *notices)
        if not settling:
            refill(self._task)
            return
        prompt = prompt_for(self.hub, self._at, waiting[0])
        rest = Button(
            "Roll the rest",
            lambda: self.hub.attempt(lambda: self.hub.desk.roll_the_rest(self._at, False)),
        )
        rest.setEnabled(any(map(agenda.can_be_rolled, waiting)))
        refill(
            self._task, prompt, row(rest, Button("Later", lambda: self._settle(False)), STRETCH), 6
        )
        prompt.setFocus()

    def refresh(self) -> None:
        desk = self.hub.desk
        self._gangs.set_rows(gang_rows(desk.look()))
        self._gangs.select(desk.recall("gang"), or_first=True)
        self._pages.setCurrentIndex(1 if desk.books.gangs else 0)
        if desk.books.gangs:
            play = desk.look(self._at)
            gang = play.gangs[play.host]
            refill(self._header, *_header(play, gang))
            self._fighter_id = self._roster.show_gang(play, gang, self._fighter_id)
            self._show_card(play)
            self._show_notices(play, gang)
