"""Record a game: one page, in the order of the printed game sheet."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub
from necrodesk.gui.prebattle.guest import ask_for_guest
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Scroll,
    add,
    column,
    row,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import DropDown, grid, scroll_past, spin, text_field, tick_box
from necrodesk.gui.widgets.row_list import RowList, TickList
from necrodesk.model.game import DeedKind, Game
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.campaign import calendar
from necrodesk.rules.postgame import recording
from necrodesk.rules.postgame.owed import owed
from necrodesk.rules.postgame.recording import Played, Takedown
from necrodesk.sheets.card import Chip
from necrodesk.sheets.report import gang_rows
from necrodesk.sheets.rows import ListRow

_MOST_XP, _MOST_CREDITS, _MOST_REPUTATION, _MOST_ROUNDS = 999, 9999, 20, 99


def _relist(box: QComboBox, labels: dict[str, str]) -> None:
    """Keeps the choice, if it is still there."""
    kept = box.currentData()
    box.clear()
    for key, label in labels.items():
        box.addItem(label, key)
    box.setCurrentIndex(max(0, box.findData(kept)))


def _drop_down(name: str) -> QComboBox:
    return DropDown[str](name, {})


class _FighterLine:
    def __init__(self, fighter: Fighter, ends: dict[str, str]) -> None:
        self.fighter, self._ends = fighter, list(ends)
        name, plays = fighter.name, recording.usually_plays(fighter)
        self.took_part: QCheckBox = tick_box(
            f"{fighter.number}  {name}", plays, f"{name} took part"
        )
        self.took_part.setMinimumWidth(60)
        self.took_part.setMaximumWidth(theme.px(240))
        self.end = DropDown(f"{name} at the end", ends)
        self.end.setMinimumContentsLength(13)
        self.xp: QSpinBox = spin(f"Extra XP for {name}", 0, _MOST_XP, 0, "–")
        self.xp.setFixedWidth(theme.px(56))
        scroll_past(self.end, self.xp)
        for each in (self.end, self.xp):
            each.setEnabled(plays)
            self.took_part.toggled.connect(each.setEnabled)

    def fell(self, kind: DeedKind) -> None:
        self.end.setCurrentIndex(self._ends.index(recording.end_after(kind, self.end.key)))


class _GangPanel(Panel):
    def __init__(self, gang: Gang, ends: dict[str, str]) -> None:
        self.gang = gang
        self.lines = [_FighterLine(each, ends) for each in recording.candidates(gang)]
        self.bottled = tick_box("Bottled", name=f"{gang.name} bottled")
        self.credits = spin(f"Credits won by {gang.name}", -_MOST_CREDITS, _MOST_CREDITS, 0)
        self.reputation = spin(
            f"Reputation won by {gang.name}", -_MOST_REPUTATION, _MOST_REPUTATION, 0
        )
        for box in (self.credits, self.reputation):
            box.setFixedWidth(theme.px(62))
            scroll_past(box)
        titles = [Label(each, "column") for each in ("Took part", "At the end", "Extra XP")]
        table = grid(titles, *([each.took_part, each.end, each.xp] for each in self.lines), gap=3)
        table.setColumnStretch(0, 1)
        rewards = row(Label("Credits", "small"), self.credits, gap=4)
        if gang.edition == "modern":
            add(rewards, Label("Rep", "small"), self.reputation)
        super().__init__(
            Name(gang.name, "heading"),
            table,
            row(self.bottled, STRETCH, None if gang.guest else rewards),
            STRETCH,
            colour=gang.colour,
            margin=10,
        )


class RecordDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub) -> None:
        super().__init__(parent, hub, "Record a game", "One that was played without the tracker.")
        self._play = play = hub.desk.look()
        self._panels: dict[str, _GangPanel] = {}  # kept when a gang is unticked, with its entries
        self._order: list[str] = []
        self._takedowns: list[Takedown] = []
        self._date = text_field("Date", date.today().isoformat(), "year-month-day")
        self._date.setFixedWidth(theme.px(110))
        begun = range(1, len(play.campaign.cycles) + 1)
        cycles = {0: "By its date"} | {n: calendar.cycle_name(play, n) for n in begun}
        self._cycle = DropDown("Counts in", cycles)
        self._cycle.setMinimumContentsLength(len(cycles[0]))
        self._scenario = _drop_down("Scenario")
        self._scenario.setEditable(True)
        self._scenario.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._scenario.addItems([s.name for s in play.pack.scenarios.values() if not s.blank])
        self._scenario.setCurrentIndex(-1)
        if field := self._scenario.lineEdit():
            field.setPlaceholderText("Pick one, or type any name")
        self._stake, self._winner = _drop_down("Stake"), _drop_down("Who won")
        self._challenge: Game | None = None
        self._settles = tick_box("Settles their challenge", True)
        self._gangs = TickList("Who played", [], set(), fit=4)
        self._gangs.clicked_row.connect(self._show_gangs)
        self._gangs.spaced.connect(self._show_gangs)
        self._by, self._victim = _drop_down("By"), _drop_down("Victim")
        self._kinds = recording.takedown_names(play)
        self._kind = DropDown("Takedown result", self._kinds)
        self._round = spin("Round", 1, _MOST_ROUNDS, 1)
        self._list, self._crews = RowList("Takedowns", "compact"), Scroll(gap=GAP)
        self._crew_grid, self._owed = grid(gap=GAP), Label("", "small", "accent", wrap=True)
        add(self._crews.body, self._crew_grid, STRETCH)
        self._lay_out()
        self._list_gangs([each.id for each in gang_rows(play)][:2] * (len(play.gangs) == 2))
        hub.changed.connect(self._guest_added)
        self.finished.connect(lambda: hub.changed.disconnect(self._guest_added))
        self.fit(1260, 690)
        self.submit_with("Record it", self._submit)
        self._scenario.setFocus()

    def _lay_out(self) -> None:
        guest = Button("New guest…", partial(ask_for_guest, self, self.hub), "quiet")
        entry = grid(
            [Label("By", "small"), self._by],
            [Label("Victim", "small"), self._victim],
            [Label("Round", "small"), row(self._round, (self._kind, 1))],
            gap=4,
        )
        entry.setColumnStretch(1, 1)
        buttons = row(
            Button("Add takedown", self._add), Button("Strike out", self._strike), STRETCH
        )
        side = column(
            Panel(row(Label("Who played", "caption"), STRETCH, guest), self._gangs, margin=10),
            (Panel(Label("Takedowns", "caption"), entry, buttons, (self._list, 1), margin=10), 1),
            gap=GAP,
        )
        holder = Panel((side, 1), kind="", margin=0)
        holder.setFixedWidth(theme.roomier(340))
        top = row(Label("Date"), self._date)
        add(top, *(Label("Counts in"), self._cycle) if self._play.campaign.cycles else ())
        add(top, Label("Scenario"), (self._scenario, 1))
        add(top, Label("Stake"), (self._stake, 1))
        result = row(Label("Who won"), (self._winner, 1), self._settles, (self._owed, 2))
        add(self.body, top, (row(holder, (self._crews, 1), gap=GAP), 1), result)

    def _list_gangs(self, ticked: list[str]) -> None:
        rows = gang_rows(self._play)
        self._gangs.set_rows([replace(each, ticked=each.id in ticked) for each in rows])
        self._show_gangs()

    def _guest_added(self) -> None:
        known, self._play = self._play.gangs, self.hub.desk.look()
        self._list_gangs([*self._order, *(key for key in self._play.gangs if key not in known)])

    @property
    def _shown(self) -> list[_GangPanel]:
        return [self._panels[key] for key in self._order]

    @property
    def _lines(self) -> dict[str, _FighterLine]:
        return {line.fighter.id: line for panel in self._shown for line in panel.lines}

    def _show_gangs(self) -> None:
        """In the order in which they were ticked, since the first attacks."""
        play, ticked = self._play, self._gangs.ticked
        self._order = [key for key in dict.fromkeys((*self._order, *ticked)) if key in ticked]
        for panel in self._panels.values():
            self._crew_grid.removeWidget(panel)
            panel.hide()
        for place, key in enumerate(self._order):
            if key not in self._panels:
                self._panels[key] = _GangPanel(play.gangs[key], recording.end_names(play))
            self._crew_grid.addWidget(self._panels[key], *divmod(place, 2))
            self._crew_grid.setColumnStretch(place % 2, 1)
            self._panels[key].show()
        names = {
            n.fighter.id: f"{n.fighter.name} · {p.gang.name}" for p in self._shown for n in p.lines
        }
        _relist(self._by, {"": "Nobody"} | names)
        _relist(self._victim, names)
        _relist(self._winner, {"": "A draw"} | {p.gang.id: p.gang.name for p in self._shown})
        stakes = recording.stakes(play, tuple(self._order)).items()
        _relist(
            self._stake,
            {"": "None"}
            | {k: f"{t.name} · {g.name if g else 'unclaimed'}" for k, (t, g) in stakes},
        )
        self._offer_challenge()
        self._owed.setText("\n".join(owed(play, self._order)))
        self._takedowns = [t for t in self._takedowns if {t.victim, t.by} <= {"", *names}]
        self._show_takedowns()
        self.say("Tick the gangs that played. If one attacked, tick it first." * (len(ticked) < 2))

    def _offer_challenge(self) -> None:
        known, found = self._challenge, recording.open_challenge(self._play, self._order)
        self._challenge = found
        self._settles.setVisible(found is not None)
        if found and found.stake and found != known:
            self._stake.setCurrentIndex(max(0, self._stake.findData(found.stake.id)))

    def _show_takedowns(self) -> None:
        names = {key: line.fighter.name for key, line in self._lines.items()}
        self._list.set_rows(
            [
                ListRow(
                    str(place),
                    names[each.victim],
                    f"by {names.get(each.by, 'nobody')}",
                    chips=(Chip(self._kinds[each.kind]),),
                )
                for place, each in enumerate(self._takedowns)
            ]
        )

    def _add(self) -> None:
        if victim := self._victim.currentData():
            by, kind = self._by.currentData(), self._kind.key
            if kind == "out_of_action":  # Nobody goes out twice, so this corrects any earlier one.
                self._takedowns = [
                    t for t in self._takedowns if (t.victim, t.kind) != (victim, kind)
                ]
            self._takedowns.append(Takedown(victim, by, kind, self._round.value()))
            for key in filter(None, (victim, by)):
                self._lines[key].took_part.setChecked(True)
            self._lines[victim].fell(kind)
            self._show_takedowns()
            self._by.setFocus()

    def _strike(self) -> None:
        if self._takedowns:
            self._takedowns.pop(int(self._list.current_id or -1))
            self._show_takedowns()

    def _submit(self) -> object:
        try:
            day = date.fromisoformat(self._date.text().strip())
        except ValueError:
            self.complain("Write the date as year-month-day, such as 2026-03-14.")
            return None
        lines = {key: line for key, line in self._lines.items() if line.took_part.isChecked()}
        played = Played(
            day.isoformat(),
            tuple(self._order),
            self._scenario.currentText(),
            {key: line.end.key for key, line in lines.items()},
            self._winner.currentData(),
            self._stake.currentData(),
            tuple(self._takedowns),
            tuple(each.gang.id for each in self._shown if each.bottled.isChecked()),
            {key: line.xp.value() for key, line in lines.items()},
            {each.gang.id: each.credits.value() for each in self._shown},
            {each.gang.id: each.reputation.value() for each in self._shown},
            self._cycle.key,
        )
        at = At(self._challenge.id) if self._challenge and self._settles.isChecked() else At()
        if change := self.hub.do(at, recording.record, played):
            self.hub.show_game(change.game)
        return change
