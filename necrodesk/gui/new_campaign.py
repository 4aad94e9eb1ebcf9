"""Starting a campaign: its name, its edition and how it is played."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.desk import Desk, campaigns, home, own_systems
from necrodesk.errors import Refused
from necrodesk.gui.own_systems import shelf
from necrodesk.gui.widgets.basics import GAP, STRETCH, Button, Label, add, column, row
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.fields import Labelled, text_field
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.gui.widgets.row_list import ALL_ROWS, RowList
from necrodesk.model.system import SystemRules
from necrodesk.rules.own_systems.copying import copy_of, edition_of, words_of
from necrodesk.rules.rulesets import EDITIONS, find_system, systems_for
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted


class NewCampaign(Dialog):
    def __init__(self, parent: QWidget, then: Callable[[Desk], None]) -> None:
        super().__init__(parent, "New campaign")
        self._then, self._name = then, text_field("Name")
        self._own: list[SystemRules] = []
        self._editions = RowList("Edition", "two-line", fit=ALL_ROWS)
        self._editions.replace_rows(
            [ListRow(each.id, each.known_as or each.name, each.about) for each in EDITIONS.values()]
        )
        self._ways = RowList("Played as", "two-line")
        self._copy = Button("Copy and change…", self._copy_and_change)
        self._more = Button("Our system…", self._show_menu)
        bring = Button("Import a system…", lambda: shelf.ask_for_a_pack(self, self._show_own))
        self._ways.selected.connect(self._fit_the_buttons)
        self._editions.select("", or_first=True)
        self._show_own(None)
        self._editions.selected.connect(self._offer_systems)
        self._editions.enter_pressed.connect(self._ways.setFocus)
        self._ways.enter_pressed.connect(self.press_default)
        self.add_title()
        first = column(Label("1. Which edition do you play?", "caption"), self._editions, STRETCH)
        second = column(
            Label("2. How is it played?", "caption"),
            (self._ways, 1),
            row(self._copy, self._more, STRETCH, bring),
        )
        add(self.body, Labelled(self._name), (row((first, 4), (second, 5), gap=GAP), 1))
        self.fit(1080, 600)
        self.submit_with("Create", lambda: self.attempt(self._create))
        self._name.setFocus()

    def _own_of_this_edition(self) -> dict[str, SystemRules]:
        return {
            each.id: each for each in self._own if edition_of(each) == self._editions.current_id
        }

    def _offer_systems(self) -> None:
        edition = self._editions.current_id
        offered = {system.id: system.editions[edition] for system in systems_for(edition)}
        rows = [ListRow(key, words.name, words.about) for key, words in offered.items()]
        for key, system in self._own_of_this_edition().items():
            words = words_of(system)
            rows.append(ListRow(key, words.name, dotted("Our own", words.about)))
        self._ways.set_rows(rows)
        # A way to play that is of our own making is never picked for the player.
        printed = (key for key, words in offered.items() if words.status != "our default")
        self._ways.select(next(printed, ""))
        self._fit_the_buttons()

    def _show_own(self, picked: SystemRules | None) -> None:
        kept = own_systems.shelf()
        self._own = kept.systems
        if kept.faults:
            self.complain(kept.faults[0])
        if picked:
            self._editions.select(edition_of(picked))
        self._offer_systems()
        if picked:
            self._ways.select(picked.id)
            self._fit_the_buttons()

    def _picked_own(self) -> SystemRules | None:
        return self._own_of_this_edition().get(self._ways.current_id)

    def _fit_the_buttons(self) -> None:
        self._copy.setEnabled(bool(self._ways.current_id))
        self._more.setEnabled(self._picked_own() is not None)

    def _copy_and_change(self) -> None:
        if own := self._picked_own():
            copy = replace(own, id="")
        else:
            copy = copy_of(find_system(self._ways.current_id), self._editions.current_id)
        shelf.edit(self, copy, self._show_own)

    def _show_menu(self) -> None:
        if own := self._picked_own():
            pop_up(self._more, shelf.menu(self, own, self._show_own))

    def _create(self) -> None:
        if not self._ways.current_id:
            raise Refused("Choose how the campaign is played.")
        name = self._name.text()
        if own := self._picked_own():
            desk = own_systems.create_campaign(home.named(name), name, own_systems.pack_of(own))
        else:
            edition, system = self._editions.current_id, self._ways.current_id
            desk = campaigns.create(home.named(name), name, edition, system)
        self._then(desk)
