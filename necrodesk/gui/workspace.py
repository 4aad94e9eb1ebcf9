"""An open campaign: the tab bar, Undo and Redo, the tabs and the status line."""

from contextlib import nullcontext
from importlib import import_module

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from necrodesk.desk import At, Change, Desk
from necrodesk.gui import theme
from necrodesk.gui.hub import CAMPAIGN, RULES, STAGE_TABS, TABS, Hub, Tab
from necrodesk.gui.keys import native
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Action,
    Button,
    Name,
    Panel,
    column,
    restyle,
    row,
)
from necrodesk.gui.widgets.keeping import Entered, keeping_entries
from necrodesk.gui.widgets.room import Room
from necrodesk.gui.widgets.tips import tip

_WATCH_EVERY = 2000  # milliseconds
_STEP_WIDTH, _NARROW_STEP = 200, 170  # for the words on Undo and Redo
# None but the first to be shown is imported before the first paint, to keep start-up short.
_TAB_CLASSES = dict(
    zip(
        TABS,
        (
            ("campaign", "CampaignTab"),
            ("gangs", "GangsTab"),
            ("prebattle", "PrebattleTab"),
            ("battle", "BattleTab"),
            ("postgame", "PostgameTab"),
            ("reference", "RulesTab"),
        ),
        strict=True,
    )
)


def tab_class(name: str) -> type[Tab]:
    package, kind = _TAB_CLASSES[name]
    found: type[Tab] = getattr(import_module(f"necrodesk.gui.{package}.tab"), kind)
    return found


def _bar_button(words: str, icon: str, action: Action | None) -> Button:
    button = Button(words, action, "bar")
    button.repeats = True  # Two quick clicks on Undo mean two steps.
    button.setIcon(theme.icon(icon))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def _own_dice_button(hub: Hub) -> Button:
    words = "Own dice" if theme.is_large() else "Our own dice"
    button = Button(f"✓ {words}" if hub.own_dice else words, hub.dice_switch_wanted.emit, "bar")
    button.setAccessibleName("Our own dice")
    button.setToolTip("When this is on, Enter never rolls or draws")
    button.setCheckable(True)
    button.setChecked(hub.own_dice)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


class Workspace(QWidget):
    first_painted = Signal()

    def __init__(self, desk: Desk, own_dice: bool) -> None:
        super().__init__()
        self.hub = hub = Hub(desk, self, own_dice)
        self._tabs: dict[str, Tab] = {}
        self._rooms: dict[str, Room] = {}
        self._bar = QTabBar()
        self._pages = QStackedWidget()
        self._bar.setAccessibleName("Tabs")
        self._bar.setUsesScrollButtons(False)
        for place, name in enumerate(TABS, 1):
            self._bar.addTab(name)
            self._bar.setTabToolTip(place - 1, native(f"Ctrl+{place}"))
        self.undo = _bar_button("", "undo", lambda: hub.attempt(desk.undo))
        self.redo = _bar_button("", "redo", lambda: hub.attempt(desk.redo))
        tray = _bar_button("Dice tray", "die", self.open_dice_tray)
        if theme.is_large():  # The bar has no room for its words.
            tray.setText("")
            tray.setToolTip("Dice tray")
        history = _bar_button("History", "history", self.open_history)
        self._status = Name("", "small")
        self._saved = Name("", "small")
        self._saved.setAccessibleDescription(str(desk.path))
        self._painted = False
        edge = theme.spacing(GAP)
        buttons = self.undo, self.redo, _own_dice_button(hub), tray, history
        top = row(edge, self._bar, STRETCH, *buttons, edge, gap=6)
        bottom = row(8, (self._status, 1), self._saved, 8)
        self.setLayout(
            column(
                Panel(top, kind="bar", margin=0),
                (self._pages, 1),
                Panel(bottom, kind="bar", margin=theme.spacing(3)),
                gap=0,
            )
        )
        self._bar.currentChanged.connect(lambda place: self.show_tab(TABS[place]))
        hub.tab_wanted.connect(self.show_tab)
        hub.printing_wanted.connect(self._print)
        hub.changed.connect(self._changed)
        hub.reported.connect(self._status.setText)
        hub.failed.connect(self._show_saved)
        # The file can be taken away while nobody is doing anything.
        self._watch = QTimer(self, interval=_WATCH_EVERY)
        self._watch.timeout.connect(self._look_for_trouble)
        self._watch.start()

    def start(self) -> None:
        desk = self.hub.desk
        self._show_steps()
        self._show_saved()
        self._status.setText(next((line.text for line in desk.history(20) if not line.undone), ""))
        self.show_tab(desk.recall("tab") if desk.recall("tab") in TABS else CAMPAIGN)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.first_painted.emit)

    def _show_saved(self) -> None:
        desk = self.hub.desk
        state = "NOT BEING SAVED" if desk.trouble else "saved"
        self._saved.setText(f"{desk.books.campaign.name} · {state}")
        restyle(self._saved, "tone", "bad" if desk.trouble else "")

    def _look_for_trouble(self) -> None:
        trouble = self.hub.desk.trouble
        if self.isVisible() and trouble and not self._saved.property("tone"):
            self.hub.failed.emit(str(trouble))
        self._show_saved()

    @property
    def tab_name(self) -> str:
        return TABS[self._bar.currentIndex()]

    @property
    def current_tab(self) -> Tab:
        return self._tabs[self.tab_name]

    def show_tab(self, name: str) -> None:
        is_new = name not in self._tabs
        if is_new:
            self._tabs[name] = tab_class(name)(self.hub)
            self._rooms[name] = Room(column(self._tabs[name]))
            self._pages.addWidget(self._rooms[name])
        self._bar.blockSignals(True)
        self._bar.setCurrentIndex(TABS.index(name))
        self._bar.blockSignals(False)
        self._pages.setCurrentWidget(self._rooms[name])
        # A write waits for the file to be checked, which must not hold up the first paint.
        if name != (self.hub.desk.recall("tab") or CAMPAIGN):
            self.hub.desk.remember("tab", name)
        self._bar.setFocus()  # Coming to a tab, the keyboard starts wherever the tab puts it.
        with nullcontext() if is_new else keeping_entries(self._tabs[name]):
            self._tabs[name].setFocus()
            self._tabs[name].refresh()

    def entered(self) -> dict[str, Entered]:
        """What is being entered on each tab that has been opened. The one in front is last."""
        front = TABS[self._bar.currentIndex()]
        names = sorted(self._tabs, key=lambda name: name == front)
        return {name: Entered(self._tabs[name], after_action=False) for name in names}

    def take_over(self, entered: dict[str, Entered]) -> None:
        """From the workspace that this one replaces."""
        for name, entries in entered.items():
            self.show_tab(name)
            entries.put_back(self._tabs[name])

    def open_dice_tray(self) -> None:
        from necrodesk.gui.dice_tray import DiceTray  # Kept out of start-up.

        DiceTray(self, self.hub)

    def open_history(self) -> None:
        from necrodesk.gui.history import HistoryDialog  # Kept out of start-up.

        HistoryDialog(self, self.hub)

    def search_rules(self) -> None:
        self.show_tab(RULES)
        self.current_tab.start_search()

    def _print(self) -> None:
        from necrodesk.gui.printing.opening import open_printing  # Kept out of start-up.

        open_printing(self, self.hub, At())

    def _show_steps(self) -> None:
        desk = self.hub.desk
        for button, verb, label in (
            (self.undo, "Undo", desk.undo_label),
            (self.redo, "Redo", desk.redo_label),
        ):
            words = f"{verb}: {label}" if label else verb
            # Large text leaves no room to name both.
            brief = button is self.redo and theme.is_large()
            room = _STEP_WIDTH if button is self.undo and not theme.is_large() else _NARROW_STEP
            shown = button.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
            button.set_words(verb if brief else shown)
            button.setAccessibleName(words)
            button.setToolTip(tip(words))
            button.setEnabled(bool(label))

    def _changed(self, change: Change) -> None:
        self._status.setText(change.message)
        self._show_saved()
        self._show_steps()
        here = TABS[self._bar.currentIndex()]
        game = self.hub.desk.game(change.game)
        if game and here in STAGE_TABS.values() and here != STAGE_TABS[game.stage]:
            self.show_tab(STAGE_TABS[game.stage])
        else:
            self.current_tab.refresh_keeping_entries()
