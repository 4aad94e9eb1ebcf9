"""An attack on the tracker: its numbers, and a button for each thing that can come of it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.battle.attack_menu import more_menu
from necrodesk.gui.battle.attack_numbers import NumberRow
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    CENTRE,
    STRETCH,
    Action,
    Button,
    Label,
    Name,
    Panel,
    add,
    explained,
    restyle,
    row,
    shortcut,
)
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.gui.widgets.tips import tip
from necrodesk.model.effects import AmmoReport, CoupDeGrace, HitResult
from necrodesk.rules.common.attacks import reports, starting
from necrodesk.rules.common.attacks.numbers import INJURIES
from necrodesk.sheets import attack_view
from necrodesk.sheets.attack_draft import SHORT, Draft
from necrodesk.sheets.attack_view import AttackView
from necrodesk.sheets.card import Entry
from necrodesk.words import dotted

_MOST_TILES = 9, 7  # in one fighter's row, alone and side by side
_ODDS_AFTER = 40  # milliseconds, so that the numbers are painted first


class AttackPanel(Panel):
    changed = Signal()  # It has opened, closed, or marks other fighters.

    def __init__(self, hub: Hub, at: At) -> None:
        super().__init__(margin=7, gap=4)
        self.setAccessibleName("The attack")
        self._hub = hub
        self._at = at
        self.draft: Draft | None = None
        self.shown: AttackView | None = None
        self._buttons = {name: self._button(name, key) for name, key in attack_view.KEYS.items()}
        for key in set(attack_view.KEYS.values()):
            shortcut(self, key, partial(self._take_key, key))
        self._title = Name("", "heading")
        self._weapon = Name("", "small")
        self._hint = Label("", "muted", wrap=True)
        self._hint.setAlignment(CENTRE)
        self._rows = NumberRow(), NumberRow()
        self._cautions = Name("", "cell", "bad")
        self._settings = Name("", "cell-name")
        self._notes = Name("", "small")
        explained(self._notes, "Rules that bear on this attack")
        self._notes.setAccessibleName("Rules that bear")
        self._odds = Label("", "cell-name", "accent")
        self._odds.setAccessibleName("Odds")
        self._question = Label("", "caption")
        self._odds_timer = QTimer(self, singleShot=True, interval=_ODDS_AFTER)
        self._odds_timer.timeout.connect(self.show_odds)
        self._lay_out()
        self.hide()

    def _button(self, name: str, key: str) -> Button:
        button = Button("", partial(self._press, name), "bar", key)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the crew.
        return button

    def _take_key(self, key: str) -> None:
        names = [name for name, its_key in attack_view.KEYS.items() if its_key == key]
        name = next((each for each in names if self._buttons[each].isVisible()), names[0])
        is_shot = self.draft is not None and not self.draft.is_close
        if name == "pinned" and is_shot and not self._buttons[name].isVisible():
            name = "hit"  # A hit that does no harm is P to the players, even on one who is Prone.
        if self._buttons[name].isVisible():
            self._buttons[name].click()

    def _lay_out(self) -> None:
        def buttons(keys: dict[str, str]) -> list[Button]:
            return [self._buttons[name] for name in keys]

        self._leave = Button("Leave", self.close_draft, "quiet")
        self._leave.setAccessibleName("Leave without attacking")
        self._leave.setToolTip(tip("Esc"))
        top = row(self._title, 4, *buttons(attack_view.WEAPON_KEYS), (self._weapon, 1), gap=4)
        add(top, *buttons(attack_view.SETTING_KEYS), self._leave)
        numbers = row(*((each, 1) for each in self._rows), (self._hint, 1), gap=18)
        notes = row(self._cautions, self._settings, (self._notes, 1), self._odds)
        outcomes = row(self._question, *buttons(attack_view.OUTCOME_KEYS), 6, gap=4)
        riders = buttons(attack_view.RIDER_KEYS)
        if theme.is_large():
            riders.remove(self._buttons["flesh"])
            add(notes, self._buttons["flesh"])
        add(outcomes, *riders, STRETCH)
        # Large text leaves the outcomes no room for anything else.
        add(notes if theme.is_large() else outcomes, self._buttons["dice"])
        add(self.body, top, (numbers, 1), notes, outcomes)
        # One height for every attack, so that the crews stay still while targets are clicked.
        self.setFixedHeight(theme.roomier(196) - (8 if theme.is_large() else 0))

    # Showing

    def open_draft(self, draft: Draft) -> None:
        self.draft = draft
        self.show_draft()

    def close_draft(self) -> None:
        self.draft = self.shown = None
        self._odds_timer.stop()
        self.changed.emit()

    def change(self, alter: Action) -> None:
        alter()
        self.show_draft()

    def show_draft(self) -> None:
        assert self.draft is not None
        view = self.shown = attack_view.view_of(self.draft)
        self._title.setText(view.title)
        self._weapon.setText(view.weapon)
        self._weapon.setAccessibleDescription(view.weapon_help)
        self._leave.setVisible(not self.draft.waiting)
        for name, button in self._buttons.items():
            control = view.controls.get(name)
            if control:
                button.set_words(control.words)
                button.setAccessibleDescription("On" if control.is_on else "")
                restyle(button, "kind", "lit" if control.is_on else "bar")
            button.setVisible(control is not None)
        self._show_numbers(view)
        self._cautions.setText(" ".join(view.cautions))
        self._cautions.setVisible(bool(view.cautions))
        self._settings.setText(view.settings)
        self._settings.setVisible(bool(view.settings))
        self._question.setText(view.question.upper())
        self._question.setVisible(bool(view.question) and not theme.is_large())
        self._odds.setText("")
        self._odds_timer.start()
        self.changed.emit()

    def _show_numbers(self, view: AttackView) -> None:
        notes = []
        most = _MOST_TILES[len(view.columns) > 1]
        for place, numbers in enumerate(self._rows):
            numbers.setVisible(place < len(view.columns))
            if place < len(view.columns):
                shown = view.columns[place]
                room = most - len(shown.rolls)
                numbers.show_column(shown, shown.abilities[:room])
                notes += [Entry(f"{a.name} {a.value}", a.reason) for a in shown.abilities[room:]]
        has_numbers = len(view.columns) > 0 and len(view.columns[0].rolls) > 2
        self._hint.setText(view.hint)
        self._hint.setVisible(not has_numbers)
        self._show_notes([*notes, *view.notes], view.hint if has_numbers else "")

    def _show_notes(self, notes: list[Entry], hint: str) -> None:
        """Several are only named if their texts would not fit. Those are a hover or a Tab away."""
        texts = [f"{each.name}: {each.text}" if each.text else each.name for each in notes]
        words = dotted(*texts)
        if (
            len(notes) > 1
            and self._notes.fontMetrics().horizontalAdvance(words) > self.width() * 0.7
        ):
            words = dotted(*(each.name for each in notes))
        self._notes.setText(dotted(words, hint))
        self._notes.setAccessibleDescription("\n".join(texts))
        self._notes.setToolTip(tip("\n".join(texts)))

    def show_odds(self) -> None:
        if self.draft:
            self._odds.setText(attack_view.odds_in_words(self.draft))

    # Doing

    def _press(self, name: str) -> None:
        draft = self.draft
        if draft is None:
            return
        changes: dict[str, Action] = {
            "weapon": draft.next_way,
            "mode": partial(draft.set_mode, not draft.is_close),
            "facing": draft.next_facing,
            "range": partial(draft.toggle, SHORT),
            "cover": partial(draft.toggle, attack_view.CHARGED)
            if draft.is_close
            else draft.next_cover,
            "aim": partial(draft.toggle, attack_view.AIMED),
            "winner": partial(setattr, draft, "target_wins", not draft.target_wins),
            "flesh": partial(setattr, draft, "flesh_wounds", int(not draft.flesh_wounds)),
            "six": partial(setattr, draft, "six", not draft.six),
            "one": partial(setattr, draft, "one", not draft.one),
        }
        ammo: dict[str, AmmoReport] = {"out": "out", "test": "test", "jam": "jam"}
        results: tuple[HitResult, ...] = ("hit", "pinned", "wound", *INJURIES)
        if name in changes:
            self.change(changes[name])
        elif name in ammo:
            draft.ammo = "" if draft.ammo == name else ammo[name]
            self.show_draft()
        elif name == "more":
            pop_up(self._buttons[name], more_menu(draft, self.change, self._order))
        elif name == "reload":
            self._hub.do(self._at, starting.reload, draft.attacker_id, draft.empty_arm)
        elif name == "dice":
            self._order(starting.attack, draft.order)
        else:
            self._note(draft, next((each for each in results if each == name), None))

    def _note(self, draft: Draft, result: HitResult | None) -> None:
        order = draft.order
        report = draft.note(result)
        if report is None:
            self.show_draft()
        elif isinstance(order, CoupDeGrace):
            self._order(starting.attack, order)
        elif draft.waiting:
            self._hub.do(self._at, reports.report_waiting, draft.waiting[0], report)
        else:
            self._order(starting.attack, replace(order, report=report))

    def _order(self, rule: Callable[..., str], *arguments: object) -> None:
        """Gives the attacker's command. If it is refused, the attack stays as it was set up."""
        draft = self.draft
        if draft is None:
            return
        draft.remember()
        self.draft = self.shown = None
        if not self._hub.do(self._at, rule, draft.attacker_id, *arguments):
            draft.results = {}
            self.open_draft(draft)
