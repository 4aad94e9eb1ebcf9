"""The tactics that a gang owns."""

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.exchange.limits import LONGEST_NAME
from necrodesk.gui.edits import Edits, still_here
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Button, add, row
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.fields import text_field
from necrodesk.gui.widgets.row_list import TickList
from necrodesk.model.roster import Tactic
from necrodesk.rules.common.prebattle import tactics
from necrodesk.rules.common.tactics import cards
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import ListRow


class DeckDialog(ActionDialog):
    def __init__(self, parent: QWidget, hub: Hub, at: At, gang_id: str) -> None:
        play = self._play = hub.desk.look(at)
        gang = self._gang = play.gangs[gang_id]
        is_rolled = play.pack.prebattle.tactics is not None
        title = f"{'Tactics' if is_rolled else 'Deck'} of {gang.name}"
        super().__init__(parent, hub, title, "Tick the tactics that it has.")
        deck = cards.deck_of(play, gang)
        self._cards = {card.id: card for card in (*deck, *cards.open_to(play, gang))}
        rows = [ListRow(c.id, c.name, cards.text_of(play, c)) for c in self._cards.values()]
        self._list = TickList("Deck", rows, {card.id for card in deck}, fit=0)
        self._name = text_field("Name of a card of your own", hint="A card of your own")
        self._name.setMaxLength(LONGEST_NAME)
        self._text = text_field("What it does", hint="What it does, if you like")
        add(
            self.body,
            (self._list, 1),
            row((self._name, 1), (self._text, 2), Button("Add the card", self._add)),
        )
        self.fit(820, 600)
        self._edits = Edits(lambda: self._list.ticked)
        keep = "Keep these" if is_rolled else "Keep this deck"
        self.submit_with(keep, lambda: hub.do(at, self._keep))

    def _keep(self, play: Play) -> str:
        self._add()  # A card that is typed but not yet added is wanted too.
        present = {card.id: card for card in cards.deck_of(play, still_here(play, self._gang))}
        known = self._cards | present
        deck = tuple(known[key] for key in self._edits.onto(tuple(present)))
        return tactics.set_deck(play, self._gang.id, deck)

    def _add(self) -> None:
        if name := " ".join(self._name.text().split()):
            card = Tactic(self._play.new_id(), name, self._text.text().strip())
            self._cards[card.id] = card
            line = ListRow(card.id, card.name, card.text)
            self._list.offer([*self._list.rows, line], (*self._list.ticked, card.id))
            self._list.scrollToBottom()
            self._name.clear()
            self._text.clear()
