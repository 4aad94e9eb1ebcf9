"""What the shop and the hiring window share: an offer's particulars, and the guard on Enter."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from necrodesk.gui.widgets.basics import STRETCH, Label, Part, Scroll, refill
from necrodesk.gui.widgets.card_view import stat_line, weapon_table
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.sheets.card import Entry
from necrodesk.sheets.particulars import Particulars


def _notes(notes: Sequence[Entry]) -> Part:
    lines = (": ".join(filter(None, (each.name, each.text))) for each in notes)
    return Label("\n".join(lines), "cell", wrap=True) if notes else None


class OfferView(Scroll):
    def __init__(self, name: str) -> None:
        super().__init__(gap=4)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that the keyboard can scroll it.

    def show_offer(self, shown: Particulars | None) -> None:
        if shown is None:
            refill(self.body, Label("Nothing matches.", "muted"), STRETCH)
            return
        refill(
            self.body,
            *(Label(text, "cell", "accent", wrap=True) for text in shown.warnings),
            Label(shown.terms, "small", wrap=True),
            stat_line(shown.stats) if shown.stats else None,
            weapon_table(shown.weapons) if shown.weapons else None,
            _notes(shown.notes),
            STRETCH,
        )
        self.verticalScrollBar().setValue(0)


class EnterGuard:
    """Enter takes an offer that is warned of only on a second press, once it has said why."""

    def __init__(self, dialog: Dialog, verb: str) -> None:
        self._dialog, self._verb = dialog, verb
        self._warning = ""  # the one that the last press gave

    def lets_through(self, name: str, warnings: Sequence[str]) -> bool:
        if not warnings or self._warning:
            self.reset()
            return True
        self._warning = f"{warnings[0]} Press Enter again to {self._verb} {name} anyway."
        self._dialog.say(self._warning, "accent")
        return False

    def reset(self) -> None:
        """Call this whenever what Enter would take has changed."""
        if self._warning and self._dialog.message.text() == self._warning:
            self._dialog.say("")
        self._warning = ""
