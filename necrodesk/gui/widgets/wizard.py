"""The frame that the wizards share: a step rail, a header, a body and Back and Next."""

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.hub import Hub, Tab
from necrodesk.gui.printing.opening import open_printing
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Button,
    Label,
    Panel,
    Part,
    Scroll,
    add,
    column,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.dice_buttons import rolling_button
from necrodesk.gui.widgets.entries import HasView
from necrodesk.gui.widgets.lines import Pickable, marked_line
from necrodesk.gui.widgets.reminder_note import reminder_note
from necrodesk.gui.widgets.tips import tip
from necrodesk.model.game import Stage
from necrodesk.model.work import Record
from necrodesk.rules.engine import agenda, sequence
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step
from necrodesk.sheets import answers, reminders


class Route(Struct, frozen=True):
    """The steps that a wizard shows, and how far the players have come."""

    title: str
    steps: list[Step]
    present: str  # the id of a step. If it is none of these, all have been passed
    gang_ids: list[str]
    last_words: str  # on the button that leaves the last step
    round: int = 0
    opens_with: tuple[str, ...] = ()  # junctures whose reminders the first step shows too

    @property
    def reached(self) -> int:
        ids = [step.id for step in self.steps]
        return ids.index(self.present) if self.present in ids else len(ids)


class Wizard(Tab, HasView):
    """Shows one stage of a game or, with its own `where` and `route`, some other steps.

    Looking back at an earlier step changes nothing.
    """

    stage: Stage
    rolls_each_step = False  # its header has a button for all that the step has left to roll
    rail_width = 200
    folds_rail = False  # to its numbers alone, when the text is large

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.at = At()
        self.focus: QWidget | None = None  # where the keyboard should go after a refresh
        self._looking_at = ""
        self._page = row(gap=GAP, margin=GAP)
        self.setLayout(self._page)
        self._state: object = None  # of the game or the gang, when it was last shown
        shortcut(self, "R", self._roll_by_key)
        self._rolls: Button | None = None

    # What each wizard supplies

    def game_id(self) -> str:
        raise NotImplementedError

    def without_game(self) -> Part:
        raise NotImplementedError

    def where(self) -> At:
        return At(self.game_id())

    def route(self, play: Play) -> Route | None:
        steps = sequence.steps_of(play, self.stage) if self.at.game else []
        if not steps:
            return None
        game = play.game
        last_words = "Go home" if game.leaving else "Finish the game"
        return Route(
            title=game.title,
            steps=steps,
            present=game.step,
            gang_ids=[side.gang_id for side in game.sides],
            last_words="Start the battle ›" if self.stage == "prebattle" else last_words,
            round=game.round,
            opens_with=("post_battle",) if self.stage == "postgame" else (),
        )

    def body(self, play: Play, step: Step, entries: list[Due | Record]) -> Part:
        raise NotImplementedError

    def arranged(self, step: Step, entries: list[Due | Record]) -> list[Due | Record]:
        return entries

    def summary(self, play: Play, step: Step) -> str:
        return ""

    def side_panel(self, play: Play, entries: list[Due | Record]) -> Part:
        return None

    def footer_parts(self, play: Play, step: Step) -> list[Part]:
        return [STRETCH]

    # The frame

    def print_cards(self) -> None:
        if self.at.game:
            open_printing(self, self.hub, self.at)
        else:
            super().print_cards()

    def put_right(self, key: str, roll: int | None = None) -> None:
        from necrodesk.gui.putting_right import put_right  # It brings in all that a replay needs.

        put_right(self, self.hub, self.at, key, roll)

    def view(self) -> str:
        return self._looking_at

    def show_view(self, view: str) -> None:
        self._look_at(view)

    def _look_at(self, step_id: str) -> None:
        self._looking_at = step_id
        self.refresh()

    def _roll_by_key(self) -> None:
        if self._rolls:
            self._rolls.click()

    def _roll(self, across_steps: bool) -> None:
        self.hub.attempt(lambda: self.hub.desk.roll_the_rest(self.at, across_steps))

    def refresh(self) -> None:
        at = self.where()
        play = self.hub.desk.look(at)
        state = play.game_in_hand or play.gangs.get(at.gang)
        if state != self._state:
            self._looking_at = ""  # Something has happened in it, so show the present.
        self.at = at
        self._state = state
        self.focus = None
        self._rolls = None
        self.setFocus()  # Holds the keyboard while the widget that had it is replaced.
        if route := self.route(play):
            refill(self._page, *self._frame(play, route))
        else:
            self.subject = ""
            refill(self._page, self.without_game())
        if self.focus:
            self.focus.setFocus()

    def _frame(self, play: Play, route: Route) -> list[Part]:
        steps, reached = route.steps, route.reached
        ids = [step.id for step in steps]
        shown = ids.index(self._looking_at) if self._looking_at in ids[:reached] else reached
        shown = min(shown, len(steps) - 1)
        step = steps[shown]
        present = shown == reached
        self.subject = f"{self.at.game or self.at.gang} {step.id}"
        entries: list[Due | Record] = (
            agenda.listing(play) if present else [*agenda.records_of(play, step.id, route.round)]
        )
        entries = self.arranged(step, entries)
        kept = answers.kept_note(play)
        middle = column(
            self._header(play, step, entries),
            Panel(Label(kept, "cell", wrap=True), kind="note", margin=4) if kept else None,
            self._reminders(play, route, step) if present else None,
            (column(self.body(play, step, entries)), 1),
            gap=GAP,
        )
        side = self.side_panel(play, entries)
        footer = self._footer(play, route, shown, present, entries)
        rail = self._rail(play, route, shown)
        if theme.is_large() and not self.folds_rail:  # The buttons need the rail's width too.
            return [(column((row(rail, (middle, 1), side, gap=GAP), 1), footer, gap=GAP), 1)]
        add(middle, footer)
        return [rail, (middle, 1), side]

    def _reminders(self, play: Play, route: Route, step: Step) -> Part:
        moments = list(step.reminds)
        if step is route.steps[0]:
            moments += route.opens_with
        return reminder_note(reminders.for_the_gangs(play, route.gang_ids, moments))

    def _rail(self, play: Play, route: Route, shown: int) -> Panel:
        steps, reached = route.steps, route.reached
        lines = []
        folded = self.folds_rail and theme.is_large()
        brief = theme.is_large() or len(route.gang_ids) > 2  # or the last steps would not fit
        for place, step in enumerate(steps):
            kind = "strong" if place == shown else "muted" if place > reached else ""
            mark = "✓" if place < reached else str(place + 1)
            said = self.summary(play, step) if place < reached else ""
            detail = "" if brief else said
            line = Pickable(
                step.title,
                Label(mark, kind) if folded else marked_line(mark, Label(step.title, kind), detail),
                kind="current" if place == shown else "",
                margin=7,
                live=place <= reached and place != shown,
            )
            if brief:
                line.setToolTip(tip(f"{step.title}\n{said}".strip()))
            line.picked.connect(lambda step_id=step.id: self._look_at(step_id))
            lines.append(line)
        if folded:
            return Panel(*lines, STRETCH, margin=8, gap=1)
        title = Label(route.title, "small", wrap=True)
        rail = Panel((Scroll(*lines, STRETCH, gap=1), 1), title, margin=8, gap=1)
        rail.setFixedWidth(theme.roomier(self.rail_width))
        return rail

    def _header(self, play: Play, step: Step, entries: list[Due | Record]) -> Panel:
        rollable = [e for e in entries if isinstance(e, Due) and agenda.can_be_rolled(e)]
        button = None
        if self.rolls_each_step and rollable:
            words = f"Roll the remaining {len(rollable)}"
            button = rolling_button(self.hub, words, lambda: self._roll(False), "primary", "R")
            self._rolls = button
        about = Label(step.about(play), "small" if theme.is_large() else "muted", wrap=True)
        header = Panel(row(8, Label(step.title, "title"), 4, (about, 1), button, 8), margin=2)
        header.setMinimumHeight(theme.roomier(50))
        return header

    def _footer(
        self, play: Play, route: Route, shown: int, present: bool, entries: list[Due | Record]
    ) -> Part:
        steps = route.steps
        step = steps[shown]
        waiting = [each for each in entries if isinstance(each, Due)]
        back = Button("‹ Back", lambda: self._look_at(steps[shown - 1].id))
        back.setEnabled(shown > 0)
        rest = onward = None
        if shown + 1 < len(steps):
            onward = Button(f"Next: {steps[shown + 1].title} ›", kind="primary")
        elif present:
            onward = Button(route.last_words, kind="primary")
        if onward and present:
            onward.clicked.connect(lambda: self.hub.do(self.at, agenda.next_step))
            onward.setEnabled(not waiting)
        elif onward:
            onward.clicked.connect(lambda: self._look_at(steps[shown + 1].id))
        if present and not agenda.pauses(play):
            key = "" if self._rolls else "R"
            rest = rolling_button(self.hub, "Roll the rest", lambda: self._roll(True), key=key)
            rest.setToolTip(
                "Rolls and takes the defaults, step after step, until there is a real choice"
            )
            self._rolls = self._rolls or rest
        self.focus = self.focus or onward
        return row(*self.footer_parts(play, step), rest, back, onward)
