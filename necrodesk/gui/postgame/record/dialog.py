"""The page itself. What is filled in is kept until the game is recorded."""

from contextlib import suppress
from datetime import date
from functools import partial

import msgspec
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.postgame.record.crew import CrewForm
from necrodesk.gui.postgame.record.takedowns import TakedownsForm, relist
from necrodesk.gui.prebattle.guest import ask_for_guest
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Panel,
    Scroll,
    add,
    column,
    row,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, grid, text_field, tick_box
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.model.game import Game
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.aftermath.owed import owed
from necrodesk.rules.common.aftermath.recording import Played
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.describing import describe_stake
from necrodesk.sheets.report import gang_rows

_KEPT_AS = "record"
_Page = tuple[Played, bool]  # and whether it settles the gangs' challenge


class RecordDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, hub, "Record a game", "One that was played without the tracker.")
        self._play = play = hub.desk.look()
        self._forms: dict[str, CrewForm] = {}  # kept when a gang is unticked, with its entries
        self._order: list[str] = []
        self._challenge: Game | None = None
        # One click can change many fields, and they are kept together afterwards.
        self._keeping = QTimer(self, singleShot=True, interval=0)
        self._keeping.timeout.connect(self._keep)
        self._date = text_field("Date", date.today().isoformat(), "year-month-day")
        self._date.setFixedWidth(theme.px(100))
        begun = range(1, len(play.campaign.cycles) + 1)
        cycles = {0: "By its date"} | {n: calendar.cycle_name(play, n) for n in begun}
        self._cycle = DropDown("Counts in", cycles)
        self._cycle.setMinimumContentsLength(len(cycles[0]))
        self._scenario = self._scenario_box()
        self._stake, self._winner = DropDown[str]("Stake", {}), DropDown[str]("Who won", {})
        self._about_stake = Label("", "small", wrap=True)
        self._stake.currentIndexChanged.connect(self._describe_stake)
        self._settles = tick_box("Settles their challenge", True)
        self._gangs = TickList("Who played", gang_rows(play), set(), fit=4)
        self._gangs.toggled.connect(self._show_gangs)
        self._takedowns = TakedownsForm(recording.takedown_names(play))
        self._crews, self._owed = grid(gap=GAP), Label("", "small", "accent", wrap=True)
        self._afresh = Button("Start afresh", self._start_afresh)
        self._lay_out()
        self._gangs.tick(play.gangs if len(play.gangs) == 2 else ())
        self._show_gangs()
        self._blank = self._page
        self._watch()
        self.fit(1336, 700)
        self.submit_with("Record it", self._submit, aside=self._afresh)
        with suppress(msgspec.DecodeError):
            self._fill_in(*msgspec.json.decode(hub.desk.recall(_KEPT_AS), type=_Page))
            self.say("This is the page as it was left.")
        self._keep()
        self._scenario.setFocus()

    def _scenario_box(self) -> QComboBox:
        known = {
            key: each.name for key, each in self._play.pack.scenarios.items() if not each.blank
        }
        box = DropDown("Scenario", known)
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        box.setCurrentIndex(-1)
        if field := box.lineEdit():
            field.setPlaceholderText("Pick one, or type any name")
        return box

    def _lay_out(self) -> None:
        guest = Button("New guest…", partial(ask_for_guest, self, self.hub), "quiet")
        who = Panel(row(Label("Who played", "caption"), STRETCH, guest), self._gangs, margin=10)
        side = Panel(who, (self._takedowns, 1), kind="", margin=0, gap=GAP)
        side.setFixedWidth(theme.px(380))
        top = row(Label("Date"), self._date)
        if self._play.campaign.cycles:
            add(top, Label("Counts in"), self._cycle)
        add(top, Label("Scenario"), (self._scenario, 1), Label("Stake"), (self._stake, 1))
        result = row(Label("Who won"), (self._winner, 1), self._settles)
        right = column(self._about_stake, result, self._owed, (Scroll(self._crews, STRETCH), 1))
        page = top, (row(side, (right, 1), gap=GAP), 1)
        add(self.body, (Panel(*page, kind="", margin=0, gap=8, dense=True), 1))

    def _watch(self) -> None:
        for signal in (
            self._date.textChanged,
            self._scenario.currentTextChanged,
            self._settles.toggled,
            self._takedowns.changed,
            *(box.currentIndexChanged for box in (self._cycle, self._stake, self._winner)),
        ):
            signal.connect(self._changed)
        self.hub.changed.connect(self._guest_added)
        self.finished.connect(lambda: self.hub.changed.disconnect(self._guest_added))

    # The gangs

    def _guest_added(self) -> None:
        known, self._play = self._play.gangs, self.hub.desk.look()
        self._gangs.offer(gang_rows(self._play), {*self._order, *(self._play.gangs.keys() - known)})
        self._show_gangs()

    @property
    def _shown(self) -> list[CrewForm]:
        return [self._forms[key] for key in self._order]

    def _show_gangs(self) -> None:
        """In the order in which they were ticked, since the first attacks."""
        play, ticked, across = self._play, self._gangs.ticked, 1 if theme.is_large() else 2
        self._order = [key for key in dict.fromkeys((*self._order, *ticked)) if key in ticked]
        for key, form in self._forms.items():
            self._crews.removeWidget(form)
            if key not in self._order:  # Hiding the others would take the keyboard from them.
                form.hide()
        for place, key in enumerate(self._order):
            if key not in self._forms:
                self._forms[key] = CrewForm(play, play.gangs[key])
                self._forms[key].changed.connect(self._changed)
            self._crews.addWidget(self._forms[key], *divmod(place, across))
            self._crews.setColumnStretch(place % across, 1)
            self._forms[key].show()
        self._takedowns.offer(self._shown)
        relist(self._winner, {"": "A draw"} | {c.gang.id: c.gang.name for c in self._shown})
        relist(self._stake, self._stakes)
        known, found = self._challenge, recording.open_challenge(play, self._order)
        self._challenge = found
        self._settles.setVisible(found is not None)
        if found and found.stake and found != known:
            self._stake.choose(found.stake.id)
        self._describe_stake()
        self._owed.setText("\n".join(owed(play, self._order)))
        self._owed.setVisible(bool(self._owed.text()))
        advice = "Tick the gangs that played. If one attacked, tick it first."
        self.say(advice if len(ticked) < 2 else "")

    def _describe_stake(self) -> None:
        stakes = recording.stakes(self._play, tuple(self._order))
        found = stakes.get(self._stake.key) if self._stake.count() else None
        self._about_stake.setVisible(found is not None)
        if found:
            about = describe_stake(self._play, found[0], self._order)
            self._about_stake.setText(f"{found[0].name}: {about}")

    @property
    def _stakes(self) -> dict[str, str]:
        stakes = recording.stakes(self._play, tuple(self._order)).items()
        held = {
            key: f"{t.name} · {gang.name if gang else 'unclaimed'}" for key, (t, gang) in stakes
        }
        return {"": "None"} | held

    # What the page says

    @property
    def _page(self) -> _Page:
        crews = self._shown
        lines = {n.fighter.id: n for crew in crews for n in crew.lines if n.took_part.isChecked()}
        played = Played(
            self._date.text().strip(),
            tuple(self._order),
            self._scenario.currentText(),
            {key: line.end.key for key, line in lines.items()},
            self._winner.key,
            self._stake.key,
            tuple(self._takedowns.noted),
            tuple(each.gang.id for each in crews if each.bottled.isChecked()),
            {key: line.xp.value() for key, line in lines.items()},
            {each.gang.id: each.credits.value() for each in crews},
            {each.gang.id: each.reputation.value() for each in crews},
            self._cycle.key,
        )
        return played, self._settles.isChecked()

    def _fill_in(self, played: Played, settles: bool) -> None:
        """Whatever the campaign no longer has is left out."""
        self._order = list(played.gangs)
        self._gangs.tick(played.gangs)
        self._show_gangs()
        self._date.setText(played.date)
        self._scenario.setEditText(played.scenario)
        self._cycle.choose(played.cycle)
        self._winner.choose(played.winner)
        self._stake.choose(played.stake)
        self._settles.setChecked(settles)
        self._takedowns.note(played.takedowns)
        for crew in self._shown:
            crew.fill_in(played)

    def _changed(self) -> None:
        self._keeping.start()

    def _keep(self) -> None:
        begun = self._page != self._blank
        self._afresh.setVisible(begun)
        self.hub.desk.remember(_KEPT_AS, msgspec.json.encode(self._page).decode() if begun else "")

    def _start_afresh(self) -> None:
        for form in self._forms.values():
            self._crews.removeWidget(form)
            form.deleteLater()
        self._forms = {}
        self._fill_in(*self._blank)
        self._scenario.setFocus()

    def _submit(self) -> object:
        played, settles = self._page
        try:
            played = replace(played, date=date.fromisoformat(played.date).isoformat())
        except ValueError:
            self.complain("Write the date as year-month-day, such as 2026-03-14.")
            return None
        at = At(self._challenge.id) if self._challenge and settles else At()
        if change := self.hub.do(at, recording.record, played):
            self._keeping.stop()
            self.hub.desk.remember(_KEPT_AS, "")
            self.hub.show_game(change.game)
        return change
