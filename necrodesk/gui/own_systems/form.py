"""The form in which a system is changed, a page at a time."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QTabBar, QWidget

from necrodesk.desk import own_systems
from necrodesk.errors import Refused
from necrodesk.gui.own_systems import calendar_pages, rewards_page, table_pages, territories_page
from necrodesk.gui.own_systems.draft import Change, Draft, Page
from necrodesk.gui.widgets.basics import STRETCH, Scroll, add, column, refill
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.model.system import SystemRules
from necrodesk.packs import EditionPack
from necrodesk.rules.own_systems.checking import check_system
from necrodesk.rules.own_systems.copying import edition_of, named, territories_of, words_of
from necrodesk.rules.rulesets import find_system


def _pages_for(pack: EditionPack, system: SystemRules) -> dict[str, Callable[[Draft], Page]]:
    pages: dict[str, Callable[[Draft], Page]] = {
        "Basics": calendar_pages.basics,
        "Phases": calendar_pages.phases,
        "Resources": calendar_pages.resources,
        "Territories": territories_page.territories,
        "Territory table": table_pages.territory_table,
        "Rewards": rewards_page.rewards,
        "Scenarios": table_pages.scenarios,
        "Triumphs": calendar_pages.triumphs,
        "Events": table_pages.events,
        "Settings": calendar_pages.settings,
    }
    if not system.keeps_rosters:
        return {name: pages[name] for name in ("Basics", "Events")}
    if not territories_of(pack, system):
        del pages["Territories"]
    if not system.settings:
        del pages["Settings"]
    if not system.holdings.table:
        del pages["Territory table"]
    return {system.holdings.worded(name): page for name, page in pages.items()}


class SystemForm(Dialog):
    def __init__(
        self,
        parent: QWidget,
        pack: EditionPack,
        system: SystemRules,
        words: str,
        then: Callable[["SystemForm", SystemRules], bool],
    ) -> None:
        """`words` are on the button. `then` is given a sound system, and says whether to close."""
        super().__init__(parent, "Our own campaign system")
        if not system.id:
            original = words_of(system).name
            system = named(system, f"Our {original}", f"Based on {original}")
        self._then = then
        self._may_be_lost = system  # The form closes without a word while it holds only this.
        self._draft = Draft(system, pack, self._redraw, self._discard)
        self._pages = _pages_for(pack, system)
        self._shown, self._bar, self._holder = 0, QTabBar(), column()
        self._bar.setProperty("kind", "inner")
        self._bar.setAccessibleName("Parts of the system")
        self._bar.setExpanding(False)
        for name in self._pages:
            self._bar.addTab(name)
        self._bar.currentChanged.connect(self._turn_the_page)
        base = find_system(system.based_on).editions[edition_of(system)]
        self.add_title(f"A copy of {base.name}")
        add(self.body, self._bar, (self._holder, 1))
        self._draw()
        self.fit(1200, 610)
        self.submit_with(words, self._submit)

    def _draw(self) -> None:
        self._page = self._pages[self._bar.tabText(self._shown)](self._draft)
        scroll = Scroll(*self._page.parts, STRETCH, gap=10)
        for button in scroll.findChildren(QPushButton):
            button.setAutoDefault(False)
        refill(self._holder, (scroll, 1))

    def _take_in_the_page(self) -> bool:
        try:
            self._draft.system = self._page.read()
        except Refused as refusal:
            self.complain(str(refusal))
            return False
        self.say("")
        return True

    def _redraw(self, change: Change) -> bool:
        if not self._take_in_the_page():
            return False
        self._draft.system = change(self._draft.system)
        self._draw()
        return True

    def _discard(self, change: Change) -> None:
        self._take_in_the_page()
        self.say("")
        self._draft.system = change(self._draft.system)
        self._draw()

    def _turn_the_page(self, wanted: int) -> None:
        if wanted == self._shown:
            return
        if self._take_in_the_page():
            self._shown = wanted
            self._draw()
        else:
            self._bar.setCurrentIndex(self._shown)

    def reject(self) -> None:
        """One stray Escape must not throw away pages of work."""
        self._take_in_the_page()
        if self._draft.system == self._may_be_lost:
            super().reject()
        else:
            self._may_be_lost = self._draft.system
            self.say("Your changes have not been kept. Cancel again to throw them away.", "warn")

    def _submit(self) -> bool:
        if not self._take_in_the_page():
            return False
        try:
            system = own_systems.with_an_id(self._draft.system)
            check_system(self._draft.pack, system)
            return self._then(self, system)
        except Refused as refusal:
            self.complain(str(refusal).removeprefix(f"{words_of(self._draft.system).name}: "))
            return False
