"""The Campaign tab's page of settlements, and the dialog in which one is built up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Panel,
    Part,
    add,
    column,
    figure,
    refill,
    row,
)
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.dialogs import LiveDialog
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.rules.common.settlements import building, structures
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import settlements as sheet
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted


class SettlementDialog(LiveDialog):
    def __init__(self, parent: QWidget, hub: Hub, gang_id: str) -> None:
        super().__init__(parent, hub, f"The settlement of {hub.desk.books.gangs[gang_id].name}")
        self._gang_id = gang_id
        self._header = row(gap=22)
        self._standing = RowList("Structures", "two-line")
        self._offers = RowList("To build", "two-line")
        self._scrap = Button("Scrap", partial(self._do, building.scrap, self._standing))
        self._delete = Button("Delete", partial(self._do, building.delete, self._standing))
        self._build = Button("Build", partial(self._do, building.build, self._offers), "primary")
        self._scrap_note = Label("", "small", wrap=True)
        self._build_note = Label("", "small", wrap=True)
        for each in (self._standing, self._offers):
            each.selected.connect(self._show_what_can_be_done)
        self._offers.doubleClicked.connect(self._build.click)
        self._offers.enter_pressed.connect(self._build.click)
        left = Panel(
            Label("Structures", "caption"),
            (self._standing, 1),
            row((self._scrap_note, 1), self._delete, self._scrap),
        )
        right = Panel(
            Label("To build", "caption"), (self._offers, 1), row((self._build_note, 1), self._build)
        )
        self.add_title()
        add(self.body, self._header, (row((left, 4), (right, 5)), 1))
        by_hand: Button = Button("By hand…", lambda: pop_up(by_hand, self._corrections()))
        self.refresh()
        self.fit(1120, 620)
        self.finish_with(aside=by_hand)
        self._offers.setFocus()

    def _do(self, rule: Callable[[Play, str, str], str], rows: RowList) -> None:
        self.hub.do(At(), rule, self._gang_id, rows.current_id)
        rows.setFocus()  # Its button may now be greyed out.

    def _correct(self, title: str, rows: list[ListRow], rule: Callable[..., str]) -> None:
        def pick(chooser: Chooser) -> object:
            return self.hub.do(At(), rule, self._gang_id, chooser.chosen, chooser.reason)

        Chooser(self, self.hub, title, rows, pick, with_reason=True)

    def _corrections(self) -> Entries:
        play = self.hub.desk.look()
        places = [
            ListRow(key, each.name, structures.limits_in_words(each))
            for key, each in structures.locations(play).items()
        ]
        kinds = [
            ListRow(key, each.name, structures.benefit(play, each))
            for key, each in structures.structure_types(play).items()
        ]
        built = self._standing.rows
        give = partial(self._correct, "Add a Structure", kinds, building.give)
        take = partial(self._correct, "Remove a Structure", built, building.delete)
        return [
            ("Add a Structure, for nothing…", give if self._offers.rows else None),
            ("Remove a Structure…", take if built else None),
            ("Set the location…", partial(self._correct, "Location", places, building.move)),
        ]

    def _show_what_can_be_done(self) -> None:
        play = self.hub.desk.look()
        gang, source = play.gangs[self._gang_id], self._offers.current_id
        reason = building.why_not_build(play, gang, source) if source else ""
        self._build.setEnabled(bool(source) and not reason)
        self._build_note.setText(
            dotted(reason or building.out_of_turn(play, gang), self._offers.cut_note)
        )
        built = {each.id: each for each, _ in structures.standing(play, gang)}
        chosen = built.get(self._standing.current_id)
        reason = building.why_not_scrap(play, gang, chosen) if chosen else ""
        self._scrap.setEnabled(chosen is not None and not reason)
        self._delete.setVisible(chosen is not None and building.is_idle(play, gang, chosen))
        if chosen and not reason:
            back = structures.in_words(play, building.refund(play, chosen))
            reason = f"Scrapping it returns {back or 'nothing'}"
        self._scrap_note.setText(reason)

    def refresh(self) -> None:
        play = self.hub.desk.look()
        gang = play.gangs.get(self._gang_id)
        if gang is None:  # Undo has gone back past its founding.
            self.reject()
            return
        about = dotted(sheet.room(play, gang) or sheet.NOT_YET, sheet.maintenance(play, gang))
        place = column(
            Label(sheet.location(play, gang), "heading"), Label(about, "small", wrap=True), gap=0
        )
        stores: list[Part] = []
        if not gang.guest:
            for name, count, income in sheet.stores(play, gang):
                stores.append(column(figure(name, count, ""), Label(income, "small"), gap=0))
        refill(self._header, (place, 1), *stores)
        self._standing.replace_rows(sheet.structure_rows(play, gang))
        self._offers.replace_rows(sheet.offer_rows(play, gang))
        self._show_what_can_be_done()


def settlements_page(parent: QWidget, hub: Hub, play: Play) -> list[Part]:
    rows = sheet.overview_rows(play)
    if not rows:
        return [Label("No gang has joined yet.", "muted"), STRETCH]
    gangs = RowList("Settlements", "two-line")
    gangs.replace_rows(rows)
    button = Button("Build or scrap…", lambda: SettlementDialog(parent, hub, gangs.current_id))
    gangs.doubleClicked.connect(button.click)
    gangs.enter_pressed.connect(button.click)
    return [(gangs, 1), row(button, STRETCH)]
