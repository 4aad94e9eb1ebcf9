"""The selected model's card, and what can be noted about it."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from PySide6.QtCore import Qt

from necrodesk.desk import At
from necrodesk.gui import theme
from necrodesk.gui.battle.attack import AttackDialog
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Action,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    add,
    column,
    explained,
    refill,
    row,
    shortcut,
)
from necrodesk.gui.widgets.card_view import stat_line, weapon_table
from necrodesk.gui.widgets.menus import Entries, pop_up
from necrodesk.model.base import Category, ModelStatus
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import activation, commands, nerve
from necrodesk.rules.common.battle.state import marks_on
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import tracker
from necrodesk.sheets.card import Card

P = ParamSpec("P")
_GUEST_RANKS: tuple[Category, ...] = ("leader", "champion", "ganger")
_MOST_IN_A_TABLE = 3  # rows of weapons


def _weapons(card: Card, is_guest: bool) -> Part:
    if not card.weapons:
        return Label("See the guest's own card" if is_guest else "Unarmed", "muted")
    if len(card.weapons) <= _MOST_IN_A_TABLE and not theme.is_large():
        return weapon_table(card.weapons)
    helps = (each.help for each in card.weapons if each.cells[1])
    lines = (
        row(Name(line.name, "cell-name"), (explained(Label(line.text, "cell", wrap=True), text), 1))
        for line, text in zip(tracker.weapon_lines(card.weapons), helps, strict=True)
    )
    return column(*lines, gap=0)


class FighterBar(Panel):
    def __init__(self, hub: Hub, at: At) -> None:
        super().__init__(margin=8, gap=3)
        self._hub, self._at, self._model_id = hub, at, ""
        self._shown: object = None
        self._card = row(gap=20)
        self._buttons = {
            key: self._button(words, key, action)
            for words, key, action in (
                ("Activate", "Space", self.activate),
                ("Attack…", "A", lambda: AttackDialog(self, hub, at, self._model_id)),
                ("Pinned", "P", partial(self._toggle_status, "pinned")),
                ("Engaged", "G", partial(self._toggle_status, "engaged")),
                ("Wound", "W", partial(self._note, commands.wound)),
                ("Flesh", "F", partial(self._note, commands.flesh_wound)),
                (
                    "Seriously Injured",
                    "S",
                    partial(self._note, commands.set_status, "seriously_injured"),
                ),
                ("Out of Action", "O", partial(self._note, commands.set_status, "out_of_action")),
                ("Condition…", "C", self._show_conditions),
                ("More…", "M", self._show_more),
            )
        }
        add(self.body, (self._card, 1), row(*self._buttons.values(), STRETCH, gap=4))
        # One height for every fighter, so that the crews do not jump as the selection moves.
        self.setFixedHeight(90 + theme.px(44))

    def _button(self, words: str, key: str, action: Action) -> Button:
        button = Button(self._hub.desk.look().pack.edition.word(words), action, "bar", key)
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
        self._note(commands.activate)

    def _toggle_status(self, status: ModelStatus) -> None:
        self._note(commands.set_status, "active" if self._look()[1].status == status else status)

    def _show_conditions(self) -> None:
        play, model = self._look()
        entries: Entries = [
            (
                f"End {c.name}" if c.id in model.conditions else c.name,
                partial(self._note, commands.toggle_condition, c.id),
            )
            for c in play.pack.edition.conditions
        ]
        entries.append(None)
        for arm in (each for each in arms_of(play, model) if each.ammo is not None):
            empty = arm.magazine in model.empty_weapons
            test, by_hand = ("Reload", "Loaded") if empty else ("Ammo test", "Out of Ammo")
            entries += (
                (f"{test}: {arm.name}", partial(self._note, ammo.call_ammo_test, arm.id)),
                (f"{by_hand}: {arm.name}", partial(self._note, ammo.toggle_ammo, arm.id)),
            )
        pop_up(self._buttons["C"], entries)

    def _corrections(self, play: Play, model: Model) -> Entries:
        note = partial(partial, self._note)
        entries: Entries = [
            ("Standing and Active", note(commands.set_status, "active")),
            ("Fled", note(commands.set_status, "fled")),
            ("Regain a Wound", note(commands.heal, False) if model.wounds_lost else None),
            ("Lose a Flesh Wound", note(commands.heal, True) if model.flesh_wounds else None),
        ]
        if model.is_stand_in:
            ranks = (each for each in _GUEST_RANKS if each != model.fighter.category)
            entries += (
                (f"Is a {each.title()}", note(commands.rank_stand_in, each)) for each in ranks
            )
        else:
            entries += ((f"{by:+} XP", note(commands.give_xp, by)) for by in (1, -1))
        held = {kind.id for _, kind in marks_on(play, model)}
        for kind in play.mark_kinds.values():
            if kind.id in held or kind in play.scenario.marks:
                words = f"No longer {kind.name}" if kind.id in held else f"Make {kind.name}"
                entries.append((words, note(commands.toggle_mark, kind.id)))
        return entries

    def _show_more(self) -> None:
        play, model = self._look()
        note = partial(partial, self._note)
        entries: Entries = [*self._corrections(play, model), None]
        entries.append(("Nerve tests for friends nearby", note(nerve.call_nerve_tests)))
        if model.on_battlefield:
            actions = (*commands.scenario_actions(play, model), *commands.core_actions(play, model))
            tests: Entries = [
                (t.name, note(commands.act, t.name)) for t in commands.plain_tests(play)
            ]
            entries += [
                ("Lead a group", note(activation.lead_group) if model.ready else None),
                ("Scatter a blast", note(starting.scatter_alone)),
                *((action.name, note(commands.act, action.name)) for action in actions),
                ("Test a characteristic", tests),
            ]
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
        left = column(Name(card.name, "heading"), stat_line(card.stats), gap=0)
        right = Scroll(_weapons(card, is_guest=model is not None and model.is_stand_in), gap=0)
        # The summary goes wherever it has more room.
        add(right.body if theme.is_large() else left, Name(summary, "small"))
        for side in (left, right.body):
            add(side, STRETCH)
        refill(self._card, (left, 3), (right, 6 if theme.is_large() else 5))
