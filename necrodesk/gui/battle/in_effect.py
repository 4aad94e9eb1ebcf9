"""The standing effects and reminders of a battle."""

from necrodesk.gui.widgets.basics import STRETCH, Label, Panel, Scroll, add, column, refill
from necrodesk.sheets.card import Entry


class InEffect(Panel):
    def __init__(self) -> None:
        super().__init__(Label("In effect", "caption"), margin=10, gap=3)
        self._shown: list[Entry] | None = None
        self._scroll = Scroll(gap=2)
        add(self.body, self._scroll)

    def show_entries(self, entries: list[Entry]) -> None:
        if entries == self._shown:
            return
        self._shown = entries
        lines = (
            column(Label(e.name, "cell-name", wrap=True), Label(e.text, "small", wrap=True), gap=0)
            for e in entries
        )
        nothing = None if entries else Label("Nothing yet", "muted")
        refill(self._scroll.body, *lines, nothing, STRETCH)
