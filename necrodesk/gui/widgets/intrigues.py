"""A gang's Intrigues. They open face down, since the opponent may be looking."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    add,
    column,
    refill,
    row,
)
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import text_field
from necrodesk.model.alignment import HeldIntrigue, Intrigue
from necrodesk.rules.common.campaign import calendar, intrigue_words, intrigues
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.intrigues import claims_in_words
from necrodesk.words import counted, id_from


class IntriguesDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str) -> None:
        play = self._play = hub.desk.look(at)
        side = self._side = play.game.side(gang_id)
        left = sum(not each.claimed for each in side.intrigues)
        super().__init__(parent, hub, f"Intrigues of {side.name}", counted(left, "card"))
        self._at = at
        self._open = intrigues.claimable(play, gang_id)
        self._cards = column()
        self._name = text_field("Name of the Intrigue", hint="Its name, or its card, such as 7D")
        self._name.returnPressed.connect(self._find)
        if claims := claims_in_words(side):
            add(self.body, Label(f"Claimed: {claims}.", "small", wrap=True))
        if left:
            add(self.body, row((self._name, 1), Button("Find it", self._find)))
            about = f"A name shows that card alone. To see them all, only {side.name} should look."
            words = "Show the hand"
            if not all(each.intrigue for each in side.intrigues):
                about, words = (
                    "The app is told of a real card only as it is shown.",
                    "List them all",
                )
            show = Button(words, partial(self._turn_up, *self._open), "primary")
            add(self._cards, Label(about, "muted", wrap=True), row(show, STRETCH))
        add(self._cards, STRETCH)
        add(self.body, (self._cards, 1))
        self.fit(900, 560)
        self.finish_with()
        self._name.setFocus()

    def _find(self) -> None:
        typed = id_from(self._name.text())
        for key, each in self._open.items():
            if typed in (id_from(each.name), id_from(each.card)):
                self._turn_up(key)
                return
        self.complain("Type the whole name or the card of an Intrigue that is in the hand.")

    def _turn_up(self, *keys: str) -> None:
        faces = (self._face_of(key, self._open[key]) for key in keys)
        refill(self._cards, (Scroll(*faces, STRETCH), 1))

    def _buttons(self, key: str, intrigue: Intrigue) -> list[Part]:
        play, gang_id = self._play, self._side.gang_id
        held = next((each for each in self._side.intrigues if each.id == key), HeldIntrigue())
        rules: dict[str, Callable[[Play, str, str], str]] = {}
        if play.game.stage == "battle" and not intrigues.why_not_claim(play, gang_id, intrigue):
            if intrigue.on_revealing and held.is_secret:
                rules["Reveal"] = intrigues.reveal
            rules["Claim"] = intrigues.claim
        if intrigues.may_redraw(play, gang_id, held):
            rules["Redraw"] = intrigues.redraw
        buttons: list[Part] = []
        for words, rule in rules.items():
            kind = "primary" if rule is intrigues.claim else "quiet"
            button = Button(words, partial(self._carry_out, rule, key), kind)
            button.setAccessibleName(f"{words} {intrigue.name}")
            buttons.append(button)
        return buttons

    def _face_of(self, key: str, intrigue: Intrigue) -> Panel:
        risk = None
        if intrigue.outlaw != calendar.is_outlaw(self._play, self._play.gangs[self._side.gang_id]):
            risk = Label("Brings an Alignment check", "small", "accent")
        kind = Label(intrigue_words.kind_of(intrigue), "small")
        words = column(
            row(Name(intrigue.name, "strong"), kind, risk, STRETCH),
            Label(intrigue_words.terms(intrigue), wrap=True),
            gap=2,
        )
        return Panel(row((words, 1), *self._buttons(key, intrigue)), kind="stripe", margin=7)

    def _carry_out(self, rule: Callable[[Play, str, str], str], key: str) -> None:
        if self.hub.do(self._at, rule, self._side.gang_id, key):
            self.accept()
