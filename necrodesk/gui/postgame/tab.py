"""The post-game wizard, and a finished game's report."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.amending.opening import amend, correction_buttons
from necrodesk.gui.empty_pages import no_game_here, record_button
from necrodesk.gui.gangs.recruit import RecruitDialog
from necrodesk.gui.gangs.shop import ShopDialog
from necrodesk.gui.hub import POSTGAME, Hub
from necrodesk.gui.postgame.board import Board, in_place
from necrodesk.gui.postgame.figures import figures
from necrodesk.gui.printing.opening import open_printing
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Action,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    nothing_here,
    row,
)
from necrodesk.gui.widgets.fields import grid
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.gui.widgets.wizard import Wizard
from necrodesk.model.asks import AssignAsk
from necrodesk.model.game import Side
from necrodesk.model.roster import Gang
from necrodesk.model.work import Record
from necrodesk.rules.common.aftermath.story import other_gangs, story, story_of_step
from necrodesk.rules.engine import leaving
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.runs import next_in_line
from necrodesk.rules.engine.tasks import Step
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets import tracker
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.report import RESULT_IN, corrections
from necrodesk.words import counted


def _button_for(gang: Gang, words: str, action: Action) -> Button:
    button = Button(words, action)
    button.setAccessibleName(f"{words} {gang.name}")
    return button


def _is_wide(due: Due) -> bool:
    """A table is answered in its gang's panel, where there is room."""
    return isinstance(due.ask, AssignAsk)


class PostgameTab(Wizard):
    stage = "postgame"
    folds_rail = True
    rolls_each_step = True

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._scroll: Scroll | None = None
        self._scrolled = ("", 0)
        self._current_row: QWidget | None = None
        self._orders: dict[tuple[str, str], list[str]] = {}  # of the rows, by game and step

    def game_id(self) -> str:
        game = self.hub.game_on(POSTGAME)
        return game.id if game else ""

    def without_game(self) -> Part:
        if game := self.hub.game_on(POSTGAME):
            verdict = tracker.verdict(game, self.hub.desk.look().pack.edition)
            system = played_as(self.hub.desk.books.campaign).name
            kept = f"{system} games are kept as a result only: no roster changes."
            said = [f"{game.title}. {verdict.text}", kept, *(done for done, _ in corrections(game))]
            buttons = *self._report_buttons(), *correction_buttons(self, self.hub, game)
            return nothing_here("Void" if game.is_void else verdict.name, "\n".join(said), *buttons)
        self.focus = no_game_here(self.hub, "No battle has just ended", record_button(self.hub))
        return self.focus

    def refresh(self) -> None:
        if self._scroll:
            self._scrolled = (self._scrolled[0], self._scroll.verticalScrollBar().value())
        self._scroll = self._current_row = None
        super().refresh()
        QTimer.singleShot(0, self, self._restore_scroll)

    def _restore_scroll(self) -> None:
        if self._scroll:
            self._scroll.verticalScrollBar().setValue(self._scrolled[1])
            if self._current_row:
                self._scroll.ensureWidgetVisible(self._current_row, 0, 60)

    def arranged(self, step: Step, entries: list[Due | Record]) -> list[Due | Record]:
        place = self.at.game, step.id
        entries = in_place(entries, self._orders.get(place, []))
        self._orders[place] = [each.key for each in entries]
        return entries

    def _current(self, entries: list[Due | Record]) -> Due | None:
        waiting = [each for each in entries if isinstance(each, Due)]
        chosen = (each for each in waiting if each.key == self.hub.desk.recall("task"))
        return next(chosen, None) or next_in_line(entries)

    def put_right(self, key: str, roll: int | None = None) -> None:
        if self.at.game in self.hub.desk.books.games:
            super().put_right(key, roll)
        else:  # A finished game is changed only through a preview.
            amend(self, self.hub, self.at.game, key)

    def _choose(self, key: str) -> None:
        self.hub.desk.remember("task", key)
        self.refresh()

    def _rows(
        self, board: Board, entries: list[Due | Record], gang_id: str, gang: str
    ) -> list[Part]:
        current, rows = self._current(entries), list[QWidget]()
        for place, entry in enumerate(e for e in entries if e.heading.gang_id == gang_id):
            kind = "current" if entry is current else "" if place % 2 else "stripe"
            if entry is current and current and _is_wide(current):
                self.focus = prompt_for(self.hub, self.at, current, titled=False)
                rows.append(self.focus)
            else:
                rows.append(board.task_row(entry, gang, kind))
            if entry is current:
                self._current_row = rows[-1]
        return [*rows]

    def _shop_buttons(self, gang: Gang) -> list[Part]:
        """A gang that has gone home shops outside the game, which may finish without it."""
        at = self.at if gang.shopping is None else At(gang=gang.id)
        return [
            Name(counted(gang.credits, "credit"), "strong"),
            _button_for(gang, "Recruit…", partial(RecruitDialog, self, self.hub, at, gang.id)),
            _button_for(gang, "Shop…", partial(ShopDialog, self, self.hub, at, gang.id)),
        ]

    def _gang_panel(self, play: Play, step: Step, side: Side, rows: list[Part]) -> Panel:
        gang = play.gangs[side.gang_id]
        extras: list[Part] = []
        present = step.id == play.game.step and not gang.guest
        if side.gone_home:
            extras = [Label("Gone home", "muted")]
            if gang.shopping is not None:
                extras += self._shop_buttons(gang)
        elif present:
            extras += (
                _button_for(gang, each.words, partial(self.hub.do, self.at, each.action))
                for each in step.extras(play, gang.id)
            )
            if step.shops:
                extras += self._shop_buttons(gang)
        nothing = "Their roster is kept elsewhere." if gang.guest else step.nothing_due
        if not rows:
            # Another gang's task, or one that all share, may have changed this gang too.
            changed = story_of_step(play, side, step.id)
            rows = [Label("\n".join(changed), wrap=True) if changed else Label(nothing, "muted")]
        aside = Name("" if gang.guest else step.aside(play, gang.id), "small")
        header = row((Name(side.name, "heading"), 1), aside, *extras)
        return Panel(header, column(*rows, gap=1), colour=gang.colour)

    def _roster_panel(self, play: Play, side: Side, entries: list[Due | Record]) -> Panel:
        gang = play.gangs[side.gang_id]
        own = [each for each in entries if each.heading.gang_id == gang.id]
        notes = (f"{e.heading.title}, to answer" if isinstance(e, Due) else e.result for e in own)
        printing = _button_for(
            gang, "Print cards…", partial(open_printing, self, self.hub, At(gang=gang.id))
        )
        return Panel(
            Label(side.name, "heading", wrap=True),
            row(*self._shop_buttons(gang), STRETCH) if gang.shopping is not None else None,
            figures(play, side, None if gang.guest else printing),
            6,
            *(Label(note, "muted", wrap=True) for note in notes if note),
            STRETCH,
            colour=gang.colour,
        )

    def body(self, play: Play, step: Step, entries: list[Due | Record]) -> Part:
        sides = play.game.sides
        if leaver := play.game.leaving:
            involved = {leaver, *(e.heading.gang_id for e in entries)}
            sides = tuple(side for side in sides if side.gang_id in involved)
        if step.sums_up:
            sums = [self._roster_panel(play, side, entries) for side in sides]
            across = 3 if len(sums) == 3 and not theme.is_large() else 2
            lines = (sums[at : at + across] for at in range(0, len(sums), across))
            page = grid(*lines, gap=GAP)
            for x in range(min(across, len(sums))):
                page.setColumnStretch(x, 1)
            return Scroll(page, STRETCH)
        put_right = None if play.game.is_void else self.put_right
        board, panels = Board(entries, self._choose, put_right), []
        shared = self._rows(board, entries, "", "")
        for side in sides:
            rows = self._rows(board, entries, side.gang_id, side.name)
            titles = [board.titles(*step.columns)] if rows and any(step.columns) else []
            panels.append(self._gang_panel(play, step, side, [*titles, *rows]))
        self._scroll = Scroll(Panel(*shared) if shared else None, *panels, STRETCH, gap=GAP)
        if self._scrolled[0] != step.id:
            self._scrolled = (step.id, 0)
        return self._scroll

    def side_panel(self, play: Play, entries: list[Due | Record]) -> Part:
        verdict, prompt = tracker.verdict(play.game, play.pack.edition), None
        if (current := self._current(entries)) and not _is_wide(current):
            self.focus = prompt = prompt_for(self.hub, self.at, current)
        told: list[Part] = [
            Label(RESULT_IN if play.game.result_is_in else "This game", "caption"),
            Label(verdict.name, "heading", wrap=True),
            Label(verdict.text, "small", wrap=True),
        ]
        if play.game.is_void:
            told.insert(1, Label("Void: it counts for nothing", "heading", "bad", wrap=True))
        for done, changes in corrections(play.game):
            told += [8, Label(done, "strong", "accent", wrap=True)]
            told.append(Label("\n".join(changes), "small", wrap=True))
        for side in play.game.sides:
            if lines := story(play, side):
                told += [8, Name(side.name, "strong"), Label("\n".join(lines), "small", wrap=True)]
        for name, lines in other_gangs(play).items():
            told += [8, Name(name, "strong"), Label("\n".join(lines), "small", wrap=True)]
        printing = None
        if play.game.stage == "finished":
            *first, last = self._report_buttons()
            printing = column(row(*first, STRETCH, gap=6), last)
        so_far = Scroll(*told, STRETCH, gap=2)
        so_far.setMinimumHeight(1)  # A long table needs the room more.
        panel = Panel(prompt, (so_far, 1), printing, margin=10, gap=GAP)
        panel.setFixedWidth(theme.roomier(310))
        return panel

    def _report_buttons(self) -> list[Button]:
        def copy() -> None:
            QApplication.clipboard().setText(markdown(battle_report(self.hub.desk.look(self.at))))
            copying.set_words("Copied")

        copying = Button("Copy as Markdown", copy)
        printing = partial(open_printing, self, self.hub, self.at, layout="report")
        for_the_chat = Button("For the chat…", self._offer_report)
        return [for_the_chat, Button("Print report…", printing), copying]

    def _offer_report(self) -> None:
        from necrodesk.gui.printing.for_the_chat import offer_report  # It brings in all printing.

        offer_report(self, self.hub, self.at)

    def _leave(self, gang_id: str) -> None:
        self.hub.do(self.at, leaving.leave_now, gang_id)

    def footer_parts(self, play: Play, step: Step) -> list[Part]:
        game = play.game
        if game.leaving:
            first = Name(
                f"{game.side(game.leaving).name} is leaving, so goes first.", tone="accent"
            )
            return [
                Button("Stay after all", partial(self.hub.do, self.at, leaving.stay)),
                (first, 1),
            ]
        if game.stage == "finished":
            return [record_button(self.hub), *correction_buttons(self, self.hub, game), STRETCH]
        sides = leaving.may_leave(play)
        entries: Entries = [(side.name, partial(self._leave, side.gang_id)) for side in sides]
        button = Button("Leaving now…", lambda: pop_up(button, entries))
        button.setToolTip("Takes one gang through all its rolls, and keeps its shopping for later")
        button.setEnabled(bool(sides))
        return [button, *correction_buttons(self, self.hub, game), STRETCH]
