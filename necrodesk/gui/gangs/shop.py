"""The shop: buy, sell and hand over. The Gangs tab and the Trading step share it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.gangs import correcting
from necrodesk.gui.gangs.dragging import Receivers
from necrodesk.gui.gangs.made_up import make_up_item
from necrodesk.gui.gangs.offer_view import EnterGuard, OfferView
from necrodesk.gui.gangs.pending_rolls import errand_panel, errands
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Action,
    Button,
    Label,
    Name,
    Panel,
    add,
    column,
    figure,
    refill,
    restyle,
    row,
)
from necrodesk.gui.widgets.dialogs import LiveDialog
from necrodesk.gui.widgets.fields import spin
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.gui.widgets.reminder_note import reminder_note
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.rules.common.chems import elixirs
from necrodesk.rules.common.roster import gear, selling, sets, shop
from necrodesk.rules.common.roster.breaches import stash_breaches
from necrodesk.rules.common.roster.loadout import fighter_breaches
from necrodesk.rules.common.roster.shop import buy_offer
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets import gang as sheet
from necrodesk.sheets import reminders
from necrodesk.sheets.rows import ListRow, matching
from necrodesk.sheets.wares import (
    Ware,
    buyer_for,
    own_points_left,
    shop_terms,
    ware_particulars,
    wares,
)
from necrodesk.words import dotted

_WYSIWYG = "Models should show the weapons that they carry."
_LIST_SHARE, _ABOUT_SHARE, _CARD_SHARE = 3, 2, 8  # of the height; a pet has a whole card to show


def _bearer(row_id: str) -> str:
    return gear.STASH if row_id == sheet.STASH_ROW else row_id


class ShopDialog(LiveDialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str, bearer: str = "") -> None:
        super().__init__(parent, hub, "Shop")
        self._at, self._gang_id = at, gang_id
        self._stock: dict[str, Ware] = {}
        # What was waiting before the shop opened is not the shop's business.
        self._earlier = {each.key for each in errands(hub, at)}
        self._top, self._errand = row(gap=22), column()
        self._detail, self._guard = OfferView("About the goods"), EnterGuard(self, "buy")
        self._wares, self._carried = RowList("For sale"), RowList("Carried")
        self._bearers = Receivers("Buying for", self._carried)
        self._search = Search("Search the shop", self._wares)
        self._price = spin("Price", -9999, 99999, 0)
        self._price.setSuffix("¢")
        self._price.setToolTip("Type another price to pay that instead")
        self._buy = Button("Buy", self._buy_selected, "primary", "Enter")
        self._sell, self._give = (
            Button("Sell", self._sell_selected),
            Button("Give to…", self._show_receivers),
        )
        self._sets, self._warning = Button("Sets…", self._show_sets), Label("", "small", wrap=True)
        self._bearers.selected.connect(self._change_bearer)
        self._bearers.clicked_row.connect(self._ready_to_search)
        self._bearers.dropped_on.connect(self._hand_over)
        self._search.textChanged.connect(self._show_wares)
        self._wares.selected.connect(self._show_ware)
        self._carried.selected.connect(self._show_carried_item)
        self._carried.enter_pressed.connect(self._show_receivers)
        for signal in (
            self._search.returnPressed,
            self._price.returnPressed,
            self._wares.enter_pressed,
        ):
            signal.connect(self._buy_unless_warned)
        self._wares.doubleClicked.connect(self._buy_unless_warned)
        self._price.valueChanged.connect(self._show_buy_button)
        left = Panel(Label("Buying for", "caption"), self._bearers)
        self._about = Panel(self._detail, kind="stripe", margin=6)
        self._middle = Panel(
            row((self._search, 1), self._price, self._buy),
            (self._wares, _LIST_SHARE),
            (self._about, _ABOUT_SHARE),
        )
        right = Panel(
            self._errand,
            Label("Carried", "caption"),
            (self._carried, 1),
            Label("Drag an item onto a name to hand it over.", "small", wrap=True),
            self._warning,
            row(self._sell, self._give, self._sets, STRETCH, gap=6),
        )
        right.setFixedWidth(theme.roomier(330))
        note = reminder_note(reminders.for_the_gangs(hub.desk.look(), [gang_id], ["trading"]))
        add(self.body, self._top, note, (row((left, 2), (self._middle, 5), right, gap=GAP), 1))
        self._bearers.set_rows(sheet.bearer_rows(hub.desk.look(at), hub.desk.books.gangs[gang_id]))
        self._bearers.select(bearer, or_first=True)
        self.refresh()
        self.fit(1240, 660)
        self.share_undo(self._search, self._price)
        undo = Button("Undo", lambda: hub.attempt(hub.desk.undo), key="Ctrl+Z")
        if elixirs.can_mix(hub.desk.look(at), hub.desk.books.gangs[gang_id]):
            add(left.body, Button("Mix an elixir…", self._mix))
        make_up = Button("Make up an item…", self._make_up)
        correct: Button = Button("Correct this entry…", lambda: self._correct(correct))
        self.finish_with(close="Done", aside=row(make_up, correct, undo))
        self._search.setFocus()

    @property
    def _holder(self) -> str:
        return _bearer(self._bearers.current_id)

    def refresh(self) -> None:
        if self._gang_id not in self.hub.desk.books.gangs:
            self.reject()
            return
        play = self.hub.desk.look(self._at)
        gang = play.gangs[self._gang_id]
        self._bearers.replace_rows(sheet.bearer_rows(play, gang))
        fighter = play.fighter(self._holder) if self._holder else None
        buyer = fighter.name if fighter else "The Stash"
        whose = dotted(fighter.type_name if fighter else "", gang.name)
        worth = figure("Fighter's value", f"{cost(fighter):,}") if fighter else None
        points = own_points_left(play, gang, fighter) if fighter else ""
        refill(
            self._top,
            column(Name(buyer, "title"), Name(whose, "small"), gap=0),
            (Label(shop_terms(play, gang), "cell", "accent", wrap=True), 1),
            figure("Own Trade Points", points) if points else None,
            worth,
            figure("Credits", f"{gang.credits:,}"),
        )
        haggled = self._haggled()
        self._stock = {ware.row.id: ware for ware in wares(play, gang.id, self._holder)}
        self._wares.replace_rows(self._matching_rows())
        items = gear.carried(play, gang.id, self._holder)
        self._carried.replace_rows(sheet.item_rows(items, fighter.sets if fighter else ()))
        self._sets.setVisible(fighter is not None and bool(fighter.sets))
        broken = fighter_breaches(play, gang, fighter) if fighter else stash_breaches(play, gang)
        faults = "\n".join(broken)
        self._warning.setText(faults or _WYSIWYG)
        restyle(self._warning, "tone", "accent" if faults else "")
        self._show_ware()
        if self._wares.current_id in haggled:
            self._price.setValue(haggled[self._wares.current_id])
        self._show_carried_item()
        self._show_errand()

    def _haggled(self) -> dict[str, int]:
        """The price that has been typed in place of the usual one, if any, by its ware's id."""
        ware = self._stock.get(self._wares.current_id)
        if ware is None or self._price.value() == ware.price:
            return {}
        return {ware.row.id: self._price.value()}

    def _show_errand(self) -> None:
        had_one = self._errand.count()
        waiting = [each for each in errands(self.hub, self._at) if each.key not in self._earlier]
        panel = errand_panel(self.hub, self._at, waiting[:1]) if waiting else None
        refill(self._errand, panel)
        if panel:
            panel.setFocus()
        elif had_one:
            self._ready_to_search()

    def _ready_to_search(self) -> None:
        self._search.selectAll()
        self._search.setFocus()

    def _change_bearer(self) -> None:
        """What suited the last fighter may be barred to this one."""
        self.refresh()
        ware = self._stock.get(self._wares.current_id)
        if ware and ware.row.barred:
            self._show_wares()

    def _matching_rows(self) -> list[ListRow]:
        return matching((ware.row for ware in self._stock.values()), self._search.text())

    def _show_wares(self) -> None:
        self._wares.set_rows(self._matching_rows())
        self._wares.select("", or_first=True)
        self._show_ware()

    def _show_ware(self) -> None:
        ware = self._stock.get(self._wares.current_id)
        self._price.setEnabled(ware is not None and not ware.is_offer)
        is_pet = ware is not None and ware.item.kind == "pet"
        self._middle.body.setStretchFactor(self._about, _CARD_SHARE if is_pet else _ABOUT_SHARE)
        # What a short list does not need goes to the particulars.
        self._wares.setMaximumHeight(max(len(self._wares.rows), 2) * self._wares.row_height + 4)
        if ware is None:
            self._detail.show_offer(None)
        else:
            self._price.setValue(ware.price)
            play = self.hub.desk.look(self._at)
            self._detail.show_offer(ware_particulars(play, self._gang_id, self._holder, ware))
        self._show_buy_button()

    def _warnings(self, ware: Ware) -> list[str]:
        """At the price that is in the box."""
        buyer = buyer_for(self.hub.desk.look(self._at), self._gang_id, self._holder)
        return [each.text for each in (*ware.cautions, *buyer.of_price(self._price.value()))]

    def _show_buy_button(self) -> None:
        ware = self._stock.get(self._wares.current_id)
        self._guard.reset()
        self._buy.setEnabled(ware is not None)
        is_warned = ware is not None and bool(self._warnings(ware))
        self._buy.key = "" if is_warned else "Enter"
        self._buy.set_words("Buy anyway" if is_warned else "Buy")

    def _show_carried_item(self) -> None:
        play = self.hub.desk.look(self._at)
        gang, found = (
            play.gangs[self._gang_id],
            gear.find_item(play, self._gang_id, self._carried.current_id),
        )
        price = selling.sale_price(play, gang, found[1]) if found else None
        verb = "Sell" if gang.stage == "playing" else "Return"
        self._sell.set_words(verb if price is None else f"{verb} for {price}")
        for button in (self._sell, self._give, self._sets):
            button.setEnabled(found is not None)

    def _buy_unless_warned(self) -> None:
        if ware := self._stock.get(self._wares.current_id):
            if self._guard.lets_through(ware.item.name, self._warnings(ware)):
                self._buy_selected()
            else:
                self._search.selectAll()

    def _buy_selected(self) -> None:
        if ware := self._stock.get(self._wares.current_id):
            typed = None if self._price.value() == ware.price else self._price.value()
            self._ready_to_search()
            if ware.is_offer:
                self.hub.do(self._at, buy_offer, self._gang_id, self._holder, ware.row.id)
            elif self.hub.do(self._at, shop.buy, self._gang_id, self._holder, ware.row.id, typed):
                self._show_ware()  # A typed price holds for one purchase.
            self._carried.setCurrentRow(self._carried.count() - 1)

    def _make_up(self) -> None:
        make_up_item(self, self.hub, self._at, self._gang_id, self._holder, self._search.text())

    def _correct(self, under: Button) -> None:
        ware = self._stock.get(self._wares.current_id)
        buyer = self.hub.desk.look().fighter(self._holder) if self._holder else None
        source = ware.item.source if ware else ""
        pop_up(under, correcting.in_the_shop(self, self.hub, source, buyer))

    def _mix(self) -> None:
        self.hub.do(self._at, elixirs.mix, self._gang_id, self._holder)

    def _sell_selected(self) -> None:
        self.hub.do(self._at, selling.sell, self._gang_id, self._holder, self._carried.current_id)

    def _hand_over(self, receiver: str) -> None:
        item = self._carried.current_id
        self.hub.do(self._at, gear.hand_over, self._gang_id, self._holder, item, _bearer(receiver))

    def _take_back(self) -> None:
        self.hub.do(
            self._at, selling.take_back, self._gang_id, self._holder, self._carried.current_id
        )

    def _show_receivers(self) -> None:
        if self._carried.current_id:
            others = (each for each in self._bearers.rows if each.id != self._bearers.current_id)
            entries: Entries = [(each.title, partial(self._hand_over, each.id)) for each in others]
            mistake = "Nobody: take it back, with a full refund"
            pop_up(self._give, [*entries, None, (mistake, self._take_back)])

    def _show_sets(self) -> None:
        fighter = self.hub.desk.look().fighter(self._holder)
        item = next(each for each in fighter.items if each.id == self._carried.current_id)

        def toggle(name: str) -> Action:
            return lambda: self.hub.do(self._at, sets.toggle_in_set, fighter.id, item.id, name)

        verbs = (
            (name, "Put in" if name in item.left_out_of else "Take out of")
            for name in sorted(fighter.sets)
        )
        pop_up(self._sets, [(f"{verb} set {name}", toggle(name)) for name, verb in verbs])
