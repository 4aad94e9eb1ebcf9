"""The page itself. What is filled in is kept until the game is recorded."""

from contextlib import suppress
from datetime import date
from functools import partial
from itertools import pairwise

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

from necrodesk.desk import At
from necrodesk.errors import Refused
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.postgame.record.crews import CrewsForm
from necrodesk.gui.postgame.record.questions import QuestionsForm
from necrodesk.gui.postgame.record.result import ResultForm
from necrodesk.gui.postgame.record.rewards import RewardsForm
from necrodesk.gui.postgame.record.rolled import RolledForm
from necrodesk.gui.postgame.record.takedowns import InjuriesForm, TakedownsForm
from necrodesk.gui.postgame.record.typed_number import TypedNumber
from necrodesk.gui.prebattle.guest import ask_for_guest
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Panel,
    Scroll,
    add,
    column,
    holding,
    nothing_here,
    row,
    shortcut,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, grid, text_field, tick_box
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.model.scenario import MOST_GANGS
from necrodesk.rules.common.aftermath import record_preview, recording
from necrodesk.rules.common.aftermath.owed import owed
from necrodesk.rules.common.aftermath.played import Played
from necrodesk.rules.common.aftermath.record_preview import Preview
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.describing import describe_stake
from necrodesk.rules.common.prebattle.scenario_lists import listed_scenarios
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import record_page
from necrodesk.sheets.report import gang_rows

_KEPT_AS = "record"
_GANG_KEYS = {"B": "bottled", "L": "left"}
_HOW = "A takedown: pick the victim, press what happened, and pick who did it. Untick the absent."


class Page(Struct, frozen=True):
    played: Played
    settles: bool = True  # the gangs' challenge, if they have one


def _date_in(text: str) -> str:
    """In its standard form, or nothing if it is no date."""
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        return ""


def _kept_page(text: str) -> Page | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=Page)
    with suppress(msgspec.DecodeError):  # Release 1.0 kept a pair, with 0 for no total.
        played, settles = msgspec.json.decode(text, type=tuple[Played, bool])
        credits = {key: total for key, total in played.credits.items() if total}
        reputation = {key: total for key, total in played.reputation.items() if total}
        return Page(replace(played, credits=credits, reputation=reputation), settles)
    return None


class RecordDialog(ActionDialog):
    title = "Record a game"
    about = "One that was played without the tracker."
    submit_words = "Record it"
    gangs_are_fixed = False

    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, hub, self.title, self.about)
        self._play = play = self.look(At())
        self._today = date.today().isoformat()
        self._draft = Played(self._today, (), "", {})
        self._preview: Preview | None = None
        self._challenge = ""  # the id of the gangs' open game
        self._stakes: dict[str, str] = {}
        self._make_fields()
        self._crews, self._result = CrewsForm(play), ResultForm()
        self._takedowns, self._injuries = TakedownsForm(), InjuriesForm()
        self._questions, self._rewards = QuestionsForm(), RewardsForm()
        self._rolled = RolledForm()
        self._parts = (
            *(self._crews, self._takedowns, self._injuries),
            *(self._result, self._questions, self._rewards, self._rolled),
        )
        self._afresh = Button("Start afresh", self._start_afresh)
        self._lay_out()
        self._watch()
        self._start_blank()
        self._blank = self._page
        kept = self.first_page()
        self.fit(1336, 760)
        self.submit_with(self.submit_words, self._submit, aside=self._afresh)
        if kept:
            self._fill_in(kept)
        self._refresh()
        if kept:
            self.say("This is the page as it was left.")
        for field in (self._gangs, self._guest, self._settles, self._afresh):
            field.setEnabled(not self.gangs_are_fixed)
        self._scenario.setFocus()

    # What the amending of a finished game does otherwise

    def look(self, at: At) -> Play:
        return self.hub.desk.look(at)

    def first_page(self) -> Page | None:
        return _kept_page(self.hub.desk.recall(_KEPT_AS))

    def keep_page(self, text: str) -> None:
        if text != self.hub.desk.recall(_KEPT_AS):
            self.hub.desk.remember(_KEPT_AS, text)

    def hand_in(self, played: Played) -> object:
        """Returns something true once it has worked."""
        # The page must not be filled in again for the very change that records it.
        self.hub.changed.disconnect(self._campaign_changed)
        change = self.hub.do(self._at, recording.record, played)
        self.hub.changed.connect(self._campaign_changed)
        if change:
            self.keep_page("")
            self.hub.show_game(change.game)
        return change

    # Building it

    def _make_fields(self) -> None:
        play = self._play
        self._titles = titles = record_page.titles(play, record_page.UNKNOWN)
        self._date = text_field(titles["date"], self._today, "year-month-day")
        begun = range(1, len(play.campaign.cycles) + 1)
        cycles = {0: "By its date"} | {n: calendar.cycle_name(play, n) for n in begun}
        self._cycle = DropDown(titles.get("cycle", ""), cycles)
        known = {each.id: each.name for each in listed_scenarios(play) if not each.blank}
        self._scenario = DropDown(titles["scenario"], known)
        self._scenario.setEditable(True)
        self._scenario.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if field := self._scenario.lineEdit():
            field.setPlaceholderText("Pick, or type any")
            field.editingFinished.connect(partial(field.setCursorPosition, 0))
            self._scenario.activated.connect(lambda: field.setCursorPosition(0))
        self._gangs = TickList(titles["gangs"], [], set(), fit=8)
        self._guest = Button("New guest…", partial(ask_for_guest, self, self.hub), "quiet")
        self._stake = DropDown[str](titles.get("stake", ""), {})
        self._settles = tick_box("Settles their challenge", True)
        self._about_stake = Label("", "small", wrap=True)
        self._owed = Label("", "small", "accent", wrap=True)

    def _labelled(self, **fields: QWidget) -> QWidget:
        """Those that this campaign does not ask for are left out."""
        lines = grid(gap=4)
        holder = holding(lines)
        for place, (key, field) in enumerate(fields.items()):
            lines.addWidget(field, place, 1)
            if key in self._titles:
                lines.addWidget(Label(self._titles[key], "small"), place, 0)
            else:
                field.hide()
        lines.setColumnStretch(1, 1)
        return holder

    def _lay_out(self) -> None:
        notes = Scroll(self._about_stake, self._owed, STRETCH)
        first = Panel(
            self._labelled(date=self._date, cycle=self._cycle, scenario=self._scenario),
            row(Label(self._titles["gangs"], "caption"), STRETCH, self._guest),
            self._gangs,
            self._labelled(stake=self._stake),
            self._settles,
            (notes, 1),
            margin=8,
            gap=4,
            dense=True,
        )
        first.setFixedWidth(min(theme.px(236), 290))
        casualties = row((self._takedowns, 1), (self._injuries, 1), gap=6)
        last = Scroll(self._result, self._questions, self._rewards, self._rolled, STRETCH)
        last.setFixedWidth(min(theme.px(350), 380))
        middle = column((self._crews, 5), (casualties, 2))
        self._sheet = holding(row((middle, 1), last, gap=6))
        self._no_gangs = nothing_here(
            "Who played?", "Tick two or more gangs, the challenger first, or type their numbers."
        )
        add(self.body, (row(first, (self._sheet, 1), (self._no_gangs, 1), gap=6), 1))

    def _watch(self) -> None:
        for signal in (self._date.textChanged, self._scenario.currentTextChanged):
            signal.connect(self._heading_changed)
        for box in (self._cycle, self._stake):
            box.currentIndexChanged.connect(self._heading_changed)
        self._settles.clicked.connect(self._refresh)
        self._gangs.toggled.connect(self._toggle_gang)
        TypedNumber(self._gangs, lambda: range(1, len(self._gangs.rows) + 1), self._gang_typed)
        for part in self._parts:
            part.edited.connect(self._edited)
        self._crews.finished.connect(self.press_default)
        self._crews.gang_key_pressed.connect(self._gang_key_pressed)
        for place in range(MOST_GANGS):
            shortcut(self, f"Alt+{place + 1}", partial(self._name_winner, place))
        self.hub.changed.connect(self._campaign_changed)
        self.finished.connect(lambda: self.hub.changed.disconnect(self._campaign_changed))

    # Changing the record

    def _choose_gangs(self, gang_ids: tuple[str, ...], take_up: bool = True) -> None:
        """With `take_up`, a challenge that these gangs turn out to have fills in what it knows."""
        known, found = self._challenge, recording.open_challenge(self._play, gang_ids)
        self._challenge = found.id if found else ""
        play = self.look(At(found.id)) if found else self._play
        self._draft = record_preview.with_gangs(play, self._draft, gang_ids)
        if found and found.id != known and take_up:
            self._draft = record_preview.with_the_challenge(play, self._draft)

    def _toggle_gang(self, gang_id: str) -> None:
        others = tuple(each for each in self._draft.gangs if each != gang_id)
        self._choose_gangs(others if gang_id in self._draft.gangs else (*others, gang_id))
        self._refresh()

    def _gang_typed(self, number: int) -> None:
        before = len(self._draft.gangs)
        self._toggle_gang(self._gangs.rows[number - 1].id)
        if (before, len(self._draft.gangs)) == (1, 2):
            self.focusNextChild()

    def _campaign_changed(self) -> None:
        """A guest who has just been added is meant to play."""
        known, self._play = self._play.gangs, self.look(At())
        new = [key for key in self._play.gangs if key not in known]
        self._choose_gangs((*self._draft.gangs, *new))
        self._refresh()

    def _heading_changed(self) -> None:
        self._draft = replace(
            self._draft,
            date=self._date.text(),
            cycle=self._cycle.key,
            scenario=self._scenario.currentText(),
            stake=self._stake.key if self._stakes else "",
        )
        self._refresh()

    def _edited(self, played: Played) -> None:
        """Answers about another scenario are kept, in case it is picked again."""
        self._draft = replace(played, answers=self._draft.answers | played.answers)
        self._refresh()

    def _gang_key_pressed(self, key: str, gang_id: str) -> None:
        if key in _GANG_KEYS:
            self._result.toggle(_GANG_KEYS[key], gang_id)

    def _name_winner(self, place: int) -> None:
        if self._preview and place < len(self._draft.gangs):
            self._result.toggle("winner", self._draft.gangs[place])
            for question in self._questions.tab_stops()[:1]:
                question.setFocus()

    # Showing it

    @property
    def _at(self) -> At:
        return At(self._challenge) if self._challenge and self._settles.isChecked() else At()

    def _show_heading(self) -> None:
        draft, play = self._draft, self._play
        numbered = (replace(each, number=n) for n, each in enumerate(gang_rows(play), 1))
        self._gangs.offer(
            (replace(each, note="", help=each.note) for each in numbered), draft.gangs
        )
        if self._date.text() != draft.date:
            with QSignalBlocker(self._date):
                self._date.setText(draft.date)
        if self._scenario.currentText() != draft.scenario:
            with QSignalBlocker(self._scenario):
                self._scenario.setEditText(draft.scenario)
        self._cycle.choose(draft.cycle)
        stakes = recording.stakes(play, draft.gangs)
        labels = {"": "None"}
        for key, (territory, holder) in stakes.items():
            labels[key] = f"{territory.name} · {holder.name if holder else 'unclaimed'}"
        if labels != self._stakes:
            self._stakes = labels
            with QSignalBlocker(self._stake):
                self._stake.offer(labels)
        self._stake.choose(draft.stake)
        self._about_stake.setVisible(draft.stake in stakes)
        if draft.stake in stakes:
            stake = stakes[draft.stake][0]
            about = describe_stake(play, stake, list(draft.gangs))
            self._about_stake.setText(f"{stake.name}: {about}")
        self._settles.setVisible(bool(self._challenge))
        self._owed.setText("\n".join(owed(play, list(draft.gangs))))

    def _refresh(self) -> None:
        self._show_heading()
        self._preview = None
        self.say("")
        if len(self._draft.gangs) > 1:
            try:
                play = self.look(self._at)
                dated = _date_in(self._draft.date) or self._today
                self._preview = record_preview.preview(play, self._draft, dated)
            except Refused as refusal:
                self.complain(str(refusal))
        self._sheet.setVisible(self._preview is not None)
        self._no_gangs.setVisible(self._preview is None)
        stops = [self._date, self._cycle, self._scenario, self._gangs, self._stake]
        if self._preview:
            self.say(_HOW)
            titles = record_page.titles(self._preview.play, self._preview.play.scenario)
            for part in self._parts:
                part.show_record(self._preview, titles)
                stops += part.tab_stops()
        for earlier, later in pairwise([*stops, self._settles, self._guest]):
            QWidget.setTabOrder(earlier, later)
        self._keep()

    # Keeping it

    @property
    def _page(self) -> Page:
        return Page(self._draft, self._settles.isChecked())

    def _start_blank(self) -> None:
        self._draft = Played(self._today, (), "", {})
        self._challenge = ""
        self._settles.setChecked(True)
        with QSignalBlocker(self._scenario):
            self._scenario.setCurrentIndex(-1)
        self._choose_gangs(tuple(self._play.gangs) if len(self._play.gangs) == 2 else ())

    def _fill_in(self, page: Page) -> None:
        """Whatever the campaign no longer has is left out."""
        self._draft = page.played
        self._settles.setChecked(page.settles)
        self._choose_gangs(page.played.gangs, take_up=False)

    def _keep(self) -> None:
        begun = self._page != self._blank
        self._afresh.setVisible(begun)
        self.keep_page(msgspec.json.encode(self._page).decode() if begun else "")

    def _start_afresh(self) -> None:
        self._start_blank()
        self._blank = self._page
        self._scenario.setFocus()
        self._refresh()

    def _submit(self) -> object:
        played = self._preview.played if self._preview else self._draft
        if not _date_in(played.date):
            self.complain("Write the date as year-month-day, such as 2025-03-14.")
            return None
        return self.hand_in(replace(played, date=_date_in(played.date)))
