"""Changing what a fighter type may buy."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.edits import Edits
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Label, add, row
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import spin
from necrodesk.gui.widgets.row_list import Search, TickList
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.packs import FighterType, Listing
from necrodesk.model.roster import Item
from necrodesk.packs.checking import least_price
from necrodesk.rules.common.house import changes
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import ListRow, matching


class ListDialog(ActionDialog):
    """A fighter type's or a vehicle's own list: what is on it, and at what price."""

    def __init__(self, parent: QWidget, hub: Hub, kind: FighterType | Item) -> None:
        owner = kind.source if isinstance(kind, Item) else kind.id
        super().__init__(parent, hub, f"{kind.name}'s list", "Tick what is on it.")
        catalogue = hub.desk.look().pack.catalogue
        self._own, self._goods = dict(catalogue.list_of(owner)), catalogue.goods
        self._type_id, self._edits = owner, Edits(self._own.copy)
        self._usual = catalogue.usual_prices
        self._order = sorted(self._goods, key=lambda key: key not in self._own)
        self._list = TickList("The list", [], set(), fit=0)
        self._search = Search("Search", self._list)
        self._price = spin("Price", least_price(Listing(0)), MOST_CREDITS, 0)
        self._search.textChanged.connect(self._show)
        self._list.selected.connect(self._show_price)
        self._list.toggled.connect(self._toggled)
        self._price.valueChanged.connect(self._reprice)
        add(
            self.body,
            row((self._search, 1), Label("Price of the selected"), self._price),
            (self._list, 1),
        )
        self.fit(820, 600)
        self._show()
        self.submit_with("Keep the house rule", lambda: hub.do(At(), self._keep))
        self.say("Search, or use the arrow keys, to select a line without unticking it.")
        self._search.setFocus()

    def start_at(self, goods_id: str) -> None:
        self._list.select(goods_id, or_first=True)
        self._show_price()
        self._price.setFocus()
        self._price.selectAll()

    def _keep(self, play: Play) -> str:
        wanted = self._edits.onto(play.pack.catalogue.list_of(self._type_id))
        return changes.set_entry(play, "lists", self._type_id, wanted)

    def _row(self, key: str) -> ListRow:
        item, listing = self._goods[key].item, self._own.get(key)
        return ListRow(
            key,
            item.name,
            item.category,
            value=str(listing.price) if listing else "",
            ticked=bool(listing),
        )

    def _show(self) -> None:
        rows, typed = [self._row(key) for key in self._order], self._search.text()
        self._list.set_rows(matching(rows, typed) if typed.strip() else rows)
        self._list.select("", or_first=True)
        self._show_price()

    def _show_price(self) -> None:
        listing = self._own.get(self._list.current_id)
        self._price.blockSignals(True)
        self._price.setValue(listing.price if listing else 0)
        self._price.blockSignals(False)
        self._price.setEnabled(listing is not None)

    def _redraw(self, key: str) -> None:
        self._list.set_rows([self._row(key) if r.id == key else r for r in self._list.rows])

    def _toggled(self, key: str) -> None:
        if self._own.pop(key, None) is None:
            self._own[key] = Listing(self._goods[key].price or self._usual.get(key, 0))
        self._redraw(key)
        self._show_price()

    def _reprice(self, price: int) -> None:
        key = self._list.current_id
        self._own[key] = replace(self._own[key], price=price)
        self._redraw(key)
