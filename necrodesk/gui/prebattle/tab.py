"""The pre-battle wizard."""

from collections.abc import Sequence
from functools import partial

from necrodesk.gui import theme
from necrodesk.gui.battle.extras import BystandersDialog
from necrodesk.gui.empty_pages import more_gangs_needed
from necrodesk.gui.hub import PREBATTLE
from necrodesk.gui.prebattle.adjust import AdjustDialog
from necrodesk.gui.prebattle.challenge import ChallengeForm
from necrodesk.gui.prebattle.deck import DeckDialog
from necrodesk.gui.prebattle.guest import ask_for_guest
from necrodesk.gui.prebattle.table_map import TableMap
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Align,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    row,
)
from necrodesk.gui.widgets.fields import tiled
from necrodesk.gui.widgets.fitting import Snug
from necrodesk.gui.widgets.hand import HandDialog
from necrodesk.gui.widgets.lines import Pickable, marked_line
from necrodesk.gui.widgets.prompt import prompt_for
from necrodesk.gui.widgets.row_list import ALL_ROWS, RowList
from necrodesk.gui.widgets.tips import tip
from necrodesk.gui.widgets.wizard import Wizard
from necrodesk.model.asks import RollAsk
from necrodesk.model.game import Side
from necrodesk.model.work import Record
from necrodesk.rules.common import games
from necrodesk.rules.common.battle.bystanders import HIVE_DWELLERS
from necrodesk.rules.common.prebattle import crews, generating, tactics
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.queues import QUEUED
from necrodesk.rules.engine.tasks import Step
from necrodesk.sheets import report
from necrodesk.sheets.answers import CLICK_TO_PUT_RIGHT, was_answered
from necrodesk.sheets.crews import crew_rows, side_facts, side_tips
from necrodesk.words import dotted

SCENARIO, CREWS, TACTICS = "scenario", "crews", "tactics"
ON_THE_TABLE = ("battlefield", "deployment")


def _fact(name: str, text: str, more: str) -> Part:
    head = Label(name, "muted")
    head.setFixedWidth(theme.px(76))
    head.setAlignment(Align.AlignTop)
    said = Label(text, wrap=True)
    said.setToolTip(tip(more) if more else "")
    return row(head, (said, 1))


def _in_view(play: Play, entries: list[Due | Record]) -> Sequence[Side]:
    """Large text has room for two lists, so more gangs than that answer two at a time."""
    sides, waiting = play.game.sides, {e.heading.gang_id for e in entries if isinstance(e, Due)}
    if waiting and len(sides) > 2 and theme.is_large():
        return [side for side in sides if side.gang_id in waiting][:2]
    return sides


class PrebattleTab(Wizard):
    stage = "prebattle"
    rail_width = 230

    def game_id(self) -> str:
        game = self.hub.game_on(PREBATTLE)
        return game.id if game and self.hub.desk.recall("game") != "new" else ""

    def without_game(self) -> Part:
        if len(self.hub.desk.books.gangs) < 2:
            guest = Button("New guest…", partial(ask_for_guest, self, self.hub))
            self.focus = more_gangs_needed(self.hub, "A game needs two gangs", guest)
            return self.focus
        self.focus = ChallengeForm(self.hub, self.refresh, self._ask_for_guest)
        return self.focus

    def _ask_for_guest(self) -> None:
        """The guest becomes the opponent, and the rest of the form stays as it was."""

        def face_them() -> None:
            if isinstance(self.focus, ChallengeForm):
                self.focus.face(next(reversed(self.hub.desk.books.gangs)))

        ask_for_guest(self, self.hub).accepted.connect(face_them)

    def summary(self, play: Play, step: Step) -> str:
        records = [r for r in agenda.records_of(play, step.id, play.game.round) if r.revisable]
        gangs = [side.gang_id for side in play.game.sides]
        if all(each.heading.gang_id in gangs for each in records):
            # The lines name no gang, so they follow the panels, whoever answered first.
            records.sort(key=lambda each: gangs.index(each.heading.gang_id))
        return "\n".join(dict.fromkeys(each.result for each in records))

    def _entry(self, entry: Due | Record, is_shared: bool = False) -> Part:
        """One that `is_shared` stands outside its gang's panel, so it must say whose it is."""
        if isinstance(entry, Due):
            # A roll-off's prompt is only a gang's name, which does not say what it is for.
            rolls_off = isinstance(entry.ask, RollAsk) and not entry.heading.gang_id
            needs_its_gang = is_shared and bool(entry.heading.gang_id)
            titled = rolls_off or needs_its_gang or entry.heading.number is not None
            prompt = prompt_for(self.hub, self.at, entry, titled)
            self.focus = self.focus or prompt
            return prompt
        heading = entry.heading
        says_whose = heading.number is not None or (is_shared and bool(heading.gang_id))
        name = heading.title if says_whose else heading.what or heading.name
        change = None
        if was_answered(entry):
            change = Button("Change", partial(self.put_right, entry.key), "quiet")
            change.setAccessibleName(f"Change {heading.title}")
            change.setToolTip("Give another answer. What was answered after it stands")
        line = row(Label("✓"), Name(name, "strong"), (Label(entry.result, wrap=True), 1), change)
        done = Pickable(heading.title, line, kind="stripe", margin=7, live=was_answered(entry))
        if was_answered(entry):
            done.setToolTip(CLICK_TO_PUT_RIGHT)
            done.picked.connect(lambda: self.put_right(entry.key))
        return done

    def _show_intrigues(self, gang_id: str) -> None:
        from necrodesk.gui.widgets.intrigues import IntriguesDialog  # Few campaigns have any.

        IntriguesDialog(self, self.hub, self.at, gang_id)

    def _gang_panel(self, play: Play, step: Step, side: Side, entries: list[Due | Record]) -> Panel:
        own = [each for each in entries if each.heading.gang_id == side.gang_id]
        rule = crews.terms_in_short(side.terms) if step.id == CREWS else ""
        about = dotted(side.role or "", "Home Turf" if side.terms.home_turf else "", rule)
        deck = None
        if step.id == TACTICS and side in play.kept_sides:
            word = "Roster" if play.pack.prebattle.tactics else "Deck"
            edit = partial(DeckDialog, self, self.hub, self.at, side.gang_id)
            deck = Button(f"{word}…", edit, "quiet")
            deck.setAccessibleName(f"{word} of {side.name}")
        hand = None
        if side.tactics:
            show = partial(HandDialog, self, self.hub, self.at, side.gang_id)
            hand = Button("Hand…", show, "quiet")
            hand.setAccessibleName(f"Tactics of {side.name}")
        intrigues = None
        if side.intrigues:
            intrigues = Button("Intrigues…", partial(self._show_intrigues, side.gang_id), "quiet")
            intrigues.setAccessibleName(f"Intrigues of {side.name}")
        header = row((Name(side.name, "heading"), 1), Name(about, "small"), intrigues, hand, deck)
        parts: list[Part] = [self._entry(each) for each in own]
        if not any(isinstance(each, Due) for each in own):
            if step.id == CREWS:
                crew = RowList(f"Crew of {side.name}", fit=ALL_ROWS)
                crew.set_rows(crew_rows(play, side.gang_id))
                parts.append(crew)
            else:
                tips = side_tips(play, side)
                for name, text in side_facts(play, side).items():
                    parts.append(_fact(name, text, tips.get(name, "")))
        scrolls = len(play.game.sides) > 2 or step.id != CREWS  # A crew list scrolls by itself.
        if scrolls and not any(isinstance(each, Due) for each in own):
            parts = [(Scroll(*parts, STRETCH), 1)]
        panel = Panel(header, *parts, colour=play.gangs[side.gang_id].colour)
        panel.body.addStretch(0)
        return panel

    def body(self, play: Play, step: Step, entries: list[Due | Record]) -> Part:
        note = tactics.underdog_note(play) if step.id in (CREWS, TACTICS) else ""
        below = Panel(Label(note, "cell", wrap=True), kind="note", margin=5) if note else None
        return column((column(self._tasks(play, step, entries)), 1), below, gap=GAP)

    def _tasks(self, play: Play, step: Step, entries: list[Due | Record]) -> Part:
        # What the gangs had left unsettled comes first, one thing at a time.
        queued = [each for each in entries if isinstance(each, Due) and each.is_queued]
        entries = [queued[0]] if queued else [e for e in entries if f"/{QUEUED}/" not in e.key]
        # The players cannot set up without the notes and the map, whatever each gang is asked.
        is_being_rolled = step.id == SCENARIO and generating.is_generated(play)
        is_on_the_table = step.id in ON_THE_TABLE or is_being_rolled
        if entries and not is_on_the_table and all(each.heading.gang_id for each in entries):
            return tiled(
                [self._gang_panel(play, step, s, entries) for s in _in_view(play, entries)]
            )
        notes = [marked_line("•", Label(note, wrap=True)) for note in step.notes(play)]
        if is_being_rolled and any(isinstance(each, Due) for each in entries):
            notes = []  # The tables need the room.
        has_map = is_on_the_table and bool(play.game.scenario and play.scenario.zones)
        has_gang_panels = not has_map and not is_being_rolled and len(play.game.sides) <= 2
        shared = [
            self._entry(each, is_shared=True)
            for each in entries
            if not (has_gang_panels and each.heading.gang_id)
        ]
        nothing = None if notes or shared else Label(step.nothing_due, "muted")
        if any(isinstance(each, Due) for each in entries):
            # A prompt's list scrolls by itself, which keeps its question and its button in view.
            main = Panel(
                Snug(*notes, most=400, gap=8) if notes else None, *shared, margin=14, gap=8
            )
            main.body.addStretch(0)
        else:
            main = Panel(Scroll(*notes, *shared, nothing, STRETCH, gap=8), margin=14)
        if has_map:
            aside = column(Panel((TableMap(play), 1)))
        elif len(play.game.sides) > 2:
            gangs = RowList("Gangs in this game", "two-line")
            playing = {side.gang_id for side in play.game.sides}
            gangs.set_rows([each for each in report.gang_rows(play) if each.id in playing])
            aside = column(Panel(Label("Gangs and ratings", "caption"), gangs))
        else:
            own = entries if has_gang_panels else []
            panels = ((self._gang_panel(play, step, s, own), 1) for s in play.game.sides)
            aside = column(*panels, gap=GAP)
        return row((main, 3), (aside, 2), gap=GAP)

    def footer_parts(self, play: Play, step: Step) -> list[Part]:
        return [
            STRETCH,
            Button("Print crews…", self.print_cards) if play.game.models else None,
            Button("Adjust…", partial(AdjustDialog, self, self.hub, self.at)),
            Button("Hive Dwellers…", partial(BystandersDialog, self, self.hub, self.at))
            if step.id == "deployment" and HIVE_DWELLERS in play.game.options
            else None,
            Button("Call off", lambda: self.hub.do(self.at, games.call_off)),
        ]
