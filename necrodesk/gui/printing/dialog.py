"""The print preview."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QStandardPaths, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QWidget

from necrodesk.desk import At, home
from necrodesk.errors import Refused
from necrodesk.gui.hub import Hub
from necrodesk.gui.printing import pages
from necrodesk.gui.printing.cards import Face
from necrodesk.gui.widgets.basics import STRETCH, Button, Name, Scroll, add, refill, row
from necrodesk.gui.widgets.dialogs import Dialog, ask_where_to_save
from necrodesk.sheets.card import Card, card, gang_cards
from necrodesk.words import counted

_SCALE = 0.38


class _Page(QWidget):
    def __init__(self, laid_out: list[list[Face]], place: int, paper: str) -> None:
        super().__init__()
        self._paint = partial(pages.paint_page, pages=laid_out, place=place, paper=paper)
        self.setFixedSize((pages.paper_size(paper) * _SCALE).toSize())
        self.setAccessibleName(f"Page {place + 1}")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(QRectF(self.rect()), Qt.GlobalColor.white)
            painter.scale(_SCALE, _SCALE)
            self._paint(painter)


class PrintDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, cards: Sequence[Card]) -> None:
        super().__init__(parent, "Print fighter cards")
        self._title, self._cards, self._pages = title, cards, pages.paginate(cards)
        self._paper, self._preview = QComboBox(), Scroll(gap=12)
        self._paper.setAccessibleName("Paper")
        self._paper.addItems(list(pages.PAPERS))
        self._paper.setCurrentText(home.settings().get("paper") or pages.usual_paper())
        self._paper.currentTextChanged.connect(self._show_pages)
        add(self.body, row((Name(title, "title"), 1), self._paper), (self._preview, 1))
        self._show_pages()
        sheets = counted(len(self._pages), "page")
        self.say(f"{counted(len(cards), 'card')} on {sheets}. Print at actual size.")
        self.resize(880, 660)
        save = Button("Save PDF…", self._ask_where, "primary", "Enter")
        self.finish_with(save)
        save.setDefault(True)
        save.setFocus()

    def _show_pages(self) -> None:
        sheets = (_Page(self._pages, n, self._paper.currentText()) for n in range(len(self._pages)))
        refill(self._preview.body, *(row(STRETCH, sheet, STRETCH) for sheet in sheets))

    def _ask_where(self) -> None:
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folders = (Path(each) for each in (home.settings().get("prints"), documents) if each)
        folder = next((each for each in folders if each.is_dir()), Path.home())
        ask_where_to_save(
            self, "Save the cards", folder / f"{home.file_stem(self._title)} cards.pdf", self._save
        )

    def _save(self, path: Path) -> None:
        try:
            pages.write_pdf(self._cards, path, self._paper.currentText())
        except Refused as refusal:
            self.complain(str(refusal))
            return
        home.keep_setting("prints", str(path.parent))
        home.keep_setting("paper", self._paper.currentText())
        self.say(f"Saved {path}", "good")


def open_printing(parent: QWidget, hub: Hub, at: At) -> None:
    """The preview, for the gang or the game in view."""
    play = hub.desk.look(at)
    if at.gang:
        PrintDialog(parent, play.gangs[at.gang].name, gang_cards(play, play.gangs[at.gang]))
        return
    game = play.game
    if game.stage == "prebattle" and game.models:
        cards = [card(play, play.gangs[m.gang_id], m.fighter) for m in game.models.values()]
    else:
        cards = [each for s in game.sides for each in gang_cards(play, play.gangs[s.gang_id])]
    PrintDialog(parent, game.title, cards)
