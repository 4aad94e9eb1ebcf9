"""The shop: buy, sell and hand over. The Gangs tab and the Trading step share it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Scroll,
    add,
    figure,
    pop_up,
    refill,
    row,
)
from necrodesk.gui.widgets.card_view import weapon_table
from necrodesk.gui.widgets.dialogs import LiveDialog
from necrodesk.gui.widgets.row_list import RowList
from necrodesk.model.roster import Item
from necrodesk.rules.postgame.trading import buy_offer
from necrodesk.rules.roster import gear
from necrodesk.rules.roster.breaches import fighter_breaches
from necrodesk.sheets import gang as sheet
from necrodesk.sheets.card import weapon_rows
from necrodesk.words import dotted


def _bearer(row_id: str) -> str:
    return gear.STASH if row_id == sheet.STASH_ROW else row_id


class ShopDialog(LiveDialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str, bearer: str = "") -> None:
        super().__init__(parent, hub, "Shop")
        self._at, self._gang_id = at, gang_id
        self._items: dict[str, Item] = {}
        self._top, self._detail = row(), Scroll()
        self._bearers, self._wares, self._carried = (
            RowList("Buying for"),
            RowList("For sale"),
            RowList("Carried"),
        )
        self._search = QLineEdit()
        self._search.setPlaceholderText("Search, then Enter to buy")
        self._search.setAccessibleName("Search the shop")
        self._buy = Button("Buy", self._buy_selected, "primary", "Enter")
        self._sell, self._give = (
            Button("Sell", self._sell_selected),
            Button("Give to…", self._show_receivers),
        )
        self._warning = Label("", "small", "accent", wrap=True)
        self._detail.setFixedHeight(110)
        self._bearers.selected.connect(self.refresh)
        self._search.textChanged.connect(self._searched)
        self._search.returnPressed.connect(self._buy_selected)
        self._wares.selected.connect(self._show_selection)
        self._wares.enter_pressed.connect(self._buy_selected)
        self._wares.doubleClicked.connect(self._buy_selected)
        self._carried.selected.connect(self._show_selection)
        left = Panel(Label("Buying for", "caption"), self._bearers)
        middle = Panel(row((self._search, 1), self._buy), (self._wares, 1), self._detail)
        right = Panel(
            Label("Carried", "caption"),
            (self._carried, 1),
            self._warning,
            row(self._sell, self._give, STRETCH),
        )
        add(self.body, self._top, (row((left, 4), (middle, 9), (right, 5), gap=GAP), 1))
        self._bearers.set_rows(sheet.bearer_rows(hub.desk.books.gangs[gang_id]))
        self._bearers.select(bearer, or_first=True)
        self.refresh()
        self.resize(1180, 640)
        self.finish_with(close="Done")
        self._search.setFocus()

    @property
    def _holder(self) -> str:
        return _bearer(self._bearers.current_id)

    def _searched(self) -> None:
        self._wares.select("")
        self.refresh()

    def refresh(self) -> None:
        play = self.hub.desk.look(self._at)
        gang = play.gangs.get(self._gang_id)
        if gang is None:
            self.reject()
            return
        refill(self._top, (Name(gang.name, "title"), 1), figure("Credits", f"{gang.credits:,}"))
        self._bearers.replace_rows(sheet.bearer_rows(gang))
        words = self._search.text().casefold().split()
        wares = [
            w
            for w in sheet.wares(play, gang.id, self._holder)
            if all(word in w[0].spoken.casefold() for word in words)
        ]
        wares.sort(key=lambda ware: ware[0].title.casefold() != " ".join(words))
        self._items = {line.id: item for line, item in wares}
        self._wares.replace_rows([line for line, _ in wares])
        self._carried.replace_rows(sheet.item_rows(gear.carried(play, gang.id, self._holder)))
        breaches = fighter_breaches(play, play.fighter(self._holder)) if self._holder else ()
        self._warning.setText(
            "\n".join(breaches) or "Models should show the weapons that they carry."
        )
        self._show_selection()

    def _show_selection(self) -> None:
        play, item = self.hub.desk.look(self._at), self._items.get(self._wares.current_id)
        self._buy.setEnabled(item is not None)
        about = (
            dotted(f"Save {item.save}" if item.save else "", item.text)
            if item
            else "Nothing matches."
        )
        profiles = weapon_table(weapon_rows(play, (item,))) if item and item.profiles else None
        refill(self._detail.body, profiles, Label(about, "muted", wrap=True), STRETCH)
        carried = gear.carried(play, self._gang_id, self._holder)
        held = next((each for each in carried if each.id == self._carried.current_id), None)
        self._sell.set_words(f"Sell for {gear.sale_price(held)}" if held else "Sell")
        self._sell.setEnabled(held is not None)
        self._give.setEnabled(held is not None)

    def _buy_selected(self) -> None:
        key = self._wares.current_id
        if item := self._items.get(key):
            rule = buy_offer if item.id else gear.buy
            self.hub.do(self._at, rule, self._gang_id, self._holder, key)
            self._search.selectAll()

    def _sell_selected(self) -> None:
        self.hub.do(self._at, gear.sell, self._gang_id, self._holder, self._carried.current_id)

    def _show_receivers(self) -> None:
        def give(receiver: str) -> None:
            item = self._carried.current_id
            self.hub.do(self._at, gear.hand_over, self._gang_id, self._holder, item, receiver)

        others = (each for each in self._bearers.rows if each.id != self._bearers.current_id)
        pop_up(self._give, [(each.title, partial(give, _bearer(each.id))) for each in others])
