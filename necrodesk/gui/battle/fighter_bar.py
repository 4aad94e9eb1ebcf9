"""The selected model's card, and what can be noted about it."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from PySide6.QtCore import Qt

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Action,
    Button,
    Entries,
    Label,
    Name,
    Panel,
    Scroll,
    add,
    column,
    pop_up,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.card_view import stat_line, weapon_table
from necrodesk.model.game import Model, ModelStatus
from necrodesk.rules.battle import notes
from necrodesk.rules.battle.state import marks_on
from necrodesk.rules.play import Play
from necrodesk.sheets import tracker

P = ParamSpec("P")


class FighterBar(Panel):
    def __init__(self, hub: Hub, at: At) -> None:
        super().__init__(margin=10, gap=6)
        self._hub, self._at, self._model_id = hub, at, ""
        self._shown: object = None
        self._card = row(gap=24)
        self._buttons = {
            key: self._button(words, key, action)
            for words, key, action in (
                ("Activate", "Space", self.activate),
                ("Pinned", "P", partial(self._toggle_status, "pinned")),
                ("Engaged", "G", partial(self._toggle_status, "engaged")),
                ("Wound", "W", partial(self._note, notes.wound)),
                ("Flesh Wound", "F", partial(self._note, notes.flesh_wound)),
                (
                    "Seriously Injured",
                    "S",
                    partial(self._note, notes.set_status, "seriously_injured"),
                ),
                ("Out of Action", "O", partial(self._note, notes.set_status, "out_of_action")),
                ("Condition…", "C", self._show_conditions),
                ("More…", "M", self._show_more),
            )
        }
        add(self.body, (self._card, 1), row(*self._buttons.values(), STRETCH, gap=4))
        self.setFixedHeight(150)

    def _button(self, words: str, key: str, action: Action) -> Button:
        button = Button(words, action, "bar", key)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard in the crew.
        if len(key) == 1:
            shortcut(self, key, button.click)
        return button

    def _note(
        self, rule: Callable[Concatenate[Play, str, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        self._hub.do(self._at, rule, self._model_id, *args, **kwargs)

    def _look(self) -> tuple[Play, Model]:
        play = self._hub.desk.look(self._at)
        return play, play.game.models[self._model_id]

    def activate(self) -> None:
        self._note(notes.activate)

    def _toggle_status(self, status: ModelStatus) -> None:
        self._note(notes.set_status, "active" if self._look()[1].status == status else status)

    def _show_conditions(self) -> None:
        play, model = self._look()
        entries: Entries = [
            (
                f"End {c.name}" if c.id in model.conditions else c.name,
                partial(self._note, notes.toggle_condition, c.id),
            )
            for c in play.pack.edition.conditions
        ]
        entries.append(None)
        for item in model.fighter.items:
            if item.kind == "weapon" and any(profile.ammo != "-" for profile in item.profiles):
                words = "Reload" if item.id in model.empty_weapons else "Out of Ammo:"
                entries.append(
                    (f"{words} {item.name}", partial(self._note, notes.toggle_ammo, item.id))
                )
        pop_up(self._buttons["C"], entries)

    def _show_more(self) -> None:
        play, model = self._look()
        entries: Entries = [
            ("Standing and Active", partial(self._note, notes.set_status, "active")),
            ("Fled", partial(self._note, notes.set_status, "fled")),
            (
                "Regain a Wound",
                partial(self._note, notes.heal, False) if model.wounds_lost else None,
            ),
            (
                "Lose a Flesh Wound",
                partial(self._note, notes.heal, True) if model.flesh_wounds else None,
            ),
            None,
        ]
        held = {kind.id for _, kind in marks_on(play, model)}
        for kind in play.scenario.marks:
            words = f"No longer {kind.name}" if kind.id in held else f"Make {kind.name}"
            entries.append((words, partial(self._note, notes.toggle_mark, kind.id)))
        entries.append(None)
        entries += (
            (name, partial(self._note, notes.call_for_test, name))
            for name in notes.possible_tests(play)
        )
        pop_up(self._buttons["M"], entries)

    def show_model(self, play: Play, model_id: str) -> None:
        self._model_id, model = model_id, play.game.models.get(model_id)
        for key, button in self._buttons.items():
            button.setEnabled(model is not None and (model.on_battlefield or key == "M"))
        shown = model and (tracker.model_card(play, model), tracker.model_summary(play, model))
        if shown == self._shown:
            return
        self._shown = shown
        if not shown:
            refill(self._card, Label("Pick a fighter.", "muted"))
            return
        card, summary = shown
        left = column(
            row(Name(card.name, "heading"), (Name(summary, "small"), 1)),
            stat_line(card.stats),
            STRETCH,
            gap=2,
        )
        weapons = weapon_table(card.weapons) if card.weapons else Label("Unarmed", "muted")
        refill(self._card, (left, 4), (Scroll(weapons, STRETCH), 5))
